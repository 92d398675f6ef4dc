//! The inputs that a search tries, worked out from the moveset's gates.

use dashkit::ability::Trigger;
use dashkit::settings::View;
use dashkit::{AbilityId, Button, Camera, Game, Input, Keys, MoverKind, Stick};

/// Stick directions in a full turn.
pub(crate) const HEADINGS: u32 = 72;
/// The camera's tilts, in degrees, for abilities that go where the player looks.
const PITCHES: [f32; 3] = [35.0, 70.0, -35.0];
const DIRECTIONS: Keys = Keys::LEFT.union(Keys::RIGHT).union(Keys::UP).union(Keys::DOWN);

/// An [`Input`] in eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Control {
    pub keys: Keys,
    /// An index into the pad's sticks and cameras. Zero is a centred stick.
    pub aim: u32,
}

/// A choice of direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Steer {
    Keys(Keys),
    /// As on the last frame.
    Same,
    /// The stick, this many steps clockwise from the way to the goal; in 2D, from up.
    Turn(u32),
    /// Toward the goal, looking along one of [`PITCHES`].
    Look(u32),
}

/// What to do with the jump button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Jump {
    Up,
    Hold,
    Press,
}

/// A choice of input, relative to the last one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub steer: Steer,
    pub jump: Jump,
    /// Whether the other buttons that are down stay down.
    pub keep: bool,
    pub press: Option<Button>,
}

/// The controls that mean something to one character in one level.
#[derive(Clone)]
pub(crate) struct Pad {
    aims: Vec<(Stick, Camera)>,
    pub planar: bool,
    pub steers: Vec<Steer>,
    /// Each button besides jump that can do something, with what starts its ability.
    pub buttons: Vec<(Button, Trigger)>,
    /// Every move, the plainest first.
    pub moves: Vec<Move>,
}

/// Both of a button's keys.
pub(crate) fn keys_of(button: Button) -> Keys {
    button.key() | button.second_key().unwrap_or_default()
}

impl Pad {
    /// `game` has the abilities locked that are not to be used.
    pub fn new(game: &Game) -> Self {
        let (moveset, planar) = (&game.moveset, game.scene.layout().planar);
        let usable = moveset.abilities().map(|(id, _)| id).filter(|id| !game.state.is_locked(*id));
        let gates = usable.filter_map(|id| moveset.gate(id));
        let crouch = moveset.settings().crouch.as_ref().and_then(|crouch| crouch.button);
        let crouch = crouch.filter(|_| !game.state.is_locked(AbilityId::CROUCH));
        let mut buttons: Vec<(Button, Trigger)> = Vec::new();
        let bound = gates.flat_map(|gate| gate.button.iter().map(|button| (*button, gate.trigger)));
        for (button, trigger) in bound.chain(crouch.map(|button| (button, Trigger::Hold))) {
            if button != Button::Jump && buttons.iter().all(|(known, _)| *known != button) {
                buttons.push((button, trigger));
            }
        }
        let steers = steers(game);
        let presses = || [None].into_iter().chain(buttons.iter().map(|(button, _)| Some(*button)));
        let mut moves = Vec::new();
        for (press, keep) in presses().flat_map(|press| [(press, false), (press, true)]) {
            for jump in [Jump::Up, Jump::Hold, Jump::Press] {
                let useful = |steer: &&Steer| press.is_some() || !matches!(steer, Steer::Look(_));
                let steers = steers.iter().filter(useful);
                moves.extend(steers.map(|&steer| Move { steer, jump, keep, press }));
            }
        }
        let angles = || (0..HEADINGS).map(|step| (step * 360 / HEADINGS) as f32);
        let mut aims = vec![Default::default()];
        aims.extend(angles().map(|angle| (Stick::polar(angle, 1.0), Camera::default())));
        for pitch in PITCHES {
            aims.extend(angles().map(|angle| (Stick::default(), Camera::new(-angle, pitch))));
        }
        Self { aims, planar, steers, buttons, moves }
    }

    #[inline]
    pub fn input(&self, control: Control) -> Input {
        let (stick, camera) = self.aims[control.aim as usize];
        Input { keys: control.keys, stick, camera }
    }

    /// The control for any input at all.
    pub fn learn(&mut self, Input { keys, stick, camera }: Input) -> Control {
        // A recording may have a new stick on every frame, so only the newest are searched.
        let mut recent = self.aims.iter().enumerate().rev().take(512);
        let known = recent.find(|(_, aim)| **aim == (stick, camera)).map(|(index, _)| index);
        let aim = known.unwrap_or_else(|| {
            self.aims.push((stick, camera));
            self.aims.len() - 1
        });
        Control { keys, aim: aim as u32 }
    }

    /// The control that makes a move after `last`, if it can be made. `heading` is the way to
    /// the goal.
    #[inline]
    pub fn make(&self, choice: Move, last: Control, heading: u32) -> Option<Control> {
        let mut control = match choice.steer {
            Steer::Keys(keys) => Control { keys, aim: 0 },
            Steer::Same => Control { keys: last.keys & DIRECTIONS, aim: last.aim },
            Steer::Turn(by) => Control { keys: Keys::empty(), aim: 1 + (heading + by) % HEADINGS },
            Steer::Look(pitch) => {
                Control { keys: Keys::UP, aim: 1 + (1 + pitch) * HEADINGS + heading }
            }
        };
        let jumping = last.keys & keys_of(Button::Jump);
        control.keys |= match choice.jump {
            Jump::Up => Keys::empty(),
            Jump::Hold => Some(jumping).filter(|keys| !keys.is_empty())?,
            Jump::Press => free_key(Button::Jump, last)?,
        };
        if choice.keep {
            let others = Keys::BUTTONS - jumping - choice.press.map_or(Keys::empty(), keys_of);
            control.keys |= Some(last.keys & others).filter(|keys| !keys.is_empty())?;
        }
        if let Some(button) = choice.press {
            control.keys |= free_key(button, last)?;
        }
        Some(control)
    }
}

/// A key that would press the button afresh.
#[inline]
fn free_key(button: Button, last: Control) -> Option<Keys> {
    [Some(button.key()), button.second_key()]
        .into_iter()
        .flatten()
        .find(|k| !last.keys.contains(*k))
}

fn steers(game: &Game) -> Vec<Steer> {
    let none = Keys::empty();
    if game.scene.layout().planar {
        let rows = [none, Keys::UP, Keys::DOWN].into_iter();
        let keys = rows.flat_map(|y| [none, Keys::RIGHT, Keys::LEFT].map(|x| Steer::Keys(x | y)));
        // On the pixel mover, aim snaps to the eight directions.
        let between = if game.moveset.mover() == MoverKind::Pixel { 0 } else { 8 };
        keys.chain((0..between).map(|eighth| Steer::Turn(eighth * HEADINGS / 8 + 4))).collect()
    } else {
        let turns = [0, 3, 69, 9, 63, 18, 54, 27, 45, 36].map(Steer::Turn);
        let looks = if game.moveset.settings().view == View::Behind { PITCHES.len() } else { 0 };
        let looks = (0..looks as u32).map(Steer::Look);
        [Steer::Keys(none)].into_iter().chain(turns).chain([Steer::Same]).chain(looks).collect()
    }
}
