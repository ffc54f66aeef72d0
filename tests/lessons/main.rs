#![cfg(not(target_arch = "wasm32"))]

mod examples;
mod files;
mod goals;
mod lessons;
