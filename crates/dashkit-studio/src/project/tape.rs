//! The inputs of a run: a script as its author wrote it, and then what was recorded after it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dashkit::{Camera, Error, Input};
use dashkit_formats::files::Files;
use dashkit_formats::script::{self, Script, Step};

/// The longest run, in frames: over four hours at 60 Hz.
pub const MAX_FRAMES: usize = 1_000_000;

#[derive(Clone)]
pub struct Tape {
    /// Names it in errors, and says where its `Read` commands look.
    name: PathBuf,
    text: Arc<str>,
    script: Arc<Script>,
    /// The script's frames, and then the recorded ones.
    inputs: Vec<Input>,
}

impl Tape {
    pub fn blank() -> Self {
        Self::parse(&Files::memory(), Path::new("run.tas"), "").expect("nothing is a sound script")
    }

    pub fn parse(files: &Files, name: &Path, text: &str) -> Result<Self, Error> {
        let script = Script::parse_in(files, name, text)?;
        if script.frames() > MAX_FRAMES as u64 {
            let problem = format!("the studio plays at most {MAX_FRAMES} frames");
            return Err(Error::new(problem, "play it with `dashkit run`").in_file(name.display()));
        }
        let mut inputs = Vec::new();
        for step in script.steps() {
            match step {
                Step::Hold { frames, input } => {
                    inputs.resize(inputs.len() + frames as usize, input)
                }
                Step::Set(_) => {}
                Step::Unmodelled(_) => break,
            }
        }
        Ok(Self { name: name.into(), text: text.into(), script: script.into(), inputs })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// How many of the inputs are the script's.
    pub fn scripted(&self) -> usize {
        self.inputs.len().min(self.script.frames() as usize)
    }

    pub fn push(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// A script that plays all of it.
    pub fn text(&self) -> String {
        continued(&self.text, &self.inputs, self.scripted())
    }

    /// Whether [`Tape::cut`] at this frame leaves the script's text alone.
    pub fn is_recorded_from(&self, frame: usize) -> bool {
        frame as u64 >= self.script.frames() && self.script.unmodelled().is_empty()
    }

    /// Its first `frames` frames, with the script's own lines and comments as far as they fit.
    pub fn cut(&self, files: &Files, frames: usize) -> Result<Self, Error> {
        let inputs = &self.inputs[..frames.min(self.inputs.len())];
        if self.is_recorded_from(frames) {
            return Ok(Self { inputs: inputs.into(), ..self.clone() });
        }
        let lines: Vec<&str> = self.text.split_inclusive('\n').collect();
        let (mut kept, mut retreat) = (self.lines_before(frames).min(lines.len()), 1);
        // The cut may fall inside a `Repeat`, whose rounds so far are then written out.
        loop {
            let head = lines[..kept].concat();
            match Self::parse(files, &self.name, &head) {
                Ok(tape) if inputs.starts_with(&tape.inputs) && tape.is_recorded_from(frames) => {
                    let text = continued(&head, inputs, tape.inputs.len());
                    return Self::parse(files, &self.name, &text);
                }
                Err(error) if kept == 0 => return Err(error),
                _ => (kept, retreat) = (kept.saturating_sub(retreat), retreat + retreat / 8 + 1),
            }
        }
    }

    /// How many of the text's lines come before the one that plays the frame after `frames`.
    fn lines_before(&self, frames: usize) -> usize {
        let (mut steps, mut played) = (self.script.steps(), 0);
        for step in steps.by_ref() {
            match step {
                Step::Hold { frames, .. } => played += frames as usize,
                Step::Set(_) => {}
                Step::Unmodelled(_) => break,
            }
            if played > frames {
                break;
            }
        }
        let Error { file, line, .. } = steps.locate(Error::new("", ""));
        let is_own = file.is_some_and(|file| Path::new(&file) == self.name);
        line.filter(|_| is_own).map_or(usize::MAX, |line| line.saturating_sub(1))
    }
}

/// `head`, which plays the first `scripted` inputs, and lines for the rest.
fn continued(head: &str, inputs: &[Input], scripted: usize) -> String {
    let (before, rest) = inputs.split_at(scripted);
    let mut text = head.to_owned();
    let Some(first) = rest.first() else { return text };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    // The new lines are written for the modes that a script starts in.
    let commands = head.to_lowercase();
    let sets = |name| commands.lines().any(|line| line.trim_start().starts_with(name));
    if sets("analogmode") {
        text.push_str("AnalogMode,Ignore\n");
    }
    let turned = sets("camera") || before.last().is_some_and(|i| i.camera != Camera::default());
    if turned && first.camera == Camera::default() {
        text.push_str("Camera,0\n");
    }
    text + &script::write(rest.iter().copied())
}
