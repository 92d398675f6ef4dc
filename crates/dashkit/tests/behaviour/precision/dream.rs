//! Entering, crossing and leaving dream blocks.

use dashkit::Vec3;
use dashkit::event::Death;

use super::scenes::*;
use crate::stage::Stage;

/// A level dash enters this on frame 9, and leaves it on frame 21.
fn block() -> Stage {
    air().dream_block([20.0, -40.0], [60.0, 40.0])
}

#[test]
fn a_dream_block_is_solid_without_a_dash_or_the_ability() {
    assert_eq!(block().play("18R").feet()[0], 16.0);
    assert_eq!(block().tuned(&["dream.locked=true"]).play("14RX").feet(), [16.0, 0.0]);
}

#[test]
fn entry_sets_the_speed_and_stamina_and_ends_the_attack() {
    let mut play = block().moving(1200.0, 0.0);
    play.with_stamina(5.0).play("5RX");
    assert_velocity(&play.state, [240.0, 0.0]);
    assert_eq!((play.mode(), play.state.stamina, play.state.timers.attack), ("dream", 110.0, 0));
}

#[test]
fn entry_works_after_the_dash_for_as_long_as_the_attack_runs() {
    let enters = |face| air().dream_block([face, -40.0], [99.0, 40.0]).play("30RX").starts("dream");
    assert_eq!(enters(60.0), [21]);
    assert_eq!(enters(62.0), [0; 0]);
}

#[test]
fn the_impact_must_agree_with_the_direction_on_one_axis_zeros_included() {
    let enters = |dash| {
        let mut play = block().play(dash);
        play.put_at(16.0, 0.0).state.velocity = Vec3::X * 200.0;
        play.play("1R").mode() == "dream"
    };
    assert!(enters("15LX") && !enters("15LUX") && !enters("15UX"));
}

#[test]
fn she_is_moved_four_pixels_along_the_face_to_miss_another_solid() {
    let over = |top| air().rect([20.0, -40.0], [60.0, top]).dream_block([20.0, top], [60.0, 60.0]);
    let play = over(4.0).play("9RX");
    assert_eq!((play.mode(), play.feet()), ("dream", [16.0, 4.0]));
    assert_eq!(over(5.0).play("9RX").mode(), "dash");
    // Half a pixel of remainder must not round the correction.
    let mut halfway = over(3.0).start();
    assert_eq!(halfway.put_at(0.0, 0.5).play("9RX").state.position().y, 3.5);
}

#[test]
fn the_seam_between_two_dream_blocks_is_no_obstacle() {
    let pair = air().dream_block([20.0, -40.0], [60.0, 5.0]).dream_block([20.0, 5.0], [60.0, 40.0]);
    let play = pair.play("9RX");
    assert_eq!((play.mode(), play.feet()), ("dream", [16.0, 0.0]));
}

#[test]
fn a_diagonal_dash_goes_into_the_block_underfoot_with_no_ultra() {
    let play = air().dream_block([-50.0, -40.0], [90.0, 0.0]).play("6RDX");
    assert_velocity(&play.state, [DIAGONAL, -DIAGONAL]);
}

#[test]
fn leaving_freezes_refills_and_grants_coyote_time() {
    let play = block().play("21RX");
    assert_eq!((play.starts("dream"), play.ends("dream")), (vec![9], vec![21]));
    let state = play.state;
    assert_eq!((play.dashes(), state.frames_without_control(), state.timers.coyote), (1, 3, 6));
    assert_figure(block().play("25RX").state.velocity.y, -7.5);
}

#[test]
fn a_thin_block_holds_her_for_six_frames() {
    assert_eq!(air().dream_block([20.0, -40.0], [21.0, 40.0]).play("20RX").ends("dream"), [15]);
}

#[test]
fn a_dream_jump_leaves_coyote_time_for_a_second() {
    let play = block().play("20RX 4RJ 1RK");
    assert_velocity(play.frame(21), [280.0, 105.0]);
    assert_figure(play.frame(21).position().x, 64.0 + 280.0 * DT);
    assert_velocity(play.frame(25), [315.667, 105.0]);
}

#[test]
fn a_sideways_exit_pulls_her_back_to_grab_the_block() {
    // She comes out 3 pixels clear of this one.
    let stage = air().dream_block([20.0, -40.0], [57.0, 40.0]);
    let play = stage.play("20RX 1LG");
    assert_eq!(
        (play.mode(), play.feet(), play.state.facing()),
        ("climb", [61.0, 0.0], Vec3::NEG_X)
    );
    assert_eq!(stage.play("20RZ 1LG").mode(), "climb");
    assert_eq!(stage.play("20RX 1G").mode(), "normal");
}

#[test]
fn she_grabs_a_wall_on_leaving_downward_but_not_upward() {
    let mode = |bottom: f32, dash| {
        let mut play =
            air().wall(0.0).dream_block([-40.0, bottom], [4.0, bottom + 40.0]).play(dash);
        play.hold_until("RG", |play| !play.ends("dream").is_empty()).mode() == "climb"
    };
    assert!(mode(-50.0, "5DX") && !mode(20.0, "5UX"));
}

#[test]
fn with_full_hands_she_grabs_nothing_on_leaving() {
    let mut play = block().crystal(20.0, 0.0).tuned(&["dash.attack_time=1"]).play("5RX");
    play.hold_until("RG", |play| play.mode() == "dream");
    play.hold_until("LG", |play| play.mode() != "dream");
    assert!(play.state.is_carrying() && play.mode() == "normal");
}

#[test]
fn coming_out_in_a_solid_she_takes_a_free_diagonal_or_dies() {
    let backed = |top| block().rect([60.0, -40.0], [99.0, top]).play("21RX");
    // She is moved to (65, 5), pulled back a pixel to the block, and then travels.
    assert_eq!((backed(5.0).feet(), backed(5.0).death()), ([68.0, 5.0], None));
    assert_eq!(backed(6.0).death(), Some(Death::Crushed));
}

#[test]
fn a_host_that_stops_her_in_mid_block_does_not_leave_her_stuck() {
    let mut play = block().play("15RX");
    play.state.interrupt();
    assert_eq!(play.play("1").death(), Some(Death::Crushed));
}

#[test]
fn a_dash_that_comes_out_into_a_floor_still_ends() {
    let play = flat().dream_block([6.0, 18.0], [30.0, 60.0]).at([0.0, 12.0, 0.0]).play("30RDX");
    assert_eq!((play.starts("dream"), play.ends("dream")), (vec![5], vec![11]));
}
