//! Grabbing walls, climbing, stamina and the ledge hop.

use dashkit::Vec3;

use super::scenes::*;
use crate::stage::Play;

fn has_hopped(play: &Play) -> bool {
    !play.cues("hop").is_empty()
}

#[test]
fn a_grab_pulls_her_to_the_wall_and_slows_her() {
    let mut play = air().wall(1.0).moving(50.0, -100.0);
    play.put_at(0.25, 0.0).play("1G");
    assert_velocity(&play.state, [0.0, -20.0]);
    assert_eq!((play.mode(), play.state.position().x), ("climb", 1.25));
    assert_eq!(air().wall(2.0).play("1G").mode(), "normal");
}

#[test]
fn she_cannot_grab_while_rising_retreating_crouched_or_tired() {
    let stage = air().wall(0.0);
    assert_eq!(stage.moving(0.0, 1.0).play("1G").mode(), "normal");
    assert_eq!(stage.moving(-1.0, 0.0).play("1G").mode(), "normal");
    assert_eq!(flat().wall(0.0).play("1D 1DG").mode(), "normal");
    assert_eq!(stage.start().with_stamina(19.9).play("1G").mode(), "normal");
    assert_eq!(stage.start().with_stamina(20.0).play("1G").mode(), "climb");
}

#[test]
fn an_open_wall_boost_counts_toward_not_being_tired() {
    let grabs = |jump| {
        let mut play = air().wall(0.0).start();
        play.with_stamina(30.0).play("1G").play(jump).play("10G").starts("climb").len()
    };
    assert_eq!((grabs("1GJ"), grabs("1RGJ")), (2, 1));
}

#[test]
fn a_wall_just_overhead_is_grabbed_unless_down_is_held() {
    let hanging = |bottom| air().rect([4.0, bottom], [50.0, 100.0]);
    assert_eq!(hanging(11.0).play("1G").feet(), [0.0, 1.0]);
    assert_eq!(hanging(12.0).play("1G").feet(), [0.0, 2.0]);
    assert_eq!(hanging(13.0).play("1G").mode(), "normal");
    assert_eq!(hanging(11.0).play("1DG").mode(), "normal");
}

#[test]
fn she_settles_for_free_and_then_climbs() {
    let play = air().wall(0.0).play("9UG");
    assert_eq!((play.frame(6).velocity.y, play.frame(6).stamina), (0.0, 110.0));
    assert_figure(play.frame(7).velocity.y, 15.0);
    assert_figure(play.frame(9).velocity.y, 45.0);
    assert_figure(play.state.stamina, 110.0 - 3.0 * 45.454_544_1 * DT);
}

#[test]
fn holding_still_costs_ten_a_second_and_going_down_is_free() {
    assert_figure(air().wall(0.0).play("66G").state.stamina, 100.0);
    let down = air().wall(0.0).play("20DG").state;
    assert_eq!((down.velocity.y, down.stamina), (-80.0, 110.0));
    let grounded = flat().wall(0.0).play("1G 20DG").state;
    assert_eq!(grounded.velocity.y, 0.0);
    assert_figure(grounded.stamina, 110.0 - 10.0 * DT);
}

#[test]
fn under_a_ceiling_up_is_holding_still() {
    let play = air().wall(0.0).rect([-50.0, 11.0], [4.0, 20.0]).play("66UG");
    assert_eq!(play.state.velocity.y, 0.0);
    assert_figure(play.state.stamina, 100.0);
}

#[test]
fn she_lets_go_when_stamina_runs_out() {
    // 21 lasts for 28 frames of climbing, which starts on frame 7.
    assert_eq!(air().wall(0.0).start().with_stamina(21.0).play("40UG").ends("climb"), [34]);
}

#[test]
fn a_jump_outranks_a_dash_which_outranks_letting_go() {
    let stage = air().wall(0.0);
    assert_eq!(stage.play("1G 1LGJ").jump_kinds(), ["wall_jump"]);
    assert_eq!(stage.play("1G 1JX").jump_kinds(), ["climb_jump"]);
    assert_eq!(stage.play("1G 1X").mode(), "dash");
    assert_eq!(stage.play("1G 1").mode(), "normal");
}

#[test]
fn steering_does_not_turn_her_on_a_wall() {
    assert_eq!(air().wall(0.0).play("1G 5LG").state.facing(), Vec3::X);
}

#[test]
fn she_slips_while_her_hands_are_above_the_wall() {
    assert_figure(air().ledge(6.0).play("3G").state.velocity.y, -30.0);
    assert_figure(air().ledge(7.0).play("3G").state.velocity.y, 0.0);
}

#[test]
fn she_stops_at_the_foot_of_a_wall_unless_down_is_held() {
    let stage = air().rect([4.0, 10.0], [50.0, 100.0]);
    assert_figure(stage.moving(0.0, -100.0).play("2G").state.velocity.y, 0.0);
    assert_figure(stage.moving(0.0, -100.0).play("2DG").state.velocity.y, -5.0);
    assert_eq!(stage.play("12DG").mode(), "normal");
}

#[test]
fn a_ledge_hop_rises_first_and_goes_forward_once_clear() {
    let mut play = air().ledge(20.0).start();
    assert_velocity(&play.hold_until("UG", has_hopped).state, [0.0, 120.0]);
    // Steering is locked, so holding left changes nothing.
    play.hold_until("L", |play| play.state.velocity.x != 0.0);
    assert_figure(play.state.velocity.x, 89.166_65);
    assert_eq!(play.hold_until("", |play| play.state.is_grounded()).feet()[1], 20.0);
}

#[test]
fn rising_past_the_top_of_a_wall_hops_forward_at_once() {
    let mut play = air().ledge(100.0).play("9UG");
    assert_velocity(&play.put_at(0.0, 100.0).play("1G").state, [100.0, 120.0]);
}

#[test]
fn spikes_or_a_low_ceiling_forbid_the_hop() {
    let ledge = || air().ledge(20.0);
    assert!(!has_hopped(&ledge().spikes(Vec3::Y, [4.0, 20.0], [20.0, 23.0]).play("90UG")));
    assert!(!has_hopped(&ledge().rect([-50.0, 29.0], [50.0, 40.0]).play("90UG")));
    assert!(has_hopped(&ledge().rect([-50.0, 31.0], [50.0, 40.0]).play("90UG")));
}

#[test]
fn a_pickup_cancels_a_waiting_hop() {
    let mut play = air().ledge(20.0).crystal(8.0, 20.0).start();
    play.hold_until("UG", has_hopped).play("13G 12RG 30G");
    assert!(play.state.is_carrying() && play.state.is_grounded());
    assert_eq!(play.play("1DG 1D").state.velocity.x, 0.0);
}
