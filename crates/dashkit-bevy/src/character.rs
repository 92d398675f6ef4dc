//! A character's components and messages.

use std::ops::{Deref, DerefMut};

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use dashkit::{Error, Moveset};

use crate::assets::{MovesetAsset, Source};
use crate::controls::Controls;
use crate::convert::to_bevy;

/// Makes an entity a character, from a [`Moveset`] or the handle of a moveset file. Insert another
/// to change its moveset.
///
/// It starts with its feet at its [`Transform`], and gains a [`Movement`] once its moveset and the
/// level are loaded. From then on the plugin writes its translation, and any other change to the
/// translation teleports it. Rotation, scale and, in 2D, depth stay the game's.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Controls)]
pub struct Character(pub(crate) Source<MovesetAsset>);

impl From<Moveset> for Character {
    fn from(moveset: Moveset) -> Self {
        Self(Source::Ready(MovesetAsset(moveset)))
    }
}

impl From<Handle<MovesetAsset>> for Character {
    fn from(handle: Handle<MovesetAsset>) -> Self {
        Self(Source::Handle(handle))
    }
}

/// A character in play. It reads as the engine's [`dashkit::Character`], whose `state` may be
/// changed between ticks.
#[derive(Component, Clone, Debug)]
pub struct Movement {
    pub(crate) character: dashkit::Character,
    /// The build of the arena that its state belongs to.
    pub(crate) build: u64,
}

impl Movement {
    /// The middle of its feet after the last tick. Its [`Transform`] trails this by up to a tick.
    pub fn position(&self) -> Vec3 {
        to_bevy(self.state.position())
    }

    /// Length a second.
    pub fn velocity(&self) -> Vec3 {
        to_bevy(self.state.velocity)
    }

    /// The level unit vector that it faces.
    pub fn facing(&self) -> Vec3 {
        to_bevy(self.state.facing())
    }

    /// The active ability's name, or `normal`.
    pub fn mode(&self) -> &str {
        self.moveset.mode(&self.state)
    }

    /// The width, height and depth of its body now.
    pub fn size(&self) -> Vec3 {
        let body = self.moveset.body_of(&self.state);
        Vec3::new(2.0 * body.radius, body.height, 2.0 * body.radius)
    }
}

impl Deref for Movement {
    type Target = dashkit::Character;

    fn deref(&self) -> &dashkit::Character {
        &self.character
    }
}

impl DerefMut for Movement {
    fn deref_mut(&mut self) -> &mut dashkit::Character {
        &mut self.character
    }
}

/// Starts a character at the level's spawn, in this level and in each that follows.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct AtSpawn;

/// Where [`Respawn`] puts a character: at first, where it started. Change it for a checkpoint.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct SpawnPoint(pub Vec3);

/// Insert this to have the next tick start a character afresh at its [`SpawnPoint`]. Its
/// abilities stay locked or unlocked as they were.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Respawn;

/// Why a character is not in play, such as a spawn inside a wall. It is logged once, and each
/// tick tries again.
#[derive(Component, Clone, Debug)]
pub struct Refused(pub Error);

/// Something that happened to a character in a tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct MovementEvent {
    /// Whom it happened to.
    pub character: Entity,
    /// What happened.
    pub event: dashkit::Event,
    /// What it landed on, bumped, pushed, broke, bashed, took, entered or left.
    pub other: Option<Entity>,
}

/// Where a character is drawn from and to. It is apart from [`Movement`] so that the passes
/// after a tick read little memory.
#[derive(Component, Clone, Copy)]
pub(crate) struct Trail {
    pub previous: Vec3,
    pub current: Vec3,
    /// The translation as the plugin last left it.
    pub shown: Vec3,
    pub has_events: bool,
}

impl Trail {
    #[inline]
    pub fn follow(&mut self, character: &dashkit::Character) {
        self.current = to_bevy(character.state.position());
        self.has_events = !character.events.is_empty();
    }
}
