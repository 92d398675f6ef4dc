//! Running, falling, jumping and crouching: what a character does when no ability is active.
//! Abilities reuse the parts through the public methods that this module gives [`Tick`].

mod crouch;
mod fall;
mod jump;
mod run;

pub use jump::take_off_speed;

use crate::ability::Tick;
use crate::settings::Integrator;

impl Tick<'_> {
    /// Does all that locomotion does in a tick. An ability that only adds to it calls this.
    #[inline]
    pub fn locomote(&mut self) {
        self.crouch_or_stand();
        self.run_level();
        self.ease_fall_cap();
        if self.settings.fall.integrator == Integrator::Euler {
            self.fall();
            self.jump_if_pressed();
        } else {
            // An exact arc feels gravity from its first instant.
            self.jump_if_pressed();
            self.fall();
        }
    }
}
