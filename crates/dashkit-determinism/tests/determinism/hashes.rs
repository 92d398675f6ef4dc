//! The long runs.

use std::collections::BTreeSet;

use dashkit::moveset::PRESETS;
use dashkit::scene::ObjectId;
use dashkit::{AbilityId, Event, Moveset};
use dashkit_determinism::{HOW_TO_UPDATE, runs};

#[test]
fn each_preset_gets_its_committed_hash() {
    let named = BTreeSet::from_iter(runs().iter().map(|run| run.preset));
    assert_eq!(named, PRESETS.iter().map(|(name, _)| *name).collect());
    for run in runs() {
        assert!(run.play().unwrap() == run.hash, "{}'s hash differs. {HOW_TO_UPDATE}", run.preset);
    }
}

#[test]
fn each_run_stays_alive_uses_every_ability_and_rides_moving_solids() {
    for run in runs() {
        let moveset = Moveset::preset(run.preset).unwrap();
        let (mut started, mut riding, mut frames) = ([0; AbilityId::LIMIT], 0, 0);
        run.watch(moveset.clone(), |game| {
            frames += 1;
            assert_eq!(game.state.outcome(), None, "{} on frame {frames}", run.preset);
            for event in game.events() {
                if let Event::Started { ability } = event {
                    started[usize::from(ability.0)] += 1;
                }
            }
            let ground = game.state.ground().filter(|ground| ObjectId::of(*ground).is_some());
            let solid = ground.and_then(|ground| game.scene.solid(ground));
            riding += u32::from(solid.is_some_and(|solid| solid.pose != solid.previous));
        })
        .unwrap();
        println!("{}: {frames} frames, {riding} riding, starts {started:?}", run.preset);
        assert!(frames >= 30_000 && riding >= 100, "{}", run.preset);
        for ((_, name), count) in
            moveset.abilities().filter(|(id, _)| *id < AbilityId::JUMP).zip(started)
        {
            assert!(count > 0, "{} never starts {name}", run.preset);
        }
    }
}

#[test]
fn the_smallest_change_of_a_number_changes_the_hash() {
    let run = runs().into_iter().find(|run| run.preset == "precision").unwrap();
    let moveset = Moveset::preset(run.preset).unwrap();
    let faster = format!("run.speed={}", moveset.settings().run.speed.next_up());
    assert_ne!(run.watch(moveset.tuned(&[faster]).unwrap(), |_| {}).unwrap(), run.play().unwrap());
}
