//! A drawing as data, which the page turns into DOM nodes and an export into text.

use super::geometry::short;

/// An SVG element. Attribute values and text are plain: whoever writes them out escapes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub tag: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    /// An element has text or children, never both.
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn new(tag: &'static str, class: &str) -> Self {
        let element = Self { tag, ..Self::default() };
        if class.is_empty() { element } else { element.set("class", class) }
    }

    #[must_use]
    pub fn set(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.attributes.push((name, value.into()));
        self
    }

    /// Sets numbers, to a tenth.
    #[must_use]
    pub fn measures(mut self, measures: &[(&'static str, f64)]) -> Self {
        for (name, value) in measures {
            self.attributes.push((name, short((value * 10.0).round() / 10.0)));
        }
        self
    }

    #[must_use]
    pub fn says(mut self, text: impl Into<String>) -> Self {
        self.text = text.into();
        self
    }

    #[must_use]
    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub fn text(class: &str, x: f64, y: f64, text: impl Into<String>) -> Self {
        Self::new("text", class).measures(&[("x", x), ("y", y)]).says(text)
    }

    pub fn rect(class: &str, rect: super::Rect, radius: f64) -> Self {
        let measures =
            [("x", rect.left), ("y", rect.top), ("width", rect.width()), ("height", rect.height()), ("rx", radius)];
        Self::new("rect", class).measures(&measures)
    }

    pub fn path(class: &str, data: impl Into<String>) -> Self {
        Self::new("path", class).set("d", data)
    }
}
