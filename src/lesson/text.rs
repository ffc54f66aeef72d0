//! A lesson's own words.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::words::Language;

/// Written `{en: ..., ko: ...}`, or as plain text in a lesson that has one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Versions);

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Versions {
    en: String,
    ko: String,
}

impl Text {
    fn written_in(&self, language: Language) -> &str {
        match language {
            Language::English => self.0.en.trim(),
            Language::Korean => self.0.ko.trim(),
        }
    }

    pub fn has(&self, language: Language) -> bool {
        !self.written_in(language).is_empty()
    }

    /// In this language, or else in the one that it has.
    pub fn say(&self, language: Language) -> &str {
        let found = [language].into_iter().chain(Language::ALL).find(|language| self.has(*language));
        found.map_or("", |language| self.written_in(language))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextVisitor)
    }
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, or a mapping with en and ko")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
        Ok(Text(Versions { en: text.to_owned(), ko: String::new() }))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Text, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Text, A::Error> {
        Versions::deserialize(MapAccessDeserializer::new(map)).map(Text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span<'a> {
    Plain(&'a str),
    Code(&'a str),
    Strong(&'a str),
}

/// Lessons have two marks, `` `code` `` and `**strong**`. All else is text, so a lesson from a
/// stranger has no way to express a tag or a link.
pub fn spans(mut text: &str) -> Vec<Span<'_>> {
    let mut spans = Vec::new();
    let (mut searched, mut marks) = (0, vec!["`", "**"]);
    while let Some(start) = text[searched..].find(['`', '*']).map(|found| searched + found) {
        searched = start + 1;
        let Some(mark) = marks.iter().copied().find(|mark| text[start..].starts_with(mark)) else { continue };
        let Some((inside, rest)) = text[start + mark.len()..].split_once(mark) else {
            marks.retain(|other| *other != mark);
            continue;
        };
        spans
            .extend([Span::Plain(&text[..start]), if mark == "`" { Span::Code(inside) } else { Span::Strong(inside) }]);
        (text, searched) = (rest, 0);
    }
    spans.push(Span::Plain(text));
    spans.retain(|span| *span != Span::Plain(""));
    spans
}
