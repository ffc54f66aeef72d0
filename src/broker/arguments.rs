//! The checks on what is declared, with the broker's error texts (upstream: `rabbit_amqqueue`).

use std::fmt::Display;

use serde_json::Value;

use super::queue_type::Rules;
use super::refusal::Resource;
use super::{QueueSpec, QueueType, Refusal, Table};

pub(super) const MAX_EXPIRY: i64 = 315_360_000_000;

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
            (Self::Offset, _, Some(text)) => (!["first", "last", "next"].contains(&text) && age(text).is_none())
                .then(|| format!("{{invalid_stream_offset_arg,{{longstr,<<\"{text}\">>}}}}")),
            (Self::Offset, ..) | (Self::Text, _, Some(_)) | (Self::Integer, Some(_), _) => None,
            (Self::DeadLetterKey, _, Some(_)) => {
                (!arguments.contains_key("x-dead-letter-exchange")).then(|| "routing_key_but_no_dlx_defined".into())
            }
            (Self::Age, _, Some(text)) => age(text).is_none().then(|| "invalid_max_age".into()),
            (Self::Type, _, Some(text)) => {
                QueueType::from_word(text).is_none().then(|| format!("\"unsupported queue type '{text}'\""))
            }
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

/// The AMQP type that a JSON value is sent as.
pub(super) fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "void",
        Value::Bool(_) => "bool",
        Value::Number(number) => match number.as_i64() {
            Some(integer) if i32::try_from(integer).is_ok() => "signedint",
            Some(_) => "long",
            None => "double",
        },
        Value::String(_) => "longstr",
        Value::Array(_) => "array",
        Value::Object(_) => "table",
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
    let (resource, kind) = (Resource::Queue(&spec.queue), QueueType::of(&spec.arguments));
    if spec.queue.starts_with("amq.") {
        return Err(Refusal::access(format_args!("queue name '{}' contains reserved prefix 'amq.*'", spec.queue)));
    }
    if let Some(value) = spec.arguments.get("x-dead-letter-exchange").filter(|value| !value.is_string()) {
        let found = type_name(value);
        return Err(Refusal::precondition(format_args!(
            "invalid type '{found}' for arg 'x-dead-letter-exchange' in {resource}"
        )));
    }
    if spec.queue.is_empty() && kind.rules().replicated {
        let module = kind.rules().module;
        return Err(Refusal::precondition(format_args!("Cannot declare a server-named queue for type {module}")));
    }
    check_arguments(&spec.queue, kind, &spec.arguments, |rules| rules.arguments)?;
    let properties =
        [("auto-delete", spec.auto_delete), ("exclusive-owner", spec.exclusive), ("non-durable", !spec.durable)];
    match properties.into_iter().find(|(_, set)| *set && kind.rules().replicated) {
        Some((property, _)) => Err(Refusal::precondition(format_args!("invalid property '{property}' for {resource}"))),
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
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let typed = |value: Option<&Value>| match value {
        Some(value) => format!("the value '{}' of type '{}'", plain(value), type_name(value)),
        None => "none".to_owned(),
    };
    match (received.get(key), current.get(key)) {
        (new, old) if new == old => Ok(()),
        (Some(new), Some(old)) if std::mem::discriminant(new) == std::mem::discriminant(old) => {
            same_field(resource, key, plain(new), plain(old))
        }
        (new, old) => Err(inequivalent(resource, key, typed(new), typed(old))),
    }
}
