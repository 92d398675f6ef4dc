//! Entities that act on characters without blocking them.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use dashkit::math::Aabb;
use dashkit::scene::Object;
use dashkit::world::PLANE_DEPTH;

use crate::convert::to_engine;
use crate::props::Prop;

/// A box around an entity that acts on the characters that touch it. It follows the
/// [`Transform`]'s translation alone, so a coin can spin and pulse.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Zone {
    size: Vec3,
    effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Trigger,
    Goal,
    Spikes(Vec3),
    Spring(Vec3),
    Refill(Option<f32>),
}

impl Zone {
    /// A 2D trigger, which reports the characters that enter and leave.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::cuboid(width, height, 2.0 * PLANE_DEPTH)
    }

    /// A 3D trigger.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self { size: Vec3::new(width, height, depth), effect: Effect::Trigger }
    }

    /// Makes it the goal.
    #[must_use]
    pub fn goal(self) -> Self {
        Self { effect: Effect::Goal, ..self }
    }

    /// Makes it kill, unless the character moves the way it faces. A zero `facing` always kills.
    #[must_use]
    pub fn spikes(self, facing: Vec3) -> Self {
        Self { effect: Effect::Spikes(facing), ..self }
    }

    /// Makes it launch a character up or sideways.
    #[must_use]
    pub fn spring(self, facing: Vec3) -> Self {
        Self { effect: Effect::Spring(facing), ..self }
    }

    /// Makes it restore charges and stamina, and return after some seconds or never. While it is
    /// away, the entity is marked [`Absent`](crate::Absent).
    #[must_use]
    pub fn refill(self, returns_after: Option<f32>) -> Self {
        Self { effect: Effect::Refill(returns_after), ..self }
    }
}

impl Prop for Zone {
    fn object(&self, _scale: dashkit::Vec3) -> Object {
        let area = Aabb::around(dashkit::Vec3::ZERO, to_engine(self.size).abs() * 0.5);
        let unit = |facing: Vec3| dashkit::math::unit(to_engine(facing));
        match self.effect {
            Effect::Trigger => Object::Trigger { area },
            Effect::Goal => Object::Goal { area },
            Effect::Spikes(facing) => Object::Spikes { area, facing: unit(facing) },
            Effect::Spring(facing) => Object::Spring { area, facing: unit(facing) },
            Effect::Refill(returns_after) => Object::Refill { area, charges: None, returns_after },
        }
    }
}

/// Makes an entity something to bash, such as a lantern, an enemy or a shot. The `Bashed` event
/// names it, with the way that it is thrown.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct BashTarget {
    /// Of the targets in range, the highest priority wins, and then the nearest.
    pub priority: i32,
}

impl Prop for BashTarget {
    fn object(&self, _scale: dashkit::Vec3) -> Object {
        Object::Target { point: dashkit::Vec3::ZERO, priority: self.priority }
    }
}
