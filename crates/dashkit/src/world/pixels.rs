//! A world's static colliders as the pixel mover sees them: grids of bits, and rectangles.

use glam::{IVec2, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};
use wide::f32x4;

use super::{BoxIndex, Collider, ColliderId, Layers, Shape, Tag, TileGrid};
use crate::math::{self, Aabb};

/// Whole pixels are exact in an `f32` up to here.
const LIMIT: f32 = 16_777_216.0;

/// Up to here, a multiplication in `f32` finds the right tile for a point well inside a pixel.
const GLANCE_LIMIT: f32 = 1_048_576.0;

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

/// A band of tiles starts at every fourth row and is eight rows tall, so one word of it holds any
/// patch of this many columns and rows.
const BAND_STEP: u32 = 4;
const PATCH: UVec2 = UVec2::new(8, 5);

/// Tiles that lie on whole pixels.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// One byte for each column of each band, with the lowest row as bit 0, and a spare word.
    bands: Vec<u8>,
    columns: usize,
    rect: Rect,
    tile: i32,
    /// 2^40 / `tile`, rounded up: multiplying by it divides exactly, and faster.
    reciprocal: u64,
    /// The origin, the size and 1 / `tile`, each for the two corners of a box.
    origin: f32x4,
    size: f32x4,
    per_pixel: f32x4,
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

    #[inline(always)]
    pub(crate) fn has_blocks_in(&self, region: Aabb) -> bool {
        self.index.any_near(region)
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
        let twice = |v: Vec2| f32x4::from_array([v.x, v.y, v.x, v.y]);
        (aligned && !collider.one_way).then(|| Self {
            bands: bands_of(tiles),
            columns: tiles.columns() as usize,
            rect: Rect { min: origin.as_ivec2(), max: (origin + tiles.size()).as_ivec2() },
            tile: tile as i32,
            reciprocal: (1_u64 << 40).div_ceil(tile as u64),
            origin: twice(origin),
            size: twice(tiles.size().min(Vec2::splat(GLANCE_LIMIT))),
            per_pixel: f32x4::splat(1.0 / tile),
            owner,
        })
    }

    /// Whether a small box has a solid tile, unless that takes a closer look. The box is `around`
    /// plus `offsets`, each as left, bottom, right and top; the sums lie inside its outer pixels.
    #[inline(always)]
    pub fn glance(&self, around: f32x4, offsets: f32x4) -> Option<bool> {
        let area = around - self.origin + offsets;
        if !(area.simd_ge(f32x4::ZERO) & area.simd_lt(self.size)).all() {
            let ([left, bottom, right, top], size) =
                (area.to_array(), self.rect.max - self.rect.min);
            let apart =
                right < 0.0 || top < 0.0 || left >= size.x as f32 || bottom >= size.y as f32;
            return apart.then_some(false);
        }
        let [left, bottom, right, top] = (area * self.per_pixel).fast_trunc_int().to_array();
        let first = UVec2::new(left as u32, bottom as u32);
        let spare = UVec2::new((right - left) as u32, (top - bottom) as u32);
        spare.cmplt(PATCH).all().then(|| self.patch(first, spare + 1) != 0)
    }

    /// The face of the first solid tile in `region` that is met going along `axis`.
    #[inline(always)]
    pub fn first_face(&self, region: Rect, axis: usize, forward: bool) -> Option<i32> {
        let low = region.min.max(self.rect.min) - self.rect.min;
        let high = region.max.min(self.rect.max) - self.rect.min - 1;
        if low.cmpgt(high).any() {
            return None;
        }
        let cell = |pixel: u32| (u64::from(pixel).wrapping_mul(self.reciprocal) >> 40) as u32;
        let first = low.as_uvec2().map(cell);
        let count = high.as_uvec2().map(cell) - first + 1;
        let cell = if count.cmple(PATCH).all() {
            first[axis] + first_line(self.patch(first, count), axis, forward)?
        } else {
            self.search_patches(first, count, axis, forward)?
        };
        Some(self.rect.min[axis] + (cell as i32 + i32::from(!forward)) * self.tile)
    }

    /// The tiles of a patch, a byte to a column.
    #[inline(always)]
    fn patch(&self, first: UVec2, count: UVec2) -> u64 {
        let at = (first.y / BAND_STEP) as usize * self.columns + first.x as usize;
        let word = self.bands.get(at..at + 8).and_then(<[u8]>::first_chunk);
        let rows = 0x0101_0101_0101_0101 * ((1 << count.y) - 1);
        let columns = u64::MAX >> (64 - 8 * count.x);
        word.map_or(0, |word| u64::from_le_bytes(*word)) >> (first.y % BAND_STEP) & rows & columns
    }

    /// The first solid column or row in a stretch of tiles that is larger than a patch.
    #[inline(never)]
    fn search_patches(
        &self,
        first: UVec2,
        count: UVec2,
        axis: usize,
        forward: bool,
    ) -> Option<u32> {
        let starts = |axis: usize| (0..count[axis]).step_by(PATCH[axis] as usize);
        let search_slice = |along: u32| {
            let solid = starts(1 - axis).fold(0, |all, across| {
                let skipped =
                    UVec2::from(if axis == 0 { [along, across] } else { [across, along] });
                all | self.patch(first + skipped, (count - skipped).min(PATCH))
            });
            Some(first[axis] + along + first_line(solid, axis, forward)?)
        };
        let mut slices = starts(axis);
        if forward { slices.find_map(search_slice) } else { slices.rev().find_map(search_slice) }
    }
}

fn bands_of(tiles: &TileGrid) -> Vec<u8> {
    let columns = tiles.columns() as usize;
    let mut bands = vec![0; columns * tiles.rows().div_ceil(BAND_STEP) as usize + 8];
    for row in 0..tiles.rows() {
        let (band, bit) = ((row / BAND_STEP) as usize * columns, 1 << (row % BAND_STEP));
        for start in (0..tiles.columns()).step_by(TileGrid::WINDOW as usize) {
            let mut solid = tiles.window(start, row, TileGrid::WINDOW);
            while solid != 0 {
                bands[band + (start + solid.trailing_zeros()) as usize] |= bit;
                solid &= solid - 1;
            }
        }
    }
    // The upper half of each band is the lower half of the next.
    for at in columns..bands.len() {
        bands[at - columns] |= bands[at] << BAND_STEP;
    }
    bands
}

/// The first solid column (on axis 0) or row of a patch.
#[inline(always)]
fn first_line(patch: u64, axis: usize, forward: bool) -> Option<u32> {
    let first = |bits: u64| if forward { bits.trailing_zeros() } else { bits.ilog2() };
    let rows = || [32, 16, 8].into_iter().fold(patch, |rows, half| rows | rows >> half) & 0xff;
    (patch != 0).then(|| if axis == 0 { first(patch) / 8 } else { first(rows()) })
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
