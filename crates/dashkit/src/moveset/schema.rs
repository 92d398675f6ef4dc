//! What the loader does by a JSON Schema: checking values, and converting their units.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

use super::document::{join, plain};
use crate::error::{Error, suggest};
use crate::settings::Time;
use crate::units;

/// A fault, and the path of the key that has it.
pub(super) type Fault = (String, Error);

/// A type's schema, with nothing left to look up and no nulls, which TOML lacks.
pub(super) fn of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    simplify(&mut schema);
    schema
}

fn simplify(schema: &mut Value) {
    let Some(table) = schema.as_object_mut() else { return };
    for key in ["$schema", "title", "format"] {
        table.shift_remove(key);
    }
    for wrapper in ["anyOf", "allOf"] {
        let options = table.get(wrapper).and_then(Value::as_array).into_iter().flatten();
        let real: Vec<Value> = options.filter(|option| option["type"] != "null").cloned().collect();
        if let [Value::Object(only)] = real.as_slice() {
            table.shift_remove(wrapper);
            only.iter().for_each(|(key, value)| _ = table.entry(key).or_insert(value.clone()));
        }
    }
    if let Some(Value::Array(types)) = table.get("type")
        && let Some(real) = types.iter().find(|name| *name != "null").cloned()
    {
        table.insert("type".into(), real);
    }
    if let Some(Value::Array(words)) = table.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::String(help)) = table.get_mut("description") {
        *help = help.replace('\n', " ");
    }
    if table.get("default").is_some_and(Value::is_null) {
        table.shift_remove("default");
    }
    table.get_mut("items").map(simplify);
    let properties = table.get_mut("properties").and_then(Value::as_object_mut);
    properties.into_iter().flat_map(Map::values_mut).for_each(simplify);
}

/// The words that a schema allows, if it is a closed set.
pub(super) fn words(schema: &Value) -> Vec<&str> {
    let list = |key: &str| schema.get(key).and_then(Value::as_array).into_iter().flatten();
    let own = list("enum").chain(schema.get("const")).filter_map(Value::as_str);
    own.chain(list("oneOf").flat_map(words)).collect()
}

pub(super) fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema.get("properties").and_then(Value::as_object).into_iter().flatten()
}

pub(super) fn requires(schema: &Value, key: &str) -> bool {
    schema["required"].as_array().is_some_and(|keys| keys.iter().any(|required| required == key))
}

/// Checks a value, and respells its words as the schema does.
pub(super) fn check(value: &mut Value, schema: &Value, path: &str) -> Result<(), Fault> {
    let fault =
        |problem: String, remedy: String| Err((path.to_owned(), Error::new(problem, remedy)));
    let allowed = words(schema);
    match (schema["type"].as_str(), &mut *value) {
        (_, Value::String(word)) if !allowed.is_empty() => {
            *word = plain(word);
            if !allowed.contains(&word.as_str()) {
                return fault(format!("`{path}` cannot be `{word}`"), suggest(word, allowed));
            }
        }
        _ if !allowed.is_empty() => {
            return fault(
                format!("`{path}` must be a word"),
                format!("use one of: {}", allowed.join(", ")),
            );
        }
        (Some("object"), Value::Object(table)) => check_table(table, schema, path)?,
        (Some("array"), Value::Array(items)) => {
            items.iter_mut().try_for_each(|item| check(item, &schema["items"], path))?;
        }
        (Some("array"), _) => {
            *value = vec![value.take()].into();
            check(value, schema, path)?;
        }
        (Some(kind @ ("number" | "integer")), Value::Number(number)) => {
            let x = number.as_f64().unwrap_or_default();
            let low = schema["minimum"].as_f64().unwrap_or(f32::MIN.into());
            let high = schema["maximum"].as_f64().unwrap_or(f32::MAX.into());
            let whole = kind == "integer";
            if x < low || x > high || whole && x.fract() != 0.0 {
                let sort = if whole { "whole number" } else { "number" };
                let remedy = format!("use a {sort} from {} to {}", low as f32, high as f32);
                return fault(format!("`{path}` cannot be {number}"), remedy);
            }
            if whole {
                *value = (x as i64).into();
            }
        }
        (Some("string"), Value::String(_)) | (Some("boolean"), Value::Bool(_)) | (None, _) => {}
        (Some(kind), _) => {
            let (sort, example) = match kind {
                "object" => ("a table", format!("put its keys under `[{path}]`")),
                "string" => ("text", "put it in quotes".into()),
                "boolean" => ("true or false", "write `true` or `false`, with no quotes".into()),
                _ => ("a number", "write a number such as 1.5, with no quotes or unit".into()),
            };
            return fault(format!("`{path}` must be {sort}"), example);
        }
    }
    Ok(())
}

