//! Everything in a level but its solids: hazards, pickups, goals and rooms.

use std::collections::BTreeMap;

use dashkit::math::{Aabb, max};
use dashkit::scene::{Edges, Object, ObjectId, Path, Room, Scene, Solid};
use dashkit::{Vec2, Vec3};

use super::canvas::{Colour, Lines, Rect, Style};
use super::panel::Panel;
use super::theme::{self, Surface, Symbol};
use crate::level::Stage;

/// The most objects drawn in one view.
const MAX_OBJECTS: usize = 20_000;
const GOAL: Style = tinted(theme::GREEN);
const UNMODELLED: Style = Style::line(theme::YELLOW.faded(0.7), 1.0).dashed();
const SPIKES: Style = Style::fill(theme::RED);

const fn tinted(colour: Colour) -> Style {
    Style::fill(colour.faded(0.22)).edged(colour, 1.5)
}

pub(super) fn draw(panel: &mut Panel, stage: &Stage) {
    let view = panel.view;
    // One shape for each kind keeps a large map's file small.
    let mut areas = BTreeMap::<&str, (Lines, Style)>::new();
    let mut add = |name, style, corners: &[Vec2]| {
        areas.entry(name).or_insert((Lines::default(), style)).0.ring(corners.iter().copied());
    };
    let shown = |bounds: Aabb| view.rect(bounds).map(visible);
    for (entity, area) in stage.unmodelled().take(MAX_OBJECTS) {
        let Some(rect) = shown(area) else { continue };
        add("not modelled", UNMODELLED, &rect.corners());
        panel.label(&entity.kind, rect.center(), theme::YELLOW);
    }
    let mut symbols = Vec::new();
    let (scene, objects) = (Scene::new(stage.layout.clone()), (0..).zip(&stage.layout.objects));
    let objects =
        objects.filter_map(|(id, object)| Some((object, shown(scene.bounds(ObjectId(id))?)?)));
    for (object, rect) in objects.take(MAX_OBJECTS) {
        let mut mark = |symbol, colour, name| symbols.push((symbol, rect.center(), colour, name));
        match object {
            Object::Goal { .. } => add("goal", GOAL, &rect.corners()),
            Object::GoalPoint { .. } => mark(Symbol::Dot, theme::GREEN, "goal"),
            Object::Spikes { facing, .. } => {
                add("spikes", SPIKES, &teeth(rect, view.direction(*facing)))
            }
            Object::Spring { .. } => add("spring", tinted(theme::YELLOW), &rect.corners()),
            Object::Refill { .. } => {
                let [a, b, c, d] = rect.corners();
                let diamond = [a.midpoint(b), b.midpoint(c), c.midpoint(d), d.midpoint(a)];
                add("refill", tinted(theme::TEAL), &diamond);
            }
            Object::Trigger { .. } => {
                add("trigger", Style::line(theme::QUIET, 1.0).dashed(), &rect.corners())
            }
            Object::Target { .. } => mark(Symbol::Dot, theme::VIOLET, "bash target"),
            Object::Crystal { .. } => mark(Symbol::Diamond, theme::TEAL, "crystal"),
            Object::Solid(solid) => draw_travel(panel, solid),
        }
    }
    areas.into_iter().for_each(|(name, (lines, style))| panel.shape(lines, style, name));
    for (symbol, at, colour, name) in symbols {
        panel.symbol(symbol, at, 6.0, colour, name);
    }
}

/// A rectangle that is large enough to see.
fn visible(rect: Rect) -> Rect {
    let half = rect.size().max(Vec2::splat(1.5)) * 0.5;
    Rect::new(rect.center() - half, rect.center() + half)
}

/// The outline of a row of teeth that point along `facing`, or the rectangle if they would not show.
fn teeth(rect: Rect, facing: Vec2) -> Vec<Vec2> {
    let out = if facing.x.abs() > facing.y.abs() { Vec2::X } else { Vec2::Y } * facing.signum();
    let [length, height] = [out.perp(), out].map(|axis| rect.size().dot(axis.abs()));
    if facing.length() < 0.5 || height < 3.0 {
        return rect.corners().into();
    }
    let points = 2.0 * max((length / height.clamp(5.0, 16.0)).round(), 1.0);
    let start = rect.center() - (out * height + out.perp() * length) * 0.5;
    let point = |i: u16| {
        start + out.perp() * (length * f32::from(i) / points) + out * (height * f32::from(i % 2))
    };
    (0..=points as u16).map(point).collect()
}

/// Where a moving solid goes.
fn draw_travel(panel: &mut Panel, solid: &Solid) {
    let stops = match &solid.path {
        Path::Shuttle { offsets, .. } => offsets.as_slice(),
        Path::Zip { offset, .. } => std::slice::from_ref(offset),
        Path::Still | Path::Host => return,
    };
    let (view, bounds, mut lines) = (panel.view, solid.collider.bounds(), Lines::default());
    let mut last = Vec3::ZERO;
    for &stop in stops {
        lines.segment(view.project(bounds.center() + last), view.project(bounds.center() + stop));
        last = stop;
    }
    view.rect(bounds.moved(last)).into_iter().for_each(|end| lines.ring(end.corners()));
    panel.canvas.shape(lines, Style::line(Surface::Moving.colour().faded(0.7), 1.0).dashed());
}

/// Goes under the solids, so that an exit shows only where it is open.
pub(super) fn draw_rooms(panel: &mut Panel, rooms: &[Room]) {
    let (mut borders, mut exits) = (Lines::default(), Lines::default());
    for room in rooms {
        let Some(rect) = panel.view.rect(room.bounds) else { continue };
        if rooms.len() > 1 {
            borders.ring(rect.corners());
        }
        let corners = rect.grown(-1.5).corners();
        let sides = [Edges::TOP, Edges::RIGHT, Edges::BOTTOM, Edges::LEFT].into_iter().enumerate();
        for (side, _) in sides.filter(|(_, edge)| room.exits.contains(*edge)) {
            exits.segment(corners[side], corners[(side + 1) % 4]);
        }
    }
    panel.shape(borders, Style::line(theme::QUIET.faded(0.6), 1.0), "room edge");
    panel.shape(exits, Style::line(theme::GREEN, 3.0), "exit");
}
