//! `dashkit level info`, `dashkit level show` and `dashkit level schema`.

use std::path::{Path, PathBuf};

use dashkit::Error;
use dashkit::error::suggest;
use dashkit_formats::level::{self, COURSES, Course, Finding, Level, Stage};
use dashkit_formats::picture::Picture;
use serde_json::{Value, json};

use crate::context::{Answer, Context};
use crate::options::LevelOptions;
use crate::output;

/// The most lines that one list takes. `--json` has all of it.
const SHOWN: usize = 60;

/// Look into a level
#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Print what was understood of a level, and what was passed over
    Info {
        #[command(flatten)]
        level: LevelOptions,
        /// Draw the level to this .svg or .png file
        #[arg(long, value_name = "FILE")]
        picture: Option<PathBuf>,
    },
    /// Print a built-in course's level file, ready to edit
    Show {
        /// The course's name
        course: String,
        /// Print the script that finishes it instead
        #[arg(long)]
        script: bool,
    },
    /// Print the JSON Schema of level files, for an editor
    Schema,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    match arguments {
        Arguments::Info { level, picture } => {
            info(&level.open(context, None)?, picture.as_deref(), context)?;
        }
        Arguments::Show { course: name, script } => {
            let course = Course::named(&name).ok_or_else(|| {
                let remedy = suggest(&name, COURSES.iter().map(|course| course.name));
                Error::new(format!("there is no course `{name}`"), remedy)
            })?;
            let text = if script { course.script } else { course.level };
            context.report(text, json!({ "text": text }))?;
        }
        Arguments::Schema => output::print(format_args!("{:#}", level::schema()))?,
    }
    Ok(Answer::Yes)
}

fn info(level: &Level, picture: Option<&Path>, context: &Context) -> Result<(), Error> {
    context.check_outputs(&[picture])?;
    let stage = level.drawing();
    if let Some(path) = picture {
        let name = Path::new(level.name()).file_name().unwrap_or_default().to_string_lossy();
        Picture::new(&stage).title(&*name).save(path)?;
    }
    context.report(as_text(level, &stage), as_json(level, &stage))?;
    level.report().warnings.iter().for_each(output::warning);
    Ok(())
}

/// A point with as many numbers as the level has dimensions, each as short as reads back.
fn point(level: &Level, point: [f64; 3]) -> Vec<f64> {
    let short = |number: &f64| (*number as f32).to_string().parse().unwrap_or(*number);
    point[..if level.is_planar() { 2 } else { 3 }].iter().map(short).collect()
}

/// The least and greatest corners, in the level's coordinates.
fn extent(level: &Level, stage: &Stage) -> [Vec<f64>; 2] {
    let corners = [stage.bounds.min, stage.bounds.max];
    let [mut min, mut max] = corners.map(|corner| stage.units.to_level(corner.as_dvec3().into()));
    if level.is_planar() {
        std::mem::swap(&mut min[1], &mut max[1]);
    }
    [point(level, min), point(level, max)]
}

fn as_json(level: &Level, stage: &Stage) -> Value {
    let [min, max] = extent(level, stage);
    let rooms = level.rooms().iter().map(|room| json!({ "name": room.name, "rect": room.rect }));
    let report = level.report();
    json!({
        "level": level.name(),
        "format": level.format(),
        "dimensions": min.len(),
        "tile": level.tile(),
        "min": min,
        "max": max,
        "triangles": level.triangles(),
        "spawn": level.spawn().map(|spawn| point(level, spawn)),
        "spawns": Value::from_iter(level.spawns().map(|spawn| point(level, spawn))),
        "has_goal": level.has_goal(),
        "rooms": Value::from_iter(rooms),
        "understood": report.understood,
        "passed_over": report.passed_over,
        "unmodelled": level.unmodelled(),
        "warnings": report.warnings,
    })
}

fn as_text(level: &Level, stage: &Stage) -> String {
    let [min, max] = extent(level, stage);
    let spans = "xyz".chars().zip(min.iter().zip(&max));
    let spans: Vec<String> =
        spans.map(|(axis, (min, max))| format!("{axis} {min} to {max}")).collect();
    let (kind, units, place) = match level.tile() {
        Some(tile) => (format!("2D, {tile} px tiles"), "pixels, y down", "x,y"),
        None if level.triangles() == 0 => ("3D".into(), "metres, y up", "x,y,z"),
        None => (
            format!("3D, {}", output::count(level.triangles(), "triangle")),
            "metres, y up",
            "x,y,z",
        ),
    };
    let spawn = level.spawn().map_or(format!("none; give --spawn {place}"), |spawn| {
        point(level, spawn).iter().map(f64::to_string).collect::<Vec<_>>().join(",")
    });
    let goal = if level.has_goal() { "yes".into() } else { format!("none; give --goal {place}") };
    let mut lines = vec![
        format!("{}: {}, {kind}", level.name(), level.format()),
        format!("extent  {} ({units})", spans.join(", ")),
        format!("spawn   {spawn}"),
        format!("goal    {goal}"),
    ];
    let rooms = level.rooms().iter().filter(|room| !room.name.is_empty()).map(|room| {
        let [x, y, width, height] = room.rect;
        [room.name.clone(), format!("{width} x {height} at {x},{y}")]
    });
    let finding =
        |found: &Finding| [found.meaning.clone(), format!("{:>7}  {}", found.count, found.what)];
    lines.extend(table("Rooms", rooms.collect()));
    lines.extend(table("Understood", level.report().understood.iter().map(finding).collect()));
    lines.extend(table("Passed over", level.report().passed_over.iter().map(finding).collect()));
    // Names come from the file, and must not reach a terminal as commands.
    lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect()
}

fn table(heading: &str, rows: Vec<[String; 2]>) -> Vec<String> {
    let shown = &rows[..rows.len().min(SHOWN)];
    let Some(width) = shown.iter().map(|[first, _]| first.chars().count().min(60)).max() else {
        return Vec::new();
    };
    let mut lines = vec![String::new(), heading.into()];
    lines.extend(shown.iter().map(|[first, second]| format!("  {first:width$}  {second}")));
    if rows.len() > SHOWN {
        lines.push(format!("  and {} more, which --json lists", rows.len() - SHOWN));
    }
    lines
}
