//! A beam search that keeps its states varied, and branches off a known route.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use dashkit::{Outcome, math};

use super::branch::{Branching, is_worth_trying};
use super::guide::{Bearing, Guide, Reference, Taste};
use super::shadows::Shadows;
use crate::controls::Control;
use crate::field::Field;
use crate::merge::{KeyMap, mix, mix_cell};
use crate::problem::Player;
use crate::route::GRACE;
use crate::store::{Run, Store, Trail, Trails};

/// What an input change costs, in frames: enough to break ties toward tidy routes.
const CHANGE_COST: f32 = 0.004;

/// One search. Times are clock frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// When it first branches off the route.
    pub from: u32,
    /// From here on it only tries to get back on the route and keep its lead.
    pub rejoin: u32,
    /// When it gives up.
    pub until: u32,
    /// How long each input is held.
    pub stride: u32,
    pub width: usize,
    pub rejoin_width: usize,
    pub taste: Taste,
    /// States merge in cells of this many to a body height.
    pub fineness: f32,
    /// A niche has states in one mode, and in one of this many cells to a body height and to a
    /// running speed.
    pub niche: (f32, f32),
    /// The frames that a state loses for each better one in its niche, and in its part of the level.
    pub crowding: (f32, f32),
    pub forgiving: u32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// The route's frames that come before its trail.
    prefix: u32,
    trail: Trail,
    last: Control,
    bearing: Bearing,
    /// Frames added to its rating, and to all that follow.
    handicap: f32,
}

