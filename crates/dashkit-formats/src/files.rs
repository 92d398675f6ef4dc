//! Reading files from disk or from memory, and writing them safely.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use dashkit::Error;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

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

    /// Lists a file that will be read among the requested ones.
    pub(crate) fn announce(&self, path: &Path) {
        self.requested.lock().unwrap_or_else(PoisonError::into_inner).insert(tidy(path));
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
        let (mut source, size) = self.open(path, limit)?;
        let mut bytes = Vec::with_capacity(size as usize);
        source.read_to_end(&mut bytes).map_err(|error| unreadable(path, &error))?;
        Ok(bytes)
    }

    /// A file's text as a stream of UTF-8, for one too large to hold. See [`Files::read_text`].
    pub fn reader(
        &self,
        path: impl AsRef<Path>,
        limit: u64,
    ) -> Result<Box<dyn BufRead + '_>, Error> {
        Ok(Box::new(BufReader::new(decoded(self.open(path.as_ref(), limit)?.0))))
    }

    /// A file's text, without its byte-order mark: UTF-8, or UTF-16 if the mark says so.
    pub fn read_text(&self, path: impl AsRef<Path>, limit: u64) -> Result<String, Error> {
        let mut bytes = self.read(path, limit)?;
        let mark = match UTF_8.decode(&bytes).0 {
            Cow::Owned(text) => return Ok(text),
            Cow::Borrowed(text) => bytes.len() - text.len(),
        };
        // It is UTF-8 already. Keeping its buffer halves the memory that a large file takes.
        bytes.drain(..mark);
        Ok(String::from_utf8(bytes).unwrap_or_default())
    }

    fn open(&self, path: &Path, limit: u64) -> Result<(Box<dyn Read + '_>, u64), Error> {
        self.announce(path);
        let found = self.find(path).unwrap_or_else(|| path.to_owned());
        let open = || -> io::Result<(Box<dyn Read + '_>, u64)> {
            let (source, size): (Box<dyn Read + '_>, u64) = match &self.memory {
                Some(memory) => {
                    let bytes = memory.get(&found).ok_or(io::ErrorKind::NotFound)?;
                    (Box::new(bytes.as_slice()), bytes.len() as u64)
                }
                None => {
                    let file = File::open(&found)?;
                    let size = file.metadata()?.len();
                    (Box::new(Capped { file, limit, read: 0 }), size)
                }
            };
            if size > limit { Err(too_large(limit)) } else { Ok((source, size)) }
        };
        open().map_err(|error| unreadable(path, &error))
    }
}

/// Holds a pipe, which has no size in advance, to the limit.
struct Capped {
    file: File,
    limit: u64,
    read: u64,
}

impl Read for Capped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.read += count as u64;
        if self.read > self.limit { Err(too_large(self.limit)) } else { Ok(count) }
    }
}

fn decoded(source: impl Read) -> impl Read {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(source)
}

fn too_large(limit: u64) -> io::Error {
    let problem = format!("the file is over the limit of {} MB", limit as f64 / 1e6);
    io::Error::new(io::ErrorKind::FileTooLarge, problem)
}

/// The message for a failed read, such as one from [`Files::reader`].
pub fn unreadable(path: &Path, error: &io::Error) -> Error {
    let error = match error.kind() {
        io::ErrorKind::NotFound => {
            Error::new("there is no such file", "check the name and the folder")
        }
        io::ErrorKind::FileTooLarge => {
            Error::new(error.to_string(), "split it, or leave out what movement does not need")
        }
        _ => Error::new(format!("cannot read it: {error}"), "name a file that you may read"),
    };
    error.in_file(path.display())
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
    let mut draft = Draft::create(path.as_ref())?;
    draft.write_all(bytes.as_ref()).map_err(|error| unwritable(path.as_ref(), &error))?;
    draft.commit()
}

/// A file being written, with a buffer. It takes its name only on [`Draft::commit`].
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
    /// The temporary name and the final one. A device or a pipe is written to, never replaced.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Starts a file that will replace whatever is at `path`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::start(path.as_ref()).map_err(|error| unwritable(path.as_ref(), &error))
    }

    fn start(path: &Path) -> io::Result<Self> {
        let draft = |file, rename| Self { path: path.into(), file: BufWriter::new(file), rename };
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file()) || path == Path::new("/dev/stdout") {
            return Ok(draft(File::options().append(true).open(path)?, None));
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| Path::new(".").join(path));
        let folder = target.parent().unwrap_or(Path::new("."));
        let temporary = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let (file, name) = temporary.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(draft(file, Some((name, target))))
    }

    /// Puts the finished file in place.
    pub fn commit(self) -> Result<(), Error> {
        let finish = || -> io::Result<()> {
            let file = self.file.into_inner()?;
            let Some((name, target)) = self.rename else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            Ok(name.persist(target)?)
        };
        finish().map_err(|error| unwritable(&self.path, &error))
    }
}

impl Write for Draft {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The message for a failed write, such as one to a [`Draft`].
pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let remedy = "name a file in a folder that exists, has room and that you may write to";
    Error::new(format!("cannot write it: {}", error.kind()), remedy).in_file(path.display())
}
