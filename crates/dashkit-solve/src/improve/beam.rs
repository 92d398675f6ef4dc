//! A beam search that keeps its states varied, and branches off a known route.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use dashkit::{Keys, Outcome, math};

use super::branch::{Branching, is_worth_trying};
use super::guide::{Bearing, Guide, Reference};
use super::plans::{Plan, Style};
use super::select::{Standing, select};
use super::shadows::Shadows;
use crate::controls::Control;
use crate::field::Field;
use crate::merge::{KeyMap, mix, mix_cell};
use crate::problem::Player;
use crate::route::GRACE;
use crate::store::{Run, Store, Trail, Trails};

/// The share of a handicap that is left a frame later.
const FADING: f32 = 0.85;
/// What a body height between a route and its furthest shadow costs, in frames.
const SPREAD_COST: f32 = 4.0;
/// The frames for getting back on the route, after which a search with no lead narrows.
const REJOINING: u32 = 12;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The route's frames that come before its trail.
    prefix: u32,
    trail: Trail,
    last: Control,
    bearing: Bearing,
    /// Frames added to its rating for its recent input changes, which keeps dithering in check.
    handicap: f32,
    /// Likewise for the spread of its shadows.
    risk: f32,
    /// How often it has landed. Routes that differ in this are of different families, and one
    /// may be behind for a long while before it pays.
    landings: u8,
    mode: u8,
    branches: bool,
}

#[derive(Clone, Copy)]
struct Candidate {
    standing: Standing,
    handicap: f32,
    landings: u8,
    parent: u32,
    run: Run,
    bearing: Bearing,
    /// The kind of its parent, and the move from there.
    origin: Option<(u32, u16)>,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    states: Store,
    shadows: Vec<Shadows>,
}

/// The way to a state, as a node and one more run.
#[derive(Clone, Copy)]
struct Arrival {
    clock: u32,
    rating: f32,
    node: Node,
    run: Run,
}

/// What a search came to.
pub(super) enum Ending {
    Goal(Vec<Control>),
    /// The way to its best rated state.
    Short(Vec<Control>),
}

pub(super) struct Beam {
    plan: Plan,
    reference: Arc<Reference>,
    clock: u32,
    layer: Layer,
    expanded: usize,
    candidates: Vec<Candidate>,
    candidate_states: Store,
    by_key: KeyMap<u32>,
    /// The candidates still to be made into `next`, the best last.
    chosen: Option<Vec<u32>>,
    next: Layer,
    trails: Trails,
    arrival: Option<Arrival>,
    furthest: (f32, Node),
    /// The best rating in the last layer.
    leader: f32,
}

impl Beam {
    pub fn new(player: &mut Player, reference: Arc<Reference>, plan: Plan) -> Self {
        let mut beam = Self {
            plan,
            reference,
            clock: plan.from,
            layer: Layer::default(),
            expanded: 0,
            candidates: Vec::new(),
            candidate_states: Store::default(),
            by_key: KeyMap::default(),
            chosen: None,
            next: Layer::default(),
            trails: Trails::default(),
            arrival: None,
            leader: 0.0,
            furthest: (f32::MAX, Node::default()),
        };
        if plan.forgiving > 0 {
            beam.shadow_route(player);
        }
        beam.branch_off(player);
        beam
    }

    /// Plays the route's shadows up to the start of the search, or starts where they fail.
    fn shadow_route(&mut self, player: &mut Player) {
        let Reference { replay, marks, .. } = &*self.reference;
        replay.states.load(0, player);
        let (mut shadows, mut frame) = (Shadows::at_start(player), 0);
        for run in replay.controls[..marks[self.clock as usize].frame].chunk_by(|a, b| a == b) {
            let run = Run { control: run[0], frames: run.len() as u32 };
            let end = frame + run.frames as usize;
            let is_mark = marks.binary_search_by_key(&end, |mark| mark.frame).is_ok();
            match is_mark.then(|| shadows.after(player, run, self.plan.forgiving)).flatten() {
                Some(next) => (shadows, frame) = (next, end),
                None => break,
            }
        }
        self.clock = marks.partition_point(|mark| mark.frame < frame) as u32;
        self.layer.shadows.push(shadows);
    }

    /// Adds the route's own state at this time.
    fn branch_off(&mut self, player: &mut Player) {
        let Reference { replay, marks, .. } = &*self.reference;
        let Some(mark) = marks.get(self.clock as usize) else { return };
        replay.states.load(mark.frame, player);
        if player.state.outcome().is_none() {
            let last = replay.controls[..mark.frame].last().copied().unwrap_or_default();
            let (prefix, bearing) = (mark.frame as u32, Bearing::at(self.clock));
            self.layer.nodes.push(Node {
                prefix,
                last,
                bearing,
                landings: mark.landings,
                branches: true,
                ..Node::default()
            });
            self.layer.states.push(player);
        }
    }

