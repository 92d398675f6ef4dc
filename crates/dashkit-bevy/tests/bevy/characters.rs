//! Starting, respawning, teleporting, and crowds.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time};
use bevy_transform::prelude::*;
use dashkit_bevy::Refused;
use dashkit_bevy::prelude::*;
use dashkit_formats::level::Level;

use super::rig::{Rig, assert_near};

fn refusal(rig: &Rig, entity: Entity) -> &str {
    assert!(rig.get::<Movement>(entity).is_none());
    &rig.get::<Refused>(entity).unwrap().0.problem
}

#[test]
fn a_character_inside_a_wall_waits_until_the_wall_is_gone() {
    let mut rig = Rig::new();
    rig.floor();
    let wall = rig.spawn(Solid::rect(32.0, 32.0), [0.0; 3]);
    let player = rig.character("precision", [0.0; 3]);
    rig.wait(3);
    assert!(refusal(&rig, player).contains("inside a wall"));
    rig.entity(wall).despawn();
    rig.wait(1);
    assert!(rig.movement(player).state.is_grounded() && rig.get::<Refused>(player).is_none());
}

#[test]
fn the_first_moveset_sets_the_clock_and_another_rate_is_refused() {
    let mut rig = Rig::new();
    let slow = Moveset::preset("parkour").unwrap().tuned(&["time.tick_rate=30"]).unwrap();
    rig.spawn(Character::from(slow), [0.0; 3]);
    rig.wait(1);
    let other = rig.character("parkour", [0.0; 3]);
    rig.wait(1);
    assert_near(rig.0.world().resource::<Time<Fixed>>().timestep().as_secs_f32(), 1.0 / 30.0, 1e-6);
    assert!(refusal(&rig, other).contains("another rate"));
}

#[test]
fn a_parent_may_group_characters_but_not_move_them() {
    let mut rig = Rig::new();
    let [grouped, moved] = [0.0, 5.0].map(|x| {
        let (parent, player) = (rig.spawn((), [x, 0.0, 0.0]), rig.character("parkour", [0.0; 3]));
        rig.entity(player).insert(ChildOf(parent)).id()
    });
    rig.wait(1);
    assert!(rig.get::<Movement>(grouped).is_some() && refusal(&rig, moved).contains("parent"));
}

#[test]
fn writing_the_translation_teleports_and_depth_stays_in_2d() {
    let mut rig = Rig::new();
    rig.floor();
    let player = rig.character("precision", [0.0, 0.0, 5.0]);
    rig.play(player, "10R");
    rig.edit::<Transform>(player).translation.x = 300.0;
    rig.play(player, "1");
    assert_eq!(rig.movement(player).position(), Vec3::X * 300.0);
    assert_eq!(rig.get::<Transform>(player).unwrap().translation, Vec3::new(300.0, 0.0, 5.0));
    rig.play(player, "10R");
    rig.edit::<Transform>(player).translation.z = 9.0;
    rig.play(player, "1R");
    assert_eq!(rig.movement(player).velocity().x, 90.0);
}

#[test]
fn respawning_returns_to_the_spawn_point_and_keeps_locks() {
    let mut rig = Rig::new();
    rig.floor();
    rig.spawn(Zone::rect(8.0, 8.0).spikes(Vec3::ZERO), [40.0, 4.0, 0.0]);
    let player = rig.character("precision", [0.0; 3]);
    rig.play(player, "40R 1");
    assert_eq!(rig.movement(player).state.outcome(), Some(dashkit::Outcome::Died));
    let dash = rig.movement(player).moveset.ability("dash").unwrap();
    rig.edit::<Movement>(player).state.set_locked(dash, true);
    rig.entity(player).insert((SpawnPoint(Vec3::X * -50.0), Respawn));
    rig.play(player, "1 10X");
    assert_eq!(rig.movement(player).state.outcome(), None);
    assert_eq!(rig.get::<Transform>(player).unwrap().translation, Vec3::X * -50.0);
}

#[test]
fn another_moveset_takes_over_in_place() {
    let mut rig = Rig::new();
    rig.floor();
    let player = rig.character("parkour", [0.0; 3]);
    rig.play(player, "60R");
    let before = rig.movement(player).position();
    rig.entity(player).insert(Character::from(Moveset::preset("brawler").unwrap()));
    rig.play(player, "1R");
    assert!(rig.movement(player).moveset.ability("double_jump").is_none());
    assert_near(rig.movement(player).position().x - before.x, 0.1, 0.05);
    rig.entity(player).remove::<Character>();
    rig.wait(1);
    assert!(rig.get::<Movement>(player).is_none());
}

#[test]
fn a_crowd_plays_as_it_does_in_the_library() {
    let level = Level::from_toml(
        r#"object = [
            { kind = "solid", box = [-30, -1, -30, 60, 1, 60] },
            { kind = "solid", box = [-4, 0, -4, 8, 0.5, 8], path = [[6, 1, 0]], speed = 3 },
            { kind = "refill", box = [2, 0, 2, 3, 3, 3] },
        ]"#,
    )
    .unwrap();
    let (stage, moveset) = (level.stage_for(false), Moveset::preset("parkour").unwrap());
    let (world, mut scene) = (&*stage.world, dashkit::Scene::new(stage.layout.clone()));
    let mut rig = Rig::new();
    rig.0.insert_resource(CurrentLevel::from(level));
    let starts = (0..64_u8).map(|n| [f32::from(n % 8) - 4.0, 1.0, f32::from(n / 8) - 4.0]);
    let entities: Vec<_> = starts.clone().map(|at| rig.character("parkour", at)).collect();
    let start = |at| dashkit::Character::new(moveset.clone(), world, &scene, at).unwrap();
    let mut characters: Vec<_> = starts.map(start).collect();
    let moves = [Keys::empty(), Keys::RIGHT, Keys::UP | Keys::JUMP, Keys::LEFT | Keys::DASH];
    for tick in 0..200 {
        for (n, (entity, character)) in entities.iter().zip(&mut characters).enumerate() {
            let keys = moves[(tick / 20 + n) % 4];
            rig.edit::<Controls>(*entity).hold(keys);
            character.step(world, &scene, &keys.into());
        }
        rig.wait(1);
        dashkit::advance(world, &mut scene, &mut characters);
    }
    assert_eq!(rig.arena().scene().words(), scene.words());
    for (entity, character) in entities.iter().zip(&characters) {
        assert_eq!(rig.movement(*entity).state, character.state);
    }
}
