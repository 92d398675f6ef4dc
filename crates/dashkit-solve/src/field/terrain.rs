//! A survey of the level: where the body fits, and how far each place is above a foothold.

use dashkit::ability::Refill;
use dashkit::math::{self, Aabb};
use dashkit::movers::{Body, Mover, Side};
use dashkit::scene::{Material, Object, ObjectId, Path, Solid};
use dashkit::world::{Layers, Tag};
use dashkit::{AbilityId, Game, Geometry, MoverKind, Vec3};

use super::grid::{Grid, Point, points};
use crate::problem::{Problem, objects};

/// Points along each side of a block, which is skipped if nothing is near it.
const BLOCK: usize = 4;
/// [`Terrain::air`] at the height that the character can just rise to.
pub(super) const FULL_RISE: f32 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Open,
    Foothold,
    /// Spikes, or a solid that some move passes.
    Awkward,
    Solid,
}

pub(crate) struct Terrain {
    pub(super) grid: Grid,
    pub(super) places: Vec<Place>,
    /// The effort of getting to each point from a foothold that is no higher.
    pub(super) air: Vec<u8>,
    /// A body that fits at a point if the real one fits anywhere near it.
    probe: Body,
    blocks_done: usize,
    layers_done: usize,
}

impl Terrain {
    pub fn new(problem: &Problem, most_points: usize) -> Self {
        let Problem { game, height, .. } = problem;
        let (body, planar) = (game.moveset.body(), problem.pad.planar);
        let flat = if planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        let level = problem.bounds.grown(flat * *height);
        let level = level.union(level.moved(Vec3::Y * math::min(rise(game), height * 8.0)));
        // Of a large level, only the part around the start and the goals.
        let start = game.state.position();
        let ends = problem.goals.iter().map(|goal| goal.feet.nearest(start));
        let ends = Aabb::of(ends.chain([start]));
        let around = ends.grown(flat * math::max(ends.size().max_element(), height * 60.0));
        let bounds = Aabb { min: level.min.max(around.min), max: level.max.min(around.max) };

        let pixel = game.moveset.mover() == MoverKind::Pixel;
        let whole = |length: f32| if pixel { length.ceil() } else { length };
        let finest = math::max(body.radius, height / 8.0) * if planar { 0.5 } else { 1.0 };
        let mut grid = Grid::over(bounds, whole(finest));
        while grid.len() > most_points {
            grid = Grid::over(bounds, whole(grid.cell * 1.15));
        }
        // At least as wide as a cell, so that no thin wall slips between two points.
        let radius = whole(math::max(body.radius - grid.cell * 0.5, grid.cell * 0.5));
        let settings = game.moveset.settings();
        let low = if settings.crouch.is_some() { settings.body.crouch_height } else { *height };
        let probe = Body { radius, height: math::max(low - grid.cell, radius * 2.0), ..body };
        let (places, air) = (vec![Place::Open; grid.len()], vec![u8::MAX; grid.len()]);
        Self { grid, places, air, probe, blocks_done: 0, layers_done: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.layers_done == self.grid.counts[1]
    }

    /// Surveys a little more, and returns the work done.
    pub fn advance(&mut self, game: &Game) -> u64 {
        let blocks = Grid { counts: self.grid.counts.map(|n| n.div_ceil(BLOCK)), ..self.grid };
        if self.blocks_done < blocks.len() {
            let work = self.survey(game, blocks.point(self.blocks_done).map(|n| n * BLOCK));
            self.blocks_done += 1;
            if self.blocks_done == blocks.len() {
                self.mark_objects(game);
            }
            work
        } else {
            self.measure_air(game, self.layers_done);
            self.layers_done += 1;
            self.grid.strides()[1] as u64 / 8 + 1
        }
    }

    fn survey(&mut self, game: &Game, corner: Point) -> u64 {
        let (grid, probe, scene) = (self.grid, self.probe, &game.scene);
        let spans = [0, 1, 2].map(|a| corner[a]..math::min(corner[a] + BLOCK, grid.counts[a]));
        let (first, last) =
            (grid.position(corner), grid.position(spans.clone().map(|s| s.end - 1)));
        let region = probe.bounds(first).union(probe.bounds(last)).grown(Vec3::splat(grid.cell));
        let (mut crowded, mut one_way) = (false, false);
        game.world.near(region, Layers::all(), &mut |primitive| {
            let near = primitive.form.bounds().overlaps(region);
            (crowded, one_way) = (crowded || near, one_way || near && primitive.one_way);
        });
        let has_objects = scene.solids(region, Layers::all()).next().is_some();
        let height = game.moveset.body().height;
        let rooms = scene.layout().rooms.iter().map(|room| room.bounds.grown(Vec3::Y * height));
        let rooms =
            Vec::from_iter(rooms.map(|room| room.grown(Vec3::Z)).filter(|r| r.overlaps(region)));
        let is_outside = |feet: Vec3| {
            let inside = |room: &Aabb| room.contains(Aabb::of([feet]));
            feet.y + height < scene.layout().floor
                || !scene.layout().rooms.is_empty() && !rooms.iter().any(inside)
        };
        dashkit::with_mover(&game.moveset, &*game.world, scene, |mover| {
            let mut work = 1;
            for point in points(spans) {
                let (index, feet) = (grid.index(point), grid.position(point));
                if is_outside(feet) {
                    self.places[index] = Place::Solid;
                } else if crowded || has_objects {
                    let below =
                        index.checked_sub(grid.strides()[1]).map(|below| self.places[below]);
                    let may_stand = one_way || has_objects || below == Some(Place::Solid);
                    self.places[index] = self.place_at(game, mover, feet, may_stand);
                    work += 1;
                }
            }
            work
        })
    }

    fn place_at(&self, game: &Game, mover: &dyn Mover, feet: Vec3, may_stand: bool) -> Place {
        let feet = feet + mover.rounded(Vec3::Y * (self.grid.cell * 0.5));
        let Some(collider) = mover.overlap(&self.probe, feet) else {
            let down = Vec3::NEG_Y * (self.grid.cell * 1.01);
            let floor = may_stand.then(|| mover.sweep(&self.probe, feet, down)).flatten();
            let holds = floor.is_some_and(|hit| hit.side == Side::Floor && hit.tag != Tag::DEADLY);
            return if holds { Place::Foothold } else { Place::Open };
        };
        match ObjectId::of(collider).and_then(|id| game.scene.object(id)) {
            Some(Object::Solid(solid)) if moves(solid) => Place::Open,
            Some(Object::Solid(solid)) if solid.material != Material::Plain => Place::Awkward,
            _ => Place::Solid,
        }
    }

    fn mark_objects(&mut self, game: &Game) {
        let (radius, cell) = (self.probe.radius, self.grid.cell);
        for (object, area) in objects(&game.scene) {
            match object {
                Object::Spikes { .. } => {
                    let min = area.min - Vec3::new(radius, self.probe.height, radius);
                    let max = (area.max + radius).with_y(math::max(area.max.y, area.min.y + cell));
                    self.mark(Aabb { min, max }, Place::Awkward);
                }
                Object::Spring { .. } | Object::Refill { .. } | Object::Target { .. } => {
                    self.mark(area.grown(Vec3::splat(radius + cell)), Place::Foothold);
                }
                Object::Solid(solid) if moves(solid) => {
                    let stops = match &solid.path {
                        Path::Shuttle { offsets, .. } => offsets.as_slice(),
                        Path::Zip { offset, .. } => std::slice::from_ref(offset),
                        Path::Still | Path::Host => &[],
                    };
                    let mut from = solid.collider.bounds();
                    for to in stops.iter().map(|offset| solid.collider.bounds().moved(*offset)) {
                        self.mark(from.union(to).grown(Vec3::Y * cell), Place::Foothold);
                        from = to;
                    }
                }
                _ => {}
            }
        }
    }

    fn mark(&mut self, area: Aabb, place: Place) {
        for index in self.grid.within(area).map(|point| self.grid.index(point)) {
            if self.places[index] != Place::Solid {
                self.places[index] = place;
            }
        }
    }

    /// Works out one layer of `air` from the one below.
    fn measure_air(&mut self, game: &Game, y: usize) {
        let (grid, places) = (self.grid, &self.places);
        let [_, layer, row] = grid.strides();
        let up = FULL_RISE * grid.cell / rise(game);
        let (across, first, climbs) = (up * 0.3, y * layer, climbs_walls(game));
        let is_solid = |index: usize| places.get(index) == Some(&Place::Solid);
        let by_wall = |at: usize| {
            let sides = if grid.counts[2] > 1 { &[1, row][..] } else { &[1] };
            sides.iter().any(|step| is_solid(at + step) || is_solid(at.wrapping_sub(*step)))
        };
        let from_below = (first..first + layer).map(|at| match places[at] {
            Place::Foothold => 0.0,
            Place::Solid => f32::MAX,
            Place::Open if climbs && by_wall(at) => FULL_RISE * 0.5,
            _ => at.checked_sub(layer).map_or(f32::MAX, |below| f32::from(self.air[below]) + up),
        });
        let mut air: Vec<f32> = from_below.collect();
        for (at, forward) in
            (0..layer).map(|at| (at, true)).chain((0..layer).rev().map(|at| (at, false)))
        {
            let beside = if forward {
                [(at % row > 0).then(|| at - 1), at.checked_sub(row)]
            } else {
                [(at % row + 1 < row).then_some(at + 1), Some(at + row).filter(|at| *at < layer)]
            };
            for other in beside.into_iter().flatten().filter(|_| !is_solid(first + at)) {
                air[at] = math::min(air[at], air[other] + across);
            }
        }
        self.air[first..].iter_mut().zip(air).for_each(|(kept, air)| *kept = (air + 0.5) as u8);
    }
}

fn moves(solid: &Solid) -> bool {
    solid.path != Path::Still || solid.spin != Vec3::ZERO
}

fn usable_gates(game: &Game) -> impl Iterator<Item = &dashkit::ability::Gate> {
    let usable = game.moveset.abilities().filter(|(id, _)| !game.state.is_locked(*id));
    usable.filter_map(|(id, _)| game.moveset.gate(id))
}

/// A guess at how high the character gets from the ground: a jump, and as much for each charge.
fn rise(game: &Game) -> f32 {
    let (settings, height) = (game.moveset.settings(), game.moveset.body().height);
    let speed = if game.state.is_locked(AbilityId::JUMP) { 0.0 } else { settings.jump.speed };
    let held = f32::from(settings.jump.hold_time.0) * game.moveset.dt();
    let jump = speed * (held + speed / (2.0 * math::max(settings.fall.gravity, 1e-6)));
    let charges: f32 = usable_gates(game).map(|gate| f32::from(gate.charges)).sum();
    math::min(math::max(jump, height * 0.5) * (1.0 + charges), height * 100.0)
}

fn climbs_walls(game: &Game) -> bool {
    let wall_jump = game.moveset.settings().wall_jump.is_some_and(|jump| !jump.once);
    wall_jump && !game.state.is_locked(AbilityId::WALL_JUMP)
        || usable_gates(game).any(|gate| gate.refill_on.contains(&Refill::Wall))
}
