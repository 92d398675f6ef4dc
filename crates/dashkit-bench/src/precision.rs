//! A whole `precision` tick under random held inputs against Rapier's 2D `move_shape`.

use std::hint::black_box;
use std::path::PathBuf;

use dashkit::{Game, Input, Keys, Moveset, Shape, Vec2};
use dashkit_formats::level::{Level, Options};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose};

use crate::Outcome;
use crate::timing::best_of;

const FRAMES: usize = 400_000;
/// Rapier repeats one in this many of the moves.
const SAMPLE: usize = 20;
/// The gap that Rapier keeps, in pixels.
const SKIN: f32 = 0.05;

const OWN_ROOM: &str = r#"
spawn = [28, 160]
exits = ["top"]
grid = '''
################################....####
##..........#####.....................##
##..........#####.....................##
##...........###..................######
##................................######
##....####..............###...........##
##....####..............###...........##
##......##..............###...........##
##......##.......####...###......###..##
##...............####............###..##
####.............####.................##
####..................................##
##..........###.............####......##
##..........###.............####......##
##..........###......###..............##
##.....###...........###...........#####
##.....###...........###...........#####
##.............###...###..............##
##.............###.........###........##
##.............###.........###........##
########....###########....#############
########################################
########################################
'''

[[object]]
kind = "spikes"
facing = "up"
rect = [64, 165, 32, 3]

[[object]]
kind = "spikes"
facing = "up"
rect = [184, 165, 32, 3]

[[object]]
kind = "spikes"
facing = "up"
rect = [136, 61, 32, 3]
"#;

/// Added to that room. Rapier's side leaves them out.
const OBJECTS: &str = r#"
[[object]]
kind = "one_way"
rect = [32, 104, 48, 5]

[[object]]
kind = "refill"
rect = [136, 88, 16, 16]

[[object]]
kind = "dream_block"
rect = [72, 80, 24, 16]

[[object]]
kind = "solid"
rect = [232, 80, 24, 8]
path = [[0, -48]]
speed = 40
"#;

/// Random keys, each choice held for 1 to 12 frames.
fn random_inputs() -> Vec<Input> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut inputs = Vec::new();
    while inputs.len() < FRAMES {
        let none = Keys::empty();
        let choices: [&[Keys]; 5] = [
            &[Keys::LEFT, Keys::RIGHT, Keys::RIGHT, none],
            &[Keys::UP, Keys::DOWN, none, none],
            &[Keys::JUMP, none],
            &[Keys::GRAB, none, none, none],
            &[Keys::DASH, none, none, none, none],
        ];
        let keys: Keys = choices.iter().map(|keys| keys[random.usize(..keys.len())]).collect();
        inputs.extend(std::iter::repeat_n(Input::from(keys), random.usize(1..=12)));
    }
    inputs
}

/// Plays the inputs, starting again after each death or exit.
fn play(start: &Game, inputs: &[Input], mut watch: impl FnMut(&Game)) {
    let mut game = start.clone();
    for input in inputs {
        game.step(input);
        watch(&game);
        if game.state.outcome().is_some() {
            game.state = start.state;
        }
    }
    black_box(game.state);
}

/// The level's tiles, with each row's solid runs merged into boxes.
fn rapier_world(game: &Game) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for (_, collider) in game.world.colliders() {
        let Shape::Tiles(tiles) = &collider.shape else { continue };
        let columns: Vec<u32> = (0..tiles.columns()).collect();
        for row in 0..tiles.rows() {
            let runs = columns.split(|column| !tiles.is_solid(*column, row));
            for run in runs.filter(|run| !run.is_empty()) {
                let half = Vec2::new(run.len() as f32, 1.0) * (tiles.tile() * 0.5);
                let corner = Vec2::new(run[0] as f32, row as f32) * tiles.tile();
                let center = collider.pose.position.truncate() + corner + half;
                let cuboid = ColliderBuilder::cuboid(half.x, half.y).translation(center);
                world.insert_collider(cuboid, None);
            }
        }
    }
    world.step();
    world
}

fn compare(name: &str, level: &Level, preset: &str) -> Outcome {
    let (start, inputs) = (level.game(Moveset::preset(preset)?)?, random_inputs());
    let (dt, gravity) = (start.moveset.dt(), start.moveset.settings().fall.gravity);
    // Rapier is asked for the moves that the character was about to make, from the same places.
    let mut moves = Vec::new();
    play(&start, &inputs, |Game { moveset, state, .. }| {
        if !state.was_frozen() {
            let body = moveset.body_of(state);
            let half = Vec2::new(body.radius, body.height * 0.5);
            let pose = Pose::from_translation(state.feet().truncate() + Vec2::Y * half.y);
            let delta = (state.velocity.truncate() - Vec2::Y * (gravity * dt)) * dt;
            moves.push((Cuboid::new(half - SKIN), pose, delta));
        }
    });
    let sample: Vec<_> = moves.iter().copied().step_by(SAMPLE).collect();

    let world = rapier_world(&start);
    let (queries, offset) = (world.query_pipeline(), CharacterLength::Absolute(SKIN));
    let controller = KinematicCharacterController { offset, ..Default::default() };
    let mut move_shapes = || {
        for (shape, pose, delta) in &sample {
            black_box(controller.move_shape(dt, &queries, shape, pose, *delta, |_| {}));
        }
    };
    let [ours, theirs] = best_of(9, [&mut || play(&start, &inputs, |_| {}), &mut move_shapes]);
    // Frozen frames are paid for, but not counted.
    let (ours, theirs) = (ours * 1e9 / moves.len() as f64, theirs * 1e9 / sample.len() as f64);
    println!("| {name} | {preset} | {ours:.1} ns | {theirs:.0} ns | {:.1}x |", theirs / ours);
    Ok(())
}

/// Throws the character from wall to wall.
fn time_great_speed(level: &Level) -> Outcome {
    let mut game = level.game(Moveset::preset("precision")?)?;
    let start = game.state;
    let mut throw = || {
        for speed in [1e6, -1e6].into_iter().cycle().take(FRAMES) {
            game.state = start;
            game.state.velocity.x = speed;
            black_box(game.step(Keys::empty()));
        }
    };
    let [seconds] = best_of(3, [&mut throw]);
    println!("\nA tick at 1,000,000 px/s takes {:.0} ns.", seconds * 1e9 / FRAMES as f64);
    Ok(())
}

pub fn run() -> Outcome {
    println!("| Room | Preset | dashkit tick | Rapier move | Ratio |\n|---|---|---|---|---|");
    if let Some(corpus) = std::env::var_os("DASHKIT_CORPUS") {
        let path = PathBuf::from(corpus).join("recordings/room.toml");
        compare("The recordings' room", &Level::open(path, &Options::default())?, "precision")?;
    }
    let level = Level::from_toml(OWN_ROOM)?;
    let furnished = Level::from_toml(&[OWN_ROOM, OBJECTS].concat())?;
    compare("Our own room", &level, "precision")?;
    compare("Our own room", &level, "superdash")?;
    compare("The same with a lift and three other objects", &furnished, "precision")?;
    time_great_speed(&level)
}
