//! Grid lines and their numbers, in the level's own coordinates.

use dashkit::Vec2;

use super::canvas::{Canvas, Lines, Style, Text};
use super::theme;
use super::view::View;
use crate::level::Units;

/// The least room between two grid lines, in picture pixels, across and down.
const SPACING: [f64; 2] = [64.0, 40.0];

/// Draws the numbers and the caption around a view, and returns the lines to draw under it.
pub(super) fn draw(canvas: &mut Canvas, view: &View, units: &Units) -> (Lines, Style) {
    let (area, mut lines) = (view.area, Lines::default());
    let mut names = Vec::new();
    for (side, direction) in [view.right, view.up].into_iter().enumerate() {
        let axis = direction.abs().max_position();
        let value = |at: Vec2| units.to_level(view.unproject(at).as_dvec3().to_array())[axis];
        let (first, last) = (value(area.min), value(area.max));
        let per_pixel = (last - first) / f64::from(area.size()[side]);
        for (tick, label) in ticks(first, last, per_pixel.abs() * SPACING[side]) {
            let at = area.min[side] + ((tick - first) / per_pixel) as f32;
            let text = Text::new(&label, 11.0, theme::QUIET);
            if side == 0 {
                lines.segment(area.min.with_x(at), area.max.with_x(at));
                canvas.text(text.placed(Vec2::new(at, area.max.y + 13.0), 0.5));
            } else {
                lines.segment(area.min.with_y(at), area.max.with_y(at));
                canvas.text(text.placed(Vec2::new(area.min.x - 7.0, at), 1.0));
            }
        }
        names.push(["x", "y", "z"][axis]);
    }
    if !view.caption.is_empty() {
        let caption = format!("{} ({})", view.caption, names.join(", "));
        canvas.text(Text::new(&caption, 12.0, theme::QUIET).placed(area.min - Vec2::Y * 12.0, 0.0));
    }
    (lines, Style::line(theme::GRID, 1.0))
}

/// Round numbers between two others, at least `least_step` apart.
fn ticks(a: f64, b: f64, least_step: f64) -> impl Iterator<Item = (f64, String)> {
    let power = libm::floor(libm::log10(least_step));
    let steps = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * libm::exp10(power));
    let step = steps.into_iter().find(|step| *step >= least_step).unwrap_or(f64::NAN);
    let decimals = -libm::floor(libm::log10(step) + 1e-9) as usize;
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    let all = (0..32).map(move |index| ((low / step).ceil() + f64::from(index)) * step + 0.0);
    all.take_while(move |tick| *tick <= high).map(move |tick| (tick, format!("{tick:.decimals$}")))
}
