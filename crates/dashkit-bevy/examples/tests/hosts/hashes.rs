//! The committed hashes, which every target and binding must get.

use bevy_app::FixedPostUpdate;
use bevy_ecs::schedule::SingleThreadedExecutor;
use dashkit_bevy::prelude::*;
use dashkit_determinism::{HOW_TO_UPDATE, fold, runs};
use dashkit_formats::level::Level;
use dashkit_formats::script::Script;

use crate::plugin::rig::Rig;

#[test]
fn every_preset_has_its_committed_hash() {
    for run in runs() {
        let (level, moveset) =
            (Level::from_toml(run.level).unwrap(), Moveset::preset(run.preset).unwrap());
        let mut rig = Rig::new();
        rig.0.insert_resource(CurrentLevel::from(level));
        let player = rig.spawn((Character::from(moveset), AtSpawn), [0.0; 3]);
        // The tick's own schedule on one thread keeps 180,000 frames quick in a debug build.
        rig.0.edit_schedule(FixedPostUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
        let script = Script::parse(run.preset, run.script).unwrap();
        let hash = script.inputs().unwrap().fold(0, |hash, input| {
            rig.edit::<Controls>(player).hold(input);
            rig.0.world_mut().run_schedule(FixedPostUpdate);
            fold(hash, dashkit::hash([&rig.movement(player).state], rig.arena().scene()))
        });
        assert_eq!(hash, run.hash, "{}: {HOW_TO_UPDATE}", run.preset);
    }
}
