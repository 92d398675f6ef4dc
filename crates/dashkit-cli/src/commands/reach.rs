//! `dashkit reach`.

use std::path::{Path, PathBuf};

use dashkit::math::Aabb;
use dashkit::{AbilityId, Error, Game, Moveset, Vec3};
use dashkit_formats::files::Draft;
use dashkit_formats::level::Stage;
use dashkit_formats::picture::{Format, Picture};
use dashkit_formats::script;
use dashkit_solve::{Means, Place, Reach, Requirements};
use serde_json::{Value, json};

use crate::context::{Answer, Context};
use crate::options::{LevelOptions, MovesetOptions};
use crate::output::{self, count};
use crate::search::{self, Meter, Replayed, SearchOptions, amounts};

/// The picture of times has this many colours.
const BANDS: u32 = 6;

/// Map where the character can get to, how soon, and with which abilities
///
/// If the level has a goal, also finds the smallest sets of abilities that reach it.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelOptions,
    #[command(flatten)]
    moveset: MovesetOptions,
    /// Where to draw what each ability adds, as .svg or .png [default: a new file, LEVEL-reach.svg]
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Where to draw how soon each place is reached [default: the picture's name with -times]
    #[arg(long, value_name = "FILE")]
    times: Option<PathBuf>,
    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let level = arguments.level.open(context, None)?;
    let (stage, game) = arguments.moveset.start(context, &level)?;
    let fresh = || search::fresh_name(&arguments.level.level, "reach", &[".svg", "-times.svg"]);
    let picture = arguments.picture.unwrap_or_else(fresh);
    let times = arguments.times.unwrap_or_else(|| with_times(&picture));
    context.check_outputs(&[Some(&picture), Some(&times)])?;
    for path in [&picture, &times] {
        Format::of(path)?;
        Draft::create(path)?;
    }
    let mut reach = Reach::new(&game, arguments.search.options(&game.moveset)?)?;
    let meter = Meter::start(arguments.search.budget).interruptible();
    while reach.advance(search::SLICE)
        && meter.allows(reach.ticks(), || amounts::ticks(reach.ticks()))
    {}
    let (places, requirements) = (reach.places(), reach.requirements());
    let seconds = meter.stop().as_secs_f64();
    search::unmodelled_warning(&stage).iter().for_each(output::warning);

    let by_means = by_means(&game.moveset, &places);
    let title = arguments.moveset.title(&level);
    let draw = |picture: Picture, groups: &[Group], path: &Path| {
        let cell = |place: &&Place| Aabb::around(place.position, Vec3::splat(reach.cell() * 0.5));
        let shown = groups.iter().filter(|(_, places)| !places.is_empty());
        shown
            .fold(picture, |picture, (name, places)| picture.region(name, places.iter().map(cell)))
            .save(path)
    };
    let blank = |subtitle: &str| Picture::new(&stage).title(&title).subtitle(subtitle);
    draw(blank("where the feet can get to, and what that takes"), &by_means, &picture)?;
    draw(
        blank("how soon the feet can get there, in clock frames").ordered(),
        &by_time(&places),
        &times,
    )?;

    let (cell, unit) = (search::level_length(&stage, reach.cell()), search::unit(&stage));
    let mut lines =
        vec![format!("reached {} of {cell} {unit}", count(places.len() as u64, "cell"))];
    lines.extend(by_means.iter().map(|(name, places)| format!("{:>9}  {name}", places.len())));
    let goal =
        requirements.map(|found| describe_goal(&found, &stage, &game, &mut lines)).transpose()?;
    lines.push(format!("search    {} in {seconds:.2} s", amounts::ticks(reach.ticks())));
    lines.push(format!("pictures  {}, {}", picture.display(), times.display()));
    let listed = |Place { position, clock_frames, means }: &Place| {
        let takes = match means {
            Means::Plain => json!("plain"),
            Means::AnyOf(abilities) => json!(names(&game.moveset, abilities)),
            Means::Several => json!("several"),
        };
        json!({ "position": search::level_point(&stage, *position), "clock_frames": clock_frames, "takes": takes })
    };
    let adds = |(id, name)| {
        (String::from(name), json!(places.iter().filter(|place| is_added_by(place, id)).count()))
    };
    let json = json!({
        "cell": cell,
        "reached": places.len(),
        "adds": serde_json::Map::from_iter(extras(&game.moveset).map(adds)),
        "goal": goal,
        "ticks": reach.ticks(),
        "seconds": seconds,
        "places": Value::from_iter(places.iter().filter(|_| context.json).map(listed)),
    });
    context.report(lines.join("\n"), json)?;
    Ok(Answer::Yes)
}