#[derive(Clone, Copy)]
struct Candidate {
    rating: f32,
    parent: u32,
    control: Control,
    bearing: Bearing,
    niche: u16,
    area: u16,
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
    pub plan: Plan,
    reference: Arc<Reference>,
    clock: u32,
    layer: Layer,
    expanded: usize,
    candidates: Vec<Candidate>,
    by_key: KeyMap<u32>,
    /// The candidates still to be made into `next`, the best last.
    chosen: Option<Vec<u64>>,
    next: Layer,
    trails: Trails,
    arrival: Option<Arrival>,
    furthest: (f32, Node),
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
            by_key: KeyMap::default(),
            chosen: None,
            next: Layer::default(),
            trails: Trails::default(),
            arrival: None,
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
        let Reference { replay, marks } = &*self.reference;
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
        let Reference { replay, marks } = &*self.reference;
        let Some(mark) = marks.get(self.clock as usize) else { return };
        replay.states.load(mark.frame, player);
        if player.state.outcome().is_none() {
            let last = replay.controls[..mark.frame].last().copied().unwrap_or_default();
            let (prefix, bearing) = (mark.frame as u32, Bearing::at(self.clock));
            self.layer.nodes.push(Node { prefix, last, bearing, ..Node::default() });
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
            let rejoins = self.clock >= self.plan.rejoin;
            let taste = Taste {
                loyalty: if rejoins { 1.0 } else { self.plan.taste.loyalty },
                ..self.plan.taste
            };
            let guide = Guide {
                problem: player.problem,
                field: &fields[taste.field],
                marks: &reference.marks,
                taste,
            };
            let width = if rejoins { self.plan.rejoin_width } else { self.plan.width };
            if self.expanded < self.layer.nodes.len() {
                self.expand(player, &guide, branching, &mut siblings);
                self.expanded += 1;
            } else if let Some(Arrival { node, run, .. }) = self.arrival {
                let trail = self.trails.extend(node.trail, run);
                return Some(Ending::Goal(self.controls(Node { trail, ..node })));
            } else if let Some(chosen) = &mut self.chosen {
                match chosen.pop().filter(|_| self.next.nodes.len() < width) {
                    Some(entry) => self.admit(player, self.candidates[entry as u32 as usize]),
                    None if self.move_on(player) => {}
                    None => return Some(Ending::Short(self.controls(self.furthest.1))),
                }
            } else {
                // Some of a forgiving search's choices will turn out not to forgive.
                self.chosen =
                    Some(self.choose(if self.plan.forgiving > 0 { width * 6 } else { width }));
            }
        }
        None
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
        self.layer.states.load(self.expanded, player);
        let heading = guide.heading(&player.state, node.bearing);
        let kind = branching.kind(player, node.last, self.plan.stride > 1);
        let make = |choice: u16| pad.make(pad.moves[usize::from(choice)], node.last, heading);
        siblings.clear();
        if kind.visit() {
            let all =
                (0..).zip(&pad.moves).filter(|(_, choice)| is_worth_trying(choice.steer, player));
            for choice in Vec::from_iter(all.map(|(index, _)| index)) {
                if make(choice)
                    .is_some_and(|control| self.try_control(player, guide, control, siblings))
                {
                    kind.learn(choice);
                }
            }
        } else {
            for control in kind.useful.iter().filter_map(|choice| make(*choice)) {
                self.try_control(player, guide, control, siblings);
            }
        }
        // The route may hold what no move gives, such as a script's own stick.
        let mark =
            guide.marks.get(node.bearing.mark as usize).filter(|_| guide.taste.loyalty > 0.0);
        if let Some(&control) = mark.and_then(|mark| self.reference.replay.controls.get(mark.frame))
        {
            self.try_control(player, guide, control, siblings);
        }
    }

    /// Returns whether the control led somewhere that none of its siblings did.
    #[inline]
    fn try_control(
        &mut self,
        player: &mut Player,
        guide: &Guide,
        control: Control,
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
        let rating = rating + node.handicap + f32::from(control != node.last) * CHANGE_COST;
        let (feet, velocity) = (state.position() / problem.height, state.velocity / problem.speed);
        if held.outcome.is_some() {
            let run = Run { control, frames: held.frames };
            self.arrive(
                player,
                Arrival { clock: self.clock + held.clock, rating, node: *node, run },
            );
            return true;
        }
        let key = mix_cell(mix_cell(situation, feet, plan.fineness), velocity, plan.fineness);
        let area = mix_cell(0, feet, plan.niche.0);
        let niche = mix_cell(mix(area, problem.merger.mode(state)), velocity, plan.niche.1);
        let (parent, niche, area) = (self.expanded as u32, niche as u16, area as u16);
        let candidate = Candidate { rating, parent, control, bearing, niche, area };
        match self.by_key.entry(key) {
            Entry::Occupied(known) => {
                let known = &mut self.candidates[*known.get() as usize];
                if rating < known.rating {
                    *known = candidate;
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.candidates.len() as u32);
                self.candidates.push(candidate);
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

    /// The best candidates once crowding is counted, the best last.
    fn choose(&self, count: usize) -> Vec<u64> {
        let least = self.candidates.iter().map(|c| c.rating).fold(f32::MAX, math::min);
        let entry = |rating: f32, index: u32| {
            u64::from((rating - least).to_bits()) << 32 | u64::from(index)
        };
        let mut order =
            Vec::from_iter((0..).zip(&self.candidates).map(|(i, c)| entry(c.rating, i)));
        order.sort_unstable();
        let mask = (order.len() * 2).next_power_of_two().min(1 << 16) - 1;
        let mut ahead = vec![[0.0_f32; 2]; mask + 1];
        for place in &mut order {
            let Candidate { rating, niche, area, .. } = self.candidates[*place as u32 as usize];
            let (niche, area) = (usize::from(niche) & mask, usize::from(area) & mask);
            *place = entry(rating + ahead[niche][0] + ahead[area][1], *place as u32);
            if ahead[niche][0] == 0.0 {
                ahead[area][1] += self.plan.crowding.1;
            }
            ahead[niche][0] += self.plan.crowding.0;
        }
        if order.len() > count {
            order.select_nth_unstable(count);
            order.truncate(count);
        }
        order.sort_unstable_by(|a, b| b.cmp(a));
        order
    }

    /// Plays a candidate again, to make a node of it. That is cheaper than saving them all.
    fn admit(&mut self, player: &mut Player, candidate: Candidate) {
        let Candidate { rating, parent, control, bearing, .. } = candidate;
        let (before, forgiving) = (self.layer.nodes[parent as usize], self.plan.forgiving);
        self.layer.states.load(parent as usize, player);
        let frames = player.hold(control, self.plan.stride).frames + player.thaw(control);
        let mut handicap = before.handicap + f32::from(control != before.last) * CHANGE_COST;
        self.next.states.push(player);
        if let Some(shadows) = self.layer.shadows.get(parent as usize) {
            let Some(next) = shadows.after(player, Run { control, frames }, forgiving) else {
                return self.next.states.truncate(self.next.nodes.len());
            };
            handicap += (next.spread - shadows.spread) * 4.0;
            self.next.shadows.push(next);
        }
        let trail = self.trails.extend(before.trail, Run { control, frames });
        let node = Node { prefix: before.prefix, trail, last: control, bearing, handicap };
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
        self.by_key.clear();
        (self.expanded, self.chosen) = (0, None);
        self.clock += self.plan.stride;
        if self.plan.forgiving == 0
            && self.clock < self.plan.rejoin
            && self.plan.taste.loyalty > 0.0
        {
            self.branch_off(player);
        }
        self.clock < self.plan.until && !self.layer.nodes.is_empty()
    }
}