    /// Searches until the player has played `ticks`, or to the end.
    pub fn advance(
        &mut self,
        player: &mut Player,
        fields: &[Field],
        branching: &mut Branching,
        ticks: u64,
    ) -> Option<Ending> {
        let reference = self.reference.clone();
        let mut siblings = Vec::new();
        while player.ticks < ticks {
            let Style { taste, width, .. } = *self.style();
            let guide = Guide {
                problem: player.problem,
                field: &fields[taste.field],
                marks: &reference.marks,
                taste,
            };
            let is_level = !self.plan.detours
                && self.clock >= self.plan.rejoin.saturating_add(REJOINING)
                && self.leader + self.clock as f32 > reference.clock() as f32 - 0.1;
            let width = if is_level { width.div_ceil(8).max(3) } else { width };
            if self.expanded < self.layer.nodes.len() {
                self.expand(player, &guide, branching, &mut siblings);
                self.expanded += 1;
            } else if let Some(Arrival { node, run, .. }) = self.arrival {
                let trail = self.trails.extend(node.trail, run);
                return Some(Ending::Goal(self.controls(Node { trail, ..node })));
            } else if let Some(chosen) = &mut self.chosen {
                match chosen.pop().filter(|_| self.next.nodes.len() < width) {
                    Some(index) => self.admit(player, branching, index as usize, width),
                    None if self.move_on(player) => {}
                    None => return Some(Ending::Short(self.controls(self.furthest.1))),
                }
            } else {
                // Some of a forgiving search's choices will turn out not to forgive.
                let count = if self.plan.forgiving > 0 { width * 6 } else { width };
                let standings = Vec::from_iter(self.candidates.iter().map(|c| c.standing));
                self.leader = standings.iter().map(|s| s.rating).fold(f32::MAX, math::min);
                self.chosen = Some(select(&standings, &self.style().variety, count));
            }
        }
        None
    }

    #[inline]
    fn style(&self) -> &Style {
        &self.plan.styles[usize::from(self.clock >= self.plan.rejoin)]
    }

    fn controls(&self, node: Node) -> Vec<Control> {
        let prefix = &self.reference.replay.controls[..node.prefix as usize];
        [prefix, &self.trails.controls(node.trail)].concat()
    }

    /// Makes a candidate of each move that matters from the next node.
    fn expand(
        &mut self,
        player: &mut Player,
        guide: &Guide,
        branching: &mut Branching,
        siblings: &mut Vec<u64>,
    ) {
        let (node, pad) = (self.layer.nodes[self.expanded], &player.problem.pad);
        siblings.clear();
        if !node.branches {
            self.try_control(player, guide, node.last, None, siblings);
            return;
        }
        self.layer.states.load(self.expanded, player);
        let heading = guide.heading(&player.state, node.bearing);
        let index = branching.kind(player, node.last, self.plan.stride > 1);
        let kind = &mut branching.kinds[index as usize];
        let make = |choice: u16| pad.make(pad.moves[usize::from(choice)], node.last, heading);
        if kind.visit() {
            let all =
                (0..).zip(&pad.moves).filter(|(_, choice)| is_worth_trying(choice.steer, player));
            for choice in Vec::from_iter(all.map(|(index, _)| index)) {
                if make(choice).is_some_and(|control| {
                    self.try_control(player, guide, control, Some((index, choice)), siblings)
                }) {
                    kind.learn(choice);
                }
            }
        } else {
            // The best states, and the route's own, deserve every move.
            let is_favoured = self.expanded
                <= (self.layer.nodes.len() as f32 * self.plan.branching / 8.0) as usize
                || node.trail == Trail::default();
            let eagerness =
                if is_favoured { self.plan.eagerness * 8.0 } else { self.plan.eagerness };
            for habit in &mut kind.habits {
                if let Some(control) = habit.is_due(eagerness).then(|| make(habit.choice)).flatten()
                {
                    self.try_control(player, guide, control, Some((index, habit.choice)), siblings);
                }
            }
        }
        // The route may hold what no move gives, such as a script's own stick.
        let mark = guide
            .marks
            .get(node.bearing.mark as usize)
            .filter(|_| guide.taste.loyalty > 0.3 || node.trail == Trail::default());
        if let Some(&control) = mark.and_then(|mark| self.reference.replay.controls.get(mark.frame))
        {
            self.try_control(player, guide, control, None, siblings);
        }
    }

