//! Brings characters into play, and carries them over when their moveset or the level changes.

use bevy_asset::{AssetEvent, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::StaticSystemParam;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use dashkit::math::Pose;
use dashkit::{Error, Moveset};

use crate::arena::Arena;
use crate::assets::{MovesetAsset, modified};
use crate::character::{AtSpawn, Character, Movement, Refused, Respawn, SpawnPoint, Trail};
use crate::convert::to_bevy;
use crate::host::{Host, Shared};
use crate::level::CurrentLevel;
use crate::props::Places;

/// A character whose [`Movement`] is missing or out of date.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Unsettled;

pub(crate) fn unsettle(event: On<Insert, (Character, Respawn)>, mut commands: Commands) {
    commands.entity(event.entity).try_insert(Unsettled);
}

pub(crate) fn retire(event: On<Remove, Character>, mut commands: Commands) {
    commands.entity(event.entity).try_remove::<(Movement, Trail, Refused, Unsettled)>();
}

/// Notices reloaded movesets, and takes the tick rate from the first character's.
pub(crate) fn follow_movesets(
    mut arena: ResMut<Arena>,
    mut time: ResMut<Time<Fixed>>,
    assets: Option<Res<Assets<MovesetAsset>>>,
    mut events: MessageReader<AssetEvent<MovesetAsset>>,
    characters: Query<(Entity, &Character)>,
    mut commands: Commands,
) {
    let leader = arena.pace.as_ref().and_then(|(entity, _)| characters.get(*entity).ok());
    let leader = leader.or_else(|| characters.iter().min_by_key(|(entity, _)| entity.index_u32()));
    let mut retimed = false;
    if let Some((entity, character)) = leader
        && let Some(MovesetAsset(moveset)) = character.0.get(assets.as_deref())
    {
        let before = arena.pace.replace((entity, moveset.clone()));
        retimed = before.is_none_or(|(_, before)| before.real_step() != moveset.real_step());
        if retimed {
            time.set_timestep_seconds(moveset.real_step().into());
        }
    }
    let reloaded = modified(&mut events);
    if retimed || !reloaded.is_empty() {
        for (entity, _) in characters.iter().filter(|(_, c)| retimed || c.0.is_among(&reloaded)) {
            commands.entity(entity).try_insert(Unsettled);
        }
    }
}

/// Has characters take in a new arena, or a change to its static geometry.
pub(crate) fn follow_arena(
    arena: Res<Arena>,
    mut seen_edits: Local<u64>,
    mut characters: Query<(Entity, &mut Movement)>,
    mut commands: Commands,
) {
    if std::mem::replace(&mut *seen_edits, arena.edits) == arena.edits {
        return;
    }
    for (entity, mut movement) in &mut characters {
        if movement.build == arena.builds {
            movement.state.notice_changes();
        } else {
            commands.entity(entity).try_insert(Unsettled);
        }
    }
}

#[derive(QueryData)]
pub(crate) struct Arrival {
    entity: Entity,
    character: &'static Character,
    transform: &'static Transform,
    movement: Option<&'static Movement>,
    trail: Option<&'static Trail>,
    home: Option<&'static SpawnPoint>,
    refused: Option<&'static Refused>,
    parent: Option<&'static ChildOf>,
    at_spawn: Has<AtSpawn>,
    respawn: Has<Respawn>,
}

pub(crate) fn place<H: Host>(
    arena: Res<Arena>,
    host: StaticSystemParam<H::Param>,
    assets: Option<Res<Assets<MovesetAsset>>>,
    level: Option<Res<CurrentLevel>>,
    arrivals: Query<Arrival, With<Unsettled>>,
    places: Places,
    mut commands: Commands,
) {
    if arena.builds == 0 || arena.pace.is_none() || level.is_some() && arena.stage().is_none() {
        return;
    }
    for arrival in &arrivals {
        let Some(MovesetAsset(moveset)) = arrival.character.0.get(assets.as_deref()) else {
            continue;
        };
        let mut entity = commands.entity(arrival.entity);
        let settle = |geometry: Shared| arrival.settle(moveset, &arena, geometry);
        let parent = arrival.parent.and_then(|of| places.of(of.parent(), arena.is_planar()));
        match check_parent(parent).and_then(|()| H::with(&host, &arena.world, settle)) {
            Ok((character, home)) => {
                let (at, shown) = (to_bevy(character.state.position()), arrival.transform);
                let (previous, current, shown) = (at, at, shown.translation);
                // A teleport that is still to be followed stays so, unless this start replaces it.
                let kept = arrival.trail.filter(|_| !arrival.respawn);
                let shown = kept.map_or(shown, |trail| trail.shown);
                let trail = Trail { previous, current, shown, has_events: false };
                let movement = Movement { character, build: arena.builds };
                entity.try_insert((movement, trail, SpawnPoint(home)));
                entity.try_remove::<(Unsettled, Respawn, Refused)>();
            }
            Err(error) if arrival.refused.is_some_and(|refused| refused.0 == error) => {}
            Err(error) => {
                log::error!("character {} cannot start: {error}", arrival.entity);
                entity.try_remove::<(Movement, Trail)>().try_insert(Refused(error));
            }
        }
    }
}

impl ArrivalItem<'_, '_> {
    /// The character as it goes on from here, and its spawn point.
    fn settle(
        &self,
        moveset: &Moveset,
        arena: &Arena,
        geometry: Shared,
    ) -> Result<(dashkit::Character, Vec3), Error> {
        check_pace(moveset, arena)?;
        let home = self.home(arena)?;
        let start = |at: Vec3| {
            let at = if arena.is_planar() { at.with_z(0.0) } else { at };
            dashkit::Character::new(moveset.clone(), geometry, &arena.scene, at.to_array())
        };
        let Some(old) = self.movement else { return Ok((start(home)?, home)) };
        if !self.respawn && old.build == arena.builds && moveset.shares_states_with(&old.moveset) {
            let character =
                dashkit::Character { moveset: moveset.clone(), ..old.character.clone() };
            return Ok((character, home));
        }

        let stays = !self.respawn && old.state.outcome().is_none();
        let mut new = match stays.then(|| start(old.position())) {
            Some(Ok(mut new)) => {
                new.state.velocity = old.state.velocity;
                new.state.face(old.state.facing());
                new
            }
            _ => start(home)?,
        };
        for (id, name) in old.moveset.abilities() {
            if let Some(same) = moveset.ability(name) {
                new.state.set_locked(same, old.state.is_locked(id));
            }
        }
        Ok((new, home))
    }

    fn home(&self, arena: &Arena) -> Result<Vec3, Error> {
        match self.home {
            Some(home) => Ok(home.0),
            None if !self.at_spawn => Ok(self.transform.translation),
            None => arena.stage().and_then(|stage| stage.spawn).map(to_bevy).ok_or_else(|| {
                let remedy = "mark a spawn in the `CurrentLevel`, or give the character a \
                              `Transform` in place of `AtSpawn`";
                Error::new("there is no spawn to start at", remedy)
            }),
        }
    }
}

/// A character's translation is written as a place in the world.
fn check_parent(place: Option<(Pose, dashkit::Vec3)>) -> Result<(), Error> {
    if place.is_none_or(|place| place == (Pose::default(), dashkit::Vec3::ONE)) {
        return Ok(());
    }
    Err(Error::new("its parent is moved, turned or scaled", "spawn it without that parent"))
}

/// One arena has one clock, and one scale.
fn check_pace(moveset: &Moveset, arena: &Arena) -> Result<(), Error> {
    let Some((_, pace)) = &arena.pace else { return Ok(()) };
    if moveset.real_step() != pace.real_step() {
        let problem = "its moveset ticks at another rate than the first character's";
        return Err(Error::new(problem, "give every moveset the same `[time]`"));
    }
    if moveset.mover() != pace.mover() && arena.stage().is_some() && arena.is_planar() {
        let problem = "its moveset and the first character's measure this level in different units";
        return Err(Error::new(problem, "give every moveset the same `mover`"));
    }
    Ok(())
}
