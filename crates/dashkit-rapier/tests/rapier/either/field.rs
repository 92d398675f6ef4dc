//! A physics world with a cast, described in x and y.

use dashkit::{Event, Keys, Moveset, State, Vec3};
use dashkit_parry::Parry;

use super::Shapes;
use super::adapter::rapier::prelude::*;
use super::adapter::{Cast, Crossing};

pub fn at(x: f32, y: f32) -> Vector {
    Shapes::to_host(Vec3::new(x, y, 0.0))
}

/// A box between two corners. In 3D it is 4 deep.
pub fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> ColliderBuilder {
    let half = Shapes::to_host(Vec3::new(right - left, top - bottom, 4.0) * 0.5);
    ColliderBuilder::new(SharedShape::new(Cuboid::new(half)))
        .translation(at(left + right, bottom + top) * 0.5)
}

pub fn floor() -> ColliderBuilder {
    block([-100.0, -1.0], [100.0, 0.0])
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[derive(Default)]
pub struct Field {
    pub physics: PhysicsWorld,
    pub cast: Cast,
    /// All of the first character's so far.
    pub events: Vec<Event>,
    pub crossings: Vec<Crossing>,
}

impl Field {
    pub fn new(colliders: impl IntoIterator<Item = ColliderBuilder>) -> Self {
        let mut field = Self::default();
        colliders.into_iter().for_each(|collider| _ = field.add(collider));
        field
    }

    pub fn add(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.physics.insert_collider(collider, None)
    }

    pub fn spawn_in(&mut self, groups: InteractionGroups, x: f32, y: f32) -> usize {
        let parkour = Moveset::preset("parkour").unwrap();
        self.cast.spawn(&mut self.physics, parkour, at(x, y), groups).unwrap()
    }

    pub fn spawn(&mut self, x: f32, y: f32) -> usize {
        self.spawn_in(InteractionGroups::all(), x, y)
    }

    /// The first character holds some keys. Returns where it ends.
    pub fn hold(&mut self, ticks: u32, keys: Keys) -> Vec3 {
        for _ in 0..ticks {
            self.cast.step(&mut self.physics, [keys]);
            self.physics.step();
            self.cast.ride(&self.physics);
            self.events.extend(&self.cast.actors()[0].character.events);
            self.crossings.extend(self.cast.actors()[0].crossings());
        }
        self.state().position()
    }

    pub fn state(&mut self) -> &mut State {
        &mut self.cast.actors_mut()[0].character.state
    }

    #[track_caller]
    pub fn assert_lands_at_height_1(shape: ColliderBuilder) {
        println!("{:?}", shape.shape.shape_type());
        let mut field = Self::new([shape]);
        field.spawn(0.0, 3.0);
        assert_near(field.hold(60, Keys::empty()).distance(Vec3::Y * 1.01), 0.0, 0.006);
        assert!(field.state().is_grounded());
    }
}
