//! Prints dashkit's benchmarks as Markdown tables.
//!
//! `cargo run --release -p dashkit-bench` runs them all; name some to run only those.

mod abilities;
mod grounds;
mod in_rapier;
mod precision;
mod scale;
mod timing;
mod walkers;
mod walking;

use std::process::ExitCode;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type Benchmark = (&'static str, fn() -> Outcome);

const BENCHMARKS: &[Benchmark] = &[
    ("walking", walking::run),
    ("harder", walking::run_on_harder_ground),
    ("levels", walking::run_on_real_levels),
    ("abilities", abilities::run),
    ("scale", scale::run),
    ("rapier", in_rapier::run),
    ("precision", precision::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("There is no benchmark `{unknown}`. Choose from: {}.", names.join(", "));
        return ExitCode::FAILURE;
    }
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so the times mean nothing. Add --release.");
    }
    for (name, run) in BENCHMARKS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            if let Err(error) = run() {
                eprintln!("{name}: {error}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}
