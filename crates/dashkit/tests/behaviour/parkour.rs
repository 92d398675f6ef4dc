//! The `parkour` preset. Test names begin with the behaviours that they cover.

use dashkit::math::Aabb;
use dashkit::scene::Object;
use dashkit::{Camera, Event, Outcome, Vec3};

use crate::scenery::{block, floor, ground, heading, slope, speed, stairs};
use crate::stage::{Play, Stage, assert_near};

fn play(line: &str) -> Play {
    floor("parkour").play(line)
}

fn height(play: &Play) -> f32 {
    play.moveset.body_of(&play.state).height
}

#[test]
fn it_runs_as_fast_as_the_stick_is_pushed() {
    assert_near(speed(&play("30RU").state), 6.0, 1e-5);
    assert_near(speed(&play("30F90,0.45").state), 2.7, 1e-5);
    assert_eq!(play("30U").state.velocity, Vec3::NEG_Z * 6.0);
}

#[test]
fn g1_g4_g5_a_dash_bursts_and_then_blends_to_its_entry_speed_in_its_own_direction() {
    let play = play("30R 1UX 17U");
    assert_eq!(play.ends("dash"), [48]);
    assert!((31..39).all(|frame| play.frame(frame).velocity == Vec3::NEG_Z * 22.0));
    assert!(play.frames[39..].is_sorted_by(|a, b| speed(a) > speed(b)));
    assert_eq!(play.state.velocity, Vec3::NEG_Z * 6.0);
}

#[test]
fn with_no_steering_a_dash_goes_where_the_camera_looks() {
    let mut play = play("10R 30");
    play.camera = Camera::new(90.0, 0.0);
    assert_eq!(play.play("1X").state.velocity, Vec3::NEG_X * 22.0);
}

#[test]
fn g2_g3_an_obstacle_ahead_stops_a_dash() {
    let play = floor("parkour").with(block([2.0, 2.1], [0.0, 3.0])).play("1RX 17");
    assert!(play.ends("dash")[0] <= 6 && play.state.velocity == Vec3::ZERO);
    assert!((1.4..1.6).contains(&play.state.position().x));
    let seen = floor("parkour").tuned(&["dash.look_ahead=1"]).with(block([3.0, 3.1], [0.0, 3.0]));
    assert!(seen.play("1RX 17").state.position().x < 2.1, "the ray stops it before contact");
}

#[test]
fn stairs_and_ramps_are_no_obstacle() {
    assert_eq!(stairs(floor("parkour"), 1.0, 0.2, 0.3).play("1RX 20").ends("dash"), [18]);
    assert_eq!(floor("parkour").with(slope(1.0, 40.0)).play("1RX 20").ends("dash"), [18]);
}

#[test]
fn g6_from_rest_it_ends_at_rest_and_from_above_its_speed_it_speeds_up_again() {
    assert_eq!(play("1X 17").state.velocity, Vec3::ZERO);
    let mut fast = play("1");
    fast.state.velocity.x = 30.0;
    assert_eq!(fast.play("1RX").state.velocity.x, 22.0);
    assert_eq!(fast.play("17R").state.velocity.x, 30.0);
}

#[test]
fn a_dash_comes_back_with_time_and_is_as_long_at_any_tick_rate() {
    assert_eq!(play("1X 20 1X 30 1X").starts("dash"), [1, 53]);
    for rate in [30, 100, 144, 480] {
        let stage = floor("parkour").tuned(&[&format!("time.tick_rate={rate}")]);
        assert_near(stage.play(&format!("1RX {rate}")).state.position().x, 4.95, 0.01);
    }
}

#[test]
fn g7_g8_one_button_slides_when_fast_and_crouches_when_slow() {
    let (fast, slow) = (play("30R 5RZ"), play("30F90,0.45 5ZF90,0.45"));
    assert_eq!((fast.mode(), height(&fast)), ("slide", 1.0));
    assert_eq!((slow.mode(), height(&slow)), ("normal", 1.0));
    assert!(play("120RZ").starts("slide").is_empty());
}

