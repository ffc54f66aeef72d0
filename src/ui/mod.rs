//! The page.

mod embed;
pub mod stage;

#[cfg(feature = "app")]
mod app;
#[cfg(feature = "app")]
mod browser;
#[cfg(feature = "app")]
mod controls;
#[cfg(feature = "app")]
mod editor;
#[cfg(feature = "app")]
mod lessons;
#[cfg(feature = "app")]
mod panels;
#[cfg(feature = "app")]
mod shell;
