//! The open design as definitions, Mermaid or a client's code.

use std::rc::Rc;

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::dom::{El, el, listing, says};
use super::{Command, Cx, Dialog};
use crate::phrase;
use crate::scenario::export::{Format, export};
use crate::ui::app::App;
use crate::ui::browser;
use crate::ui::controls::Icon;

/// Characters of a long text that are shown. All of it is copied and downloaded.
const PREVIEW: usize = 40_000;
/// Where a dialog says that something was done, since the page's notices lie behind it.
const STATUS: &str = "dialog-status";

pub fn view(cx: &Cx, format: Format) -> El {
    let title = |format| match format {
        Format::Definitions => "definitions.json",
        Format::Mermaid => "Mermaid",
        Format::Code(client) => client.title(),
    };
    let tabs = Format::ALL.map(|format| (title(format).to_owned(), Command::Open(Some(Dialog::Export(format)))));
    let text: Rc<str> = export(&cx.app.design(), format, cx.app.language()).into();
    let download = Command::Download(format.file_name().into(), format.media_type(), text.clone());
    let footer = footer(format.word())
        .button(cx.button("take-copy", Command::Copy(text.clone())).icon(Icon::COPY).class(""))
        .button(cx.button("ui-download", download).icon(Icon::DOWNLOAD).class("primary"));
    el("div", "panel")
        .set("data-panel", "export")
        .html(cx.tabs("take-format", tabs.into(), Format::ALL.iter().position(|other| *other == format)))
        .with(says(
            "p",
            "muted",
            &cx.say(phrase!("take-about", format = format.word(), vhost = &cx.run.scenario().vhost)),
        ))
        .with(preview(format.file_name(), &text))
        .with(footer)
}

fn preview(label: &str, text: &str) -> El {
    match text.char_indices().nth(PREVIEW) {
        Some((end, _)) => listing(label, &format!("{}\n…", &text[..end])),
        None => listing(label, text),
    }
}

/// What it has said goes when `subject` changes.
pub fn footer(subject: &str) -> El {
    let status = el("span", "").set("id", STATUS).set("role", "status").key(subject.into());
    el("footer", "").with(el("span", "spacer").with(status))
}

pub fn announce(app: &App, id: &str) {
    browser::document().get_element_by_id(STATUS).inspect(|status| status.set_text_content(Some(&app.text(id))));
}

pub fn copy(app: &App, text: &str) {
    let (clipboard, app) = (browser::window().navigator().clipboard(), app.clone());
    // A page served without TLS has none.
    let writing = (!JsValue::is_undefined(&clipboard)).then(|| JsFuture::from(clipboard.write_text(text)));
    spawn_local(async move {
        let is_copied = match writing {
            Some(writing) => writing.await.is_ok(),
            None => false,
        };
        announce(&app, if is_copied { "take-copied" } else { "take-not-copied" });
    });
}
