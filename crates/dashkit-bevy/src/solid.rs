//! Entities that block characters.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use dashkit::math::Pose;
use dashkit::scene::{self, Material, Object};
use dashkit::world::{Layers, PLANE_DEPTH};
use dashkit::{Collider, Shape, Vec3};

use crate::props::Prop;

/// Makes an entity block characters, with a shape around its [`Transform`].
///
/// Move or turn the transform, and it carries, pushes and crushes as a platform. The pixel mover
/// sees a solid that moves, breaks or is a dream block as its bounding box.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct Solid {
    /// Its shape and surface, in the entity's own coordinates.
    pub collider: Collider,
    /// What it is made of.
    pub material: Material,
}

impl From<Collider> for Solid {
    fn from(collider: Collider) -> Self {
        Self { collider, material: Material::Plain }
    }
}

impl From<Shape> for Solid {
    fn from(shape: Shape) -> Self {
        Collider::new(shape).into()
    }
}

impl Solid {
    /// A 2D rectangle.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::cuboid(width, height, 2.0 * PLANE_DEPTH)
    }

    /// A box.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Shape::Box { half_size: Vec3::new(width, height, depth).abs() * 0.5 }.into()
    }

    /// A capsule that stands on the entity's origin, on the layer that some dashes slip past. On a
    /// [`Character`](crate::Character), it blocks the others.
    pub fn character(radius: f32, height: f32) -> Self {
        let capsule = Collider::new(Shape::Capsule { radius, height });
        capsule.at(Vec3::Y * height * 0.5).on_layer(Layers::CHARACTER).into()
    }

    /// Lets a dash break it. The entity is then marked [`Absent`](crate::Absent).
    #[must_use]
    pub fn breakable(self) -> Self {
        Self { material: Material::Breakable, ..self }
    }

    /// Lets a dash pass through it.
    #[must_use]
    pub fn dream_block(self) -> Self {
        Self { material: Material::Dream, ..self }
    }

    /// Lets bodies through from below and from the sides.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { collider: self.collider.one_way(), ..self }
    }

    /// Names its surface. `deadly` kills.
    #[must_use]
    pub fn tagged(self, name: &str) -> Self {
        Self { collider: self.collider.tagged(name), ..self }
    }
}

impl Prop for Solid {
    const SCALES: bool = true;

    fn object(&self, scale: Vec3) -> Object {
        let mut collider = self.collider.clone();
        if scale != Vec3::ONE {
            stretch(&mut collider, scale);
        }
        let (material, path, spin) = (self.material, scene::Path::Still, Vec3::ZERO);
        scene::Solid { collider, material, path, spin }.into()
    }
}

fn stretch(collider: &mut Collider, scale: Vec3) {
    let turned = collider.pose.rotation != dashkit::Mat3::IDENTITY;
    let even = scale.x == scale.y && scale.x == scale.z;
    match &mut collider.shape {
        // The stretch is along the entity's axes, which are not a turned shape's own.
        _ if turned && !even => return stretch_faces(collider, scale),
        Shape::Box { half_size } => *half_size *= scale.abs(),
        Shape::Capsule { radius, height } if even => {
            (*radius, *height) = (*radius * scale.x.abs(), *height * scale.x.abs());
        }
        Shape::Convex { points } | Shape::Mesh { vertices: points, .. } => {
            *points = points.iter().map(|point| *point * scale).collect();
        }
        Shape::Polygon { points } | Shape::Polyline { points } => {
            *points = points.iter().map(|point| *point * scale.truncate()).collect();
        }
        Shape::Capsule { .. } | Shape::Tiles(_) => return stretch_faces(collider, scale),
    }
    collider.pose.position *= scale;
}

/// Stretches a collider that has no stretched form of its own kind, as its faces.
fn stretch_faces(collider: &mut Collider, scale: Vec3) {
    let corners = || collider.triangles().into_iter().flatten().map(|corner| corner * scale);
    collider.shape = match collider.shape {
        Shape::Polygon { .. } | Shape::Polyline { .. } | Shape::Tiles(_) => {
            extruded(collider, scale)
        }
        Shape::Mesh { .. } => soup(corners()),
        _ => Shape::Convex { points: corners().collect() },
    };
    collider.pose = Pose::default();
}

/// A flat shape as a mesh with the depth that every 2D shape has: its outline drawn out to walls,
/// and its faces as a lid, by which the pixel mover knows its inside.
pub(crate) fn extruded(flat: &Collider, scale: Vec3) -> Shape {
    let (depth, scale) = (Vec3::Z * PLANE_DEPTH, scale.with_z(0.0));
    let walls = flat.edges().into_iter().flat_map(|edge| {
        let [a, b] = edge.map(|end| end * scale);
        [a - depth, b - depth, b + depth, a - depth, b + depth, a + depth]
    });
    soup(walls.chain(flat.triangles().into_iter().flatten().map(|corner| corner * scale + depth)))
}

/// A triangle for each three corners.
fn soup(corners: impl Iterator<Item = Vec3>) -> Shape {
    let vertices: Arc<[Vec3]> = corners.collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    Shape::Mesh { vertices, triangles }
}
