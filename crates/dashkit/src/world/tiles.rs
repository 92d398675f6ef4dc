//! Tiles as rows of bits.

use glam::Vec2;

/// A grid of square tiles, each solid or empty. Row 0 is the lowest.
#[derive(Clone, Debug, PartialEq)]
pub struct TileGrid {
    columns: u32,
    rows: u32,
    tile: f32,
    /// Bytes in a row.
    stride: usize,
    /// Eight spare bytes at the end let a whole word be read at any tile.
    bits: Vec<u8>,
}

impl TileGrid {
    /// The most tiles that [`TileGrid::window`] reads at once.
    pub const WINDOW: u32 = 56;

    /// An empty grid of tiles that are `tile` units wide.
    pub fn new(columns: u32, rows: u32, tile: f32) -> Self {
        let stride = columns.div_ceil(8) as usize;
        Self { columns, rows, tile, stride, bits: vec![0; stride * rows as usize + 8] }
    }

    /// A grid from a picture, top row first, in which `#` is solid.
    pub fn from_text(text: &str, tile: f32) -> Self {
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|l| !l.is_empty()).collect();
        let columns = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(columns as u32, lines.len() as u32, tile);
        for (row, line) in (0..).zip(lines.iter().rev()) {
            (0..).zip(line.chars()).for_each(|(column, c)| grid.set(column, row, c == '#'));
        }
        grid
    }

    /// Tiles across.
    #[inline]
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Tiles up.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of one tile.
    #[inline]
    pub fn tile(&self) -> f32 {
        self.tile
    }

    /// The width and height of the whole grid.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) * self.tile
    }

    /// Makes a tile solid or empty. A place outside the grid is ignored.
    pub fn set(&mut self, column: u32, row: u32, solid: bool) {
        if column < self.columns && row < self.rows {
            let byte = &mut self.bits[row as usize * self.stride + column as usize / 8];
            *byte = *byte & !(1 << (column % 8)) | u8::from(solid) << (column % 8);
        }
    }

    /// Whether a tile is solid. Everything outside the grid is empty.
    #[inline]
    pub fn is_solid(&self, column: u32, row: u32) -> bool {
        self.window(column, row, 1) != 0
    }

    /// Up to [`TileGrid::WINDOW`] tiles of a row as bits, with `column` as bit 0.
    #[inline]
    pub fn window(&self, column: u32, row: u32, count: u32) -> u64 {
        let count = count.min(self.columns.saturating_sub(column)).min(Self::WINDOW);
        let start = row as u64 * self.stride as u64 + u64::from(column / 8);
        let word = self.bits.get(start as usize..).and_then(|rest| rest.first_chunk());
        match word {
            Some(word) if row < self.rows => {
                u64::from_le_bytes(*word) >> (column % 8) & ((1 << count) - 1)
            }
            _ => 0,
        }
    }
}
