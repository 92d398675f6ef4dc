//! Jumps from the ground and from walls, and the speed that platforms add to them.

use glam::Vec3;

use crate::ability::{Reply, Stage, Tick};
use crate::event::{AbilityId, Event};
use crate::input::Button;
use crate::math::{self, level};
use crate::movers::Hit;
use crate::settings::{Integrator, Settings};
use crate::state::Flags;
use crate::units::Ticks;

impl Tick<'_> {
    #[inline]
    pub(super) fn jump_if_pressed(&mut self) {
        if !self.wants_jump() {
            return;
        }
        if self.has_footing() {
            self.jump("jump");
        } else if let Some(wall) = self.jumpable_wall() {
            self.jump_off(&wall);
        }
    }

    /// Whether a jump press is waiting, and jumping is unlocked.
    #[inline]
    pub fn wants_jump(&self) -> bool {
        self.pressed(Button::Jump) && self.may(AbilityId::JUMP)
    }

    /// Whether the character is on the ground, or left it within coyote time.
    #[inline]
    pub fn has_footing(&self) -> bool {
        self.grounded || self.state.timers.coyote > 0
    }

    /// Jumps as if from the ground.
    pub fn jump(&mut self, kind: &'static str) {
        let (jump, normal) = (&self.settings.jump, self.state.ground_normal());
        let along = level(self.state.velocity);
        let uphill = if jump.slope_boost { -along.dot(normal) / normal.y } else { 0.0 };
        let velocity =
            (along + self.steer * jump.boost).with_y(jump.speed + math::max(uphill, 0.0));
        self.take_off(kind, velocity + self.lift_boost(), jump.hold_time);
    }

    /// What every jump does: sets the velocity, uses up the press and coyote time, and ends a
    /// dash's attack. Holding the button keeps the rise for `hold_time`.
    pub fn take_off(&mut self, kind: &'static str, velocity: Vec3, hold_time: Ticks) {
        self.consume(Button::Jump);
        self.launch(velocity, hold_time);
        self.state.flags.insert(Flags::JUMPING);
        self.set_auto_hold(false);
        self.emit(Event::Jumped { kind });
    }

    pub(crate) fn launch(&mut self, velocity: Vec3, hold_time: Ticks) {
        let timers = &mut self.state.timers;
        (timers.coyote, timers.attack, timers.refund, timers.jump_hold) = (0, 0, 0, hold_time.0);
        (self.state.velocity, self.state.launch_speed) = (velocity, velocity.y);
        if self.settings.lift.momentum {
            // The platform's speed is now the character's own, and must not count twice.
            (self.state.lift, self.state.lift_left) = (Vec3::ZERO, 0);
        }
        self.reset_grip();
    }

    /// The wall that a jump would push off now. In 2D the right one comes first.
    pub fn jumpable_wall(&self) -> Option<Hit> {
        let wall_jump = self.settings.wall_jump.as_ref()?;
        let used_up = wall_jump.once && self.state.has(Flags::WALL_JUMPED);
        if used_up || !self.may(AbilityId::WALL_JUMP) || !self.has_room_to_stand() {
            return None;
        }
        let dashing_up = self.state.timers.attack > 0 && self.state.dash_direction == Vec3::Y;
        let toward = |side: Vec3| {
            let far = self.bounds().moved(side * wall_jump.dash_reach);
            let lenient = dashing_up && !self.spikes_in(far).any(|facing| facing.dot(side) < 0.0);
            self.wall(side, math::max(wall_jump.reach, f32::from(lenient) * wall_jump.dash_reach))
        };
        if self.planar {
            toward(Vec3::X).or_else(|| toward(Vec3::NEG_X))
        } else {
            toward(Vec3::ZERO)
        }
    }

    /// Jumps off a wall in the way that another ability asks for, or else plainly.
    pub fn jump_off(&mut self, wall: &Hit) {
        if self.offer(Stage::WallJump(wall)) == Reply::Continue {
            self.wall_jump(wall);
        }
    }

    /// A plain wall jump. Returns false if the moveset has none.
    pub fn wall_jump(&mut self, wall: &Hit) -> bool {
        let wall_jump = self.settings.wall_jump.as_ref().filter(|_| self.may(AbilityId::WALL_JUMP));
        let Some(wall_jump) = wall_jump else { return false };
        if self.steer != Vec3::ZERO {
            self.lock_steering(math::unit(level(wall.normal)), wall_jump.steer_lock);
        }
        if self.state.lift_left == 0 {
            self.receive_lift(self.velocity_of(wall.collider));
        }
        let jump = &self.settings.jump;
        self.push_off("wall_jump", wall, wall_jump.speed, jump.speed, jump.hold_time);
        true
    }

    /// Jumps away from a wall at these speeds, standing up and keeping any speed along it.
    pub fn push_off(&mut self, kind: &'static str, wall: &Hit, away: f32, rise: f32, hold: Ticks) {
        let (normal, velocity) = (math::unit(level(wall.normal)), level(self.state.velocity));
        let along = velocity - normal * velocity.dot(normal);
        self.set_crouched(false);
        self.take_off(kind, (along + normal * away).with_y(rise) + self.lift_boost(), hold);
        self.state.flags.set(Flags::WALL_JUMPED, self.settings.wall_jump.is_some_and(|w| w.once));
    }

    /// The velocity that the last platform ridden adds to a jump.
    #[inline]
    pub fn lift_boost(&self) -> Vec3 {
        if self.state.lift_left == 0 { Vec3::ZERO } else { self.inheritable(self.state.lift) }
    }

    pub(crate) fn inheritable(&self, velocity: Vec3) -> Vec3 {
        let (lift, along) = (&self.settings.lift, level(velocity));
        let along = math::move_toward(Vec3::ZERO, along, lift.max_speed);
        along.with_y(math::min(math::max(velocity.y, 0.0), lift.max_rise))
    }

    pub(crate) fn receive_lift(&mut self, velocity: Vec3) {
        if velocity != Vec3::ZERO {
            (self.state.lift, self.state.lift_left) =
                (velocity, self.settings.lift.memory.0.max(1));
        }
    }

    /// A character that a platform has just left behind keeps that platform's rise.
    #[inline]
    pub(crate) fn leave_lift(&mut self, began_grounded: bool) {
        if self.state.lift_left > 0
            && began_grounded
            && !self.grounded
            && self.state.velocity.y <= 0.0
        {
            let boost = self.lift_boost();
            if boost.y > 0.0 {
                self.state.velocity.y = boost.y;
            }
        }
    }

    /// Slips a rising head round a corner. Returns whether it did.
    pub(crate) fn correct_corner(&mut self) -> bool {
        let jump = &self.settings.jump;
        let dashing_up = self.state.timers.attack > 0 && level(self.state.velocity).length() < 0.01;
        let reach =
            math::max(jump.corner_correction, f32::from(dashing_up) * jump.dash_corner_correction);
        let (up, distances) = (Vec3::Y * self.grain(), self.grains(reach));
        let corrected = self
            .sidesteps()
            .any(|side| distances.clone().any(|far| self.relocate(side * far + up)));
        if !corrected && self.state.timers.jump_hold <= jump.ceiling_cancel.0 {
            self.state.timers.jump_hold = 0;
        }
        corrected
    }

    /// Helps a rising body through a one-way platform, unless spikes wait on top.
    #[inline]
    pub(crate) fn assist_through_one_way(&mut self) {
        let speed = self.settings.jump.one_way_assist;
        if speed > 0.0
            && !self.grounded
            && self.state.velocity.y >= 0.0
            && self.modifiers.one_way_assist
            && self.mover.inside_one_way(&self.body, self.state.feet()).is_some()
            && self.spikes_in(self.bounds().moved(Vec3::Y * 2.0 * self.grain())).next().is_none()
        {
            self.nudge(Vec3::Y * (speed * self.dt));
        }
    }
}

/// The take-off speed at which a fully held jump rises `height` in this moveset.
pub fn take_off_speed(settings: &Settings, height: f32) -> f32 {
    let (fall, dt) = (&settings.fall, f64::from(settings.time.dt()));
    let (gravity, hang) = (f64::from(fall.gravity), f64::from(fall.apex_speed));
    let rise = |speed: f64| {
        let (hanging, hang_gravity) =
            (math::min(speed, hang), gravity * f64::from(fall.apex_gravity));
        let arc = (speed * speed - hanging * hanging) / (2.0 * gravity)
            + hanging * hanging / (2.0 * math::max(hang_gravity, 1e-9));
        let held = f64::from(settings.jump.hold_time.0);
        // Euler steps move a whole first tick at take-off speed, and then lag by half a tick.
        let ticks = match fall.integrator {
            Integrator::Euler => math::max(held, 1.0) - 0.5,
            Integrator::Exact => held,
        };
        arc + speed * ticks * dt
    };
    let (mut low, mut high) = (0.0, 1e7);
    for _ in 0..64 {
        let middle = (low + high) * 0.5;
        *(if rise(middle) < f64::from(height) { &mut low } else { &mut high }) = middle;
    }
    high as f32
}
