//! One input line, such as `14,R,U,X` or `14RUX`.

use std::fmt;
use std::str::FromStr;

use dashkit::{Error, Input, Keys};

use super::{MAX_FRAMES, quoted};

/// The letters that stand alone, in the order in which they are written.
const LETTERS: [(u8, Keys); 15] = [
    (b'L', Keys::LEFT),
    (b'R', Keys::RIGHT),
    (b'U', Keys::UP),
    (b'D', Keys::DOWN),
    (b'J', Keys::JUMP),
    (b'K', Keys::JUMP_2),
    (b'X', Keys::DASH),
    (b'C', Keys::DASH_2),
    (b'Z', Keys::CROUCH_DASH),
    (b'V', Keys::CROUCH_DASH_2),
    (b'G', Keys::GRAB),
    (b'H', Keys::GRAB_2),
    (b'B', Keys::BASH),
    (b'E', Keys::LAUNCH),
    (b'S', Keys::PAUSE),
];
const DIRECTIONS: &[u8; 4] = b"LRUD";
const AIMS: [Keys; 4] = [Keys::AIM_LEFT, Keys::AIM_RIGHT, Keys::AIM_UP, Keys::AIM_DOWN];
const MOVES: [Keys; 4] = [Keys::MOVE_LEFT, Keys::MOVE_RIGHT, Keys::MOVE_UP, Keys::MOVE_DOWN];
const SPARE_NAMES: &[u8; 4] = b"abcd";
const SPARES: [Keys; 4] = [Keys::SPARE_A, Keys::SPARE_B, Keys::SPARE_C, Keys::SPARE_D];
/// Quick restart, journal and confirm, which no moveset reads.
const MENU_LETTERS: &[u8; 3] = b"QNO";

/// [`LETTERS`] by byte, in both cases.
const KEY_OF: [Keys; 256] = {
    let (mut table, mut i) = ([Keys::empty(); 256], 0);
    while i < LETTERS.len() {
        let (letter, key) = LETTERS[i];
        table[letter as usize] = key;
        table[letter.to_ascii_lowercase() as usize] = key;
        i += 1;
    }
    table
};

/// Reads the line that `text` starts with if it is of the commonest kind: a count of up to four
/// digits, then only commas and letters that stand alone. Also returns the text after the line.
#[inline]
pub(super) fn plain_line(text: &[u8]) -> Option<(u32, Keys, &[u8])> {
    let text = &text[text.iter().position(|byte| *byte != b' ')?..];
    let (mut frames, mut keys, mut at) = (0, Keys::empty(), 0);
    while let (digit @ b'0'..=b'9', ..4) = (*text.get(at)?, at) {
        (frames, at) = (frames * 10 + u32::from(digit - b'0'), at + 1);
    }
    let has_count = at > 0;
    loop {
        let byte = *text.get(at)?;
        let key = KEY_OF[usize::from(byte)];
        if key.is_empty() & (byte != b',') {
            let rest = text[at..].strip_prefix(b"\n").or(text[at..].strip_prefix(b"\r\n"))?;
            return has_count.then_some((frames, keys, rest));
        }
        (keys, at) = (keys | key, at + 1);
    }
}

/// A frame count and what is held. Prints in the strict form.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct InputLine {
    pub frames: u32,
    pub actions: Actions,
}

/// What a line holds. Prints each action after a comma.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Actions {
    pub keys: Keys,
    /// Angle and magnitude.
    pub stick: Option<[f32; 2]>,
    /// One for each of [`MENU_LETTERS`].
    menu: [bool; 3],
    /// Keyboard keys after `P` that are not spare buttons.
    keyboard: String,
}

impl Actions {
    /// The loose form, as in `RX` or `JF22.5 0.8`.
    pub fn without_commas(&self) -> String {
        let strict = self.to_string();
        let (keys, stick) = strict.split_at(strict.find(",F,").unwrap_or(strict.len()));
        keys.replace(',', "") + &stick.replacen(',', "", 2).replace(',', " ")
    }

    /// The action, if any, whose effect in the game we cannot know.
    #[inline]
    pub fn unmodelled(&self) -> Option<String> {
        if self.menu[0] {
            return Some("Q (quick restart)".into());
        }
        (!self.keyboard.is_empty()).then(|| format!("P{} (a keyboard key)", self.keyboard))
    }

    /// Reads the actions of `line` from byte `at` on.
    #[inline]
    fn parse(line: &str, mut at: usize) -> Result<Self, Error> {
        let mut actions = Self::default();
        while let Some(&byte) = line.as_bytes().get(at) {
            let key = KEY_OF[usize::from(byte)];
            actions.keys |= key;
            let is_plain = !key.is_empty() || byte == b',';
            at += if is_plain { 1 } else { actions.add_uncommon(&line[at..], line)? };
        }
        Ok(actions)
    }

