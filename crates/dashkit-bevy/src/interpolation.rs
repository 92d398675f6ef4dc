//! Draws between ticks, so that motion is smooth at any frame rate.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::arena::Arena;
use crate::character::{Movement, Trail};

/// Draws an entity that the game moves in `FixedUpdate`, such as a platform, between its last two
/// places, in step with its riders. In the fixed schedules its [`Transform`] is the true one.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Interpolated(Option<Span>);

#[derive(Clone, Debug)]
struct Span {
    previous: Transform,
    current: Transform,
    shown: Transform,
}

/// Sends a character to its translation if the game has changed that. Each tick calls it first,
/// and so does each frame before it draws.
#[inline]
pub(crate) fn follow_teleport(
    to: Vec3,
    planar: bool,
    trail: &mut Trail,
    movement: &mut Mut<Movement>,
) {
    let from = trail.shown;
    if to.x != from.x || to.y != from.y || !planar && to.z != from.z {
        movement.state.teleport(if planar { to.with_z(0.0) } else { to }.to_array());
        let now = movement.position();
        *trail = Trail { previous: now, current: now, shown: to, ..*trail };
    }
}

/// After a frame's ticks.
pub(crate) fn draw_characters(
    arena: Res<Arena>,
    time: Res<Time<Fixed>>,
    mut characters: Query<(&mut Transform, &mut Trail, &mut Movement)>,
) {
    let (planar, fraction) = (arena.is_planar(), time.overstep_fraction());
    for (mut transform, mut trail, mut movement) in &mut characters {
        let (before, trail) = (transform.translation, trail.bypass_change_detection());
        follow_teleport(before, planar, trail, &mut movement);
        trail.shown = trail.previous + (trail.current - trail.previous) * fraction;
        if planar {
            trail.shown.z = before.z;
        }
        // A character at rest leaves its transform unchanged, which spares the renderer.
        if trail.shown != before {
            transform.translation = trail.shown;
        }
    }
}

/// Before a frame's ticks: undoes the blend, unless the game has moved the entity since.
pub(crate) fn restore(mut entities: Query<(&mut Transform, &mut Interpolated)>) {
    for (mut transform, mut interpolated) in &mut entities {
        match &interpolated.0 {
            Some(span) if span.shown == *transform => drop(transform.set_if_neq(span.current)),
            _ => interpolated.0 = None,
        }
    }
}

/// At the start of each tick.
pub(crate) fn begin_span(mut entities: Query<(&Transform, &mut Interpolated)>) {
    for (&now, mut interpolated) in &mut entities {
        interpolated.0 = Some(Span { previous: now, current: now, shown: now });
    }
}

/// After a frame's ticks.
pub(crate) fn blend(
    time: Res<Time<Fixed>>,
    mut entities: Query<(&mut Transform, &mut Interpolated)>,
) {
    let fraction = time.overstep_fraction();
    for (mut transform, mut interpolated) in &mut entities {
        let Some(span) = &mut interpolated.0 else { continue };
        let (from, to) = (span.previous, *transform);
        if from != to {
            transform.translation = from.translation.lerp(to.translation, fraction);
            transform.rotation = from.rotation.slerp(to.rotation, fraction);
        }
        (span.current, span.shown) = (to, *transform);
    }
}
