//! Characters among `avian2d`'s colliders.

#[path = "either/mod.rs"]
mod either;

use avian2d as avian;
use avian2d::parry::math::Pose;
use avian2d::prelude::{Position, Rotation};

use super::AvianSettings;
use crate::DashkitPlugin;

dashkit_parry::bind!(Shapes, 2d, avian2d::parry);

fn parry_pose(position: &Position, rotation: &Rotation) -> Pose {
    let turn = avian::parry::math::Rotation::from_cos_sin_unchecked(rotation.cos, rotation.sin);
    Pose::from_parts(position.0, turn)
}

impl DashkitPlugin {
    /// Has `avian2d`'s colliders block characters, beside the level and any
    /// [`Solid`](crate::Solid)s. It needs movesets with the swept mover.
    #[must_use]
    pub fn with_avian2d(self, settings: AvianSettings) -> Self {
        either::attach(self, settings)
    }
}
