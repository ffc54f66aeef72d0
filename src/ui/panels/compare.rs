//! Two designs side by side, on one clock.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_render::{AnimationFrame, request_animation_frame};

use super::charts::expectations;
use super::dom::{El, el, row, says, sign, table};
use super::screen::Screen;
use super::{Command, Cx, Memory};
use crate::lesson::{Example, examples};
use crate::phrase;
use crate::scenario::Scenario;
use crate::scene::playback::Mode;
use crate::sim::figures::{Pair, Trend, differences, figure_name, figure_value};
use crate::sim::{Run, Time};
use crate::ui::app::{App, Topic};
use crate::ui::controls::{Icon, button};
use crate::words::Language;

/// Real milliseconds: of simulating each side in a frame, and between redraws of the table.
const WORK: f64 = 6.0;
const REPORT_EVERY: f64 = 250.0;
/// Skipping ahead stops after this many events, since some runs never end.
const MOST_SKIPPED: u64 = 1_000_000;

/// What the open scenario is compared with.
pub enum Rival {
    /// The scenario as it was; the open one is the change.
    Fork(Scenario),
    /// The example is the change, for as long as a scenario with this title is open.
    Example(Example, String),
}

pub type Control = fn(&Rc<Race>, &App);

pub struct Race {
    pair: Pair,
    language: Language,
    /// The revision of the open design, and the number of its actions, that `pair` was last held against.
    source: Cell<(u64, usize)>,
    screens: [Screen; 2],
    speed: Cell<f64>,
    /// While it skips ahead: the virtual time that the next frame tries to pass, and the position at which to stop.
    skipping: Cell<Option<(Time, u64)>>,
    /// The frame that is due, while it plays.
    frame: RefCell<Option<AnimationFrame>>,
    last_frame: Cell<Option<f64>>,
    last_report: Cell<f64>,
}

impl Race {
    fn new(app: &App, pair: Pair) -> Self {
        let screens = [&pair.before, &pair.after].map(|side| Screen::new(app, side.clone()));
        screens.iter().for_each(|screen| screen.playback.borrow_mut().mode = Mode::Flow);
        Self {
            pair,
            language: app.language(),
            source: Cell::default(),
            screens,
            speed: 1.0.into(),
            skipping: Cell::default(),
            frame: RefCell::default(),
            last_frame: Cell::default(),
            last_report: Cell::default(),
        }
    }

    fn read<T>(&self, figure: fn(&Run) -> T) -> [T; 2] {
        self.screens.each_ref().map(|screen| figure(screen.playback.borrow().run()))
    }

    /// The time of the side that is further behind, of those with more to do.
    fn clock(&self) -> Option<Time> {
        let going = |run: &Run| (run.next_due().is_some() && run.stall().is_none()).then(|| run.now());
        self.read(going).into_iter().flatten().min()
    }

    fn toggle(self: &Rc<Self>, app: &App) {
        if self.frame.borrow().is_some() { self.pause(app) } else { self.schedule(app) }
    }

    fn pause(&self, app: &App) {
        // One side may have run out of time in the last frame. The table must be of one moment.
        let [one, other] = self.read(Run::now);
        if let Some(clock) = self.clock().filter(|_| one != other) {
            self.screens.iter().for_each(|screen| screen.drive(&|playback| _ = playback.run_mut().seek(clock)));
        }
        self.frame.take();
        self.skipping.take();
        self.last_frame.take();
        app.notify(Topic::Run);
    }

    fn reset(self: &Rc<Self>, app: &App) {
        self.replace_runs(Run::new);
        self.pause(app);
    }

    fn replace_runs(&self, start: fn(Scenario) -> Run) {
        for screen in &self.screens {
            screen.drive(&|playback| *playback.run_mut() = start(playback.run().scenario().clone()));
        }
    }

    /// It starts again without history, which is faster and keeps two long runs within memory.
    fn skip(self: &Rc<Self>, app: &App) {
        let [one, other] = self.read(Run::position);
        self.replace_runs(Run::without_history);
        self.skipping.set(Some((1000, one.max(other) + MOST_SKIPPED)));
        self.schedule(app);
    }

    fn schedule(self: &Rc<Self>, app: &App) {
        let (race, app) = (Rc::downgrade(self), app.clone());
        self.frame.replace(Some(request_animation_frame(move |time| {
            drop(race.upgrade().inspect(|race| race.pass(&app, time)))
        })));
    }

    fn pass(self: &Rc<Self>, app: &App, time: f64) {
        let Some(clock) = self.clock().filter(|_| self.screens[0].is_shown()) else { return self.pause(app) };
        let elapsed = self.last_frame.replace(Some(time)).map_or(16.0, |last| (time - last).clamp(1.0, 100.0));
        let leap = self.skipping.get().map_or((elapsed * self.speed.get()).round() as Time, |(leap, _)| leap);
        let target = clock + leap;
        for screen in &self.screens {
            screen.drive(&|playback| {
                let deadline = js_sys::Date::now() + WORK;
                playback.speed = target.saturating_sub(playback.run().now()) as f64 / elapsed;
                playback.play();
                playback.tick(elapsed, &|| js_sys::Date::now() < deadline);
                playback.pause();
            });
        }
        if let Some((leap, end)) = self.skipping.get() {
            if self.read(Run::position).into_iter().any(|position| position > end) {
                return self.pause(app);
            }
            let kept_up = self.clock().is_none_or(|clock| clock + 1 >= target);
            self.skipping.set(Some((if kept_up { leap * 2 } else { leap / 2 + 1 }, end)));
        }
        self.schedule(app);
        if time - self.last_report.get() > REPORT_EVERY {
            self.last_report.set(time);
            app.notify(Topic::Run);
        }
    }
}

