//! Gives the `tiled` crate a map and the tilesets and templates that it refers to.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use dashkit::Error;

use super::screen::screen;
use crate::files::Files;
use crate::level::import::request::{Import, damaged};
use crate::level::limits;

/// What each file counts for beyond its size, so that many small ones also meet the limit.
const BYTES_PER_FILE: u64 = 10_000;

/// Loads the map whose screened text is `xml`.
pub fn load(import: &Import, xml: Vec<u8>) -> Result<::tiled::Map, Error> {
    let resources =
        Resources { files: import.files, map: Some(xml), open: Rc::default(), bytes: 0 };
    ::tiled::Loader::with_reader(resources).load_tmx_map(import.path).map_err(|error| match error {
        ::tiled::Error::ResourceLoadingError { err, .. } => match err.downcast::<Error>() {
            Ok(ours) => *ours,
            Err(other) => damaged(other.to_string()),
        },
        other => damaged(other.to_string()),
    })
}

struct Resources<'a> {
    files: &'a Files,
    /// The first thing that is asked for.
    map: Option<Vec<u8>>,
    /// Each file holds a count while it is being read, so this is the length of the chain.
    open: Rc<()>,
    bytes: u64,
}

struct Resource {
    xml: Cursor<Vec<u8>>,
    _open: Rc<()>,
}

impl Read for Resource {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.xml.read(buffer)
    }
}

impl ::tiled::ResourceReader for Resources<'_> {
    type Resource = Resource;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Resource, Error> {
        let xml = match self.map.take() {
            Some(map) => map,
            None => self.read(path).map_err(|error| error.in_file(path.display()))?,
        };
        Ok(Resource { xml: Cursor::new(xml), _open: self.open.clone() })
    }
}

impl Resources<'_> {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        if Rc::strong_count(&self.open) as u64 > limits::IMPORT_DEPTH {
            let remedy = "detach the object in it from its template";
            return Err(Error::new(
                "templates and tilesets refer to one another in a loop",
                remedy,
            ));
        }
        let text = self
            .files
            .read_text(path.to_string_lossy().replace('\\', "/"), limits::IMPORT_BYTES)?;
        self.bytes += text.len() as u64 + BYTES_PER_FILE;
        limits::check(self.bytes, limits::IMPORT_BYTES, "bytes in all tilesets and templates")?;
        if text.trim_start().starts_with('{') {
            return Err(Error::new("this file is JSON", "save it from Tiled as .tsx or .tx"));
        }
        Ok(screen(&text)?.xml)
    }
}
