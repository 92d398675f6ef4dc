//! The parts of a moveset that every character has. Each struct is one TOML table.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::Button;
use crate::movers::BodyShape;
use crate::units::{
    Acceleration, Degrees, Factor, FewTicks, Freeze, Length, Seconds, Share, Speed, Ticks,
};

/// How a character moves when no ability is active, and how the level's objects treat it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Settings {
    /// What this moveset is, in a line.
    #[serde(default)]
    pub description: String,
    /// How the body meets the level.
    pub mover: MoverKind,
    /// The camera that it is designed for. It changes nothing in the simulation.
    pub view: View,
    /// The length of a tick.
    pub time: Time,
    /// The body's size, and what it can walk on.
    pub body: BodySize,
    /// How buttons and the stick are read.
    pub input: Controls,
    /// Level movement.
    pub run: Run,
    /// Gravity.
    pub fall: Fall,
    /// The jump from the ground.
    pub jump: Jump,
    /// Crouching. Without it, only abilities lower the body.
    pub crouch: Option<Crouch>,
    /// Sliding slowly down a wall that is steered into.
    pub wall_slide: Option<WallSlide>,
    /// Jumping off walls.
    pub wall_jump: Option<WallJump>,
    /// What climbing spends.
    pub stamina: Stamina,
    /// Speed taken from moving platforms.
    pub lift: Lift,
    /// What springs and refills do.
    pub spring: Spring,
    /// The crystal, when it is not being carried.
    pub crystal: Crystal,
    /// The pause between rooms. Without it, rooms join seamlessly.
    pub transition: Option<Transition>,
}

/// How the body meets the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoverKind {
    /// A box on whole pixels, moved axis by axis. 2D only. Lengths are pixels.
    Pixel,
    /// A capsule or box against real geometry, in 2D or 3D. Lengths are metres.
    Swept,
}

/// The camera that a moveset is designed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// From the side, in 2D.
    Side,
    /// From above, at a fixed angle.
    Overhead,
    /// From behind, turned by the player.
    Behind,
}

/// The length of a tick.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Time {
    /// Ticks a second.
    #[schemars(range(min = 1, max = 10_000), extend("unit" = "Hz"))]
    pub tick_rate: Option<f32>,
    /// The exact length of a tick, in place of `tick_rate`.
    #[schemars(range(min = 0.0001, max = 1), extend("unit" = "s"))]
    pub step: Option<f32>,
    /// Scales everything but freezes.
    #[schemars(range(min = 0.05, max = 10))]
    pub game_speed: f32,
    /// Scales time as `game_speed` does. At 0.25 or less a dash does not freeze.
    #[schemars(range(min = 0.05, max = 10))]
    pub slow_motion: f32,
}

impl Time {
    /// Real seconds between ticks.
    pub fn real_step(&self) -> f32 {
        self.step.unwrap_or(1.0 / self.tick_rate.unwrap_or(60.0))
    }

    /// Game seconds in a tick.
    pub fn dt(&self) -> f32 {
        self.real_step() * self.slow_motion * self.game_speed
    }
}

/// The body's size, and what it can walk on.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BodySize {
    /// Its outline. The pixel mover needs a box.
    pub shape: BodyShape,
    /// Half its width.
    #[schemars(with = "Length")]
    pub radius: f32,
    /// Its height when standing.
    #[schemars(with = "Length")]
    pub height: f32,
    /// Its height when crouched or sliding.
    #[schemars(with = "Length")]
    pub crouch_height: f32,
    /// How much of the legs spikes, springs and refills ignore.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub hurt_inset: f32,
    /// The gap kept from surfaces by the swept mover. Too small and it catches; too large shows.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub skin: f32,
    /// The tallest ledge that the swept mover walks up.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub step_height: f32,
    /// How far down the swept mover follows the ground. Too small and it skips down stairs.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub snap_distance: f32,
    /// The steepest slope that it stands on.
    #[schemars(with = "Degrees")]
    pub slope_limit: f32,
    /// How far it may be moved aside rather than crushed.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub crush_escape: f32,
}

