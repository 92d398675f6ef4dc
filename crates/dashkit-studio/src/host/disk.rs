//! Files on disk.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dashkit::Error;
use dashkit_formats::files::{self, Files};
use eframe::egui;

pub type Stamp = (SystemTime, u64);

#[derive(Default)]
pub struct Store {}

impl Store {
    pub fn files(&self) -> Files {
        Files::disk()
    }

    pub fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = self.files().find(path)?.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    pub fn write(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        files::write_atomically(path, text)
    }

    /// The files that were dropped on the window and can now be read.
    pub fn dropped(&mut self, ctx: &egui::Context) -> Result<Vec<PathBuf>, Error> {
        Ok(ctx.input(|input| input.raw.dropped_files.iter().map(|f| f.path().into()).collect()))
    }

    /// Asks the system's own dialog for a file to open, or for where to save one of this name.
    pub fn browse(save_as: Option<&Path>) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new();
        match save_as.and_then(Path::file_name) {
            Some(name) => dialog.set_file_name(name.to_string_lossy()).save_file(),
            None => dialog.pick_file(),
        }
    }
}
