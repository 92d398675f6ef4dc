//! The convex pieces in which a geometry shows itself to the swept mover.

use glam::Vec3;

use super::{ColliderId, Layers, Tag};
use crate::math::{Aabb, Pose};

/// One convex piece of a collider, in world coordinates.
#[derive(Clone, Copy)]
pub struct Primitive<'a> {
    /// Its shape and place.
    pub form: Form<'a>,
    /// The collider that it belongs to.
    pub collider: ColliderId,
    /// Its number within that collider. Ties are broken by collider and then by part.
    pub part: u32,
    /// What its surface is.
    pub tag: Tag,
    /// The layer it is on.
    pub layer: Layers,
    /// Whether it only stops a body that comes down on it from above.
    pub one_way: bool,
}

/// A convex shape in world coordinates. Every number must be finite.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Form<'a> {
    /// A triangle. Both sides block.
    Triangle([Vec3; 3]),
    /// A box along the world's axes.
    Box(Aabb),
    /// A turned box. Each half axis leads from the centre to the middle of a face.
    TurnedBox { center: Vec3, half_axes: [Vec3; 3] },
    /// A triangle drawn out by `depth` to each side: a piece of a 2D polygon, or with a corner
    /// repeated, a 2D segment.
    Prism { corners: [Vec3; 3], depth: Vec3 },
    /// All that is within `radius` of a line segment. Equal ends make a ball.
    Capsule { ends: [Vec3; 2], radius: f32 },
    /// Any other convex shape, such as a hull, a cylinder or a cone.
    Convex { bounds: Aabb, shapes: &'a dyn ConvexShapes },
}

/// Describes each [`Form::Convex`] by its support function.
pub trait ConvexShapes {
    /// A point of that part which lies furthest along `direction`, in world coordinates.
    fn furthest(&self, collider: ColliderId, part: u32, direction: Vec3) -> Vec3;
}

/// How a collider moved when its world last advanced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// What moved.
    pub collider: ColliderId,
    /// Its pose before.
    pub previous: Pose,
    /// Its pose now.
    pub pose: Pose,
}

impl Form<'_> {
    /// The box around it.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let around = |&[a, b, c]: &[Vec3; 3]| Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
        match self {
            Self::Triangle(corners) => around(corners),
            Self::Box(bounds) | Self::Convex { bounds, .. } => *bounds,
            Self::TurnedBox { center, half_axes: [x, y, z] } => {
                Aabb::around(*center, x.abs() + y.abs() + z.abs())
            }
            Self::Prism { corners, depth } => around(corners).grown(depth.abs()),
            Self::Capsule { ends: [a, b], radius } => Aabb::new(*a, *b).grown(Vec3::splat(*radius)),
        }
    }

    /// A box of this half size around a pose's origin. It is a [`Form::Box`] if the pose is turned
    /// only by right angles.
    #[inline]
    pub fn cuboid(pose: &Pose, half_size: Vec3) -> Self {
        let (turn, center) = (pose.rotation, pose.position);
        let half_axes =
            [turn.x_axis * half_size.x, turn.y_axis * half_size.y, turn.z_axis * half_size.z];
        let turned = Self::TurnedBox { center, half_axes };
        let square = |axis: Vec3| axis.abs().element_sum() == 1.0;
        if square(turn.x_axis) && square(turn.y_axis) { Self::Box(turned.bounds()) } else { turned }
    }
}
