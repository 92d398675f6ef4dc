//! The only code that changes a position. Two movers stand behind one trait.

mod pixel;
mod recorder;
mod swept;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
pub use pixel::PixelMover;
pub use recorder::{Probe, ProbeKind, Recorder};
use schemars::JsonSchema;
use serde::Deserialize;
pub use swept::SweptMover;

use crate::math::Aabb;
use crate::scene::Scene;
use crate::world::{ColliderId, Geometry, Layers, Tag};

/// How far from the origin a body can be, on each axis. Whole pixels are exact up to here.
pub const EXTENT: f32 = 16_000_000.0;

/// The outline of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyShape {
    /// Upright, with round ends.
    Capsule,
    /// Upright and square, never turned.
    Box,
}

/// A body as it is this tick, and what it can walk on. Its position is the middle of its feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Its outline.
    pub shape: BodyShape,
    /// Half its width.
    pub radius: f32,
    /// Its height now: less while crouched.
    pub height: f32,
    /// The gap it keeps from surfaces. Zero on the pixel mover.
    pub skin: f32,
    /// The tallest ledge it walks up.
    pub step_height: f32,
    /// How far down it follows ground that drops away.
    pub snap_distance: f32,
    /// The least y of a normal that it can stand on: the cosine of the slope limit.
    pub floor_normal_y: f32,
    /// What blocks it.
    pub layers: Layers,
    /// The obstacle that stands for this same character, which never blocks it.
    pub ignore: ColliderId,
}

impl Body {
    /// The box around it when its feet are at `feet`.
    #[inline]
    pub fn bounds(&self, feet: Vec3) -> Aabb {
        let r = self.radius;
        Aabb { min: feet - Vec3::new(r, 0.0, r), max: feet + Vec3::new(r, self.height, r) }
    }

    /// How far a point is from it when its feet are at `feet`. Zero or less inside.
    pub fn distance(&self, feet: Vec3, point: Vec3) -> f32 {
        let rounding = if self.shape == BodyShape::Capsule { self.radius } else { 0.0 };
        self.bounds(feet).grown(Vec3::splat(-rounding)).nearest(point).distance(point) - rounding
    }
}

/// Where a body is. With the body, this is all that a mover remembers between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Footing {
    /// The middle of the feet. Whole pixels on the pixel mover.
    pub position: Vec3,
    /// The pixel mover's remainder, or the normal of the swept mover's ground (zero in the air).
    pub support: Vec3,
    /// What it stands on, or [`ColliderId::NONE`].
    pub ground: ColliderId,
}

impl Footing {
    /// In the air at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position, support: Vec3::ZERO, ground: ColliderId::NONE }
    }
}

/// What a surface is to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It can be stood on.
    Floor,
    /// It is too steep to stand on, or overhangs a little.
    Wall,
    /// It faces down.
    Ceiling,
}

/// Where a move or a query met a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the move that was free, from 0 to 1.
    pub fraction: f32,
    /// The place of contact.
    pub point: Vec3,
    /// The surface's unit normal, toward the body.
    pub normal: Vec3,
    /// What the surface is to the body.
    pub side: Side,
    /// What was met.
    pub collider: ColliderId,
    /// Its surface.
    pub tag: Tag,
    /// Its layer.
    pub layer: Layers,
}

impl Hit {
    /// Whether it is a wall whose normal is, seen from above, within an angle of this cosine of
    /// opposing the level direction `way`.
    pub fn is_head_on(&self, way: Vec3, cosine: f32) -> bool {
        self.side == Side::Wall && -crate::math::unit(self.normal.with_y(0.0)).dot(way) >= cosine
    }

    /// A wall with this normal that is no collider in particular.
    pub fn wall(normal: Vec3) -> Self {
        let (collider, tag, layer) = (ColliderId::NONE, Tag::GROUND, Layers::STATIC);
        Self { fraction: 0.0, point: Vec3::ZERO, normal, side: Side::Wall, collider, tag, layer }
    }
}

/// One move that a tick asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Travel {
    /// How far to go. While `walking`, the level part is kept and the height follows the ground.
    pub delta: Vec3,
    /// The velocity to turn along what is hit.
    pub velocity: Vec3,
    /// Whether the body keeps to the ground: it follows slopes, climbs steps and snaps down.
    pub walking: bool,
}

