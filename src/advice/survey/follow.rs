//! Follows messages from queue to queue.

use super::{Arrival, MOST_ARRIVALS, Probe, Survey};
use crate::advice::roles::last_resorts;
use crate::broker::Settings;

impl Survey<'_> {
    pub(super) fn arrive(&mut self, queue: usize, probe: &Probe, source: Option<usize>) -> Option<usize> {
        let same = |old: &Probe| {
            (&old.routing_key, &old.key, old.expiration) == (&probe.routing_key, &probe.key, probe.expiration)
        };
        let known = &mut self.queues[queue].arrivals;
        let arrival = match known.iter().find(|&&old| same(&self.arrivals[old].probe)) {
            Some(&old) => old,
            None if known.len() >= MOST_ARRIVALS => return None,
            None => {
                known.push(self.arrivals.len());
                self.arrivals.push(Arrival {
                    queue,
                    probe: probe.clone(),
                    sources: Vec::new(),
                    letter: None,
                    next: Vec::new(),
                });
                self.arrivals.len() - 1
            }
        };
        source.into_iter().for_each(|source| remember(&mut self.arrivals[arrival].sources, source));
        Some(arrival)
    }

    /// Carries each new arrival on, as a dead letter and as its consumers republish it.
    pub(super) fn follow(&mut self) {
        while let Some(Arrival { queue: from, probe, .. }) = self.arrivals.get(self.followed) {
            let (from, probe) = (*from, probe.clone());
            let Settings { dead_letter_exchange, dead_letter_key, .. } = &self.queues[from].settings;
            if let Some(exchange) = dead_letter_exchange {
                let letter = probe.redirected(exchange, dead_letter_key.as_deref());
                let reach = self.reach(&letter);
                for &queue in &reach.queues {
                    remember(&mut self.queues[queue].dead_letters_from, from);
                    let next = self.arrive(queue, &letter, Some(from));
                    self.arrivals[self.followed].next.extend(next);
                }
                self.arrivals[self.followed].letter = Some((letter, reach));
            }
            for consumer in self.queues[from].consumers.clone() {
                for target in consumer.targets() {
                    if !self.afford(1) {
                        break;
                    }
                    let is_last_resort = last_resorts(consumer).any(|last| std::ptr::eq(last, target));
                    let again = probe.republished(target);
                    for &queue in &self.reach(&again).queues {
                        remember(&mut self.queues[queue].republished_from, (from, is_last_resort));
                        self.arrive(queue, &again, Some(from));
                    }
                }
            }
            self.followed += 1;
        }
    }
}

/// Keeps a list short, and free of repeats.
fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_ARRIVALS && !list.contains(&item) {
        list.push(item);
    }
}
