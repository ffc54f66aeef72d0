//! What the page shows besides the run. None of it goes into a file.

use std::collections::BTreeSet;

use yew::Callback;

use crate::scenario::{NodeId, Scenario};
use crate::scene::edit::Wire;
use crate::scene::{EdgeId, Scene};
use crate::words::Phrase;

#[derive(Clone, Default)]
pub struct State {
    /// How many documents have been opened.
    pub opened: usize,
    pub selection: Selection,
    pub highlight: Highlight,
    /// `None` while the side pane is closed.
    pub side: Option<Side>,
    pub drawer: Option<Drawer>,
    pub modal: Option<Modal>,
    pub notice: Option<Notice>,
    /// Hides everything that edits. The page has the class `presenting`.
    pub presenting: bool,
    /// While set, a click or Enter on a node goes here and selects nothing.
    pub picking: Option<Callback<NodeId>>,
    /// While a key is typed: the exchange that it goes to, and the edges that it would take.
    pub matches: Option<(NodeId, Vec<EdgeId>)>,
    pub narrowed: Option<NodeId>,
    /// What is being typed over, in the diagram.
    pub inline: Option<Inline>,
    /// The next node chosen is connected to this one.
    pub connecting: Option<(NodeId, Wire)>,
    /// Dragging empty space pans, and does not select.
    pub panning: bool,
    /// Changes when an edit is called off, so that fields drop what was typed.
    pub refusals: u32,
    pub storage_failed: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    /// At least one.
    Nodes(BTreeSet<NodeId>),
    Edge(EdgeId),
    Message(u32),
    /// The messages behind a figure: `published`, `copied`, `processed`, `held`, `refused`, `lost`,
    /// `duplicated` or `out_of_order`.
    Ledger(&'static str),
}

/// What is lit in the diagram.
#[derive(Clone, Default, PartialEq)]
pub struct Highlight {
    pub nodes: Vec<NodeId>,
    /// From and to, as `Event::travel` gives them.
    pub edges: Vec<(NodeId, NodeId)>,
    /// Everything else fades.
    pub spotlight: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Settings,
    Inspect,
    Advice,
    Text,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Log,
    Charts,
    Compare,
}

#[derive(Clone, PartialEq)]
pub enum Modal {
    Examples,
    Work,
    Search,
    Help,
    Ladder(String),
    /// Composes a message for a producer or an exchange.
    Publish(NodeId),
    /// Why this design cannot be taken up in the middle of the run.
    Restart(Phrase, Box<Scenario>),
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: Phrase,
    pub is_problem: bool,
}

#[derive(Clone, PartialEq)]
pub enum Inline {
    Name(NodeId),
    Key(EdgeId),
}

impl Selection {
    pub fn node(id: NodeId) -> Self {
        Self::Nodes(BTreeSet::from([id]))
    }

    pub fn of(nodes: BTreeSet<NodeId>) -> Self {
        if nodes.is_empty() { Self::Nothing } else { Self::Nodes(nodes) }
    }

    pub fn nodes(&self) -> BTreeSet<NodeId> {
        if let Self::Nodes(nodes) = self { nodes.clone() } else { BTreeSet::new() }
    }

    pub fn only_node(&self) -> Option<&NodeId> {
        if let Self::Nodes(nodes) = self { nodes.first().filter(|_| nodes.len() == 1) } else { None }
    }
}

impl State {
    pub(super) fn select(&mut self, selection: Selection) {
        let is_queue = selection.only_node().is_some_and(|id| id.kind == crate::scenario::NodeKind::Queue);
        self.side = match (&selection, self.side) {
            (Selection::Message(_) | Selection::Ledger(_), _) => Some(Side::Inspect),
            (_, Some(Side::Inspect)) if !is_queue || self.selection.only_node().is_none() => Some(Side::Settings),
            (_, side) => side,
        };
        (self.selection, self.connecting) = (selection, None);
    }

    pub(super) fn forget_missing(&mut self, scene: &Scene) {
        let is_drawn = |id: &NodeId| scene.node(id).is_some();
        self.selection = match std::mem::take(&mut self.selection) {
            Selection::Nodes(mut nodes) => {
                nodes.retain(is_drawn);
                Selection::of(nodes)
            }
            Selection::Edge(edge) if scene.edge(&edge).is_none() => Selection::Nothing,
            other => other,
        };
        self.connecting.take_if(|(id, _)| !is_drawn(id));
    }
}
