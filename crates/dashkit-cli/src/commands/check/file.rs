//! The file of expectations.

use std::ops::Range;
use std::path::{Path, PathBuf};

use dashkit::Error;
use dashkit::error::suggest;
use dashkit_formats::files::{Files, beside};
use serde::Deserialize;
use toml::Spanned;

use crate::search::amounts::{self, Budget};

const MAX_BYTES: u64 = 4_000_000;
const DEFAULT_TICKS: u64 = 20_000_000;

/// One item, or a list of them.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
pub enum Names {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a number of ticks, such as 20_000_000 or \"20M ticks\"")]
enum Ticks {
    Number(u64),
    Text(String),
}

type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    moveset: Option<String>,
    set: Key<Names>,
    budget: Key<Ticks>,
    routes: Option<String>,
    #[serde(default)]
    level: Vec<Entry>,
}

/// A `[[level]]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub file: Spanned<String>,
    pub name: Option<String>,
    pub moveset: Option<String>,
    set: Key<Names>,
    pub room: Option<String>,
    pub spawn: Option<Vec<f64>>,
    pub goal: Option<Vec<f64>>,
    pub without: Key<Names>,
    budget: Key<Ticks>,
    pub beatable: Option<bool>,
    pub within: Option<u32>,
    pub forgiving: Option<u32>,
    pub needs: Key<Names>,
    pub no_faster_than: Option<u32>,
    pub scripts: Key<Names>,
}

pub struct CheckFile {
    path: PathBuf,
    text: String,
    document: Document,
}

/// A key's items, each with where the key's value is.
pub fn listed(key: &Key<Names>) -> impl Iterator<Item = (&str, Range<usize>)> {
    key.iter().flat_map(|value| {
        let names = match value.get_ref() {
            Names::One(name) => std::slice::from_ref(name),
            Names::Several(names) => names,
        };
        names.iter().map(|name| (name.as_str(), value.span()))
    })
}

impl CheckFile {
    pub fn read(files: &Files, path: &Path) -> Result<Self, Error> {
        let text = files.read_text(path, MAX_BYTES)?;
        let document: Document = toml::from_str(&text).map_err(|error| {
            // serde names the unknown key and then each known one, all in backticks.
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            let fault = match quoted.next().filter(|_| error.message().starts_with("unknown field"))
            {
                Some(key) => {
                    Error::new(format!("there is no key `{key}` here"), suggest(key, quoted))
                }
                None => Error::new(error.message(), "`dashkit check --help` shows an example"),
            };
            locate(path, &text, error.span().unwrap_or_default(), fault)
        })?;
        if document.level.is_empty() {
            let remedy = "add a `[[level]]` table with `file = \"...\"`";
            return Err(Error::new("there is nothing to check", remedy).in_file(path.display()));
        }
        Ok(Self { path: path.into(), text, document })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.document.level
    }

    /// Gives an error a place in this file, unless it has one in another.
    pub fn blame(&self, span: Range<usize>, error: Error) -> Error {
        match &error.file {
            Some(_) if error.line.is_some() => error,
            Some(file) => {
                let named = Error::new(format!("{file}: {}", error.problem), error.remedy);
                locate(&self.path, &self.text, span, named)
            }
            None => locate(&self.path, &self.text, span, error),
        }
    }

    /// A path that is written in this file.
    pub fn resolve(&self, reference: &str) -> PathBuf {
        beside(&self.path, reference)
    }

    /// The same, unless it is a bare name such as a course's or a preset's.
    pub fn resolve_unless_name(&self, reference: &str) -> PathBuf {
        if reference.contains(['.', '/', '\\']) {
            self.resolve(reference)
        } else {
            reference.trim().into()
        }
    }

    /// The folder of saved routes.
    pub fn routes(&self) -> PathBuf {
        let named = self.document.routes.as_deref().map(|folder| self.resolve(folder));
        named.unwrap_or_else(|| self.path.with_extension("routes"))
    }

    pub fn moveset(&self, entry: &Entry) -> Option<PathBuf> {
        entry
            .moveset
            .as_ref()
            .or(self.document.moveset.as_ref())
            .map(|name| self.resolve_unless_name(name))
    }

    pub fn settings(&self, entry: &Entry) -> Vec<String> {
        listed(&self.document.set)
            .chain(listed(&entry.set))
            .map(|(setting, _)| setting.into())
            .collect()
    }

    pub fn ticks(&self, entry: &Entry) -> Result<u64, Error> {
        let Some(budget) = entry.budget.as_ref().or(self.document.budget.as_ref()) else {
            return Ok(DEFAULT_TICKS);
        };
        let ticks = match budget.get_ref() {
            Ticks::Number(ticks) => Some(*ticks).filter(|ticks| *ticks > 0),
            Ticks::Text(text) => in_ticks(text).ok(),
        };
        let remedy =
            "write it as 20_000_000 or \"20M ticks\"; a time would differ between machines";
        ticks.ok_or_else(|| {
            self.blame(
                budget.span(),
                Error::new("`budget` is not a number of ticks above 0", remedy),
            )
        })
    }
}

pub fn in_ticks(text: &str) -> Result<u64, &'static str> {
    match amounts::budget(text).or_else(|_| amounts::budget(&format!("{text}ticks"))) {
        Ok(Budget::Ticks(ticks)) => Ok(ticks),
        _ => Err("write a number of ticks, as in 20Mticks"),
    }
}

fn locate(path: &Path, text: &str, span: Range<usize>, error: Error) -> Error {
    let line = text.bytes().take(span.start).filter(|byte| *byte == b'\n').count() + 1;
    error.in_file(path.display()).at_line(line)
}
