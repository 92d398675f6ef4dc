//! `dashkit compare`.

use std::path::PathBuf;

use dashkit::Error;
use dashkit_formats::dump::{Comparison, Difference, Dump};
use serde_json::{Map, json};

use crate::context::{Answer, Context};
use crate::options::{LevelOptions, MovesetOptions};
use crate::output::{self, count};

/// Replay a dump from the real game, and name the first frame that differs
///
/// The replay starts where the dump does if its first frame has no speed, and otherwise at the
/// level's spawn.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelOptions,
    /// A file written by the ExportGameInfo command of CelesteTAS
    dump: PathBuf,
    #[command(flatten)]
    moveset: MovesetOptions,
}

pub fn run(mut arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let dump = Dump::open(&context.files, &arguments.dump)?;
    let is_placed_by_dump = arguments.level.spawn.is_none();
    arguments.level.spawn = arguments.level.spawn.or(dump.start().map(Vec::from));
    let started = (arguments.level.open(context, None))
        .and_then(|level| arguments.moveset.start(context, &level));
    let (stage, mut game) = started.map_err(|mut error| {
        if is_placed_by_dump && error.file.as_deref() == Some("--spawn") {
            error.file = Some(arguments.dump.display().to_string());
            error.remedy = "check that the dump was recorded in this level".into();
        }
        error
    })?;
    let comparison = dump.compare(&stage, &mut game)?;
    let Comparison { skipped, matched, difference, unchecked, report } = &comparison;
    report.caveats.iter().for_each(output::warning);
    let difference = difference.as_ref().map(|Difference { frame, line, values }| {
        let values = values
            .iter()
            .map(|(name, game, ours)| (name.to_string(), json!({ "game": game, "dashkit": ours })));
        json!({ "frame": frame, "line": line, "values": Map::from_iter(values) })
    });
    let json = json!({
        "matches": difference.is_none(),
        "matched_frames": matched,
        "skipped_frames": skipped,
        "unchecked_frames": unchecked,
        "difference": difference,
        "caveats": report.caveats,
    });
    context.report(describe(&comparison), json)?;
    Ok(if difference.is_none() { Answer::Yes } else { Answer::No })
}

fn describe(Comparison { skipped, matched, difference, unchecked, report }: &Comparison) -> String {
    let mut lines = Vec::new();
    if let Some(Difference { frame, line, values }) = difference {
        lines.push(format!("frame {frame} differs (line {line} of the dump)"));
        for (name, game, ours) in values {
            lines.push(format!("  {name:<9} game     {game}\n  {:<9} dashkit  {ours}", ""));
        }
    } else {
        lines.push(format!("{} matched, and none differs", count(*matched, "frame")));
        if *unchecked > 0 {
            lines.push(format!(
                "the run {report}, leaving {} unchecked",
                count(*unchecked, "frame")
            ));
        }
    }
    if *skipped > 0 {
        lines.push(format!("the replay began after {} without control", count(*skipped, "frame")));
    }
    lines.join("\n")
}
