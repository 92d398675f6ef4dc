//! What changes in a level: platforms, refills, breakables, crystals and other characters.

mod fixed;
mod layout;
mod motion;
mod path;

use std::sync::Arc;

use bytemuck::Pod;
use fixed::Fixed;
use glam::Vec3;
pub use layout::{Edges, Layout, Material, Object, ObjectId, Path, Room, Solid};
pub(crate) use motion::Fate;
pub use motion::Loose;
use motion::Placement;

use crate::math::{Aabb, Pose};
use crate::world::{BoxIndex, ColliderId, Layers, Parts};

/// A level's objects as they are now. The description is shared between copies, and what changes
/// is a run of plain words, so `clone_from` allocates nothing.
#[derive(Debug, Default)]
pub struct Scene {
    fixed: Arc<Fixed>,
    words: Vec<u32>,
}

const GONE_FOR_GOOD: u32 = u32::MAX;

/// A solid object as it stands now.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    /// Its id in contacts.
    pub id: ColliderId,
    /// Its description.
    pub solid: &'a Solid,
    /// Its pose now.
    pub pose: &'a Pose,
    /// Its pose before the scene last advanced.
    pub previous: &'a Pose,
    /// The box around its shape, in its own coordinates.
    pub local_bounds: Aabb,
    pub(crate) parts: &'a Parts,
}

impl Placed<'_> {
    /// The box around it now.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.pose.bounds(self.local_bounds)
    }
}

impl Clone for Scene {
    fn clone(&self) -> Self {
        Self { fixed: self.fixed.clone(), words: self.words.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.fixed, &source.fixed) {
            self.fixed = source.fixed.clone();
        }
        self.words.clone_from(&source.words);
    }
}

impl From<Layout> for Scene {
    fn from(layout: Layout) -> Self {
        Self::new(layout)
    }
}

impl Scene {
    /// The scene at its start.
    pub fn new(mut layout: Layout) -> Self {
        let objects = std::mem::take(&mut layout.objects);
        let mut fixed = Fixed { layout, ..Fixed::default() };
        let (mut words, mut solids, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for object in objects {
            let is_solid = matches!(object, Object::Solid(_));
            let (id, reach) = fixed.register(object, &mut words, false);
            match (reach, is_solid) {
                (Some(reach), true) => solids.push((id.0, reach)),
                (Some(reach), false) => others.push((id.0, reach)),
                (None, true) => fixed.solids.listed.push(id.0),
                (None, false) => {}
            }
        }
        fixed.solids.indexed = BoxIndex::new(solids);
        fixed.others.indexed = BoxIndex::new(others);
        Self { fixed: Arc::new(fixed), words }
    }

    /// Adds an object between ticks. The host may move and remove it, whatever its kind.
    pub fn add(&mut self, object: impl Into<Object>) -> ObjectId {
        let (fixed, object) = (Arc::make_mut(&mut self.fixed), object.into());
        let next = fixed.records.len() as u32;
        match object {
            Object::Solid(_) => fixed.solids.listed.push(next),
            Object::Crystal { .. } => {}
            _ => fixed.others.listed.push(next),
        }
        fixed.register(object, &mut self.words, true).0
    }

    /// Takes away for good a solid, a refill, a crystal, or anything that [`Scene::add`] added.
    pub fn remove(&mut self, id: ObjectId) {
        self.hide(id, GONE_FOR_GOOD);
    }

    /// Where the next advance puts a solid whose path is [`Path::Host`], carrying its riders.
    /// Any other object from [`Scene::add`] is moved at once, by its middle.
    pub fn move_to(&mut self, id: ObjectId, pose: Pose) {
        if !pose.position.is_finite() || !pose.rotation.is_finite() {
            return;
        }
        if let Some(placement) = self.placement_mut(id) {
            placement.wanted = pose;
        } else if let Some(at) = self.offset_word(id) {
            let offset = pose.position - self.fixed.records[id.0 as usize].bounds.center();
            self.words[at..at + 3].copy_from_slice(&offset.to_array().map(f32::to_bits));
        }
    }

    /// The description that this scene started from, with any objects added since.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.fixed.layout
    }

