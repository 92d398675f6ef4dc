//! What kind of line a line is.

use dashkit::Error;

use super::MAX_LINE_BYTES;
use super::command::{self, Command};
use super::input_line::InputLine;

/// One line of a script.
#[derive(Debug)]
pub(super) enum Line<'a> {
    /// A blank line or a breakpoint.
    Nothing,
    /// The text after the `#`.
    Comment(&'a str),
    Input(InputLine),
    Command(Command),
    /// A line that CelesteTAS skips without a word.
    Stray,
}

impl<'a> Line<'a> {
    /// Reads a trimmed line.
    #[inline]
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Ok(match text.as_bytes() {
            bytes if bytes.contains(&0) => {
                return Err(Error::new("this is not a text file", "save the script as UTF-8 text"));
            }
            bytes if bytes.len() >= MAX_LINE_BYTES => {
                let problem = format!("this line is {MAX_LINE_BYTES} bytes or longer");
                return Err(Error::new(problem, "give each input or command a line of its own"));
            }
            [b'0'..=b'9', ..] | [b'-' | b'+' | b'.', b'0'..=b'9', ..] => Self::Input(text.parse()?),
            [] | [b'*', b'*', b'*', ..] => Self::Nothing,
            [b'#', ..] => Self::Comment(text[1..].trim_start()),
            _ => command::parse(text)?.map_or(Self::Stray, Self::Command),
        })
    }
}

/// The trimmed lines of `text`, which may end in LF, CRLF or CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        // Joining files leaves their byte order marks at the starts of lines.
        Some(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'))
    })
}
