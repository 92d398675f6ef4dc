//! Timers, tick rates, frames and rollback.

use dashkit::scene::{Path, Solid};
use dashkit::{Collider, Event, Keys, Pacer, State, Vec3};

use super::platforms::{deck, disc};
use super::shapes::{floor, ground, heading, stairs};
use super::stage::{Run, Stage, assert_near, highest};

fn jumps(run: &Run, wanted: &str) -> usize {
    run.count(|event| matches!(event, Event::Jumped { kind } if *kind == wanted))
}

#[test]
fn s33_coyote_time_grants_no_extra_jumps() {
    for (settings, window) in [(&[][..], 6), (&["jump.coyote_time=0"], 0)] {
        let stage = Stage::c2(settings, [Collider::rect([-64.0, -1.0], [0.0; 2])]);
        for air_tick in 1..=10 {
            for mut run in stage.runs([-20.0, 0.0, 0.0]) {
                while run.is_grounded() {
                    run.walk(Vec3::X);
                }
                run.hold(air_tick - 1, Vec3::X);
                run.step(Vec3::X, Keys::JUMP);
                assert_eq!(
                    jumps(&run, "jump"),
                    usize::from(air_tick <= window),
                    "air tick {air_tick}"
                );
            }
        }
    }
    let wall = Collider::rect([4.0, 0.0], [12.0, 400.0]);
    for mut run in Stage::c2(&[], [ground(), wall]).runs([0.0, 300.0, 0.0]) {
        while !run.is_grounded() {
            run.step(Vec3::X, if run.ticks.is_multiple_of(2) { Keys::JUMP } else { Keys::empty() });
        }
        assert_eq!((jumps(&run, "wall_jump"), jumps(&run, "jump")), (1, 0));
    }
}

/// Stairs, jumps, crouches and dashes, in a fixed medley.
fn play_medley(run: &mut Run, tick: u32) {
    let held = |period: u32, ticks: u32, key| {
        if tick % period >= period - ticks { key } else { Keys::empty() }
    };
    let keys =
        held(70, 9, Keys::JUMP) | held(110, 25, Keys::CROUCH_DASH) | held(130, 2, Keys::DASH);
    run.step(heading((tick / 65 * 176) as f32), keys);
}

#[test]
fn s34_jumps_and_dashes_do_not_follow_the_tick_rate_or_the_frame_rate() {
    for rate in [30, 60, 100, 144, 480] {
        let rate_setting = format!("time.tick_rate={rate}");
        for mut run in Stage::c3(&[&rate_setting], [floor()]).runs([0.0, 0.01, 0.0]) {
            assert_near(highest(&run.jump(Vec3::ZERO)), 1.25, 0.0125);
            run.step(Vec3::ZERO, Keys::SPARE_A);
            run.hold(rate, Vec3::ZERO);
            assert_near(run.at().z, -5.0, 0.05);
        }
    }
    let stage = Stage::c3(&[], stairs());
    let hashes = [10.0, 59.0, 60.0, 144.0, 360.0].map(|frames_a_second| {
        let hash = |mut run: Run| {
            let mut pacer = Pacer::new(run.character.moveset.real_step());
            while run.ticks < 300 {
                pacer.frame(1.0 / frames_a_second, Keys::empty());
                while run.ticks < 300 && pacer.next_tick(run.at()).is_some() {
                    let tick = run.ticks;
                    play_medley(&mut run, tick);
                }
            }
            run.character.state.hash()
        };
        stage.runs([-1.0, 0.0, 0.0]).map(hash).collect::<Vec<u64>>()
    });
    assert!(hashes.iter().all(|all| *all == hashes[0]));
}

#[test]
fn s35_no_press_is_lost_or_doubled() {
    let stage = Stage::c3(&["abilities.double_jump.from=parkour"], [floor()]);
    for frames_a_second in [240, 20] {
        for mut run in stage.runs([0.0; 3]) {
            let mut pacer = Pacer::new(run.character.moveset.real_step());
            // Times are in microseconds. Key events reach the latch as they happen.
            let presses = (0..100).map(|tap| tap * 1_000_000 + tap * 1777 % 50_000);
            let mut changes =
                presses.flat_map(|at| [(at, Keys::JUMP), (at + 4000, Keys::empty())]).peekable();
            let mut held = Keys::empty();
            for frame in 1..=100 * frames_a_second {
                let now: u64 = frame * 1_000_000 / frames_a_second;
                while let Some((_, keys)) = changes.next_if(|(at, _)| *at <= now) {
                    held = keys;
                    pacer.latch.feed(keys);
                }
                pacer.frame(1.0 / frames_a_second as f64, held);
                while let Some(input) = pacer.next_tick(run.at()) {
                    run.step(Vec3::ZERO, input.keys);
                }
            }
            assert_eq!((jumps(&run, "jump"), jumps(&run, "air_jump")), (100, 0));
        }
    }
}

/// At every tick, takes a second instance back some ticks and plays it forward again.
fn assert_rolls_back(
    stage: &Stage,
    feet: [f32; 3],
    depth: fn(usize) -> usize,
    play: fn(&mut Run, u32),
) {
    for (mut straight, mut other) in stage.runs(feet).zip(stage.runs(feet)) {
        let snapshot = |run: &Run| (run.character.state, run.scene.words().to_vec());
        let (mut history, mut events): (Vec<(State, Vec<u32>)>, _) =
            (vec![snapshot(&straight)], Vec::new());
        for now in 0..600_usize {
            play(&mut straight, now as u32);
            history.push(snapshot(&straight));
            events.push(straight.character.events.clone());
            let first = (now + 1).saturating_sub(depth(now));
            other.character.state = history[first].0;
            assert!(other.scene.set_words(&history[first].1));
            for tick in first..=now {
                play(&mut other, tick as u32);
                assert_eq!(other.character.state.hash(), history[tick + 1].0.hash());
                assert_eq!(other.scene.words(), history[tick + 1].1);
                assert_eq!(other.character.events, events[tick]);
            }
        }
        assert!(history.iter().any(|(state, _)| state.position().distance(feet.into()) > 2.0));
        assert!(straight.at().y > -0.1);
    }
}

#[test]
fn s36_rollback_misses_no_hidden_state() {
    assert_rolls_back(&Stage::c3(&[], stairs()), [-1.0, 0.0, 0.0], |_| 8, play_medley);
}

#[test]
fn s37_platforms_rewind_with_their_riders() {
    let path = Path::Shuttle { offsets: vec![Vec3::X * 12.0], speed: 3.0, wait: 0.0, eased: false };
    let solids = [
        Solid::new(deck().at([3.0, -0.1, 0.0])).moving(path),
        Solid::new(disc()).spinning(Vec3::Y * 90.0),
    ];
    for solid in solids {
        let stage = Stage::c3(&[], []).with_solid(solid);
        assert_rolls_back(&stage, [3.0, 0.0, 0.0], |now| 1 + now % 8, |run, _| _ = run.idle());
    }
}
