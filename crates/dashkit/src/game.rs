//! Playing: one tick of one character, the scene's turn, and a helper that does both.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::Vec3;

use crate::error::Error;
use crate::event::{AbilityId, Events};
use crate::input::Input;
use crate::movers::{EXTENT, Mover, Surroundings};
use crate::moveset::{MoverKind, Moveset};
use crate::scene::Scene;
use crate::snapshot::Snapshot;
use crate::state::{Flags, State, hash_words};
use crate::tick;
use crate::world::{ColliderId, Geometry, World};

/// A new character with the middle of its feet at `position`. It faces +x in 2D and -z in 3D.
///
/// # Errors
/// The body does not fit there, or the moveset's mover cannot play this kind of level.
pub fn spawn(
    moveset: &Moveset,
    geometry: &dyn Geometry,
    scene: &Scene,
    position: impl Into<Vec3>,
) -> Result<State, Error> {
    let (rules, settings, position) = (moveset.rules(), moveset.settings(), position.into());
    let (pixel, planar) = (settings.mover == MoverKind::Pixel, scene.layout().planar);
    if pixel && !(planar && geometry.pixels().is_some()) {
        let problem = "this moveset uses the pixel mover, which needs a 2D level of dashkit's own";
        return Err(Error::new(problem, "use a moveset with `mover = \"swept\"`, or a 2D level"));
    }
    if !position.abs().cmple(Vec3::splat(EXTENT)).all() {
        let remedy = format!("use finite numbers within {EXTENT} of the origin");
        return Err(Error::new("the spawn is out of range", remedy));
    }
    let mut state = State::zeroed();
    state.flags.set(Flags::PIXEL, pixel);
    state.place(position.to_array().map(f64::from));
    state.face(if planar { Vec3::X } else { Vec3::NEG_Z });
    (state.stamina, state.fall_cap) = (settings.stamina.max, settings.fall.max_speed);
    state.grip = settings.wall_slide.map_or(0.0, |slide| slide.grip_time);
    state.obstacle = ColliderId::NONE;
    state.set_locked(AbilityId::JUMP, settings.jump.locked);
    state.set_locked(AbilityId::CROUCH, settings.crouch.is_some_and(|part| part.locked));
    state.set_locked(AbilityId::WALL_SLIDE, settings.wall_slide.is_some_and(|part| part.locked));
    state.set_locked(AbilityId::WALL_JUMP, settings.wall_jump.is_some_and(|part| part.locked));
    rules.slots.iter().for_each(|slot| state.set_locked(slot.id, slot.gate.locked));
    if tick::arrive(rules, Surroundings { geometry, scene }, &mut state) {
        Ok(state)
    } else {
        let remedy = "put the middle of the feet on or above the ground, with room for the body";
        Err(Error::new("the spawn is inside a wall", remedy))
    }
}

/// One tick of one character. It only reads the scene, so characters can step in parallel; the
/// scene then takes its turn in [`advance`]. It allocates nothing.
#[inline]
pub fn step(
    moveset: &Moveset,
    geometry: &dyn Geometry,
    scene: &Scene,
    state: &mut State,
    input: &Input,
) -> Events {
    let mut events = Events::default();
    tick::step(moveset.rules(), Surroundings { geometry, scene }, state, input, &mut events);
    events
}

/// [`step`] through a mover of the caller's, such as one that records each probe for drawing.
/// [`with_mover`] gives the mover to wrap.
pub fn step_with(
    moveset: &Moveset,
    mover: &dyn Mover,
    scene: &Scene,
    state: &mut State,
    input: &Input,
) -> Events {
    let mut events = Events::default();
    tick::play(moveset.rules(), mover, scene, state, input, &mut events);
    events
}

/// Lends out the moveset's mover, for rays, sweeps and overlap tests between ticks.
pub fn with_mover<R>(
    moveset: &Moveset,
    geometry: &dyn Geometry,
    scene: &Scene,
    act: impl FnOnce(&dyn Mover) -> R,
) -> R {
    tick::with_mover(moveset.rules(), Surroundings { geometry, scene }, act)
}

/// One of several characters in a scene.
#[derive(Clone, Debug)]
pub struct Character {
    /// How it moves.
    pub moveset: Moveset,
    /// Where it is and what it is doing.
    pub state: State,
    /// What happened to it in the last tick.
    pub events: Events,
}

impl Character {
    /// A character as [`spawn`] makes one.
    ///
    /// # Errors
    /// As for [`spawn`].
    pub fn new(
        moveset: Moveset,
        geometry: &dyn Geometry,
        scene: &Scene,
        position: impl Into<Vec3>,
    ) -> Result<Self, Error> {
        let state = spawn(&moveset, geometry, scene, position)?;
        Ok(Self { moveset, state, events: Events::default() })
    }

    /// Its [`step`].
    #[inline]
    pub fn step(&mut self, geometry: &dyn Geometry, scene: &Scene, input: &Input) {
        self.events.clear();
        let surroundings = Surroundings { geometry, scene };
        tick::step(self.moveset.rules(), surroundings, &mut self.state, input, &mut self.events);
    }

