//! Run by `build.rs`: turns Fluent files into the form of [`marks`](super::marks). A mistake in one
//! stops the build.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::marks::{END, MESSAGE_END, SELECT, VARIABLE, VARIANT};

/// From the name and text of each file.
pub fn catalogue(files: &[(String, String)]) -> Result<String, String> {
    let mut messages = BTreeMap::new();
    for (name, text) in files {
        let resource = fluent_syntax::parser::parse_runtime(text.as_str()).map_err(|(_, errors)| {
            let line = text.bytes().take(errors[0].pos.start).filter(|byte| *byte == b'\n').count() + 1;
            format!("{name}:{line}: {}", errors[0])
        })?;
        for entry in resource.body {
            let Entry::Message(message) = entry else { return Err(format!("{name}: terms are not supported")) };
            let id = message.id.name;
            let compiled = message.value.as_ref().and_then(pattern);
            let compiled = compiled.ok_or_else(|| format!("{name}: {id} may use only variables, choices and JOSA"))?;
            if messages.insert(id, compiled).is_some() {
                return Err(format!("{name}: {id} is defined twice"));
            }
        }
    }
    Ok(messages.iter().map(|(id, pattern)| format!("{id}{END}{pattern}{MESSAGE_END}")).collect())
}

fn pattern(pattern: &Pattern<&str>) -> Option<String> {
    let element = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Some((*value).to_owned()),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    pattern.elements.iter().map(element).collect()
}

fn placeable(expression: &Expression<&str>) -> Option<String> {
    use InlineExpression::{FunctionReference, StringLiteral, VariableReference};
    match expression {
        Expression::Inline(StringLiteral { value }) => Some(unescape_unicode_to_string(value).into_owned()),
        Expression::Inline(VariableReference { id }) => Some(format!("{VARIABLE}{}{END}{END}", id.name)),
        Expression::Inline(FunctionReference { id, arguments }) if id.name == "JOSA" => {
            let [VariableReference { id }, StringLiteral { value }] = &arguments.positional[..] else { return None };
            Some(format!("{VARIABLE}{}{END}{value}{END}", id.name))
        }
        Expression::Select { selector: VariableReference { id }, variants } => {
            let mut variants: Vec<_> = variants.iter().collect();
            variants.sort_by_key(|variant| variant.default);
            let mut compiled = format!("{SELECT}{}{END}", id.name);
            for variant in variants {
                let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
                let key = if variant.default { "" } else { key };
                compiled += &format!("{VARIANT}{key}{END}{}", pattern(&variant.value)?);
            }
            Some(format!("{compiled}{END}"))
        }
        _ => None,
    }
}
