//! dashkit's character movement as a Bevy plugin.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_time::{TimePlugin, TimeUpdateStrategy};
//! use bevy_transform::prelude::*;
//! use dashkit_bevy::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((TaskPoolPlugin::default(), TimePlugin, DashkitPlugin::default()));
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//!
//! let world = app.world_mut();
//! world.spawn((Solid::rect(400.0, 8.0), Transform::from_xyz(0.0, -4.0, 0.0)));
//! let character = Character::from(Moveset::preset("precision")?);
//! let player = world.spawn((character, Controls::from(Keys::RIGHT))).id();
//!
//! (0..30).for_each(|_| app.update());
//! assert_eq!(app.world().get::<Movement>(player).unwrap().velocity().x, 90.0);
//! # Ok::<(), dashkit::Error>(())
//! ```
//!
//! Transforms are in the moveset's units: pixels for the pixel mover, and metres for the swept
//! one. A character's translation is the middle of its feet.

mod arena;
mod assets;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
pub mod avian;
mod character;
mod controls;
pub mod convert;
#[cfg(feature = "gizmos")]
mod gizmos;
mod host;
mod interpolation;
mod level;
#[cfg(feature = "mesh")]
mod mesh;
mod placement;
mod plugin;
mod props;
mod solid;
mod tick;
mod zone;

pub use arena::{Absent, Arena};
pub use assets::{LevelAsset, LevelSettings, MovesetAsset};
pub use character::{AtSpawn, Character, Movement, MovementEvent, Refused, Respawn, SpawnPoint};
pub use controls::{Bindings, Controls, Pads};
#[cfg(feature = "gizmos")]
pub use gizmos::{DashkitGizmos, DashkitGizmosPlugin};
pub use interpolation::Interpolated;
pub use level::{CurrentLevel, LevelPart};
#[cfg(feature = "mesh")]
pub use mesh::SolidMesh;
pub use plugin::{DashkitPlugin, DashkitSystems};
pub use solid::Solid;
pub use zone::{BashTarget, Zone};
pub use {dashkit, dashkit_formats};

/// What most games use. No name here is also in Bevy's prelude or Avian's.
pub mod prelude {
    pub use dashkit::{Event as Happening, Keys, Moveset, Registry};

    #[cfg(feature = "mesh")]
    pub use crate::SolidMesh;
    pub use crate::{
        Absent, Arena, AtSpawn, BashTarget, Bindings, Character, Controls, CurrentLevel,
        DashkitPlugin, DashkitSystems, Interpolated, LevelPart, Movement, MovementEvent, Respawn,
        Solid, SpawnPoint, Zone,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{DashkitGizmos, DashkitGizmosPlugin};
}
