//! The `brawler` preset. Test names begin with the behaviours that they cover.

use dashkit::ability::Ending;
use dashkit::math::Aabb;
use dashkit::scene::{Object, Path, Solid};
use dashkit::{Collider, Event, Layout, Outcome, Shape, Vec3, math};
use proptest::prelude::*;

use crate::scenery::{block, enemy, floor, ground, slope, stairs};
use crate::seeded;
use crate::stage::{Play, Stage, assert_near};

/// Ground up to `edge`, and nothing beyond.
fn brink(edge: f32) -> Stage {
    Stage::new("brawler").with(ground(-20.0, edge))
}

fn markers(play: &Play) -> Vec<(usize, Vec3)> {
    let marker = |(frame, event): &(usize, Event)| match event {
        Event::Aiming { landing, .. } => Some((*frame, *landing)),
        _ => None,
    };
    play.log.iter().filter_map(marker).collect()
}

/// Dashes toward +x from rest, and checks that it ends at rest exactly on the marker.
#[track_caller]
fn dash(stage: &Stage) -> Vec3 {
    let mut play = stage.start();
    play.play("2").state.face(Vec3::X);
    play.play("3X 40");
    let (_, marker) = *markers(&play).last().expect("a marker");
    assert_eq!(play.frame(play.ends("dash")[0]).position(), marker);
    assert!(
        play.state.position().distance(marker) < 2e-3,
        "{} left {marker}",
        play.state.position()
    );
    assert!(play.state.is_grounded() && play.state.velocity == Vec3::ZERO);
    marker
}

#[test]
fn h1_h17_a_dash_stops_short_of_any_wall() {
    for (thickness, top) in [(0.05, 3.0), (0.5, 1.2), (1.0, 2.0), (5.0, 10.0)] {
        assert_near(
            dash(&floor("brawler").with(block([2.1, 2.1 + thickness], [0.0, top]))).x,
            1.6,
            1e-3,
        );
    }
    let crate_in_the_way = floor("brawler").object(Solid::new(block([2.1, 2.5], [0.0, 2.0])));
    assert_near(dash(&crate_in_the_way).x, 1.6, 1e-3);
}

#[test]
fn h2_h3_other_characters_block_a_walk_but_not_a_dash() {
    let stage = floor("brawler").object(enemy(2.0));
    assert!(stage.play("60R").state.position().x < 1.25);
    assert_near(dash(&stage).x, 4.0, 1e-3);
    assert!(stage.play("1RX 20 60L").state.position().x > 2.75);
}

#[test]
fn an_interrupted_dash_leaves_characters_solid() {
    let mut play = floor("brawler").object(enemy(3.0)).play("1RX 1");
    play.state.interrupt();
    assert!(play.play("60R").state.position().x < 2.25);
}

#[test]
fn h4_bumps_do_not_stop_it() {
    let bump = |stage: Stage, x: f32| stage.with(block([x, x + 0.1], [0.0, 0.1]));
    assert_near(dash(&[0.7, 1.3, 2.0, 2.9].into_iter().fold(floor("brawler"), bump)).x, 4.0, 1e-3);
}

#[test]
fn h5_h7_h18_it_goes_up_and_down_stairs() {
    for (rise, tread) in [(0.2, 0.4), (-0.2, 0.4), (0.3, 0.5), (0.17, 0.28), (-0.17, 0.28)] {
        let landing = dash(&stairs(brink(0.6), 0.6, rise, tread));
        assert_near(landing.x, 4.0, 1e-3);
        assert_near(landing.y, f64::from(3.4 / tread * rise), 0.45);
    }
}

#[test]
fn h6_it_goes_up_and_down_ramps() {
    for degrees in [15.0, 30.0, -15.0, -30.0] {
        let (landing, (sin, cos)) =
            (dash(&brink(0.5).with(slope(0.5, degrees))), math::sin_cos(degrees));
        assert_near(landing.x, 4.0, 1e-3);
        assert_near(landing.y, f64::from(3.5 * sin / cos), 0.1);
    }
}

