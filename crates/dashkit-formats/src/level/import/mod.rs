//! The files of other editors.

use std::path::Path;

use dashkit::{Error, Mat3, Shape};

use super::plan::{Plan, Source};
use super::role::Role;
use crate::files::Files;

pub struct Rule(pub String, pub Role, pub Source);

impl Rule {
    pub fn new(pattern: &str, role: Role, source: Source) -> Self {
        Self(pattern.into(), role, source)
    }
}

pub struct Import<'a> {
    pub files: &'a Files,
    pub path: &'a Path,
    pub room: Option<&'a str>,
    pub rules: &'a [Rule],
    pub transform: Mat3,
}

impl Import<'_> {
    pub fn read(&self) -> Result<Plan, Error> {
        Err(unknown(self.path))
    }
}

fn unknown(path: &Path) -> Error {
    Error::new("this is not a level format", "use a .toml file").in_file(path.display())
}

pub fn is_spatial(_: &Path) -> bool {
    false
}

pub fn mesh(_: &Files, path: &Path, _: f32) -> Result<Shape, Error> {
    Err(unknown(path))
}
