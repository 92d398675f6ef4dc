//! A 3D level and its character, as triangles and lines for the renderer.

use std::sync::Arc;

use dashkit::math::{self, Aabb, Pose};
use dashkit::movers::BodyShape;
use dashkit::scene::Object;
use dashkit::{Mat3, Shape, Vec3};
use dashkit_formats::level::Stage;
use eframe::egui::Color32;

use super::cast::{Figure, objects, solids};
use super::lens::Lens;
use super::renderer::{Model, Picture, Vertex};
use crate::project::Project;
use crate::theme;

/// A level with more triangles than this is terrain, whose creases would only be noise.
const MOST_OUTLINED: usize = 20_000;

/// How a surface takes the light: the alpha of its vertices' colour.
const GRIDDED: u8 = 255;
const PLAIN: u8 = 128;
const GLOWING: u8 = 0;

fn vertex(position: Vec3, normal: Vec3, colour: Color32, finish: u8) -> Vertex {
    Vertex { position, normal, colour: [colour.r(), colour.g(), colour.b(), finish] }
}

impl Model {
    fn face(&mut self, corners @ [a, b, c]: [Vec3; 3], colour: Color32, finish: u8) {
        let normal = (b - a).cross(c - a).normalize_or_zero();
        self.triangles.extend(corners.map(|corner| vertex(corner, normal, colour, finish)));
    }

    fn shape(&mut self, shape: &Shape, pose: &Pose, colour: Color32, finish: u8) {
        let triangles = shape.triangles();
        if let Shape::Capsule { radius, height } = *shape {
            let rise = (height * 0.5 - radius).max(0.0);
            return self.triangles.extend(triangles.into_iter().flatten().map(|corner| {
                let normal = (corner - Vec3::Y * corner.y.clamp(-rise, rise)).normalize_or_zero();
                vertex(pose.to_world(corner), pose.rotation * normal, colour, finish.min(PLAIN))
            }));
        }
        if triangles.len() <= MOST_OUTLINED {
            let light = colour.lerp_to_gamma(Color32::WHITE, 0.25);
            let ends = shape.edges().into_iter().flatten();
            self.lines.extend(ends.map(|end| vertex(pose.to_world(end), Vec3::Y, light, GLOWING)));
        }
        for corners in triangles {
            self.face(corners.map(|corner| pose.to_world(corner)), colour, finish);
        }
    }

    /// A pyramid whose base is spanned by `across` and `along` to each side of `base`.
    fn pyramid(&mut self, base: Vec3, [across, along, rise]: [Vec3; 3], colour: Color32) {
        let corners = [across + along, across - along, -across - along, along - across];
        for side in 0..4 {
            self.face(
                [base + corners[side], base + corners[(side + 1) % 4], base + rise],
                colour,
                PLAIN,
            );
        }
    }

    fn gem(&mut self, area: Aabb, colour: Color32) {
        let half = area.size() * 0.5;
        for rise in [half.y, -half.y] {
            let axes = [
                Vec3::new(half.x, 0.0, half.z) * 0.5,
                Vec3::new(half.x, 0.0, -half.z) * 0.5,
                Vec3::Y * rise,
            ];
            self.pyramid(area.center(), axes, colour);
        }
    }

    fn ball(&mut self, centre: Vec3, radius: f32, colour: Color32, finish: u8) {
        self.shape(
            &Shape::Capsule { radius, height: radius * 2.0 },
            &Pose::at(centre),
            colour,
            finish,
        );
    }

    fn spikes(&mut self, area: Aabb, facing: Vec3) {
        let axis = if facing == Vec3::ZERO { 1 } else { facing.abs().max_position() };
        let [rise, across, along] =
            [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * area.size());
        let rise = if facing[axis] < 0.0 { -rise } else { rise };
        let [columns, rows] =
            [across, along].map(|side| (side.length() * 2.0).round().clamp(1.0, 40.0));
        let corner = area.center() - (rise + across + along) * 0.5;
        let (across, along) = (across / columns, along / rows);
        for (column, row) in (0..columns as u8).flat_map(|c| (0..rows as u8).map(move |r| (c, r))) {
            let base = corner + across * (f32::from(column) + 0.5) + along * (f32::from(row) + 0.5);
            self.pyramid(base, [across * 0.5, along * 0.5, rise], theme::RED);
        }
    }

