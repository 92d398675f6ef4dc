//! The one error type for bad input: what is wrong, where, and what to do.

use std::fmt;

/// Something a user wrote cannot be used. Prints as `file:line: problem`, then the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    /// What is wrong.
    pub problem: String,
    /// What to write or do instead.
    pub remedy: String,
    /// The file or option that holds the fault.
    pub file: Option<String>,
    /// The line of the fault, from 1.
    pub line: Option<usize>,
}

impl Error {
    /// An error with no place yet.
    pub fn new(problem: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { problem: problem.into(), remedy: remedy.into(), file: None, line: None }
    }

    /// Names the file, unless an inner file is already named.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Names the line, unless one is already named.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}\n  help: {}", self.problem, self.remedy)
    }
}

/// The remedy for an unknown name: the nearest of `known`, or else all of them.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let short: String = name.chars().take(64).collect();
    let nearest = known.iter().map(|k| (strsim::damerau_levenshtein(&short, k), k)).min();
    match nearest {
        Some((edits, nearest)) if edits <= 1 + short.len() / 4 => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "remove it".into(),
    }
}
