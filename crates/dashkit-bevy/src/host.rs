//! Colliders that belong to a physics plugin, seen together with the arena's own.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem};
use dashkit::world::ColliderId;
use dashkit::{Geometry, Scene};

use crate::arena::Arena;

/// A geometry that every thread can read.
pub(crate) trait SharedGeometry: Geometry + Sync {
    /// Has what moved carry and push a character.
    fn carry(&self, character: &mut dashkit::Character, scene: &Scene);
}

impl SharedGeometry for dashkit::World {
    fn carry(&self, character: &mut dashkit::Character, scene: &Scene) {
        character.ride(self, scene);
    }
}

pub(crate) type Shared<'a> = &'a dyn SharedGeometry;

pub(crate) trait Host: 'static {
    /// What its colliders are read through.
    type Param: ReadOnlySystemParam + 'static;

    /// Whether its colliders move by a clock of their own.
    const MOVES: bool;

    /// Lends out all that blocks a character, apart from the scene.
    fn with<R>(
        param: &SystemParamItem<Self::Param>,
        world: &dashkit::World,
        act: impl FnOnce(Shared) -> R,
    ) -> R;

    /// The entity behind a contact.
    fn entity_of(
        param: &SystemParamItem<Self::Param>,
        arena: &Arena,
        id: ColliderId,
    ) -> Option<Entity>;
}

/// No physics plugin.
pub(crate) struct Alone;

impl Host for Alone {
    type Param = ();

    const MOVES: bool = false;

    fn with<R>((): &(), world: &dashkit::World, act: impl FnOnce(Shared) -> R) -> R {
        act(world)
    }

    fn entity_of((): &(), arena: &Arena, id: ColliderId) -> Option<Entity> {
        arena.entity_of(id)
    }
}
