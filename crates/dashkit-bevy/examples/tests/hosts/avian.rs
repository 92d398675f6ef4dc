//! Avian's colliders as geometry.

use avian3d::prelude::*;
use bevy::prelude::*;
use dashkit::world::Tag;
use dashkit_bevy::avian::{AvianSettings, Surface};
use dashkit_bevy::prelude::*;

use crate::plugin::rig::{Rig, assert_near};

/// A floor whose top is at y = 0, and a character on it.
fn yard(settings: AvianSettings) -> (Rig, Entity) {
    let plugin = DashkitPlugin::default().with_avian3d(settings);
    let mut rig = Rig::with((TransformPlugin, PhysicsPlugins::default(), plugin));
    rig.spawn((RigidBody::Static, Collider::cuboid(200.0, 2.0, 200.0)), [0.0, -1.0, 0.0]);
    let player = rig.character("parkour", [0.0; 3]);
    (rig, player)
}

#[test]
fn every_kind_of_shape_is_a_floor() {
    let corners = [[-3.0, 1.0, -3.0], [3.0, 1.0, -3.0], [0.0, 1.0, 3.0], [0.0, 0.0, 0.0]];
    let corners = corners.map(Vec3::from).to_vec();
    for shape in [
        Collider::cuboid(2.0, 2.0, 2.0),
        Collider::sphere(1.0),
        Collider::capsule(0.5, 1.0),
        Collider::cylinder(1.0, 2.0),
        Collider::round_cuboid(1.8, 1.8, 1.8, 0.1),
        Collider::convex_hull(corners.clone()).unwrap(),
        Collider::trimesh(corners, vec![[0, 1, 2]]),
        Collider::heightfield(vec![vec![1.0; 3]; 3], Vec3::new(8.0, 1.0, 8.0)),
        Collider::compound(vec![(Vec3::Y * 0.5, Quat::IDENTITY, Collider::cuboid(2.0, 1.0, 2.0))]),
        Collider::voxels(
            Vec3::ONE,
            &[IVec3::ZERO, IVec3::NEG_X, IVec3::NEG_Z, IVec3::new(-1, 0, -1)],
        ),
    ] {
        let (mut rig, _) = yard(AvianSettings::default());
        let name = format!("{shape:?}");
        let ground = rig.spawn((RigidBody::Static, shape), [10.0, 0.0, 0.0]);
        let player = rig.character("parkour", [10.0, 2.0, 0.0]);
        rig.wait(30);
        assert!((rig.movement(player).position().y - 1.0).abs() < 0.03, "{name}");
        assert!(rig.others(|e| matches!(e, Happening::Landed { .. })).contains(&Some(ground)));
    }
}

#[test]
fn sensors_other_layers_and_its_own_collider_do_not_block_and_a_solid_does() {
    let (mut rig, player) = yard(AvianSettings { blocked_by: 1, ..default() });
    let wall = || (RigidBody::Static, Collider::cuboid(0.2, 8.0, 8.0));
    rig.spawn((wall(), Sensor), [1.0, 0.0, 0.0]);
    rig.spawn((wall(), CollisionLayers::from_bits(2, u32::MAX)), [2.0, 0.0, 0.0]);
    rig.spawn((wall(), ColliderDisabled), [3.0, 0.0, 0.0]);
    let gone = rig.spawn(wall(), [4.0, 0.0, 0.0]);
    rig.spawn(Solid::cuboid(1.0, 8.0, 8.0), [6.5, 0.0, 0.0]);
    rig.entity(player).insert(RigidBody::Kinematic);
    rig.spawn((Collider::capsule(0.4, 1.0), ChildOf(player)), [0.0, 0.9, 0.0]);
    rig.wait(2);
    rig.entity(gone).despawn();
    rig.play(player, "90R");
    assert_near(rig.movement(player).position().x, 5.6, 0.02);
}

#[test]
fn a_kinematic_body_carries_its_rider() {
    let (mut rig, _) = yard(AvianSettings::default());
    let lift = rig.spawn((RigidBody::Kinematic, Collider::cuboid(4.0, 1.0, 4.0)), [10.0, 4.5, 0.0]);
    let player = rig.character("parkour", [10.0, 5.0, 0.0]);
    rig.wait(5);
    rig.entity(lift).insert(LinearVelocity(Vec3::new(3.0, -2.0, 0.0)));
    rig.wait(60);
    assert_near(rig.movement(player).position().x, 13.0, 0.01);
    assert_near(rig.movement(player).position().y, 3.0, 0.02);
}

#[test]
fn a_light_crate_is_pushed_and_a_heavy_one_is_not() {
    for (density, least, most) in [(0.3, 4.0, 12.0), (1000.0, 0.0, 0.1)] {
        let (mut rig, player) = yard(AvianSettings::default());
        let body = (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0), ColliderDensity(density));
        let load = rig.spawn(body, [2.0, 0.5, 0.0]);
        rig.play(player, "120R");
        let pushed = rig.get::<Position>(load).unwrap().x - 2.0;
        assert!((least - 0.01..most).contains(&pushed), "it went {pushed} m");
    }
}

#[test]
fn a_surface_can_be_one_way_or_deadly() {
    let (mut rig, player) = yard(AvianSettings::default());
    let slab = || Collider::cuboid(2.0, 0.1, 2.0);
    rig.spawn((slab(), Surface { tag: Tag::GROUND, one_way: true }), [0.0, 0.95, 0.0]);
    rig.spawn((slab(), Surface { tag: Tag::DEADLY, one_way: false }), [3.0, 0.0, 0.0]);
    rig.play(player, "5 60J");
    assert_near(rig.movement(player).position().y, 1.0, 0.02);
    rig.play(player, "60R");
    assert_eq!(rig.movement(player).state.outcome(), Some(dashkit::Outcome::Died));
}

#[test]
fn a_2d_character_runs_up_a_turned_collider_and_stops_at_a_circle() {
    use avian2d::prelude::{Collider, PhysicsPlugins, RigidBody};
    let plugin = DashkitPlugin::default().with_avian2d(AvianSettings::default());
    let mut rig = Rig::with((TransformPlugin, PhysicsPlugins::default(), plugin));
    let slope = Transform::from_rotation(Quat::from_rotation_z(0.3));
    rig.0.world_mut().spawn((RigidBody::Static, Collider::rectangle(100.0, 0.02), slope));
    let ball = rig.spawn((RigidBody::Static, Collider::circle(2.0)), [10.0, 3.5, 0.0]);
    let player = rig.character("acrobat", [0.0, 0.5, 0.0]);
    rig.play(player, "120R");
    let end = rig.movement(player).position();
    assert_near(end.x, 7.65, 0.15);
    assert_near(end.y, end.x * ops::tan(0.3), 0.06);
    assert!(rig.others(|e| matches!(e, Happening::Bumped { .. })).contains(&Some(ball)));
}
