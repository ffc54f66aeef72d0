//! Keeps a summary up to date with a run that goes on, goes back and takes other turns.

use crate::sim::{Event, NEVER, Progress, Run};

/// A summary that sees every event once, in order, from the start of the run.
pub trait Digester: Default {
    fn record(&mut self, event: &Event);
}

#[derive(Debug, Default)]
pub struct Feed<T> {
    pub summary: T,
    next: u64,
    revision: u64,
    /// Makes again the events that the log no longer holds, up to the given index.
    replay: Option<Box<(Run, u64)>>,
}

impl<T: Digester> Feed<T> {
    /// Takes in about `budget` more events, and says whether that was all. After a step back, the
    /// summary still includes what is to come.
    pub fn catch_up(&mut self, run: &Run, budget: u64) -> bool {
        let log = run.log();
        if self.revision != log.revision() {
            *self = Self { summary: T::default(), next: 0, revision: log.revision(), replay: None };
        }
        if self.next < log.range().start {
            self.replay(run, budget);
            return false;
        }
        for (_, event) in log.iter(self.next..self.next.saturating_add(budget)) {
            self.summary.record(event);
            self.next += 1;
        }
        self.next >= log.range().end
    }

    fn replay(&mut self, run: &Run, budget: u64) {
        let start = || Box::new((Run::without_history(run.scenario().clone()), run.log().range().start));
        let (replay, end) = &mut **self.replay.get_or_insert_with(start);
        let mut index = replay.position();
        let progress = replay.advance_watching(NEVER, budget, &mut |event| {
            if index == self.next && index < *end {
                self.summary.record(event);
                self.next += 1;
            }
            index += 1;
        });
        if self.next == *end || progress != Progress::OutOfBudget {
            self.next = *end;
            self.replay = None;
        }
    }
}
