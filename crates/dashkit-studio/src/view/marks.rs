//! What the abilities are doing, drawn over the level: trails, charges, markers and goals.

use dashkit::abilities::{Bash, Charge};
use dashkit::math::Aabb;
use dashkit::movers::Body;
use dashkit::scene::{Edges, Object};
use dashkit::settings::View;
use dashkit::{Event, Moveset, Vec3};
use eframe::egui::{Align2, Color32, FontId, Rect, Stroke, vec2};

use super::cast::{Figure, objects};
use super::pen::Pen;
use super::rig::view_of;
use crate::project::{Mode, Project, Run, Sample};
use crate::theme;

/// The frames of trail behind a character that is being played.
const FADING: usize = 150;
/// The frames of trail to each side of a playhead that stands still.
const REACH: usize = 3600;
/// The frames for which a technique's name shows.
const NAMED: usize = 70;

/// In 2D the trail runs through the middle of the body, and in 3D along the ground.
fn thread(pen: &Pen, sample: &Sample) -> Vec3 {
    sample.position + Vec3::Y * sample.height * if pen.lens.is_planar { 0.5 } else { 0.03 }
}

fn around(
    run: &Run,
    frame: usize,
    [before, after]: [usize; 2],
) -> impl Iterator<Item = (usize, &Sample)> {
    let frame = frame.min(run.frames());
    let (first, last) = (frame.saturating_sub(before), (frame + after).min(run.frames()));
    (first..).zip(&run.samples()[first..=last])
}

pub fn trail(pen: &Pen, project: &Project, figure: &Figure) {
    let (player, moveset) = (&project.player, project.moveset());
    let (frame, run) = (player.frame(), player.run());
    let is_live = player.mode == Mode::Live;
    let span = if is_live { [FADING, 0] } else { [REACH; 2] };
    let opacity = |at: usize| match at.cmp(&frame) {
        std::cmp::Ordering::Greater => 0.45,
        _ if is_live => 1.0 - (frame - at) as f32 / FADING as f32,
        _ => 0.9,
    };
    pen.path(around(run, frame, span).map(|(at, sample)| {
        let width = if sample.ability.is_some() { 3.5 } else { 2.0 };
        let drawn = if at == frame { figure.feet - sample.position } else { Vec3::ZERO };
        let colour = theme::ability(moveset, sample.ability).gamma_multiply(opacity(at));
        (thread(pen, sample) + drawn, Stroke::new(width, colour))
    }));

    // The clock stops for a player who stands still, and what fades by it would stay.
    if is_live && player.before().state == player.now().state {
        return;
    }
    for (at, sample) in around(run, frame, [20, 0]).filter(|(at, _)| at % 4 == 0 && at + 1 < frame)
    {
        // From behind, they would hide the character.
        if view_of(project) != View::Behind
            && sample.ability.is_some()
            && sample.speed > moveset.settings().run.speed
        {
            let fading = 0.3 * (1.0 - (frame - at) as f32 / 21.0);
            let colour = theme::ability(moveset, sample.ability).gamma_multiply(fading);
            let body = Body { height: sample.height, ..figure.body };
            pen.body(&body, sample.position, colour, Stroke::new(1.0, colour));
        }
    }
    for (at, sample) in around(run, frame, span) {
        let Some(name) = sample.technique else { continue };
        pen.dot(thread(pen, sample), 3.5, theme::BRIGHT.gamma_multiply(opacity(at)));
        let age = frame.wrapping_sub(at);
        if age < NAMED {
            let colour =
                theme::BRIGHT.gamma_multiply((3.0 - 3.0 * age as f32 / NAMED as f32).min(1.0));
            pen.label(thread(pen, sample), theme::words(name), colour);
        }
    }
}

