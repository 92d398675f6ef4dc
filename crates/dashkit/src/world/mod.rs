//! The geometry that stands still: colliders, and the trait through which movers see them.

mod collider;
mod drawing;
mod index;
mod parts;
mod pixels;
mod primitive;
mod tiles;
mod tree;

use std::sync::OnceLock;

pub use collider::{Collider, ColliderId, Layers, PLANE_DEPTH, Shape, Tag};
use glam::Vec3;
pub(crate) use index::BoxIndex;
pub(crate) use parts::{Parts, furthest};
pub use pixels::Pixels;
pub(crate) use pixels::{Block, Grid, Owner, Rect};
pub use primitive::{ConvexShapes, Form, Motion, Primitive};
pub use tiles::TileGrid;
use tree::Tree;

use crate::math::Aabb;

/// Something that a character can move through: a [`World`], or a host's own colliders.
pub trait Geometry {
    /// Calls `found` with every primitive on `layers` that touches `region`. The order does not
    /// matter, and primitives that lie outside the region only cost time.
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>));

    /// Whether any collider can move, and so carry or push a character.
    fn has_moving_colliders(&self) -> bool {
        false
    }

    /// Calls `found` with each collider on `layers` that moved when the host last advanced, and
    /// that touched `region` before, during or after that move.
    fn moved(&self, _region: Aabb, _layers: Layers, _found: &mut dyn FnMut(Motion)) {}

    /// This geometry as whole pixels, if the pixel mover can use it.
    fn pixels(&self) -> Option<&Pixels> {
        None
    }
}

/// dashkit's own geometry.
///
/// A collider with a number that is not finite blocks nothing; in a mesh, only the triangles
/// with such a corner are left out.
#[derive(Clone, Debug, Default)]
pub struct World {
    slots: Vec<Option<Slot>>,
    /// Built by the first query, and kept while few colliders come and go.
    settled: OnceLock<Tier>,
    /// The colliders added since, which are few enough to index afresh after each change.
    recent: OnceLock<Tier>,
    /// Additions and removals since `settled` was built.
    changes: usize,
    pixels: OnceLock<Pixels>,
}

#[derive(Clone, Debug)]
struct Slot {
    collider: Collider,
    parts: Parts,
}

/// An index of the colliders with ids up to `end`.
#[derive(Clone, Debug)]
struct Tier {
    tree: Tree,
    end: u32,
}

impl World {
    /// Adds a collider.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.slots.push(Some(Slot { parts: Parts::new(&collider.shape), collider }));
        self.recent.take();
        self.note_change();
        ColliderId(self.slots.len() as u32 - 1)
    }

    /// Takes a collider out. Its id is not used again.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        let slot = self.slots.get_mut(id.0 as usize)?.take()?;
        self.note_change();
        Some(slot.collider)
    }

    /// The collider with this id.
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        Some(&self.slot(id.0)?.collider)
    }

    /// Every collider, in id order.
    pub fn colliders(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        (0..).zip(&self.slots).filter_map(|(id, s)| Some((ColliderId(id), &s.as_ref()?.collider)))
    }

    #[inline]
    fn slot(&self, id: u32) -> Option<&Slot> {
        self.slots.get(id as usize)?.as_ref()
    }

    fn note_change(&mut self) {
        self.pixels.take();
        self.changes += 1;
        // This balances the rare large rebuild against the frequent small one.
        if self.settled.get().is_none() || self.changes > 2 * self.slots.len().isqrt() {
            self.settled.take();
            self.recent.take();
            self.changes = 0;
        }
    }

    fn tier(&self, start: u32) -> Tier {
        let end = self.slots.len() as u32;
        let bounds = |id| self.slot(id).and_then(|slot| slot.parts.bounds(&slot.collider.pose));
        Tier { tree: Tree::new(start..end, bounds), end }
    }
}

impl FromIterator<Collider> for World {
    fn from_iter<I: IntoIterator<Item = Collider>>(colliders: I) -> Self {
        let mut world = Self::default();
        for collider in colliders {
            world.add(collider);
        }
        world
    }
}

impl Geometry for World {
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>)) {
        let mut tier = self.settled.get_or_init(|| self.tier(0));
        loop {
            tier.tree.near(region, |id| {
                if let Some(Slot { collider, parts }) = self.slot(id)
                    && collider.layer.intersects(layers)
                {
                    parts.near((ColliderId(id), collider, &collider.pose), self, region, found);
                }
            });
            if tier.end as usize == self.slots.len() {
                return;
            }
            tier = self.recent.get_or_init(|| self.tier(tier.end));
        }
    }

    fn pixels(&self) -> Option<&Pixels> {
        Some(self.pixels.get_or_init(|| Pixels::new(self.colliders())))
    }
}

impl ConvexShapes for World {
    fn furthest(&self, collider: ColliderId, _part: u32, direction: Vec3) -> Vec3 {
        self.collider(collider).map_or(Vec3::ZERO, |c| furthest(&c.shape, &c.pose, direction))
    }
}
