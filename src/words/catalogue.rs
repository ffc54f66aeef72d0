//! Fills in the messages that `build.rs` has compiled.

use std::sync::LazyLock;

use super::marks::{END, MESSAGE_END, SELECT, VARIABLE, VARIANT};
use super::{Arg, Language, duration, grouped, particle};

/// For each language, its ids and patterns.
static MESSAGES: LazyLock<[Vec<(&str, &str)>; 2]> = LazyLock::new(|| {
    [include_str!(concat!(env!("OUT_DIR"), "/en.words")), include_str!(concat!(env!("OUT_DIR"), "/ko.words"))]
        .map(|catalogue| catalogue.split(MESSAGE_END).filter_map(|message| message.split_once(END)).collect())
});

/// An unknown id comes back as itself.
pub(super) fn format(language: Language, id: &str, args: &[(&'static str, Arg)]) -> String {
    let messages = &MESSAGES[language as usize];
    match messages.binary_search_by_key(&id, |(id, _)| id) {
        Ok(place) => Filling { rest: messages[place].1, language, args }.pattern(),
        Err(_) => id.to_owned(),
    }
}

struct Filling<'a> {
    rest: &'a str,
    language: Language,
    args: &'a [(&'static str, Arg)],
}

impl<'a> Filling<'a> {
    fn pattern(&mut self) -> String {
        let mut text = String::new();
        loop {
            text += self.text();
            if self.skip(VARIABLE) {
                text += &self.variable();
            } else if self.skip(SELECT) {
                text += &self.choice();
            } else {
                return text;
            }
        }
    }

    fn variable(&mut self) -> String {
        let name = self.field();
        let word = match self.arg(name) {
            Some(Arg::Number(number @ 0..)) => grouped(number.unsigned_abs()),
            Some(arg) => self.spell(arg),
            None => format!("{{${name}}}"),
        };
        particle::attach(&word, self.field())
    }

    fn choice(&mut self) -> String {
        let name = self.field();
        let value = self.arg(name).map(|arg| self.spell(arg)).unwrap_or_default();
        // `one` is the only plural form in English, and Korean has none.
        let is_one = self.language == Language::English && matches!(self.arg(name), Some(Arg::Number(1)));
        let mut chosen = None;
        while self.skip(VARIANT) {
            let (key, text) = (self.field(), self.pattern());
            if key.is_empty() || key == value || key == "one" && is_one {
                chosen.get_or_insert(text);
            }
        }
        self.skip(END);
        chosen.unwrap_or_default()
    }

    fn arg(&self, name: &str) -> Option<&'a Arg> {
        self.args.iter().rfind(|(given, _)| *given == name).map(|(_, arg)| arg)
    }

    fn spell(&self, arg: &Arg) -> String {
        match arg {
            Arg::Text(text) => text.clone(),
            Arg::Number(number) => number.to_string(),
            Arg::Duration(ms) => duration(*ms, self.language),
            Arg::Phrase(phrase) => phrase.say(self.language),
        }
    }

    /// Up to the next mark.
    fn text(&mut self) -> &'a str {
        let length = self.rest.bytes().take_while(|byte| char::from(*byte) > MESSAGE_END).count();
        let text;
        (text, self.rest) = self.rest.split_at(length);
        text
    }

    fn field(&mut self) -> &'a str {
        let text = self.text();
        self.skip(END);
        text
    }

    fn skip(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }
}
