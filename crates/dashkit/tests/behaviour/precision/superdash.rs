//! The longer dash that curves and chains, and what players build from it.

use dashkit::{Event, Vec3};

use super::scenes::*;
use crate::stage::{Play, Stage, assert_near};

fn sky() -> Stage {
    air().superdash()
}

fn ground() -> Stage {
    flat().superdash()
}

#[test]
fn it_lasts_twenty_four_frames() {
    let play = sky().play("24RX");
    assert_eq!(play.ends("dash"), [24]);
    assert_figure(play.state.position().x, 78.667);
    assert_velocity(&play.state, [160.0, 0.0]);
}

#[test]
fn its_attack_is_last_usable_on_frame_thirty() {
    assert_eq!(sky().wall(0.0).play("5UX 24 1J").jumps(), [(30, "wallbounce")]);
    assert_eq!(sky().wall(0.0).play("5UX 25 1J").jumps(), [(31, "wall_jump")]);
}

#[test]
fn another_dash_on_frames_sixteen_to_twenty_four_keeps_the_speed() {
    for (pressed, starts, speed) in [(15, 16, 400.0), (24, 24, 400.0), (25, 25, 240.0)] {
        let mut play = sky().moving(400.0, 0.0);
        play.with_dashes(2).play(&format!("1RX {}R 6RX", pressed - 2));
        assert_eq!(play.starts("dash"), [1, starts]);
        assert_velocity(&play.state, [speed, 0.0]);
    }
    assert_eq!(sky().play("15RX 5RC").starts("dash"), [1]);
}

#[test]
fn a_chained_dash_crouches_with_down_and_not_with_its_button() {
    let chained = |line| sky().moving(400.0, 0.0).with_dashes(2).play("15RX").play(line).state;
    assert!(!chained("5RZ").is_crouched());
    // Down alone curves the old dash first; 135 degrees away does not.
    for (line, speed) in [("4DC 1R", heading(400.0, 4.0)[0]), ("4LDC 1R", 400.0)] {
        assert!(chained(line).is_crouched());
        assert_velocity(&chained(line), [speed, 0.0]);
    }
}

#[test]
fn a_chained_dash_takes_no_lift_boost() {
    let lift = sky().lift([-99.0, -8.0], [999.0, 0.0], [60.0, 0.0]);
    assert_velocity(&lift.play("15RX 5RC").state, [240.0, 0.0]);
}

#[test]
fn it_curves_four_degrees_a_frame_at_the_same_speed_up_to_seventy_six() {
    let play = sky().play("5RX 19U");
    for turns in 1..=18 {
        let state = play.frame(5 + turns);
        assert_velocity(state, heading(240.0, 4.000_008 * turns as f64));
        assert_figure((state.dash_direction * 240.0).distance(state.velocity), 0.0);
    }
    assert_figure(play.state.dash_direction.y, heading(1.0, 76.0)[1]);
}

#[test]
fn the_turn_scales_with_game_speed() {
    let slow = sky().tuned(&["time.game_speed=0.5"]);
    assert_velocity(&slow.play("5RX 1U").state, heading(240.0, 2.0));
}

#[test]
fn it_curves_only_between_eight_and_ninety_five_degrees_from_the_aim() {
    for (line, degrees) in [
        ("5RX 15RU", 40.0),
        ("5RX 2U 1R", 8.0),
        ("5RX 3U 1R", 8.0),
        ("5RX 1U 1D", 0.0),
        ("5RX 2U 1D", 8.0),
        ("5RX 1LU", 0.0),
        ("5RX 1L", 0.0),
        ("5RX 3U 5", 12.0),
    ] {
        assert_velocity(&sky().play(line).state, heading(240.0, degrees));
    }
}

#[test]
fn the_curve_follows_the_snapped_aim_and_not_the_stick() {
    assert_velocity(&sky().play("5RX 15F20").state, heading(240.0, 40.0));
}

