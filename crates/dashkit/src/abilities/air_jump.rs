//! The double jump.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Tick};
use crate::settings::Settings;
use crate::units::{Length, Speed};
use crate::{Error, Vec3, locomotion, math};

/// A jump in mid-air. A jump from the ground, a ledge or a wall comes first and does not spend it.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct AirJump {
    /// How high it rises when fully held.
    #[schemars(with = "Length")]
    height: f32,
    /// The most level speed that it keeps, out of a dash say. At 0 it keeps all.
    #[serde(default)]
    #[schemars(with = "Speed")]
    max_speed: f32,
    #[serde(skip)]
    speed: f32,
}

impl Ability for AirJump {
    type Memory = ();

    fn prepare(&mut self, settings: &Settings) -> Result<(), Error> {
        self.speed = locomotion::take_off_speed(settings, self.height);
        Ok(())
    }

    fn start(&self, tick: &Tick, (): &()) -> Option<()> {
        let plain_jump = tick.has_footing() || tick.wants_jump() && tick.jumpable_wall().is_some();
        (!plain_jump).then_some(())
    }

    fn tick(&self, tick: &mut Tick, (): &mut ()) -> Reply {
        let mut along = math::level(tick.state.velocity);
        if self.max_speed > 0.0 {
            along = math::move_toward(Vec3::ZERO, along, self.max_speed);
        }
        tick.take_off("air_jump", along.with_y(self.speed), tick.settings.jump.hold_time);
        Reply::Yield(Ending::Finished)
    }
}
