//! A world's static colliders as the pixel mover sees them: grids of bits, and rectangles.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

use super::{BoxIndex, Collider, ColliderId, Layers, Shape, Tag, TileGrid};
use crate::math::{self, Aabb};

/// Whole pixels are exact in an `f32` up to here.
const LIMIT: f32 = 16_777_216.0;

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    /// The pixels whose middles lie in a box.
    pub fn of(bounds: Aabb) -> Self {
        let whole = |corner: Vec3| corner.xy().map(|x| libm::ceilf(x.clamp(-LIMIT, LIMIT) - 0.5));
        Self { min: whole(bounds.min).as_ivec2(), max: whole(bounds.max).as_ivec2() }
    }

    #[inline]
    pub fn moved(self, by: IVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb { min: self.min.as_vec2().extend(-0.5), max: self.max.as_vec2().extend(0.5) }
    }
}

/// Whose pixels these are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner {
    pub id: ColliderId,
    pub tag: Tag,
    pub layer: Layers,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub rect: Rect,
    pub owner: Owner,
    pub one_way: bool,
}

/// Tiles that lie on whole pixels.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    tiles: Arc<TileGrid>,
    rect: Rect,
    tile: i32,
    /// 2^40 / `tile`, rounded up: multiplying by it divides exactly, and faster.
    reciprocal: u64,
    pub owner: Owner,
}

/// Static colliders as whole pixels. A pixel is solid if its middle is inside a collider.
#[derive(Clone, Debug, Default)]
pub struct Pixels {
    pub(crate) grids: Vec<Grid>,
    blocks: Vec<Block>,
    index: BoxIndex,
}

impl Pixels {
    /// Turns colliders into pixels, as seen along z.
    pub fn new<'a>(colliders: impl IntoIterator<Item = (ColliderId, &'a Collider)>) -> Self {
        let mut pixels = Self::default();
        for (id, collider) in colliders {
            let bounds = collider.bounds();
            if !(bounds.min.is_finite() && bounds.max.is_finite()) {
                continue;
            }
            let owner = Owner { id, tag: collider.tag, layer: collider.layer };
            if let Some(grid) = Grid::new(collider, owner) {
                pixels.grids.push(grid);
                continue;
            }
            let upright = collider.pose.rotation == Mat3::IDENTITY;
            let rects = match collider.shape {
                Shape::Box { .. } if upright => vec![Rect::of(bounds)],
                Shape::Polyline { .. } => fill(collider.edges().into_iter().flat_map(thicken)),
                _ => fill(collider.triangles().into_iter().map(|corners| corners.map(Vec3::xy))),
            };
            let solid = rects.into_iter().filter(|rect| rect.min.cmplt(rect.max).all());
            pixels.blocks.extend(solid.map(|rect| Block {
                rect,
                owner,
                one_way: collider.one_way,
            }));
        }
        pixels.index = BoxIndex::new((0..).zip(pixels.blocks.iter().map(|b| b.rect.bounds())));
        pixels
    }

    #[inline]
    pub(crate) fn has_blocks(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub(crate) fn blocks(&self, region: Rect) -> impl Iterator<Item = Block> {
        self.index.near(region.bounds()).map(|place| self.blocks[place as usize])
    }
}

impl Grid {
    fn new(collider: &Collider, owner: Owner) -> Option<Self> {
        let Shape::Tiles(tiles) = &collider.shape else { return None };
        let (origin, tile) = (collider.pose.position.xy(), tiles.tile());
        let aligned = collider.pose.rotation == Mat3::IDENTITY
            && origin.extend(tile) == origin.extend(tile).floor()
            && (1.0..=4096.0).contains(&tile)
            && (origin.abs() + tiles.size()).max_element() < LIMIT;
        (aligned && !collider.one_way).then(|| Self {
            tiles: tiles.clone(),
            rect: Rect { min: origin.as_ivec2(), max: (origin + tiles.size()).as_ivec2() },
            tile: tile as i32,
            reciprocal: (1_u64 << 40).div_ceil(tile as u64),
            owner,
        })
    }

