//! The step, its arithmetic, timers, freezes and game speed.

use dashkit::{Moveset, State};

use super::scenes::*;
use crate::stage::assert_near;

const SECONDS: [f32; 13] =
    [0.05, 0.06, 0.08, 0.1, 0.15, 0.16, 0.2, 0.25, 0.3, 0.35, 0.45, 1.2, 2.5];

fn ticks_to_expire(moveset: &Moveset, seconds: f32) -> u16 {
    let moveset = moveset.tuned(&[format!("jump.coyote_time={seconds}")]).unwrap();
    moveset.settings().jump.coyote_time.0
}

#[test]
fn the_step_is_a_little_over_a_sixtieth() {
    assert_eq!(air().moveset.dt().to_bits(), 0x3C88_889A);
}

#[test]
fn an_easing_step_is_rounded_once() {
    assert_near(air().play("1R").state.velocity.x, 10.833_353_996, 1e-9);
}

#[test]
fn timers_last_as_in_the_table() {
    let moveset = air().moveset;
    let ticks = SECONDS.map(|seconds| ticks_to_expire(&moveset, seconds));
    assert_eq!(ticks, [3, 4, 5, 6, 9, 10, 12, 15, 18, 21, 27, 72, 150]);
}

#[test]
fn timers_last_as_long_as_a_float_countdown_at_every_menu_speed() {
    let (normal, mut misses) = (air().moveset, Vec::new());
    for speed in (5..=16_u8).map(|tenths| f32::from(tenths) / 10.0) {
        let moveset = normal.tuned(&[format!("time.game_speed={speed}")]).unwrap();
        let dt = 0.016_666_7_f32 * speed;
        assert_eq!(moveset.dt(), dt);
        for seconds in SECONDS {
            let countdown = std::iter::successors(Some(seconds), |left| Some(left - dt));
            let expected = countdown.take_while(|left| *left > 0.0).count();
            let found = usize::from(ticks_to_expire(&moveset, seconds));
            misses.extend((found != expected).then_some((speed, seconds, found, expected)));
        }
    }
    // A countdown this long gathers enough rounding to last one tick more.
    assert_eq!(misses, [(0.6, 2.5, 250, 251)]);
}

fn frozen_frames(frames: &[State]) -> Vec<usize> {
    (1..).zip(frames).filter(|(_, state)| state.was_frozen()).map(|(frame, _)| frame).collect()
}

#[test]
fn a_frozen_frame_only_reads_input() {
    let play = flat().play("1RX 1RJ 3RJ");
    assert_eq!(frozen_frames(&play.frames), [2, 3, 4]);
    assert_eq!(play.frame(4).timers, play.frame(1).timers);
    assert_eq!(play.jumps(), [(5, "super")]);
}

#[test]
fn game_speed_scales_everything_but_freezes() {
    let half = flat().tuned(&["time.game_speed=0.5"]);
    let play = half.play("30RX");
    assert_eq!(frozen_frames(&play.frames), [2, 3, 4]);
    assert_eq!(play.ends("dash"), [24]);
    assert_figure(play.frame(5).position().x, 2.0);
    // The cooldown ends on frame 28, and the buffer lasts ten frames.
    assert_eq!(half.play("1X 17 10X").starts("dash"), [1, 28]);
    assert_eq!(half.play("1X 16 11X").starts("dash"), [1]);
}

#[test]
fn only_scripted_slow_motion_suppresses_the_dash_freeze() {
    let frozen = |setting| frozen_frames(&flat().tuned(&[setting]).play("6X").frames).len();
    assert_eq!(frozen("time.slow_motion=0.25"), 0);
    assert_eq!(frozen("time.slow_motion=0.3"), 3);
    assert_eq!(frozen("time.game_speed=0.25"), 3);
}
