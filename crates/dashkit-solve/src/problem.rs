//! The game that is searched, and a copy of it to play in.

use dashkit::math::{self, Aabb};
use dashkit::scene::{Edges, Object, ObjectId};
use dashkit::{AbilityId, Error, Events, Game, Input, MoverKind, Outcome, Scene, State, Vec3};

use crate::controls::{Control, Pad};
use crate::merge::{Merger, mix_cell};
use crate::options::Options;

/// A place where the feet reach the goal: within `rounding` of a box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub feet: Aabb,
    pub rounding: f32,
}

impl Goal {
    /// Negative inside.
    pub fn distance(&self, feet: Vec3) -> f32 {
        let out = (self.feet.min - feet).max(feet - self.feet.max);
        out.max(Vec3::ZERO).length() + math::min(out.max_element(), 0.0) - self.rounding
    }

    pub fn bounds(&self) -> Aabb {
        self.feet.grown(Vec3::splat(self.rounding))
    }
}

/// What stays the same throughout a search.
#[derive(Clone)]
pub(crate) struct Problem {
    /// The start, with the avoided abilities locked.
    pub game: Game,
    pub pad: Pad,
    pub merger: Merger,
    pub goals: Vec<Goal>,
    /// The box around the level and the start. In 2D it has no depth.
    pub bounds: Aabb,
    /// The standing body's height: the unit of every length that the search chooses.
    pub height: f32,
    /// A running speed, likewise.
    pub speed: f32,
    avoided: Vec<AbilityId>,
    /// Below this, a fall in a level with no floor is given up.
    abyss: f32,
}

impl Problem {
    pub fn checked(game: &Game, options: &Options) -> Result<Self, Error> {
        let mut tried = game.clone();
        let is_paused = (0..=u8::MAX).all(|_| {
            tried.step(Input::default());
            tried.state.was_frozen()
        });
        if game.state.outcome().is_some() || is_paused {
            Err(Error::new("the run is over or paused", "search from a game that is being played"))
        } else if options.forgiving > Options::MOST_FORGIVING {
            let remedy = format!("ask for at most {} frames", Options::MOST_FORGIVING);
            Err(Error::new("a route cannot be made that forgiving", remedy))
        } else if options.memory < Options::LEAST_MEMORY {
            let remedy = format!("allow at least {} MB", Options::LEAST_MEMORY / 1_000_000);
            Err(Error::new("that is too little memory to search in", remedy))
        } else {
            Ok(Self::new(game, &options.without))
        }
    }

    fn new(game: &Game, without: &[AbilityId]) -> Self {
        let mut game = game.clone();
        let avoided =
            Vec::from_iter(without.iter().copied().filter(|id| !game.state.is_locked(*id)));
        avoided.iter().for_each(|id| game.state.set_locked(*id, true));
        let pad = Pad::new(&game);
        let merger = Merger::new(&game, &pad);
        let height = game.moveset.body().height;
        let speed = math::max(game.moveset.settings().run.speed, height);
        let bounds = bounds(&game);
        let abyss = bounds.min.y - 50.0 * height;
        Self { goals: goals(&game), game, pad, merger, bounds, height, speed, avoided, abyss }
    }

    /// How many ticks take about as long as `pixel_ticks` on the pixel mover.
    pub fn worth(&self, pixel_ticks: u64) -> u64 {
        if self.game.moveset.mover() == MoverKind::Pixel { pixel_ticks } else { pixel_ticks / 4 }
    }

    /// The bytes of one saved state.
    pub fn state_bytes(&self) -> u64 {
        (size_of::<State>() + size_of_val(self.game.scene.words())) as u64
    }

    /// The straight way from the feet to the nearest goal.
    pub fn distance(&self, feet: Vec3) -> f32 {
        self.goals.iter().map(|goal| goal.distance(feet)).fold(f32::INFINITY, math::min)
    }

    /// A key for states that differ by nothing that could be seen.
    #[inline]
    pub fn fine_key(&self, situation: u64, state: &State) -> u64 {
        let placed = mix_cell(situation, state.position(), 1024.0 / self.height);
        mix_cell(placed, state.velocity, 256.0 / self.speed)
    }
}

/// Each object that is present, with the box around it.
pub(crate) fn objects(scene: &Scene) -> impl Iterator<Item = (&Object, Aabb)> {
    let present = (0..).map(ObjectId).zip(&scene.layout().objects);
    let present = present.filter(|(id, _)| scene.is_present(*id));
    present.filter_map(|(id, object)| Some((object, scene.bounds(id)?)))
}

fn bounds(game: &Game) -> Aabb {
    let layout = game.scene.layout();
    let colliders = game.world.colliders().map(|(_, collider)| collider.bounds());
    let boxes = colliders.chain(objects(&game.scene).map(|(_, area)| area));
    let boxes = boxes.chain(layout.rooms.iter().map(|room| room.bounds));
    let mut all = boxes
        .filter(|area| area.size().is_finite())
        .fold(Aabb::of([game.state.position()]), Aabb::union);
    if layout.planar {
        (all.min.z, all.max.z) = (0.0, 0.0);
    }
    all
}