    /// The columns and rows that a rectangle covers.
    #[inline]
    fn cells(&self, rect: Rect) -> Option<(Range<u32>, Range<u32>)> {
        let first = rect.min.max(self.rect.min) - self.rect.min;
        let last = rect.max.min(self.rect.max) - self.rect.min - 1;
        let cell = |pixel: i32| ((pixel as u64).wrapping_mul(self.reciprocal) >> 40) as u32;
        (first.x <= last.x && first.y <= last.y)
            .then(|| (cell(first.x)..cell(last.x) + 1, cell(first.y)..cell(last.y) + 1))
    }

    /// The face of the first solid tile in `region` that is met going along `axis`.
    #[inline]
    pub fn first_face(&self, region: Rect, axis: usize, forward: bool) -> Option<i32> {
        let (columns, rows) = self.cells(region)?;
        let cell = if axis == 0 {
            self.first_column(columns, rows, forward)
        } else {
            let solid =
                |row: &u32| self.first_column(columns.clone(), *row..row + 1, true).is_some();
            if forward { { rows }.find(solid) } else { rows.rev().find(solid) }
        }?;
        Some(self.rect.min[axis] + (cell as i32 + i32::from(!forward)) * self.tile)
    }

    #[inline]
    fn first_column(
        &self,
        mut columns: Range<u32>,
        rows: Range<u32>,
        forward: bool,
    ) -> Option<u32> {
        while !columns.is_empty() {
            let count = (columns.end - columns.start).min(TileGrid::WINDOW);
            let start = if forward { columns.start } else { columns.end - count };
            let solid = rows.clone().fold(0, |all, row| all | self.tiles.window(start, row, count));
            if solid != 0 {
                return Some(start + if forward { solid.trailing_zeros() } else { solid.ilog2() });
            }
            columns = if forward { start + count..columns.end } else { columns.start..start };
        }
        None
    }
}

/// A segment as two triangles, one pixel thick.
fn thicken([a, b]: [Vec3; 2]) -> [[Vec2; 3]; 2] {
    let (a, b) = (a.xy(), b.xy());
    let across = if (b - a).x.abs() >= (b - a).y.abs() { Vec2::NEG_Y } else { Vec2::X };
    [[a, b, b + across], [a, b + across, a + across]]
}

/// Rectangles that cover the same pixels as some triangles.
fn fill(triangles: impl Iterator<Item = [Vec2; 3]>) -> Vec<Rect> {
    /// A taller triangle is filled in thicker rows, which bounds the work.
    const MOST_ROWS: i32 = 8192;
    let mut spans = Vec::new();
    for corners in triangles {
        let rect = Rect::of(Aabb::of(corners.map(|corner| corner.extend(0.0))));
        let thickness = (rect.max.y - rect.min.y) / MOST_ROWS + 1;
        for y in (rect.min.y..rect.max.y).step_by(thickness as usize) {
            let middle = y as f32 + 0.5;
            let crossings = (0..3).filter_map(|i| {
                // Ordering the ends gives both triangles of a shared edge the same crossing.
                let (a, b) = (corners[i], corners[(i + 1) % 3]);
                let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
                let x = || a.x + (b.x - a.x) * ((middle - a.y) / (b.y - a.y));
                (a.y <= middle && middle < b.y).then(|| Vec3::X * x())
            });
            let Rect { min, max } = Rect::of(Aabb::of(crossings));
            let top = math::min(y + thickness, rect.max.y);
            spans
                .extend((min.x < max.x).then(|| Rect { min: min.with_y(y), max: max.with_y(top) }));
        }
    }
    join(&mut spans, 0);
    join(&mut spans, 1);
    spans
}

/// Joins the rectangles that continue each other along an axis.
fn join(rects: &mut Vec<Rect>, axis: usize) {
    let lane = |rect: &Rect| (rect.min[1 - axis], rect.max[1 - axis]);
    rects.sort_unstable_by_key(|rect| (lane(rect), rect.min[axis], rect.max[axis]));
    rects.dedup_by(|next, kept| {
        let continues = lane(next) == lane(kept) && next.min[axis] <= kept.max[axis];
        if continues {
            kept.max[axis] = kept.max[axis].max(next.max[axis]);
        }
        continues
    });
}
