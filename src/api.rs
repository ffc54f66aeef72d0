//! The library's promised face. It wraps the layers so that they stay free to change.
#![warn(missing_docs)]

use std::fmt;

use crate::sim::{self, Progress, Report, Run, Stall};
use crate::{scenario, words};

/// A language that sentences can be had in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Korean.
    Korean,
}

impl Language {
    fn inner(self) -> words::Language {
        match self {
            Self::English => words::Language::English,
            Self::Korean => words::Language::Korean,
        }
    }
}

/// Why a text is not a scenario. It displays as the line, the field and the cause, in English.
#[derive(Debug)]
pub struct Error(scenario::LoadError);

impl Error {
    /// The same message in a given language.
    pub fn message(&self, language: Language) -> String {
        self.0.phrase().say(language.inner())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// A valid topology with its clients and faults. With its seed it decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(scenario::Scenario);

impl Scenario {
    /// Reads YAML or JSON.
    pub fn parse(text: &str) -> Result<Self, Error> {
        scenario::load(text).map(Self).map_err(Error)
    }

    /// A built-in example, such as `backoff`.
    pub fn example(name: &str) -> Option<Self> {
        crate::lesson::Example::named(name)?.scenario(words::Language::English).ok().map(Self)
    }

    /// The same design with other luck.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// Text that [`Scenario::parse`] reads back.
    pub fn to_yaml(&self) -> String {
        scenario::to_yaml(&self.0)
    }
}

/// One thing that happened, usually to one message.
#[derive(Clone, Debug)]
pub struct Hop(sim::Event);

impl Hop {
    /// When, on the virtual clock.
    pub fn time_ms(&self) -> u64 {
        self.0.at
    }

    /// The message's number, which its copies and retries share.
    pub fn message(&self) -> Option<u32> {
        self.0.message_id()
    }

    /// What happened, and why.
    pub fn sentence(&self, language: Language) -> String {
        sim::narrate(&self.0).say(language.inner())
    }
}

/// Why a simulation stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The clock is at the time asked for, and more will happen later.
    Reached,
    /// Nothing is left to do.
    Finished,
    /// One call ran ten million events. Another goes on from there.
    EventLimit,
    /// A million messages are held.
    TooManyHeld,
    /// Events go round without the clock moving.
    NoTimePasses,
}

impl Stop {
    fn after(progress: Progress) -> Self {
        match progress {
            Progress::Reached => Self::Reached,
            Progress::Finished => Self::Finished,
            Progress::OutOfBudget => Self::EventLimit,
            Progress::Stalled(Stall::TooManyHeld) => Self::TooManyHeld,
            Progress::Stalled(Stall::NoTimePasses) => Self::NoTimePasses,
        }
    }
}

/// A run of a scenario on a virtual clock.
#[derive(Debug)]
pub struct Simulation(Run);

impl Simulation {
    /// At time 0, before anything has happened.
    pub fn new(scenario: &Scenario) -> Self {
        Self(Run::without_history(scenario.0.clone()))
    }

    /// Moves to the next hop, however far off it is. `None` when there is no more.
    pub fn step(&mut self) -> Option<Hop> {
        self.0.step().map(Hop)
    }

    /// Does everything up to and including this time. An earlier time is reached by starting again.
    pub fn run_until(&mut self, time_ms: u64) -> Stop {
        Stop::after(self.0.seek(time_ms))
    }

    /// Runs until nothing is left to do. The clock stays at the last event.
    pub fn run_to_end(&mut self) -> Stop {
        Stop::after(self.0.run_to_end())
    }

    /// The state as of now.
    pub fn report(&self) -> Report {
        self.0.report()
    }
}
