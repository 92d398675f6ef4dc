//! `dashkit measure`.

mod moves;
mod obstacles;

use std::fmt::Write;

use dashkit::{AbilityId, Error, MoverKind, Moveset};
use obstacles::{Best, Obstacle};
use serde_json::{Value, json};

use crate::context::{Answer, Context};
use crate::options::MovesetOptions;

/// Measure a moveset: its run, jumps and dash, and the gaps and ledges that each ability clears
///
/// Each gap and ledge is one that was really cleared, after a run-up, with at most one jump and one
/// use of the ability; --json gives the inputs. Longer chains can do more: ask `dashkit solve`.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    moveset: MovesetOptions,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let moveset = arguments.moveset.load(context, None)?;
    let unit = if moveset.mover() == MoverKind::Pixel { "px" } else { "m" };
    let mut report = json!({
        "unit": unit,
        "run": moves::run(&moveset)?,
        "jump": moves::jump(&moveset)?,
        "dash": moves::dash(&moveset, false)?,
        "air_dash": moves::dash(&moveset, true)?,
    });
    report["reach"] = reach(&moveset)?.into();
    context.report(table(&report, unit), report)?;
    Ok(Answer::Yes)
}

/// The widest gap and highest ledge with no ability, and then with each that adds to either.
fn reach(moveset: &Moveset) -> Result<Vec<Value>, Error> {
    let both = |ability: Option<AbilityId>, known: &[Best; 2]| -> Result<[Best; 2], Error> {
        let best =
            |obstacle, known: &Best| obstacles::best(moveset, obstacle, ability, known.clone());
        let (gap, ledge) =
            rayon::join(|| best(Obstacle::Gap, &known[0]), || best(Obstacle::Ledge, &known[1]));
        Ok([gap?, ledge?])
    };
    let row = |name: &str, [gap, ledge]: &[Best; 2]| {
        json!({
            "with": name, "widest_gap": gap.size, "highest_ledge": ledge.size,
            "gap_inputs": gap.script(), "ledge_inputs": ledge.script(),
        })
    };
    let plain = both(None, &Default::default())?;
    let mut rows = vec![row(if moveset.settings().jump.locked { "run" } else { "jump" }, &plain)];
    for (ability, name) in
        moveset.abilities().filter(|(id, _)| moves::usage(moveset, *id).is_some())
    {
        let best = both(Some(ability), &plain)?;
        if best.iter().zip(&plain).any(|(with, without)| with.size > without.size) {
            rows.push(row(name, &best));
        }
    }
    Ok(rows)
}

fn table(report: &Value, unit: &str) -> String {
    let number = |value: &Value| (value.as_f64().unwrap_or_default() * 1000.0).round() / 1000.0;
    let (run, jump) = (&report["run"], &report["jump"]);
    let mut text = format!(
        "run       {} {unit}/s, reached in {} frames\n",
        number(&run["speed"]),
        run["frames"]
    );
    if !jump.is_null() {
        let (held, tapped) = (number(&jump["height"]), number(&jump["tap_height"]));
        _ = writeln!(
            text,
            "jump      {held} {unit} in {} frames; {tapped} {unit} when tapped",
            jump["frames"]
        );
    }
    for (name, dash) in [("dash", &report["dash"]), ("air dash", &report["air_dash"])] {
        let speed = number(&dash["speed"]);
        _ = match (dash.is_null(), dash["frames"].is_null()) {
            (true, _) => continue,
            (_, true) => writeln!(text, "{name:<9} {speed} {unit}/s until it is stopped"),
            _ => {
                let (distance, frames) = (number(&dash["distance"]), &dash["frames"]);
                writeln!(
                    text,
                    "{name:<9} {distance} {unit} in {frames} frames, at up to {speed} {unit}/s"
                )
            }
        };
    }
    _ = write!(text, "\n{:<16} {:>12} {:>14}", "with", "widest gap", "highest ledge");
    for row in report["reach"].as_array().into_iter().flatten() {
        let size = |key: &str| format!("{} {unit}", number(&row[key]));
        let name = row["with"].as_str().unwrap_or_default();
        _ = write!(text, "\n{name:<16} {:>12} {:>14}", size("widest_gap"), size("highest_ledge"));
    }
    text
}
