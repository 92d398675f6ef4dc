//! Stopping in mid-air to aim, and flying off: from a target (bash) or from nothing (launch).

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick};
use crate::math::{self, Aabb, level};
use crate::movers::Side;
use crate::scene::{Object, ObjectId};
use crate::settings::Settings;
use crate::units::{Length, Share, Speed, Ticks};
use crate::{Error, Event};

/// Slows to a stop and aims while its button is held, then flies that way and brakes.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Bash {
    /// How near a target must be, and in sight. At 0 none is needed: a launch.
    #[schemars(with = "Length")]
    range: f32,
    /// How far the character is drawn toward the target while slowing.
    #[serde(default)]
    #[schemars(with = "Length")]
    pull: f32,
    /// How long it takes to slow to a stop.
    slow_time: Ticks,
    /// It fires after this long, even with the button still down.
    aim_limit: Ticks,
    /// The speed that it fires at.
    #[schemars(with = "Speed")]
    speed: f32,
    /// How long that speed is kept.
    flight_time: Ticks,
    /// How long it then brakes.
    brake_time: Ticks,
    /// The share of the speed that braking leaves.
    #[schemars(with = "Share")]
    speed_left: f32,
    /// A fall goes on being braked until it is slower than this.
    #[schemars(with = "Speed")]
    fall_threshold: f32,
    /// Whether level speed is then kept until the player steers or lands.
    coast: bool,
    /// Whether firing restores every charge.
    refills: bool,
    #[serde(skip)]
    left_per_tick: f32,
}

/// The memory of a [`Bash`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Bashing {
    /// Ticks into the phase. This and the phase are kept while it lingers.
    age: u16,
    phase: u16,
    /// The target's id plus one.
    target: u32,
    aim: Vec3,
}

const AIMING: u16 = 0;
const FLYING: u16 = 1;
const BRAKING: u16 = 2;
const BRAKING_FALL: u16 = 3;
const COASTING: u16 = 4;

impl Bashing {
    /// The direction that it would fire in, while it aims.
    pub fn aim(&self) -> Option<Vec3> {
        (self.phase == AIMING).then_some(self.aim)
    }

    /// What it is bashing off.
    pub fn target(&self) -> Option<ObjectId> {
        self.target.checked_sub(1).map(ObjectId)
    }
}

impl Ability for Bash {
    type Memory = Bashing;
    const KEPT: usize = 4;
    const STAGES: Stages = Stages::CHOOSE.union(Stages::STOP);

    fn prepare(&mut self, _: &Settings) -> Result<(), Error> {
        let ticks = f64::from(self.brake_time.0.max(1));
        self.left_per_tick = libm::pow(self.speed_left.into(), 1.0 / ticks) as f32;
        Ok(())
    }

    fn start(&self, tick: &Tick, _: &Bashing) -> Option<Bashing> {
        let target = if self.range > 0.0 { self.best_target(tick)?.0 + 1 } else { 0 };
        Some(Bashing { age: 0, phase: AIMING, target, aim: Vec3::Y })
    }

    fn begin(&self, tick: &mut Tick, bash: &mut Bashing) -> Reply {
        tick.linger(false);
        (tick.state.timers.jump_hold, tick.state.timers.attack) = (0, 0);
        self.hang(tick, bash);
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, bash: &mut Bashing) -> Reply {
        if bash.phase != AIMING {
            bash.age = bash.age.saturating_add(1);
        } else if tick.own_button_held() && bash.age < self.aim_limit.0 {
            self.hang(tick, bash);
        } else {
            self.fire(tick, bash);
        }
        if bash.phase == AIMING || bash.age < self.flight_time.0 {
            return Reply::Continue;
        }
        (bash.phase, bash.age) = (BRAKING, 0);
        tick.linger(true);
        Reply::End(Ending::Finished)
    }

