//! Turns a broker's definitions into scenarios, one for each vhost.
//!
//! Only the fields named in `vhost.rs` are ever copied, so accounts and the addresses of shovels
//! and federation cannot reach a scenario.

mod entry;
mod find;
mod vhost;

use std::collections::BTreeMap;

use serde_json::Value;

use super::link::{self, Moment};
use super::problem::shortened;
use super::read::{Document, Node};
use super::{Field, LoadError, Problem, Scenario, from_document, limits, load, unknown_choice};
use crate::phrase;
use crate::words::Phrase;
use find::Kind;

/// What a text turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Opened {
    /// The moment is the start, unless the text was a link.
    Scenario(Box<Scenario>, Moment),
    Definitions(Definitions),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Definitions {
    /// In the file's order. There is at least one.
    pub vhosts: Vec<Vhost>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vhost {
    pub name: String,
    /// One vhost past a limit does not keep the others from opening.
    pub import: Result<Import, LoadError>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    pub scenario: Scenario,
    /// What was left out, changed or only approximated.
    pub notes: Vec<Phrase>,
    pub repairs: Vec<Repair>,
}

/// A queue's argument that the file has in a type that the broker refuses. The scenario has it as it was meant.
#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    pub queue: String,
    pub argument: String,
    pub written: Value,
}

impl Import {
    /// Nothing to draw. The notes say so, and an open design is better kept.
    pub fn is_empty(&self) -> bool {
        let Scenario { exchanges, queues, bindings, .. } = &self.scenario;
        exchanges.is_empty() && queues.is_empty() && bindings.is_empty()
    }
}

impl Definitions {
    /// The vhost that needs no asking: the only one with anything in it.
    pub fn obvious(&self) -> Option<&Vhost> {
        let mut filled = self.vhosts.iter().filter(|vhost| !vhost.import.as_ref().is_ok_and(Import::is_empty));
        match (filled.next(), filled.next()) {
            (only, None) => only.or(self.vhosts.first()),
            _ => None,
        }
    }

    /// The named vhost, or the obvious one. Vhosts are never merged.
    pub fn choose(&self, name: Option<&str>) -> Result<&Import, LoadError> {
        let names: Vec<_> = self.vhosts.iter().map(|vhost| vhost.name.as_str()).collect();
        let vhost = match name {
            None => self.obvious().ok_or_else(|| phrase!("import-choose-vhost", vhosts = names.join(", ")))?,
            Some(name) => {
                let unknown = || unknown_choice(phrase!("load-dangling", kind = "vhost", name = name), name, &names);
                self.vhosts.iter().find(|vhost| vhost.name == name).ok_or_else(unknown)?
            }
        };
        vhost.import.as_ref().map_err(Clone::clone)
    }
}

/// The one door for whatever is dropped, pasted or named: a scenario, definitions or a link.
pub fn open(text: &str) -> Result<Opened, LoadError> {
    if link::is_link(text) {
        return link::decode(text).map(|(scenario, moment)| Opened::Scenario(Box::new(scenario), moment));
    }
    let scenario = match Document::parse_all(text) {
        // YAML in braces starts as JSON does.
        Err(error) if !text.contains("hopscope") => return Err(error),
        Err(_) => load(text)?,
        Ok(documents) => match (&documents[..], documents.first().map(find::kind)) {
            ([], _) => load(text)?,
            ([only], Some(Kind::Scenario | Kind::Either { json: false })) => match find::repeated_key(&only.root) {
                Some(key) => {
                    return Err(LoadError::at(
                        only.text,
                        key.at,
                        phrase!("load-duplicate-key", key = shortened(key.text().unwrap_or_default())),
                    ));
                }
                None => from_document(only)?,
            },
            (_, Some(Kind::Scenario)) => load(text)?,
            _ => return find::definitions(&documents, phrase!("import-neither")).map(Opened::Definitions),
        },
    };
    Ok(Opened::Scenario(Box::new(scenario), Moment::default()))
}

/// Reads a text that must be definitions.
pub fn definitions(text: &str) -> Result<Definitions, LoadError> {
    let documents = Document::parse_all(text)?;
    match documents.first().map(find::kind) {
        Some(Kind::Scenario) => Err(phrase!("import-is-scenario").into()),
        _ => find::definitions(&documents, phrase!("import-not-definitions")),
    }
}

/// The lists whose entries each belong to a vhost.
const LISTS: [&str; 5] = ["exchanges", "queues", "bindings", "policies", "parameters"];

/// `notes` are about the file as a whole.
fn split(document: &Document, mut notes: Vec<Phrase>) -> Result<Definitions, LoadError> {
    let root = &document.root;
    let list = |key| root.get(key).map(Node::items).unwrap_or_default();
    if ["users", "permissions", "topic_permissions"].into_iter().any(|key| !list(key).is_empty()) {
        notes.push(phrase!("import-accounts"));
    }
    let mut members = Members::default();
    for vhost in list("vhosts") {
        if let Some(name) = vhost.get("name").unwrap_or(vhost).text() {
            members.of(name).description = Some(vhost);
        }
    }
    let only = if let [only] = &members.vhosts[..] { Some(only.name) } else { None };
    let usual = root.get("original_vhost_name").and_then(Node::text).or(only).unwrap_or("/");
    for (place, key) in LISTS.into_iter().enumerate() {
        for entry in entry::list(document, key)? {
            let vhost = members.of(entry.optional("vhost")?.unwrap_or(usual));
            vhost.lists[place].push(entry);
        }
    }
    if members.vhosts.is_empty() {
        members.of(usual);
    }
    if members.vhosts.len() > limits::VHOSTS {
        let message = phrase!("load-too-many", count = members.vhosts.len(), limit = limits::VHOSTS);
        return Err(document.locate(Problem::new(Field::default().key("vhosts"), message)));
    }
    let several = members.vhosts.len() > 1;
    let vhosts = members.vhosts.iter().map(|member| {
        let import = vhost::import(member, member.description.unwrap_or(root), &notes, several);
        Vhost { name: entry::without_credentials(member.name), import }
    });
    let vhosts: Vec<_> = vhosts.collect();
    match &vhosts[..] {
        [Vhost { import: Err(error), .. }] => Err(error.clone()),
        _ => Ok(Definitions { vhosts }),
    }
}

/// What the file has for one vhost.
struct Member<'a> {
    name: &'a str,
    description: Option<&'a Node>,
    /// In the order of [`LISTS`].
    lists: [Vec<entry::Entry<'a>>; 5],
}

#[derive(Default)]
struct Members<'a> {
    vhosts: Vec<Member<'a>>,
    places: BTreeMap<&'a str, usize>,
}

impl<'a> Members<'a> {
    fn of(&mut self, name: &'a str) -> &mut Member<'a> {
        let place = *self.places.entry(name).or_insert_with(|| {
            self.vhosts.push(Member { name, description: None, lists: Default::default() });
            self.vhosts.len() - 1
        });
        &mut self.vhosts[place]
    }
}
