//! What the page says about a run: inspectors, the timeline, charts, advice, and files in and out.

use yew::prelude::*;

use super::app::{App, Drawer};

#[derive(Default)]
pub struct State {}

/// Import, export and share, at the right of the header.
pub fn header(_: &App) -> Html {
    Html::default()
}

/// The side pane's tab for the selected message, ledger figure or queue.
pub fn inspector(_: &App) -> Html {
    Html::default()
}

pub fn advice(_: &App) -> Html {
    Html::default()
}

/// Goes on the advice tab.
pub fn advice_badge(_: &App) -> Html {
    Html::default()
}

/// Fills the room between the transport's buttons and its speed.
pub fn timeline(_: &App) -> Html {
    Html::default()
}

pub fn drawer(_: &App, _: Drawer) -> Html {
    Html::default()
}

/// Always mounted: dialogs, and the listener for dropped files.
pub fn overlay(_: &App) -> Html {
    Html::default()
}

/// Pasted text that is not part of a scenario.
pub fn import_text(_: &App, _: &str) {}
