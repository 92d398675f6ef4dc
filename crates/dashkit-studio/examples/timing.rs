//! Times scrubbing a ten-minute run and retuning a one-minute run, for every preset.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use dashkit::moveset::PRESETS;
use dashkit::{Moveset, Registry};
use dashkit_studio::{Launch, Studio};

const MINUTE: usize = 3600;

/// A closed level with platforms, in which a run never ends.
fn arena(is_planar: bool) -> String {
    if is_planar {
        let tile = |x: usize, y: usize| match x.is_multiple_of(59)
            || y.is_multiple_of(23)
            || y.is_multiple_of(4) && (x + y * 3) % 12 < 4
        {
            true => '#',
            false => '.',
        };
        let rows = (0..24).map(|y| (0..60).map(|x| tile(x, y)).collect::<String>() + "\n");
        return format!("spawn = [240, 184]\ngrid = '''\n{}'''", String::from_iter(rows));
    }
    let mut text = "spawn = [0, 0, 0]\n".to_owned();
    let mut solid = |shape: &str, numbers: [i32; 6]| {
        _ = writeln!(text, "[[object]]\nkind = 'solid'\n{shape} = {numbers:?}")
    };
    solid("box", [-21, -1, -21, 42, 1, 42]);
    for side in [-25, 20] {
        solid("box", [side, -1, -25, 5, 40, 50]);
        solid("box", [-25, -1, side, 50, 40, 5]);
    }
    for place in 0..25 {
        solid(
            ["box", "ramp", "stairs"][place as usize % 3],
            [place % 5 * 8 - 19, 0, place / 5 * 8 - 19, 2, 1, 2],
        );
    }
    text
}

/// Busy play: a new direction and button every few frames.
fn script(frames: usize) -> String {
    let (mut text, mut seed) = (String::new(), 1_u32);
    let mut pick = |choices: &[&'static str]| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        choices[(seed >> 16) as usize % choices.len()]
    };
    for _ in 0..frames / 10 {
        _ = writeln!(
            text,
            "10{}{}",
            pick(&["L", "R", "LU", "RU", "LD", "RD"]),
            pick(&["", "", "J", "J", "X", "Z", "G"])
        );
    }
    text
}

fn open(folder: &Path, preset: &str, frames: usize) -> Result<Studio, Box<dyn Error>> {
    let files = vec![folder.join("arena.toml"), folder.join("run.tas")];
    std::fs::write(&files[0], arena(Moveset::preset(preset)?.is_planar()))?;
    std::fs::write(&files[1], script(frames))?;
    let launch = Launch { files, moveset: Some(preset.into()), ..Launch::default() };
    let mut studio = Studio::new(Registry::default(), launch)?;
    studio.seek(frames);
    assert_eq!(studio.frame(), frames, "the run ended early");
    Ok(studio)
}

/// The best of some rounds, in milliseconds.
fn time(rounds: u32, mut act: impl FnMut(u32)) -> f64 {
    let round = |round| {
        let start = Instant::now();
        act(round);
        start.elapsed()
    };
    (0..rounds).map(round).min().unwrap_or_default().as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!("preset      slowest scrub   retune   retune with no run   (ms)");
    for (preset, _) in PRESETS {
        let mut long = open(folder.path(), preset, MINUTE * 10)?;
        let scrubs = (0..MINUTE * 10).step_by(97).map(|frame| time(3, |_| long.seek(frame)));
        let scrub = scrubs.max_by(f64::total_cmp).unwrap_or_default();
        let mut studios = [open(folder.path(), preset, MINUTE)?, open(folder.path(), preset, 0)?];
        let [retune, idle] = studios.each_mut().map(|studio| {
            let speed = f64::from(studio.game().moveset.settings().run.speed);
            time(30, |round| {
                studio
                    .tune("run.speed", speed + f64::from(round) * 0.01)
                    .expect("any run speed is sound");
            })
        });
        println!("{preset:<10} {scrub:>14.2} {retune:>8.2} {idle:>20.2}");
    }
    Ok(())
}
