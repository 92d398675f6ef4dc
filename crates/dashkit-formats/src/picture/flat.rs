//! The solids of a 2D level.

use std::collections::BTreeMap;

use dashkit::world::TileGrid;
use dashkit::{Collider, Shape, Vec2, Vec3};

use super::canvas::{Lines, Rect, Style};
use super::panel::Panel;
use super::raster::{MAX_RECTANGLES, Raster, finest_that_fits};
use super::theme::{self, Surface};
use super::view::View;

/// With more pieces than this, outlines would hide the shapes.
const MAX_OUTLINED: usize = 6000;

/// Returns false, having drawn nothing, if there are too many shapes to draw one by one.
pub(super) fn draw(panel: &mut Panel, solids: &[(&Collider, Surface)]) -> bool {
    let view = panel.view;
    let mut shapes = BTreeMap::<Surface, (Lines, Lines)>::new();
    for &(collider, surface) in solids {
        let Some(shown) = view.rect(collider.bounds()) else { continue };
        let (filled, thin) = shapes.entry(surface).or_default();
        let is_upright = collider.pose.rotation == dashkit::Mat3::IDENTITY;
        match &collider.shape {
            Shape::Box { .. } if is_upright => filled.ring(shown.corners()),
            Shape::Tiles(grid) if is_upright => {
                let tiles = tiles(&view, grid, collider.pose.position, shown);
                tiles.chains().for_each(|(corners, _)| filled.ring(corners.iter().copied()));
            }
            Shape::Polyline { .. } => {
                let edges = collider.edges().into_iter().map(|edge| edge.map(|p| view.project(p)));
                edges.for_each(|[from, to]| thin.segment(from, to));
            }
            _ => {
                let triangles =
                    collider.triangles().into_iter().map(|t| t.map(|p| view.project(p)));
                for [a, b, c] in triangles {
                    filled.ring(if (b - a).perp_dot(c - a) > 0.0 { [a, b, c] } else { [a, c, b] });
                }
            }
        }
        if filled.count() > 4 * MAX_RECTANGLES {
            return false;
        }
    }
    // Ground goes on top, since other surfaces are often set into it.
    for (surface, (filled, thin)) in shapes.into_iter().rev() {
        let plain = Style::fill(theme::AIR.toward(surface.colour(), 0.65));
        let style = if filled.count() > MAX_OUTLINED { plain } else { surface.style() };
        panel.shape(filled, style, surface.name());
        panel.shape(thin, Style::line(surface.colour(), 2.0), surface.name());
    }
    true
}

/// The solid tiles under `shown`. Tiles that are too small to see are taken in blocks.
fn tiles(view: &View, grid: &TileGrid, origin: Vec3, shown: Rect) -> Lines {
    let side = grid.tile() * view.scale;
    let corner = view.project(origin + Vec3::Y * grid.size().y);
    let first = ((shown.min - corner) / side + 1e-3).floor().max(Vec2::ZERO);
    let area = Rect::new(corner + first * side, shown.max);
    finest_that_fits((1.0 / side).ceil(), |block| {
        let is_solid = |column: usize, row: usize| {
            let at = (first + Vec2::new(column as f32, row as f32) * block).as_uvec2();
            let rows = at.y..at.y.saturating_add(block as u32).min(grid.rows());
            let width = (block as u32).min(TileGrid::WINDOW);
            let solid: u32 =
                rows.map(|y| grid.window(at.x, grid.rows() - 1 - y, width).count_ones()).sum();
            // One whole row or column is enough, so that thin floors and walls survive.
            solid >= width.max(1) && (block <= 2.0 || solid as f32 >= block * block * 0.25)
        };
        let blocks = Raster::new(area, block * side, ()).map(|x, y| is_solid(x, y).then_some(()));
        Some(blocks.rectangles(0.0)?.remove(&()).unwrap_or_default())
    })
}
