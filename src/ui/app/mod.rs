//! The page's state, and the handle through which every component reads and changes it.
//!
//! A component calls [`use_app`] with the topics that should render it again. No method here leaves
//! anything borrowed, except those that return a `Ref`: drop that before changing anything.

mod documents;
mod editing;
mod host;
mod state;
pub mod storage;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

pub use state::*;
use yew::prelude::*;

use super::stage::Stage;
use super::{browser, lessons, panels};
use crate::scenario::{NodeId, Scenario};
use crate::scene::{Playback, Scene};
use crate::sim::Run;
use crate::words::{Language, Phrase};

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// The run has moved, or is played differently: a few times a second while it plays.
    Run,
    /// The scenario was edited or replaced.
    Design,
    /// Anything in [`State`].
    View,
    /// The diagram was panned, zoomed or resized.
    Camera,
}

pub const EVERYTHING: &[Topic] = &[Topic::Run, Topic::Design, Topic::View];

#[derive(Clone)]
pub struct App(Rc<Shared>);

type Handler<T, R> = Box<dyn Fn(&App, T) -> R>;

struct Shared {
    playback: Rc<RefCell<Playback>>,
    state: RefCell<Rc<State>>,
    language: Cell<Language>,
    revision: Cell<u64>,
    history: RefCell<crate::scene::edit::History<editing::Past>>,
    saved: RefCell<Option<storage::Slot>>,
    stage: RefCell<Option<Stage>>,
    listeners: RefCell<Vec<Listener>>,
    panels: panels::State,
    lessons: lessons::State,
}

struct Listener {
    identity: Rc<()>,
    topics: &'static [Topic],
    render: UseForceUpdateHandle,
}

impl PartialEq for App {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A change of language renders every component that uses this, whatever its topics.
#[hook]
pub fn use_app(topics: &'static [Topic]) -> App {
    let app = use_context::<App>().expect("the shell provides it");
    let render = use_force_update();
    // During the first render, not after it: a child's effect may already change something.
    let listening = app.clone();
    use_memo((), move |()| {
        let identity = Rc::new(());
        listening.0.listeners.borrow_mut().push(Listener { identity: identity.clone(), topics, render });
        identity
    });
    app
}

impl App {
    pub fn new(language: Language) -> Self {
        Self(Rc::new(Shared {
            playback: Rc::new(RefCell::new(Playback::new(Scenario::default(), language))),
            state: RefCell::default(),
            language: Cell::new(language),
            revision: Cell::default(),
            history: RefCell::default(),
            saved: RefCell::default(),
            stage: RefCell::default(),
            listeners: RefCell::default(),
            panels: Default::default(),
            lessons: Default::default(),
        }))
    }

    /// Renders again whatever listens to a topic.
    pub fn notify(&self, topic: Topic) {
        self.notify_those(&|topics| topics.contains(&topic));
    }

    fn notify_those(&self, wants: &dyn Fn(&[Topic]) -> bool) {
        let mut listeners = self.0.listeners.borrow_mut();
        listeners.retain(|listener| Rc::strong_count(&listener.identity) > 1);
        let due: Vec<_> = listeners.iter().filter(|one| wants(one.topics)).map(|one| one.render.clone()).collect();
        drop(listeners);
        due.iter().for_each(UseForceUpdateHandle::force_update);
    }

    /// A callback that is given the app.
    pub fn on(&self, action: impl Fn(&App) + 'static) -> Callback<()> {
        self.with(Box::new(move |app, ()| action(app)))
    }

    /// A callback that is given the app and a value.
    pub fn with<T: 'static, R: 'static>(&self, action: Handler<T, R>) -> Callback<T, R> {
        let app = self.clone();
        Callback::from(move |value| action(&app, value))
    }

    pub fn panels(&self) -> &panels::State {
        &self.0.panels
    }

    pub fn lessons(&self) -> &lessons::State {
        &self.0.lessons
    }

    pub fn language(&self) -> Language {
        self.0.language.get()
    }

    pub fn set_language(&self, language: Language) {
        self.0.language.set(language);
        browser::set_root_attribute("lang", Some(language.code()));
        self.rebuild_scene();
        self.notify_those(&|_| true);
    }

