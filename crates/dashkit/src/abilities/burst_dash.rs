//! A dash in any direction at a constant speed, and the jumps out of it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick};
use crate::math::{self, level};
use crate::movers::{Hit, Side};
use crate::settings::Settings;
use crate::units::{Factor, Freeze, Length, Share, Speed, Ticks, TurnRate};
use crate::{Button, Error};

/// A freeze, then a constant speed the way the player aims: eight ways in 2D. It can curve, and a
/// jump out of it is a super, a hyper or a wallbounce.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct BurstDash {
    /// Its speed. A faster level speed in the same direction is kept.
    #[schemars(with = "Speed")]
    speed: f32,
    /// How long it lasts after the launch.
    duration: Ticks,
    /// The speed that it ends with, unless it points downward.
    #[schemars(with = "Speed")]
    end_speed: f32,
    /// Multiplies any upward speed as it ends.
    #[schemars(with = "Factor")]
    end_rise: f32,
    /// The freeze before the launch, during which the aim can still change.
    freeze: Freeze,
    /// How long after the press it can enter dream blocks and bounce off walls.
    attack_time: Ticks,
    /// Started with this one of its buttons, it is crouched.
    crouch_button: Option<Button>,
    /// How fast it curves toward the held direction. At 0 it goes straight.
    #[schemars(with = "TurnRate")]
    turn_rate: f32,
    /// Whether a held direction makes the dash direction follow the velocity even with no turn.
    #[serde(default)]
    redirect_without_turn: bool,
    /// How far it is moved to miss a corner or an edge.
    #[schemars(with = "Length")]
    corner_correction: f32,
    /// A level dash this near the floor is put on it.
    #[schemars(with = "Length")]
    floor_snap: f32,
    /// A level dash this far into a one-way platform is put on top.
    #[schemars(with = "Length")]
    one_way_pop: f32,
    /// Multiplies level speed on landing after a down-diagonal dash.
    #[schemars(with = "Factor")]
    ultra: f32,
    /// Level speed of a jump out of a level dash.
    #[schemars(with = "Speed")]
    super_speed: f32,
    /// A direction whose vertical part is under this counts as level.
    #[schemars(with = "Share")]
    level_tolerance: f32,
    /// Multiplies a crouched super's level speed.
    #[schemars(with = "Factor")]
    hyper_speed: f32,
    /// Multiplies a crouched super's rise.
    #[schemars(with = "Factor")]
    hyper_rise: f32,
    /// Speed away from the wall in a wallbounce, which needs the moveset's `wall_jump`.
    #[schemars(with = "Speed")]
    wallbounce_speed: f32,
    /// Upward speed in a wallbounce.
    #[schemars(with = "Speed")]
    wallbounce_rise: f32,
    /// How long holding jump keeps that rise.
    wallbounce_hold: Ticks,
    /// Whether it smashes breakable solids.
    #[serde(default)]
    breaks: bool,
    /// Sine and cosine of one tick's turn.
    #[serde(skip)]
    turn: (f32, f32),
}

/// A curve needs the cosine between aim and velocity to be in this range: 95.7 to 8.1 degrees.
const CURVE_RANGE: std::ops::Range<f32> = -0.1..0.99;
/// A smaller part of the direction is rounded away.
const NEGLIGIBLE: f32 = 0.001;
/// A wallbounce needs a direction within this of the vertical, with at least this much up.
const STEEP_ACROSS: f32 = 0.2;
const STEEP_UP: f32 = 0.75;
/// The stick snaps to an axis within 22.5 degrees of it, or 17.5 when it is above level.
const SNAP_SINE: f32 = 0.382_683_43;
const SNAP_SINE_ABOVE: f32 = 0.300_705_8;

/// The memory of a [`BurstDash`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Dashing {
    /// Level velocity before the dash, until the launch.
    entry: Vec2,
    /// Ticks since the press, not counting frozen ones.
    age: u16,
    began_grounded: u8,
    curves: u8,
}

impl Ability for BurstDash {
    type Memory = Dashing;
    const KEPT: usize = 0;
    const STAGES: Stages = Stages::CHOOSE
        .union(Stages::WALL_JUMP)
        .union(Stages::BEFORE_MOVE)
        .union(Stages::IMPACT)
        .union(Stages::STOP);

    fn prepare(&mut self, settings: &Settings) -> Result<(), Error> {
        self.turn = math::sin_cos(math::min(self.turn_rate * settings.time.dt(), 90.0));
        if settings.time.slow_motion <= 0.25 {
            self.freeze = Freeze(0);
        }
        Ok(())
    }

    fn start(&self, tick: &Tick, _: &Dashing) -> Option<Dashing> {
        Some(Dashing {
            entry: Vec2::ZERO,
            age: 0,
            began_grounded: tick.is_grounded().into(),
            curves: 1,
        })
    }

