//! The examples, and the user's own saved work.

use yew::prelude::*;

use crate::lesson::{self, Example};
use crate::scenario::{self, Scenario};
use crate::scene::form;
use crate::ui::app::storage::Slot;
use crate::ui::app::{App, Topic};
use crate::ui::browser;
use crate::ui::controls::{Icon, button};

pub fn examples(app: &App) -> Html {
    let language = app.language();
    let opens = |example: &Example| {
        let name = example.name;
        app.on(move |app| app.open_example(name))
    };
    let variant = |example: &Example| {
        button(example.title(language), opens(example)).hint(example.description(language)).class("small").view()
    };
    let card = |family: &[Example]| {
        html! {
            <li>
                <button type="button" class="choice" onclick={opens(&family[0]).reform(|_| ())}>
                    <b>{ family[0].title(language) }</b><span>{ family[0].description(language) }</span>
                </button>
                if family.len() > 1 { <div class="row">{ for family[1..].iter().map(variant) }</div> }
            </li>
        }
    };
    html! { <ul class="examples">{ for lesson::examples().chunk_by(|a, b| a.id() == b.id()).map(card) }</ul> }
}

fn file_name(title: &str, extension: &str) -> String {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.{extension}", if words.is_empty() { "scenario".to_owned() } else { words.join("-").to_lowercase() })
}

pub fn download(scenario: &Scenario) {
    browser::download(&file_name(&scenario.title, "yaml"), "application/yaml", &scenario::to_yaml(scenario));
}

pub fn work(app: &App) -> Html {
    let slots = Slot::all();
    let is_empty = slots.is_empty();
    html! {
        <>
            <p class="muted">{ app.text(if is_empty { "ui-work-none" } else { "ui-work-about" }) }</p>
            <ul class="work">{ for slots.into_iter().map(|slot| saved(app, slot)) }</ul>
        </>
    }
}

fn saved(app: &App, slot: Slot) -> Html {
    let title = form::scalar(&slot.json)["title"].as_str().map_or_else(|| app.text("ui-untitled"), str::to_owned);
    let time = js_sys::Date::new(&slot.saved_at.into()).to_locale_string(app.language().code(), &js_sys::Object::new());
    let is_open = app.open_work_id().as_ref() == Some(&slot.id);
    let does = |action: fn(&App, &Slot, &str)| {
        let (slot, title) = (slot.clone(), title.clone());
        app.on(move |app| action(app, &slot, &title))
    };
    let open = does(|app, slot, _| {
        app.set(|state| state.modal = None);
        app.open_work(slot.clone());
    });
    // What cannot be read can still be taken away as it is.
    let save = does(|_, slot, title| match scenario::load(&slot.json) {
        Ok(scenario) => download(&scenario),
        Err(_) => _ = browser::download(&file_name(title, "json"), "application/json", &slot.json),
    });
    let delete = does(|app, slot, title| {
        let question = app.say(&crate::phrase!("ui-delete-work", title = title));
        if browser::window().confirm_with_message(&question) == Ok(true) {
            slot.delete();
            app.notify(Topic::View);
        }
    });
    html! {
        <li key={slot.id.clone()}>
            <button type="button" class="choice" onclick={open.reform(|_| ())}>
                <b>{ &title }</b><span>{ String::from(time) }</span>
            </button>
            if is_open { <span class="badge good">{ app.text("ui-work-open") }</span> }
            { button(app.text("ui-download"), save).only(Icon::DOWNLOAD).class("quiet").view() }
            { button(app.text("ui-delete"), delete).only(Icon::TRASH).class("quiet danger").view() }
        </li>
    }
}
