//! Reading files from disk or from memory, and writing them safely.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use dashkit::Error;

/// Where a level or a script, and the files that it refers to, come from.
///
/// ```
/// use dashkit_formats::files::Files;
///
/// let files = Files::memory().with("maps/cave.toml", "\u{feff}tile = 8");
/// assert_eq!(files.read_text("maps/cave.toml", 100)?, "tile = 8");
/// # Ok::<(), dashkit::Error>(())
/// ```
#[derive(Debug)]
pub struct Files {
    /// `None` stands for the disk.
    memory: Option<BTreeMap<PathBuf, Vec<u8>>>,
    requested: Mutex<BTreeSet<PathBuf>>,
}

impl Files {
    /// The file system.
    pub fn disk() -> Self {
        Self { memory: None, requested: Mutex::default() }
    }

    /// No files, until some are added.
    pub fn memory() -> Self {
        Self { memory: Some(BTreeMap::new()), requested: Mutex::default() }
    }

    /// Adds or replaces a file in memory. From then on the disk is not read.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.memory.get_or_insert_default().insert(tidy(path.as_ref()), bytes.into());
    }

    /// [`Files::insert`], for chaining.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path, bytes);
        self
    }

    /// Every path that was read or tried: what to watch for changes, or to fetch and try again.
    pub fn requested(&self) -> Vec<PathBuf> {
        self.requested.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// The file that `path` names, forgiving letter case if only one file fits. In memory, a file
    /// that was added with no folder, as by drag and drop, stands for that name in any folder.
    pub fn find(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        let path = path.as_ref();
        let Some(memory) = &self.memory else {
            return find_on_disk(path).filter(|found| !found.is_dir());
        };
        let path = tidy(path);
        let like = |wanted: &Path| only(memory.keys().filter(|key| same_letters(key, wanted)));
        let exact = memory.get_key_value(&path).map(|(key, _)| key);
        exact.or_else(|| like(&path)).or_else(|| like(Path::new(path.file_name()?))).cloned()
    }

    /// A file's bytes. One of more than `limit` bytes is refused.
    pub fn read(&self, path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, Error> {
        let path = path.as_ref();
        self.requested.lock().unwrap_or_else(PoisonError::into_inner).insert(tidy(path));
        let found = self.find(path).unwrap_or_else(|| path.to_owned());
        let bytes = match &self.memory {
            None => read_at_most(&found, limit),
            Some(memory) => match memory.get(&found) {
                Some(bytes) => Ok((bytes.len() as u64 <= limit).then(|| bytes.clone())),
                None => Err(io::ErrorKind::NotFound.into()),
            },
        };
        let error = match bytes {
            Ok(Some(bytes)) => return Ok(bytes),
            Ok(None) => Error::new(
                format!("the file is over the limit of {} MB", limit as f64 / 1e6),
                "split it, or leave out what is not needed for movement",
            ),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Error::new("there is no such file", "check the name and the folder")
            }
            Err(error) => {
                Error::new(format!("cannot read it: {error}"), "name a file that you may read")
            }
        };
        Err(error.in_file(path.display()))
    }

    /// A file's text, without its byte-order mark: UTF-8, or UTF-16 if the mark says so.
    pub fn read_text(&self, path: impl AsRef<Path>, limit: u64) -> Result<String, Error> {
        let bytes = self.read(path, limit)?;
        // Plain UTF-8 keeps its buffer, which halves the memory that a large file takes.
        Ok(match String::from_utf8(bytes) {
            Ok(mut text) => {
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                text
            }
            Err(other) => encoding_rs::UTF_8.decode(other.as_bytes()).0.into_owned(),
        })
    }
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Ok(None);
    }
    // A pipe has no size in advance.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

fn find_on_disk(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.to_owned());
    }
    path.components().try_fold(PathBuf::new(), |folder, part| {
        if folder.join(part).exists() {
            return Some(folder.join(part));
        }
        let names = fs::read_dir(Path::new(".").join(&folder)).ok()?.flatten();
        let names = names.map(|entry| entry.file_name());
        Some(folder.join(only(names.filter(|name| same_letters(name.as_ref(), part.as_ref())))?))
    })
}

fn same_letters(a: &Path, b: &Path) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// `path` without `.`, and without `..` where a folder precedes it.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => drop(tidied.pop()),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// The path that `reference` means when it is written in `file`. Either slash separates folders.
pub fn beside(file: impl AsRef<Path>, reference: &str) -> PathBuf {
    file.as_ref().parent().unwrap_or(Path::new("")).join(reference.trim().replace('\\', "/"))
}

/// Whether two paths lead to one file on disk.
pub fn same_file(a: impl AsRef<Path>, b: impl AsRef<Path>) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Writes a file so that it holds either all of `bytes` or what it held before.
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    write_atomically_with(path, |file| file.write_all(bytes.as_ref()))
}

/// [`write_atomically`] for output too large to hold in memory.
pub fn write_atomically_with<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut File) -> io::Result<T>,
) -> Result<T, Error> {
    replace(path.as_ref(), write).map_err(|error| {
        let remedy = "name a file in a folder that exists and that you may write to";
        Error::new(format!("cannot write it: {}", error.kind()), remedy)
            .in_file(path.as_ref().display())
    })
}

fn replace<T>(path: &Path, write: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, never replaced.
        return write(&mut File::create(path)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
    let folder = target.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    let result = write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(result)
}
