//! Characters among `avian3d`'s colliders.

#[path = "either/mod.rs"]
mod either;

use avian3d as avian;
use avian3d::parry::math::Pose;
use avian3d::prelude::{Position, Rotation};

use super::AvianSettings;
use crate::DashkitPlugin;

dashkit_parry::bind!(Shapes, 3d, avian3d::parry);

fn parry_pose(position: &Position, rotation: &Rotation) -> Pose {
    Pose::from_parts(position.0, rotation.0)
}

impl DashkitPlugin {
    /// Has `avian3d`'s colliders block characters, beside the level and any
    /// [`Solid`](crate::Solid)s. It needs movesets with the swept mover.
    #[must_use]
    pub fn with_avian3d(self, settings: AvianSettings) -> Self {
        either::attach(self, settings)
    }
}