    /// Adds the action that `rest` starts with, and returns its length in bytes.
    fn add_uncommon(&mut self, rest: &str, line: &str) -> Result<usize, Error> {
        let fault = |problem: &str, remedy: &str| {
            Error::new(format!("{problem} in the input line {}", quoted(line)), remedy)
        };
        let first = rest.chars().next().unwrap_or(' ');
        let after = &rest[first.len_utf8()..];
        let taken = match first.to_ascii_uppercase() {
            'F' => {
                let remedy =
                    "end the line with `F,angle` or `F,angle,magnitude`, as in `F,22.5,0.8`";
                self.stick = Some(stick(after).ok_or_else(|| fault("unreadable stick", remedy))?);
                after.len()
            }
            letter @ ('A' | 'M') => {
                let keys = if letter == 'A' { AIMS } else { MOVES };
                let directions = after.bytes().map_while(|byte| place_in(DIRECTIONS, byte));
                match directions.map(|direction| self.keys |= keys[direction]).count() {
                    0 => {
                        let remedy =
                            format!("put directions straight after it, as in `{letter}RD`");
                        return Err(fault(&format!("`{first}` has no direction"), &remedy));
                    }
                    count => count,
                }
            }
            'P' => match self.add_keyboard(first, after) {
                0 => return Err(fault("`P` has no key", "write `Pa`, `Pb`, `Pc` or `Pd`")),
                count => count,
            },
            letter @ ('Q' | 'N' | 'O') => {
                place_in(MENU_LETTERS, letter as u8).into_iter().for_each(|i| self.menu[i] = true);
                0
            }
            space if space.is_whitespace() => 0,
            '#' => return Err(fault("a comment", "move the comment to a line of its own")),
            '0'..='9' | '.' => {
                let remedy = "give each line one whole frame count, at its start, as in `14,R,U,X`";
                return Err(fault("a misplaced number", remedy));
            }
            _ => {
                let remedy = "use L R U D, J K, X C, Z V, G H, B, E, S, Pa to Pd, or F and an angle, \
                              with commas or nothing between them";
                return Err(fault(&format!("unknown action `{}`", first.escape_debug()), remedy));
            }
        };
        Ok(first.len_utf8() + taken)
    }

    /// Adds the keys after a `P`. They run to the next comma, except that in `PaJ` the capital
    /// starts another action.
    fn add_keyboard(&mut self, p: char, after: &str) -> usize {
        let ends_at_capital = p == 'P' && after.starts_with(|c: char| c.is_ascii_lowercase());
        let is_key = |byte: &u8| {
            byte.is_ascii_alphanumeric() && !(ends_at_capital && byte.is_ascii_uppercase())
        };
        let add = |key: u8| match place_in(SPARE_NAMES, key) {
            Some(spare) => self.keys |= SPARES[spare],
            None => self.keyboard.push(key.to_ascii_lowercase().into()),
        };
        after.bytes().take_while(is_key).map(add).count()
    }
}

fn place_in(letters: &[u8], byte: u8) -> Option<usize> {
    letters.iter().position(|letter| letter.eq_ignore_ascii_case(&byte))
}

/// The angle and magnitude after an `F`.
fn stick(text: &str) -> Option<[f32; 2]> {
    let text = text.trim_start();
    let text = text.strip_prefix(',').unwrap_or(text).trim_start();
    let mut fields = text.split(if text.contains(',') { ',' } else { ' ' }).map(str::trim);
    let mut number = |default: f32, most: f32| match fields.next() {
        None | Some("") => Some(default),
        Some(field) => {
            field.parse().ok().filter(|n: &f32| n.is_finite()).map(|n| n.clamp(0.0, most) + 0.0)
        }
    };
    let stick = [number(0.0, 360.0)?, number(1.0, 1.0)?];
    fields.all(str::is_empty).then_some(stick)
}

impl From<Input> for Actions {
    fn from(Input { keys, stick, .. }: Input) -> Self {
        let stick = (stick.magnitude() > 0.0).then(|| [stick.angle(), stick.magnitude()]);
        Self { keys, stick, ..Self::default() }
    }
}

impl FromStr for InputLine {
    type Err = Error;

    #[inline]
    fn from_str(line: &str) -> Result<Self, Error> {
        let (mut frames, mut digits) = (0, 0);
        for digit in line.bytes().take_while(u8::is_ascii_digit) {
            frames = (frames * 10 + u64::from(digit - b'0')).min(MAX_FRAMES + 1);
            digits += 1;
        }
        if digits == 0 {
            let problem = format!("the input line {} has no frame count", quoted(line));
            return Err(Error::new(problem, "start it with a whole number, as in `14,R,U,X`"));
        }
        if frames > MAX_FRAMES {
            return Err(super::too_long());
        }
        Ok(Self { frames: frames as u32, actions: Actions::parse(line, digits)? })
    }
}

impl fmt::Display for InputLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>4}{}", self.frames, self.actions)
    }
}

impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = LETTERS.iter().map(|(letter, key)| (letter, self.keys.contains(*key)));
        for (letter, _) in letters.chain(MENU_LETTERS.iter().zip(self.menu)).filter(|(_, on)| *on) {
            write!(f, ",{}", char::from(*letter))?;
        }
        let groups = [
            ('A', DIRECTIONS, AIMS, ""),
            ('M', DIRECTIONS, MOVES, ""),
            ('P', SPARE_NAMES, SPARES, self.keyboard.as_str()),
        ];
        for (prefix, names, keys, others) in groups {
            let held = names.iter().zip(keys).filter(|(_, key)| self.keys.contains(*key));
            let held: String = held.map(|(name, _)| char::from(*name)).collect();
            if !held.is_empty() || !others.is_empty() {
                write!(f, ",{prefix}{held}{others}")?;
            }
        }
        match self.stick {
            None => Ok(()),
            Some([angle, 1.0]) => write!(f, ",F,{angle}"),
            Some([angle, magnitude]) => write!(f, ",F,{angle},{magnitude}"),
        }
    }
}