/// What came of a [`Travel`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Travelled {
    /// The velocity with what went into surfaces taken out. A floor leaves the level part alone.
    pub velocity: Vec3,
    /// The surfaces that blocked the move, in order. Ground that was walked along is left out.
    pub impacts: ArrayVec<Hit, 4>,
    /// The height gained (or lost) at once by steps and snaps, for a camera to smooth.
    pub stepped: f32,
}

/// What moving solids did to a body when the scene advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ridden {
    /// How far the solid that carried or pushed it moved, at its feet. `None` if none did.
    pub lift: Option<Vec3>,
    /// The turn of its ground about the vertical, as a sine and a cosine.
    pub turn: Option<(f32, f32)>,
    /// A push left it no room. It is left in a free place, never pressed through a surface.
    pub crushed: bool,
}

/// How a body takes part in a ride.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rider {
    /// The way to a wall that it clings to, and so rides; or zero.
    pub clinging: Vec3,
    /// It landed this tick, having already moved at its own speed: only carry it up or down.
    pub just_landed: bool,
    /// How far it may be moved aside to escape a crush.
    pub escape: f32,
}

/// What a mover moves through.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// What stands still.
    pub geometry: &'a dyn Geometry,
    /// What changes.
    pub scene: &'a Scene,
}

/// Moves bodies and answers queries, for the length of one tick.
///
/// A one-way collider never overlaps, and blocks a sweep or a ray only from above.
pub trait Mover {
    /// The solid that the body would overlap with its feet at `feet`. Touching is not overlapping.
    fn overlap(&self, body: &Body, feet: Vec3) -> Option<ColliderId>;

    /// The first surface that the body meets on a straight move. It stops a skin short.
    fn sweep(&self, body: &Body, feet: Vec3, delta: Vec3) -> Option<Hit>;

    /// The first surface on a line. The body only supplies the layers and the slope limit.
    fn ray(&self, body: &Body, from: Vec3, delta: Vec3) -> Option<Hit>;

    /// A wall within `reach` along the level unit vector `toward`. If that is zero, the nearest
    /// wall all round; in 2D, the right one before the left.
    fn wall(&self, body: &Body, feet: Vec3, toward: Vec3, reach: f32) -> Option<Hit>;

    /// The top of a one-way collider that the body is inside, if any.
    fn inside_one_way(&self, body: &Body, feet: Vec3) -> Option<f32>;

    /// Brings `footing.ground` up to date after anything but a [`Mover::travel`] moved the body,
    /// and returns the ground. It does not move the body.
    fn find_ground(&self, body: &Body, footing: &mut Footing) -> Option<Hit>;

    /// Moves the body: out of any overlap, and then along `travel`, sliding on what it meets.
    /// The swept mover leaves `footing.ground` up to date, and empty if the body is rising freely.
    /// The pixel mover is asked once for each axis, and then to find the ground.
    fn travel(&self, body: &Body, footing: &mut Footing, travel: Travel) -> Travelled;

    /// A shortcut for a level move `x` and a rise `y` that meet nothing: it makes them, updates
    /// `footing.ground` and returns true. In any doubt it changes nothing and returns false.
    fn coast(&self, _body: &Body, _footing: &mut Footing, _x: f32, _y: f32) -> bool {
        false
    }

    /// Moves the body straight, stopping at the first surface. Returns whether it got all the way.
    fn shift(&self, body: &Body, footing: &mut Footing, delta: Vec3) -> bool;

    /// After the scene has advanced: carries the body with its ground and pushes it clear of
    /// solids that moved into it.
    fn ride(&self, body: &Body, footing: &mut Footing, rider: Rider) -> Ridden;

    /// How far a collider of the geometry that the body touches last moved, at the body's feet.
    fn carried_by(&self, _body: &Body, _feet: Vec3, _collider: ColliderId) -> Vec3 {
        Vec3::ZERO
    }

    /// Moves the body through everything.
    fn pass(&self, footing: &mut Footing, delta: Vec3) {
        *footing = Footing::at(footing.position + delta);
    }

    /// The nearest offset that this mover can move by.
    fn rounded(&self, offset: Vec3) -> Vec3 {
        offset
    }
}
