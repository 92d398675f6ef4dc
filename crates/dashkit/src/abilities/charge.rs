//! A charge that goes on until it is stopped, and turns slowly.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick, Traits};
use crate::math::{self, Pose};
use crate::scene::Material;
use crate::settings::Settings;
use crate::units::{Degrees, FewTicks, Length, Share, Speed, Ticks};
use crate::{Button, Camera, Error, Keys, State};

/// A hop, and then a run at a fixed speed whose heading lags behind the stick. It ends at a wall,
/// on a press of jump or its own button, or on pause.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Charge {
    /// Its speed, through every turn.
    #[schemars(with = "Speed")]
    speed: f32,
    /// The share of the way to the held direction that the heading goes in a sixtieth of a second.
    #[schemars(with = "Share")]
    steering: f32,
    /// Upward speed of the hop that winds it up. At 0 it starts at once.
    #[schemars(with = "Speed")]
    hop_speed: f32,
    /// The longest that it waits to land from that hop.
    hop_timeout: Ticks,
    /// A wall stops it when met within this angle of head-on. Otherwise it slides along.
    #[schemars(with = "Degrees")]
    stop_angle: f32,
    /// How long steering is off after a wall stops it.
    recovery: Ticks,
    /// Whether it breaks rocks. Without the upgrade it shakes them, and stops.
    upgraded: bool,
    /// How long after breaking a rock no wall stops it.
    rock_time: FewTicks,
    /// After longer than this in the air, a rise faster than a jump is cancelled.
    guard_time: FewTicks,
    /// Its top upward speed.
    #[schemars(with = "Speed")]
    max_rise: f32,
    /// The length of its sound, which is cued again only once it has played.
    sound_length: Ticks,
    /// The number of its animation, without and with the upgrade.
    #[schemars(length(equal = 2))]
    animations: [u16; 2],
    /// The box that hits things ahead of it.
    attack_box: Option<AttackBox>,
    #[serde(skip)]
    share_per_tick: f32,
    #[serde(skip)]
    stop_cosine: f32,
}

/// The box that hits things ahead of a charge.
#[derive(Debug, Deserialize, JsonSchema)]
struct AttackBox {
    /// Its width and depth.
    #[schemars(with = "Length")]
    width: f32,
    /// Its height.
    #[schemars(with = "Length")]
    height: f32,
    /// How far ahead of the feet its middle is.
    #[schemars(with = "Length")]
    ahead: f32,
    /// How far above them.
    #[schemars(with = "Length")]
    above: f32,
}

/// The memory of a [`Charge`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Charging {
    /// Level vectors, as x and z. The heading chases the target.
    heading: Vec2,
    target: Vec2,
    /// Ticks of charging so far, or of the hop while `winding` is set.
    age: u16,
    sound_left: u16,
    airborne: u8,
    rock_left: u8,
    winding: u8,
    flags: u8,
}

const FLIPPED: u8 = 1;
const AT_WALL: u8 = 2;

/// How to draw a character that charges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChargeLook {
    /// The animation to play. It is never one that shows the character's back.
    pub animation: u16,
    /// Whether the sprite faces right: the last of left and right that was held.
    pub flipped: bool,
    /// The sprite's turn relative to the camera, in degrees, kept from being edge-on.
    pub sprite_yaw: f32,
    /// The attack box's pose and half size, if there is one.
    pub attack_box: Option<(Pose, Vec3)>,
    /// Ticks spent moving.
    pub ticks_moving: u16,
}

impl Ability for Charge {
    type Memory = Charging;
    const KEPT: usize = 0;
    const STAGES: Stages = Stages::IMPACT.union(Stages::AFTER_MOVE);
    const TRAITS: Traits = Traits::KEEPS_FACING.union(Traits::OUTLASTS_SPRINGS);

    fn prepare(&mut self, settings: &Settings) -> Result<(), Error> {
        let sixtieths = f64::from(settings.time.dt()) * 60.0;
        self.share_per_tick = (1.0 - libm::pow(1.0 - f64::from(self.steering), sixtieths)) as f32;
        self.stop_cosine = math::sin_cos(self.stop_angle).1;
        Ok(())
    }

    fn start(&self, tick: &Tick, _: &Charging) -> Option<Charging> {
        let facing = tick.state.facing();
        let (way, flags) = (Vec2::new(facing.x, facing.z), (facing.dot(right(tick)) > 0.0).into());
        let winding = (self.hop_speed > 0.0).into();
        Some(Charging { heading: way, target: way, winding, flags, ..Charging::zeroed() })
    }

    fn begin(&self, tick: &mut Tick, charge: &mut Charging) -> Reply {
        tick.take_own_press();
        tick.state.timers.jump_hold = 0;
        if charge.winding == 0 {
            return self.tick(tick, charge);
        }
        tick.state.velocity = Vec3::Y * self.hop_speed;
        tick.apply_gravity();
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, charge: &mut Charging) -> Reply {
        charge.age = charge.age.saturating_add(1);
        if charge.winding != 0 && (tick.is_grounded() || charge.age >= self.hop_timeout.0) {
            (charge.winding, charge.age) = (0, 1);
            tick.cue("charge", tick.state.facing());
        }
        if charge.winding == 0 {
            self.steer(tick, charge);
            self.run(tick, charge);
        }
        tick.apply_gravity();
        Reply::Continue
    }

