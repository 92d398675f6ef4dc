//! `dashkit run`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dashkit::Error;
use dashkit_formats::files::{Draft, unwritable};
use dashkit_formats::level::Course;
use dashkit_formats::picture::{Format, Picture, Track};
use dashkit_formats::play::{Playback, Report};
use dashkit_formats::script::Script;
use dashkit_formats::trace::Trace;

use crate::context::{Answer, Context};
use crate::options::{LevelOptions, MovesetOptions, ScriptOptions};
use crate::output;

/// Play a script in a level, until it ends, the goal or death
///
/// A built-in course that is given no script plays its own.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelOptions,
    #[command(flatten)]
    script: ScriptOptions,
    #[command(flatten)]
    moveset: MovesetOptions,
    /// Write the state after each frame as CSV. With `-`, stdout holds only the trace
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the level and the path, as .svg or .png
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let script = arguments.script.load(context)?;
    let level = arguments.level.open(context, script.as_ref())?;
    let script = script.map_or_else(|| own_script(level.name()), Ok)?;
    let (stage, mut game) = arguments.moveset.start(context, &level)?;
    let traces_to_stdout = arguments.trace.as_deref() == Some(Path::new("-"));
    let trace_path = arguments.trace.as_deref().filter(|_| !traces_to_stdout);
    context.check_outputs(&[trace_path, arguments.picture.as_deref()])?;
    arguments.picture.as_deref().map(Format::of).transpose()?;

    let failed = |error| match trace_path {
        Some(path) => Err(unwritable(path, &error)),
        None => output::written(Err(error)),
    };
    let (mut draft, mut stdout) = (trace_path.map(Draft::create).transpose()?, io::stdout());
    let out: Option<&mut dyn Write> = match &mut draft {
        Some(draft) => Some(draft),
        None => traces_to_stdout.then_some(&mut stdout),
    };
    let mut trace = out.map(|out| Trace::new(out, stage.units));
    let mut playback = Playback::new(&stage, &mut game, &script);
    let mut track = arguments.picture.as_ref().map(|_| Track::new(&game));
    while (trace.is_some() || track.is_some())
        && let Some(frame) = playback.advance(&mut game)?
    {
        track.iter_mut().for_each(|track| track.record(&frame));
        if let Some(Err(error)) = trace.as_mut().map(|trace| trace.record(&frame)) {
            failed(error)?;
            // The reader has left, so only a picture is worth going on for.
            trace = None;
            if track.is_none() {
                return Ok(Answer::Yes);
            }
        }
    }
    trace.map_or(Ok(()), Trace::finish).or_else(failed)?;
    draft.map(Draft::commit).transpose()?;

    let report = playback.finish(&mut game)?;
    report.caveats.iter().for_each(output::warning);
    if let (Some(path), Some(track)) = (&arguments.picture, &track) {
        let picture = Picture::new(&stage).title(arguments.moveset.title(&level));
        picture.subtitle(report.to_string()).track(track).save(path)?;
    }
    match (traces_to_stdout, context.json) {
        (false, _) => context.report(summary(&report), report.to_json())?,
        (true, false) => output::note(summary(&report)),
        (true, true) => output::note(report.to_json()),
    }
    Ok(Answer::Yes)
}

fn own_script(level: &str) -> Result<Script, Error> {
    let course = Course::named(level).ok_or_else(|| {
        Error::new(
            "there is nothing to play",
            "name a script, or give lines as in --inputs \"20R 15RJ\"",
        )
    })?;
    Script::parse(course.name, course.script)
}

fn summary(report: &Report) -> String {
    let listed = |numbers: &[f64]| {
        Vec::from_iter(numbers.iter().map(|n| ((n * 1e4).round() / 1e4 + 0.0).to_string()))
            .join(", ")
    };
    let (position, velocity) = (listed(&report.position), listed(&report.velocity));
    format!("{report}\nposition  {position}\nvelocity  {velocity}\nhash      {:016x}", report.hash)
}
