//! What is shown on request: hitboxes, contacts, probes and timers.

use dashkit::movers::{Probe, ProbeKind, Recorder, Side};
use dashkit::scene::Object;
use dashkit::{Game, Vec3};
use eframe::egui::{Color32, Stroke};

use super::cast::{Figure, objects};
use super::pen::Pen;
use crate::project::{Player, Project};
use crate::theme;

/// What the view shows besides the level and the character.
pub struct Layers {
    pub trail: bool,
    pub hitboxes: bool,
    pub contacts: bool,
    pub probes: bool,
    pub timers: bool,
    pub controls: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            trail: true,
            hitboxes: false,
            contacts: false,
            probes: false,
            timers: false,
            controls: true,
        }
    }
}

pub fn draw(pen: &Pen, project: &Project, figure: &Figure, layers: &Layers) {
    if layers.hitboxes {
        hitboxes(pen, project, figure);
    }
    if !layers.probes && !layers.contacts {
        return;
    }
    let state = &project.player.now().state;
    if layers.contacts && state.is_grounded() {
        contact(pen, figure, [figure.feet, state.ground_normal()], Side::Floor);
    }
    for Probe { kind, body, from, to, blocked, hits } in probes(&project.player) {
        if layers.probes {
            let stroke = Stroke::new(1.0, if blocked { theme::RED } else { theme::TEAL });
            pen.line(from, to, stroke);
            if kind != ProbeKind::Ray {
                pen.body(&body, to, Color32::TRANSPARENT, stroke);
            }
        }
        for hit in hits.iter().filter(|_| layers.contacts) {
            contact(pen, figure, [hit.point, hit.normal], hit.side);
        }
    }
}

fn contact(pen: &Pen, figure: &Figure, [point, normal]: [Vec3; 2], side: Side) {
    let colour = match side {
        Side::Floor => theme::GREEN,
        Side::Wall => theme::YELLOW,
        Side::Ceiling => theme::PINK,
    };
    pen.dot(point, 3.5, colour);
    pen.arrow(point, point + normal * figure.body.height * 0.7, Stroke::new(2.0, colour));
}

fn hitboxes(pen: &Pen, project: &Project, figure: &Figure) {
    let (game, stroke) = (project.player.now(), |colour| Stroke::new(1.5, colour));
    for (object, area, _) in objects(&project.player).filter(|(.., is_present)| *is_present) {
        pen.frame(
            area,
            stroke(if matches!(object, Object::Spikes { .. }) { theme::RED } else { theme::TEAL }),
        );
    }
    for (thing, area) in project.stage().unmodelled() {
        pen.frame(area, stroke(theme::QUIET));
        pen.label(area.center(), format!("{} (not modelled)", thing.kind), theme::QUIET);
    }
    let (feet, inset) = (game.state.feet(), game.moveset.settings().body.hurt_inset);
    pen.body(&figure.body, feet, Color32::TRANSPARENT, stroke(theme::GREEN));
    if inset > 0.0 {
        let mut hurt = figure.body.bounds(feet);
        hurt.min += Vec3::Y * inset;
        pen.frame(hurt, stroke(theme::RED));
    }
}

/// What the last tick asked of its mover, found by playing it again on a copy.
fn probes(player: &Player) -> Vec<Probe> {
    let Game { moveset, world, scene, state, .. } = player.before();
    dashkit::with_mover(moveset, &**world, scene, |mover| {
        let recorder = Recorder::new(mover);
        dashkit::step_with(moveset, &recorder, scene, &mut { *state }, &player.input());
        recorder.into_probes()
    })
}

/// The character's place and motion in the level's coordinates, and each timer in ticks.
pub fn readout(project: &Project) -> Vec<(String, String)> {
    let Game { moveset, state, .. } = project.player.now();
    let numbers = |engine: [f64; 3]| {
        let level = project.stage().units.to_level(engine).map(|number| format!("{number:.2}"));
        level[..if project.level().is_planar() { 2 } else { 3 }].join(", ")
    };
    let mut rows = vec![
        ("position".into(), numbers(state.exact_position())),
        ("velocity".into(), numbers(state.velocity.as_dvec3().to_array())),
        ("grounded".into(), if state.is_grounded() { "yes" } else { "no" }.into()),
    ];
    let timers = [
        ("coyote time", state.timers.coyote),
        ("jump hold", state.timers.jump_hold),
        ("steer lock", state.timers.steer_lock),
        ("dash attack", state.timers.attack),
        ("invulnerable", state.timers.invulnerable),
        ("stamina refund", state.timers.refund),
        ("frozen", state.frames_without_control() as u16),
    ];
    rows.extend(timers.map(|(name, ticks)| (name.into(), ticks.to_string())));
    for (id, name) in moveset.abilities() {
        if moveset.gate(id).is_some_and(|gate| gate.cooldown.0 > 0) {
            rows.push((
                format!("{} cooldown", theme::words(name)),
                moveset.cooldown(state, id).to_string(),
            ));
        }
    }
    rows
}
