//! The built-in abilities, compiled outside the engine: they can use only what a game's own can.

#[allow(dead_code, unused_imports)]
#[path = "../../src/abilities/mod.rs"]
mod outside;

use dashkit::Registry;
use dashkit::moveset::PRESETS;

use crate::scenery::{block, floor};

#[test]
fn compiled_outside_the_engine_they_play_the_same() {
    let registry = Registry::default()
        .with::<outside::AirJump>("air_jump")
        .with::<outside::Bash>("bash")
        .with::<outside::BurstDash>("burst_dash")
        .with::<outside::Charge>("charge")
        .with::<outside::Climb>("climb")
        .with::<outside::LandingDash>("landing_dash")
        .with::<outside::RampDash>("ramp_dash")
        .with::<outside::Slide>("slide");
    for (preset, _) in PRESETS {
        let inside = floor(preset).with(block([40.0, 50.0], [0.0, 60.0]));
        let mut copied = inside.clone();
        copied.moveset = registry.preset(preset, &[""; 0]).unwrap();
        let line = "30R 20RZ 1RX 1R 1RX 40R 9RJ 9RK 20RUG 9RE 30";
        assert!(!copied.moveset.shares_states_with(&inside.moveset), "they are other types");
        assert_eq!(copied.play(line).frames, inside.play(line).frames, "{preset}");
    }
}
