//! Thirty-seven faults that users of other character controllers have reported, each as a scene
//! with its right outcome.
//!
//! Another crate can play them in its own geometry. It includes this module and `oracle.rs` by
//! path, as `scenes` and `oracle`, and defines `HOSTS: &[HostKind]` at its root.

mod corners;
mod platforms;
mod seams;
pub mod shapes;
mod slopes;
pub mod stage;
mod steps;
mod time;
mod tunnelling;

pub use stage::{Host, HostKind, Platforms};
