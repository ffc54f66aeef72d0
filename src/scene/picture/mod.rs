//! Self-contained SVG pictures of a run, drawn from the same scene and styles as the page.

mod caption;
mod film;
mod markup;
mod sheet;
pub mod snippet;

pub use caption::Caption;
pub use film::animated;

use super::contents::Contents;
use super::{Element, Scene};
use crate::sim::Run;
use sheet::Sheet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// That of whoever looks at the picture.
    #[default]
    Auto,
    Light,
    Dark,
}

/// The run as it now stands, with its narration and ledger.
pub fn still(run: &Run, scene: &Scene, theme: Theme) -> String {
    let caption = Caption::of(run, scene.language);
    let sheet = Sheet::new(run.scenario(), scene, &[&caption.sentence]);
    sheet.document(theme, &caption, moment(run, scene, &sheet, &caption))
}

/// All that changes during a run.
fn moment(run: &Run, scene: &Scene, sheet: &Sheet, caption: &Caption) -> Vec<Element> {
    let hop = run.last_hop().map(|(_, event)| event).filter(|event| event.fate().is_none());
    let latest = hop.and_then(|event| event.message.as_ref().zip(event.place()));
    let contents =
        Contents { scene, view: &run.view(), now: run.now(), latest, travelling: false, traffic: None, chosen: None };
    [vec![contents.all()], sheet.footer(caption)].concat()
}
