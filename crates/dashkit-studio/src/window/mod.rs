//! The studio in a window of its own, or in a page.

#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod platform;

use std::process::ExitCode;

use dashkit::Registry;

/// Runs the studio with the abilities of `registry`.
///
/// Natively it reads the command line, opens a window and returns when that closes. On the web
/// it starts in the page's `<canvas id="studio">` and returns at once.
pub fn run(registry: Registry) -> ExitCode {
    platform::run(registry)
}