    fn react(&self, stage: Stage, tick: &mut Tick, charge: &mut Charging) -> Reply {
        match stage {
            _ if !tick.is_active() => {}
            Stage::Impact(hit) if charge.winding == 0 => {
                let rock = tick.scene.material(hit.collider) == Material::Breakable;
                let ahead = hit.normal.dot(tick.state.facing()) < -0.1;
                if rock && ahead && self.upgraded && tick.try_break(hit) {
                    charge.rock_left = self.rock_time.0;
                    return Reply::Handled;
                }
                if hit.is_head_on(tick.state.facing(), self.stop_cosine) {
                    charge.flags |= AT_WALL;
                    if rock {
                        tick.cue("shake_rock", hit.point);
                    }
                }
            }
            Stage::AfterMove => return self.stop_if_told(tick, charge),
            _ => {}
        }
        Reply::Continue
    }

    fn end(&self, why: Ending, tick: &mut Tick, _: &mut Charging) {
        tick.restart_cooldown();
        tick.state.timers.attack = 0;
        if why != Ending::Interrupted {
            tick.set_level_velocity(Vec3::ZERO);
        }
        if why == Ending::Blocked {
            tick.lock_steering(Vec3::ZERO, self.recovery);
            tick.cue("bonk", tick.state.facing());
        }
    }
}

impl Charge {
    fn steer(&self, tick: &mut Tick, charge: &mut Charging) {
        let (keys, stick) = (tick.input.keys, tick.input.stick.vector());
        let axis = |first: Keys, sign: f32, second: Keys, analog: f32| {
            let live = analog.abs() >= tick.settings.input.aim_threshold;
            let other = if keys.contains(second) { -sign } else { f32::from(live) * analog };
            if keys.contains(first) { sign } else { other }
        };
        let across = axis(Keys::LEFT, -1.0, Keys::RIGHT, stick.x);
        let along = if tick.is_planar() { 0.0 } else { axis(Keys::UP, 1.0, Keys::DOWN, stick.y) };
        if across != 0.0 {
            charge.flags = charge.flags & !FLIPPED | u8::from(across > 0.0);
        }
        let pull = right(tick) * across + tick.input.camera.forward() * along;
        let target = math::unit(math::unit(math::from_xz(charge.target)) + pull);
        let gap = target - math::from_xz(charge.heading);
        // Snapping keeps the dying part of the heading out of the subnormal numbers.
        let near = gap.length_squared() < 1e-12;
        let heading =
            if near { target } else { math::from_xz(charge.heading) + gap * self.share_per_tick };
        let tidy = |v: Vec3| Vec2::new(v.x, v.z).map(|x| if x.abs() < 1e-9 { 0.0 } else { x });
        (charge.target, charge.heading) = (tidy(target), tidy(heading));
        tick.state.face(heading);
    }

    fn run(&self, tick: &mut Tick, charge: &mut Charging) {
        let way = tick.state.facing();
        tick.set_level_velocity(way * self.speed);
        tick.state.dash_direction = way;
        (tick.state.timers.attack, tick.state.timers.steer_lock) = (2, 0);

        charge.sound_left = charge.sound_left.saturating_sub(1);
        if charge.sound_left == 0 {
            charge.sound_left = self.sound_length.0;
            tick.cue("sound", way);
        }

        charge.airborne = if tick.is_grounded() { 0 } else { charge.airborne.saturating_add(1) };
        let rise = tick.state.velocity.y;
        let stray = charge.airborne > self.guard_time.0 && rise > tick.settings.jump.speed;
        tick.state.velocity.y = if stray { 0.0 } else { math::min(rise, self.max_rise) };
    }

    fn stop_if_told(&self, tick: &mut Tick, charge: &mut Charging) -> Reply {
        let (at_wall, shielded) = (charge.flags & AT_WALL != 0, charge.rock_left > 0);
        charge.flags &= !AT_WALL;
        charge.rock_left = charge.rock_left.saturating_sub(1);
        let paused = tick.pressed(Button::Pause);
        let told = tick.take_own_press() | tick.pressed(Button::Jump);
        tick.consume(Button::Jump);
        if paused || at_wall && !shielded {
            Reply::End(if at_wall { Ending::Blocked } else { Ending::Cancelled })
        } else if told && charge.winding == 0 {
            Reply::End(Ending::Cancelled)
        } else {
            Reply::Continue
        }
    }

    /// How to draw the character, or `None` during the hop. Get the first two arguments from
    /// [`Moveset::engaged`](crate::Moveset::engaged).
    pub fn look(&self, charge: &Charging, state: &State, camera: Camera) -> Option<ChargeLook> {
        let way = state.facing();
        let yaw = math::angle(way.dot(camera.right()), way.dot(camera.forward()));
        let rotation = Mat3::from_cols(Vec3::Y.cross(way), Vec3::Y, way);
        let attack_box = self.attack_box.as_ref().map(|attack| {
            let position = state.position() + way * attack.ahead + Vec3::Y * attack.above;
            (
                Pose { position, rotation },
                Vec3::new(attack.width, attack.height, attack.width) * 0.5,
            )
        });
        (charge.winding == 0).then_some(ChargeLook {
            animation: self.animations[usize::from(self.upgraded)],
            flipped: charge.flags & FLIPPED != 0,
            sprite_yaw: Self::readable_yaw((yaw + 90.0) % 360.0),
            attack_box,
            ticks_moving: charge.age,
        })
    }

    /// Turns a flat sprite's yaw away from the two angles at which it would be edge-on.
    pub fn readable_yaw(yaw: f32) -> f32 {
        let edge = [90.0, 270.0].into_iter().find(|edge| (yaw - edge).abs() < 10.0);
        edge.map_or(yaw, |edge| if yaw <= edge + 1.0 { edge - 15.0 } else { edge + 15.0 })
    }
}

fn right(tick: &Tick) -> Vec3 {
    if tick.is_planar() { Vec3::X } else { tick.input.camera.right() }
}
