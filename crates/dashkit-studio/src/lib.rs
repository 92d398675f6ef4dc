//! Play, tune, rewind and solve dashkit movement in one window, native or in a browser.
//!
//! A game with abilities of its own gets a studio that knows them from a `main` of its own:
//!
//! ```no_run
//! # use dashkit::abilities::AirJump as Glide;
//! fn main() -> std::process::ExitCode {
//!     dashkit_studio::run(dashkit::Registry::default().with::<Glide>("glide"))
//! }
//! ```
#![allow(
    clippy::disallowed_methods,
    reason = "the studio only draws and makes inputs, and inputs are recorded exactly"
)]

mod controls;
mod host;
mod launch;
mod panels;
mod project;
mod search;
mod studio;
mod theme;
mod view;
mod window;

pub use launch::Launch;
pub use studio::Studio;
pub use window::run;
