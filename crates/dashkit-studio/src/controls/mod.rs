//! The keyboard, the mouse and gamepads, as the engine's inputs.

mod pad;

use dashkit::{Button, Camera, Input, Keys, Moveset, Stick, Vec2};
use eframe::egui::{self, Key};
use pad::{Pad, Pads};

/// One of the engine's keys, and what presses it.
pub struct Binding {
    pub key: Keys,
    /// By place on the keyboard, whatever its layout.
    keyboard: &'static [Key],
    pub keycaps: &'static [&'static str],
    pub pad: &'static str,
}

const fn bind(
    key: Keys,
    keyboard: &'static [Key],
    keycaps: &'static [&'static str],
    pad: &'static str,
) -> Binding {
    Binding { key, keyboard, keycaps, pad }
}

pub const BINDINGS: [Binding; 15] = [
    bind(Keys::LEFT, &[Key::ArrowLeft, Key::A], &["←"], ""),
    bind(Keys::UP, &[Key::ArrowUp, Key::W], &["↑"], ""),
    bind(Keys::DOWN, &[Key::ArrowDown, Key::S], &["↓"], ""),
    bind(Keys::RIGHT, &[Key::ArrowRight, Key::D], &["→"], ""),
    bind(Keys::JUMP, &[Key::Space, Key::C], &["Space"], "A"),
    bind(Keys::DASH, &[Key::X, Key::ShiftLeft, Key::ShiftRight], &["X", "Shift"], "X"),
    bind(Keys::CROUCH_DASH, &[Key::V], &["V"], "B"),
    bind(Keys::GRAB, &[Key::Z, Key::G], &["Z"], "RT"),
    bind(Keys::BASH, &[Key::B, Key::F], &["B"], "LB"),
    bind(Keys::LAUNCH, &[Key::E], &["E"], "Y"),
    bind(Keys::PAUSE, &[Key::Num0], &["0"], ""),
    bind(Keys::SPARE_A, &[Key::Num1], &["1"], "RB"),
    bind(Keys::SPARE_B, &[Key::Num2], &["2"], "L3"),
    bind(Keys::SPARE_C, &[Key::Num3], &["3"], "R3"),
    bind(Keys::SPARE_D, &[Key::Num4], &["4"], ""),
];

const REWIND: Key = Key::Q;
/// A stick nearer its centre than this is at rest.
const DEAD_ZONE: f32 = 0.15;

/// What the player did in one drawn frame.
pub struct Reading {
    /// What was held when the frame began.
    pub before: Input,
    /// What was held after each change, so that a tap within the frame counts. Never empty.
    pub inputs: Vec<Input>,
    pub rewinds: bool,
    /// The pad's start button went down.
    pub restarts: bool,
    /// The pad's right stick.
    pub look: Vec2,
}

fn is_active(input: &Input) -> bool {
    !input.keys.is_empty() || input.stick.magnitude() > 0.0
}

impl Reading {
    pub fn held(&self) -> Input {
        self.inputs.last().copied().unwrap_or(self.before)
    }

    /// The keys that went down.
    pub fn pressed(&self) -> Keys {
        let earlier = std::iter::once(&self.before).chain(&self.inputs);
        earlier.zip(&self.inputs).map(|(before, after)| after.keys - before.keys).collect()
    }

    pub fn is_active(&self) -> bool {
        self.inputs.iter().any(is_active)
    }

    /// Whether a key went down, or the stick left its centre.
    pub fn has_begun(&self) -> bool {
        !self.pressed().is_empty() || self.is_active() && !is_active(&self.before)
    }
}

/// What the view knows that an input needs.
#[derive(Clone, Copy, Default)]
pub struct Pointing {
    pub camera: Camera,
    /// While the right mouse button aims: the way from the character to the pointer.
    pub aim: Option<Vec2>,
}

#[derive(Default)]
pub struct Controls {
    down: Vec<Key>,
    pads: Pads,
    pad: Pad,
    last: Input,
    last_aim: Option<Vec2>,
    /// Whether a pad was touched more lately than the keyboard.
    pub uses_pad: bool,
}