    /// Everything that can change, as plain words. Empty when nothing can.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Restores the [`Scene::words`] of a scene with the same layout. Returns false, and changes
    /// nothing, if their number differs.
    #[inline]
    pub fn set_words(&mut self, words: &[u32]) -> bool {
        let fits = words.len() == self.words.len();
        if fits && !words.is_empty() {
            self.words.copy_from_slice(words);
        }
        fits
    }

    /// An object's description.
    #[inline]
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.fixed.layout.objects.get(id.0 as usize)
    }

    /// Whether an object is there now: not taken, broken or removed.
    #[inline]
    pub fn is_present(&self, id: ObjectId) -> bool {
        let record = self.fixed.records.get(id.0 as usize);
        record.is_some_and(|r| r.first_word.is_none_or(|at| self.words[at as usize] == 0))
    }

    /// The box around an object now. A point or a crystal gives an empty box at its place.
    pub fn bounds(&self, id: ObjectId) -> Option<Aabb> {
        let bounds = self.fixed.records.get(id.0 as usize)?.bounds;
        Some(match self.object(id)? {
            Object::Solid(_) => self.placed(id)?.bounds(),
            Object::Crystal { .. } => Aabb::of([self.crystal(id)?.position]),
            _ => self.offset_word(id).map_or(bounds, |at| bounds.moved(*self.view::<Vec3>(at))),
        })
    }

    /// Whether there is any solid object.
    #[inline]
    pub fn has_solids(&self) -> bool {
        !self.fixed.solids.indexed.is_empty() || !self.fixed.solids.listed.is_empty()
    }

    /// Whether any solid object can move.
    #[inline]
    pub fn has_moving_solids(&self) -> bool {
        self.fixed.has_moving_solids
    }

    /// The present solids on `layers` whose boxes overlap `region`, now or before the last advance.
    #[inline]
    pub fn solids(&self, region: Aabb, layers: Layers) -> impl Iterator<Item = Placed<'_>> {
        let near = self.fixed.solids.near(region).filter_map(|id| self.solid(id.collider()));
        near.filter(move |placed| {
            let swept = || placed.bounds().union(placed.previous.bounds(placed.local_bounds));
            placed.solid.collider.layer.intersects(layers) && swept().overlaps(region)
        })
    }

    /// The solid object behind a contact, if it is present.
    #[inline]
    pub fn solid(&self, collider: ColliderId) -> Option<Placed<'_>> {
        self.placed(ObjectId::of(collider).filter(|id| self.is_present(*id))?)
    }

    /// What a collider is made of.
    #[inline]
    pub fn material(&self, collider: ColliderId) -> Material {
        self.solid(collider).map_or(Material::Plain, |placed| placed.solid.material)
    }

    /// The present objects that overlap `region`, with their boxes. Solids and crystals are left out.
    #[inline]
    pub fn touching(&self, region: Aabb) -> impl Iterator<Item = (ObjectId, &Object, Aabb)> {
        self.fixed.others.near(region).filter_map(move |id| {
            let area =
                self.bounds(id).filter(|area| area.overlaps(region) && self.is_present(id))?;
            Some((id, self.object(id)?, area))
        })
    }

    /// False if [`Scene::touching`] would certainly find nothing.
    #[inline(always)]
    pub(crate) fn may_touch(&self, region: Aabb) -> bool {
        self.fixed.others.may_find(region)
    }

    /// False if [`Scene::solids`] would certainly find nothing.
    #[inline(always)]
    pub(crate) fn may_block(&self, region: Aabb) -> bool {
        self.fixed.solids.may_find(region)
    }

    /// The crystals, present or not.
    #[inline]
    pub fn crystals(&self) -> &[ObjectId] {
        &self.fixed.crystals
    }

    /// A crystal's motion.
    pub fn crystal(&self, id: ObjectId) -> Option<&Loose> {
        Some(self.view(self.crystal_word(id)?))
    }

    pub(crate) fn set_crystal(&mut self, id: ObjectId, loose: Loose) {
        if let Some(at) = self.crystal_word(id) {
            *self.view_mut(at) = loose;
        }
    }

    #[inline]
    pub(crate) fn can_change(&self) -> bool {
        !self.words.is_empty()
    }

    #[inline]
    pub(crate) fn has_goal_points(&self) -> bool {
        self.fixed.has_goal_points
    }

    /// Takes an object away for a number of ticks.
    pub(crate) fn hide(&mut self, id: ObjectId, ticks: u32) {
        if let Some(at) = self.fixed.records.get(id.0 as usize).and_then(|r| r.first_word) {
            self.words[at as usize] = ticks;
        }
    }

    /// Starts a resting [`Path::Zip`] solid.
    pub(crate) fn set_off(&mut self, id: ObjectId) {
        if matches!(self.object(id), Some(Object::Solid(Solid { path: Path::Zip { .. }, .. })))
            && let Some(placement) = self.placement_mut(id)
        {
            placement.clock = placement.clock.max(1);
        }
    }

    /// Counts down absences and moves the solids by one tick of `dt` seconds.
    pub(crate) fn run_clocks(&mut self, dt: f32) {
        for id in &self.fixed.changing {
            let record = &self.fixed.records[id.0 as usize];
            let Some(at) = record.first_word.map(|at| at as usize) else { continue };
            if self.words[at] != GONE_FOR_GOOD {
                self.words[at] = self.words[at].saturating_sub(1);
            }
            if let (true, Object::Solid(solid)) =
                (record.moves, &self.fixed.layout.objects[id.0 as usize])
            {
                let words = &mut self.words[at + 1..][..words_in::<Placement>()];
                let placement: &mut Placement = &mut bytemuck::cast_slice_mut(words)[0];
                placement.advance(solid, record.period, dt);
            }
        }
    }

    fn placed(&self, id: ObjectId) -> Option<Placed<'_>> {
        let Object::Solid(solid) = self.object(id)? else { return None };
        let record = &self.fixed.records[id.0 as usize];
        let (pose, previous) = match record.first_word {
            Some(at) if record.moves => {
                let placement: &Placement = self.view(at as usize + 1);
                (&placement.pose, &placement.previous)
            }
            _ => (&solid.collider.pose, &solid.collider.pose),
        };
        let (local_bounds, parts) = (record.bounds, &self.fixed.parts[id.0 as usize]);
        Some(Placed { id: id.collider(), solid, pose, previous, local_bounds, parts })
    }

    /// The word after the presence word of an object that moves and that `is` accepts.
    fn motion_word(&self, id: ObjectId, is: impl Fn(&Object) -> bool) -> Option<usize> {
        let record = self.fixed.records.get(id.0 as usize).filter(|record| record.moves)?;
        is(self.object(id)?).then_some(record.first_word? as usize + 1)
    }

    fn crystal_word(&self, id: ObjectId) -> Option<usize> {
        self.motion_word(id, |object| matches!(object, Object::Crystal { .. }))
    }

    fn offset_word(&self, id: ObjectId) -> Option<usize> {
        self.motion_word(id, |object| !matches!(object, Object::Crystal { .. } | Object::Solid(_)))
    }

    fn placement_mut(&mut self, id: ObjectId) -> Option<&mut Placement> {
        Some(self.view_mut(self.motion_word(id, |object| matches!(object, Object::Solid(_)))?))
    }

    fn view<T: Pod>(&self, at: usize) -> &T {
        &bytemuck::cast_slice(&self.words[at..at + words_in::<T>()])[0]
    }

    fn view_mut<T: Pod>(&mut self, at: usize) -> &mut T {
        &mut bytemuck::cast_slice_mut(&mut self.words[at..at + words_in::<T>()])[0]
    }
}

const fn words_in<T>() -> usize {
    size_of::<T>() / 4
}
