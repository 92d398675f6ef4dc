//! Levels as the caller's arrays.

use std::ffi::c_char;
use std::sync::Arc;

use bytemuck::CheckedBitPattern;
use dashkit::math::{self, Aabb};
use dashkit::scene::{Material, Object, Path, Solid};
use dashkit::world::{PLANE_DEPTH, Tag, TileGrid};
use dashkit::{Collider, Layout, Shape, Vec3, World};

use crate::pointer::{array, optional_text, variant};
use crate::status::{Attempt, invalid};
use crate::vector::{DkQuat, DkVec3, in_range, pose, positive};

/// The shape of a `DkCollider`, and the fields that describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum DkShape {
    /// A box of `size` around the position. In 2D its depth is ignored.
    Box = 0,
    /// An upright capsule around the position, `size.x` wide and `size.y` high.
    Capsule = 1,
    /// 3D: the convex hull of `points`.
    Convex = 2,
    /// 3D: triangles, each three `indices` into `points`. Both sides block.
    Mesh = 3,
    /// 2D: the filled outline of `points`, convex or not.
    Polygon = 4,
    /// 2D: an open chain of lines through `points`.
    Polyline = 5,
    /// 2D: `tiles`, each `size.x` wide, with their lower left corner at the position.
    Tiles = 6,
}

/// A shape in a place. Start from all zeros. Its arrays are copied.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkCollider {
    /// A `DkShape`.
    pub shape: u32,
    /// Where its origin is.
    pub position: DkVec3,
    /// How it is turned about that origin.
    pub rotation: DkQuat,
    /// Its whole extent along each axis.
    pub size: DkVec3,
    /// Corners, from its origin.
    pub points: *const DkVec3,
    /// How many points there are.
    pub point_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    /// How many indices there are.
    pub index_count: usize,
    /// A byte for each tile, row by row from the lowest. Any but 0 is solid.
    pub tiles: *const u8,
    /// Tiles across.
    pub columns: u32,
    /// Tiles up.
    pub rows: u32,
    /// The name of its surface, such as "grass", or null for "ground". "deadly" kills.
    pub tag: *const c_char,
    /// Whether it only stops a character that comes down on it from above.
    pub one_way: bool,
}

/// What a `DkObject` is. The first four are solids, with a `collider`. The rest are a box of `size`
/// around `position`, or just that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
#[repr(u32)]
pub enum DkObjectKind {
    /// A solid that carries and pushes characters. `dk_game_move_object` moves it.
    Platform = 0,
    /// A solid that a dash can break.
    Breakable = 1,
    /// A solid that a dash can pass through.
    DreamBlock = 2,
    /// A solid that stands for another character. `dk_game_move_object` moves it.
    Character = 3,
    /// A box that kills, unless the character moves along `facing`. With no facing it always kills.
    Spikes = 4,
    /// A box that launches a character along `facing`: up, which is the default, or sideways.
    Spring = 5,
    /// A box that restores dashes and stamina.
    Refill = 6,
    /// A box that reports characters that enter and leave.
    Trigger = 7,
    /// A box that ends the run.
    Goal = 8,
    /// A point to bash.
    Target = 9,
    /// A crystal to carry, by the middle of its base.
    Crystal = 10,
}

/// Something that acts or changes, and so is saved in a snapshot. Start from all zeros.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkObject {
    /// A `DkObjectKind`.
    pub kind: u32,
    /// A solid's shape and starting place.
    pub collider: DkCollider,
    /// With `speed`: a solid goes this far and back for ever, and the host does not move it.
    pub travel: DkVec3,
    /// The speed of that travel.
    pub speed: f32,
    /// The middle of anything but a solid.
    pub position: DkVec3,
    /// The whole extent of a box. In 2D its depth is ignored.
    pub size: DkVec3,
    /// The way that spikes or a spring point.
    pub facing: DkVec3,
    /// Seconds until a refill comes back. At 0 it is used once.
    pub returns_after: f32,
    /// Of the targets in range, the one with the highest priority is bashed.
    pub priority: i32,
    /// The dashes that a refill grants, or 0 for the moveset's own number.
    pub charges: u8,
}

/// A level. Each collider's id and each object's id is its index here.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkLevel {
    /// What stands still.
    pub colliders: *const DkCollider,
    /// How many colliders there are.
    pub collider_count: usize,
    /// What acts or changes.
    pub objects: *const DkObject,
    /// How many objects there are.
    pub object_count: usize,
    /// With `has_floor`: a character whose head is below this height has fallen out, and dies.
    pub floor: f32,
    /// Whether `floor` counts.
    pub has_floor: bool,
    /// Whether it is 2D: characters are held to the plane z = 0.
    pub planar: bool,
}

fn half_size(size: DkVec3, planar: bool) -> Attempt<Vec3> {
    let depth = if planar { PLANE_DEPTH * 2.0 } else { positive(size.z, "size.z")? };
    Ok(Vec3::new(positive(size.x, "size.x")?, positive(size.y, "size.y")?, depth) * 0.5)
}

impl DkCollider {
    pub(crate) unsafe fn build(&self, planar: bool) -> Attempt<Collider> {
        let mut collider = Collider::new(unsafe { self.build_shape(planar) }?);
        collider.pose = pose(self.position, self.rotation)?;
        collider.tag = unsafe { optional_text(self.tag, "tag") }?.map_or(Tag::GROUND, Tag::new);
        collider.one_way = self.one_way;
        Ok(collider)
    }

