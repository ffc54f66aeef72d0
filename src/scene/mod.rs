//! What is drawn, where, and how it answers to hands: everything about the picture except the DOM.

mod camera;
pub mod contents;
pub mod draw;
pub mod edit;
mod element;
pub mod form;
pub mod geometry;
pub mod gesture;
mod graph;
mod layout;
pub mod offers;
pub mod picture;
pub mod playback;
mod route;
mod space;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use camera::{Camera, Screen};
pub use element::Element;
pub use geometry::{Line, Point, Rect, Track, between, point, short};
pub use graph::{built_in_type, destination};
pub use playback::Playback;
pub use text::Font;

use crate::broker::Map;
use crate::scenario::{NodeId, NodeKind, Scenario};
use crate::words::Language;

/// A scenario's nodes and edges, placed and routed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub language: Language,
    places: Map<NodeId, usize>,
    joins: Map<(usize, usize), usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub id: NodeId,
    pub centre: Point,
    pub size: Point,
    /// Its name, in lines.
    pub name: Vec<String>,
    /// The settings that matter most.
    pub caption: String,
    pub origin: Origin,
    /// A queue whose messages only wait out a TTL.
    pub waits: bool,
    /// A queue where failed messages come to rest.
    pub parks: bool,
    /// The percentage of attempts that a consumer's design has it fail.
    pub fails: u32,
    /// Messages pass through it from right to left.
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Declared,
    /// The default exchange, or one of `amq.*`.
    BuiltIn,
    /// Something names it, but nothing declares it.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// Places in [`Scene::nodes`].
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    /// Its keys, a line each.
    pub label: Vec<String>,
    pub label_at: Point,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EdgeKind {
    Publish,
    Binding,
    /// From the default exchange to the queue that a key names.
    Implicit,
    Alternate,
    Consume,
    Call,
    DeadLetter,
    Republish,
}

/// Names an edge across edits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeId {
    pub from: NodeId,
    pub to: NodeId,
    pub kind: EdgeKind,
}

impl EdgeKind {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::DeadLetter | Self::Republish)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Publish => "publish",
            Self::Binding => "binding",
            Self::Implicit => "implicit",
            Self::Alternate => "alternate",
            Self::Consume => "consume",
            Self::Call => "call",
            Self::DeadLetter => "dead-letter",
            Self::Republish => "republish",
        }
    }
}

impl Node {
    pub fn rect(&self) -> Rect {
        Rect::around(self.centre, self.size)
    }
}

impl Edge {
    pub const LABEL_LINE: f64 = 15.0;

    pub fn label_size(&self) -> Point {
        point(Font::Key.widest(&self.label) + 12.0, self.label.len() as f64 * Self::LABEL_LINE + 5.0)
    }

    pub fn label_rect(&self) -> Rect {
        Rect::around(self.label_at, self.label_size())
    }
}

impl Scene {
    pub fn new(scenario: &Scenario, language: Language) -> Self {
        let (nodes, edges) = graph::of(scenario, language);
        let pinned: Vec<_> =
            nodes.iter().map(|node| scenario.positions.get(&node.id.to_string()).map(|&at| at.into())).collect();
        Self::arrange(nodes, edges, &pinned, language)
    }

    /// One node and what lies up to `hops` edges upstream or downstream of it, laid out afresh.
    pub fn neighbourhood(scenario: &Scenario, language: Language, of: &NodeId, hops: usize) -> Self {
        let (nodes, edges) = graph::of(scenario, language);
        let mut kept = BTreeSet::new();
        for downstream in [true, false] {
            let mut near: BTreeSet<usize> = nodes.iter().position(|node| node.id == *of).into_iter().collect();
            for _ in 0..hops {
                let ends =
                    edges.iter().map(|edge| if downstream { (edge.from, edge.to) } else { (edge.to, edge.from) });
                let next: Vec<usize> = ends.filter(|(from, _)| near.contains(from)).map(|(_, to)| to).collect();
                near.extend(next);
            }
            kept.extend(near);
        }
        let place: BTreeMap<usize, usize> = kept.iter().enumerate().map(|(new, &old)| (old, new)).collect();
        let moved = |edge: Edge| Some(Edge { from: *place.get(&edge.from)?, to: *place.get(&edge.to)?, ..edge });
        let nodes = kept.iter().map(|&old| nodes[old].clone()).collect();
        Self::arrange(nodes, edges.into_iter().filter_map(moved).collect(), &vec![None; kept.len()], language)
    }

