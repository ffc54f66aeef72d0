use std::fmt::Write;

use super::{Metric, Series};

/// A row for each interval and queue, after those of all queues together, whose `queue` is empty.
/// Where messages differ in priority, each priority has its own latency columns.
pub fn csv(series: &Series) -> String {
    let all = series.samples(None);
    let is_used = |priority: &u8| all.iter().flat_map(|sample| &sample.by_priority).any(|(found, _)| found == priority);
    let mut priorities: Vec<u8> = (0..=u8::MAX).filter(is_used).collect();
    if priorities.len() == 1 {
        priorities.clear();
    }
    let mut text = format!("time_ms,queue,{}", Metric::ALL.map(Metric::column).join(","));
    for priority in &priorities {
        let _ = write!(text, ",latency_p50_ms_priority_{priority},latency_p99_ms_priority_{priority}");
    }
    for queue in [None].into_iter().chain(series.queues().map(Some)) {
        let name = queue.map(|queue| cell(queue)).unwrap_or_default();
        for sample in series.samples(queue) {
            let _ = write!(text, "\r\n{},{name}", sample.at);
            let by_priority = priorities.iter().flat_map(|priority| {
                let found = sample.by_priority.iter().find(|(found, _)| found == priority);
                [0, 1].map(|which| found.map(|(_, pair)| pair[which] as f64))
            });
            for value in Metric::ALL.map(|metric| sample.value(metric)).into_iter().chain(by_priority) {
                text.push(',');
                if let Some(value) = value {
                    let _ = write!(text, "{}", libm::round(value * 1e6) / 1e6);
                }
            }
        }
    }
    text + "\r\n"
}

/// Quoted, with an apostrophe wherever a spreadsheet could see a formula begin: at the start, and
/// after anything that some locale takes for the end of a cell.
pub(super) fn cell(name: &str) -> String {
    let mut text = String::from('"');
    let mut at_start = true;
    for letter in name.chars() {
        if at_start && "=+-@＝＋－＠".contains(letter) {
            text.push('\'');
        }
        if letter == '"' {
            text.push('"');
        }
        text.push(letter);
        let is_blank = letter.is_whitespace() || letter == '"' || letter == '\u{feff}';
        at_start = letter.is_control() || ",;".contains(letter) || at_start && is_blank;
    }
    text + "\""
}