    /// The first part of [`advance`]: what it took, broke, threw or set off takes effect.
    #[inline]
    pub fn act_on(&self, geometry: &dyn Geometry, scene: &mut Scene) {
        if scene.can_change() {
            tick::apply(self.moveset.rules(), geometry, scene, &self.state, &self.events);
        }
    }

    /// The last part of [`advance`]: solids that moved carry it, push it or crush it.
    #[inline]
    pub fn ride(&mut self, geometry: &dyn Geometry, scene: &Scene) {
        tick::ride(
            self.moveset.rules(),
            Surroundings { geometry, scene },
            &mut self.state,
            &mut self.events,
        );
    }
}

/// The scene's turn, once every character has stepped: their pickups and breakage in order, then
/// the solids' motion, then the riders. The first character's moveset sets the pace.
pub fn advance(geometry: &dyn Geometry, scene: &mut Scene, characters: &mut [Character]) {
    characters.iter().for_each(|character| character.act_on(geometry, scene));
    if let Some(first) = characters.first() {
        advance_scene(&first.moveset, geometry, scene);
    }
    characters.iter_mut().for_each(|character| character.ride(geometry, scene));
}

/// The middle part of [`advance`], for a host that runs the other two itself: solids and loose
/// crystals move by one of this moveset's ticks.
pub fn advance_scene(moveset: &Moveset, geometry: &dyn Geometry, scene: &mut Scene) {
    tick::advance_scene(moveset.rules(), geometry, scene);
}

/// A whole tick for a lone character: [`step`] and [`advance`], with the scene standing still
/// while the character is frozen or between rooms. `events` is overwritten.
#[inline]
pub fn step_alone(
    moveset: &Moveset,
    geometry: &dyn Geometry,
    scene: &mut Scene,
    state: &mut State,
    input: &Input,
    events: &mut Events,
) {
    let (rules, between_rooms) = (moveset.rules(), state.transition > 0);
    events.clear();
    tick::step(rules, Surroundings { geometry, scene }, state, input, events);
    if !state.was_frozen() && !between_rooms {
        if scene.can_change() {
            tick::apply(rules, geometry, scene, state, events);
            tick::advance_scene(rules, geometry, scene);
        }
        tick::ride(rules, Surroundings { geometry, scene }, state, events);
    }
}

/// A lone character in its level. Cloning shares the moveset and the geometry.
#[derive(Debug)]
pub struct Game<G = World> {
    /// How the character moves.
    pub moveset: Moveset,
    /// What stands still.
    pub world: Arc<G>,
    /// What changes.
    pub scene: Scene,
    /// The character.
    pub state: State,
    events: Events,
}

impl<G: Geometry> Game<G> {
    /// Starts a game. `scene` is a [`Scene`] or a [`Layout`](crate::scene::Layout).
    ///
    /// # Errors
    /// As for [`spawn`].
    pub fn new(
        moveset: Moveset,
        world: G,
        scene: impl Into<Scene>,
        position: impl Into<Vec3>,
    ) -> Result<Self, Error> {
        Self::sharing(moveset, Arc::new(world), scene, position)
    }

    /// Like [`Game::new`], in a geometry that others use too.
    ///
    /// # Errors
    /// As for [`spawn`].
    pub fn sharing(
        moveset: Moveset,
        world: Arc<G>,
        scene: impl Into<Scene>,
        position: impl Into<Vec3>,
    ) -> Result<Self, Error> {
        let scene = scene.into();
        let state = spawn(&moveset, &*world, &scene, position)?;
        Ok(Self { moveset, world, scene, state, events: Events::default() })
    }

    /// Plays one frame. `input` is an [`Input`] or some [`Keys`](crate::Keys).
    #[inline]
    pub fn step(&mut self, input: impl Into<Input>) -> &Events {
        let Self { moveset, world, scene, state, events } = self;
        step_alone(moveset, &**world, scene, state, &input.into(), events);
        events
    }

    /// The last frame's events.
    pub fn events(&self) -> &Events {
        &self.events
    }

    /// The active ability's name, or `normal`.
    pub fn mode(&self) -> &str {
        self.moveset.mode(&self.state)
    }

    /// A hash of the character and the scene, the same on every target.
    pub fn hash(&self) -> u64 {
        hash_words(self.state.hash(), self.scene.words())
    }

    /// All that the future depends on, besides the inputs.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { states: vec![self.state], scene: self.scene.words().to_vec() }
    }

    /// Goes back to a snapshot of this same game. Returns false, and changes nothing, if the
    /// snapshot is of a different scene or cast.
    pub fn restore(&mut self, snapshot: &Snapshot) -> bool {
        let [state] = snapshot.states[..] else { return false };
        let fits = self.scene.set_words(&snapshot.scene);
        if fits {
            self.state = state;
            self.events.clear();
        }
        fits
    }
}

impl Game {
    /// The world, to add colliders to or remove them from. It is copied first if it is shared.
    pub fn world_mut(&mut self) -> &mut World {
        self.state.notice_changes();
        Arc::make_mut(&mut self.world)
    }
}

impl<G> Clone for Game<G> {
    fn clone(&self) -> Self {
        let (moveset, world, scene) =
            (self.moveset.clone(), self.world.clone(), self.scene.clone());
        Self { moveset, world, scene, state: self.state, events: self.events.clone() }
    }
}