#[test]
fn it_rises_and_drops_no_more_than_its_limit() {
    assert_near(dash(&brink(0.5).with(slope(0.5, 44.0))).x, 2.4, 1e-3);
    let drop = |depth: f32| dash(&brink(1.0).with(block([1.0, 20.0], [-20.0, -depth])));
    assert_near(drop(2.5).y, -2.5, 0.02);
    assert_near(drop(2.6).x, 0.8, 1e-3);
}

#[test]
fn h8_h9_h14_h15_h16_the_farthest_of_five_evenly_spaced_landings_wins() {
    for (edge, expected) in [(9.0, 4.0), (3.9, 3.2), (3.0, 2.4), (2.3, 1.6), (0.9, 0.8)] {
        assert_near(dash(&brink(edge)).x, expected, 1e-3);
    }
    // An island between two probes is not found.
    assert_near(dash(&brink(1.0).with(ground(3.4, 3.8))).x, 0.8, 1e-3);
}

#[test]
fn with_no_landing_there_is_no_marker_no_dash_and_no_charge_spent() {
    let mut play = brink(0.5).start();
    play.state.face(Vec3::X);
    play.play("5X 20");
    assert!(markers(&play).is_empty() && play.starts("dash").is_empty());
    assert_eq!((play.dashes(), play.state.position().x), (1, 0.0));
}

#[test]
fn h10_a_roof_neither_forbids_the_dash_nor_becomes_its_landing() {
    for roof in [block([-9.0, 9.0], [2.0, 2.2]), block([2.0, 9.0], [1.9, 2.4]).tagged("roof")] {
        let landing = dash(&floor("brawler").with(roof));
        assert!(landing.distance(Vec3::X * 4.0) < 0.02);
    }
}

#[test]
fn h11_h12_platforms_and_characters_are_not_ground() {
    let platform = Solid::new(block([1.0, 9.0], [-1.0, 0.0])).moving(Path::Host);
    assert_near(dash(&brink(1.0).object(platform)).x, 0.8, 1e-3);
    let head = Solid::character(block([3.0, 5.0], [-1.8, 0.0]));
    assert_near(dash(&brink(1.0).object(head)).x, 0.8, 1e-3);
}

#[test]
fn h13_any_ground_tag_will_do_and_no_other() {
    let beyond = |tag: &str| dash(&brink(2.0).with(ground(2.0, 9.0).tagged(tag))).x;
    for (tag, expected) in [("grass", 4.0), ("Stone", 4.0), ("water", 1.6), ("deadly", 1.6)] {
        assert_near(beyond(tag), expected, 1e-3);
    }
}

#[test]
fn h19_h20_h21_the_way_must_be_clear_at_both_heights() {
    let ledge = |height: f32| floor("brawler").with(block([2.1, 9.0], [0.0, height]));
    assert_near(dash(&ledge(0.8)).y, 0.8, 0.02);
    assert_near(dash(&ledge(2.0)).x, 1.6, 1e-3);
    // Raising the hop accepts a way that is clear only at the landing's height.
    assert_near(dash(&ledge(2.0).tuned(&["dash.ledge_height=2.5"])).y, 2.0, 0.02);
    let cellar =
        brink(1.0).with(ground(1.0, 9.0).tagged("grating")).with(block([1.0, 9.0], [-9.0, -2.0]));
    assert_near(dash(&cellar).x, 0.8, 1e-3);
}

#[test]
fn it_never_goes_or_lands_where_the_body_does_not_fit() {
    assert_near(dash(&floor("brawler").with(block([3.0, 9.0], [1.5, 3.0]))).x, 2.4, 1e-3);
    let jamb = |z: f32| Collider::cuboid([2.1, 0.0, 0.25 * z], [2.3, 3.0, 9.0 * z]);
    assert_near(dash(&floor("brawler").with(jamb(1.0)).with(jamb(-1.0))).x, 1.6, 1e-3);
    assert_near(dash(&floor("brawler").object(enemy(4.2))).x, 3.2, 1e-3);
}

#[test]
fn h23_h26_h28_it_starts_moving_on_the_tick_of_the_release() {
    let play = floor("brawler").play("30X 1");
    assert_eq!((play.starts("dash"), play.frame(30).position().z), (vec![31], 0.0));
    assert!(play.state.position().z < -0.3);
}

