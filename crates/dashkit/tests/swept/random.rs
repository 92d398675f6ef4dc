//! Seeded bodies and levels.

use dashkit::math::{self, Aabb};
use dashkit::movers::{Body, BodyShape};
use dashkit::scene::{Path, Solid};
use dashkit::world::{ColliderId, Layers, TileGrid};
use dashkit::{Collider, Mat3, Shape, Vec2, Vec3};
use fastrand::Rng;

use crate::scenes::shapes::{mesh, terrain};

/// The scenes' standard 3D body.
pub const CAPSULE: Body = Body {
    shape: BodyShape::Capsule,
    radius: 0.4,
    height: 1.8,
    skin: 0.01,
    step_height: 0.35,
    snap_distance: 0.3,
    floor_normal_y: std::f32::consts::FRAC_1_SQRT_2,
    layers: Layers::all(),
    ignore: ColliderId::NONE,
};
pub const BOX: Body = Body { shape: BodyShape::Box, ..CAPSULE };

pub struct Dice(pub Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.usize(..options.len())]
    }

    pub fn within(&mut self, region: Aabb) -> Vec3 {
        region.min + region.size() * Vec3::new(self.0.f32(), self.0.f32(), self.0.f32())
    }

    /// A vector with each part between minus and plus `size`.
    pub fn spread(&mut self, size: f32) -> Vec3 {
        self.within(Aabb::around(Vec3::ZERO, Vec3::splat(size)))
    }

    pub fn body(&mut self) -> Body {
        let (radius, height) = self.pick(&[(0.4, 1.8), (0.4, 1.8), (0.25, 1.7), (0.5, 1.0)]);
        let (step_height, snap_distance) =
            self.pick(&[(0.35, 0.3), (0.35, 0.3), (0.45, 0.5), (0.0, 0.1)]);
        Body { radius, height, step_height, snap_distance, ..self.pick(&[CAPSULE, CAPSULE, BOX]) }
    }

    fn turn(&mut self, planar: bool) -> Mat3 {
        let any = math::unit(self.spread(1.0));
        let axis = if planar { Vec3::Z } else { self.pick(&[Vec3::Y, any]) };
        let any = self.between(0.0, 360.0);
        math::rotation(axis, self.pick(&[0.0, 45.0, 90.0, 1.0, any, any]))
    }

    fn shape(&mut self, planar: bool) -> Shape {
        let size = self.pick(&[0.3, 1.0, 2.5]);
        let points: Vec<Vec3> = (0..self.0.usize(4..12)).map(|_| self.spread(size)).collect();
        match self.0.u32(..if planar { 9 } else { 6 }) {
            0 | 1 => Shape::Box { half_size: points[0].abs() + 0.01 },
            2 => Shape::Capsule { radius: size * 0.4, height: size * self.pick(&[0.8, 2.0]) },
            3 => Shape::Convex { points: points.into() },
            4 => mesh(points.array_windows().copied()).shape,
            5 => Shape::Box { half_size: Vec3::new(size, 0.02, size) },
            6 => {
                let star = (0..).zip(&points).map(|(i, point): (u16, _)| {
                    Vec2::from(math::sin_cos(f32::from(i) * 360.0 / points.len() as f32))
                        * point.length()
                });
                Shape::Polygon { points: star.collect() }
            }
            7 => Shape::Polyline { points: points.iter().map(|point| point.truncate()).collect() },
            _ => {
                let mut grid = TileGrid::new(6, 4, size * 0.5);
                (0..12).for_each(|_| grid.set(self.0.u32(..6), self.0.u32(..4), true));
                Shape::Tiles(grid.into())
            }
        }
    }

    /// A solid that shuttles, and perhaps spins.
    pub fn moving_solid(&mut self, planar: bool, region: Aabb) -> Solid {
        let flat = if planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        let collider = Collider::new(self.shape(planar))
            .turned(self.turn(planar))
            .at(self.within(region) * flat);
        let (offsets, speed) = (vec![self.spread(5.0) * flat], self.pick(&[1.0, 3.0, 10.0]));
        let spin =
            self.spread(60.0) * self.pick(&[Vec3::ZERO, if planar { Vec3::Z } else { Vec3::ONE }]);
        let solid = Solid::new(Collider { one_way: self.one_in(6), ..collider });
        solid.moving(Path::Shuttle { offsets, speed, wait: 0.1, eased: false }).spinning(spin)
    }

    /// Rough ground, a staircase and clutter of every shape, shut in a room with walls of no
    /// thickness. Returns the room too.
    pub fn level(&mut self, planar: bool) -> (Vec<Collider>, Aabb) {
        let far = self.pick(&[0.0, 0.0, 100.0, 1500.0]);
        let origin = self.spread(far) * if planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        let depth = if planar { 0.5 } else { 8.0 };
        let (cells, roughness) = (self.pick(&[2, 9, 18, 40]), self.pick(&[0.0, 0.1, 0.4, 1.0]));
        let bump = roughness * math::min(9.0 / cells as f32, 1.0);
        let walls = Collider::cuboid([-8.5, -3.0, -8.5], [8.5, 7.0, 8.5]);
        let mut colliders =
            vec![terrain(cells, 18.0, |_, _| self.between(-bump, bump)), mesh(walls.triangles())];
        let (rise, tread) = (self.between(0.05, 0.4), self.between(0.15, 0.6));
        colliders.extend((1..8_u8).map(f32::from).map(|i| {
            Collider::cuboid([i * tread, -1.0, -1.5], [(i + 1.0) * tread, i * rise, 1.5])
        }));
        for _ in 0..self.0.u32(..if planar { 12 } else { 50 }) {
            let place = self.within(Aabb::new([-8.0, -0.5, -depth], [8.0, 3.0, depth]));
            let collider = Collider::new(self.shape(planar)).turned(self.turn(planar)).at(place);
            colliders.push(Collider { one_way: self.one_in(12), ..collider });
        }
        colliders.iter_mut().for_each(|collider| collider.pose.position += origin);
        (colliders, walls.bounds().moved(origin))
    }
}
