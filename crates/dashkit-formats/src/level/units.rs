//! The conversion between a level's coordinates and the engine's.

use std::sync::Arc;

use dashkit::math::Aabb;
use dashkit::scene::{Object, Path};
use dashkit::world::TileGrid;
use dashkit::{Collider, Shape, Vec3};

/// How a level's coordinates relate to the engine's. The two share an origin, so one conversion
/// serves for positions and velocities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// Whether the level is 2D, and so has y down.
    pub planar: bool,
    /// The level's units in one of the engine's.
    pub per_engine_unit: f64,
}

impl Units {
    /// An engine position or velocity in the level's coordinates.
    #[inline]
    pub fn to_level(self, engine: [f64; 3]) -> [f64; 3] {
        self.flipped(engine.map(|n| n * self.per_engine_unit))
    }

    /// A position or velocity of the level's in the engine's coordinates.
    #[inline]
    pub fn to_engine(self, level: [f64; 3]) -> [f64; 3] {
        self.flipped(level.map(|n| n / self.per_engine_unit))
    }

    /// Adding zero turns -0 into 0.
    #[inline]
    fn flipped(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        [x + 0.0, if self.planar { 0.0 - y } else { y + 0.0 }, z + 0.0]
    }

    // The rest take what is already y up to the engine's scale. Depth in 2D is not a length.

    pub(super) fn length(self, length: f32) -> f32 {
        (f64::from(length) / self.per_engine_unit) as f32
    }

    fn point(self, point: Vec3) -> Vec3 {
        Vec3::new(self.length(point.x), self.length(point.y), point.z)
    }

    pub(super) fn area(self, area: Aabb) -> Aabb {
        Aabb { min: self.point(area.min), max: self.point(area.max) }
    }

    pub(super) fn collider(self, collider: &Collider) -> Collider {
        let mut collider = collider.clone();
        if self.per_engine_unit == 1.0 {
            return collider;
        }
        collider.pose.position = self.point(collider.pose.position);
        match &mut collider.shape {
            Shape::Box { half_size } => *half_size = self.point(*half_size),
            Shape::Capsule { radius, height } => {
                (*radius, *height) = (self.length(*radius), self.length(*height));
            }
            Shape::Convex { points } | Shape::Mesh { vertices: points, .. } => {
                *points = points.iter().map(|p| self.point(*p)).collect();
            }
            Shape::Polygon { points } | Shape::Polyline { points } => {
                *points = points.iter().map(|p| p.map(|n| self.length(n))).collect();
            }
            Shape::Tiles(grid) => {
                let mut scaled =
                    TileGrid::new(grid.columns(), grid.rows(), self.length(grid.tile()));
                for row in 0..grid.rows() {
                    for column in (0..grid.columns()).filter(|column| grid.is_solid(*column, row)) {
                        scaled.set(column, row, true);
                    }
                }
                *grid = Arc::new(scaled);
            }
        }
        collider
    }

    pub(super) fn object(self, object: &Object) -> Object {
        let mut object = object.clone();
        match &mut object {
            Object::Goal { area }
            | Object::Spikes { area, .. }
            | Object::Spring { area, .. }
            | Object::Refill { area, .. }
            | Object::Trigger { area } => *area = self.area(*area),
            Object::GoalPoint { point }
            | Object::Target { point, .. }
            | Object::Crystal { position: point } => *point = self.point(*point),
            Object::Solid(solid) => {
                solid.collider = self.collider(&solid.collider);
                match &mut solid.path {
                    Path::Still | Path::Host => {}
                    Path::Shuttle { offsets, speed, .. } => {
                        offsets.iter_mut().for_each(|offset| *offset = self.point(*offset));
                        *speed = self.length(*speed);
                    }
                    Path::Zip { offset, .. } => *offset = self.point(*offset),
                }
            }
        }
        object
    }
}
