//! Moving and one-way platforms.

use dashkit::event::Death;
use dashkit::math::{self, Pose, rotation, sin_cos};
use dashkit::{Collider, Event, Keys, Shape, Vec3};

use super::shapes::{ground, heading};
use super::stage::{Stage, assert_near};

/// Its top is 0.1 above its origin.
pub fn deck() -> Collider {
    Collider::cuboid([-2.0, -0.1, -2.0], [2.0, 0.1, 2.0])
}

/// Of radius 4. Its top is level with its origin.
pub fn disc() -> Collider {
    let rim = (0..24_u8).map(|i| heading(f32::from(i) * 15.0) * 4.0);
    Collider::new(Shape::Convex {
        points: rim.flat_map(|point| [point, point - Vec3::Y]).collect(),
    })
}

/// Rises from 0 to `period`, and falls back, over and over.
fn zigzag(tick: f32, period: f32) -> f32 {
    period - (tick % (2.0 * period) - period).abs()
}

fn assert_rides_still(stage: &Stage) {
    for mut run in stage.runs([0.5, 0.11, 0.0]) {
        for _ in 0..1800 {
            run.idle();
            assert_near(run.on_platform().distance(Vec3::new(0.5, 0.11, 0.0)), 0.0, 1e-3);
        }
        run.assert_never_left_ground();
    }
}

#[test]
fn s24_a_body_does_not_sink_through_a_lift() {
    let route = |tick: f32| Pose::at(Vec3::Y * 2.0 * sin_cos((tick / 30.0).to_degrees()).0);
    assert_rides_still(&Stage::c3(&[], []).with_platform(deck(), route));
}

#[test]
fn s25_a_lift_that_reverses_keeps_its_rider_unless_inertia_is_on() {
    for way in [Vec3::Y, Vec3::Y + Vec3::Z] {
        let route = move |tick| Pose::at(way * 0.04 * zigzag(tick, 120.0));
        assert_rides_still(&Stage::c3(&[], []).with_platform(deck(), route));
        for mut run in Stage::c3(&["lift.inertia=true"], [])
            .with_platform(deck(), route)
            .runs([0.0, 0.11, 0.0])
        {
            run.hold(120, Vec3::ZERO);
            run.assert_never_left_ground();
            run.hold(6, Vec3::ZERO);
            assert!(run.on_platform().y > 0.3);
        }
    }
}

#[test]
fn s26_a_body_does_not_drift_on_a_turntable() {
    let turn = |tick: f32| rotation(Vec3::Y, 1.5 * zigzag(tick, 1800.0));
    let route = move |tick| Pose { rotation: turn(tick), ..Pose::default() };
    for mut run in Stage::c3(&[], []).with_platform(disc(), route).runs([3.0, 0.01, 0.0]) {
        for _ in 0..3600 {
            run.idle();
            assert_near(run.on_platform().distance(Vec3::new(3.0, 0.01, 0.0)), 0.0, 0.01);
            assert_near(run.facing().distance(turn(run.ticks as f32) * -Vec3::Z), 0.0, 0.01);
        }
        run.assert_never_left_ground();
    }
}

#[test]
fn s27_a_moving_wall_does_not_stop_a_fall() {
    let block = Collider::rect([-8.0, -100.0], [8.0, 100.0]);
    let stage =
        Stage::c2(&[], []).with_platform(block, |tick| Pose::at([tick * 0.5 - 13.0, -80.0, 0.0]));
    for (mut run, mut free) in stage.runs([0.0; 3]).zip(Stage::c2(&[], []).runs([0.0; 3])) {
        for _ in 0..36 {
            assert_eq!(run.idle().y, free.idle().y);
            assert!(!run.is_grounded());
        }
        assert_near(run.at().x, 17.0, run.slack());
    }
}

#[test]
fn s28_a_platform_s_speed_counts_once() {
    let stage = Stage::c3(&[], []).with_platform(deck(), |tick| Pose::at(Vec3::X * tick * 0.1));
    for mut run in stage.runs([0.0, 0.11, 0.0]) {
        for tick in 0..80 {
            let moved = run.step(Vec3::ZERO, if tick == 10 { Keys::JUMP } else { Keys::empty() });
            assert!((moved.x - 0.1).abs() < 1e-4, "moved {moved} on tick {tick}");
        }
        assert_eq!(run.count(|event| matches!(event, Event::Landed { .. })), 1);
        assert_near(run.on_platform().distance(Vec3::Y * 0.11), 0.0, 0.01);
    }
}

#[test]
fn s29_a_crush_is_reported_once_and_never_presses_through_the_floor() {
    for (x, escape, crushes) in [(0.0, 3, 1), (18.0, 3, 0), (18.0, 0, 1)] {
        let route = |tick: f32| Pose::at([0.0, math::max(46.0 - tick, 16.0), 0.0]);
        let stage = Stage::c2(&[&format!("body.crush_escape={escape}")], [ground()]);
        for mut run in
            stage.with_platform(Collider::rect([-16.0; 2], [16.0; 2]), route).runs([x, 0.0, 0.0])
        {
            for _ in 0..60 {
                run.idle();
                assert_near(run.at().y, 0.0, 0.011);
            }
            assert_eq!(run.count(|event| *event == Event::Died { cause: Death::Crushed }), crushes);
            assert_near(run.at().x, if crushes == 0 { 20.0 } else { x }, 0.51);
        }
    }
}

#[test]
fn s30_a_rising_one_way_platform_catches_and_carries() {
    for (speed, drop) in
        [30.0, 120.0, 600.0].into_iter().flat_map(|speed| [(speed, 0.0), (speed, 40.0)])
    {
        let plank = Collider::rect([-16.0, -1.0], [16.0, 1.0]).one_way();
        let stage = Stage::c2(&[], [])
            .with_platform(plank, move |tick| Pose::at(Vec3::Y * tick * speed / 60.0));
        for mut run in stage.runs([0.0, 1.0 + drop, 0.0]) {
            run.hold(20, Vec3::ZERO);
            for _ in 0..60 {
                run.idle();
                assert!(run.is_grounded());
                assert_near(run.on_platform().y, 1.0, run.slack() * 2.0);
            }
        }
    }
}

#[test]
fn s31_passing_up_through_one_way_ledges_leaves_the_jump_alone() {
    let ledge = |y: f32| Collider::rect([-16.0, y - 2.0], [16.0, y]).one_way();
    let (ledges, open) =
        (Stage::c2(&[], [ground(), ledge(12.0), ledge(20.0)]), Stage::c2(&[], [ground()]));
    for (mut run, mut free) in ledges.runs([0.0; 3]).zip(open.runs([0.0; 3])) {
        let (heights, free_heights) = (run.jump(Vec3::ZERO), free.jump(Vec3::ZERO));
        let in_air = heights.len() - 1;
        assert!(in_air > 15 && heights[..in_air] == free_heights[..in_air]);
        assert_near(run.at().y, 20.0, run.slack());
    }
}
