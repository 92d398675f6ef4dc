//! The geometry of Tiled's objects and tiles, y down.

use ::tiled::{ObjectAlignment, ObjectData, ObjectShape, Tileset};
use dashkit::{Vec2, Vec3, math};
use glam::{DAffine2, DMat2, DVec2};

use crate::level::plan::{Form, flat};

/// Sides in a quarter of an ellipse.
const QUARTER: u8 = 8;

pub fn wide(x: f32, y: f32) -> DVec2 {
    Vec2::new(x, y).as_dvec2()
}

/// From an object's own coordinates to its layer's, or to its tile's.
pub fn placement(object: &ObjectData) -> DAffine2 {
    let (sin, cos) = math::sin_cos(object.rotation);
    DAffine2::from_cols(wide(cos, sin), wide(-sin, cos), wide(object.x, object.y))
}

/// An object's shape under `transform`. Text has none.
pub fn form(shape: &ObjectShape, transform: DAffine2) -> Option<Form> {
    let (points, filled) = match *shape {
        ObjectShape::Text { .. } => return None,
        ObjectShape::Point(..) => (Vec::new(), false),
        ObjectShape::Rect { width: 0.0, height: 0.0 } => (Vec::new(), false),
        ObjectShape::Rect { width, height } if width == 0.0 || height == 0.0 => {
            (vec![Vec2::ZERO, Vec2::new(width, height)], false)
        }
        ObjectShape::Rect { width, height } => return Some(rect(wide(width, height), transform)),
        ObjectShape::Ellipse { width, height } => {
            let size = Vec2::new(width, height);
            (rounded(size, size * 0.5), true)
        }
        ObjectShape::Capsule { width, height } => {
            (rounded(Vec2::new(width, height), Vec2::splat(math::min(width, height) * 0.5)), true)
        }
        ObjectShape::Polygon { ref points } => {
            (points.iter().copied().map(Vec2::from).collect(), points.len() > 2)
        }
        ObjectShape::Polyline { ref points } => {
            (points.iter().copied().map(Vec2::from).collect(), false)
        }
    };
    let mut points: Vec<Vec2> =
        points.iter().map(|p| transform.transform_point2(p.as_dvec2()).as_vec2()).collect();
    points.dedup();
    if points.len() < 2 {
        let point = points.first().copied().unwrap_or(transform.translation.as_vec2());
        return Some(Form::Point(flat(point.x, point.y)));
    }
    Some(Form::outline(&points, filled))
}

/// The rectangle from the origin to `size`, under `transform`.
pub fn rect(size: DVec2, transform: DAffine2) -> Form {
    let corners = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    Form::outline(&corners.map(|corner| transform.transform_point2(corner).as_vec2()), true)
}

/// The outline of a box from the origin to `size` whose corners are quarter ellipses.
fn rounded(size: Vec2, radii: Vec2) -> Vec<Vec2> {
    let mut points = Vec::new();
    for (quarter, side) in (0_u8..).zip([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]) {
        let centre = size * 0.5 + Vec2::from(side) * (size * 0.5 - radii);
        for step in 0..=QUARTER {
            let degrees = f32::from(quarter * QUARTER + step) * 90.0 / f32::from(QUARTER);
            let (sin, cos) = math::sin_cos(degrees);
            points.push(centre + Vec2::new(cos, sin) * radii);
        }
    }
    if points.first() == points.last() {
        points.pop();
    }
    points
}

/// One use of a tile.
pub struct Stamp<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    /// Mirrored across the diagonal, then left to right, then top to bottom.
    pub flips: [bool; 3],
}

impl Stamp<'_> {
    /// The size of its image.
    pub fn image(&self) -> DVec2 {
        let own = self
            .tileset
            .get_tile(self.id)
            .and_then(|tile| tile.image_rect)
            .map(|r| DVec2::new(r.width.into(), r.height.into()));
        let shared = DVec2::new(self.tileset.tile_width.into(), self.tileset.tile_height.into());
        own.unwrap_or(shared).max(DVec2::ONE)
    }

    /// The size of its image as it is drawn, unscaled.
    pub fn drawn(&self) -> DVec2 {
        let image = self.image();
        if self.flips[0] { DVec2::new(image.y, image.x) } else { image }
    }

    fn mirror(&self) -> DMat2 {
        let [diagonal, across, down] = self.flips;
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let swap = if diagonal { DMat2::from_cols(DVec2::Y, DVec2::X) } else { DMat2::IDENTITY };
        DMat2::from_diagonal(DVec2::new(sign(across), sign(down))) * swap
    }

    /// From its image's coordinates to a box of `size` at `corner`, flipped and offset.
    pub fn fitted(&self, corner: DVec2, size: DVec2) -> DAffine2 {
        let scale = size / self.drawn();
        let offset = DVec2::new(self.tileset.offset_x.into(), self.tileset.offset_y.into());
        let linear = DMat2::from_diagonal(scale) * self.mirror();
        let middle = corner + size * 0.5 + offset * scale;
        DAffine2::from_mat2_translation(linear, middle - linear * (self.image() * 0.5))
    }

    /// Where a tile object's position is in its box, as shares of its size.
    pub fn anchor(&self) -> DVec2 {
        use ObjectAlignment::{
            Bottom, BottomLeft, BottomRight, Center, Left, Right, Top, TopLeft, TopRight,
            Unspecified,
        };
        let (x, y) = match self.tileset.object_alignment {
            TopLeft => (0.0, 0.0),
            Top => (0.5, 0.0),
            TopRight => (1.0, 0.0),
            Left => (0.0, 0.5),
            Center => (0.5, 0.5),
            Right => (1.0, 0.5),
            BottomLeft | Unspecified => (0.0, 1.0),
            Bottom => (0.5, 1.0),
            BottomRight => (1.0, 1.0),
        };
        DVec2::new(x, y)
    }
}

/// The axis nearest to where `transform` takes `facing`. Both directions are y up.
pub fn turned(facing: Vec3, transform: DAffine2) -> Vec3 {
    let way = transform.transform_vector2(wide(facing.x, -facing.y)).as_vec2();
    if way.x.abs() > way.y.abs() {
        flat(math::sign(way.x), 0.0)
    } else {
        flat(0.0, math::sign(way.y))
    }
}
