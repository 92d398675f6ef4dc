//! Random play through random and real levels, checked at every tick by the oracle.
//!
//! `DASHKIT_TICKS` sets how many ticks each test plays, and `DASHKIT_SEED` the first seed.

use std::sync::LazyLock;

use dashkit::math::{self, Aabb};
use dashkit::movers::{
    Body, Footing, Mover, ProbeKind, Recorder, Rider, Surroundings, SweptMover, Travel,
};
use dashkit::scene::{Layout, Scene, Solid};
use dashkit::world::ColliderId;
use dashkit::{Collider, Input, Keys, MoverKind, Moveset, Stick, Vec3, World};

use crate::oracle::Oracle;
use crate::random::Dice;

const TICKS_A_RUN: u64 = 1000;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// Seeds that once found a fault.
const HARD_SEEDS: [u64; 8] = [3445, 3707, 4690, 6266, 7309, 8029, 11_456, 19_851];

fn seeds() -> impl Iterator<Item = u64> {
    let first = setting("DASHKIT_SEED", 0);
    (first..first + setting("DASHKIT_TICKS", 40_000).div_ceil(TICKS_A_RUN)).chain(HARD_SEEDS)
}

/// Judges each tick of one run.
struct Judge<'a> {
    all: &'a Oracle,
    /// The facets within `region`.
    near: Oracle,
    region: Aabb,
    /// A sealed room that the body must stay in.
    room: Aabb,
}

/// One tick's move.
#[derive(Debug)]
struct Move {
    body: Body,
    from: Vec3,
    to: Vec3,
    /// The level move that was asked for, if the body was walking.
    walk: Option<Vec3>,
    /// Whether it turned on the way, so that the line between its ends may cut a corner.
    turned: bool,
}

impl<'a> Judge<'a> {
    fn new(all: &'a Oracle, room: Aabb) -> Self {
        Self { all, near: Oracle::default(), region: Aabb::EMPTY, room }
    }

    fn fault(&mut self, &Move { ref body, from, to, walk, turned }: &Move) -> Option<String> {
        if !to.is_finite() || !self.room.contains(Aabb::of([to + Vec3::Y * body.radius])) {
            return Some("left the room".into());
        }
        let path = body.bounds(from).union(body.bounds(to));
        let path = path.union(body.bounds(from + walk.unwrap_or_default())).grown(Vec3::splat(0.1));
        if !self.region.contains(path) {
            self.region = path.grown(Vec3::splat(1.5));
            self.near.facets.clear();
            self.near.facets.extend(self.all.near(self.region));
        }
        let (gap, middle) = (self.near.gap(body, to, 0.0), Vec3::Y * body.height / 2.0);
        if gap < -body.skin * 0.5 {
            return Some(format!("overlaps by {gap}"));
        }
        if (!turned || from.distance(to) < body.radius * 2.0)
            && self.near.crosses(from + middle, to + middle)
        {
            return Some("crossed a surface".into());
        }
        let walk = walk.filter(|walk| walk.length() < body.radius)?;
        let lost =
            (walk - math::level(to - from)).dot(math::unit(walk)) - to.abs().max_element() * 1e-6;
        let is_open = || self.near.near(path).all(|facet| facet.is_floor_below(body, from));
        (lost > walk.length() * 0.01 + body.skin * 0.1 && is_open())
            .then(|| format!("lost {lost} on open ground"))
    }
}

/// A place where the body fits.
fn free_place(
    dice: &mut Dice,
    around: Surroundings,
    oracle: &Oracle,
    body: &Body,
    region: Aabb,
) -> Vec3 {
    loop {
        let feet = dice.within(region);
        let feet = if around.scene.layout().planar { feet.with_z(0.0) } else { feet };
        if SweptMover::new(around).overlap(body, feet).is_none()
            && oracle.gap(body, feet, 0.1) >= 0.1
        {
            return feet;
        }
    }
}

