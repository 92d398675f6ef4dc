//! Everything that is the same in 2D and 3D. The parent module supplies `rapier` and `Shapes`.

mod actor;
mod cast;
mod colliders;
mod ledger;
mod push;
mod sensors;

pub use actor::Actor;
pub use cast::Cast;
pub use colliders::Colliders;
pub use ledger::{Ledger, collider_handle, collider_id};
pub use push::push;
pub use sensors::Crossing;

use super::{Shapes, rapier};
