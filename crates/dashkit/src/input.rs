//! What the player holds during one tick.
//!
//! The stick and the camera are kept as the angles that a script writes, so every input can be
//! saved as a script line and read back exactly.

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math;

bitflags::bitflags! {
    /// The keys that are down. Four buttons have a second key, which presses them again while
    /// the first is held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Keys: u32 {
        /// Script letter `J`.
        const JUMP = 1 << 0;
        /// Script letter `X`.
        const DASH = 1 << 1;
        /// Script letter `Z`.
        const CROUCH_DASH = 1 << 2;
        /// Script letter `G`.
        const GRAB = 1 << 3;
        /// Script letter `B`.
        const BASH = 1 << 4;
        /// Script letter `E`.
        const LAUNCH = 1 << 5;
        /// Script letter `S`.
        const PAUSE = 1 << 6;
        /// Script letters `Pa`.
        const SPARE_A = 1 << 7;
        /// Script letters `Pb`.
        const SPARE_B = 1 << 8;
        /// Script letters `Pc`.
        const SPARE_C = 1 << 9;
        /// Script letters `Pd`.
        const SPARE_D = 1 << 10;
        /// Script letter `K`.
        const JUMP_2 = 1 << 11;
        /// Script letter `C`.
        const DASH_2 = 1 << 12;
        /// Script letter `V`.
        const CROUCH_DASH_2 = 1 << 13;
        /// Script letter `H`.
        const GRAB_2 = 1 << 14;
        /// Script letter `L`.
        const LEFT = 1 << 16;
        /// Script letter `R`.
        const RIGHT = 1 << 17;
        /// Script letter `U`.
        const UP = 1 << 18;
        /// Script letter `D`.
        const DOWN = 1 << 19;
        /// Aims left without steering: `AL`.
        const AIM_LEFT = 1 << 20;
        /// Aims right without steering: `AR`.
        const AIM_RIGHT = 1 << 21;
        /// Aims up without steering: `AU`.
        const AIM_UP = 1 << 22;
        /// Aims down without steering: `AD`.
        const AIM_DOWN = 1 << 23;
        /// Steers left without aiming: `ML`.
        const MOVE_LEFT = 1 << 24;
        /// Steers right without aiming: `MR`.
        const MOVE_RIGHT = 1 << 25;
        /// Steers up without aiming: `MU`.
        const MOVE_UP = 1 << 26;
        /// Steers down without aiming: `MD`.
        const MOVE_DOWN = 1 << 27;
    }
}

impl Keys {
    /// Every key of a [`Button`].
    pub const BUTTONS: Self = Self::from_bits_retain(0x7fff);
    /// The four directions that only aim.
    pub const AIMS: Self = Self::from_bits_retain(0xf << 20);
    /// The four directions that only steer.
    pub const MOVES: Self = Self::from_bits_retain(0xf << 24);
}

/// A button that a moveset can bind an ability to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Button {
    Jump,
    Dash,
    CrouchDash,
    Grab,
    Bash,
    Launch,
    Pause,
    SpareA,
    SpareB,
    SpareC,
    SpareD,
}

impl Button {
    /// How many buttons there are.
    pub const COUNT: usize = 11;

    /// Its first key.
    pub const fn key(self) -> Keys {
        Keys::from_bits_retain(1 << self as u32)
    }

    /// Its second key, which only the first four buttons have.
    pub const fn second_key(self) -> Option<Keys> {
        if (self as u32) < 4 {
            Some(Keys::from_bits_retain(1 << (self as usize + Self::COUNT)))
        } else {
            None
        }
    }
}

/// An analog stick. The default is centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StickAngles", into = "StickAngles")]
pub struct Stick {
    angle: f32,
    magnitude: f32,
    vector: Vec2,
}

#[derive(Serialize, Deserialize)]
struct StickAngles([f32; 2]);

impl Stick {
    /// A stick pushed `magnitude` (0 to 1) toward `angle` (0 to 360 degrees clockwise from up).
    /// Values outside those ranges are clamped, and NaN is a centred stick.
    pub fn polar(angle: f32, magnitude: f32) -> Self {
        if angle.is_nan() || magnitude.is_nan() || magnitude <= 0.0 {
            return Self::default();
        }
        let (angle, magnitude) = (angle.clamp(0.0, 360.0) + 0.0, math::min(magnitude, 1.0));
        Self { angle, magnitude, vector: Vec2::from(math::sin_cos(angle)) * magnitude }
    }

    /// A stick from a gamepad's axes: x right and y up, each from -1 to 1.
    pub fn new(x: f32, y: f32) -> Self {
        Self::polar(math::angle(x, y), Vec2::new(x, y).length())
    }

