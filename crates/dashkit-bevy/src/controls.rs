//! What steers a character: the game's own code, or the keyboard and a gamepad.

use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::gamepad::{Gamepad, GamepadButton};
use bevy_input::keyboard::KeyCode;
use bevy_math::{EulerRot, Vec2};
use bevy_transform::components::GlobalTransform;
use dashkit::{Camera, Input, Keys, PressLatch, Stick};

/// What a character's player holds. Each press waits for a tick, so none is lost or doubled
/// whatever the frame rate.
#[derive(Component, Clone, Debug, Default)]
pub struct Controls(pub(crate) PressLatch);

impl Controls {
    /// Holds an [`Input`] or some [`Keys`] from now on. Called once in each `FixedUpdate`, it
    /// gives that tick exactly this input.
    #[inline]
    pub fn hold(&mut self, input: impl Into<Input>) {
        self.0.feed(input);
    }
}

impl<T: Into<Input>> From<T> for Controls {
    fn from(input: T) -> Self {
        let mut controls = Self::default();
        controls.hold(input);
        controls
    }
}

/// Sets a character's [`Controls`] from the keyboard and gamepads, each frame.
#[derive(Component, Clone, Debug)]
pub struct Bindings {
    /// What each key holds.
    pub keys: Vec<(KeyCode, Keys)>,
    /// What each gamepad button holds. The left stick steers.
    pub buttons: Vec<(GamepadButton, Keys)>,
    /// Which gamepads are read.
    pub pads: Pads,
    /// In 3D, the entity whose view the directions follow. Without one, up is -z.
    pub camera: Option<Entity>,
}

/// Which gamepads steer a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pads {
    /// Every one.
    All,
    /// Only this one.
    Only(Entity),
    /// None.
    None,
}

impl Default for Bindings {
    fn default() -> Self {
        use {GamepadButton as Pad, KeyCode as Key};
        let rows: [(Keys, &[Key], Pad); 12] = [
            (Keys::LEFT, &[Key::ArrowLeft, Key::KeyA], Pad::DPadLeft),
            (Keys::RIGHT, &[Key::ArrowRight, Key::KeyD], Pad::DPadRight),
            (Keys::UP, &[Key::ArrowUp, Key::KeyW], Pad::DPadUp),
            (Keys::DOWN, &[Key::ArrowDown, Key::KeyS], Pad::DPadDown),
            (Keys::JUMP, &[Key::Space], Pad::South),
            (Keys::DASH, &[Key::KeyX, Key::ShiftLeft], Pad::West),
            (Keys::CROUCH_DASH, &[Key::KeyZ, Key::ControlLeft], Pad::East),
            (Keys::GRAB, &[Key::KeyG], Pad::RightTrigger2),
            (Keys::BASH, &[Key::KeyB], Pad::North),
            (Keys::LAUNCH, &[Key::KeyE], Pad::LeftTrigger2),
            (Keys::SPARE_A, &[Key::KeyQ], Pad::RightTrigger),
            (Keys::SPARE_B, &[Key::KeyF], Pad::LeftTrigger),
        ];
        let keys = rows.iter().flat_map(|(held, keys, _)| keys.iter().map(|key| (*key, *held)));
        let buttons = rows.iter().map(|(held, _, button)| (*button, *held)).collect();
        Self { keys: keys.collect(), buttons, pads: Pads::All, camera: None }
    }
}

impl Bindings {
    /// Makes the directions follow this camera.
    #[must_use]
    pub fn seen_from(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// What is held at three moments of a frame, which between them show a tap or a second press
/// that began and ended within it.
fn moments<T>(input: &ButtonInput<T>, bindings: &[(T, Keys)], held: &mut [Keys; 3])
where
    T: Copy + Eq + std::hash::Hash + Send + Sync + 'static,
{
    for &(button, keys) in bindings {
        let (down, fresh) = (input.pressed(button), input.just_pressed(button));
        for (held, is_down) in held.iter_mut().zip([down && !fresh, down || fresh, down]) {
            *held |= if is_down { keys } else { Keys::empty() };
        }
    }
}

pub(crate) fn read_devices(
    keyboard: Option<Res<ButtonInput<KeyCode>>>,
    gamepads: Query<(Entity, &Gamepad)>,
    cameras: Query<&GlobalTransform>,
    mut players: Query<(&Bindings, &mut Controls)>,
) {
    for (bindings, mut controls) in &mut players {
        let (mut held, mut tilt) = ([Keys::empty(); 3], Vec2::ZERO);
        keyboard.as_ref().inspect(|keyboard| moments(keyboard, &bindings.keys, &mut held));
        for (entity, gamepad) in &gamepads {
            if [Pads::All, Pads::Only(entity)].contains(&bindings.pads) {
                moments(gamepad.digital(), &bindings.buttons, &mut held);
                tilt += gamepad.left_stick();
            }
        }
        let view = bindings.camera.and_then(|camera| cameras.get(camera).ok());
        let camera = view.map_or_else(Camera::default, |view| {
            let (yaw, pitch, _) = view.rotation().to_euler(EulerRot::YXZ);
            Camera::new(yaw.to_degrees(), pitch.to_degrees())
        });
        let stick = Stick::new(tilt.x, tilt.y);
        held.into_iter().for_each(|keys| controls.hold(Input { keys, stick, camera }));
    }
}
