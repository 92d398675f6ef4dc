//! Speed, height and inputs over time, with the playhead to drag.

use std::ops::RangeInclusive;

use dashkit::{Input, Keys};
use eframe::egui::{
    self, Align2, Color32, FontId, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use crate::project::{Project, Run, Sample};
use crate::theme;

const GUTTER: f32 = 112.0;
const RULER: f32 = 16.0;
const BAND: f32 = 16.0;
/// A short run still gets this many frames, so that it grows from the left.
const LEAST_FRAMES: f32 = 240.0;

#[derive(Default)]
pub struct Plots {
    /// The first frame shown and how many are, while zoomed in.
    window: Option<(f32, f32)>,
}

/// Frames across the screen.
struct Axis {
    across: Rangef,
    frames: Rangef,
}

impl Axis {
    fn x(&self, frame: usize) -> f32 {
        egui::remap(frame as f32, self.frames, self.across)
    }

    fn frame(&self, x: f32) -> f32 {
        egui::remap(x, self.across, self.frames)
    }

    /// The frames of a run that show, in groups of about one to a point.
    fn columns(&self, last: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
        let (first, last) = (self.frames.min as usize, last.min(self.frames.max.ceil() as usize));
        let size = (self.frames.span() / self.across.span()).ceil().max(1.0) as usize;
        (first / size * size..=last)
            .step_by(size)
            .map(move |start| start..=last.min(start + size - 1))
    }
}

impl Plots {
    pub fn show(&mut self, ui: &mut Ui, project: &mut Project) {
        let (whole, _) = ui.allocate_exact_size(
            ui.available_size().max(vec2(GUTTER + 40.0, 70.0)),
            Sense::hover(),
        );
        let rect = whole.with_min_x(whole.left() + GUTTER);
        let response = ui.interact(rect, ui.scope_id().with("plots"), Sense::CLICK | Sense::DRAG);
        let (frame, frames) = (project.player.frame(), project.player.run().frames());
        response.widget_info(|| egui::WidgetInfo::slider(true, frame as f64, "Timeline"));

        let all = (frames.max(project.ghost.as_ref().map_or(0, Run::frames)) as f32 * 1.02)
            .max(LEAST_FRAMES);
        let (mut first, mut span) = self.window.unwrap_or((0.0, all));
        if let Some(pointer) = response.hover_pos() {
            let factor =
                ui.input(|input| (input.smooth_scroll_delta.y * -0.004).exp() / input.zoom_delta());
            let (share, narrowed) =
                ((pointer.x - rect.left()) / rect.width(), (span * factor).max(30.0));
            (first, span) = (first + (span - narrowed) * share, narrowed);
        }
        if project.player.is_running() || response.dragged() || !response.hovered() {
            first = first.clamp(frame as f32 - span * 0.98, frame as f32 - span * 0.02);
        }
        span = span.min(all);
        first = first.clamp(0.0, all - span);
        self.window = (span < all).then_some((first, span));
        let axis =
            Axis { across: rect.x_range().shrink(4.0), frames: Rangef::new(first, first + span) };
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| frames > 0) {
            project
                .player
                .seek(axis.frame(rect.expand(12.0).clamp(pointer).x).round().max(0.0) as usize);
        }
        response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        draw(ui.painter(), whole, rect, &axis, project);
    }
}

