//! The path of a run, kept in a bounded space for a picture.

use std::collections::HashSet;

use dashkit::math::{Aabb, max};
use dashkit::{Event, Game, Vec3};

use crate::play::Frame;

/// Past this many segments, only the first way into each cell of a grid is kept.
const MAX_SEGMENTS: usize = 40_000;
/// Events after this many are not marked.
const MAX_MOMENTS: usize = 300;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub from: Vec3,
    pub to: Vec3,
    /// An index into [`Track::modes`].
    pub mode: u16,
}

/// An event that is worth marking.
#[derive(Clone, Copy, Debug)]
pub(super) enum Moment {
    Jump(&'static str),
    /// With the index of its mode.
    Ability(u16),
    Cue(&'static str),
    /// Something in the level was used.
    Touch(&'static str),
    Goal,
    Death,
}

/// Where a character went, in which modes, and what happened on the way. Give it each frame of a
/// run, then hand it to a [`Picture`](super::Picture).
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) segments: Vec<Segment>,
    pub(super) modes: Vec<String>,
    pub(super) moments: Vec<(Vec3, Moment)>,
    pub(super) has_unmarked_moments: bool,
    /// The standing body, with its feet at the origin.
    pub(super) body: Aabb,
    pub(super) start: Vec3,
    pub(super) end: Vec3,
    /// The box around the feet.
    pub(super) bounds: Aabb,
    /// The side of the grid's cells, or 0 while every frame is kept.
    pub(super) cell: f32,
    /// The cells that have been entered, with the mode.
    seen: HashSet<([i32; 3], u16)>,
    /// The steps since a cell was last entered.
    short: Option<Segment>,
}

impl Track {
    /// A track that starts where the game's character stands.
    pub fn new(game: &Game) -> Self {
        let start = game.state.position();
        Self {
            segments: Vec::new(),
            modes: Vec::new(),
            moments: Vec::new(),
            has_unmarked_moments: false,
            body: game.moveset.body().bounds(Vec3::ZERO),
            start,
            end: start,
            bounds: Aabb::of([start]),
            cell: 0.0,
            seen: HashSet::new(),
            short: None,
        }
    }

    /// Adds a frame.
    pub fn record(&mut self, frame: &Frame) {
        let (from, to) = (self.end, frame.game.state.position());
        let mode = self.mode(frame.game.mode());
        for event in frame.events {
            let (at, moment) = match *event {
                Event::Jumped { kind } => (from, Moment::Jump(kind)),
                // One that is over at once, such as a double jump, has a mark of its own.
                Event::Started { ability } if frame.game.state.active() == Some(ability) => {
                    (from, Moment::Ability(mode))
                }
                Event::Cue { name: "sound" | "shake_rock", .. } => continue,
                Event::Cue { name, .. } => (to, Moment::Cue(name)),
                Event::Sprung { .. } => (to, Moment::Touch("spring")),
                Event::Took { .. } => (to, Moment::Touch("refill")),
                Event::Broke { .. } => (to, Moment::Touch("break")),
                Event::PickedUp { .. } => (to, Moment::Touch("pick up")),
                Event::Released { .. } => (to, Moment::Touch("release")),
                Event::ReachedGoal => (to, Moment::Goal),
                Event::Died { .. } => (to, Moment::Death),
                _ => continue,
            };
            if self.moments.len() < MAX_MOMENTS || matches!(moment, Moment::Goal | Moment::Death) {
                self.moments.push((at, moment));
            } else {
                self.has_unmarked_moments = true;
            }
        }
        (self.end, self.bounds) = (to, self.bounds.union(Aabb::of([to])));
        self.add(Segment { from, to, mode });
        while self.segments.len() > MAX_SEGMENTS {
            self.coarsen();
        }
    }

    fn mode(&mut self, name: &str) -> u16 {
        let known = self.modes.iter().position(|mode| mode == name);
        known.unwrap_or_else(|| {
            self.modes.push(name.into());
            self.modes.len() - 1
        }) as u16
    }

    fn add(&mut self, mut segment: Segment) {
        if self.cell > 0.0 {
            let cell_of = |point: Vec3| (point / self.cell).floor().as_ivec3().to_array();
            // Short steps are joined until they leave their cell.
            let short = self.short.take().filter(|short| short.to == segment.from);
            segment.from = short.map_or(segment.from, |short| short.from);
            if cell_of(segment.from) == cell_of(segment.to) {
                self.short = Some(segment);
                return;
            }
            if !self.seen.insert((cell_of(segment.to), segment.mode)) {
                return;
            }
        }
        if segment.from != segment.to {
            self.segments.push(segment);
        }
    }

    #[cold]
    fn coarsen(&mut self) {
        let finest = max(self.bounds.size().max_element() / 2048.0, 1e-6);
        self.cell = max(self.cell * 1.5, finest);
        self.seen.clear();
        let short = self.short.take();
        std::mem::take(&mut self.segments).into_iter().for_each(|segment| self.add(segment));
        self.short = short;
    }
}
