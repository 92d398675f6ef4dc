//! What dashkit knows of a collider that Rapier does not.

use dashkit::world::{Layers, Tag};

/// How one of the host's colliders treats characters. The default is plain, solid ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    /// What it is made of. [`Tag::DEADLY`] kills.
    pub tag: Tag,
    /// Whether it only stops a character that comes down on it from above.
    pub one_way: bool,
    /// Its layer. By default that is `MOVABLE` on a kinematic or dynamic body, and else `STATIC`.
    pub layer: Option<Layers>,
}

impl Default for Surface {
    fn default() -> Self {
        Self { tag: Tag::GROUND, one_way: false, layer: None }
    }
}

impl Surface {
    /// A platform that lets characters through from below and from the sides.
    pub fn one_way() -> Self {
        Self { one_way: true, ..Self::default() }
    }

    /// A surface with a name, such as `grass` or `deadly`.
    pub fn tagged(name: &str) -> Self {
        Self { tag: Tag::new(name), ..Self::default() }
    }
}
