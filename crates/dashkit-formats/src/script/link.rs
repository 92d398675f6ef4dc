//! Follows `Read`, `Play` and `Repeat` once, so that playing a script cannot fail or run for ever.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use dashkit::Error;

use super::command::Command;
use super::sheet::{Entry, Sheet, Statement};
use super::{MAX_BYTES, MAX_FRAMES, MAX_LINES, MAX_NESTING, Script, quoted, too_long};
use crate::files::{Files, beside};

/// The most lines that are followed, with each `Repeat` taken once. It bounds the time to load.
const MAX_VISITS: u64 = 2 * MAX_LINES as u64;
/// The most lines that are played, which bounds loops that last no frames.
const MAX_PLAYED: u64 = 4 * MAX_FRAMES;

/// How long a run of lines is.
#[derive(Clone, Copy, Default)]
struct Length {
    frames: u64,
    lines: u64,
    /// How many `Read` and `Repeat` commands are inside one another.
    nesting: usize,
}

impl Length {
    fn of_line(frames: u32) -> Self {
        Self { frames: frames.into(), lines: 1, nesting: 0 }
    }

    fn nested(self, times: u32) -> Self {
        let [frames, lines] = [self.frames, self.lines + 1].map(|n| n * u64::from(times));
        Self { frames, lines, nesting: self.nesting + 1 }
    }

    #[inline]
    fn add(&mut self, other: Self) -> Result<(), Error> {
        self.frames += other.frames;
        self.lines += other.lines;
        self.nesting = self.nesting.max(other.nesting);
        if self.frames > MAX_FRAMES {
            Err(too_long())
        } else if self.lines > MAX_PLAYED {
            Err(too_many_lines(MAX_PLAYED))
        } else if self.nesting > MAX_NESTING {
            Err(too_deep())
        } else {
            Ok(())
        }
    }
}

fn too_deep() -> Error {
    Error::new(format!("`Read` and `Repeat` nest over {MAX_NESTING} deep"), "flatten some of them")
}

fn too_many_lines(limit: u64) -> Error {
    let problem = format!("the script passes through over {limit} lines");
    Error::new(problem, "use fewer `Read` and `Repeat` commands")
}

/// A walk through some lines of one file.
struct Pass {
    sheet: u32,
    lines: Range<u32>,
    length: Length,
    /// The open `Repeat` commands: line, count, and the length before each.
    repeats: Vec<(u32, u32, Length)>,
}

struct Linker<'a> {
    files: &'a Files,
    script: Script,
    sheet_of: HashMap<PathBuf, u32>,
    /// Files as `Read` names them in a sheet.
    found: HashMap<(u32, String), u32>,
    measured: HashMap<(u32, Range<u32>), Length>,
    /// The sheet and line of each `Read` being followed.
    reading: Vec<(u32, u32)>,
    reported: HashSet<String>,
    has_frames: bool,
    visits: u64,
}

pub(super) fn link(files: &Files, root: Sheet) -> Result<Script, Error> {
    let lines = 0..root.len();
    let mut linker = Linker {
        files,
        sheet_of: HashMap::from([(identity(&root.path), 0)]),
        script: Script { sheets: vec![root], frames: 0, start: None, unmodelled: Vec::new() },
        found: HashMap::new(),
        measured: HashMap::new(),
        reading: Vec::new(),
        reported: HashSet::new(),
        has_frames: false,
        visits: 0,
    };
    linker.script.frames = linker.measure(0, lines)?.frames;
    Ok(linker.script)
}

/// The same for every path that leads to one file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