/// Drives the mover directly, at speeds from a creep to 3 km/s.
fn drive(seed: u64, dice: &mut Dice, around: Surroundings, mut judge: Judge, starts: Aabb) {
    let body = dice.body();
    let mut footing = Footing::at(free_place(dice, around, judge.all, &body, starts));
    let (mut wish, mut velocity, dt) =
        (Vec3::ZERO, Vec3::ZERO, dice.pick(&[1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0]));
    let (mut hanging, mut resting) = (0, 0);
    for tick in 0..TICKS_A_RUN {
        if dice.one_in(25) {
            let speed = dice.pick(&[0.0, 0.2, 5.0, 5.0, 5.0, 15.0]);
            wish = math::level(dice.spread(speed));
        }
        let mut walking = footing.ground != ColliderId::NONE;
        velocity = math::move_toward(math::level(velocity), wish, 80.0 * dt)
            .with_y(velocity.y - 25.0 * dt);
        if walking {
            walking = !dice.one_in(40);
            velocity.y = if walking { 0.0 } else { 8.0 };
        }
        let mut asked = velocity;
        if dice.one_in(60) {
            let speed = dice.pick(&[20.0, 100.0, 3000.0]);
            asked = dice.spread(speed);
        }
        if around.scene.layout().planar {
            asked.z = 0.0;
        }
        let (before, travel) = (footing, Travel { delta: asked * dt, velocity, walking });
        let travelled = SweptMover::new(around).travel(&body, &mut footing, travel);
        let (from, to) = (before.position, footing.position);
        let turned = (to - from).distance(travel.delta) > body.skin;
        let walk = walking.then(|| math::level(travel.delta));
        let faster = travelled.velocity.length() > velocity.length() * 1.001;
        let fault = judge
            .fault(&Move { body, from, to, walk, turned })
            .or(faster.then(|| "gained speed".into()));
        let still = from.distance(to) <= 1e-5 + to.abs().max_element() * 2e-7;
        hanging = if still && footing.ground == ColliderId::NONE { hanging + 1 } else { 0 };
        resting = if walk == Some(Vec3::ZERO) { resting + 1 } else { 0 };
        let fault = fault
            .or((hanging as f32 * dt > 0.5).then(|| "hangs in the air".into()))
            .or((resting > 3 && !still).then(|| "creeps or shakes at rest".into()));
        assert_eq!(
            fault, None,
            "seed {seed}, tick {tick}: {body:?} {before:?} {travel:?} {footing:?} {travelled:?}"
        );
        velocity = travelled.velocity;
        if to.y < starts.min.y - 10.0 {
            (footing, velocity) =
                (Footing::at(free_place(dice, around, judge.all, &body, starts)), Vec3::ZERO);
        }
    }
}

/// Plays a swept preset through the whole tick, with random keys and stick.
fn play_preset(seed: u64, dice: &mut Dice, around: Surroundings, mut judge: Judge, starts: Aabb) {
    static PRESETS: LazyLock<Vec<Moveset>> = LazyLock::new(|| {
        let all = dashkit::moveset::PRESETS.iter().map(|(name, _)| Moveset::preset(name).unwrap());
        all.filter(|moveset| moveset.mover() == MoverKind::Swept).collect()
    });
    let (moveset, scene) = (&PRESETS[dice.0.usize(..PRESETS.len())], around.scene);
    let spawn = |dice: &mut Dice, oracle| {
        let feet = free_place(dice, around, oracle, &moveset.body(), starts);
        dashkit::spawn(moveset, around.geometry, scene, feet).unwrap()
    };
    let (mut state, mut input) = (spawn(dice, judge.all), Input::default());
    for tick in 0..TICKS_A_RUN {
        if dice.one_in(20) {
            input.stick = Stick::polar(dice.between(0.0, 360.0), dice.pick(&[0.0, 0.3, 1.0, 1.0]));
        }
        for key in [Keys::JUMP, Keys::DASH, Keys::CROUCH_DASH, Keys::LAUNCH] {
            if dice.one_in(if input.keys.contains(key) { 8 } else { 70 }) {
                input.keys.toggle(key);
            }
        }
        let (before, mover) = (state, SweptMover::new(around));
        let recorder = Recorder::new(&mover);
        dashkit::step_with(moveset, &recorder, scene, &mut state, &input);
        let mut moves = recorder.into_probes();
        moves.retain(|probe| matches!(probe.kind, ProbeKind::Travel | ProbeKind::Shift));
        // An ability that plans ahead makes several moves, of which only some are real.
        let asked = if let [only] = &moves[..] { Some(only.to - before.position()) } else { None };
        let (body, from, to) = (moveset.body_of(&state), before.position(), state.position());
        let turned = asked.is_none_or(|asked| (to - from).distance(asked) > body.skin);
        let is_level =
            |asked: &Vec3| before.is_grounded() && before.active().is_none() && asked.y == 0.0;
        let walk = asked.filter(is_level);
        let fault = judge.fault(&Move { body, from, to, walk, turned });
        assert_eq!(
            fault, None,
            "seed {seed}, tick {tick}: {body:?} from {from} by {asked:?} to {to}"
        );
        if to.y < starts.min.y - 10.0 {
            state = spawn(dice, judge.all);
        }
    }
}

