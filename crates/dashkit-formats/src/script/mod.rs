//! Input scripts in the CelesteTAS format.
//!
//! ```
//! use dashkit_formats::script::{self, Script};
//!
//! let script = Script::inline("5RZ 1RDJ 8R 1RJ")?;
//! assert_eq!(script.frames(), 15);
//! assert!(script::write(script.inputs()?).starts_with("   5,R,Z\n   1,R,D,J\n"));
//! # Ok::<(), dashkit::Error>(())
//! ```

mod analog;
mod command;
mod input_line;
mod line;
mod link;
mod sheet;
mod steps;
mod write;

use std::path::Path;

pub use command::{Setting, Start};
use dashkit::{Error, Input};
pub(crate) use input_line::{Actions, InputLine};
pub(crate) use line::lines;
use sheet::Sheet;
pub use steps::{Step, Steps};
pub use write::{format, write};

use crate::files::Files;

/// The most frames that a script may last: over six months at 60 Hz.
pub const MAX_FRAMES: u64 = 1_000_000_000;
/// The largest file, in bytes.
pub const MAX_BYTES: u64 = 256_000_000;
/// Every line is shorter than this, in bytes.
pub const MAX_LINE_BYTES: usize = 1_000_000;
/// The most lines in a file.
pub const MAX_LINES: usize = 20_000_000;
/// The greatest count of one `Repeat`.
pub const MAX_REPEAT: u32 = 10_000_000;
/// The most `Read` and `Repeat` commands that may lie inside one another.
pub const MAX_NESTING: usize = 64;

/// The name under which a `console load` in mid-run is not modelled.
const RELOAD: &str = "console load (after the first frame)";

/// A checked script, with the files that it reads. It takes about four bytes a line, however many
/// frames it lasts.
#[derive(Clone, Debug)]
pub struct Script {
    /// The script's own file comes first.
    sheets: Vec<Sheet>,
    frames: u64,
    /// With the sheet and line of its command.
    start: Option<(Start, u32, u32)>,
    unmodelled: Vec<Error>,
}

impl Script {
    /// Reads a script, and any that it includes.
    pub fn open(files: &Files, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        link::link(files, Sheet::read(path.into(), files.reader(path, MAX_BYTES)?)?)
    }

    /// Reads a script that includes no other. Errors call it `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        Self::parse_in(&Files::memory(), name, text)
    }

    /// Reads `text` as if it were saved at `path` among `files`.
    pub fn parse_in(files: &Files, path: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        link::link(files, Sheet::read(path.as_ref().into(), text.as_bytes())?)
    }

    /// Reads lines that are separated by spaces, such as `5RZ 1RDJ 8R`. An error's line is the
    /// place of the faulty one in that list. Nobody means to type a stray line, so here one is an
    /// error.
    pub fn inline(lines: &str) -> Result<Self, Error> {
        let script = Self::parse("inputs", &Vec::from_iter(lines.split_whitespace()).join("\n"))?;
        let stray = script.warnings().next().cloned();
        stray.map_or(Ok(script), Err)
    }

    /// How many frames its lines last, leaving out any that an unmodelled command would add.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// What it does, in order.
    pub fn steps(&self) -> Steps<'_> {
        Steps::new(&self.sheets)
    }

    /// Its input on each frame. Fails if it does anything but hold inputs.
    pub fn inputs(&self) -> Result<impl Iterator<Item = Input>, Error> {
        let mut steps = self.steps();
        match steps.find(|step| !matches!(step, Step::Hold { .. })) {
            Some(Step::Unmodelled(name)) => Err(steps.locate(unmodelled(name))),
            Some(_) => Err(steps.locate(Error::new(
                "only inputs can be used here, and this line changes a setting",
                "remove it, and choose a moveset that has the setting",
            ))),
            None => Ok(self.steps().flat_map(|step| match step {
                Step::Hold { frames, input } => std::iter::repeat_n(input, frames as usize),
                _ => std::iter::repeat_n(Input::default(), 0),
            })),
        }
    }

    /// Where a `console load` before the first frame starts the run.
    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref().map(|(start, ..)| start)
    }

    /// The file and line of the command behind [`Script::start`].
    pub(crate) fn start_source(&self) -> Option<(String, usize)> {
        let (_, sheet, line) = self.start.as_ref()?;
        Some((self.sheets[*sheet as usize].path.display().to_string(), *line as usize + 1))
    }

    /// The stray lines that are skipped, as CelesteTAS skips them.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        self.sheets.iter().flat_map(|sheet| &sheet.warnings)
    }

    /// The first use of each command that would stop a run because dashkit does not model it.
    pub fn unmodelled(&self) -> &[Error] {
        &self.unmodelled
    }

    /// The files that it was read from.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sheets.iter().map(|sheet| sheet.path.as_path())
    }
}

pub(crate) fn unmodelled(name: &str) -> Error {
    Error::new(
        format!("{} would change the run, and dashkit does not model it", quoted(name)),
        "remove it, or play the part before or after it with `Read`",
    )
}

fn too_long() -> Error {
    Error::new(format!("the script lasts over {MAX_FRAMES} frames"), "shorten it")
}

/// A user's text for a message: in backticks, printable and short.
pub(crate) fn quoted(text: &str) -> String {
    let shown = text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c });
    let more = if text.chars().nth(60).is_some() { "..." } else { "" };
    format!("`{}{more}`", String::from_iter(shown))
}
