//! The commands that list what is built in.

use serde_json::json;

use super::console::Console;
use super::table::table;
use super::{Outcome, Verdict};
use crate::lesson::{self, Example};
use crate::phrase;
use crate::scenario::unknown_choice;

pub fn examples(console: Console, name: Option<&str>, json: bool) -> Outcome {
    let (all, language) = (lesson::examples(), console.language);
    if let Some(name) = name {
        let names: Vec<_> = all.iter().map(|example| example.name).collect();
        let unknown = || unknown_choice(phrase!("cli-no-example", name = name), name, &names);
        console.print(Example::named(name).ok_or_else(unknown)?.text)?;
    } else if json {
        let entry = |example: &Example| json!({"name": example.name, "title": example.title(language), "description": example.description(language)});
        console.print_json(&all.iter().map(entry).collect::<Vec<_>>())?;
    } else {
        let rows: Vec<_> = all.iter().map(|example| vec![example.name.into(), example.title(language)]).collect();
        console.print(&table(&rows, 2))?;
    }
    Ok(Verdict::Fine)
}
