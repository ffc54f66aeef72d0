//! AMQP values as the broker's error texts print them.

use serde_json::Value;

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

pub(super) fn term(value: &Value) -> String {
    let list = |items: Vec<String>| format!("[{}]", items.join(","));
    match value {
        Value::Null => "undefined".into(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) => binary(text),
        Value::Array(items) => list(items.iter().map(typed_term).collect()),
        Value::Object(fields) => list(
            fields
                .iter()
                .map(|(key, item)| format!("{{{},{},{}}}", binary(key), type_name(item), term(item)))
                .collect(),
        ),
    }
}

pub(super) fn typed_term(value: &Value) -> String {
    format!("{{{},{}}}", type_name(value), term(value))
}

fn binary(text: &str) -> String {
    if text.is_empty() { "<<>>".into() } else { format!("<<{}>>", Value::from(text)) }
}
