//! Character movement for 2D and 3D games.
#![forbid(unsafe_code)]

pub mod error;
pub mod event;
pub mod input;
pub mod math;
pub mod movers;
pub mod scene;
pub mod world;

pub use error::Error;
pub use event::{Event, Events};
pub use glam::{Mat3, Vec2, Vec3};
pub use input::{Button, Camera, Input, Keys, Stick};
pub use world::{Collider, Geometry, Shape, World};
