//! The move, its impacts, and the ground it ends on.

use glam::Vec3;

use crate::ability::{Refill, Reply, Stage, Tick, Traits};
use crate::event::{Death, Event};
use crate::math::{self, level};
use crate::movers::{Hit, Side, Travel};
use crate::state::Flags;
use crate::world::{ColliderId, Layers, Tag};

/// Chained ultras multiply speed without end; this keeps it finite.
const SPEED_LIMIT: f32 = 1e8;

impl Tick<'_> {
    /// Moves the body. Returns the speed at which it was falling.
    #[inline]
    pub(super) fn travel(&mut self) -> f32 {
        if self.planar {
            (self.state.velocity.z, self.lead.z) = (0.0, 0.0);
        }
        if self.is_pixel() && self.coast() { -self.state.velocity.y } else { self.travel_in_full() }
    }

    /// Makes the move in one go if it meets nothing, as most do.
    #[inline]
    fn coast(&mut self) -> bool {
        let (velocity, ground) = (self.state.velocity, self.state.footing.ground);
        let (x, y) = ((velocity.x + self.lead.x) * self.dt, (velocity.y + self.lead.y) * self.dt);
        let done = !self.adopted
            && !self.traits.contains(Traits::PHASES)
            && self.mover.coast(&self.body, &mut self.state.footing, x, y);
        if done {
            let now = self.state.footing.ground;
            self.unsettled = now != ground && now != ColliderId::NONE;
        }
        done
    }

    #[inline(never)]
    fn travel_in_full(&mut self) -> f32 {
        let speed_squared = (self.state.velocity + self.lead).length_squared();
        if speed_squared.is_nan() || speed_squared > SPEED_LIMIT * SPEED_LIMIT {
            let tamed = |x: f32| if x.is_nan() { 0.0 } else { x.clamp(-SPEED_LIMIT, SPEED_LIMIT) };
            (self.state.velocity, self.lead) = (self.state.velocity.map(tamed), Vec3::ZERO);
        }
        let fall_speed = -self.state.velocity.y;
        if self.adopted {
            return fall_speed;
        }
        if self.is_pixel() {
            // The second leg moves at whatever speed the first one's impact left.
            self.travel_leg(Vec3::X);
            self.travel_leg(Vec3::Y);
            self.unsettled = true;
        } else {
            self.travel_leg(Vec3::ONE);
        }
        fall_speed
    }

    #[inline(always)]
    fn travel_leg(&mut self, axes: Vec3) {
        let velocity = self.state.velocity;
        let mut delta = (velocity + self.lead) * axes * self.dt;
        if self.traits.contains(Traits::PHASES) || self.is_pixel() && delta == Vec3::ZERO {
            return;
        }
        let walking =
            self.grounded && velocity.y == 0.0 && delta.y == 0.0 && self.modifiers.hug_ground;
        let ground = self.state.footing.ground;
        if !self.is_pixel() {
            delta.x = self.within_room(delta.x);
            self.unsettled = false;
        }
        let travel = Travel { delta, velocity, walking };
        let travelled = self.mover.travel(&self.body, &mut self.state.footing, travel);
        if travelled.stepped != 0.0 {
            self.emit(Event::Shifted { by: Vec3::Y * travelled.stepped });
        }
        if travelled.impacts.is_empty() {
            self.state.velocity = travelled.velocity;
        } else if !travelled.impacts.iter().any(|hit| self.correct(hit)) {
            travelled.impacts.iter().for_each(|hit| self.stop(hit));
            // What abilities did to the velocity while stopping is kept, but not into a surface.
            let change =
                travelled.impacts.iter().fold(self.state.velocity - velocity, |change, hit| {
                    change - hit.normal * change.dot(hit.normal)
                });
            let untouched = self.state.velocity == velocity;
            self.state.velocity = match (untouched, self.is_pixel()) {
                (true, _) => travelled.velocity,
                (false, true) => self.state.velocity * (Vec3::ONE - axes),
                (false, false) => travelled.velocity + level(change),
            };
        }
        // Only a look at new ground tells whether it is deadly.
        self.unsettled |= walking && self.state.footing.ground != ground;
    }

    /// Offers an impact to the active ability, to locomotion and then to the other abilities.
    /// Returns whether one of them dealt with it.
    fn correct(&mut self, hit: &Hit) -> bool {
        self.offer_to_active(Stage::Impact(hit)) == Reply::Handled
            || hit.side == Side::Ceiling && self.correct_corner()
            || self.offer_to_others(Stage::Impact(hit)) == Reply::Handled
    }

    fn stop(&mut self, hit: &Hit) {
        self.offer(Stage::Stop(hit));
        self.state.timers.attack = 0;
        let speed = -self.state.velocity.dot(hit.normal);
        if hit.side == Side::Wall {
            self.store_speed();
            self.refill_from(Refill::Wall);
        } else if hit.side == Side::Ceiling {
            self.refill_from(Refill::Ceiling);
        }
        if hit.side != Side::Floor {
            self.emit(Event::Bumped { normal: hit.normal, speed, collider: hit.collider });
            if hit.layer != Layers::STATIC {
                let (collider, point, velocity) = (hit.collider, hit.point, hit.normal * -speed);
                self.emit(Event::Pushed { collider, point, velocity });
            }
        }
        self.suffer(hit.tag);
    }

    fn suffer(&mut self, surface: Tag) {
        if surface == Tag::DEADLY && self.state.timers.invulnerable == 0 {
            self.die(Death::Hazard);
        }
    }

    /// Whether the character is standing, by the ground last found.
    #[inline]
    pub(super) fn stands(&self) -> bool {
        self.state.footing.ground != ColliderId::NONE
            && self.state.velocity.y <= 0.0
            && !self.traits.contains(Traits::PHASES)
    }

    /// Finds the ground that the tick ends on, and reports landing and leaving.
    #[inline(always)]
    pub(super) fn settle(&mut self, fall_speed: f32) {
        let was_grounded = self.state.is_grounded();
        let look =
            self.unsettled || !was_grounded && self.stands() || self.state.timers.invulnerable == 1;
        let ground = look.then(|| self.mover.find_ground(&self.body, &mut self.state.footing));
        let grounded = self.stands();
        self.state.flags.set(Flags::GROUNDED, grounded);
        let ground = ground.flatten().filter(|_| grounded);
        if let Some(ground) = &ground {
            if !was_grounded {
                self.land(ground, fall_speed);
            }
            if ground.tag == Tag::DEADLY && self.state.timers.invulnerable <= 1 {
                self.die(Death::Hazard);
            }
        }
        if was_grounded && !grounded {
            self.leave_ground();
        }
        if self.state.has(Flags::DEAD) {
            self.interrupt();
            self.state.velocity = Vec3::ZERO;
        }
        self.state.velocity += 0.0;
    }

    #[inline(never)]
    fn land(&mut self, ground: &Hit, fall_speed: f32) {
        self.emit(Event::Landed { speed: math::max(fall_speed, 0.0), tag: ground.tag });
        if self.settings.lift.momentum {
            self.state.velocity -= level(self.inheritable(self.velocity_of(ground.collider)));
        }
    }

    fn leave_ground(&mut self) {
        self.emit(Event::LeftGround);
        // A jump has already taken the platform's speed, and cleared it.
        if self.settings.lift.momentum && self.state.active == 0 && self.state.lift != Vec3::ZERO {
            let lift = std::mem::take(&mut self.state.lift);
            self.state.velocity += self.inheritable(lift);
        }
    }
}
