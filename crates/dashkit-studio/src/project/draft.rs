//! A moveset being edited: its TOML text, comments and all, and the way back.

use std::path::{Path, PathBuf};

use dashkit::{Error, Moveset, Registry};
use serde_json::Value;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::Origin;

/// A moveset's text, and what it loads as.
#[derive(Clone)]
pub struct Revision {
    pub text: String,
    pub moveset: Moveset,
}

pub struct Draft {
    /// A preset's name, or the file's path.
    pub name: PathBuf,
    /// Its file, if it has one.
    pub origin: Option<Origin>,
    pub current: Revision,
    /// As it was opened or last saved.
    pub saved: Revision,
    pub undo: Vec<Revision>,
    pub redo: Vec<Revision>,
}

impl Draft {
    pub fn new(registry: &Registry, name: &Path, text: String) -> Result<Self, Error> {
        let current = Revision::load(registry, name, text)?;
        let (saved, undo, redo) = (current.clone(), Vec::new(), Vec::new());
        Ok(Self { name: name.into(), origin: None, current, saved, undo, redo })
    }

    /// A preset, as a file that lists only what is changed.
    pub fn of_preset(registry: &Registry, name: &str) -> Result<Self, Error> {
        Self::new(registry, Path::new(name), format!("extends = \"{name}\"\n"))
    }

    pub fn is_unsaved(&self) -> bool {
        self.current.text != self.saved.text
    }

    /// The preset that it is, or that it extends.
    pub fn base(&self) -> Option<String> {
        let document = parse(&self.current.text).ok()?;
        Some(plain(document.get(&spelling(document.as_table(), "extends"))?.as_str()?))
    }

    /// The draft with a value at a path such as `["abilities", "dash", "speed"]`.
    pub fn with(&self, path: &[String], value: &Value) -> Result<Revision, Error> {
        let Revision { text, moveset } = &self.current;
        let written: toml_edit::Value = value.to_string().parse().map_err(unreadable)?;
        let mut document = parse(text)?;
        // Some keys stand in for others, which the file must then not have.
        let tuned = moveset.tuned(&[format!("{}={written}", path.join("."))]);
        let tuned = tuned.map_err(|Error { problem, remedy, .. }| Error::new(problem, remedy))?;
        for (name, table) in moveset.values().as_object().into_iter().flatten() {
            for key in table.as_object().into_iter().flat_map(|table| table.keys()) {
                if tuned.values()[name].get(key).is_none()
                    && let Some(table) = table_at(&mut document, std::slice::from_ref(name))
                {
                    table.remove(&spelling(table, key));
                }
            }
        }
        if let Some((key, tables)) = path.split_last()
            && let Some(table) = table_at(&mut document, tables)
        {
            let item = table.entry(&spelling(table, key)).or_insert(Item::None);
            let mut written = written;
            match item.as_value() {
                Some(old) => *written.decor_mut() = old.decor().clone(),
                None => written.decor_mut().clear(),
            }
            *item = written.into();
        }
        let mut edited = document.to_string();
        if text.contains("\r\n") {
            edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Revision::load(moveset.registry(), &self.name, edited)
    }

    /// Makes a revision the current one, as a step that can be undone.
    pub fn push(&mut self, revision: Revision) {
        self.undo.push(std::mem::replace(&mut self.current, revision));
        self.redo.clear();
    }
}

impl Revision {
    pub fn load(registry: &Registry, name: &Path, text: String) -> Result<Self, Error> {
        Ok(Self { moveset: registry.load(&name.to_string_lossy(), &text, &[""; 0])?, text })
    }
}

/// Whether a TOML file is meant as a moveset, rather than a level, even if it is broken.
pub fn is_moveset(text: &str) -> bool {
    text.lines().any(|line| {
        let key = line.trim_start_matches([' ', '\t', '[']).split(['=', '.', ']']).next();
        ["extends", "mover", "abilities"].contains(&plain(key.unwrap_or_default()).as_str())
    })
}

fn parse(text: &str) -> Result<DocumentMut, Error> {
    text.parse().map_err(unreadable)
}

fn unreadable(error: toml_edit::TomlError) -> Error {
    Error::new(error.message(), "correct it in a text editor")
}

/// The loader forgives letter case, hyphens and spaces.
fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

/// A key as this table's author wrote it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(written, _)| written).find(|w| plain(w) == key).unwrap_or(key).to_owned()
}

/// The table at a path, which is added if the text lacks it.
fn table_at<'a>(document: &'a mut DocumentMut, path: &[String]) -> Option<&'a mut dyn TableLike> {
    path.iter().try_fold(document.as_table_mut() as &mut dyn TableLike, |table, key| {
        let mut empty = Table::new();
        empty.set_implicit(true);
        let key = spelling(table, key);
        // `false` in place of a table has removed it, and here it comes back.
        if !table.get(&key).is_some_and(Item::is_table_like) {
            table.insert(&key, empty.into());
        }
        table.get_mut(&key)?.as_table_like_mut()
    })
}
