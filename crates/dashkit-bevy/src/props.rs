//! Keeps the arena in step with the game's solids, zones and bash targets.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use dashkit::math::Pose;
use dashkit::scene::{self, Material, Object, ObjectId, Path};
use dashkit::world::{ColliderId, Layers};
use dashkit::{Shape, Vec3};

use crate::arena::Arena;
use crate::character::Movement;
use crate::convert::{pose_of, to_engine};

/// A component that puts an object into the arena.
pub(crate) trait Prop: Component + Clone + PartialEq {
    /// Whether the entity's scale bears on it.
    const SCALES: bool = false;

    /// The object at this scale, in the entity's own coordinates.
    fn object(&self, scale: Vec3) -> Object;
}

/// The entities of one kind of prop, as the arena has them.
#[derive(Resource)]
pub(crate) struct Roster<P> {
    build: u64,
    entries: EntityHashMap<Entry<P>>,
    /// Objects that wait out of reach for another entity. A scene never reuses an id, so without
    /// these each shot ever fired would slow every later tick.
    spare: Vec<ObjectId>,
}

impl<P> Default for Roster<P> {
    fn default() -> Self {
        Self { build: 0, entries: EntityHashMap::default(), spare: Vec::new() }
    }
}

struct Entry<P> {
    prop: P,
    scale: Vec3,
    pose: Pose,
    /// A solid's pose in the entity's coordinates.
    local: Pose,
    id: ColliderId,
    /// Whether the scene can move it where it is.
    mobile: bool,
}

const OUT_OF_REACH: Vec3 = Vec3::splat(1e12);

fn within(outer: &Pose, inner: &Pose) -> Pose {
    Pose { position: outer.to_world(inner.position), rotation: outer.rotation * inner.rotation }
}

impl<P: Prop> Roster<P> {
    fn update(&mut self, arena: &mut Arena, entity: Entity, prop: &P, (pose, scale): (Pose, Vec3)) {
        let known = self.entries.get_mut(&entity).filter(|e| e.prop == *prop && e.scale == scale);
        match known {
            Some(entry) if entry.pose == pose => return,
            Some(entry) if entry.mobile => entry.pose = pose,
            // A solid stands still for free until it first moves.
            Some(entry) => {
                let from = entry.pose;
                if ObjectId::of(entry.id).is_some_and(|id| !arena.scene.is_present(id)) {
                    return;
                }
                self.enter(arena, entity, prop, (pose, scale), Some(from));
            }
            None => self.enter(arena, entity, prop, (pose, scale), None),
        }
        if let Some(entry) = self.entries.get(&entity).filter(|entry| entry.mobile)
            && let Some(id) = ObjectId::of(entry.id)
        {
            arena.scene.move_to(id, within(&pose, &entry.local));
        }
    }

    fn enter(
        &mut self,
        arena: &mut Arena,
        entity: Entity,
        prop: &P,
        (pose, scale): (Pose, Vec3),
        moved_from: Option<Pose>,
    ) {
        self.leave(arena, entity);
        let (id, local, mobile) = match prop.object(scale) {
            Object::Solid(solid) => {
                let local = solid.collider.pose;
                let (id, mobile) = add_solid(arena, solid, pose, moved_from);
                (id, local, mobile)
            }
            object => {
                let same =
                    self.spare.iter().position(|id| arena.scene.object(*id) == Some(&object));
                let spare = same.map(|place| self.spare.swap_remove(place));
                let id = spare.unwrap_or_else(|| arena.scene.add(object));
                (id.collider(), Pose::default(), true)
            }
        };
        arena.owners.insert(id, entity);
        self.entries.insert(entity, Entry { prop: prop.clone(), scale, pose, local, id, mobile });
    }

    fn leave(&mut self, arena: &mut Arena, entity: Entity) {
        let Some(Entry { id, .. }) = self.entries.remove(&entity) else { return };
        arena.owners.remove(&id);
        let Some(object) = ObjectId::of(id) else {
            arena.world.remove(id);
            arena.edits += 1;
            return;
        };
        let scene = &mut arena.scene;
        if matches!(scene.object(object), Some(Object::Solid(_))) || !scene.is_present(object) {
            scene.remove(object);
        } else {
            scene.move_to(object, Pose::at(OUT_OF_REACH));
            self.spare.push(object);
        }
    }
}

