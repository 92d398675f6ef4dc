//! How large a level may be. Anything larger is refused before the work is done.

use dashkit::Error;

/// Bytes in a native level file.
pub const NATIVE_BYTES: u64 = 20_000_000;
/// Bytes in a Celeste map.
pub const CELESTE_BYTES: u64 = 40_000_000;
/// Bytes in a Tiled, LDtk, OBJ or `.gltf` file.
pub const IMPORT_BYTES: u64 = 160_000_000;
/// Bytes in a `.glb` file or a glTF buffer, which may hold textures too.
pub const BUFFER_BYTES: u64 = 1_000_000_000;
/// Cells in one grid or tile layer: 4,096 by 4,096, or any other shape of that area.
pub const GRID_CELLS: u64 = 4096 * 4096;
/// Cells in all of a level's grids and layers.
pub const LEVEL_CELLS: u64 = 8 * GRID_CELLS;
/// Different tiles in one layer, counting each way that one is flipped.
pub const TILE_SORTS: u64 = 100_000;
/// Tokens in a native level, elements in a Tiled file, or elements and attributes in a Celeste map.
pub const ELEMENTS: u64 = 3_000_000;
/// Triangles in a level, counting each instance of a mesh; and corners of all its other shapes.
pub const TRIANGLES: u64 = 5_000_000;
/// Colliders and objects in a level. A grid's solid cells count as one.
pub const PIECES: u64 = 500_000;
/// Rooms in a level.
pub const ROOMS: u64 = 10_000;
/// Corners of one polygon, face or convex shape.
pub const CORNERS: u64 = 10_000;
/// Groups within groups, or nodes within nodes.
pub const NESTING: u64 = 64;
/// Levels, or Tiled templates, that refer to one another in a chain.
pub const IMPORT_DEPTH: u64 = 8;
/// The size of any coordinate or other number.
pub const MAGNITUDE: f32 = 4e6;

/// Refuses a `count` of `things` that is over `limit`.
#[inline]
pub(super) fn check(count: u64, limit: u64, things: &str) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    let problem = format!("there are more {things} than the limit of {limit}");
    Err(Error::new(problem, "split the level, or simplify it"))
}

/// The remedy for a number that is not finite, or is over [`MAGNITUDE`].
pub(super) fn within_magnitude() -> String {
    format!("use numbers from -{MAGNITUDE} to {MAGNITUDE}")
}
