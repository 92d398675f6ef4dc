//! What the searching subcommands share: their options, the clock, the progress bar and Ctrl-C.

pub mod amounts;
mod replay;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use amounts::Budget;
use dashkit::error::suggest;
use dashkit::{AbilityId, Error, Moveset, Vec3};
use dashkit_formats::level::Stage;
use dashkit_solve::Options;
use indicatif::{ProgressBar, ProgressStyle};
pub use replay::Replayed;

/// Ticks between looks at the clock.
pub const SLICE: u64 = 20_000;
const MOST_THREADS: i64 = 512;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// How much of the machine to use.
#[derive(clap::Args, Clone)]
pub struct MachineOptions {
    /// Another seed gives another search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to search on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// The most memory that the search may hold
    #[arg(long, value_name = "SIZE", default_value = "2GB", value_parser = amounts::bytes)]
    memory: u64,
}

impl MachineOptions {
    pub fn options(&self, budget: Budget) -> Options {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.map_or_else(cores, usize::from);
        let options =
            Options { seed: self.seed, threads, memory: self.memory, ..Options::default() };
        match budget {
            Budget::Ticks(ticks) => Options { ticks: Some(ticks), ..options },
            // Only a budget in ticks promises the same result on every machine.
            Budget::Time(_) => Options { lanes: options.lanes.max(threads * 2), ..options },
        }
    }
}

/// How long to search, and with which abilities.
#[derive(clap::Args, Clone)]
pub struct SearchOptions {
    /// A time, as in 10s or 2min; or ticks, as in 20Mticks, for the same result on any machine
    #[arg(long, value_name = "AMOUNT", default_value = "10s", value_parser = amounts::budget)]
    pub budget: Budget,
    /// Do not use this ability. Repeat it, or list several with commas
    #[arg(long, value_name = "ABILITY", value_delimiter = ',')]
    pub without: Vec<String>,
    #[command(flatten)]
    machine: MachineOptions,
}

impl SearchOptions {
    pub fn options(&self, moveset: &Moveset) -> Result<Options, Error> {
        let without = self.without.iter().map(|name| ability(moveset, name));
        let without =
            without.collect::<Result<_, _>>().map_err(|error| error.in_file("--without"))?;
        Ok(Options { without, ..self.machine.options(self.budget) })
    }
}

pub fn ability(moveset: &Moveset, name: &str) -> Result<AbilityId, Error> {
    moveset.ability(name.trim()).ok_or_else(|| {
        let remedy = suggest(name, moveset.abilities().map(|(_, name)| name));
        Error::new(format!("the moveset has no ability `{name}`"), remedy)
    })
}

/// Spends a budget, and shows on a terminal how much of it is gone.
pub struct Meter {
    budget: Budget,
    started: Instant,
    bar: ProgressBar,
}

impl Meter {
    const STEPS: u64 = 1000;

    pub fn start(budget: Budget) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {elapsed:>3} {wide_msg}");
        let bar = ProgressBar::new(Self::STEPS)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { budget, started: Instant::now(), bar }
    }

    /// From now on Ctrl-C ends the budget and not the process, until it is pressed again.
    #[must_use]
    pub fn interruptible(self) -> Self {
        _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        self
    }

    /// Shows the progress, and returns whether to go on. The search itself counts its ticks.
    pub fn allows(&self, ticks: u64, status: impl FnOnce() -> String) -> bool {
        let (gone, is_over) = match self.budget {
            Budget::Time(time) => {
                (self.started.elapsed().div_duration_f64(time), self.started.elapsed() >= time)
            }
            Budget::Ticks(all) => (ticks as f64 / all as f64, false),
        };
        if !self.bar.is_hidden() {
            self.bar.set_position((gone * Self::STEPS as f64) as u64);
            self.bar.set_message(status());
        }
        !is_over && !INTERRUPTED.load(Ordering::Relaxed)
    }

    /// Takes the bar away, and gives the time taken so far.
    pub fn stop(&self) -> Duration {
        self.bar.finish_and_clear();
        self.started.elapsed()
    }
}

/// A name in this folder for a result about `level`, under which none of `endings` exists yet.
pub fn fresh_name(level: &Path, what: &str, endings: &[&str]) -> PathBuf {
    let stem = level.file_stem().unwrap_or_default().to_string_lossy();
    let name = |count: u32, ending: &str| match count {
        1 => PathBuf::from(format!("{stem}-{what}{ending}")),
        _ => PathBuf::from(format!("{stem}-{what}-{count}{ending}")),
    };
    let is_free = |count: &u32| endings.iter().all(|ending| !name(*count, ending).exists());
    name((1..).find(is_free).unwrap_or(1), endings.first().unwrap_or(&""))
}

/// A length of the engine's in the level's units, to two decimals.
pub fn level_length(stage: &Stage, length: f32) -> f64 {
    (f64::from(length) * stage.units.per_engine_unit * 100.0).round() / 100.0
}

/// An engine position in the level's coordinates, to two decimals.
pub fn level_point(stage: &Stage, point: Vec3) -> Vec<f64> {
    let point = stage.units.to_level(point.as_dvec3().to_array());
    point[..if stage.units.planar { 2 } else { 3 }]
        .iter()
        .map(|n| (n * 100.0).round() / 100.0 + 0.0)
        .collect()
}

pub fn unit(stage: &Stage) -> &'static str {
    if stage.units.planar { "px" } else { "m" }
}

/// A warning for an answer of "no", if the level has things that dashkit does not model.
pub fn unmodelled_warning(stage: &Stage) -> Option<String> {
    let (thing, _) = stage.unmodelled().next()?;
    Some(format!(
        "the level has things that are not modelled, such as `{}`; they could open a way",
        thing.kind
    ))
}
