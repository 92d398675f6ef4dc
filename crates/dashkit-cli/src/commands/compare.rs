//! `dashkit compare`.

use std::path::PathBuf;

use dashkit::Error;
use dashkit_formats::dump::{Comparison, Difference, Dump};
use dashkit_formats::level::Level;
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

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let dump = Dump::open(&context.files, &arguments.dump)?;
    let options = dump.starting(arguments.level.options());
    let level = Level::read(&context.files, &arguments.level.level, &options)?;
    let (stage, mut game) = arguments.moveset.start(context, &level)?;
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
