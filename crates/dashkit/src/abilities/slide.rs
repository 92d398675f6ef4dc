//! A slide that keeps momentum, and can be steered and braked.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Error;
use crate::ability::{Ability, Ending, Reply, Tick, Traits};
use crate::math::{self, level};
use crate::settings::Settings;
use crate::units::{Acceleration, Factor, Speed, Ticks, TurnRate};

/// Slides low along the ground while its button is held: a short push, and then friction. On the
/// crouch button, a character that is too slow for it crouches instead.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Slide {
    /// The least speed that slides.
    #[schemars(with = "Speed")]
    min_speed: f32,
    /// The push at its start.
    #[schemars(with = "Acceleration")]
    boost: f32,
    /// How long the push lasts.
    boost_time: Ticks,
    /// The push stops at this many times top running speed, so that slides do not add up.
    #[schemars(with = "Factor")]
    boost_limit: f32,
    /// Slowing after the push.
    #[schemars(with = "Acceleration")]
    friction: f32,
    /// More slowing, with the stick held straight back.
    #[schemars(with = "Acceleration")]
    brake: f32,
    /// It ends when it has slowed to this.
    #[schemars(with = "Speed")]
    stop_speed: f32,
    /// How fast it turns, with the stick held straight across.
    #[schemars(with = "TurnRate")]
    turn_rate: f32,
    /// Multiplies gravity's pull along a slope.
    #[schemars(with = "Factor")]
    slope_pull: f32,
}

impl Ability for Slide {
    /// Ticks of the push that are left.
    type Memory = u16;
    const TRAITS: Traits = Traits::KEEPS_FACING.union(Traits::STAYS_LOW);

    fn prepare(&mut self, _: &Settings) -> Result<(), Error> {
        if self.stop_speed >= self.min_speed {
            let problem = "a slide would start again as soon as it stops";
            return Err(Error::new(problem, "keep `stop_speed` below `min_speed`"));
        }
        Ok(())
    }

    fn start(&self, tick: &Tick, _: &u16) -> Option<u16> {
        let fast = level(tick.state.velocity).length() >= self.min_speed;
        (fast && tick.is_grounded() && !tick.wants_jump()).then_some(self.boost_time.0)
    }

    fn tick(&self, tick: &mut Tick, boost_left: &mut u16) -> Reply {
        if !tick.own_button_held() || tick.wants_jump() || !tick.has_footing() {
            return Reply::Yield(Ending::Cancelled);
        }
        let velocity = level(tick.state.velocity);
        let (way, mut speed, steer) = (math::unit(velocity), velocity.length(), tick.steer());
        let across = steer - way * steer.dot(way);
        let turn = tick.per_tick(self.turn_rate) * math::min(across.length(), 1.0);
        let way = match math::unit(across) {
            Vec3::ZERO => way,
            side => math::turn_toward(way, side, math::sin_cos(math::min(turn, 90.0))),
        };

        if *boost_left > 0 {
            *boost_left -= 1;
            let limit = math::max(speed, self.boost_limit * tick.settings.run.speed);
            speed = math::min(speed + tick.per_tick(self.boost), limit);
        } else {
            speed -= tick.per_tick(self.friction);
        }
        let downhill = tick.state.ground_normal().dot(way) * tick.settings.fall.gravity;
        speed +=
            tick.per_tick(downhill * self.slope_pull + self.brake * math::min(steer.dot(way), 0.0));

        tick.set_crouched(true);
        tick.set_level_velocity(way * math::max(speed, 0.0));
        tick.state.face(way);
        tick.apply_gravity();
        if speed <= self.stop_speed { Reply::End(Ending::Finished) } else { Reply::Continue }
    }
}
