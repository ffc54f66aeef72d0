//! The order of the built-in lessons: `www/lessons/path.yaml`.

use serde::Deserialize;

use super::Text;
use crate::scenario::LoadError;
use crate::scenario::read::Document;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Path {
    pub chapters: Vec<Chapter>,
    /// What it ends in: each point, with the lessons that showed why.
    pub checklist: Vec<Chapter>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: Text,
    pub lessons: Vec<String>,
}

impl Path {
    pub fn load(text: &str) -> Result<Self, LoadError> {
        Document::parse(text)?.read()
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.chapters.iter().flat_map(|chapter| &chapter.lessons).map(String::as_str)
    }
}
