//! A level as its readers put it together: the engine's own types, in the level's units, y up.

use std::sync::Arc;

use dashkit::math::{Aabb, Pose};
use dashkit::scene::{Edges, Material, Object, Solid};
use dashkit::world::{Layers, PLANE_DEPTH, Tag};
use dashkit::{Collider, Error, Mat3, Shape, Vec2, Vec3};
use serde::Serialize;

use super::limits;
use super::report::Notes;
use super::role::{Kind, Role};

/// One screen of a 2D level.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// What `--room` calls it. Empty if it has no name.
    pub name: String,
    /// x, y, width and height, in the level's coordinates.
    pub rect: [f32; 4],
    /// Leaving by one of these sides reaches the goal.
    pub exits: Edges,
    /// Whether falling out kills even when a room lies below.
    pub sealed_below: bool,
}

/// Something in a level that would act on the character in its own game, and here does not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Unmodelled {
    /// What the file calls it.
    pub kind: String,
    /// The room that holds it.
    pub room: String,
    /// Where it could act: x, y, width and height, in the level's coordinates.
    pub area: [f32; 4],
}

/// A place to start.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spawn {
    /// In the level's coordinates.
    pub position: [f64; 3],
    /// The index of the room that lists it.
    pub room: Option<usize>,
    pub source: Source,
}

/// Where something is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Source {
    pub file: Arc<str>,
    pub line: Option<usize>,
}

impl Source {
    pub fn blame(&self, error: Error) -> Error {
        match error.file {
            Some(_) => error,
            None => Error { line: error.line.or(self.line), ..error }.in_file(&self.file),
        }
    }
}

/// The shape and place of a thing.
#[derive(Clone, Debug)]
pub(super) enum Form {
    Point(Vec3),
    Shape(Shape, Pose),
}

/// A point of a 2D level, y down, with y up.
pub(super) fn flat(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, 0.0 - y, 0.0)
}

/// A rectangle of a 2D level, y down, with y up and depth.
pub(super) fn slab([x, y, width, height]: [f32; 4]) -> Aabb {
    Aabb::new(flat(x, y), flat(x + width, y + height)).grown(Vec3::Z * PLANE_DEPTH)
}

impl Form {
    pub fn cuboid(bounds: Aabb) -> Self {
        Self::Shape(Shape::Box { half_size: bounds.size() * 0.5 }, Pose::at(bounds.center()))
    }

    pub fn rect(rect: [f32; 4]) -> Self {
        Self::cuboid(slab(rect))
    }

