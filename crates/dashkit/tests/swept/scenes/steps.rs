//! Steps, and crouching under a ceiling.

use dashkit::math::level;
use dashkit::{Collider, Event, Keys, Vec3};

use super::shapes::{floor, heading, stairs};
use super::stage::{Stage, assert_near};

fn ledge(height: f32) -> [Collider; 2] {
    [floor(), Collider::cuboid([0.0, 0.0, -10.0], [20.0, height, 30.0])]
}

#[test]
fn s13_only_steps_within_the_step_height_are_climbed() {
    for shape in ["body.shape=capsule", "body.shape=box"] {
        for height in [0.05, 0.2, 0.34, 0.36, 0.5] {
            let stage = Stage::c3(&[shape], ledge(height));
            for (angle, push) in [(0.0, 1.0), (45.0, 1.0), (75.0, 1.0), (0.0, 0.1)] {
                for mut run in stage.runs([-0.6, 0.0, 0.0]) {
                    run.hold(100, heading(angle) * push);
                    assert_near(run.at().y, if height < 0.35 { height } else { 0.0 } + 0.01, 1e-3);
                    run.assert_never_left_ground();
                }
            }
        }
    }
}

#[test]
fn s14_stairs_work_at_every_speed() {
    for speed in [0.25, 1.0, 5.0, 15.0] {
        let stage = Stage::c3(&[&format!("run.speed={speed}")], stairs());
        for (start, way, top) in
            [([-1.0, 0.0, 0.0], Vec3::X, 2.01), ([3.7, 2.0, 0.0], -Vec3::X, 0.01)]
        {
            for mut run in stage.runs(start) {
                run.set_velocity(way * speed);
                let ticks = (4.7 / speed * 60.0).ceil();
                run.hold(ticks as u32, way);
                assert_near(run.at().y, top, 1e-3);
                assert_near((run.at().x - start[0]) * way.x / (ticks * speed / 60.0), 1.0, 0.01);
                run.assert_never_left_ground();
            }
        }
    }
}

#[test]
fn s15_stairs_are_climbed_while_rubbing_a_wall() {
    let wall = Collider::cuboid([-5.0, 0.0, 3.0], [20.0, 6.0, 4.0]);
    for mut run in Stage::c3(&[], stairs().into_iter().chain([wall])).runs([-1.5, 0.0, 2.5]) {
        run.hold(20, heading(30.0));
        let pace = run.walk(heading(30.0)).x;
        for _ in 0..70 {
            assert_near(run.walk(heading(30.0)).x, pace, pace * 0.03);
        }
        assert_near(run.at().y, 2.01, 1e-3);
        run.assert_never_left_ground();
    }
    for kerb in [0.3, 0.4] {
        for mut run in Stage::c3(&[], ledge(kerb)).runs([-1.0, 0.0, 0.0]) {
            for _ in 0..240 {
                assert!(level(run.walk(heading(70.0))).length() * 60.0 <= 5.001);
            }
            assert!(run.at().z > 17.0);
        }
    }
}

#[test]
fn s16_bumps_do_not_lift_the_body_off_the_ground() {
    let ridge = |x: f32| Collider::cuboid([x, 0.0, -2.0], [x + 0.1, 0.02, 2.0]);
    let ridges = (0..40_u8).map(|i| ridge(f32::from(i) * 0.5)).chain([floor()]);
    let dash = ["dash.speed=20", "dash.duration=1"];
    let (bumpy, flat) = (Stage::c3(&dash, ridges), Stage::c3(&dash, [floor()]));
    for (keys, ticks) in [(Keys::empty(), 250), (Keys::DASH, 60)] {
        for (mut run, mut plain) in bumpy.runs([-1.0, 0.0, 0.0]).zip(flat.runs([-1.0, 0.0, 0.0])) {
            for _ in 0..ticks {
                run.step(Vec3::X, keys);
                plain.step(Vec3::X, keys);
            }
            assert!(plain.at().x > 18.0 && run.at().x + 1.0 >= (plain.at().x + 1.0) * 0.98);
            run.assert_never_left_ground();
        }
    }
}

#[test]
fn s32_a_crouched_body_stands_once_there_is_room() {
    let roof = Collider::cuboid([0.0, 1.2, -3.0], [4.0, 3.0, 3.0]);
    for mut run in Stage::c3(&[], [floor(), roof]).runs([-1.0, 0.0, 0.0]) {
        (0..50).for_each(|_| _ = run.step(Vec3::X, Keys::CROUCH_DASH));
        run.step(Vec3::X, Keys::JUMP);
        // The standing capsule fits once its side is past the end of the roof.
        while run.at().x < 4.4 {
            assert!(run.walk(Vec3::X).x > 0.03 && run.character.state.is_crouched());
        }
        run.walk(Vec3::X);
        assert!(!run.character.state.is_crouched());
        run.hold(30, Vec3::X);
        assert_eq!(run.count(|event| *event == Event::Stood), 1);
    }
}
