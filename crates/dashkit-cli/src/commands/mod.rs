//! The subcommands, a file each. Each has `Arguments`, whose doc comment is its help, and `run`.

mod check;
mod compare;
mod demo;
mod level;
mod measure;
mod moveset;
mod optimize;
mod reach;
mod run;
mod schema;
mod script;
mod solve;

use dashkit::Error;

use crate::context::{Answer, Context};

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Arguments),
    Run(run::Arguments),
    Measure(measure::Arguments),
    #[command(subcommand)]
    Moveset(moveset::Arguments),
    #[command(subcommand)]
    Level(level::Arguments),
    #[command(subcommand)]
    Script(script::Arguments),
    Compare(compare::Arguments),
    Schema(schema::Arguments),
    Solve(solve::Arguments),
    Optimize(optimize::Arguments),
    Reach(reach::Arguments),
    Check(check::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer, Error> {
        match self {
            Self::Demo(arguments) => demo::run(arguments, context),
            Self::Run(arguments) => run::run(arguments, context),
            Self::Measure(arguments) => measure::run(arguments, context),
            Self::Schema(arguments) => schema::run(arguments, context),
            Self::Moveset(arguments) => moveset::run(arguments, context),
            Self::Level(arguments) => level::run(arguments, context),
            Self::Script(arguments) => script::run(arguments, context),
            Self::Compare(arguments) => compare::run(arguments, context),
            Self::Solve(arguments) => solve::run(arguments, context),
            Self::Optimize(arguments) => optimize::run(arguments, context),
            Self::Reach(arguments) => reach::run(arguments, context),
            Self::Check(arguments) => check::run(arguments, context),
        }
    }
}
