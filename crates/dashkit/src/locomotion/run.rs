//! Level speed.

use glam::Vec3;

use crate::ability::Tick;
use crate::math::{self, level};

impl Tick<'_> {
    #[inline]
    pub(super) fn run_level(&mut self) {
        let (run, steer) = (&self.settings.run, self.steer);
        let (velocity, top) = (level(self.state.velocity), self.modifiers.top_speed);
        let in_air = |multiplier: f32| if self.grounded { 1.0 } else { multiplier };
        let (target, rate, multiplier) = match &self.settings.crouch {
            Some(crouch) if self.grounded && self.state.is_crouched() => {
                (steer * crouch.speed, crouch.acceleration, 1.0)
            }
            _ if steer == Vec3::ZERO => {
                (steer, run.deceleration, in_air(run.air_drag) * self.modifiers.drag)
            }
            _ if velocity.dot(steer) > top * steer.length_squared() => {
                (steer * top, run.overspeed_deceleration, in_air(run.air_control))
            }
            _ => (steer * top, run.acceleration, in_air(run.air_control)),
        };
        let step = self.scaled_per_tick(rate, multiplier);
        self.set_level_velocity(math::move_toward(velocity, target, step));
    }

    /// Remembers the speed that a wall is about to take.
    #[inline]
    pub(crate) fn store_speed(&mut self) {
        if self.state.stored_left == 0 && self.planar && self.settings.run.corner_boost.0 > 0 {
            self.state.stored_speed = self.state.velocity.x;
            self.state.stored_left = self.settings.run.corner_boost.0;
        }
    }

    /// Gives stored speed back once the way is clear: the corner boost.
    #[inline]
    pub(crate) fn restore_speed(&mut self) {
        if self.state.stored_left == 0 {
            return;
        }
        let way = math::sign(self.state.stored_speed);
        if math::sign(self.state.velocity.x) == -way {
            self.state.stored_left = 0;
        } else if self.fits(Vec3::X * (way * self.grain())) {
            self.state.velocity.x = self.state.stored_speed;
            self.state.stored_left = 0;
        } else {
            self.state.stored_left -= 1;
        }
    }
}
