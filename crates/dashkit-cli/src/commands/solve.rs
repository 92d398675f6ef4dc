//! `dashkit solve`, and the search that `dashkit optimize` shares with it.

use std::path::PathBuf;

use dashkit::{Error, Game};
use dashkit_formats::files::{Draft, write_atomically};
use dashkit_formats::level::Stage;
use dashkit_formats::picture::{Format, Picture};
use dashkit_solve::{Options, Slack, Solution, Solver, Verdict};
use serde_json::{Value, json};

use crate::context::{Answer, Context};
use crate::options::{LevelOptions, MovesetOptions};
use crate::output::{self, count};
use crate::search::{self, Meter, Replayed, SearchOptions, amounts};

/// Find the fastest route through a level
///
/// Finds a first route quickly, then faster ones until the budget ends or Ctrl-C is pressed.
/// Writes the best as a script and a picture. Exits 1 if there is none.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub level: LevelOptions,
    #[command(flatten)]
    pub moveset: MovesetOptions,
    /// Where to write the script [default: a new file, LEVEL-route.tas]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Where to draw the route, as .svg or .png [default: the script's name with .svg]
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Stop at any route
    #[arg(long)]
    first: bool,
    /// Find a route that still works when any one input change is up to N frames early or late
    #[arg(long, value_name = "N", default_value_t = 0)]
    forgiving: u32,
    #[command(flatten)]
    search: SearchOptions,
}

/// A script to improve on.
pub struct Given {
    /// Its `console load` line, or nothing.
    pub start: String,
    pub replayed: Replayed,
    pub inputs: Vec<dashkit::Input>,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let level = arguments.level.open(context, None)?;
    let (stage, game) = arguments.moveset.start(context, &level)?;
    arguments.search(context, &arguments.moveset.title(&level), &stage, &game, None)
}

impl Arguments {
    pub fn search(
        &self,
        context: &Context,
        title: &str,
        stage: &Stage,
        game: &Game,
        given: Option<Given>,
    ) -> Result<Answer, Error> {
        let (out, picture) = self.outputs(context)?;
        let good_enough = if self.first { u32::MAX } else { 0 };
        let options = Options {
            good_enough,
            forgiving: self.forgiving,
            ..self.search.options(&game.moveset)?
        };
        let meter = Meter::start(self.search.budget).interruptible();
        let mut solver = Solver::new(game, options)?;
        if given.as_ref().is_some_and(|given| !solver.suggest(given.inputs.iter().copied())) {
            output::warning(
                "the script uses an ability that is ruled out, so the search starts afresh",
            );
        } else if given.is_some() && solver.best().is_none() {
            output::warning("the script does not forgive that much, so the route may be slower");
        }
        let status = |solver: &Solver| match solver.best() {
            Some(best) => format!("best so far: {}", count(best.clock_frames.into(), "frame")),
            None => "no route yet".into(),
        };
        while solver.advance(search::SLICE) && meter.allows(solver.ticks(), || status(&solver)) {}
        let solution = solver.finish();
        let seconds = meter.stop().as_secs_f64();

        let start = given.as_ref().map_or("", |given| &given.start);
        let shown = solution.route.as_ref().or(solution.nearest.as_ref().map(|near| &near.route));
        let replayed = shown.map(|route| Replayed::new(stage, game, start, route)).transpose()?;
        let (mut lines, mut json) = describe(&solution, stage, self.forgiving);
        if let (Some(replayed), Some(_)) = (&replayed, &solution.route) {
            replayed.report.caveats.iter().for_each(output::warning);
            write_atomically(&out, replayed.script(title))?;
            lines.insert(0, format!("solved: {}", replayed.report));
            (json["exact"], json["caveats"]) =
                (replayed.report.is_exact().into(), json!(replayed.report.caveats));
            json["script"] = out.display().to_string().into();
        } else if let Some(warning) = search::unmodelled_warning(stage) {
            output::warning(&warning);
            (json["exact"], json["caveats"]) = (false.into(), json!([warning]));
        }
        if let Some(Given { replayed: Replayed { report, .. }, .. }) = &given {
            lines.push(format!("given     {report}"));
            json["given_clock_frames"] = report.clock_frames.into();
        }
        lines.push(format!("search    {} in {seconds:.2} s", amounts::ticks(solution.ticks)));
        lines.extend(solution.route.as_ref().map(|_| format!("script    {}", out.display())));
        if let (Some(path), Some(replayed)) = (&picture, &replayed) {
            let drawn = Picture::new(stage).title(title).subtitle(&lines[0]).track(&replayed.track);
            let both = given
                .iter()
                .fold(drawn, |drawn, given| drawn.other_track("given", &given.replayed.track));
            both.save(path)?;
            lines.push(format!("picture   {}", path.display()));
            json["picture"] = path.display().to_string().into();
        }
        json["seconds"] = seconds.into();
        context.report(lines.join("\n"), json)?;
        Ok(if solution.route.is_some() { Answer::Yes } else { Answer::No })
    }

