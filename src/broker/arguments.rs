//! The checks on what is declared, with the broker's error texts (upstream: `rabbit_amqqueue`).

use std::fmt::Display;

use serde_json::Value;

use super::erlang::{term, type_name, typed_term};
use super::queue_type::Rules;
use super::refusal::Resource;
use super::{QueueSpec, QueueType, Refusal, Table};

pub(super) const MAX_EXPIRY: i64 = 315_360_000_000;
const MAX_SEGMENT_BYTES: i64 = 3_000_000_000;
const NAMED_OFFSETS: [&str; 3] = ["first", "last", "next"];

enum Check {
    Integer,
    Count,
    Positive,
    Ttl,
    Expires,
    Priority,
    Flag,
    Text,
    DeadLetterKey,
    Age,
    Offset,
    Version,
    Type,
    Mode,
    OneOf(&'static [&'static str], &'static str),
}

/// In the order in which the broker applies them.
const CHECKS: [(&str, Check); 22] = [
    ("x-queue-type", Check::Type),
    ("x-expires", Check::Expires),
    ("x-message-ttl", Check::Ttl),
    ("x-dead-letter-exchange", Check::Text),
    ("x-dead-letter-routing-key", Check::DeadLetterKey),
    ("x-dead-letter-strategy", Check::OneOf(&["at-most-once", "at-least-once"], "invalid_dlx_strategy")),
    ("x-max-length", Check::Count),
    ("x-max-length-bytes", Check::Count),
    ("x-max-in-memory-length", Check::Count),
    ("x-max-in-memory-bytes", Check::Count),
    ("x-max-priority", Check::Priority),
    ("x-overflow", Check::OneOf(&["drop-head", "reject-publish", "reject-publish-dlx"], "invalid_overflow")),
    ("x-queue-mode", Check::Mode),
    ("x-queue-version", Check::Version),
    ("x-single-active-consumer", Check::Flag),
    ("x-quorum-initial-group-size", Check::Positive),
    ("x-max-age", Check::Age),
    ("x-stream-max-segment-size-bytes", Check::Count),
    ("x-initial-cluster-size", Check::Positive),
    ("x-queue-leader-locator", Check::OneOf(LOCATORS, "invalid_queue_locator_arg")),
    ("x-priority", Check::Integer),
    ("x-stream-offset", Check::Offset),
];

const LOCATORS: &[&str] = &["client-local", "balanced", "random", "least-leaders", "min-masters"];

impl Check {
    /// What is wrong with a value, as the broker prints it.
    fn fault(&self, value: &Value, arguments: &Table) -> Option<String> {
        let wrong_type = || format!("{{unacceptable_type,{}}}", type_name(value));
        match (self, value.as_i64(), value.as_str()) {
            (Self::Flag, ..) => (!value.is_boolean()).then(wrong_type),
            (Self::Offset, _, Some(text)) => (!NAMED_OFFSETS.contains(&text) && age(text).is_none())
                .then(|| format!("{{invalid_stream_offset_arg,{}}}", typed_term(value))),
            (Self::Offset, ..) | (Self::Text, _, Some(_)) | (Self::Integer, Some(_), _) => None,
            (Self::DeadLetterKey, _, Some(_)) => {
                (!arguments.contains_key("x-dead-letter-exchange")).then(|| "routing_key_but_no_dlx_defined".into())
            }
            (Self::Age, _, Some(text)) => age(text).is_none().then(|| "invalid_max_age".into()),
            (Self::Type, _, Some(text)) => (QueueType::from_word(text).is_none() && text != "undefined")
                .then(|| format!("\"unsupported queue type '{text}'\"")),
            (Self::Mode, _, Some(text)) => {
                (!["default", "lazy"].contains(&text)).then(|| format!("\"unsupported queue mode '{text}'\""))
            }
            (Self::OneOf(words, error), _, Some(text)) => (!words.contains(&text)).then(|| (*error).into()),
            (Self::Text | Self::DeadLetterKey | Self::Age | Self::Type | Self::Mode | Self::OneOf(..), ..) => {
                Some(wrong_type())
            }
            (_, None, _) => Some(format!("\"expected integer, got {}\"", type_name(value))),
            (_, Some(number), _) => self.range_fault(number),
        }
    }

    fn range_fault(&self, number: i64) -> Option<String> {
        let fault = match self {
            _ if number < 0 => "value_negative",
            Self::Positive | Self::Expires if number == 0 => "value_zero",
            Self::Ttl | Self::Expires if number > MAX_EXPIRY => "value_too_large",
            Self::Priority if number > 255 => "max_value_exceeded",
            Self::Version if !(1..=2).contains(&number) => {
                return Some(format!("\"unsupported queue version '{number}'\""));
            }
            _ => return None,
        };
        Some(format!("{{{fault},{number}}}"))
    }
}

/// An age such as `7D`, in milliseconds.
pub(super) fn age(text: &str) -> Option<u64> {
    let units = [('Y', 31_536_000), ('M', 2_592_000), ('D', 86_400), ('h', 3600), ('m', 60), ('s', 1)];
    let (digits, seconds) = units.into_iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))?;
    digits.parse::<u64>().ok().filter(|count| *count > 0)?.checked_mul(seconds * 1000)
}

/// The broker's parser of ages raises on text that starts with no digit, as its stream reader does
/// on an offset of any other type.
pub(super) fn refuse_unreadable_age(age: Option<&Value>) -> Result<(), Refusal> {
    let readable = |text: &str| NAMED_OFFSETS.contains(&text) || text.starts_with(|c: char| c.is_ascii_digit());
    match age {
        Some(age) if !age.is_number() && !age.as_str().is_some_and(readable) => Err(Refusal::crash()),
        _ => Ok(()),
    }
}

