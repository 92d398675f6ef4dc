//! Draws a track: the path, coloured by mode, with its events.

use dashkit::{Vec2, Vec3};

use super::canvas::{Lines, Rect, Style};
use super::legend::{Group, Swatch};
use super::panel::Panel;
use super::theme::{self, Symbol};
use super::track::{Moment, Segment, Track};
use super::view::View;

/// With more segments than this, the path is drawn thin so that its strands stay apart.
const CROWDED: usize = 3000;
/// The least distance between the dots that mark frames, in picture pixels.
const DOT_SPACING: f32 = 9.0;

impl Track {
    /// Where the path shows when the feet are at `feet`. It is drawn at knee height, which keeps
    /// it clear of the floor and under any ceiling that a crouch fits.
    fn shown(&self, view: &View, feet: Vec3) -> Vec2 {
        view.project(feet + Vec3::Y * (self.body.max.y * 0.25))
    }

    fn lines(&self, view: &View, keep: impl Fn(&Segment) -> bool) -> Lines {
        let mut lines = Lines::default();
        for segment in self.segments.iter().filter(|segment| keep(segment)) {
            let [from, to] = [segment.from, segment.to].map(|feet| self.shown(view, feet));
            if Rect::new(from, to).meets(view.area) {
                lines.segment(from, to);
            }
        }
        lines
    }
}

/// Draws a track that is there only for comparison.
pub(super) fn draw_faint(panel: &mut Panel, track: &Track, name: &str) {
    let style = Style::line(theme::TEXT.faded(0.8), 1.5);
    let style = if track.segments.len() > CROWDED { style } else { style.dashed() };
    panel.shape(track.lines(&panel.view, |_| true), style, name);
}

pub(super) fn draw(panel: &mut Panel, track: &Track) {
    let (view, colours) = (panel.view, theme::mode_colours(&track.modes));
    let is_crowded = track.segments.len() > CROWDED;
    for feet in [track.start, track.end] {
        let ghost = Style::fill(theme::BRIGHT.faded(0.1)).edged(theme::BRIGHT.faded(0.45), 1.0);
        let outline = view.rect(track.body.moved(feet)).map(Lines::of_rect);
        panel.canvas.shape(outline.unwrap_or_default(), ghost);
    }
    if !is_crowded {
        panel.canvas.shape(track.lines(&view, |_| true), Style::line(theme::PAGE.faded(0.6), 5.5));
    }
    for (mode, (name, &colour)) in (0..).zip(track.modes.iter().zip(&colours)) {
        let lines = track.lines(&view, |segment| segment.mode == mode);
        if lines.count() > 0 {
            panel.legend.add(
                Group::Run,
                Swatch::Line(Style::line(colour, 2.5)),
                &name.replace('_', " "),
            );
        }
        let thin = Style::line(colour.faded(0.7), 1.0);
        panel.canvas.shape(lines, if is_crowded { thin } else { Style::line(colour, 2.5) });
    }
    if !is_crowded && track.cell == 0.0 {
        let mut dots = Lines::default();
        for segment in &track.segments {
            let [from, to] = [segment.from, segment.to].map(|feet| track.shown(&view, feet));
            panel.busy.push(Rect::new(from, to).grown(1.0));
            if from.distance(to) >= DOT_SPACING && view.shows(to) {
                dots.ring(Rect::new(to, to).grown(0.75).corners());
            }
        }
        panel.canvas.shape(dots, Style::fill(theme::PAGE.faded(0.8)));
    }
    panel.symbol(Symbol::Dot, track.shown(&view, track.start), 8.0, theme::BRIGHT, "start");
    for &(feet, moment) in &track.moments {
        let (symbol, colour, name, label) = match moment {
            Moment::Jump(kind) => (Symbol::Triangle, theme::BRIGHT, "jump", kind),
            Moment::Ability(mode) => {
                let swatch = Swatch::Symbol(Symbol::Diamond, theme::TEXT);
                panel.legend.add(Group::Run, swatch, "ability starts");
                (Symbol::Diamond, colours[usize::from(mode)], "ability starts", "")
            }
            Moment::Cue(name) => (Symbol::Dot, theme::YELLOW, "cue", name),
            Moment::Touch(name) => (Symbol::Square, theme::TEAL, "object used", name),
            Moment::Goal => (Symbol::Star, theme::GREEN, "goal reached", ""),
            Moment::Death => (Symbol::Cross, theme::RED, "death", ""),
        };
        let at = track.shown(&view, feet);
        let radius = match moment {
            Moment::Goal | Moment::Death => 7.0,
            _ if is_crowded => 3.5,
            _ => 5.0,
        };
        panel.symbol(symbol, at, radius, colour, name);
        if !matches!(label, "" | "jump") && !is_crowded {
            panel.label(&label.replace('_', " "), at, colour);
        }
    }
}
