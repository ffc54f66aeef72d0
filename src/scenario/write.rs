//! Writes a scenario the way a person would: one line for each thing, where it fits.

use std::fmt::Write as _;

use super::Scenario;
use super::read::{Content, Node, own_json};

const WIDTH: usize = 120;

/// On one line. Fields at their defaults are left out.
pub fn to_json(scenario: &Scenario) -> String {
    escaped(&plain_json(scenario))
}

/// For values whose keys are all text. `expect` would put serde_json's error messages in every wasm file.
pub fn plain_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(|_| unreachable!("a key is not text"))
}

/// [`load`](super::load) reads it back as the same scenario.
pub fn to_yaml(scenario: &Scenario) -> String {
    // By way of JSON text, because `serde_json::Value` would sort the fields.
    let json = to_json(scenario);
    let Some(root) = own_json(&json) else { return json };
    let mut yaml = String::new();
    write_entries(&mut yaml, root.entries(), 0);
    yaml
}

/// The first entry goes where the text now ends, the others under it.
fn write_entries(yaml: &mut String, entries: &[(Node, Node)], indent: usize) {
    for (place, (key, value)) in entries.iter().enumerate() {
        let key = flow(key);
        let _ = write!(yaml, "{:1$}{key}:", "", if place == 0 { 0 } else { indent });
        let line = flow(value);
        let is_flat = value.items().iter().all(|item| item.text().is_some());
        let fits = indent > 0 && is_flat && indent + key.len() + 2 + line.chars().count() <= WIDTH;
        match &value.content {
            Content::List(items) if !fits && !items.is_empty() => {
                yaml.push('\n');
                items.iter().for_each(|item| write_item(yaml, item, indent + 2));
            }
            Content::Map(entries) if !fits && !entries.is_empty() => {
                let _ = write!(yaml, "\n{:1$}", "", indent + 2);
                write_entries(yaml, entries, indent + 2);
            }
            _ => {
                let _ = writeln!(yaml, " {line}");
            }
        }
    }
}

fn write_item(yaml: &mut String, item: &Node, indent: usize) {
    let _ = write!(yaml, "{:indent$}- ", "");
    let line = flow(item);
    if item.entries().is_empty() || indent + 2 + line.chars().count() <= WIDTH {
        let _ = writeln!(yaml, "{line}");
    } else {
        write_entries(yaml, item.entries(), indent + 2);
    }
}

fn flow(node: &Node) -> String {
    match &node.content {
        Content::Bare(literal) => literal.to_string(),
        Content::Quoted(text) if needs_no_quotes(text) => text.to_string(),
        Content::Quoted(text) => escaped(&serde_json::Value::from(&**text).to_string()),
        Content::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Content::Map(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, value)| format!("{}: {}", flow(key), flow(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

/// Errs on the safe side, so that readers of YAML 1.1 see the same text.
fn needs_no_quotes(text: &str) -> bool {
    const KEYWORDS: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
    let unit = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let is_duration = ["ms", "s", "m", "h", "d"].contains(&unit);
    let is_words = text.starts_with(char::is_alphabetic)
        && text.chars().all(|character| character.is_alphanumeric() || " ._-/*#:()".contains(character))
        && !text.ends_with([' ', ':', '-'])
        && !text.contains(" #")
        && !text.contains(": ");
    is_duration || (is_words && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text)))
}

/// Escapes what JSON may hold raw, but a YAML reader refuses or a script element would end at.
fn escaped(json: &str) -> String {
    let mut out = String::with_capacity(json.len());
    for (at, character) in json.char_indices() {
        let ends_script = character == '<' && json[at + 1..].starts_with(['/', '!']);
        let is_unseen = matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        if ends_script || is_unseen || character.is_control() {
            let _ = write!(out, "\\u{:04x}", u32::from(character));
        } else {
            out.push(character);
        }
    }
    out
}
