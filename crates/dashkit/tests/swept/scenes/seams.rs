//! Seams and precision.

use dashkit::math::{level, rotation};
use dashkit::{Collider, Event, Vec3};

use super::shapes::{floor, heading, mesh, quad, swung};
use super::stage::{Stage, assert_near};

#[test]
fn s01_a_box_slides_over_tile_seams() {
    let tile = |x: f32, y: f32| Collider::rect([x, y - 8.0], [x + 8.0, y]);
    let places = || (0..64_u8).map(|i| f32::from(i) * 8.0);
    for mut run in Stage::c2(&[], places().map(|x| tile(x, 0.0))).runs([4.0, 0.0, 0.0]) {
        run.idle();
        run.set_velocity([90.0, 0.0, 0.0]);
        for _ in 0..240 {
            let moved = run.walk(Vec3::X);
            assert_near(moved.x, 1.5, 1e-4);
            assert_eq!(moved.y, 0.0);
        }
        assert_near(run.at().x, 364.0, 0.01);
        assert_eq!(run.count(|event| matches!(event, Event::Bumped { .. })), 0);
    }
    let (wall, open) = (Stage::c2(&[], places().map(|y| tile(4.0, -y))), Stage::c2(&[], []));
    for (mut run, mut free) in wall.runs([0.0, -12.0, 0.0]).zip(open.runs([0.0, -12.0, 0.0])) {
        for _ in 0..60 {
            assert_near(run.walk(Vec3::X).y, free.idle().y, 1e-4);
        }
        assert_near(run.at().x, 0.0, run.slack());
    }
}

#[test]
fn s02_a_body_on_a_seam_is_not_nudged() {
    let corners = [[2.0, 2.0], [2.0, -2.0], [-2.0, 2.0], [-2.0, -2.0]];
    let stage = Stage::c3(&[], corners.map(|[x, z]| Collider::cuboid([0.0; 3], [x, -1.0, z])));
    for offset in [0.0, 0.001, 0.1] {
        for mut run in stage.runs([offset, 0.01, offset]) {
            run.hold(600, Vec3::ZERO);
            assert_near(run.at().distance(Vec3::new(offset, 0.01, offset)), 0.0, 1e-4);
            run.assert_never_left_ground();
        }
    }
}

#[test]
fn s03_a_mesh_wall_is_as_smooth_as_a_box() {
    let corners = (0..120_u8).map(|i| Vec3::new(f32::from(i / 3) - 5.0, f32::from(i % 3), 0.5));
    let quads = mesh(corners.flat_map(|corner| quad(corner, Vec3::X, Vec3::Y)));
    let slab = Collider::cuboid([-5.0, 0.0, 0.5], [35.0, 3.0, 1.5]);
    for (yaw, angle) in [0.0, 17.0, 45.0].into_iter().flat_map(|y| [(y, 5.0), (y, 30.0), (y, 60.0)])
    {
        let stage = |wall: &Collider| Stage::c3(&[], [floor(), swung(wall.clone(), Vec3::Y, yaw)]);
        let [along, way] = [0.0, angle].map(|angle| rotation(Vec3::Y, yaw) * heading(angle));
        let mut plain = stage(&slab).runs([0.0; 3]).next().unwrap();
        let speeds: Vec<f32> = (0..300).map(|_| plain.walk(way).dot(along)).collect();
        for mut run in stage(&quads).runs([0.0; 3]) {
            for &speed in &speeds {
                assert!(speed > 0.008);
                assert_near(run.walk(way).dot(along), speed, speed * 0.01);
            }
        }
    }
}

#[test]
fn s04_a_corner_on_a_corner_lands_or_falls_past() {
    let stage = Stage::c2(&[], [Collider::rect([0.0, -64.0], [64.0, 0.0])]);
    for left_edge in [64.0, 63.99, 64.01, 64.005] {
        for mut run in stage.runs([left_edge + 4.0, 40.0, 0.0]) {
            for _ in 0..60 {
                assert!(run.idle() != Vec3::ZERO || run.velocity() == Vec3::ZERO);
            }
            assert!(run.is_grounded() && run.velocity().y == 0.0 || run.at().y < -100.0);
        }
    }
}

#[test]
fn s05_surfing_a_ramp_of_flush_pieces_keeps_the_speed() {
    let piece = |x: f32| Collider::cuboid([x, -1.0, 0.0], [x + 4.0, 0.0, 46.2]);
    let pieces = || (0..25_u8).map(|i| swung(piece(f32::from(i) * 4.0), Vec3::X, 60.0));
    let start = rotation(Vec3::X, 60.0) * Vec3::new(2.0, 0.411, 1.0) - Vec3::Y * 0.4;
    for rate in [60, 128, 1000] {
        for mut run in Stage::c3(&[&format!("time.tick_rate={rate}")], pieces()).runs(start) {
            run.set_velocity([40.0, 0.0, 0.0]);
            for _ in 0..rate * 2 {
                run.idle();
                assert_near(run.velocity().x, 40.0, 0.04);
            }
            assert_near(run.at().x, 82.0, 0.08);
            assert!(run.at().z > 20.0, "it did not slide down the ramp");
        }
    }
}

#[test]
fn s06_a_huge_floor_gives_no_jitter() {
    let ball = ["body.radius=0.5166", "body.height=1.0332", "body.crouch_height=1.0332"];
    for (half, body) in [5.0, 50.0, 500.0].into_iter().flat_map(|h| [(h, &[][..]), (h, &ball)]) {
        let block = Collider::cuboid([-half, -2.0 * half, -half], [half, 0.0, half]);
        for mut run in Stage::c3(body, [block]).runs([0.0, 0.01, -3.0]) {
            for tick in 0..600_u16 {
                run.walk(heading((f32::from(tick) * 5.0 / 60.0 / 3.0).to_degrees()));
                assert_near(run.at().y, 0.01, 0.0005);
            }
            run.assert_never_left_ground();
        }
    }
}

#[test]
fn s07_the_skin_does_not_wear_away() {
    for mut run in Stage::c3(&[], [floor()]).runs([-20.0, 1.0, -5.0]) {
        run.hold(120, Vec3::ZERO);
        for tick in 0..500 {
            let moved = level(run.walk(heading(15.0))).length();
            assert_near(run.at().y, 0.01, 0.005);
            assert!(moved > if tick < 5 { 0.0 } else { 0.083 });
        }
    }
}
