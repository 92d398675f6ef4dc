//! What is kept about the host's colliders between steps.

use dashkit::math::{Aabb, Pose};
use dashkit::world::{ColliderId, Layers, Motion};
use dashkit_parry::Parry;

use super::Shapes;
use super::rapier::prelude::{Collider, ColliderHandle, ColliderSet, IslandManager, RigidBodySet};
use crate::Surface;

/// The surfaces of the host's colliders, and how each moved in the last physics step.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    /// By the index in a collider's handle.
    entries: Vec<Entry>,
    /// The kinematic colliders that moved, each with the box that it swept.
    pushers: Vec<(ColliderHandle, Aabb)>,
    /// The physics steps seen.
    steps: u64,
    any_moved: bool,
}

#[derive(Clone, Debug, Default)]
struct Entry {
    /// Rapier reuses an index, so an entry counts only for this handle.
    owner: Option<ColliderHandle>,
    surface: Surface,
    /// Its pose before and after its latest move.
    poses: Option<[Pose; 2]>,
    moved_in_step: Option<u64>,
}

impl Ledger {
    /// Says how a collider treats characters.
    pub fn set_surface(&mut self, collider: ColliderHandle, surface: Surface) {
        if collider != ColliderHandle::invalid() {
            self.entry_mut(collider).surface = surface;
        }
    }

    /// How a collider treats characters.
    #[inline]
    pub fn surface(&self, collider: ColliderHandle) -> Surface {
        self.entry(collider).map_or_else(Surface::default, |entry| entry.surface)
    }

    /// Notes where everything that can move is now, as the start of its next move. Call it before
    /// the first physics step, or a platform's first move carries nobody.
    pub fn note_all(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) {
        for (_, body) in bodies.iter().filter(|(_, body)| !body.is_fixed()) {
            for &handle in body.colliders() {
                let pose = Shapes::pose(colliders[handle].position());
                self.entry_mut(handle).poses.get_or_insert([pose; 2]);
            }
        }
    }

    /// Notes what has moved. Call it once after each physics step. It visits only waking bodies.
    pub fn note_step(
        &mut self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        islands: &IslandManager,
    ) {
        (self.steps, self.any_moved) = (self.steps + 1, false);
        self.pushers.clear();
        for body in islands.active_bodies().filter_map(|handle| bodies.get(handle)) {
            for &handle in body.colliders() {
                self.note_collider(handle, &colliders[handle], body.is_kinematic());
            }
        }
    }

    fn note_collider(&mut self, handle: ColliderHandle, collider: &Collider, kinematic: bool) {
        let (step, pose) = (self.steps, Shapes::pose(collider.position()));
        let entry = self.entry_mut(handle);
        let previous = entry.poses.map_or(pose, |[_, latest]| latest);
        entry.poses = Some([previous, pose]);
        if previous == pose {
            return;
        }
        entry.moved_in_step = Some(step);
        // Only a platform is stronger than a character: a falling crate must not crush one.
        if kinematic && entry.surface.layer != Some(Layers::CHARACTER) {
            let bounds = Shapes::bounds(collider.shape());
            self.pushers.push((handle, previous.bounds(bounds).union(pose.bounds(bounds))));
        }
        self.any_moved = true;
    }

    pub(super) fn any_moved(&self) -> bool {
        self.any_moved
    }

    /// The kinematic colliders that swept through `region` in the last step.
    #[inline]
    pub(super) fn pushers(&self, region: Aabb) -> impl Iterator<Item = ColliderHandle> {
        self.pushers.iter().filter(move |(_, swept)| swept.overlaps(region)).map(|(id, _)| *id)
    }

    /// How a collider moved in the last step, if it did.
    #[inline]
    pub(super) fn motion(&self, handle: ColliderHandle) -> Option<Motion> {
        let entry = self.entry(handle).filter(|entry| entry.moved_in_step == Some(self.steps))?;
        let [previous, pose] = entry.poses?;
        Some(Motion { collider: collider_id(handle), previous, pose })
    }

    #[inline]
    fn entry(&self, handle: ColliderHandle) -> Option<&Entry> {
        self.entries.get(collider_id(handle).0 as usize).filter(|e| e.owner == Some(handle))
    }

    fn entry_mut(&mut self, handle: ColliderHandle) -> &mut Entry {
        let index = collider_id(handle).0 as usize;
        if index >= self.entries.len() {
            self.entries.resize_with(index + 1, Entry::default);
        }
        let entry = &mut self.entries[index];
        if entry.owner != Some(handle) {
            *entry = Entry { owner: Some(handle), ..Entry::default() };
        }
        entry
    }
}

/// The id under which a Rapier collider appears in dashkit's states and events.
#[inline]
pub fn collider_id(handle: ColliderHandle) -> ColliderId {
    ColliderId(handle.into_raw_parts().0)
}

/// The Rapier collider behind an id in a state or an event.
#[inline]
pub fn collider_handle(colliders: &ColliderSet, id: ColliderId) -> Option<ColliderHandle> {
    colliders.get_unknown_gen(id.0).map(|(_, handle)| handle)
}
