//! The characters of one physics world, and the order of their tick.

use dashkit::world::Layers;
use dashkit::{Character, Error, Input, Layout, MoverKind, Moveset, Scene};
use dashkit_parry::Parry;

use super::Shapes;
use super::actor::Actor;
use super::colliders::Colliders;
use super::ledger::Ledger;
use super::rapier::prelude::{InteractionGroups, PhysicsWorld, QueryFilter, Vector};
use crate::Surface;

/// The characters of one physics world. Each tick, call [`Cast::step`], step the physics, and
/// call [`Cast::ride`].
#[derive(Clone, Debug)]
pub struct Cast {
    /// dashkit's own objects: springs, refills, bash targets, breakables and the like.
    pub scene: Scene,
    /// The surfaces of the host's colliders.
    pub ledger: Ledger,
    actors: Vec<Actor>,
    /// Whether the ledger has seen every body since the last spawn.
    acquainted: bool,
}

impl Default for Cast {
    fn default() -> Self {
        Self::new(Layout::default())
    }
}

impl Cast {
    /// No characters yet, among these objects.
    pub fn new(layout: Layout) -> Self {
        let scene = Scene::new(Layout { planar: Shapes::PLANAR, ..layout });
        Self { scene, ledger: Ledger::default(), actors: Vec::new(), acquainted: false }
    }

    /// Adds a character with the middle of its feet at `feet`, and returns its index. It meets the
    /// colliders that interact with `groups`, as a collider in those groups would.
    ///
    /// # Errors
    /// The body does not fit there, or the moveset uses the pixel mover.
    pub fn spawn(
        &mut self,
        physics: &mut PhysicsWorld,
        moveset: Moveset,
        feet: Vector,
        groups: InteractionGroups,
    ) -> Result<usize, Error> {
        if moveset.mover() == MoverKind::Pixel {
            let remedy = "set `mover = \"swept\"` and `body.skin = 0.1`";
            return Err(Error::new("the pixel mover cannot use Rapier's colliders", remedy));
        }
        index_new_colliders(physics);
        let queries = physics.query_pipeline_with_filter(QueryFilter::from(groups));
        let colliders = Colliders::new(queries, &self.ledger);
        let character = Character::new(moveset, &colliders, &self.scene, Shapes::from_host(feet))?;
        let actor = Actor::new(physics, character, groups);
        let surface = Surface { layer: Some(Layers::CHARACTER), ..Surface::default() };
        self.ledger.set_surface(actor.collider(), surface);
        let bounds = physics.colliders[actor.collider()].compute_aabb();
        physics.broad_phase.set_aabb(&physics.integration_parameters, actor.collider(), bounds);
        self.actors.push(actor);
        self.acquainted = false;
        Ok(self.actors.len() - 1)
    }

    /// Takes out a character and its body. The last character takes its index.
    pub fn remove(&mut self, physics: &mut PhysicsWorld, index: usize) -> Option<Character> {
        let actor = (index < self.actors.len()).then(|| self.actors.swap_remove(index))?;
        physics.remove_body(actor.body());
        Some(actor.character)
    }

    /// The characters, by index.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// The characters, to teleport, knock or retune between ticks.
    pub fn actors_mut(&mut self) -> &mut [Actor] {
        &mut self.actors
    }

    /// The world as one character meets it, for queries with [`dashkit::with_mover`].
    pub fn colliders<'a>(&'a self, physics: &'a PhysicsWorld, actor: &Actor) -> Colliders<'a> {
        actor.surroundings(physics, &self.ledger)
    }

    /// Before the physics step: moves each character by its input, pushes the dynamic bodies that
    /// it runs into, and sends its body after it. A character with no input holds nothing.
    pub fn step<I: Into<Input>>(
        &mut self,
        physics: &mut PhysicsWorld,
        inputs: impl IntoIterator<Item = I>,
    ) {
        if !std::mem::replace(&mut self.acquainted, true) {
            self.ledger.note_all(&physics.bodies, &physics.colliders);
        }
        let mut inputs = inputs.into_iter();
        for actor in &mut self.actors {
            let input = inputs.next().map(Into::into).unwrap_or_default();
            actor.step(physics, &self.ledger, &self.scene, &input);
        }
    }

    /// After the physics step: the scene takes its turn, whatever moved carries and pushes the
    /// characters, and sensors are tested.
    pub fn ride(&mut self, physics: &PhysicsWorld) {
        let Self { scene, ledger, actors, .. } = self;
        ledger.note_step(&physics.bodies, &physics.colliders, &physics.islands);
        for actor in actors.iter() {
            actor.character.act_on(&actor.surroundings(physics, ledger), scene);
        }
        if let Some(first) = actors.first() {
            let colliders = first.surroundings(physics, ledger);
            dashkit::advance_scene(&first.character.moveset, &colliders, scene);
        }
        actors.iter_mut().for_each(|actor| actor.ride(physics, ledger, scene));
    }
}

/// Rapier's queries miss a collider until the next physics step, but a spawn must see the level.
fn index_new_colliders(physics: &mut PhysicsWorld) {
    let indexed = physics.query_pipeline().bvh.leaf_count() as usize;
    if indexed == physics.colliders.len() {
        return;
    }
    let bvh = physics.query_pipeline().bvh;
    let is_new = |index| bvh.leaf_node(index).is_none();
    let new = physics.colliders.iter_enabled().filter(|(id, _)| is_new(id.into_raw_parts().0));
    let new: Vec<_> = new.map(|(handle, collider)| (handle, collider.compute_aabb())).collect();
    for (handle, bounds) in new {
        physics.broad_phase.set_aabb(&physics.integration_parameters, handle, bounds);
    }
}
