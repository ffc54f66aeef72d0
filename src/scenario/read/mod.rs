//! From YAML or JSON text to any type that serde can fill, with errors that say where.

mod json;
mod mismatch;
mod tree;
mod typed;
mod yaml;

use serde::de::DeserializeOwned;

pub(super) use json::placeholder;
pub(super) use mismatch::described;
pub(super) use tree::{Content, Node};
pub(super) use typed::TABLES;

use super::{LoadError, Place, Problem, limits};
use crate::phrase;
use crate::words::Phrase;

/// A parsed text, which remembers where each value stood.
pub struct Document<'a> {
    pub(super) text: &'a str,
    pub(super) root: Node,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self, LoadError> {
        let text = admitted(text)?;
        Self::only(text, yaml::parse(text)?)
    }

    /// Every document of a YAML stream, or the one of a JSON text that may have comments.
    pub(super) fn parse_all(text: &'a str) -> Result<Vec<Self>, LoadError> {
        let text = admitted(text)?;
        let roots = if looks_like_json(text) { json::parse(text)? } else { yaml::parse(text)? };
        Ok(roots.into_iter().map(|root| Self { text, root }).collect())
    }

    fn only(text: &'a str, roots: Vec<Node>) -> Result<Self, LoadError> {
        let mut roots = roots.into_iter();
        match (roots.next(), roots.next()) {
            (None, _) => Err(phrase!("load-empty").into()),
            (Some(root), None) => Ok(Self { text, root }),
            (_, Some(second)) => Err(LoadError::at(text, second.at, phrase!("load-several-documents"))),
        }
    }

    /// A number or a truth value is taken as text where text is expected, and an empty field as absent.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        T::deserialize(typed::Reader::new(&self.root)).map_err(|mismatch| self.locate(mismatch.explain(&self.root)))
    }

    /// Gives a problem the place of its field, or of the nearest thing around it that was written.
    pub fn locate(&self, problem: Problem) -> LoadError {
        let offset = self.root.offset_of(&problem.field, problem.in_key);
        LoadError { place: Some(Place::of(self.text, offset)), ..problem.into() }
    }
}

/// The text without its byte-order mark or a Markdown fence around it, if it is within the limit.
fn admitted(text: &str) -> Result<&str, LoadError> {
    if text.len() > limits::FILE_BYTES {
        return Err(phrase!("load-too-large", megabytes = limits::FILE_BYTES >> 20).into());
    }
    let text = text.trim_start_matches('\u{feff}');
    // The fence's line break stays, so that lines are counted as the user sees them.
    let fenced = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].trim_end().strip_suffix("```"));
    Ok(fenced.unwrap_or(text))
}

pub(super) fn looks_like_json(text: &str) -> bool {
    let start = text.trim_start_matches('\u{feff}').trim_start();
    ["{", "[", "//", "/*"].iter().any(|opening| start.starts_with(opening))
}

fn too_deep() -> Phrase {
    phrase!("load-too-deep", limit = limits::NESTING)
}

fn too_many_values() -> Phrase {
    phrase!("load-too-many-values", limit = limits::VALUES, megabytes = limits::FILE_BYTES >> 20)
}

/// The tree of a JSON text that this program wrote, with its keys in their order.
pub(super) fn own_json(json: &str) -> Option<Node> {
    yaml::parse_within(json, usize::MAX).ok()?.pop()
}
