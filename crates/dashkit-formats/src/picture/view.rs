//! What part of a level a picture shows, from where, and at what scale.

use dashkit::math::{Aabb, max, min};
use dashkit::{Vec2, Vec3};

use super::canvas::Rect;

/// The room for all the views, in picture pixels.
const WIDTH: f32 = 1100.0;
const HEIGHT: f32 = 900.0;
/// The room between two views, which holds the ticks of one and the caption of the next.
const GAP: f32 = 52.0;
const LEAST_SIDE: f32 = 60.0;

/// A parallel projection onto part of the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub area: Rect,
    /// The directions in the engine of the picture's right and up.
    pub right: Vec3,
    pub up: Vec3,
    /// Picture pixels to an engine unit.
    pub scale: f32,
    /// The point in the middle.
    pub center: Vec3,
    pub caption: &'static str,
}

impl View {
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.area.center() + self.direction(point - self.center) * self.scale
    }

    #[inline]
    pub fn direction(&self, v: Vec3) -> Vec2 {
        Vec2::new(v.dot(self.right), -v.dot(self.up))
    }

    /// The point in the plane of `center` that shows at `at`.
    pub fn unproject(&self, at: Vec2) -> Vec3 {
        let offset = (at - self.area.center()) / self.scale;
        self.center + self.right * offset.x - self.up * offset.y
    }

    /// Where a box shows, if it does, cut off a little way outside the view.
    pub fn rect(&self, bounds: Aabb) -> Option<Rect> {
        let rect = Rect::new(self.project(bounds.min), self.project(bounds.max));
        rect.meets(self.area).then(|| rect.within(self.area.grown(20.0)))
    }

    pub fn shows(&self, at: Vec2) -> bool {
        Rect::new(at, at).meets(self.area)
    }

    /// The direction toward the viewer.
    pub fn toward(&self) -> Vec3 {
        self.right.cross(self.up)
    }

    pub fn is_from_above(&self) -> bool {
        self.up != Vec3::Y
    }
}

/// Views of `region`, one under another, starting at `corner`.
pub(super) fn arrange(region: Aabb, planar: bool, corner: Vec2) -> Vec<View> {
    let size = region.size().max(Vec3::splat(1e-3));
    let (center, mut top) = (region.center(), corner.y);
    let mut view = |right: Vec3, up: Vec3, center, scale: f32, width: f32, caption| {
        let extent = Vec2::new(width, size.dot(up.abs())) * scale;
        let min = corner.with_y(top);
        let area = Rect::new(min, min + extent.max(Vec2::splat(LEAST_SIDE)).round());
        top = area.max.y + GAP;
        View { area, right, up, scale, center, caption }
    };
    if planar {
        // A long level is cut into strips, which gives a larger scale.
        let strips = (size.x / size.y / 2.2).sqrt().floor().clamp(1.0, 5.0);
        let width = size.x / strips;
        let scale = min(WIDTH / width, HEIGHT / (size.y * strips));
        let middle = |strip: u8| center.with_x(region.min.x + width * (f32::from(strip) + 0.5));
        let strip = |strip| view(Vec3::X, Vec3::Y, middle(strip), scale, width, "");
        return (0..strips as u8).map(strip).collect();
    }
    // Both views share the level's long axis, unless -z can stay up as it is for the player.
    let (right, ahead) =
        if size.z > 1.5 * size.x { (Vec3::NEG_Z, Vec3::NEG_X) } else { (Vec3::X, Vec3::NEG_Z) };
    let (width, depth) = (size.dot(right.abs()), size.dot(ahead.abs()));
    let scale = min(WIDTH / width, HEIGHT / max(depth + size.y, 1e-3));
    [(ahead, "from above"), (Vec3::Y, "from the side")]
        .map(|(up, caption)| view(right, up, center, scale, width, caption))
        .into()
}