    /// The script's path and the picture's, once it is known that they can be written.
    fn outputs(&self, context: &Context) -> Result<(PathBuf, Option<PathBuf>), Error> {
        let fresh = || search::fresh_name(&self.level.level, "route", &[".tas", ".svg"]);
        let out = self.out.clone().unwrap_or_else(fresh);
        let is_device = out.exists() && !out.is_file();
        let picture =
            self.picture.clone().or_else(|| (!is_device).then(|| out.with_extension("svg")));
        context.check_outputs(&[Some(&out), picture.as_deref()])?;
        picture.as_deref().map(Format::of).transpose()?;
        for path in [&out].into_iter().chain(&picture) {
            Draft::create(path)?;
        }
        Ok((out, picture))
    }
}

/// What a search established. A route's own heading is left to the caller, who has replayed it.
fn describe(solution: &Solution, stage: &Stage, forgiving: u32) -> (Vec<String>, Value) {
    let (length, unit) = (|length| search::level_length(stage, length), search::unit(stage));
    let route = solution.route.as_ref();
    let mut json = json!({
        "verdict": "exhausted",
        "frames": route.map(|route| route.frames),
        "clock_frames": route.map(|route| route.clock_frames),
        "seconds": null,
        "ticks": solution.ticks,
        "slack": solution.slack.map(|slack| slack.frames),
    });
    let mut lines = Vec::new();
    match solution.verdict {
        Verdict::Solved => json["verdict"] = "solved".into(),
        Verdict::WalledOff => {
            lines.push("exhausted: solid geometry walls the goal off, whatever the inputs".into());
            json["proved"] = stage.unmodelled().next().is_none().into();
            json["resolution"] = json!({ "position": 0, "velocity": 0 });
        }
        Verdict::Exhausted(resolution) => {
            let (position, velocity) = (length(resolution.position), length(resolution.velocity));
            lines.push(format!("exhausted: no route with states merged to {position} {unit} and {velocity} {unit}/s; a finer one may exist"));
            json["proved"] = false.into();
            json["resolution"] =
                json!({ "position": position, "velocity": velocity, "states": resolution.states });
        }
        Verdict::OutOfBudget => {
            lines.push("out of budget: no route was found, and one may still exist".into());
            json["verdict"] = "out_of_budget".into();
        }
    }
    lines.extend(solution.slack.map(|slack| format!("slack     {}", describe_slack(slack))));
    if let Some(near) = &solution.nearest {
        let end = near
            .route
            .path
            .last()
            .map(|feet| search::level_point(stage, *feet))
            .unwrap_or_default();
        let (distance, frames) = (length(near.distance), near.route.frames);
        lines.push(if near.finishes {
            format!(
                "nearest   a route of {frames} frames, which does not forgive {}",
                count(forgiving.into(), "frame")
            )
        } else {
            format!("nearest   {distance} {unit} from the goal, at {end:?} on frame {frames}")
        });
        json["nearest"] = json!({ "distance": distance, "position": end, "frames": frames });
    }
    (lines, json)
}

fn describe_slack(Slack { frames, tightest }: Slack) -> String {
    match (frames, tightest) {
        (0, Some(at)) => format!(
            "none: frame-perfect, first on frame {at}; --forgiving N looks for an easier route"
        ),
        (_, Some(at)) => {
            format!("{} early or late, tightest on frame {at}", count(frames.into(), "frame"))
        }
        (_, None) => format!("at least {frames} frames early or late"),
    }
}
