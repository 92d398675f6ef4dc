//! Notices when a run comes within reach of something that is not modelled.

use std::collections::BTreeSet;

use dashkit::math::Aabb;
use dashkit::{Game, Vec3};

use crate::level::{Stage, Unmodelled};

/// How far the list of nearby things reaches, in body heights.
const NEIGHBOURHOOD: f32 = 8.0;

pub(super) struct Lookout<'a> {
    /// The things not yet met. Those in `region` come first, and there are `near` of them.
    unmet: Vec<(&'a Unmodelled, Aabb)>,
    region: Aabb,
    near: usize,
    met: Vec<(&'a Unmodelled, u64)>,
    /// The standing body, with its feet at the origin.
    body: Aabb,
    last: Aabb,
}

impl<'a> Lookout<'a> {
    pub fn new(stage: &'a Stage, game: &Game) -> Self {
        let body = game.moveset.body().bounds(Vec3::ZERO);
        let (unmet, last) = (stage.unmodelled().collect(), body.moved(game.state.position()));
        Self { unmet, region: Aabb::EMPTY, near: 0, met: Vec::new(), body, last }
    }

    #[inline]
    pub fn check(&mut self, game: &Game, frame: u64) {
        if self.unmet.is_empty() {
            return;
        }
        let now = self.body.moved(game.state.position());
        let swept = now.union(std::mem::replace(&mut self.last, now));
        let is_known = self.region.contains(swept);
        if !is_known || self.unmet[..self.near].iter().any(|(_, area)| area.overlaps(swept)) {
            self.survey(swept, frame);
        }
    }

    fn survey(&mut self, swept: Aabb, frame: u64) {
        let met = self.unmet.extract_if(.., |(_, area)| area.overlaps(swept));
        self.met.extend(met.map(|(thing, _)| (thing, frame)));
        self.region = swept.grown(Vec3::splat(self.body.max.y * NEIGHBOURHOOD));
        self.near = 0;
        for index in 0..self.unmet.len() {
            if self.unmet[index].1.overlaps(self.region) {
                self.unmet.swap(self.near, index);
                self.near += 1;
            }
        }
    }

    /// A line for each kind of thing met in each room.
    pub fn caveats(&self) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let firsts = self.met.iter().filter(|(thing, _)| seen.insert((&thing.kind, &thing.room)));
        let describe = |(Unmodelled { kind, room, .. }, frame): &(&Unmodelled, u64)| {
            let place = if room.is_empty() { String::new() } else { format!(" in room `{room}`") };
            format!("`{kind}`{place} is not modelled, and could act from frame {frame}")
        };
        firsts.map(describe).collect()
    }
}