    fn placed(&mut self, model: &Self, pose: &Pose) {
        let moved = |v: &Vertex| Vertex {
            position: pose.to_world(v.position),
            normal: pose.rotation * v.normal,
            ..*v
        };
        self.triangles.extend(model.triangles.iter().map(moved));
        self.lines.extend(model.lines.iter().map(moved));
    }
}

/// What is worked out once for a level.
pub struct Scenery {
    fixed: Arc<Model>,
    /// By object, in its own coordinates. Those that are not solid are empty.
    solids: Vec<Model>,
}

impl Scenery {
    pub fn new(stage: &Stage) -> Self {
        let (mut fixed, mut solids) = (Model::default(), Vec::new());
        for (_, collider) in stage.world.colliders() {
            fixed.shape(&collider.shape, &collider.pose, theme::collider(collider), GRIDDED);
        }
        for object in &stage.layout.objects {
            let mut own = Model::default();
            match object {
                Object::Solid(solid) => {
                    own.shape(&solid.collider.shape, &Pose::default(), theme::solid(solid), PLAIN)
                }
                Object::Spikes { area, facing } => fixed.spikes(*area, *facing),
                Object::Spring { area, .. } => {
                    let pad = Shape::Box { half_size: area.size() * 0.5 };
                    fixed.shape(&pad, &Pose::at(area.center()), theme::YELLOW, PLAIN);
                }
                Object::Target { point, .. } => fixed.ball(*point, 0.3, theme::YELLOW, GLOWING),
                _ => {}
            }
            solids.push(own);
        }
        Self { fixed: fixed.into(), solids }
    }

    pub fn picture(
        &self,
        lens: &Lens,
        project: &Project,
        figure: &Figure,
        cutaway: f32,
    ) -> Picture {
        let mut moving = Model::default();
        solids(&project.player).for_each(|(id, pose, _)| moving.placed(&self.solids[id], &pose));
        for (object, area, _) in objects(&project.player).filter(|(.., is_present)| *is_present) {
            match object {
                Object::Refill { .. } => moving.gem(area, theme::TEAL),
                Object::Crystal { .. } => moving.gem(area, theme::VIOLET),
                _ => {}
            }
        }
        let (game, body) = (project.player.now(), figure.body);
        let (from, drop) = (figure.feet + Vec3::Y * body.radius, Vec3::NEG_Y * body.height * 20.0);
        let ground = dashkit::with_mover(&game.moveset, &*game.world, &game.scene, |mover| {
            mover.ray(&body, from, drop)
        });
        let floor = ground.map_or(from + drop, |hit| hit.point).y.min(figure.feet.y);
        Picture {
            matrix: lens.matrix,
            eye: lens.eye,
            haze: lens.eye.distance(figure.feet) * 2.0 + body.height * 50.0,
            fixed: self.fixed.clone(),
            moving,
            figure: figure_model(figure),
            shadow: figure.feet.extend(body.radius * 1.25),
            shadow_floor: floor,
            cutaway: (figure.feet + Vec3::Y * body.height * 0.5).extend(cutaway),
        }
    }
}

fn figure_model(figure: &Figure) -> Model {
    let (radius, height) =
        (figure.body.radius / figure.stretch, figure.body.height * figure.stretch);
    let mut model = Model::default();
    let trunk = match figure.body.shape {
        BodyShape::Capsule => Shape::Capsule { radius, height },
        BodyShape::Box => Shape::Box { half_size: Vec3::new(radius, height * 0.5, radius) },
    };
    model.shape(&trunk, &Pose::at(figure.feet + Vec3::Y * height * 0.5), figure.colour, PLAIN);
    // A visor and a pack show which way it faces, from the front and from behind.
    let rotation =
        Mat3::from_cols(math::unit(Vec3::Y.cross(figure.facing)), Vec3::Y, figure.facing);
    for (half_size, ahead, up, colour) in [
        (Vec3::new(0.62, 0.2, 0.35), 0.75, height - radius, theme::PAGE),
        (Vec3::new(0.5, 0.55, 0.25), -1.0, height * 0.55, theme::BRIGHT),
    ] {
        let position = figure.feet + figure.facing * ahead * radius + Vec3::Y * up;
        model.shape(
            &Shape::Box { half_size: half_size * radius },
            &Pose { position, rotation },
            colour,
            PLAIN,
        );
    }
    model
}
