//! The parts of the picture that do not move, as elements styled by `diagram.css`.

use super::geometry::{Point, Rect, pair, point, short};
use super::{Edge, EdgeKind, Element, Node, Origin, Scene};
use crate::phrase;
use crate::scenario::NodeKind;
use crate::words::Phrase;

const LINE: f64 = 17.0;
const TRAY: f64 = 28.0;
const PADDING: f64 = 12.0;

/// `text` is the width of the widest line, and the number of lines in the name.
pub(super) fn node_size(kind: NodeKind, text: Point) -> Point {
    let (least, margin, height) = match kind {
        NodeKind::Producer => (112.0, 42.0, 39.0),
        NodeKind::Exchange => (112.0, 44.0, 43.0),
        NodeKind::Queue => (168.0, 2.0 * PADDING, 67.0),
        NodeKind::Consumer => (148.0, 36.0, 67.0),
        NodeKind::Service => (112.0, 28.0, 55.0),
    };
    let even = |size: f64, step: f64| (size / step).ceil() * step;
    point(even((text.x + margin).max(least), 8.0), even(height + text.y * LINE, 2.0))
}

/// Where a queue or a consumer shows its messages, from the node's centre.
pub fn tray(node: &Node) -> Rect {
    let half = node.size * 0.5;
    let inset = if node.id.kind == NodeKind::Queue { 7.0 } else { 16.0 };
    Rect { left: inset - half.x, right: half.x - inset, top: half.y - 7.0 - TRAY, bottom: half.y - 7.0 }
}

/// The whole diagram: lines, then their labels, then nodes. It belongs in an `svg` of class `diagram`.
pub fn diagram(scene: &Scene) -> [Element; 3] {
    let edges = || scene.edges.iter().enumerate();
    [
        Element::new("g", "edges").with(edges().map(|(place, one)| edge(scene, one, place))),
        Element::new("g", "labels").with(edges().map(|(place, one)| label(one, place))),
        Element::new("g", "nodes").with(scene.nodes.iter().map(|one| node(scene, one))),
    ]
}

pub fn translate(to: Point) -> String {
    format!("translate({})", pair(to))
}

pub fn node(scene: &Scene, node: &Node) -> Element {
    let kind = node.id.kind;
    let traits = [
        (node.origin == Origin::Missing, " missing"),
        (node.origin == Origin::BuiltIn, " built-in"),
        (node.waits, " waits"),
        (node.parks, " parks"),
    ];
    let class = traits.iter().filter(|(has, _)| *has).fold(format!("node {}", kind.word()), |all, one| all + one.1);
    let half = node.size * 0.5;
    let lines = node.name.len() as f64 * LINE;
    let (x, top) = match kind {
        NodeKind::Queue => (PADDING - half.x, 22.0 - half.y),
        NodeKind::Consumer => (0.0, 22.0 - half.y),
        NodeKind::Producer => (if node.mirrored { 5.0 } else { -5.0 }, 6.0 - lines / 2.0),
        NodeKind::Exchange => (0.0, 6.0 - lines / 2.0),
        NodeKind::Service => (0.0, 13.0 - lines / 2.0),
    };
    let name = node.name.iter().enumerate().map(|(row, line)| Element::text("name", x, top + row as f64 * LINE, line));
    let shown = if node.id.name.is_empty() { &node.name[0] } else { &node.id.name };
    Element::new("g", &class)
        .set("data-node", node.id.to_string())
        .set("transform", translate(node.centre))
        .set("aria-label", format!("{} {shown}, {}", scene.language.text(kind_word(kind)), node.caption))
        .with([outline(node, "halo"), outline(node, "body")])
        .with(match kind {
            NodeKind::Queue => Some(Element::rect("tray", tray(node), 5.0)),
            NodeKind::Service => Some(Element::path(
                "rim",
                format!(
                    "M{} {}a{} 9 0 0 0 {} 0",
                    short(-half.x),
                    short(9.0 - half.y),
                    short(half.x),
                    short(node.size.x)
                ),
            )),
            _ => None,
        })
        .with(name)
        .with([Element::text("caption", x, top + lines - 2.0, &node.caption)])
}

