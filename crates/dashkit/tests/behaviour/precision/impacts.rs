//! Corner corrections, corner boosts and ultras.

use dashkit::Vec3;

use super::scenes::*;
use crate::stage::Play;

fn has_ultra(play: &Play) -> bool {
    !play.cues("ultra").is_empty()
}

#[test]
fn a_grounded_dash_ducks_under_a_wall() {
    let play = flat().rect([20.0, 6.0], [90.0, 40.0]).play("15RX");
    assert!(play.state.is_crouched() && play.feet()[0] > 30.0);
    assert_velocity(&play.state, [160.0, 0.0]);
}

#[test]
fn a_level_dash_is_moved_four_pixels_round_a_corner() {
    let over = |top| air().rect([20.0, -99.0], [200.0, top]).play("9RX");
    let under = |bottom| air().rect([20.0, bottom], [200.0, 99.0]).play("9RX");
    assert_eq!((over(4.0).feet(), over(4.0).state.velocity.x), ([17.0, 4.0], 240.0));
    assert_eq!((over(5.0).feet(), over(5.0).state.velocity.x), ([16.0, 0.0], 0.0));
    assert_eq!(under(7.0).feet(), [17.0, -4.0]);
    assert_eq!(under(6.0).feet(), [16.0, 0.0]);
}

#[test]
fn a_correction_skips_places_with_spikes() {
    let step = air().rect([20.0, -99.0], [200.0, 2.0]);
    assert_eq!(step.spikes(Vec3::Y, [20.0, 2.0], [60.0, 5.0]).play("9RX").feet(), [17.0, 3.0]);
}

#[test]
fn a_plain_stop_ends_the_attack() {
    let play = air().wall(10.0).play("7RX");
    assert!(play.frame(6).timers.attack > 0);
    assert_eq!((play.state.velocity.x, play.state.timers.attack), (0.0, 0));
}

#[test]
fn a_corner_boost_gives_back_the_speed_with_the_climb_jump_in_it() {
    let speed = |top, line| air().ledge(top).moving(90.0, 30.0).play(line).state.velocity.x;
    assert_eq!(speed(7.0, "1RGJ"), 0.0);
    assert_figure(speed(7.0, "5RGJ"), 125.666_66);
    // A pixel higher, the way clears on the fifth chance, and there are only four.
    assert!(speed(8.0, "6RGJ") < 50.0);
}

#[test]
fn stored_speed_is_dropped_by_moving_away_or_dashing() {
    let speed = |line| air().ledge(5.0).moving(300.0, 30.0).play(line).state.velocity.x;
    assert!(speed("4RGJ") > 300.0);
    assert!(speed("1RGJ 1LJ 2RJ") < 50.0);
    assert_eq!(speed("1RGJ 5UX 2"), 0.0);
}

#[test]
fn a_dash_from_the_air_slips_four_pixels_off_an_edge() {
    let landing = |edge| air().rect([edge, -99.0], [100.0, -20.0]).play("14DX");
    assert_eq!((landing(0.0).feet()[0], landing(0.0).state.velocity.y), (-4.0, -240.0));
    assert_eq!(landing(-1.0).feet(), [0.0, -20.0]);
    assert_eq!(air().rect([2.0, -99.0], [100.0, 0.0]).play("14DX").feet(), [0.0, 0.0]);
}

#[test]
fn an_ultra_waits_for_the_landing_however_late() {
    let mut play = flat().at([0.0, 300.0, 0.0]).play("5RDX");
    play.hold_until("R", has_ultra);
    assert_velocity(&play.state, [90.0 * 1.2, 0.0]);
    assert!(play.state.is_crouched() && play.state.dash_direction == Vec3::X);
}

#[test]
fn a_straight_down_dash_gives_no_ultra() {
    assert!(!has_ultra(&flat().at([0.0, 20.0, 0.0]).play("5DX 30R")));
}

#[test]
fn jumping_from_an_exact_landing_skips_the_ultra() {
    // The dash covers 31.1 pixels.
    let play = flat().at([0.0, 31.0, 0.0]).play("15RDX 1RJ");
    assert_velocity(&play.state, [DIAGONAL - 400.0 * DT + 40.0, 105.0]);
    assert!(!has_ultra(&play) && play.state.dash_direction.y < 0.0);
}

#[test]
fn a_rising_head_is_moved_four_pixels_or_five_in_an_upward_dash() {
    let x = |edge, line| flat().rect([edge, 20.0], [100.0, 60.0]).play(line).feet()[0];
    assert_eq!((x(0.0, "12J"), x(-1.0, "12J")), (-4.0, 0.0));
    assert_eq!((x(-1.0, "12UX"), x(-2.0, "12UX")), (-5.0, 0.0));
}

#[test]
fn a_rising_head_is_never_moved_against_its_speed() {
    let stage = air().rect([2.0, 11.0], [100.0, 60.0]);
    assert_eq!(stage.moving(-20.0, 100.0).play("1").feet(), [-2.0, 1.0]);
    assert_eq!(stage.moving(20.0, 100.0).play("1").feet(), [0.0, 0.0]);
}

#[test]
fn a_ceiling_ends_the_hold_only_from_the_fourth_frame() {
    let play = flat().rect([-50.0, 12.0], [50.0, 20.0]).play("4J");
    assert_eq!((play.frame(3).timers.jump_hold, play.frame(4).timers.jump_hold), (10, 0));
}
