//! Gravity, the fall cap, the wall slide and the held jump.

use glam::Vec3;

use crate::ability::Tick;
use crate::event::AbilityId;
use crate::input::Button;
use crate::math::{self, approach};
use crate::settings::Integrator;
use crate::state::Flags;

impl Tick<'_> {
    #[inline]
    pub(super) fn ease_fall_cap(&mut self) {
        let fall = &self.settings.fall;
        if fall.fast_speed > 0.0 {
            let fast = -self.state.velocity.y >= fall.max_speed && self.vertical() < 0.0;
            let target = if fast { fall.fast_speed } else { fall.max_speed };
            let step = self.per_tick(fall.fast_acceleration);
            self.state.fall_cap = approach(self.state.fall_cap, target, step);
        } else {
            self.state.fall_cap = fall.max_speed;
        }
    }

    /// Gravity and the held jump.
    #[inline(always)]
    pub(super) fn fall(&mut self) {
        let (fall, before) = (&self.settings.fall, self.state.velocity.y);
        let holding = self.held(Button::Jump) || self.state.has(Flags::AUTO_HOLD);
        let mut rise = before;
        if self.feels_gravity() {
            let multiplier = if holding {
                if before.abs() < fall.apex_speed { fall.apex_gravity } else { 1.0 }
            } else if before > 0.0 && self.state.has(Flags::JUMPING) {
                self.settings.jump.release_gravity
            } else {
                1.0
            };
            let cap = self.wall_slide().unwrap_or(self.state.fall_cap);
            rise = self.pulled_down(cap, multiplier);
        }
        if self.state.timers.jump_hold > 0 {
            if holding {
                rise = math::max(rise, self.state.launch_speed);
            } else {
                self.state.timers.jump_hold = 0;
            }
        }
        self.change_rise(rise);
    }

    /// Applies plain gravity for this tick, for an ability that falls as usual.
    pub fn apply_gravity(&mut self) {
        if self.feels_gravity() {
            self.change_rise(self.pulled_down(self.settings.fall.max_speed, 1.0));
        }
    }

    #[inline]
    fn feels_gravity(&self) -> bool {
        let exact = self.settings.fall.integrator == Integrator::Exact;
        !self.grounded || exact && self.state.velocity.y > 0.0
    }

    /// The vertical speed after a tick of gravity. A cap of zero is no cap.
    #[inline]
    fn pulled_down(&self, cap: f32, multiplier: f32) -> f32 {
        let step =
            self.scaled_per_tick(self.settings.fall.gravity, multiplier * self.modifiers.gravity);
        let rise = self.state.velocity.y;
        if cap > 0.0 { approach(rise, -cap, step) } else { rise - step }
    }

    #[inline]
    fn change_rise(&mut self, rise: f32) {
        if self.settings.fall.integrator == Integrator::Exact {
            self.lead.y = (self.state.velocity.y - rise) * 0.5;
        }
        self.state.velocity.y = rise;
    }

    /// Slides on a wall if the character can, and gives the fall cap for that.
    #[inline]
    fn wall_slide(&mut self) -> Option<f32> {
        let slide = self.settings.wall_slide.as_ref()?;
        let facing = self.state.facing();
        let sliding = self.state.velocity.y <= 0.0
            && (self.steer.dot(facing) > 0.0
                || self.steer == Vec3::ZERO && self.held(Button::Grab))
            && self.vertical() >= 0.0
            && (self.state.grip > 0.0 || slide.grip_time == 0.0)
            && !self.state.is_carrying()
            && self.may(AbilityId::WALL_SLIDE)
            && self.wall(facing, self.grain()).is_some()
            && self.has_room_to_stand();
        sliding.then(|| {
            self.set_crouched(false);
            self.state.flags.insert(Flags::WALL_SLID);
            let grip = if slide.grip_time > 0.0 { self.state.grip / slide.grip_time } else { 1.0 };
            let gain = f64::from(slide.speed - slide.end_speed) * f64::from(grip);
            math::max((f64::from(slide.end_speed) + gain) as f32, f32::MIN_POSITIVE)
        })
    }

    /// Gives the wall slide its full time again.
    #[inline]
    pub fn reset_grip(&mut self) {
        self.state.grip = self.settings.wall_slide.as_ref().map_or(0.0, |slide| slide.grip_time);
    }

    /// Says whether the character acts as if jump were held, until it lands or jumps.
    #[inline]
    pub fn set_auto_hold(&mut self, hold: bool) {
        self.state.flags.set(Flags::AUTO_HOLD, hold);
    }
}
