use std::rc::Rc;

use super::World;
use crate::broker::{NEVER, Name, Time};
use crate::scenario::Alert;
use crate::sim::What;

#[derive(Clone, Debug)]
pub(super) struct Watch {
    pub rule: Rc<Alert>,
    pub queue: Name,
    pub is_firing: bool,
    /// Since when its conditions have held.
    since: Option<Time>,
}

impl Watch {
    pub fn new(rule: &Alert) -> Self {
        Self { rule: Rc::new(rule.clone()), queue: (&rule.queue).into(), is_firing: false, since: None }
    }
}

impl World {
    /// Runs once an instant has come to rest, so a message that passes straight through trips nothing.
    pub(super) fn check_alerts(&mut self) {
        self.alerts_due = NEVER;
        for index in 0..self.watches.len() {
            let holds_from = self.holds_from(&self.watches[index]);
            let watch = &mut self.watches[index];
            watch.since = (holds_from <= self.now).then(|| watch.since.unwrap_or(self.now));
            let fires_at = watch.since.map_or(NEVER, |since| since + watch.rule.lasting.0);
            let firing = fires_at <= self.now;
            if !firing {
                self.alerts_due = self.alerts_due.min(if watch.since.is_some() { fires_at } else { holds_from });
            }
            if firing != std::mem::replace(&mut watch.is_firing, firing) {
                let what = What::Alert { name: (&watch.rule.name).into(), queue: watch.queue.clone(), firing };
                self.emit(None, what);
            }
        }
    }

    /// When its conditions come to hold if nothing else happens.
    fn holds_from(&self, Watch { rule, queue, .. }: &Watch) -> Time {
        let (ready, unacked, consumers) =
            self.books.queues.get(queue).map_or((0, 0, 0), |q| (q.ready, q.unacked, q.consumers));
        let counts_hold = rule.ready_above.is_none_or(|limit| ready > limit)
            && rule.unacked_above.is_none_or(|limit| unacked > limit)
            && !(rule.no_consumers && consumers > 0);
        match rule.older_than {
            _ if !counts_hold => NEVER,
            None => 0,
            Some(age) => {
                let head = self.broker.queue(queue).and_then(|queue| queue.messages().next());
                head.map_or(NEVER, |head| head.enqueued_at + age.0)
            }
        }
    }
}
