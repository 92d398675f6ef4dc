//! Pushes on the host's dynamic bodies.

use dashkit::{Event, State, math};
use dashkit_parry::Parry;

use super::Shapes;
use super::rapier::prelude::{ColliderSet, RigidBodySet};

/// Applies a tick's [`Event::Pushed`]s to the dynamic bodies that were hit.
///
/// Each is a collision with no bounce between the body and a character of this `mass`: both go on
/// at the speed that keeps their momentum, so a light crate is walked along and a heavy one stops
/// the character.
pub fn push(
    bodies: &mut RigidBodySet,
    colliders: &ColliderSet,
    mass: f32,
    state: &mut State,
    events: &[Event],
) {
    for event in events {
        let Event::Pushed { collider, point, velocity } = *event else { continue };
        let parent = colliders.get_unknown_gen(collider.0).and_then(|(host, _)| host.parent());
        let parent = parent.filter(|parent| bodies.get(*parent).is_some_and(|b| b.is_dynamic()));
        let Some(body) = parent.and_then(|parent| bodies.get_mut(parent)) else { continue };
        let (way, speed) = (math::unit(velocity), velocity.length());
        let (host_way, point) = (Shapes::to_host(way), Shapes::to_host(point));
        let mut shared_speed = body.velocity_at_point(point).dot(host_way);
        if mass.is_finite() && mass > 0.0 && shared_speed < speed {
            // A trial impulse shows how the point gives way, with its spin and locked axes.
            let (before, trial) = (shared_speed, body.mass());
            body.apply_impulse_at_point(host_way * trial, point, true);
            let gained = body.velocity_at_point(point).dot(host_way) - before;
            let give = if trial > 0.0 { gained / trial } else { 0.0 };
            let impulse = (speed - before) / (1.0 / mass + give);
            body.apply_impulse_at_point(host_way * (impulse - trial), point, true);
            shared_speed = before + impulse * give;
        }
        let lost = math::min(shared_speed, speed) - state.velocity.dot(way);
        state.velocity += math::level(way) * math::max(lost, 0.0);
    }
}
