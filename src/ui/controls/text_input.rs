use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct TextInputProps {
    /// Its accessible name.
    pub label: AttrValue,
    pub value: AttrValue,
    /// On Enter, or on leaving it changed. What it returns is shown as an error, and the text stays.
    #[prop_or(Callback::from(|_| None))]
    pub oncommit: Callback<String, Option<String>>,
    /// At each keystroke.
    #[prop_or_default]
    pub oninput: Callback<String>,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub unit: AttrValue,
    #[prop_or_default]
    pub multiline: bool,
    /// Takes the focus, with its text selected.
    #[prop_or_default]
    pub autofocus: bool,
}

/// The browser owns the text while it is typed, so a render never breaks an IME's composition.
#[component]
pub fn TextInput(props: &TextInputProps) -> Html {
    let node = use_node_ref();
    let error = use_state_eq(|| None::<String>);
    // A textarea has the same `value`, `focus` and `select`.
    let field = |node: &NodeRef| node.cast::<HtmlInputElement>();
    {
        let (node, error) = (node.clone(), error.clone());
        use_effect_with(props.value.clone(), move |value| {
            field(&node).filter(|field| field.value() != **value).inspect(|field| field.set_value(value));
            error.set(None);
        });
    }
    {
        let (node, autofocus) = (node.clone(), props.autofocus);
        use_effect_with((), move |()| {
            if let Some(field) = field(&node).filter(|_| autofocus) {
                let _ = field.focus();
                field.select();
            }
        });
    }
    let typed = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let oninput = props.oninput.reform(move |event: InputEvent| typed(&event));
    let (oncommit, failed) = (props.oncommit.clone(), error.clone());
    let onchange = Callback::from(move |event: Event| failed.set(oncommit.emit(typed(&event))));
    let (value, cleared) = (props.value.clone(), error.clone());
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Escape" && !event.is_composing() {
            event.target_unchecked_into::<HtmlInputElement>().set_value(&value);
            cleared.set(None);
        }
    });
    html! {
        <span class="input">
            <@{if props.multiline { "textarea" } else { "input" }} ref={node} aria-label={&props.label}
                placeholder={&props.placeholder} aria-invalid={error.is_some().then_some("true")}
                autocomplete="off" autocapitalize="off" spellcheck="false" {oninput} {onchange} {onkeydown} />
            if !props.unit.is_empty() { <span class="unit">{ &props.unit }</span> }
            if let Some(error) = &*error { <span class="error" role="alert">{ error }</span> }
        </span>
    }
}
