//! The kinds of ability that a moveset may name, and loading with them.

use std::sync::{Arc, LazyLock, OnceLock};

use serde_json::{Map, Value, json};

use super::document::{Document, join, plain};
use super::{Loaded, Moveset, PRESETS, resolve, schema};
use crate::abilities;
use crate::ability::{Ability, Erased, Gate};
use crate::error::{Error, suggest};
use crate::settings::Settings;

/// The kinds of ability that movesets can use. The default has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    kinds: Vec<Arc<Kind>>,
}

pub(super) struct Kind {
    name: String,
    /// Its own keys, and those of every ability.
    schema: Value,
    pub build: fn(Value) -> Result<Box<dyn Erased>, serde_json::Error>,
}

static SETTINGS: LazyLock<Value> = LazyLock::new(schema::of::<Settings>);
static GATE: LazyLock<Value> = LazyLock::new(schema::of::<Gate>);

static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| {
    Registry { kinds: Vec::new() }
        .with::<abilities::AirJump>("air_jump")
        .with::<abilities::Bash>("bash")
        .with::<abilities::BurstDash>("burst_dash")
        .with::<abilities::Carry>("carry")
        .with::<abilities::Charge>("charge")
        .with::<abilities::Climb>("climb")
        .with::<abilities::DreamDash>("dream_dash")
        .with::<abilities::LandingDash>("landing_dash")
        .with::<abilities::RampDash>("ramp_dash")
        .with::<abilities::Slide>("slide")
});

impl Default for Registry {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Registry {
    /// Adds a kind of ability, which a moveset then uses with `kind = "NAME"`.
    #[must_use]
    pub fn with<A: Ability>(mut self, kind: &str) -> Self {
        let (name, mut schema) = (plain(kind), schema::of::<A>());
        let about = "Which ability this is.";
        let mut keys =
            Map::from_iter([("kind".into(), json!({ "description": about, "enum": [name] }))]);
        let both = schema::properties(&GATE).chain(schema::properties(&schema));
        keys.extend(both.map(|(key, value)| (key.clone(), value.clone())));
        if let Some(table) = schema.as_object_mut() {
            table.extend([("type".into(), "object".into()), ("properties".into(), keys.into())]);
        }
        let build = |value| Ok(Box::new(serde_json::from_value::<A>(value)?) as Box<dyn Erased>);
        self.kinds.retain(|kind| kind.name != name);
        self.kinds.push(Arc::new(Kind { name, schema, build }));
        self
    }

    /// The names of its kinds.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| kind.name.as_str())
    }

    /// Loads a moveset's text, with some `key=value` settings changed. `file` names it in errors.
    ///
    /// # Errors
    /// The text or a setting is not sound. The error has the place and a remedy.
    pub fn load(
        &self,
        file: &str,
        text: &str,
        settings: &[impl AsRef<str>],
    ) -> Result<Moveset, Error> {
        self.finish(self.read(file, text)?, settings)
    }

    /// Loads one of the [`PRESETS`], with some `key=value` settings changed.
    ///
    /// # Errors
    /// There is no preset of that name, or a setting is not sound.
    pub fn preset(&self, name: &str, settings: &[impl AsRef<str>]) -> Result<Moveset, Error> {
        self.finish(read_preset(name)?.clone(), settings)
    }

