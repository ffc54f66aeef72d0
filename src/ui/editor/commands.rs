//! What the editor can be told to do, by pointer, key or button alike.

use std::collections::BTreeSet;

use wasm_bindgen::JsCast;

use crate::phrase;
use crate::scenario::{self, NodeId, NodeKind, Scenario};
use crate::scene::edit::{self, Wire};
use crate::scene::gesture::aligned;
use crate::scene::{Camera, EdgeId, EdgeKind, Point, Rect, Screen, point};
use crate::ui::app::{App, Inline, Selection, Topic};
use crate::ui::{browser, panels};
use crate::words::Phrase;

/// Room enough for a new node of any kind.
const FOOTPRINT: Point = point(200.0, 110.0);
/// Smaller than this, a name cannot be read.
const LEGIBLE: f64 = 0.45;

pub fn camera(app: &App) -> Camera {
    app.stage().map(|stage| stage.camera()).unwrap_or_default()
}

pub fn frame(app: &App) -> Rect {
    app.stage().map(|stage| stage.frame()).unwrap_or_default()
}

/// `None` keeps the whole diagram in view.
pub fn aim(app: &App, camera: Option<Camera>) {
    app.stage().inspect(|stage| stage.set_camera(camera));
    app.redraw();
    app.notify(Topic::Camera);
}

pub fn zoom(app: &App, factor: f64) {
    aim(app, Some(camera(app).zoomed(factor, Screen(frame(app).centre()))));
}

fn is_in_view(app: &App, rect: Rect) -> bool {
    let frame = frame(app).grow(12.0);
    frame.union(camera(app).project(rect)) == frame
}

pub fn bring_into_view(app: &App, id: &NodeId) {
    let Some(rect) = app.scene().node(id).map(|node| node.rect()) else { return };
    let scale = camera(app).scale;
    if scale < LEGIBLE || !is_in_view(app, rect) {
        aim(app, Some(Camera::centred(rect.centre(), frame(app), if scale < LEGIBLE { 0.9 } else { scale })));
    }
}

pub fn focus(app: &App, id: &NodeId) {
    let element = app.scene().place(id).and_then(|place| app.stage()?.element(place));
    element.map(|element| element.unchecked_into::<web_sys::SvgElement>().focus());
}

/// An edit that leaves everything else where it is, on the canvas and on the screen.
fn edit_in_place<T>(app: &App, change: impl FnOnce(&mut Scenario) -> Result<T, Phrase>) -> Option<T> {
    aim(app, Some(camera(app)));
    let positions = app.state().narrowed.is_none().then(|| app.scene().positions());
    app.edit(|design| {
        design.positions.extend(positions.into_iter().flatten());
        change(design)
    })
}

/// Selects what was just made, shows it, and offers its name to be typed over.
fn welcome(app: &App, id: NodeId) {
    if app.scene().node(&id).is_none() {
        app.narrow(None);
    }
    if !app.scene().node(&id).is_some_and(|node| is_in_view(app, node.rect())) {
        let whole = Camera::fitting(app.scene().bounds(), frame(app), 1.0);
        if whole.scale < LEGIBLE { bring_into_view(app, &id) } else { aim(app, Some(whole)) }
    }
    app.select(Selection::node(id.clone()));
    offer_typing(app, Inline::Name(id));
}

/// Not on a touch screen, where it would bring up the keyboard.
fn offer_typing(app: &App, inline: Inline) {
    if !browser::matches("(pointer: coarse)") {
        app.set(|state| state.inline = Some(inline));
    }
}

fn in_line(app: &App, at: Point) -> Option<Point> {
    let others: Vec<Point> = app.scene().nodes.iter().map(|node| node.centre).collect();
    app.state().narrowed.is_none().then(|| aligned(at.round(), &others, 20.0))
}

/// Without `at`, it goes in the first free place of its kind's part of the screen.
pub fn add(app: &App, kind: NodeKind, at: Option<Point>) {
    let at = at.unwrap_or_else(|| {
        let (scene, frame) = (app.scene(), frame(app));
        let across = [0.1, 0.35, 0.62, 0.88, 0.88][kind as usize];
        let top = camera(app)
            .to_diagram(Screen(point(frame.left + frame.width() * across, frame.top + frame.height() * 0.35)));
        let rows = (0..).map(|row| top + point(0.0, f64::from(row) * 140.0));
        let is_free = |at: &Point| scene.nodes.iter().all(|node| !node.rect().overlaps(Rect::around(*at, FOOTPRINT)));
        rows.into_iter().find(is_free).unwrap_or(top)
    });
    let at = in_line(app, at);
    if let Some(id) = edit_in_place(app, |design| Ok(edit::add(design, kind, kind.word(), at))) {
        welcome(app, id);
    }
}

pub fn grow(app: &App, from: &NodeId, wire: Wire, at: Option<Point>) {
    let at = at.and_then(|at| in_line(app, at));
    let change = |design: &mut Scenario| edit::grow(design, from, wire, at);
    let is_laid_out = at.is_none() && app.scenario().positions.is_empty();
    if let Some(id) = if is_laid_out { app.edit(change) } else { edit_in_place(app, change) } {
        welcome(app, id);
    }
}

