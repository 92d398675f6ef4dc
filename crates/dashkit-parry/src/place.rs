//! Takes pieces from a shape's coordinates to the world's.

use dashkit::math::{self, Aabb, Pose};
use dashkit::world::{ConvexShapes, Form, PLANE_DEPTH};
use dashkit::{Mat3, Vec3};

use crate::Piece;

/// Regions are cut down to this, so that their sizes stay finite.
const FAR: f32 = 1e9;
/// The box that stands for a half-space moves in steps of this, so nearby queries see the same one.
const SLAB_STEP: f32 = 32.0;

#[inline]
pub fn compose(outer: &Pose, inner: &Pose) -> Pose {
    Pose { position: outer.to_world(inner.position), rotation: outer.rotation * inner.rotation }
}

/// The box around a world region, in a pose's coordinates.
#[inline]
pub fn local(pose: &Pose, region: Aabb) -> Aabb {
    let region = bounded(region);
    let (center, half) = (region.center(), pose.rotation.transpose().abs() * (region.size() * 0.5));
    let rounding = (center.abs() + pose.position.abs() + half).element_sum() * 1e-6;
    Aabb::around(pose.to_local(center), half + rounding)
}

#[inline]
fn bounded(region: Aabb) -> Aabb {
    Aabb { min: region.min.max(Vec3::splat(-FAR)), max: region.max.min(Vec3::splat(FAR)) }
}

#[inline(always)]
pub fn form<'a>(
    piece: Piece,
    pose: &Pose,
    region: Aabb,
    planar: bool,
    shapes: &'a dyn ConvexShapes,
) -> Form<'a> {
    let depth = if planar { Vec3::Z * PLANE_DEPTH } else { Vec3::ZERO };
    let at = |point| pose.to_world(point);
    match piece {
        Piece::Box { center, half_size } => {
            Form::cuboid(&Pose { position: at(center), ..*pose }, half_size + depth)
        }
        Piece::Capsule { ends: [a, b], radius } => Form::Capsule { ends: [at(a), at(b)], radius },
        Piece::Segment([a, b]) if planar => Form::Prism { corners: [at(a), at(b), at(b)], depth },
        Piece::Segment([a, b]) => Form::Capsule { ends: [at(a), at(b)], radius: 0.0 },
        Piece::Triangle([a, b, c]) if planar => {
            Form::Prism { corners: [at(a), at(b), at(c)], depth }
        }
        Piece::Triangle([a, b, c]) => Form::Triangle([at(a), at(b), at(c)]),
        Piece::HalfSpace { normal } => slab(pose.position, pose.rotation * normal, region),
        Piece::Convex { bounds } => Form::Convex { bounds: pose.bounds(bounds), shapes },
    }
}

/// A box that fills a half-space as far as `region` can tell.
fn slab<'a>(origin: Vec3, normal: Vec3, region: Aabb) -> Form<'a> {
    let region = bounded(region);
    let across = if normal.z.abs() < 0.9 { Vec3::Z } else { Vec3::X };
    let along = math::unit(normal.cross(across));
    let plane =
        Pose { position: origin, rotation: Mat3::from_cols(along, normal, along.cross(normal)) };
    let middle = (plane.to_local(region.center()) / SLAB_STEP).round() * SLAB_STEP;
    let reach = region.size().length() + math::max(-middle.y, 0.0);
    let half = ((reach / SLAB_STEP).floor() + 2.0) * SLAB_STEP;
    let position = plane.to_world(middle.with_y(-half));
    Form::cuboid(&Pose { position, ..plane }, Vec3::splat(half))
}
