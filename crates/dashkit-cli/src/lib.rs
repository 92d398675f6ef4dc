//! The `dashkit` command, as a library.

mod commands;
mod context;
mod output;

use std::process::ExitCode;

use clap::Parser;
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

/// Runs the command with this process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    match command.run(&Context { files: Files::disk(), json }) {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::BadInput) => ExitCode::from(2),
        Err(error) => {
            output::error(error);
            ExitCode::from(2)
        }
    }
}
