//! Holding on to walls, climbing them, and the jumps and hops off them.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick, Traits};
use crate::math::{self, level};
use crate::movers::Hit;
use crate::units::{Acceleration, Factor, Length, Speed, Ticks};
use crate::world::ColliderId;

/// Holds on to the wall ahead and climbs it, for as long as stamina lasts.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Climb {
    /// How far ahead, and how far above, a wall can be grabbed.
    #[schemars(with = "Length")]
    reach: f32,
    /// Multiplies vertical speed on grabbing.
    #[schemars(with = "Factor")]
    grab_slowdown: f32,
    /// How long after grabbing the character holds still, at no cost.
    settle_time: Ticks,
    /// Speed up the wall.
    #[schemars(with = "Speed")]
    up_speed: f32,
    /// Speed down the wall.
    #[schemars(with = "Speed")]
    down_speed: f32,
    /// Speed of slipping when the hands are above the wall's top.
    #[schemars(with = "Speed")]
    slip_speed: f32,
    /// Toward those speeds.
    #[schemars(with = "Acceleration")]
    acceleration: f32,
    /// Stamina a second while climbing up.
    #[schemars(with = "Factor")]
    up_cost: f32,
    /// Stamina a second while holding still.
    #[schemars(with = "Factor")]
    still_cost: f32,
    /// Steering away this soon after a neutral climb jump makes it a free wall jump.
    wall_boost_time: Ticks,
    /// Speed away from the wall in that case.
    #[schemars(with = "Speed")]
    wall_boost_speed: f32,
    /// Forward speed of the hop onto a ledge.
    #[schemars(with = "Speed")]
    hop_speed: f32,
    /// Upward speed of that hop.
    #[schemars(with = "Speed")]
    hop_rise: f32,
    /// How long steering is off during it.
    hop_lock: Ticks,
}

/// The hands, in grains below the top of the head: at rest, and reaching up.
const HANDS: [f32; 2] = [0.0, 4.0];
const HANDS_RAISED: [f32; 2] = [-2.0, 3.0];
/// A solid this many grains above, or spikes this many ahead, forbid the hop.
const HOP_HEADROOM: f32 = 6.0;
const HOP_LANDING: f32 = 8.0;

/// The memory of a [`Climb`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Climbing {
    /// The way to the wall that was last jumped or hopped from.
    wall: Vec2,
    /// The solid that a hop keeps moving with, plus one.
    hop_solid: u32,
    settle: u16,
    /// Grains to rise by on grabbing.
    lift: u8,
    /// The hop's forward speed waits for the way to clear.
    hop_waits: u8,
}

impl Climbing {
    fn wall(&self) -> Vec3 {
        math::from_xz(self.wall)
    }

    fn remember_wall(&mut self, tick: &mut Tick) {
        self.wall = Vec2::new(tick.state.facing().x, tick.state.facing().z);
        tick.linger(true);
    }
}

impl Ability for Climb {
    type Memory = Climbing;
    const STAGES: Stages = Stages::BEGIN.union(Stages::CHOOSE).union(Stages::WALL_JUMP);
    const TRAITS: Traits = Traits::KEEPS_FACING.union(Traits::CLINGS);

    fn start(&self, tick: &Tick, _: &Climbing) -> Option<Climbing> {
        let (facing, velocity) = (tick.state.facing(), tick.state.velocity);
        let able = velocity.y <= 0.0 && velocity.dot(facing) >= 0.0 && !tick.state.is_crouched();
        if !(able || tick.is_hand_over()) || tick.is_tired() || tick.state.is_carrying() {
            return None;
        }
        let grabs = |up: Vec3| tick.wall_from(up, facing, self.reach).is_some();
        let higher = || {
            let reach = if tick.vertical() < 0.0 || tick.is_hand_over() { 0.0 } else { self.reach };
            tick.grains(reach).position(|far| grabs(Vec3::Y * far) && tick.fits(Vec3::Y * far))
        };
        let lift = if grabs(Vec3::ZERO) { 0 } else { higher()? as u8 + 1 };
        Some(Climbing { settle: self.settle_time.0, lift, ..Climbing::zeroed() })
    }

