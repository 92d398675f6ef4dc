//! Fast marching: the cost of the way to the goal from every point of the terrain.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashkit::Vec3;
use dashkit::math::{self, Aabb};

use super::Field;
use super::grid::Point;
use super::terrain::{FULL_RISE, Place, Terrain};
use crate::problem::Problem;

/// Solid points are dear and not forbidden, as the grid may have closed a narrow gap.
const THROUGH_SOLID: f32 = 200.0;
const THROUGH_AWKWARD: f32 = 3.0;

/// What a length costs in each direction, where a level one near the ground costs 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Costs {
    pub up: f32,
    pub down: f32,
    /// How much dearer the air gets beyond the character's rise.
    pub air: f32,
}

pub(crate) struct March {
    costs: Costs,
    values: Vec<f32>,
    settled: Vec<bool>,
    front: BinaryHeap<Reverse<(u32, u32)>>,
    start: Aabb,
    /// Points that are much further from the goal than the start are left out.
    horizon: f32,
    margin: f32,
}

impl March {
    pub fn new(problem: &Problem, terrain: &Terrain, costs: Costs) -> Self {
        let grid = &terrain.grid;
        let (mut values, mut front) = (vec![f32::INFINITY; grid.len()], BinaryHeap::new());
        // Values go on falling for a way inside a goal, so that a deeper finish counts for more.
        let depth = problem.height;
        for goal in &problem.goals {
            for point in grid.within(goal.bounds().grown(Vec3::splat(grid.cell))) {
                let index = grid.index(point);
                let solid = f32::from(terrain.places[index] == Place::Solid) * THROUGH_SOLID;
                let value = math::max(goal.distance(grid.position(point)) + depth, 0.0);
                values[index] = math::min(values[index], value + solid * grid.cell);
                front.push(Reverse((values[index].to_bits(), index as u32)));
            }
        }
        let start = Aabb::around(problem.game.state.position(), Vec3::splat(grid.cell));
        let (settled, margin) = (vec![false; grid.len()], problem.height * 40.0);
        Self { costs, values, settled, front, start, horizon: f32::MAX, margin }
    }

    /// Settles up to `points` more points. Gives the field once there are no more.
    pub fn advance(&mut self, terrain: &Terrain, points: u64) -> Option<Field> {
        let grid = &terrain.grid;
        for _ in 0..points {
            let next = self.front.pop().map(|Reverse((_, index))| index as usize);
            let Some(index) = next.filter(|index| self.values[*index] <= self.horizon) else {
                return Some(self.finish(terrain));
            };
            if std::mem::replace(&mut self.settled[index], true) {
                continue;
            }
            let point = grid.point(index);
            if self.start.contains(Aabb::of([grid.position(point)])) {
                self.horizon = math::min(self.horizon, self.values[index] * 1.5 + self.margin);
            }
            for next in grid.neighbours(point) {
                let at = grid.index(next);
                let value = if self.settled[at] { f32::MAX } else { self.value_at(terrain, next) };
                if value < self.values[at] {
                    self.values[at] = value;
                    self.front.push(Reverse((value.to_bits(), at as u32)));
                }
            }
        }
        None
    }

    /// Solves the eikonal equation at a point, from its settled neighbours.
    fn value_at(&self, terrain: &Terrain, point: Point) -> f32 {
        let (grid, Costs { up, down, air }) = (&terrain.grid, self.costs);
        let index = grid.index(point);
        let (cell, beyond) = match terrain.places[index] {
            Place::Solid => (grid.cell * THROUGH_SOLID, 0.0),
            Place::Awkward => (grid.cell * THROUGH_AWKWARD, 0.0),
            _ => (grid.cell, math::max(f32::from(terrain.air[index]) / FULL_RISE - 1.0, 0.0) * air),
        };
        let level = cell * (1.0 + math::min(beyond, 3.0));
        let vertical = [cell * down, cell * up * (1.0 + math::min(beyond * 12.0, 24.0))];
        let known = |at: usize| if self.settled[at] { self.values[at] } else { f32::INFINITY };
        let mut sides = [0, 1, 2].map(|axis| {
            let stride = grid.strides()[axis];
            let [back, on] = if axis == 1 { vertical } else { [level; 2] };
            let before = if point[axis] > 0 { known(index - stride) } else { f32::INFINITY };
            let is_last = point[axis] + 1 == grid.counts[axis];
            let after = if is_last { f32::INFINITY } else { known(index + stride) };
            if before + back < after + on { (before, back) } else { (after, on) }
        });
        sides.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (least, mut rise) = (sides[0].0, f32::INFINITY);
        let (mut a, mut b, mut c) = (0.0, 0.0, -1.0);
        for (value, step) in sides {
            let (over, weight) = (value - least, 1.0 / (step * step));
            if over >= rise {
                break;
            }
            (a, b, c) = (a + weight, b + weight * over, c + weight * over * over);
            rise = (b + math::max(b * b - a * c, 0.0).sqrt()) / a;
        }
        least + rise
    }

    fn finish(&mut self, terrain: &Terrain) -> Field {
        let mut values = std::mem::take(&mut self.values);
        let known = values.iter().zip(&self.settled).filter(|(_, settled)| **settled);
        let furthest = known.map(|(value, _)| *value).fold(0.0, math::max);
        for (index, value) in values.iter_mut().enumerate() {
            let known = math::min(*value, furthest);
            *value = if terrain.places[index] == Place::Solid { -1.0 - known } else { known };
        }
        Field { grid: terrain.grid, values }
    }
}
