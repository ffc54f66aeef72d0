//! The buttons that act on a run: beside the selected node, and in the broker's strip.

use yew::prelude::*;

use super::commands::{self, camera};
use super::overlay::floating;
use crate::broker::{Name, NodeState};
use crate::scenario::{Act, NodeId, NodeKind};
use crate::scene::offers::{self, Offer};
use crate::scene::{Origin, edit, point};
use crate::ui::app::{App, Modal, Side};
use crate::ui::controls::{Icon, Menu, button};
use crate::ui::shell::{Live, open_modal};

/// Pixels that a bar needs above its node.
const HEADROOM: f64 = 112.0;

fn does(app: &App, act: Act) -> Callback<()> {
    app.on(move |app| app.drive(|playback| playback.act(act.clone())))
}

/// The prominent offers as buttons, then `more`, then the rest in a menu.
fn bar(app: &App, offers: &[Offer], more: Html) -> Html {
    let one = |offer: &Offer| {
        let class = match offer.act {
            Act::Publish { .. } | Act::Restart { .. } | Act::Recover { .. } | Act::ClearAlarm {}
                if offer.group.is_none() =>
            {
                "primary small"
            }
            _ => "quiet small",
        };
        let is_idle =
            |name: &String| app.playback().view().consumers.get(&Name::from(name)).is_none_or(|seen| seen.held == 0);
        let in_vain = matches!(&offer.act, Act::Settle { consumer, .. } if is_idle(consumer));
        button(app.say(&offer.label), does(app, offer.act.clone())).class(class).disabled(in_vain).view()
    };
    let (near, listed): (Vec<Offer>, Vec<Offer>) = offers.iter().cloned().partition(|offer| offer.group.is_none());
    let group = |group: &[Offer]| html! { <section><h3>{ app.text(group[0].group.unwrap_or_default()) }</h3>{ for group.iter().map(one) }</section> };
    html! {
        <>
            { for near.iter().map(one) }
            { more }
            if !listed.is_empty() {
                <Menu label={app.text("do-more")} icon={Icon::BOLT} class="quiet small">
                    { for listed.chunk_by(|a, b| a.group == b.group).map(group) }
                </Menu>
            }
        </>
    }
}

pub fn beside_selection(app: &App) -> Html {
    let scene = app.scene();
    let Some(node) = app.state().selection.only_node().and_then(|id| scene.node(id)) else { return Html::default() };
    let rect = camera(app).project(node.rect());
    if !rect.overlaps(commands::frame(app)) {
        return Html::default();
    }
    let above = rect.top > HEADROOM;
    let at = point(rect.left, if above { rect.top - 16.0 } else { rect.bottom + 28.0 });
    floating(at, above, html! { <Live view={|app| node_bar(&app).unwrap_or_default()} /> })
}

fn node_bar(app: &App) -> Option<Html> {
    let scene = app.scene();
    let node = scene.node(app.state().selection.only_node()?)?;
    let offers = offers::for_node(node, &app.scenario(), app.playback().view());
    let id = node.id.clone();
    let adds = |label, action| button(app.text(label), action).icon(Icon::PLUS).class("quiet small").view();
    let compose =
        |label| button(app.text(label), open_modal(app, Modal::Publish(id.clone()))).class("quiet small").view();
    let has_dead_letters = scene.edges.iter().any(|edge| edge.kind.is_failure() && scene.nodes[edge.from].id == id);
    let more = match id.kind {
        _ if app.state().presenting => Html::default(),
        _ if node.origin == Origin::Missing => adds("ui-declare", app.on(move |app| declare(app, &id))),
        NodeKind::Producer => compose("ui-compose-short"),
        NodeKind::Exchange => compose("ui-publish-here"),
        NodeKind::Queue if !node.waits && !node.parks => {
            let ladder = open_modal(app, Modal::Ladder(id.name.clone()));
            let parking = app.on(move |app| {
                commands::add_pattern(app, &|design| edit::add_dead_letter_queue(design, &id.name).map(drop));
            });
            html! { <>{ (!has_dead_letters).then(|| adds("ui-add-dlq", parking)) }{ adds("ui-add-ladder", ladder) }</> }
        }
        _ => Html::default(),
    };
    let state = app.state();
    let settings = (state.side != Some(Side::Settings) && !state.presenting).then(|| {
        let open = app.on(|app| app.set(|state| state.side = Some(Side::Settings)));
        button(app.text("ui-settings"), open).class("quiet small").view()
    });
    let more = html! { <>{ more }{ settings }</> };
    Some(
        html! { <div class="bar card" role="group" aria-label={app.text("ui-actions")}>{ bar(app, &offers, more) }</div> },
    )
}

fn declare(app: &App, id: &NodeId) {
    let at = app.scenario().positions.get(&id.to_string()).map(|at| (*at).into());
    app.edit(|design| Ok(edit::add(design, id.kind, &id.name, at)));
}

pub fn broker(app: App) -> Html {
    let playback = app.playback();
    let view = playback.view();
    let node = |(number, &state): (u8, &NodeState)| {
        let offer = offers::for_cluster_node(number, state);
        let class = match state {
            NodeState::Running => "lamp",
            NodeState::Stopped => "lamp stopped",
            NodeState::CutOff => "lamp cut-off",
        };
        let label = app.say(&offer.label);
        html! { <button type="button" {class} title={label.clone()} aria-label={label} onclick={does(&app, offer.act).reform(|_| ())}>{ number }</button> }
    };
    html! {
        <div class="bar card broker" role="group" aria-label={app.text("ui-broker")}>
            <span class="muted">{ app.text("ui-broker") }</span>
            { for (1..).zip(&view.nodes).map(node) }
            { bar(&app, &offers::for_broker(view), Html::default()) }
        </div>
    }
}