    pub fn text(&self, id: &str) -> String {
        self.language().text(id)
    }

    pub fn say(&self, phrase: &Phrase) -> String {
        phrase.say(self.language())
    }

    pub fn playback(&self) -> Ref<'_, Playback> {
        self.0.playback.borrow()
    }

    pub fn run(&self) -> Ref<'_, Run> {
        Ref::map(self.playback(), Playback::run)
    }

    /// With everything done by hand so far among its actions.
    pub fn scenario(&self) -> Ref<'_, Scenario> {
        Ref::map(self.run(), Run::scenario)
    }

    pub fn scene(&self) -> Rc<Scene> {
        self.playback().scene().clone()
    }

    /// Changes whenever the design does, or the run is replaced: a key for caches.
    pub fn revision(&self) -> u64 {
        self.0.revision.get()
    }

    /// Plays, steps, acts or seeks, and shows the result: `app.drive(|playback| playback.run_mut().seek(0))`.
    pub fn drive<T>(&self, change: impl FnOnce(&mut Playback) -> T) -> T {
        let outcome = change(&mut self.0.playback.borrow_mut());
        self.redraw();
        self.notify(Topic::Run);
        outcome
    }

    /// As it is now. It may be held while the state is changed, and does not follow the change.
    pub fn state(&self) -> Rc<State> {
        self.0.state.borrow().clone()
    }

    /// Opens a pane or a dialog, lights a path: `app.set(|state| state.modal = None)`.
    pub fn set(&self, change: impl FnOnce(&mut State)) {
        change(Rc::make_mut(&mut self.0.state.borrow_mut()));
        self.notify(Topic::View);
    }

    /// Also turns the side pane to what it has to say about the selection.
    pub fn select(&self, selection: Selection) {
        let message = if let Selection::Message(id) = selection { Some(id) } else { None };
        self.0.playback.borrow_mut().chosen = message;
        self.redraw();
        self.set(|state| state.select(selection));
    }

    /// Selects a node, and brings it into view.
    pub fn reveal(&self, id: &NodeId) {
        if self.scene().node(id).is_none() {
            self.narrow(None);
        }
        self.select(Selection::node(id.clone()));
        super::editor::bring_into_view(self, id);
    }

    /// A short message over the diagram. It goes by itself.
    pub fn notice(&self, text: Phrase) {
        self.set(|state| state.notice = Some(Notice { text, is_problem: false }));
    }

    /// The same for something that went wrong. It stays until it is closed, or the next edit works.
    pub fn complain(&self, text: Phrase) {
        self.set(|state| state.notice = Some(Notice { text, is_problem: true }));
    }

    pub fn stage(&self) -> Option<Ref<'_, Stage>> {
        Ref::filter_map(self.0.stage.borrow(), Option::as_ref).ok()
    }

    pub fn mount_stage(&self, host: &web_sys::Element) {
        let app = self.clone();
        let moved = move |resized| app.notify(if resized { Topic::Camera } else { Topic::Run });
        let stage = Stage::mount(host, self.0.playback.clone(), Box::new(moved));
        *self.0.stage.borrow_mut() = stage.inspect(Stage::make_focusable);
    }

    pub fn redraw(&self) {
        if let Some(stage) = self.stage() {
            stage.refresh();
        }
    }

    /// Draws a scene that is not the document's, as during a drag.
    pub fn show_scene(&self, scene: Rc<Scene>) {
        self.0.playback.borrow_mut().set_scene(scene);
        self.redraw();
    }

    /// Shows only one node's neighbourhood, or everything again.
    pub fn narrow(&self, to: Option<NodeId>) {
        self.set(|state| state.narrowed = to);
        self.stage().inspect(|stage| stage.set_camera(None));
        self.rebuild_scene();
    }

    fn rebuild_scene(&self) {
        let narrowed = self.state().narrowed.clone();
        let near = narrowed.map(|id| Scene::neighbourhood(&self.scenario(), self.language(), &id, 3));
        let scene = near.filter(|scene| !scene.nodes.is_empty()).unwrap_or_else(|| {
            self.set(|state| state.narrowed = None);
            Scene::new(&self.scenario(), self.language())
        });
        self.set(|state| state.forget_missing(&scene));
        self.show_scene(Rc::new(scene));
    }
}
