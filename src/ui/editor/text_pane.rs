//! The scenario as YAML, edited in both directions.

use gloo_timers::callback::Timeout;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::scenario::{self, LoadError, Scenario};
use crate::sim::NeedsRestart;
use crate::ui::app::{App, Topic, use_app};
use crate::ui::controls::button;
use crate::words::Phrase;

/// Typing has to pause this long before it is read.
const PAUSE_MS: u32 = 400;

#[derive(Default)]
struct Pane {
    /// The revision of the design that the text stands for. While it does, the user's own layout
    /// and comments are left alone.
    revision: Option<u64>,
    trouble: Option<Trouble>,
    lines: usize,
    waiting: Option<Timeout>,
}

enum Trouble {
    Unreadable(LoadError),
    Restart(Phrase, Box<Scenario>),
}

impl Pane {
    fn read(&mut self, app: &App, text: &str) {
        self.trouble = match scenario::load(text) {
            Err(error) => Some(Trouble::Unreadable(error)),
            Ok(design) => {
                app.adopt_in_place(&design).err().map(|NeedsRestart(why)| Trouble::Restart(why, Box::new(design)))
            }
        };
        self.revision = Some(app.revision());
    }
}

#[component]
pub fn TextPane() -> Html {
    let (app, render) = (use_app(&[Topic::Design]), use_force_update());
    let (area, pane) = (use_node_ref(), use_mut_ref(Pane::default));
    {
        let (app, area, pane, render) = (app.clone(), area.clone(), pane.clone(), render.clone());
        use_effect_with(app.revision(), move |&revision| {
            if let Some(area) = area.cast::<HtmlTextAreaElement>().filter(|_| pane.borrow().revision != Some(revision))
            {
                let text = scenario::to_yaml(&app.design());
                area.set_value(&text);
                pane.replace(Pane { revision: Some(revision), lines: text.split('\n').count(), ..Pane::default() });
                render.force_update();
            }
        });
    }
    let read = {
        let (pane, render) = (pane.clone(), render.clone());
        app.with(Box::new(move |app, text: String| {
            pane.borrow_mut().read(app, &text);
            render.force_update();
        }))
    };
    let typed = |event: &Event| event.target_unchecked_into::<HtmlTextAreaElement>().value();
    let onchange = read.reform(move |event: Event| typed(&event));
    let typing = pane.clone();
    let oninput = move |event: InputEvent| {
        let (text, read, mut pane) = (typed(&event), read.clone(), typing.borrow_mut());
        pane.lines = text.split('\n').count();
        pane.waiting = Some(Timeout::new(PAUSE_MS, move || read.emit(text)));
        render.force_update();
    };
    let pane = pane.borrow();
    let (line, message) = match &pane.trouble {
        None => (None, html! { <p class="muted">{ app.text("ui-text-about") }</p> }),
        Some(Trouble::Unreadable(error)) => {
            (error.place.map(|place| place.line), html! { <p class="error">{ error.say(app.language()) }</p> })
        }
        Some(Trouble::Restart(why, design)) => {
            let design = design.clone();
            let restart = button(app.text("ui-restart-with"), app.on(move |app| app.restart_with((*design).clone())));
            (None, html! { <><p>{ app.say(why) }</p><div>{ restart.class("primary small").view() }</div></> })
        }
    };
    let numbers: String = (1..=pane.lines).map(|number| number.to_string() + "\n").collect();
    html! {
        <div class="text-pane">
            <div class="sheet">
                <div>
                    <pre aria-hidden="true">{ numbers }</pre>
                    <textarea ref={area} aria-label={app.text("ui-text-label")} aria-invalid={line.map(|_| "true")} wrap="off"
                        spellcheck="false" autocapitalize="off" autocomplete="off" {oninput} {onchange} />
                    if let Some(line) = line { <i class="wrong-line" style={format!("--line:{line}")} /> }
                </div>
            </div>
            <div class="stack" role="status">{ message }</div>
        </div>
    }
}
