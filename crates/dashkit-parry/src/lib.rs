//! Shows [parry](https://parry.rs)'s shapes to dashkit's swept mover.
//!
//! Rapier and Avian each bring their own version of parry, in 2D and in 3D, so this crate depends
//! on none. [`bind!`] implements [`Parry`] for the one that a host uses. A
//! [`Geometry`](dashkit::Geometry) then needs only the host's broad phase: it calls
//! [`Parry::forms`] for each collider near a region.
#![forbid(unsafe_code)]

mod bind;
mod place;

#[doc(hidden)]
pub use dashkit;
use dashkit::Vec3;
use dashkit::math::{self, Aabb, Pose};
use dashkit::world::{ConvexShapes, Form, PLANE_DEPTH};

/// One convex piece of a shape, in the shape's coordinates. In 2D, z is zero.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Box { center: Vec3, half_size: Vec3 },
    Capsule { ends: [Vec3; 2], radius: f32 },
    Segment([Vec3; 2]),
    Triangle([Vec3; 3]),
    HalfSpace { normal: Vec3 },
    Convex { bounds: Aabb },
}

/// One version of parry, in 2D or in 3D. [`bind!`] implements it.
pub trait Parry {
    /// Its `dyn Shape`.
    type Shape: ?Sized;
    /// Its vector.
    type Vector;
    /// Its pose.
    type Pose;

    /// Whether it is 2D. Its shapes then reach [`PLANE_DEPTH`] to each side of z = 0.
    const PLANAR: bool;

    /// One of its vectors as dashkit's.
    fn from_host(vector: Self::Vector) -> Vec3;

    /// One of dashkit's vectors as its own. In 2D, z is dropped.
    fn to_host(vector: Vec3) -> Self::Vector;

    /// One of its poses as dashkit's.
    fn pose(pose: &Self::Pose) -> Pose;

    /// The box around a shape, in its own coordinates.
    fn bounds(shape: &Self::Shape) -> Aabb;

    /// Calls `found` with each convex form of a shape that may touch `region`, in world
    /// coordinates, and its part number. `convex` must answer with [`Parry::furthest`].
    #[inline]
    fn forms<'a>(
        shape: &Self::Shape,
        pose: &Pose,
        region: Aabb,
        convex: &'a dyn ConvexShapes,
        found: &mut impl FnMut(u32, Form<'a>),
    ) {
        if !(pose.position.is_finite() && pose.rotation.is_finite()) {
            return;
        }
        let mut give = |part, piece, pose: &Pose| {
            found(part, place::form(piece, pose, region, Self::PLANAR, convex));
        };
        let near = place::local(pose, region);
        if !Self::pieces(shape, near, &mut |part, piece| give(part, piece, pose)) {
            Self::children(shape, near, &mut |index, count, offset, child| {
                let pose = place::compose(pose, offset);
                Self::pieces(child, place::local(&pose, region), &mut |part, piece| {
                    // A convex child has one piece, so its part number is its index.
                    give(part.wrapping_mul(count).wrapping_add(index), piece, &pose);
                });
            });
        }
    }

    /// The point of a shape's [`Form::Convex`] part that lies furthest along `direction`.
    fn furthest(shape: &Self::Shape, pose: &Pose, part: u32, direction: Vec3) -> Vec3 {
        let support = |shape: &Self::Shape, pose: &Pose| {
            let local = pose.rotation.transpose() * direction;
            // parry divides by the length of the direction.
            let way = math::unit(if Self::PLANAR { local.with_z(0.0) } else { local });
            let point = Self::support(shape, if way == Vec3::ZERO { Vec3::X } else { way })?;
            let depth = if local.z < 0.0 { -PLANE_DEPTH } else { PLANE_DEPTH };
            Some(pose.to_world(if Self::PLANAR { point.with_z(depth) } else { point }))
        };
        let mut point = support(shape, pose);
        if point.is_none() {
            Self::child(shape, part, &mut |offset, child| {
                point = support(child, &place::compose(pose, offset));
            });
        }
        point.unwrap_or(pose.position)
    }

    /// Gives the pieces near a local region. Returns false if the shape is made of other shapes.
    #[doc(hidden)]
    fn pieces(shape: &Self::Shape, region: Aabb, found: &mut impl FnMut(u32, Piece)) -> bool;

    /// Gives the index, the number of siblings, the pose and the shape of each child near a region.
    #[doc(hidden)]
    fn children(
        shape: &Self::Shape,
        region: Aabb,
        found: &mut impl FnMut(u32, u32, &Pose, &Self::Shape),
    );

    #[doc(hidden)]
    fn child(shape: &Self::Shape, index: u32, found: &mut impl FnMut(&Pose, &Self::Shape));

    #[doc(hidden)]
    fn support(shape: &Self::Shape, direction: Vec3) -> Option<Vec3>;
}