    /// A filled or open outline through `points`, which are y down.
    pub fn outline(points: &[Vec2], filled: bool) -> Self {
        let points: Arc<[Vec2]> = points.iter().map(|p| flat(p.x, p.y).truncate()).collect();
        let upright = |i: usize| points[i].cmpeq(points[(i + 1) % 4]).any();
        let across = |i: usize| points[i].cmpne(points[i + 2]).all();
        if filled && points.len() == 4 && (0..4).all(upright) && (0..2).all(across) {
            return Self::cuboid(Shape::Polygon { points }.bounds());
        }
        let shape = if filled { Shape::Polygon { points } } else { Shape::Polyline { points } };
        Self::Shape(shape, Pose::default())
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Point(point) => Aabb::of([*point]),
            Self::Shape(shape, pose) => pose.bounds(shape.bounds()),
        }
    }

    #[must_use]
    pub fn moved(mut self, offset: Vec3) -> Self {
        let (Self::Point(position) | Self::Shape(_, Pose { position, .. })) = &mut self;
        *position += offset;
        self
    }

    /// The same form with its origin in its middle, where it turns.
    #[must_use]
    pub fn centred(self) -> Self {
        let Self::Shape(mut shape, pose) = self else { return self };
        let middle = shape.bounds().center();
        match &mut shape {
            Shape::Convex { points } | Shape::Mesh { vertices: points, .. } => {
                *points = points.iter().map(|p| *p - middle).collect();
            }
            Shape::Polygon { points } | Shape::Polyline { points } => {
                *points = points.iter().map(|p| *p - middle.truncate()).collect();
            }
            _ => return Self::Shape(shape, pose),
        }
        Self::Shape(shape, Pose { position: pose.to_world(middle), ..pose })
    }

    /// Whether [`Form::bounds`] is the whole truth about it.
    pub fn is_plain_box(&self) -> bool {
        match self {
            Self::Point(_) => true,
            Self::Shape(shape, pose) => {
                matches!(shape, Shape::Box { .. }) && pose.rotation == Mat3::IDENTITY
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub format: &'static str,
    pub planar: bool,
    /// The width of a tile; in 3D, a metre.
    pub tile: f32,
    pub pixels_per_metre: Option<f64>,
    pub pixel_scale: f64,
    pub preset: Option<String>,
    pub floor: Option<f32>,
    pub colliders: Vec<Collider>,
    pub objects: Vec<Object>,
    pub rooms: Vec<Room>,
    /// The name of the room to start in, if one was asked for.
    pub room: Option<String>,
    pub spawns: Vec<Spawn>,
    /// Whether a room starts at the spawn nearest its bottom left corner, and not at its first.
    pub starts_bottom_left: bool,
    pub unmodelled: Vec<Unmodelled>,
    pub notes: Notes,
    pub triangles: u64,
    corners: u64,
    cells: u64,
}

impl Plan {
    /// An empty 2D level.
    pub fn planar(format: &'static str, tile: f32) -> Self {
        Self { planar: true, tile, ..Self::spatial(format) }
    }

    /// An empty 3D level.
    pub fn spatial(format: &'static str) -> Self {
        Self {
            format,
            planar: false,
            tile: 1.0,
            pixels_per_metre: None,
            pixel_scale: 1.0,
            preset: None,
            floor: None,
            colliders: Vec::new(),
            objects: Vec::new(),
            rooms: Vec::new(),
            room: None,
            spawns: Vec::new(),
            starts_bottom_left: false,
            unmodelled: Vec::new(),
            notes: Notes::default(),
            triangles: 0,
            corners: 0,
            cells: 0,
        }
    }

    /// Counts a grid against the limits, before it is filled, and returns its number of cells.
    pub fn reserve_grid(&mut self, columns: u64, rows: u64) -> Result<usize, Error> {
        let cells = columns.max(1).saturating_mul(rows.max(1));
        limits::check(cells, limits::GRID_CELLS, "cells in one grid")?;
        self.cells += cells;
        limits::check(self.cells, limits::LEVEL_CELLS, "cells in all grids")?;
        Ok((columns * rows) as usize)
    }

    pub fn add_room(&mut self, room: Room) -> Result<(), Error> {
        let [.., width, height] = room.rect;
        if !(room.rect.iter().all(|n| n.abs() <= limits::MAGNITUDE) && width > 0.0 && height > 0.0)
        {
            let remedy = format!("give it a size above 0, and {}", limits::within_magnitude());
            return Err(Error::new(format!("a room's extent is {:?}", room.rect), remedy));
        }
        self.rooms.push(room);
        limits::check(self.rooms.len() as u64, limits::ROOMS, "rooms")
    }

    /// Adds a thing.
    pub fn place(&mut self, role: &Role, form: Form, source: &Source) -> Result<(), Error> {
        self.try_place(role, form, source).map_err(|error| source.blame(error))
    }

    fn try_place(&mut self, role: &Role, form: Form, source: &Source) -> Result<(), Error> {
        if role.kind == Kind::Ignore {
            return Ok(());
        }
        self.admit(&form)?;
        let bounds = form.bounds();
        let base = bounds.center().with_y(bounds.min.y);
        let is_point = matches!(form, Form::Point(_));
        // A flat area, such as a plane on the floor, could never be touched.
        let thickness =
            Vec3::select(bounds.size().cmpeq(Vec3::ZERO), Vec3::splat(self.tile / 8.0), Vec3::ZERO);
        let area = if is_point { self.around(base) } else { bounds.grown(thickness) };
        let object = match role.kind {
            Kind::Spawn => {
                let y = if self.planar { 0.0 - base.y } else { base.y };
                let position = [base.x, y, base.z].map(f64::from);
                self.spawns.push(Spawn { position, room: None, source: source.clone() });
                return Ok(());
            }
            Kind::Goal if is_point => Object::GoalPoint { point: base },
            Kind::Goal => Object::Goal { area },
            Kind::Spikes => Object::Spikes { area, facing: role.facing },
            Kind::Deadly if form.is_plain_box() => Object::Spikes { area, facing: Vec3::ZERO },
            Kind::Spring => Object::Spring { area, facing: role.facing },
            Kind::Refill => {
                Object::Refill { area, charges: role.charges, returns_after: role.returns_after }
            }
            Kind::Trigger => Object::Trigger { area },
            Kind::Target => Object::Target { point: bounds.center(), priority: role.priority },
            Kind::Crystal => Object::Crystal { position: base },
            _ => return self.place_solid(role, form),
        };
        self.objects.push(object);
        Ok(())
    }

    fn place_solid(&mut self, role: &Role, form: Form) -> Result<(), Error> {
        let (shape, pose) = match if role.spin == Vec3::ZERO { form } else { form.centred() } {
            Form::Shape(shape, pose) => (shape, pose),
            Form::Point(feet) if role.kind == Kind::Character => {
                let (radius, height) = (0.4 * self.tile, 1.8 * self.tile);
                (Shape::Capsule { radius, height }, Pose::at(feet + Vec3::Y * height * 0.5))
            }
            Form::Point(_) => {
                let problem = format!("a point cannot be `{}`", role.kind.name());
                return Err(Error::new(problem, "give it a shape, such as a rectangle or a box"));
            }
        };
        let is_static = role.is_static() || role.kind == Kind::Deadly;
        let layer = role.layer.unwrap_or(match role.kind {
            Kind::Character => Layers::CHARACTER,
            _ if is_static => Layers::STATIC,
            _ => Layers::MOVABLE,
        });
        let tag = if role.kind == Kind::Deadly { Tag::DEADLY } else { role.tag };
        let collider = Collider { shape, pose, layer, tag, one_way: role.kind == Kind::OneWay };
        if is_static {
            self.colliders.push(collider);
            return Ok(());
        }
        let material = match role.kind {
            Kind::Breakable => Material::Breakable,
            Kind::DreamBlock => Material::Dream,
            _ => Material::Plain,
        };
        let (path, spin) = (role.path.clone(), role.spin);
        self.objects.push(Solid { collider, material, path, spin }.into());
        Ok(())
    }

    /// The area of a thing that was given as a point: one tile.
    fn around(&self, point: Vec3) -> Aabb {
        let half = self.tile * 0.5;
        Aabb::around(point, Vec3::new(half, half, if self.planar { PLANE_DEPTH } else { half }))
    }

    /// Holds a form to the limits. Every reader's numbers pass through here.
    fn admit(&mut self, form: &Form) -> Result<(), Error> {
        let pieces = self.colliders.len() + self.objects.len() + self.spawns.len() + 1;
        limits::check(pieces as u64, limits::PIECES, "colliders and objects")?;
        let sound = |p: Vec3| p.abs().cmple(Vec3::splat(limits::MAGNITUDE)).all();
        let (corners, points_are_sound) = match form {
            Form::Shape(Shape::Mesh { vertices, triangles }, _) => {
                self.triangles += triangles.len() as u64;
                limits::check(self.triangles, limits::TRIANGLES, "triangles")?;
                (0, vertices.iter().copied().all(sound))
            }
            Form::Shape(Shape::Convex { points }, _) => {
                (points.len(), points.iter().copied().all(sound))
            }
            Form::Shape(Shape::Polygon { points } | Shape::Polyline { points }, _) => {
                (points.len(), points.iter().all(|p| sound(p.extend(0.0))))
            }
            _ => (0, true),
        };
        limits::check(corners as u64, limits::CORNERS, "corners in one shape")?;
        self.corners += corners as u64;
        limits::check(self.corners, limits::TRIANGLES, "corners in all shapes")?;
        let bounds = form.bounds();
        if points_are_sound && sound(bounds.min) && sound(bounds.max) {
            return Ok(());
        }
        Err(Error::new("a coordinate is too large, or is not a number", limits::within_magnitude()))
    }

    /// Whether anything is plain static ground.
    pub fn has_ground(&self) -> bool {
        self.colliders.iter().any(|collider| !collider.one_way && collider.tag != Tag::DEADLY)
    }
}
