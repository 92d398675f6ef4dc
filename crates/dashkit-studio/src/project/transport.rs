//! Who has the character: the player, the tape or nobody.

use dashkit::{Error, Game, Input, Keys};

use super::{Label, Mode, Project, Run, Tape};
use crate::controls::Reading;

/// After death or the goal, presses within this many seconds were meant for the run.
const AFTERMATH: f64 = 0.4;
/// How many times faster than play a held rewind goes.
const REWIND_RATE: f64 = 1.5;

impl Project {
    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64, reading: &Reading) -> Result<(), Error> {
        if reading.rewinds {
            let frames =
                seconds * self.player.speed * REWIND_RATE / f64::from(self.moveset().real_step());
            let owed = self.rewind.unwrap_or(1.0) + frames;
            self.player.seek(self.player.frame().saturating_sub(owed as usize));
            self.rewind = Some(owed.fract());
            return Ok(());
        }
        if self.rewind.take().is_some() {
            self.player.wait();
        }
        let has_ended = self.player.now().state.outcome().is_some();
        self.ended_for = if has_ended { self.ended_for + seconds } else { 0.0 };
        let takes_over = match self.player.mode {
            _ if has_ended => false,
            Mode::Ready => reading.is_active(),
            Mode::Replay => reading.has_begun(),
            Mode::Live | Mode::Paused => false,
        };
        if takes_over {
            self.branch()?;
            self.player.go_live(reading.before);
        } else if self.ended_for > AFTERMATH && reading.pressed().intersects(Keys::BUTTONS) {
            return self.restart();
        }
        let frames = self.player.tape().inputs().len();
        self.player.advance(seconds, &reading.inputs);
        self.label.is_unsaved |= self.player.tape().inputs().len() > frames;
        Ok(())
    }

    /// Makes the playhead the end of the tape. The run that went on from there is shelved.
    fn branch(&mut self) -> Result<(), Error> {
        let (frame, tape) = (self.player.frame(), self.player.tape());
        let is_recorded = tape.is_recorded_from(frame);
        if frame < tape.inputs().len() || !is_recorded {
            let cut = tape.cut(&self.store.files(), frame)?;
            self.shelve();
            if is_recorded {
                self.player.cut(cut);
                self.tape_version += 1;
            } else {
                self.redo(self.setup.clone(), self.moveset().clone(), Some(cut))?;
            }
            // It leaves its file, which saving would otherwise shorten.
            self.label = Label { is_unsaved: true, ..Label::default() };
        }
        self.ghost = None;
        Ok(())
    }

    /// Goes a frame on. Past the end of the run, that frame is recorded with `held`.
    pub fn step(&mut self, held: Input) -> Result<(), Error> {
        let (frame, is_at_end) = (self.player.frame(), self.player.is_at_end());
        self.player.seek(frame + 1);
        if is_at_end && self.player.run().outcome().is_none() {
            self.branch()?;
            self.player.record(held);
            self.label.is_unsaved = true;
        }
        Ok(())
    }

    /// Starts a new run.
    pub fn restart(&mut self) -> Result<(), Error> {
        self.begin(self.setup.clone(), self.opening_lines()?, Label::default())
    }

    /// The game as a new run would find it.
    pub fn starting_game(&self) -> Result<Game, Error> {
        let tape = self.opening_lines()?;
        Ok(Run::play(self.stage(), self.moveset().clone(), &tape)?.game_at(&tape, 0))
    }

    /// An empty tape that starts where this one does.
    pub(super) fn opening_lines(&self) -> Result<Tape, Error> {
        let tape = self.player.tape();
        if tape.script().start().is_some() {
            tape.cut(&self.store.files(), 0)
        } else {
            Ok(Tape::blank())
        }
    }
}
