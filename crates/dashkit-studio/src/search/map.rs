//! The reach map, ready to draw.

use std::collections::BTreeSet;

use dashkit::{AbilityId, Game, Vec3};
use dashkit_solve::{Means, Place, Reach, Requirements};

use super::TICKS_AT_A_TIME;
use super::job::Work;

pub struct Map {
    /// In 3D, only those on the ground.
    pub places: Vec<Place>,
    /// The side of a place.
    pub cell: f32,
    /// The clock frames to the place that was reached last.
    pub latest: u32,
    /// Each ability that is the only one found to open some place up.
    pub keys: BTreeSet<AbilityId>,
    pub requirements: Option<Requirements>,
}

pub struct Mapping {
    pub reach: Reach,
    pub game: Game,
}

impl Work for Mapping {
    type News = Map;

    fn advance(&mut self) -> bool {
        self.reach.advance(TICKS_AT_A_TIME)
    }

    fn news(&self, _: bool) -> Map {
        let (mut places, cell) = (self.reach.places(), self.reach.cell());
        let Game { moveset, world, scene, .. } = &self.game;
        // Cells all through the air would hide a 3D level.
        if !scene.layout().planar {
            dashkit::with_mover(moveset, &**world, scene, |mover| {
                places.retain_mut(|place| {
                    let from = place.position + Vec3::Y * cell * 0.5;
                    let ground = mover.ray(&moveset.body(), from, Vec3::NEG_Y * cell * 1.05);
                    ground.map(|ground| place.position = ground.point).is_some()
                });
            });
        }
        let keys = places.iter().filter_map(|place| match &place.means {
            Means::AnyOf(abilities) if abilities.len() == 1 => abilities.first().copied(),
            _ => None,
        });
        let keys = keys.collect();
        let latest = places.iter().map(|place| place.clock_frames).max().unwrap_or(0);
        Map { places, cell, latest, keys, requirements: self.reach.requirements() }
    }
}
