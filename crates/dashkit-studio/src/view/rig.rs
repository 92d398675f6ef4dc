//! The camera: it follows the character, in the way that suits the moveset.

use dashkit::Camera;
use dashkit::math::Aabb;
use dashkit::settings::View;
use eframe::egui::Rect;
use glam::{Vec2, Vec3};

use super::lens::{FIELD, Lens};
use crate::project::{Mode, Project};

/// How much of a 2D level shows, from top to bottom, in body heights.
const SIDE_HEIGHT: f32 = 18.0;

pub struct Rig {
    /// Whether it shows the whole level.
    pub overview: bool,
    /// The radius of the window through whatever hides the character, at its distance.
    pub cutaway: f32,
    zoom: f32,
    /// Degrees, as the engine's camera has them.
    yaw: f32,
    pitch: f32,
    /// How far a 2D view was dragged from the character.
    pan: Vec2,
    /// What it looks at and from how far, as smoothed. In 2D that is the height of the view.
    framing: Option<(Vec3, f32)>,
    /// The tape's camera and the playhead, when it last looked.
    last: (Camera, usize),
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            overview: false,
            cutaway: 0.0,
            zoom: 1.0,
            yaw: 0.0,
            pitch: 0.0,
            pan: Vec2::ZERO,
            framing: None,
            last: Default::default(),
        }
    }
}

/// A swept moveset plays levels of both kinds, so the level has the last word.
pub fn view_of(project: &Project) -> View {
    match project.moveset().settings().view {
        _ if project.stage().layout.planar => View::Side,
        View::Side => View::Behind,
        view => view,
    }
}

impl Rig {
    /// The camera that the player's inputs are relative to, rounded to what reads well in a script.
    pub fn camera(&self, view: View) -> Camera {
        match view {
            View::Side => Camera::default(),
            View::Overhead => Camera::new(self.yaw.round(), 0.0),
            View::Behind => Camera::new(self.yaw.round(), self.pitch.round()),
        }
    }

    /// Turns right and up by some degrees.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw - by.x + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch = (self.pitch + by.y).clamp(-60.0, 50.0);
    }

    pub fn drag(&mut self, by: Vec2) {
        self.pan -= by;
        self.framing.iter_mut().for_each(|(focus, _)| *focus -= by.extend(0.0));
    }

    pub fn zoom(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(0.05, 8.0);
    }

    pub fn toggle_overview(&mut self) {
        (self.overview, self.zoom, self.pan) = (!self.overview, 1.0, Vec2::ZERO);
    }

    /// Moves on by `seconds`. Also returns whether it has yet to come to rest.
    pub fn follow(&mut self, project: &Project, rect: Rect, seconds: f32) -> (Lens, bool) {
        let (player, view, bounds) = (&project.player, view_of(project), project.stage().bounds);
        let (camera, frame) = (player.input().camera, player.frame());
        let (last_camera, last_frame) = std::mem::replace(&mut self.last, (camera, frame));
        if matches!(player.mode, Mode::Replay | Mode::Paused) && frame != last_frame {
            self.turn(Vec2::new(
                last_camera.yaw() - camera.yaw(),
                camera.pitch() - last_camera.pitch(),
            ));
        }
        if frame != last_frame && !self.overview {
            self.pan = Vec2::ZERO;
        }

        let height = project.moveset().body().height;
        let middle = player.position() + Vec3::Y * height * 0.5;
        let (size, aspect) = (bounds.size(), rect.aspect_ratio());
        let (focus, reach) = match (view, self.overview) {
            (View::Side, true) => (bounds.center(), size.y.max(size.x / aspect) * 1.2),
            (View::Side, false) => (middle, height * SIDE_HEIGHT),
            (_, true) => {
                (bounds.center(), size.length() * 0.45 / (FIELD * 0.5).tan() / aspect.min(1.0))
            }
            (View::Overhead, false) => (middle, height * 10.0),
            (View::Behind, false) => (middle + Vec3::Y * height * 0.5, height * 4.2),
        };
        let reach = reach.max(height) / self.zoom;
        let focus = match view {
            View::Side if !self.overview => {
                framed(focus, Vec3::new(aspect, 1.0, 0.0) * reach * 0.5, bounds)
            }
            _ => focus,
        } + self.pan.extend(0.0);

        let (shown, distance) = self.framing.get_or_insert((focus, reach));
        let ease = |rate: f32| 1.0 - (-rate * seconds).exp();
        let level_rate = if view == View::Behind { 20.0 } else { 9.0 };
        *shown += (focus - *shown) * Vec3::new(ease(level_rate), ease(8.0), ease(level_rate));
        *distance += (reach - *distance) * ease(10.0);
        let (shown, distance) = (*shown, *distance);
        let is_moving = shown.distance(focus) + (distance - reach).abs() > reach * 1e-3;
        if view == View::Side {
            return (Lens::flat(rect, shown.truncate(), distance), is_moving);
        }

        let is_close = view == View::Behind && !self.overview;
        let tilt = (self.pitch - if is_close { 18.0 } else { 48.0 }).clamp(-88.0, 60.0);
        let camera = Camera::new(self.yaw, tilt);
        let sight = camera.tilt(camera.forward());
        let (game, eye) = (player.now(), shown - sight * distance);
        let is_hidden = !self.overview
            && dashkit::with_mover(&game.moveset, &*game.world, &game.scene, |mover| {
                mover.ray(&game.moveset.body(), middle, eye - middle).is_some()
            });
        let wanted = if is_hidden { height * 2.2 } else { 0.0 };
        self.cutaway += (wanted - self.cutaway) * ease(14.0);
        let is_moving = is_moving || (wanted - self.cutaway).abs() > 0.01;
        let far = eye.distance(bounds.center()) + size.length() + distance * 4.0;
        (Lens::deep(rect, eye, sight, [distance * 0.03, far]), is_moving)
    }
}

/// A view's centre, held so that it shows little that is outside the level.
fn framed(focus: Vec3, half: Vec3, level: Aabb) -> Vec3 {
    // The margin below is for the strip of controls.
    let (low, high) = (level.min - half * Vec3::new(0.04, 0.2, 0.0), level.max + half * 0.04);
    let slack = ((high - low) * 0.5 - half).max(Vec3::ZERO);
    let held = focus.clamp(low.midpoint(high) - slack, low.midpoint(high) + slack);
    held.clamp(focus - half * 0.8, focus + half * 0.8)
}