fn goals(game: &Game) -> Vec<Goal> {
    let (body, layout) = (game.moveset.body(), game.scene.layout());
    let touching = |area: Aabb, radius: f32| Aabb {
        min: area.min - Vec3::new(radius, body.height, radius),
        max: area.max + Vec3::new(radius, 0.0, radius),
    };
    let marked = objects(&game.scene).filter_map(|(object, area)| match object {
        Object::Goal { .. } => Some(Goal { feet: touching(area, body.radius), rounding: 0.0 }),
        Object::GoalPoint { .. } => {
            Some(Goal { feet: touching(area, body.radius * 0.5), rounding: body.height * 0.5 })
        }
        _ => None,
    });
    let exits = layout.rooms.iter().flat_map(|room| {
        room.exits.iter().map(|edge| {
            let (Aabb { mut min, mut max }, depth) = (room.bounds, body.height * 2.0);
            match edge {
                Edges::LEFT => (min.x, max.x) = (min.x - depth, min.x + body.radius),
                Edges::RIGHT => (min.x, max.x) = (max.x - body.radius, max.x + depth),
                Edges::TOP => (min.y, max.y) = (max.y - body.height * 0.5, max.y + depth),
                _ => (min.y, max.y) = (min.y - depth, min.y),
            }
            Goal { feet: Aabb { min, max }, rounding: 0.0 }
        })
    });
    let mut goals: Vec<Goal> = marked.chain(exits).collect();
    for goal in goals.iter_mut().filter(|_| layout.planar) {
        (goal.feet.min.z, goal.feet.max.z) = (f32::MIN, f32::MAX);
    }
    goals
}

/// A game to play in, which counts its ticks.
pub(crate) struct Player<'a> {
    pub problem: &'a Problem,
    pub state: State,
    pub scene: Scene,
    pub events: Events,
    pub ticks: u64,
    /// The scene in which a tick is tried with the avoided abilities unlocked.
    twin: Option<Scene>,
}

/// What came of holding a control.
#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub frames: u32,
    pub clock: u32,
    pub outcome: Option<Outcome>,
}

impl<'a> Player<'a> {
    /// A player at the start.
    pub fn new(problem: &'a Problem) -> Self {
        let Game { state, scene, .. } = &problem.game;
        let twin = (!problem.avoided.is_empty()).then(|| scene.clone());
        let (state, scene, events) = (*state, scene.clone(), Events::default());
        Self { problem, state, scene, events, ticks: 0, twin }
    }

    /// Plays a frame. Using an avoided ability counts as death.
    #[inline]
    pub fn step(&mut self, control: Control) -> Option<Outcome> {
        let Problem { game, pad, avoided, abyss, .. } = self.problem;
        let input = pad.input(control);
        let mut play = |scene: &mut Scene, state: &mut State| {
            self.ticks += 1;
            dashkit::step_alone(
                &game.moveset,
                &*game.world,
                scene,
                state,
                &input,
                &mut self.events,
            );
        };
        if let Some(twin) = &mut self.twin {
            let mut unlocked = self.state;
            avoided.iter().for_each(|id| unlocked.set_locked(*id, false));
            twin.set_words(self.scene.words());
            play(twin, &mut unlocked);
            play(&mut self.scene, &mut self.state);
            avoided.iter().for_each(|id| unlocked.set_locked(*id, true));
            if unlocked != self.state {
                return Some(Outcome::Died);
            }
        } else {
            play(&mut self.scene, &mut self.state);
        }
        self.state.outcome().or((self.state.feet().y < *abyss).then_some(Outcome::Died))
    }

    /// Plays some frames, or until the run is over.
    #[inline]
    pub fn repeat(&mut self, control: Control, frames: u32) -> Option<Outcome> {
        (0..frames).find_map(|_| self.step(control))
    }

    /// Plays until the clock has run for `clock` frames, or the run is over.
    #[inline]
    pub fn hold(&mut self, control: Control, clock: u32) -> Held {
        let mut held = Held { frames: 0, clock: 0, outcome: None };
        while held.clock < clock && held.outcome.is_none() {
            held.outcome = self.step(control);
            held.frames += 1;
            held.clock += u32::from(!self.state.was_frozen());
        }
        held
    }

    /// Plays the frozen frames that come next, in which there is nothing to choose.
    #[inline]
    pub fn thaw(&mut self, control: Control) -> u32 {
        let mut frames = 0;
        while self.state.frames_without_control() > 0 {
            let before = self.state;
            self.step(control);
            if !self.state.was_frozen() {
                // A change of room, in which the scene stands still too.
                self.state = before;
                break;
            }
            frames += 1;
        }
        frames
    }
}
