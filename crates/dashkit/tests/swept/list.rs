//! A second geometry: a plain list, searched from end to end, that shares no code with `World`.

use dashkit::math::{Aabb, Pose};
use dashkit::world::{ColliderId, ConvexShapes, Form, Layers, Motion, PLANE_DEPTH, Primitive};
use dashkit::{Collider, Geometry, Shape, Vec3};

use crate::scenes::Host;

pub struct List {
    colliders: Vec<Collider>,
    /// Each collider's pose before it was last moved.
    previous: Vec<Pose>,
    /// Each part's collider, number, box and form. A hull has no form of its own.
    parts: Vec<(u32, u32, Aabb, Option<Form<'static>>)>,
    /// Whether it gives every part to every query, which sends the mover down its crowded path.
    pub gives_all: bool,
}

impl List {
    pub fn new(colliders: Vec<Collider>) -> Self {
        let previous = colliders.iter().map(|collider| collider.pose).collect();
        let mut list = Self { colliders, previous, parts: Vec::new(), gives_all: false };
        (0..list.colliders.len()).rev().for_each(|id| list.add_parts(id));
        list
    }

    fn add_parts(&mut self, id: usize) {
        let collider = &self.colliders[id];
        for (part, form) in forms(collider).into_iter().enumerate().rev() {
            let bounds = form.map_or_else(|| collider.bounds(), |form| form.bounds());
            self.parts.push((id as u32, part as u32, bounds, form));
        }
    }
}

impl Host for List {
    fn move_collider(&mut self, id: usize, pose: Pose) {
        self.previous[id] = std::mem::replace(&mut self.colliders[id].pose, pose);
        self.parts.retain(|part| part.0 as usize != id);
        self.add_parts(id);
    }
}

fn forms(collider: &Collider) -> Vec<Option<Form<'static>>> {
    let pose = &collider.pose;
    let prism = |corners| Some(Form::Prism { corners, depth: pose.rotation.z_axis * PLANE_DEPTH });
    match &collider.shape {
        Shape::Box { half_size } => vec![Some(Form::cuboid(pose, *half_size))],
        Shape::Capsule { radius, height } => {
            let up = pose.rotation.y_axis * (height * 0.5 - radius);
            let ends = [pose.position - up, pose.position + up];
            vec![Some(Form::Capsule { ends, radius: *radius })]
        }
        Shape::Convex { .. } => vec![None],
        Shape::Mesh { .. } => {
            collider.triangles().into_iter().map(|t| Some(Form::Triangle(t))).collect()
        }
        Shape::Polygon { .. } | Shape::Tiles(_) => {
            collider.triangles().into_iter().map(prism).collect()
        }
        Shape::Polyline { .. } => {
            collider.edges().into_iter().map(|[a, b]| prism([a, b, b])).collect()
        }
    }
}

impl Geometry for List {
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>)) {
        let region = if self.gives_all { Aabb::ALL } else { region.grown(Vec3::splat(0.1)) };
        for &(id, part, bounds, form) in &self.parts {
            let Collider { tag, layer, one_way, .. } = self.colliders[id as usize];
            if layer.intersects(layers) && region.overlaps(bounds) {
                let form = form.unwrap_or(Form::Convex { bounds, shapes: self });
                found(&Primitive { form, collider: ColliderId(id), part, tag, layer, one_way });
            }
        }
    }

    fn has_moving_colliders(&self) -> bool {
        self.colliders.iter().any(|collider| collider.layer == Layers::MOVABLE)
    }

    fn moved(&self, region: Aabb, layers: Layers, found: &mut dyn FnMut(Motion)) {
        for (id, (collider, &previous)) in (0..).zip(self.colliders.iter().zip(&self.previous)) {
            let path = || collider.bounds().union(previous.bounds(collider.shape.bounds()));
            if collider.pose != previous
                && collider.layer.intersects(layers)
                && path().overlaps(region)
            {
                found(Motion { collider: ColliderId(id), previous, pose: collider.pose });
            }
        }
    }
}

impl ConvexShapes for List {
    fn furthest(&self, collider: ColliderId, _part: u32, direction: Vec3) -> Vec3 {
        let Collider { shape: Shape::Convex { points }, pose, .. } =
            &self.colliders[collider.0 as usize]
        else {
            unreachable!("only hulls are given as convex forms")
        };
        let along = |point: &Vec3| point.as_dvec3().dot(direction.as_dvec3());
        let placed = points.iter().map(|&point| pose.to_world(point));
        placed.max_by(|a, b| along(a).total_cmp(&along(b))).unwrap()
    }
}