    /// Returns whether the control led somewhere that none of its siblings did.
    #[inline]
    fn try_control(
        &mut self,
        player: &mut Player,
        guide: &Guide,
        control: Control,
        origin: Option<(u32, u16)>,
        siblings: &mut Vec<u64>,
    ) -> bool {
        let (node, plan, problem) = (&self.layer.nodes[self.expanded], &self.plan, player.problem);
        self.layer.states.load(self.expanded, player);
        let held = player.hold(control, plan.stride);
        let state = &player.state;
        let situation = problem.merger.situation(state);
        let exact = problem.fine_key(situation, state);
        if siblings.contains(&exact) {
            return false;
        }
        siblings.push(exact);
        if held.outcome == Some(Outcome::Died) {
            return true;
        }
        let (rating, bearing) = guide.rate(state, node.bearing, plan.stride);
        let sides = |control: Control| (control.keys & (Keys::LEFT | Keys::RIGHT), control.aim);
        let changes = sides(control) != sides(node.last) || !node.last.keys.contains(control.keys);
        // Chance makes each search prefer other variants of one idea.
        let chance = f32::from(mix(exact, plan.salt) as u8) / 128.0;
        let handicap = node.handicap * FADING + f32::from(changes) * chance * plan.change_cost;
        let rating = rating + handicap + node.risk;
        let (feet, velocity) = (state.position() / problem.height, state.velocity / problem.speed);
        let (run, mode) = (Run { control, frames: held.frames }, problem.merger.mode(state));
        if held.outcome.is_some() {
            self.arrive(
                player,
                Arrival { clock: self.clock + held.clock, rating, node: *node, run },
            );
            return true;
        }
        let key = mix_cell(mix_cell(situation, feet, plan.fineness), velocity, plan.fineness);
        let lands = state.is_grounded() && !self.layer.states.states[self.expanded].is_grounded();
        let landings = node.landings.wrapping_add(lands.into());
        let mut near = guide.marks.iter().skip((bearing.mark as usize).saturating_sub(4)).take(9);
        let rejoins = (self.clock + 1..=self.clock + plan.stride).contains(&plan.rejoin);
        if plan.detours && rejoins && near.any(|mark| mark.landings == landings) {
            return true;
        }
        let mode = mix(mode, if plan.families { landings.into() } else { 0 });
        let standing =
            self.style().variety.standing(rating, mode, state.feet() / problem.height, velocity);
        let candidate = Candidate {
            standing,
            handicap,
            landings,
            parent: self.expanded as u32,
            run,
            bearing,
            origin,
        };
        match self.by_key.entry(key) {
            Entry::Occupied(known) => {
                let known = *known.get() as usize;
                if rating < self.candidates[known].standing.rating {
                    self.candidates[known] = candidate;
                    self.candidate_states.set(known, player);
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.candidates.len() as u32);
                self.candidates.push(candidate);
                self.candidate_states.push(player);
            }
        }
        true
    }

    fn arrive(&mut self, player: &mut Player, arrival: Arrival) {
        let rank = |arrival: Arrival| (arrival.clock, arrival.rating);
        let all_finish = |shadows: &Shadows| {
            let run = Run { frames: arrival.run.frames + GRACE, ..arrival.run };
            shadows.after(player, run, self.plan.forgiving).is_some_and(|end| end.have_finished())
        };
        if self.arrival.is_none_or(|best| rank(arrival) < rank(best))
            && self.layer.shadows.get(self.expanded).is_none_or(all_finish)
        {
            self.arrival = Some(arrival);
        }
    }

    /// Makes a node of a candidate, unless it does not forgive.
    fn admit(
        &mut self,
        player: &mut Player,
        branching: &mut Branching,
        index: usize,
        width: usize,
    ) {
        let Candidate { standing, handicap, landings, parent, run, bearing, origin } =
            self.candidates[index];
        let Standing { rating, mode, .. } = standing;
        let is_leading = self.next.nodes.len() as f32 <= width as f32 * self.plan.branching;
        if let Some((kind, choice)) = origin {
            branching.kinds[kind as usize].reward(choice, if is_leading { 1.0 } else { 0.3 });
        }
        let (before, forgiving) = (self.layer.nodes[parent as usize], self.plan.forgiving);
        self.candidate_states.load(index, player);
        let (control, frames) = (run.control, run.frames + player.thaw(run.control));
        let mut risk = 0.0;
        self.next.states.push(player);
        if let Some(shadows) = self.layer.shadows.get(parent as usize) {
            let Some(next) = shadows.after(player, Run { control, frames }, forgiving) else {
                return self.next.states.truncate(self.next.nodes.len());
            };
            risk = next.spread * SPREAD_COST;
            self.next.shadows.push(next);
        }
        let trail = self.trails.extend(before.trail, Run { control, frames });
        // A landing or the start of an ability opens new choices, perhaps for one frame only.
        let branches = is_leading || mode != before.mode;
        let node = Node {
            prefix: before.prefix,
            trail,
            last: control,
            bearing,
            handicap,
            risk,
            landings,
            mode,
            branches,
        };
        self.next.nodes.push(node);
        if rating < self.furthest.0 {
            self.furthest = (rating, node);
        }
    }

    /// Starts on the next layer. Returns false if there is none.
    fn move_on(&mut self, player: &mut Player) -> bool {
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.nodes.clear();
        self.next.states.truncate(0);
        self.next.shadows.clear();
        self.candidates.clear();
        self.candidate_states.truncate(0);
        self.by_key.clear();
        (self.expanded, self.chosen) = (0, None);
        self.clock += self.plan.stride;
        if self.plan.pinned && self.clock < self.plan.rejoin {
            self.branch_off(player);
        }
        self.clock < self.plan.until && !self.layer.nodes.is_empty()
    }
}
