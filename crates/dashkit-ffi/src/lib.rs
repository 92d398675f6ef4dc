//! dashkit's C API. `include/dashkit.h` and `csharp/Native.g.cs` are generated from this crate.
//!
//! # Safety
//! One contract holds for every function. A pointer is null, which is an error unless the function
//! says otherwise, or it points to as many values as its count says. Text is UTF-8 that ends in a
//! zero byte. A handle has not been freed, and one thread at a time uses a game.
#![allow(unsafe_code, reason = "this crate is the C boundary")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod character;
mod event;
mod game;
mod input;
mod level;
mod moveset;
mod names;
mod pointer;
mod saving;
mod status;
mod vector;
mod world;

pub use character::*;
pub use event::*;
pub use game::*;
pub use input::*;
pub use level::*;
pub use moveset::*;
pub use saving::*;
pub use status::*;
pub use vector::*;
pub use world::*;

/// The version of the functions and structs in the header. It changes whenever a program built
/// against the last one could not use this library.
pub const DK_ABI_VERSION: u32 = 1;

/// The `DK_ABI_VERSION` that this library was built with. Compare the two at start-up.
#[unsafe(no_mangle)]
pub extern "C" fn dk_abi_version() -> u32 {
    DK_ABI_VERSION
}
