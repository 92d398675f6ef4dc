//! Quick answers for a body with nothing in its way. In any doubt, the mover looks in full.

use glam::{IVec2, Vec2, Vec3Swizzles};
use wide::f32x4;

use super::{NEAR, PixelMover, ROUNDER, rect_of};
use crate::math::Aabb;
use crate::movers::{Body, Footing};
use crate::world::{ColliderId, Rect};

/// How far inside its outer pixels a box is measured. This allows for feet that round either way.
const INSET: f32 = 0.25;

/// Whether nothing lies in the box that holds the body at both places.
#[inline(always)]
pub(super) fn is_clear(mover: &PixelMover, body: &Body, from: Vec2, to: Vec2) -> bool {
    let (low, high, side) = (from.min(to), from.max(to), body.radius - INSET);
    let feet = f32x4::from_array([low.x, low.y, high.x, high.y]);
    let outline = f32x4::from_array([-side, INSET, side, body.height - INSET]);
    let surroundings = || Aabb {
        min: (low - Vec2::new(body.radius + 1.0, 2.0)).extend(-0.5),
        max: (high + Vec2::new(body.radius, body.height) + 1.0).extend(0.5),
    };
    mover.grids(body).all(|grid| grid.glance(feet, outline) == Some(false))
        && !(mover.may_have_blocks(surroundings) && has_blocks(mover, body, low, high))
}

/// Blocks just underfoot count too, so that only tiles are left to stand on.
#[inline(never)]
fn has_blocks(mover: &PixelMover, body: &Body, low: Vec2, high: Vec2) -> bool {
    let (low, high) = (rect_of(body, low.extend(0.0)), rect_of(body, high.extend(0.0)));
    mover.blocks(body, Rect { min: low.min - IVec2::Y, max: high.max }).next().is_some()
}

/// Makes a move that meets nothing, and finds the ground.
#[inline(always)]
pub(super) fn coast(
    mover: &PixelMover,
    body: &Body,
    footing: &mut Footing,
    by: Vec2,
) -> Option<()> {
    let (from, sum) = (footing.position.xy(), footing.support.xy() + by);
    let pixels = (sum + ROUNDER) - ROUNDER;
    let to = from + pixels;
    let in_range = (sum.abs() + to.abs()).cmplt(Vec2::splat(NEAR)).all();
    if !in_range || !is_clear(mover, body, from, to) {
        return None;
    }
    let (feet, side) = (f32x4::from_array([to.x, to.y, to.x, to.y]), body.radius - INSET);
    let (underfoot, mut ground) =
        (f32x4::from_array([-side, -INSET, side, -INSET]), ColliderId::NONE);
    for grid in mover.grids(body) {
        // The first grid wins, as it does in the full look.
        let stands = grid.glance(feet, underfoot)? & (ground == ColliderId::NONE);
        ground = if stands { grid.owner.id } else { ground };
    }
    (footing.position.x, footing.position.y, footing.ground) = (to.x, to.y, ground);
    (footing.support.x, footing.support.y) = (sum.x - pixels.x, sum.y - pixels.y);
    Some(())
}
