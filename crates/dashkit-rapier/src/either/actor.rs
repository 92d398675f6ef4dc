//! One character, and the kinematic body that stands for it in the host's world.

use dashkit::movers::Body;
use dashkit::{Character, Input, Scene, Vec3};
use dashkit_parry::Parry;

use super::Shapes;
use super::colliders::Colliders;
use super::ledger::Ledger;
use super::push::push;
use super::rapier::prelude::{
    ColliderBuilder, ColliderHandle, InteractionGroups, PhysicsWorld, QueryFilter, QueryPipeline,
    RigidBodyBuilder, RigidBodyHandle,
};
use super::sensors::{Crossing, Sensed, shape_of};

/// A character in a [`Cast`](super::Cast).
#[derive(Clone, Debug)]
pub struct Actor {
    /// Its moveset, state and events.
    pub character: Character,
    /// How hard it pushes dynamic bodies, in their units of mass. It starts at 70. At 0 it
    /// pushes nothing.
    pub mass: f32,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// The body that the collider was made from.
    outline: Body,
    /// Its feet when this tick began, and when the last one ended.
    start: Vec3,
    sensed: Sensed,
}

impl Actor {
    pub(super) fn new(
        physics: &mut PhysicsWorld,
        character: Character,
        groups: InteractionGroups,
    ) -> Self {
        let (outline, start) = (character.moveset.body(), character.state.position());
        let (body, collider) = physics.insert(
            RigidBodyBuilder::kinematic_position_based().translation(Shapes::to_host(start)),
            ColliderBuilder::new(shape_of(&outline))
                .translation(middle(&outline))
                .collision_groups(groups),
        );
        Self { character, mass: 70.0, body, collider, outline, start, sensed: Sensed::default() }
    }

    /// The kinematic body that follows it. The body's origin is the middle of the feet.
    pub fn body(&self) -> RigidBodyHandle {
        self.body
    }

    /// The collider that has its shape. That collider's collision groups are the character's.
    pub fn collider(&self) -> ColliderHandle {
        self.collider
    }

    /// The sensors that it is inside.
    pub fn sensors(&self) -> &[ColliderHandle] {
        &self.sensed.inside
    }

    /// The sensors that it entered and left in the last tick.
    pub fn crossings(&self) -> &[Crossing] {
        &self.sensed.crossings
    }

    /// The world as this character meets it.
    #[inline]
    pub(super) fn surroundings<'a>(
        &self,
        physics: &'a PhysicsWorld,
        ledger: &'a Ledger,
    ) -> Colliders<'a> {
        Colliders::new(self.queries(physics), ledger).standing_on(self.character.state.ground())
    }

    #[inline]
    fn queries<'a>(&self, physics: &'a PhysicsWorld) -> QueryPipeline<'a> {
        let groups = physics.colliders.get(self.collider).map(|own| own.collision_groups());
        let exclude_rigid_body = Some(self.body);
        physics.query_pipeline_with_filter(QueryFilter {
            groups,
            exclude_rigid_body,
            ..QueryFilter::new()
        })
    }

    pub(super) fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        ledger: &Ledger,
        scene: &Scene,
        input: &Input,
    ) {
        let ended = std::mem::replace(&mut self.start, self.character.state.position());
        self.character.step(&self.surroundings(physics, ledger), scene, input);
        let Character { moveset, state, events } = &mut self.character;
        push(&mut physics.bodies, &physics.colliders, self.mass, state, events);

        let outline = moveset.body_of(state);
        let size = |body: &Body| (body.shape, body.radius, body.height);
        if size(&outline) != size(&self.outline)
            && let Some(collider) = physics.colliders.get_mut(self.collider)
        {
            self.outline = outline;
            collider.set_shape(shape_of(&outline));
            collider.set_translation_wrt_parent(middle(&outline));
        }
        if let Some(body) = physics.bodies.get_mut(self.body) {
            // A teleport is not a move, which would fling whatever the body touches.
            if self.start != ended {
                body.set_translation(Shapes::to_host(self.start), true);
            }
            body.set_next_kinematic_translation(Shapes::to_host(state.position()));
        }
    }

    pub(super) fn ride(&mut self, physics: &PhysicsWorld, ledger: &Ledger, scene: &Scene) {
        self.character.ride(&self.surroundings(physics, ledger), scene);
        let way = [self.start, self.character.state.position()];
        self.start = way[1];
        if let Some(own) = physics.colliders.get(self.collider) {
            self.sensed.follow(&self.queries(physics), &self.outline, own.shape(), way);
        }
    }
}

fn middle(body: &Body) -> <Shapes as Parry>::Vector {
    Shapes::to_host(Vec3::Y * (body.height * 0.5))
}
