//! A canvas as SVG.

use std::fmt::{self, Display, Formatter};

use dashkit::Vec2;

use super::canvas::{Canvas, Colour, Lines, Mark, Style, Text};

pub(super) fn render(canvas: &Canvas, Vec2 { x, y }: Vec2) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" \
         viewBox=\"0 0 {x} {y}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         paint-order=\"stroke\" font-family=\"Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
         {}</svg>\n",
        Svg(canvas)
    )
}

struct Svg<T>(T);

impl Display for Svg<&Canvas> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.0.iter().try_for_each(|mark| match mark {
            Mark::Shape(lines, style) => writeln!(f, "<path{} d=\"{}\"/>", Svg(*style), Svg(lines)),
            Mark::Text(text) => writeln!(f, "{}", Svg(text)),
            Mark::Clipped(area, inner) => {
                let ([x, y], [width, height]) = (area.min.to_array(), area.size().to_array());
                writeln!(
                    f,
                    "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
                     viewBox=\"{x} {y} {width} {height}\">\n{}</svg>",
                    Svg(inner)
                )
            }
        })
    }
}

impl Display for Svg<&Text> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Text { text, at, size, colour, halo } = self.0;
        let stroke = halo.map(|halo| (halo, Text::HALO_WIDTH));
        let style = Svg(Style { stroke, ..Style::fill(*colour) });
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let [x, y] = at.to_array().map(rounded);
        write!(f, "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{style}>{text}</text>")
    }
}

impl Display for Svg<Style> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut paint = |part: &str, Colour([r, g, b, opacity]): Colour| {
            write!(f, " {part}=\"#{r:02x}{g:02x}{b:02x}\"")?;
            match opacity {
                u8::MAX => Ok(()),
                _ => write!(f, " {part}-opacity=\"{:.2}\"", f32::from(opacity) / 255.0),
            }
        };
        let Style { fill, stroke, dashed } = self.0;
        fill.map(|colour| paint("fill", colour)).transpose()?;
        if let Some((colour, width)) = stroke {
            paint("stroke", colour)?;
            write!(f, " stroke-width=\"{width}\"")?;
        }
        if dashed {
            write!(f, " stroke-dasharray=\"{}\"", Style::DASH)?;
        }
        f.write_str(if fill.is_none() { " fill=\"none\"" } else { "" })
    }
}

impl Display for Svg<&Lines> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (points, closed) in self.0.chains() {
            let mut last = None;
            for [x, y] in points.iter().map(|point| point.to_array().map(rounded)) {
                match last.replace([x, y]) {
                    None => write!(f, "M{x} {y}")?,
                    Some([_, last_y]) if last_y == y => write!(f, "H{x}")?,
                    Some([last_x, _]) if last_x == x => write!(f, "V{y}")?,
                    Some(_) => write!(f, "L{x} {y}")?,
                }
            }
            f.write_str(if closed { "Z" } else { "" })?;
        }
        Ok(())
    }
}

fn rounded(pixels: f32) -> f32 {
    (pixels * 100.0).round() / 100.0
}
