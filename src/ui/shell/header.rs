use yew::prelude::*;

use super::open_modal;
use crate::ui::app::{App, Modal, Side, storage};
use crate::ui::controls::{Icon, button};
use crate::ui::{browser, lessons, panels};
use crate::words::Language;

pub fn view(app: &App) -> Html {
    let opens = |id, icon, modal| button(app.text(id), open_modal(app, modal)).icon(icon).class("quiet");
    let other = Language::ALL.into_iter().find(|other| *other != app.language()).unwrap_or_default();
    let switch_language = app.on(move |app| {
        storage::put("language", other.code());
        app.set_language(other);
    });
    let side_is_open = app.state().side.is_some();
    let toggle_side = app.on(|app| app.set(|state| state.side = state.side.xor(Some(Side::Settings))));
    html! {
        <header class="top">
            <h1>
                <svg viewBox="0 0 32 32" aria-hidden="true">
                    <rect width="32" height="32" rx="8" /><path d="M6 23c1-13 9-13 10 0 .7-8 4-11 7-11" /><circle cx="24" cy="12" r="3.4" />
                </svg>
                <span>{ "Hopscope" }</span>
            </h1>
            <nav>
                { opens("ui-examples", Icon::GRID, Modal::Examples).view() }
                { lessons::header(app) }
                { opens("ui-work", Icon::FOLDER, Modal::Work).view() }
                { button(app.text("ui-new"), app.on(App::open_blank)).icon(Icon::PLUS).class("quiet").view() }
                <span class="spacer" />
                { panels::header(app) }
            </nav>
            <button type="button" class="button quiet" lang={other.code()} onclick={switch_language.reform(|_| ())}>
                { other.text("ui-language") }
            </button>
            { button(app.text("ui-theme"), app.on(switch_theme)).only(Icon::THEME).class("quiet").view() }
            { opens("ui-help", Icon::HELP, Modal::Help).only(Icon::HELP).view() }
            { button(app.text("ui-side"), toggle_side).only(Icon::PANEL).class("quiet").pressed(side_is_open).view() }
        </header>
    }
}

fn switch_theme(app: &App) {
    let chosen = browser::document().document_element().and_then(|root| root.get_attribute("data-theme"));
    let is_dark = chosen.map_or_else(|| browser::matches("(prefers-color-scheme: dark)"), |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    storage::put("theme", theme);
    browser::set_root_attribute("data-theme", Some(theme));
    app.redraw();
}
