//! The dash, frame by frame, and the techniques that come out of it.

use dashkit::Vec3;

use super::scenes::*;

#[test]
fn a_dash_stops_freezes_launches_on_frame_five_and_ends_on_fifteen() {
    let play = air().moving(50.0, -50.0).play("15RX").clone();
    for still in &play.frames[..4] {
        assert_eq!([still.velocity, still.dash_direction, still.position()], [Vec3::ZERO; 3]);
    }
    play.frames[4..14].iter().for_each(|state| assert_velocity(state, [240.0, 0.0]));
    assert_eq!((play.ends("dash"), play.dashes()), (vec![15], 0));
}

#[test]
fn each_direction_covers_its_distance_and_ends_at_its_speed() {
    for (line, [x, y], velocity) in [
        ("15RX", [42.667, 0.0], [160.0, 0.0]),
        ("15RUX", [30.170, 29.699], [113.137, 84.853]),
        ("15UX", [0.0, 42.0], [0.0, 120.0]),
        ("15DX", [0.0, -44.0], [0.0, -240.0]),
        ("15RDX", [31.113, -31.113], [DIAGONAL, -DIAGONAL]),
    ] {
        let state = air().play(line).state;
        assert_figure(state.position().x, x);
        assert_figure(state.position().y, y);
        assert_velocity(&state, velocity);
    }
    assert_figure(air().play("15UX 30").peak(), 49.5);
}

#[test]
fn the_aim_is_read_on_frame_five_and_sets_the_facing() {
    let state = air().play("4RX 1AL").state;
    assert_eq!((state.dash_direction, state.facing()), (Vec3::NEG_X, Vec3::NEG_X));
    assert_eq!(air().play("5RX 9U").state.dash_direction, Vec3::X);
}

#[test]
fn earlier_speed_is_kept_only_if_it_is_larger_the_same_way() {
    for (before, line, after) in [
        (300.0, "5RX", [300.0, 0.0]),
        (200.0, "5RX", [240.0, 0.0]),
        (200.0, "5RUX", [200.0, DIAGONAL]),
        (300.0, "5LX", [-240.0, 0.0]),
        (300.0, "5UX", [0.0, 240.0]),
    ] {
        assert_velocity(&air().moving(before, 0.0).play(line).state, after);
    }
}

#[test]
fn the_ground_refills_on_frame_eleven_and_the_next_dash_is_on_sixteen() {
    assert_eq!((flat().play("10X").dashes(), flat().play("11X").dashes()), (0, 1));
    assert_eq!(flat().play("1X 13 5X").starts("dash"), [1, 16]);
    assert_eq!(air().play("1X 30 1X").starts("dash"), [1]);
}

#[test]
fn the_ground_never_lowers_dashes_and_gives_none_among_spikes() {
    assert_eq!(flat().start().with_dashes(2).play("5").dashes(), 2);
    // These reach her body but not her hurt box.
    let spiked = flat().spikes(Vec3::Y, [-8.0, -1.0], [8.0, 2.0]);
    assert_eq!(spiked.start().with_dashes(0).play("5").dashes(), 0);
}

#[test]
fn a_super_works_on_frames_five_to_fifteen_and_is_extended_from_eleven() {
    for (wait, kind, dashes) in
        [(3, "super", 0), (8, "super", 0), (9, "super", 1), (13, "super", 1)]
    {
        let play = flat().play(&format!("1RX {wait}R 1RJ"));
        assert_eq!((play.jumps(), play.dashes()), (vec![(wait + 2, kind)], dashes));
        assert_velocity(&play.state, [260.0, 105.0]);
    }
    assert_eq!(flat().play("15RX 1RJ").jumps(), [(16, "jump")]);
}

#[test]
fn a_crouched_super_is_a_hyper_even_before_the_launch() {
    for line in ["5RZ 1RJ", "5RDX 1RJ", "4DX 1DJ"] {
        let play = flat().play(line);
        assert_velocity(&play.state, [325.0, 52.5]);
        assert!(play.jump_kinds() == ["hyper"] && !play.state.is_crouched());
    }
}

#[test]
fn a_super_goes_the_way_she_faces() {
    assert_velocity(&flat().play("5RX 1LJ").state, [-260.0, 105.0]);
}

