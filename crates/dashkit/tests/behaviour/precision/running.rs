//! The body, running, falling and crouching.

use dashkit::Vec3;

use super::scenes::*;

#[test]
fn she_starts_standing_rested_and_facing_right() {
    let play = flat().start();
    assert_eq!((play.state.facing(), play.dashes(), play.state.stamina), (Vec3::X, 1, 110.0));
    assert_eq!(play.moveset.body().bounds(Vec3::ZERO).size().truncate(), [8.0, 11.0].into());
    let crouched = flat().play("1D");
    assert_eq!(crouched.moveset.body_of(&crouched.state).height, 6.0);
}

#[test]
fn she_leans_on_a_wall_until_the_remainder_makes_a_pixel() {
    let play = flat().wall(0.0).play("2R");
    assert_figure(play.frame(1).velocity.x, 16.667);
    assert_figure(play.frame(1).position().x, 0.278);
    assert_eq!((play.state.velocity.x, play.state.position().x), (0.0, 0.0));
}

#[test]
fn top_speed_takes_six_frames() {
    let play = flat().play("6R");
    assert_figure(play.frame(5).velocity.x, 83.333_5);
    assert_eq!(play.frame(6).velocity.x, 90.0);
}

#[test]
fn extra_speed_fades_slowly_only_while_steering_with_it() {
    for (stage, line, loss) in [
        (flat(), "1R", 400.0 * DT),
        (flat(), "1", 1000.0 * DT),
        (flat(), "1L", 1000.0 * DT),
        (flat(), "1RD", 500.0 * DT),
        (air(), "1R", 4.333),
        (air(), "1", 10.833),
        (air(), "1L", 10.833),
        (air(), "1RD", 4.333),
    ] {
        assert_figure(stage.moving(200.0, 0.0).play(line).state.velocity.x, 200.0 - loss);
    }
}

#[test]
fn falling_is_capped_and_down_raises_the_cap() {
    let play = air().play("20 20D 1");
    assert_figure(play.frame(1).velocity.y, -15.0);
    assert_figure(play.frame(20).velocity.y, -160.0);
    assert_figure(play.frame(21).velocity.y, -165.0);
    assert_figure(play.frame(40).velocity.y, -240.0);
    assert_figure(play.frame(41).velocity.y, -235.0);
    assert_figure(air().play("11D").state.velocity.y, -160.0);
    assert_figure(air().moving(0.0, -300.0).play("1").state.velocity.y, -285.0);
}

#[test]
fn coming_back_from_a_dash_resets_the_cap() {
    let play = air().play("40D 15DX 20");
    assert_figure(play.frame(56).velocity.y, -225.0);
}

#[test]
fn a_held_jump_halves_gravity_under_forty() {
    let stage = air();
    for (rise, line, after) in
        [(39.0, "1J", 31.5), (-39.0, "1J", -46.5), (40.0, "1J", 25.0), (39.0, "1", 24.0)]
    {
        assert_figure(stage.moving(0.0, rise).play(line).state.velocity.y, after);
    }
}

#[test]
fn the_end_of_a_dash_acts_as_a_held_jump_until_she_lands() {
    assert_figure(air().play("15X 1").state.velocity.y, -7.5);
    assert_figure(flat().play("15X 1").put_at(0.0, 50.0).play("1").state.velocity.y, -15.0);
}

#[test]
fn down_crouches_her_only_on_the_ground() {
    let play = flat().play("1D 1");
    assert!(play.frame(1).is_crouched() && !play.frame(2).is_crouched());
    assert!(!air().play("5D").state.is_crouched());
}

#[test]
fn under_a_ceiling_she_is_nudged_toward_room_within_four_pixels() {
    let tunnel = flat().rect([20.0, 6.0], [100.0, 20.0]);
    let mut near = tunnel.play("1D");
    assert_figure(near.put_at(20.0, 0.0).play("1").state.position().x, 20.0 - 50.0 * DT);
    assert_eq!(near.play("9").feet(), [16.0, 0.0]);
    assert!(!near.state.is_crouched());
    let mut far = tunnel.play("1D");
    assert_eq!(far.put_at(21.0, 0.0).play("9").feet(), [21.0, 0.0]);
    assert!(far.state.is_crouched());
}

#[test]
fn falling_stands_her_up_once_coyote_time_is_over() {
    let mut play = flat().play("1D");
    play.put_at(0.0, 100.0).play("6D");
    assert!(play.frame(6).is_crouched() && !play.frame(7).is_crouched());
}
