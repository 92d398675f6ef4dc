//! A 2D level and its character.

use dashkit::math::{Aabb, Pose};
use dashkit::movers::BodyShape;
use dashkit::scene::Object;
use dashkit::{Collider, Vec3};
use dashkit_formats::level::Stage;
use eframe::egui::{Color32, Mesh, Rect, Shape, Stroke, StrokeKind, vec2};

use super::cast::{Figure, objects, solids};
use super::pen::Pen;
use crate::project::Project;
use crate::theme;

/// A collider seen from the side, in its own coordinates.
struct Outline {
    bounds: Aabb,
    triangles: Vec<[Vec3; 3]>,
    edges: Vec<[Vec3; 2]>,
}

impl Outline {
    fn new(shape: &dashkit::Shape) -> Self {
        let (mut triangles, mut edges) = (shape.triangles(), shape.edges());
        if let dashkit::Shape::Capsule { .. } = shape {
            edges.clear();
        }
        if !matches!(shape, dashkit::Shape::Mesh { .. }) {
            triangles.retain(|&[a, b, c]| (b - a).cross(c - a).z > 0.0);
            edges.retain(|[a, b]| a.z >= 0.0 && b.z >= 0.0);
        }
        Self { bounds: shape.bounds(), triangles, edges }
    }
}

/// What is worked out once for a level.
pub struct Scenery {
    fixed: Vec<(Outline, Pose, Color32)>,
    /// By object; those that are not solid have none.
    solids: Vec<Option<Outline>>,
}

impl Scenery {
    pub fn new(stage: &Stage) -> Self {
        let fixed = |(_, c): (_, &Collider)| (Outline::new(&c.shape), c.pose, theme::collider(c));
        let solid = |object: &Object| match object {
            Object::Solid(solid) => Some(Outline::new(&solid.collider.shape)),
            _ => None,
        };
        Self {
            fixed: stage.world.colliders().map(fixed).collect(),
            solids: stage.layout.objects.iter().map(solid).collect(),
        }
    }

    pub fn draw(&self, pen: &Pen, project: &Project) {
        backdrop(pen, project);
        let visible = pen.lens.visible();
        let fixed = self.fixed.iter().map(|(outline, pose, colour)| (outline, *pose, *colour));
        let moving = solids(&project.player)
            .filter_map(|(id, pose, colour)| Some((self.solids[id].as_ref()?, pose, colour)));
        let (mut fills, mut lines) = (Mesh::default(), Vec::new());
        for (outline, pose, colour) in fixed.chain(moving) {
            if !pose.bounds(outline.bounds).overlaps(visible) {
                continue;
            }
            let fill = theme::AIR.lerp_to_gamma(colour, 0.34);
            for corners in outline.triangles.iter().map(|corners| corners.map(|c| pose.to_world(c)))
            {
                if Aabb::of(corners).overlaps(visible)
                    && let [Some(a), Some(b), Some(c)] =
                        corners.map(|corner| pen.lens.point(corner))
                {
                    let first = fills.vertices.len() as u32;
                    [a, b, c].into_iter().for_each(|corner| fills.colored_vertex(corner, fill));
                    fills.add_triangle(first, first + 1, first + 2);
                }
            }
            let edges =
                outline.edges.iter().filter_map(|e| pen.lens.segment(e.map(|p| pose.to_world(p))));
            lines.extend(edges.map(|ends| Shape::line_segment(ends, Stroke::new(1.5, colour))));
        }
        pen.painter.add(fills);
        pen.painter.extend(lines);
        for (object, area, is_present) in objects(&project.player) {
            if area.grown(Vec3::splat(project.moveset().body().height)).overlaps(visible) {
                draw_object(pen, object, area, is_present, project.moveset().body().height);
            }
        }
    }
}