    fn arrange(mut nodes: Vec<Node>, mut edges: Vec<Edge>, pinned: &[Option<Point>], language: Language) -> Self {
        layout::place(&mut nodes, &edges, pinned);
        // How far to the right each node's targets lie, and to the left its sources.
        let mut drift = vec![[0.0_f64; 2]; nodes.len()];
        for edge in &edges {
            let step = nodes[edge.to].centre.x - nodes[edge.from].centre.x;
            drift[edge.from][0] += step;
            drift[edge.to][1] += step;
        }
        for (node, [out, into]) in nodes.iter_mut().zip(drift) {
            node.mirrored =
                out < 0.0 && (into <= 0.0 || node.id.kind == NodeKind::Exchange) || out == 0.0 && into < 0.0;
        }
        route::route(&nodes, &mut edges, &|_| true);
        let places = nodes.iter().enumerate().map(|(index, node)| (node.id.clone(), index)).collect();
        let joins = edges.iter().enumerate().rev().map(|(index, edge)| ((edge.from, edge.to), index)).collect();
        Self { nodes, edges, language, places, joins }
    }

    /// The scene in the middle of a drag. In a large one, only the dragged nodes' edges move.
    #[must_use]
    pub fn shifted(&self, moved: &BTreeSet<NodeId>, by: Point) -> Self {
        let mut scene = self.clone();
        let moved: BTreeSet<usize> = moved.iter().filter_map(|id| self.place(id)).collect();
        for &index in &moved {
            scene.nodes[index].centre = scene.nodes[index].centre + by;
        }
        let carried = |edge: &Edge| moved.contains(&edge.from) && moved.contains(&edge.to);
        for edge in scene.edges.iter_mut().filter(|edge| carried(edge)) {
            edge.line.points.iter_mut().chain([&mut edge.label_at]).for_each(|at| *at = *at + by);
        }
        let stretched = |edge: &Edge| moved.contains(&edge.from) != moved.contains(&edge.to);
        route::route(&scene.nodes, &mut scene.edges, &|edge| self.edges.len() <= 30 || stretched(edge));
        scene
    }

    pub fn place(&self, id: &NodeId) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn node(&self, id: &NodeId) -> Option<&Node> {
        self.place(id).map(|index| &self.nodes[index])
    }

    pub fn node_at(&self, at: Point, slack: f64) -> Option<&Node> {
        let within = |slack| self.nodes.iter().rev().find(|node| node.rect().grow(slack).contains(at));
        within(0.0).or_else(|| within(slack))
    }

    /// The place in [`Scene::edges`] of an edge from one node to another.
    pub fn join(&self, from: usize, to: usize) -> Option<usize> {
        self.joins.get(&(from, to)).copied()
    }

    pub fn edge_id(&self, edge: &Edge) -> EdgeId {
        EdgeId { from: self.nodes[edge.from].id.clone(), to: self.nodes[edge.to].id.clone(), kind: edge.kind }
    }

    pub fn edge(&self, id: &EdgeId) -> Option<&Edge> {
        let ends = (self.place(&id.from)?, self.place(&id.to)?);
        self.edges.iter().find(|edge| (edge.from, edge.to) == ends && edge.kind == id.kind)
    }

    /// Everything drawn, with room for the badges that sit on nodes' borders.
    pub fn bounds(&self) -> Rect {
        let lines = self.edges.iter().flat_map(|edge| &edge.line.points).map(|&at| Rect::between(at, at));
        let labels = self.edges.iter().filter(|edge| !edge.label.is_empty()).map(Edge::label_rect);
        let all = self.nodes.iter().map(Node::rect).chain(lines).chain(labels).reduce(Rect::union);
        all.unwrap_or_default().grow(20.0)
    }

    /// Where every node is now, as [`Scenario::positions`] holds it.
    pub fn positions(&self) -> BTreeMap<String, [i32; 2]> {
        self.nodes.iter().map(|node| (node.id.to_string(), node.centre.into())).collect()
    }
}
