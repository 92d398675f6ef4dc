//! Tests one expectation, with the saved routes first.

use std::path::{Path, PathBuf};

use dashkit::{Error, Input, Outcome};
use dashkit_formats::files::{unwritable, write_atomically};
use dashkit_formats::play::{self, Report};
use dashkit_formats::script::Script;
use dashkit_solve::{Options, Solver, Verdict};

use super::subject::{Expectation, Subject};
use crate::context::Context;
use crate::output;
use crate::search::amounts::{self, Budget};
use crate::search::{self, Meter, Replayed};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// A route shows that it is so.
    Passed,
    Proved,
    /// No counterexample was found in the budget.
    Held,
    Failed,
}

impl Status {
    pub const ALL: [Self; 4] = [Self::Passed, Self::Proved, Self::Held, Self::Failed];

    pub fn name(self) -> &'static str {
        ["passed", "proved", "held", "failed"][self as usize]
    }
}

pub struct Finding {
    pub status: Status,
    pub detail: String,
    /// The run that decided it.
    pub report: Option<Report>,
    /// Where that run is saved.
    pub route: Option<PathBuf>,
    pub ticks: u64,
}

pub struct Judge<'a> {
    subject: &'a Subject,
    options: Options,
    /// The saved routes' folder, and the start of each of their names.
    folder: &'a Path,
    label: &'a str,
    /// The routes that are known for this level, each with its file if it is a saved one.
    known: Vec<(Option<PathBuf>, Vec<Input>)>,
}

impl<'a> Judge<'a> {
    pub fn new(
        context: &Context,
        subject: &'a Subject,
        options: Options,
        folder: &'a Path,
        label: &'a str,
    ) -> Self {
        let mut judge = Self { subject, options, folder, label, known: Vec::new() };
        let inputs = |script: &Script| Ok(script.inputs()?.take(Solver::LONGEST_ROUTE).collect());
        for expectation in &subject.expectations {
            let path = judge.path(expectation);
            if let Expectation::Finishes(_, script) = expectation {
                judge.known.extend(inputs(script).ok().map(|inputs| (None, inputs)));
            } else if path.exists() {
                match Script::open(&context.files, &path).and_then(|script| inputs(&script)) {
                    Ok(inputs) => judge.known.push((Some(path), inputs)),
                    Err(Error { problem, .. }) => {
                        output::warning(format!("{}: not used: {problem}", path.display()))
                    }
                }
            }
        }
        judge
    }

    fn path(&self, expectation: &Expectation) -> PathBuf {
        let kind = match expectation {
            Expectation::Within(_) => "within".into(),
            Expectation::Forgiving(_) => "forgiving".into(),
            Expectation::NoFasterThan(_) => "faster".into(),
            Expectation::Needs(id) => {
                format!("without-{}", file_safe(self.subject.game.moveset.name_of(*id)))
            }
            Expectation::Beatable | Expectation::Unbeatable | Expectation::Finishes(..) => {
                "route".into()
            }
        };
        self.folder.join(format!("{}.{kind}.tas", self.label))
    }

    pub fn test(&mut self, expectation: &Expectation) -> Result<Finding, Error> {
        let Subject { stage, game, .. } = self.subject;
        let (mut game, mut options) =
            (game.clone(), Options { good_enough: u32::MAX, ..self.options.clone() });
        match *expectation {
            Expectation::Finishes(_, ref script) => {
                let (status, detail, report) = match play::play(stage, &mut game, script) {
                    Ok(report) if report.outcome == Some(Outcome::Goal) => {
                        (Status::Passed, report.to_string(), Some(report))
                    }
                    Ok(report) => (Status::Failed, report.to_string(), Some(report)),
                    Err(error) => (Status::Failed, error.problem, None),
                };
                return Ok(Finding { status, detail, report, route: None, ticks: 0 });
            }
            Expectation::Beatable | Expectation::Unbeatable => {}
            Expectation::Within(most) => options.good_enough = most,
            Expectation::Forgiving(slack) => options.forgiving = slack,
            Expectation::Needs(id) => game.state.set_locked(id, true),
            Expectation::NoFasterThan(least) => options.good_enough = least.saturating_sub(1),
        }
        let wants_route = matches!(
            expectation,
            Expectation::Beatable | Expectation::Within(_) | Expectation::Forgiving(_)
        );
        let (path, enough) = (self.path(expectation), options.good_enough);
        let meter = Meter::start(Budget::Ticks(options.ticks.unwrap_or(u64::MAX)));
        let mut solver = Solver::new(&game, options)?;
        let is_met =
            |solver: &Solver| solver.best().is_some_and(|best| best.clock_frames <= enough);
        // Its own saved route comes first. While that works it stays as it is, to keep diffs quiet.
        self.known.sort_by_key(|(file, _)| file.as_ref() != Some(&path));
        let reused = self
            .known
            .iter()
            .find(|(_, inputs)| solver.suggest(inputs.iter().copied()) && is_met(&solver));
        let is_saved = reused.is_some_and(|(file, _)| file.as_ref() == Some(&path));
        let status = || format!("{}: {}", self.subject.name, self.subject.phrase(expectation));
        while solver.advance(search::SLICE) && meter.allows(solver.ticks(), status) {}
        meter.stop();

        let solution = solver.finish();
        let (ticks, spent) = (solution.ticks, amounts::ticks(solution.ticks));
        let route = if is_saved { solver.best() } else { solution.route.as_ref() };
        if let Some(route) = route.filter(|route| route.clock_frames <= enough) {
            let replayed = Replayed::new(stage, &game, "", route)?;
            if !is_saved {
                std::fs::create_dir_all(self.folder)
                    .map_err(|error| unwritable(self.folder, &error))?;
                let kind = if wants_route { "" } else { "a counterexample to " };
                write_atomically(&path, replayed.script(&format!("{kind}{}", status())))?;
                self.known.push((None, route.inputs.clone()));
            }
            let status = if wants_route { Status::Passed } else { Status::Failed };
            let detail = format!("{} {}", path.display(), replayed.report);
            return Ok(Finding {
                status,
                detail,
                report: Some(replayed.report),
                route: Some(path),
                ticks,
            });
        }
        let is_proof =
            solution.verdict == Verdict::WalledOff && stage.unmodelled().next().is_none();
        let detail = match (route, &solution.nearest) {
            _ if is_proof => "solid geometry walls the goal off".into(),
            (Some(route), _) => {
                format!("the best route found in {spent} takes {} clock frames", route.clock_frames)
            }
            (_, Some(near)) if !near.finishes => {
                let (distance, unit) =
                    (search::level_length(stage, near.distance), search::unit(stage));
                format!(
                    "no route found in {spent}; the nearest approach is {distance} {unit} short"
                )
            }
            _ => format!("no such route found in {spent}"),
        };
        let status = match (wants_route, is_proof) {
            (true, _) => Status::Failed,
            (false, true) => Status::Proved,
            (false, false) => Status::Held,
        };
        Ok(Finding { status, detail, report: None, route: None, ticks })
    }
}

/// A name that any file system takes, and that none takes for another.
pub fn file_safe(name: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    name.to_lowercase().chars().take(48).map(safe).collect()
}
