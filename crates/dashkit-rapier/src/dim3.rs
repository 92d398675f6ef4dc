//! Characters in a `rapier3d` world.

#[path = "either/mod.rs"]
mod either;

pub use either::*;
pub use rapier3d as rapier;

dashkit_parry::bind!(Shapes, 3d, rapier3d::parry);
