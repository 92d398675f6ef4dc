//! One view of a picture while it is being drawn.

use dashkit::Vec2;

use super::canvas::{Canvas, Colour, Lines, Rect, Style, Text};
use super::legend::{Group, Legend, Swatch};
use super::theme::{self, Symbol};
use super::view::View;

const MAX_LABELS: usize = 120;

pub(super) struct Panel<'a> {
    pub view: View,
    pub canvas: Canvas,
    pub legend: &'a mut Legend,
    /// The row of the legend that new entries go in.
    pub group: Group,
    /// Where symbols and labels are, so that a label covers none of them.
    taken: Vec<Rect>,
    labels: Vec<(Text, Vec2)>,
}

impl<'a> Panel<'a> {
    pub fn new(view: View, legend: &'a mut Legend) -> Self {
        let canvas = Canvas::default();
        Self { view, canvas, legend, group: Group::Level, taken: Vec::new(), labels: Vec::new() }
    }

    /// Draws a shape, and lists it in the legend.
    pub fn shape(&mut self, lines: Lines, style: Style, name: &str) {
        if lines.count() > 0 {
            let swatch =
                if style.fill.is_some() { Swatch::Area(style) } else { Swatch::Line(style) };
            self.legend.add(self.group, swatch, name);
            self.canvas.shape(lines, style);
        }
    }

    /// Draws a symbol if it is in view, and lists it in the legend.
    pub fn symbol(&mut self, symbol: Symbol, at: Vec2, radius: f32, colour: Colour, name: &str) {
        if self.view.shows(at) {
            self.legend.add(self.group, Swatch::Symbol(symbol, colour), name);
            self.canvas.shape(symbol.outline(at, radius), Symbol::style(colour));
            self.taken.push(Rect::new(at, at).grown(radius));
        }
    }

    /// Asks for a few words beside a point. They are left out if there is no room.
    pub fn label(&mut self, words: &str, near: Vec2, colour: Colour) {
        if self.view.shows(near) && self.labels.len() < MAX_LABELS {
            let text = Text::new(words, 11.0, colour).fitted(200.0);
            self.labels.push((Text { halo: Some(theme::PAGE), ..text }, near));
        }
    }

    /// The drawing, with its labels on top.
    pub fn finish(mut self) -> Canvas {
        let places = [(0.0, -15.0, 0.5), (0.0, 16.0, 0.5), (10.0, 0.0, 0.0), (-10.0, 0.0, 1.0)];
        for (text, near) in self.labels {
            let mut tries = places
                .iter()
                .map(|&(x, y, share)| text.clone().placed(near + Vec2::new(x, y), share));
            let is_free = |area: Rect| {
                area.within(self.view.area) == area && !self.taken.iter().any(|t| t.meets(area))
            };
            if let Some(text) = tries.find(|text| is_free(text.area())) {
                self.taken.push(text.area().grown(2.0));
                self.canvas.text(text);
            }
        }
        self.canvas
    }
}
