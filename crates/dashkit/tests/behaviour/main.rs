//! What each preset does, as a scene, an input line and an expected figure.

mod acrobat;
mod brawler;
mod charger;
mod host;
mod mixing;
mod movesets;
mod parkour;
mod precision;
mod public_abilities;
mod scenery;
mod stage;

// The abilities' own source, compiled in `public_abilities`, finds the engine under `crate::`.
use dashkit::*;
use proptest::test_runner::{Config, RngSeed};

/// A property test of this many cases, the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