/// The run as it was before the last change, at the same frame.
pub fn ghost(pen: &Pen, project: &Project, figure: &Figure) {
    let Some(ghost) = &project.ghost else { return };
    let (player, colour) = (&project.player, theme::BRIGHT.gamma_multiply(0.55));
    let frame =
        if player.is_at_end() && !player.is_running() { ghost.frames() } else { player.frame() };
    pen.path(
        around(ghost, frame, [REACH; 2]).map(|(_, s)| (thread(pen, s), Stroke::new(1.5, colour))),
    );
    let [earlier, sample] =
        [frame.saturating_sub(1), frame].map(|at| ghost.samples()[at.min(ghost.frames())]);
    let feet = earlier.position.lerp(sample.position, player.fraction());
    if feet.distance(figure.feet) > figure.body.height * 0.01 {
        let body = Body { height: sample.height, ..figure.body };
        pen.body(&body, feet, colour.gamma_multiply(0.25), Stroke::new(1.5, colour));
        pen.label(feet + Vec3::Y * sample.height, "before", colour);
    }
}

/// The landing marker, the bash's target and aim, and a charge's reach.
pub fn abilities(pen: &Pen, project: &Project, figure: &Figure) {
    let (game, body) = (project.player.now(), figure.body);
    let (moveset, middle) = (&game.moveset, figure.feet + Vec3::Y * body.height * 0.5);
    for event in game.events() {
        if let Event::Aiming { ability, landing } = *event {
            let colour = theme::ability(moveset, Some(ability));
            pen.line(figure.feet, landing, Stroke::new(1.5, colour));
            pen.body(
                &body,
                landing,
                colour.gamma_multiply(0.15),
                Stroke::new(1.0, colour.gamma_multiply(0.6)),
            );
            pen.ring(landing, body.radius * 1.5, Stroke::new(3.0, colour));
        }
    }
    let stroke = Stroke::new(2.5, theme::YELLOW);
    if let Some((_, bash)) = moveset.engaged::<Bash>(&game.state)
        && let Some(aim) = bash.aim()
    {
        let target = bash.target().and_then(|target| game.scene.bounds(target));
        let pivot = target.map_or(middle, Aabb::center);
        pen.circle(pivot, body.height * 0.8, theme::YELLOW.gamma_multiply(0.1), stroke);
        pen.arrow(
            pivot + aim * body.height * 0.8,
            pivot + aim * body.height * 2.4,
            Stroke::new(5.0, theme::YELLOW),
        );
    } else if let Some(target) = target_in_reach(project) {
        pen.circle(target, body.height * 0.55, Color32::TRANSPARENT, stroke);
        pen.line(middle, target, Stroke::new(1.0, theme::YELLOW.gamma_multiply(0.5)));
    }
    let charge = moveset.engaged::<Charge>(&game.state);
    let look = charge.and_then(|(charge, memory)| {
        charge.look(&memory, &game.state, project.player.input().camera)
    });
    if look.is_some() {
        let way = figure.facing * body.radius;
        pen.arrow(
            figure.feet + way * 2.0,
            figure.feet + way * 5.0,
            Stroke::new(4.0, theme::ORANGE),
        );
    }
}

/// What a press of bash would take hold of, found by trying one on a copy of the state.
fn target_in_reach(project: &Project) -> Option<Vec3> {
    let game = project.player.now();
    let bashes = game.moveset.values()["abilities"]
        .as_object()?
        .iter()
        .filter(|(_, table)| table["kind"] == "bash");
    let mut buttons = bashes
        .filter_map(|(name, _)| game.moveset.gate(game.moveset.ability(name)?)?.button.first());
    buttons.find_map(|button| {
        let mut state = game.state;
        dashkit::step(&game.moveset, &*game.world, &game.scene, &mut state, &button.key().into());
        let target = game.moveset.engaged::<Bash>(&state)?.1.target()?;
        Some(game.scene.bounds(target)?.center())
    })
}

/// Each unlocked ability that runs out: its name, its colour, the uses left and the most it has.
pub fn charges<'a>(
    moveset: &'a Moveset,
    state: &'a dashkit::State,
) -> impl Iterator<Item = (&'a str, Color32, u8, u8)> {
    moveset.abilities().filter(|(id, _)| !state.is_locked(*id)).filter_map(|(id, name)| {
        let most = moveset.gate(id).map(|gate| gate.charges).filter(|most| *most > 0)?;
        Some((name, theme::ability(moveset, Some(id)), moveset.charges(state, id), most))
    })
}