#[test]
fn g9_g11_g12_a_slide_keeps_its_velocity_speeds_up_and_then_slows_to_a_stop_speed() {
    let play = play("30RU 120Z");
    let end = play.ends("slide")[0];
    assert_near(heading(play.frame(end)), 45.0, 1e-3);
    assert!(play.frames[29..39].is_sorted_by(|a, b| speed(a) < speed(b)));
    assert!(play.frames[38..end].is_sorted_by(|a, b| speed(a) > speed(b)));
    assert!(speed(play.frame(end)) <= 2.5 && speed(play.frame(end - 1)) > 2.5);
    assert!(play.state.is_crouched());
}

#[test]
fn g10_g15_g16_g17_a_slide_turns_by_the_part_of_the_stick_that_is_across_it() {
    let turn = |stick: &str| heading(&play(&format!("30R 1Z{stick}")).state);
    let full = 100.0 / 60.0;
    assert_eq!((turn("R"), turn("L"), turn("")), (0.0, 0.0, 0.0));
    assert_near(turn("U"), full, 1e-3);
    assert_near(turn("D"), -full, 1e-3);
    assert_near(turn("F60"), full * 0.5, 1e-3);
    assert_near(turn("F0,0.5"), full * 0.5, 1e-3);
    assert_near(turn("UF90"), full * 0.5_f64.sqrt(), 1e-3);
}

#[test]
fn g18_holding_back_brakes_a_slide() {
    let end = |held: &str| play(&format!("30R 120Z{held}")).ends("slide")[0] - 30;
    assert!(end("L") < end("") / 2);
    assert_eq!(end("R"), end(""));
}

#[test]
fn a_slide_gains_downhill_and_a_jump_out_of_it_keeps_its_speed() {
    let hill = Stage::new("parkour").with(ground(-9.0, 3.0)).with(slope(3.0, -25.0));
    assert!(speed(&hill.play("30R 90Z").state) > 12.0);
    let jumped = play("30R 9RZ 1RZJ");
    assert_eq!((jumped.mode(), jumped.jumps().len()), ("normal", 1));
    assert!(speed(&jumped.state) > 8.0);
}

#[test]
fn g13_g14_crouching_lowers_the_body_until_it_is_let_go_with_room() {
    assert_eq!((height(&play("5Z")), height(&play("5Z 1"))), (1.0, 1.8));
    let mut tunnel = floor("parkour").with(block([4.0, 8.0], [1.2, 3.0])).play("30R 25RZ 10R");
    assert_eq!(height(&tunnel), 1.0);
    tunnel.play("120R");
    assert_eq!(tunnel.frames_of(|event| *event == Event::Stood).len(), 1);
    assert!(tunnel.state.position().x > 9.0);
}

#[test]
fn g19_there_is_one_more_jump_in_the_air() {
    assert_near(play("1J 60").peak(), 1.25, 0.0125);
    let twice = play("1J 18 1J 10 1J 10");
    assert_eq!(twice.jumps(), [(1, "jump"), (20, "air_jump")]);
    assert!(twice.peak() > 2.25);
}

#[test]
fn g20_a_jump_just_after_a_ledge_counts_as_from_the_ground_and_keeps_the_second() {
    let late = |ticks: usize| {
        let mut play = Stage::new("parkour").with(ground(-9.0, 1.0)).start();
        play.hold_until("R", |play| !play.state.is_grounded())
            .play(&format!("{ticks}R 1RJ 10R 1RJ"));
        play.jumps().into_iter().map(|(_, kind)| kind).collect::<Vec<_>>()
    };
    assert_eq!(late(7), ["jump", "air_jump"]);
    assert_eq!(late(8), ["air_jump"]);
}

#[test]
fn g21_both_recover_a_platform_that_a_plain_jump_misses() {
    let stage = Stage::new("parkour").with(ground(-9.0, 1.0)).with(ground(5.6, 20.0));
    let lands = |line: &str| stage.play(line).state.is_grounded();
    assert!(!lands("10R 1RJ 90R"));
    assert!(lands("21R 1RJ 90R") && lands("10R 1RJ 25R 1RJ 90R"));
}

#[test]
fn g22_a_slide_dodges_what_flies_overhead_but_a_dash_is_not_invulnerable() {
    let area = Aabb::new([5.0, 1.2, -1.0], [5.3, 1.5, 1.0]);
    let stage = floor("parkour").object(Object::Spikes { area, facing: Vec3::ZERO });
    assert_eq!(stage.play("30R 60RZ").state.outcome(), None);
    assert_eq!(stage.play("30R 1RX 30R").state.outcome(), Some(Outcome::Died));
}
