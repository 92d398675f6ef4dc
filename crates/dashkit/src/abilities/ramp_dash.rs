//! A level dash whose speed follows a curve.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Error;
use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick};
use crate::math::{self, level};
use crate::movers::{Hit, Side};
use crate::scene::Material;
use crate::settings::Settings;
use crate::units::{self, Degrees, Length, Seconds, Speed};

/// A level dash that pauses, speeds up, holds its speed and slows again, ignoring gravity.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct RampDash {
    /// Its curve when it starts in the air.
    air: Curve,
    /// Its curve when it starts on the ground, at a ledge or on a wall. Without one, `air` serves.
    ground: Option<Curve>,
    /// Where it goes when nothing steers.
    neutral_aim: NeutralAim,
    /// The speed that it slows to.
    end_speed: EndSpeed,
    /// Whether a start on the ground, at a ledge or on a wall spends no charge.
    #[serde(default)]
    free_on_ground: bool,
    /// Whether steering backward ends a ground dash, as soon as it is on the ground.
    #[serde(default)]
    turnaround: bool,
    /// Down a slope steeper than this it flies on level, instead of following the ground.
    #[schemars(with = "Degrees")]
    launch_slope: f32,
    /// How far it is lifted to clear the top of a wall.
    #[serde(default)]
    #[schemars(with = "Length")]
    corner_correction: f32,
    /// Until it begins to slow, it stops when a wall is this near ahead. At 0, only on contact.
    #[serde(default)]
    #[schemars(with = "Length")]
    look_ahead: f32,
    /// A wall stops it when met within this angle of head-on. Otherwise it slides along.
    #[schemars(with = "Degrees")]
    stop_angle: f32,
    /// The most level speed that a jump out of it keeps.
    #[schemars(with = "Speed")]
    jump_speed: f32,
    #[serde(skip)]
    launch_normal_y: f32,
    #[serde(skip)]
    stop_cosine: f32,
}

/// Speed over time.
#[derive(Debug, Deserialize, JsonSchema)]
struct Curve {
    /// How long it first hangs still. With any pause, earlier speed is lost.
    #[serde(default)]
    #[schemars(with = "Seconds")]
    pause: f32,
    /// How long it takes to reach `speed`.
    #[serde(default)]
    #[schemars(with = "Seconds")]
    ramp: f32,
    /// Its peak speed.
    #[schemars(with = "Speed")]
    speed: f32,
    /// How long it stays at the peak.
    #[serde(default)]
    #[schemars(with = "Seconds")]
    hold: f32,
    /// How long it takes to slow to the end speed.
    #[schemars(with = "Seconds")]
    decay: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum NeutralAim {
    /// The way the character faces.
    Facing,
    /// The way the camera looks, in 3D.
    Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum EndSpeed {
    /// Top running speed.
    Run,
    /// The level speed from before the dash.
    Entry,
}

/// The memory of a [`RampDash`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ramping {
    first_speed: f32,
    last_speed: f32,
    age: u16,
    from_ground: u16,
}

impl Curve {
    fn duration(&self) -> f32 {
        self.pause + self.ramp + self.hold + self.decay
    }

    /// The distance covered and the speed reached after `time`.
    fn at(&self, mut time: f32, dash: &Ramping) -> (f32, f32) {
        let phases = [
            (self.pause, 0.0, 0.0),
            (self.ramp, dash.first_speed, self.speed),
            (self.hold, self.speed, self.speed),
            (self.decay, self.speed, dash.last_speed),
        ];
        let mut distance = 0.0;
        for (span, from, to) in phases {
            if time < span {
                let speed = from + (to - from) * (time / span);
                return (distance + (from + speed) * 0.5 * time, speed);
            }
            (distance, time) = (distance + (from + to) * 0.5 * span, time - span);
        }
        (distance + dash.last_speed * time, dash.last_speed)
    }
}

impl Ability for RampDash {
    type Memory = Ramping;
    const KEPT: usize = 0;
    const STAGES: Stages = Stages::IMPACT;

    fn prepare(&mut self, _: &Settings) -> Result<(), Error> {
        self.launch_normal_y = math::sin_cos(self.launch_slope).1;
        self.stop_cosine = math::sin_cos(self.stop_angle).1;
        if self.ground.iter().chain([&self.air]).any(|curve| curve.duration() > 5.0) {
            return Err(Error::new("a dash may last 5 seconds", "shorten the phases of its curve"));
        }
        Ok(())
    }

    fn start(&self, tick: &Tick, _: &Ramping) -> Option<Ramping> {
        let on_wall = || self.ground.is_some() && tick.wall(Vec3::ZERO, tick.grain()).is_some();
        Some(Ramping { from_ground: (tick.has_footing() || on_wall()).into(), ..Ramping::zeroed() })
    }

