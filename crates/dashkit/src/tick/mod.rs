//! The tick. Its order is the design of the movement, and it is all in [`play`].

mod advance;
mod controls;
mod crystal;
mod rooms;
mod touch;
mod travel;

pub(crate) use advance::{advance_scene, apply, ride};
use glam::Vec3;

use crate::ability::{Reply, Rules, Stage, Tick, Traits};
use crate::event::Events;
use crate::input::Input;
use crate::movers::{Mover, PixelMover, Surroundings, SweptMover};
use crate::scene::Scene;
use crate::settings::MoverKind;
use crate::state::{Flags, State};
use crate::world::Layers;

/// One tick of one character.
#[inline]
pub(crate) fn play(
    rules: &Rules,
    mover: &dyn Mover,
    scene: &Scene,
    state: &mut State,
    input: &Input,
    events: &mut Events,
) {
    let reading = controls::read(rules, state, input);
    if controls::sit_out(state) {
        return;
    }
    let tick = &mut Tick::new(rules, mover, scene, state, input, events);
    tick.reading = reading;
    tick.serve_host();
    if tick.state.transition > 0 {
        return tick.glide_into_room();
    }
    let start = tick.state.feet();

    let began_grounded = tick.judge_ground();
    tick.offer(Stage::Begin);
    tick.run_timers();
    tick.run_gates();
    tick.read_steering();
    tick.restore_speed();

    tick.act(began_grounded);

    tick.state.lift_left = tick.state.lift_left.saturating_sub(1);
    tick.assist_through_one_way();
    tick.offer(Stage::BeforeMove);
    tick.stand_when_falling();
    let fall_speed = tick.travel();
    tick.offer(Stage::AfterMove);

    tick.touch(start);
    tick.keep_to_rooms();
    tick.settle(fall_speed);
    tick.show_landings();
}

/// [`play`] with the moveset's own mover.
pub(crate) fn step(
    rules: &Rules,
    surroundings: Surroundings,
    state: &mut State,
    input: &Input,
    events: &mut Events,
) {
    with_mover(rules, surroundings, |mover| {
        play(rules, mover, surroundings.scene, state, input, events)
    });
}

/// Finds a new character's room and ground. Returns whether its body fits.
pub(crate) fn arrive(rules: &Rules, surroundings: Surroundings, state: &mut State) -> bool {
    let (input, mut events) = (Input::default(), Events::default());
    with_mover(rules, surroundings, |mover| {
        let mut tick = Tick::new(rules, mover, surroundings.scene, state, &input, &mut events);
        // Other characters make way, the obstacle that stands for this one among them.
        tick.body.layers.remove(Layers::CHARACTER);
        let fits = tick.fits(Vec3::ZERO) || tick.stand_on_slope();
        tick.serve_host();
        fits
    })
}

/// Runs `act` with the moveset's mover.
#[inline]
pub(crate) fn with_mover<R>(
    rules: &Rules,
    surroundings: Surroundings,
    act: impl FnOnce(&dyn Mover) -> R,
) -> R {
    match rules.settings.mover {
        MoverKind::Pixel => act(&PixelMover::new(surroundings)),
        MoverKind::Swept => act(&SweptMover::new(surroundings)),
    }
}

impl Tick<'_> {
    /// The turn of a new ability, or else of the active one, or else of locomotion.
    #[inline]
    fn act(&mut self, began_grounded: bool) {
        let was_idle = self.state.active == 0;
        let offered = self.offer(Stage::Choose);
        if was_idle {
            self.leave_lift(began_grounded);
        }
        let chosen = match offered {
            Reply::Continue => self.choose_ability(),
            Reply::Handled | Reply::TakeOver => None,
            ended => Some(ended),
        };
        let reply = chosen.or_else(|| self.rules.active(self.state).map(|slot| self.run(slot)));
        if matches!(reply, None | Some(Reply::Yield(_))) {
            self.locomote();
        }
    }

    /// Feet placed exactly on a slope leave the body's rim in it. This raises the body clear.
    fn stand_on_slope(&mut self) -> bool {
        let (radius, feet) = (self.body.radius, self.state.feet());
        let ground = self.ray(self.center(), Vec3::NEG_Y * self.body.height);
        let on_slope =
            ground.is_some_and(|hit| (hit.point.y - feet.y).abs() < 2.0 * self.body.skin);
        let mut lifts = [0.25, 0.5, 1.0, 2.0].into_iter().map(|radii| Vec3::Y * (radii * radius));
        let Some(lift) = lifts.find(|lift| on_slope && self.fits(*lift)) else { return false };
        self.pass(lift);
        self.shift(-lift);
        true
    }

    /// Carries out what the host asked for between ticks.
    #[inline]
    fn serve_host(&mut self) {
        const REQUESTS: Flags = Flags::WANTS_INTERRUPT
            .union(Flags::WANTS_REFILL)
            .union(Flags::TELEPORTED)
            .union(Flags::NEWLY_LOCKED);
        if self.state.has(REQUESTS) {
            let requests = self.state.flags & REQUESTS;
            self.state.flags.remove(REQUESTS);
            self.serve(requests);
        }
    }

    #[cold]
    fn serve(&mut self, requests: Flags) {
        let active_is_locked = self.state.active().is_some_and(|id| self.state.is_locked(id));
        if requests.contains(Flags::WANTS_INTERRUPT) || active_is_locked {
            self.interrupt();
        }
        if requests.contains(Flags::NEWLY_LOCKED) && self.state.lingering & self.state.locked != 0 {
            for slot in self.rules.among(self.state.locked & self.state.lingering) {
                slot.forget(self.state);
                if slot.traits.contains(Traits::CARRIES) {
                    self.release(Vec3::ZERO);
                }
            }
        }
        if requests.contains(Flags::WANTS_REFILL) {
            self.refill();
        }
        if requests.contains(Flags::TELEPORTED) {
            self.state.footing.position = self.flat(self.state.feet());
            self.state.room = self.room_at(self.center()).unwrap_or(u16::MAX);
            self.mover.find_ground(&self.body, &mut self.state.footing);
            self.state.flags.set(Flags::GROUNDED, self.stands());
        }
    }

    /// Gives the verdict that holds for the whole tick. Returns the last tick's.
    #[inline]
    fn judge_ground(&mut self) -> bool {
        self.grounded = self.stands();
        let before = self.state.has(Flags::BEGAN_GROUNDED);
        self.state.flags.set(Flags::BEGAN_GROUNDED, self.grounded);
        before
    }

    #[inline]
    fn run_timers(&mut self) {
        if self.state.has(Flags::WALL_SLID) {
            self.state.grip = crate::math::max(self.state.grip - self.dt, 0.0);
            self.state.flags.remove(Flags::WALL_SLID);
        }
        if self.grounded && !self.traits.contains(Traits::CLINGS) {
            self.state.stamina = self.settings.stamina.max;
            self.reset_grip();
            self.state.flags.remove(Flags::AUTO_HOLD | Flags::JUMPING | Flags::WALL_JUMPED);
        }
        let timers = &mut self.state.timers;
        for timer in [&mut timers.coyote, &mut timers.attack, &mut timers.jump_hold] {
            *timer = timer.saturating_sub(1);
        }
        timers.invulnerable = timers.invulnerable.saturating_sub(1);
        if self.grounded {
            timers.coyote = self.settings.jump.coyote_time.0;
        }
    }
}
