use std::collections::BTreeMap;

use super::queue::{Entry, QueueRef, SubscriberId};
use super::{ConnectionId, Name, Refusal, Time};

/// Who is at the other end of a connection.
#[derive(Clone, Debug, Default)]
pub struct Peer {
    pub name: Name,
    /// Counted from 0.
    pub node: u8,
    /// Exempt from the consumer timeout, as a person who answers by hand must be.
    pub unhurried: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub connection: ConnectionId,
    pub peer: Peer,
    pub last_tag: u64,
    pub unacked: BTreeMap<u64, Unacked>,
    pub consumers: BTreeMap<Name, (QueueRef, SubscriberId)>,
    /// Copied to each consumer as it starts.
    pub prefetch: u16,
    /// Shared by the channel's consumers. 0 is off.
    pub global_prefetch: u16,
    /// Unacked deliveries to consumers, which is what `global_prefetch` limits.
    pub pushed: u64,
    /// Publishes so far, in confirm mode.
    pub published: Option<u64>,
    /// Confirms that wait for queues to commit: how many queues, and whether all is well so far.
    pub unconfirmed: BTreeMap<u64, (u32, bool)>,
    /// What an empty queue name stands for.
    pub last_declared: Option<Name>,
}

#[derive(Clone, Debug)]
pub(super) struct Unacked {
    pub queue: QueueRef,
    pub subscriber: SubscriberId,
    /// `None` after `basic.get`.
    pub consumer_tag: Option<Name>,
    /// `None` when there is nothing to give back: a stream keeps it, or its queue took it back.
    pub entry: Option<Entry>,
    pub times_out_at: Time,
}

impl Channel {
    pub fn new(connection: ConnectionId, peer: Peer) -> Self {
        Self {
            connection,
            peer,
            last_tag: 0,
            unacked: BTreeMap::new(),
            consumers: BTreeMap::new(),
            prefetch: 0,
            global_prefetch: 0,
            pushed: 0,
            published: None,
            unconfirmed: BTreeMap::new(),
            last_declared: None,
        }
    }

    pub fn is_at_global_limit(&self) -> bool {
        self.global_prefetch > 0 && self.pushed >= self.global_prefetch.into()
    }

    pub fn take_one(&mut self, tag: u64) -> Result<Unacked, Refusal> {
        let unacked = self.unacked.remove(&tag).ok_or_else(|| unknown_tag(tag))?;
        self.pushed -= u64::from(unacked.consumer_tag.is_some());
        Ok(unacked)
    }

    /// Oldest first. Tag 0 means all.
    pub fn take_up_to(&mut self, tag: u64) -> Result<Vec<Unacked>, Refusal> {
        if tag != 0 && !self.unacked.contains_key(&tag) {
            return Err(unknown_tag(tag));
        }
        let last = if tag == 0 { u64::MAX } else { tag };
        let tags: Vec<u64> = self.unacked.range(..=last).map(|(tag, _)| *tag).collect();
        tags.into_iter().map(|tag| self.take_one(tag)).collect()
    }
}

fn unknown_tag(tag: u64) -> Refusal {
    Refusal::precondition(format_args!("unknown delivery tag {tag}"))
}