pub fn connect(app: &App, from: &NodeId, to: &NodeId, wire: Wire) {
    let Some(edge) = edit_in_place(app, |design| edit::connect(design, from, to, wire)) else { return };
    if app.scene().edge(&edge).is_some() {
        app.select(Selection::Edge(edge.clone()));
        if edge.kind == EdgeKind::Binding {
            type_key(app, edge);
        }
    }
}

pub fn type_key(app: &App, edge: EdgeId) {
    if edit::key(&app.scenario(), &edge).is_some() {
        offer_typing(app, Inline::Key(edge));
    }
}

pub fn set_key(app: &App, edge: &EdgeId, key: &str) -> Result<(), Phrase> {
    let mut design = app.design();
    edit::set_key(&mut design, edge, key)?;
    app.adopt(design)
}

/// Adds a whole pattern, and shows all of it.
pub fn add_pattern(app: &App, change: &dyn Fn(&mut Scenario) -> Result<(), Phrase>) {
    if app.edit(change).is_some() && Camera::fitting(app.scene().bounds(), frame(app), 1.0).scale >= LEGIBLE {
        aim(app, None);
    }
}

pub fn shift(app: &App, nodes: &BTreeSet<NodeId>, by: Point) {
    // A neighbourhood has a layout of its own, which is not saved.
    if app.state().narrowed.is_some() {
        app.show_scene(app.scene().shifted(nodes, by).into());
        return app.notify(Topic::Camera);
    }
    edit_in_place(app, |design| {
        for id in nodes {
            design.positions.entry(id.to_string()).and_modify(|at| *at = (Point::from(*at) + by).into());
        }
        Ok(())
    });
}

pub fn tidy(app: &App) {
    app.edit(|design| {
        design.positions.clear();
        Ok(())
    });
    aim(app, None);
}

pub fn delete(app: &App) {
    let selection = app.state().selection.clone();
    match selection {
        Selection::Nodes(nodes) => edit_in_place(app, |design| {
            edit::remove_nodes(design, &nodes);
            Ok(())
        }),
        Selection::Edge(edge) => edit_in_place(app, |design| edit::remove_edge(design, &edge)),
        _ => None,
    };
}

pub fn select_all(app: &App) {
    let mut nodes = BTreeSet::new();
    nodes.extend(app.scene().nodes.iter().map(|node| node.id.clone()));
    app.select(Selection::of(nodes));
}

/// The selected nodes as a scenario.
pub fn copied(app: &App) -> Option<Scenario> {
    let nodes = app.state().selection.nodes();
    let design = Scenario { positions: app.scene().positions(), ..app.design() };
    (!nodes.is_empty()).then(|| edit::copy(&design, &nodes))
}

pub fn duplicate(app: &App) {
    copied(app).into_iter().for_each(|part| insert(app, part));
}

/// Other text, and a scenario pasted on an empty canvas, is opened as a file would be.
pub fn paste(app: &App, text: &str) {
    match scenario::load(text) {
        Ok(part) if !app.scene().nodes.is_empty() => insert(app, part),
        _ if text.trim().is_empty() => app.notice(phrase!("ui-nothing-to-paste")),
        _ => panels::import_text(app, text),
    }
}

/// Where the part was, or as far below that as is free.
fn insert(app: &App, part: Scenario) {
    let scene = app.scene();
    let taken = part.positions.values().map(|at| Rect::around((*at).into(), FOOTPRINT)).reduce(Rect::union);
    let is_free = |by: &Point| {
        let moved = taken.map(|rect| Rect { top: rect.top + by.y, bottom: rect.bottom + by.y, ..rect });
        moved.is_none_or(|moved| scene.nodes.iter().all(|node| !node.rect().overlaps(moved)))
    };
    let below = point(0.0, scene.bounds().height() + 40.0);
    let offset = (0..100).map(|row| point(0.0, f64::from(row) * 60.0)).find(is_free).unwrap_or(below);
    if let Some(pasted) = edit_in_place(app, |design| Ok(edit::paste(design, part, offset))) {
        if pasted.iter().any(|id| app.scene().node(id).is_none_or(|node| !is_in_view(app, node.rect()))) {
            app.narrow(None);
        }
        app.select(Selection::of(pasted));
    }
}

/// What a click or Enter on a node does.
pub fn choose(app: &App, id: NodeId, extend: bool) {
    let (picking, connecting) = (app.state().picking.clone(), app.state().connecting.clone());
    if let Some(pick) = picking {
        return pick.emit(id);
    }
    if let Some((from, wire)) = connecting {
        app.set(|state| state.connecting = None);
        return connect(app, &from, &id, wire);
    }
    let mut nodes = if extend { app.state().selection.nodes() } else { BTreeSet::new() };
    if !nodes.remove(&id) {
        nodes.insert(id);
    }
    app.select(Selection::of(nodes));
}

/// Lights up the way that a message would take from an exchange.
pub fn preview_route(app: &App, exchange: &str, key: &str, headers: &crate::broker::Table) {
    let matches = edit::matching(&app.scenario(), exchange, key, headers);
    app.set(|state| state.matches = Some((NodeId::new(NodeKind::Exchange, exchange), matches)));
}

pub fn end_preview(app: &App) {
    if app.state().matches.is_some() {
        app.set(|state| state.matches = None);
    }
}
