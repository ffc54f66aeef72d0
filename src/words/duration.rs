use super::Language;

/// A length of time as people say it: `250 ms`, `1.5 s`, `6 min 20 s`, `7 d`.
pub fn duration(ms: u64, language: Language) -> String {
    let [day, hour, minute, second, milli] = match language {
        Language::English => [" d", " h", " min", " s", " ms"],
        Language::Korean => ["일", "시간", "분", "초", "ms"],
    };
    if (1..1000).contains(&ms) {
        return format!("{ms}{milli}");
    }
    let mut parts = Vec::new();
    let mut rest = ms;
    for (size, unit) in [(86_400_000, day), (3_600_000, hour), (60_000, minute)] {
        if rest >= size {
            parts.push(format!("{}{unit}", rest / size));
            rest %= size;
        }
    }
    if rest > 0 || parts.is_empty() {
        let seconds = format!("{}.{:03}", rest / 1000, rest % 1000);
        parts.push(format!("{}{second}", seconds.trim_end_matches('0').trim_end_matches('.')));
    }
    parts.join(" ")
}

#[test]
fn durations_read_as_spoken() {
    let english = [0, 250, 1500, 10_000, 380_000, 604_800_000].map(|ms| duration(ms, Language::English));
    assert_eq!(english, ["0 s", "250 ms", "1.5 s", "10 s", "6 min 20 s", "7 d"]);
    assert_eq!(duration(380_000, Language::Korean), "6분 20초");
}
