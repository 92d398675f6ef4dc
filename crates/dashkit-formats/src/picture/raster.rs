//! A grid of cells over a view. Drawing through one bounds a picture's size by its area, however
//! much there is to draw.

use std::collections::BTreeMap;
use std::ops::Range;

use dashkit::Vec2;

use super::canvas::{Lines, Rect};

/// The most rectangles that are worth drawing for one raster. Past it, use larger cells.
pub(super) const MAX_RECTANGLES: usize = 50_000;

#[derive(Clone, Debug)]
pub(super) struct Raster<T> {
    corner: Vec2,
    /// The side of a cell, in picture pixels.
    pub cell: f32,
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<T>,
}

impl<T: Copy> Raster<T> {
    pub fn new(area: Rect, cell: f32, empty: T) -> Self {
        let [columns, rows] = (area.size() / cell).ceil().to_array().map(|count| count as usize);
        Self { corner: area.min, cell, columns, rows, cells: vec![empty; columns * rows] }
    }

    /// A picture point in cells from the corner.
    #[inline]
    pub fn locate(&self, at: Vec2) -> Vec2 {
        (at - self.corner) / self.cell
    }

    /// The columns and rows whose middles lie between two places from [`Raster::locate`].
    #[inline]
    pub fn span(&self, min: Vec2, max: Vec2) -> [Range<usize>; 2] {
        let cells = |axis: usize, count: usize| {
            ((min[axis] + 0.5) as usize).min(count)..((max[axis] + 0.5) as usize).min(count)
        };
        [cells(0, self.columns), cells(1, self.rows)]
    }

    /// Sets the cells under a rectangle, and at least one.
    pub fn fill(&mut self, rect: Rect, value: T) {
        let min = self.locate(rect.min);
        let [columns, rows] = self.span(min, self.locate(rect.max).max(min + 1.0));
        for row in rows {
            self.cells[row * self.columns..][columns.clone()].fill(value);
        }
    }

    /// A raster of the same extent, with a value for each column and row.
    pub fn map<U>(&self, mut value: impl FnMut(usize, usize) -> U) -> Raster<U> {
        let mut cells = Vec::with_capacity(self.cells.len());
        (0..self.rows)
            .for_each(|row| cells.extend((0..self.columns).map(|column| value(column, row))));
        Raster {
            corner: self.corner,
            cell: self.cell,
            columns: self.columns,
            rows: self.rows,
            cells,
        }
    }
}

impl<T: Copy + Ord> Raster<Option<T>> {
    /// The cells of each value as few rectangles, each `overlap` pixels larger all round so that
    /// no seam shows between them. Gives up past [`MAX_RECTANGLES`].
    pub fn rectangles(mut self, overlap: f32) -> Option<BTreeMap<T, Lines>> {
        let (mut shapes, mut count) = (BTreeMap::<T, Lines>::new(), 0);
        for start in 0..self.cells.len() {
            let Some(value) = self.cells[start] else { continue };
            let (column, row) = (start % self.columns, start / self.columns);
            let is_same = |cell: &Option<T>| *cell == Some(value);
            let width = self.cells[start..][..self.columns - column]
                .iter()
                .take_while(|c| is_same(c))
                .count();
            let runs = self.cells[start..].chunks_mut(self.columns).map(|row| &mut row[..width]);
            let height =
                runs.take_while(|run| run.iter().all(is_same)).map(|run| run.fill(None)).count();
            let corner =
                |x: usize, y: usize| self.corner + Vec2::new(x as f32, y as f32) * self.cell;
            let rect = Rect::new(corner(column, row), corner(column + width, row + height));
            shapes.entry(value).or_default().ring(rect.grown(overlap).corners());
            count += 1;
            if count > MAX_RECTANGLES {
                return None;
            }
        }
        Some(shapes)
    }
}

/// The first success of `draw` with ever larger cells, from `finest` pixels.
pub(super) fn finest_that_fits<T: Default>(finest: f32, draw: impl FnMut(f32) -> Option<T>) -> T {
    let sizes = std::iter::successors(Some(finest), |cell| Some(cell * 2.0));
    sizes.take(12).find_map(draw).unwrap_or_default()
}