    fn begin(&self, tick: &mut Tick, dash: &mut Dashing) -> Reply {
        let again = tick.is_restart();
        let entry = tick.state.velocity + if again { Vec3::ZERO } else { tick.lift_boost() };
        dash.entry = Vec2::new(entry.x, entry.z);
        (tick.state.velocity, tick.state.dash_direction) = (Vec3::ZERO, Vec3::ZERO);
        tick.state.timers.attack = self.attack_time.0;
        tick.freeze(self.freeze);
        tick.reset_grip();
        tick.linger(true);
        let crouch_dash = !again && self.crouch_button.is_some_and(|button| tick.pressed(button));
        if !tick.is_grounded() && tick.state.is_crouched() {
            tick.set_crouched(false);
        } else if crouch_dash || tick.vertical() < 0.0 {
            tick.set_crouched(true);
        }
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, dash: &mut Dashing) -> Reply {
        if self.jump_out(tick) {
            return Reply::End(Ending::Cancelled);
        }
        if dash.age > self.duration.0 {
            self.finish(tick);
            return Reply::End(Ending::Finished);
        }
        if dash.age == 0 {
            self.launch(tick, std::mem::take(&mut dash.entry));
        }
        dash.age = dash.age.saturating_add(1);
        Reply::Continue
    }

    fn react(&self, stage: Stage, tick: &mut Tick, dash: &mut Dashing) -> Reply {
        let attacking = tick.state.timers.attack > 0;
        let handled = match stage {
            Stage::Choose if dash.curves != 0 && self.turn_rate > 0.0 => {
                self.curve(tick);
                false
            }
            Stage::WallJump(wall) if attacking && is_steep(tick.state.dash_direction) => {
                self.wallbounce(tick, wall);
                true
            }
            Stage::BeforeMove => {
                tick.linger(attacking);
                if attacking && !tick.is_grounded() && tick.state.dash_direction.y == 0.0 {
                    self.snap_to_floor(tick);
                }
                false
            }
            Stage::Impact(hit) if tick.is_active() => {
                dash.curves = 0;
                self.breaks && tick.try_break(hit)
                    || hit.side == Side::Wall && self.dodge_wall(tick, hit)
                    || hit.side == Side::Floor
                        && dash.began_grounded == 0
                        && self.slip_off_edge(tick)
            }
            Stage::Stop(hit) if hit.side == Side::Floor => {
                self.try_ultra(tick);
                false
            }
            _ => false,
        };
        if handled { Reply::Handled } else { Reply::Continue }
    }
}

impl BurstDash {
    fn launch(&self, tick: &mut Tick, entry: Vec2) {
        let aim = snapped_aim(tick).unwrap_or(tick.state.facing());
        let (mut velocity, way) = (aim * self.speed, math::unit(level(aim)));
        let kept = way.dot(math::from_xz(entry));
        if kept > velocity.dot(way) {
            velocity = (way * kept).with_y(velocity.y);
        }
        (tick.state.velocity, tick.state.dash_direction) = (velocity, aim);
        tick.state.face(aim);
        if tick.is_grounded() && !tick.can_enter_dream_block(Vec3::NEG_Y) {
            self.try_ultra(tick);
        }
    }

    fn finish(&self, tick: &mut Tick) {
        tick.set_auto_hold(true);
        if tick.state.dash_direction.y >= 0.0 {
            tick.state.velocity = tick.state.dash_direction * self.end_speed;
        }
        if tick.state.velocity.y > 0.0 {
            tick.state.velocity.y *= self.end_rise;
        }
    }

    fn curve(&self, tick: &mut Tick) {
        let (Some(aim), velocity) = (snapped_aim(tick), tick.state.velocity) else { return };
        let turns = CURVE_RANGE.contains(&aim.dot(math::unit(velocity)));
        if velocity == Vec3::ZERO || !turns && !self.redirect_without_turn {
            return;
        }
        if turns {
            tick.state.velocity = math::turn_toward(velocity, aim, self.turn);
        }
        let direction = math::unit(tick.state.velocity);
        let cleaned = direction.map(|part| if part.abs() < NEGLIGIBLE { 0.0 } else { part });
        tick.state.dash_direction =
            if cleaned == direction { direction } else { math::unit(cleaned) };
    }

    /// Turns a down-diagonal direction into level speed.
    fn try_ultra(&self, tick: &mut Tick) {
        let direction = tick.state.dash_direction;
        if direction.y < 0.0 && level(direction) != Vec3::ZERO {
            tick.state.dash_direction = math::unit(level(direction));
            tick.state.velocity = level(tick.state.velocity) * self.ultra;
            tick.set_crouched(true);
            tick.cue("ultra", tick.state.velocity);
        }
    }

