//! What Celeste's entities are to us.

use dashkit::scene::Path;
use dashkit::{Vec2, Vec3};

use super::elements::Element;
use crate::level::plan::{Form, flat};
use crate::level::role::{self, Kind, Role};

/// Entities and triggers that never act on the character's movement.
const HARMLESS: &[&str] = &[
    "altMusicTrigger",
    "ambienceParamTrigger",
    "blackholeStrength",
    "bloomFadeTrigger",
    "bonfire",
    "cameraAdvanceTargetTrigger",
    "cameraOffsetTrigger",
    "cameraTargetTrigger",
    "changeRespawnTrigger",
    "checkpoint",
    "cliffflag",
    "cliffside_flag",
    "clothesline",
    "cobweb",
    "floatingDebris",
    "flutterbird",
    "foregroundDebris",
    "hahaha",
    "hanginglamp",
    "lamp",
    "lightFadeTrigger",
    "lightbeam",
    "lookoutBlocker",
    "moonCreature",
    "musicFadeTrigger",
    "musicTrigger",
    "playbackTutorial",
    "resortLantern",
    "soundSource",
    "spawnFacingTrigger",
    "strawberry",
    "summitcloud",
    "torch",
    "wire",
];

/// Entities that wait where they are until touched, with a generous reach beyond their boxes and
/// nodes. Any other could act anywhere in its room.
const LOCAL: &[(&str, f32)] = &[
    ("badelineBoost", 24.0),
    ("bigSpinner", 24.0),
    ("booster", 16.0),
    ("bounceBlock", 48.0),
    ("cassetteBlock", 8.0),
    ("cloud", 48.0),
    ("crumbleBlock", 16.0),
    ("dashBlock", 8.0),
    ("infiniteStar", 16.0),
    ("invisibleBarrier", 8.0),
    ("spinner", 16.0),
    ("swapBlock", 8.0),
    ("water", 8.0),
    ("windTrigger", 8.0),
];

/// How far from a solid the character can tell that it is there, as in a wall jump.
pub const SENSED: f32 = 8.0;

pub struct Entity<'a> {
    pub element: &'a Element<'a>,
    /// The room's top left corner.
    origin: Vec2,
    at: Vec2,
    size: Vec2,
}

fn position(element: &Element) -> Vec2 {
    Vec2::new(element.number("x").unwrap_or(0.0), element.number("y").unwrap_or(0.0))
}

impl<'a> Entity<'a> {
    pub fn new(element: &'a Element<'a>, origin: Vec2) -> Self {
        let size = ["width", "height"].map(|key| element.number(key).unwrap_or(0.0)).into();
        Self { element, origin, at: origin + position(element), size }
    }

    fn nodes(&self) -> impl Iterator<Item = Vec2> {
        self.element.children.iter().map(|node| self.origin + position(node))
    }

    /// Its box, or its point if it has no size.
    pub fn form(&self) -> Form {
        match self.size.cmpgt(Vec2::ZERO).all() {
            true => self.rect(0.0, 0.0, self.size.x, self.size.y),
            false => Form::Point(flat(self.at.x, self.at.y)),
        }
    }

    fn rect(&self, x: f32, y: f32, width: f32, height: f32) -> Form {
        Form::rect([self.at.x + x, self.at.y + y, width, height])
    }

    /// What it is, if it is modelled.
    pub fn modelled(&self) -> Option<(Role, Form)> {
        let Self { element, size, .. } = self;
        let spikes = |facing| Role::facing(Kind::Spikes, facing);
        let spring = |facing| Role::facing(Kind::Spring, facing);
        let offset = self.nodes().next().map(|node| node - self.at).map(|to| flat(to.x, to.y));
        Some(match element.name {
            "player" => (Kind::Spawn.into(), Form::Point(flat(self.at.x, self.at.y))),
            "theoCrystal" => (Kind::Crystal.into(), Form::Point(flat(self.at.x, self.at.y))),
            "jumpThru" => (Kind::OneWay.into(), self.rect(0.0, 0.0, size.x, 5.0)),
            "spikesUp" => (spikes(Vec3::Y), self.rect(0.0, -3.0, size.x, 3.0)),
            "spikesDown" => (spikes(Vec3::NEG_Y), self.rect(0.0, 0.0, size.x, 3.0)),
            "spikesLeft" => (spikes(Vec3::NEG_X), self.rect(-3.0, 0.0, 3.0, size.y)),
            "spikesRight" => (spikes(Vec3::X), self.rect(0.0, 0.0, 3.0, size.y)),
            "spring" => (spring(Vec3::Y), self.rect(-8.0, -6.0, 16.0, 6.0)),
            "wallSpringLeft" => (spring(Vec3::X), self.rect(0.0, -8.0, 6.0, 16.0)),
            "wallSpringRight" => (spring(Vec3::NEG_X), self.rect(-6.0, -8.0, 6.0, 16.0)),
            "refill" => {
                let mut role = Role::from(Kind::Refill);
                role.charges = element.flag("twoDash").then_some(2);
                role.returns_after = role.returns_after.filter(|_| !element.flag("oneUse"));
                (role, self.rect(-8.0, -8.0, 16.0, 16.0))
            }
            "dreamBlock" => (Kind::DreamBlock.into(), self.rect(0.0, 0.0, size.x, size.y)),
            "zipMover" => {
                let path = offset.map_or(Path::Still, role::zip);
                (Role { path, ..Kind::Solid.into() }, self.rect(0.0, 0.0, size.x, size.y))
            }
            _ => return None,
        })
    }

    /// Whether it moves in the game, taking any spikes and springs on it along.
    pub fn travels(&self) -> bool {
        matches!(self.element.name, "zipMover" | "dreamBlock") && self.nodes().next().is_some()
    }

    /// What the game does with a modelled entity, and we do not.
    pub fn shortfall(&self) -> Option<&'static str> {
        match self.element.name {
            "dreamBlock" if self.travels() => Some("moving dreamBlock"),
            "dreamBlock" if self.element.flag("oneUse") => Some("one-use dreamBlock"),
            _ => None,
        }
    }

    pub fn is_harmless(&self) -> bool {
        HARMLESS.contains(&self.element.name) || self.element.number("playerCanUse") == Some(0.0)
    }

    /// Where it could act, unless that is anywhere in its room.
    pub fn local_area(&self) -> Option<[f32; 4]> {
        let (_, margin) = LOCAL.iter().find(|(name, _)| *name == self.element.name)?;
        Some(self.span(*margin))
    }

    /// The rectangle around its box at each of its nodes, with a margin.
    pub fn span(&self, margin: f32) -> [f32; 4] {
        let (min, max) = self.nodes().fold((self.at, self.at), |(a, b), p| (a.min(p), b.max(p)));
        let size = max - min + self.size + 2.0 * margin;
        [min.x - margin, min.y - margin, size.x, size.y]
    }
}
