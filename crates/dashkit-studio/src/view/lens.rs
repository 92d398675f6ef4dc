//! From the level to the screen and back, in 2D and 3D alike.

use dashkit::math::Aabb;
use eframe::egui::{Pos2, Rect, pos2};
use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// The vertical field of view in 3D, in radians.
pub const FIELD: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Lens {
    pub rect: Rect,
    /// From the level to OpenGL's clip space.
    pub matrix: Mat4,
    pub eye: Vec3,
    pub is_planar: bool,
    /// Points on the screen for a unit of length: in 3D, at one unit from the eye.
    magnification: f32,
    /// The directions of the screen's right, its top and the line of sight.
    axes: [Vec3; 3],
}

impl Lens {
    /// Shows `height` units of the plane around `centre`.
    pub fn flat(rect: Rect, centre: Vec2, height: f32) -> Self {
        let (eye, half) = (centre.extend(0.0), Vec2::new(rect.aspect_ratio(), 1.0) * height * 0.5);
        let matrix = Mat4::from_scale(half.recip().extend(0.0)) * Mat4::from_translation(-eye);
        let (magnification, axes) = (rect.height() / height, [Vec3::X, Vec3::Y, Vec3::NEG_Z]);
        Self { rect, matrix, eye, is_planar: true, magnification, axes }
    }

    /// Looks from `eye` along the unit vector `sight`, from `near` away to `far`.
    pub fn deep(rect: Rect, eye: Vec3, sight: Vec3, [near, far]: [f32; 2]) -> Self {
        let matrix = opengl::perspective(FIELD, rect.aspect_ratio(), near, far)
            * view::look_to_mat4(eye, sight, Vec3::Y);
        let magnification = rect.height() * 0.5 / (FIELD * 0.5).tan();
        let right = sight.cross(Vec3::Y).normalize_or_zero();
        Self {
            rect,
            matrix,
            eye,
            is_planar: false,
            magnification,
            axes: [right, right.cross(sight), sight],
        }
    }

    fn on_screen(&self, clip: Vec4) -> Pos2 {
        let (centre, half) = (self.rect.center(), self.rect.size() * 0.5 / clip.w);
        pos2(centre.x + clip.x * half.x, centre.y - clip.y * half.y)
    }

    /// Where a point is drawn, unless it is behind the eye.
    pub fn point(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.matrix * point.extend(1.0);
        (clip.z + clip.w > 0.0 && clip.is_finite()).then(|| self.on_screen(clip))
    }

    /// The part of a segment that is in front of the eye, unless it is plainly off the screen.
    pub fn segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let [a, b] = ends.map(|end| self.matrix * end.extend(1.0));
        let (ahead_a, ahead_b) = (a.z + a.w, b.z + b.w);
        let crossing = || a.lerp(b, ahead_a / (ahead_a - ahead_b));
        let ends = match (ahead_a > 0.0, ahead_b > 0.0) {
            (true, true) => [a, b],
            (true, false) => [a, crossing()],
            (false, true) => [crossing(), b],
            (false, false) => return None,
        };
        let [a, b] = ends.map(|end| self.on_screen(end));
        Rect::from_two_pos(a, b).intersects(self.rect).then_some([a, b])
    }

    /// Points on the screen for a unit of length at this place.
    pub fn scale(&self, at: Vec3) -> f32 {
        let depth = if self.is_planar { 1.0 } else { (at - self.eye).dot(self.axes[2]) };
        self.magnification / depth.max(0.1)
    }

    /// What is under a place on the screen: the point in 2D, and in 3D one on the ray from the eye.
    pub fn under(&self, place: Pos2) -> Vec3 {
        let (offset, [right, up, sight]) =
            ((place - self.rect.center()) / self.magnification, self.axes);
        self.eye + right * offset.x - up * offset.y
            + if self.is_planar { Vec3::ZERO } else { sight }
    }

    /// The way across the screen toward a point, even one behind the eye.
    pub fn bearing(&self, point: Vec3) -> eframe::egui::Vec2 {
        let [right, up, _] = self.axes.map(|axis| axis.dot(point - self.eye));
        eframe::egui::vec2(right, -up).normalized()
    }

    /// The part of a 2D level that is on the screen.
    pub fn visible(&self) -> Aabb {
        Aabb::new(self.under(self.rect.min), self.under(self.rect.max)).grown(Vec3::Z * 1e6)
    }
}
