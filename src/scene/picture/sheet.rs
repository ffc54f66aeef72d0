//! The card around a pictured diagram: the title above, the narration and the ledger below.

use super::{Caption, Theme, markup};
use crate::phrase;
use crate::scenario::Scenario;
use crate::scene::{Element, Font, Rect, Scene, draw};

const STYLES: [&str; 3] = [
    include_str!("../../../www/styles/palette.css"),
    include_str!("../../../www/styles/diagram.css"),
    include_str!("../../../www/styles/picture.css"),
];

const LEAST_WIDTH: f64 = 760.0;
const MARGIN: f64 = 24.0;
const HEADER: f64 = 44.0;
const LINE: f64 = 22.0;
const MOST_LINES: usize = 4;
const LEDGER: f64 = 44.0;
/// The sizes of the title and the sentence in `picture.css`, against that of [`Font::Name`].
const TITLE_SCALE: f64 = 17.0 / 14.0;
const SENTENCE_SCALE: f64 = 15.0 / 14.0;

/// In the diagram's own coordinates.
pub struct Sheet<'a> {
    scenario: &'a Scenario,
    scene: &'a Scene,
    whole: Rect,
    footer_top: f64,
}

impl<'a> Sheet<'a> {
    /// With room for the longest of the sentences.
    pub fn new(scenario: &'a Scenario, scene: &'a Scene, sentences: &[&str]) -> Self {
        let drawn = scene.bounds().grow(10.0);
        let spare = ((LEAST_WIDTH - drawn.width()).max(0.0) / 2.0).ceil();
        let whole = Rect { left: drawn.left - spare, right: drawn.right + spare, top: drawn.top - HEADER, ..drawn };
        let mut sheet = Self { scenario, scene, whole, footer_top: drawn.bottom };
        let lines = sentences.iter().map(|sentence| sheet.lines(sentence).len()).max().unwrap_or(1);
        sheet.whole.bottom += 16.0 + lines as f64 * LINE + LEDGER;
        sheet
    }

    fn lines(&self, sentence: &str) -> Vec<String> {
        Font::Name.wrap(sentence, (self.whole.width() - 2.0 * MARGIN - 18.0) / SENTENCE_SCALE, MOST_LINES)
    }

    /// The clock, the sentence and the ledger.
    pub fn footer(&self, caption: &Caption) -> Vec<Element> {
        let (left, top) = (self.whole.left + MARGIN, self.footer_top + 28.0);
        let bullet = Element::new("circle", "bullet").measures(&[("cx", left + 4.0), ("cy", top - 5.0), ("r", 4.0)]);
        let lines = self.lines(&caption.sentence).into_iter().enumerate();
        let lines = lines.map(|(row, line)| Element::text("sentence", left + 18.0, top + row as f64 * LINE, line));
        let mut parts = vec![
            Element::text("clock", self.whole.right - MARGIN, self.whole.top + 33.0, &caption.clock),
            Element::new("g", caption.tone).with([bullet]).with(lines),
        ];
        let mut x = left + 18.0;
        for figure in &caption.figures {
            let class = format!("figure {} {}", figure.id, if figure.count == "0" { "none" } else { "some" });
            let spans = [
                Element::new("tspan", "count").says(&figure.count),
                Element::new("tspan", "").says(format!(" {}", figure.label)),
            ];
            parts.push(Element::text(&class, x, self.whole.bottom - 20.0, "").with(spans));
            x += Font::Name.width(&figure.label) + Font::Name.width(&figure.count).max(26.0) + 14.0;
        }
        parts
    }

    /// `caption` is of the moment that the description tells of. `live` goes over the diagram.
    pub fn document(&self, theme: Theme, caption: &Caption, live: Vec<Element>) -> String {
        let (whole, language) = (self.whole, self.scene.language);
        let title = match self.scenario.title.trim() {
            "" => language.text("caption-untitled"),
            title => title.to_owned(),
        };
        let heading = Font::Name.shorten(&title, (whole.width() - 2.0 * MARGIN - 130.0) / TITLE_SCALE);
        let card = whole.grow(-0.5);
        let tray = format!(
            "M{} {}H{}V{}q0 12-12 12H{}q-12 0-12-12Z",
            card.left,
            self.footer_top,
            card.right,
            card.bottom - 12.0,
            card.left + 12.0
        );
        let mut svg = Element::new("svg", "diagram picture")
            .set("xmlns", "http://www.w3.org/2000/svg")
            .set("viewBox", format!("{} {} {} {}", whole.left, whole.top, whole.width(), whole.height()))
            .measures(&[("width", whole.width()), ("height", whole.height())])
            .set("role", "img")
            .set("lang", language.code());
        if theme != Theme::Auto {
            svg = svg.set("data-theme", if theme == Theme::Dark { "dark" } else { "light" });
        }
        let svg = svg.with([
            Element::new("title", "").says(title),
            Element::new("desc", "").says(self.description(caption)),
            Element::new("style", "").says(STYLES.concat()),
            Element::rect("card", card, 12.0),
            Element::path("footer", tray),
            Element::text("heading", whole.left + MARGIN, whole.top + 33.0, heading),
        ]);
        markup::text(&svg.with(draw::diagram(self.scene)).with(live)) + "\n"
    }

    fn description(&self, caption: &Caption) -> String {
        let figures: Vec<_> = caption.figures.iter().map(|one| format!("{} {}", one.label, one.count)).collect();
        let said = phrase!(
            "caption-description",
            nodes = self.scene.nodes.len(),
            clock = &caption.clock,
            sentence = &caption.sentence,
            ledger = figures.join(", "),
        );
        format!("{} {}", self.scenario.description.trim(), said.say(self.scene.language)).trim_start().to_owned()
    }
}
