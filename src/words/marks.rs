//! The form that `build.rs` gives the Fluent files, which needs no parser in the wasm file.
//!
//! A catalogue is its messages in the order of their ids, each `id END pattern MESSAGE_END`. A
//! pattern is text, among which stand:
//!
//! - `VARIABLE name END particle END`, where the Korean particle may be empty;
//! - `SELECT name END`, then `VARIANT key END pattern` for each choice, the default last with an
//!   empty key, then `END`.

pub const VARIABLE: char = '\u{1}';
pub const SELECT: char = '\u{2}';
pub const VARIANT: char = '\u{3}';
pub const END: char = '\u{4}';
pub const MESSAGE_END: char = '\u{5}';
