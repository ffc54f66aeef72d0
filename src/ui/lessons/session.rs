//! Moving through the lessons: what the pane shows, and what each step puts on the diagram.

use std::rc::Rc;

use super::catalogue::{self, Catalogue};
use super::{predict, task};
use crate::lesson::{self, Address, Key, Lesson, Step, Verdict};
use crate::phrase;
use crate::scenario::export::Client;
use crate::scenario::{NodeId, Scenario};
use crate::ui::app::{App, Highlight, Selection, Topic};
use crate::ui::browser;
use crate::words::Phrase;

#[derive(Clone)]
pub enum View {
    Path(Rc<Catalogue>),
    Checklist(Rc<Catalogue>),
    Lesson(Rc<Sitting>),
}

/// A lesson, and what the learner has done in it.
#[derive(Clone)]
pub struct Sitting {
    /// As its address has it.
    pub source: String,
    pub lesson: Rc<Lesson>,
    pub step: Step,
    /// The nodes that this step lights.
    pub lit: Vec<NodeId>,
    /// Places among the prediction's choices or nodes.
    pub picked: Vec<usize>,
    /// The right ones, once they are revealed.
    pub right: Option<Vec<usize>>,
    /// Counts the times that an answer or a verdict was given.
    pub answers: u32,
    /// How many hints are shown. One more than there are is the solution.
    pub help: usize,
    /// With the revision of the design that was checked.
    pub verdict: Option<(u64, Rc<Verdict>)>,
    /// The task's design, while another step has the diagram.
    pub draft: Option<Rc<Scenario>>,
    pub client: Client,
}

impl Sitting {
    pub fn is_built_in(&self) -> bool {
        self.source == self.lesson.id
    }

    pub fn reveal(&mut self) {
        self.answers += 1;
        self.right = Some(match self.lesson.answer() {
            Key::Choices(right) => right,
            Key::Nodes(right) => {
                let candidates = self.lesson.candidates();
                (0..candidates.len()).filter(|place| right.contains(&candidates[*place])).collect()
            }
        });
    }
}

pub fn view(app: &App) -> Option<View> {
    app.lessons().view.borrow().clone()
}

pub fn sitting(app: &App) -> Option<Rc<Sitting>> {
    if let Some(View::Lesson(sitting)) = view(app) { Some(sitting) } else { None }
}

pub fn update(app: &App, change: &dyn Fn(&mut Sitting)) {
    if let Some(View::Lesson(sitting)) = &mut *app.lessons().view.borrow_mut() {
        change(Rc::make_mut(sitting));
    }
    app.notify(Topic::View);
}

/// The diagram stays, to be played with.
pub fn close(app: &App) {
    if app.lessons().view.take().is_some() {
        browser::set_fragment("");
        app.set(|state| (state.picking, state.highlight) = (None, Highlight::default()));
    }
}

pub fn visit(app: &App, address: Address) {
    let app = app.clone();
    let visit = app.lessons().visits.get() + 1;
    app.lessons().visits.set(visit);
    wasm_bindgen_futures::spawn_local(async move {
        let found = find(&app, &address).await;
        if app.lessons().visits.get() != visit {
            return;
        }
        match found {
            Ok(view) => {
                keep_draft(&app);
                arrive(&app, view, &address);
            }
            Err(why) => app.complain(why),
        }
    });
}

async fn find(app: &App, address: &Address) -> Result<View, Phrase> {
    if let Address::Lesson { source, .. } = address
        && let Some(text) = lesson::carried(source)
    {
        return Ok(sit(source, Rc::new(lesson::load(&text?).map_err(|error| error.phrase())?)));
    }
    let known = app.lessons().catalogue.borrow().clone();
    let catalogue = match known {
        Some(catalogue) => catalogue,
        None => Rc::new(Catalogue::fetch().await?),
    };
    app.lessons().catalogue.replace(Some(catalogue.clone()));
    Ok(match address {
        Address::Path => View::Path(catalogue),
        Address::Checklist => View::Checklist(catalogue),
        Address::Lesson { source, .. } => {
            sit(source, catalogue.lesson(source).ok_or_else(|| phrase!("learn-unknown", id = source))?.clone())
        }
    })
}

fn sit(source: &str, lesson: Rc<Lesson>) -> View {
    View::Lesson(Rc::new(Sitting {
        source: source.to_owned(),
        lesson,
        step: Step::Predict,
        lit: Vec::new(),
        picked: Vec::new(),
        right: None,
        answers: 0,
        help: 0,
        verdict: None,
        draft: None,
        client: Client::Amqplib,
    }))
}

