//! The scenarios in `www/examples`: `<id>.yaml`, and its variants as `<id>.<variant>.yaml`.

use crate::scenario::{self, LoadError, Scenario};
use crate::words::Language;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// What the page shows to someone who has never seen it.
const OPENING: &str = "retries";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// Its file's name without `.yaml`, such as `backoff.broken`.
    pub name: &'static str,
    /// The YAML, comments included.
    pub text: &'static str,
}

/// The opening example first, then by id, each followed by its variants.
pub fn examples() -> Vec<Example> {
    let named = |&(file, text): &(&'static str, _)| Some(Example { name: file.strip_suffix(".yaml")?, text });
    let mut all: Vec<_> = FILES.iter().filter_map(named).collect();
    all.sort_by_key(|example| (example.name != OPENING, example.id(), example.variant()));
    all
}

impl Example {
    pub fn named(name: &str) -> Option<Self> {
        examples().into_iter().find(|example| example.name == name)
    }

    pub fn opening() -> Self {
        examples()[0]
    }

    pub fn id(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(id, _)| id)
    }

    pub fn variant(&self) -> Option<&'static str> {
        self.name.split_once('.').map(|(_, variant)| variant)
    }

    pub fn title(&self, language: Language) -> String {
        self.word("", language)
    }

    /// One line.
    pub fn description(&self, language: Language) -> String {
        self.word("-about", language)
    }

    /// With its title and description in this language.
    pub fn scenario(&self, language: Language) -> Result<Scenario, LoadError> {
        let (title, description) = (self.title(language), self.description(language));
        Ok(Scenario { title, description, ..scenario::load(self.text)? })
    }

    fn word(&self, suffix: &str, language: Language) -> String {
        language.text(&format!("example-{}{suffix}", self.name.replace('.', "-")))
    }
}
