//! Results go to stdout and everything else to stderr. A reader that leaves early is no fault.

use std::fmt::Display;
use std::io::{self, Write};

use dashkit::Error;

/// Prints a result, and ends its last line.
pub fn print(result: impl Display) -> Result<(), Error> {
    let mut text = result.to_string();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    written(io::stdout().write_all(text.as_bytes()))
}

/// The outcome of a write to stdout.
pub fn written(result: io::Result<()>) -> Result<(), Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(
            format!("cannot write the output: {}", error.kind()),
            "send it somewhere that has room",
        )),
        _ => Ok(()),
    }
}

/// Prints progress, or a remark.
pub fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// `1 frame` or `2 frames`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
