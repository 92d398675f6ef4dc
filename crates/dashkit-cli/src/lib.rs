//! The `dashkit` command, as a library, so that a game can give it abilities of its own.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     // Add each of the game's abilities with `.with::<Grapple>("grapple")`.
//!     let registry = dashkit::Registry::default();
//!     dashkit_cli::main(registry)
//! }
//! ```

mod commands;
mod context;
mod options;
mod output;
mod search;

use std::process::ExitCode;

use clap::Parser;
use dashkit::Registry;
use dashkit_formats::files::Files;

use crate::context::{Answer, Context};

/// Plays, measures and solves character movement.
#[derive(Parser)]
#[command(name = "dashkit", version)]
#[command(after_help = "Exit status: 0 done, 1 the answer is no, 2 bad input or usage.")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    /// Print the result as JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

/// Runs the command with this process's arguments. Movesets may use any ability in `registry`.
pub fn main(registry: Registry) -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    match command.run(&Context { registry, files: Files::disk(), json }) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::BadInput) => ExitCode::from(2),
        Err(error) => {
            output::error(error);
            ExitCode::from(2)
        }
    }
}
