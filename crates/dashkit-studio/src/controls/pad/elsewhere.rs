//! Gamepads through gilrs: Windows, macOS and browsers.

use dashkit::Keys;
use gilrs::{Axis, Button, EventType, Gilrs};

use super::Pad;

pub struct Pads {
    gilrs: Option<Gilrs>,
    pad: Pad,
}

impl Default for Pads {
    fn default() -> Self {
        Self { gilrs: Gilrs::new().ok(), pad: Pad::default() }
    }
}

impl Pads {
    /// What was held after each change since the last call.
    pub fn changes(&mut self) -> Vec<Pad> {
        let mut changes = Vec::new();
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let pad = &mut self.pad;
            match event.event {
                EventType::ButtonPressed(button, _) => press(pad, button, true),
                EventType::ButtonReleased(button, _) => press(pad, button, false),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => pad.left.x = value,
                EventType::AxisChanged(Axis::LeftStickY, value, _) => pad.left.y = value,
                EventType::AxisChanged(Axis::RightStickX, value, _) => pad.right.x = value,
                EventType::AxisChanged(Axis::RightStickY, value, _) => pad.right.y = value,
                EventType::Disconnected => *pad = Pad::default(),
                _ => continue,
            }
            changes.push(*pad);
        }
        changes
    }
}

fn press(pad: &mut Pad, button: Button, down: bool) {
    let key = match button {
        Button::LeftTrigger2 => return pad.rewind = down,
        Button::Start => return pad.restart = down,
        Button::South => Keys::JUMP,
        Button::West => Keys::DASH,
        Button::East => Keys::CROUCH_DASH,
        Button::North => Keys::LAUNCH,
        Button::RightTrigger2 => Keys::GRAB,
        Button::LeftTrigger => Keys::BASH,
        Button::RightTrigger => Keys::SPARE_A,
        Button::LeftThumb => Keys::SPARE_B,
        Button::RightThumb => Keys::SPARE_C,
        Button::DPadLeft => Keys::LEFT,
        Button::DPadRight => Keys::RIGHT,
        Button::DPadUp => Keys::UP,
        Button::DPadDown => Keys::DOWN,
        _ => return,
    };
    pad.keys.set(key, down);
}