/// Stamina over the character's head, while some is spent.
pub fn stamina(pen: &Pen, project: &Project, figure: &Figure) {
    let (left, stamina) =
        (project.player.now().state.stamina, project.moveset().settings().stamina);
    if left < stamina.max
        && let Some(head) = pen.lens.point(figure.feet + Vec3::Y * figure.body.height)
    {
        let bar = Rect::from_center_size(head - vec2(0.0, 12.0), vec2(34.0, 5.0));
        let full = bar.with_max_x(bar.left() + bar.width() * (left / stamina.max).max(0.0));
        pen.painter.rect_filled(bar.expand(1.0), 3, theme::PAGE);
        pen.painter.rect_filled(
            full,
            2,
            if left < stamina.tired { theme::RED } else { theme::GREEN },
        );
    }
}

/// A ring round a character that is too far away to notice.
pub fn locator(pen: &Pen, figure: &Figure) {
    let middle = figure.body.bounds(figure.feet).center();
    let scale = pen.lens.scale(middle);
    if figure.body.height * scale < 16.0 {
        pen.circle(middle, 13.0 / scale, Color32::TRANSPARENT, Stroke::new(2.0, figure.colour));
    }
}

/// The box of each goal and exit.
pub fn goal_areas(project: &Project) -> Vec<Aabb> {
    let half_height = project.moveset().body().height * 0.5;
    let mut areas = Vec::new();
    for (object, area, _) in objects(&project.player) {
        match object {
            Object::Goal { .. } => areas.push(area),
            Object::GoalPoint { .. } => areas.push(area.grown(Vec3::splat(half_height))),
            _ => {}
        }
    }
    for room in &project.stage().layout.rooms {
        let Aabb { min, max } = room.bounds;
        let side = |edge| match edge {
            Edges::LEFT => Aabb::new(min, max.with_x(min.x + half_height * 0.5)),
            Edges::RIGHT => Aabb::new(min.with_x(max.x - half_height * 0.5), max),
            Edges::TOP => Aabb::new(min.with_y(max.y - half_height * 0.5), max),
            _ => Aabb::new(min, max.with_y(min.y + half_height * 0.5)),
        };
        areas.extend(room.exits.iter().map(side));
    }
    areas
}

/// Draws a goal, or an arrow to it from the edge of the view, and returns where to click on it.
pub fn goal(pen: &Pen, area: Aabb, figure: &Figure) -> Rect {
    let (stroke, inside) =
        (Stroke::new(2.0, theme::GREEN), pen.lens.rect.shrink2(vec2(30.0, 100.0)));
    pen.frame(area, stroke);
    if pen.lens.is_planar {
        pen.painter.rect_filled(pen.rect(area), 0, theme::GREEN.gamma_multiply(0.2));
    }
    // An exit is as long as its room's side.
    let is_long = area.size().truncate().max_element() > figure.body.height * 8.0;
    let centre = if is_long { area.nearest(figure.feet) } else { area.center() };
    if let Some(place) = pen.lens.point(centre).filter(|place| pen.lens.rect.contains(*place)) {
        pen.label(if is_long { centre } else { centre.with_y(area.max.y) }, "goal", theme::GREEN);
        let size = vec2(area.size().x, area.size().y) * pen.lens.scale(centre);
        let whole =
            if pen.lens.is_planar { pen.rect(area) } else { Rect::from_center_size(place, size) };
        return whole.union(Rect::from_center_size(place, vec2(24.0, 24.0)));
    }
    let way = pen.lens.bearing(centre);
    let tip = inside.center() + way * (inside.size() * 0.5 / way.abs()).min_elem();
    pen.arrowhead(tip + way * 14.0, way * 14.0, theme::GREEN);
    pen.painter.text(
        tip - way * 18.0,
        Align2::CENTER_CENTER,
        "goal",
        FontId::proportional(13.0),
        theme::GREEN,
    );
    Rect::from_center_size(tip, vec2(56.0, 44.0))
}