/// The id of the word for a kind of node.
pub fn kind_word(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Producer => "scene-producer",
        NodeKind::Exchange => "scene-exchange",
        NodeKind::Queue => "scene-queue",
        NodeKind::Consumer => "scene-consumer",
        NodeKind::Service => "scene-service",
    }
}

/// A producer is an arrow, an exchange a hexagon, a queue a box, a consumer round, a service a drum.
pub fn outline(node: &Node, class: &str) -> Element {
    let Point { x, y } = node.size * 0.5;
    let whole = Rect::around(Point::default(), node.size);
    let polygon = |corners: &[(f64, f64)]| {
        let at = |index: usize| point(corners[index % corners.len()].0, corners[index % corners.len()].1);
        let rounded = (0..corners.len()).map(|index| {
            let corner = at(index + 1);
            let towards = |other: Point| pair(corner.towards(other, 7.0 / corner.distance(other)));
            let command = if index == 0 { 'M' } else { 'L' };
            format!("{command}{}Q{} {}", towards(at(index)), pair(corner), towards(at(index + 2)))
        });
        Element::path(class, rounded.collect::<String>() + "Z")
    };
    match node.id.kind {
        NodeKind::Producer => {
            let (x, tip) = if node.mirrored { (-x, -20.0) } else { (x, 20.0) };
            polygon(&[(-x, -y), (x - tip, -y), (x + tip / 10.0, 0.0), (x - tip, y), (-x, y)])
        }
        NodeKind::Exchange => {
            let flat = x - 18.0;
            polygon(&[(-flat, -y), (flat, -y), (x + 2.0, 0.0), (flat, y), (-flat, y), (-x - 2.0, 0.0)])
        }
        NodeKind::Queue => Element::rect(class, whole, 8.0),
        NodeKind::Consumer => Element::rect(class, whole, 28.0),
        NodeKind::Service => {
            let [x, top, width, side] = [x, 9.0 - y, 2.0 * x, 2.0 * y - 18.0].map(short);
            Element::path(class, format!("M-{x} {top}a{x} 9 0 0 1 {width} 0v{side}a{x} 9 0 0 1 -{width} 0Z"))
        }
    }
}

pub fn edge(scene: &Scene, edge: &Edge, place: usize) -> Element {
    let mut line = edge.line.clone();
    let mut head = String::new();
    if let [.., before, tip] = &mut line.points[..] {
        let back = (*before - *tip) * (1.0 / before.distance(*tip).max(1.0));
        let (base, side) = (*tip + back * 11.0, point(back.y, -back.x) * 5.0);
        head = format!("M{}L{}L{}Z", pair(*tip + back * 2.0), pair(base + side), pair(base - side));
        *tip = *tip + back * 9.0;
    }
    // Dead-letter routes join near their end. Drawn from there, their dashes coincide.
    if edge.kind == EdgeKind::DeadLetter {
        line.points.reverse();
    }
    Element::new("g", &format!("edge {}", edge.kind.word())).set("data-edge", place.to_string()).with([
        Element::new("title", "").says(meaning_of(scene, edge).say(scene.language)),
        Element::path("reach", line.data()),
        Element::path("line", line.data()),
        Element::path("head", head),
    ])
}

pub fn meaning(kind: EdgeKind, from: &str, to: &str) -> Phrase {
    phrase!("scene-edge", kind = kind.word(), from = from, to = to)
}

pub fn meaning_of(scene: &Scene, edge: &Edge) -> Phrase {
    meaning(edge.kind, &scene.nodes[edge.from].name.concat(), &scene.nodes[edge.to].name.concat())
}

/// Empty for an edge that has no label.
pub fn label(edge: &Edge, place: usize) -> Element {
    let group = Element::new("g", &format!("label {}", edge.kind.word())).set("data-edge", place.to_string());
    if edge.label.is_empty() {
        return group;
    }
    let rect = edge.label_rect();
    let line = |(row, text): (usize, &String)| {
        Element::text("key", edge.label_at.x, rect.top + 14.0 + row as f64 * Edge::LABEL_LINE, text)
    };
    group.with([Element::rect("plate", rect, 6.0)]).with(edge.label.iter().enumerate().map(line))
}