    fn begin(&self, tick: &mut Tick, climb: &mut Climbing) -> Reply {
        tick.shift(Vec3::Y * (f32::from(std::mem::take(&mut climb.lift)) * tick.grain()));
        if let Some(wall) = tick.wall(tick.state.facing(), self.reach) {
            tick.shift(tick.state.facing() * (self.reach * wall.fraction));
            tick.state.face(-wall.normal);
        }
        tick.state.velocity = Vec3::Y * (tick.state.velocity.y * self.grab_slowdown);
        tick.modifiers.one_way_assist = false;
        tick.set_auto_hold(false);
        tick.reset_grip();
        tick.linger(false);
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, climb: &mut Climbing) -> Reply {
        if !tick.own_button_held() {
            return let_go(tick, Ending::Cancelled);
        }
        let Some(wall) = wall_ahead(tick, Vec3::ZERO) else {
            if tick.state.velocity.y > 0.0 {
                self.hop(tick, climb, None);
            }
            return Reply::End(Ending::Finished);
        };
        let wanted = if climb.settle > 0 { 0.0 } else { wanted_way(tick) };
        let (mut target, mut slips) = (0.0, wanted == 0.0);
        if wanted > 0.0 {
            let capped = !tick.fits(Vec3::Y * tick.grain());
            if capped || is_hop_blocked(tick) && are_hands_clear(tick, HANDS_RAISED) {
                tick.state.velocity.y = math::min(tick.state.velocity.y, 0.0);
                slips = true;
            } else if are_hands_clear(tick, HANDS) {
                self.hop(tick, climb, Some(wall));
                return Reply::End(Ending::Finished);
            } else {
                target = self.up_speed;
            }
        } else if wanted < 0.0 && tick.is_grounded() {
            tick.state.velocity.y = math::max(tick.state.velocity.y, 0.0);
        } else if wanted < 0.0 {
            target = -self.down_speed;
        }
        let cost = [0.0, self.still_cost, self.up_cost][(math::sign(target) + 1.0) as usize];
        if slips && are_hands_clear(tick, HANDS) {
            target = -self.slip_speed;
        }
        let rise = math::approach(tick.state.velocity.y, target, tick.per_tick(self.acceleration));
        let at_wall_foot = || wall_ahead(tick, Vec3::NEG_Y * tick.grain()).is_none();
        let stops = rise < 0.0 && wanted_way(tick) >= 0.0 && at_wall_foot();
        tick.state.velocity.y = if stops { 0.0 } else { rise };
        if climb.settle == 0 {
            tick.state.stamina -= cost * tick.dt;
        }
        if tick.state.stamina <= 0.0 {
            return let_go(tick, Ending::Finished);
        }
        tick.modifiers.one_way_assist = target > 0.0;
        Reply::Continue
    }

    fn react(&self, stage: Stage, tick: &mut Tick, climb: &mut Climbing) -> Reply {
        match stage {
            Stage::Begin if !tick.is_active() => {
                self.try_wall_boost(tick, climb);
                follow_hop(tick, climb);
            }
            Stage::Choose if tick.is_active() => return self.hold_on(tick, climb),
            Stage::Choose if climb.hop_waits != 0 => self.finish_hop(tick, climb),
            Stage::WallJump(wall)
                if tick.own_button_held()
                    && tick.state.facing().dot(wall.normal) < 0.0
                    && tick.state.stamina > 0.0
                    && !tick.state.is_carrying() =>
            {
                self.climb_jump(tick, climb);
                return Reply::Handled;
            }
            _ => {}
        }
        Reply::Continue
    }
}

impl Climb {
    /// What comes before a dash can interrupt: settling, rest, and the jumps.
    fn hold_on(&self, tick: &mut Tick, climb: &mut Climbing) -> Reply {
        climb.settle = climb.settle.saturating_sub(1);
        if tick.is_grounded() {
            tick.state.stamina = tick.settings.stamina.max;
        }
        if !tick.wants_jump() || !tick.has_room_to_stand() {
            return Reply::Continue;
        }
        let facing = tick.state.facing();
        // The wall may just have ended, and the jump still counts.
        let wall = wall_ahead(tick, Vec3::ZERO).unwrap_or(Hit::wall(-facing));
        if !(tick.steer().dot(facing) < 0.0 && tick.wall_jump(&wall)) {
            self.climb_jump(tick, climb);
        }
        Reply::End(Ending::Cancelled)
    }

