//! A tape as it plays out: what to draw for each frame, and a quick way back to any of them.

use dashkit::{AbilityId, Error, Event, Game, Input, Moveset, Outcome, Vec3};
use dashkit_formats::level::Stage;
use dashkit_formats::play::Playback;
use dashkit_formats::script::Step;

use super::tape::Tape;

/// The most ticks between two keyframes, and so the most that a seek plays.
const KEYFRAME_GAP: usize = 64;

/// Cues that ask for a sound or the like, and name no technique.
const EFFECTS: [&str; 2] = ["sound", "fire"];

/// What the trail and the plots show of one frame.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Vec3,
    pub speed: f32,
    /// The body's.
    pub height: f32,
    pub ability: Option<AbilityId>,
    /// A technique that happened on this frame, such as `hyper`.
    pub technique: Option<&'static str>,
    /// The frames so far that were not frozen.
    pub clock: u32,
}

pub struct Run {
    /// The start, and then each frame.
    samples: Vec<Sample>,
    keyframes: Vec<(usize, Game)>,
    last: Game,
    /// Why the script stopped early, or may differ from its own game.
    pub caveats: Vec<String>,
}

impl Run {
    /// Plays `tape` until it ends, the goal is reached or the character dies.
    pub fn play(stage: &Stage, moveset: Moveset, tape: &Tape) -> Result<Self, Error> {
        let mut game = stage.game(moveset)?;
        let mut playback = Playback::new(stage, &mut game, tape.script());
        let mut run = Self {
            samples: Vec::with_capacity(tape.inputs().len() + 1),
            keyframes: vec![(0, game.clone())],
            last: game,
            caveats: Vec::new(),
        };
        run.samples.push(sample(&run.last, 0));
        // A seek plays inputs alone, so it must never have to cross a `Set`.
        let mut settings = frames_with_settings(tape).peekable();
        let stop = loop {
            let mut is_set = false;
            while settings.next_if_eq(&run.frames()).is_some() {
                is_set = true;
            }
            match playback.advance(&mut run.last).map(|frame| frame.is_some()) {
                Ok(true) => run.note(is_set),
                stop => break stop,
            }
        };
        run.keyframes.push((run.frames(), run.last.clone()));
        run.caveats = playback.report(&run.last).caveats;
        match stop {
            Ok(_) => tape.inputs()[tape.scripted()..].iter().for_each(|input| run.extend(input)),
            Err(error) => run.caveats.push(error.to_string()),
        }
        Ok(run)
    }

    /// Plays one more frame, unless the run is over.
    pub fn extend(&mut self, input: &Input) {
        if self.outcome().is_none() {
            self.last.step(input);
            self.note(false);
        }
    }

    fn note(&mut self, needs_keyframe: bool) {
        let clock = self.samples[self.frames()].clock + u32::from(!self.last.state.was_frozen());
        self.samples.push(sample(&self.last, clock));
        if needs_keyframe || self.frames().is_multiple_of(KEYFRAME_GAP) {
            self.keyframes.push((self.frames(), self.last.clone()));
        }
    }

    /// Forgets every frame after this one.
    pub fn cut(&mut self, tape: &Tape, frame: usize) {
        self.last = self.game_at(tape, frame);
        self.samples.truncate(frame + 1);
        self.keyframes.retain(|(at, _)| *at <= frame);
    }

    /// The game after this many frames.
    pub fn game_at(&self, tape: &Tape, frame: usize) -> Game {
        if frame >= self.frames() {
            return self.last.clone();
        }
        let (start, game) = &self.keyframes[self.keyframes.partition_point(|k| k.0 <= frame) - 1];
        let mut game = game.clone();
        tape.inputs()[*start..frame].iter().for_each(|input| _ = game.step(input));
        game
    }

    pub fn frames(&self) -> usize {
        self.samples.len() - 1
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.last.state.outcome()
    }
}

/// For each `Set`, how many frames come before it.
fn frames_with_settings(tape: &Tape) -> impl Iterator<Item = usize> {
    let mut played = 0;
    tape.script().steps().filter_map(move |step| match step {
        Step::Hold { frames, .. } => {
            played += frames as usize;
            None
        }
        _ => Some(played),
    })
}

fn sample(game: &Game, clock: u32) -> Sample {
    let technique = game.events().iter().find_map(|event| match *event {
        Event::Jumped { kind } if kind != "jump" => Some(kind),
        Event::Cue { name, .. } if !EFFECTS.contains(&name) => Some(name),
        _ => None,
    });
    let state = &game.state;
    Sample {
        position: state.position(),
        speed: state.velocity.length(),
        height: game.moveset.body_of(state).height,
        ability: state.active(),
        technique,
        clock,
    }
}
