//! What a player holds, and scripts of it.

use std::ffi::c_char;

use dashkit::{Camera, Input, Keys, Stick};
use dashkit_formats::files::Files;
use dashkit_formats::script::Script;

use crate::pointer::{fill, text, unique};
use crate::status::{DkStatus, guard};

/// The bits of `DkInput.keys`. A second key presses its button again while the first is held. The
/// aim directions do not steer, and the move directions do not aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum DkKey {
    Jump = 0x1,
    Dash = 0x2,
    CrouchDash = 0x4,
    Grab = 0x8,
    Bash = 0x10,
    Launch = 0x20,
    Pause = 0x40,
    SpareA = 0x80,
    SpareB = 0x100,
    SpareC = 0x200,
    SpareD = 0x400,
    SecondJump = 0x800,
    SecondDash = 0x1000,
    SecondCrouchDash = 0x2000,
    SecondGrab = 0x4000,
    Left = 0x10000,
    Right = 0x20000,
    Up = 0x40000,
    Down = 0x80000,
    AimLeft = 0x100000,
    AimRight = 0x200000,
    AimUp = 0x400000,
    AimDown = 0x800000,
    MoveLeft = 0x1000000,
    MoveRight = 0x2000000,
    MoveUp = 0x4000000,
    MoveDown = 0x8000000,
}

/// Everything held during one step. All zeros holds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct DkInput {
    /// `DkKey` bits.
    pub keys: u32,
    /// The stick's direction, from 0 to 360 degrees clockwise from up. See `dk_input_set_stick`.
    pub stick_angle: f32,
    /// How far the stick is pushed, from 0 to 1.
    pub stick_magnitude: f32,
    /// 3D: degrees that the view is turned to the left. At 0, up is -z and right is +x.
    pub camera_yaw: f32,
    /// 3D: degrees that the view is tilted up.
    pub camera_pitch: f32,
}

impl From<&DkInput> for Input {
    #[inline]
    fn from(input: &DkInput) -> Self {
        let (turned, pushed) =
            (input.camera_yaw != 0.0 || input.camera_pitch != 0.0, input.stick_magnitude != 0.0);
        Self {
            keys: Keys::from_bits_truncate(input.keys),
            stick: if pushed {
                Stick::polar(input.stick_angle, input.stick_magnitude)
            } else {
                Stick::default()
            },
            camera: if turned {
                Camera::new(input.camera_yaw, input.camera_pitch)
            } else {
                Camera::default()
            },
        }
    }
}

impl From<Input> for DkInput {
    fn from(Input { keys, stick, camera }: Input) -> Self {
        Self {
            keys: keys.bits(),
            stick_angle: stick.angle(),
            stick_magnitude: stick.magnitude(),
            camera_yaw: camera.yaw(),
            camera_pitch: camera.pitch(),
        }
    }
}

/// Sets an input's stick from a gamepad's axes: x right and y up, each from -1 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_input_set_stick(input: *mut DkInput, x: f32, y: f32) -> DkStatus {
    guard(|| {
        let (input, stick) = (unsafe { unique(input, "input") }?, Stick::new(x, y));
        (input.stick_angle, input.stick_magnitude) = (stick.angle(), stick.magnitude());
        Ok(())
    })
}

/// Reads a script file as one input for each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_script_read(
    path: *const c_char,
    buffer: *mut DkInput,
    capacity: usize,
    count: *mut usize,
) -> DkStatus {
    guard(|| {
        let bad = |error| DkStatus::BadScript.because(error);
        let script = Script::open(&Files::disk(), unsafe { text(path, "path") }?).map_err(bad)?;
        let inputs = script.inputs().map_err(bad)?.map(DkInput::from);
        unsafe { fill((buffer, capacity, count), script.frames() as usize, inputs) }
    })
}
