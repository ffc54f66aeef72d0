//! What to take away: the points, the settings' real names, and the solution as client code.

use yew::prelude::*;

use super::session::{Sitting, update};
use super::{element, group, prose};
use crate::scenario::NodeId;
use crate::scenario::export::{Client, excerpt};
use crate::ui::app::App;
use crate::ui::controls::button;

pub fn view(app: &App, sitting: &Sitting) -> Vec<Html> {
    let (summary, solution) = (&sitting.lesson.remember, &sitting.lesson.task.solution.scenario);
    let points = summary.points.iter().map(|point| element("li", "", prose(app, point))).collect();
    let settings = summary.settings.iter().map(|name| element("code", "", name.into())).collect();
    let mut parts = vec![group("ul", "lesson-points", points), group("p", "row", settings)];
    let nodes = summary.code.iter().filter_map(|node| NodeId::parse(node));
    let code: Vec<_> = nodes.filter_map(|node| excerpt(solution, &node, sitting.client, app.language())).collect();
    if !code.is_empty() {
        let tab = |client: &Client| {
            let client = *client;
            let choose = app.on(move |app| update(app, &|sitting| sitting.client = client));
            button(client.title().to_owned(), choose).pressed(client == sitting.client).view()
        };
        parts.push(group("div", "segments", Client::ALL.iter().map(tab).collect()));
        parts.push(html! { <pre tabindex="0" aria-live="off">{ code.join("\n") }</pre> });
    }
    parts
}