fn draw(labels: &Painter, whole: Rect, rect: Rect, axis: &Axis, project: &Project) {
    let (painter, player, moveset) =
        (labels.with_clip_rect(rect), &project.player, project.moveset());
    painter.rect_filled(rect, 4, theme::PAGE);
    ruler(&painter, rect, axis, moveset.real_step());
    let (lanes, band) =
        rect.with_min_y(rect.top() + RULER).split_top_bottom_at_y(rect.bottom() - BAND);
    let (upper, lower) = lanes.split_top_bottom_at_fraction(0.5);
    let name = |lane: Rect, name: &str, value: &str, colour| {
        let at = pos2(whole.left(), lane.center().y);
        labels.text(at, Align2::LEFT_CENTER, name, FontId::proportional(12.0), colour);
        labels.text(
            at + vec2(GUTTER - 6.0, 0.0),
            Align2::RIGHT_CENTER,
            value,
            FontId::monospace(11.0),
            theme::TEXT,
        );
    };

    let (unit, ground) = (theme::length_unit(moveset), player.run().samples()[0].position.y);
    let now = &player.run().samples()[player.frame()];
    let (speed, height) =
        (|sample: &Sample| sample.speed, |sample: &Sample| sample.position.y - ground);
    name(upper, "speed", &format!("{:.1} {unit}/s", speed(now)), theme::BLUE);
    name(lower, "height", &format!("{:.1} {unit}", height(now)), theme::GREEN);
    name(band, "inputs", letters(player.input()).trim(), theme::QUIET);
    plot(&painter, upper, axis, project, theme::BLUE, &speed);
    plot(&painter, lower, axis, project, theme::GREEN, &height);

    for column in axis.columns(player.run().frames()).filter(|column| *column.end() > 0) {
        let (frame, across) = (
            *column.end(),
            Rangef::new(axis.x(column.start().saturating_sub(1)), axis.x(*column.end())),
        );
        if let Some(ability) = player.run().samples()[frame].ability {
            let colour = theme::ability(moveset, Some(ability)).gamma_multiply(0.16);
            painter.add(block(Rect::from_x_y_ranges(across, lanes.y_range()), colour));
        }
        let Input { keys, stick, .. } = player.tape().inputs()[frame - 1];
        let (jumps, steers) = (
            Keys::JUMP | Keys::JUMP_2,
            !(keys - Keys::BUTTONS).is_empty() || stick.magnitude() > 0.0,
        );
        let rows = [
            (keys.intersects(Keys::BUTTONS - jumps), theme::ORANGE),
            (keys.intersects(jumps), theme::BRIGHT),
            (steers, theme::QUIET),
        ];
        for (row, (_, colour)) in rows.into_iter().enumerate().filter(|(_, (is_held, _))| *is_held)
        {
            let top = band.top() + 1.0 + row as f32 * 4.5;
            painter.add(block(Rect::from_x_y_ranges(across, top..=top + 3.0), colour));
        }
    }
    if player.run().frames() == 0 {
        let hint = "What you play is recorded here. Drag to rewind, then tune or take over.";
        painter.text(
            lanes.center(),
            Align2::CENTER_CENTER,
            hint,
            FontId::proportional(14.0),
            theme::QUIET,
        );
    }
    let x = axis.x(player.frame());
    painter.vline(x, rect.y_range(), Stroke::new(1.5, theme::BRIGHT));
    let head =
        vec![pos2(x - 5.0, rect.top()), pos2(x + 5.0, rect.top()), pos2(x, rect.top() + 8.0)];
    painter.add(Shape::convex_polygon(head, theme::BRIGHT, Stroke::NONE));
}

/// A rectangle with hard edges, so that neighbours show no seam.
fn block(rect: Rect, colour: Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, colour);
    mesh
}

/// The keys and the stick, as a script writes them.
fn letters(input: Input) -> String {
    let line = dashkit_formats::script::write([Input { camera: Default::default(), ..input }]);
    line.split_once(',').map_or("", |(_, held)| held).chars().take(10).collect()
}

fn ruler(painter: &Painter, rect: Rect, axis: &Axis, step: f32) {
    let least = axis.frames.span() * step * 70.0 / rect.width();
    let seconds = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 300.0]
        .into_iter()
        .find(|gap| *gap >= least)
        .unwrap_or(least.ceil());
    let [first, last] =
        [axis.frames.min, axis.frames.max].map(|frame| (frame * step / seconds) as u32);
    for time in (first..=last).map(|mark| mark as f32 * seconds) {
        let x = axis.x((time / step).round() as usize);
        painter.vline(x, rect.y_range(), Stroke::new(1.0, theme::GRID));
        let text = format!("{} s", (time * 100.0).round() / 100.0);
        painter.text(
            pos2(x + 6.0, rect.top() + 1.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(11.0),
            theme::QUIET,
        );
    }
}

fn plot(
    painter: &Painter,
    lane: Rect,
    axis: &Axis,
    project: &Project,
    colour: Color32,
    value: &dyn Fn(&Sample) -> f32,
) {
    let extremes = |run: &Run| -> Vec<(f32, Rangef)> {
        let column = |frames: RangeInclusive<usize>| {
            let samples = &run.samples()[frames.clone()];
            let values = samples.iter().step_by(samples.len().div_ceil(16)).map(value);
            (
                axis.x(*frames.start()),
                values.fold(Rangef::NOTHING, |all, v| Rangef::new(all.min.min(v), all.max.max(v))),
            )
        };
        axis.columns(run.frames()).map(column).collect()
    };
    let ghost = project
        .ghost
        .as_ref()
        .map(|ghost| (extremes(ghost), Stroke::new(1.0, theme::BRIGHT.gamma_multiply(0.5))));
    let lines: Vec<_> = ghost
        .into_iter()
        .chain([(extremes(project.player.run()), Stroke::new(1.5, colour))])
        .collect();
    let least = Rangef::new(0.0, project.moveset().body().height);
    let columns = lines.iter().flat_map(|(columns, _)| columns);
    let range = columns
        .fold(least, |all, (_, one)| Rangef::new(all.min.min(one.min), all.max.max(one.max)));
    let y = |value| egui::remap(value, range, lane.bottom() - 2.0..=lane.top() + 2.0);
    for (columns, stroke) in lines {
        let mut points: Vec<_> =
            columns.iter().flat_map(|(x, v)| [pos2(*x, y(v.min)), pos2(*x, y(v.max))]).collect();
        points.dedup();
        painter
            .extend(points.windows(2).map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)));
    }
}
