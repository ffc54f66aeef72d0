//! Takes a run as far as the command line asks.

use std::time::Duration;

use indicatif::ProgressBar;

use super::arguments::Extent;
use super::console::Console;
use crate::phrase;
use crate::scenario::{Ms, Scenario};
use crate::sim::{EVENT_LIMIT, Event, NEVER, Progress, Run};
use crate::words::{Phrase, grouped};

/// Room for a message's hops and a few retries, on top of [`EVENT_LIMIT`].
const EVENTS_PER_MESSAGE: u64 = 50;
const MOST_EVENTS: u64 = 200_000_000;
/// Between two looks at the progress.
const SLICE: u64 = 250_000;

fn events_for(messages: u64) -> u64 {
    const FEWEST_PER_MESSAGE: u64 = 4;
    match messages > MOST_EVENTS / FEWEST_PER_MESSAGE {
        // It could not finish, so it is stopped as early as a run without end.
        true => EVENT_LIMIT,
        false => (EVENT_LIMIT + messages * EVENTS_PER_MESSAGE).min(MOST_EVENTS),
    }
}

impl Extent {
    /// Enough for the traffic that the scenario states, so that only a run without end meets it.
    fn event_limit(&self, scenario: &Scenario) -> u64 {
        let messages = scenario.producers.iter().map(|producer| {
            let in_time = self.until.zip(producer.every).and_then(|(until, every)| until.0.checked_div(every.0));
            producer.count.into_iter().chain(in_time).min().unwrap_or(0)
        });
        self.max_events.unwrap_or(events_for(messages.fold(0, u64::saturating_add)))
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

#[test]
fn the_limit_grows_with_the_traffic_while_that_can_be_finished() {
    let limits = [0, 200_000, 50_000_000, 50_000_001, u64::MAX].map(events_for);
    assert_eq!(limits, [10_000_000, 20_000_000, 200_000_000, 10_000_000, 10_000_000]);
}
