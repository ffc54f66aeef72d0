//! Reads JSON as people edit it: with comments and trailing commas, which YAML would misread.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{Content, Node};
use crate::phrase;
use crate::scenario::{LoadError, limits};

pub fn parse(text: &str) -> Result<Vec<Node>, LoadError> {
    // The parser builds its whole tree before anything can be counted, at some 100 bytes a value.
    if text.bytes().filter(|byte| b",:[{".contains(byte)).count() > limits::VALUES {
        return Err(super::too_many_values().into());
    }
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed =
        parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| syntax_error(text, &error))?;
    parsed.value.into_iter().map(|value| node(text, value, 1)).collect()
}

fn node(text: &str, value: Value, depth: usize) -> Result<Node, LoadError> {
    let at = value.start();
    let content = match value {
        Value::Object(_) | Value::Array(_) if depth > limits::NESTING => {
            return Err(LoadError::at(text, at, super::too_deep()));
        }
        Value::Object(object) => {
            let mut entries = Vec::with_capacity(object.properties.len());
            for property in object.properties {
                let key = Node { at: property.range.start, content: Content::Quoted(property.name.as_str().into()) };
                entries.push((key, node(text, property.value, depth + 1)?));
            }
            Content::Map(entries.into())
        }
        Value::Array(array) => {
            let items: Result<Vec<_>, _> = array.elements.into_iter().map(|item| node(text, item, depth + 1)).collect();
            Content::List(items?.into())
        }
        Value::StringLit(string) => Content::Quoted(string.value.into()),
        literal => Content::Bare(literal.text(text).into()),
    };
    Ok(Node { at, content })
}

fn syntax_error(text: &str, error: &ParseError) -> LoadError {
    let at = error.range().start;
    if let Some((at, variable)) = placeholder_near(text, at) {
        return LoadError::at(text, at, phrase!("import-template-variable", variable = variable));
    }
    match error.kind() {
        ParseErrorKind::NestingDepthExceeded => LoadError::at(text, at, super::too_deep()),
        _ if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof()) => {
            LoadError::at(text, text.trim_end().len(), phrase!("import-cut-short"))
        }
        kind => LoadError::at(text, at, phrase!("import-syntax", detail = kind.to_string())),
    }
}

/// The parser stops on a placeholder's first character, or on its second if the first is a brace.
fn placeholder_near(text: &str, at: usize) -> Option<(usize, &str)> {
    [at.saturating_sub(1), at].into_iter().find_map(|start| Some((start, placeholder(text.get(start..)?)?)))
}

/// The template variable that a text starts with: `${NAME}`, `{{ name }}` and their kin.
pub fn placeholder(text: &str) -> Option<&str> {
    const BRACKETS: [(&str, &str); 5] = [("${", "}"), ("$(", ")"), ("{{", "}}"), ("{%", "%}"), ("<%", "%>")];
    let (open, close) = BRACKETS.into_iter().find(|(open, _)| text.starts_with(open))?;
    let mut inside = text.char_indices().skip(open.len()).take(100).take_while(|(_, character)| *character != '\n');
    let (end, _) = inside.find(|(end, _)| text[*end..].starts_with(close))?;
    // `${PASSWORD:-secret}` carries a value, and `{{"a": 1}}` is a doubled brace.
    Some(&text[..end + close.len()]).filter(|variable| !variable.contains(':'))
}
