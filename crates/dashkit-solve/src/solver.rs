//! The whole search: a first route by any means, and then faster ones.

use std::sync::Arc;

use dashkit::{Error, Game, Input};
use fastrand::Rng;

use crate::controls::Control;
use crate::field::Fields;
use crate::improve::{Lanes, Lead, Reference};
use crate::options::Options;
use crate::problem::{Player, Problem};
use crate::route::{GRACE, Replay, Route, Slack};
use crate::seek::{Explorer, Flood, Resolution, Sweep};
use crate::workers::Workers;

/// Random play finds most first routes within this many ticks. After it, the other ways join in.
const HEAD_START: u64 = 1_000_000;
/// The sweep's cells are halved this many times before the search gives up.
const HALVINGS: u32 = 2;
/// Slack is measured up to this many frames, or as far as was asked for.
const MOST_SLACK: u32 = 6;
const TIDYING: u64 = 2_000_000;

/// What a search established.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There is a route, and it has been replayed.
    Solved,
    /// Solid geometry walls the goal off, whatever the inputs. This alone is a proof.
    WalledOff,
    /// No move from any state leads to the goal, when close states count as one. A route that
    /// needs more precision may still exist.
    Exhausted(Resolution),
    /// Nothing was established.
    OutOfBudget,
}

/// How near a search came to the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Approach {
    /// The way there.
    pub route: Route,
    /// Whether it reaches the goal, and is only not as forgiving as was asked.
    pub finishes: bool,
    /// The straight distance that is left, in the moveset's units.
    pub distance: f32,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// What was established.
    pub verdict: Verdict,
    /// The fastest route found.
    pub route: Option<Route>,
    /// That route's timing slack.
    pub slack: Option<Slack>,
    /// Without a route, the nearest approach.
    pub nearest: Option<Approach>,
    /// The ticks spent.
    pub ticks: u64,
}

/// The search for a first route.
struct Seeking {
    explorer: Explorer,
    flood: Option<Flood>,
    sweep: Option<Sweep>,
    halvings: u32,
    /// The ticks spent by random play, by the lanes and by the sweep.
    shares: [u64; 3],
}

/// A search that is done in slices.
pub struct Solver {
    workers: Arc<Workers>,
    problem: Problem,
    options: Options,
    fields: Fields,
    rng: Rng,
    seeking: Option<Seeking>,
    lanes: Lanes,
    /// The best route, as the lanes and the caller see it.
    best: Option<(Arc<Reference>, Route)>,
    /// Until there is a forgiving route, one that is not.
    unforgiving: Option<Arc<Reference>>,
    verdict: Verdict,
    ticks: u64,
}

impl Solver {
    /// The most frames that [`Solver::suggest`] takes: an hour at 60 Hz.
    pub const LONGEST_ROUTE: usize = 216_000;

    /// Gets ready to search from the game as it stands. This does little work itself.
    ///
    /// # Errors
    /// The level has no goal, the run is already over, or an option is out of range.
    pub fn new(game: &Game, options: Options) -> Result<Self, Error> {
        Self::among(Arc::new(Workers::new(options.threads)), game, options)
    }

    pub(crate) fn among(
        workers: Arc<Workers>,
        game: &Game,
        options: Options,
    ) -> Result<Self, Error> {
        let problem = Problem::checked(game, &options)?;
        if problem.goals.is_empty() {
            return Err(Error::new(
                "there is no goal",
                "give `--goal`, or mark a goal or an exit in the level",
            ));
        }
        let mut rng = Rng::with_seed(options.seed);
        Ok(Self {
            workers,
            fields: Fields::new(&problem, options.memory / 8),
            lanes: Lanes::new(&options, &mut rng, options.memory / 4),
            problem,
            options,
            rng,
            seeking: None,
            best: None,
            unforgiving: None,
            verdict: Verdict::OutOfBudget,
            ticks: 0,
        })
    }