    /// Returns whether a jump ended the dash.
    fn jump_out(&self, tick: &mut Tick) -> bool {
        if tick.state.dash_direction.y.abs() < self.level_tolerance {
            self.pop_onto_one_way(tick);
            if tick.wants_jump() && tick.has_footing() && tick.has_room_to_stand() {
                self.super_jump(tick);
                return true;
            }
        }
        let Some(wall) = tick.wants_jump().then(|| tick.jumpable_wall()).flatten() else {
            return false;
        };
        if is_steep(tick.state.dash_direction) {
            self.wallbounce(tick, &wall);
        } else {
            tick.jump_off(&wall);
        }
        true
    }

    fn super_jump(&self, tick: &mut Tick) {
        let jump = &tick.settings.jump;
        let velocity =
            (tick.state.facing() * self.super_speed).with_y(jump.speed) + tick.lift_boost();
        if tick.state.is_crouched() {
            tick.set_crouched(false);
            let factors = Vec3::splat(self.hyper_speed).with_y(self.hyper_rise);
            tick.take_off("hyper", velocity * factors, jump.hold_time);
        } else {
            tick.take_off("super", velocity, jump.hold_time);
        }
    }

    fn wallbounce(&self, tick: &mut Tick, wall: &Hit) {
        let (away, rise) = (self.wallbounce_speed, self.wallbounce_rise);
        tick.push_off("wallbounce", wall, away, rise, self.wallbounce_hold);
    }

    fn pop_onto_one_way(&self, tick: &mut Tick) {
        let (feet, body) = (tick.state.feet(), tick.body());
        let depth = tick.mover().inside_one_way(&body, feet).map(|top| top - feet.y);
        if let Some(depth) = depth.filter(|depth| *depth <= self.one_way_pop) {
            tick.shift(Vec3::Y * (depth + body.skin));
        }
    }

    fn snap_to_floor(&self, tick: &mut Tick) {
        let down = Vec3::NEG_Y * self.floor_snap;
        if tick.sweep(down).is_some_and(|hit| hit.side == Side::Floor)
            && tick.spikes_in(tick.hurt_box().moved(down)).next().is_none()
        {
            tick.shift(down);
        }
    }

    /// Ducks under a wall, or moves up or down past its corner.
    fn dodge_wall(&self, tick: &mut Tick, wall: &Hit) -> bool {
        let ahead = math::unit(level(wall.normal)) * -tick.grain();
        let low = tick.settings.body.crouch_height;
        if tick.is_grounded() && !tick.state.is_crouched() && tick.fits_at_height(ahead, low) {
            tick.set_crouched(true);
            return true;
        }
        let offsets = tick.grains(self.corner_correction).flat_map(|far| [-far, far]);
        let mut offsets = offsets.map(|rise| Vec3::Y * rise).filter(|offset| {
            let deadly = |facing: Vec3| facing.y >= 0.0;
            tick.fits(*offset + ahead)
                && !tick.spikes_in(tick.hurt_box().moved(*offset + ahead)).any(deadly)
        });
        let offset = (tick.state.velocity.y == 0.0).then(|| offsets.next()).flatten();
        offset.is_some_and(|offset| {
            tick.shift(offset);
            tick.shift(ahead);
            true
        })
    }

    fn slip_off_edge(&self, tick: &mut Tick) -> bool {
        let (down, body) = (Vec3::NEG_Y * tick.grain(), tick.body());
        let distances = tick.grains(self.corner_correction);
        let mut offsets =
            tick.sidesteps().flat_map(|side| distances.clone().map(move |far| side * far));
        // On a slope there is always room to one side, and it is no edge.
        let on_flat = tick.sweep(down).is_none_or(|floor| floor.normal.y > 0.99);
        let over_nothing =
            |offset: &Vec3| tick.mover().sweep(&body, tick.state.feet() + *offset, down).is_none();
        on_flat.then(|| offsets.find(over_nothing)).flatten().is_some_and(|offset| {
            tick.shift(offset);
            tick.shift(down);
            true
        })
    }
}

fn is_steep(direction: Vec3) -> bool {
    direction.y >= STEEP_UP && level(direction).length() <= STEEP_ACROSS
}

/// The aim; in 2D, the nearest of eight directions.
fn snapped_aim(tick: &Tick) -> Option<Vec3> {
    let aim = tick.aim()?;
    if !tick.is_planar() {
        return Some(aim);
    }
    let snap = if aim.y > 0.0 { SNAP_SINE_ABOVE } else { SNAP_SINE };
    let signs = aim.map(|part| if part.abs() < snap { 0.0 } else { math::sign(part) });
    let diagonal = signs.x != 0.0 && signs.y != 0.0;
    Some(if diagonal { signs * std::f32::consts::FRAC_1_SQRT_2 } else { signs })
}
