//! Lanes that each run one beam search after another, in step with each other.

mod beam;
mod branch;
mod guide;
mod plans;
mod pool;
mod select;
mod shadows;

use std::sync::Arc;

use beam::{Beam, Ending};
use branch::Branching;
use fastrand::Rng;
pub(crate) use guide::Reference;
use plans::{Aim, Limits};
use pool::Pool;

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
    /// A forgiving way that falls short of the goal.
    own: Option<Arc<Reference>>,
    /// Searches since `own` last got further.
    failures: u32,
    ending: Option<Ending>,
    ticks: u64,
}

pub(crate) struct Lanes {
    lanes: Vec<Lane>,
    pool: Pool,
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
        Self {
            lanes,
            pool: Pool::default(),
            turns: 0,
            forgiving: options.forgiving,
            memory,
            spent: 0,
            improved: (0, 0),
        }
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
            lane.beam = None;
            lane.failures += 1;
            match ending {
                Ending::Goal(controls) => {
                    let route = reference(controls);
                    self.pool.offer(&route);
                    harvest.routes.push(route);
                }
                Ending::Short(controls) if is_softening => {
                    let way = reference(controls);
                    let gain = lane
                        .own
                        .as_ref()
                        .map_or(f32::MAX, |own| left(own, fields) - left(&way, fields));
                    lane.failures *= u32::from(gain < problem.height);
                    lane.own = if gain > -problem.height { Some(way) } else { lane.own.take() };
                }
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
            self.pool.offer(best);
        }
        // Searches grow with the time spent, so that the first are quick and the later ones wide.
        let ticks = problem.worth(150_000) + self.spent / (count * 64);
        let is_stuck = self.spent - self.improved.0 > ticks * count;
        let ways = self.lanes.iter().filter_map(|lane| lane.own.as_ref());
        let furthest = ways.min_by(|a, b| left(a, fields).total_cmp(&left(b, fields))).cloned();
        for (index, lane) in
            self.lanes.iter_mut().enumerate().filter(|(_, lane)| lane.beam.is_none())
        {
            let (reference, aim) = match &mut lead {
                Lead::Route(best) => {
                    let is_apart = is_stuck && self.forgiving == 0;
                    let route = is_apart
                        .then(|| self.pool.pick())
                        .flatten()
                        .unwrap_or_else(|| Arc::clone(best));
                    let (clock, luck) = (route.clock(), lane.rng.f32());
                    if self.spent == 0 && index % 2 == 0 || luck < 0.03 {
                        (route, Aim::Afresh(clock))
                    } else if is_apart && luck < 0.2 {
                        (route, Aim::Detour(clock))
                    } else {
                        (route, Aim::Shorten(clock))
                    }
                }
                Lead::Unforgiving(route) => {
                    if lane.failures > 2 {
                        (lane.own, lane.failures) =
                            (furthest.clone().filter(|_| lane.rng.u32(..3) > 0), 0);
                    }
                    match &lane.own {
                        Some(way) => (way.clone(), Aim::Extend(way.clock())),
                        None => (Arc::clone(route), Aim::Soften(route.clock())),
                    }
                }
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

/// The cost of the rest of the way, from where a replay ends.
fn left(way: &Reference, fields: &[Field]) -> f32 {
    way.replay.states.states.last().map_or(f32::MAX, |end| fields[0].at(end.position()))
}
