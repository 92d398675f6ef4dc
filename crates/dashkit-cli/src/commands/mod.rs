//! The subcommands, a file each. Each has `Arguments`, whose doc comment is its help, and `run`.

mod script;

use dashkit::Error;

use crate::context::{Answer, Context};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Script(script::Arguments),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Answer, Error> {
        match self {
            Self::Script(arguments) => script::run(arguments, context),
        }
    }
}
