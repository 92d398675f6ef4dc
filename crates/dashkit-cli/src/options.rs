//! The options that several subcommands share.

use std::path::PathBuf;

use dashkit::{Error, Game, Moveset};
use dashkit_formats::level::{self, Level, Stage};
use dashkit_formats::script::Script;
use dashkit_formats::{moveset, play};

use crate::context::Context;
use crate::output;

/// A level, and where to start and finish in it.
#[derive(clap::Args, Clone)]
pub struct LevelOptions {
    /// A built-in course, or a .toml, .tmx, .ldtk, .bin, .gltf, .glb or .obj file
    pub level: PathBuf,
    /// Start in this room
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    pub room: Option<String>,
    /// Start with the feet here
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_parser = point)]
    pub spawn: Option<Point>,
    /// Finish on coming within half the body's height of this point
    #[arg(long, value_name = "X,Y[,Z]", allow_hyphen_values = true, value_parser = point)]
    pub goal: Option<Point>,
}

/// Two or three numbers. The alias keeps clap from taking each as a value of its own.
pub type Point = Vec<f64>;

fn point(text: &str) -> Result<Point, &'static str> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    let numbers = numbers.collect::<Option<Point>>().filter(|all| matches!(all.len(), 2 | 3));
    numbers.ok_or("write x,y or x,y,z, as in 19,144")
}

impl LevelOptions {
    pub fn options(&self) -> level::Options {
        let Self { room, spawn, goal, .. } = self.clone();
        level::Options { room, spawn, goal, ..level::Options::default() }
    }

    /// Reads the level. With a script, its `console load` may choose the room and the spawn.
    pub fn open(&self, context: &Context, script: Option<&Script>) -> Result<Level, Error> {
        match script {
            Some(script) => play::open_level(&context.files, &self.level, &self.options(), script),
            None => Level::read(&context.files, &self.level, &self.options()),
        }
    }
}

/// A moveset, and changes to it.
#[derive(clap::Args, Clone, Default)]
pub struct MovesetOptions {
    /// A preset or a moveset file [default: the level's preset; else precision, or parkour in 3D]
    #[arg(short, long, value_name = "NAME_OR_FILE")]
    pub moveset: Option<PathBuf>,
    /// Change one of the moveset's settings, as in dash.speed=300
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
}

impl MovesetOptions {
    /// The name or path that was given, or else the preset that suits the level.
    pub fn name(&self, level: Option<&Level>) -> PathBuf {
        self.moveset.clone().unwrap_or_else(|| level.map_or("precision", moveset::suited_to).into())
    }

    pub fn load(&self, context: &Context, level: Option<&Level>) -> Result<Moveset, Error> {
        moveset::read(&context.registry, &context.files, self.name(level), &self.settings)
    }

    /// Builds `level` for the moveset, printing the level's warnings.
    pub fn start(&self, context: &Context, level: &Level) -> Result<(Stage, Game), Error> {
        level.report().warnings.iter().for_each(output::warning);
        let moveset = self.load(context, Some(level))?;
        let stage = level.stage(&moveset)?;
        let game = stage.game(moveset)?;
        Ok((stage, game))
    }

    /// A heading for a picture, such as `cave.toml · superdash`.
    pub fn title(&self, level: &Level) -> String {
        let [level, moveset] = [level.name().into(), self.name(Some(level))]
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        if level == moveset { level } else { format!("{level} · {moveset}") }
    }
}

/// A script from a file or from the command line.
#[derive(clap::Args, Clone)]
pub struct ScriptOptions {
    /// A script in the CelesteTAS format
    pub script: Option<PathBuf>,
    /// Script lines separated by spaces, as in "5RZ 1RDJ 8R 1RJ"
    #[arg(long, value_name = "LINES", conflicts_with = "script", allow_hyphen_values = true)]
    pub inputs: Option<String>,
}

impl ScriptOptions {
    /// Reads the script, if one was given, and prints its warnings.
    pub fn load(&self, context: &Context) -> Result<Option<Script>, Error> {
        let script = match (&self.script, &self.inputs) {
            (Some(path), _) => Script::open(&context.files, path)?,
            (None, Some(lines)) => Script::inline(lines)?,
            (None, None) => return Ok(None),
        };
        script.warnings().for_each(output::warning);
        Ok(Some(script))
    }
}
