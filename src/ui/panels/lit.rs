//! Lets a panel light up what it speaks of in the diagram.

use yew::prelude::*;

use crate::ui::app::{Highlight, use_app};

/// For as long as it is rendered.
pub fn lit(highlight: Highlight) -> Html {
    html! { <Lit {highlight} /> }
}

#[derive(Properties, PartialEq)]
struct LitProps {
    highlight: Highlight,
}

#[component]
fn Lit(props: &LitProps) -> Html {
    let app = use_app(&[]);
    use_effect_with(props.highlight.clone(), move |highlight| {
        let highlight = highlight.clone();
        app.set(|state| state.highlight = highlight.clone());
        move || {
            if app.state().highlight == highlight {
                app.set(|state| state.highlight = Highlight::default());
            }
        }
    });
    Html::default()
}