impl Controls {
    /// `listens` is false while the keyboard belongs to a widget.
    pub fn read(
        &mut self,
        ctx: &egui::Context,
        listens: bool,
        moveset: &Moveset,
        pointing: Pointing,
    ) -> Reading {
        let mut inputs = Vec::new();
        let mut restarts = false;
        ctx.input(|input| {
            for event in &input.events {
                match *event {
                    egui::Event::Key { key, physical_key, pressed, modifiers, .. } => {
                        let key = physical_key.unwrap_or(key);
                        self.down.retain(|down| *down != key);
                        if pressed && listens && !modifiers.command && !modifiers.alt {
                            self.down.push(key);
                            self.uses_pad = false;
                        }
                    }
                    egui::Event::WindowFocused(false) => self.down.clear(),
                    _ => continue,
                }
                inputs.push(self.input(moveset, pointing));
            }
        });
        if !listens {
            self.down.clear();
        }
        let has_focus = ctx.input(|input| input.focused);
        for pad in self.pads.changes() {
            let pad = if has_focus { pad } else { Pad::default() };
            restarts |= pad.restart && !self.pad.restart;
            self.uses_pad |= !pad.keys.is_empty() || pad.left.length() > 0.5;
            self.pad = pad;
            inputs.push(self.input(moveset, pointing));
        }
        let mut held = self.input(moveset, pointing);
        // Abilities that act on release read their aim on that same tick.
        if let (None, Some(aim)) =
            (pointing.aim, std::mem::replace(&mut self.last_aim, pointing.aim))
        {
            held.stick = stick(aim);
        }
        inputs.push(held);
        let look = if self.pad.right.length() > DEAD_ZONE { self.pad.right } else { Vec2::ZERO };
        let rewinds = self.pad.rewind || self.down.contains(&REWIND);
        Reading { before: std::mem::replace(&mut self.last, held), inputs, rewinds, restarts, look }
    }

    fn input(&self, moveset: &Moveset, Pointing { camera, aim }: Pointing) -> Input {
        let down = BINDINGS.iter().filter(|b| b.keyboard.iter().any(|key| self.down.contains(key)));
        let keys = self.pad.keys | down.map(|binding| binding.key).collect();
        match aim {
            Some(aim) => Input {
                keys: keys & Keys::BUTTONS | aimed_button(moveset).key(),
                stick: stick(aim),
                camera,
            },
            None => Input { keys, stick: stick(self.pad.left), camera },
        }
    }
}

/// A stick rounded to what reads well in a script.
fn stick(axes: Vec2) -> Stick {
    let exact =
        if axes.length() > DEAD_ZONE { Stick::new(axes.x, axes.y) } else { Stick::default() };
    Stick::polar(exact.angle().round(), (exact.magnitude() * 100.0).round() / 100.0)
}

/// The names of the unlocked moves that a key starts.
pub fn moves_on(moveset: &Moveset, key: Keys) -> Vec<&str> {
    let settings = moveset.settings();
    let mut names = Vec::new();
    if key == Keys::JUMP && !settings.jump.locked {
        names.push("jump");
    }
    for (id, name) in moveset.abilities() {
        let Some(gate) = moveset.gate(id).filter(|gate| !gate.locked) else { continue };
        match gate.button.iter().position(|button| button.key() == key) {
            Some(1..) if key == Keys::CROUCH_DASH => names.push("crouch_dash"),
            Some(_) => names.push(name),
            None => {}
        }
    }
    if settings.crouch.and_then(|crouch| crouch.button).is_some_and(|button| button.key() == key) {
        names.push("crouch");
    }
    names
}

/// What the right mouse button presses while it aims.
pub fn aimed_button(moveset: &Moveset) -> Button {
    if moves_on(moveset, Keys::BASH).is_empty() { Button::Dash } else { Button::Bash }
}
