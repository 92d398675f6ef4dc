//! Where a character can get to, and which abilities that takes.

mod sets;

use std::collections::BTreeMap;
use std::sync::Arc;

use dashkit::{AbilityId, Error, Game, Vec3};
use fastrand::Rng;
use sets::Sets;
pub use sets::{AbilitySet, Requirements};

use crate::options::Options;
use crate::problem::Problem;
use crate::seek::{Explorer, cell};
use crate::workers::Workers;

/// What it took to get somewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Means {
    /// Running and jumping.
    Plain,
    /// Those, and any one of these abilities.
    AnyOf(Vec<AbilityId>),
    /// It was reached only with every ability unlocked.
    Several,
}

/// A cell of the level that the feet have been in.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Its middle. Its side is [`Reach::cell`].
    pub position: Vec3,
    /// The soonest that it was reached. The soonest possible may be less.
    pub clock_frames: u32,
    /// The least that it was found to take.
    pub means: Means,
}

/// Random play with some of the abilities.
struct Party {
    problem: Problem,
    explorer: Explorer,
    /// What its finds take, if they use an ability at all.
    means: Means,
    ticks: u64,
}

/// A map that grows in slices, as a [`Solver`](crate::Solver)'s route shortens. All that it
/// shows has been played; what it leaves out has only not been found.
pub struct Reach {
    workers: Arc<Workers>,
    /// The first has every ability.
    parties: Vec<Party>,
    sets: Option<Sets>,
    budget: Option<u64>,
    /// The work on the map, and on the sets.
    work: [u64; 2],
}

impl Reach {
    /// Gets ready to explore from the game as it stands. The level need not have a goal.
    ///
    /// # Errors
    /// The run is already over, or an option is out of range.
    pub fn new(game: &Game, options: Options) -> Result<Self, Error> {
        let mut game = game.clone();
        options.without.iter().for_each(|id| game.state.set_locked(*id, true));
        let options = Options { without: Vec::new(), forgiving: 0, ..options };
        let usable =
            game.moveset.abilities().map(|(id, _)| id).filter(|id| !game.state.is_locked(*id));
        let usable: Vec<AbilityId> = usable.collect();
        let extras = Vec::from_iter(usable.iter().copied().filter(|id| *id != AbilityId::JUMP));
        let singles = extras.iter().map(|id| Means::AnyOf(vec![*id]));
        let all = [Means::Several, Means::Plain].into_iter().chain(singles);
        let (mut rng, memory) = (Rng::with_seed(options.seed), options.memory / 2);
        let party = |means: Means| {
            let mut game = game.clone();
            for id in &extras {
                game.state
                    .set_locked(*id, means != Means::Several && means != Means::AnyOf(vec![*id]));
            }
            let problem = Problem::checked(&game, &options)?;
            let share = if means == Means::Several { 2 } else { 2 * (extras.len() as u64 + 1) };
            let explorer = Explorer::new(&problem, None, rng.u64(..), memory / share);
            Ok(Party { problem, explorer, means, ticks: 0 })
        };
        let parties = all.map(party).collect::<Result<Vec<Party>, Error>>()?;
        let (workers, budget) = (Arc::new(Workers::new(options.threads)), options.ticks);
        let options = Options { memory: memory.max(Options::LEAST_MEMORY), ..options };
        let sets = (!parties[0].problem.goals.is_empty()).then(|| Sets::new(game, usable, options));
        Ok(Self { workers, parties, sets, budget, work: [0; 2] })
    }

    /// Works for about `ticks` more, and returns whether there is more to do.
    pub fn advance(&mut self, ticks: u64) -> bool {
        let (end, budget) = (self.ticks().saturating_add(ticks), self.budget.unwrap_or(u64::MAX));
        self.workers.clone().enter(|| {
            while self.ticks() < end.min(budget) {
                self.step();
            }
        });
        self.ticks() < budget
    }

    fn step(&mut self) {
        let [on_map, on_sets] = &mut self.work;
        if let Some(sets) = self.sets.as_mut().filter(|sets| on_sets < on_map && !sets.are_final())
        {
            *on_sets += sets.step(&self.workers).max(1);
            return;
        }
        let due =
            |party: &&mut Party| party.ticks / if party.means == Means::Several { 3 } else { 1 };
        if let Some(party) = self.parties.iter_mut().min_by_key(due) {
            let ticks = party.explorer.round(&party.problem, None, &self.workers).0.max(1);
            party.ticks += ticks;
            *on_map += ticks;
        }
    }

    /// The ticks spent so far.
    pub fn ticks(&self) -> u64 {
        self.work[0] + self.work[1]
    }

    /// The side of a [`Place`], in the moveset's units.
    pub fn cell(&self) -> f32 {
        cell(&self.parties[0].problem)
    }

    /// Every place reached so far.
    pub fn places(&self) -> Vec<Place> {
        let (mut places, cell) = (BTreeMap::new(), self.cell());
        for Party { explorer, means, .. } in &self.parties {
            for (feet, clock_frames, assisted) in explorer.places() {
                let index = (feet / cell).round();
                let fresh = Place { position: index * cell, clock_frames, means: Means::Several };
                let place = places.entry(index.as_ivec3().to_array()).or_insert(fresh);
                place.clock_frames = place.clock_frames.min(clock_frames);
                match (&mut place.means, if assisted { means } else { &Means::Plain }) {
                    (Means::Plain, _) | (_, Means::Several) => {}
                    (Means::AnyOf(known), Means::AnyOf(one)) if known.ends_with(one) => {}
                    (Means::AnyOf(known), Means::AnyOf(one)) => known.extend(one),
                    (known, means) => *known = means.clone(),
                }
            }
        }
        places.into_values().collect()
    }

    /// The smallest sets of abilities that reach the goal so far. `None` if there is no goal.
    pub fn requirements(&self) -> Option<Requirements> {
        self.sets.as_ref().map(Sets::requirements)
    }
}
