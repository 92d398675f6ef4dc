//! `dashkit optimize`.

use std::path::PathBuf;

use dashkit::{Error, Input, Outcome};
use dashkit_formats::play::{self, Playback};
use dashkit_formats::script::{MAX_BYTES, Script};
use dashkit_solve::{Route, Solver};

use super::solve::{self, Given};
use crate::context::{Answer, Context};
use crate::output;
use crate::search::Replayed;

/// Make a script that reaches the goal faster
///
/// The result is never slower than the script, which is left as it is.
#[derive(clap::Args)]
// Its group would have the same name as that of the arguments inside.
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    solve: solve::Arguments,
    /// A script that reaches the goal
    script: PathBuf,
}

pub fn run(
    Arguments { solve, script: path }: Arguments,
    context: &Context,
) -> Result<Answer, Error> {
    let script = Script::open(&context.files, &path)?;
    script.warnings().for_each(output::warning);
    let level = solve.level.open(context, Some(&script))?;
    let (stage, mut game) = solve.moveset.start(context, &level)?;
    let refuse =
        |problem: String, remedy: &str| Err(Error::new(problem, remedy).in_file(path.display()));
    let inputs: Vec<Input> = script.inputs()?.take(Solver::LONGEST_ROUTE).collect();
    // This gives the game the script's start.
    Playback::new(&stage, &mut game, &script);
    let plain = Script::parse("route", &dashkit_formats::script::write(inputs.iter().copied()))?;
    let report = play::play(&stage, &mut game.clone(), &plain)?;
    if report.outcome.is_none() && script.frames() > report.frames {
        return refuse(
            format!("the script is not at the goal after {} frames", report.frames),
            "optimize a part of it at a time, with `--goal`",
        );
    } else if report.outcome != Some(Outcome::Goal) {
        return refuse(
            format!("the script does not reach the goal: it {report}"),
            "give one that does, or find one with `dashkit solve`",
        );
    }
    let (frames, clock_frames) = (report.frames as u32, report.clock_frames as u32);
    let route = Route { inputs, path: Vec::new(), frames, clock_frames };
    let start = start_line(context, &script)?;
    let given = Given {
        replayed: Replayed::new(&stage, &game, &start, &route)?,
        start,
        inputs: route.inputs,
    };
    solve.search(context, &solve.moveset.title(&level), &stage, &game, Some(given))
}

/// The line that gives the script its start, as it was written.
fn start_line(context: &Context, script: &Script) -> Result<String, Error> {
    for path in script.paths().filter(|_| script.start().is_some()) {
        let text = context.files.read_text(path, MAX_BYTES)?;
        let is_start =
            |line: &&str| Script::parse("", line).is_ok_and(|one| one.start() == script.start());
        if let Some(line) = text.split(['\r', '\n']).find(is_start) {
            return Ok(format!("{}\n", line.trim()));
        }
    }
    Ok(String::new())
}
