//! An archive of places that have been reached, and random play from the promising ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use dashkit::math::Aabb;
use dashkit::world::Layers;
use dashkit::{Event, Outcome, Vec3};
use fastrand::Rng;

use super::wander::Wanderer;
use crate::controls::Control;
use crate::field::Field;
use crate::merge::{KeyMap, mix, mix_cell};
use crate::problem::{Player, Problem};
use crate::store::{Run, Store, Trail, Trails};
use crate::workers::Workers;

const OUTINGS_A_JOB: usize = 8;
/// Frames between looks at the archive.
const GLANCE: u32 = 3;
/// For each queue, what one more visit to a site costs, in body heights from the goal. The first
/// presses on toward the goal, and the last spreads evenly.
const VISIT_COSTS: [f32; 3] = [0.25, 4.0, 200.0];

/// The earliest state found of its kind.
#[derive(Clone, Copy, Default)]
struct Node {
    trail: Trail,
    clock: u32,
    visits: u32,
    /// Whether the way to it took more than running and jumping.
    assisted: bool,
}

/// The nodes in one part of the level.
struct Site {
    nodes: Vec<u32>,
    /// Footholds are worth more visits than the air.
    weight: f32,
}

/// Random play from one node.
#[derive(Default)]
struct Outing {
    from: usize,
    /// The way to that node, which may be replaced before the outing is filed.
    trail: Trail,
    seed: u64,
    runs: Vec<Run>,
    finds: Vec<Find>,
    states: Store,
    finishes: bool,
}

/// A state that the archive lacked, or had later.
struct Find {
    key: u64,
    clock: u32,
    assisted: bool,
    /// The run that it came in, and how many frames into it.
    run: usize,
    frames: u32,
}

pub(crate) struct Explorer {
    states: Store,
    nodes: Vec<Node>,
    trails: Trails,
    by_key: KeyMap<u32>,
    sites: Vec<Site>,
    by_place: KeyMap<u32>,
    queues: [BinaryHeap<Reverse<(u32, u32)>>; VISIT_COSTS.len()],
    rng: Rng,
    memory: u64,
    /// The least straight distance to a goal, and the way there.
    nearest: (f32, Trail),
}

impl Explorer {
    pub fn new(problem: &Problem, field: Option<&Field>, seed: u64, memory: u64) -> Self {
        let mut explorer = Self {
            states: Store::default(),
            nodes: Vec::new(),
            trails: Trails::default(),
            by_key: KeyMap::default(),
            sites: Vec::new(),
            by_place: KeyMap::default(),
            queues: Default::default(),
            rng: Rng::with_seed(seed),
            memory,
            nearest: (f32::INFINITY, Trail::default()),
        };
        let player = Player::new(problem);
        explorer.keep(&player, field, key(&player), Node::default());
        explorer
    }

    /// Plays a batch of outings. Returns the ticks spent, and any route that was found.
    pub fn round(
        &mut self,
        problem: &Problem,
        field: Option<&Field>,
        workers: &Workers,
    ) -> (u64, Option<Vec<Control>>) {
        let most_jobs = problem.worth(64) as usize;
        let jobs = (self.sites.len() / 64).clamp(2, most_jobs);
        let mut job = || (0, Vec::from_iter((0..OUTINGS_A_JOB).map(|turn| self.outing(turn))));
        let mut jobs: Vec<(u64, Vec<Outing>)> = (0..jobs).map(|_| job()).collect();
        workers.each(&mut jobs, |(ticks, outings)| {
            let mut player = Player::new(problem);
            outings.iter_mut().for_each(|outing| self.play(&mut player, field, outing));
            *ticks = player.ticks;
        });
        let (mut player, mut route) = (Player::new(problem), None);
        for outing in jobs.iter().flat_map(|(_, outings)| outings) {
            route = route.or(self.file(&mut player, field, outing));
        }
        (jobs.iter().map(|(ticks, _)| ticks).sum(), route)
    }

