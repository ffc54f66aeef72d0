//! The situation, and the question that the simulation answers.

use yew::prelude::*;

use super::session::{Sitting, sitting, update};
use super::{TICK, element, group, prose};
use crate::lesson::{Choice, Step};
use crate::scenario::NodeId;
use crate::ui::app::App;
use crate::ui::controls::{Icon, button, truth};
use crate::words::grouped;

/// Keeps the diagram in step with the answer: it takes clicks, and lights what is picked or right.
pub fn mirror(app: &App) {
    let Some(sitting) = sitting(app).filter(|it| it.step == Step::Predict && it.lesson.predict.pick.is_some()) else {
        return;
    };
    let candidates = sitting.lesson.candidates();
    let lit: Vec<_> =
        sitting.right.as_ref().unwrap_or(&sitting.picked).iter().map(|at| candidates[*at].clone()).collect();
    let picking = app.with(Box::new(move |app, node: NodeId| {
        candidates.iter().position(|candidate| *candidate == node).into_iter().for_each(|place| choose(app, place));
    }));
    update(app, &|sitting| sitting.lit.clone_from(&lit));
    app.set(|state| (state.highlight.nodes, state.picking) = (lit, sitting.right.is_none().then_some(picking)));
}

fn choose(app: &App, place: usize) {
    update(app, &|sitting| match sitting.picked.iter().position(|picked| *picked == place) {
        _ if sitting.right.is_some() => {}
        Some(index) => drop(sitting.picked.remove(index)),
        None => {
            sitting.picked.push(place);
            if sitting.lesson.predict.pick.is_none() {
                sitting.reveal();
            }
        }
    });
    mirror(app);
}

pub fn reveal(app: &App) {
    update(app, &Sitting::reveal);
    mirror(app);
}

pub fn view(app: &App, sitting: &Sitting) -> Vec<Html> {
    let (lesson, predict) = (&sitting.lesson, &sitting.lesson.predict);
    let said = |choice: &Choice| match &choice.say {
        Some(text) => prose(app, text),
        None => grouped(choice.is.unwrap_or(0)).into(),
    };
    let mut labels: Vec<_> = predict.choices.iter().map(said).collect();
    labels.extend(lesson.candidates().into_iter().map(|node| Html::from(node.name)));
    let is_short = predict.choices.iter().all(|choice| choice.say.is_none());
    let options = labels.into_iter().enumerate().map(|(place, label)| option(app, sitting, place, label)).collect();
    let mut parts = vec![
        element("p", "", prose(app, &lesson.situation)),
        element("p", "lesson-ask", prose(app, &predict.ask)),
        group("div", if is_short { "lesson-options short" } else { "lesson-options" }, options),
    ];
    if predict.pick.is_some() {
        let submit = button(app.text("learn-submit"), app.on(reveal));
        let hint = element("span", "muted", app.text("learn-pick").into());
        let class = if sitting.right.is_none() { "primary" } else { "" };
        parts.push(group("div", "row lesson-aside", vec![submit.class(class).view(), hint]));
    }
    if let Some(right) = &sitting.right {
        let is_right = right.len() == sitting.picked.len() && right.iter().all(|place| sitting.picked.contains(place));
        let (class, word) = match is_right {
            true => ("lesson-result right", "learn-right"),
            false if sitting.picked.is_empty() => ("lesson-result", "learn-answer"),
            false => ("lesson-result", "learn-wrong"),
        };
        let told = vec![element("strong", "", app.text(word).into()), element("p", "", prose(app, &predict.why))];
        parts.push(group("div", class, told));
    }
    parts
}

fn option(app: &App, sitting: &Sitting, place: usize, label: Html) -> Html {
    let is_picked = sitting.picked.contains(&place);
    let judged = match &sitting.right {
        Some(right) if right.contains(&place) => Some(("right", TICK, "learn-is-right")),
        Some(_) if is_picked => Some(("wrong", Icon::CLOSE, "learn-is-wrong")),
        _ => None,
    };
    html! {
        <button type="button" class={judged.map(|(class, ..)| class)} aria-pressed={truth(is_picked)}
            onclick={app.on(move |app| choose(app, place)).reform(|_| ())}>
            { element("span", "", label) }
            { judged.map(|(_, icon, id)| group("span", "", vec![icon.view(), element("span", "unseen", app.text(id).into())])) }
        </button>
    }
}
