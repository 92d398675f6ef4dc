//! How far the goal is, going round the level's walls and not straight up through the air.

mod grid;
mod march;
mod terrain;

use dashkit::{Vec3, math};
pub(crate) use grid::Grid;
use march::{Costs, March};
use terrain::Terrain;

use crate::controls::HEADINGS;
use crate::problem::Problem;

/// No one trade between height and distance suits every level, so there is a field for each.
const FLAVOURS: [Costs; 4] = [
    Costs { up: 1.5, down: 0.8, air: 1.0 },
    Costs { up: 1.0, down: 1.0, air: 0.0 },
    Costs { up: 2.2, down: 1.0, air: 0.0 },
    Costs { up: 0.6, down: 0.5, air: 0.3 },
];
/// A larger terrain gets only the first flavour.
const SMALL: usize = 250_000;
const MOST_POINTS: u64 = 1_500_000;
/// The most that building a field takes for each point.
const POINT_BYTES: u64 = 24;

/// The cost of the way to the goal, in lengths.
pub(crate) struct Field {
    grid: Grid,
    /// At a solid point, -1 less the cost.
    values: Vec<f32>,
}

impl Field {
    /// The cost from a place, unless the body does not fit anywhere near it.
    #[inline]
    pub fn open(&self, feet: Vec3) -> Option<f32> {
        let (first, part, outside) = self.locate(feet);
        let [_, up, deep] = self.grid.strides();
        let (mut sum, mut weights) = (0.0, 0.0);
        let mut add_square = |first: usize, share: f32| {
            for (row, share) in [(first, share * (1.0 - part.y)), (first + up, share * part.y)] {
                for (index, weight) in [(row, share * (1.0 - part.x)), (row + 1, share * part.x)] {
                    let value = self.values[index];
                    let weight = if value >= 0.0 { weight + 1e-4 } else { 0.0 };
                    (sum, weights) = (sum + value * weight, weights + weight);
                }
            }
        };
        add_square(first, 1.0 - part.z);
        if self.grid.counts[2] > 1 {
            add_square(first + deep, part.z);
        }
        (weights > 0.0).then(|| sum / weights + outside)
    }

    #[inline]
    pub fn at(&self, feet: Vec3) -> f32 {
        self.open(feet).unwrap_or_else(|| {
            let (first, _, outside) = self.locate(feet);
            outside - 1.0 - self.values[first]
        })
    }

    /// The first corner of the cell around a place, how far across that cell the place is, and
    /// how far it is outside the grid.
    #[inline]
    fn locate(&self, feet: Vec3) -> (usize, Vec3, f32) {
        let wanted = (feet - self.grid.origin) / self.grid.cell;
        let last = Vec3::from(self.grid.counts.map(|count| (count as i32 - 1) as f32));
        let inside = wanted.min(last - 0.01).max(Vec3::ZERO);
        let corner = inside.as_ivec3();
        let first = self.grid.index(corner.to_array().map(|n| n as usize));
        (first, inside - corner.as_vec3(), (wanted - inside).abs().element_sum() * self.grid.cell)
    }

    /// The level direction in which the cost falls.
    pub fn downhill(&self, feet: Vec3) -> Vec3 {
        let (feet, step) = (feet + Vec3::Y * (self.grid.cell * 0.5), self.grid.cell * 1.5);
        let here = self.at(feet);
        let fall = |axis: Vec3| {
            let side = |way: f32| self.open(feet + axis * (way * step)).unwrap_or(here);
            side(-1.0) - side(1.0)
        };
        Vec3::new(fall(Vec3::X), 0.0, if self.grid.counts[2] > 1 { fall(Vec3::Z) } else { 0.0 })
    }
}

/// The nearest of the stick's [`HEADINGS`] to a level direction.
pub(crate) fn heading(way: Vec3) -> u32 {
    (math::angle(way.x, -way.z) * (HEADINGS as f32 / 360.0) + 0.5) as u32 % HEADINGS
}

/// The fields of one problem, built a little at a time.
pub(crate) struct Fields {
    pub built: Vec<Field>,
    terrain: Terrain,
    march: Option<March>,
}

impl Fields {
    pub fn new(problem: &Problem, memory: u64) -> Self {
        let terrain = Terrain::new(problem, MOST_POINTS.min(memory / POINT_BYTES) as usize);
        Self { built: Vec::new(), terrain, march: None }
    }

    pub fn are_complete(&self) -> bool {
        self.built.len() == if self.terrain.grid.len() > SMALL { 1 } else { FLAVOURS.len() }
    }

    /// Builds a little more, and returns the work done.
    pub fn advance(&mut self, problem: &Problem) -> u64 {
        const SLICE: u64 = 1000;
        if !self.terrain.is_done() {
            return self.terrain.advance(&problem.game);
        }
        let costs = FLAVOURS[self.built.len()];
        let march = self.march.get_or_insert_with(|| March::new(problem, &self.terrain, costs));
        if let Some(field) = march.advance(&self.terrain, SLICE) {
            self.built.push(field);
            self.march = None;
        }
        SLICE
    }
}