    /// Adds what lies along some controls.
    pub fn absorb(&mut self, problem: &Problem, field: Option<&Field>, controls: &[Control]) {
        let (mut player, mut node) = (Player::new(problem), Node::default());
        for &control in controls {
            if player.step(control).is_some() || self.is_full() {
                return;
            }
            node.trail = self.trails.extend(node.trail, Run { control, frames: 1 });
            node.clock += u32::from(!player.state.was_frozen());
            self.keep(&player, field, key(&player), node);
        }
    }

    /// The way to a promising place.
    pub fn lead(&mut self) -> Vec<Control> {
        let turn = self.rng.u32(..2) as usize;
        let node = self.pick(turn);
        self.trails.controls(self.nodes[node].trail)
    }

    /// The way to the place that is nearest to a goal.
    pub fn nearest(&self) -> Vec<Control> {
        self.trails.controls(self.nearest.1)
    }

    /// Each place reached, the clock frames that it took, and whether an ability helped.
    pub fn places(&self) -> impl Iterator<Item = (Vec3, u32, bool)> {
        let both = self.states.states.iter().zip(&self.nodes);
        both.map(|(state, node)| (state.position(), node.clock, node.assisted))
    }

    fn is_full(&self) -> bool {
        // A list that doubles may briefly take three times its contents.
        (self.states.bytes() + self.trails.bytes() + self.nodes.len() as u64 * 96) * 3 > self.memory
    }

    fn outing(&mut self, turn: usize) -> Outing {
        let from = self.pick(turn % VISIT_COSTS.len());
        Outing { from, trail: self.nodes[from].trail, seed: self.rng.u64(..), ..Outing::default() }
    }

    fn pick(&mut self, queue: usize) -> usize {
        let Some(mut next) = self.queues[queue].peek_mut() else { return 0 };
        let Reverse((priority, site)) = &mut *next;
        let site = &self.sites[*site as usize];
        *priority = (f32::from_bits(*priority) + VISIT_COSTS[queue] / site.weight).to_bits();
        let mut any = || site.nodes[self.rng.u32(..site.nodes.len() as u32) as usize] as usize;
        let (a, b) = (any(), any());
        let node = if self.nodes[a].visits <= self.nodes[b].visits { a } else { b };
        self.nodes[node].visits += 1;
        node
    }

    fn play(&self, player: &mut Player, field: Option<&Field>, outing: &mut Outing) {
        let Node { trail, mut clock, mut assisted, .. } = self.nodes[outing.from];
        self.states.load(outing.from, player);
        let (pad, last) = (&player.problem.pad, self.trails.last(trail));
        let mut wanderer = Wanderer::new(pad, outing.seed, last, field.is_some());
        let end = clock + wanderer.rng.u32(30..120);
        let is_full = self.is_full();
        while clock < end {
            let feet = player.state.position();
            let run = wanderer.next(|| field.map_or(Vec3::ZERO, |field| field.downhill(feet)));
            outing.runs.push(run);
            for frames in 1..=run.frames {
                let was_grounded = player.state.is_grounded();
                if let Some(outcome) = player.step(run.control) {
                    outing.finishes = outcome == Outcome::Goal;
                    return;
                }
                clock += u32::from(!player.state.was_frozen());
                assisted = assisted || uses_ability(player);
                let glances = clock % GLANCE == 0 || player.state.is_grounded() != was_grounded;
                if glances && !is_full && !player.state.was_frozen() {
                    let key = key(player);
                    let is_new = outing.finds.last().is_none_or(|find| find.key != key);
                    if is_new && self.is_wanted(key, clock) {
                        outing.finds.push(Find {
                            key,
                            clock,
                            assisted,
                            run: outing.runs.len() - 1,
                            frames,
                        });
                        outing.states.push(player);
                    }
                }
            }
        }
        outing.runs.truncate(outing.finds.last().map_or(0, |find| find.run + 1));
    }

    fn is_wanted(&self, key: u64, clock: u32) -> bool {
        self.by_key.get(&key).is_none_or(|node| clock < self.nodes[*node as usize].clock)
    }

