//! The frame around a lesson's steps.

use yew::prelude::*;

use super::session::{Sitting, go, turn};
use super::{NEXT, PREVIOUS, element, group, predict, prose, remember, scrolling, task};
use crate::lesson::Step;
use crate::phrase;
use crate::ui::app::App;
use crate::ui::controls::button;

const BEATS: [(Step, &str); 4] = [
    (Step::Predict, "learn-predict"),
    (Step::Watch(0), "learn-watch"),
    (Step::Task, "learn-task"),
    (Step::Remember, "learn-remember"),
];

pub fn view(app: &App, sitting: &Sitting) -> Html {
    let beat = |(step, id): (Step, &str)| {
        button(app.text(id), app.on(move |app| go(app, step))).pressed(step.word() == sitting.step.word()).view()
    };
    let (parts, is_done) = match sitting.step {
        Step::Predict => (predict::view(app, sitting), sitting.right.is_some()),
        Step::Watch(moment) => (watch(app, sitting, moment), true),
        Step::Task => (task::view(app, sitting), sitting.verdict.as_ref().is_some_and(|(_, verdict)| verdict.passed)),
        Step::Remember => (remember::view(app, sitting), true),
    };
    let onward = match sitting.step {
        Step::Remember if sitting.is_built_in() => "learn-next-lesson",
        Step::Remember => "learn-all",
        _ if is_done => "learn-next",
        _ => "learn-skip",
    };
    let back = button(app.text("learn-back"), app.on(|app| turn(app, false))).icon(PREVIOUS).class("quiet");
    let next = button(app.text(onward), app.on(|app| turn(app, true))).icon(NEXT);
    let page = format!(
        "{}/{}",
        sitting.lesson.id,
        sitting.lesson.steps().iter().position(|it| *it == sitting.step).unwrap_or(0)
    );
    html! {
        <>
            { group("div", "segments", BEATS.map(beat).into()) }
            { scrolling(page, parts) }
            { group("footer", "", vec![back.view(), next.class(if is_done { "primary" } else { "quiet" }).view()]) }
        </>
    }
}

fn watch(app: &App, sitting: &Sitting, moment: usize) -> Vec<Html> {
    let moments = &sitting.lesson.moments;
    let count = phrase!("learn-moment", number = moment + 1, count = moments.len());
    let replay = button(app.text("learn-replay"), app.on(move |app| go(app, Step::Watch(moment))));
    vec![
        element("h3", "", app.say(&count).into()),
        element("p", "lesson-lead", prose(app, &moments[moment].say)),
        element("p", "muted lesson-aside", app.text("learn-explore").into()),
        element("div", "row lesson-aside", replay.class("small").view()),
    ]
}
