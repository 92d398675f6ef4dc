//! What is fixed to the view: the clock, charges, the controls and what to do next.

use dashkit::ability::Trigger;
use dashkit::settings::View;
use dashkit::{Button, Event, Keys, Moveset, Outcome};
use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::rig::view_of;
use super::{inspect, marks};
use crate::controls::{BINDINGS, aimed_button, moves_on};
use crate::project::{Mode, Project};
use crate::theme;

const MARGIN: f32 = 12.0;
/// The width of the gauges.
const GAUGES: f32 = 140.0;

fn plate(rect: Rect) -> egui::Shape {
    egui::Shape::rect_filled(rect, 8, theme::PAGE.gamma_multiply(0.9))
}

/// The clock, the speed and the charges, and on request the timers.
pub fn gauges(painter: &Painter, view: Rect, project: &Project, timers: bool) {
    let (player, game) = (&project.player, project.player.now());
    let backing = painter.add(egui::Shape::Noop);
    let (corner, width) = (view.min + vec2(MARGIN, MARGIN), if timers { 230.0 } else { GAUGES });
    let (left, right, mut y) = (corner.x + 10.0, corner.x + width - 10.0, corner.y + 6.0);
    let seconds = player.run().samples()[player.frame()].clock as f32 * game.moveset.real_step();
    let clock = format!("{}:{:05.2}", (seconds / 60.0).floor(), seconds % 60.0);
    y = painter
        .text(pos2(left, y), Align2::LEFT_TOP, clock, FontId::monospace(22.0), theme::BRIGHT)
        .bottom()
        + 2.0;
    let mut row = |name: &str, value: &str| {
        painter.text(
            pos2(left, y),
            Align2::LEFT_TOP,
            name,
            FontId::proportional(13.0),
            theme::QUIET,
        );
        painter.text(
            pos2(right, y + 1.0),
            Align2::RIGHT_TOP,
            value,
            FontId::monospace(12.0),
            theme::TEXT,
        );
        y += 18.0;
        y - 10.0
    };
    row(
        "speed",
        &format!("{:.1} {}/s", game.state.velocity.length(), theme::length_unit(&game.moveset)),
    );
    for (name, colour, left, most) in marks::charges(&game.moveset, &game.state) {
        let middle = row(&theme::words(name), "");
        for pip in 0..most.max(left).min(5) {
            let fill = if pip < left { colour } else { Color32::TRANSPARENT };
            painter.circle(
                pos2(right - 5.0 - f32::from(pip) * 13.0, middle),
                4.5,
                fill,
                Stroke::new(1.0, colour),
            );
        }
    }
    if timers {
        inspect::readout(project).iter().for_each(|(name, value)| _ = row(name, value));
    }
    painter.set(backing, plate(Rect::from_min_max(corner, pos2(corner.x + width, y + 6.0))));
}

/// A headline with its colour, and what the player can do now.
pub fn status(project: &Project) -> Option<(String, Color32, String)> {
    let (player, game) = (&project.player, project.player.now());
    let again = "R starts again  ·  hold Q to rewind  ·  P replays";
    let (headline, colour, hint) = match (game.state.outcome(), player.mode) {
        (Some(Outcome::Goal), _) => {
            let seconds =
                player.run().samples()[player.frame()].clock as f32 * game.moveset.real_step();
            return Some((format!("Goal in {seconds:.2} s"), theme::GREEN, again.into()));
        }
        (Some(Outcome::Died), _) => {
            let cause = game.events().iter().find_map(|event| match event {
                Event::Died { cause } => Some(*cause),
                _ => None,
            });
            let headline = match cause {
                Some(dashkit::event::Death::Fell) => "Fell",
                Some(dashkit::event::Death::Crushed) => "Crushed",
                Some(dashkit::event::Death::LostCrystal) => "Lost the crystal",
                _ => "Died",
            };
            (headline, theme::RED, again)
        }
        (None, Mode::Live) => return None,
        (None, Mode::Ready) if player.run().frames() == 0 => {
            return Some(("Move to start".into(), theme::BRIGHT, briefing(project)));
        }
        (None, Mode::Ready) => {
            ("Your turn", theme::BRIGHT, "Move to play on from this frame  ·  P replays")
        }
        (None, Mode::Paused) => {
            ("Paused", theme::BRIGHT, "Enter takes over from this frame  ·  P plays")
        }
        (None, Mode::Replay) => {
            ("Replay", theme::BLUE, "Move to take over  ·  R starts your own run")
        }
    };
    Some((headline.into(), colour, hint.into()))
}

/// What to do in this level. A course says so in its opening comment.
fn briefing(project: &Project) -> String {
    match project.course().filter(|_| project.setup().options.goal.is_none()) {
        Some(course) => {
            Vec::from_iter(course.level.lines().map_while(|line| line.strip_prefix("# "))).join(" ")
        }
        None if project.level().has_goal() => {
            "Reach the green goal, or click it for a route".into()
        }
        None => "Double-click anywhere for a route to it".into(),
    }
}

pub fn banner(painter: &Painter, view: Rect, headline: &str, colour: Color32, hint: &str) {
    let backing = painter.add(egui::Shape::Noop);
    let top = view.center_top() + vec2(0.0, MARGIN + 6.0);
    let first = painter.text(top, Align2::CENTER_TOP, headline, FontId::proportional(20.0), colour);
    let width = (view.width() - 2.0 * (GAUGES + MARGIN * 3.0)).clamp(200.0, 480.0);
    let mut job = LayoutJob::simple(hint.into(), FontId::proportional(13.0), theme::TEXT, width);
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let second = galley.rect.translate(first.center_bottom().to_vec2());
    painter.galley(first.center_bottom(), galley, theme::TEXT);
    painter.set(backing, plate(first.union(second).expand2(vec2(14.0, 6.0))));
}

