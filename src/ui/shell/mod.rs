//! The page: its layout, and all that stands around the diagram.

mod header;
mod help;
mod library;
mod side;
mod transport;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::app::{App, EVERYTHING, Modal, Side, Topic, storage, use_app};
use super::controls::{Dialog, Icon, button};
use super::{browser, editor, lessons, panels};
use crate::words::Language;

/// Narrower than this, the side pane covers the diagram and so starts closed. As in `page.css`.
const ROOMY: &str = "(min-width: 901px)";
const NOTICE_MS: u32 = 6000;
/// A page that has run this long did not crash on opening.
const SETTLED_MS: u32 = 2000;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    let Some(root) = browser::document().get_element_by_id("page") else { return };
    let language = preferred_language();
    browser::set_root_attribute("lang", Some(language.code()));
    browser::set_root_attribute("data-theme", storage::get("theme").as_deref());
    let app = App::new(language);
    app.set(|state| state.side = browser::matches(ROOMY).then_some(Side::Settings));
    app.drive(|playback| playback.still = browser::matches("(prefers-reduced-motion: reduce)"));
    app.open_first();
    root.set_text_content(None);
    yew::Renderer::<Root>::with_root_and_props(root, RootProps { app }).render();
}

fn preferred_language() -> Language {
    let fragment = browser::fragment();
    let asked = fragment.split('&').find_map(|part| part.strip_prefix("lang=")).map(str::to_owned);
    let spoken = browser::window().navigator().languages().into_iter().filter_map(|tag| tag.as_string());
    asked
        .into_iter()
        .chain(storage::get("language"))
        .chain(spoken)
        .find_map(|tag| Language::from_tag(&tag))
        .unwrap_or_default()
}

#[derive(Properties, PartialEq)]
struct RootProps {
    app: App,
}

#[component]
fn Root(RootProps { app }: &RootProps) -> Html {
    use_effect_with(app.clone(), |app| {
        let following = app.clone();
        let address = EventListener::new(&browser::window(), "hashchange", move |_| _ = following.follow_address());
        let kept = (address, editor::listen_to_keys(app), Timeout::new(SETTLED_MS, settle));
        crate::js::Simulation::over(app.clone()).publish();
        move || drop(kept)
    });
    html! { <ContextProvider<App> context={app.clone()}><Page /></ContextProvider<App>> }
}

/// Timers still fire after a panic, and a crash must be remembered however late the reload comes.
fn settle() {
    if let Ok(None) = browser::document().query_selector("#crash[open]") {
        storage::forget_crashes();
    }
}

#[component]
fn Page() -> Html {
    let app = use_app(&[Topic::View, Topic::Design]);
    let presenting = app.state().presenting;
    html! {
        <div class={classes!("page", presenting.then_some("presenting"))}>
            { header::view(&app) }
            { lessons::pane(&app) }
            <main>
                <editor::Diagram />
                <Notices />
            </main>
            { side::view(&app) }
            <transport::Transport />
            { modal(&app) }
            { panels::overlay(&app) }
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct LiveProps {
    pub view: Callback<App, Html>,
}

/// Renders a part of the page again as the run moves, without the parts around it.
#[component]
pub fn Live(props: &LiveProps) -> Html {
    props.view.emit(use_app(EVERYTHING))
}

#[component]
fn Notices() -> Html {
    let app = use_app(&[Topic::View]);
    let (notice, storage_failed) = (app.state().notice.clone(), app.state().storage_failed);
    let dismiss = app.on(|app| app.set(|state| state.notice = None));
    let expire = dismiss.clone();
    use_effect_with(notice.clone(), move |notice| {
        let passing = notice.as_ref().filter(|notice| !notice.is_problem);
        let timer = passing.map(|_| Timeout::new(NOTICE_MS, move || expire.emit(())));
        move || drop(timer)
    });
    html! {
        <div class="notices" role="status">
            if storage_failed {
                <div class="notice problem card">
                    <p>{ app.text("ui-not-saved") }</p>
                    { button(app.text("ui-download"), app.on(|app| library::download(&app.design()))).class("small").view() }
                </div>
            }
            if let Some(notice) = notice {
                <div class={classes!("notice", "card", notice.is_problem.then_some("problem"))}>
                    <p>{ app.say(&notice.text) }</p>
                    { button(app.text("ui-close"), dismiss).only(Icon::CLOSE).class("quiet small").view() }
                </div>
            }
        </div>
    }
}

pub fn close_modal(app: &App) -> Callback<()> {
    app.on(|app| app.set(|state| state.modal = None))
}

pub fn open_modal(app: &App, modal: Modal) -> Callback<()> {
    app.on(move |app| app.set(|state| state.modal = Some(modal.clone())))
}

fn modal(app: &App) -> Html {
    let Some(modal) = app.state().modal.clone() else { return Html::default() };
    let mut onclose = close_modal(app);
    let (title, class, body) = match modal {
        Modal::Examples => ("ui-examples", "wide", library::examples(app)),
        Modal::Work => ("ui-work", "", library::work(app)),
        Modal::Help => ("ui-help", "wide", help::view(app)),
        Modal::Search => ("ui-search", "", html! { <editor::Search /> }),
        Modal::Ladder(queue) => ("ui-add-ladder", "", html! { <editor::LadderForm {queue} /> }),
        Modal::Publish(from) => ("ui-compose", "beside", html! { <editor::Composer {from} /> }),
        Modal::Restart(why, design) => {
            onclose = app.on(|app| app.set(|state| (state.modal, state.refusals) = (None, state.refusals + 1)));
            let restart = app.on(move |app| {
                app.set(|state| state.modal = None);
                app.restart_with((*design).clone());
            });
            let body = html! {
                <>
                    <p>{ app.say(&why) }</p>
                    <footer>
                        { button(app.text("ui-cancel"), onclose.clone()).view() }
                        { button(app.text("ui-restart-with"), restart).class("primary").view() }
                    </footer>
                </>
            };
            ("ui-needs-restart", "", body)
        }
    };
    html! { <Dialog key={title} title={app.text(title)} {class} {onclose}>{ body }</Dialog> }
}
