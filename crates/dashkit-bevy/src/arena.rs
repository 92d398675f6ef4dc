//! The place that all characters share, and which entity stands for each thing in it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use dashkit::scene::{Object, ObjectId};
use dashkit::world::ColliderId;
use dashkit::{Layout, Moveset, Scene};
use dashkit_formats::level::Stage;

/// The level, with the game's solids and zones added: what the engine plays in.
///
/// It is built in the first tick at which the level and the first character's moveset are both
/// loaded, and again whenever the level changes.
#[derive(Resource, Default)]
pub struct Arena {
    pub(crate) world: dashkit::World,
    pub(crate) scene: Scene,
    stage: Option<Stage>,
    /// The moveset that sets the tick rate and the level's scale, and whose it is.
    pub(crate) pace: Option<(Entity, Moveset)>,
    /// How many times it has been built. Ids from an earlier build mean nothing.
    pub(crate) builds: u64,
    /// How many times its static geometry has changed.
    pub(crate) edits: u64,
    /// Whether the game moves any solid, which then cannot be made to wait for a frozen character.
    pub(crate) has_game_movers: bool,
    pub(crate) owners: BTreeMap<ColliderId, Entity>,
    pub(crate) restart: bool,
}

/// On an entity whose object is gone from the arena: a broken solid, or a refill that was taken.
/// It comes off again if the object returns.
#[derive(Component, Clone, Copy, Debug)]
pub struct Absent;

impl Arena {
    /// What stands still.
    pub fn world(&self) -> &dashkit::World {
        &self.world
    }

    /// What acts or changes.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The level as it was loaded, with its bounds, its spawn and its units.
    pub fn stage(&self) -> Option<&Stage> {
        self.stage.as_ref()
    }

    /// Whether characters are held to the plane z = 0.
    pub fn is_planar(&self) -> bool {
        self.scene.layout().planar
    }

    /// The entity behind a contact: a [`Solid`](crate::Solid) or a [`LevelPart`](crate::LevelPart).
    pub fn entity_of(&self, collider: ColliderId) -> Option<Entity> {
        self.owners.get(&collider).copied()
    }

    /// Has the next tick put platforms, breakables, refills and crystals back as they began.
    pub fn restart(&mut self) {
        self.restart = true;
    }

    pub(crate) fn is_pixel(&self) -> bool {
        self.pace.as_ref().is_some_and(|(_, moveset)| moveset.mover() == dashkit::MoverKind::Pixel)
    }

    pub(crate) fn rebuild(&mut self, stage: Option<Stage>, planar: bool) {
        let (world, layout) = match &stage {
            Some(stage) => (dashkit::World::clone(&stage.world), stage.layout.clone()),
            None => (dashkit::World::default(), Layout { planar, ..Layout::default() }),
        };
        let (pace, builds, edits) = (self.pace.take(), self.builds + 1, self.edits + 1);
        *self = Self { world, scene: layout.into(), stage, pace, builds, edits, ..Self::default() };
    }
}

/// Keeps [`Absent`] on the entities whose objects are gone.
pub(crate) fn mark_absences(arena: Res<Arena>, marked: Query<Has<Absent>>, mut commands: Commands) {
    for (collider, entity) in arena.owners.range(ObjectId(0).collider()..) {
        let Some(id) = ObjectId::of(*collider) else { continue };
        let object = arena.scene.object(id);
        let can_go = matches!(object, Some(Object::Solid(_) | Object::Refill { .. }));
        match marked.get(*entity).map(|marked| (can_go, marked, arena.scene.is_present(id))) {
            Ok((true, false, false)) => drop(commands.entity(*entity).try_insert(Absent)),
            Ok((true, true, true)) => drop(commands.entity(*entity).try_remove::<Absent>()),
            _ => {}
        }
    }
}