fn backdrop(pen: &Pen, project: &Project) {
    let stage = project.stage();
    pen.painter.rect_filled(pen.lens.rect, 0, theme::PAGE);
    let rooms: Vec<Aabb> = stage.layout.rooms.iter().map(|room| room.bounds).collect();
    let airs = if rooms.is_empty() { vec![pen.lens.visible()] } else { rooms };
    let tile = project.level().tile().unwrap_or(1.0) / stage.units.per_engine_unit as f32;
    let mut spacing = tile.max(1e-3);
    while spacing * pen.lens.scale(Vec3::ZERO) < 16.0 {
        spacing *= 4.0;
    }
    let stroke = Stroke::new(1.0, theme::GRID.gamma_multiply(0.55));
    for air in airs {
        let rect = pen.rect(air).intersect(pen.lens.rect);
        if !rect.is_positive() {
            continue;
        }
        pen.painter.rect_filled(rect, 0, theme::AIR);
        let [low, high] =
            [rect.left_bottom(), rect.right_top()].map(|corner| pen.lens.under(corner));
        let lines = |from: f32, to: f32| {
            ((from / spacing).ceil() as i64..=(to / spacing).floor() as i64)
                .map(|n| n as f32 * spacing)
        };
        lines(low.x, high.x).for_each(|x| pen.line(low.with_x(x), high.with_x(x), stroke));
        lines(low.y, high.y).for_each(|y| pen.line(low.with_y(y), high.with_y(y), stroke));
    }
}

fn draw_object(pen: &Pen, object: &Object, area: Aabb, is_present: bool, body_height: f32) {
    let (rect, painter) = (pen.rect(area), pen.painter);
    let diamond = |rect: Rect, fill, stroke| {
        let corners =
            vec![rect.center_top(), rect.right_center(), rect.center_bottom(), rect.left_center()];
        painter.add(Shape::convex_polygon(corners, fill, stroke));
    };
    match *object {
        Object::Spikes { facing, .. } => {
            let way = if facing == Vec3::ZERO {
                vec2(0.0, -1.0)
            } else {
                vec2(facing.x, -facing.y).normalized()
            };
            let along = way.rot90();
            let (length, depth) = (rect.size().dot(along.abs()), rect.size().dot(way.abs()));
            let count = (length / (body_height * 0.38 * pen.lens.scale(area.min)))
                .round()
                .clamp(1.0, 2000.0);
            let width = along * length / count;
            let start = rect.center() - way * depth * 0.5 - along * length * 0.5;
            let rise = way * depth.max(width.length());
            for base in (0..count as u32).map(|tooth| start + width * tooth as f32) {
                let corners = vec![base, base + width * 0.5 + rise, base + width];
                painter.add(Shape::convex_polygon(corners, theme::RED, Stroke::NONE));
            }
        }
        Object::Spring { facing, .. } => {
            painter.rect_filled(rect, 3, theme::YELLOW);
            let way = vec2(facing.x, -facing.y) * rect.size().min_elem() * 0.6;
            pen.arrowhead(rect.center() + way * 0.5, way, theme::PAGE);
        }
        Object::Refill { charges, .. } => {
            let colour = if charges > Some(1) { theme::PINK } else { theme::TEAL };
            let fill = colour.gamma_multiply(if is_present { 0.8 } else { 0.0 });
            let stroke =
                Stroke::new(1.5, colour.gamma_multiply(if is_present { 1.0 } else { 0.4 }));
            diamond(rect.scale_from_center(0.7), fill, stroke);
        }
        Object::Crystal { .. } if is_present => {
            diamond(rect, theme::VIOLET, Stroke::new(1.5, theme::BRIGHT))
        }
        Object::Target { .. } => {
            let at = area.center();
            pen.circle(at, body_height * 0.42, theme::YELLOW.gamma_multiply(0.14), Stroke::NONE);
            pen.circle(at, body_height * 0.22, theme::YELLOW, Stroke::NONE);
        }
        Object::Trigger { .. } => {
            painter.rect_stroke(
                rect,
                0,
                Stroke::new(1.0, theme::QUIET.gamma_multiply(0.5)),
                StrokeKind::Inside,
            );
        }
        _ => {}
    }
}

pub fn draw_figure(pen: &Pen, figure: &Figure) {
    let (feet, body) = (figure.feet, figure.body);
    let size = Vec3::new(body.radius / figure.stretch, body.height * figure.stretch, 0.0);
    let rect = pen.rect(Aabb::new(feet - size.with_y(0.0), feet + size));
    let rounding =
        rect.size().min_elem() * if body.shape == BodyShape::Capsule { 0.5 } else { 0.22 };
    pen.painter.rect(
        rect,
        rounding,
        figure.colour,
        Stroke::new(1.5, theme::BRIGHT),
        StrokeKind::Inside,
    );
    let unit = rect.width();
    let between =
        rect.center_top() + vec2(figure.facing.x * 0.14 * unit, rect.size().min_elem() * 0.42);
    for side in [-0.14, 0.14] {
        let eye = Rect::from_center_size(between + vec2(side * unit, 0.0), vec2(0.13, 0.24) * unit);
        pen.painter.rect_filled(eye, unit * 0.06, theme::PAGE);
    }
}