#[test]
fn any_impact_ends_the_curve_even_a_corrected_one() {
    let corner = sky().rect([8.0, -50.0], [99.0, 2.0]);
    assert_velocity(&corner.play("6RX 3U").state, [240.0, 0.0]);
    assert_velocity(&sky().wall(0.0).play("5RUX 3U").state, [0.0, DIAGONAL]);
    let ceiling = sky().rect([-99.0, 11.0], [99.0, 20.0]);
    assert_velocity(&ceiling.play("5RUX 3D").state, [DIAGONAL, 0.0]);
    assert_eq!(ground().play("5RX 3D 3U").state.velocity.y, 0.0);
}

#[test]
fn a_tiny_part_of_the_direction_is_rounded_away() {
    let following = sky().tuned(&["dash.redirect_without_turn=true"]);
    let direction = |stage: &Stage, speed| stage.moving(speed, 0.0).play("5RUX 1R").state;
    assert_eq!(direction(&following, 171_000.0).dash_direction, Vec3::X);
    assert_near(direction(&following, 169_000.0).dash_direction.y, 0.001_004, 1e-6);
    // By default the direction changes only with a turn.
    assert_figure(direction(&sky(), 171_000.0).dash_direction.y, DIAGONAL / 240.0);
}

#[test]
fn one_turn_off_level_allows_a_super_and_two_do_not() {
    assert_eq!(ground().play("5RX 1RUJ").jump_kinds(), ["super"]);
    assert_eq!(ground().play("5RX 1RU 1RUJ").jumps(), []);
}

#[test]
fn two_turns_off_vertical_allow_a_wallbounce_without_the_long_reach() {
    assert_eq!(sky().wall(0.0).play("5UX 1LU 1LUJ").jump_kinds(), ["wallbounce"]);
    assert_eq!(sky().wall(0.0).play("5UX 2LU 1LUJ").jump_kinds(), ["wall_jump"]);
    assert_eq!(sky().wall(4.0).play("5UX 1UJ").jump_kinds(), ["wallbounce"]);
    assert_eq!(sky().wall(4.0).play("5UX 1RUJ").jumps(), []);
}

#[test]
fn a_wallbounce_between_two_walls_is_off_the_right_one() {
    let shaft = sky().wall(4.0).rect([-50.0, -50.0], [-7.0, 50.0]);
    assert_velocity(&shaft.play("5UX 1UJ").state, [-170.0, 160.0]);
}

#[test]
fn a_corner_boost_takes_the_curved_speed() {
    let corner = sky().rect([10.0, -50.0], [99.0, 2.0]);
    for (jump, degrees) in [("1RGJ", 0.0), ("1RUGJ", 4.0), ("1RDGJ", -4.0)] {
        let speed = corner.play("5RX").play(jump).play("1RJ").state.velocity.x;
        assert_figure(speed, heading(240.0, degrees)[0] + 40.0 - COAST);
    }
}

#[test]
fn a_pickup_keeps_the_curved_velocity() {
    let play = ground().crystal(14.0, 0.0).play("5RX 1RUG 12G");
    assert_velocity(&play.state, heading(240.0, 4.0));
}

#[test]
fn ending_on_a_downward_curve_keeps_the_speed_and_an_ultra() {
    assert_velocity(&ground().moving(300.0, 0.0).play("5RDX 19R").state, [160.0, 0.0]);
    let mut play = ground().moving(300.0, 0.0);
    assert_velocity(&play.play("5RDX 5U 8 6RD").state, heading(360.0, -4.0));
    assert_eq!(play.mode(), "normal");
    let frames = play.hold_until("R", |play| play.cues("ultra").len() == 2).frames.len();
    let landing = f64::from(play.frame(frames - 1).velocity.x);
    let friction = if play.frame(frames - 1).is_grounded() { 400.0 * DT } else { COAST };
    assert_figure(play.state.velocity.x, (landing - friction) * 1.2);
}

#[test]
fn curving_a_grounded_ultra_into_the_floor_gives_nearly_1_44() {
    // The faster she goes, the fewer turns it takes to press a whole pixel into the floor.
    for (before, degrees) in [(300.0, 8.0), (1000.0, 4.0)] {
        let mut play = ground().moving(before, 0.0);
        assert_eq!(play.play("10RDX").cues("ultra").len(), 2);
        assert_velocity(&play.state, [heading(f64::from(before) * 1.44, degrees)[0], 0.0]);
    }
}

