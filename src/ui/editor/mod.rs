//! The diagram under the user's hands, and the forms and text that edit the same design.
use super::app::*;
use crate::scenario::*;
use yew::prelude::*;
pub const SHORTCUTS: &[(&str, &str)] = &[];
pub fn kind_icon(_: NodeKind) -> super::controls::Icon {
    super::controls::Icon::QUEUE
}
pub fn bring_into_view(_: &App, _: &NodeId) {}
pub fn listen_to_keys(_: &App) -> u8 {
    0
}
pub fn settings(_: &App) -> Html {
    Html::default()
}
#[component]
pub fn Search() -> Html {
    Html::default()
}
#[component]
pub fn TextPane() -> Html {
    Html::default()
}
#[derive(Properties, PartialEq)]
pub struct L {
    pub queue: String,
}
#[component]
pub fn LadderForm(_: &L) -> Html {
    Html::default()
}
#[derive(Properties, PartialEq)]
pub struct C {
    pub from: NodeId,
}
#[component]
pub fn Composer(_: &C) -> Html {
    Html::default()
}
#[component]
pub fn Diagram() -> Html {
    let app = use_app(&[]);
    let host = use_node_ref();
    use_effect_with(host.clone(), move |host| {
        app.mount_stage(&host.cast().unwrap());
        app.redraw();
    });
    html! { <div ref={host} style="height:100%" /> }
}