    /// Offers a route to start from, and returns whether it reaches the goal. If it forgives
    /// enough, the result will be no slower.
    pub fn suggest(&mut self, inputs: impl IntoIterator<Item = Input>) -> bool {
        let fits = (self.options.memory / 16 / self.problem.state_bytes()) as usize;
        let inputs = inputs.into_iter().take(Self::LONGEST_ROUTE.min(fits));
        let controls = inputs.map(|input| self.problem.pad.learn(input)).collect();
        self.offer_controls(controls)
    }

    /// Works for about `ticks` more, and returns whether there is more to do. On one thread, a
    /// slice overruns by a few milliseconds at most.
    pub fn advance(&mut self, ticks: u64) -> bool {
        self.workers.clone().enter(|| {
            let mut work = 0;
            while work < ticks && !self.is_done() {
                work += self.step().max(1);
            }
        });
        !self.is_done()
    }

    /// The ticks spent so far. Surveying the level is not counted.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The fastest route so far, not yet tidied.
    pub fn best(&self) -> Option<&Route> {
        self.best.as_ref().map(|(_, route)| route)
    }

    /// The nearest approach so far, while there is no route.
    pub fn nearest(&self) -> Option<Approach> {
        let way = match (&self.best, &self.unforgiving, &self.seeking) {
            (Some(_), ..) => return None,
            (_, Some(route), _) => route.replay.controls.clone(),
            (.., Some(seeking)) => seeking.explorer.nearest(),
            _ => Vec::new(),
        };
        let replay = Replay::new(&self.problem, way);
        let route = replay.route(&self.problem, 0);
        let end = route.path.last().filter(|_| !replay.finishes());
        let distance = end.map_or(0.0, |end| dashkit::math::max(self.problem.distance(*end), 0.0));
        Some(Approach { route, finishes: replay.finishes(), distance })
    }

    /// The result so far, with the route tidied, replayed and measured.
    pub fn finish(&self) -> Solution {
        let (problem, forgiving) = (&self.problem, self.options.forgiving);
        let measure =
            |replay: &Replay| replay.slack(&mut Player::new(problem), MOST_SLACK.max(forgiving));
        let measured = self.best.as_ref().map(|(best, _)| {
            let mut tidy = best.replay.clone();
            tidy.tidy(problem, problem.worth(TIDYING));
            let tidy = Replay::new(problem, tidy.controls);
            let (slack, before) = (measure(&tidy), measure(&best.replay));
            let is_better = tidy.finishes()
                && slack.frames >= forgiving
                && (tidy.clock < best.clock() || slack.frames >= before.frames);
            if is_better { (self.route(&tidy), slack) } else { (self.route(&best.replay), before) }
        });
        let (route, slack) = measured.unzip();
        Solution { verdict: self.verdict, route, slack, nearest: self.nearest(), ticks: self.ticks }
    }

    fn route(&self, replay: &Replay) -> Route {
        replay.route(&self.problem, if self.options.forgiving > 0 { GRACE } else { 0 })
    }

    pub(crate) fn is_done(&self) -> bool {
        let is_settled = match self.verdict {
            Verdict::Solved => {
                self.best().is_some_and(|best| best.clock_frames <= self.options.good_enough.max(1))
            }
            Verdict::WalledOff => true,
            _ => self.seeking.as_ref().is_some_and(|seeking| seeking.halvings > HALVINGS),
        };
        let is_spent = self.options.ticks.is_some_and(|budget| self.ticks >= budget);
        !self.lanes.are_in_mid_round() && (is_settled || is_spent)
    }

    /// Works up to a point that is the same on any number of threads, and returns the ticks.
    pub(crate) fn round(&mut self) -> u64 {
        let mut work = self.step();
        while self.lanes.are_in_mid_round() {
            work += self.step();
        }
        work
    }

