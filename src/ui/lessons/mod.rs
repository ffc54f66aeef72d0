//! The lesson path, the lesson player and the presenter's mode.

mod catalogue;
mod path;
mod player;
mod predict;
mod presenter;
mod remember;
mod session;
mod task;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use catalogue::Catalogue;
pub use session::close;
use session::{View, visit};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::app::{App, Topic, use_app};
use super::browser;
use super::controls::{Icon, button};
use crate::lesson::{Address, Span, Text, spans};

const BOOK: Icon = Icon("M10 5.5C8 4 5 4 2.5 4.5v11C5 15 8 15 10 16.5c2-1.5 5-1.5 7.5-1v-11C15 4 12 4 10 5.5v11");
const SCREEN: Icon = Icon("M2.5 3.5h15v10h-15zM10 13.5v3M6.5 16.5h7");
const TICK: Icon = Icon("m4.5 10.5 4 4 7-9");
const PREVIOUS: Icon = Icon("m12 5-5 5 5 5");
const NEXT: Icon = Icon("m8 5 5 5-5 5");
/// In pixels.
const MARGIN: f64 = 12.0;

#[derive(Default)]
pub struct State {
    /// `None` while the pane is closed.
    view: RefCell<Option<View>>,
    catalogue: RefCell<Option<Rc<Catalogue>>>,
    /// Counts visits, so that a slow one cannot overtake a later one.
    visits: Cell<u32>,
}

/// The header's buttons for lessons and for presenting.
pub fn header(app: &App) -> Html {
    let is_open = app.lessons().view.borrow().is_some();
    let toggle = app.on(move |app| if is_open { close(app) } else { visit(app, Address::Path) });
    html! {
        <>
            { button(app.text("learn-lessons"), toggle).icon(BOOK).class("quiet").pressed(is_open).view() }
            { button(app.text("learn-present"), app.on(presenter::start)).icon(SCREEN).class("quiet").view() }
        </>
    }
}

/// Always mounted, as a child of the page's grid.
pub fn pane(app: &App) -> Html {
    html! { <>if app.state().presenting { <presenter::Presenter /> }<Pane /></> }
}

/// Called at the start, and when the fragment changes, unless it names an example or is a link.
pub fn follow_address(app: &App, fragment: &str) {
    match Address::parse(fragment) {
        Some(address) => visit(app, address),
        None => close(app),
    }
}

#[component]
fn Pane() -> Html {
    let (app, heading) = (use_app(&[Topic::View, Topic::Design]), use_node_ref());
    let view = session::view(&app);
    // The link that led here is gone, and would take the focus with it.
    let focused = heading.clone();
    use_effect_with(app.lessons().visits.get() * 2 + u32::from(view.is_some()), move |_| {
        focused.cast::<HtmlElement>().map(|heading| heading.focus());
    });
    let remembering = app.clone();
    use_effect_with(app.revision(), move |_| task::remember_work(&remembering));
    let open = session::sitting(&app);
    use_effect_with(open.as_ref().map(|it| it.answers), |_| bring_up(".lesson-result"));
    use_effect_with(open.map(|it| it.help), |_| bring_up(".lesson-hint:last-child"));
    let Some(view) = view else { return Html::default() };
    let (title, body) = match &view {
        View::Path(catalogue) => (app.text("learn-lessons"), path::view(&app, catalogue)),
        View::Checklist(catalogue) => (app.text("learn-checklist"), path::checklist(&app, catalogue)),
        View::Lesson(sitting) => (sitting.lesson.title.say(app.language()).to_owned(), player::view(&app, sitting)),
    };
    let to_path = button(app.text("learn-all"), app.on(|app| visit(app, Address::Path))).only(BOOK).class("quiet");
    html! {
        <section class="lesson" aria-label={app.text("learn-lessons")}>
            <header>
                <h2 ref={heading} tabindex="-1">{ title }</h2>
                { (!matches!(view, View::Path(_))).then(|| to_path.view()) }
                { button(app.text("learn-close"), app.on(close)).only(Icon::CLOSE).class("quiet").view() }
            </header>
            { body }
        </section>
    }
}

/// Scrolls just far enough to show what a button has added, and its start if it is long.
fn bring_up(selector: &str) {
    let Ok(Some(news)) = browser::document().query_selector(selector) else { return };
    let Some(body) = news.parent_element() else { return };
    let (wanted, seen) = (news.get_bounding_client_rect(), body.get_bounding_client_rect());
    let hidden = (wanted.bottom() + MARGIN - seen.bottom()).max(0.0).min(wanted.top() - MARGIN - seen.top());
    body.scroll_by_with_x_and_y(0.0, hidden);
}

/// A lesson's words. They only ever become text nodes.
fn prose(app: &App, text: &Text) -> Html {
    let span = |span| match span {
        Span::Plain(text) => keep_units(text).into(),
        Span::Code(text) => element("code", "", text.into()),
        Span::Strong(text) => element("strong", "", text.into()),
    };
    spans(text.say(app.language())).into_iter().map(span).collect()
}

/// So that no line breaks inside `300 s`.
fn keep_units(text: &str) -> String {
    let mut kept = String::new();
    for word in text.split_inclusive(' ') {
        let is_unit = matches!(word.trim_end_matches([' ', ',', '.', ':', ';', '?']), "ms" | "s" | "min");
        if is_unit && kept.pop().is_some() {
            kept.push('\u{a0}');
        }
        kept.push_str(word);
    }
    kept
}

/// Each `html!` costs the download hundreds of bytes, so plain elements share this one.
fn element(tag: &'static str, class: &'static str, inside: Html) -> Html {
    html! { <@{tag} {class}>{ inside }</@> }
}

fn group(tag: &'static str, class: &'static str, parts: Vec<Html>) -> Html {
    element(tag, class, parts.into_iter().collect())
}

/// The part of the pane that scrolls. A new `page` starts at its top, and is read out.
fn scrolling(page: String, parts: Vec<Html>) -> Html {
    html! {
        <div class="lesson-live" aria-live="polite">
            <div class="lesson-body" tabindex="0" key={page}>{ for parts }</div>
        </div>
    }
}