    fn climb_jump(&self, tick: &mut Tick, climb: &mut Climbing) {
        if !tick.is_grounded() {
            tick.state.stamina -= tick.settings.stamina.jump_cost;
        }
        tick.jump("climb_jump");
        if tick.steer() == Vec3::ZERO {
            tick.state.timers.refund = self.wall_boost_time.0;
            climb.remember_wall(tick);
        }
    }

    fn try_wall_boost(&self, tick: &mut Tick, climb: &Climbing) {
        if tick.state.timers.refund == 0 {
            return;
        }
        tick.state.timers.refund -= 1;
        if tick.last_steer().dot(climb.wall()) < 0.0 {
            tick.set_level_velocity(climb.wall() * -self.wall_boost_speed);
            tick.state.stamina += tick.settings.stamina.jump_cost;
            tick.state.timers.refund = 0;
            tick.cue("wall_boost", -climb.wall());
        }
    }

    fn hop(&self, tick: &mut Tick, climb: &mut Climbing, wall: Option<Hit>) {
        if wall.is_none() {
            tick.set_level_velocity(tick.state.facing() * self.hop_speed);
        }
        tick.state.velocity.y = math::max(tick.state.velocity.y, self.hop_rise);
        tick.lock_steering(Vec3::ZERO, self.hop_lock);
        climb.hop_waits = wall.is_some().into();
        climb.hop_solid = wall.map_or(0, |wall| wall.collider.0.wrapping_add(1));
        climb.remember_wall(tick);
        tick.cue("hop", tick.state.facing());
    }

    /// Gives a hop its forward speed once the way is clear.
    fn finish_hop(&self, tick: &mut Tick, climb: &mut Climbing) {
        let (velocity, way) = (tick.state.velocity, climb.wall());
        let dropped = velocity.y < 0.0 || velocity.dot(way) < 0.0;
        let clear = !dropped && tick.fits(way * tick.grain());
        if clear {
            tick.set_level_velocity(way * self.hop_speed);
        }
        climb.hop_waits = (!dropped && !clear).into();
    }
}

/// Keeps a hop with the solid that it left. Any other ability cancels its forward speed.
fn follow_hop(tick: &mut Tick, climb: &mut Climbing) {
    if tick.state.timers.steer_lock == 0 {
        climb.hop_solid = 0;
    }
    if climb.hop_solid != 0 {
        tick.shift(tick.motion_of(ColliderId(climb.hop_solid - 1)));
    }
    if tick.state.active().is_some() {
        climb.hop_waits = 0;
    }
    tick.linger(climb.hop_solid != 0 || climb.hop_waits != 0 || tick.state.timers.refund > 0);
}

fn let_go(tick: &mut Tick, why: Ending) -> Reply {
    tick.state.velocity += tick.lift_boost();
    Reply::End(why)
}

/// 1 for up the wall and -1 for down. In 3D, that is steering into it and away.
fn wanted_way(tick: &Tick) -> f32 {
    let into = level(tick.steer()).dot(tick.state.facing());
    if tick.is_planar() { tick.vertical() } else { math::sign(into) * f32::from(into.abs() > 0.5) }
}

fn wall_ahead(tick: &Tick, offset: Vec3) -> Option<Hit> {
    tick.mover().wall(&tick.body(), tick.state.feet() + offset, tick.state.facing(), tick.grain())
}

/// Whether there is no wall just ahead at either of two depths below the top of the head.
fn are_hands_clear(tick: &Tick, depths: [f32; 2]) -> bool {
    let (body, facing, grain) = (tick.body(), tick.state.facing(), tick.grain());
    depths.into_iter().all(|depth| {
        let height = Vec3::Y * (body.height - (depth + 0.5) * grain);
        let inside = tick.state.feet() + height + facing * (body.radius - 0.5 * grain);
        tick.ray(inside, facing * (1.4 * grain)).is_none()
    })
}

fn is_hop_blocked(tick: &Tick) -> bool {
    let landing = tick.bounds().moved(tick.state.facing() * (HOP_LANDING * tick.grain()));
    !tick.fits(Vec3::Y * (HOP_HEADROOM * tick.grain())) || tick.spikes_in(landing).next().is_some()
}
