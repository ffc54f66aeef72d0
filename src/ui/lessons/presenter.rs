//! The projector's mode: full screen, driven by arrow keys or a clicker, with a spotlight.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::session::{sitting, turn, view};
use super::{NEXT, PREVIOUS, element, group, predict, task};
use crate::lesson::Step;
use crate::ui::app::{App, EVERYTHING, Highlight, Selection, use_app};
use crate::ui::browser;
use crate::ui::controls::{Icon, button};

/// Where full screen is refused, as on a phone, the rest still works.
pub fn start(app: &App) {
    app.select(Selection::Nothing);
    app.set(|state| state.presenting = true);
    let document = browser::document();
    document.document_element().filter(|_| document.fullscreen_enabled()).map(|root| root.request_fullscreen());
}

fn stop(app: &App) {
    app.select(Selection::Nothing);
    aim(app);
    app.set(|state| state.presenting = false);
    if browser::document().fullscreen_element().is_some() {
        browser::document().exit_fullscreen();
    }
}

fn hop(app: &App, forwards: bool) {
    app.drive(|playback| if forwards { playback.step() } else { playback.step_back() });
}

/// In a lesson, a clicker alone reveals the answer, each hint and the solution before it moves on.
fn advance(app: &App, forwards: bool) {
    match sitting(app).filter(|_| forwards) {
        Some(open) if open.step == Step::Predict && open.right.is_none() => predict::reveal(app),
        Some(open) if open.step == Step::Task && open.help <= open.lesson.task.hints.len() => task::help(app),
        _ if view(app).is_some() => turn(app, forwards),
        _ => hop(app, forwards),
    }
}

fn on_key(app: &App, event: &KeyboardEvent) {
    let is_typing = event.target_dyn_into::<Element>().is_some_and(|at| at.matches("textarea, dialog *") == Ok(true));
    if is_typing || event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    match event.key().as_str() {
        "ArrowRight" | "PageDown" => advance(app, true),
        "ArrowLeft" | "PageUp" => advance(app, false),
        "ArrowDown" => hop(app, true),
        "ArrowUp" => hop(app, false),
        "Escape" => stop(app),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

/// Puts the spotlight on what is selected. On a message, it moves with each hop.
fn aim(app: &App) {
    let selection = app.state().selection.clone();
    let follow = if let Selection::Message(id) = selection { Some(id) } else { None };
    let mut wanted = Highlight { nodes: selection.nodes().into_iter().collect(), edges: Vec::new(), spotlight: true };
    if follow.is_some() {
        let run = app.run();
        let mut past = run.log().iter(0..run.position()).rev().map(|(_, event)| event);
        if let Some(event) = past.find(|event| event.is_hop() && event.message_id() == follow) {
            (wanted.nodes, wanted.edges) = (event.place().into_iter().collect(), event.travel().into_iter().collect());
            wanted.nodes.extend(event.travel().map(|(from, _)| from));
        }
    }
    if wanted.nodes.is_empty() {
        wanted =
            Highlight { nodes: sitting(app).map(|open| open.lit.clone()).unwrap_or_default(), ..Highlight::default() };
    }
    if app.playback().follow != follow {
        app.drive(|playback| playback.follow = follow);
    }
    if app.state().highlight != wanted {
        app.set(|state| state.highlight = wanted);
    }
}

#[component]
pub fn Presenter() -> Html {
    let app = use_app(EVERYTHING);
    use_effect_with(app.clone(), |app| {
        let (document, keyed, resized) = (browser::document(), app.clone(), app.clone());
        // Ahead of whatever has the focus, so that a clicker always works.
        let first = EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
        let listeners = [
            EventListener::new_with_options(&document, "keydown", first, move |key| {
                on_key(&keyed, key.unchecked_ref())
            }),
            EventListener::new(&document, "fullscreenchange", move |_| {
                if browser::document().fullscreen_element().is_none() {
                    stop(&resized);
                }
            }),
        ];
        move || drop(listeners)
    });
    let aiming = app.clone();
    use_effect(move || {
        if aiming.state().presenting {
            aim(&aiming);
        }
    });
    let (in_lesson, is_lit) = (view(&app).is_some(), app.state().highlight.spotlight);
    let control = |id, icon, action: fn(&App)| button(app.text(id), app.on(action)).only(icon).class("quiet");
    let title = if in_lesson { String::new() } else { app.scenario().title.clone() };
    let parts = vec![
        element("h1", "", title.into()),
        element("p", "muted", app.text(if in_lesson { "learn-keys-lesson" } else { "learn-keys" }).into()),
        control("learn-spotlight-off", Icon::FOCUS, |app| app.select(Selection::Nothing)).disabled(!is_lit).view(),
        control("learn-back", PREVIOUS, |app| advance(app, false)).view(),
        control("learn-next", NEXT, |app| advance(app, true)).view(),
        control("learn-stop-presenting", Icon::CLOSE, stop).view(),
    ];
    group("header", "presenter", parts)
}