    unsafe fn build_shape(&self, planar: bool) -> Attempt<Shape> {
        let points = || -> Attempt<Arc<[Vec3]>> {
            match unsafe { array(self.points, self.point_count, "points") }? {
                [] => Err(invalid("this shape needs `points`")),
                points => points.iter().map(|point| point.checked("points")).collect(),
            }
        };
        let outline = || points().map(|points| points.iter().map(|p| p.truncate()).collect());
        Ok(match variant(self.shape, "DkShape")? {
            DkShape::Box => Shape::Box { half_size: half_size(self.size, planar)? },
            DkShape::Capsule => {
                let half = half_size(self.size, true)?;
                Shape::Capsule { radius: half.x, height: half.y * 2.0 }
            }
            DkShape::Convex => Shape::Convex { points: points()? },
            DkShape::Mesh => {
                Shape::Mesh { vertices: points()?, triangles: unsafe { self.triangles() }? }
            }
            DkShape::Polygon => Shape::Polygon { points: outline()? },
            DkShape::Polyline => Shape::Polyline { points: outline()? },
            DkShape::Tiles => Shape::Tiles(unsafe { self.grid() }?.into()),
        })
    }

    unsafe fn triangles(&self) -> Attempt<Arc<[[u32; 3]]>> {
        let indices = unsafe { array(self.indices, self.index_count, "indices") }?;
        if let Some(index) = indices.iter().find(|index| **index as usize >= self.point_count) {
            return Err(invalid(format!("index {index} is past the {} points", self.point_count)));
        }
        match indices.as_chunks() {
            (triangles @ [_, ..], []) => Ok(triangles.into()),
            _ => Err(invalid("a mesh needs `indices`, three for each triangle")),
        }
    }

    unsafe fn grid(&self) -> Attempt<TileGrid> {
        let count = (self.columns as usize).saturating_mul(self.rows as usize);
        let tiles = unsafe { array(self.tiles, count, "tiles") }?;
        if tiles.is_empty() {
            return Err(invalid("tiles need `columns` and `rows`"));
        }
        let mut grid = TileGrid::new(self.columns, self.rows, positive(self.size.x, "size.x")?);
        for (row, tiles) in (0..).zip(tiles.chunks(self.columns as usize)) {
            (0..).zip(tiles).for_each(|(column, tile)| grid.set(column, row, *tile != 0));
        }
        Ok(grid)
    }
}

impl DkObject {
    pub(crate) unsafe fn build(&self, planar: bool) -> Attempt<Object> {
        let (point, facing) = (self.position.checked("position")?, self.facing.checked("facing")?);
        let area = || half_size(self.size, planar).map(|half| Aabb::around(point, half));
        let collider = || unsafe { self.collider.build(planar) };
        let solid = |solid: Solid| -> Attempt<Object> {
            let travel = self.travel.checked("travel")?;
            if travel == Vec3::ZERO {
                return Ok(solid.into());
            }
            let (offsets, speed) = (vec![travel], positive(self.speed, "speed")?);
            Ok(solid.moving(Path::Shuttle { offsets, speed, wait: 0.0, eased: false }).into())
        };
        Ok(match variant(self.kind, "DkObjectKind")? {
            DkObjectKind::Platform => solid(Solid::new(collider()?).moving(Path::Host))?,
            DkObjectKind::Breakable => solid(Solid::new(collider()?).made_of(Material::Breakable))?,
            DkObjectKind::DreamBlock => solid(Solid::new(collider()?).made_of(Material::Dream))?,
            DkObjectKind::Character => solid(Solid::character(collider()?))?,
            DkObjectKind::Spikes => Object::Spikes { area: area()?, facing: math::unit(facing) },
            DkObjectKind::Spring => {
                let facing = if facing == Vec3::ZERO { Vec3::Y } else { math::unit(facing) };
                Object::Spring { area: area()?, facing }
            }
            DkObjectKind::Refill => Object::Refill {
                area: area()?,
                charges: Some(self.charges).filter(|charges| *charges > 0),
                returns_after: Some(in_range(self.returns_after, "returns_after")?)
                    .filter(|s| *s > 0.0),
            },
            DkObjectKind::Trigger => Object::Trigger { area: area()? },
            DkObjectKind::Goal => Object::Goal { area: area()? },
            DkObjectKind::Target => Object::Target { point, priority: self.priority },
            DkObjectKind::Crystal => Object::Crystal { position: point },
        })
    }
}

impl DkLevel {
    pub(crate) unsafe fn build(&self) -> Attempt<(World, Layout)> {
        let planar = self.planar;
        let colliders = unsafe { array(self.colliders, self.collider_count, "colliders") }?;
        let colliders = colliders.iter().enumerate().map(|(index, collider)| {
            unsafe { collider.build(planar) }.map_err(|failure| failure.within("colliders", index))
        });
        let objects = unsafe { array(self.objects, self.object_count, "objects") }?;
        let objects = objects.iter().enumerate().map(|(index, object)| {
            unsafe { object.build(planar) }.map_err(|failure| failure.within("objects", index))
        });
        let floor = if self.has_floor { in_range(self.floor, "floor")? } else { f32::NEG_INFINITY };
        let objects = objects.collect::<Attempt<_>>()?;
        Ok((
            colliders.collect::<Attempt<_>>()?,
            Layout { planar, objects, floor, ..Layout::default() },
        ))
    }
}
