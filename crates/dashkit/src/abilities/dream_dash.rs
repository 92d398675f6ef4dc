//! Crossing dream blocks.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick, Traits};
use crate::event::Death;
use crate::math::{self, level};
use crate::movers::{Body, Hit};
use crate::scene::Material;
use crate::units::{Freeze, Length, Speed, Ticks};
use crate::world::Layers;
use crate::{Button, Outcome};

/// Carries any dash that hits a dream block through it, in a straight line.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct DreamDash {
    /// Speed inside the block.
    #[schemars(with = "Speed")]
    speed: f32,
    /// The least time that it lasts.
    min_time: Ticks,
    /// How far the body is moved along the block's face to miss another solid on entering.
    #[schemars(with = "Length")]
    entry_correction: f32,
    /// How far it is moved out of a solid on leaving, and pulled back toward the block.
    #[schemars(with = "Length")]
    exit_correction: f32,
    /// The freeze on leaving.
    exit_freeze: Freeze,
}

impl Ability for DreamDash {
    /// Ticks of the least time that are left.
    type Memory = u16;
    const KEPT: usize = 0;
    const STAGES: Stages = Stages::IMPACT;
    const TRAITS: Traits = Traits::PHASES.union(Traits::ENTERS_DREAM_BLOCKS);

    fn start(&self, tick: &Tick, _: &u16) -> Option<u16> {
        (tick.state.timers.attack > 0).then_some(self.min_time.0)
    }

    fn begin(&self, tick: &mut Tick, _: &mut u16) -> Reply {
        tick.state.velocity = tick.state.dash_direction * self.speed;
        tick.state.stamina = tick.settings.stamina.max;
        tick.state.timers.attack = 0;
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, left: &mut u16) -> Reply {
        tick.pass(tick.state.velocity * tick.dt);
        *left = left.saturating_sub(1);
        if tick.dream_block_at(Vec3::ZERO).is_some() && tick.state.velocity != Vec3::ZERO {
            return Reply::Continue;
        }
        // Leaving straight after a wriggle keeps a dash that points into a floor from riding it.
        let free = tick.fits(Vec3::ZERO) || self.wriggle_free(tick);
        if free && *left == 0 { self.leave(tick) } else { Reply::Continue }
    }

    fn react(&self, stage: Stage, tick: &mut Tick, _: &mut u16) -> Reply {
        match stage {
            Stage::Impact(hit) if self.line_up(tick, hit) => Reply::TakeOver,
            _ => Reply::Continue,
        }
    }

    fn end(&self, why: Ending, tick: &mut Tick, _: &mut u16) {
        // Stopped by the host in mid-block, the body would otherwise be stuck for good.
        let alive = tick.state.outcome() != Some(Outcome::Died);
        if why == Ending::Interrupted && alive && !tick.fits(Vec3::ZERO) {
            self.wriggle_free(tick);
        }
        let sideways = level(tick.state.dash_direction) != Vec3::ZERO;
        tick.state.timers.coyote = if sideways { tick.settings.jump.coyote_time.0 } else { 0 };
        tick.refill();
    }
}

impl DreamDash {
    /// Whether this impact enters a block. It may move the body along the block's face.
    fn line_up(&self, tick: &mut Tick, hit: &Hit) -> bool {
        let (into, direction) = (-hit.normal, tick.state.dash_direction);
        let ahead = into * tick.grain();
        let agrees = direction.dot(into) > 0.0 || direction == into * direction.dot(into);
        let block = tick.dream_block_at(ahead).filter(|_| tick.state.timers.attack > 0 && agrees);
        let Some(block) = block else { return false };
        let body = Body { ignore: block, layers: Layers::STATIC | Layers::MOVABLE, ..tick.body() };
        // The seam between two dream blocks is no obstacle.
        let is_clear = |offset: &Vec3| {
            let other = tick.mover().overlap(&body, tick.state.feet() + *offset + ahead);
            other.is_none_or(|other| tick.scene.material(other) == Material::Dream)
        };
        // Up and left come first.
        let first = if into.y.abs() < 0.5 { Vec3::Y } else { Vec3::NEG_X };
        let sides = [first, -first].into_iter().filter(|side| side.dot(tick.state.velocity) >= 0.0);
        let along =
            sides.flat_map(|side| tick.grains(self.entry_correction).map(move |far| side * far));
        let offset = std::iter::once(Vec3::ZERO).chain(along).find(is_clear);
        offset.inspect(|offset| step_aside(tick, *offset)).is_some()
    }

    /// Out of the block but inside a solid: take the nearest free diagonal, or die.
    fn wriggle_free(&self, tick: &mut Tick) -> bool {
        let distances = tick.grains(self.exit_correction);
        let across = distances.clone().flat_map(|far| [-far, far]);
        let upward = distances.flat_map(|far| [far, -far]);
        let mut offsets = across.flat_map(|x| upward.clone().map(move |y| Vec3::new(x, y, 0.0)));
        let free = offsets.find(|offset| tick.fits(*offset));
        match free {
            Some(offset) => step_aside(tick, offset),
            None => tick.die(Death::Crushed),
        }
        free.is_some()
    }

    fn leave(&self, tick: &mut Tick) -> Reply {
        let direction = tick.state.dash_direction;
        let back = math::unit(level(direction)) * -self.exit_correction;
        tick.freeze(self.exit_freeze);
        if back != Vec3::ZERO && tick.wants_jump() {
            tick.jump("dream_jump");
            return Reply::End(Ending::Finished);
        }
        tick.set_auto_hold(true);
        if back != Vec3::ZERO && !tick.fits(back) {
            tick.shift(back);
        }
        let grabs = direction != Vec3::Y && tick.steer() != Vec3::ZERO && tick.held(Button::Grab);
        if grabs { Reply::HandOver } else { Reply::End(Ending::Finished) }
    }
}

/// Moves by an offset that has been checked. Passing alone would round it with the remainder.
fn step_aside(tick: &mut Tick, offset: Vec3) {
    if !tick.relocate(offset) {
        tick.pass(offset);
    }
}
