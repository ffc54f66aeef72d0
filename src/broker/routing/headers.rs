use serde_json::Value;

use crate::broker::erlang::{term, type_name};
use crate::broker::{Refusal, Table};

/// One pair of a binding, held against a message.
#[derive(Clone, Debug, PartialEq)]
pub struct HeaderCheck {
    pub header: String,
    /// `null` asks only that the header be there.
    pub wanted: Value,
    pub found: Option<Value>,
    /// `None` for an `x-` header, which counts only under `all-with-x` and `any-with-x`.
    pub matches: Option<bool>,
}

fn mode(arguments: &Table) -> &str {
    arguments.get("x-match").and_then(Value::as_str).unwrap_or("all")
}

pub(super) fn needs_all(arguments: &Table) -> bool {
    !mode(arguments).starts_with("any")
}

fn outcomes<'a>(
    arguments: &'a Table,
    headers: &'a Table,
) -> impl Iterator<Item = (&'a String, &'a Value, Option<bool>)> {
    let with_x = mode(arguments).ends_with("-with-x");
    arguments.iter().filter(|(header, _)| *header != "x-match").map(move |(header, wanted)| {
        let found = headers.get(header);
        let counts = with_x || !header.starts_with("x-");
        (header, wanted, counts.then(|| found.is_some_and(|found| wanted.is_null() || wanted == found)))
    })
}

pub(super) fn matches(arguments: &Table, headers: &Table) -> bool {
    let mut counted = outcomes(arguments, headers).filter_map(|(.., outcome)| outcome);
    if needs_all(arguments) { counted.all(|matched| matched) } else { counted.any(|matched| matched) }
}

pub(super) fn checks(arguments: &Table, headers: &Table) -> Vec<HeaderCheck> {
    let check = |(header, wanted, matches): (&String, &Value, _)| HeaderCheck {
        header: header.clone(),
        wanted: wanted.clone(),
        found: headers.get(header).cloned(),
        matches,
    };
    outcomes(arguments, headers).map(check).collect()
}

/// Whether a headers exchange takes a binding with these arguments.
pub fn check_x_match(arguments: &Table) -> Result<(), Refusal> {
    match arguments.get("x-match") {
        None => Ok(()),
        Some(Value::String(word)) if ["all", "any", "all-with-x", "any-with-x"].contains(&word.as_str()) => Ok(()),
        Some(word @ Value::String(_)) => Err(Refusal::precondition(format_args!(
            "Invalid x-match field value {}; expected all, any, all-with-x, or any-with-x",
            term(word)
        ))),
        Some(other) => Err(Refusal::precondition(format_args!(
            "Invalid x-match field type {} (value {}); expected longstr",
            type_name(other),
            term(other)
        ))),
    }
}
