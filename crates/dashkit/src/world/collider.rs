//! Shapes, and how they collide.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3};

use super::TileGrid;
use crate::math::{Aabb, Pose};

/// How far a 2D shape reaches to each side of the plane z = 0.
pub const PLANE_DEPTH: f32 = 64.0;

bitflags::bitflags! {
    /// The kinds of thing that can block a body or a query.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Layers: u8 {
        /// The level itself.
        const STATIC = 1;
        /// Platforms, crates and breakables.
        const MOVABLE = 2;
        /// Other characters.
        const CHARACTER = 4;
    }
}

/// The name of a surface, such as `grass`, as a number. Letter case is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub u32);

impl Tag {
    /// Plain ground: the default.
    pub const GROUND: Self = Self::new("ground");
    /// A surface that kills on contact.
    pub const DEADLY: Self = Self::new("deadly");

    /// The tag for a name (its FNV-1a hash).
    pub const fn new(name: &str) -> Self {
        let (mut hash, mut i) = (0x811c_9dc5_u32, 0);
        while i < name.len() {
            hash =
                (hash ^ name.as_bytes()[i].to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
            i += 1;
        }
        Self(hash)
    }
}

/// A collider's stable identity. A geometry's ids stay below 2^31; the rest are the scene's.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct ColliderId(pub u32);

impl ColliderId {
    /// No collider.
    pub const NONE: Self = Self(u32::MAX);
}

/// A solid form in its own coordinates, y up.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Shape {
    /// A box around the origin.
    Box { half_size: Vec3 },
    /// An upright capsule around the origin. A height of twice the radius is a ball.
    Capsule { radius: f32, height: f32 },
    /// The convex hull of some points.
    Convex { points: Arc<[Vec3]> },
    /// Triangles, each three indices into `vertices`. Both sides block.
    Mesh { vertices: Arc<[Vec3]>, triangles: Arc<[[u32; 3]]> },
    /// A filled 2D outline, convex or not, wound either way.
    Polygon { points: Arc<[Vec2]> },
    /// An open chain of 2D line segments.
    Polyline { points: Arc<[Vec2]> },
    /// 2D tiles, whose lower left corner is the origin.
    Tiles(Arc<TileGrid>),
}

impl Shape {
    /// The box around it.
    pub fn bounds(&self) -> Aabb {
        let deep = |flat: Aabb| flat.grown(Vec3::Z * PLANE_DEPTH);
        match self {
            Self::Box { half_size } => Aabb::around(Vec3::ZERO, *half_size),
            Self::Capsule { radius, height } => {
                Aabb::around(Vec3::ZERO, Vec3::new(*radius, height * 0.5, *radius))
            }
            Self::Convex { points } | Self::Mesh { vertices: points, .. } => {
                Aabb::of(points.iter().copied())
            }
            Self::Polygon { points } | Self::Polyline { points } => {
                deep(Aabb::of(points.iter().map(|p| p.extend(0.0))))
            }
            Self::Tiles(grid) => deep(Aabb::new(Vec3::ZERO, grid.size().extend(0.0))),
        }
    }
}

/// A shape placed in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// Its place and turn.
    pub pose: Pose,
    /// The layer it is on.
    pub layer: Layers,
    /// What its surface is.
    pub tag: Tag,
    /// Whether it only stops a body that comes down on it from above.
    pub one_way: bool,
}

impl Collider {
    /// Static ground of this shape, at the origin.
    pub fn new(shape: Shape) -> Self {
        let pose = Pose::default();
        Self { shape, pose, layer: Layers::STATIC, tag: Tag::GROUND, one_way: false }
    }

    /// A box between two opposite corners.
    pub fn cuboid(a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        let bounds = Aabb::new(a, b);
        Self::new(Shape::Box { half_size: bounds.size() * 0.5 }).at(bounds.center())
    }

    /// A 2D rectangle between two opposite corners.
    pub fn rect(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Self {
        Self::cuboid(a.into().extend(-PLANE_DEPTH), b.into().extend(PLANE_DEPTH))
    }

    /// Puts its origin at `position`.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        self.pose.position = position.into();
        self
    }

    /// Turns it about its origin.
    #[must_use]
    pub fn turned(mut self, rotation: Mat3) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// Puts it on another layer.
    #[must_use]
    pub fn on_layer(self, layer: Layers) -> Self {
        Self { layer, ..self }
    }

    /// Names its surface.
    #[must_use]
    pub fn tagged(self, name: &str) -> Self {
        Self { tag: Tag::new(name), ..self }
    }

    /// Lets bodies through from below and from the sides.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// The box around it, in world coordinates.
    pub fn bounds(&self) -> Aabb {
        self.pose.bounds(self.shape.bounds())
    }
}
