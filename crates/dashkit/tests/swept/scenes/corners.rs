//! Corners and wedges.

use dashkit::math::{self, sin_cos};
use dashkit::{Collider, Keys, Shape, Vec3};

use super::shapes::{floor, heading, mesh, moved, quad, swung};
use super::stage::{Stage, assert_near, highest};

/// Two walls that close toward +x and would meet at the origin, ending `short` before it.
fn wedge(degrees: f32, short: f32) -> [Collider; 3] {
    let wall = |side: f32| {
        swung(
            Collider::cuboid([-12.0, 0.0, 0.0], [-short, 4.0, side]),
            Vec3::Y,
            side * degrees / 2.0,
        )
    };
    [floor(), wall(1.0), wall(-1.0)]
}

#[test]
fn s17_a_body_rests_in_a_corner_and_leaves_at_once() {
    for degrees in [30.0, 60.0, 90.0, 135.0] {
        let stage = Stage::c3(&[], wedge(degrees, 0.0));
        for (z, way) in [(0.0, Vec3::X), (0.2, heading(10.0))] {
            for mut run in stage.runs([-4.0, 0.0, z]) {
                run.hold(150, way);
                assert_near(run.at().x, -0.41 / sin_cos(degrees / 2.0).0, 0.01);
                (0..150).for_each(|_| assert_near(run.walk(way).length(), 0.0, 1e-4));
                assert!(run.walk(-Vec3::X).x < -0.01);
            }
        }
    }
}

#[test]
fn s18_a_gap_that_is_too_small_leaves_the_body_grounded() {
    // From 1.2 m to 0.78 m over 3 m.
    for mut run in Stage::c3(&[], wedge(8.008, 5.585)).runs([-9.0, 0.0, 0.0]) {
        run.hold(120, Vec3::X);
        assert_near(run.at().x, -5.87, 0.02);
        run.assert_never_left_ground();
        assert_near(highest(&run.jump(Vec3::X)), 1.25, 0.0125);
    }
    let slab = Collider::cuboid([0.0, 0.0, -5.0], [8.64, 1.0, 5.0]);
    let roof = moved(swung(slab, Vec3::Z, -10.0), [0.0, 2.5, 0.0]);
    for mut run in Stage::c3(&[], [floor(), roof]).runs([0.0; 3]) {
        run.hold(120, Vec3::X);
        (0..60).for_each(|_| assert_near(run.walk(Vec3::X).length(), 0.0, 1e-4));
        assert_near(run.at().x, 3.82, 0.02);
        assert_near(run.at().y, 0.01, 1e-3);
        run.assert_never_left_ground();
    }
}

#[test]
fn s19_jumping_into_a_mesh_corner_never_throws_the_body() {
    let corner = Vec3::new(37.5, 0.0, 36.4);
    let walls = [Vec3::X, Vec3::Z].map(|way| quad(corner, way * -30.0, Vec3::Y * 3.0));
    let stage = Stage::c3(&[], [floor(), mesh(walls.concat())]);
    for mut run in stage.runs([36.0, 0.0, 35.0]) {
        for tick in 0..200 * 40 {
            let keys = if tick % 40 == 0 { Keys::JUMP } else { Keys::empty() };
            let speed = run.velocity().length() + if tick % 40 == 0 { 8.0 } else { 1.0 };
            let moved = run.step(heading(30.0 + (tick / 40 % 30) as f32), keys);
            assert!(moved.length() <= speed / 60.0 + 0.01);
        }
        assert_eq!(run.count(|event| matches!(event, dashkit::Event::Jumped { .. })), 200);
        assert_near(run.at().distance(corner - Vec3::new(0.41, -0.01, 0.41)), 0.0, 1e-3);
    }
}

#[test]
fn s20_a_crease_neither_adds_speed_nor_stops_the_body() {
    // A quarter circle in 16 pieces. Each section is a list of (radius, height).
    let curve = |section: Vec<(f32, f32)>| {
        (0..16_u8).map(move |piece| {
            let ends = [piece, piece + 1].map(|end| heading(f32::from(end) * 90.0 / 16.0));
            let points =
                section.iter().flat_map(|&(radius, y)| ends.map(|way| (way * radius).with_y(y)));
            Collider::new(Shape::Convex { points: points.collect() })
        })
    };
    let bank = || curve(vec![(17.0, -5.196), (23.0, 5.196), (23.0, -5.196)]);
    let wall = |inner: f32| {
        curve(vec![(inner, -6.0), (inner, 9.0), (inner + 1.0, 9.0), (inner + 1.0, -6.0)])
    };
    let frictionless = ["run.deceleration=0"];
    // A wall below the body makes a V with the bank; one above it, an obtuse crease.
    for (wall_radius, speed) in [(18.1, 30.0), (18.1, 20.0), (20.3, 30.0), (20.3, 40.0)] {
        let stage = Stage::c3(&frictionless, bank().chain(wall(wall_radius)));
        for mut run in stage.runs((heading(2.0) * 19.55).with_y(-0.25)) {
            run.set_velocity(heading(92.8) * speed);
            // Heights are from the foot of the bank.
            let energy =
                |at: Vec3, velocity: Vec3| velocity.length_squared() / 2.0 + 25.0 * (at.y + 5.2);
            let mut least = energy(run.at(), run.velocity());
            while run.at().x > 1.0 {
                let before = run.velocity().length();
                run.idle();
                let now = energy(run.at(), run.velocity());
                assert!(now <= least * 1.001, "energy rose from {least} to {now} at {}", run.at());
                assert!(run.velocity().length() >= before * 0.9, "stopped at {}", run.at());
                least = math::min(least, now);
            }
        }
    }
}