    fn react(&self, stage: Stage, tick: &mut Tick, bash: &mut Bashing) -> Reply {
        match stage {
            _ if tick.is_active() || bash.phase == AIMING => {}
            Stage::Choose if tick.state.active().is_some() => tick.linger(false),
            Stage::Choose => self.brake_and_coast(tick, bash),
            Stage::Stop(hit) if hit.side == Side::Wall && bash.phase == COASTING => {
                tick.linger(false)
            }
            _ => {}
        }
        Reply::Continue
    }
}

impl Bash {
    /// How near a target must be. Zero for a launch.
    pub fn range(&self) -> f32 {
        self.range
    }

    /// The highest priority in range and in sight, and of those the nearest.
    fn best_target(&self, tick: &Tick) -> Option<ObjectId> {
        let center = tick.center();
        let near = tick.scene.touching(Aabb::around(center, Vec3::splat(self.range)));
        let candidates = near.filter_map(|(id, object, place)| {
            let (Object::Target { priority, .. }, to) = (object, place.min - center) else {
                return None;
            };
            let valid = to.length() <= self.range
                && tick.ray(center, to).is_none_or(|hit| {
                    // A target may sit on, or inside, the thing that it marks.
                    (1.0 - hit.fraction) * to.length() <= tick.body().height * 0.5
                        && ObjectId::of(hit.collider).is_some()
                        || (1.0 - hit.fraction) * to.length() <= tick.grain()
                });
            valid.then_some((std::cmp::Reverse(*priority), to.length().to_bits(), id))
        });
        candidates.min().map(|(.., id)| id)
    }

    fn hang(&self, tick: &mut Tick, bash: &mut Bashing) {
        bash.aim = tick.aim().unwrap_or(bash.aim);
        let slow_ticks = self.slow_time.0.max(1);
        let left = f32::from(slow_ticks.saturating_sub(bash.age));
        bash.age = bash.age.saturating_add(1);
        tick.state.velocity *= math::max(left - 1.0, 0.0) / math::max(left, 1.0);
        let target = bash.target().and_then(|target| tick.scene.bounds(target));
        if let Some(target) = target.filter(|_| left > 0.0) {
            let step = self.pull / f32::from(slow_ticks);
            let pull = math::move_toward(Vec3::ZERO, target.center() - tick.center(), step);
            tick.move_at(tick.state.velocity + pull / tick.dt);
        }
    }

    fn fire(&self, tick: &mut Tick, bash: &mut Bashing) {
        let aim = tick.aim().unwrap_or(bash.aim);
        (bash.phase, bash.age) = (FLYING, 1);
        tick.state.velocity = aim * self.speed;
        tick.state.timers.coyote = 0;
        tick.state.face(aim);
        tick.restart_cooldown();
        if self.refills {
            tick.refill();
        }
        if let Some(target) = bash.target() {
            tick.emit(Event::Bashed { target, direction: -aim });
        }
        tick.cue("fire", aim);
    }

    fn brake_and_coast(&self, tick: &mut Tick, bash: &mut Bashing) {
        let plunging = tick.state.velocity.y < -self.fall_threshold;
        if bash.phase == BRAKING && bash.age >= self.brake_time.0 {
            (bash.phase, bash.age) = (BRAKING_FALL, 0);
        }
        if bash.phase == BRAKING_FALL && (!plunging || self.left_per_tick >= 1.0) {
            bash.phase = COASTING;
        }
        if bash.phase == BRAKING {
            bash.age += 1;
            tick.set_level_velocity(level(tick.state.velocity) * self.left_per_tick);
        }
        if bash.phase != COASTING && (plunging || tick.state.velocity.y > 0.0) {
            tick.state.velocity.y *= self.left_per_tick;
            tick.modifiers.gravity = 0.0;
        }
        let coasts = self.coast && tick.steer() == Vec3::ZERO && !tick.is_grounded();
        if coasts || bash.phase == BRAKING {
            tick.modifiers.drag = 0.0;
        }
        tick.linger(coasts || bash.phase != COASTING);
    }
}
