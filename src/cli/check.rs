//! `hopscope check`

use std::fmt::Write as _;

use serde::Serialize;

use super::arguments::Source;
use super::console::{Console, printable};
use super::{Outcome, Verdict};
use crate::advice::{self, Finding, Severity};
use crate::phrase;
use crate::scenario::unknown_choice;

#[derive(Serialize)]
struct Report {
    findings: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    severity: &'static str,
    subject: String,
    message: String,
}

pub fn check(console: Console, source: &Source, json: bool) -> Outcome {
    let import = source.open(console)?;
    let all = advice::file_findings(&import).into_iter().chain(advice::findings(&import.scenario));
    let (dismissed, findings): (Vec<_>, Vec<_>) = all.partition(|finding| finding.dismissed);
    for unknown in import.scenario.dismissed.iter().filter(|entry| advice::Pitfall::from_id(&entry.id).is_none()) {
        let ids: Vec<_> = advice::Pitfall::ALL.iter().map(|pitfall| pitfall.id()).collect();
        console.note(&unknown_choice(phrase!("cli-unknown-dismissal", id = &unknown.id), &unknown.id, &ids));
    }
    if json {
        let entry = |finding: &Finding| Entry {
            id: finding.pitfall.id(),
            severity: finding.severity.word(),
            subject: finding.subject.clone(),
            message: finding.message().say(console.language),
        };
        console.print_json(&Report { findings: findings.iter().map(entry).collect() })?;
    } else {
        console.print(&listing(console, &findings, dismissed.len()))?;
    }
    Ok(Verdict::faulted_if(findings.iter().any(|finding| finding.severity != Severity::Hint)))
}

fn listing(console: Console, findings: &[Finding], dismissed: usize) -> String {
    let mut text = String::new();
    for finding in findings {
        let (severity, id, subject) = (finding.severity.word(), finding.pitfall.id(), printable(&finding.subject));
        let (happens, prevention) = (console.say(&finding.happens), console.say(&finding.prevention()));
        let _ = writeln!(text, "{severity}[{id}] {subject}\n  {happens}\n  {prevention}\n");
    }
    let [errors, warnings, hints] =
        Severity::ALL.map(|severity| findings.iter().filter(|finding| finding.severity == severity).count());
    text + &console.say(&phrase!(
        "cli-findings",
        errors = errors,
        warnings = warnings,
        hints = hints,
        dismissed = dismissed
    ))
}
