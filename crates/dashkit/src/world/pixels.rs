//! A world's static colliders as the pixel mover sees them.

use super::{Collider, ColliderId};

/// Static colliders as whole pixels.
#[derive(Clone, Debug, Default)]
pub struct Pixels;

impl Pixels {
    /// Turns colliders into pixels.
    pub fn new<'a>(_colliders: impl IntoIterator<Item = (ColliderId, &'a Collider)>) -> Self {
        Self
    }
}
