//! From a level file's text to its keys, and from a key back to its line.

use std::sync::Arc;

use dashkit::Error;
use dashkit::error::suggest;
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};
use toml_parser::lexer::TokenKind;

use super::document::Document;
use crate::level::limits;
use crate::level::lines::Lines;
use crate::level::plan::Source;

/// Keys whose values are words of ours, in which letter case does not matter.
const WORDS: [&str; 7] = ["kind", "facing", "rises", "layer", "exits", "up", "preset"];

/// How many numbers each key's innermost lists can have.
const MOST_NUMBERS: [(usize, &[&str]); 4] = [
    (2, &["size", "polygon", "polyline", "capsule"]),
    (3, &["at", "spawn", "convex", "vertices", "triangles"]),
    (4, &["rect"]),
    (6, &["box", "ramp", "stairs"]),
];

pub struct Text<'a> {
    text: &'a str,
    file: Arc<str>,
    lines: Lines<'a>,
}

impl<'a> Text<'a> {
    pub fn new(file: &str, text: &'a str) -> Self {
        Self { text, file: file.into(), lines: Lines::new(text) }
    }

    pub fn document(&self) -> Result<Document, Error> {
        self.check_size()?;
        let mut table = DeTable::parse(self.text).map_err(|error| self.explain(&error))?;
        if table.get_ref().is_empty() {
            let remedy = "`dashkit level show precision` prints a level to start from";
            return Err(Error::new("the level is empty", remedy).in_file(&self.file));
        }
        self.tidy_table(table.get_mut(), false)?;
        Document::deserialize(Deserializer::from(table)).map_err(|error| self.explain(&error))
    }

