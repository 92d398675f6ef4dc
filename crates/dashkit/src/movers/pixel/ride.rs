//! Moving solids carry and push a pixel body, one axis at a time.

use glam::{IVec2, Vec3};

use super::{PixelMover, along, rect_at, rect_of};
use crate::movers::{Body, Footing, Mover, Ridden, Rider};
use crate::scene::Placed;
use crate::world::{ColliderId, Rect};

pub(super) fn ride(mover: &PixelMover, body: &Body, footing: &mut Footing, rider: Rider) -> Ridden {
    let mut ridden = Ridden::default();
    let mut last = None;
    while let Some(placed) = next_solid(mover, body, footing.position, last) {
        last = Some(placed.id);
        let mover = &PixelMover { moved_up_to: placed.id, ..*mover };
        let (from, to) = (rect_at(&placed, placed.previous), rect_at(&placed, placed.pose));
        let riding = is_riding(rect_of(body, footing.position), from, &placed, rider);
        let mut solid = from;
        for axis in 0..2 {
            let pixels = to.min[axis] - from.min[axis];
            let before = solid;
            solid = solid.moved(along(axis, pixels));
            let push = push(rect_of(body, footing.position), (before, solid), axis, &placed);
            let carried = riding && !(rider.just_landed && axis == 0);
            if pixels == 0 || push.is_none() && !carried {
                continue;
            }
            ridden.lift = Some(placed.pose.position - placed.previous.position);
            let distance = push.unwrap_or(pixels);
            let goal = footing.position + Vec3::AXES[axis] * distance as f32;
            let others = PixelMover { pusher: placed.id, ..*mover };
            let blocked = others.advance(body, footing, axis, distance).is_some();
            if blocked && push.is_some() && !placed.solid.collider.one_way {
                ridden.crushed |= !escape(mover, body, footing, goal, rider.escape);
            }
        }
    }
    mover.find_ground(body, footing);
    ridden
}

/// Of the solids that have come near the body, the one that moves next after `last`.
fn next_solid<'a>(
    mover: &PixelMover<'a>,
    body: &Body,
    feet: Vec3,
    last: Option<ColliderId>,
) -> Option<Placed<'a>> {
    let near = mover.scene.solids(body.bounds(feet).grown(Vec3::splat(2.0)), body.layers);
    near.filter(|placed| Some(placed.id) > last && placed.id != body.ignore).min_by_key(|p| p.id)
}

fn is_riding(body: Rect, solid: Rect, placed: &Placed, rider: Rider) -> bool {
    let on_top = body.moved(IVec2::NEG_Y).overlaps(solid);
    if placed.solid.collider.one_way {
        on_top && !body.overlaps(solid)
    } else {
        on_top || body.moved(IVec2::X * rider.clinging.x as i32).overlaps(solid)
    }
}

/// How far a solid pushes a body that is anywhere in its way.
fn push(body: Rect, (from, to): (Rect, Rect), axis: usize, placed: &Placed) -> Option<i32> {
    let way = Rect { min: from.min.min(to.min), max: from.max.max(to.max) };
    let forward = to.min[axis] > from.min[axis];
    let pushes = if placed.solid.collider.one_way {
        axis == 1 && forward && body.min.y >= from.max.y
    } else {
        !body.overlaps(from)
    };
    let clear = if forward { to.max[axis] - body.min[axis] } else { to.min[axis] - body.max[axis] };
    (pushes && body.overlaps(way)).then_some(clear)
}

/// Looks for a free spot near where the body is, and then near where it was being pushed to.
fn escape(mover: &PixelMover, body: &Body, footing: &mut Footing, goal: Vec3, reach: f32) -> bool {
    let reach = (reach as u8).min(16);
    let distances =
        (0..=reach).flat_map(|x| (0..=reach).map(move |y| (f32::from(x), f32::from(y))));
    let offsets = distances.flat_map(|(x, y)| [(x, -y), (x, y), (-x, -y), (-x, y)]);
    let mut spots = [footing.position, goal]
        .into_iter()
        .flat_map(|around| offsets.clone().map(move |(x, y)| around + Vec3::new(x, y, 0.0)));
    let free = spots.find(|spot| mover.overlap(body, *spot).is_none());
    footing.position = free.unwrap_or(footing.position);
    free.is_some()
}
