//! `dashkit demo`.

use std::path::PathBuf;

use dashkit::{Error, Outcome};
use dashkit_formats::files::unwritable;
use dashkit_formats::level::{COURSES, Level, Options};
use dashkit_formats::picture::{Picture, Track};
use dashkit_formats::play;
use dashkit_formats::script::Script;
use serde_json::json;

use crate::context::{Answer, Context};
use crate::options::MovesetOptions;
use crate::output;

/// Play every preset through its built-in course, and draw each run
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the pictures
    #[arg(long, value_name = "FOLDER", default_value = "dashkit-demo")]
    out: PathBuf,
}

pub fn run(Arguments { out }: Arguments, context: &Context) -> Result<Answer, Error> {
    std::fs::create_dir_all(&out).map_err(|error| unwritable(&out, &error))?;
    let (mut answer, mut results) = (Answer::Yes, Vec::new());
    for course in COURSES {
        let level = Level::read(&context.files, course.name, &Options::default())?;
        let moveset = MovesetOptions { moveset: Some(course.preset.into()), settings: Vec::new() };
        let (stage, mut game) = moveset.start(context, &level)?;
        let (script, mut track) = (Script::parse(course.name, course.script)?, Track::new(&game));
        let report = play::watch(&stage, &mut game, &script, |frame| track.record(frame))?;
        if report.outcome != Some(Outcome::Goal) {
            answer = Answer::No;
        }
        let picture = Picture::new(&stage)
            .title(moveset.title(&level))
            .subtitle(report.to_string())
            .track(&track);
        let paths = ["png", "svg"].map(|format| out.join(course.name).with_extension(format));
        paths.iter().try_for_each(|path| picture.save(path))?;
        if !context.json {
            output::print(format_args!(
                "{:<10} {:<48}  {}",
                course.name,
                report.to_string(),
                paths[0].display()
            ))?;
        }
        let mut result = report.to_json();
        result["course"] = course.name.into();
        result["moveset"] = course.preset.into();
        result["pictures"] = paths.iter().map(|path| path.to_string_lossy()).collect();
        results.push(result);
    }
    let text = format!(
        "\nThe pictures are in {}, as PNG and SVG. Try inputs of your own:\n  \
         dashkit run precision --inputs \"20R 12RJ 15RX\" --picture run.png",
        out.display()
    );
    context.report(text, json!({ "courses": results }))?;
    Ok(answer)
}
