//! Writing scripts: from inputs, and tidying text.

use std::fmt::Write;

use dashkit::{Camera, Error, Input};

use super::input_line::InputLine;
use super::line::{Line, lines};

/// The longest line that the CelesteTAS editor keeps.
const LONGEST_LINE: u32 = 9999;

/// A script that plays exactly these inputs, one to a frame.
///
/// ```
/// use dashkit::{Input, Keys};
///
/// let [run, jump] = [Keys::RIGHT, Keys::RIGHT | Keys::JUMP].map(Input::from);
/// assert_eq!(dashkit_formats::script::write([run, run, jump]), "   2,R\n   1,R,J\n");
/// ```
pub fn write(inputs: impl IntoIterator<Item = Input>) -> String {
    let (mut text, mut camera) = (String::new(), Camera::default());
    let mut inputs = inputs.into_iter().peekable();
    while let Some(input) = inputs.next() {
        let mut frames = 1;
        while frames < LONGEST_LINE && inputs.next_if_eq(&input).is_some() {
            frames += 1;
        }
        if input.camera != camera {
            camera = input.camera;
            _ = match [camera.yaw(), camera.pitch()] {
                [yaw, 0.0] => writeln!(text, "Camera,{yaw}"),
                [yaw, pitch] => writeln!(text, "Camera,{yaw},{pitch}"),
            };
        }
        _ = writeln!(text, "{}", InputLine { frames, actions: input.into() });
    }
    text
}

/// A script's text with its input lines in the strict form, other lines trimmed, and LF endings.
/// No line is added, removed or joined, since other scripts may `Read` this one by line number.
pub fn format(text: &str) -> Result<String, Error> {
    let mut tidy = String::with_capacity(text.len());
    for (index, line) in lines(text).enumerate() {
        _ = match Line::parse(line).map_err(|error| error.at_line(index + 1))? {
            Line::Input(input) => writeln!(tidy, "{input}"),
            _ => writeln!(tidy, "{line}"),
        };
    }
    Ok(tidy)
}