/// How buttons and the stick are read.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Controls {
    /// How long a press waits for a chance to act.
    pub buffer: FewTicks,
    /// Whether letting go forgets a waiting press.
    #[serde(default)]
    pub buffer_needs_hold: bool,
    /// Whether a half-pushed stick runs at half speed.
    #[serde(default)]
    pub analog: bool,
    /// The push that steers on the ground, and turns the character anywhere.
    #[schemars(with = "Share")]
    pub steer_threshold: f32,
    /// The push that steers in the air.
    #[schemars(with = "Share")]
    pub air_steer_threshold: f32,
    /// The push that counts as up or down in 2D.
    #[schemars(with = "Share")]
    pub vertical_threshold: f32,
    /// The push that aims.
    #[schemars(with = "Share")]
    pub aim_threshold: f32,
}

/// Level movement.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Run {
    /// Top speed.
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// Toward top speed, and when turning.
    #[schemars(with = "Acceleration")]
    pub acceleration: f32,
    /// Toward rest, with no steering.
    #[schemars(with = "Acceleration")]
    pub deceleration: f32,
    /// Back to top speed, when faster and steering the same way.
    #[schemars(with = "Acceleration")]
    pub overspeed_deceleration: f32,
    /// Multiplies those rates in the air, while steering.
    #[schemars(with = "Factor")]
    pub air_control: f32,
    /// Multiplies `deceleration` in the air. At 0, speed is kept.
    #[schemars(with = "Factor")]
    pub air_drag: f32,
    /// In 2D, speed lost to a wall comes back if the way clears within this time.
    #[serde(default)]
    pub corner_boost: FewTicks,
}

/// How velocity becomes distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Integrator {
    /// Move at the new velocity. Arcs depend on the tick rate.
    Euler,
    /// Move at the mean of old and new. Arcs are the same at any tick rate.
    Exact,
}

/// Gravity.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fall {
    /// How velocity becomes distance.
    pub integrator: Integrator,
    /// Downward pull. `jump.time_to_apex` sets it instead.
    #[serde(default)]
    #[schemars(with = "Acceleration")]
    pub gravity: f32,
    /// Top falling speed. At 0 there is none.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub max_speed: f32,
    /// Top falling speed with down held. At 0, down does nothing.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub fast_speed: f32,
    /// How quickly the top speed changes between those two.
    #[serde(default)]
    #[schemars(with = "Acceleration")]
    pub fast_acceleration: f32,
    /// Below this vertical speed, a held jump hangs at its apex.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub apex_speed: f32,
    /// Multiplies gravity during that hang.
    #[schemars(with = "Factor")]
    pub apex_gravity: f32,
}

/// The jump from the ground.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Jump {
    /// Whether it starts out locked.
    #[serde(default)]
    pub locked: bool,
    /// How high a fully held jump rises. `speed` sets it instead.
    #[schemars(with = "Option<Length>")]
    pub height: Option<f32>,
    /// How long a plain arc takes to reach `height`, in place of `fall.gravity`.
    #[schemars(with = "Option<Seconds>")]
    pub time_to_apex: Option<f32>,
    /// The exact take-off speed, in place of `height`.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// How long holding the button keeps the take-off speed.
    #[serde(default)]
    pub hold_time: Ticks,
    /// Multiplies gravity while rising with the button let go. At 1, every jump is full.
    #[schemars(with = "Factor")]
    pub release_gravity: f32,
    /// Level speed added the way the character steers.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub boost: f32,
    /// Whether running uphill adds its rise to the jump.
    #[serde(default)]
    pub slope_boost: bool,
    /// How long a jump still works after a ledge, counting the tick that leaves it.
    pub coyote_time: Ticks,
    /// How far a rising head is moved sideways to miss a corner.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub corner_correction: f32,
    /// The same, during a dash that goes straight up.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub dash_corner_correction: f32,
    /// A ceiling ends the hold once less than this is left of it.
    #[serde(default)]
    pub ceiling_cancel: Ticks,
    /// Extra rise while inside a one-way platform.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub one_way_assist: f32,
}

/// Crouching.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Crouch {
    /// Whether it starts out locked.
    #[serde(default)]
    pub locked: bool,
    /// The button to hold. Without one it is down, in 2D.
    pub button: Option<Button>,
    /// Top speed while crouched.
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// Toward that speed.
    #[schemars(with = "Acceleration")]
    pub acceleration: f32,
    /// How far away a place to stand up is looked for, when stuck at rest under a ceiling.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub nudge_reach: f32,
    /// The speed of the nudge toward it.
    #[serde(default)]
    #[schemars(with = "Speed")]
    pub nudge_speed: f32,
}