fn with_times(picture: &Path) -> PathBuf {
    let [stem, ending] =
        [picture.file_stem(), picture.extension()].map(|part| part.unwrap_or_default().display());
    picture.with_file_name(format!("{stem}-times.{ending}"))
}

type Group<'a> = (String, Vec<&'a Place>);

fn extras(moveset: &Moveset) -> impl Iterator<Item = (AbilityId, &str)> {
    moveset.abilities().filter(|(id, _)| *id != AbilityId::JUMP)
}

fn is_added_by(place: &Place, ability: AbilityId) -> bool {
    matches!(&place.means, Means::AnyOf(abilities) if abilities.contains(&ability))
}

fn names<'a>(moveset: &'a Moveset, abilities: &[AbilityId]) -> Vec<&'a str> {
    abilities.iter().map(|id| moveset.name_of(*id)).collect()
}

/// The smaller additions come first, so that in a picture the larger do not hide them.
fn by_means<'a>(moveset: &Moveset, places: &'a [Place]) -> Vec<Group<'a>> {
    let taking = |means: Means| places.iter().filter(|place| place.means == means).collect();
    let added = |(id, name)| {
        (format!("more with {name}"), places.iter().filter(|p| is_added_by(p, id)).collect())
    };
    let mut groups: Vec<Group> = extras(moveset).map(added).collect();
    groups.sort_by_key(|(_, places)| places.len());
    groups.insert(0, ("by running and jumping".into(), taking(Means::Plain)));
    groups.push(("more with several abilities together".into(), taking(Means::Several)));
    groups
}

fn by_time(places: &[Place]) -> Vec<Group<'_>> {
    let mut times = Vec::from_iter(places.iter().map(|place| place.clock_frames));
    times.sort_unstable();
    // The last few are often far later than the rest.
    let late = times.get(times.len() * 19 / 20).copied().unwrap_or(0);
    let width = late.div_ceil(BANDS).next_multiple_of(10).max(10);
    let band = |band: u32| {
        let name =
            if band + 1 < BANDS { format!("under {}", (band + 1) * width) } else { "later".into() };
        (
            name,
            places
                .iter()
                .filter(|place| (place.clock_frames / width).min(BANDS - 1) == band)
                .collect(),
        )
    };
    (0..BANDS).map(band).collect()
}

fn describe_goal(
    found: &Requirements,
    stage: &Stage,
    game: &Game,
    lines: &mut Vec<String>,
) -> Result<Value, Error> {
    let Requirements { smallest, ticks_each } = found;
    lines.push(
        if smallest.is_empty() {
            "no route to the goal was found"
        } else {
            "the goal is reached with only"
        }
        .into(),
    );
    let mut sets = Vec::new();
    for set in smallest {
        let mut game = game.clone();
        let others =
            game.moveset.abilities().map(|(id, _)| id).filter(|id| !set.abilities.contains(id));
        others.for_each(|id| game.state.set_locked(id, true));
        let (report, names) = (
            Replayed::new(stage, &game, "", &set.route)?.report,
            names(&game.moveset, &set.abilities),
        );
        let listed = if names.is_empty() { "running".into() } else { names.join(" + ") };
        lines.push(format!("  {listed}{}", if report.is_exact() { "" } else { " (not exact)" }));
        let inputs = script::write(set.route.inputs.iter().copied());
        sets.push(json!({ "abilities": names, "clock_frames": report.clock_frames, "exact": report.is_exact(), "script": inputs }));
    }
    lines.push(match ticks_each {
        0 => "the budget ended before every other set was tried".into(),
        _ => format!("no other set gave a route in {} each", amounts::ticks(*ticks_each)),
    });
    Ok(json!({ "smallest_sets": sets, "ticks_each": ticks_each }))
}
