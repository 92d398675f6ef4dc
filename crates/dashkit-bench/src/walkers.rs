//! The same crowd of capsules, walking in dashkit and in Rapier.

use dashkit::movers::BodyShape;
use dashkit::{Events, Input, Keys, Moveset, Scene, Shape, State, Stick, Vec3, World};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape};

use crate::grounds::{Ground, WALKERS};

pub const TICKS: u16 = 300;
/// Character ticks in one walk.
pub const MOVES: f64 = TICKS as f64 * WALKERS as f64;
const DT: f32 = 1.0 / 60.0;
const SPEED: f32 = 6.0;
const GRAVITY: f32 = 30.0;
const RADIUS: f32 = 0.4;
const HEIGHT: f32 = 1.8;
const SKIN: f32 = 0.01;
const STEP: f32 = 0.35;
const SNAP: f32 = 0.3;

fn velocity(heading: f32) -> Vec3 {
    let stick = Stick::polar(heading, 1.0).vector();
    Vec3::new(stick.x, 0.0, -stick.y) * SPEED
}

fn level_distance(from: Vec3, to: Vec3) -> f32 {
    dashkit::math::level(to - from).length()
}

/// A preset, a whole tick at a time.
pub struct Ours {
    pub moveset: Moveset,
    world: World,
    scene: Scene,
    pub starts: Vec<(State, Input)>,
}

impl Ours {
    /// `parkour`, with the benchmark's body, speed and gravity.
    pub fn new(ground: &Ground) -> Result<Self, dashkit::Error> {
        let moveset = Moveset::preset("parkour")?.tuned(&[
            format!("body.shape={}", if ground.body == BodyShape::Box { "box" } else { "capsule" }),
            format!("run.speed={SPEED}"),
            format!("fall.gravity={GRAVITY}"),
            format!("body.radius={RADIUS}"),
            format!("body.height={HEIGHT}"),
            format!("body.skin={SKIN}"),
            format!("body.step_height={STEP}"),
            format!("body.snap_distance={SNAP}"),
        ])?;
        Self::playing(moveset, ground)
    }

    pub fn playing(moveset: Moveset, ground: &Ground) -> Result<Self, dashkit::Error> {
        let (world, scene): (World, _) =
            (ground.colliders.iter().cloned().collect(), Scene::default());
        let start = |&(feet, heading): &(Vec3, f32)| {
            let mut state = dashkit::spawn(&moveset, &world, &scene, feet)?;
            state.velocity = velocity(heading);
            Ok((state, Input { stick: Stick::polar(heading, 1.0), ..Input::default() }))
        };
        let starts = ground.starts.iter().map(start).collect::<Result<_, dashkit::Error>>()?;
        Ok(Self { moveset, world, scene, starts })
    }

    /// Walks everyone, and gives the mean distance from the start.
    pub fn walk(&self) -> f32 {
        self.play(|_| Keys::empty(), |_| {})
    }

    /// Like [`Ours::walk`]. `script` gives the keys for a tick.
    /// Each walker is at its own place in the script.
    pub fn play(&self, script: impl Fn(u16) -> Keys, mut watch: impl FnMut(&State)) -> f32 {
        let (mut walkers, mut scene, mut events) =
            (self.starts.clone(), self.scene.clone(), Events::default());
        for tick in 0..TICKS {
            for ((state, input), offset) in walkers.iter_mut().zip(0..) {
                input.keys = script(tick + offset);
                dashkit::step_alone(
                    &self.moveset,
                    &self.world,
                    &mut scene,
                    state,
                    input,
                    &mut events,
                );
                watch(state);
            }
        }
        let distances = walkers
            .iter()
            .zip(&self.starts)
            .map(|(end, start)| level_distance(start.0.position(), end.0.position()));
        distances.sum::<f32>() / f32::from(WALKERS)
    }
}

/// Rapier's `KinematicCharacterController`, with steps and ground snap on.
pub struct Rapier {
    pub world: PhysicsWorld,
    body: SharedShape,
    starts: Vec<(Vec3, f32)>,
}

impl Rapier {
    pub fn new(ground: &Ground) -> Result<Self, Box<dyn std::error::Error>> {
        let mut world = PhysicsWorld::new();
        for collider in &ground.colliders {
            let builder = match &collider.shape {
                Shape::Box { half_size: half } => ColliderBuilder::cuboid(half.x, half.y, half.z),
                Shape::Mesh { vertices, triangles } => {
                    ColliderBuilder::trimesh(vertices.to_vec(), triangles.to_vec())?
                }
                Shape::Convex { points } => {
                    ColliderBuilder::convex_hull(points).ok_or("a hull is flat")?
                }
                _ => return Err("a ground is made of boxes, hulls and meshes".into()),
            };
            world.insert_collider(builder.translation(collider.pose.position), None);
        }
        world.step();
        let body = match ground.body {
            BodyShape::Capsule => SharedShape::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS),
            BodyShape::Box => SharedShape::cuboid(RADIUS, HEIGHT / 2.0, RADIUS),
        };
        Ok(Self { world, body, starts: ground.starts.clone() })
    }

    /// Walks everyone, and gives the mean distance from the start.
    pub fn walk(&self) -> f32 {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(STEP),
                min_width: CharacterLength::Absolute(0.2),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(SNAP)),
            ..Default::default()
        };
        let queries = self.world.query_pipeline();
        let start =
            |&(feet, heading): &(Vec3, f32)| (feet + Vec3::Y * HEIGHT / 2.0, velocity(heading));
        let mut walkers: Vec<(Vec3, Vec3)> = self.starts.iter().map(start).collect();
        for _ in 0..TICKS {
            for (center, velocity) in &mut walkers {
                velocity.y -= GRAVITY * DT;
                let pose = Pose::from_translation(*center);
                let moved =
                    controller.move_shape(DT, &queries, &*self.body, &pose, *velocity * DT, |_| {});
                *center += moved.translation;
                if moved.grounded {
                    velocity.y = 0.0;
                }
            }
        }
        let distances =
            walkers.iter().zip(&self.starts).map(|(end, start)| level_distance(start.0, end.0));
        distances.sum::<f32>() / f32::from(WALKERS)
    }
}
