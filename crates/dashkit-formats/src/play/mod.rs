//! Playing a script in a level.
//!
//! ```
//! use dashkit::{Moveset, Outcome};
//! use dashkit_formats::level::{Course, Level};
//! use dashkit_formats::play::play;
//! use dashkit_formats::script::Script;
//!
//! let course = Course::named("precision").unwrap();
//! let moveset = Moveset::preset(course.preset)?;
//! let stage = Level::from_toml(course.level)?.stage(&moveset)?;
//! let mut game = stage.game(moveset)?;
//! let report = play(&stage, &mut game, &Script::parse("route", course.script)?)?;
//! assert_eq!(report.outcome, Some(Outcome::Goal));
//! # Ok::<(), dashkit::Error>(())
//! ```

mod caveats;
mod start;
mod tuning;

use std::fmt;

use caveats::Lookout;
use dashkit::{Error, Event, Game, Input, Keys, MoverKind, Outcome};
use serde_json::{Value, json};
pub use start::open_level;
pub(crate) use start::place;
use tuning::Tuning;

use crate::level::Stage;
use crate::script::{self, Script, Setting, Step, Steps};

/// Plays `script` until it ends, the goal is reached or the character dies.
pub fn play(stage: &Stage, game: &mut Game, script: &Script) -> Result<Report, Error> {
    Playback::new(stage, game, script).finish(game)
}

/// [`play`], showing each frame to `see`.
pub fn watch(
    stage: &Stage,
    game: &mut Game,
    script: &Script,
    mut see: impl FnMut(&Frame),
) -> Result<Report, Error> {
    let mut playback = Playback::new(stage, game, script);
    while let Some(frame) = playback.advance(game)? {
        see(&frame);
    }
    Ok(playback.report(game))
}

/// A frame that has just been played.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Its number, from 1.
    pub number: u64,
    /// What was held.
    pub input: &'a Input,
    /// The game after it.
    pub game: &'a Game,
    /// What happened in it.
    pub events: &'a [Event],
}

/// A script being played a frame at a time.
pub struct Playback<'a> {
    stage: &'a Stage,
    steps: Steps<'a>,
    input: Input,
    /// How many more frames hold `input`.
    held_for: u32,
    frames: u64,
    frozen_frames: u64,
    keys_used: Keys,
    tuning: Tuning,
    lookout: Lookout<'a>,
}

impl<'a> Playback<'a> {
    /// Gets ready to play `script` in a game made from `stage`. If the stage's spawn is the place
    /// that a `console load` gives, the character also gets that command's fractions and speed.
    pub fn new(stage: &'a Stage, game: &mut Game, script: &'a Script) -> Self {
        start::apply(stage, game, script);
        Self {
            stage,
            steps: script.steps(),
            input: Input::default(),
            held_for: 0,
            frames: 0,
            frozen_frames: 0,
            keys_used: Keys::empty(),
            tuning: Tuning::default(),
            lookout: Lookout::new(stage, game),
        }
    }

    /// Plays a frame, unless the run is over. Fails at a command that dashkit does not model.
    #[inline]
    pub fn advance<'g>(&'g mut self, game: &'g mut Game) -> Result<Option<Frame<'g>>, Error> {
        if !self.prepare(game)? {
            return Ok(None);
        }
        self.step(game);
        Ok(Some(Frame { number: self.frames, input: &self.input, game, events: game.events() }))
    }

    /// Plays the rest of the run.
    pub fn finish(mut self, game: &mut Game) -> Result<Report, Error> {
        while self.prepare(game)? {
            self.step(game);
        }
        Ok(self.report(game))
    }

