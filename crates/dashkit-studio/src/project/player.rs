//! The playhead: recording, replaying and scrubbing a run in fixed ticks.

use dashkit::{Game, Input, Keys, Pacer, Vec3};

use super::run::Run;
use super::tape::{MAX_FRAMES, Tape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The clock starts with the player's first input.
    Ready,
    Live,
    Paused,
    Replay,
}

pub struct Player {
    pub mode: Mode,
    /// Game time in a second of real time.
    pub speed: f64,
    tape: Tape,
    run: Run,
    /// The frame that was asked for. A retuning may end the run before it, and the next not.
    wanted: usize,
    now: Game,
    before: Game,
    pacer: Pacer,
}

impl Player {
    pub fn new(tape: Tape, run: Run) -> Self {
        let now = run.game_at(&tape, 0);
        let (before, pacer) = (now.clone(), Pacer::new(now.moveset.real_step()));
        let mode = if run.frames() == 0 { Mode::Ready } else { Mode::Replay };
        Self { mode, speed: 1.0, tape, run, wanted: 0, now, before, pacer }
    }

    /// Puts another run under the playhead, and returns the old one.
    pub fn swap(&mut self, tape: Option<Tape>, run: Run) -> Run {
        let old = std::mem::replace(&mut self.run, run);
        if let Some(tape) = tape {
            self.tape = tape;
        }
        self.look_up();
        self.pacer = Pacer::new(self.now.moveset.real_step());
        if matches!(self.mode, Mode::Live | Mode::Ready) {
            self.wait();
        }
        old
    }

    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn frame(&self) -> usize {
        self.wanted.min(self.run.frames())
    }

    pub fn is_at_end(&self) -> bool {
        self.wanted >= self.run.frames()
    }

    pub fn is_running(&self) -> bool {
        matches!(self.mode, Mode::Live | Mode::Replay)
    }

    /// The game at the playhead.
    pub fn now(&self) -> &Game {
        &self.now
    }

    /// The game a tick earlier.
    pub fn before(&self) -> &Game {
        &self.before
    }

    /// The input that led from [`Player::before`] to [`Player::now`].
    pub fn input(&self) -> Input {
        self.frame().checked_sub(1).map_or_else(Input::default, |at| self.tape.inputs()[at])
    }

    /// How far from [`Player::before`] to [`Player::now`] to draw.
    pub fn fraction(&self) -> f32 {
        if self.is_running() { self.pacer.fraction() } else { 1.0 }
    }

    /// Where to draw the feet.
    pub fn position(&self) -> Vec3 {
        self.before.state.position().lerp(self.now.state.position(), self.fraction())
    }

    /// Pauses on a frame.
    pub fn seek(&mut self, frame: usize) {
        (self.mode, self.wanted) = (Mode::Paused, frame.min(self.run.frames()));
        self.look_up();
    }

    fn look_up(&mut self) {
        self.now = self.run.game_at(&self.tape, self.frame());
        self.before = self.run.game_at(&self.tape, self.frame().saturating_sub(1));
    }

    /// Waits for the player to take over, if there is a character left to play.
    pub fn wait(&mut self) {
        self.mode = if self.now.state.outcome().is_some() { Mode::Paused } else { Mode::Ready };
    }

    /// Replays from the playhead, or from the start if that is at the end.
    pub fn replay(&mut self) {
        self.seek(if self.is_at_end() { 0 } else { self.frame() });
        self.mode = Mode::Replay;
    }

    /// Makes the playhead the end of a tape whose later frames are all recorded ones.
    pub fn cut(&mut self, tape: Tape) {
        self.wanted = self.frame();
        self.run.cut(&self.tape, self.wanted);
        self.tape = tape;
    }

    /// Starts recording at the end of the tape. `held` was down before this frame's inputs.
    pub fn go_live(&mut self, held: Input) {
        self.pacer = Pacer::new(self.now.moveset.real_step());
        // A key that the tape ends holding must come up before it counts as pressed again.
        let last = self.input();
        self.pacer.latch.feed(last);
        self.pacer.latch.take();
        self.pacer.latch.feed(held);
        (self.mode, self.wanted) = (Mode::Live, self.frame());
        self.before.clone_from(&self.now);
    }

    /// Runs the ticks that are due. `inputs` is what was held after each change in this frame.
    pub fn advance(&mut self, seconds: f64, inputs: &[Input]) {
        if !self.is_running() {
            return;
        }
        inputs.iter().for_each(|input| self.pacer.latch.feed(input));
        self.pacer.frame(seconds * self.speed, inputs.last().copied().unwrap_or_default());
        while let Some(input) = self.pacer.next_tick(Vec3::ZERO) {
            match self.mode {
                Mode::Live if self.changes_nothing(&input) => self.before.clone_from(&self.now),
                Mode::Live => self.record(input),
                Mode::Replay if self.is_at_end() => self.wait(),
                Mode::Replay => self.move_on(),
                Mode::Ready | Mode::Paused => {}
            }
        }
    }

    /// Standing still in a still scene is not recorded, so a run stays short while its player
    /// reads or tunes.
    fn changes_nothing(&self, input: &Input) -> bool {
        input.keys == Keys::empty() && input.stick.magnitude() == 0.0 && {
            let mut next = self.now.clone();
            next.step(input);
            next.state == self.now.state && next.scene.words() == self.now.scene.words()
        }
    }

    /// Adds a frame at the end of the tape, where the playhead must be.
    pub fn record(&mut self, input: Input) {
        self.tape.push(input);
        self.run.extend(&input);
        self.move_on();
        if self.run.outcome().is_some() || self.run.frames() >= MAX_FRAMES {
            self.mode = Mode::Paused;
        }
    }

    fn move_on(&mut self) {
        self.wanted = self.frame() + 1;
        self.before = std::mem::replace(&mut self.now, self.run.game_at(&self.tape, self.wanted));
    }
}
