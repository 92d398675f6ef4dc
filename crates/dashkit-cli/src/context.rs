//! What every subcommand is given, and what it gives back.

use std::fmt::Display;
use std::path::Path;

use dashkit::{Error, Registry};
use dashkit_formats::files::{Files, same_file};
use serde_json::Value;

use crate::output;

/// How a subcommand ended: its exit status.
pub enum Answer {
    Yes,
    /// No route, a failed check, a mismatch.
    No,
    /// Errors that the subcommand has already printed.
    BadInput,
}

pub struct Context {
    pub registry: Registry,
    /// Every input is read through this, which is how [`Context::check_outputs`] knows them.
    pub files: Files,
    pub json: bool,
}

impl Context {
    /// Prints a result in the form that was asked for.
    pub fn report(&self, text: impl Display, json: Value) -> Result<(), Error> {
        if self.json { output::print(json) } else { output::print(text) }
    }

    /// Refuses to write over a file that has been read, or twice to one file. Call it after
    /// reading the inputs and before any long work.
    pub fn check_outputs(&self, outputs: &[Option<&Path>]) -> Result<(), Error> {
        let inputs = self.files.requested();
        let inputs: Vec<_> = inputs.iter().filter_map(|path| self.files.find(path)).collect();
        let is_device = |path: &Path| path.exists() && !path.is_file();
        let outputs: Vec<&Path> =
            outputs.iter().flatten().copied().filter(|path| !is_device(path)).collect();
        for (index, &path) in outputs.iter().enumerate() {
            let is_same = |other: &&Path| {
                same_file(other, path)
                    || std::path::absolute(other).ok() == std::path::absolute(path).ok()
            };
            let problem = if inputs.iter().any(|input| same_file(input, path)) {
                "this file is an input, so it will not be written over"
            } else if outputs[..index].iter().any(is_same) {
                "two outputs have this name"
            } else {
                continue;
            };
            return Err(Error::new(problem, "choose another name").in_file(path.display()));
        }
        Ok(())
    }
}
