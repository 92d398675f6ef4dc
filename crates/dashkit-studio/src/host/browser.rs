//! Files in a browser: dropped ones are kept in memory, and saving is a download.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use dashkit::Error;
use dashkit_formats::files::Files;
use eframe::egui;
use wasm_bindgen::{JsCast, JsValue};

/// Dropping a file again is how it changes here, and that opens it anyway.
pub type Stamp = ();

type Arrival = Result<Vec<(PathBuf, Vec<u8>)>, Error>;

#[derive(Default)]
pub struct Store {
    files: BTreeMap<PathBuf, Vec<u8>>,
    arrived: Rc<RefCell<Vec<Arrival>>>,
}

impl Store {
    pub fn files(&self) -> Files {
        self.files.iter().fold(Files::memory(), |all, (path, bytes)| all.with(path, bytes.clone()))
    }

    pub fn stamp(&self, _: &Path) -> Option<Stamp> {
        None
    }

    pub fn write(&mut self, path: &Path, text: &str) -> Result<(), Error> {
        download(path, text).map_err(|_| {
            Error::new("the browser refused the download", "allow downloads from this page")
        })?;
        self.files.insert(path.into(), text.into());
        Ok(())
    }

    /// The files that were dropped on the page and can now be read.
    pub fn dropped(&mut self, ctx: &egui::Context) -> Result<Vec<PathBuf>, Error> {
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            let (arrived, ctx) = (self.arrived.clone(), ctx.clone());
            wasm_bindgen_futures::spawn_local(async move {
                let arrival = read(dropped).await;
                arrived.borrow_mut().insert(0, arrival);
                ctx.request_repaint();
            });
        }
        let files = self.arrived.borrow_mut().pop().transpose()?.unwrap_or_default();
        let paths = files.iter().map(|(path, _)| path.clone()).collect();
        self.files.extend(files);
        Ok(paths)
    }

    /// A page cannot look at the disk.
    pub fn browse(_: Option<&Path>) -> Option<PathBuf> {
        None
    }
}

async fn read(dropped: Vec<egui::DroppedFileHandle>) -> Arrival {
    let mut files = Vec::new();
    for file in dropped {
        let bytes = file.bytes_async().await.map_err(|problem| {
            Error::new(problem, "drop files, not a folder").in_file(file.path().display())
        })?;
        files.push((file.path().to_owned(), bytes));
    }
    Ok(files)
}

fn download(path: &Path, text: &str) -> Result<(), JsValue> {
    let blob = web_sys::Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))?;
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let link: web_sys::HtmlAnchorElement = document.create_element("a")?.unchecked_into();
    link.set_href(&web_sys::Url::create_object_url_with_blob(&blob)?);
    link.set_download(&path.to_string_lossy());
    link.click();
    web_sys::Url::revoke_object_url(&link.href())
}
