//! Character movement for 2D and 3D games: dashes, jumps, slides and climbs as abilities to mix
//! and tune, with the same bits on every target.
//!
//! ```
//! use dashkit::{Collider, Game, Keys, Layout, Moveset, World};
//!
//! let world = World::from_iter([Collider::rect([0.0, -8.0], [400.0, 0.0])]);
//! let moveset = Moveset::preset("precision")?;
//! let mut game = Game::new(moveset, world, Layout::planar(), [20.0, 0.0, 0.0])?;
//! for _ in 0..15 {
//!     game.step(Keys::RIGHT | Keys::DASH);
//! }
//! assert_eq!(game.state.velocity.x, 160.0);
//! # Ok::<(), dashkit::Error>(())
//! ```
//!
//! [`Game`] plays a lone character. For several, use [`Character`] and [`advance`]. To add a move
//! of your own, implement [`ability::Ability`]. Everything here is y up.
#![forbid(unsafe_code)]

pub mod abilities;
pub mod ability;
pub mod error;
pub mod event;
mod game;
pub mod input;
pub mod locomotion;
pub mod math;
pub mod movers;
pub mod moveset;
mod pacer;
pub mod scene;
pub mod settings;
mod snapshot;
mod state;
mod tick;
pub mod units;
pub mod world;

#[cfg(doctest)]
#[doc = concat!(
    include_str!("../../../README.md"),
    include_str!("../../../docs/abilities.md"),
    include_str!("../../../docs/hosting.md"),
)]
#[doc = concat!(include_str!("../../../docs/abilities.md"), include_str!("../../../docs/hosting.md"))]
#[doc = include_str!("../../../docs/mover.md")]
struct ManualExamples;

pub use error::Error;
pub use event::{AbilityId, Event, Events};
pub use game::{
    Character, Game, advance, advance_scene, spawn, step, step_alone, step_with, with_mover,
};
pub use glam::{Mat3, Vec2, Vec3};
pub use input::{Button, Camera, Input, Keys, Stick};
pub use moveset::{MoverKind, Moveset, Registry};
pub use pacer::{Pacer, PressLatch};
pub use scene::{Layout, Scene};
pub use snapshot::{Snapshot, hash};
pub use state::{Outcome, State, Timers};
pub use world::{Collider, Geometry, Shape, World};
