//! Entities as solids, zones and bash targets.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::*;
use dashkit_bevy::prelude::*;

use super::rig::{Rig, assert_near};

#[test]
fn events_name_the_entities_that_were_met() {
    let mut rig = Rig::new();
    let floor = rig.floor();
    let trigger = rig.spawn(Zone::rect(8.0, 80.0), [30.0, 0.0, 3.0]);
    let wall = rig.spawn(Solid::rect(8.0, 80.0), [64.0, 0.0, 500.0]);
    let player = rig.character("precision", [0.0, 10.0, 0.0]);
    rig.play(player, "60R");
    assert_eq!(rig.movement(player).state.feet().x, 56.0);
    assert_eq!(rig.others(|e| matches!(e, Happening::Landed { .. })), [Some(floor)]);
    assert_eq!(rig.others(|e| matches!(e, Happening::Entered { .. })), [Some(trigger)]);
    assert_eq!(rig.others(|e| matches!(e, Happening::Exited { .. })), [Some(trigger)]);
    assert_eq!(rig.others(|e| matches!(e, Happening::Bumped { .. }))[0], Some(wall));
}

#[test]
fn a_broken_solid_is_absent_until_a_restart() {
    let mut rig = Rig::new();
    rig.floor();
    let rock = rig.spawn(Solid::rect(8.0, 32.0).breakable(), [24.0, 16.0, 0.0]);
    let player = rig.character("precision", [0.0; 3]);
    rig.play(player, "15RX 60R");
    assert_eq!(rig.others(|e| matches!(e, Happening::Broke { .. })), [Some(rock)]);
    assert!(rig.get::<Absent>(rock).is_some() && rig.movement(player).position().x > 32.0);
    rig.0.world_mut().resource_mut::<Arena>().restart();
    rig.play(player, "80L");
    assert!(rig.get::<Absent>(rock).is_none());
    assert_eq!(rig.movement(player).state.feet().x, 32.0);
}

#[test]
fn a_refill_is_absent_until_it_returns() {
    let mut rig = Rig::new();
    rig.floor();
    let refill = rig.spawn(Zone::rect(8.0, 8.0).refill(Some(1.0)), [0.0, 40.0, 0.0]);
    let player = rig.character("precision", [0.0; 3]);
    rig.play(player, "15UX 20R");
    assert!(rig.get::<Absent>(refill).is_some());
    rig.play(player, "60");
    assert!(rig.get::<Absent>(refill).is_none());
}

#[test]
fn a_bash_target_is_found_where_its_entity_is_now() {
    let mut rig = Rig::new();
    rig.floor();
    let lantern = rig.spawn(BashTarget::default(), [50.0, 2.0, 0.0]);
    let player = rig.character("acrobat", [0.0; 3]);
    let bashed = |rig: &Rig| rig.others(|e| matches!(e, Happening::Bashed { .. }));
    rig.play(player, "10UB 60");
    assert_eq!(bashed(&rig), []);
    rig.edit::<Transform>(lantern).translation.x = 1.0;
    rig.play(player, "10UB 10U");
    assert_eq!(bashed(&rig), [Some(lantern)]);
}

#[test]
fn shots_that_come_and_go_leave_nothing_behind() {
    let mut rig = Rig::new();
    rig.floor();
    let player = rig.character("acrobat", [0.0; 3]);
    for _ in 0..50 {
        let shot = rig.spawn((BashTarget::default(), Zone::rect(0.5, 0.5)), [1.0, 2.0, 0.0]);
        rig.wait(1);
        rig.entity(shot).despawn();
    }
    assert_eq!(rig.arena().scene().layout().objects.len(), 2);
    rig.play(player, "10UB 10U");
    assert_eq!(rig.others(|e| matches!(e, Happening::Started { .. })), []);
}

#[test]
fn a_solid_that_starts_to_move_carries_its_rider() {
    for (preset, unit) in [("precision", 10.0), ("acrobat", 1.0), ("parkour", 1.0)] {
        let mut rig = Rig::new();
        let arm = rig.spawn((), [0.0; 3]);
        let slab = Solid::cuboid(4.0 * unit, 2.0 * unit, 4.0);
        rig.spawn((slab, ChildOf(arm)), [0.0, -unit, 0.0]);
        let player = rig.character(preset, [0.0; 3]);
        rig.wait(5);
        for _ in 0..30 {
            rig.edit::<Transform>(arm).translation += Vec3::new(0.1, -0.1, 0.0) * unit;
            rig.wait(1);
        }
        assert_near(rig.movement(player).position().x, 3.0 * unit, 0.02);
        assert_near(rig.movement(player).position().y, -3.0 * unit, 0.02);
    }
}

#[test]
fn a_character_falls_when_its_floor_is_despawned() {
    for preset in ["precision", "parkour"] {
        let mut rig = Rig::new();
        let floor = rig.floor();
        let player = rig.character(preset, [0.0; 3]);
        rig.wait(5);
        rig.entity(floor).despawn();
        rig.wait(30);
        assert!(rig.movement(player).position().y < -2.0);
    }
}

#[test]
fn solids_take_their_transforms_scale_and_turn() {
    let turned = dashkit::math::rotation(dashkit::Vec3::Z, 90.0);
    let plank = dashkit::Collider::cuboid([-0.5, -2.0, -2.0], [0.5, 2.0, 2.0]).turned(turned);
    let quarter = Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
    let tall = Transform::from_scale(Vec3::new(1.0, 3.0, 1.0));
    for (solid, transform, top) in [
        (Solid::cuboid(4.0, 1.0, 4.0), tall, 1.5),
        (Solid::cuboid(4.0, 1.0, 4.0), quarter, 2.0),
        (Solid::from(plank), tall, 1.5),
    ] {
        let mut rig = Rig::new();
        rig.0.world_mut().spawn((solid, transform));
        let player = rig.character("parkour", [0.0, 4.0, 0.0]);
        rig.wait(60);
        assert_near(rig.movement(player).position().y, top, 0.02);
    }
}

#[test]
fn characters_that_are_solids_block_each_other_and_not_themselves() {
    let mut rig = Rig::new();
    rig.floor();
    let [runner, guard] = [0.0, 3.0].map(|x| rig.character("parkour", [x, 0.0, 0.0]));
    for character in [runner, guard] {
        rig.entity(character).insert(Solid::character(0.4, 1.8));
    }
    rig.play(runner, "90R");
    assert_near(rig.movement(runner).position().x, 2.2, 0.05);
    assert_near(rig.movement(guard).position().x, 3.0, 0.05);
}