/// Sliding down a wall.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WallSlide {
    /// Whether it starts out locked.
    #[serde(default)]
    pub locked: bool,
    /// Top falling speed at first.
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// Top falling speed as the grip runs out.
    #[schemars(with = "Speed")]
    pub end_speed: f32,
    /// How long the grip lasts. At 0 it never runs out.
    #[schemars(with = "Seconds")]
    pub grip_time: f32,
}

/// Jumping off walls.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WallJump {
    /// Whether it starts out locked.
    #[serde(default)]
    pub locked: bool,
    /// Speed away from the wall. The rise is the ground jump's.
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// How far away the wall may be.
    #[schemars(with = "Length")]
    pub reach: f32,
    /// The same, during a dash that goes straight up.
    #[serde(default)]
    #[schemars(with = "Length")]
    pub dash_reach: f32,
    /// How long steering is held away from the wall. Without it, one wall can be scaled.
    pub steer_lock: Ticks,
    /// Whether there is only one between landings.
    #[serde(default)]
    pub once: bool,
}

/// What climbing spends.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stamina {
    /// The amount that the ground restores.
    #[schemars(with = "Factor")]
    pub max: f32,
    /// Below this the character cannot grab.
    #[schemars(with = "Factor")]
    pub tired: f32,
    /// What a climb jump costs.
    #[schemars(with = "Factor")]
    pub jump_cost: f32,
}

/// Speed taken from moving platforms.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Lift {
    /// The most level speed that a jump or dash inherits. At 0 it inherits none.
    #[schemars(with = "Speed")]
    pub max_speed: f32,
    /// The most upward speed that it inherits.
    #[schemars(with = "Speed")]
    pub max_rise: f32,
    /// How long a platform's speed is remembered after it stops or is left.
    #[serde(default)]
    pub memory: FewTicks,
    /// Whether walking off keeps a platform's speed, and landing gives it back.
    #[serde(default)]
    pub momentum: bool,
    /// Whether a platform that stops rising throws its rider into the air.
    #[serde(default)]
    pub inertia: bool,
}

/// What springs and refills do.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Spring {
    /// Upward speed from a floor spring.
    #[schemars(with = "Speed")]
    pub speed: f32,
    /// Outward speed from a wall spring, which ignores a character already leaving faster.
    #[schemars(with = "Speed")]
    pub side_speed: f32,
    /// Upward speed from a wall spring.
    #[schemars(with = "Speed")]
    pub side_rise: f32,
    /// How long the upward speed is kept.
    pub hold_time: Ticks,
    /// How long a wall spring holds steering outward.
    pub steer_lock: Ticks,
    /// The freeze when a refill is taken.
    #[serde(default)]
    pub refill_freeze: Freeze,
}

/// The crystal, when it is not being carried.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Crystal {
    /// Half its width.
    #[schemars(with = "Length")]
    pub radius: f32,
    /// Its height.
    #[schemars(with = "Length")]
    pub height: f32,
    /// How far above the carrier's feet it rides.
    #[schemars(with = "Length")]
    pub carry_height: f32,
    /// After release, how long it floats and cannot be picked up.
    pub float_time: Ticks,
    /// Downward pull.
    #[schemars(with = "Acceleration")]
    pub gravity: f32,
    /// Up to this vertical speed, gravity is halved.
    #[schemars(with = "Speed")]
    pub apex_speed: f32,
    /// Top falling speed.
    #[schemars(with = "Speed")]
    pub max_fall: f32,
    /// Slowing on the ground.
    #[schemars(with = "Acceleration")]
    pub friction: f32,
    /// Slowing in the air, halved while rising.
    #[schemars(with = "Acceleration")]
    pub air_drag: f32,
    /// The share of its speed that a wall gives back.
    #[schemars(with = "Share")]
    pub wall_bounce: f32,
    /// The share that a floor gives back.
    #[schemars(with = "Share")]
    pub floor_bounce: f32,
    /// It bounces on a floor only when faster than this.
    #[schemars(with = "Speed")]
    pub bounce_speed: f32,
}

/// The pause between rooms.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Transition {
    /// How long there is no control.
    pub time: Ticks,
    /// The speed of the glide into the new room.
    #[schemars(with = "Speed")]
    pub glide_speed: f32,
    /// How long abilities with charges wait after entering from below.
    pub cooldown: Ticks,
    /// The freeze on leaving a room that still has a breakable solid.
    #[serde(default)]
    pub breakable_freeze: Freeze,
}
