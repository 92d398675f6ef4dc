//! Crouching, and standing up again where there is room.

use glam::Vec3;

use crate::ability::{Tick, Traits};
use crate::event::AbilityId;
use crate::math::level;

impl Tick<'_> {
    #[inline]
    pub(super) fn crouch_or_stand(&mut self) {
        let wanted = self.wants_crouch();
        if !self.state.is_crouched() {
            if wanted && self.grounded && self.state.velocity.y <= 0.0 {
                self.set_crouched(true);
            }
        } else if !wanted && (self.grounded || !self.crouches_with_down()) {
            self.set_crouched(false);
            if self.state.is_crouched() && level(self.state.velocity) == Vec3::ZERO {
                self.nudge_toward_headroom();
            }
        }
    }

    /// A falling body stands up, unless a crouch button keeps it low.
    #[inline]
    pub(crate) fn stand_when_falling(&mut self) {
        if self.state.is_crouched()
            && self.state.velocity.y < 0.0
            && !self.has_footing()
            && !self.traits.contains(Traits::STAYS_LOW)
            && (self.crouches_with_down() || !self.wants_crouch())
        {
            self.set_crouched(false);
        }
    }

    #[inline]
    fn wants_crouch(&self) -> bool {
        self.settings.crouch.as_ref().is_some_and(|crouch| {
            crouch.button.map_or_else(|| self.vertical() < 0.0, |button| self.held(button))
                && self.may(AbilityId::CROUCH)
        })
    }

    #[inline]
    fn crouches_with_down(&self) -> bool {
        self.settings.crouch.as_ref().is_some_and(|crouch| crouch.button.is_none())
    }

    #[cold]
    fn nudge_toward_headroom(&mut self) {
        let Some(crouch) = &self.settings.crouch else { return };
        let places = self.grains(crouch.nudge_reach).rev().flat_map(|far| [far, -far]);
        let mut places = places.map(|x| Vec3::X * x);
        if let Some(place) = places.find(|at| self.fits_at_height(*at, self.settings.body.height)) {
            self.nudge(crate::math::unit(place) * (crouch.nudge_speed * self.dt));
        }
    }
}