fn arrive(app: &App, view: View, address: &Address) {
    let stays =
        matches!((address, sitting(app)), (Address::Lesson { source, .. }, Some(open)) if open.source == *source);
    if !stays {
        close(app);
        app.lessons().view.replace(Some(view));
    }
    match address {
        Address::Lesson { step, .. } => enter(app, *step),
        _ => {
            browser::set_fragment(&address.to_string());
            app.set(|state| state.side = None);
        }
    }
}

fn keep_draft(app: &App) {
    let draft = Rc::new(app.design());
    update(app, &|sitting| {
        if sitting.step == Step::Task {
            sitting.draft = Some(draft.clone());
        }
    });
}

pub fn go(app: &App, step: Step) {
    keep_draft(app);
    enter(app, step);
}

fn enter(app: &App, step: Step) {
    // Out of the pane meanwhile, because opening a document closes whatever lesson is in it.
    let Some(View::Lesson(mut shared)) = app.lessons().view.take() else { return };
    let sitting = Rc::make_mut(&mut shared);
    let lesson = sitting.lesson.clone();
    (sitting.step, sitting.lit) = (if lesson.steps().contains(&step) { step } else { Step::Predict }, Vec::new());
    app.set(|state| (state.side, state.drawer, state.picking) = (None, None, None));
    match sitting.step {
        Step::Predict => show(app, &lesson, &lesson.shows.scenario),
        Step::Watch(moment) => sitting.lit = watch(app, &lesson, moment),
        Step::Task => task::begin(app, sitting),
        Step::Remember => {
            show(app, &lesson, &lesson.task.solution.scenario);
            sitting.lit = lesson.remember.code.iter().filter_map(|node| NodeId::parse(node)).collect();
        }
    }
    let address = Address::Lesson { source: sitting.source.clone(), step: sitting.step };
    browser::set_fragment(&address.to_string());
    catalogue::record(&|progress| progress.last = Some(address.clone()));
    app.set(|state| state.highlight = Highlight { nodes: sitting.lit.clone(), ..Highlight::default() });
    app.lessons().view.replace(Some(View::Lesson(shared)));
    predict::mirror(app);
}

/// Under the lesson's name, which is how saved work lists it.
pub fn titled(app: &App, lesson: &Lesson, scenario: &Scenario) -> Scenario {
    Scenario { title: lesson.title.say(app.language()).to_owned(), description: String::new(), ..scenario.clone() }
}

/// Paused at its start. If it is open already, the camera stays where the learner put it.
fn show(app: &App, lesson: &Lesson, scenario: &Scenario) {
    let scenario = titled(app, lesson, scenario);
    if *app.scenario() == scenario && app.open_work_id().is_none() {
        app.select(Selection::Nothing);
        app.drive(|playback| {
            playback.pause();
            playback.run_mut().seek_position(0);
        });
    } else {
        app.open(scenario);
    }
}

fn watch(app: &App, lesson: &Lesson, moment: usize) -> Vec<NodeId> {
    show(app, lesson, lesson.shown_at(moment).0);
    let Some(stop) = lesson.find_moment(moment) else {
        app.complain(phrase!("lesson-moment-never-comes", number = moment + 1));
        return Vec::new();
    };
    app.drive(|playback| {
        playback.follow = None;
        playback.run_mut().seek_position(stop.position);
        if stop.is_event {
            playback.step();
        } else {
            playback.run_mut().run_until(stop.time);
        }
    });
    stop.lit
}

/// One step on or back, into the neighbouring lesson if need be.
pub fn turn(app: &App, forwards: bool) {
    let catalogue = app.lessons().catalogue.borrow().clone();
    let lessons = catalogue.as_ref().map_or(&[][..], |catalogue| &catalogue.lessons);
    let beside = |place: usize| if forwards { Some(place + 1) } else { place.checked_sub(1) };
    let place = match view(app) {
        Some(View::Lesson(sitting)) => {
            let steps = sitting.lesson.steps();
            let next = steps.iter().position(|step| *step == sitting.step).and_then(beside);
            if let Some(step) = next.and_then(|next| steps.get(next)) {
                return go(app, *step);
            }
            lessons.iter().position(|lesson| lesson.id == sitting.source).and_then(beside)
        }
        Some(View::Path(_)) => forwards.then_some(0),
        Some(View::Checklist(_)) if !forwards => beside(lessons.len()),
        _ => return,
    };
    let step = if forwards { Step::Predict } else { Step::Remember };
    let address = match place.map(|place| lessons.get(place)) {
        Some(Some(lesson)) => Address::Lesson { source: lesson.id.clone(), step },
        Some(None) => Address::Checklist,
        None => Address::Path,
    };
    visit(app, address);
}
