//! Slopes.

use dashkit::math::sin_cos;
use dashkit::{Collider, Vec3};

use super::shapes::{floor, moved, ramp, swung, terrain};
use super::stage::{Stage, assert_near, highest};

#[test]
fn s08_a_body_does_not_creep_on_a_walkable_slope() {
    for degrees in [5.0, 20.0, 44.0] {
        let (sin, cos) = sin_cos(degrees);
        let quads = terrain(4, 4.0, |x, _| x * sin / cos);
        for (slope, z) in [(&quads, 0.3), (&quads, 0.05), (&ramp(degrees, 4.0), 0.0)] {
            for mut run in Stage::c3(&[], [slope.clone()]).runs([0.3, 1.0, z]) {
                run.hold(30, Vec3::ZERO);
                let rest = run.at();
                run.hold(3600, Vec3::ZERO);
                assert!(run.is_grounded());
                assert_near(run.at().distance(rest.with_x(0.3).with_z(z)), 0.0, 0.001);
            }
        }
    }
}

#[test]
fn s09_a_steep_slope_does_not_make_the_body_bob() {
    for degrees in [46.0, 60.0, 80.0] {
        for mut run in Stage::c3(&[], [floor(), ramp(degrees, 5.0)]).runs([-2.0, 0.01, 0.0]) {
            for tick in 0..300 {
                run.walk(if tick < 180 { Vec3::X } else { Vec3::ZERO });
                assert_near(run.at().y, 0.01, 0.005);
            }
            assert!(run.at().x > -0.4);
            run.assert_never_left_ground();
        }
    }
}

#[test]
fn s10_a_ramp_adds_to_a_jump_only_if_asked() {
    for (boost, apex) in [("jump.slope_boost=false", 1.25), ("jump.slope_boost=true", 2.17)] {
        // 4.33 m/s over the ground is 5 m/s along the ramp.
        let stage = Stage::c3(&["run.speed=4.33", boost], [floor(), ramp(30.0, 4.0)]);
        for mut run in stage.runs([-1.0, 0.0, 0.0]) {
            while run.at().x < 3.15 {
                assert!(run.walk(Vec3::X).x > 0.0);
            }
            assert_near(highest(&run.jump(Vec3::X)), apex, apex * 0.01);
        }
    }
}

#[test]
fn s11_pushing_on_a_near_vertical_wall_does_not_slow_a_fall() {
    for degrees in [89.0, 90.0, 91.0] {
        let (sin, cos) = sin_cos(degrees);
        let start = [10.4 * cos / sin - 0.43, 10.01, 0.0];
        for mut run in Stage::c3(&[], [floor(), ramp(degrees, 14.0)]).runs(start) {
            while !run.is_grounded() && run.ticks < 100 {
                run.walk(Vec3::X);
            }
            assert!((52..=56).contains(&run.ticks), "fell for {} ticks", run.ticks);
        }
    }
}

#[test]
fn s12_a_slanted_ceiling_neither_traps_nor_lifts() {
    let slab = Collider::cuboid([-3.0, 0.0, -5.0], [3.0, 1.0, 5.0]);
    let stage = Stage::c3(&[], [floor(), moved(swung(slab, Vec3::Z, -45.0), [0.0, 2.3, 0.0])]);
    for way in [Vec3::ZERO, Vec3::X] {
        for mut run in stage.runs([0.0, 0.01, 0.0]) {
            let heights = run.jump(way);
            assert!((0.1..=1.25).contains(&highest(&heights)) && heights.len() <= 60);
            assert_near(run.at().y, 0.01, 0.001);
        }
    }
}
