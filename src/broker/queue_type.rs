//! What each queue type accepts, side by side (upstream: each type's `capabilities`).
//! How each one behaves is in `queue/classic.rs`, `queue/quorum.rs` and `queue/stream.rs`.

use super::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QueueType {
    Classic,
    Quorum,
    Stream,
}

pub struct Rules {
    pub word: &'static str,
    /// Its name in error texts.
    pub module: &'static str,
    /// Its value of a policy's `apply-to`.
    pub apply_to: &'static str,
    /// Replicated, and so always durable, named, shared and never auto-deleted.
    pub replicated: bool,
    /// In the order in which a redeclaration compares them.
    pub arguments: &'static [&'static str],
    pub consumer_arguments: &'static [&'static str],
    /// A policy with one of these keys skips the queue altogether.
    pub foreign_policy_keys: &'static [&'static str],
}

const CLASSIC: Rules = Rules {
    word: "classic",
    module: "rabbit_classic_queue",
    apply_to: "classic_queues",
    replicated: false,
    arguments: &[
        "x-expires",
        "x-message-ttl",
        "x-dead-letter-exchange",
        "x-dead-letter-routing-key",
        "x-max-length",
        "x-max-length-bytes",
        "x-max-priority",
        "x-overflow",
        "x-queue-mode",
        "x-queue-version",
        "x-single-active-consumer",
        "x-queue-type",
        "x-queue-master-locator",
        "x-queue-leader-locator",
    ],
    consumer_arguments: &["x-priority"],
    foreign_policy_keys: &[
        "max-age",
        "stream-max-segment-size-bytes",
        "initial-cluster-size",
        "delivery-limit",
        "dead-letter-strategy",
        "max-in-memory-length",
        "max-in-memory-bytes",
        "target-group-size",
    ],
};

const QUORUM: Rules = Rules {
    word: "quorum",
    module: "rabbit_quorum_queue",
    apply_to: "quorum_queues",
    replicated: true,
    arguments: &[
        "x-dead-letter-exchange",
        "x-dead-letter-routing-key",
        "x-dead-letter-strategy",
        "x-expires",
        "x-max-length",
        "x-max-length-bytes",
        "x-max-in-memory-length",
        "x-max-in-memory-bytes",
        "x-overflow",
        "x-single-active-consumer",
        "x-queue-type",
        "x-quorum-initial-group-size",
        "x-delivery-limit",
        "x-message-ttl",
        "x-queue-leader-locator",
    ],
    consumer_arguments: &["x-priority"],
    foreign_policy_keys: &[
        "max-priority",
        "queue-mode",
        "ha-mode",
        "ha-params",
        "ha-sync-mode",
        "ha-promote-on-shutdown",
        "ha-promote-on-failure",
        "queue-master-locator",
        "max-age",
        "stream-max-segment-size-bytes",
        "initial-cluster-size",
    ],
};

const STREAM: Rules = Rules {
    word: "stream",
    module: "rabbit_stream_queue",
    apply_to: "streams",
    replicated: true,
    arguments: &[
        "x-max-length-bytes",
        "x-queue-type",
        "x-max-age",
        "x-stream-max-segment-size-bytes",
        "x-initial-cluster-size",
        "x-queue-leader-locator",
    ],
    consumer_arguments: &["x-stream-offset", "x-stream-filter", "x-stream-match-unfiltered"],
    foreign_policy_keys: &[
        "expires",
        "message-ttl",
        "dead-letter-exchange",
        "dead-letter-routing-key",
        "max-length",
        "max-in-memory-length",
        "max-in-memory-bytes",
        "max-priority",
        "overflow",
        "queue-mode",
        "delivery-limit",
        "ha-mode",
        "ha-params",
        "ha-sync-mode",
        "ha-promote-on-shutdown",
        "ha-promote-on-failure",
        "queue-master-locator",
        "dead-letter-strategy",
        "target-group-size",
    ],
};

impl QueueType {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Quorum, Self::Stream];

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Classic => &CLASSIC,
            Self::Quorum => &QUORUM,
            Self::Stream => &STREAM,
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.rules().word == word)
    }

    /// By `x-queue-type`; classic without it.
    pub fn of(arguments: &Table) -> Self {
        arguments.get("x-queue-type").and_then(|word| Self::from_word(word.as_str()?)).unwrap_or(Self::Classic)
    }
}
