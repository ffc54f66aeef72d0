//! Diagrams outside the playground.

#[cfg(not(feature = "app"))]
mod player;
#[cfg(feature = "app")]
mod png;

#[cfg(feature = "app")]
#[allow(unused_imports)]
pub use png::png;
