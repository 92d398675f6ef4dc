//! An object's shape.

use std::sync::Arc;

use dashkit::math::{self, Aabb, Pose};
use dashkit::{Error, Mat3, Shape, Vec2, Vec3};

use super::document::{Direction, Thing};
use super::fault::{Fault, keys, positive, refuse};
use super::settings::vector;
use crate::level::plan::Form;

/// The tallest step of a flight that does not say how many it has, in metres.
const RISER: f32 = 0.2;
const MOST_STEPS: u32 = 1000;

impl Thing {
    fn flat_keys(&self) -> [(&'static str, bool); 3] {
        keys!(self, rect, polygon, polyline)
    }

    fn spatial_keys(&self) -> [(&'static str, bool); 6] {
        let [a, b, c, d, e] = keys!(self, ramp, stairs, convex, vertices, mesh);
        [("box", self.cuboid.is_some()), a, b, c, d, e]
    }

    /// Whether its shape is 2D, if it has one.
    pub fn is_planar(&self) -> Option<bool> {
        let any = |keys: &[(&str, bool)]| keys.iter().any(|(_, is_set)| *is_set);
        match (any(&self.flat_keys()), any(&self.spatial_keys())) {
            (false, false) => self.at.as_ref().map(|at| at.len() < 3),
            (flat, _) => Some(flat),
        }
    }

    /// Its shape, if it has one. `load` reads a mesh file.
    pub fn form(
        &self,
        planar: bool,
        load: impl FnOnce(&str) -> Result<Shape, Error>,
    ) -> Result<Option<Form>, Fault> {
        self.refuse_stray_keys(planar)?;
        let at = self.at.as_deref().map(|at| vector("at", at, planar)).transpose()?;
        let form = match &self.mesh {
            Some(file) => {
                let scale = positive("scale", self.scale.unwrap_or(1.0))?;
                let mut shape = load(file).map_err(|error| Fault { key: "mesh", error })?;
                if let Shape::Mesh { vertices, .. } = &mut shape
                    && scale != 1.0
                {
                    *vertices = vertices.iter().map(|vertex| *vertex * scale).collect();
                }
                Some(Form::Shape(shape, Pose::at(at.unwrap_or_default())))
            }
            None if self.turn.is_some() => self.unturned(at)?.map(Form::centred),
            None => self.unturned(at)?,
        };
        match (form, self.turn) {
            (form, None) => Ok(form),
            (Some(Form::Shape(shape, pose)), Some(turn)) => {
                let degrees = turn.about_axes("turn", planar)?;
                let about = |axis: usize| math::rotation(Vec3::AXES[axis], degrees[axis]);
                let rotation: Mat3 = about(2) * about(1) * about(0);
                Ok(Some(Form::Shape(shape, Pose { rotation, ..pose })))
            }
            _ => Err(Fault::new("turn", "`turn` needs a shape", "remove it")),
        }
    }

    fn refuse_stray_keys(&self, planar: bool) -> Result<(), Fault> {
        let (flat, spatial) = (self.flat_keys(), self.spatial_keys());
        let (ours, others, remedy) = match planar {
            true => (&flat[..], &spatial[..], "is a 3D shape, and this level is 2D"),
            false => (&spatial[..], &flat[..], "is a 2D shape, and this level is 3D"),
        };
        refuse(others, remedy)?;
        let mut shapes: Vec<_> = ours.iter().copied().filter(|(_, is_set)| *is_set).collect();
        if self.mesh.is_none() {
            refuse(&keys!(self, scale), "needs a `mesh`")?;
            shapes.extend(keys!(self, at));
        }
        if let [(first, true), rest @ ..] = shapes.as_slice() {
            refuse(rest, &format!("cannot go with `{first}`"))?;
        }
        let needs = [
            (self.at.is_some() && self.mesh.is_none(), keys!(self, capsule), "needs `at`"),
            (self.vertices.is_some(), keys!(self, triangles), "needs `vertices`"),
            (self.stairs.is_some(), keys!(self, steps), "needs `stairs`"),
            (self.stairs.or(self.ramp).is_some(), keys!(self, rises), "needs a `ramp` or `stairs`"),
        ];
        needs.iter().filter(|(met, ..)| !met).try_for_each(|(_, key, because)| refuse(key, because))
    }

    fn unturned(&self, at: Option<Vec3>) -> Result<Option<Form>, Fault> {
        let loose = |shape| Form::Shape(shape, Pose::default());
        Ok(Some(if let Some([x, y, width, height]) = self.rect {
            Form::rect([x, y, positive("rect", width)?, positive("rect", height)?])
        } else if let Some(points) = &self.polygon {
            Form::outline(&at_least::<_, Vec2>(3, "polygon", points)?, true)
        } else if let Some(points) = &self.polyline {
            Form::outline(&at_least::<_, Vec2>(2, "polyline", points)?, false)
        } else if let Some(numbers) = self.cuboid {
            Form::cuboid(cuboid("box", numbers)?)
        } else if let Some(numbers) = self.ramp {
            loose(self.slope("ramp", numbers)?.ramp())
        } else if let Some(numbers) = self.stairs {
            let steps =
                self.steps.unwrap_or((numbers[4] / RISER - 1e-3).ceil().clamp(1.0, 1e6) as u32);
            if !(1..=MOST_STEPS).contains(&steps) {
                let remedy = format!("give `steps` from 1 to {MOST_STEPS}");
                return Err(Fault::new("steps", format!("the stairs have {steps} steps"), remedy));
            }
            loose(self.slope("stairs", numbers)?.stairs(steps))
        } else if let Some(points) = &self.convex {
            loose(Shape::Convex { points: at_least(4, "convex", points)? })
        } else if let Some(vertices) = &self.vertices {
            loose(mesh(vertices, self.triangles.as_deref().unwrap_or(&[]))?)
        } else if let (Some(feet), Some([radius, height])) = (at, self.capsule) {
            if height < 2.0 * positive("capsule", radius)? {
                let remedy = "write [radius, height], with a height of at least twice the radius";
                return Err(Fault::new("capsule", "the capsule is wider than it is high", remedy));
            }
            Form::Shape(Shape::Capsule { radius, height }, Pose::at(feet + Vec3::Y * height * 0.5))
        } else {
            return Ok(at.map(Form::Point));
        }))
    }

    fn slope(&self, key: &'static str, numbers: [f32; 6]) -> Result<Slope, Fault> {
        let rises = self.rises.unwrap_or(Direction::Forward).vector();
        if rises.y != 0.0 {
            let remedy = "use left, right, forward or back";
            return Err(Fault::new("rises", "`rises` names the side that is highest", remedy));
        }
        Ok(Slope { bounds: cuboid(key, numbers)?, rises })
    }
}

fn at_least<A: Copy, V: From<A>>(
    least: usize,
    key: &'static str,
    points: &[A],
) -> Result<Arc<[V]>, Fault> {
    if points.len() < least {
        let problem = format!("`{key}` has {} points", points.len());
        return Err(Fault::new(key, problem, format!("give at least {least}")));
    }
    Ok(points.iter().map(|point| V::from(*point)).collect())
}

fn cuboid(key: &'static str, [x, y, z, width, height, depth]: [f32; 6]) -> Result<Aabb, Fault> {
    let min = Vec3::new(x, y, z);
    let size = Vec3::new(positive(key, width)?, positive(key, height)?, positive(key, depth)?);
    Ok(Aabb { min, max: min + size })
}

fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Result<Shape, Fault> {
    if triangles.is_empty() {
        return Err(Fault::new(
            "vertices",
            "the mesh has no `triangles`",
            "add them, or use `convex`",
        ));
    }
    if let Some(index) = triangles.as_flattened().iter().find(|i| **i as usize >= vertices.len()) {
        let remedy = format!("there are {} vertices, counted from 0", vertices.len());
        return Err(Fault::new("triangles", format!("there is no vertex {index}"), remedy));
    }
    Ok(Shape::Mesh { vertices: at_least(3, "vertices", vertices)?, triangles: triangles.into() })
}

/// A box that is low at one end and high at the other.
struct Slope {
    bounds: Aabb,
    rises: Vec3,
}

impl Slope {
    /// The two points, one on each flank, at these shares of the run and of the rise.
    fn edge(&self, run: f32, rise: f32) -> [Vec3; 2] {
        let run = if self.rises.element_sum() > 0.0 { run } else { 1.0 - run };
        [0.0, 1.0].map(|flank| {
            let (x, z) = if self.rises.x != 0.0 { (run, flank) } else { (flank, run) };
            let share = Vec3::new(x, rise, z);
            // This form gives the box's own faces exactly, so that neighbours are flush.
            self.bounds.min * (1.0 - share) + self.bounds.max * share
        })
    }

    fn ramp(&self) -> Shape {
        let edges = [self.edge(0.0, 0.0), self.edge(1.0, 0.0), self.edge(1.0, 1.0)];
        Shape::Convex { points: edges.as_flattened().into() }
    }

    /// A closed mesh: the stepped outline on each flank, joined across.
    fn stairs(&self, steps: u32) -> Shape {
        let share = |step: u32| step as f32 / steps as f32;
        let mut vertices = Vec::from(self.edge(1.0, 0.0));
        vertices.extend(self.edge(0.0, 0.0));
        for step in 0..steps {
            vertices.extend(self.edge(share(step), share(step + 1)));
            vertices.extend(self.edge(share(step + 1), share(step + 1)));
        }
        let count = vertices.len() as u32;
        let mut triangles = Vec::new();
        for a in (0..count).step_by(2) {
            let b = (a + 2) % count;
            triangles.extend([[a, b, b + 1], [a, b + 1, a + 1]]);
            // The foot of the back wall sees the whole outline, so each flank is a fan from it.
            if a != 0 && b != 0 {
                triangles.extend([[0, b, a], [1, a + 1, b + 1]]);
            }
        }
        Shape::Mesh { vertices: vertices.into(), triangles: triangles.into() }
    }
}
