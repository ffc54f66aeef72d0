//! A RabbitMQ simulator that accounts for every message and says why.

#[doc(hidden)]
pub mod words;

#[doc(hidden)]
pub mod broker;

#[doc(hidden)]
pub mod scenario;

#[doc(hidden)]
pub mod sim;

#[doc(hidden)]
pub mod advice;

#[doc(hidden)]
pub mod lesson;

#[doc(hidden)]
pub mod scene;

#[cfg(all(target_arch = "wasm32", feature = "embed"))]
mod ui;

#[cfg(target_arch = "wasm32")]
mod js;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
