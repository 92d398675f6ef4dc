//! Builds the arena from the current level, with an entity for each of the level's parts.

use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use dashkit::math::Pose;
use dashkit::scene::{Object, ObjectId, Path};
use dashkit::{Collider, Scene, Vec3};
use dashkit_formats::level::Level;

use crate::arena::Arena;
use crate::assets::{LevelAsset, Source, modified};
use crate::character::{AtSpawn, Character, Respawn, SpawnPoint};
use crate::convert::transform_of;
use crate::interpolation::Interpolated;

/// The level in play, from a [`Level`] or the handle of a level file. Insert another to change
/// levels: the old one plays on until the new one has loaded. A game that builds its place from
/// [`Solid`](crate::Solid)s alone needs none.
#[derive(Resource, Clone, Debug)]
pub struct CurrentLevel(Source<LevelAsset>);

impl From<Level> for CurrentLevel {
    fn from(level: Level) -> Self {
        Self(Source::Ready(LevelAsset(level)))
    }
}

impl From<Handle<LevelAsset>> for CurrentLevel {
    fn from(handle: Handle<LevelAsset>) -> Self {
        Self(Source::Handle(handle))
    }
}

/// One collider or object of the current level. The plugin spawns these, moves them and despawns
/// them; the game gives each its looks when it is added.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct LevelPart {
    /// Its shape and surface. An area is a box, and a point is a box of no size.
    pub collider: Collider,
    /// What it is, unless it is static geometry.
    pub object: Option<Object>,
    /// Whether the level is 2D.
    pub planar: bool,
}

/// A level part that moves.
#[derive(Component)]
#[require(Interpolated)]
pub(crate) struct Follows(ObjectId);

/// Whether a place with no level is 2D, if the game has said.
#[derive(Resource)]
pub(crate) struct Planar(pub Option<bool>);

/// What the arena was last built from.
#[derive(Default)]
pub(crate) struct Basis {
    /// Whether there was a level, whether for the pixel mover, and whether 2D.
    kind: Option<(bool, bool, bool)>,
    /// Whether another level has been chosen since.
    replaced: bool,
}

#[derive(SystemParam)]
pub(crate) struct Levels<'w, 's> {
    current: Option<Res<'w, CurrentLevel>>,
    assets: Option<Res<'w, Assets<LevelAsset>>>,
    events: MessageReader<'w, 's, AssetEvent<LevelAsset>>,
    planar: Res<'w, Planar>,
}

pub(crate) fn build_arena(
    mut arena: ResMut<Arena>,
    mut basis: Local<Basis>,
    mut levels: Levels,
    characters: Query<(Entity, Has<AtSpawn>), With<Character>>,
    parts: Query<Entity, With<LevelPart>>,
    mut commands: Commands,
) {
    let reloaded = modified(&mut levels.events);
    let current = levels.current.as_ref();
    basis.replaced |= current.is_some_and(DetectChanges::is_changed);
    let level = current.and_then(|current| current.0.get(levels.assets.as_deref()));
    if current.is_some() && level.is_none() || arena.pace.is_none() && !characters.is_empty() {
        return;
    }
    let by_moveset = || arena.pace.as_ref().is_some_and(|(_, moveset)| moveset.is_planar());
    let planar = match level {
        Some(level) => level.0.is_planar(),
        None => levels.planar.0.unwrap_or_else(by_moveset),
    };
    let kind = Some((level.is_some(), arena.is_pixel(), planar));
    let reloaded = current.is_some_and(|current| current.0.is_among(&reloaded));
    if kind == basis.kind && !(basis.replaced || reloaded || arena.restart) {
        return;
    }

    // Where a character stood means nothing in another level, or in this one at another scale.
    if level.is_some() && (basis.replaced || kind != basis.kind) && basis.kind.is_some() {
        for (entity, _) in characters.iter().filter(|(_, at_spawn)| *at_spawn) {
            commands.entity(entity).try_remove::<SpawnPoint>().try_insert(Respawn);
        }
    }
    *basis = Basis { kind, replaced: false };
    let stage = level.map(|level| level.0.stage_for(arena.is_pixel()));
    arena.rebuild(stage, planar);
    parts.iter().for_each(|part| commands.entity(part).try_despawn());
    spawn_parts(&mut arena, &mut commands);
}

fn spawn_parts(arena: &mut Arena, commands: &mut Commands) {
    let Arena { world, scene, owners, .. } = arena;
    let part = |collider: Collider, object| {
        let planar = scene.layout().planar;
        (transform_of(&collider.pose), LevelPart { collider, object, planar })
    };
    for (id, collider) in world.colliders() {
        owners.insert(id, commands.spawn(part(collider.clone(), None)).id());
    }
    for (id, object) in (0..).map(ObjectId).zip(&scene.layout().objects) {
        let (collider, moves) = match object {
            Object::Solid(solid) => {
                (solid.collider.clone(), solid.path != Path::Still || solid.spin != Vec3::ZERO)
            }
            _ => {
                let area = scene.bounds(id).unwrap_or_default();
                (Collider::cuboid(area.min, area.max), matches!(object, Object::Crystal { .. }))
            }
        };
        let mut entity = commands.spawn(part(collider, Some(object.clone())));
        owners.insert(id.collider(), entity.insert_if(Follows(id), || moves).id());
    }
}

fn pose_now(scene: &Scene, id: ObjectId) -> Option<Pose> {
    let solid = scene.solid(id.collider()).map(|placed| *placed.pose);
    solid.or_else(|| Some(Pose::at(scene.crystal(id)?.position)))
}

pub(crate) fn move_parts(arena: Res<Arena>, mut parts: Query<(&Follows, &mut Transform)>) {
    for (follows, mut transform) in &mut parts {
        let Some(pose) = pose_now(&arena.scene, follows.0) else { continue };
        let mut now = transform_of(&pose).with_scale(transform.scale);
        if arena.is_planar() {
            now.translation.z = transform.translation.z;
        }
        transform.set_if_neq(now);
    }
}
