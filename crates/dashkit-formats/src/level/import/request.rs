//! What an importer is asked to read.

use std::path::Path;

use dashkit::{Error, Mat3};

use super::mapping::Rule;
use crate::files::Files;
use crate::level::limits;
use crate::level::plan::Source;

pub struct Import<'a> {
    pub files: &'a Files,
    pub path: &'a Path,
    /// The room to start in.
    pub room: Option<&'a str>,
    pub rules: &'a [Rule],
    /// From a 3D file's coordinates to the level's.
    pub transform: Mat3,
}

impl Import<'_> {
    pub(super) fn text(&self) -> Result<String, Error> {
        let text = self.files.read_text(self.path, limits::IMPORT_BYTES)?;
        if text.is_empty() { Err(damaged("the file is empty")) } else { Ok(text) }
    }

    pub(super) fn source(&self) -> Source {
        Source { file: self.path.to_string_lossy().into(), line: None }
    }
}

/// The error for a file that its editor would not have written.
pub fn damaged(problem: impl Into<String>) -> Error {
    Error::new(problem, "the file is damaged or of another format: save it again from its editor")
}

pub fn damaged_json(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    damaged(problem.chars().take(200).collect::<String>()).at_line(error.line().max(1))
}
