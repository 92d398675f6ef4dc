//! The host's sensors that a character comes into and leaves.

use dashkit::Vec3;
use dashkit::movers::{Body, BodyShape};
use dashkit_parry::Parry;

use super::Shapes;
use super::rapier::parry::query::{ShapeCastOptions, cast_shapes, intersection_test};
use super::rapier::prelude::{
    Aabb, ColliderHandle, Cuboid, Pose, QueryPipeline, Shape, SharedShape, Vector,
};

/// A character crossed the edge of a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// It came in.
    Entered(ColliderHandle),
    /// It left, or the sensor was removed.
    Exited(ColliderHandle),
}

/// A body as a Rapier shape about its middle.
pub fn shape_of(body: &Body) -> SharedShape {
    let half = Vec3::new(body.radius, body.height * 0.5, body.radius);
    match body.shape {
        BodyShape::Capsule => SharedShape::capsule_y(half.y - half.x, half.x),
        BodyShape::Box => SharedShape::new(Cuboid::new(Shapes::to_host(half))),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sensed {
    pub inside: Vec<ColliderHandle>,
    pub crossings: Vec<Crossing>,
    /// The last tick's `inside`. It is kept for its memory.
    before: Vec<ColliderHandle>,
}

impl Sensed {
    /// Follows a body from one place of its feet to the next. The whole way is tested, so a dash
    /// cannot skip a thin sensor.
    pub fn follow(
        &mut self,
        queries: &QueryPipeline,
        body: &Body,
        shape: &dyn Shape,
        way: [Vec3; 2],
    ) {
        let Self { inside, crossings, before } = self;
        std::mem::swap(inside, before);
        inside.clear();
        crossings.clear();
        let swept = body.bounds(way[0]).union(body.bounds(way[1]));
        let swept = Aabb::new(Shapes::to_host(swept.min), Shapes::to_host(swept.max));
        let middle = |feet| Shapes::to_host(feet + Vec3::Y * (body.height * 0.5));
        let [from, to] = way.map(|feet| Pose::from_translation(middle(feet)));
        for index in queries.bvh.intersect_aabb(&swept) {
            let Some((sensor, handle)) = queries.colliders.get_unknown_gen(index) else { continue };
            if !(sensor.is_sensor()
                && sensor.is_enabled()
                && queries.filter.test(queries.bodies, handle, sensor))
            {
                continue;
            }
            let (pose, other) = (sensor.position(), sensor.shape());
            let is_inside =
                intersection_test(&to, shape, pose, other).is_ok_and(|i| i.intersecting);
            let passed = || {
                let delta = to.translation - from.translation;
                let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                cast_shapes(&from, delta, shape, pose, Vector::ZERO, other, options)
                    .is_ok_and(|hit| hit.is_some_and(|hit| hit.time_of_impact > 0.0))
            };
            match (before.contains(&handle), is_inside) {
                (false, true) => crossings.push(Crossing::Entered(handle)),
                (false, false) if passed() => {
                    crossings.extend([Crossing::Entered(handle), Crossing::Exited(handle)]);
                }
                _ => {}
            }
            inside.extend(is_inside.then_some(handle));
        }
        let left = before.iter().filter(|handle| !inside.contains(handle));
        crossings.extend(left.map(|handle| Crossing::Exited(*handle)));
    }
}
