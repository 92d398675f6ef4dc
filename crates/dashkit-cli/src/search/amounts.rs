//! Budgets and sizes, as people type them.

use std::time::Duration;

/// How long to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    Time(Duration),
    Ticks(u64),
}

/// The number at the start of a text, and the unit after it in lower case.
fn split(text: &str) -> Option<(f64, String)> {
    let text = text.replace([' ', '_'], "").to_lowercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let value = number.parse().ok().filter(|value: &f64| value.is_finite() && *value > 0.0)?;
    Some((value, text[number.len()..].into()))
}

fn multiple(prefix: &str) -> Option<f64> {
    [("", 1.0), ("k", 1e3), ("m", 1e6), ("g", 1e9)]
        .into_iter()
        .find(|(known, _)| *known == prefix)
        .map(|(_, times)| times)
}

pub fn budget(text: &str) -> Result<Budget, &'static str> {
    let parse = || {
        let (value, unit) = split(text)?;
        if let Some(prefix) = unit.strip_suffix("ticks").or(unit.strip_suffix('t')) {
            return Some(Budget::Ticks((value * multiple(prefix)?).ceil() as u64));
        }
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "s" | "sec" => 1.0,
            // `20M` could as well be millions of ticks.
            "m" if text.contains('M') => return None,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(value * seconds).ok().map(Budget::Time)
    };
    parse().ok_or("write a time or a number of ticks above 0, as in 10s, 500ms, 2min or 20Mticks")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let parse = |(value, unit): (f64, String)| {
        let prefix = unit.strip_suffix('b').unwrap_or(&unit);
        Some((value * multiple(prefix).filter(|_| !unit.is_empty())?) as u64)
    };
    split(text).and_then(parse).ok_or("write a size, as in 500MB or 2GB")
}

/// A number of ticks for people, such as `20M ticks`.
pub fn ticks(count: u64) -> String {
    match count {
        0..10_000 => format!("{count} ticks"),
        10_000..1_000_000 => format!("{}k ticks", count / 1000),
        _ => format!("{}M ticks", (count / 100_000) as f64 / 10.0),
    }
}
