//! A moveset as a tree of values that remembers where each was written.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Error;
use crate::state::hash_words;

/// The longest moveset text, in bytes.
const LONGEST: usize = 1 << 20;

/// Pairs of keys that set the same thing. Writing one drops the other if it is inherited.
const ALTERNATIVES: [[&str; 2]; 3] = [
    ["time.tick_rate", "time.step"],
    ["jump.height", "jump.speed"],
    ["jump.time_to_apex", "fall.gravity"],
];

#[derive(Clone)]
struct Origin {
    file: Arc<str>,
    line: Option<usize>,
}

/// Values under dotted paths such as `abilities.dash.speed`.
#[derive(Clone)]
pub(super) struct Document {
    pub root: Value,
    origins: BTreeMap<String, Origin>,
}

/// A key or a word as the schema spells it.
pub(super) fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_")
}

pub(super) fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}

impl Document {
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        if text.len() > LONGEST {
            let problem = format!("a moveset may be {LONGEST} bytes, and this is {}", text.len());
            return Err(Error::new(problem, "check that this is the right file").in_file(file));
        }
        let text = text.trim_start_matches('\u{feff}');
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |at: usize| breaks.partition_point(|end| *end < at) + 1;
        let table = DeTable::parse(text).map_err(|error| {
            let remedy = "write `key = value` lines under `[table]` headings, with words in quotes";
            let line = line_of(error.span().map_or(0, |span| span.start));
            Error::new(error.message(), remedy).in_file(file).at_line(line)
        })?;
        let file: Arc<str> = file.into();
        let mut document = Self { root: Value::Null, origins: BTreeMap::new() };
        let origin = |at: usize| Origin { file: file.clone(), line: Some(line_of(at)) };
        document.origins.insert(String::new(), origin(0));
        document.root = document.read_table("", table.get_ref(), &origin)?;
        Ok(document)
    }

    /// One `key=value` setting. The key may begin with the name of one of `base`'s abilities, and
    /// a word needs no quotes.
    pub fn setting(text: &str, base: &Self) -> Result<Self, Error> {
        let file = format!("--set {text}");
        let Some((key, value)) = text.split_once('=') else {
            return Err(
                Error::new("a setting has no `=`", "write it as `run.speed=8`").in_file(file)
            );
        };
        let (key, value) = (plain(key), value.trim());
        let first = key.split('.').next().unwrap_or_default();
        let prefix = if base.get(&join("abilities", first)).is_some() { "abilities." } else { "" };
        let value = if DeValue::parse(value).is_ok() {
            value.into()
        } else {
            Value::from(value).to_string()
        };
        let mut setting = Self::parse(&file, &format!("{prefix}{key} = {value}"))
            .map_err(|error| Error { line: None, ..error })?;
        setting.origins.values_mut().for_each(|origin| origin.line = None);
        Ok(setting)
    }

    fn read_table(
        &mut self,
        path: &str,
        table: &DeTable,
        origin: &dyn Fn(usize) -> Origin,
    ) -> Result<Value, Error> {
        let mut map = Map::new();
        for (written, value) in table {
            let key = plain(written.get_ref());
            let path = join(path, &key);
            self.origins.insert(path.clone(), origin(written.span().start));
            if key.is_empty() || key.contains('.') || path.len() > 200 {
                return Err(self.fault(
                    &path,
                    "this is not a usable key",
                    "use a short name, with no dot",
                ));
            }
            let value = self.read_value(&path, value, origin)?;
            if map.insert(key, value).is_some() {
                return Err(self.fault(&path, format!("`{path}` is set twice"), "remove one"));
            }
        }
        Ok(map.into())
    }

    fn read_value(
        &mut self,
        path: &str,
        value: &Spanned<DeValue>,
        origin: &dyn Fn(usize) -> Origin,
    ) -> Result<Value, Error> {
        let number = match value.get_ref() {
            DeValue::String(text) => return Ok(text.as_ref().into()),
            DeValue::Boolean(flag) => return Ok((*flag).into()),
            DeValue::Table(table) => return self.read_table(path, table, origin),
            DeValue::Array(items) => {
                return items.iter().map(|item| self.read_value(path, item, origin)).collect();
            }
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix()).ok().map(Value::from),
            DeValue::Float(x) => x.as_str().parse::<f64>().ok().map(|x| Value::from(x + 0.0)),
            DeValue::Datetime(_) => None,
        };
        number.filter(Value::is_number).ok_or_else(|| {
            self.fault(
                path,
                format!("`{path}` is not a finite number"),
                "write a number such as 1.5",
            )
        })
    }

    pub fn get(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.root, |value, key| value.get(key))
    }

    fn table_mut(&mut self, path: &str) -> Option<&mut Map<String, Value>> {
        let mut keys = path.split('.').filter(|key| !key.is_empty());
        keys.try_fold(&mut self.root, |value, key| value.get_mut(key))?.as_object_mut()
    }

    pub fn take(&mut self, path: &str) -> Option<Value> {
        let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
        self.table_mut(parent)?.shift_remove(key)
    }

    /// Puts a table in place of what is at `path`, keeping its position among its siblings.
    pub fn replace(&mut self, path: &str, value: Value) {
        let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
        if let Some(root) = self.root.as_object_mut().filter(|_| !parent.is_empty()) {
            root.entry(parent).or_insert_with(|| Map::new().into());
        }
        if let Some(table) = self.table_mut(parent) {
            table.insert(key.into(), value);
        }
        self.origins
            .retain(|inner, _| !inner.strip_prefix(path).is_some_and(|r| r.starts_with('.')));
    }

    /// Lays another document over this one. `false` in place of a table removes that table.
    pub fn overlay(&mut self, layer: Self) -> Result<(), Error> {
        for [a, b] in ALTERNATIVES {
            match (layer.get(a), layer.get(b)) {
                (Some(_), Some(_)) => {
                    let problem = format!("`{a}` and `{b}` set the same thing");
                    return Err(layer.fault(b, problem, "remove one of them"));
                }
                (Some(_), None) => self.take(b),
                (None, Some(_)) => self.take(a),
                (None, None) => None,
            };
        }
        merge(&mut self.root, layer.root);
        self.origins.extend(layer.origins);
        Ok(())
    }

    /// An error at the place where `path`, or else the table around it, was written.
    pub fn fault(
        &self,
        path: &str,
        problem: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Error {
        self.locate(path, Error::new(problem, remedy))
    }

    pub fn locate(&self, path: &str, error: Error) -> Error {
        let outer = path.rmatch_indices('.').map(|(at, _)| &path[..at]);
        let mut paths = std::iter::once(path).chain(outer).chain([""]);
        match paths.find_map(|path| self.origins.get(path)) {
            Some(origin) => Error { line: origin.line, ..error }.in_file(&origin.file),
            None => error,
        }
    }

    /// A hash that ignores comments, descriptions, how numbers are written and the order of keys,
    /// but not the order of abilities.
    pub fn fingerprint(&self) -> u64 {
        fn text(seed: u64, text: &str) -> u64 {
            hash_words(seed, &text.bytes().map(u32::from).collect::<Vec<_>>())
        }
        fn of(value: &Value) -> u64 {
            match value {
                Value::Object(table) => (table.iter())
                    .filter(|(key, _)| !["description", "view"].contains(&key.as_str()))
                    .fold(0, |sum, (key, value)| sum.wrapping_add(text(of(value), key))),
                Value::Array(items) => items.iter().fold(1, |hash, item| text(hash ^ of(item), "")),
                Value::Number(n) => hash_words(2, &[(n.as_f64().unwrap_or(0.0) as f32).to_bits()]),
                other => text(3, &other.to_string()),
            }
        }
        let abilities = self.get("abilities").and_then(Value::as_object).into_iter().flatten();
        abilities.fold(of(&self.root), |hash, (name, _)| text(hash, name))
    }
}

fn merge(base: &mut Value, layer: Value) {
    let Value::Object(layer) = layer else { return *base = layer };
    let Value::Object(table) = base else { return *base = layer.into() };
    for (key, value) in layer {
        if value == false && table.get(&key).is_some_and(Value::is_object) {
            table.shift_remove(&key);
        } else {
            merge(table.entry(key).or_insert(Value::Null), value);
        }
    }
}
