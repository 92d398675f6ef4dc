//! Colliders that the scenes are built from.

use dashkit::math::{rotation, sin_cos};
use dashkit::{Collider, Shape, Vec3};

/// A wide floor whose top is y = 0.
pub fn floor() -> Collider {
    Collider::cuboid([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])
}

/// The same in 2D.
pub fn ground() -> Collider {
    Collider::rect([-400.0, -8.0], [400.0, 0.0])
}

/// Turns a collider about an axis through the world's origin.
pub fn swung(collider: Collider, axis: Vec3, degrees: f32) -> Collider {
    let (turn, pose) = (rotation(axis, degrees), collider.pose);
    collider.at(turn * pose.position).turned(turn * pose.rotation)
}

pub fn moved(collider: Collider, offset: impl Into<Vec3>) -> Collider {
    let position = collider.pose.position + offset.into();
    collider.at(position)
}

/// A slab whose top face starts at the origin and rises toward +x.
pub fn ramp(degrees: f32, length: f32) -> Collider {
    swung(Collider::cuboid([0.0, -1.0, -10.0], [length, 0.0, 10.0]), Vec3::Z, degrees)
}

/// Ten steps toward +x, of rise 0.2 and tread 0.3, and a landing at y = 2.
pub fn stairs() -> Vec<Collider> {
    let step = |i: f32| {
        let end = if i < 9.0 { (i + 1.0) * 0.3 } else { 40.0 };
        Collider::cuboid([i * 0.3, 0.0, -3.0], [end, (i + 1.0) * 0.2, 3.0])
    };
    (0..10_u8).map(f32::from).map(step).chain([floor()]).collect()
}

/// The level unit vector at this angle from +x toward +z.
pub fn heading(degrees: f32) -> Vec3 {
    let (sin, cos) = sin_cos(degrees);
    Vec3::new(cos, 0.0, sin)
}

/// Two triangles.
pub fn quad(corner: Vec3, u: Vec3, v: Vec3) -> [[Vec3; 3]; 2] {
    [[corner, corner + u, corner + u + v], [corner, corner + u + v, corner + v]]
}

pub fn mesh(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Collider {
    let vertices: Vec<Vec3> = triangles.into_iter().flatten().collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Collider::new(Shape::Mesh { vertices: vertices.into(), triangles })
}

/// A square of ground around the origin, `width` across, whose heights come from x and z.
pub fn terrain(cells: usize, width: f32, mut height: impl FnMut(f32, f32) -> f32) -> Collider {
    let along = |i: usize| (i as f32 / cells as f32 - 0.5) * width;
    let places = (0..=cells).flat_map(|i| (0..=cells).map(move |j| (along(i), along(j))));
    let points: Vec<Vec3> = places.map(|(x, z)| Vec3::new(x, height(x, z), z)).collect();
    let corners = (0..cells).flat_map(|i| (0..cells).map(move |j| i * (cells + 1) + j));
    let halves =
        corners.flat_map(|a| [[a, a + 1, a + cells + 1], [a + 1, a + cells + 2, a + cells + 1]]);
    mesh(halves.map(|triangle| triangle.map(|i| points[i])))
}
