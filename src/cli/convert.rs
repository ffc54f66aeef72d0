//! The commands that turn one text into another.

use std::path::Path;

use super::arguments::{Extent, Source};
use super::console::Console;
use super::drive::refused_queues;
use super::input::Input;
use super::{Outcome, Verdict};
use crate::scenario::export::{self, Format};
use crate::scenario::link::{self, Moment};
use crate::scenario::{self, LoadError, Ms, Place, import, to_yaml};
use crate::sim::Run;
use crate::{advice, broker, phrase};

pub fn import(console: Console, source: &Source, samples: bool, json: bool) -> Outcome {
    let input = Input::read(&source.file)?;
    let definitions = import::definitions(&input.text).map_err(|error| input.failure(error))?;
    let scenario = input.vhost(console, &definitions, source.vhost.as_deref())?.scenario;
    let scenario = if samples { advice::with_sample_clients(&scenario) } else { scenario };
    if json {
        // A script should not have to tell an empty list from a missing one.
        let mut document = serde_json::json!({"exchanges": [], "queues": [], "bindings": [], "policies": []});
        for (key, value) in serde_json::json!(scenario).as_object().into_iter().flatten() {
            document[key] = value.clone();
        }
        console.print_json(&document)?;
    } else {
        console.print(&to_yaml(&scenario))?;
    }
    Ok(Verdict::Fine)
}

pub fn export(console: Console, source: &Source, format: Format) -> Outcome {
    let scenario = source.open(console)?.scenario;
    refused_queues(&scenario).iter().for_each(|problem| console.note(&problem.message));
    console.print(&export::export(&scenario, format, console.language))?;
    Ok(Verdict::Fine)
}

pub fn link(console: Console, source: &Source, at: Option<Ms>, base: &str) -> Outcome {
    let mut run = Run::without_history(source.open(console)?.scenario);
    if at.is_some() {
        Extent { until: at, max_events: None }.drive_aloud(console, &mut run, &mut |_| {});
    }
    let fragment = link::encode(run.scenario(), Moment { time: Ms(run.now()), events: run.position() })?;
    console.print(&format!("{base}#{fragment}"))?;
    Ok(Verdict::Fine)
}

pub fn replay(console: Console, file: &Path) -> Outcome {
    let input = Input::read(file)?;
    let case = serde_json::from_str(&input.text).map_err(|error| {
        let place = Some(Place { line: error.line().max(1), column: error.column().max(1) });
        input.failure(LoadError { place, ..phrase!("import-syntax", detail = error.to_string()).into() })
    })?;
    let refused = |error: broker::ReplayError| input.failure(phrase!("load-other", detail = error.to_string()).into());
    console.print_json(&broker::replay(case).map_err(refused)?)?;
    Ok(Verdict::Fine)
}

pub fn schema(console: Console) -> Outcome {
    console.print_json(&scenario::schema())?;
    Ok(Verdict::Fine)
}
