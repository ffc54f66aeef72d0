//! A playing diagram inside any element: SVG for what stands still, one canvas for what moves, and
//! the frame loop. It uses no Yew, so that the page and the embed can share it.

mod dom;
#[cfg(feature = "app")]
mod editing;
mod painter;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gloo_render::{AnimationFrame, request_animation_frame};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

use crate::scene::playback::Mode;
use crate::scene::{Camera, Playback, Point, Rect, Scene, between, draw, point, short};
use dom::{Layer, svg_child};
use painter::Painter;

/// Real milliseconds: of simulating in a frame, between redraws of the nodes' contents, and
/// between calls to the owner.
const WORK: f64 = 9.0;
const CONTENTS_EVERY: f64 = 70.0;
const REPORT_EVERY: f64 = 160.0;
/// Further out than this, text is too small to read and is not drawn.
const FAR: f64 = 0.16;

/// Dropping it stops it and empties its element.
pub struct Stage(Rc<Shared>);

struct Shared {
    playback: Rc<RefCell<Playback>>,
    parts: RefCell<Parts>,
    on_change: Box<dyn Fn(bool)>,
}

/// How the diagram is fitted to its element, until the camera is set.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    /// Pixels kept clear on each side.
    pub margins: Rect,
    pub largest: f64,
}

struct Parts {
    host: Element,
    svg: Element,
    world: Element,
    edges: Layer,
    labels: Layer,
    nodes: Layer,
    contents: Layer,
    painter: Painter,
    drawn: Rc<Scene>,
    size: Point,
    framing: Framing,
    /// `None` fits the whole diagram.
    chosen_camera: Option<Camera>,
    camera: Camera,
    focusable: bool,
    visible: bool,
    frame: Option<AnimationFrame>,
    last_frame: Option<f64>,
    last_contents: f64,
    last_report: f64,
    observer: Option<(ResizeObserver, Closure<dyn Fn()>)>,
}

impl Stage {
    /// `host` needs a size of its own. `on_change` is called when playing has moved the run (a few
    /// times a second, and at every hop in step mode) and, with `true`, when the size has changed.
    pub fn mount(host: &Element, playback: Rc<RefCell<Playback>>, on_change: Box<dyn Fn(bool)>) -> Option<Self> {
        host.class_list().add_1("stage").ok()?;
        let svg = svg_child(host, "svg", "diagram")?;
        svg.set_attribute("role", "group").ok()?;
        let world = svg_child(&svg, "g", "")?;
        let parts = Parts {
            edges: Layer::new(&world, "edges")?,
            labels: Layer::new(&world, "labels")?,
            nodes: Layer::new(&world, "nodes")?,
            contents: Layer::new(&world, "")?,
            painter: Painter::new(host, &svg)?,
            host: host.clone(),
            svg,
            world,
            drawn: Rc::default(),
            size: point(host.client_width().into(), host.client_height().into()),
            framing: Framing { margins: Rect::default(), largest: 1.0 },
            chosen_camera: None,
            camera: Camera { scale: 0.0, ..Camera::default() },
            focusable: false,
            visible: true,
            frame: None,
            last_frame: None,
            last_contents: 0.0,
            last_report: 0.0,
            observer: None,
        };
        let shared = Rc::new(Shared { playback, parts: RefCell::new(parts), on_change });
        let weak = Rc::downgrade(&shared);
        let resized = Closure::<dyn Fn()>::new(move || drop(weak.upgrade().inspect(Shared::resized)));
        let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok()?;
        observer.observe(host);
        shared.parts.borrow_mut().observer = Some((observer, resized));
        Some(Self(shared))
    }

    /// Draws the playback as it now is, and runs frames if it needs any. Call it after mounting
    /// and after every change, with the playback no longer borrowed.
    pub fn refresh(&self) {
        self.0.refresh();
    }

    /// While it is not, it draws no frames and its run stands still.
    #[cfg(not(feature = "app"))]
    pub fn set_visible(&self, visible: bool) {
        self.0.parts.borrow_mut().visible = visible;
        self.refresh();
    }
}

impl Shared {
    fn refresh(self: &Rc<Self>) {
        let (playback, mut parts) = (self.playback.borrow(), self.parts.borrow_mut());
        parts.draw_scene(playback.scene());
        parts.aim();
        parts.draw_contents(&playback);
        parts.paint(&playback);
        parts.schedule(Rc::downgrade(self), playback.needs_frames());
    }

    fn resized(self: &Rc<Self>) {
        let mut parts = self.parts.borrow_mut();
        let showed_all = parts.shows_all();
        parts.size = point(parts.host.client_width().into(), parts.host.client_height().into());
        if showed_all && !parts.shows_all() {
            parts.chosen_camera = None;
        }
        drop(parts);
        self.refresh();
        (self.on_change)(true);
    }

