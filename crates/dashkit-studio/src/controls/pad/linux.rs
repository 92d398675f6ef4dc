//! Gamepads through the kernel's event devices, which need no library.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use dashkit::Keys;
use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};

use super::Pad;

/// How often to look for a pad that was plugged in.
const SCAN: Duration = Duration::from_secs(2);
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

pub struct Pads {
    sender: Sender<Pad>,
    receiver: Receiver<Pad>,
    readers: BTreeMap<PathBuf, JoinHandle<Option<()>>>,
    next_scan: Instant,
}

impl Default for Pads {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver, readers: BTreeMap::new(), next_scan: Instant::now() + SCAN / 4 }
    }
}

impl Pads {
    /// What was held after each change since the last call.
    pub fn changes(&mut self) -> Vec<Pad> {
        if Instant::now() >= self.next_scan {
            self.next_scan = Instant::now() + SCAN;
            self.readers.retain(|_, reader| !reader.is_finished());
            // Opening a device can take many milliseconds, so each is opened on its own thread.
            for path in joysticks() {
                let (sender, device) = (self.sender.clone(), path.clone());
                self.readers
                    .entry(path)
                    .or_insert_with(|| thread::spawn(move || read(&device, &sender)));
            }
        }
        self.receiver.try_iter().collect()
    }
}

/// The event devices that the kernel also offers as joysticks.
fn joysticks() -> Vec<PathBuf> {
    let named = |folder: PathBuf, prefix: &'static str| {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
    };
    let events = named("/sys/class/input".into(), "js")
        .flat_map(|js| named(js.path().join("device"), "event"));
    events.map(|event| Path::new("/dev/input").join(event.file_name())).collect()
}

fn read(path: &Path, sender: &Sender<Pad>) -> Option<()> {
    let mut device = Device::open(path).ok()?;
    device.supported_keys().filter(|keys| keys.contains(KeyCode::BTN_SOUTH))?;
    let ranges =
        device.get_absinfo().ok()?.map(|(axis, info)| (axis.0, [info.minimum(), info.maximum()]));
    let ranges = ranges.collect();
    let layout =
        Layout { ranges, by_compass: [SONY, NINTENDO].contains(&device.input_id().vendor()) };
    let mut pad = Pad::default();
    while let Ok(events) = device.fetch_events() {
        for event in events {
            layout.apply(event, &mut pad);
            sender.send(pad).ok()?;
        }
    }
    sender.send(Pad::default()).ok()
}

struct Layout {
    ranges: BTreeMap<u16, [i32; 2]>,
    /// Xbox pads send their left button, X, as `BTN_NORTH`. These send the top one.
    by_compass: bool,
}

impl Layout {
    fn apply(&self, event: InputEvent, pad: &mut Pad) {
        match event.destructure() {
            EventSummary::Key(_, code, value) => self.press(code, value != 0, pad),
            EventSummary::AbsoluteAxis(_, axis, value) => {
                let [low, high] =
                    self.ranges.get(&axis.0).unwrap_or(&[-1, 1]).map(|end| end as f32);
                let push = (value as f32 - low) / (high - low).max(1.0) * 2.0 - 1.0;
                let mut hat = |less, more| {
                    pad.keys.set(less, push < -0.5);
                    pad.keys.set(more, push > 0.5);
                };
                match axis {
                    Axis::ABS_HAT0X => hat(Keys::LEFT, Keys::RIGHT),
                    Axis::ABS_HAT0Y => hat(Keys::UP, Keys::DOWN),
                    Axis::ABS_X => pad.left.x = push,
                    Axis::ABS_Y => pad.left.y = -push,
                    Axis::ABS_RX => pad.right.x = push,
                    Axis::ABS_RY => pad.right.y = -push,
                    // Where the triggers are the pedals, Z is the right stick.
                    Axis::ABS_Z if self.has_pedals() => pad.right.x = push,
                    Axis::ABS_RZ if self.has_pedals() => pad.right.y = -push,
                    Axis::ABS_Z | Axis::ABS_BRAKE => pad.rewind = push > -0.4,
                    Axis::ABS_RZ | Axis::ABS_GAS => pad.keys.set(Keys::GRAB, push > -0.4),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn has_pedals(&self) -> bool {
        self.ranges.contains_key(&Axis::ABS_GAS.0)
    }

    fn press(&self, code: KeyCode, down: bool, pad: &mut Pad) {
        let key = match code {
            KeyCode::BTN_TL2 => return pad.rewind = down,
            KeyCode::BTN_START => return pad.restart = down,
            KeyCode::BTN_SOUTH => Keys::JUMP,
            KeyCode::BTN_EAST => Keys::CROUCH_DASH,
            KeyCode::BTN_WEST if self.by_compass => Keys::DASH,
            KeyCode::BTN_NORTH if !self.by_compass => Keys::DASH,
            KeyCode::BTN_WEST | KeyCode::BTN_NORTH => Keys::LAUNCH,
            KeyCode::BTN_TR2 => Keys::GRAB,
            KeyCode::BTN_TL => Keys::BASH,
            KeyCode::BTN_TR => Keys::SPARE_A,
            KeyCode::BTN_THUMBL => Keys::SPARE_B,
            KeyCode::BTN_THUMBR => Keys::SPARE_C,
            KeyCode::BTN_DPAD_LEFT => Keys::LEFT,
            KeyCode::BTN_DPAD_RIGHT => Keys::RIGHT,
            KeyCode::BTN_DPAD_UP => Keys::UP,
            KeyCode::BTN_DPAD_DOWN => Keys::DOWN,
            _ => return,
        };
        pad.keys.set(key, down);
    }
}

#[cfg(test)]
mod tests {
    use dashkit::Vec2;
    use evdev::EventType;

    use super::*;

    #[test]
    fn an_xbox_pad_runs_dashes_and_grabs() {
        let ranges = [
            (Axis::ABS_X, [-32768, 32767]),
            (Axis::ABS_Y, [-32768, 32767]),
            (Axis::ABS_RZ, [0, 255]),
        ];
        let layout = Layout {
            ranges: ranges.map(|(axis, range)| (axis.0, range)).into(),
            by_compass: false,
        };
        let mut pad = Pad::default();
        for (kind, code, value) in [
            (EventType::ABSOLUTE, Axis::ABS_X.0, 32767),
            (EventType::ABSOLUTE, Axis::ABS_Y.0, -32768),
            (EventType::ABSOLUTE, Axis::ABS_RZ.0, 200),
            (EventType::ABSOLUTE, Axis::ABS_HAT0Y.0, 1),
            (EventType::KEY, KeyCode::BTN_NORTH.0, 1),
            (EventType::KEY, KeyCode::BTN_SOUTH.0, 1),
            (EventType::KEY, KeyCode::BTN_SOUTH.0, 0),
        ] {
            layout.apply(InputEvent::new(kind.0, code, value), &mut pad);
        }
        assert_eq!((pad.left, pad.keys), (Vec2::ONE, Keys::DASH | Keys::GRAB | Keys::DOWN));
    }
}