    fn begin(&self, tick: &mut Tick, dash: &mut Ramping) -> Reply {
        if self.neutral_aim == NeutralAim::Look && tick.steer() == Vec3::ZERO && !tick.is_planar() {
            tick.state.face(tick.input.camera.forward());
        }
        let (way, entry, curve) =
            (tick.state.facing(), level(tick.state.velocity), self.curve(dash));
        dash.first_speed = if curve.pause > 0.0 { 0.0 } else { entry.dot(way) };
        dash.last_speed = match self.end_speed {
            EndSpeed::Run => tick.settings.run.speed,
            EndSpeed::Entry => entry.length(),
        };
        if self.free_on_ground && dash.from_ground != 0 {
            tick.refund_charge();
        }
        tick.state.dash_direction = way;
        tick.state.timers.attack = units::ticks(curve.duration().into(), tick.dt) as u16;
        tick.state.timers.jump_hold = 0;
        self.advance(tick, dash)
    }

    fn tick(&self, tick: &mut Tick, dash: &mut Ramping) -> Reply {
        let way = tick.state.dash_direction;
        if tick.wants_jump() && tick.has_footing() {
            let kept = math::move_toward(Vec3::ZERO, level(tick.state.velocity), self.jump_speed);
            tick.set_level_velocity(kept);
            return Reply::Yield(Ending::Cancelled);
        }
        let on_ground = dash.from_ground != 0 && tick.is_grounded();
        if self.turnaround && on_ground && tick.steer().dot(way) < -0.5 * tick.steer().length() {
            tick.state.velocity = Vec3::ZERO;
            tick.cue("turnaround", -way);
            return Reply::End(Ending::Cancelled);
        }
        self.advance(tick, dash)
    }

    fn react(&self, stage: Stage, tick: &mut Tick, _: &mut Ramping) -> Reply {
        match stage {
            Stage::Impact(hit) if tick.is_active() && self.blocks(tick, hit) => {
                if self.lift_over(tick) {
                    Reply::Handled
                } else if tick.can_enter_dream_block(-hit.normal) {
                    Reply::Continue
                } else {
                    Reply::End(Ending::Blocked)
                }
            }
            _ => Reply::Continue,
        }
    }
}

impl RampDash {
    fn curve(&self, dash: &Ramping) -> &Curve {
        self.ground.as_ref().filter(|_| dash.from_ground != 0).unwrap_or(&self.air)
    }

    fn advance(&self, tick: &mut Tick, dash: &mut Ramping) -> Reply {
        let (curve, way, dt) = (self.curve(dash), tick.state.dash_direction, tick.dt);
        let time = f32::from(dash.age) * dt;
        if time < curve.duration() - curve.decay && self.sees_wall(tick) {
            tick.state.velocity = Vec3::ZERO;
            return Reply::End(Ending::Blocked);
        }
        dash.age = dash.age.saturating_add(1);
        let (before, (after, speed)) =
            (curve.at(time, dash).0, curve.at(f32::from(dash.age) * dt, dash));

        // On a slope the speed is along the ground, so less of it is level.
        let normal = if tick.is_grounded() { tick.state.ground_normal() } else { Vec3::Y };
        let rise = -normal.dot(way) / normal.y;
        let cosine = 1.0 / (1.0 + rise * rise).sqrt();
        tick.modifiers.hug_ground = rise >= 0.0 || cosine >= self.launch_normal_y;
        let level_way = if tick.modifiers.hug_ground { way * cosine } else { way };
        tick.state.velocity = level_way * speed;
        tick.move_at(level_way * ((after - before) / dt));

        if f64::from(dash.age) < units::ticks(curve.duration().into(), dt) {
            return Reply::Continue;
        }
        if self.turnaround && dash.from_ground != 0 {
            tick.cue("roll", way);
        }
        Reply::End(Ending::Finished)
    }

    fn blocks(&self, tick: &Tick, hit: &Hit) -> bool {
        hit.is_head_on(tick.state.dash_direction, self.stop_cosine)
    }

    fn sees_wall(&self, tick: &Tick) -> bool {
        let ahead = tick.state.dash_direction * (tick.body().radius + self.look_ahead);
        let solid = |hit: Hit| {
            self.blocks(tick, &hit) && tick.scene.material(hit.collider) != Material::Dream
        };
        self.look_ahead > 0.0 && tick.ray(tick.center(), ahead).is_some_and(solid)
    }

    /// Lifts an airborne body over a wall that it only just clips.
    fn lift_over(&self, tick: &mut Tick) -> bool {
        let (body, ahead) =
            (tick.body(), tick.state.dash_direction * (tick.body().radius + tick.grain()));
        let clears = |up: &Vec3| {
            let beyond = tick.mover().sweep(&body, tick.state.feet() + *up, ahead);
            beyond.is_none_or(|hit| hit.side == Side::Floor) && tick.sweep(*up).is_none()
        };
        let reach = if tick.is_grounded() { 0.0 } else { self.corner_correction };
        let lift = tick.grains(reach).map(|far| Vec3::Y * far).find(clears);
        lift.is_some_and(|up| tick.shift(up))
    }
}
