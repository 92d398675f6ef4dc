//! Dumps from CelesteTAS's `ExportGameInfo` command: what the real game did on each frame.

mod compare;

use std::path::Path;

pub use compare::{Comparison, Difference};
use dashkit::Error;

use crate::files::Files;
use crate::level::Options;
use crate::script::{InputLine, Script, lines, quoted};

/// The largest dump, in bytes: about five hours of play.
pub const MAX_BYTES: u64 = 256_000_000;

/// The frames of a dump, from the first on which the player has control.
#[derive(Clone, Debug)]
pub struct Dump {
    rows: Vec<Row>,
    /// How many frames come before `rows`.
    skipped: u64,
    /// The most decimals that a number is written with.
    decimals: usize,
    /// Each row's input, on the line that the row is on.
    script: Script,
}

/// The state after one frame.
#[derive(Clone, Debug)]
struct Row {
    line: usize,
    /// Position and speed, which the game leaves out when there is no player.
    motion: Option<[[f64; 2]; 2]>,
    state: Option<Box<str>>,
    is_dead: bool,
}

/// Where each column is in a row.
struct Columns {
    inputs: usize,
    position: usize,
    speed: usize,
    state: Option<usize>,
    statuses: Option<usize>,
}

impl Columns {
    fn of(header: &str) -> Option<Self> {
        let find = |name: &str| cells(header).position(|cell| cell.eq_ignore_ascii_case(name));
        let (state, statuses) = (find("State"), find("Statuses"));
        Some(Self {
            inputs: find("Inputs")?,
            position: find("Position")?,
            speed: find("Speed")?,
            state,
            statuses,
        })
    }
}

/// A spreadsheet that saves the dump again puts quotes around cells with commas.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('\t').map(|cell| cell.trim().trim_matches('"').trim())
}

impl Dump {
    /// Reads a dump from a file.
    pub fn open(files: &Files, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&path.to_string_lossy(), &files.read_text(path, MAX_BYTES)?)
    }

    /// Reads a dump's text. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        const REMEDY: &str = "record it with `ExportGameInfo`, and keep its tabs and its header";
        let mut numbered = (1..).zip(lines(text));
        let header = numbered.by_ref().find_map(|(line, text)| Some((line, Columns::of(text)?)));
        let (header_line, columns) = header.ok_or_else(|| {
            Error::new("no line names the columns Inputs, Position and Speed", REMEDY).in_file(name)
        })?;
        let mut reader = Reader { columns, rows: Vec::new(), skipped: 0, decimals: 0 };
        let mut inputs = "\n".repeat(header_line);
        for (line, text) in numbered {
            if cells(text).any(|cell| !cell.is_empty()) {
                let input =
                    reader.read(line, text).map_err(|error| error.in_file(name).at_line(line))?;
                inputs.extend(input.map(|input| input.to_string()));
            }
            inputs.push('\n');
        }
        let Reader { rows, skipped, decimals, .. } = reader;
        if rows.is_empty() {
            return Err(
                Error::new("it has no frame on which the player has control", REMEDY).in_file(name)
            );
        }
        Ok(Self { rows, skipped, decimals, script: Script::parse(name, &inputs)? })
    }

    /// `options`, starting where the dump does unless they give a spawn or it does not show one.
    pub fn starting(&self, options: Options) -> Options {
        let Some(position) = self.start().filter(|_| options.spawn.is_none()) else {
            return options;
        };
        let source = self.script.paths().zip(&self.rows).next();
        let spawn_source = source.map(|(path, row)| (path.display().to_string(), row.line));
        Options { spawn: Some(position.into()), spawn_source, ..options }
    }

    /// Where the player starts, if the first frame shows it by having no speed.
    fn start(&self) -> Option<[f64; 2]> {
        let [position, speed] = self.rows.first()?.motion?;
        (speed == [0.0; 2]).then_some(position)
    }
}

struct Reader {
    columns: Columns,
    rows: Vec<Row>,
    skipped: u64,
    decimals: usize,
}

impl Reader {
    /// Reads a row, and returns its input unless it is part of the level's intro.
    fn read(&mut self, line: usize, text: &str) -> Result<Option<InputLine>, Error> {
        let cell = |column: usize| cells(text).nth(column).unwrap_or("");
        let [state, statuses] =
            [self.columns.state, self.columns.statuses].map(|c| c.map_or("", cell));
        let has_status =
            |name: &str| statuses.split([' ', '(']).any(|status| status.eq_ignore_ascii_case(name));
        let (inputs, position, speed) =
            (cell(self.columns.inputs), cell(self.columns.position), cell(self.columns.speed));
        if inputs.is_empty() {
            return Err(Error::new(
                "this row has no inputs",
                "remove it, or record the dump again",
            ));
        }
        let input: InputLine =
            inputs.split_once('/').map_or(inputs, |(_, line)| line).trim().parse()?;
        let motion = match (position, speed) {
            ("", "") => None,
            _ => Some([self.pair("position", position)?, self.pair("speed", speed)?]),
        };
        let state = state.to_ascii_lowercase();
        let state = state.strip_prefix("st").unwrap_or(&state);
        let is_intro = motion.is_none() || has_status("NoControl") || state.starts_with("intro");
        if self.rows.is_empty() && is_intro {
            self.skipped += 1;
            return Ok(None);
        }
        let state = (!state.is_empty()).then(|| state.into());
        self.rows.push(Row { line, motion, state, is_dead: has_status("Dead") });
        Ok(Some(InputLine { frames: 1, ..input }))
    }

    fn pair(&mut self, name: &str, cell: &str) -> Result<[f64; 2], Error> {
        // Some languages' settings make the game write `19,5, 144,0`.
        let halves = cell
            .split_once(", ")
            .or_else(|| cell.split_once(',').filter(|(_, y)| !y.contains(',')));
        let mut number = |text: &str| {
            let text = text.trim().replace(',', ".");
            self.decimals =
                self.decimals.max(text.split_once('.').map_or(0, |(_, digits)| digits.len()));
            text.parse().ok().filter(|number: &f64| number.is_finite())
        };
        halves.and_then(|(x, y)| Some([number(x)?, number(y)?])).ok_or_else(|| {
            Error::new(
                format!("cannot read the {name} {}", quoted(cell)),
                "it should be two numbers, as in `19.5, 144.0`",
            )
        })
    }
}
