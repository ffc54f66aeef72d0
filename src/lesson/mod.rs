//! The examples, and the lessons that are built on them.

mod example;

pub use example::{Example, examples};