#[test]
fn h24_h25_while_held_the_marker_follows_the_aim_on_every_tick() {
    let play = floor("brawler").play("5RX 5UX");
    assert_eq!(markers(&play).len(), 10);
    for (frame, marker) in markers(&play) {
        let way = if frame <= 5 { Vec3::X } else { Vec3::NEG_Z };
        assert!(marker.distance(play.frame(frame).position() + way * 4.0) < 0.02);
    }
}

#[test]
fn h27_it_ends_at_the_last_marker_even_if_the_stick_moves_on_release() {
    let play = floor("brawler").play("10RX 13L");
    assert_eq!(play.state.position(), markers(&play)[9].1);
}

#[test]
fn h29_it_crosses_gaps_to_ground_that_is_level_lower_or_a_little_higher() {
    for height in [0.0, -1.5, 0.7] {
        let landing = dash(&brink(0.5).with(block([3.3, 9.0], [-9.0, height])));
        assert!(landing.distance(Vec3::new(4.0, height, 0.0)) < 0.02, "{landing}");
    }
}

#[test]
fn charges_come_back_together_after_a_time() {
    let mut play = floor("brawler").tuned(&["dash.charges=2"]).play("1X 14 1X 14 1X 14");
    assert_eq!((play.starts("dash"), play.dashes()), (vec![2, 17], 0));
    assert_eq!(play.hold_until("", |play| play.dashes() > 0).dashes(), 2);
    assert_eq!(play.frames.len(), 17 + 46);
}

#[test]
fn it_is_invulnerable_for_a_little_longer_than_it_moves() {
    let area = Aabb::new([1.5, 0.0, -9.0], [2.5, 0.5, 9.0]);
    let stage = floor("brawler").object(Object::Spikes { area, facing: Vec3::ZERO });
    assert_eq!(stage.play("60R").state.outcome(), Some(Outcome::Died));
    let play = stage.play("1RX 20");
    assert_eq!(play.state.outcome(), None);
    assert!(play.frame(play.ends("dash")[0] + 1).timers.invulnerable > 0);
    assert_eq!(play.state.timers.invulnerable, 0);
}

#[test]
fn it_covers_the_same_distance_at_any_tick_rate() {
    for rate in [30, 100, 144] {
        assert_near(
            dash(&floor("brawler").tuned(&[&format!("time.tick_rate={rate}")])).x,
            4.0,
            1e-3,
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn among_any_rubble_it_ends_exactly_on_its_marker(
        rubble in prop::collection::vec((prop::array::uniform7(0.0_f32..1.0), any::<bool>()), 1..25),
        angle in 0..360,
    ) {
        let pad = Collider::cuboid([-0.6, -1.0, -0.6], [0.6, 0.0, 0.6]);
        let mut stage = rubble.into_iter().fold(Stage::new("brawler").with(pad), |stage, (r, tilted)| {
            let (sin, cos) = math::sin_cos(angle as f32 + r[0] * 60.0 - 30.0);
            let at = Vec3::new(sin, 0.0, -cos) * (2.2 + 3.0 * r[1]) + Vec3::Y * (r[2] * 2.0 - 2.0);
            let half_size = Vec3::new(r[3], r[4], r[5]) * 0.7 + 0.2;
            let tilt = math::rotation(Vec3::new(0.6, 0.0, 0.8), f32::from(tilted) * r[6] * 40.0);
            stage.with(Collider::new(Shape::Box { half_size }).at(at).turned(tilt))
        });
        stage.layout = Layout { floor: -10.0, ..stage.layout };
        let play = stage.play(&format!("2XF{angle} 60"));
        if let Some(&(2, marker)) = markers(&play).last() {
            let finished = |event: &Event| matches!(event, Event::Ended { why: Ending::Finished, .. });
            prop_assert_eq!(play.frame(play.frames_of(finished)[0]).position(), marker);
            prop_assert!(play.state.position().distance(marker) < 0.02, "it slid off {}", marker);
        }
    }
}
