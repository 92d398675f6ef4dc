//! One file of a script, packed into a word a line.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::path::PathBuf;

use dashkit::error::suggest;
use dashkit::{Error, Keys};

use super::command::{self, Command};
use super::input_line::{InputLine, plain_line};
use super::line::{Line, lines};
use super::{MAX_LINE_BYTES, MAX_LINES, quoted};
use crate::files::unreadable;

/// A word with this bit holds the index of a [`Statement`]. Any other holds keys in its low
/// [`KEY_BITS`] and frames above them, which is enough for nearly every line of a real script.
const STATEMENT: u32 = 1 << 31;
const KEY_BITS: u32 = 20;
/// Strays after this many are counted, and not described.
const MAX_WARNINGS: usize = 20;

/// A line that does not fit in a word.
#[derive(Clone, Debug)]
pub(super) enum Statement {
    Hold {
        frames: u32,
        keys: u32,
        stick: Option<[f32; 2]>,
    },
    Camera([f32; 2]),
    Command(Box<Command>),
    /// A `Read` whose file and labels have been found.
    Include {
        sheet: u32,
        lines: Range<u32>,
    },
    /// A `Play` whose label has been found.
    Jump {
        wait: u32,
        line: u32,
    },
}

/// What is on a line. Blank lines and comments hold nothing for no frames.
pub(super) enum Entry<'a> {
    Plain { frames: u32, keys: Keys },
    Statement(&'a Statement),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sheet {
    pub path: PathBuf,
    pub warnings: Vec<Error>,
    words: Vec<u32>,
    statements: Vec<Statement>,
    /// The first line of each comment.
    labels: HashMap<Box<str>, u32>,
    strays: usize,
}

impl Sheet {
    /// Reads a file a piece at a time, so that its text is never all in memory.
    pub fn read(path: PathBuf, mut source: impl BufRead) -> Result<Self, Error> {
        let (mut sheet, mut piece) = (Self { path, ..Self::default() }, Vec::new());
        loop {
            next_lines(&mut source, &mut piece).map_err(|cause| unreadable(&sheet.path, &cause))?;
            if piece.is_empty() {
                return Ok(sheet.finished());
            }
            sheet.push_all(&piece).map_err(|error| sheet.locate(error, sheet.len()))?;
        }
    }

    fn finished(mut self) -> Self {
        if let Some(more @ 1..) = self.strays.checked_sub(MAX_WARNINGS) {
            let problem = format!("{more} more lines are not inputs, commands or comments");
            let warning = Error::new(problem, "check that this file is a script");
            self.warnings.push(warning.in_file(self.path.display()));
        }
        self
    }

    fn push_all(&mut self, mut text: &[u8]) -> Result<(), Error> {
        while !text.is_empty() {
            if let Some((frames, keys, rest)) = plain_line(text) {
                let word = self.pack(frames, keys, None);
                self.push_word(word)?;
                text = rest;
            } else {
                let end =
                    text.iter().position(|byte| *byte == b'\n').map_or(text.len(), |at| at + 1);
                lines(&String::from_utf8_lossy(&text[..end]))
                    .try_for_each(|line| self.push(line))?;
                text = &text[end..];
            }
        }
        Ok(())
    }

    fn push(&mut self, text: &str) -> Result<(), Error> {
        let word = match Line::parse(text)? {
            Line::Input(InputLine { frames: 0, .. }) => 0,
            Line::Input(InputLine { frames, actions }) => match actions.unmodelled() {
                Some(name) => self
                    .store(Statement::Command(Box::new(Command::UnmodelledInput { name, frames }))),
                None => self.pack(frames, actions.keys, actions.stick),
            },
            Line::Nothing | Line::Command(Command::WithoutEffect) => 0,
            Line::Command(Command::Camera(angles)) => self.store(Statement::Camera(angles)),
            Line::Command(command) => self.store(Statement::Command(Box::new(command))),
            Line::Comment(label) => {
                self.labels.entry(label.into()).or_insert(self.words.len() as u32);
                0
            }
            Line::Stray => {
                self.strays += 1;
                if self.strays <= MAX_WARNINGS {
                    self.warnings.push(self.locate(command::stray(text), self.len()));
                }
                0
            }
        };
        self.push_word(word)
    }

    #[inline]
    fn push_word(&mut self, word: u32) -> Result<(), Error> {
        if self.words.len() == MAX_LINES {
            let problem = format!("the file has over {MAX_LINES} lines");
            return Err(Error::new(problem, "shorten it with `Repeat`, or split it with `Read`"));
        }
        self.words.push(word);
        Ok(())
    }

    #[inline]
    fn pack(&mut self, frames: u32, keys: Keys, stick: Option<[f32; 2]>) -> u32 {
        let keys = keys.bits();
        if stick.is_none() && keys >> KEY_BITS == 0 && frames < STATEMENT >> KEY_BITS {
            frames << KEY_BITS | keys
        } else {
            self.store(Statement::Hold { frames, keys, stick })
        }
    }

    fn store(&mut self, statement: Statement) -> u32 {
        self.statements.push(statement);
        STATEMENT | (self.statements.len() as u32 - 1)
    }

    /// How many lines it has.
    #[inline]
    pub fn len(&self) -> u32 {
        self.words.len() as u32
    }

    /// What is on a line, counted from 0.
    #[inline]
    pub fn entry(&self, line: u32) -> Entry<'_> {
        let word = self.words[line as usize];
        if word & STATEMENT != 0 {
            return Entry::Statement(&self.statements[(word & !STATEMENT) as usize]);
        }
        let keys = Keys::from_bits_retain(word & ((1 << KEY_BITS) - 1));
        Entry::Plain { frames: word >> KEY_BITS, keys }
    }

    /// Puts a statement in the place of the one on `line`.
    pub fn replace(&mut self, line: u32, statement: Statement) {
        self.statements[(self.words[line as usize] & !STATEMENT) as usize] = statement;
    }

    /// The line, counted from 1, that a label or a line number names.
    pub fn find(&self, label: &str) -> Result<u32, Error> {
        if let Ok(number) = label.parse::<u64>() {
            return Ok(number.min(u64::from(self.len()) + 1) as u32);
        }
        self.labels.get(label).map(|line| line + 1).ok_or_else(|| {
            let mut known: Vec<_> = self.labels.iter().map(|(name, line)| (line, name)).collect();
            known.sort_unstable();
            let known = known.iter().map(|(_, name)| &***name).filter(|name| name.len() <= 64);
            let remedy = Some(suggest(label, known.take(1000))).filter(|r| r.ends_with('?'));
            Error::new(
                format!("{} has no label {}", self.path.display(), quoted(label)),
                remedy.unwrap_or_else(|| {
                    "name the text of one of its `#` lines, or a line number".into()
                }),
            )
        })
    }

    /// Places an error on a line, counted from 0.
    pub fn locate(&self, error: Error, line: u32) -> Error {
        if error.file.is_some() {
            return error;
        }
        error.in_file(self.path.display()).at_line(line as usize + 1)
    }
}

/// Fills `piece` with some whole lines, or with enough of one to show that it is too long.
fn next_lines(source: &mut impl BufRead, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.clear();
    source.take(1 << 16).read_to_end(piece)?;
    let is_old_mac_text =
        !piece.contains(&b'\n') && piece.strip_suffix(b"\r").unwrap_or(piece).contains(&b'\r');
    let end = if is_old_mac_text { b'\r' } else { b'\n' };
    source.take(2 * MAX_LINE_BYTES as u64).read_until(end, piece).map(drop)
}
