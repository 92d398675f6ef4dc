//! The geometry that stands still: colliders, and the trait through which movers see them.

mod collider;
mod index;
mod pixels;
mod tiles;

use std::sync::OnceLock;

pub use collider::{Collider, ColliderId, Layers, PLANE_DEPTH, Shape, Tag};
pub(crate) use index::BoxIndex;
pub use pixels::Pixels;
pub use tiles::TileGrid;

/// Something that a character can move through.
pub trait Geometry {
    /// This geometry as whole pixels, if the pixel mover can use it.
    fn pixels(&self) -> Option<&Pixels> {
        None
    }
}

/// dashkit's own geometry.
#[derive(Clone, Debug, Default)]
pub struct World {
    colliders: Vec<Option<Collider>>,
    pixels: OnceLock<Pixels>,
}

impl World {
    /// Adds a collider.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.pixels.take();
        self.colliders.push(Some(collider));
        ColliderId(self.colliders.len() as u32 - 1)
    }

    /// Takes a collider out. Its id is not used again.
    pub fn remove(&mut self, id: ColliderId) -> Option<Collider> {
        self.pixels.take();
        self.colliders.get_mut(id.0 as usize)?.take()
    }

    /// Every collider, in id order.
    pub fn colliders(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        (0..).zip(&self.colliders).filter_map(|(id, c)| Some((ColliderId(id), c.as_ref()?)))
    }
}

impl FromIterator<Collider> for World {
    fn from_iter<I: IntoIterator<Item = Collider>>(colliders: I) -> Self {
        Self { colliders: colliders.into_iter().map(Some).collect(), pixels: OnceLock::new() }
    }
}

impl Geometry for World {
    fn pixels(&self) -> Option<&Pixels> {
        Some(self.pixels.get_or_init(|| Pixels::new(self.colliders())))
    }
}