/// Adds a solid to the static geometry if it can go there, or else to the scene. Returns its id
/// and whether the scene can move it.
fn add_solid(
    arena: &mut Arena,
    mut solid: scene::Solid,
    pose: Pose,
    moved_from: Option<Pose>,
) -> (ColliderId, bool) {
    let collider = &mut solid.collider;
    let is_scenery = solid.material == Material::Plain && collider.layer == Layers::STATIC;
    // As a platform, a moved tile map would become one great box to the pixel mover.
    let is_map = arena.is_pixel() && matches!(collider.shape, Shape::Tiles(_));
    if is_scenery && (moved_from.is_none() || is_map) {
        collider.pose = within(&pose, &collider.pose);
        arena.edits += 1;
        return (arena.world.add(solid.collider), false);
    }
    collider.pose = within(&moved_from.unwrap_or(pose), &collider.pose);
    if collider.layer == Layers::STATIC {
        collider.layer = Layers::MOVABLE;
    }
    let mobile = moved_from.is_some();
    arena.has_game_movers |= mobile;
    let path = if mobile { Path::Host } else { Path::Still };
    (arena.scene.add(solid.moving(path)).collider(), mobile)
}

/// Where entities are now. A `GlobalTransform` is as old as the last frame.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    transforms: Query<'w, 's, Placed>,
}

type Placed = (&'static Transform, Option<&'static ChildOf>, Option<&'static Movement>);

impl Places<'_, '_> {
    pub fn of(&self, entity: Entity, planar: bool) -> Option<(Pose, Vec3)> {
        let (mut global, mut next) = (Transform::IDENTITY, Some(entity));
        while let Some((transform, parent, movement)) =
            next.and_then(|e| self.transforms.get(e).ok())
        {
            // A character's transform is only where it is drawn.
            let true_place = movement.map(|m| Transform::from_translation(m.position()));
            global = true_place.unwrap_or(*transform) * global;
            next = parent.map(ChildOf::parent);
        }
        if planar {
            // In 2D, depth is the order of drawing.
            (global.translation.z, global.scale.z) = (0.0, 1.0);
        }
        global.is_finite().then(|| (pose_of(&global), to_engine(global.scale)))
    }
}

type Stirred<P> = Or<(Changed<P>, Changed<Transform>, With<ChildOf>, With<Movement>)>;

pub(crate) fn follow<P: Prop>(
    mut arena: ResMut<Arena>,
    mut roster: ResMut<Roster<P>>,
    all: Query<(Entity, &P)>,
    stirred: Query<(Entity, &P), Stirred<P>>,
    places: Places,
) {
    let rebuilt = roster.build != arena.builds;
    if rebuilt {
        *roster = Roster { build: arena.builds, ..Roster::default() };
    }
    let update = |(entity, prop)| {
        if let Some((pose, scale)) = places.of(entity, arena.is_planar()) {
            roster.update(
                &mut arena,
                entity,
                prop,
                (pose, if P::SCALES { scale } else { Vec3::ONE }),
            );
        }
    };
    if rebuilt { all.iter().for_each(update) } else { stirred.iter().for_each(update) }
}

pub(crate) fn forget<P: Prop>(
    event: On<Remove, P>,
    mut arena: ResMut<Arena>,
    mut roster: ResMut<Roster<P>>,
) {
    if roster.build == arena.builds {
        roster.leave(&mut arena, event.entity);
    }
}

/// Tells each character that is also a solid which obstacle is its own.
pub(crate) fn claim_obstacles<P: Prop>(
    roster: Res<Roster<P>>,
    mut characters: Query<(Entity, &mut Movement), With<P>>,
) {
    for (entity, mut movement) in &mut characters {
        let own = roster.entries.get(&entity).and_then(|entry| ObjectId::of(entry.id));
        movement.state.set_obstacle(own);
    }
}
