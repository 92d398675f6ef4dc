//! Looking for any route at all, and learning what can be said when there is none.

mod explore;
mod seal;
mod sweep;
mod wander;

pub(crate) use explore::{Explorer, cell};
pub(crate) use seal::Flood;
pub use sweep::Resolution;
pub(crate) use sweep::Sweep;
