//! Lanes that each run one beam search after another, in step with each other.

mod beam;
mod branch;
mod guide;
mod plans;
mod shadows;

use std::sync::Arc;

use beam::{Beam, Ending};
use branch::Branching;
use fastrand::Rng;
pub(crate) use guide::Reference;
use plans::{Aim, Limits};

use crate::controls::Control;
use crate::field::Field;
use crate::options::Options;
use crate::problem::{Player, Problem};
use crate::route::Replay;
use crate::workers::Workers;

/// A lane's ticks in one round, on the pixel mover.
const TURN: u64 = 16_000;

/// What the lanes start from.
pub(crate) enum Lead<'a> {
    /// The best route so far.
    Route(&'a Arc<Reference>),
    /// A route that does not forgive enough.
    Unforgiving(&'a Arc<Reference>),
    /// Ways to places short of the goal.
    Ways(&'a mut dyn FnMut() -> Vec<Control>),
}

/// What a round gave.
#[derive(Default)]
pub(crate) struct Harvest {
    pub routes: Vec<Arc<Reference>>,
    /// Ways that fall short.
    pub ways: Vec<Vec<Control>>,
}

struct Lane {
    rng: Rng,
    branching: Branching,
    beam: Option<Beam>,
    /// A route that this lane works on apart from the rest, or a forgiving way that falls short.
    own: Option<Arc<Reference>>,
    /// Searches since `own` last got faster.
    failures: u32,
    ending: Option<Ending>,
    ticks: u64,
}

pub(crate) struct Lanes {
    lanes: Vec<Lane>,
    /// How many have had their turn in this round.
    turns: usize,
    forgiving: u32,
    memory: u64,
    /// Ticks spent on improving, and how many of them had been when the best last got faster.
    spent: u64,
    improved: (u64, u32),
}

impl Lanes {
    pub fn new(options: &Options, rng: &mut Rng, memory: u64) -> Self {
        let lane = |_| Lane {
            rng: rng.fork(),
            branching: Branching::default(),
            beam: None,
            own: None,
            failures: 0,
            ending: None,
            ticks: 0,
        };
        let lanes: Vec<Lane> = (0..options.lanes.clamp(1, 1024)).map(lane).collect();
        let memory = memory / lanes.len() as u64;
        Self { lanes, turns: 0, forgiving: options.forgiving, memory, spent: 0, improved: (0, 0) }
    }

    pub fn are_in_mid_round(&self) -> bool {
        self.turns > 0
    }

    /// Drops what the lanes were doing, when the search has moved on to another aim.
    pub fn restart(&mut self) {
        self.lanes.iter_mut().for_each(|lane| (lane.beam, lane.own) = (None, None));
        self.spent = 0;
    }

    /// Plays a round, or on one thread a lane's part of it. Returns the ticks spent.
    pub fn advance(
        &mut self,
        problem: &Problem,
        fields: &[Field],
        workers: &Workers,
        lead: Lead,
    ) -> (u64, Harvest) {
        let is_improving = matches!(lead, Lead::Route(_));
        let is_softening = matches!(lead, Lead::Unforgiving(_));
        if self.turns == 0 {
            self.assign(problem, fields, lead);
        }
        let end = if workers.are_several() { self.lanes.len() } else { self.turns + 1 };
        let playing = &mut self.lanes[self.turns..end];
        workers.each(playing, |lane| {
            let mut player = Player::new(problem);
            if let Some(beam) = &mut lane.beam {
                lane.ending =
                    beam.advance(&mut player, fields, &mut lane.branching, problem.worth(TURN));
            }
            lane.ticks += player.ticks;
        });
        let ticks = playing.iter_mut().map(|lane| std::mem::take(&mut lane.ticks)).sum();
        self.spent += ticks;
        self.turns = end % self.lanes.len();
        let mut harvest = Harvest::default();
        for lane in self.lanes.iter_mut().filter(|_| self.turns == 0) {
            let reference =
                |controls| Arc::new(Reference::new(problem, Replay::new(problem, controls)));
            let Some(ending) = lane.ending.take() else { continue };
            let plan = lane.beam.take().map(|beam| beam.plan);
            lane.failures += 1;
            match ending {
                Ending::Goal(controls) => {
                    let route = reference(controls);
                    if lane.own.as_ref().is_none_or(|own| route.clock() < own.clock()) {
                        lane.failures = 0;
                    }
                    if lane.own.as_ref().is_none_or(|own| route.clock() <= own.clock()) {
                        lane.own = Some(route.clone());
                    }
                    harvest.routes.push(route);
                }
                Ending::Short(controls) if is_softening => lane.own = Some(reference(controls)),
                Ending::Short(controls) if !is_improving => harvest.ways.push(controls),
                Ending::Short(_) => {}
            }
        }
        (ticks, harvest)
    }

    /// Gives each idle lane a search.
    fn assign(&mut self, problem: &Problem, fields: &[Field], mut lead: Lead) {
        let count = self.lanes.len() as u64;
        if let Lead::Route(best) = lead
            && best.clock() != self.improved.1
        {
            self.improved = (self.spent, best.clock());
        }
        // Searches grow with the time spent, so that the first are quick and the later ones wide.
        let ticks = problem.worth(100_000) + self.spent / (count * 16);
        let is_stuck = self.spent - self.improved.0 > ticks * count * 2;
        for (index, lane) in
            self.lanes.iter_mut().enumerate().filter(|(_, lane)| lane.beam.is_none())
        {
            let (reference, aim) = match &mut lead {
                Lead::Route(best) => {
                    let is_apart = is_stuck && index % 4 >= 1 && self.forgiving == 0;
                    if is_apart && lane.failures > 4 || self.spent == 0 && index % 2 == 0 {
                        (lane.own, lane.failures) = (None, 0);
                    } else if !is_apart {
                        lane.own = Some(Arc::clone(best));
                    }
                    match &lane.own {
                        Some(own) => (own.clone(), Aim::Shorten(own.clock())),
                        None => (Arc::clone(best), Aim::Afresh(best.clock())),
                    }
                }
                Lead::Unforgiving(route) => match lane.own.take().filter(|_| lane.rng.bool()) {
                    Some(way) => (way.clone(), Aim::Extend(way.clock())),
                    None => (Arc::clone(route), Aim::Soften(route.clock())),
                },
                Lead::Ways(next) => {
                    let way = Reference::new(problem, Replay::new(problem, next()));
                    let aim = Aim::Extend(way.clock());
                    (Arc::new(way), aim)
                }
            };
            let forgiving = if matches!(lead, Lead::Ways(_)) { 0 } else { self.forgiving };
            let limits = Limits { ticks, memory: self.memory, fields: fields.len(), forgiving };
            let plan = plans::draw(&mut lane.rng, problem, aim, &limits);
            let mut player = Player::new(problem);
            lane.beam = Some(Beam::new(&mut player, reference, plan));
            lane.ticks += player.ticks + 1;
        }
    }
}