    /// The JSON Schema of moveset files, with which editors complete and explain each key.
    pub fn schema(&self) -> Value {
        let names: Vec<&str> = PRESETS.iter().map(|(name, _)| *name).collect();
        let mut file = as_written(&SETTINGS);
        let kinds = self.kinds.iter().map(|kind| as_written(&kind.schema));
        let ability: Vec<Value> = kinds.chain([json!({ "const": false })]).collect();
        file["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        file["title"] = "dashkit moveset".into();
        for table in file["properties"].as_object_mut().into_iter().flat_map(Map::values_mut) {
            if table["type"] == "object" {
                *table = json!({ "description": table["description"], "anyOf": [table, { "const": false }] });
            }
        }
        file["properties"].as_object_mut().map(|keys| keys.shift_remove("from"));
        file["properties"]["extends"] = json!({ "description": "The preset that gives every key not written here.", "enum": names });
        file["properties"]["abilities"] = json!({
            "description": "The abilities, by name. An earlier one is tried first.",
            "type": "object",
            "additionalProperties": { "anyOf": ability },
        });
        file
    }

    /// The schema of a whole document, whose abilities' kinds are known.
    pub(super) fn schema_of(&self, root: &Value) -> Value {
        let abilities = root["abilities"].as_object().into_iter().flatten();
        let tables = abilities.map(|(name, table)| {
            (
                name.clone(),
                self.kind_of(table).map_or(json!({ "type": "object" }), |k| k.schema.clone()),
            )
        });
        let mut schema = SETTINGS.clone();
        schema["properties"]["abilities"] =
            json!({ "type": "object", "properties": Map::from_iter(tables) });
        schema
    }

    pub(super) fn kind_of(&self, table: &Value) -> Option<&Kind> {
        let name = plain(table["kind"].as_str()?);
        self.kinds.iter().map(Arc::as_ref).find(|kind| kind.name == name)
    }

    pub(super) fn finish(
        &self,
        mut document: Document,
        settings: &[impl AsRef<str>],
    ) -> Result<Moveset, Error> {
        for setting in settings {
            let layer = Document::setting(setting.as_ref(), &document)?;
            self.lay_over(&mut document, layer)?;
        }
        let rules = resolve::rules(self, &mut document)?;
        let (registry, fingerprint) = (self.clone(), OnceLock::new());
        Ok(Moveset(Arc::new(Loaded { rules, document, registry, fingerprint })))
    }

    fn read(&self, file: &str, text: &str) -> Result<Document, Error> {
        let mut layer = Document::parse(file, text)?;
        let mut document = match layer.take("extends") {
            Some(Value::String(name)) => {
                read_preset(&name).map_err(|e| layer.locate("extends", e))?.clone()
            }
            Some(_) => {
                return Err(layer.fault(
                    "extends",
                    "`extends` must be a name",
                    "put a preset's name in quotes",
                ));
            }
            None => Document::parse(file, "")?,
        };
        self.lay_over(&mut document, layer)?;
        Ok(document)
    }

    /// Lays one document over another, first fetching each table that it borrows.
    fn lay_over(&self, document: &mut Document, mut layer: Document) -> Result<(), Error> {
        let height =
            layer.get("body.height").or(document.get("body.height")).and_then(Value::as_f64);
        let tables = |path: &str, parent: &Value| -> Vec<String> {
            parent.as_object().into_iter().flatten().map(|(key, _)| join(path, key)).collect()
        };
        let mut paths = tables("", &layer.root);
        paths.retain(|path| path != "abilities");
        paths.extend(tables("abilities", &layer.root["abilities"]));
        for path in paths {
            let (from, kind) = (join(&path, "from"), join(&path, "kind"));
            let borrowed = match (layer.take(&from), layer.get(&kind).and_then(Value::as_str)) {
                (Some(source), _) => {
                    Some(self.borrow(&source, &path).map_err(|e| layer.locate(&from, e))?)
                }
                (None, Some(name)) if document.get(&kind).is_none_or(|old| *old != plain(name)) => {
                    Some(self.defaults(&layer, &path, &plain(name)))
                }
                _ => None,
            };
            if let Some((mut table, schema, source_height)) = borrowed {
                let factor = if path == "body" {
                    1.0
                } else {
                    height.unwrap_or(source_height) / source_height
                };
                schema::scale_lengths(&mut table, &schema, factor);
                document.replace(&path, table);
            }
        }
        document.overlay(layer)
    }

    /// The table that `from = "PRESET"` or `"PRESET.NAME"` means, its schema and its body's height.
    fn borrow(&self, source: &Value, path: &str) -> Result<(Value, Value, f64), Error> {
        let Some(source) = source.as_str() else {
            return Err(Error::new("`from` must be a name", "put a preset's name in quotes"));
        };
        let (parent, own_name) = path.rsplit_once('.').unwrap_or(("", path));
        let (preset, name) = source.split_once('.').unwrap_or((source, own_name));
        let (lender, name) = (read_preset(preset)?, plain(name));
        let siblings = if parent.is_empty() { &lender.root } else { &lender.root[parent] };
        if !siblings[&name].is_object() {
            let tables =
                siblings.as_object().into_iter().flatten().filter(|(_, table)| table.is_object());
            let names: Vec<String> = tables.map(|(name, _)| format!("{preset}.{name}")).collect();
            let remedy = format!("name one of its own: {}", names.join(", "));
            return Err(Error::new(format!("`{preset}` has no `{name}`"), remedy));
        }
        let schema = self
            .kind_of(&siblings[&name])
            .map_or(&SETTINGS["properties"][&name], |kind| &kind.schema);
        Ok((
            siblings[&name].clone(),
            schema.clone(),
            lender.root["body"]["height"].as_f64().unwrap_or(1.0),
        ))
    }

    /// What an ability that names only its kind starts from: the first preset's of that kind,
    /// unless it gives every key that the kind requires.
    fn defaults(&self, layer: &Document, path: &str, kind: &str) -> (Value, Value, f64) {
        let written = layer.get(path).unwrap_or(&Value::Null);
        let complete = self.kind_of(written).is_none_or(|Kind { schema, .. }| {
            schema::properties(schema)
                .all(|(key, _)| !schema::requires(schema, key) || written.get(key).is_some())
        });
        let mut lenders = PRESETS.iter().filter(|_| !complete).filter_map(|(preset, _)| {
            let lender = read_preset(preset).ok()?;
            let (name, _) =
                lender.root["abilities"].as_object()?.iter().find(|(_, t)| t["kind"] == kind)?;
            self.borrow(&format!("{preset}.{name}").into(), path).ok()
        });
        lenders.next().unwrap_or((json!({}), Value::Null, 1.0))
    }
}

/// A preset's whole document. Each is read once.
fn read_preset(name: &str) -> Result<&'static Document, Error> {
    static READ: [OnceLock<Result<Document, Error>>; PRESETS.len()] =
        [const { OnceLock::new() }; _];
    let name = plain(name);
    let Some(((name, text), read)) =
        PRESETS.iter().zip(&READ).find(|((preset, _), _)| *preset == name)
    else {
        let remedy = suggest(&name, PRESETS.map(|(name, _)| name));
        return Err(Error::new(format!("there is no preset `{name}`"), remedy));
    };
    read.get_or_init(|| BUILT_IN.read(name, text)).as_ref().map_err(Error::clone)
}

/// A table's schema as files may write it: any key may be inherited, and a list may be one item.
fn as_written(schema: &Value) -> Value {
    let mut schema = schema.clone();
    if schema["type"] == "array" {
        return json!({ "description": schema["description"], "anyOf": [schema["items"], schema] });
    }
    if let Some(keys) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        keys.values_mut().for_each(|inner| *inner = as_written(inner));
        let about = "Starts from this table of a preset: `PRESET` or `PRESET.NAME`. Lengths convert by body height.";
        keys.insert("from".into(), json!({ "description": about, "type": "string" }));
        schema["additionalProperties"] = false.into();
        schema.as_object_mut().map(|table| table.shift_remove("required"));
    }
    schema
}

/// Whether a key of an ability's table is one that every ability has.
pub(super) fn is_gate_key(key: &str) -> bool {
    key == "kind" || GATE["properties"].get(key).is_some()
}
