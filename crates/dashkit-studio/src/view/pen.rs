//! Drawing over the view, in the level's coordinates.

use dashkit::Vec3;
use dashkit::math::Aabb;
use dashkit::movers::{Body, BodyShape};
use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::lens::Lens;
use crate::theme;

pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub lens: &'a Lens,
    /// The box around the character, which in 3D hides the paths behind it.
    pub figure: Aabb,
}

impl Pen<'_> {
    pub fn line(&self, from: Vec3, to: Vec3, stroke: Stroke) {
        if let Some(ends) = self.lens.segment([from, to]) {
            self.painter.line_segment(ends, stroke);
        }
    }

    /// A line through points, leaving out those that are too close together to see.
    pub fn path(&self, points: impl IntoIterator<Item = (Vec3, Stroke)>) {
        let mut points = points.into_iter().peekable();
        let Some((mut from, _)) = points.next() else { return };
        while let Some((to, stroke)) = points.next() {
            match self.lens.segment([from, to]) {
                Some([a, b]) if a.distance_sq(b) < 4.0 && points.peek().is_some() => continue,
                Some(_) if self.is_hidden(from.midpoint(to)) => {}
                Some(ends) => _ = self.painter.line_segment(ends, stroke),
                None => {}
            }
            from = to;
        }
    }

    fn is_hidden(&self, point: Vec3) -> bool {
        let core =
            Aabb::around(self.figure.center(), self.figure.size() * Vec3::new(0.35, 0.45, 0.35));
        !self.lens.is_planar && core.entry(self.lens.eye, point - self.lens.eye).is_some()
    }

    pub fn arrow(&self, from: Vec3, to: Vec3, stroke: Stroke) {
        let Some([tail, tip]) = self.lens.segment([from, to]) else { return };
        let way = (tip - tail).normalized() * (5.0 + stroke.width * 2.5);
        self.painter.line_segment([tail, tip - way * 0.9], stroke);
        self.arrowhead(tip, way, stroke.color);
    }

    pub fn arrowhead(&self, tip: Pos2, way: eframe::egui::Vec2, colour: Color32) {
        let (base, side) = (tip - way, way.rot90() * 0.55);
        self.painter.add(Shape::convex_polygon(
            vec![tip, base + side, base - side],
            colour,
            Stroke::NONE,
        ));
    }

    /// A dot whose radius is in points.
    pub fn dot(&self, at: Vec3, radius: f32, colour: Color32) {
        if let Some(centre) = self.lens.point(at) {
            self.painter.circle_filled(centre, radius, colour);
        }
    }

    /// A circle that faces the eye.
    pub fn circle(&self, at: Vec3, radius: f32, fill: Color32, stroke: Stroke) {
        if let Some(centre) = self.lens.point(at) {
            self.painter.circle(centre, radius * self.lens.scale(at), fill, stroke);
        }
    }

    /// A level circle, as on the ground. In 2D it is seen a little from above.
    pub fn ring(&self, at: Vec3, radius: f32, stroke: Stroke) {
        let across = if self.lens.is_planar { Vec3::Y * 0.3 } else { Vec3::Z };
        self.path((0..=24).map(|step| {
            let (sin, cos) = dashkit::math::sin_cos(step as f32 * 15.0);
            (at + (Vec3::X * cos + across * sin) * radius, stroke)
        }));
    }

    /// The place of a 2D box on the screen.
    pub fn rect(&self, area: Aabb) -> Rect {
        let corners = self.lens.point(area.min).zip(self.lens.point(area.max));
        corners.map_or(Rect::NOTHING, |(a, b)| Rect::from_two_pos(a, b))
    }

    /// The edges of a box.
    pub fn frame(&self, area: Aabb, stroke: Stroke) {
        if self.lens.is_planar {
            self.painter.rect_stroke(self.rect(area), 0, stroke, StrokeKind::Middle);
            return;
        }
        let corner = |bits: usize| {
            Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), area.max, area.min)
        };
        for (bits, bit) in (0..8).flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit))) {
            if bits & bit == 0 {
                self.line(corner(bits), corner(bits | bit), stroke);
            }
        }
    }

    /// A body's silhouette.
    pub fn body(&self, body: &Body, feet: Vec3, fill: Color32, stroke: Stroke) {
        if body.shape == BodyShape::Box {
            if self.lens.is_planar {
                self.painter.rect_filled(self.rect(body.bounds(feet)), 0, fill);
            }
            return self.frame(body.bounds(feet), stroke);
        }
        let radius = body.radius.min(body.height * 0.5);
        let [low, high] = [radius, body.height - radius].map(|rise| feet + Vec3::Y * rise);
        let (Some(bottom), Some(top)) = (self.lens.point(low), self.lens.point(high)) else {
            return;
        };
        let up = if top == bottom { -90.0 } else { (top - bottom).angle().to_degrees() };
        let cap = |centre: Pos2, at: Vec3, facing: f32| {
            let radius = radius * self.lens.scale(at);
            (-4..=4).map(move |step| {
                centre
                    + eframe::egui::Vec2::angled((facing + step as f32 * 22.0).to_radians())
                        * radius
            })
        };
        let outline = cap(top, high, up).chain(cap(bottom, low, up + 180.0)).collect();
        self.painter.add(Shape::convex_polygon(outline, fill, stroke));
    }

    /// Text above a point, on a dark plate.
    pub fn label(&self, at: Vec3, text: impl ToString, colour: Color32) {
        let Some(place) = self.lens.point(at).filter(|place| self.lens.rect.contains(*place))
        else {
            return;
        };
        let galley =
            self.painter.layout_no_wrap(text.to_string(), FontId::proportional(13.0), colour);
        let rect = Align2::CENTER_BOTTOM.anchor_size(place - vec2(0.0, 8.0), galley.size());
        let plate = theme::PAGE.gamma_multiply(0.75 * f32::from(colour.a()) / 255.0);
        self.painter.rect_filled(rect.expand2(vec2(5.0, 1.0)), 4, plate);
        self.painter.galley(rect.min, galley, colour);
    }
}
