//! What the browser keeps. Keys start with the version of their layout.
//!
//! Each piece of work has a key of its own, `work.<id>`, holding the time of saving in milliseconds,
//! a space, and the scenario as JSON.

use web_sys::Storage;

const PREFIX: &str = "hopscope.v1.";
const WORK: &str = "work.";
/// The id of the work that was last open: in this tab, or else in any.
const OPEN: &str = "open";

fn lasting() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn this_tab() -> Option<Storage> {
    web_sys::window()?.session_storage().ok()?
}

fn read(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(&format!("{PREFIX}{key}")).ok()?
}

pub fn get(key: &str) -> Option<String> {
    read(lasting(), key)
}

/// Says whether it worked: storage can be full or blocked.
pub fn put(key: &str, value: &str) -> bool {
    lasting().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), value).is_ok())
}

/// How often in a row the page has crashed in this tab. `www/crash.js` counts.
pub fn crashes() -> u32 {
    read(this_tab(), "crashes").and_then(|count| count.parse().ok()).unwrap_or(0)
}

pub fn forget_crashes() {
    this_tab().map(|storage| storage.remove_item(&format!("{PREFIX}crashes")));
}

/// A piece of work, as this tab last read or wrote it.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub id: String,
    pub saved_at: f64,
    pub json: String,
}

impl Slot {
    pub fn read(id: &str) -> Option<Self> {
        let stored = get(&format!("{WORK}{id}"))?;
        let (time, json) = stored.split_once(' ')?;
        Some(Self { id: id.to_owned(), saved_at: time.parse().ok()?, json: json.to_owned() })
    }

    pub fn last_open() -> Option<Self> {
        Self::read(&read(this_tab(), OPEN).or_else(|| get(OPEN))?)
    }

    /// The latest first.
    pub fn all() -> Vec<Self> {
        let Some(storage) = lasting() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        let mut slots: Vec<Self> = Vec::new();
        for slot in keys.filter_map(|key| Self::read(key.strip_prefix(PREFIX)?.strip_prefix(WORK)?)) {
            slots.insert(slots.partition_point(|other| other.saved_at > slot.saved_at), slot);
        }
        slots
    }

    /// Under `id`, or else under a new one.
    pub fn write(id: Option<String>, json: String) -> Option<Self> {
        let saved_at = js_sys::Date::now();
        let id = id.unwrap_or_else(|| format!("{saved_at}-{}", (js_sys::Math::random() * 1e9) as u32));
        put(&format!("{WORK}{id}"), &format!("{saved_at} {json}")).then_some(Self { id, saved_at, json })
    }

    pub fn changed_elsewhere(&self) -> bool {
        Self::read(&self.id).is_some_and(|stored| stored.json != self.json)
    }

    pub fn mark_open(&self) {
        this_tab().map(|storage| storage.set_item(&format!("{PREFIX}{OPEN}"), &self.id));
        put(OPEN, &self.id);
    }

    pub fn delete(&self) {
        lasting().map(|storage| storage.remove_item(&format!("{PREFIX}{WORK}{}", self.id)));
    }
}
