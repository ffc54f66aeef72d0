//! Subscribing, fetching and answering deliveries.

use super::channel::Unacked;
use super::queue::{Status, Subscriber, SubscriberId};
use super::*;

impl Broker {
    pub(super) fn qos(&mut self, id: ChannelId, prefetch: u16, global: bool) {
        let channel = self.channel(id);
        if global {
            channel.global_prefetch = prefetch;
        } else {
            // Setting a consumer's limit turns the shared one off.
            (channel.prefetch, channel.global_prefetch) = (prefetch, 0);
        }
        self.resume(id);
    }

    fn resume(&mut self, id: ChannelId) {
        let queues: Vec<Name> = self.channel(id).consumers.values().map(|(queue, _)| queue.name.clone()).collect();
        for name in queues {
            self.with_queue(&name, |queue, cx| queue.resume(id, cx));
        }
    }

    fn subscriber(&mut self, id: ChannelId, tag: Option<Name>, no_ack: bool) -> Subscriber {
        let channel = self.channel(id);
        let status = if tag.is_some() { Status::Active } else { Status::Leaving };
        let (client, prefetch) = (channel.peer.name.clone(), channel.prefetch);
        Subscriber { channel: id, client, tag, no_ack, prefetch, priority: 0, held: 0, status, in_line: false }
    }

    pub(super) fn consume(&mut self, id: ChannelId, spec: ConsumerSpec) -> Result<(), Refusal> {
        let tag = &spec.consumer_tag;
        if self.channel(id).consumers.contains_key(tag) {
            return Err(Refusal::not_allowed(format_args!("attempt to reuse consumer tag '{tag}'")));
        }
        let name = self.usable_queue(id, spec.queue.clone())?;
        check_consumer_arguments(&name, self.queues[&name].settings().kind, &spec.arguments)?;
        let priority = spec.arguments.get("x-priority").and_then(serde_json::Value::as_i64).unwrap_or(0);
        let member = Subscriber { priority, ..self.subscriber(id, Some(tag.clone()), spec.no_ack) };
        let subscription =
            self.with_queue(&name, |queue, cx| Ok((queue.base.id.clone(), queue.subscribe(member, &spec, cx)?)));
        if let Some(subscription) = subscription.transpose()? {
            self.channel(id).consumers.insert(spec.consumer_tag, subscription);
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, id: ChannelId, tag: &Name) {
        if let Some((queue, subscriber)) = self.channel(id).consumers.remove(tag) {
            self.with_queue(&queue.name, |queue, cx| queue.cancel(subscriber, cx));
            self.run_or_auto_delete(&queue.name);
        }
    }

    pub(super) fn run_or_auto_delete(&mut self, name: &Name) {
        if self.queues.get(name).is_some_and(Queue::should_auto_delete) {
            self.remove_queue(name, Deletion::AutoDelete);
        } else {
            self.with_queue(name, Queue::run);
        }
    }

    pub(super) fn get(&mut self, id: ChannelId, name: Name, no_ack: bool) -> Result<(), Refusal> {
        let name = self.usable_queue(id, name)?;
        let getter = self.subscriber(id, None, no_ack);
        let reply = match self.with_queue(&name, |queue, cx| queue.get(getter, cx)).transpose()?.flatten() {
            Some(delivery) => Reply::GetOk { delivery, message_count: self.queues[&name].ready() },
            None => Reply::GetEmpty,
        };
        self.cx.reply(id, reply);
        Ok(())
    }

    pub(super) fn settle(&mut self, id: ChannelId, tag: u64, multiple: bool, how: Settlement) -> Result<(), Refusal> {
        let channel = self.channel(id);
        let (client, was_limited) = (channel.peer.name.clone(), channel.global_prefetch > 0);
        if multiple {
            // Each consumer's share reaches its queue as a command of its own, gets first.
            let mut answered = channel.take_up_to(tag)?;
            answered.sort_by(|a, b| (&a.queue, &a.consumer_tag).cmp(&(&b.queue, &b.consumer_tag)));
            for share in answered.chunk_by_mut(|a, b| a.queue == b.queue && a.subscriber == b.subscriber) {
                self.settle_share(&client, share, how);
            }
        } else {
            let answered = channel.take_one(tag)?;
            self.settle_share(&client, &mut [answered], how);
        }
        if was_limited {
            self.resume(id);
        }
        Ok(())
    }

    fn settle_share(&mut self, client: &Name, share: &mut [Unacked], how: Settlement) {
        let mut entries = std::mem::take(&mut self.scratch);
        for unacked in share.iter_mut() {
            entries.extend(self.take_entry(client, unacked, how));
        }
        if let Some(first) = share.first().filter(|first| self.is_alive(&first.queue)) {
            let (subscriber, count): (SubscriberId, u64) = (first.subscriber, share.len() as u64);
            self.with_queue(&first.queue.name, |queue, cx| queue.settle(subscriber, count, &mut entries, how, cx));
        }
        entries.clear();
        self.scratch = entries;
    }

    /// Ends an unacked delivery. Its message is returned only if its queue still exists.
    pub(super) fn take_entry(&mut self, client: &Name, unacked: &mut Unacked, how: Settlement) -> Option<Entry> {
        let (entry, queue) = (unacked.entry.take()?, &unacked.queue.name);
        if how == Settlement::Ack {
            self.cx.trace(entry.message, Happening::Settled { queue: queue.clone(), client: client.clone(), how });
            return None;
        }
        self.cx.trace(entry.message.clone(), Happening::Settled { queue: queue.clone(), client: client.clone(), how });
        if self.is_alive(&unacked.queue) {
            return Some(entry);
        }
        let loss = if how.requeues() { Loss::QueueDeleted(Deletion::Asked) } else { Loss::Abandoned };
        self.cx.lose(entry.message, queue, loss);
        None
    }
}
