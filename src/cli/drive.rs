//! Takes a run as far as the command line asks.

use std::time::Duration;

use indicatif::ProgressBar;

use super::arguments::{Extent, Source};
use super::console::{Console, Failure};
use super::input::Input;
use crate::broker::check_queue;
use crate::phrase;
use crate::scenario::read::Document;
use crate::scenario::vocabulary::words_for;
use crate::scenario::{Act, Field, Ms, Problem, Queue, Scenario, load, unknown_choice};
use crate::sim::{EVENT_LIMIT, Event, NEVER, Progress, Run};
use crate::words::{Phrase, grouped};

/// Room for a message's hops and a few retries, on top of [`EVENT_LIMIT`].
const EVENTS_PER_MESSAGE: u64 = 50;
const MOST_EVENTS: u64 = 200_000_000;
/// Between two looks at the progress.
const SLICE: u64 = 250_000;

impl Source {
    /// A run without one of its queues would give figures that mean nothing.
    pub fn open_to_run(&self, console: Console) -> Result<Scenario, Failure> {
        let input = Input::read(&self.file)?;
        let scenario = input.open(console, self.vhost.as_deref())?.scenario;
        let Some(problem) = refused_queues(&scenario).into_iter().next() else { return Ok(scenario) };
        // Only in a scenario's own text does the field lead to the queue.
        let document = Document::parse(&input.text).ok().filter(|_| load(&input.text).is_ok_and(|own| own == scenario));
        Err(input.failure(document.map_or(problem.message.clone().into(), |document| document.locate(problem))))
    }
}

/// What the broker says of each queue that it would not create.
pub fn refused_queues(scenario: &Scenario) -> Vec<Problem> {
    let top = Field::default();
    let changes = scenario.actions.iter().enumerate().filter_map(|(index, action)| match &action.act {
        Act::Change(patch) => Some((top.key("actions").index(index).key("put"), &patch.put.queues)),
        _ => None,
    });
    let lists = [(top.clone(), &scenario.queues)].into_iter().chain(changes);
    let queues = lists.flat_map(|(at, queues)| {
        queues.iter().enumerate().map(move |(index, queue)| (at.key("queues").index(index), queue))
    });
    queues.filter_map(|(at, queue)| refusal(at, queue)).collect()
}

fn refusal(at: Field, queue: &Queue) -> Option<Problem> {
    let refusal = check_queue(&queue.spec()).err()?.to_string();
    let complaint = phrase!("cli-queue-refused", queue = &queue.name, refusal = &refusal);
    Some(match queue.arguments.iter().find(|(key, _)| refusal.contains(&format!("arg '{key}'"))) {
        Some((key, value)) => {
            let word = value.as_str().filter(|word| !words_for(key).contains(word));
            let message = word.map_or(complaint.clone(), |word| unknown_choice(complaint, word, words_for(key)));
            Problem::new(at.key("arguments").key(key), message)
        }
        None => Problem::new(at, complaint),
    })
}

impl Extent {
    /// Enough for the traffic that the scenario states, so that only a run without end meets it.
    fn event_limit(&self, scenario: &Scenario) -> u64 {
        let messages = scenario.producers.iter().map(|producer| {
            let in_time = self.until.zip(producer.every).and_then(|(until, every)| until.0.checked_div(every.0));
            producer.count.into_iter().chain(in_time).min().unwrap_or(0)
        });
        let for_messages = messages.fold(0, u64::saturating_add).saturating_mul(EVENTS_PER_MESSAGE);
        self.max_events.unwrap_or(EVENT_LIMIT.saturating_add(for_messages).min(MOST_EVENTS))
    }

    /// Says why, if the run stopped short.
    pub fn drive(&self, run: &mut Run, progress: &ProgressBar, watch: &mut dyn FnMut(&Event)) -> Option<Phrase> {
        let (until, limit) = (self.until.map_or(NEVER, |until| until.0), self.event_limit(run.scenario()));
        let mut left = limit;
        loop {
            let slice = left.min(SLICE);
            left -= slice;
            match run.advance_watching(until, slice, watch) {
                Progress::Reached | Progress::Finished => return None,
                Progress::Stalled(stall) => return Some(stall.phrase()),
                Progress::OutOfBudget if left == 0 => {
                    return Some(phrase!("cli-event-limit", limit = limit, time = Ms(run.now())));
                }
                Progress::OutOfBudget => {
                    progress.set_message(format!("{}, {}", Ms(run.now()), grouped(run.position())))
                }
            }
        }
    }

    /// For a single run: a spinner while it lasts, and a note if it stops short.
    pub fn drive_aloud(&self, console: Console, run: &mut Run, watch: &mut dyn FnMut(&Event)) {
        let spinner = ProgressBar::new_spinner();
        spinner.enable_steady_tick(Duration::from_millis(200));
        let stopped = self.drive(run, &spinner, watch);
        spinner.finish_and_clear();
        stopped.iter().for_each(|reason| console.note(reason));
    }
}
