//! Gamepads. Any that is plugged in plays, in the layout of an Xbox pad.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod source;

use dashkit::{Keys, Vec2};
pub use source::Pads;

/// What is held. Sticks have y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub keys: Keys,
    pub left: Vec2,
    pub right: Vec2,
    pub rewind: bool,
    pub restart: bool,
}
