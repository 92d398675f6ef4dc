//! One view of a picture while it is being drawn.

use dashkit::Vec2;

use super::canvas::{Canvas, Colour, Lines, Rect, Style, Text};
use super::legend::{Group, Legend, Swatch};
use super::theme::{self, Symbol};
use super::view::View;

const MAX_LABELS: usize = 120;
/// Where a label may go, best first: its offset, and the share of it that lies to the left.
#[rustfmt::skip]
const PLACES: [(f32, f32, f32); 8] = [
    (0.0, -15.0, 0.5), (0.0, 16.0, 0.5), (11.0, 0.0, 0.0), (-11.0, 0.0, 1.0),
    (-6.0, -14.0, 1.0), (6.0, -14.0, 0.0), (6.0, 15.0, 0.0), (-6.0, 15.0, 1.0),
];

pub(super) struct Panel<'a> {
    pub view: View,
    pub canvas: Canvas,
    pub legend: &'a mut Legend,
    /// The row of the legend that new entries go in.
    pub group: Group,
    /// Where symbols and labels are, so that a label covers none of them.
    taken: Vec<Rect>,
    /// What a label had better not cover.
    pub busy: Vec<Rect>,
    labels: Vec<(Text, Vec2)>,
}

impl<'a> Panel<'a> {
    pub fn new(view: View, legend: &'a mut Legend) -> Self {
        let (canvas, taken, busy, labels) = Default::default();
        Self { view, canvas, legend, group: Group::Level, taken, busy, labels }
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
        for (text, near) in self.labels {
            let places =
                PLACES.map(|(x, y, share)| text.clone().placed(near + Vec2::new(x, y), share));
            let covered =
                |all: &[Rect], text: &Text| all.iter().filter(|r| r.meets(text.area())).count();
            let free = places.into_iter().filter(|text| {
                text.area().within(self.view.area) == text.area() && covered(&self.taken, text) == 0
            });
            if let Some(text) = free.min_by_key(|text| covered(&self.busy, text)) {
                self.taken.push(text.area().grown(2.0));
                self.canvas.text(text);
            }
        }
        self.canvas
    }
}
