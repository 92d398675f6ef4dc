//! The smallest sets of abilities that reach the goal.
//!
//! A set that works is cut down to what its route needs. Any other smallest set must lack one of
//! those, so each is taken away in turn. Then it all starts again, with a larger budget.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use dashkit::{AbilityId, Game, Outcome};

use crate::options::Options;
use crate::route::Route;
use crate::solver::{Solver, Verdict};
use crate::workers::Workers;

const FIRST_BUDGET: u64 = 150_000;

/// Abilities that are enough to reach the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct AbilitySet {
    /// What is unlocked. The jump counts as one.
    pub abilities: Vec<AbilityId>,
    /// A route for a character that has only those.
    pub route: Route,
}

/// What the goal was found to need.
#[derive(Clone, Debug, PartialEq)]
pub struct Requirements {
    /// The sets that work and hold no smaller one that does, the smallest first.
    pub smallest: Vec<AbilitySet>,
    /// Every other set was searched for this many ticks, or lies within one that was. Zero until
    /// they all have been.
    pub ticks_each: u64,
}

/// One bit for each of the usable abilities.
type Set = u16;

pub(super) struct Sets {
    game: Game,
    usable: Vec<AbilityId>,
    options: Options,
    working: Vec<(Set, Route)>,
    queue: VecDeque<Set>,
    queued: BTreeSet<Set>,
    failed: Vec<Set>,
    trial: Option<(Set, Solver)>,
    budget: u64,
    ticks_each: u64,
    /// Whether a larger budget could find more.
    in_doubt: bool,
}

impl Sets {
    pub fn new(game: Game, usable: Vec<AbilityId>, options: Options) -> Self {
        let mut sets = Self {
            game,
            usable,
            options,
            working: Vec::new(),
            queue: VecDeque::new(),
            queued: BTreeSet::new(),
            failed: Vec::new(),
            trial: None,
            budget: FIRST_BUDGET,
            ticks_each: 0,
            in_doubt: false,
        };
        sets.queue.push_back(sets.all());
        sets
    }

    fn all(&self) -> Set {
        ((1_u32 << self.usable.len()) - 1) as Set
    }

    pub fn are_final(&self) -> bool {
        self.queue.is_empty() && self.trial.is_none() && !self.in_doubt && self.ticks_each > 0
    }

    /// Does one piece of work, and returns its size in ticks.
    pub fn step(&mut self, workers: &Arc<Workers>) -> u64 {
        match self.trial.take() {
            Some((set, mut solver)) if !solver.is_done() => {
                let work = solver.round();
                self.trial = Some((set, solver));
                return work;
            }
            Some((set, solver)) => self.conclude(set, &solver),
            None => match self.queue.pop_front() {
                Some(set) => self.consider(set, workers),
                None => {
                    self.ticks_each = self.budget;
                    if std::mem::take(&mut self.in_doubt) {
                        self.budget = self.budget.saturating_mul(4);
                        (self.queued, self.failed) = Default::default();
                        self.queue.push_back(self.all());
                    }
                }
            },
        }
        0
    }

    fn consider(&mut self, set: Set, workers: &Arc<Workers>) {
        let within = self.working.iter().map(|(works, _)| *works).filter(|works| works & !set == 0);
        if let Some(works) = within.min_by_key(|works| works.count_ones()) {
            let less = members(works).map(|bit| set & !(1 << bit));
            self.queue.extend(less.filter(|less| self.queued.insert(*less)));
        } else if self.failed.iter().all(|failed| set & !failed != 0) {
            let (ticks, seed) = (Some(self.budget), self.options.seed ^ self.budget);
            let options = Options { ticks, seed, good_enough: u32::MAX, ..self.options.clone() };
            let solver = Solver::among(workers.clone(), &self.with(set), options);
            self.trial = solver.ok().map(|solver| (set, solver));
        }
    }

    fn conclude(&mut self, set: Set, solver: &Solver) {
        let solution = solver.finish();
        let Some(route) = solution.route else {
            self.in_doubt |= solution.verdict != Verdict::WalledOff;
            return self.failed.push(set);
        };
        let plays_the_same = |set: Set| {
            let mut game = self.with(set);
            let mut frames = route.inputs.iter().zip(&route.path[1..]);
            let follows = frames.all(|(input, feet)| {
                game.step(input);
                game.state.position() == *feet
            });
            follows && game.state.outcome() == Some(Outcome::Goal)
        };
        let without = |set: Set, bit: usize| Some(set & !(1 << bit)).filter(|s| plays_the_same(*s));
        let needed = members(set).fold(set, |set, bit| without(set, bit).unwrap_or(set));
        self.working.retain(|(works, _)| needed & !works != 0);
        self.working.push((needed, route));
        self.queue.push_front(set);
    }

    fn with(&self, set: Set) -> Game {
        let mut game = self.game.clone();
        members(self.all() & !set).for_each(|bit| game.state.set_locked(self.usable[bit], true));
        game
    }

    pub fn requirements(&self) -> Requirements {
        let named = |(set, route): &(Set, Route)| AbilitySet {
            abilities: members(*set).map(|bit| self.usable[bit]).collect(),
            route: route.clone(),
        };
        let mut smallest: Vec<AbilitySet> = self.working.iter().map(named).collect();
        smallest.sort_by_key(|set| (set.abilities.len(), set.abilities.clone()));
        Requirements { smallest, ticks_each: self.ticks_each }
    }
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}
