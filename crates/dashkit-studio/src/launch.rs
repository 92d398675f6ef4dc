//! What the studio opens first.

use std::path::PathBuf;

use dashkit_formats::level;

/// What the studio opens first. The default is the first built-in course.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A level or a course's name, a moveset file and a script, in any order. Each may be left out.
    pub files: Vec<PathBuf>,
    /// A preset's name or a moveset file, in place of the one that suits the level.
    pub moveset: Option<PathBuf>,
    /// The room, spawn and goal, in place of the level's own.
    pub options: level::Options,
}