fn check_arguments(
    queue: &str,
    kind: QueueType,
    arguments: &Table,
    allowed: fn(&Rules) -> &'static [&'static str],
) -> Result<(), Refusal> {
    let (resource, rules) = (Resource::Queue(queue), kind.rules());
    for (key, check) in CHECKS.iter().filter(|(key, _)| allowed(rules).contains(key)) {
        if let Some(fault) = arguments.get(*key).and_then(|value| check.fault(value, arguments)) {
            return Err(Refusal::precondition(format_args!("invalid arg '{key}' for {resource}: {fault}")));
        }
    }
    let known_to = |kind: QueueType, key: &str| allowed(kind.rules()).contains(&key);
    let is_foreign = |key: &&String| !known_to(kind, key) && QueueType::ALL.iter().any(|other| known_to(*other, key));
    match arguments.keys().find(is_foreign) {
        Some(key) => Err(Refusal::precondition(format_args!(
            "invalid arg '{key}' for {resource} of queue type {}",
            rules.module
        ))),
        None => Ok(()),
    }
}

/// Whether the broker would create this queue.
pub fn check_queue(spec: &QueueSpec) -> Result<(), Refusal> {
    check_queue_name(spec)?;
    check_queue_settings(spec)
}

pub(super) fn check_queue_name(spec: &QueueSpec) -> Result<(), Refusal> {
    let Rules { replicated, module, .. } = QueueType::of(&spec.arguments).rules();
    if spec.queue.starts_with("amq.") {
        return Err(Refusal::access(format_args!("queue name '{}' contains reserved prefix 'amq.*'", spec.queue)));
    }
    if spec.queue.is_empty() && *replicated {
        return Err(Refusal::precondition(format_args!("Cannot declare a server-named queue for type {module}")));
    }
    Ok(())
}

/// An argument that names an exchange is looked at before all others.
pub(super) fn check_exchange_argument(resource: Resource, key: &str, arguments: &Table) -> Result<(), Refusal> {
    match arguments.get(key).filter(|value| !value.is_string()).map(type_name) {
        Some(found) => Err(Refusal::precondition(format_args!("invalid type '{found}' for arg '{key}' in {resource}"))),
        None => Ok(()),
    }
}

fn check_stream_sizes(arguments: &Table) -> Result<(), Refusal> {
    if arguments.get("x-stream-max-segment-size-bytes").and_then(Value::as_i64) > Some(MAX_SEGMENT_BYTES) {
        return Err(Refusal::precondition("Exceeded max value for x-stream-max-segment-size-bytes"));
    }
    if arguments.get("x-stream-filter-size-bytes").is_some_and(|size| !matches!(size.as_i64(), Some(16..=255))) {
        return Err(Refusal::precondition("Invalid value for  x-stream-filter-size-bytes"));
    }
    Ok(())
}

pub(super) fn check_queue_settings(spec: &QueueSpec) -> Result<(), Refusal> {
    let (resource, kind) = (Resource::Queue(&spec.queue), QueueType::of(&spec.arguments));
    check_exchange_argument(resource, "x-dead-letter-exchange", &spec.arguments)?;
    check_arguments(&spec.queue, kind, &spec.arguments, |rules| rules.arguments)?;
    let properties =
        [("auto-delete", spec.auto_delete), ("exclusive-owner", spec.exclusive), ("non-durable", !spec.durable)];
    match properties.into_iter().find(|(_, set)| *set && kind.rules().replicated) {
        Some((property, _)) => Err(Refusal::precondition(format_args!("invalid property '{property}' for {resource}"))),
        None if kind == QueueType::Stream => check_stream_sizes(&spec.arguments),
        None => Ok(()),
    }
}

/// Whether a queue of this type takes a consumer with these arguments.
pub fn check_consumer_arguments(queue: &str, kind: QueueType, arguments: &Table) -> Result<(), Refusal> {
    check_arguments(queue, kind, arguments, |rules| rules.consumer_arguments)
}

fn inequivalent(resource: Resource, key: &str, received: impl Display, current: impl Display) -> Refusal {
    Refusal::precondition(format_args!(
        "inequivalent arg '{key}' for {resource}: received {received} but current is {current}"
    ))
}

pub(super) fn same_field<T: PartialEq + Display>(
    resource: Resource,
    key: &str,
    received: T,
    current: T,
) -> Result<(), Refusal> {
    if received == current {
        return Ok(());
    }
    Err(inequivalent(resource, key, format_args!("'{received}'"), format_args!("'{current}'")))
}

pub(super) fn same_argument(resource: Resource, key: &str, received: &Table, current: &Table) -> Result<(), Refusal> {
    let plain = |value: &Value| value.as_str().map_or_else(|| term(value), str::to_owned);
    let bare = |value: &Value| if value.is_null() { "none".to_owned() } else { format!("'{}'", plain(value)) };
    let typed = |value: Option<&Value>| match value {
        Some(value) => format!("the value '{}' of type '{}'", plain(value), type_name(value)),
        None => "none".to_owned(),
    };
    match (received.get(key), current.get(key)) {
        (new, old) if new == old => Ok(()),
        (Some(new), Some(old)) => Err(inequivalent(resource, key, bare(new), bare(old))),
        (new, old) => Err(inequivalent(resource, key, typed(new), typed(old))),
    }
}
