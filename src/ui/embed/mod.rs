//! Diagrams outside the playground.

#[cfg(not(feature = "app"))]
mod player;
#[cfg(feature = "app")]
mod png;

#[cfg(feature = "app")]
pub use png::png;
