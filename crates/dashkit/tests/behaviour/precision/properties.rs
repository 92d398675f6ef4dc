//! What holds under any inputs, in a level that has one of everything.

use std::collections::HashSet;

use dashkit::scene::{Material, Object, Path, Solid};
use dashkit::{Collider, Event, Game, Input, Keys, Snapshot, Stick, Vec3, with_mover};
use fastrand::Rng;

use super::scenes::*;
use crate::stage::area;

const TILES: &str = "
    ########################
    #......................#
    #......................#
    #...##........##.......#
    #......................#
    #......................#
    #.......#..............#
    #.......#..........#...#
    #..................#...#
    #......................#
    #.........P............#
    ########################";

fn busy_game(seed: u64) -> Game {
    let mut stage = if seed.is_multiple_of(2) { air() } else { air().superdash() };
    let shuttle = |x, y| {
        let offsets = vec![Vec3::new(x, y, 0.0)];
        Path::Shuttle { offsets, speed: 70.0, wait: 0.2, eased: true }
    };
    let zip = Path::Zip { offset: Vec3::Y * 30.0, delay: 0.1, out: 0.5, wait: 0.3, back: 1.0 };
    let block = |a, b| Solid::new(Collider::rect(a, b));
    let refill = area([88.0, 24.0], [104.0, 40.0]);
    stage = (stage.grid(8.0, TILES).crystal(60.0, 8.0))
        .room([0.0, 0.0], [128.0, 56.0])
        .room([128.0, 0.0], [192.0, 56.0])
        .room([0.0, 56.0], [192.0, 96.0])
        .with(Collider::rect([72.0, 43.0], [96.0, 48.0]).one_way())
        .dream_block([24.0, 16.0], [48.0, 40.0])
        .spikes(Vec3::Y, [168.0, 8.0], [184.0, 11.0])
        .object(block([96.0, 44.0], [112.0, 52.0]).moving(shuttle(40.0, -30.0)))
        .object(block([140.0, 60.0], [156.0, 68.0]).moving(shuttle(-70.0, 0.0)))
        .object(block([100.0, 8.0], [116.0, 16.0]).moving(zip))
        .object(block([72.0, 24.0], [80.0, 40.0]).made_of(Material::Breakable))
        .object(Object::Refill { area: refill, charges: Some(2), returns_after: Some(0.5) })
        .object(Object::Spring { area: area([8.0, 8.0], [24.0, 14.0]), facing: Vec3::Y })
        .object(Object::Spring { area: area([178.0, 30.0], [184.0, 46.0]), facing: Vec3::NEG_X });
    Game::clone(&stage.start())
}

/// Random keys and sticks, each held for up to 15 frames.
fn random_inputs(seed: u64, frames: usize) -> Vec<Input> {
    let mut random = Rng::with_seed(seed);
    let held = std::iter::repeat_with(|| {
        let rare = Keys::from_bits_truncate(random.u32(..) & random.u32(..) & random.u32(..));
        let usual = Keys::JUMP | Keys::GRAB | Keys::LEFT | Keys::RIGHT | Keys::UP;
        let keys = rare | Keys::from_bits_truncate(random.u32(..)) & usual;
        let stick = Stick::polar(random.f32() * 360.0, random.f32() * 4.0 - 3.0);
        std::iter::repeat_n(Input { keys, stick, ..Input::default() }, random.usize(1..16))
    });
    held.flatten().take(frames).collect()
}

#[test]
fn random_inputs_reach_everything_and_never_end_in_a_wall() {
    let (starts, mut seen) = ([busy_game(0), busy_game(1)], HashSet::new());
    for seed in 0..200 {
        let mut game = starts[seed as usize % 2].clone();
        for (frame, input) in random_inputs(seed, 1000).iter().enumerate() {
            for event in game.step(input) {
                seen.insert(match event {
                    Event::Jumped { kind: name } | Event::Cue { name, .. } => name,
                    Event::Took { .. } => "refill",
                    Event::Sprung { .. } => "spring",
                    Event::Broke { .. } => "break",
                    Event::Released { .. } => "throw",
                    Event::ChangedRoom { .. } => "room",
                    _ => "other",
                });
            }
            if game.state.outcome().is_some() {
                break;
            }
            let (body, feet) = (game.moveset.body_of(&game.state), game.state.feet());
            let wall = with_mover(&game.moveset, &*game.world, &game.scene, |mover| {
                mover.overlap(&body, feet)
            });
            assert!(wall.is_none() || game.mode() == "dream", "seed {seed}, frame {frame}");
            assert!(game.state.velocity.is_finite() && feet == feet.round());
        }
    }
    let moves = "super hyper wallbounce climb_jump dream_jump ultra hop wall_boost";
    for name in moves.split(' ').chain(["refill", "spring", "break", "throw", "room"]) {
        assert!(seen.contains(name), "no run had a {name}");
    }
}

#[test]
fn a_snapshot_from_any_tick_gives_the_same_future() {
    for seed in 0..8 {
        let (mut game, inputs) = (busy_game(seed), random_inputs(seed, 300));
        let mut record = |input| {
            let before = game.snapshot().to_bytes([&game.moveset]);
            (before, game.step(input).clone(), game.hash())
        };
        let history: Vec<_> = inputs.iter().map(&mut record).collect();
        // Each restore lands on a game that has just played to the end, so nothing can be left over.
        for (tick, (bytes, ..)) in history.iter().enumerate() {
            assert!(game.restore(&Snapshot::from_bytes(bytes, [&game.moveset]).unwrap()));
            for (input, (_, events, hash)) in inputs.iter().zip(&history).skip(tick) {
                assert_eq!(game.step(input), events);
                assert_eq!(game.hash(), *hash, "seed {seed}, restored at {tick}");
            }
        }
    }
}

#[test]
fn a_tick_allocates_nothing() {
    for seed in 0..20 {
        let (mut game, inputs) = (busy_game(seed), random_inputs(seed, 1000));
        let playing = allocation_counter::measure(|| {
            for input in &inputs {
                game.step(input);
            }
        });
        assert_eq!(playing.count_total, 0);
        let saving = allocation_counter::measure(|| drop(std::hint::black_box(game.snapshot())));
        assert!(saving.count_total > 0, "the counter is not counting");
    }
}
