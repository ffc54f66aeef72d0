//! The words that RabbitMQ gives a meaning to.

use super::problem::closest;

/// Besides the default exchange, these always exist: name and type.
pub const BUILT_IN_EXCHANGES: [(&str, &str); 5] = [
    ("amq.direct", "direct"),
    ("amq.fanout", "fanout"),
    ("amq.topic", "topic"),
    ("amq.headers", "headers"),
    ("amq.match", "headers"),
];

pub const DELAYED: &str = "x-delayed-message";
/// The types that are simulated. Any other must start with `x-`.
pub const EXCHANGE_TYPES: &[&str] = &["direct", "fanout", "topic", "headers", DELAYED];
pub const APPLY_TO: &[&str] = &["all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams"];
pub const X_MATCH: &[&str] = &["all", "any", "all-with-x", "any-with-x"];

pub const EXCHANGE_ARGUMENTS: &[&str] = &["alternate-exchange", "x-delayed-type"];
pub const CONSUMER_ARGUMENTS: &[&str] = &["x-priority", "x-stream-offset", "x-cancel-on-ha-failover"];

pub const QUEUE_ARGUMENTS: &[&str] = &[
    "x-queue-type",
    "x-message-ttl",
    "x-expires",
    "x-dead-letter-exchange",
    "x-dead-letter-routing-key",
    "x-dead-letter-strategy",
    "x-max-length",
    "x-max-length-bytes",
    "x-overflow",
    "x-max-priority",
    "x-delivery-limit",
    "x-single-active-consumer",
    "x-consumer-timeout",
    "x-max-age",
    "x-stream-max-segment-size-bytes",
    "x-stream-filter-size-bytes",
    "x-initial-cluster-size",
    "x-quorum-initial-group-size",
    "x-quorum-target-group-size",
    "x-queue-leader-locator",
    "x-queue-master-locator",
    "x-queue-mode",
    "x-queue-version",
    "x-max-in-memory-length",
    "x-max-in-memory-bytes",
];

pub const POLICY_KEYS: &[&str] = &[
    "alternate-exchange",
    "dead-letter-exchange",
    "dead-letter-routing-key",
    "dead-letter-strategy",
    "message-ttl",
    "expires",
    "max-length",
    "max-length-bytes",
    "overflow",
    "delivery-limit",
    "consumer-timeout",
    "max-age",
    "stream-max-segment-size-bytes",
    "stream-filter-size-bytes",
    "initial-cluster-size",
    "target-group-size",
    "queue-leader-locator",
    "queue-master-locator",
    "queue-mode",
    "queue-version",
    "max-in-memory-length",
    "max-in-memory-bytes",
    "federation-upstream",
    "federation-upstream-set",
];

pub fn is_built_in(exchange: &str) -> bool {
    exchange.is_empty() || BUILT_IN_EXCHANGES.iter().any(|(name, _)| *name == exchange)
}

/// The known key that `key` is a slip for: a letter or two off, or with `x-` missing or to spare.
/// Anything further away may be a plugin's or an application's own.
pub fn misspelt(key: &str, known: &[&'static str]) -> Option<&'static str> {
    if known.contains(&key) {
        return None;
    }
    let other_form = key.strip_prefix("x-").map_or_else(|| format!("x-{key}"), str::to_owned);
    let slips = if key.len() > 10 { 2 } else { 1 };
    let near = |word: &str| closest(word, &mut known.iter().copied()).filter(|(edits, _)| *edits <= slips);
    near(key).or_else(|| near(&other_form)).map(|(_, meant)| meant)
}
