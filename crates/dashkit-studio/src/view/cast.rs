//! The character and the scene's objects as they stand between two ticks.

use dashkit::math::{Aabb, Pose};
use dashkit::movers::Body;
use dashkit::scene::{Object, ObjectId};
use dashkit::{Outcome, Vec3};
use eframe::egui::Color32;
use glam::{Mat3, Quat};

use crate::project::Player;
use crate::theme;

/// How to draw the character.
pub struct Figure {
    pub feet: Vec3,
    pub facing: Vec3,
    pub body: Body,
    pub colour: Color32,
    /// Above 1 it is drawn taller and thinner than it is.
    pub stretch: f32,
}

impl Figure {
    pub fn of(player: &Player) -> Self {
        let (moveset, state) = (&player.now().moveset, &player.now().state);
        let dash = moveset.ability("dash").and_then(|dash| moveset.gate(dash));
        let is_spent = dash.is_some_and(|gate| gate.charges > 0) && moveset.dashes(state) == 0;
        let colour = match state.outcome() {
            Some(Outcome::Died) => theme::RED,
            Some(Outcome::Goal) => theme::GREEN,
            None if state.active().is_some() => {
                theme::ability(moveset, state.active()).lerp_to_gamma(theme::BRIGHT, 0.5)
            }
            None if is_spent => theme::BLUE,
            None => theme::ORANGE,
        };
        let body = moveset.body_of(state);
        let rise = if state.is_grounded() { 0.0 } else { state.velocity.y.abs() / body.height };
        let facing = player.before().state.facing().lerp(state.facing(), player.fraction());
        let facing = facing.normalize_or(state.facing());
        Self {
            feet: player.position(),
            facing,
            body,
            colour,
            stretch: 1.0 + (rise * 0.008).min(0.12),
        }
    }
}

fn ids(player: &Player) -> impl Iterator<Item = (ObjectId, &Object)> {
    (0..).map(ObjectId).zip(&player.now().scene.layout().objects)
}

/// Each solid that is present, by its place among the objects.
pub fn solids(player: &Player) -> impl Iterator<Item = (usize, Pose, Color32)> {
    ids(player).filter_map(|(id, _)| {
        let placed = player.now().scene.solid(id.collider())?;
        let mut pose = *placed.pose;
        if let Some(earlier) =
            player.before().scene.solid(id.collider()).filter(|e| *e.pose != pose)
        {
            let [from, to] =
                [earlier.pose, &pose].map(|pose| Quat::from_mat3(&pose.rotation).normalize());
            pose.position = earlier.pose.position.lerp(pose.position, player.fraction());
            pose.rotation = Mat3::from_quat(from.slerp(to, player.fraction()));
        }
        Some((id.0 as usize, pose, theme::solid(placed.solid)))
    })
}

/// Each object that is not solid, with its box and whether it is present.
pub fn objects(player: &Player) -> impl Iterator<Item = (&Object, Aabb, bool)> {
    let (scene, crystal) = (&player.now().scene, player.now().moveset.settings().crystal);
    ids(player).filter(|(_, object)| !matches!(object, Object::Solid(_))).filter_map(
        move |(id, object)| {
            let mut area = scene.bounds(id)?;
            if let Object::Crystal { .. } = object {
                let base = player.before().scene.bounds(id)?.min.lerp(area.min, player.fraction());
                let half = Vec3::new(crystal.radius, crystal.height * 0.5, crystal.radius);
                area = Aabb::around(base + Vec3::Y * half.y, half);
            }
            Some((object, area, scene.is_present(id)))
        },
    )
}
