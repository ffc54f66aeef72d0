use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Ms;
use crate::broker::Table;

record! {
    pub struct Consumer {
        @always name: String,
        queue: Option<String>,
        /// More queues, read on the same channel.
        queues: Vec<String>,
        /// Behaves as that client library does when a handler throws.
        preset: Option<Preset>,
        /// The most unacked deliveries from each queue. 0, or left out, is no limit.
        prefetch: Option<u16>,
        /// The broker forgets each message as it sends it.
        auto_ack: bool,
        /// Does nothing with a delivery until a `settle` action.
        by_hand: bool,
        /// How long one attempt takes.
        work: Ms,
        /// Attempts take a random (exponential) time, with `work` as its mean.
        random: bool,
        /// The chance, 0 to 1, that an attempt fails for a passing reason.
        failure_rate: f64,
        /// What it does with a failed message. Left out: the preset's way, or `reject`.
        on_failure: Option<OnFailure>,
        /// What it does with a poison message, if it tells those from passing failures.
        on_permanent_failure: Option<OnFailure>,
        /// Tries again in its own process, holding the delivery, before `on_failure`.
        retry_in_process: Option<InProcessRetry>,
        /// Moves each message elsewhere and does no work on it, as a dead-letter worker does.
        reprocess: Option<Reprocess>,
        /// Acks the original only if its republish was confirmed and routed.
        confirms: bool,
        /// Skips the side effect for a message that it has already handled.
        idempotent: bool,
        /// The service that each attempt calls.
        service: Option<String>,
        /// Copies of this consumer, each on its own connection.
        instances: u16 = 1,
        /// Deliveries that one instance works on at once.
        concurrency: u16 = 1,
        /// The one-way network delay to the broker.
        latency: Ms,
        /// The pause before it comes back from a lost connection or a crash of its own making.
        reconnect: Ms = Ms(1000),
        /// When it first connects.
        start: Ms,
        /// Fetches with `basic.get` at this interval and does not subscribe.
        poll: Option<Ms>,
        /// Wants the queue to itself.
        exclusive: bool,
        /// Of `basic.consume`, such as `x-priority` and `x-stream-offset`.
        arguments: Table,
        /// Declares its queues with these arguments each time it connects.
        declares: Option<Table>,
        /// The node that it connects to first, counted from 1.
        node: u8 = 1,
    }
}

choice! {
    pub enum Preset {
        Amqplib = "amqplib",
        Pika = "pika",
        /// Spring AMQP as it comes: `default-requeue-rejected` is true.
        Spring = "spring",
        /// Spring AMQP with `default-requeue-rejected` set to false.
        SpringNoRequeue = "spring-no-requeue",
    }
}

choice! {
    pub enum Answer {
        /// Reject without requeue: the queue dead-letters it, or drops it.
        Reject = "reject",
        /// Nack with requeue.
        Requeue = "requeue",
        /// Ack it although the work was not done.
        Ack = "ack",
        /// Say nothing: it stays unacked and keeps its prefetch slot.
        Hold = "hold",
        /// Let the error end the process, which then restarts.
        Crash = "crash",
    }
}

/// One word, or a mapping with more to say.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum AnswerOr<T> {
    Answer(Answer),
    Or(T),
}

pub type OnFailure = AnswerOr<Retry>;
/// What happens when the retries run out.
pub type Finally = AnswerOr<Target>;

record! {
    pub struct Retry {
        /// The nth failure republishes to the nth target, counting in `x-retry-count`, then acks.
        retry: Vec<Target>,
        /// Rejects until `x-death` shows this many rejections from the queue.
        rejections: Option<u32>,
        /// When the retries run out: `reject`, `ack` or a target.
        @always then: Finally = AnswerOr::Answer(Answer::Reject),
    }
}

record! {
    /// Where a consumer republishes a message.
    pub struct Target {
        @always exchange: String,
        /// Left out, the message keeps its key.
        routing_key: Option<String>,
        /// Sets the message's own TTL.
        expiration: Option<Ms>,
        /// Sets `x-delay`, for a delayed-message exchange.
        delay: Option<Ms>,
        /// Shortens `expiration` and `delay` by a random share up to this, 0 to 1.
        jitter: f64,
    }
}

record! {
    pub struct InProcessRetry {
        /// In all, the first included.
        @always attempts: u32 = 3,
        /// The pause after the first failure.
        delay: Ms,
        /// Each later pause is this many times the one before.
        factor: u32 = 1,
    }
}

record! {
    pub struct Reprocess {
        @always to: Target,
        /// How often one message is sent back, counted in `x-reprocess-count`.
        @always limit: u32 = 3,
        /// After that: usually a parking queue.
        @always then: Finally = AnswerOr::Answer(Answer::Reject),
    }
}

record! {
    pub struct Service {
        @always name: String,
        /// How long a call takes.
        latency: Ms,
        /// How long a caller waits before it gives up, in an outage or on a slow call.
        timeout: Ms = Ms(30_000),
        /// The chance, 0 to 1, that a call fails.
        failure_rate: f64,
    }
}

impl Consumer {
    pub fn reads(&self) -> impl Iterator<Item = &str> {
        self.queue.iter().chain(&self.queues).map(String::as_str)
    }

    /// 0 is no limit.
    pub fn effective_prefetch(&self) -> u16 {
        self.prefetch.unwrap_or(match self.preset {
            Some(Preset::Spring | Preset::SpringNoRequeue) => 250,
            _ => 0,
        })
    }

    pub fn reaction(&self, permanent: bool) -> &OnFailure {
        let chosen = self.on_permanent_failure.as_ref().filter(|_| permanent).or(self.on_failure.as_ref());
        chosen.unwrap_or(match self.preset {
            // Neither library catches the error or answers for the handler.
            Some(Preset::Amqplib | Preset::Pika) => &AnswerOr::Answer(Answer::Crash),
            Some(Preset::Spring) => &AnswerOr::Answer(Answer::Requeue),
            Some(Preset::SpringNoRequeue) | None => &AnswerOr::Answer(Answer::Reject),
        })
    }

    /// Everywhere that it may republish to.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let retries = self.on_failure.iter().chain(&self.on_permanent_failure).filter_map(AnswerOr::details);
        let retried = retries.flat_map(|retry| retry.retry.iter().chain(retry.then.details()));
        let moved = self.reprocess.iter().flat_map(|moves| [&moves.to].into_iter().chain(moves.then.details()));
        retried.chain(moved)
    }
}

impl<T> AnswerOr<T> {
    pub fn details(&self) -> Option<&T> {
        match self {
            Self::Answer(_) => None,
            Self::Or(details) => Some(details),
        }
    }
}

// An untagged enum would hide which field was wrong.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnswerOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnswerOrVisitor(PhantomData))
    }
}

struct AnswerOrVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for AnswerOrVisitor<T> {
    type Value = AnswerOr<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("reject, requeue, ack, hold, crash or a mapping")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self::Value, E> {
        Answer::deserialize(StrDeserializer::new(word)).map(AnswerOr::Answer)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(AnswerOr::Or)
    }
}