/// Some keycaps, each with whether it is down, and what they do.
type Hint = (Vec<(&'static str, bool)>, String);

fn action(moveset: &Moveset, name: &str) -> String {
    let trigger = moveset.ability(name).and_then(|id| moveset.gate(id)).map(|gate| gate.trigger);
    let how = match trigger {
        Some(Trigger::DoubleTap) => " (tap twice)",
        Some(Trigger::Release) => " (hold to aim)",
        _ => "",
    };
    theme::words(name) + how
}

fn hints(project: &Project, uses_pad: bool) -> Vec<Hint> {
    let (moveset, view) = (project.moveset(), view_of(project));
    let input = project.player.input();
    let (mut held, stick) = (input.keys, input.stick.vector());
    for button in [Button::Jump, Button::Dash, Button::CrouchDash, Button::Grab] {
        held.set(
            button.key(),
            held.intersects(button.key() | button.second_key().unwrap_or_default()),
        );
    }
    for (key, push) in [
        (Keys::LEFT, -stick.x),
        (Keys::RIGHT, stick.x),
        (Keys::UP, stick.y),
        (Keys::DOWN, -stick.y),
    ] {
        held.set(key, held.contains(key) || push > 0.38);
    }
    let (directions, buttons) = BINDINGS.split_at(4);
    let arrows = directions.iter().map(|binding| (binding.keycaps[0], held.contains(binding.key)));
    let mut hints =
        vec![(arrows.collect(), if uses_pad { "move" } else { "or WASD move" }.to_owned())];
    for binding in buttons {
        let moves = moves_on(moveset, binding.key);
        let caps = if uses_pad { std::slice::from_ref(&binding.pad) } else { binding.keycaps };
        if !moves.is_empty() {
            let actions: Vec<String> = moves.iter().map(|name| action(moveset, name)).collect();
            hints.push((
                caps.iter().map(|cap| (*cap, held.contains(binding.key))).collect(),
                actions.join(", "),
            ));
        }
    }
    let mut plain = |cap, action: &str| hints.push((vec![(cap, false)], action.into()));
    if view == View::Behind {
        plain(if uses_pad { "Right stick" } else { "Drag" }, "look");
    } else if !uses_pad && (aimed_button(moveset) == Button::Bash || view == View::Overhead) {
        let name = moves_on(moveset, aimed_button(moveset).key()).first().copied();
        let gate = name.and_then(|name| moveset.gate(moveset.ability(name)?));
        if let Some((name, _)) =
            name.zip(gate).filter(|(_, gate)| gate.trigger != Trigger::DoubleTap)
        {
            plain("Right mouse", &format!("aim a {}", theme::words(name)));
        }
    }
    plain(if uses_pad { "LT" } else { "Q" }, "rewind");
    plain(if uses_pad { "Start" } else { "R" }, "restart");
    hints
}

/// The controls of this moveset, lit as they are held.
pub fn controls(painter: &Painter, view: Rect, project: &Project, uses_pad: bool) {
    const ROW: f32 = 26.0;
    let text = |text: &str| {
        painter.layout_no_wrap(text.into(), FontId::proportional(13.0), Color32::PLACEHOLDER)
    };
    let cap_width = |cap: &str| (text(cap).size().x + 10.0).max(20.0);
    let width = |(caps, action): &Hint| {
        caps.iter().map(|(cap, _)| cap_width(cap) + 3.0).sum::<f32>() + text(action).size().x + 18.0
    };
    let mut rows: Vec<(f32, Vec<Hint>)> = Vec::new();
    for hint in hints(project, uses_pad) {
        match rows.last_mut() {
            Some((used, row)) if *used + width(&hint) < view.width() - MARGIN * 3.0 => {
                *used += width(&hint);
                row.push(hint);
            }
            _ => rows.push((width(&hint), vec![hint])),
        }
    }
    let size =
        vec2(rows.iter().fold(0.0, |widest, (used, _)| used.max(widest)), ROW * rows.len() as f32);
    let area = Align2::CENTER_BOTTOM.anchor_size(view.center_bottom() - vec2(0.0, MARGIN), size);
    painter.add(plate(area.expand(4.0)));
    for (place, (used, row)) in rows.iter().enumerate() {
        let mut at: Pos2 =
            pos2(area.center().x - used * 0.5 + 6.0, area.top() + ROW * (place as f32 + 0.5));
        for (caps, action) in row {
            for (cap, is_down) in caps {
                let key = Align2::LEFT_CENTER.anchor_size(at, vec2(cap_width(cap), 20.0));
                let (fill, ink) = if *is_down {
                    (theme::ORANGE, theme::PAGE)
                } else {
                    (theme::HORIZON, theme::BRIGHT)
                };
                painter.rect_filled(key, 4, fill);
                painter.text(
                    key.center(),
                    Align2::CENTER_CENTER,
                    cap,
                    FontId::proportional(13.0),
                    ink,
                );
                at.x = key.right() + 3.0;
            }
            let words = painter.text(
                at + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                action,
                FontId::proportional(13.0),
                theme::TEXT,
            );
            at.x = words.right() + 15.0;
        }
    }
}