impl Linker<'_> {
    fn sheet(&self, sheet: u32) -> &Sheet {
        &self.script.sheets[sheet as usize]
    }

    fn measure(&mut self, sheet: u32, lines: Range<u32>) -> Result<Length, Error> {
        let key = (sheet, lines.clone());
        if let Some(length) = self.measured.get(&key) {
            return Ok(*length);
        }
        // A `console load` means something else before the first frame.
        let is_reusable = self.has_frames;
        let mut pass = Pass { sheet, lines, length: Length::default(), repeats: Vec::new() };
        while let Some(line) = pass.lines.next() {
            self.visit(&mut pass, line).map_err(|error| self.sheet(sheet).locate(error, line))?;
        }
        if let Some((line, ..)) = pass.repeats.pop() {
            let error = Error::new("this `Repeat` never ends", "put `EndRepeat` after its lines");
            return Err(self.sheet(sheet).locate(error, line));
        }
        if is_reusable {
            self.measured.insert(key, pass.length);
        }
        Ok(pass.length)
    }

    #[inline]
    fn visit(&mut self, pass: &mut Pass, line: u32) -> Result<(), Error> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return Err(too_many_lines(MAX_VISITS));
        }
        let length = match self.sheet(pass.sheet).entry(line) {
            Entry::Plain { frames, .. } => Length::of_line(frames),
            Entry::Statement(statement) => self.follow(pass, line, statement.clone())?,
        };
        self.has_frames |= length.frames > 0;
        pass.length.add(length)
    }

    fn follow(
        &mut self,
        pass: &mut Pass,
        line: u32,
        statement: Statement,
    ) -> Result<Length, Error> {
        match statement {
            Statement::Hold { frames, .. } => Ok(Length::of_line(frames)),
            Statement::Camera(_) => Ok(Length::of_line(0)),
            Statement::Command(command) => self.obey(pass, line, *command),
            Statement::Jump { wait, line } => {
                pass.lines = line..self.sheet(pass.sheet).len();
                Ok(Length::of_line(wait))
            }
            Statement::Include { sheet, lines } => {
                if self.reading.contains(&(pass.sheet, line)) {
                    let problem = "this `Read` leads back to itself";
                    return Err(Error::new(problem, "give it labels that leave out the loop"));
                }
                if self.reading.len() == MAX_NESTING {
                    return Err(too_deep());
                }
                // Following one takes as long as many plain lines.
                self.visits += 10;
                self.reading.push((pass.sheet, line));
                let length = self.measure(sheet, lines)?;
                self.reading.pop();
                Ok(length.nested(1))
            }
        }
    }

    fn obey(&mut self, pass: &mut Pass, line: u32, command: Command) -> Result<Length, Error> {
        let mut resolved = None;
        match command {
            Command::Read { file, start, end } => {
                let sheet = self.open(pass.sheet, file)?;
                let target = self.sheet(sheet);
                let start = start.map_or(Ok(1), |label| target.find(&label))?.saturating_sub(1);
                let end = end.map_or(Ok(u32::MAX), |label| target.find(&label))?.min(target.len());
                if start > end {
                    let problem = "this `Read` ends before it starts";
                    return Err(Error::new(problem, "name the earlier label first"));
                }
                resolved = Some(Statement::Include { sheet, lines: start..end });
            }
            Command::Play { label, wait } => {
                let target = self.sheet(pass.sheet).find(&label)?.saturating_sub(1);
                if target <= line {
                    let problem = format!("`Play` cannot go back to {}", quoted(&label));
                    return Err(Error::new(problem, "name a later label, or use `Repeat`"));
                }
                resolved = Some(Statement::Jump { wait, line: target });
            }
            Command::Repeat(_) if pass.repeats.len() == MAX_NESTING => return Err(too_deep()),
            Command::Repeat(count) => {
                pass.repeats.push((line, count, std::mem::take(&mut pass.length)));
            }
            Command::EndRepeat => {
                let (_, count, before) = pass.repeats.pop().ok_or_else(|| {
                    Error::new(
                        "this `EndRepeat` has no `Repeat`",
                        "remove it, or add `Repeat,count`",
                    )
                })?;
                return Ok(std::mem::replace(&mut pass.length, before).nested(count));
            }
            Command::Load(start) if !self.has_frames => {
                self.script.start = Some((start, pass.sheet, line));
            }
            Command::Load(_) => self.report(pass.sheet, line, super::RELOAD.into()),
            Command::Unmodelled(name) => self.report(pass.sheet, line, name),
            Command::UnmodelledInput { name, frames } => {
                self.report(pass.sheet, line, name);
                return Ok(Length::of_line(frames));
            }
            _ => {}
        }
        let Some(statement) = resolved else { return Ok(Length::of_line(0)) };
        self.script.sheets[pass.sheet as usize].replace(line, statement.clone());
        self.follow(pass, line, statement)
    }

    fn report(&mut self, sheet: u32, line: u32, name: String) {
        if self.reported.len() < 100 && !self.reported.contains(&name) {
            self.script.unmodelled.push(self.sheet(sheet).locate(super::unmodelled(&name), line));
            self.reported.insert(name);
        }
    }

    /// The sheet of a file that `from` reads.
    fn open(&mut self, from: u32, name: String) -> Result<u32, Error> {
        let key = (from, name);
        if let Some(sheet) = self.found.get(&key) {
            return Ok(*sheet);
        }
        let [bare, whole] =
            ["", ".tas"].map(|end| beside(&self.sheet(from).path, &(key.1.clone() + end)));
        let path = self.files.find(&whole).or_else(|| self.files.find(bare)).ok_or_else(|| {
            let problem = format!("there is no script {} to read", quoted(&key.1));
            Error::new(problem, "give its path from the folder of this file")
        })?;
        let next = self.script.sheets.len() as u32;
        let sheet = *self.sheet_of.entry(identity(&path)).or_insert(next);
        if sheet == from {
            return Err(Error::new("a script cannot `Read` itself", "use `Play` or `Repeat`"));
        }
        if sheet == next {
            let source = self.files.reader(&path, MAX_BYTES)?;
            self.script.sheets.push(Sheet::read(path, source)?);
        }
        self.found.insert(key, sheet);
        Ok(sheet)
    }
}
