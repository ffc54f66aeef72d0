//! The document: its types, and how it is read, checked, written and shared.

mod model;

pub use model::*;