    /// Degrees clockwise from up.
    pub fn angle(self) -> f32 {
        self.angle
    }

    /// How far it is pushed, from 0 to 1.
    pub fn magnitude(self) -> f32 {
        self.magnitude
    }

    /// Its axes: x right and y up.
    #[inline]
    pub fn vector(self) -> Vec2 {
        self.vector
    }
}

impl From<StickAngles> for Stick {
    fn from(StickAngles([angle, magnitude]): StickAngles) -> Self {
        Self::polar(angle, magnitude)
    }
}

impl From<Stick> for StickAngles {
    fn from(stick: Stick) -> Self {
        Self([stick.angle, stick.magnitude])
    }
}

/// The view that directions are relative to in 3D. At yaw 0, up is -z and right is +x.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub struct Camera {
    yaw: f32,
    pitch: f32,
    yaw_sin_cos: (f32, f32),
    pitch_sin_cos: (f32, f32),
}

impl Camera {
    /// A camera turned `yaw` degrees to the left (anticlockwise from above) and tilted `pitch`
    /// degrees up (-90 to 90). An angle that is not finite counts as 0.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        let finite = |angle: f32| if angle.is_finite() { angle + 0.0 } else { 0.0 };
        let (yaw, pitch) = (finite(yaw), finite(pitch).clamp(-90.0, 90.0));
        let yaw_sin_cos = math::sin_cos(yaw % 360.0);
        Self { yaw, pitch, yaw_sin_cos, pitch_sin_cos: math::sin_cos(pitch) }
    }

    /// Degrees to the left.
    pub fn yaw(self) -> f32 {
        self.yaw
    }

    /// Degrees up.
    pub fn pitch(self) -> f32 {
        self.pitch
    }

    /// The level direction of "right".
    #[inline]
    pub fn right(self) -> Vec3 {
        Vec3::new(self.yaw_sin_cos.1, 0.0, 0.0 - self.yaw_sin_cos.0)
    }

    /// The level direction of "up".
    #[inline]
    pub fn forward(self) -> Vec3 {
        Vec3::new(0.0 - self.yaw_sin_cos.0, 0.0, 0.0 - self.yaw_sin_cos.1)
    }

    /// Tilts the part of the level vector `v` that points forward by the camera's pitch.
    #[inline]
    pub fn tilt(self, v: Vec3) -> Vec3 {
        let (sin, cos) = self.pitch_sin_cos;
        let ahead = v.dot(self.forward());
        v + self.forward() * (ahead * (cos - 1.0)) + Vec3::Y * (ahead * sin)
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, yaw_sin_cos: (0.0, 1.0), pitch_sin_cos: (0.0, 1.0) }
    }
}

impl From<[f32; 2]> for Camera {
    fn from([yaw, pitch]: [f32; 2]) -> Self {
        Self::new(yaw, pitch)
    }
}

impl From<Camera> for [f32; 2] {
    fn from(camera: Camera) -> Self {
        [camera.yaw, camera.pitch]
    }
}

/// Everything held during one tick. The default holds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Buttons and digital directions.
    #[serde(with = "key_bits")]
    pub keys: Keys,
    /// The analog stick. On each axis, a digital direction outranks it.
    pub stick: Stick,
    /// The view, in 3D.
    pub camera: Camera,
}

impl Input {
    /// The stick's axes, outranked by some directions: the bits of left, right, up and down.
    /// Of two opposites, left and down win.
    #[inline]
    pub(crate) fn axes(&self, directions: u8) -> Vec2 {
        let (stick, bits) = (self.stick.vector, usize::from(directions));
        // For each pair of keys, what it reads and how much of the stick is left.
        const ACROSS: [(f32, f32); 4] = [(0.0, 1.0), (-1.0, 0.0), (1.0, 0.0), (-1.0, 0.0)];
        const UPWARD: [(f32, f32); 4] = [(0.0, 1.0), (1.0, 0.0), (-1.0, 0.0), (-1.0, 0.0)];
        let (x, y) = (ACROSS[bits & 3], UPWARD[bits >> 2 & 3]);
        Vec2::new(x.0 + x.1 * stick.x, y.0 + y.1 * stick.y)
    }
}

impl From<&Input> for Input {
    fn from(input: &Input) -> Self {
        *input
    }
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        Self { keys, ..Self::default() }
    }
}

mod key_bits {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Keys;

    pub fn serialize<S: Serializer>(keys: &Keys, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(keys.bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Keys, D::Error> {
        u32::deserialize(from).map(Keys::from_bits_truncate)
    }
}
