//! The grounds that are walked on, and where the walkers start.

use std::path::Path;

use dashkit::math::{self, Aabb};
use dashkit::movers::BodyShape;
use dashkit::{Collider, Shape, Vec3};

/// How many characters walk.
pub const WALKERS: u16 = 200;

/// Colliders, and each walker's feet and heading in degrees.
pub struct Ground {
    pub colliders: Vec<Collider>,
    pub starts: Vec<(Vec3, f32)>,
    pub body: BodyShape,
}

/// A grid of 20 by 10 places over an area, each with its own heading.
fn spread(area: Aabb) -> impl Iterator<Item = (Vec3, f32)> {
    (0..WALKERS).map(move |i| {
        let share =
            Vec3::new((f32::from(i % 20) + 0.37) / 20.0, 1.0, (f32::from(i / 20) + 0.41) / 10.0);
        (area.min + area.size() * share, f32::from(i) * 137.5 % 360.0)
    })
}

impl Ground {
    /// Walkers start 2.5 m up, spread over 40 by 30 m.
    fn open(colliders: Vec<Collider>) -> Self {
        Self {
            colliders,
            body: BodyShape::Capsule,
            starts: spread(Aabb::new([-20.0, 2.5, -15.0], [20.0, 2.5, 15.0])).collect(),
        }
    }

    /// A square of one-metre quads.
    fn terrain(quads: u32, height: impl Fn(f32, f32) -> f32) -> Self {
        let (side, along) = (quads + 1, |i: u32| i as f32 - (quads / 2) as f32);
        let places = (0..side * side).map(|i| (along(i / side), along(i % side)));
        let vertices = places.map(|(x, z)| Vec3::new(x, height(x, z), z)).collect();
        let corners = (0..quads * quads).map(|i| i / quads * side + i % quads);
        let triangles =
            corners.flat_map(|a| [[a, a + 1, a + side], [a + 1, a + side + 1, a + side]]);
        Self::open(vec![Collider::new(Shape::Mesh { vertices, triangles: triangles.collect() })])
    }

    pub fn flat() -> Self {
        Self::terrain(256, |_, _| 0.0)
    }

    /// Hills of height sin(0.3 x) cos(0.23 z), `quads` metres across.
    pub fn hills(quads: u32) -> Self {
        let wave = |radians: f32| math::sin_cos(radians.to_degrees());
        Self::terrain(quads, |x, z| wave(0.3 * x).0 * wave(0.23 * z).1)
    }

    pub fn one_box() -> Self {
        Self::open(vec![Collider::cuboid([-128.0, -1.0, -128.0], [128.0, 0.0, 128.0])])
    }

    /// A collider for each square metre of 128 by 128, from its least corner.
    fn grid(collider: impl Fn(Vec3) -> Collider) -> Self {
        let corners =
            (0..128 * 128).map(|i| Vec3::new((i / 128 - 64) as f32, -1.0, (i % 128 - 64) as f32));
        Self::open(corners.map(collider).collect())
    }

    pub fn flush_boxes() -> Self {
        Self::grid(|corner| Collider::cuboid(corner, corner + 1.0))
    }

    /// Boxes whose tops go up and down in steps of 0.15 m.
    pub fn terraces() -> Self {
        let zigzag = |x: f32| (x.rem_euclid(8.0) - 4.0).abs() * 0.15;
        Self::grid(|corner| {
            let corner = corner + Vec3::Y * (zigzag(corner.x) + zigzag(corner.z));
            Collider::cuboid(corner, corner + 1.0)
        })
    }

    /// Low five-cornered hulls.
    pub fn cobbles() -> Self {
        let points =
            [[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 1.0], [1.0, 1.0, 1.0], [0.5, 1.1, 0.5]];
        let shape = Shape::Convex { points: points.map(Vec3::from).into() };
        Self::grid(|corner| Collider::new(shape.clone()).at(corner))
    }

    /// The same ground, walked by boxes.
    pub fn for_boxes(self) -> Self {
        Self { body: BodyShape::Box, ..self }
    }

    /// An `.obj` level, shut in by walls and a floor so that nobody walks off it. Walkers drop in
    /// from above.
    pub fn from_obj(path: &Path) -> Result<Self, tobj::LoadError> {
        let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
        let meshes =
            tobj::load_obj(path, &options)?.0.into_iter().map(|tobj::Model { mesh, .. }| {
                let vertices =
                    mesh.positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
                Collider::new(Shape::Mesh {
                    vertices,
                    triangles: mesh.indices.as_chunks().0.into(),
                })
            });
        let mut colliders: Vec<Collider> = meshes.collect();
        let level = colliders.iter().map(Collider::bounds).fold(Aabb::EMPTY, Aabb::union);
        let Aabb { min, max } = level.grown(Vec3::new(1.0, 0.5, 1.0));
        let (low, high) = (min - 1.0, max + Vec3::new(1.0, 3.0, 1.0));
        colliders.extend([
            Collider::cuboid(low, high.with_y(min.y)),
            Collider::cuboid(low, high.with_x(min.x)),
            Collider::cuboid(low, high.with_z(min.z)),
            Collider::cuboid(low.with_x(max.x), high),
            Collider::cuboid(low.with_z(max.z), high),
        ]);
        Ok(Self {
            colliders,
            body: BodyShape::Capsule,
            starts: spread(level.grown(Vec3::Y * 0.5)).collect(),
        })
    }

    pub fn triangles(&self) -> usize {
        let count = |c: &Collider| {
            if let Shape::Mesh { triangles, .. } = &c.shape { triangles.len() } else { 0 }
        };
        self.colliders.iter().map(count).sum()
    }
}
