//! The primitives around a body, fetched once and kept for the tick.

use std::cell::{Cell, Ref, RefCell};

use arrayvec::ArrayVec;
use glam::Vec3;

use super::piece::Piece;
use crate::math::Aabb;
use crate::movers::{Body, Surroundings};
use crate::scene::Scene;
use crate::world::{ColliderId, ConvexShapes, Layers, Primitive, furthest};

/// A spot with more primitives than this is crowded: each query there goes to the geometry.
pub const CAPACITY: usize = 64;

/// What was fetched, and for whom.
#[derive(Clone, Copy)]
struct Fetched {
    region: Aabb,
    layers: Layers,
    ignore: ColliderId,
    crowded: bool,
}

pub struct Nearby<'a> {
    pub surroundings: Surroundings<'a>,
    fetched: Cell<Option<Fetched>>,
    pieces: RefCell<ArrayVec<Piece<'a>, CAPACITY>>,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub fn new(surroundings: Surroundings<'a>) -> Self {
        Self { surroundings, fetched: Cell::new(None), pieces: RefCell::new(ArrayVec::new()) }
    }

    /// At least every piece that touches `region`, or `None` if the spot is crowded.
    #[inline(always)]
    pub fn around(
        &self,
        body: &Body,
        region: Aabb,
    ) -> Option<Ref<'_, ArrayVec<Piece<'a>, CAPACITY>>> {
        let crowded = match self.fetched.get() {
            Some(last)
                if last.region.contains(region)
                    && (last.layers, last.ignore) == (body.layers, body.ignore) =>
            {
                last.crowded
            }
            _ => self.fetch(body, region),
        };
        (!crowded).then(|| self.pieces.borrow())
    }

    /// Fetches a little more than `region`, for the queries that follow. Returns whether it is
    /// crowded.
    fn fetch(&self, body: &Body, region: Aabb) -> bool {
        let sideways = body.skin * 2.0;
        let region = region.grown(Vec3::new(sideways, body.snap_distance + sideways, sideways));
        let (mut pieces, mut crowded) = (self.pieces.borrow_mut(), false);
        pieces.clear();
        self.stream(body, region, &mut |primitive| {
            if pieces.is_full() {
                crowded = true;
            } else {
                pieces.extend(std::iter::once(primitive).map(Piece::unmeasured));
            }
        });
        pieces.iter_mut().for_each(Piece::measure);
        self.fetched.set(Some(Fetched {
            region,
            layers: body.layers,
            ignore: body.ignore,
            crowded,
        }));
        crowded
    }

    /// Asks the geometry and the scene for every primitive that touches `region`.
    #[inline(always)]
    pub fn stream(&self, body: &Body, region: Aabb, found: &mut impl FnMut(&Primitive<'a>)) {
        let Surroundings { geometry, scene } = self.surroundings;
        let found = &mut |primitive: &Primitive<'a>| {
            if primitive.collider != body.ignore {
                found(primitive);
            }
        };
        geometry.near(region, body.layers, found);
        if scene.has_solids() {
            solids(scene, region, body.layers, found);
        }
    }
}

fn solids<'a>(
    scene: &'a Scene,
    region: Aabb,
    layers: Layers,
    found: &mut dyn FnMut(&Primitive<'a>),
) {
    for placed in scene.solids(region, layers) {
        if placed.parts.bounds(placed.pose).is_some() {
            placed.parts.near(
                (placed.id, &placed.solid.collider, placed.pose),
                scene,
                region,
                found,
            );
        }
    }
}

impl ConvexShapes for Scene {
    fn furthest(&self, collider: ColliderId, _part: u32, direction: Vec3) -> Vec3 {
        self.solid(collider).map_or(Vec3::ZERO, |placed| {
            furthest(&placed.solid.collider.shape, placed.pose, direction)
        })
    }
}
