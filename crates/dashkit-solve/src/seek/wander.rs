//! Random play that looks like a person's: inputs are held, and mostly lead toward the goal.

use dashkit::ability::Trigger;
use dashkit::{Keys, Vec3};
use fastrand::Rng;

use crate::controls::{Control, HEADINGS, Jump, Move, Pad, Steer, keys_of};
use crate::field::heading;
use crate::store::Run;

pub(super) struct Wanderer<'a> {
    pad: &'a Pad,
    pub rng: Rng,
    pub last: Control,
    /// The rest of a double tap, last first.
    queued: Vec<Run>,
    /// In 2D left or right, and in 3D a heading, when it has a way of its own.
    whim: Option<u32>,
    /// How likely it is to use a button besides jump.
    zeal: f32,
}

impl<'a> Wanderer<'a> {
    pub fn new(pad: &'a Pad, seed: u64, last: Control, is_guided: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let whim = (!is_guided || rng.bool()).then(|| rng.u32(..HEADINGS));
        let zeal = [0.1, 0.3, 0.6][rng.u32(..3) as usize];
        Self { pad, rng, last, queued: Vec::new(), whim, zeal }
    }

    /// The next thing to hold. `downhill` gives the way to the goal.
    pub fn next(&mut self, downhill: impl FnOnce() -> Vec3) -> Run {
        let run = self.queued.pop().unwrap_or_else(|| {
            let heading = self.whim.unwrap_or_else(|| heading(downhill()));
            self.choose(heading)
        });
        self.last = run.control;
        run
    }

    fn choose(&mut self, heading: u32) -> Run {
        let Self { pad, rng, .. } = self;
        let uses = !pad.buttons.is_empty() && rng.f32() < self.zeal;
        let button = uses.then(|| pad.buttons[rng.u32(..pad.buttons.len() as u32) as usize]);
        let any = pad.steers[rng.u32(..pad.steers.len() as u32) as usize];
        let steer = match rng.u32(..10) {
            0 => Steer::Keys(Keys::empty()),
            1 | 2 => any,
            3 | 4 if uses => any,
            3 => Steer::Same,
            _ if pad.planar => {
                let side = if heading < HEADINGS / 2 { Keys::RIGHT } else { Keys::LEFT };
                Steer::Keys(if rng.u32(..3) == 0 { side | Keys::UP } else { side })
            }
            _ => Steer::Turn(0),
        };
        let jump =
            [Jump::Up, Jump::Up, Jump::Hold, Jump::Press, Jump::Press][rng.u32(..5) as usize];
        let wanted =
            Move { steer, jump, keep: rng.bool(), press: button.map(|(button, _)| button) };
        let fallbacks = [
            wanted,
            Move { keep: false, ..wanted },
            Move { jump: Jump::Up, ..wanted },
            Move { keep: false, jump: Jump::Up, ..wanted },
            Move { keep: false, jump: Jump::Up, press: None, steer },
        ];
        let base = if pad.planar { 0 } else { heading };
        let control = fallbacks.into_iter().find_map(|choice| pad.make(choice, self.last, base));
        let longest = [4, 12, 20, 36][rng.u32(..4) as usize];
        let run = Run { control: control.unwrap_or_default(), frames: rng.u32(1..=longest) };
        let Some((button, Trigger::DoubleTap)) = button else { return run };
        let up = Control { keys: run.control.keys - keys_of(button), ..run.control };
        self.queued = vec![run, Run { control: up, frames: 1 }];
        Run { frames: 1, ..run }
    }
}
