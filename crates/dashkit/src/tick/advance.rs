//! The scene's turn: pickups and breakage, then moving solids, then their riders.

use glam::{Vec2, Vec3};

use super::{crystal, with_mover};
use crate::ability::{Rules, Tick, Traits};
use crate::event::{Death, Event, Events};
use crate::input::Input;
use crate::math;
use crate::movers::{Body, Mover, Ridden, Rider, Surroundings};
use crate::scene::{Fate, Loose, Object, ObjectId, Scene};
use crate::state::{Flags, State};
use crate::units;
use crate::world::Geometry;

/// Lets one character's tick take effect on the scene.
pub(crate) fn apply(
    rules: &Rules,
    geometry: &dyn Geometry,
    scene: &mut Scene,
    state: &State,
    events: &[Event],
) {
    for event in events {
        match *event {
            Event::Took { refill } => {
                let away = match scene.object(refill) {
                    Some(Object::Refill { returns_after: Some(seconds), .. }) => {
                        // One more, as the scene counts one off in this same tick.
                        (units::ticks(f64::from(*seconds), rules.dt) as u32).saturating_add(1)
                    }
                    _ => u32::MAX,
                };
                scene.hide(refill, away);
            }
            Event::Broke { solid } => scene.remove(solid),
            Event::Released { crystal, velocity } => {
                let Some(carried) = scene.crystal(crystal).copied() else { continue };
                let set_down =
                    |mover: &dyn Mover| crystal::set_down(rules, mover, carried.position);
                let position = with_mover(rules, Surroundings { geometry, scene }, set_down);
                let released = rules.settings.crystal.float_time.0;
                scene.set_crystal(
                    crystal,
                    Loose { position, velocity, released, ..Loose::default() },
                );
            }
            _ => {}
        }
    }
    if let Some(id) = scene.crystals().get(usize::from(state.carrying).wrapping_sub(1)).copied() {
        let position = state.feet() + Vec3::Y * rules.settings.crystal.carry_height;
        scene.set_crystal(id, Loose { position, fate: Fate::HELD, ..Loose::default() });
    }
    if scene.has_moving_solids() {
        let clung = clinging(rules, state) * rules.grain;
        let body = rules.body_of(state);
        let find_wall = |mover: &dyn Mover| mover.sweep(&body, state.feet(), clung);
        let wall = (clung != Vec3::ZERO)
            .then(|| with_mover(rules, Surroundings { geometry, scene }, find_wall))
            .flatten();
        for collider in wall.map(|hit| hit.collider).into_iter().chain(state.ground()) {
            ObjectId::of(collider).inspect(|solid| scene.set_off(*solid));
        }
    }
}

/// Moves the scene's solids and loose crystals by one tick.
pub(crate) fn advance_scene(rules: &Rules, geometry: &dyn Geometry, scene: &mut Scene) {
    scene.run_clocks(rules.dt);
    for place in 0..scene.crystals().len() {
        let id = scene.crystals()[place];
        let loose = scene.crystal(id).filter(|c| c.fate == Fate::LOOSE && scene.is_present(id));
        if let Some(loose) = loose.copied() {
            let tumble = |mover: &dyn Mover| crystal::tumble(rules, mover, scene, loose);
            let after = with_mover(rules, Surroundings { geometry, scene }, tumble);
            scene.set_crystal(id, after);
        }
    }
}

/// Carries and pushes one character with the solids that have just moved.
#[inline]
pub(crate) fn ride(
    rules: &Rules,
    surroundings: Surroundings,
    state: &mut State,
    events: &mut Events,
) {
    let moving =
        surroundings.scene.has_moving_solids() || surroundings.geometry.has_moving_colliders();
    if moving && !state.has(Flags::DEAD) {
        ride_solids(rules, surroundings, state, events);
    }
}

fn ride_solids(rules: &Rules, surroundings: Surroundings, state: &mut State, events: &mut Events) {
    // Away from every solid's path there is nothing to do, unless a platform's speed outlasts it.
    let (lift, around) = (&rules.settings.lift, rules.body.bounds(state.feet()));
    let plain = state.has(Flags::PIXEL) && !lift.momentum && !lift.inertia;
    if plain && !surroundings.scene.may_block(around.grown(Vec3::splat(2.0))) {
        return;
    }
    with_mover(rules, surroundings, |mover| {
        let input = Input::default();
        let mut tick = Tick::new(rules, mover, surroundings.scene, state, &input, events);
        if !tick.traits.contains(Traits::PHASES) {
            tick.ride();
        }
    });
}

fn clinging(rules: &Rules, state: &State) -> Vec3 {
    let clings = rules.active(state).is_some_and(|slot| slot.traits.contains(Traits::CLINGS));
    if clings { state.facing() } else { Vec3::ZERO }
}

impl Tick<'_> {
    fn ride(&mut self) {
        let (start, lift) = (self.state.feet(), &self.settings.lift);
        let just_landed = lift.momentum
            && lift.max_speed > 0.0
            && self.events.iter().any(|event| matches!(event, Event::Landed { .. }));
        let rider = Rider { clinging: clinging(self.rules, self.state), just_landed, escape: 0.0 };
        let ridden = self.ride_or_duck(rider);
        if ridden.crushed {
            self.die(Death::Crushed);
            return self.interrupt();
        }
        let velocity = ridden.lift.map_or(Vec3::ZERO, |lift| lift / self.dt);
        let slowed = self.state.lift.y - velocity.y > self.per_tick(self.settings.fall.gravity);
        if lift.inertia && slowed && self.state.is_grounded() {
            self.state.velocity.y = self.inheritable(self.state.lift).y;
        }
        if lift.momentum && self.state.lift_left == 0 {
            self.state.lift = Vec3::ZERO;
        }
        self.receive_lift(velocity);
        if let Some((sin, cos)) = ridden.turn.filter(|_| !self.planar) {
            let Vec2 { x, y: z } = self.state.facing;
            self.state.face(Vec3::new(x * cos + z * sin, 0.0, z * cos - x * sin));
        }
        let back = start - self.state.feet();
        if back != Vec3::ZERO {
            let path = self.bounds().union(self.bounds().moved(back));
            let path = path.grown(Vec3::Y * self.settings.body.height);
            for (id, object, area) in self.scene.touching(path) {
                if matches!(object, Object::Trigger { .. }) {
                    self.cross_trigger(id, area, back, false);
                }
            }
        }
        if self.stands() != self.state.is_grounded() {
            let fall_speed = math::max(-self.state.velocity.y, 0.0);
            self.settle(fall_speed);
        }
    }

    /// Rides; and if that would crush, tries crouching, and then crouching and slipping aside.
    fn ride_or_duck(&mut self, rider: Rider) -> Ridden {
        let before = self.state.footing;
        let ridden = self.mover.ride(&self.body, &mut self.state.footing, rider);
        if !ridden.crushed {
            return ridden;
        }
        let ducks = self.settings.crouch.is_some();
        let height = if ducks { self.settings.body.crouch_height } else { self.body.height };
        for escape in [0.0, self.settings.body.crush_escape] {
            let (mut footing, body) = (before, Body { height, ..self.body });
            let ridden = self.mover.ride(&body, &mut footing, Rider { escape, ..rider });
            if !ridden.crushed {
                self.state.footing = footing;
                if !self.fits(Vec3::ZERO) {
                    self.set_crouched(ducks);
                }
                return ridden;
            }
        }
        ridden
    }
}
