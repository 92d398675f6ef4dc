//! Buffers, opposite directions, aim and the analog stick.

use dashkit::math::sign;

use super::scenes::*;
use crate::stage::assert_near;

#[test]
fn a_held_press_waits_four_more_frames() {
    // The cooldown first allows a second dash on frame 16.
    let stage = flat();
    assert_eq!(stage.play("1X 10 5X").starts("dash"), [1, 16]);
    assert_eq!(stage.play("1X 9 6X").starts("dash"), [1]);
    assert_eq!(stage.play("1X 10 4X 1").starts("dash"), [1]);
}

#[test]
fn the_buffer_runs_down_while_frozen() {
    // Pressed with the dash, a jump is in its last frame when the freeze is over.
    assert_eq!(flat().play("5XJ").jumps(), [(5, "super")]);
    assert_eq!(flat().tuned(&["dash.freeze=0.06"]).play("9XJ").jumps(), []);
}

#[test]
fn the_second_key_presses_a_held_button_again() {
    let stage = flat();
    assert_eq!(stage.play("15X 1XC").starts("dash"), [1, 16]);
    assert_eq!(stage.play("15Z 1ZV").starts("dash"), [1, 16]);
    assert_eq!(stage.play("60J 1JK").jumps(), [(1, "jump"), (61, "jump")]);
    assert_eq!(air().wall(0.0).play("3G 3H").mode(), "climb");
}

#[test]
fn a_dash_empties_both_dash_buffers() {
    let eager = air().superdash().tuned(&["dash.cooldown=0", "dash.charges=3"]);
    assert_eq!(eager.play("6XZ").starts("dash"), [1]);
    assert_eq!(eager.play("1X 5XZ").starts("dash"), [1, 5]);
}

#[test]
fn grab_has_no_buffer() {
    let stage = air().wall(0.0);
    assert_eq!(stage.moving(0.0, 10.0).play("1G 3").starts("climb"), [0; 0]);
    assert_eq!(stage.moving(0.0, 10.0).play("4G").starts("climb"), [2]);
}

#[test]
fn the_newer_of_two_opposites_wins() {
    let stage = flat();
    assert_figure(stage.play("1R 20LR").state.velocity.x, -90.0);
    assert_figure(stage.play("1L 20LR").state.velocity.x, 90.0);
    assert_figure(stage.play("20LR").state.velocity.x, 0.0);
    assert!(stage.play("1U 2UD").state.is_crouched());
    assert!(!stage.play("1D 2UD").state.is_crouched());
}

#[test]
fn a_dash_aims_eight_ways_or_as_she_faces() {
    let (stage, d) = (air(), DIAGONAL);
    for (line, [x, y]) in [
        ("5XR", [240.0, 0.0]),
        ("5XRU", [d, d]),
        ("5XU", [0.0, 240.0]),
        ("5XLU", [-d, d]),
        ("5XL", [-240.0, 0.0]),
        ("5XLD", [-d, -d]),
        ("5XD", [0.0, -240.0]),
        ("5XRD", [d, -d]),
        ("5X", [240.0, 0.0]),
        ("1L 5X", [-240.0, 0.0]),
    ] {
        let velocity = stage.play(line).state.velocity;
        assert_near(velocity.x, x, 1e-9);
        assert_near(velocity.y, y, 1e-9);
    }
}

#[test]
fn the_stick_steers_beyond_three_tenths_and_crouches_beyond_seven() {
    let stage = flat();
    assert_figure(stage.play("9F17").state.velocity.x, 0.0);
    assert_figure(stage.play("9F18").state.velocity.x, 90.0);
    assert_figure(stage.play("9F90,0.3").state.velocity.x, 0.0);
    assert!(!stage.play("1F134").state.is_crouched());
    assert!(stage.play("1F135").state.is_crouched());
}

#[test]
fn the_stick_snaps_to_an_axis_more_narrowly_above_level() {
    let stage = air();
    for (stick, signs) in [
        ("17", [0.0, 1.0]),
        ("18", [1.0, 1.0]),
        ("72", [1.0, 1.0]),
        ("73", [1.0, 0.0]),
        ("112", [1.0, 0.0]),
        ("113", [1.0, -1.0]),
        ("157", [1.0, -1.0]),
        ("158", [0.0, -1.0]),
        ("203", [-1.0, -1.0]),
        ("287", [-1.0, 0.0]),
        ("342", [-1.0, 1.0]),
        ("0,0.26", [0.0, 1.0]),
        ("0,0.24", [1.0, 0.0]),
    ] {
        let direction = stage.play(&format!("5XF{stick}")).state.dash_direction;
        assert_eq!([sign(direction.x), sign(direction.y)], signs, "F{stick}");
    }
}

#[test]
fn some_directions_only_aim_and_some_only_steer() {
    assert_figure(flat().play("9AL").state.velocity.x, 0.0);
    assert_figure(flat().play("9ML").state.velocity.x, -90.0);
    assert_velocity(&air().play("5XAUMR").state, [0.0, 240.0]);
    assert_velocity(&air().play("5XMU").state, [240.0, 0.0]);
}
