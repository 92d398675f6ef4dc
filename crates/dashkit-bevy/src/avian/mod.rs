//! [Avian](https://docs.rs/avian3d)'s colliders as the geometry that characters move through.
//!
//! Turn it on with `DashkitPlugin::with_avian2d` or `DashkitPlugin::with_avian3d`, and leave
//! Avian in its usual schedule, `FixedPostUpdate`.
#![allow(clippy::duplicate_mod, reason = "`either` is compiled once for each dimension")]

#[cfg(feature = "avian2d")]
mod dim2;
#[cfg(feature = "avian3d")]
mod dim3;

use bevy_ecs::prelude::*;
use dashkit::world::Tag;

/// How characters and Avian's bodies meet.
#[derive(Resource, Clone, Copy, Debug)]
pub struct AvianSettings {
    /// The bits of Avian's collision layers whose members block characters. By default, all.
    pub blocked_by: u32,
    /// The mass with which a character pushes dynamic bodies, in Avian's units. At 0 it pushes
    /// none. The default is 1: that of a cubic metre at Avian's default density.
    pub mass: f32,
}

impl Default for AvianSettings {
    fn default() -> Self {
        Self { blocked_by: u32::MAX, mass: 1.0 }
    }
}

/// How one of Avian's colliders treats characters. Without this, it is plain solid ground.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// What it is made of. [`Tag::DEADLY`] kills.
    pub tag: Tag,
    /// Whether it only stops a character that comes down on it from above.
    pub one_way: bool,
}
