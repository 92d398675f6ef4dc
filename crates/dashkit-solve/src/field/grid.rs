//! A lattice of places for the feet.

use dashkit::Vec3;
use dashkit::math::{self, Aabb};

/// Points `cell` apart, numbered along x, then z, then y. In 2D there is one along z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub origin: Vec3,
    pub cell: f32,
    pub counts: [usize; 3],
}

pub(crate) type Point = [usize; 3];

impl Grid {
    /// The grid over `bounds` whose points lie on multiples of `cell`.
    pub fn over(bounds: Aabb, cell: f32) -> Self {
        let origin = (bounds.min / cell).floor() * cell;
        let counts = ((bounds.max - origin) / cell).ceil().to_array();
        Self { origin, cell, counts: counts.map(|count| (count as usize).saturating_add(1)) }
    }

    pub fn len(&self) -> usize {
        self.counts.into_iter().fold(1, usize::saturating_mul)
    }

    /// How far apart in number the neighbours along each axis are.
    #[inline]
    pub fn strides(&self) -> [usize; 3] {
        [1, self.counts[0] * self.counts[2], self.counts[0]]
    }

    #[inline]
    pub fn index(&self, [x, y, z]: Point) -> usize {
        (y * self.counts[2] + z) * self.counts[0] + x
    }

    #[inline]
    pub fn point(&self, index: usize) -> Point {
        let (row, x) = (index / self.counts[0], index % self.counts[0]);
        [x, row / self.counts[2], row % self.counts[2]]
    }

    #[inline]
    pub fn position(&self, point: Point) -> Vec3 {
        self.origin + Vec3::from(point.map(|n| n as f32)) * self.cell
    }

    /// The points inside a box.
    pub fn within(&self, area: Aabb) -> impl Iterator<Item = Point> + use<> {
        let low = ((area.min - self.origin) / self.cell).ceil();
        let high = ((area.max - self.origin) / self.cell).floor() + 1.0;
        let span =
            |axis: usize| low[axis] as usize..math::min(high[axis] as usize, self.counts[axis]);
        points([span(0), span(1), span(2)])
    }

    /// The points next to one along each axis.
    #[inline]
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let counts = self.counts;
        (0..6).filter_map(move |side| {
            let (mut next, axis) = (point, side / 2);
            next[axis] = if side % 2 == 0 { point[axis].wrapping_sub(1) } else { point[axis] + 1 };
            (next[axis] < counts[axis]).then_some(next)
        })
    }
}

/// The points in some spans of x, y and z, from the bottom up.
pub(crate) fn points([xs, ys, zs]: [std::ops::Range<usize>; 3]) -> impl Iterator<Item = Point> {
    let rows = ys.flat_map(move |y| zs.clone().map(move |z| (y, z)));
    rows.flat_map(move |(y, z)| xs.clone().map(move |x| [x, y, z]))
}
