//! What a name suggests. Definitions show no clients, so this decides where the wiring leaves a role open.

const WAITING: &[&str] = &[
    "wait",
    "retry",
    "retries",
    "delay",
    "backoff",
    "schedul",
    "defer",
    "later",
    "sleep",
    "cooldown",
    "재시도",
    "대기",
    "지연",
];
const ENDS: &[&str] = &[
    "dlq",
    "dlx",
    "dead",
    "park",
    "poison",
    "error",
    "fail",
    "unrout",
    "undeliver",
    "quarantine",
    "reject",
    "graveyard",
    "trash",
    "실패",
];
const WORK: &[&str] = &["work", "job", "task", "작업"];
const TEMPORARY: &[&str] = &[
    "reply",
    "replies",
    "rpc",
    "response",
    "callback",
    "temp.",
    "temp_",
    "temp-",
    "temporary",
    "tmp",
    "subscri",
    "ephemeral",
    "transient",
    "anonymous",
    "session",
];
/// They start as a stem does, and mean something else.
const FALSE_FRIENDS: &[&str] = &["deadline", "failover", "waitlist"];

/// Whether a word of the name starts with one of the stems. `orderDLQ` has two words.
fn sounds_like(name: &str, stems: &[&str]) -> bool {
    let mut previous = ' ';
    name.char_indices().any(|(at, character)| {
        let starts_word = !previous.is_alphabetic() || (character.is_uppercase() && previous.is_lowercase());
        previous = character;
        let has = |stem: &&str| name.get(at..at + stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
        starts_word && stems.iter().any(has) && !FALSE_FRIENDS.iter().any(has)
    })
}

/// As `orders.retry` and `pay.5s` do.
pub fn sounds_like_waiting(name: &str) -> bool {
    let is_duration = |word: &str| {
        let unit = word.trim_start_matches(|digit: char| digit.is_ascii_digit());
        unit.len() < word.len() && ["ms", "s", "sec", "m", "min", "h"].contains(&unit)
    };
    sounds_like(name, WAITING) || name.split(['.', '-', '_']).any(is_duration)
}

pub fn sounds_like_an_end(name: &str) -> bool {
    sounds_like(name, ENDS)
}

pub fn sounds_like_work(name: &str) -> bool {
    sounds_like(name, WORK) && !sounds_like_an_end(name) && !sounds_like_waiting(name)
}

pub fn sounds_temporary(name: &str) -> bool {
    sounds_like(name, TEMPORARY)
}