fn check_table(table: &mut Map<String, Value>, schema: &Value, path: &str) -> Result<(), Fault> {
    let known = |key: &str| schema["properties"].get(key).or(schema.get("additionalProperties"));
    let is_table = |key: &str| known(key).is_some_and(|inner| inner["type"] == "object");
    table.retain(|key, value| !(*value == false && is_table(key)));
    for (key, value) in table.iter_mut() {
        let Some(inner) = known(key).filter(|inner| **inner != false) else {
            let remedy = suggest(key, properties(schema).map(|(key, _)| key.as_str()));
            let path = join(path, key);
            return Err((path.clone(), Error::new(format!("there is no key `{path}`"), remedy)));
        };
        check(value, inner, &join(path, key))?;
    }
    match properties(schema).find(|(key, _)| requires(schema, key) && !table.contains_key(*key)) {
        Some((key, _)) => {
            let remedy = "add it, or begin the file with `extends = \"PRESET\"` to inherit it";
            Err((path.into(), Error::new(format!("`{}` is missing", join(path, key)), remedy)))
        }
        None => Ok(()),
    }
}

/// Calls `visit` with each number that has a schema.
fn each_number(
    value: &mut Value,
    schema: &Value,
    path: &str,
    visit: &mut impl FnMut(f64, &Value) -> Result<Option<Value>, Error>,
) -> Result<(), Fault> {
    match value {
        Value::Object(table) => table.iter_mut().try_for_each(|(key, value)| {
            each_number(value, &schema["properties"][key], &join(path, key), visit)
        }),
        Value::Array(items) => {
            items.iter_mut().try_for_each(|item| each_number(item, &schema["items"], path, visit))
        }
        Value::Number(number) => {
            let changed = visit(number.as_f64().unwrap_or_default(), schema);
            if let Some(changed) = changed.map_err(|error| (path.to_owned(), error))? {
                *value = changed;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Multiplies every length, speed and acceleration.
pub(super) fn scale_lengths(value: &mut Value, schema: &Value, factor: f64) {
    let scaled = each_number(value, schema, "", &mut |x, schema| {
        let is_length = schema["unit"].as_str().is_some_and(|unit| unit.starts_with("length"));
        // Five figures keep `moveset show` readable.
        let tidy = || format!("{:.4e}", x * factor).parse::<f64>().ok().map(Value::from);
        Ok((is_length && factor != 1.0).then(tidy).flatten())
    });
    debug_assert!(scaled.is_ok());
}

/// Turns each timer's seconds into ticks.
pub(super) fn count_ticks(value: &mut Value, schema: &Value, time: &Time) -> Result<(), Fault> {
    each_number(value, schema, "", &mut |seconds, schema| {
        let (dt, most) = match schema["clock"].as_str() {
            Some("game") => (time.dt(), f64::from(u16::MAX - 1)),
            Some("short") => (time.dt(), 255.0),
            Some("real") => (time.real_step(), 255.0),
            _ => return Ok(None),
        };
        let ticks = units::ticks(seconds, dt);
        if ticks > most {
            let problem = format!("{seconds} s is {ticks} ticks, and this timer holds {most}");
            return Err(Error::new(
                problem,
                format!("use {:.3} s or less", (most - 0.5) * f64::from(dt)),
            ));
        }
        Ok(Some((ticks as u64).into()))
    })
}
