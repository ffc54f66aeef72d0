//! What only the editor asks of a stage.

use web_sys::Element;

use super::{Framing, Stage};
use crate::scene::{Camera, Edge, Node, Rect, Screen};

impl Stage {
    /// Before the first refresh: nodes become buttons that can take the focus.
    pub fn make_focusable(&self) {
        self.0.parts.borrow_mut().focusable = true;
    }

    pub fn set_framing(&self, framing: Framing) {
        self.0.parts.borrow_mut().framing = framing;
    }

    /// The part of the element that a fitted diagram fills.
    pub fn frame(&self) -> Rect {
        self.0.parts.borrow().frame()
    }

    pub fn camera(&self) -> Camera {
        self.0.parts.borrow().camera
    }

    /// `None` keeps the whole diagram in view. It shows at the next refresh.
    pub fn set_camera(&self, camera: Option<Camera>) {
        self.0.parts.borrow_mut().chosen_camera = camera;
    }

    /// Gives each node and edge its `data-mark`.
    pub fn mark(&self, of_node: &dyn Fn(&Node) -> &'static str, of_edge: &dyn Fn(&Edge) -> &'static str) {
        let parts = &mut *self.0.parts.borrow_mut();
        for (place, node) in parts.drawn.nodes.iter().enumerate() {
            parts.nodes.mark(place, of_node(node));
            parts.contents.mark(place, of_node(node));
        }
        for (place, edge) in parts.drawn.edges.iter().enumerate() {
            parts.edges.mark(place, of_edge(edge));
            parts.labels.mark(place, of_edge(edge));
        }
    }

    /// The element of the node at a place in the scene.
    pub fn element(&self, place: usize) -> Option<Element> {
        self.0.parts.borrow().nodes.node(place)
    }

    /// The moving message under a point.
    pub fn token_at(&self, at: Screen) -> Option<u32> {
        let camera = self.camera();
        let near = |token: &crate::scene::playback::Token| camera.to_screen(token.at).0.distance(at.0) < 13.0;
        self.0.playback.borrow().tokens().find(near).map(|token| token.message)
    }
}
