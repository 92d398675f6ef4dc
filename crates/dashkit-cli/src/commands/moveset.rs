//! `dashkit moveset show` and `dashkit moveset list`.

use std::path::PathBuf;

use dashkit::moveset::PRESETS;
use dashkit::{Error, MoverKind};
use serde_json::json;

use crate::context::{Answer, Context};
use crate::options::MovesetOptions;

/// Print or list movesets
#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Print a moveset as full, commented TOML, ready to edit
    Show {
        /// A preset or a moveset file
        #[arg(
            value_name = "NAME",
            required_unless_present = "moveset",
            conflicts_with = "moveset"
        )]
        name: Option<PathBuf>,
        #[command(flatten)]
        options: MovesetOptions,
    },
    /// List the presets
    List,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    match arguments {
        Arguments::Show { name, mut options } => {
            options.moveset = name.or(options.moveset);
            let moveset = options.load(context, None)?;
            context.report(moveset.to_toml(), moveset.values().clone())?;
        }
        Arguments::List => list(context)?,
    }
    Ok(Answer::Yes)
}

fn list(context: &Context) -> Result<(), Error> {
    let (mut lines, mut presets) = (Vec::new(), Vec::new());
    for (name, _) in PRESETS {
        let moveset = context.registry.preset(name, &[""; 0])?;
        let (mover, units) = match moveset.mover() {
            MoverKind::Pixel => ("pixel", "px"),
            MoverKind::Swept => ("swept", "m"),
        };
        let dimensions = if moveset.is_planar() { 2 } else { 3 };
        let about = moveset.values()["description"].as_str().unwrap_or("");
        lines.push(format!("{name:<10} {dimensions}D  {mover} mover  {about}"));
        presets.push(json!({ "name": name, "dimensions": dimensions, "mover": mover, "units": units, "about": about }));
    }
    context.report(lines.join("\n"), json!({ "presets": presets }))
}
