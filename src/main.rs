//! Natively, the `hopscope` command. For the web, this is the wasm file, and the library's exports are its entry points.

#[cfg(target_arch = "wasm32")]
use hopscope as _;

/// Smaller and faster than the standard allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[cfg(target_arch = "wasm32")]
fn main() {}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    hopscope::cli::main()
}