const DOUBLE_ULTRA: &str = "5RDX 10RD ";

#[test]
fn double_ultras_chain_on_flat_ground() {
    let gain = heading(1.44, 8.0)[0];
    let play = ground().play(&DOUBLE_ULTRA.repeat(3));
    assert_figure(play.state.velocity.x, DIAGONAL * gain * gain * gain);
}

#[test]
fn a_curved_hyper_lands_with_an_ultra_in_time_for_the_next_dash() {
    for line in ["5RZ 1RDJ 8R 1RJ", "5LZ 1JF160 8R 1RJ"] {
        let mut play = ground().play(line);
        assert_eq!(play.jumps(), [(6, "hyper"), (15, "jump")], "{line}");
        assert_velocity(play.frame(6), [325.0, 52.5]);
        assert_eq!(play.cues("ultra"), [14]);
        assert_velocity(play.frame(14), [345.6, 0.0]);
        assert_velocity(play.frame(15), [378.933, 105.0]);
        assert_eq!(play.play("1RX").starts("dash"), [1, 16]);
    }
}

#[test]
fn curving_and_jumping_on_separate_frames_is_a_frame_slower() {
    let play = ground().play("5RZ 1RD 1RJ 8R");
    assert_eq!((play.jumps(), play.cues("ultra")), (vec![(7, "hyper")], vec![15]));
}

#[test]
fn a_reverse_hyper_on_the_keys_is_too_far_round_to_curve() {
    let play = ground().play("5LZ 1RDJ 8R 1RJ");
    assert_velocity(play.frame(6), [325.0, 52.5]);
    assert_eq!((play.cues("ultra"), play.state.dash_direction), (vec![], Vec3::NEG_X));
}

fn has_left_the_block(play: &Play) -> bool {
    !play.ends("dream").is_empty()
}

#[test]
fn a_tall_dream_block_is_entered_from_the_side_nearly_upright() {
    let mut play = sky().dream_block([4.0, -20.0], [40.0, 100.0]).play("5UX 1RU 1");
    assert_eq!(play.mode(), "dream");
    assert_velocity(&play.play("5R").state, heading(240.0, 86.0));
    assert!(play.hold_until("", has_left_the_block).feet()[1] >= 100.0);
    // Unlike an upright exit, this one grants coyote time.
    for (line, kind) in [("3 1J", "jump"), ("3 4RX 1RJ", "super"), ("3 4DX 1RJ", "hyper")] {
        assert_eq!(play.clone().play(line).jump_kinds(), [kind]);
    }
    let mut upright = sky().dream_block([-20.0, 20.0], [20.0, 100.0]).play("5UX");
    assert_eq!(upright.hold_until("", has_left_the_block).play("3 1J").jumps(), []);
}

fn crystal_room(stage: Stage) -> Stage {
    stage.room([-99.0, -8.0], [20.0, 99.0]).room([20.0, -8.0], [9000.0, 99.0]).crystal(10.0, 0.0)
}

#[test]
fn speed_built_against_a_crystal_rooms_edge_is_carried_into_the_next_room() {
    let mut play = crystal_room(ground()).play(&DOUBLE_ULTRA.repeat(7));
    let built = play.state.velocity.x;
    assert_eq!((play.feet(), play.state.room()), ([15.0, 0.0], Some(0)));
    // Each dash gives between 1.44 cos 8° and 1.44.
    assert!((2034.0..2180.0).contains(&built), "{built}");
    play.play("13RG");
    assert!(play.events().contains(&Event::ChangedRoom { room: 1 }));
    assert_near(play.play("40RG").state.velocity.x, built.into(), 0.5);
}

#[test]
fn curving_down_at_that_edge_clips_into_a_floor_that_ends_there() {
    let stage = crystal_room(sky().rect([-99.0, -8.0], [20.0, 0.0])).at([15.0, 0.0, 0.0]);
    assert_eq!(stage.moving(1000.0, 0.0).play("6RDX").feet(), [15.0, -1.0]);
}