    fn frame(self: &Rc<Self>, time: f64) {
        let (mut playback, mut parts) = (self.playback.borrow_mut(), self.parts.borrow_mut());
        // A hidden tab gets no frames, and its run takes up where it left off.
        let elapsed = parts.last_frame.replace(time).map_or(0.0, |last| between(time - last, 0.0, 100.0));
        let state = |playback: &Playback| (playback.run().position(), playback.contents().travelling);
        let before = (playback.mode == Mode::Step).then(|| state(&playback));
        let deadline = js_sys::Date::now() + WORK;
        playback.tick(elapsed, &|| js_sys::Date::now() < deadline);
        let urgent = !playback.needs_frames() || before.is_some_and(|before| before != state(&playback));
        let report = urgent || time - parts.last_report > REPORT_EVERY;
        if report {
            parts.last_report = time;
            if playback.mode == Mode::Flow {
                parts.painter.read_colours();
            }
        }
        if urgent || time - parts.last_contents > CONTENTS_EVERY {
            parts.last_contents = time;
            parts.draw_contents(&playback);
        }
        parts.paint(&playback);
        parts.frame = None;
        parts.schedule(Rc::downgrade(self), playback.needs_frames());
        drop((playback, parts));
        if report {
            (self.on_change)(false);
        }
    }
}

impl Parts {
    fn schedule(&mut self, shared: Weak<Shared>, needed: bool) {
        if !(needed && self.visible) {
            (self.frame, self.last_frame) = (None, None);
        } else if self.frame.is_none() {
            let draw = move |time| drop(shared.upgrade().inspect(|shared| shared.frame(time)));
            self.frame = Some(request_animation_frame(draw));
        }
    }

    fn frame(&self) -> Rect {
        let Rect { left, top, right, bottom } = self.framing.margins;
        Rect { left, top, right: (self.size.x - right).max(left + 1.0), bottom: (self.size.y - bottom).max(top + 1.0) }
    }

    fn shows_all(&self) -> bool {
        let seen = self.camera.sees(self.size);
        seen.union(self.drawn.bounds()) == seen
    }

    fn aim(&mut self) {
        let whole = || match self.drawn.nodes.is_empty() {
            true => Camera::centred(Point::default(), self.frame(), 1.0),
            false => Camera::fitting(self.drawn.bounds(), self.frame(), self.framing.largest),
        };
        let camera = self.chosen_camera.unwrap_or_else(whole);
        if std::mem::replace(&mut self.camera, camera) != camera {
            let Camera { offset, scale } = camera;
            let _ =
                self.world.set_attribute("transform", &format!("{} scale({})", draw::translate(offset), short(scale)));
            let _ = self.svg.class_list().toggle_with_force("far", scale < FAR);
        }
    }

    /// Only what differs from the scene last drawn.
    fn draw_scene(&mut self, scene: &Rc<Scene>) {
        let old = std::mem::replace(&mut self.drawn, scene.clone());
        if Rc::ptr_eq(&old, scene) {
            return;
        }
        let _ = self.svg.set_attribute("aria-label", &scene.language.text("scene-label"));
        let same_words = old.language == scene.language;
        for (place, node) in scene.nodes.iter().enumerate() {
            if !same_words || old.nodes.get(place) != Some(node) {
                let drawing = draw::node(scene, node).set("role", if self.focusable { "button" } else { "img" });
                self.nodes.put(place, if self.focusable { drawing.set("tabindex", "0") } else { drawing });
            }
        }
        let same_node = |place: usize| old.nodes.get(place).is_some_and(|node| node.id == scene.nodes[place].id);
        for (place, edge) in scene.edges.iter().enumerate() {
            if !(same_words && old.edges.get(place) == Some(edge) && same_node(edge.from) && same_node(edge.to)) {
                self.edges.put(place, draw::edge(scene, edge, place));
                self.labels.put(place, draw::label(edge, place));
            }
        }
        self.nodes.truncate(scene.nodes.len());
        self.contents.truncate(scene.nodes.len());
        self.edges.truncate(scene.edges.len());
        self.labels.truncate(scene.edges.len());
    }

    fn draw_contents(&mut self, playback: &Playback) {
        let (contents, seen) = (playback.contents(), self.camera.sees(self.size).grow(40.0));
        for (place, node) in contents.scene.nodes.iter().enumerate() {
            let shows = self.camera.scale >= FAR && node.rect().overlaps(seen);
            self.contents.put(place, if shows { contents.of(node) } else { crate::scene::Element::new("g", "") });
        }
    }

    fn paint(&mut self, playback: &Playback) {
        self.painter.paint(playback, self.camera, self.size);
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.observer.iter().for_each(|(observer, _)| observer.disconnect());
        self.svg.remove();
        self.painter.canvas.remove();
    }
}
