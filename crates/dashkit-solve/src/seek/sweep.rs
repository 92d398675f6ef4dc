//! A breadth-first search of every move from every state, with close states merged.

use dashkit::Outcome;

use crate::controls::Control;
use crate::merge::{KeySet, bits, mix, mix_cell, mix_words};
use crate::problem::{Player, Problem};
use crate::store::{Run, Store, Trail, Trails};
use crate::workers::Workers;

/// A move is held until the state counts as another, or for this many frames.
const LONGEST_HOLD: u32 = 48;
const STATES_A_JOB: usize = 4;

/// How close two states had to be for a search to take them for one. They also had the same
/// ability active, the same charges, the same timers running and the same scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    /// The side of a cell of positions, in the moveset's units.
    pub position: f32,
    /// The side of a cell of velocities.
    pub velocity: f32,
    /// How many states that left.
    pub states: u64,
}

#[derive(Default)]
struct Job {
    first: usize,
    found: Vec<(u64, Trail, Run)>,
    states: Store,
    finish: Option<(Trail, Run)>,
    ticks: u64,
}

#[derive(Default)]
struct Layer {
    states: Store,
    trails: Vec<Trail>,
}

pub(crate) struct Sweep {
    resolution: Resolution,
    seen: KeySet,
    trails: Trails,
    layer: Layer,
    done: usize,
    next: Layer,
    memory: u64,
}

impl Sweep {
    /// Each `halving` makes the cells half as wide.
    pub fn new(problem: &Problem, halvings: u32, memory: u64) -> Self {
        let share = 1.0 / (1 << halvings) as f32;
        let (position, velocity) = (problem.height / 4.0 * share, problem.speed / 2.0 * share);
        let layer =
            Layer { states: Store::of(&Player::new(problem)), trails: vec![Trail::default()] };
        Self {
            resolution: Resolution { position, velocity, states: 0 },
            seen: KeySet::default(),
            trails: Trails::default(),
            layer,
            done: 0,
            next: Layer::default(),
            memory,
        }
    }

    /// Its resolution, once there is no state left to try.
    pub fn exhausted(&self) -> Option<Resolution> {
        let states = self.seen.len() as u64;
        self.layer.trails.is_empty().then_some(Resolution { states, ..self.resolution })
    }

    pub fn is_full(&self) -> bool {
        let layers = self.layer.states.bytes() + self.next.states.bytes();
        (layers + self.trails.bytes() + self.seen.len() as u64 * 12) * 3 > self.memory
    }

    /// Tries every move from a batch of states. Returns the ticks spent, and any route found.
    pub fn round(&mut self, problem: &Problem, workers: &Workers) -> (u64, Option<Vec<Control>>) {
        let firsts = (self.done..self.layer.trails.len()).step_by(STATES_A_JOB);
        let firsts = firsts.take(problem.worth(32) as usize);
        let mut jobs: Vec<Job> = firsts.map(|first| Job { first, ..Job::default() }).collect();
        workers.each(&mut jobs, |job| self.expand(problem, job));
        self.done += jobs.len() * STATES_A_JOB;
        let mut player = Player::new(problem);
        for job in &jobs {
            for (index, (key, trail, run)) in job.found.iter().enumerate() {
                if self.seen.insert(*key) {
                    job.states.load(index, &mut player);
                    self.next.states.push(&player);
                    self.next.trails.push(self.trails.extend(*trail, *run));
                }
            }
        }
        if self.done >= self.layer.trails.len() {
            (self.layer, self.done) = (std::mem::take(&mut self.next), 0);
        }
        let finish = jobs.iter().find_map(|job| job.finish);
        let end = finish.map(|(trail, run)| self.trails.extend(trail, run));
        (jobs.iter().map(|job| job.ticks).sum(), end.map(|end| self.trails.controls(end)))
    }

    fn expand(&self, problem: &Problem, job: &mut Job) {
        let (mut player, mut tried) = (Player::new(problem), KeySet::default());
        for (index, &trail) in
            self.layer.trails.iter().enumerate().skip(job.first).take(STATES_A_JOB)
        {
            self.layer.states.load(index, &mut player);
            let (from, last) = (self.key(&player), self.trails.last(trail));
            let moves = problem.pad.moves.iter();
            for control in moves.filter_map(|choice| problem.pad.make(*choice, last, 0)) {
                self.layer.states.load(index, &mut player);
                for frames in 1..=LONGEST_HOLD {
                    if let Some(outcome) = player.step(control) {
                        let finish =
                            (outcome == Outcome::Goal).then_some((trail, Run { control, frames }));
                        job.finish = job.finish.or(finish);
                        break;
                    }
                    let key = if player.state.frames_without_control() > 0 {
                        from
                    } else {
                        self.key(&player)
                    };
                    if key != from {
                        if !self.seen.contains(&key) && tried.insert(key) {
                            job.found.push((key, trail, Run { control, frames }));
                            job.states.push(&player);
                        }
                        break;
                    }
                }
            }
        }
        job.ticks = player.ticks;
    }

    fn key(&self, Player { problem, state, scene, .. }: &Player) -> u64 {
        let timers = &state.timers;
        let running = bits([timers.coyote > 0, timers.jump_hold > 0, timers.attack > 0]);
        let stamina = state.stamina / problem.game.moveset.settings().stamina.max * 3.5;
        let waits = problem.merger.cooling(state) << 8 | running << 4 | stamina as u64 & 15;
        let key = mix_words(mix(problem.merger.mode(state), waits), scene.words());
        let key = mix_cell(key, state.position(), 1.0 / self.resolution.position);
        mix_cell(key, state.velocity, 1.0 / self.resolution.velocity)
    }
}
