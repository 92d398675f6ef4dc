//! Times a tick of many characters through the C API against the same tick in the library.
//!
//! `cargo run --release -p dashkit-ffi --example crowd`
//!
//! Each side starts from the same numbers for each input, steps everyone, and reads every position
//! and event. The figure is the best of several alternating rounds, in thread CPU time.
#![allow(unsafe_code, reason = "it calls the C API")]

use std::ffi::CString;
use std::hint::black_box;
use std::ptr::{null, null_mut};

use cpu_time::ThreadTime;
use dashkit::{Camera, Character, Error, Input, Keys, Moveset, Scene, Stick, Vec3, math};
use dashkit_ffi::*;
use dashkit_formats::level::{Level, Options};
use dashkit_formats::script::Script;

const RUNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../dashkit-determinism/runs");
const ROUNDS: usize = 12;
/// Character ticks in a round.
const WORK: usize = 200_000;

fn ok(status: DkStatus) {
    assert_eq!(status, DkStatus::Ok);
}

/// The seconds of one round in the library, and through the C API.
fn compare(preset: &str, level: &str, count: usize) -> Result<[f64; 2], Error> {
    let (level, script) = (format!("{RUNS}/{level}"), format!("{RUNS}/{preset}.tas"));
    let script = Script::open(&dashkit_formats::files::Files::disk(), script)?;
    let mut script: Vec<DkInput> = script.inputs()?.map(DkInput::from).collect();
    script.truncate(20_000);
    let starts = script.len();
    script.extend_from_within(..);

    let moveset = Moveset::preset(preset)?;
    let stage = Level::open(&level, &Options::default())?.stage(&moveset)?;
    let (world, mut scene, spawn) =
        (&*stage.world, Scene::new(stage.layout.clone()), stage.start()?);
    let mut characters = vec![Character::new(moveset, world, &scene, spawn)?; count];
    let mut positions = vec![Vec3::ZERO; count];

    let (mut handle, mut game) = (null_mut(), null_mut());
    let [preset, level] = [preset, &level].map(|text| CString::new(text).unwrap_or_default());
    unsafe {
        ok(dk_moveset_open(preset.as_ptr(), &mut handle));
        ok(dk_game_open(level.as_ptr(), null(), handle, &mut game));
        (1..count).for_each(|_| ok(dk_game_spawn(game, handle, spawn.into(), null_mut())));
    }
    let mut places = vec![DkVec3::default(); count];
    let mut events = vec![DkEvent::default(); count * DK_EVENTS_PER_CHARACTER as usize];

    let (ticks, mut best) = (WORK / count, [f64::INFINITY; 2]);
    for round in 0..ROUNDS {
        // Each character plays the script from its own frame.
        let inputs = (round * ticks..).take(ticks).map(|tick| &script[tick % starts..][..count]);
        let start = ThreadTime::now();
        for inputs in inputs.clone() {
            for (character, raw) in characters.iter_mut().zip(inputs) {
                character.step(world, &scene, &input_of(raw));
            }
            dashkit::advance(world, &mut scene, &mut characters);
            for (character, position) in characters.iter().zip(&mut positions) {
                *position = character.state.position();
                character.events.iter().for_each(|event| _ = black_box(*event));
            }
            black_box(&positions);
        }
        let library = start.elapsed();
        for inputs in inputs {
            unsafe {
                ok(dk_game_step(game, inputs.as_ptr(), count));
                ok(dk_game_positions(game, places.as_mut_ptr(), count, null_mut()));
                ok(dk_game_events(game, events.as_mut_ptr(), events.len(), null_mut()));
            }
        }
        let times = [library, start.elapsed() - library];
        best = [0, 1].map(|side| math::min(best[side], times[side].as_secs_f64()));
    }
    let mut hash = 0;
    unsafe {
        ok(dk_game_hash(game, &mut hash));
        dk_game_free(game);
        dk_moveset_free(handle);
    }
    assert_eq!(hash, dashkit::hash(characters.iter().map(|c| &c.state), &scene), "unequal work");
    Ok(best)
}

/// What a Rust game does with a player's numbers. It pays for no angle that it does not use.
fn input_of(raw: &DkInput) -> Input {
    let mut input = Input::from(Keys::from_bits_truncate(raw.keys));
    if raw.stick_magnitude > 0.0 {
        input.stick = Stick::polar(raw.stick_angle, raw.stick_magnitude);
    }
    if raw.camera_yaw != 0.0 || raw.camera_pitch != 0.0 {
        input.camera = Camera::new(raw.camera_yaw, raw.camera_pitch);
    }
    input
}

fn main() -> Result<(), Error> {
    println!("| Preset | Characters | Library | C API | Ratio |\n|---|---|---|---|---|");
    for (preset, level) in
        [("precision", "room.toml"), ("acrobat", "hollow.toml"), ("parkour", "yard.toml")]
    {
        for count in [2, 10_000] {
            let [library, api] = compare(preset, level, count)?.map(|s| s * 1e9 / WORK as f64);
            println!(
                "| {preset} | {count} | {library:.0} ns | {api:.0} ns | {:.2} |",
                api / library
            );
        }
    }
    Ok(())
}
