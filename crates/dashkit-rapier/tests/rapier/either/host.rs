//! A Rapier world that the fault scenes can be played in.

use dashkit::math::{Aabb, Pose};
use dashkit::world::{ColliderId, ConvexShapes, Form, Layers, Motion, Primitive};
use dashkit::{Collider, Geometry, Shape, Vec3};
use dashkit_parry::Parry;
use dashkit_rapier::Surface;

use super::adapter::rapier::prelude::{
    self as rapier, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};
use super::adapter::{Colliders, Ledger};
use super::{Shapes, rotation};
use crate::scenes::Host;

#[derive(Default)]
struct Physical {
    physics: PhysicsWorld,
    ledger: Ledger,
    bodies: Vec<RigidBodyHandle>,
}

fn host_pose(pose: Pose) -> rapier::Pose {
    rapier::Pose::from_parts(Shapes::to_host(pose.position), rotation(pose.rotation))
}

fn host_shape(shape: &Shape) -> SharedShape {
    let host_points =
        |points: &[Vec3]| points.iter().copied().map(Shapes::to_host).collect::<Vec<_>>();
    match shape {
        Shape::Box { half_size } => {
            SharedShape::new(rapier::Cuboid::new(Shapes::to_host(*half_size)))
        }
        Shape::Convex { points } => SharedShape::convex_hull(&host_points(points)).unwrap(),
        Shape::Mesh { vertices, triangles } => {
            SharedShape::trimesh(host_points(vertices), triangles.to_vec()).unwrap()
        }
        other => unreachable!("no scene has {other:?}"),
    }
}

pub fn host(colliders: Vec<Collider>) -> Box<dyn Host> {
    let mut host = Physical::default();
    for Collider { shape, pose, layer, tag, one_way } in colliders {
        let body = match layer {
            Layers::STATIC => RigidBodyBuilder::fixed(),
            _ => RigidBodyBuilder::kinematic_position_based(),
        };
        let collider = rapier::ColliderBuilder::new(host_shape(&shape));
        let (body, collider) = host.physics.insert(body.pose(host_pose(pose)), collider);
        host.ledger.set_surface(collider, Surface { tag, one_way, layer: None });
        host.bodies.push(body);
    }
    host.physics.step();
    host.ledger.note_all(&host.physics.bodies, &host.physics.colliders);
    Box::new(host)
}

impl Physical {
    fn colliders(&self) -> Colliders<'_> {
        Colliders::new(self.physics.query_pipeline(), &self.ledger)
    }
}

impl Host for Physical {
    fn move_collider(&mut self, index: usize, pose: Pose) {
        let Self { physics, ledger, bodies } = self;
        physics.bodies[bodies[index]].set_next_kinematic_position(host_pose(pose));
        physics.step();
        ledger.note_step(&physics.bodies, &physics.colliders, &physics.islands);
    }
}

impl Geometry for Physical {
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>)) {
        self.colliders().near(region, layers, &mut |primitive| {
            // A convex form borrows the view, which does not outlive this call.
            let form = match primitive.form {
                Form::Triangle(corners) => Form::Triangle(corners),
                Form::Box(bounds) => Form::Box(bounds),
                Form::TurnedBox { center, half_axes } => Form::TurnedBox { center, half_axes },
                Form::Prism { corners, depth } => Form::Prism { corners, depth },
                Form::Capsule { ends, radius } => Form::Capsule { ends, radius },
                Form::Convex { bounds, .. } => Form::Convex { bounds, shapes: self },
            };
            let Primitive { collider, part, tag, layer, one_way, .. } = *primitive;
            found(&Primitive { form, collider, part, tag, layer, one_way });
        });
    }

    fn has_moving_colliders(&self) -> bool {
        self.colliders().has_moving_colliders()
    }

    fn moved(&self, region: Aabb, layers: Layers, found: &mut dyn FnMut(Motion)) {
        self.colliders().moved(region, layers, found);
    }
}

impl ConvexShapes for Physical {
    fn furthest(&self, collider: ColliderId, part: u32, direction: Vec3) -> Vec3 {
        self.colliders().furthest(collider, part, direction)
    }
}
