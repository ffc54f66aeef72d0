//! What the page says about a run: inspectors, the timeline, charts, advice, and files in and out.
//!
//! Each panel is a function of the run and of [`Memory`]. Whatever a user does in one is a [`Command`].

mod advice;
mod charts;
mod command;
mod compare;
mod context;
mod demonstration;
mod dom;
mod export;
mod import;
mod journey;
mod ledger;
mod lit;
mod log;
mod message;
mod queue;
mod screen;
mod share;
mod timeline;

use std::cell::RefCell;
use std::rc::Rc;

use command::Command;
use context::{Cx, PAGE};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::app::{self, App, Drawer, Selection, use_app};
use super::controls::{self, Icon};
use super::shell::Live;
use crate::broker::Name;
use crate::scenario::export::Format;
use crate::scenario::{Figure, LossCause, NodeKind};
use crate::sim::Time;
use crate::sim::figures::{Feed, Held, Marks, Matches, Series, Topic};

#[derive(Default)]
pub struct State {
    state: RefCell<Memory>,
    /// Renders again soon, while a panel has more events to read than one render may.
    unfinished: RefCell<Option<Timeout>>,
    /// Makes the picture that was asked for.
    drawing: RefCell<Option<Timeout>>,
}

#[derive(Default)]
struct Memory {
    read: Readings,
    /// The page of a long list, from 0.
    page: usize,
    cause: Option<LossCause>,
    /// The selection that `page`, `cause`, `picked`, `send_to` and `toggled` belong to.
    inspected: Selection,
    /// The figure whose list led to the selected message.
    came_from: Option<&'static str>,
    picked: Vec<u32>,
    /// The queue to reprocess into, if not the one where each message failed.
    send_to: Option<String>,
    toggled: Vec<u64>,
    log_topic: Topic,
    log_search: String,
    log_scroll: Option<log::Scroll>,
    /// Changes to send the log back to its top.
    log_resets: u32,
    pause_on: Option<Topic>,
    charted: Option<Name>,
    advice: advice::Cache,
    advice_page: usize,
    shows_dismissed: bool,
    rival: Option<Rc<compare::Rival>>,
    race: Option<Rc<compare::Race>>,
    dialog: Option<Dialog>,
}

/// What has been read from the run, and is read again when the run is replaced.
#[derive(Default)]
struct Readings {
    revision: u64,
    journey: Matches,
    behind: Matches,
    log: Matches,
    held: Held,
    marks: Feed<Marks>,
    series: Feed<Series>,
    /// With the real time at which they were drawn.
    charts: Option<(Html, f64)>,
    /// For a revision of the log, the latest time that the clock has shown.
    furthest: (u64, Time),
}

#[derive(Clone)]
enum Dialog {
    Import(import::Stage),
    Export(Format),
    Share(share::Tab),
    Demonstration(Rc<demonstration::Show>),
}

fn render(app: &App, view: &dyn Fn(&Cx, &mut Memory) -> Html) -> Html {
    let (playback, state) = (app.playback(), &mut *app.panels().state.borrow_mut());
    if state.read.revision != app.revision() {
        state.read = Readings { revision: app.revision(), ..Readings::default() };
    }
    view(&Cx { app, playback: &playback, run: playback.run() }, state)
}

/// Import, export and share, at the right of the header.
pub fn header(app: &App) -> Html {
    render(app, &|cx, _| {
        let opens = |id, icon, dialog| cx.button(id, Command::Open(Some(dialog))).icon(icon).class("quiet").view();
        let buttons = [
            opens("bring-title", Icon("M10 13V3M6 7l4-4 4 4M4 17h12"), Dialog::Import(import::Stage::Asking(None))),
            opens("take-title", Icon::DOWNLOAD, Dialog::Export(Format::Definitions)),
            opens(
                "share-title",
                Icon("m8 12 4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1"),
                Dialog::Share(share::Tab::Link),
            ),
        ];
        buttons.into_iter().collect()
    })
}

/// The side pane's tab for the selected message, ledger figure or queue.
pub fn inspector(app: &App) -> Html {
    let selection = app.state().selection.clone();
    render(app, &|cx, state| {
        if state.inspected != selection {
            (state.picked, state.send_to, state.toggled) = Default::default();
            // A look at one message of a list, and back, keeps the place in the list.
            match (std::mem::replace(&mut state.inspected, selection.clone()), &selection) {
                (Selection::Ledger(figure), Selection::Message(_)) => state.came_from = Some(figure),
                (_, Selection::Ledger(figure)) if state.came_from.take() == Some(figure) => {}
                _ => (state.page, state.cause, state.came_from) = (0, None, None),
            }
        }
        let queue = selection.only_node().filter(|node| node.kind == NodeKind::Queue);
        let panel = match (&selection, queue) {
            (Selection::Message(id), _) => message::view(cx, state, *id).key(id.to_string()),
            (Selection::Ledger(word), _) => ledger::view(cx, state, Figure::from_word(word).unwrap_or(Figure::Lost)),
            (_, Some(queue)) => queue::view(cx, state, &(&queue.name).into()),
            _ => queue::choices(cx),
        };
        panel.view()
    })
}

pub fn advice(app: &App) -> Html {
    render(app, &|cx, state| advice::view(cx, state).view())
}

/// Goes on the advice tab.
pub fn advice_badge(app: &App) -> Html {
    render(app, &advice::badge)
}

/// Fills the room between the transport's buttons and its speed.
pub fn timeline(app: &App) -> Html {
    render(app, &|cx, state| timeline::view(cx, state).view())
}

pub fn drawer(app: &App, drawer: Drawer) -> Html {
    render(app, &|cx, state| match drawer {
        Drawer::Log => log::view(cx, state).view(),
        Drawer::Charts => charts::view(cx, state),
        Drawer::Compare => compare::view(cx, state).view(),
    })
}

/// Always mounted: dialogs, and the listener for dropped files.
pub fn overlay(_: &App) -> Html {
    html! { <Overlay /> }
}

/// Pasted text that is not part of a scenario.
pub fn import_text(app: &App, text: &str) {
    import::read(app, text);
}

#[component]
fn Overlay() -> Html {
    let app = use_app(&[app::Topic::View]);
    use_effect_with(app.clone(), |app| {
        let listeners = import::listen_for_drops(app);
        move || drop(listeners)
    });
    render(&app, &|cx, state| {
        let Some(dialog) = &state.dialog else { return Html::default() };
        let (title, class, body) = match dialog {
            Dialog::Import(stage) => (cx.text("bring-title"), "", import::view(cx, stage).view()),
            Dialog::Export(format) => (cx.text("take-title"), "wide", export::view(cx, *format).view()),
            Dialog::Share(tab) => (cx.text("share-title"), "", share::view(cx, *tab).view()),
            Dialog::Demonstration(show) => {
                let view = |app: App| render(&app, &demonstration::view);
                (show.scenario.title.clone(), "wide", html! { <Live {view} /> })
            }
        };
        html! { <controls::Dialog {title} {class} onclose={cx.on(Command::Open(None))}>{ body }</controls::Dialog> }
    })
}
