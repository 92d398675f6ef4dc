//! The key under a picture, which lists only what was drawn.

use dashkit::Vec2;

use super::canvas::{Canvas, Colour, Lines, Rect, Style, Text};
use super::theme::{self, Symbol};

const ROW: f32 = 24.0;
const SWATCH: f32 = 20.0;
const MAX_ENTRIES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Swatch {
    Line(Style),
    Symbol(Symbol, Colour),
    Area(Style),
}

/// Each group starts a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Run,
    Level,
}

#[derive(Debug, Default)]
pub(super) struct Legend(Vec<(Group, Swatch, String)>);

impl Legend {
    pub fn add(&mut self, group: Group, swatch: Swatch, label: &str) {
        let is_new = !self.0.iter().any(|entry| entry.0 == group && entry.2 == label);
        if is_new && self.0.len() < MAX_ENTRIES {
            self.0.push((group, swatch, label.into()));
        }
    }

    /// Draws it downward from `corner`, and returns its height.
    pub fn draw(&self, canvas: &mut Canvas, corner: Vec2, width: f32) -> f32 {
        let mut height = 0.0;
        for group in [Group::Run, Group::Level] {
            let mut left = width;
            for (_, swatch, label) in self.0.iter().filter(|entry| entry.0 == group) {
                let text = Text::new(label, 13.0, theme::TEXT).fitted(width - 2.0 * SWATCH);
                let span = SWATCH + 7.0 + text.width();
                if left + span > width {
                    (left, height) = (0.0, height + ROW);
                }
                let at = corner + Vec2::new(left + SWATCH * 0.5, height - ROW * 0.5);
                let half = Vec2::X * (SWATCH * 0.5 - 1.0);
                match *swatch {
                    Swatch::Line(style) => {
                        canvas.shape(Lines::of_segment(at - half, at + half), style)
                    }
                    Swatch::Symbol(symbol, colour) => {
                        canvas.shape(symbol.outline(at, 5.0), Symbol::style(colour));
                    }
                    Swatch::Area(style) => {
                        let half = Vec2::new(8.0, 5.0);
                        canvas.shape(Lines::of_rect(Rect::new(at - half, at + half)), style);
                    }
                }
                canvas.text(text.placed(at + Vec2::X * (SWATCH * 0.5 + 7.0), 0.0));
                left += span + 20.0;
            }
        }
        height
    }
}
