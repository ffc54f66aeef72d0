use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{Icon, step_focus};

const MARGIN: f64 = 6.0;

#[derive(Properties, PartialEq)]
pub struct MenuProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// Of the button that opens it.
    #[prop_or_default]
    pub class: &'static str,
    /// Buttons, perhaps in `<section>`s with an `<h3>` each. A click on a button closes the menu.
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let (opener, list) = (use_node_ref(), use_node_ref());
    let open = {
        let (opener, list) = (opener.clone(), list.clone());
        move |_| _ = opener.cast().zip(list.cast()).and_then(|(opener, list)| show(&opener, &list))
    };
    let close = {
        let list = list.clone();
        move |event: MouseEvent| {
            if event.target_dyn_into::<Element>().is_some_and(|target| matches!(target.closest("button"), Ok(Some(_))))
            {
                list.cast::<HtmlElement>().map(|list| list.hide_popover());
            }
        }
    };
    let onkeydown = |event: KeyboardEvent| drop(step_focus(&event, ["ArrowUp", "ArrowDown"]));
    html! {
        <>
            <button ref={opener} type="button" class={classes!("button", props.class)} aria-haspopup="true" onclick={open}>
                { props.icon.map(Icon::view) }<span>{ &props.label }</span>{ Icon::DOWN.view() }
            </button>
            <div ref={list} class="menu" popover="auto" role="group" aria-label={&props.label} onclick={close} {onkeydown}>
                { props.children.clone() }
            </div>
        </>
    }
}

/// Under its button, or as near to that as the window allows.
fn show(opener: &Element, list: &HtmlElement) -> Option<()> {
    list.show_popover().ok()?;
    let page = list.owner_document()?.document_element()?;
    let (anchor, own) = (opener.get_bounding_client_rect(), list.get_bounding_client_rect());
    let left = anchor.left().min(f64::from(page.client_width()) - own.width() - MARGIN).max(MARGIN);
    let top = (anchor.bottom() + MARGIN).min(f64::from(page.client_height()) - own.height() - MARGIN).max(MARGIN);
    list.style().set_property("inset", &format!("{top}px auto auto {left}px")).ok()?;
    list.query_selector("button:enabled").ok()??.unchecked_into::<HtmlElement>().focus().ok()
}
