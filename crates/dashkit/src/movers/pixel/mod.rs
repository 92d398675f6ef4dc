//! The pixel mover: a box on whole pixels, with a remainder, moved axis by axis.

mod ride;
mod shortcuts;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Body, EXTENT, Footing, Hit, Mover, Ridden, Rider, Side, Surroundings, Travel, Travelled,
};
use crate::math::{Aabb, Pose};
use crate::scene::{Placed, Scene};
use crate::world::{Block, ColliderId, Grid, Owner, Pixels, Rect};

/// Moves a box through a geometry's [`Pixels`] and the scene's solids.
#[derive(Clone, Copy)]
pub struct PixelMover<'a> {
    grids: &'a [Grid],
    /// Present only if it has blocks.
    blocks: Option<&'a Pixels>,
    scene: &'a Scene,
    /// There is nothing but tiles, so every test is a few masks.
    tiles_only: bool,
    /// Solids move one after another. In a ride, those with higher ids have not moved yet.
    moved_up_to: ColliderId,
    /// The solid that is moving the body, and so does not block it.
    pusher: ColliderId,
}

/// How far a box gets along an axis, and what stops it.
#[derive(Clone, Copy)]
struct Stop {
    free: i32,
    by: Owner,
}

impl Stop {
    /// The nearer of a known stop and a face that lies ahead of the box.
    #[inline(always)]
    fn nearer(
        known: Option<Self>,
        rect: Rect,
        (axis, forward): (usize, bool),
        face: i32,
        by: Owner,
    ) -> Option<Self> {
        let free = (if forward { face - rect.max[axis] } else { rect.min[axis] - face }).max(0);
        known.filter(|known| known.free <= free).or(Some(Self { free, by }))
    }

    #[inline(always)]
    fn hit(self, rect: Rect, axis: usize, pixels: i32) -> Hit {
        let way = along(axis, pixels.signum());
        let stopped = rect.moved(way * self.free).bounds();
        let normal = (-way).as_vec2().extend(0.0);
        Hit {
            fraction: self.free as f32 / pixels.abs() as f32,
            point: stopped.center() - normal * stopped.size() * 0.5,
            normal,
            side: [Side::Floor, Side::Wall, Side::Ceiling][(way.y + 1) as usize],
            collider: self.by.id,
            tag: self.by.tag,
            layer: self.by.layer,
        }
    }
}

/// Adding this rounds away the fraction of a number under [`NEAR`], ties to even, and leaves the
/// whole part in the low bits. On baseline x86-64, `round_ties_even` is a library call.
const ROUNDER: f32 = 12_582_912.0;
const NEAR: f32 = 4_194_304.0;