    /// Files an outing's finds, and gives its route if it reached the goal.
    fn file(
        &mut self,
        player: &mut Player,
        field: Option<&Field>,
        outing: &Outing,
    ) -> Option<Vec<Control>> {
        let (mut trail, mut runs_filed) = (outing.trail, 0);
        for (index, find) in outing.finds.iter().enumerate() {
            if self.is_wanted(find.key, find.clock) {
                for run in &outing.runs[runs_filed..find.run] {
                    trail = self.trails.extend(trail, *run);
                }
                runs_filed = find.run;
                let part = Run { frames: find.frames, ..outing.runs[find.run] };
                let node = Node {
                    trail: self.trails.extend(trail, part),
                    clock: find.clock,
                    visits: 0,
                    assisted: find.assisted,
                };
                outing.states.load(index, player);
                self.keep(player, field, find.key, node);
            }
        }
        outing.finishes.then(|| {
            let rest = outing.runs[runs_filed..].iter();
            let end = rest.fold(trail, |trail, run| self.trails.extend(trail, *run));
            self.trails.controls(end)
        })
    }

    fn keep(&mut self, player: &Player, field: Option<&Field>, key: u64, node: Node) {
        let (problem, feet) = (player.problem, player.state.position());
        let distance = problem.distance(feet);
        if distance < self.nearest.0 {
            self.nearest = (distance, node.trail);
        }
        let index = self.nodes.len() as u32;
        match self.by_key.entry(key) {
            Entry::Occupied(known) => {
                let known = *known.get() as usize;
                if node.clock < self.nodes[known].clock {
                    self.nodes[known] = node;
                    self.states.set(known, player);
                }
                return;
            }
            Entry::Vacant(place) => place.insert(index),
        };
        self.nodes.push(node);
        self.states.push(player);
        let stance =
            u64::from(player.state.is_grounded()) | u64::from(player.state.is_carrying()) << 1;
        let per_unit = if problem.pad.planar { 1.0 } else { 0.7 } / problem.height;
        let site = *self.by_place.entry(mix_cell(stance, feet, per_unit)).or_insert_with(|| {
            let (site, weight) = (self.sites.len() as u32, if stance & 1 == 1 { 4.0 } else { 1.0 });
            self.sites.push(Site { nodes: Vec::new(), weight });
            let cost = field.map_or(0.0, |field| field.at(feet) / problem.height);
            for (queue, visit) in self.queues.iter_mut().zip(VISIT_COSTS) {
                // The air waits its turn, as if it had been visited.
                queue.push(Reverse(((cost + visit / weight).to_bits(), site)));
            }
            site
        });
        self.sites[site as usize].nodes.push(index);
    }
}

fn uses_ability(Player { state, events, .. }: &Player) -> bool {
    let is_use = |event: &Event| match event {
        Event::Jumped { kind } => *kind != "jump",
        _ => matches!(event, Event::Started { .. } | Event::Cue { .. }),
    };
    state.is_crouched() || state.is_wall_sliding() || events.iter().any(is_use)
}

/// The side of the cells that the archive tells apart.
pub(crate) fn cell(problem: &Problem) -> f32 {
    problem.height * if problem.pad.planar { 0.5 } else { 0.8 }
}

/// States with one key are of one kind: about the same place, speed, mode and surroundings.
fn key(player: &Player) -> u64 {
    let Player { problem, state, scene, .. } = player;
    let (feet, height) = (state.position(), problem.height);
    let speed = if problem.pad.planar { 0.8 } else { 0.55 };
    let stamina = state.stamina / problem.game.moveset.settings().stamina.max * 2.5;
    let mut key = mix(problem.merger.mode(state), stamina as u64);
    key = mix_cell(mix_cell(key, feet, 1.0 / cell(problem)), state.velocity, speed / problem.speed);
    if !scene.words().is_empty() {
        let near = Aabb::around(feet, Vec3::splat(height * 5.0));
        for solid in scene.solids(near, Layers::all()) {
            let way = (solid.pose.position - solid.previous.position).normalize_or_zero();
            let placed =
                mix_cell(mix_cell(solid.id.0.into(), way, 1.0), solid.pose.position, 0.7 / height);
            key ^= mix_cell(placed, solid.pose.rotation.x_axis, 1.5);
        }
        for crystal in scene.crystals().iter().filter_map(|id| scene.crystal(*id)) {
            key = mix_cell(key, crystal.position, 0.3 / height);
        }
    }
    key
}
