//! Natively, the `hopscope` command. For the web, this is the wasm file, and the library's exports are its entry points.

#[cfg(target_arch = "wasm32")]
use hopscope as _;

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    hopscope::cli::main()
}
