//! Frames that are shorter or longer than a tick.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::prelude::*;
use bevy_time::TimeUpdateStrategy;
use bevy_transform::prelude::*;
use dashkit_bevy::prelude::*;

use super::rig::{Rig, assert_near};

fn set_frame_rate(rig: &mut Rig, rate: u32) {
    rig.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate));
}

fn drawn_x(rig: &Rig, entity: Entity) -> f32 {
    rig.get::<Transform>(entity).unwrap().translation.x
}

fn keyboard(rig: &mut Rig) -> Mut<'_, ButtonInput<KeyCode>> {
    rig.0.world_mut().get_resource_or_init()
}

#[test]
fn a_run_is_drawn_evenly_at_any_frame_rate() {
    for rate in [25, 60, 144, 500] {
        let mut rig = Rig::new();
        rig.floor();
        let player = rig.character("parkour", [0.0; 3]);
        rig.play(player, "30R");
        set_frame_rate(&mut rig, rate);
        for _ in 0..40 {
            let before = drawn_x(&rig, player);
            rig.wait(1);
            assert_near(drawn_x(&rig, player) - before, 6.0 / rate as f32, 1e-4);
        }
    }
}

#[test]
fn a_rider_is_drawn_in_step_with_its_platform() {
    let mut rig = Rig::new();
    let platform =
        rig.spawn((Solid::cuboid(4.0, 1.0, 4.0), Interpolated::default()), [0.0, -0.5, 0.0]);
    let player = rig.character("parkour", [0.0; 3]);
    rig.wait(5);
    rig.0.add_systems(FixedUpdate, |mut platform: Single<&mut Transform, With<Solid>>| {
        platform.translation.x += 0.05;
    });
    set_frame_rate(&mut rig, 144);
    for _ in 0..144 {
        rig.wait(1);
        assert_near(drawn_x(&rig, player), drawn_x(&rig, platform), 1e-4);
    }
    assert_near(drawn_x(&rig, platform), 3.0, 0.11);
}

#[test]
fn a_tap_within_one_frame_jumps_once() {
    for rate in [20, 1000] {
        let mut rig = Rig::new();
        rig.floor();
        let player = rig.character("parkour", [0.0; 3]);
        rig.entity(player).insert(Bindings::default());
        rig.wait(5);
        set_frame_rate(&mut rig, rate);
        keyboard(&mut rig).press(KeyCode::Space);
        keyboard(&mut rig).release(KeyCode::Space);
        rig.wait(1);
        keyboard(&mut rig).clear();
        rig.wait(rate / 4);
        assert_eq!(rig.others(|event| matches!(event, Happening::Jumped { .. })).len(), 1);
    }
}

#[test]
fn forward_is_where_the_camera_looks() {
    let mut rig = Rig::new();
    rig.floor();
    let view =
        Transform::from_xyz(-5.0, 3.0, 0.0).looking_at(bevy_math::Vec3::ZERO, bevy_math::Vec3::Y);
    let camera = rig.0.world_mut().spawn(GlobalTransform::from(view)).id();
    let player = rig.character("parkour", [0.0; 3]);
    rig.entity(player).insert(Bindings::default().seen_from(camera));
    keyboard(&mut rig).press(KeyCode::KeyW);
    rig.wait(1);
    keyboard(&mut rig).clear();
    rig.wait(30);
    assert_near(rig.movement(player).velocity().x, 6.0, 1e-3);
}
