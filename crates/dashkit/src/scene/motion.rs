//! What a scene's words hold for the things that move.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::layout::{Path, Solid};
use crate::math::{self, Pose};

/// A moving solid's motion.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Placement {
    pub pose: Pose,
    pub previous: Pose,
    /// Where the host wants it after the next advance.
    pub wanted: Pose,
    /// Ticks into the path's period.
    pub clock: u32,
    /// Degrees of spin so far.
    pub turned: f32,
}

impl Placement {
    pub fn advance(&mut self, solid: &Solid, period: f64, dt: f32) {
        self.previous = self.pose;
        if solid.path == Path::Host {
            self.pose = self.wanted;
            return;
        }
        let resting = self.clock == 0 && matches!(solid.path, Path::Zip { .. });
        if !resting {
            // A period is a whole number of ticks, so that the scene's states repeat.
            let ticks = math::max(libm::round(period / f64::from(dt)), 1.0);
            self.clock = self.clock.wrapping_add(1) % ticks as u32;
            let offset = solid.path.offset(period * f64::from(self.clock) / ticks);
            self.pose.position = solid.collider.pose.position + offset;
        }
        if solid.spin != Vec3::ZERO {
            self.turned = (self.turned + solid.spin.length() * dt) % 360.0;
            let turn = math::rotation(math::unit(solid.spin), self.turned);
            self.pose.rotation = turn * solid.collider.pose.rotation;
        }
    }
}

/// A crystal's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Loose {
    /// The middle of its base.
    pub position: Vec3,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its mover's memory.
    pub(crate) support: Vec3,
    /// Ticks for which it floats and cannot be picked up.
    pub(crate) released: u16,
    pub(crate) fate: Fate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Fate(u16);

impl Fate {
    pub const LOOSE: Self = Self(0);
    pub const HELD: Self = Self(1);
    pub const LOST: Self = Self(2);
}

impl Loose {
    /// Whether it can be picked up.
    pub fn is_free(&self) -> bool {
        self.fate == Fate::LOOSE && self.released == 0
    }
}
