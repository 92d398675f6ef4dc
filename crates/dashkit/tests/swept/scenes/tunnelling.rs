//! Tunnelling and dashes.

use dashkit::{Collider, Event, Keys, Vec3};

use super::shapes::{floor, ground, heading};
use super::stage::{Stage, assert_near};

#[test]
fn s21_no_direction_passes_through_a_floor() {
    let range = || (-5..=5_i8).map(f32::from);
    let ways = range()
        .flat_map(|x| range().take(5).flat_map(move |y| range().map(move |z| Vec3::new(x, y, z))));
    let velocities: Vec<Vec3> =
        ways.flat_map(|way| [1.0, 10.0, 100.0].map(|s| way.normalize() * s)).collect();
    for mut run in Stage::c3(&[], [floor()]).runs([0.0, 1.5, 0.0]) {
        let start = run.character.state;
        for &velocity in &velocities {
            run.character.state = start;
            run.events.clear();
            for _ in 0..60 {
                run.set_velocity(velocity);
                run.idle();
                if run.at().with_y(0.0).abs().max_element() > 49.0 {
                    break;
                }
                assert!(run.at().y >= 0.0, "through the floor at {velocity}");
            }
        }
    }
}

#[test]
fn s22_grazing_a_thin_wall_keeps_the_body_on_its_side() {
    let wall = Collider::cuboid([0.0, 0.0, 0.41], [10.0, 5.0, 0.51]);
    let stage = Stage::c3(&["run.deceleration=0"], [floor(), wall]);
    for (angle, speed) in
        [0.1, 1.0, 5.0].into_iter().flat_map(|angle| [(angle, 5.0), (angle, 50.0)])
    {
        for mut run in stage.runs([0.0, 0.01, 0.0]) {
            while run.at().x < 9.1 {
                run.set_velocity(heading(angle) * speed);
                assert!(run.idle().x > speed / 60.0 * 0.99);
                assert_near(run.at().z, 0.0, 1e-3);
            }
            let bumps = run.count(|event| matches!(event, Event::Bumped { .. }));
            let true_bumps = run.count(|event| {
                matches!(event, Event::Bumped { normal, .. } if normal.distance(-Vec3::Z) < 0.1_f32.to_radians())
            });
            assert!(bumps > 0 && bumps == true_bumps);
        }
    }
}

#[test]
fn s23_repeated_dashes_never_enter_a_wall() {
    for speed in [240, 2400, 100_000] {
        let wall = Collider::rect([4.0, 0.0], [5.0, 200.0]);
        for mut run in Stage::c2(&[&format!("dash.speed={speed}")], [ground(), wall]).runs([0.0; 3])
        {
            for tick in 0..50 * 16 {
                run.step(Vec3::X, if tick % 16 == 0 { Keys::DASH } else { Keys::empty() });
                assert_near(run.at().x, 0.0, run.slack());
            }
            assert_eq!(run.count(|event| matches!(event, Event::Started { .. })), 50);
        }
    }
}

#[test]
fn s23_a_previewed_dash_ends_at_its_marker_short_of_a_thin_wall() {
    let wall = Collider::cuboid([2.0, 0.0, -5.0], [2.05, 4.0, 5.0]);
    for mut run in Stage::c3(&[], [floor(), wall]).runs([0.0; 3]) {
        (0..2).for_each(|_| _ = run.step(Vec3::X * 0.02, Keys::SPARE_A));
        let marker = run.events.iter().rev().find_map(|event| match event {
            Event::Aiming { landing, .. } => Some(*landing),
            _ => None,
        });
        run.hold(30, Vec3::ZERO);
        assert_eq!(marker, Some(run.character.state.position()));
        assert!((0.9..1.6).contains(&run.at().x));
    }
}
