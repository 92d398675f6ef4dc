//! What a thing in a level does, apart from its shape.

use dashkit::Vec3;
use dashkit::scene::Path;
use dashkit::world::{Layers, Tag};
use schemars::JsonSchema;
use serde::Deserialize;

/// What a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    /// Ground, a wall or a platform.
    Solid,
    /// A platform that only stops a body coming down on it.
    #[serde(alias = "jump_through", alias = "jumpthru", alias = "oneway")]
    OneWay,
    /// A solid that a dash can break.
    Breakable,
    /// A solid that a dash can pass through.
    #[serde(alias = "dream")]
    DreamBlock,
    /// Another character, as an obstacle.
    #[serde(alias = "enemy")]
    Character,
    /// Kills on any touch.
    #[serde(alias = "hazard")]
    Deadly,
    /// Kills on touch, unless the character moves the way the spikes point.
    Spikes,
    /// Launches a character up or sideways, and refills it.
    Spring,
    /// Restores dashes and stamina.
    Refill,
    /// Something to bash.
    Target,
    /// A crystal to carry, placed by the middle of its base.
    Crystal,
    /// Reports characters that enter and leave.
    Trigger,
    /// An area to touch, or a point to come within half the body's height of.
    Goal,
    /// A place to start, by the middle of the feet.
    Spawn,
    /// Plays no part.
    #[serde(alias = "empty")]
    Ignore,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "solid",
            Self::OneWay => "one_way",
            Self::Breakable => "breakable",
            Self::DreamBlock => "dream_block",
            Self::Character => "character",
            Self::Deadly => "deadly",
            Self::Spikes => "spikes",
            Self::Spring => "spring",
            Self::Refill => "refill",
            Self::Target => "target",
            Self::Crystal => "crystal",
            Self::Trigger => "trigger",
            Self::Goal => "goal",
            Self::Spawn => "spawn",
            Self::Ignore => "ignore",
        }
    }

    pub fn blocks(self) -> bool {
        use Kind::{Breakable, Character, DreamBlock, OneWay, Solid};
        matches!(self, Solid | OneWay | Breakable | DreamBlock | Character)
    }
}

/// A kind with its settings. Lengths are in the level's units, y up.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Role {
    pub kind: Kind,
    pub facing: Vec3,
    pub tag: Tag,
    pub layer: Option<Layers>,
    pub path: Path,
    pub spin: Vec3,
    pub charges: Option<u8>,
    pub returns_after: Option<f32>,
    pub priority: i32,
}

impl From<Kind> for Role {
    fn from(kind: Kind) -> Self {
        Self {
            kind,
            facing: Vec3::Y,
            tag: Tag::GROUND,
            layer: None,
            path: Path::Still,
            spin: Vec3::ZERO,
            charges: None,
            returns_after: Some(2.5),
            priority: 0,
        }
    }
}

impl Role {
    pub fn facing(kind: Kind, facing: Vec3) -> Self {
        Self { facing, ..kind.into() }
    }

    /// Whether it belongs to the geometry that never changes.
    pub fn is_static(&self) -> bool {
        matches!(self.kind, Kind::Solid | Kind::OneWay)
            && self.path == Path::Still
            && self.spin == Vec3::ZERO
    }
}

/// A lift that shoots to `offset` when ridden, with the timing of Celeste's zip mover.
pub(super) fn zip(offset: Vec3) -> Path {
    Path::Zip { offset, delay: 0.1, out: 0.5, wait: 0.5, back: 2.0 }
}
