//! `dashkit check`.

mod file;
mod judge;
mod subject;

use std::collections::BTreeSet;
use std::path::PathBuf;

use dashkit::Error;
use file::CheckFile;
use judge::{Finding, Judge, Status, file_safe};
use serde_json::json;
use subject::Subject;

use crate::context::{Answer, Context};
use crate::options::MovesetOptions;
use crate::output;
use crate::search::MachineOptions;
use crate::search::amounts::Budget;

const EXAMPLE: &str = r#"An example file:
  moveset = "hero.toml"

  [[level]]
  file = "levels/cave.tmx"   # it must be beatable, unless `beatable = false`
  needs = ["dash"]           # no route without this ability
  no_faster_than = 200       # clock frames
  within = 600               # some route takes no longer
  forgiving = 2              # some route forgives mistiming by this many frames
  scripts = ["cave.tas"]     # these still reach the goal
  budget = "20M ticks"       # for each expectation"#;

/// Test what a project expects of its levels
///
/// Exits 1 if an expectation fails. One that says a route does not exist is `proved`, `held` (no
/// counterexample in the budget) or `failed`. Routes are saved, and tried first next time.
#[derive(clap::Args)]
#[command(after_long_help = EXAMPLE)]
pub struct Arguments {
    /// The file of expectations
    #[arg(default_value = "dashkit-check.toml")]
    file: PathBuf,
    /// Exit 1 also if an expectation only held
    #[arg(long)]
    strict: bool,
    /// Ticks for each expectation, in place of the file's, as in 100Mticks
    #[arg(long, value_name = "TICKS", value_parser = file::in_ticks)]
    budget: Option<u64>,
    #[command(flatten)]
    moveset: MovesetOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let file = CheckFile::read(&context.files, &arguments.file)?;
    // Everything is loaded first, so that a mistake in the file does not wait behind a search.
    let load = |entry| Subject::load(context, &file, entry, &arguments.moveset);
    let subjects = file.entries().iter().map(load).collect::<Result<Vec<Subject>, Error>>()?;
    let (folder, mut labels) = (file.routes(), BTreeSet::new());
    let (mut results, mut statuses) = (Vec::new(), Vec::new());
    for subject in &subjects {
        let plain = file_safe(&subject.name);
        let mut numbered =
            [plain.clone()].into_iter().chain((2..).map(|count| format!("{plain}-{count}")));
        let label = numbered.find(|label| labels.insert(label.clone())).unwrap_or_default();
        let options =
            arguments.machine.options(Budget::Ticks(arguments.budget.unwrap_or(subject.ticks)));
        let mut judge = Judge::new(context, subject, options, &folder, &label);
        for expectation in &subject.expectations {
            let Finding { status, detail, report, route, ticks } = judge.test(expectation)?;
            let phrase = subject.phrase(expectation);
            if !context.json {
                output::print(format!(
                    "{:<7} {}: {phrase}: {detail}",
                    status.name(),
                    subject.name
                ))?;
            }
            statuses.push(status);
            results.push(json!({
                "level": subject.name,
                "expectation": phrase,
                "status": status.name(),
                "detail": detail,
                "route": route.map(|path| path.display().to_string()),
                "clock_frames": report.as_ref().map(|report| report.clock_frames),
                "exact": report.map_or(subject.stage.unmodelled().next().is_none(), |report| report.is_exact()),
                "ticks": ticks,
            }));
        }
    }
    let counts = Status::ALL
        .map(|status| (status.name(), statuses.iter().filter(|s| **s == status).count()));
    let is_ok = !(statuses.contains(&Status::Failed)
        || arguments.strict && statuses.contains(&Status::Held));
    let mut json = json!({ "ok": is_ok });
    counts.iter().for_each(|(name, count)| json[name] = json!(count));
    json["results"] = results.into();
    context.report(counts.map(|(name, count)| format!("{count} {name}")).join(", "), json)?;
    Ok(if is_ok { Answer::Yes } else { Answer::No })
}