/// Stands among solids that shuttle and spin. They may crush the body, but not press it into the
/// level, and unless they crush it they must leave it clear of themselves.
fn be_shoved(seed: u64, dice: &mut Dice, around: Surroundings, mut judge: Judge, starts: Aabb) {
    let (moveset, planar) = (Moveset::preset("parkour").unwrap(), around.scene.layout().planar);
    let (body, geometry) = (dice.body(), around.geometry);
    let solids: Vec<Solid> =
        (0..8).map(|_| dice.moving_solid(planar, starts.moved(Vec3::Y * -2.0))).collect();
    let mut scene =
        Scene::new(around.scene.layout().clone().with(solids.into_iter().map(Into::into)));
    let (mut footing, mut wish) = (None, Vec3::ZERO);
    for tick in 0..TICKS_A_RUN {
        let around = Surroundings { geometry, scene: &scene };
        let feet = footing
            .get_or_insert_with(|| Footing::at(free_place(dice, around, judge.all, &body, starts)));
        if dice.one_in(40) {
            wish = math::level(dice.spread(4.0));
        }
        let walking = feet.ground != ColliderId::NONE;
        let velocity = wish.with_y(if walking { 0.0 } else { -4.0 });
        SweptMover::new(around).travel(
            &body,
            feet,
            Travel { delta: velocity / 60.0, velocity, walking },
        );
        dashkit::advance_scene(&moveset, geometry, &mut scene);
        let (from, mover) =
            (feet.position, SweptMover::new(Surroundings { geometry, scene: &scene }));
        let crushed = mover.ride(&body, feet, Rider { escape: 0.2, ..Rider::default() }).crushed;
        let to = feet.position;
        let core = Body { radius: body.radius - 0.005, height: body.height - 0.01, ..body };
        let inside = (!crushed && mover.overlap(&core, to + Vec3::Y * 0.005).is_some())
            .then(|| "left inside".into());
        let thrown = (from.distance(to) > 1.0).then(|| "thrown".into());
        let fault =
            judge.fault(&Move { body, from, to, walk: None, turned: true }).or(inside).or(thrown);
        assert_eq!(
            fault, None,
            "seed {seed}, tick {tick}: {body:?} from {from} to {to}, crushed {crushed}"
        );
        if crushed {
            footing = None;
        }
    }
}

type Play = fn(u64, &mut Dice, Surroundings, Judge, Aabb);

fn through_random_levels(play: Play) {
    for seed in seeds() {
        let mut dice = Dice::new(seed);
        let planar = dice.one_in(4);
        let (colliders, room) = dice.level(planar);
        let (oracle, world): (_, World) =
            (Oracle::new(&colliders), colliders.into_iter().collect());
        let scene = Scene::new(Layout { planar, ..Layout::default() });
        let starts = Aabb {
            min: room.min + Vec3::new(1.0, 4.0, 1.0),
            max: room.max - Vec3::new(1.0, 2.0, 1.0),
        };
        play(
            seed,
            &mut dice,
            Surroundings { geometry: &world, scene: &scene },
            Judge::new(&oracle, room),
            starts,
        );
    }
}

fn through_real_levels(play: Play) {
    let folder =
        std::path::PathBuf::from(std::env::var_os("DASHKIT_CORPUS").unwrap()).join("levels");
    let files = REAL_LEVELS.map(|name| {
        let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
        let (models, _) = tobj::load_obj(folder.join(name), &options).unwrap();
        let colliders = models.into_iter().map(|tobj::Model { mesh, .. }| {
            let vertices = mesh.positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
            Collider::new(dashkit::Shape::Mesh {
                vertices,
                triangles: mesh.indices.as_chunks().0.into(),
            })
        });
        let colliders: Vec<Collider> = colliders.collect();
        let bounds = colliders.iter().map(Collider::bounds).fold(Aabb::EMPTY, Aabb::union);
        (Oracle::new(&colliders), World::from_iter(colliders), bounds.grown(Vec3::Y))
    });
    for (seed, (oracle, world, bounds)) in
        seeds().map(|seed| (seed, &files[seed as usize % files.len()]))
    {
        let around = Surroundings { geometry: world, scene: &Scene::default() };
        play(seed, &mut Dice::new(seed), around, Judge::new(oracle, Aabb::ALL), *bounds);
    }
}

const REAL_LEVELS: [&str; 4] =
    ["box3d/stairs.obj", "box3d/test_map01.obj", "godot/level_mesh.obj", "recast/nav_test.obj"];

#[test]
fn the_mover_is_sound_in_random_levels() {
    through_random_levels(drive);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn the_mover_is_sound_in_real_levels() {
    through_real_levels(drive);
}

#[test]
fn moving_solids_are_sound_in_random_levels() {
    through_random_levels(be_shoved);
}

#[test]
fn the_presets_are_sound_in_random_levels() {
    through_random_levels(play_preset);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn the_presets_are_sound_in_real_levels() {
    through_real_levels(play_preset);
}
