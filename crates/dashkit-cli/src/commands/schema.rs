//! `dashkit schema`.

use dashkit::Error;

use crate::context::{Answer, Context};

/// Print a JSON Schema, with which an editor completes and explains each key
#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of file
    of: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Moveset,
    Level,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<Answer, Error> {
    let schema = match arguments.of {
        Kind::Moveset => context.registry.schema(),
        Kind::Level => dashkit_formats::level::schema(),
    };
    context.report(format!("{schema:#}"), schema)?;
    Ok(Answer::Yes)
}
