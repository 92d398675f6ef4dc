//! Moving solids: riding, pushing, crushing and lift boost.

use dashkit::Collider;
use dashkit::event::Death;
use dashkit::scene::Solid;

use super::scenes::*;
use crate::stage::Stage;

fn platform(velocity: [f32; 2]) -> Stage {
    air().lift([-50.0, -8.0], [50.0, 0.0], velocity)
}

fn moving_wall(gap: f32, velocity: [f32; 2]) -> Stage {
    air().lift([4.0 + gap, -200.0], [50.0, 20.0], velocity)
}

#[test]
fn a_platform_carries_her_every_way() {
    for [x, y] in [[60.0, 0.0], [-30.0, 0.0], [0.0, 60.0], [0.0, -300.0], [90.0, -60.0]] {
        assert_eq!(platform([x, y]).play("20").feet(), [x / 3.0, y / 3.0]);
    }
}

#[test]
fn solids_wait_while_she_is_frozen() {
    assert_eq!(platform([60.0, 0.0]).play("4DX").feet(), [1.0, 0.0]);
}

#[test]
fn a_wall_carries_her_only_while_she_climbs_it() {
    assert_eq!(moving_wall(0.0, [60.0, 60.0]).play("20G").feet(), [20.0, 20.0]);
    assert_eq!(moving_wall(0.0, [60.0, 0.0]).play("20").feet()[0], 0.0);
}

#[test]
fn a_solid_pushes_her_clear_however_fast_it_is() {
    assert_eq!(moving_wall(5.0, [-60.0, 0.0]).play("10").feet()[0], -5.0);
    assert_eq!(moving_wall(5.0, [-6000.0, 0.0]).play("1").feet()[0], -95.0);
}

#[test]
fn a_jump_takes_the_platforms_velocity_within_limits() {
    for (velocity, jump) in [
        ([0.0, 29.575_138], [0.0, 134.575_13]),
        ([300.0, 200.0], [250.0, 235.0]),
        ([-300.0, -60.0], [-250.0, 105.0]),
    ] {
        assert_velocity(&platform(velocity).play("2 1J").state, jump);
    }
}

#[test]
fn the_boost_is_remembered_for_ten_frames() {
    // The platform stops after frame 120.
    let speed = |line| platform([60.0, 0.0]).play(line).state.velocity.x.round();
    assert_eq!((speed("129 1J"), speed("130 1J")), (60.0, 0.0));
}

#[test]
fn a_dash_takes_the_boost_and_a_hyper_multiplies_it() {
    assert_figure(platform([300.0, 0.0]).play("2 5RX").state.velocity.x, 250.0);
    assert_velocity(&platform([60.0, 60.0]).play("2 5RZ 1RJ").state, [400.0, 82.5]);
}

#[test]
fn walking_off_a_rising_platform_launches_her() {
    let mut play = air().lift([-8.0, -8.0], [8.0, 0.0], [0.0, 60.0]).start();
    play.hold_until("R", |play| !play.state.is_grounded());
    assert_figure(play.play("1R").state.velocity.y, 60.0 - 15.0);
}

#[test]
fn letting_go_of_a_wall_or_jumping_off_one_takes_its_velocity() {
    assert_velocity(&moving_wall(0.0, [0.0, 60.0]).play("3G 1").state, [0.0, 60.0]);
    assert_velocity(&moving_wall(2.0, [0.0, 60.0]).play("1 1J").state, [-130.0, 165.0]);
}

#[test]
fn a_ledge_hop_keeps_up_with_its_solid() {
    let mut play = moving_wall(0.0, [60.0, 0.0]).start();
    let [x, _] = play.hold_until("UG", |play| !play.cues("hop").is_empty()).feet();
    assert_eq!(play.play("2").feet()[0], x + 2.0);
}

#[test]
fn pressed_from_above_she_crouches_then_slips_three_pixels_or_dies() {
    let press = |edge| flat().lift([edge, 12.0], [60.0, 200.0], [0.0, -60.0]);
    let ducked = press(-50.0).play("6");
    assert!(ducked.state.is_crouched() && ducked.death().is_none());
    let slipped = press(1.0).play("20D");
    assert_eq!((slipped.feet(), slipped.death()), ([-3.0, 0.0], None));
    assert_eq!(press(0.0).play("20D").death(), Some(Death::Crushed));
}

#[test]
fn a_solid_that_has_yet_to_push_her_does_not_crush_her() {
    let stage = platform([0.0, 60.0]).lift([4.0, -99.0], [99.0, 99.0], [-600.0, 0.0]);
    let play = stage.play("3");
    assert_eq!((play.feet(), play.death()), ([-30.0, 3.0], None));
}

#[test]
fn her_own_obstacle_does_not_hold_her_back() {
    let mut play = platform([60.0, 0.0]).start();
    let obstacle = play.scene.add(Solid::character(Collider::rect([-4.0, 0.0], [4.0, 11.0])));
    play.state.set_obstacle(Some(obstacle));
    assert_eq!(play.play("3").feet(), [3.0, 0.0]);
}
