//! The swept mover: a capsule or a box against real geometry, in 3D or held to a plane.

use glam::Vec3;

use super::{Body, Footing, Hit, Mover, Ridden, Rider, Surroundings, Travel, Travelled};
use crate::world::ColliderId;

/// Moves capsules and boxes through a geometry and a scene. Make one for each tick.
pub struct SweptMover<'a> {
    _surroundings: Surroundings<'a>,
}

impl<'a> SweptMover<'a> {
    /// A mover for these surroundings as they are now.
    pub fn new(surroundings: Surroundings<'a>) -> Self {
        Self { _surroundings: surroundings }
    }
}

impl Mover for SweptMover<'_> {
    fn overlap(&self, _: &Body, _: Vec3) -> Option<ColliderId> {
        None
    }
    fn sweep(&self, _: &Body, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
    fn ray(&self, _: &Body, _: Vec3, _: Vec3) -> Option<Hit> {
        None
    }
    fn wall(&self, _: &Body, _: Vec3, _: Vec3, _: f32) -> Option<Hit> {
        None
    }
    fn inside_one_way(&self, _: &Body, _: Vec3) -> Option<f32> {
        None
    }
    fn find_ground(&self, _: &Body, _: &mut Footing) -> Option<Hit> {
        None
    }
    fn travel(&self, _: &Body, footing: &mut Footing, travel: Travel) -> Travelled {
        footing.position += travel.delta;
        Travelled { velocity: travel.velocity, ..Travelled::default() }
    }
    fn shift(&self, _: &Body, footing: &mut Footing, delta: Vec3) -> bool {
        footing.position += delta;
        true
    }
    fn ride(&self, _: &Body, _: &mut Footing, _: Rider) -> Ridden {
        Ridden::default()
    }
}
