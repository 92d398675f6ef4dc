//! The solids of a 3D level, as a shaded depth map: nearer is lighter.

use dashkit::math::{max, min};
use dashkit::{Collider, Vec2, Vec3};

use super::canvas::{Colour, Style};
use super::legend::{Group, Swatch};
use super::panel::Panel;
use super::raster::{Raster, finest_that_fits};
use super::theme::{self, Surface};
use super::view::View;

/// How many tones depth and slope are sorted into. Fewer give larger patches and a smaller file.
const DEPTH_TONES: f32 = 12.0;
const SLOPE_TONES: f32 = 8.0;
/// The direction of the light: right, down the picture, and toward the viewer.
const LIGHT: Vec3 = Vec3::new(-0.42, -0.42, 0.8);
/// How far a shadow's edge sinks while it goes one unit right and one down.
const SHADOW_SLOPE: f32 = 5.0;

/// Of two surfaces within this many cells of each other, the less ordinary shows.
const FLUSH: f32 = 0.25;

/// What shows in a cell. Depths are in cells, and grow toward the viewer.
#[derive(Clone, Copy)]
struct Sample {
    depth: f32,
    /// The depth of the first surface on the viewer's side of the cut.
    removed: f32,
    /// What the cut is inside of, if that surface faces the viewer.
    cut: Option<Surface>,
    light: i8,
    surface: Surface,
}

const NOTHING: Sample = Sample {
    depth: f32::NEG_INFINITY,
    removed: f32::INFINITY,
    cut: None,
    light: 0,
    surface: Surface::Ground,
};

/// Draws the solids, leaving out whatever is farther toward the viewer than `cut`, such as a roof.
pub(super) fn draw(panel: &mut Panel, solids: &[(&Collider, Surface)], cut: Option<f32>) {
    let view = panel.view;
    let shown = solids.iter().filter(|(collider, _)| view.rect(collider.bounds()).is_some());
    let shown: Vec<_> = shown.map(|(collider, surface)| (collider.triangles(), *surface)).collect();
    let triangles: usize = shown.iter().map(|(triangles, _)| triangles.len()).sum();
    let shapes = finest_that_fits(if triangles > 20_000 { 1.0 } else { 0.5 }, |cell| {
        let mut samples = Raster::new(view.area, cell, NOTHING);
        let cut = cut.map_or(f32::INFINITY, |cut| {
            (cut - view.center.dot(view.toward())) * view.scale / cell
        });
        for (triangles, surface) in &shown {
            triangles
                .iter()
                .for_each(|&triangle| scan(&mut samples, &view, triangle, *surface, cut));
        }
        shade(&samples, view.is_from_above()).rectangles(0.25)
    });
    for ((_is_edge, colour), lines) in shapes {
        panel.canvas.shape(lines, Style::fill(colour));
    }
    for (_, surface) in shown {
        panel.legend.add(Group::Level, Swatch::Area(surface.style()), surface.name());
    }
}

fn scan(
    samples: &mut Raster<Sample>,
    view: &View,
    triangle: [Vec3; 3],
    surface: Surface,
    cut: f32,
) {
    let depth = |point: Vec3| (point - view.center).dot(view.toward()) * view.scale / samples.cell;
    let [a, b, c] = triangle.map(|point| samples.locate(view.project(point)).extend(depth(point)));
    let normal = (b - a).cross(c - a);
    let [_, rows] = samples.span(a.min(b).min(c).truncate(), a.max(b).max(c).truncate());
    if rows.is_empty() || normal.z.abs() <= 1e-3 * normal.length() {
        return;
    }
    // The picture's y is down, which mirrors the winding.
    let faces_viewer = normal.z < 0.0;
    let slope = -normal.truncate() / normal.z;
    let light = ((-slope).extend(1.0).normalize().dot(LIGHT) - LIGHT.z) * SLOPE_TONES;
    let light = light.round() as i8;
    for row in rows {
        let y = row as f32 + 0.5;
        let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
        for (p, q) in [(a, b), (b, c), (c, a)] {
            // The same order for both triangles on an edge leaves no crack between them.
            let (p, q) = if p.y < q.y { (p, q) } else { (q, p) };
            if p.y < y && y <= q.y {
                let x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
                (left, right) = (min(left, x), max(right, x));
            }
        }
        let [columns, _] = samples.span(Vec2::splat(left), Vec2::splat(right));
        for column in columns {
            let depth = a.z + slope.dot(Vec2::new(column as f32 + 0.5, y) - a.truncate());
            let sample = &mut samples.cells[row * samples.columns + column];
            if depth > cut {
                // Where one solid stands on another, the lower one's top must win.
                let depth = if faces_viewer { depth - 0.5 } else { depth };
                if depth < sample.removed {
                    (sample.removed, sample.cut) = (depth, faces_viewer.then_some(surface));
                }
            } else if depth + FLUSH * f32::from(surface.cmp(&sample.surface) as i8) > sample.depth {
                *sample = Sample { depth, light, surface, ..*sample };
            }
        }
    }
}

/// The colour of each cell, after whether it is part of an edge.
fn shade(samples: &Raster<Sample>, has_shadows: bool) -> Raster<Option<(bool, Colour)>> {
    let visible =
        samples.cells.iter().filter(|s| s.depth.is_finite() && s.cut.is_none()).map(|s| s.depth);
    let (far, near) = visible.fold((f32::INFINITY, f32::NEG_INFINITY), |(far, near), depth| {
        (min(far, depth), max(near, depth))
    });
    let at = |column: usize, row: usize| {
        samples.cells[row.min(samples.rows - 1) * samples.columns + column.min(samples.columns - 1)]
    };
    // The height of the shadow along each diagonal.
    let mut shadows = vec![f32::NEG_INFINITY; samples.columns + samples.rows];
    samples.map(|column, row| {
        let sample = at(column, row);
        let shadow = &mut shadows[column + samples.rows - row];
        *shadow = max(*shadow - SHADOW_SLOPE, sample.depth);
        if sample.cut.is_none() && !sample.depth.is_finite() {
            return None;
        }
        let across = [at(column.saturating_sub(1), row), at(column + 1, row)];
        let down = [at(column, row.saturating_sub(1)), at(column, row + 1)];
        let is_edge = [across, down].iter().any(|[before, after]| {
            // Only one side of each boundary is an edge, which keeps the line thin.
            let outranks =
                |other: &Sample| other.surface < sample.surface || other.light + 2 < sample.light;
            let stands_out = 2.0 * sample.depth - before.depth - after.depth > 2.0;
            match sample.cut {
                Some(_) => before.cut < sample.cut || after.cut < sample.cut,
                None => stands_out || outranks(before) || outranks(after),
            }
        });
        let nearness = if near - far > 1.0 { (sample.depth - far) / (near - far) } else { 0.5 };
        let tone = 0.24 + 0.42 * (nearness * DEPTH_TONES).round() / DEPTH_TONES;
        let tone = tone * (1.0 + 0.7 * f32::from(sample.light) / SLOPE_TONES);
        let colour = sample.cut.unwrap_or(sample.surface).colour();
        let tone = match (is_edge, sample.cut) {
            (true, _) => return Some((true, colour.toward(theme::BRIGHT, 0.1))),
            (_, Some(_)) => 0.55,
            _ if has_shadows && *shadow > sample.depth + 1.0 => tone * 0.62,
            _ => tone,
        };
        Some((false, theme::AIR.toward(colour, tone.clamp(0.06, 1.0))))
    })
}
