//! Characters in a `rapier2d` world.

#[path = "either/mod.rs"]
mod either;

pub use either::*;
pub use rapier2d as rapier;

dashkit_parry::bind!(Shapes, 2d, rapier2d::parry);
