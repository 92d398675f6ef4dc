//! A fault in one key of a table.

use dashkit::Error;

pub struct Fault {
    pub key: &'static str,
    pub error: Error,
}

impl Fault {
    pub fn new(key: &'static str, problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { key, error: Error::new(problem, remedy) }
    }
}

/// Refuses a size, speed or scale that is too near zero to compute with, or below it.
pub fn positive<T: Copy + Into<f64>>(key: &'static str, number: T) -> Result<T, Fault> {
    if number.into() as f32 >= 1e-4 {
        return Ok(number);
    }
    let problem = format!("`{key}` has {} where it needs a number above 0", number.into() as f32);
    Err(Fault::new(key, problem, "use 0.0001 or more"))
}

/// Refuses the first of `keys` that is set.
pub fn refuse(keys: &[(&'static str, bool)], because: &str) -> Result<(), Fault> {
    match keys.iter().find(|(_, is_set)| *is_set) {
        Some((key, _)) => Err(Fault::new(key, format!("`{key}` {because}"), "remove it")),
        None => Ok(()),
    }
}

/// The named keys of a table, each with whether it is set.
macro_rules! keys {
    ($table:expr, $($key:ident),*) => { [$((stringify!($key), $table.$key.is_some())),*] };
}
pub(super) use keys;
