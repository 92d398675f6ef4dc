//! What a level holds besides its static geometry. All of it is in the moveset's units, y up.

use glam::Vec3;

use crate::math::Aabb;
use crate::world::{Collider, ColliderId, Layers};

/// An object's place in its [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

const OBJECT_BIT: u32 = 1 << 31;

impl ObjectId {
    /// The id under which a solid object appears in contacts.
    pub fn collider(self) -> ColliderId {
        ColliderId(self.0 | OBJECT_BIT)
    }

    /// The solid object behind a contact, unless it was with the static geometry.
    #[inline]
    pub fn of(collider: ColliderId) -> Option<Self> {
        (collider.0 >= OBJECT_BIT && collider != ColliderId::NONE)
            .then_some(Self(collider.0 & !OBJECT_BIT))
    }
}

/// The fixed description from which a [`Scene`](super::Scene) starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Whether characters are held to the plane z = 0.
    pub planar: bool,
    /// Everything that acts or changes.
    pub objects: Vec<Object>,
    /// Rooms of a 2D level. Their sides hold a character in, unless another room adjoins or the
    /// side is an exit. Without rooms, only `floor` bounds the level.
    pub rooms: Vec<Room>,
    /// A character whose head is below this height has fallen out of the level.
    pub floor: f32,
}

impl Default for Layout {
    /// An empty 3D level that cannot be fallen out of.
    fn default() -> Self {
        Self { planar: false, objects: Vec::new(), rooms: Vec::new(), floor: f32::NEG_INFINITY }
    }
}

impl Layout {
    /// An empty 2D level.
    pub fn planar() -> Self {
        Self { planar: true, ..Self::default() }
    }

    /// Adds objects.
    #[must_use]
    pub fn with(mut self, objects: impl IntoIterator<Item = Object>) -> Self {
        self.objects.extend(objects);
        self
    }
}

bitflags::bitflags! {
    /// Sides of a room.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[allow(missing_docs)]
    pub struct Edges: u8 {
        /// The side with the least x.
        const LEFT = 1;
        /// The side with the greatest x.
        const RIGHT = 2;
        /// The side with the greatest y.
        const TOP = 4;
        /// The side with the least y.
        const BOTTOM = 8;
    }
}

/// One screen of a 2D level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Room {
    /// Its extent. Depth is ignored.
    pub bounds: Aabb,
    /// Leaving by one of these sides reaches the goal.
    pub exits: Edges,
    /// Whether falling out kills even when a room lies below.
    pub sealed_below: bool,
}

/// A thing that acts on characters, or changes. In 2D, give each area some depth around z = 0.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Object {
    /// Touching this area reaches the goal.
    Goal { area: Aabb },
    /// Coming within half the body's height of this point reaches the goal.
    GoalPoint { point: Vec3 },
    /// Kills on touch, unless the character moves the way it points. A zero `facing` always kills.
    Spikes { area: Aabb, facing: Vec3 },
    /// Launches a character up (`facing` is +y) or sideways, and refills it.
    Spring { area: Aabb, facing: Vec3 },
    /// Restores charges and stamina. `charges` raises the grant above the moveset's maximum, and
    /// `returns_after` is in seconds: without it the refill is used once.
    Refill { area: Aabb, charges: Option<u8>, returns_after: Option<f32> },
    /// Reports characters that enter and leave.
    Trigger { area: Aabb },
    /// Something to bash. The highest priority in range wins, and then the nearest.
    Target { point: Vec3, priority: i32 },
    /// A crystal to carry, by the middle of its base.
    Crystal { position: Vec3 },
    /// A solid that moves, breaks or can be dashed through.
    Solid(Solid),
}

/// A collider that belongs to the scene, and so rewinds with a snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    /// Its shape and starting pose. The pixel mover sees its bounding box.
    pub collider: Collider,
    /// What it is made of.
    pub material: Material,
    /// How it travels.
    pub path: Path,
    /// How it turns about its origin: the axis, scaled to degrees a second.
    pub spin: Vec3,
}

impl Solid {
    /// A plain solid on the movable layer that stays where it is.
    pub fn new(collider: Collider) -> Self {
        let collider = collider.on_layer(Layers::MOVABLE);
        Self { collider, material: Material::Plain, path: Path::Still, spin: Vec3::ZERO }
    }

    /// Another character, as an obstacle that the host moves.
    pub fn character(collider: Collider) -> Self {
        let solid = Self::new(collider).moving(Path::Host);
        Self { collider: solid.collider.on_layer(Layers::CHARACTER), ..solid }
    }

    /// Gives it a path.
    #[must_use]
    pub fn moving(self, path: Path) -> Self {
        Self { path, ..self }
    }

    /// Gives it a spin.
    #[must_use]
    pub fn spinning(self, spin: impl Into<Vec3>) -> Self {
        Self { spin: spin.into(), ..self }
    }

    /// Gives it a material.
    #[must_use]
    pub fn made_of(self, material: Material) -> Self {
        Self { material, ..self }
    }
}

impl From<Solid> for Object {
    fn from(solid: Solid) -> Self {
        Self::Solid(solid)
    }
}

/// What a solid is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    /// It only blocks.
    #[default]
    Plain,
    /// A dash can break it.
    Breakable,
    /// A dash can pass through it.
    Dream,
}

/// How a solid travels. Offsets are from its starting position, and times are in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Path {
    /// It stays put.
    #[default]
    Still,
    /// The host places it, with [`Scene::move_to`](super::Scene::move_to).
    Host,
    /// It visits each offset and comes back the same way, for ever. `speed` is the mean over a
    /// leg, `wait` is spent at each stop, and `eased` legs start and end gently.
    Shuttle { offsets: Vec<Vec3>, speed: f32, wait: f32, eased: bool },
    /// When ridden it waits `delay`, speeds up all the way to `offset` in `out`, waits `wait`,
    /// returns in `back`, and waits `wait` again.
    Zip { offset: Vec3, delay: f32, out: f32, wait: f32, back: f32 },
}
