//! A moveset written out in full, with each key's help and unit.

use std::fmt::Write;

use serde_json::Value;

use super::document::join;
use super::schema::{properties, words};

pub(super) fn commented_toml(root: &Value, schema: &Value) -> String {
    let length = if root["mover"] == "pixel" { "px" } else { "m" };
    let mut text = String::new();
    write_table(&mut text, "", root, schema, length);
    text.trim_start().into()
}

fn write_table(text: &mut String, path: &str, table: &Value, schema: &Value, length: &str) {
    let (tables, keys): (Vec<_>, Vec<_>) =
        properties(schema).partition(|(_, inner)| inner.get("properties").is_some());
    if !path.is_empty() && !keys.is_empty() {
        text.push('\n');
        write_comment(text, schema["description"].as_str().unwrap_or_default());
        _ = writeln!(text, "[{path}]");
    }
    for (key, inner) in keys {
        let mut help = inner["description"].as_str().unwrap_or_default().to_owned();
        if let Some(unit) = inner["unit"].as_str().filter(|unit| !unit.is_empty()) {
            _ = write!(help, " [{}]", unit.replace("length", length));
        }
        let choices = words(inner.get("items").unwrap_or(inner));
        if choices.len() > 1 {
            _ = write!(help, " [{}]", choices.join(", "));
        }
        write_comment(text, &help);
        _ = match table.get(key) {
            Some(value) => writeln!(text, "{key} = {}", literal(value)),
            None => writeln!(text, "# {key} = {}", example(inner)),
        };
    }
    for (key, inner) in tables.into_iter().filter(|(key, _)| table.get(key).is_some()) {
        let bare = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let name = if bare { key.clone() } else { literal(&key.as_str().into()) };
        write_table(text, &join(path, &name), &table[key], inner, length);
    }
}

fn literal(value: &Value) -> String {
    toml::Value::try_from(value).map_or_else(|_| value.to_string(), |value| value.to_string())
}

/// What to show for a key that is not set.
fn example(schema: &Value) -> String {
    match (schema.get("default"), words(schema).first(), schema["type"].as_str()) {
        (Some(default), ..) => literal(default),
        (_, Some(word), _) => literal(&(*word).into()),
        (.., Some("array")) => "[]".into(),
        _ => "0".into(),
    }
}

fn write_comment(text: &mut String, comment: &str) {
    const WIDTH: usize = 98;
    let mut column = WIDTH;
    for (place, word) in comment.split_whitespace().enumerate() {
        if column + word.len() >= WIDTH {
            text.push_str(if place == 0 { "#" } else { "\n#" });
            column = 1;
        }
        _ = write!(text, " {word}");
        column += word.len() + 1;
    }
    if !comment.is_empty() {
        text.push('\n');
    }
}
