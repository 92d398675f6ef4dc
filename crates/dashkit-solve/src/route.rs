//! Routes: replaying them, tidying them and measuring how much lateness they forgive.

use dashkit::{Input, Keys, Outcome, Vec3};

use crate::controls::Control;
use crate::problem::{Player, Problem};
use crate::store::Store;

/// How long the last input stays held while a mistimed run catches up.
pub(crate) const GRACE: u32 = 60;

/// Inputs that have been replayed from the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The input on each frame. A forgiving route has more than `frames`, for arriving late.
    pub inputs: Vec<Input>,
    /// Where the feet are at the start and after each frame.
    pub path: Vec<Vec3>,
    /// The frames until it is over.
    pub frames: u32,
    /// Those that are not frozen. This is what the search makes least.
    pub clock_frames: u32,
}

/// How exactly a route's inputs must be timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slack {
    /// Any one input change can come up to this many frames early or late. Zero is frame-perfect.
    pub frames: u32,
    /// The frame, from 1, of the first change that forgives no more. `None` if the measuring
    /// stopped at `frames` with no such change.
    pub tightest: Option<u32>,
}

/// Controls with the state before each frame, and after the last.
#[derive(Clone)]
pub(crate) struct Replay {
    pub controls: Vec<Control>,
    pub states: Store,
    pub clock: u32,
    pub outcome: Option<Outcome>,
}

impl Replay {
    /// Plays `controls` from the start, and drops those that come after the run is over.
    pub fn new(problem: &Problem, mut controls: Vec<Control>) -> Self {
        let mut player = Player::new(problem);
        let (mut states, mut outcome) = (Store::of(&player), None);
        for control in &controls {
            outcome = player.step(*control);
            states.push(&player);
            if outcome.is_some() {
                break;
            }
        }
        controls.truncate(states.len() - 1);
        let clock = counted(&states.states[1..]);
        Self { controls, states, clock, outcome }
    }

    pub fn finishes(&self) -> bool {
        self.outcome == Some(Outcome::Goal)
    }

    /// The route, with its last input held for `tail` more frames.
    pub fn route(&self, problem: &Problem, tail: u32) -> Route {
        let frames = self.controls.len();
        let inputs =
            (0..frames + tail as usize).map(|frame| problem.pad.input(self.control(frame)));
        Route {
            inputs: inputs.collect(),
            path: self.states.states.iter().map(|state| state.position()).collect(),
            frames: frames as u32,
            clock_frames: self.clock,
        }
    }

    /// The control on a frame. The last one stays held.
    fn control(&self, frame: usize) -> Control {
        self.controls.get(frame).or(self.controls.last()).copied().unwrap_or_default()
    }

    /// Plays with `control` held through `frames`. Gives the frame after which that run is at the
    /// goal or is back on this one, unless it has done neither `late` frames after the end.
    fn vary(
        &self,
        player: &mut Player,
        frames: Frames,
        control: Control,
        late: u32,
    ) -> Option<usize> {
        self.states.load(frames.start, player);
        for frame in frames.start..self.controls.len() + late as usize {
            let held = if frames.contains(&frame) { control } else { self.control(frame) };
            if let Some(outcome) = player.step(held) {
                return (outcome == Outcome::Goal).then_some(frame);
            }
            if frame >= frames.end
                && frame < self.controls.len()
                && self.states.is(frame + 1, player)
            {
                return Some(frame);
            }
        }
        None
    }

    /// Measures the slack, up to `most` frames.
    pub fn slack(&self, player: &mut Player, most: u32) -> Slack {
        let controls = &self.controls;
        let changes = || (1..controls.len()).filter(|&at| controls[at] != controls[at - 1]);
        for by in 1..=most as usize {
            let mut works = |frames, control| self.vary(player, frames, control, GRACE).is_some();
            let tight = changes().find(|&at| {
                !works(at.saturating_sub(by)..at, controls[at])
                    || !works(at..at + by, controls[at - 1])
            });
            if let Some(at) = tight {
                return Slack { frames: by as u32 - 1, tightest: Some(at as u32 + 1) };
            }
        }
        Slack { frames: most, tightest: None }
    }

    /// Joins lines and drops keys wherever the route gets no slower, within some ticks.
    pub fn tidy(&mut self, problem: &Problem, ticks: u64) {
        let mut player = Player::new(problem);
        for joining in [true, false, true] {
            let mut start = 0;
            while start < self.controls.len() && player.ticks < ticks {
                let own = self.controls[start];
                let end = start + self.controls[start..].iter().take_while(|c| **c == own).count();
                let choices = if joining {
                    let neighbours = start.checked_sub(1).into_iter().chain([end]);
                    neighbours.filter_map(|frame| self.controls.get(frame).copied()).collect()
                } else {
                    plainer(own)
                };
                let changed =
                    choices.into_iter().any(|to| self.change(&mut player, start..end, to));
                if joining || !changed {
                    start = end;
                }
            }
        }
    }

    /// Holds `control` through `frames`, if that reaches the goal no later.
    fn change(&mut self, player: &mut Player, frames: Frames, control: Control) -> bool {
        let Some(last) = self.vary(player, frames.clone(), control, 0) else { return false };
        let mut controls = self.controls.clone();
        controls[frames.clone()].fill(control);
        let mut states = Store::default();
        self.states.load(frames.start, player);
        for control in &controls[frames.start..=last] {
            player.step(*control);
            states.push(player);
        }
        let ends = player.state.outcome().is_some();
        let replaced =
            &self.states.states[frames.start + 1..if ends { self.states.len() } else { last + 2 }];
        let (before, after) = (counted(replaced), counted(&states.states));
        if after > before {
            return false;
        }
        for index in 0..states.len() {
            states.load(index, player);
            self.states.set(frames.start + 1 + index, player);
        }
        if ends {
            controls.truncate(last + 1);
            self.states.truncate(last + 2);
        }
        (self.controls, self.clock) = (controls, self.clock + after - before);
        true
    }
}

type Frames = std::ops::Range<usize>;

fn counted(states: &[dashkit::State]) -> u32 {
    states.iter().filter(|state| !state.was_frozen()).count() as u32
}

/// The control with one key fewer, or with a button's first key for its second.
fn plainer(control: Control) -> Vec<Control> {
    let seconds = [
        (Keys::JUMP_2, Keys::JUMP),
        (Keys::DASH_2, Keys::DASH),
        (Keys::CROUCH_DASH_2, Keys::CROUCH_DASH),
        (Keys::GRAB_2, Keys::GRAB),
    ];
    let swaps = seconds.into_iter().filter(|(second, _)| control.keys.contains(*second));
    let swapped = swaps.map(|(second, first)| (control.keys - second) | first);
    // Letting go of left or right for a few frames seldom matters, and only adds lines.
    let dropped = (control.keys - Keys::LEFT - Keys::RIGHT).iter().map(|key| control.keys - key);
    dropped.chain(swapped).map(|keys| Control { keys, ..control }).collect()
}