pub fn view(cx: &Cx, state: &mut Memory) -> El {
    let panel = el("div", "panel").set("data-panel", "compare");
    let title = &cx.run.scenario().title;
    state.rival.take_if(|rival| matches!(&**rival, Rival::Example(_, chosen_for) if chosen_for != title));
    let Some(rival) = &state.rival else { return panel.with(invitation(cx)) };
    let (source, language) = ((cx.app.revision(), cx.run.scenario().actions.len()), cx.app.language());
    let kept = state.race.take().filter(|race| race.language == language);
    let race = match kept {
        Some(race) if race.source.get() == source => race,
        kept => {
            let pair = match &**rival {
                Rival::Fork(fork) => Pair::new(fork, cx.run.scenario()),
                Rival::Example(example, _) => {
                    Pair::new(cx.run.scenario(), &example.scenario(language).unwrap_or_default())
                }
            };
            let race = kept.filter(|race| race.pair == pair).unwrap_or_else(|| Rc::new(Race::new(cx.app, pair)));
            race.source.set(source);
            race
        }
    };
    let names = match &**rival {
        Rival::Fork(_) => [phrase!("compare-fork"), phrase!("compare-current", side = "after")],
        Rival::Example(example, _) => {
            [phrase!("compare-current", side = "before"), phrase!("compare-example", title = example.title(language))]
        }
    };
    let mut sides = el("div", "sides");
    for (screen, name) in race.screens.iter().zip(names) {
        let playback = screen.playback.borrow();
        let stall = playback.run().stall().map(|stall| says("p", "callout", &cx.say(stall.phrase())));
        let side = el("section", "").with(says("h3", "", &cx.say(name))).html(screen.view()).maybe(stall);
        sides = sides.with(side.maybe(expectations(cx, "expect-title", playback.run())));
    }
    let is_unchanged = race.pair.before == race.pair.after;
    let notes = race.pair.notes.iter().take(3).cloned().chain(is_unchanged.then(|| phrase!("compare-unchanged")));
    let notes: Vec<String> = notes.map(|note| cx.say(note)).collect();
    let panel = panel
        .with(controls(cx, &race).maybe((!notes.is_empty()).then(|| says("p", "callout", &notes.join(" ")))))
        .with(sides.with(results(cx, &race)));
    state.race = Some(race);
    panel
}

fn invitation(cx: &Cx) -> El {
    let (language, title) = (cx.app.language(), &cx.run.scenario().title);
    let rival = |example: Example| Command::Compare(Some(Rc::new(Rival::Example(example, title.clone()))));
    let all = examples();
    let open = all.iter().find(|example| example.title(language) == *title);
    let mut choices = el("div", "row").button(cx.button("compare-fork-it", Command::Fork).class("primary"));
    for sibling in all.iter().filter(|other| open.is_some_and(|open| open.id() == other.id() && open != *other)) {
        let label = cx.say(phrase!("compare-with", title = sibling.title(language)));
        choices = choices.button(button(label, cx.on(rival(*sibling))));
    }
    el("div", "invitation").with(says("h2", "", &cx.text("compare-title"))).with(cx.note("compare-about")).with(choices)
}

fn controls(cx: &Cx, race: &Rc<Race>) -> El {
    let control = |id, icon, change| cx.button(id, Command::Race(race.clone(), change)).icon(icon);
    let (clock, is_playing) = (race.clock(), race.frame.borrow().is_some());
    let (play, icon) = if is_playing { ("compare-pause", Icon::PAUSE) } else { ("compare-play", Icon::PLAY) };
    let speeds: [(f64, Control); 3] = [
        (1.0, |race, _| race.speed.set(1.0)),
        (10.0, |race, _| race.speed.set(10.0)),
        (60.0, |race, _| race.speed.set(60.0)),
    ];
    let chosen = speeds.iter().position(|(speed, _)| *speed == race.speed.get());
    let speeds = speeds.map(|(speed, set)| (format!("{speed}×"), Command::Race(race.clone(), set)));
    let [one, other] = race.read(|run| run.books().last_event_at);
    let time = clock.map_or_else(
        || cx.say(phrase!("compare-over", time = crate::scenario::Ms(one.max(other)))),
        |now| cx.time(now),
    );
    el("div", "row filters")
        .button(control(play, icon, Race::toggle).class("small primary").disabled(clock.is_none()))
        .button(control("compare-finish", Icon::SKIP, Race::skip).disabled(clock.is_none()))
        .button(control("compare-reset", Icon::RESET, Race::reset))
        .html(cx.choice("compare-speed", speeds.into(), chosen))
        .with(says("time", "muted spacer", &time))
        .button(cx.button("compare-end", Command::Compare(None)).class("small quiet").icon(Icon::CLOSE))
}

fn results(cx: &Cx, race: &Race) -> El {
    let [before, after] = race.screens.each_ref().map(|screen| screen.playback.borrow());
    let mut body = el("tbody", "");
    for difference in differences(before.run(), after.run()) {
        let [one, other] =
            [difference.before, difference.after].map(|value| cx.say(figure_value(difference.figure, value)));
        let verdict = match difference.trend {
            Trend::Better => Some(sign(Some(true), &cx.text("compare-better"))),
            Trend::Worse => Some(sign(Some(false), &cx.text("compare-worse"))),
            Trend::Same | Trend::Different => None,
        };
        let change = says("td", "", &difference.change().map(|change| cx.say(change)).unwrap_or_default());
        let line = row(&[&cx.say(figure_name(difference.figure)), &one, &other]).with(change.maybe(verdict));
        body = body.with(line.set("data-row", difference.figure.word()));
    }
    let headings = ["compare-figure", "compare-left", "compare-right", "compare-change"].map(|id| cx.text(id));
    table("grid differences", &headings.each_ref().map(String::as_str), body)
}
