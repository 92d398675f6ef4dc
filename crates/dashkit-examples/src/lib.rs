//! What the example games share. Each is a binary:
//!
//! - `cargo run --release -p dashkit-examples --bin play`: one player, with [`dashkit::Pacer`].
//! - `cargo run --release -p dashkit-examples --bin duel`: two players, with rollback by `ggrs`.

pub mod duel;
#[path = "../../dashkit/examples/grapple/hook.rs"]
mod hook;
pub mod link;
pub mod screen;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/rollback.md")]
struct Manual;