    /// Goes on to the next input if it is due. Returns whether there is a frame to play.
    #[inline(always)]
    fn prepare(&mut self, game: &mut Game) -> Result<bool, Error> {
        if game.state.outcome().is_some() {
            return Ok(false);
        }
        while self.held_for == 0 {
            match self.steps.next() {
                Some(Step::Hold { frames, input }) => {
                    (self.held_for, self.input) = (frames, input);
                    self.keys_used |= input.keys;
                }
                Some(Step::Set(setting)) => self.set(game, setting)?,
                Some(Step::Unmodelled(name)) => {
                    return Err(self.steps.locate(script::unmodelled(name)));
                }
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn step(&mut self, game: &mut Game) {
        game.step(self.input);
        self.held_for -= 1;
        self.frames += 1;
        self.frozen_frames += u64::from(game.state.was_frozen());
        self.lookout.check(game, self.frames);
    }

    #[cold]
    fn set(&mut self, game: &mut Game, setting: Setting) -> Result<(), Error> {
        match setting {
            Setting::Speed(speed) => start::set_speed(self.stage, game, speed),
            _ => {
                let tuned = self.tuning.change(&game.moveset, setting);
                game.moveset = tuned.map_err(|Error { problem, remedy, .. }| {
                    let problem = format!("this setting does not suit the moveset: {problem}");
                    self.steps.locate(Error::new(problem, remedy))
                })?;
            }
        }
        Ok(())
    }

    /// The run so far.
    pub fn report(&self, game: &Game) -> Report {
        let mut caveats = self.lookout.caveats();
        if let Some(Error { file, line, problem, .. }) = self.steps.approximation() {
            caveats.push(format!(
                "{}:{}: {problem}",
                file.as_deref().unwrap_or(""),
                line.unwrap_or(0)
            ));
        }
        if self.keys_used.contains(Keys::PAUSE) && game.moveset.mover() == MoverKind::Pixel {
            caveats.push("`S` was held, and Celeste's pause menu is not modelled".into());
        }
        let units = self.stage.units;
        let in_level = |engine| units.to_level(engine)[..if units.planar { 2 } else { 3 }].to_vec();
        Report {
            outcome: game.state.outcome(),
            frames: self.frames,
            clock_frames: self.frames - self.frozen_frames,
            position: in_level(game.state.exact_position()),
            velocity: in_level(game.state.velocity.as_dvec3().to_array()),
            hash: game.hash(),
            caveats,
        }
    }
}

/// How a run went. Prints as a phrase, such as `reached the goal on frame 92 (80 on the clock)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// `None` if the script ended first.
    pub outcome: Option<Outcome>,
    /// The frames played.
    pub frames: u64,
    /// Those that were not frozen.
    pub clock_frames: u64,
    /// Where the feet ended, in the level's coordinates: two numbers in 2D and three in 3D.
    pub position: Vec<f64>,
    /// The last velocity, likewise.
    pub velocity: Vec<f64>,
    /// The game's hash after the last frame.
    pub hash: u64,
    /// Each thing that dashkit does not model and that could have changed the run.
    pub caveats: Vec<String>,
}

impl Report {
    /// Whether nothing unmodelled could have changed the run.
    pub fn is_exact(&self) -> bool {
        self.caveats.is_empty()
    }

    /// The object that `dashkit run --json` prints.
    pub fn to_json(&self) -> Value {
        let outcome = match self.outcome {
            Some(Outcome::Goal) => "goal",
            Some(Outcome::Died) => "died",
            None => "ended",
        };
        json!({
            "outcome": outcome,
            "frames": self.frames,
            "clock_frames": self.clock_frames,
            "position": self.position,
            "velocity": self.velocity,
            // As a number it would lose digits in JavaScript.
            "hash": format!("{:016x}", self.hash),
            "exact": self.is_exact(),
            "caveats": self.caveats,
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = match self.outcome {
            Some(Outcome::Goal) => "reached the goal",
            Some(Outcome::Died) => "died",
            None => "ended",
        };
        write!(f, "{outcome} on frame {}", self.frames)?;
        if self.clock_frames != self.frames {
            write!(f, " ({} on the clock)", self.clock_frames)?;
        }
        f.write_str(if self.is_exact() { "" } else { ", not exact" })
    }
}
