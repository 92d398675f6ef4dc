//! The subcommands, a file each. Each has `Arguments`, whose doc comment is its help, and `run`.

mod compare;
mod demo;
mod level;
mod moveset;
mod run;
mod script;

use dashkit::Error;

use crate::context::{Answer, Context};

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Arguments),
    Run(run::Arguments),
    #[command(subcommand)]
    Moveset(moveset::Arguments),
    #[command(subcommand)]
    Level(level::Arguments),
    #[command(subcommand)]
    Script(script::Arguments),
    Compare(compare::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer, Error> {
        match self {
            Self::Demo(arguments) => demo::run(arguments, context),
            Self::Run(arguments) => run::run(arguments, context),
            Self::Moveset(arguments) => moveset::run(arguments, context),
            Self::Level(arguments) => level::run(arguments, context),
            Self::Script(arguments) => script::run(arguments, context),
            Self::Compare(arguments) => compare::run(arguments, context),
        }
    }
}
