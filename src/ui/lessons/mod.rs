//! The lesson path, the lesson player and the presenter's mode.

use yew::prelude::*;

use super::app::App;

#[derive(Default)]
pub struct State {}

/// The header's buttons for lessons and for presenting.
pub fn header(_: &App) -> Html {
    Html::default()
}

/// Always mounted, as a child of the page's grid. An element with `grid-area: lesson` stands left
/// of the diagram, or above it on a narrow screen.
pub fn pane(_: &App) -> Html {
    Html::default()
}

/// Called at the start, and when the fragment changes, unless it names an example or is a link.
pub fn follow_address(_: &App, _: &str) {}
