//! The books against what the broker and the clients really hold.

use std::collections::BTreeMap;

use super::World;
use crate::broker::Handover;

impl World {
    /// Names the first disagreement.
    pub fn audit(&self) -> Result<(), String> {
        let mut actual = BTreeMap::new();
        for queue in self.broker.queues() {
            actual.insert(&queue.spec.queue, (queue.ready(), 0));
        }
        for (queue, _) in self.broker.unacked() {
            actual.entry(queue).or_default().1 += 1;
        }
        for name in actual.keys().copied().chain(self.books.queues.keys()) {
            let booked = self.books.queues.get(name).map_or((0, 0), |queue| (queue.ready, queue.unacked));
            let found = actual.get(name).copied().unwrap_or_default();
            if booked != found {
                return Err(format!("{name}: the books have {booked:?} ready and unacked, the broker {found:?}"));
            }
        }
        let in_queues: u64 = actual.values().map(|(ready, unacked)| ready + unacked).sum();
        let in_producers: u64 = self.producers.values().map(|producer| producer.holds()).sum();
        let jobs = self.workers.iter().flat_map(|worker| worker.jobs());
        let in_consumers = jobs.filter(|job| job.mode == Handover::Auto).count() as u64;
        let found = in_queues + self.broker.in_transit() + in_producers + in_consumers;
        let ledger = &self.books.ledger;
        let balanced = ledger.published + ledger.copied == ledger.processed + found + ledger.refused + ledger.lost;
        if !balanced || ledger.held != found {
            return Err(format!("{found} messages are held, but the ledger is {ledger:?}"));
        }
        Ok(())
    }
}
