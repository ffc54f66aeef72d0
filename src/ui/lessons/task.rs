//! The task: its goals, the check, hints and the solution.

use std::rc::Rc;

use yew::prelude::*;

use super::catalogue;
use super::session::{Sitting, sitting, titled, update};
use super::{TICK, element, group, prose};
use crate::lesson::{Goal, Measured, SEEDS, Step, Verdict};
use crate::phrase;
use crate::scenario::Scenario;
use crate::ui::app::storage::{self, Slot};
use crate::ui::app::{App, Side};
use crate::ui::browser;
use crate::ui::controls::{Icon, button};
use crate::words::Phrase;

/// Wide enough for the lesson, the diagram and the settings at once.
const ROOMY: &str = "(min-width: 1200px)";

/// An attempt is saved like any other work. This is the key of its id.
fn work_key(sitting: &Sitting) -> String {
    format!("lesson.{}{}", if sitting.is_built_in() { "" } else { "own." }, sitting.lesson.id)
}

pub fn remember_work(app: &App) {
    if let (Some(sitting), Some(id)) = (sitting(app).filter(|it| it.step == Step::Task), app.open_work_id()) {
        storage::put(&work_key(&sitting), &id);
    }
}

/// Goes on from the last attempt, if there was one.
pub fn begin(app: &App, sitting: &Sitting) {
    let start = || titled(app, &sitting.lesson, &sitting.lesson.task.start.scenario);
    match storage::get(&work_key(sitting)).and_then(|id| Slot::read(&id)).filter(|_| !app.state().storage_failed) {
        Some(slot) => app.open_work(slot),
        None => app.open(sitting.draft.as_deref().cloned().unwrap_or_else(start)),
    }
    app.set(|state| state.side = browser::matches(ROOMY).then_some(Side::Settings));
}

/// Says whether it passed.
fn judge(app: &App, open: &Sitting) -> bool {
    let (verdict, revision) = (Rc::new(open.lesson.task.check(&app.design())), app.revision());
    update(app, &|sitting| (sitting.verdict, sitting.answers) = (Some((revision, verdict.clone())), open.answers + 1));
    verdict.passed
}

fn check(app: &App) {
    browser::commit_typing();
    let Some(open) = sitting(app) else { return };
    if judge(app, &open) && open.is_built_in() && !catalogue::progress().has_passed(&open.source) {
        catalogue::record(&|progress| progress.passed.push(open.source.clone()));
    }
}

/// One more hint, or after the last of them the solution.
pub fn help(app: &App) {
    let Some(open) = sitting(app) else { return };
    let task = &open.lesson.task;
    update(app, &|sitting| sitting.help = task.hints.len().min(sitting.help) + 1);
    if open.help >= task.hints.len() {
        take_up(app, &task.solution.scenario);
        judge(app, &open);
    }
}

/// As an edit, so that Undo brings back the learner's own design.
fn take_up(app: &App, design: &Scenario) {
    if let Some(open) = sitting(app) {
        app.restart_with(titled(app, &open.lesson, design));
        app.narrow(None);
        update(app, &|sitting| sitting.verdict = None);
    }
}

pub fn view(app: &App, sitting: &Sitting) -> Vec<Html> {
    let (lesson, task) = (sitting.lesson.clone(), &sitting.lesson.task);
    let verdict = sitting.verdict.as_ref().map(|(_, verdict)| verdict);
    let current = verdict.filter(|_| sitting.verdict.as_ref().is_some_and(|(checked, _)| *checked == app.revision()));
    let goals = task.goals.iter().enumerate().map(|(at, it)| goal(app, it, current.and_then(|all| all.goals.get(at))));
    let help_label = if sitting.help < task.hints.len() { "learn-hint" } else { "learn-solution" };
    let start_again = app.on(move |app| take_up(app, &lesson.task.start.scenario));
    // Leaving a field commits it, which would move the button from under the pointer before the click.
    let onmousedown = |event: MouseEvent| event.prevent_default();
    let mut buttons = vec![
        html! { <span {onmousedown}>{ button(app.text("learn-check"), app.on(check)).class("primary").view() }</span> },
        button(app.text(help_label), app.on(help)).view(),
        button(app.text("learn-again"), start_again).only(Icon::RESET).class("quiet").view(),
    ];
    if app.state().side.is_none() && !app.state().presenting {
        let open_settings = app.on(|app| app.set(|state| state.side = Some(Side::Settings)));
        buttons.push(button(app.text("ui-settings"), open_settings).icon(Icon::PANEL).class("quiet").view());
    }
    let mut parts = vec![
        element("p", "lesson-ask", prose(app, &task.ask)),
        group("ul", "lesson-goals", goals.collect()),
        group("div", "row", buttons),
    ];
    // What went wrong stays up while it is being put right; a pass does not outlive an edit.
    parts.extend(
        verdict.filter(|verdict| current.is_some() || !verdict.passed).map(|it| result(app, it, current.is_some())),
    );
    for (number, text) in task.hints.iter().chain([&task.why]).take(sitting.help).enumerate() {
        let title = if number < task.hints.len() {
            phrase!("learn-hint-number", number = number + 1)
        } else {
            phrase!("learn-solved")
        };
        let told = vec![element("strong", "", app.say(&title).into()), element("p", "", prose(app, text))];
        parts.push(group("div", "lesson-hint", told));
    }
    parts
}

fn goal(app: &App, goal: &Goal, measured: Option<&Measured>) -> Html {
    let judged =
        |class, icon: Icon, id| group("span", class, vec![icon.view(), element("span", "unseen", app.text(id).into())]);
    let mark = match measured {
        Some(measured) if measured.holds => judged("lesson-mark right", TICK, "learn-met"),
        Some(_) => judged("lesson-mark wrong", Icon::CLOSE, "learn-missed"),
        None => element("span", "lesson-mark", Html::default()),
    };
    let missed = measured.filter(|measured| !measured.holds);
    let value = missed.map(|missed| app.say(&phrase!("learn-measured", value = missed.value.clone())));
    let words = vec![prose(app, &goal.say), element("small", "", value.unwrap_or_default().into())];
    group("li", "", vec![mark, group("span", "", words)])
}

fn result(app: &App, verdict: &Rc<Verdict>, is_current: bool) -> Html {
    let (class, title) = match (verdict.passed, is_current) {
        (true, _) => ("lesson-result right", phrase!("learn-passed", seeds = SEEDS)),
        (false, true) => ("lesson-result wrong", phrase!("learn-not-yet")),
        (false, false) => ("lesson-result", phrase!("learn-last-check")),
    };
    let line = |line: &Phrase| element("li", "", app.say(line).into());
    let lines = verdict.restored.iter().chain(&verdict.story).map(line).collect();
    let mut parts = vec![element("strong", "", app.say(&title).into()), group("ul", "", lines)];
    if is_current && verdict.first_loss.is_some() {
        let verdict = verdict.clone();
        parts.push(
            button(app.text("learn-show-loss"), app.on(move |app| show_loss(app, &verdict))).class("small").view(),
        );
    }
    group("div", class, parts)
}

fn show_loss(app: &App, verdict: &Verdict) {
    let Some((scenario, event)) = &verdict.first_loss else { return };
    if *app.scenario() != *scenario {
        app.restart_with(scenario.clone());
        let revision = app.revision();
        update(app, &|sitting| sitting.verdict.iter_mut().for_each(|(checked, _)| *checked = revision));
    }
    app.drive(|playback| {
        playback.follow = None;
        playback.run_mut().seek_position(*event);
        playback.step();
    });
}
