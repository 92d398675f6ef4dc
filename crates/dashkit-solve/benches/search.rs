//! Measures the solver: `cargo bench -p dashkit-solve -- [first] [record] [threads] [rooms]`.
//! Levels of other people's are taken from the folder that `DASHKIT_CORPUS` names, if it is set.

#[path = "../tests/solve/small_rooms/oracle.rs"]
mod oracle;

use std::path::PathBuf;
use std::time::Instant;

use dashkit::{Error, Game, Moveset};
use dashkit_formats::level::{self, COURSES, Level};
use dashkit_solve::{Options, Solution, Solver};

/// The speedrunning community's best time in the recorded room, in clock frames.
const RECORD: u32 = 80;
const ROOM: &str = "recordings/room.toml";

fn main() -> Result<(), Error> {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn() -> _); 4] =
        [("first", first), ("record", record), ("threads", threads), ("rooms", rooms)];
    for (name, run) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            println!("== {name}");
            run()?;
        }
    }
    Ok(())
}

fn open(level: PathBuf, preset: &str, spawn: &[f64], goal: &[f64]) -> Result<Game, Error> {
    let [spawn, goal] = [spawn, goal].map(|point| (!point.is_empty()).then(|| point.to_vec()));
    let level = Level::open(level, &level::Options { spawn, goal, ..Default::default() })?;
    let moveset = Moveset::preset(preset)?;
    level.stage(&moveset)?.game(moveset)
}

fn corpus(file: &str) -> Option<PathBuf> {
    Some(PathBuf::from(std::env::var_os("DASHKIT_CORPUS")?).join(file))
}

/// The result of a search of at most `seconds`, and the seconds that it took.
fn solve(game: &Game, options: Options, seconds: f64) -> Result<(Solution, f64), Error> {
    let (started, mut solver) = (Instant::now(), Solver::new(game, options)?);
    while solver.advance(20_000) && started.elapsed().as_secs_f64() < seconds {}
    Ok((solver.finish(), started.elapsed().as_secs_f64()))
}

fn clock(solution: &Solution) -> Option<u32> {
    solution.route.as_ref().map(|route| route.clock_frames)
}

/// The time to any route, from a loaded level: the slowest of five seeds.
fn first() -> Result<(), Error> {
    let courses =
        COURSES.iter().map(|course| (Some(course.name.into()), course.preset, &[][..], &[][..]));
    let others: [(_, _, &[f64], &[f64]); 4] = [
        (corpus(ROOM), "precision", &[], &[]),
        (corpus("levels/tiled-sticker-knight/sandbox.tmx"), "acrobat", &[], &[]),
        (corpus("levels/ldtk/Typical_2D_platformer_example.ldtk"), "acrobat", &[], &[800.0, 100.0]),
        (corpus("levels/recast/nav_test.obj"), "parkour", &[-20.0, 0.0, -20.0], &[50.0, 0.0, 10.0]),
    ];
    for (level, preset, spawn, goal) in courses.chain(others) {
        let Some(level): Option<PathBuf> = level else { continue };
        let name = level.file_name().unwrap_or_default().display().to_string();
        let (game, mut slowest, mut solved) = (open(level, preset, spawn, goal)?, 0.0, 0);
        for seed in 0..5 {
            let (solution, seconds) =
                solve(&game, Options { seed, good_enough: u32::MAX, ..Options::default() }, 10.0)?;
            (slowest, solved) = (
                dashkit::math::max(slowest, seconds),
                solved + u32::from(solution.route.is_some()),
            );
        }
        println!("{name:<36} {solved} of 5 solved, the slowest in {slowest:.3} s");
    }
    Ok(())
}

/// The time to tie the record on two threads, for ten seeds.
fn record() -> Result<(), Error> {
    let Some(room) = corpus(ROOM) else { return Ok(()) };
    let game = open(room, "precision", &[], &[])?;
    for seed in 0..10 {
        let (solution, seconds) = solve(
            &game,
            Options { seed, threads: 2, good_enough: RECORD, ..Options::default() },
            10.0,
        )?;
        println!(
            "seed {seed}: {:?} clock frames in {seconds:.2} s and {} ticks",
            clock(&solution),
            solution.ticks
        );
    }
    Ok(())
}

/// The same search on one thread and on two: the best of three rounds each.
fn threads() -> Result<(), Error> {
    for (course, ticks) in [("precision", 6_000_000), ("parkour", 2_000_000)] {
        let (game, mut best) = (open(course.into(), course, &[], &[])?, [f64::MAX; 2]);
        for threads in [1, 2, 1, 2, 1, 2] {
            let (_, seconds) = solve(
                &game,
                Options { threads, ticks: Some(ticks), ..Options::default() },
                f64::MAX,
            )?;
            best[threads - 1] = dashkit::math::min(best[threads - 1], seconds);
        }
        let [one, two] = best.map(|seconds| ticks as f64 / seconds / 1e6);
        println!(
            "{course}: {one:.2}M ticks a second on one thread, {two:.2}M on two: {:.2}x",
            two / one
        );
    }
    Ok(())
}

/// The solver against an exhaustive search that may change its input every third frame.
fn rooms() -> Result<(), Error> {
    let (mut solvable, mut matched, mut seconds) = (0, 0, [0.0; 2]);
    for game in (100..150).map(oracle::generate) {
        let started = Instant::now();
        let Some(fastest) = oracle::fastest(&game, 3, 300_000) else { continue };
        seconds[0] += started.elapsed().as_secs_f64();
        let (solution, taken) =
            solve(&game, Options { threads: 1, good_enough: fastest, ..Options::default() }, 10.0)?;
        seconds[1] += taken;
        solvable += 1;
        matched += u32::from(clock(&solution).is_some_and(|clock| clock <= fastest));
    }
    let [exhaustive, solver] = seconds;
    println!(
        "as fast a route in {matched} of {solvable} solvable rooms, in {solver:.2} s against {exhaustive:.2} s"
    );
    Ok(())
}