    /// The parser holds every token at once, so they are counted first.
    fn check_size(&self) -> Result<(), Error> {
        let mut depth: u64 = 0;
        for (count, token) in (1..).zip(toml_parser::Source::new(self.text).lex()) {
            match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1);
                }
                _ => {}
            }
            limits::check(depth, limits::NESTING, "brackets within brackets")
                .and(limits::check(count, limits::ELEMENTS, "tokens"))
                .map_err(|error| self.source(token.span().start()).blame(error))?;
        }
        Ok(())
    }

    /// Whether the table at `offset` is written in braces, where keys have no lines of their own.
    fn is_inline(&self, offset: usize) -> bool {
        self.text.as_bytes().get(offset) == Some(&b'{')
    }

    pub fn source(&self, offset: usize) -> Source {
        Source { file: self.file.clone(), line: Some(self.lines.at(offset)) }
    }

    /// Where `key` is set in the table that starts at `offset`, or else where that table starts.
    fn offset_of(&self, offset: usize, key: &str) -> usize {
        if self.is_inline(offset) {
            return offset;
        }
        let mut at = offset;
        for line in self.text.get(offset..).unwrap_or("").split_inclusive('\n') {
            let name = line.split_once('=').map(|(name, _)| name.trim().trim_matches('"'));
            if name.is_some_and(|name| name.eq_ignore_ascii_case(key)) {
                return at;
            }
            let header =
                line.trim_start().strip_prefix('[').map(|l| l.trim_start_matches(['[', ' ']));
            if at > offset && header.is_some_and(|name| name.starts_with(char::is_alphabetic)) {
                break;
            }
            at += line.len();
        }
        offset
    }

    /// The line of `key` in the table that starts at `offset`.
    pub fn key(&self, offset: usize, key: &str) -> Source {
        self.source(self.offset_of(offset, key))
    }

    /// The line on which the text of the string `key` starts. TOML drops a line end that follows
    /// the opening quotes.
    pub fn first_line_of(&self, offset: usize, key: &str) -> Source {
        let at = self.offset_of(offset, key);
        let line = if self.is_inline(at) { None } else { self.text[at..].lines().next() };
        let line = line.unwrap_or("");
        let opens = line.ends_with("'''") || line.ends_with("\"\"\"");
        Source { line: Some(self.lines.at(at) + usize::from(opens)), file: self.file.clone() }
    }

    /// Lowers the case of our keys and words, spells out a bare kind, and checks every number.
    /// The keys of a legend or a mapping are `theirs`.
    fn tidy_table(&self, table: &mut DeTable<'a>, theirs: bool) -> Result<(), Error> {
        for (mut key, mut value) in std::mem::take(table) {
            if !theirs && key.get_ref().contains(char::is_uppercase) {
                *key.get_mut() = key.get_ref().to_lowercase().into();
            }
            if theirs && value.get_ref().is_str() {
                let mut thing = DeTable::new();
                let span = value.span();
                thing.insert(Spanned::new(span.clone(), "kind".into()), value);
                value = Spanned::new(span, DeValue::Table(thing));
            }
            self.tidy(&mut value, if theirs { "" } else { key.get_ref() })?;
            if table.contains_key(&key) {
                let error = Error::new(format!("`{key}` is given twice"), "remove one");
                return Err(self.source(key.span().start).blame(error));
            }
            table.insert(key, value);
        }
        Ok(())
    }

    fn tidy(&self, value: &mut Spanned<DeValue<'a>>, key: &str) -> Result<(), Error> {
        let span = value.span();
        let number = match value.get_mut() {
            DeValue::Table(table) => {
                return self.tidy_table(table, matches!(key, "legend" | "mapping"));
            }
            DeValue::Array(items) => {
                // Serde would drop the surplus numbers of a fixed array without a word.
                let most = MOST_NUMBERS
                    .iter()
                    .find(|(_, keys)| keys.contains(&key))
                    .map(|(most, _)| *most);
                let is_flat = items.first().is_some_and(|item| !item.get_ref().is_array());
                if let Some(most) = most.filter(|most| is_flat && items.len() > *most) {
                    let problem = format!("`{key}` has {} numbers together", items.len());
                    let error = Error::new(problem, format!("it takes {most} at most"));
                    return Err(self.source(span.start).blame(error));
                }
                return items.as_mut().iter_mut().try_for_each(|item| self.tidy(item, key));
            }
            DeValue::String(word) if WORDS.contains(&key) => {
                let plain = word.trim().to_lowercase();
                *word = if key == "kind" { plain.replace(['-', ' '], "_") } else { plain }.into();
                return Ok(());
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(int) => {
                i64::from_str_radix(int.as_str(), int.radix()).ok().map(|n| n as f64)
            }
            _ => return Ok(()),
        };
        if number.is_some_and(|n: f64| n.abs() <= limits::MAGNITUDE.into()) {
            return Ok(());
        }
        let written: String = self.text[span.clone()].chars().take(32).collect();
        let error = Error::new(format!("`{key}` holds `{written}`"), limits::within_magnitude());
        Err(self.source(span.start).blame(error))
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        let message = error.message().replace("f32", "a number").replace("f64", "a number");
        let source = self.source(error.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(source.line.unwrap_or(1) - 1).unwrap_or("");
        let mut quoted = message.split('`').skip(1).step_by(2);
        let explained =
            match (message.split(' ').take(2).collect::<Vec<_>>().as_slice(), quoted.next()) {
                (["unknown", "field"], Some(key)) => {
                    Error::new(format!("unknown key `{key}`"), suggest(key, quoted))
                }
                (["unknown", "variant"], Some(word)) => {
                    Error::new(format!("unknown word `{word}`"), suggest(word, quoted))
                }
                (["missing", "field"], Some(key)) => {
                    Error::new(format!("`{key}` is missing"), "add it, as in `kind = \"solid\"`")
                }
                (["invalid", "type:" | "value:" | "length"], _) => {
                    Error::new(&message, "write the value in the form that is expected")
                }
                _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => Error::new(
                    &message,
                    "the line has a no-break space or the like: type a plain one",
                ),
                _ if line.contains('\r') => {
                    Error::new(&message, "save it with LF or CRLF line ends")
                }
                _ => Error::new(&message, "correct the TOML here"),
            };
        source.blame(explained)
    }
}