#[test]
fn a_wavedash_lands_level_and_crouched() {
    let mut play = flat().at([0.0, 10.0, 0.0]).play("8RDX");
    assert_velocity(&play.state, [203.646_76, 0.0]);
    assert_velocity(&play.play("1RJ").state, [325.0, 52.5]);
}

#[test]
fn a_grounded_ultra_multiplies_the_larger_speed_at_once() {
    assert_velocity(&flat().play("5RDX").state, [203.647, 0.0]);
    let mut play = flat().moving(300.0, 0.0);
    assert_velocity(&play.play("5RDX").state, [360.0, 0.0]);
    assert_velocity(&play.play("10R").state, [160.0, 0.0]);
}

#[test]
fn a_hyper_straight_into_an_ultra_gives_390() {
    assert_velocity(&flat().play("5RZ 9R 1RJ 5RDX").state, [390.0, 0.0]);
}

#[test]
fn ultras_chain() {
    let play = flat().at([0.0, 35.0, 0.0]).play("17RDX 5RDC");
    assert_figure(play.frame(17).velocity.x, 193.246_73);
    assert_figure(play.frame(22).velocity.x, 231.896_09);
}

#[test]
fn a_demo_dash_is_crouched_and_aimed_elsewhere() {
    let gap = air().rect([20.0, -50.0], [28.0, 0.0]).rect([20.0, 6.0], [28.0, 50.0]);
    assert_eq!(gap.play("14RZ").feet(), [40.0, 0.0]);
    assert_eq!(gap.play("4DX 10R").feet(), [40.0, 0.0]);
    assert_eq!(gap.play("14RX").feet(), [16.0, 0.0]);
}

#[test]
fn a_dash_stands_her_up_if_she_is_crouched_in_the_air() {
    assert!(!flat().play("1D 1DJ 1DZ").state.is_crouched());
}

#[test]
fn a_wallbounce_keeps_its_rise_for_fifteen_frames_with_no_steering_lock() {
    let play = air().wall(0.0).play("5UX 16RJ");
    assert_velocity(play.frame(6), [-170.0, 160.0]);
    assert_figure(play.frame(7).velocity.x, -170.0 + DRAG);
    assert_figure(play.frame(20).velocity.y, 160.0);
    assert_figure(play.frame(21).velocity.y, 145.0);
}

#[test]
fn a_wallbounce_works_until_frame_twenty_one() {
    assert_eq!(air().wall(0.0).play("5UX 15 1J").jumps(), [(21, "wallbounce")]);
    assert_eq!(air().wall(0.0).play("5UX 16 1J").jumps(), [(22, "wall_jump")]);
}

#[test]
fn only_a_dash_straight_up_reaches_a_wall_from_five_pixels() {
    assert_eq!(air().wall(4.0).play("5UX 1J").jump_kinds(), ["wallbounce"]);
    assert_eq!(air().wall(5.0).play("5UX 1J").jumps(), []);
    assert_eq!(air().wall(4.0).play("5DX 1J").jumps(), []);
    let spiked = air().wall(4.0).spikes(Vec3::NEG_X, [5.0, -50.0], [8.0, 50.0]);
    assert_eq!(spiked.play("5UX 1J").jumps(), []);
}

#[test]
fn other_dashes_jump_off_walls_as_usual() {
    assert_eq!(air().wall(2.0).play("5DX 1J").jump_kinds(), ["wall_jump"]);
    assert_eq!(air().wall(6.0).play("5RX 1RGJ").jump_kinds(), ["climb_jump"]);
}

#[test]
fn a_level_dash_snaps_to_a_floor_under_three_pixels_below_from_its_first_frame() {
    let from = |height| flat().at([0.0, height, 0.0]);
    assert_eq!(from(2.0).play("1UX").feet(), [0.0, 0.0]);
    assert_eq!(from(3.0).play("14RX").feet()[1], 3.0);
    let spiked = from(2.0).spikes(Vec3::Y, [-50.0, 0.0], [90.0, 3.0]).play("14RX");
    assert_eq!((spiked.feet()[1], spiked.death()), (2.0, None));
}

#[test]
fn a_level_dash_pops_six_pixels_onto_a_jump_through() {
    let stage = |top| air().tuned(&["jump.one_way_assist=0"]).jump_through(top);
    assert_eq!(stage(6.0).play("5RX").feet()[1], 6.0);
    assert_eq!(stage(7.0).play("5RX").feet()[1], 0.0);
}
