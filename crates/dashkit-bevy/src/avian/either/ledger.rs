//! What characters need to know of each collider, kept where a tick can read it at once.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use dashkit::math::{Aabb, Pose};
use dashkit::world::{ColliderId, Layers, Motion, Tag};
use dashkit_parry::Parry;

use super::avian::parry::shape::SharedShape;
use super::avian::prelude::{Collider, ColliderOf, Position, RigidBody, Rotation};
use super::{Shapes, parry_pose};
use crate::avian::Surface;
use crate::character::Character;

/// Marks an id as Avian's, so that it is none of the arena's. The rest is the entity's index.
const AVIAN_BIT: u32 = 1 << 30;

pub fn id_of(entity: Entity) -> ColliderId {
    ColliderId(entity.index_u32() | AVIAN_BIT)
}

#[derive(Resource, Default)]
pub struct Ledger {
    entries: Vec<Option<Box<Entry>>>,
    /// The colliders that moved in the last physics step.
    moved: Vec<ColliderId>,
    /// Those of them that are not dynamic, each with the box that it moved through.
    pub pushers: Vec<(ColliderId, Aabb)>,
}

pub struct Entry {
    pub entity: Entity,
    pub shape: SharedShape,
    pub pose: Pose,
    /// Its pose before the last physics step, if that moved it.
    previous: Option<Pose>,
    pub surface: Surface,
    pub layer: Layers,
    pub dynamic_body: Option<Entity>,
}

impl Ledger {
    #[inline]
    pub fn get(&self, id: ColliderId) -> Option<&Entry> {
        self.entries.get((id.0 ^ AVIAN_BIT) as usize)?.as_deref()
    }

    pub fn any_moved(&self) -> bool {
        !self.moved.is_empty()
    }

    pub fn motion(&self, collider: ColliderId) -> Option<Motion> {
        let entry = self.get(collider)?;
        Some(Motion { collider, previous: entry.previous?, pose: entry.pose })
    }

    fn slot(&mut self, entity: Entity) -> &mut Option<Box<Entry>> {
        let index = entity.index_u32() as usize;
        if index >= self.entries.len() {
            self.entries.resize_with(index + 1, || None);
        }
        &mut self.entries[index]
    }

    fn forget_motions(&mut self) {
        for id in self.moved.drain(..) {
            if let Some(Some(entry)) = self.entries.get_mut((id.0 ^ AVIAN_BIT) as usize) {
                entry.previous = None;
            }
        }
        self.pushers.clear();
    }
}

#[derive(QueryData)]
pub struct Described {
    entity: Entity,
    collider: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    owner: Option<&'static ColliderOf>,
    surface: Option<&'static Surface>,
}

type Stirred = Or<(
    Changed<Collider>,
    Changed<Position>,
    Changed<Rotation>,
    Changed<ColliderOf>,
    Changed<Surface>,
    Changed<RigidBody>,
)>;

/// Takes in what changed. Motion counts only `AFTER_PHYSICS`, which is when riders follow it.
pub fn record<const AFTER_PHYSICS: bool>(
    mut ledger: ResMut<Ledger>,
    all: Query<Described, Without<Character>>,
    stirred: Query<Entity, (With<Collider>, Stirred)>,
    mut bared: RemovedComponents<Surface>,
    bodies: Query<(&RigidBody, Has<Character>)>,
) {
    if AFTER_PHYSICS {
        ledger.forget_motions();
    }
    for found in all.iter_many(stirred.iter().chain(bared.read())) {
        let body = found.owner.and_then(|of| Some((of.body, bodies.get(of.body).ok()?)));
        let old = ledger.slot(found.entity).take();
        // A character's own colliders are there for Avian's bodies to meet.
        if body.is_some_and(|(_, (_, is_character))| is_character) {
            continue;
        }
        let stands = body.is_none_or(|(_, (kind, _))| kind.is_static());
        let now = Shapes::pose(&parry_pose(found.position, found.rotation));
        let before = old.as_ref().map_or(now, |old| old.pose);
        let entry = Entry {
            entity: found.entity,
            shape: found.collider.shape_scaled().clone(),
            pose: if AFTER_PHYSICS { now } else { before },
            previous: (AFTER_PHYSICS && before != now).then_some(before),
            surface: *found.surface.unwrap_or(&Surface { tag: Tag::GROUND, one_way: false }),
            layer: if stands { Layers::STATIC } else { Layers::MOVABLE },
            dynamic_body: body.filter(|(_, (kind, _))| kind.is_dynamic()).map(|(body, _)| body),
        };
        if entry.previous.is_some() {
            let id = id_of(found.entity);
            ledger.moved.push(id);
            if entry.dynamic_body.is_none() {
                let local = Shapes::bounds(&*entry.shape.0);
                ledger.pushers.push((id, before.bounds(local).union(now.bounds(local))));
            }
        }
        *ledger.slot(found.entity) = Some(Box::new(entry));
    }
}

pub fn forget(event: On<Remove, Collider>, mut ledger: ResMut<Ledger>) {
    *ledger.slot(event.entity) = None;
}
