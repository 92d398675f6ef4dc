//! Guesses how many frames a state is from the goal, by a field and by a known route.

use dashkit::{State, Vec3, math};

use crate::field::{Field, heading};
use crate::merge::mix_cell;
use crate::problem::Problem;
use crate::route::Replay;

/// A known route, by clock frame.
pub(crate) struct Reference {
    pub replay: Replay,
    pub(super) marks: Vec<Mark>,
    /// A key for roughly where it lands.
    pub(super) family: u64,
}

/// A state of the route, once the frozen frames that follow it are over.
pub(super) struct Mark {
    /// How many frames lead to it.
    pub frame: usize,
    pub landings: u8,
    position: Vec3,
    velocity: Vec3,
    /// Its dot product with an offset is the frames that the route takes to go that way.
    pace: Vec3,
    step: Vec3,
    charges: u32,
}

impl Reference {
    pub fn new(problem: &Problem, replay: Replay) -> Self {
        let states = &replay.states.states;
        let is_mark = |frame: &usize| states.get(frame + 1).is_none_or(|next| !next.was_frozen());
        let (mut landings, mut was_grounded) = (0_u8, true);
        let mark = |frame: usize| {
            let (state, last) = (&states[frame], states.len() - 1);
            let step = states[last.min(frame + 1)].position()
                - states[last.min(frame + 1).saturating_sub(1)].position();
            let slowest = problem.speed * problem.game.moveset.dt() * 0.5;
            let pace = step / math::max(step.length_squared(), slowest * slowest);
            let (position, velocity) = (state.position(), state.velocity);
            landings = landings.wrapping_add((state.is_grounded() && !was_grounded).into());
            was_grounded = state.is_grounded();
            Mark {
                frame,
                landings,
                position,
                velocity,
                pace,
                step,
                charges: problem.merger.charges(state),
            }
        };
        let marks: Vec<Mark> = (0..states.len()).filter(is_mark).map(mark).collect();
        let landings = marks.windows(2).filter(|pair| pair[0].landings != pair[1].landings);
        let family =
            landings.fold(0, |key, pair| mix_cell(key, pair[1].position, 0.3 / problem.height));
        Self { replay, marks, family }
    }

    pub fn clock(&self) -> u32 {
        self.replay.clock
    }
}

/// What one search values. All are in frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taste {
    /// Which field.
    pub field: usize,
    /// How far the route counts and the field does not, from 0 to 1.
    pub loyalty: f32,
    /// For each body height from the route.
    pub straying: f32,
    /// For each running speed of difference from the route's velocity.
    pub unlikeness: f32,
    /// How long the present velocity is taken to last.
    pub foresight: f32,
    /// For each running speed of level motion, whichever way.
    pub momentum: f32,
    /// For each charge in hand.
    pub charge: f32,
}

/// What a state hands on to those that follow it.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearing {
    /// The route's nearest mark.
    pub mark: u32,
    /// The frames that its velocity was thought to be worth.
    promise: f32,
    /// Its rating, if it was moving.
    moving: Option<f32>,
}

impl Bearing {
    pub fn at(mark: u32) -> Self {
        Self { mark, promise: 0.0, moving: None }
    }
}

pub(super) struct Guide<'a> {
    pub problem: &'a Problem,
    pub field: &'a Field,
    pub marks: &'a [Mark],
    pub taste: Taste,
}

impl Guide<'_> {
    /// Rates a state that comes `stride` frames after one with bearing `from`. Less is better.
    #[inline]
    pub fn rate(&self, state: &State, from: Bearing, stride: u32) -> (f32, Bearing) {
        let Self { problem, field, taste, .. } = self;
        let (feet, dt) = (state.position(), problem.game.moveset.dt());
        let charges = problem.merger.charges(state);
        let (mut frames, mut bearing) = (0.0, Bearing::at(from.mark + stride));
        if taste.loyalty > 0.0 {
            (frames, bearing.mark) = self.follow(state, charges, from.mark, stride);
        }
        if taste.loyalty < 1.0 {
            // A fast route averages about twice the running speed.
            let (here, per_length) = (field.at(feet), 0.5 / (problem.speed * dt));
            let ahead = field.open(feet + state.velocity * (dt * 2.0)).unwrap_or(here);
            let level = math::level(state.velocity).length() / problem.speed;
            let gain = ((here - ahead) * per_length * 0.5).clamp(-4.0, 4.0);
            bearing.promise = gain * taste.foresight + level * taste.momentum;
            if level == 0.0 {
                // A wind-up or a wall may hold speed for a moment, and give it back.
                bearing.promise = math::max(bearing.promise, from.promise * 0.8);
            }
            let own = here * per_length - bearing.promise - charges as f32 * taste.charge;
            frames = frames * taste.loyalty + own * (1.0 - taste.loyalty);
        }
        if state.velocity != Vec3::ZERO {
            bearing.moving = Some(frames);
        } else if let Some(before) = from.moving.filter(|_| state.active().is_some()) {
            // An ability that starts with a stop has only lost this frame, for all that is known.
            frames = math::min(frames, before + taste.charge * 0.3);
            bearing.mark = from.mark;
        }
        (frames, bearing)
    }

    /// The frames left by way of the best mark within reach, and that mark.
    #[inline]
    fn follow(&self, state: &State, charges: u32, mark: u32, stride: u32) -> (f32, u32) {
        let Self { problem, marks, taste, .. } = self;
        let (feet, last) = (state.position(), marks.len() as u32 - 1);
        let (straying, unlikeness) =
            (taste.straying / problem.height, taste.unlikeness / problem.speed);
        let mut best = (f32::MAX, last);
        for index in mark.min(last)..=last.min(mark + stride * 2 + 2) {
            let mark = &marks[index as usize];
            let offset = feet - mark.position;
            let ahead = offset.dot(mark.pace).clamp(-1.0, 1.0);
            let frames = (last - index) as f32 - ahead
                + (offset - mark.step * ahead).length() * straying
                + (state.velocity - mark.velocity).length() * unlikeness
                + mark.charges.saturating_sub(charges) as f32 * taste.charge;
            if frames < best.0 {
                best = (frames, index);
            }
        }
        best
    }

    /// The way to steer in 3D.
    pub fn heading(&self, state: &State, bearing: Bearing) -> u32 {
        const LOOK_AHEAD: usize = 16;
        let feet = state.position();
        match self.marks.get(bearing.mark as usize + LOOK_AHEAD) {
            _ if self.problem.pad.planar => 0,
            Some(mark) if self.taste.loyalty > 0.5 => heading(mark.position - feet),
            _ => heading(self.field.downhill(feet)),
        }
    }
}
