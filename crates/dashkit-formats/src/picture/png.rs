//! A canvas as PNG, with an embedded font.

use dashkit::Vec2;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash,
    Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use super::canvas::{Canvas, Colour, Lines, Mark, Rect, Style, Text};

/// Image pixels to a picture pixel, so that it stays sharp on dense screens.
const DENSITY: f32 = 2.0;

pub(super) fn render(canvas: &Canvas, size: Vec2) -> Option<Vec<u8>> {
    let font = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).ok()?;
    paint(canvas, Rect::new(Vec2::ZERO, size), &font)?.encode_png().ok()
}

fn paint(canvas: &Canvas, area: Rect, font: &Face) -> Option<Pixmap> {
    let size = (area.size() * DENSITY).as_uvec2();
    let mut image = Pixmap::new(size.x, size.y)?;
    let to_image = Transform::from_scale(DENSITY, DENSITY).pre_translate(-area.min.x, -area.min.y);
    for mark in &canvas.0 {
        let (path, style) = match mark {
            Mark::Shape(lines, style) => (path_of(lines), *style),
            Mark::Text(text) => {
                let stroke = text.halo.map(|halo| (halo, Text::HALO_WIDTH));
                (letters(text, font), Style { stroke, ..Style::fill(text.colour) })
            }
            Mark::Clipped(inner_area, inner) => {
                let corner = ((inner_area.min - area.min) * DENSITY).as_ivec2();
                let (inner, plain) = (paint(inner, *inner_area, font)?, PixmapPaint::default());
                image.draw_pixmap(
                    corner.x,
                    corner.y,
                    inner.as_ref(),
                    &plain,
                    Transform::default(),
                    None,
                );
                continue;
            }
        };
        let Some(path) = path else { continue };
        if let Some((colour, width)) = style.stroke {
            let dash = StrokeDash::new(vec![Style::DASH; 2], 0.0).filter(|_| style.dashed);
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
            image.stroke_path(&path, &ink(colour), &stroke, to_image, None);
        }
        if let Some(colour) = style.fill {
            image.fill_path(&path, &ink(colour), FillRule::Winding, to_image, None);
        }
    }
    Some(image)
}

fn ink(Colour([r, g, b, opacity]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, opacity);
    paint
}

fn path_of(lines: &Lines) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (points, closed) in lines.chains() {
        let Some((first, rest)) = points.split_first() else { continue };
        path.move_to(first.x, first.y);
        rest.iter().for_each(|point| path.line_to(point.x, point.y));
        if closed {
            path.close();
        }
    }
    path.finish()
}

fn letters(text: &Text, font: &Face) -> Option<Path> {
    let (mut pen, scale) = (Pen::default(), text.size / f32::from(font.units_per_em()));
    for glyph in text.text.chars().map(|letter| font.glyph_index(letter).unwrap_or_default()) {
        font.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(font.glyph_hor_advance(glyph).unwrap_or(0));
    }
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, text.at.x, text.at.y))
}

/// Collects outlines in the font's units.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