/// The nearest whole number, ties to even.
#[inline(always)]
fn whole(x: f32) -> i32 {
    #[cold]
    fn far(x: f32) -> i32 {
        x.clamp(-EXTENT, EXTENT).round_ties_even() as i32
    }
    if x.abs() < NEAR { (x + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32 } else { far(x) }
}

#[inline(always)]
fn whole_pixels(v: Vec3) -> IVec2 {
    IVec2::new(whole(v.x), whole(v.y))
}

#[inline(always)]
fn rect_of(body: &Body, feet: Vec3) -> Rect {
    let (feet, radius, height) = (whole_pixels(feet), whole(body.radius), whole(body.height));
    Rect { min: feet - IVec2::new(radius, 0), max: feet + IVec2::new(radius, height) }
}

#[inline]
fn along(axis: usize, pixels: i32) -> IVec2 {
    if axis == 0 { IVec2::new(pixels, 0) } else { IVec2::new(0, pixels) }
}

/// A solid's pixels at a pose. Its size does not change as it moves.
fn rect_at(placed: &Placed, pose: &Pose) -> Rect {
    let start = &placed.solid.collider.pose;
    let travelled = whole_pixels(pose.position - start.position);
    Rect::of(Pose { position: start.position, ..*pose }.bounds(placed.local_bounds))
        .moved(travelled)
}

impl<'a> PixelMover<'a> {
    /// A mover for one tick. A geometry that has no pixels is empty to it.
    #[inline]
    pub fn new(Surroundings { geometry, scene }: Surroundings<'a>) -> Self {
        let pixels = geometry.pixels();
        let blocks = pixels.filter(|pixels| pixels.has_blocks());
        let grids = pixels.map_or(&[][..], |pixels| &pixels.grids);
        let (tiles_only, none) = (blocks.is_none() && !scene.has_solids(), ColliderId::NONE);
        Self { grids, blocks, scene, tiles_only, moved_up_to: none, pusher: none }
    }

    /// False if there is certainly nothing but tiles in a region.
    #[inline(always)]
    fn may_have_blocks(&self, region: impl FnOnce() -> Aabb) -> bool {
        !self.tiles_only && {
            let region = region();
            self.blocks.is_some_and(|pixels| pixels.has_blocks_in(region))
                || self.scene.may_block(region)
        }
    }

    /// The rectangles in a region that can block a body: the static ones, then the scene's.
    fn blocks(&self, body: &Body, region: Rect) -> impl Iterator<Item = Block> {
        let fixed = self.blocks.into_iter().flat_map(move |pixels| pixels.blocks(region));
        let moving =
            self.scene.solids(region.bounds().grown(Vec3::ONE), body.layers).map(|placed| {
                let collider = &placed.solid.collider;
                let owner = Owner { id: placed.id, tag: collider.tag, layer: collider.layer };
                let pose =
                    if placed.id <= self.moved_up_to { placed.pose } else { placed.previous };
                Block { rect: rect_at(&placed, pose), owner, one_way: collider.one_way }
            });
        fixed.chain(moving).filter(move |Block { rect, owner, .. }| {
            rect.overlaps(region)
                && owner.layer.intersects(body.layers)
                && ![body.ignore, self.pusher].contains(&owner.id)
        })
    }

    #[inline]
    fn grids(&self, body: &Body) -> impl Iterator<Item = &Grid> {
        self.grids.iter().filter(|grid| grid.owner.layer.intersects(body.layers))
    }

    #[inline]
    fn solid_in(&self, body: &Body, rect: Rect) -> Option<Owner> {
        if let Some(grid) = self.grids(body).find(|grid| grid.first_face(rect, 0, true).is_some()) {
            return Some(grid.owner);
        }
        self.may_have_blocks(|| rect.bounds()).then(|| self.block_in(body, rect))?
    }

    #[inline(never)]
    fn block_in(&self, body: &Body, rect: Rect) -> Option<Owner> {
        self.blocks(body, rect).find(|block| !block.one_way).map(|block| block.owner)
    }

    /// What stops a box that goes `pixels` along an axis, as if it went one pixel at a time.
    #[inline(always)]
    fn run(&self, body: &Body, rect: Rect, axis: usize, pixels: i32) -> Option<Stop> {
        let forward = pixels > 0;
        let (near, far) = (along(axis, pixels.signum()), along(axis, pixels));
        let region = Rect { min: rect.min + near.min(far), max: rect.max + near.max(far) };
        let mut stop: Option<Stop> = None;
        for grid in self.grids(body) {
            if let Some(face) = grid.first_face(region, axis, forward) {
                stop = Stop::nearer(stop, rect, (axis, forward), face, grid.owner);
            }
        }
        if self.may_have_blocks(|| region.bounds()) {
            stop = self.meet_blocks(body, (rect, region), (axis, forward), stop);
        }
        stop
    }

    #[inline(never)]
    fn meet_blocks(
        &self,
        body: &Body,
        (rect, region): (Rect, Rect),
        (axis, forward): (usize, bool),
        stop: Option<Stop>,
    ) -> Option<Stop> {
        let lands_on = |block: &Block| axis == 1 && !forward && block.rect.max.y <= rect.min.y;
        let blocks = self.blocks(body, region).filter(|block| !block.one_way || lands_on(block));
        blocks.fold(stop, |stop, block| {
            let face = if forward { block.rect.min[axis] } else { block.rect.max[axis] };
            Stop::nearer(stop, rect, (axis, forward), face, block.owner)
        })
    }

    #[inline(always)]
    fn probe(&self, body: &Body, rect: Rect, axis: usize, pixels: i32) -> Option<Hit> {
        let stop = (pixels != 0).then(|| self.run(body, rect, axis, pixels))??;
        Some(stop.hit(rect, axis, pixels))
    }

    /// Moves a whole number of pixels. Being blocked zeroes that axis's remainder.
    #[inline(always)]
    fn advance(&self, body: &Body, footing: &mut Footing, axis: usize, pixels: i32) -> Option<Hit> {
        if pixels == 0 {
            return None;
        }
        let rect = rect_of(body, footing.position);
        let Some(stop) = self.run(body, rect, axis, pixels) else {
            offset(footing, axis, pixels);
            return None;
        };
        offset(footing, axis, stop.free * pixels.signum());
        footing.support[axis] = 0.0;
        Some(stop.hit(rect, axis, pixels))
    }

    /// The first hit of a box on a slanted line, taken as a staircase of runs along its longer axis.
    fn cast(&self, body: &Body, mut rect: Rect, delta: IVec2) -> Option<Hit> {
        /// A longer line is followed in taller stairs, which bounds the work.
        const MOST_STAIRS: i64 = 2048;
        let long = usize::from(delta.y.abs() > delta.x.abs());
        let stairs = i64::from(delta[1 - long].abs()).clamp(1, MOST_STAIRS);
        let reached =
            |axis: usize, halves: i64| (i64::from(delta[axis]) * halves / (2 * stairs)) as i32;
        let mut done = IVec2::ZERO;
        for halves in (0..stairs).map(|stair| 2 * stair) {
            for (axis, to) in [(long, halves + 1), (1 - long, halves + 2), (long, halves + 2)] {
                let pixels = reached(axis, to) - done[axis];
                if let Some(hit) = self.probe(body, rect, axis, pixels) {
                    let part = if axis == long { pixels as f32 * hit.fraction } else { 0.0 };
                    let fraction = (done[long] as f32 + part) / delta[long] as f32;
                    return Some(Hit { fraction: fraction.abs(), ..hit });
                }
                (rect, done) = (rect.moved(along(axis, pixels)), done + along(axis, pixels));
            }
        }
        None
    }
}

/// Adds a distance to a remainder and takes out the whole pixels.
#[inline(always)]
fn take_whole(remainder: &mut f32, distance: f32) -> i32 {
    let sum = (*remainder + distance).clamp(-EXTENT, EXTENT);
    let pixels = whole(sum);
    *remainder = sum - pixels as f32;
    pixels
}

#[inline(always)]
fn offset(footing: &mut Footing, axis: usize, pixels: i32) {
    footing.position[axis] = (footing.position[axis] + pixels as f32).clamp(-EXTENT, EXTENT);
}

impl Mover for PixelMover<'_> {
    fn overlap(&self, body: &Body, feet: Vec3) -> Option<ColliderId> {
        self.solid_in(body, rect_of(body, feet)).map(|owner| owner.id)
    }

    #[inline(never)]
    fn sweep(&self, body: &Body, feet: Vec3, delta: Vec3) -> Option<Hit> {
        let (rect, delta) = (rect_of(body, feet), whole_pixels(delta));
        match delta {
            IVec2 { x, y: 0 } => self.probe(body, rect, 0, x),
            IVec2 { x: 0, y } => self.probe(body, rect, 1, y),
            _ => self.cast(body, rect, delta),
        }
    }

    fn ray(&self, body: &Body, from: Vec3, delta: Vec3) -> Option<Hit> {
        let pixel = |at: Vec3| at.xy().clamp(-Vec2::splat(EXTENT), Vec2::splat(EXTENT)).floor();
        let (min, end) = (pixel(from).as_ivec2(), pixel(from + delta).as_ivec2());
        self.cast(body, Rect { min, max: min + 1 }, end - min)
    }

    fn wall(&self, body: &Body, feet: Vec3, toward: Vec3, reach: f32) -> Option<Hit> {
        let reach = whole(reach) as f32;
        let toward_side = |x: f32| {
            let clear = shortcuts::is_clear(self, body, feet.xy(), Vec2::new(feet.x + x, feet.y));
            if clear { None } else { self.sweep(body, feet, Vec3::X * x) }
        };
        toward_side(if toward.x < 0.0 { -reach } else { reach })
            .or_else(|| (toward == Vec3::ZERO).then(|| toward_side(-reach))?)
    }

    fn inside_one_way(&self, body: &Body, feet: Vec3) -> Option<f32> {
        if !self.may_have_blocks(|| rect_of(body, feet).bounds()) {
            return None;
        }
        let one_way = self.blocks(body, rect_of(body, feet)).filter(|block| block.one_way);
        one_way.map(|block| block.rect.max.y).min().map(|top| top as f32)
    }

    fn find_ground(&self, body: &Body, footing: &mut Footing) -> Option<Hit> {
        let ground = self.probe(body, rect_of(body, footing.position), 1, -1);
        footing.ground = ground.as_ref().map_or(ColliderId::NONE, |hit| hit.collider);
        ground
    }

    fn travel(&self, body: &Body, footing: &mut Footing, travel: Travel) -> Travelled {
        let mut travelled = Travelled { velocity: travel.velocity, ..Travelled::default() };
        let pixels = take_whole(&mut footing.support.x, travel.delta.x);
        if let Some(hit) = self.advance(body, footing, 0, pixels) {
            travelled.velocity.x = 0.0;
            travelled.impacts.push(hit);
        }
        let pixels = take_whole(&mut footing.support.y, travel.delta.y);
        if let Some(hit) = self.advance(body, footing, 1, pixels) {
            travelled.velocity.y = 0.0;
            travelled.impacts.push(hit);
        }
        travelled
    }

    fn coast(&self, body: &Body, footing: &mut Footing, x: f32, y: f32) -> bool {
        shortcuts::coast(self, body, footing, Vec2::new(x, y)).is_some()
    }

    fn shift(&self, body: &Body, footing: &mut Footing, delta: Vec3) -> bool {
        let blocked =
            [0, 1].map(|axis| self.advance(body, footing, axis, whole(delta[axis])).is_some());
        blocked == [false; 2]
    }

    fn ride(&self, body: &Body, footing: &mut Footing, rider: Rider) -> Ridden {
        ride::ride(self, body, footing, rider)
    }

    fn pass(&self, footing: &mut Footing, delta: Vec3) {
        for axis in 0..2 {
            let pixels = take_whole(&mut footing.support[axis], delta[axis]);
            offset(footing, axis, pixels);
        }
    }

    fn rounded(&self, v: Vec3) -> Vec3 {
        v.map(|part| whole(part) as f32)
    }
}