    /// Does one piece of work, and returns its size in ticks.
    fn step(&mut self) -> u64 {
        let Self { problem, fields, workers, lanes, .. } = self;
        let lead = match (&self.best, &self.unforgiving) {
            (Some((best, _)), _) => Lead::Route(best),
            (_, Some(route)) => Lead::Unforgiving(route),
            _ if fields.built.is_empty() => return fields.advance(problem),
            _ => return self.seek(),
        };
        if !fields.are_complete() {
            return fields.advance(problem);
        }
        let (ticks, harvest) = lanes.advance(problem, &fields.built, workers, lead);
        harvest.routes.into_iter().for_each(|route| self.offer(route));
        self.ticks += ticks;
        ticks
    }

    fn seek(&mut self) -> u64 {
        const FLOODING: u64 = 4000;
        let Self { problem, fields, workers, lanes, options, rng, .. } = self;
        let (field, memory) = (fields.built.first(), options.memory / 4);
        let seeking = self.seeking.get_or_insert_with(|| Seeking {
            explorer: Explorer::new(problem, field, rng.u64(..), memory),
            flood: Flood::new(problem, options.memory / 2),
            sweep: Some(Sweep::new(problem, 0, memory)),
            halvings: 0,
            shares: [0; 3],
        });
        let Seeking { explorer, flood, sweep, halvings, shares } = seeking;
        let head_start =
            problem.worth(HEAD_START).min(options.ticks.map_or(u64::MAX, |all| all / 4));
        let others_due = shares[0].saturating_sub(head_start);
        if let Some(flooding) = flood.as_mut().filter(|_| others_due > 0) {
            if let Some(is_walled_off) = flooding.advance(&problem.game, FLOODING) {
                self.verdict = if is_walled_off { Verdict::WalledOff } else { self.verdict };
                *flood = None;
            }
            return FLOODING;
        }
        let (share, ticks, found) = if lanes.are_in_mid_round() || shares[1] * 2 < others_due {
            let lead = Lead::Ways(&mut || explorer.lead());
            let (ticks, harvest) = lanes.advance(problem, &fields.built, workers, lead);
            harvest.ways.iter().for_each(|way| explorer.absorb(problem, field, way));
            (1, ticks, harvest.routes.first().map(|route| route.replay.controls.clone()))
        } else if let Some(sweeping) = sweep.as_mut().filter(|_| shares[2] < others_due) {
            let (ticks, found) = sweeping.round(problem, workers);
            if let Some(resolution) = sweeping.exhausted().filter(|_| found.is_none()) {
                (self.verdict, *halvings) = (Verdict::Exhausted(resolution), *halvings + 1);
                *sweeping = Sweep::new(problem, *halvings, memory);
            } else if sweeping.is_full() {
                *sweep = None;
            }
            (2, ticks, found)
        } else {
            let (ticks, found) = explorer.round(problem, field, workers);
            (0, ticks, found)
        };
        shares[share] += ticks;
        self.ticks += ticks;
        found.map(|controls| self.offer_controls(controls));
        ticks
    }

    fn offer_controls(&mut self, controls: Vec<Control>) -> bool {
        let replay = Replay::new(&self.problem, controls);
        let finishes = replay.finishes();
        self.offer(Arc::new(Reference::new(&self.problem, replay)));
        finishes
    }

    /// Keeps a route if it is no slower than the best. Taking equals lets the search drift.
    fn offer(&mut self, route: Arc<Reference>) {
        let is_slower = self.best().is_some_and(|best| route.clock() > best.clock_frames);
        if is_slower || !route.replay.finishes() {
            return;
        }
        let forgiving = self.options.forgiving;
        let forgives =
            route.replay.slack(&mut Player::new(&self.problem), forgiving).frames >= forgiving;
        if self.best.is_none() && (forgives || self.unforgiving.is_none()) {
            self.lanes.restart();
            self.seeking = None;
            self.verdict = if forgives { Verdict::Solved } else { Verdict::OutOfBudget };
        }
        if forgives {
            self.best = Some((route.clone(), self.route(&route.replay)));
        } else {
            self.unforgiving.get_or_insert(route);
        }
    }
}
