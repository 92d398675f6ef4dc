//! Jumps from the ground and from walls, and the wall slide.

use dashkit::Vec3;

use super::scenes::*;

#[test]
fn a_jump_adds_forty_the_way_she_steers() {
    assert_velocity(&flat().play("6R 1RJ").state, [130.0, 105.0]);
    assert_velocity(&flat().play("1J").state, [0.0, 105.0]);
}

#[test]
fn holding_keeps_the_rise_for_twelve_frames() {
    let play = flat().play("13J");
    assert_figure(play.frame(12).velocity.y, 105.0);
    assert_figure(play.frame(13).velocity.y, 90.0);
    assert_figure(flat().play("3J 1 1J").state.velocity.y, 75.0);
}

#[test]
fn jumps_reach_their_heights() {
    assert_figure(flat().play("1J 40").peak(), 7.0);
    assert_figure(flat().play("40J").peak(), 26.75);
    assert_figure(flat().play("5RZ 40RJ").peak(), 12.375);
}

#[test]
fn coyote_time_allows_a_jump_for_five_frames() {
    let jumps = |line| flat().play("1").put_at(0.0, 100.0).play(line).jumps();
    assert_eq!(jumps("4 1J"), [(6, "jump")]);
    assert_eq!(jumps("5 1J"), []);
    assert_eq!(jumps("1J 1K"), [(2, "jump")]);
}

#[test]
fn a_crouched_jump_stays_low_until_she_falls() {
    let play = flat().play("1D 1DJ 8D");
    assert!(play.frame(8).is_crouched() && !play.frame(10).is_crouched());
}

#[test]
fn a_wall_jump_reaches_across_a_gap_of_two() {
    assert_velocity(&air().wall(2.0).play("1J").state, [-130.0, 105.0]);
    assert_eq!(air().wall(3.0).play("1J").jumps(), []);
}

#[test]
fn the_right_wall_comes_before_a_nearer_left_one() {
    let shaft = air().wall(2.0).rect([-50.0, -50.0], [-4.0, 50.0]);
    assert_eq!(shaft.play("1LJ").state.facing(), Vec3::NEG_X);
    assert_eq!(shaft.play("1LJ").feet()[0], 0.0);
    assert_eq!(shaft.at([1.0, 0.0, 0.0]).play("1LJ").feet()[0], 0.0);
}

#[test]
fn a_steered_wall_jump_locks_steering_for_ten_frames() {
    let play = air().wall(0.0).play("1RJ 11R");
    assert_figure(play.frame(2).velocity.x, -130.0 + COAST);
    assert_figure(play.frame(11).velocity.x, -90.0);
    assert_figure(play.frame(12).velocity.x, -90.0 + DRAG);
    assert_figure(air().wall(0.0).play("1J 1R").state.velocity.x, -130.0 + DRAG);
}

#[test]
fn a_wall_jump_needs_room_to_stand() {
    let jumps = |ceiling| {
        let stage = air().wall(0.0).rect([-50.0, ceiling], [4.0, 200.0]).at([0.0, -50.0, 0.0]);
        stage.play("4Z").put_at(0.0, 0.0).play("1J").jump_kinds()
    };
    assert_eq!(jumps(11.0), ["wall_jump"]);
    assert_eq!(jumps(10.0), [""; 0]);
}

#[test]
fn a_wall_at_the_edge_of_the_room_cannot_be_used() {
    let beside = |edge| air().wall(0.0).room([-100.0, -100.0], [edge, 100.0]);
    assert_eq!(beside(7.0).play("1J").jump_kinds(), ["wall_jump"]);
    assert_eq!(beside(6.0).play("1J").jumps(), []);
    assert_eq!(beside(6.0).play("1G").mode(), "normal");
    assert!(!beside(6.0).play("1R").state.is_wall_sliding());
}

#[test]
fn a_climb_jump_costs_stamina_only_in_the_air() {
    let mut play = air().wall(2.0).moving(0.0, 50.0);
    assert_eq!(play.play("1RGJ").jumps(), [(1, "climb_jump")]);
    assert_velocity(&play.state, [40.0 + DRAG, 105.0]);
    assert_eq!(play.state.stamina, 82.5);
    assert_eq!(flat().wall(0.0).play("1G 1GJ").state.stamina, 110.0);
}

#[test]
fn a_climb_jump_needs_stamina_and_facing() {
    let kinds = |stamina, line| {
        air().wall(2.0).moving(0.0, 50.0).with_stamina(stamina).play(line).jump_kinds()
    };
    assert_eq!(kinds(1.0, "1GJ"), ["climb_jump"]);
    assert_eq!(kinds(0.0, "1GJ"), ["wall_jump"]);
    assert_eq!(kinds(110.0, "1LGJ"), ["wall_jump"]);
}

#[test]
fn steering_away_soon_after_a_neutral_climb_jump_is_a_free_wall_jump() {
    let stage = air().wall(0.0);
    let play = stage.play("1G 1GJ 2L");
    assert_figure(play.state.velocity.x, -130.0 + COAST);
    assert_eq!(play.state.stamina, 110.0);
    assert_eq!(stage.play("1G 1GJ 10 2L").cues("wall_boost"), [14]);
    assert_eq!(stage.play("1G 1GJ 11 2L").cues("wall_boost"), [0; 0]);
    assert_eq!(stage.play("1G 1RGJ 2L").cues("wall_boost"), [0; 0]);
    assert_eq!(stage.play("1G 1GJ 1X 9L").cues("wall_boost"), [0; 0]);
}

#[test]
fn out_of_a_dash_a_coyote_jump_outranks_a_climb_jump_which_outranks_a_wallbounce() {
    let stage = air().wall(0.0);
    assert_eq!(stage.play("5UX 10 1J").jump_kinds(), ["wallbounce"]);
    assert_eq!(stage.play("5UX 10 1GJ").jump_kinds(), ["climb_jump"]);
    let mut play = stage.play("5UX 10");
    play.state.timers.coyote = 3;
    assert_eq!(play.play("1GJ").jump_kinds(), ["jump"]);
    assert_eq!(stage.play("5UX 1GJ").jump_kinds(), ["wallbounce"]);
}

#[test]
fn a_jump_ends_the_attack_and_keeps_the_dash_direction() {
    let state = flat().play("5RX 1RJ").state;
    assert_eq!((state.timers.attack, state.timers.coyote, state.dash_direction), (0, 0, Vec3::X));
}

#[test]
fn a_wall_slide_weakens_over_its_time() {
    let play = air().wall(0.0).play("73R");
    for frame in [2, 37, 72] {
        let clock = 1.2 - (frame - 1) as f64 * DT;
        assert_figure(play.frame(frame).velocity.y, -(160.0 + (20.0 - 160.0) * clock / 1.2));
    }
    assert!(play.frame(72).is_wall_sliding() && !play.frame(73).is_wall_sliding());
}

#[test]
fn a_wall_slide_needs_contact_and_intent() {
    let slides = |gap, rise, line| {
        air().wall(gap).moving(0.0, rise).with_stamina(0.0).play(line).state.is_wall_sliding()
    };
    assert!(slides(0.0, 0.0, "1R") && slides(0.0, 0.0, "1G"));
    assert!(!slides(0.0, 0.0, "1") && !slides(0.0, 0.0, "1RD") && !slides(0.0, 0.0, "1LG"));
    assert!(!slides(1.0, 0.0, "1R") && !slides(0.0, 1.0, "1R"));
}
