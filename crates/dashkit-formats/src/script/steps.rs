//! A script's lines in the order in which they are played.

use std::ops::Range;

use dashkit::{Camera, Error, Input, Keys, Stick};

use super::analog::AnalogMode;
use super::command::{Command, Setting};
use super::sheet::{Entry, Sheet, Statement};

/// One thing that a script does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Step<'a> {
    /// Holds `input` for one frame or more.
    Hold { frames: u32, input: Input },
    /// Changes a setting between two frames.
    Set(Setting),
    /// Changes the run in a way that dashkit does not model, by this name.
    Unmodelled(&'a str),
}

/// Where a script is in one file.
#[derive(Clone, Debug)]
struct Place<'a> {
    sheet: &'a Sheet,
    lines: Range<u32>,
    mode: AnalogMode,
}

/// The iterator of [`Script::steps`](super::Script::steps). Its size does not grow with the script.
#[derive(Clone, Debug)]
pub struct Steps<'a> {
    sheets: &'a [Sheet],
    place: Place<'a>,
    /// The line of the last step.
    line: u32,
    callers: Vec<Place<'a>>,
    /// The lines that each open `Repeat` goes back to, and the rounds that it has left.
    repeats: Vec<(Range<u32>, u32)>,
    camera: Camera,
    has_frames: bool,
    approximation: Option<Error>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(sheets: &'a [Sheet]) -> Self {
        let sheet = &sheets[0];
        Self {
            sheets,
            place: Place { sheet, lines: 0..sheet.len(), mode: AnalogMode::default() },
            line: 0,
            callers: Vec::new(),
            repeats: Vec::new(),
            camera: Camera::default(),
            has_frames: false,
            approximation: None,
        }
    }

    /// Gives an error the file and line of the last step.
    pub fn locate(&self, error: Error) -> Error {
        self.place.sheet.locate(error, self.line)
    }

    /// The first stick reading so far that may differ from the game's.
    pub fn approximation(&self) -> Option<&Error> {
        self.approximation.as_ref()
    }

    #[inline]
    fn hold(&mut self, frames: u32, keys: Keys, stick: Stick) -> Option<Step<'a>> {
        self.has_frames |= frames > 0;
        (frames > 0)
            .then_some(Step::Hold { frames, input: Input { keys, stick, camera: self.camera } })
    }

    fn read_stick(&mut self, [angle, magnitude]: [f32; 2]) -> Stick {
        let (mode, written) = (self.place.mode, Stick::polar(angle, magnitude));
        if self.approximation.is_none() && mode.loses_length(written) {
            self.approximation = Some(self.locate(Error::new(
                format!(
                    "under `AnalogMode,{mode:?}` a pad can read longer than dashkit's round stick"
                ),
                "use `AnalogMode,Ignore` or `AnalogMode,Circle`",
            )));
        }
        mode.read(written)
    }

    fn follow(&mut self, statement: &'a Statement) -> Option<Step<'a>> {
        match *statement {
            Statement::Hold { frames, keys, stick } => {
                let stick = stick.map_or_else(Stick::default, |stick| self.read_stick(stick));
                return self.hold(frames, Keys::from_bits_retain(keys), stick);
            }
            Statement::Camera(angles) => self.camera = angles.into(),
            Statement::Include { sheet, ref lines } => {
                let sheet = &self.sheets[sheet as usize];
                let inner = Place { sheet, lines: lines.clone(), mode: self.place.mode };
                self.callers.push(std::mem::replace(&mut self.place, inner));
            }
            Statement::Jump { wait, line } => {
                self.place.lines = line..self.place.sheet.len();
                return self.hold(wait, Keys::empty(), Stick::default());
            }
            Statement::Command(ref command) => return self.obey(command),
        }
        None
    }

    fn obey(&mut self, command: &'a Command) -> Option<Step<'a>> {
        match command {
            Command::Repeat(count) => self.repeats.push((self.place.lines.clone(), count - 1)),
            Command::EndRepeat => match self.repeats.last_mut() {
                Some((lines, left @ 1..)) => (self.place.lines, *left) = (lines.clone(), *left - 1),
                _ => drop(self.repeats.pop()),
            },
            Command::AnalogMode(mode) => self.place.mode = *mode,
            Command::Set(setting) => return Some(Step::Set(*setting)),
            Command::Load(_) if self.has_frames => return Some(Step::Unmodelled(super::RELOAD)),
            Command::Unmodelled(name) | Command::UnmodelledInput { name, .. } => {
                return Some(Step::Unmodelled(name));
            }
            _ => {}
        }
        None
    }
}

impl<'a> Iterator for Steps<'a> {
    type Item = Step<'a>;

    #[inline]
    fn next(&mut self) -> Option<Step<'a>> {
        loop {
            let Some(line) = self.place.lines.next() else {
                self.place = self.callers.pop()?;
                continue;
            };
            self.line = line;
            let step = match self.place.sheet.entry(line) {
                Entry::Plain { frames, keys } => self.hold(frames, keys, Stick::default()),
                Entry::Statement(statement) => self.follow(statement),
            };
            if step.is_some() {
                return step;
            }
        }
    }
}
