//! Where files come from and go to: the disk, or a browser's drops and downloads.

#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
mod store;

use std::path::PathBuf;

pub use store::Store;

pub const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// Some files, and how each stood when it was last looked at.
#[derive(Clone, Default)]
pub struct Watch(Vec<(PathBuf, Option<store::Stamp>)>);

impl Watch {
    pub fn new(store: &Store, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), store.stamp(&path))).collect())
    }

    /// Whether any has changed, come or gone since the last look.
    pub fn changed(&mut self, store: &Store) -> bool {
        let mut changed = false;
        for (path, stamp) in &mut self.0 {
            changed |= std::mem::replace(stamp, store.stamp(path)) != *stamp;
        }
        changed
    }
}
