//! The `acrobat` preset. Test names begin with the behaviours that they cover.

use dashkit::scene::Object;
use dashkit::{Event, Vec3};

use crate::scenery::{block, floor, ground, slope};
use crate::stage::{Play, Stage, assert_near};

const RUN: f64 = 11.667;

fn air() -> Stage {
    Stage::new("acrobat")
}

fn target(x: f32, y: f32) -> Object {
    Object::Target { point: Vec3::new(x, y, 0.0), priority: 0 }
}

/// In the air beside a target.
fn lantern() -> Stage {
    air().object(target(2.0, 0.6))
}

/// The level speed after each frame of the first dash.
fn dash_speeds(play: &Play) -> Vec<f32> {
    let frames = play.starts("dash")[0]..=play.ends("dash")[0];
    frames.map(|frame| play.frame(frame).velocity.x).collect()
}

/// How many frames the speed takes to peak, and then to fall.
fn rise_and_fall(speeds: &[f32]) -> (usize, usize) {
    let peak = (0..speeds.len()).max_by(|a, b| speeds[*a].total_cmp(&speeds[*b])).unwrap();
    (speeds[..=peak].iter().filter(|speed| **speed > 0.0).count(), speeds.len() - 1 - peak)
}

fn dash_reach(play: &Play) -> Vec3 {
    play.frame(play.ends("dash")[0]).position()
}

fn air_jumps(play: &Play) -> usize {
    play.jumps().iter().filter(|(_, kind)| *kind == "air_jump").count()
}

#[test]
fn a_held_jump_is_higher_than_a_tap() {
    assert_near(floor("acrobat").play("60J").peak(), 3.5, 0.035);
    assert!(floor("acrobat").play("1J 59").peak() < 1.5);
}

#[test]
fn letting_go_stops_at_once_on_the_ground_so_the_jump_is_vertical() {
    let play = floor("acrobat").play("20R 30J");
    assert_near(play.frame(20).velocity.x, RUN, 1e-3);
    assert_eq!(play.state.position().x, play.frame(20).position().x);
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_off() {
    let mut play = air().with(block([0.4, 2.0], [-100.0, 100.0])).play("60R");
    assert!(play.state.is_wall_sliding());
    assert_near(play.state.velocity.y, -4.0, 1e-3);
    play.play("1RJ");
    assert_eq!(play.jumps(), [(61, "wall_jump")]);
    assert!(play.state.velocity.x < 0.0 && play.state.velocity.y > 10.0);
}

#[test]
fn o1_a_dash_starts_on_the_press_whatever_the_character_is_doing() {
    for before in ["5", "5R", "5J", "40J", "1J 1 3J"] {
        let play = floor("acrobat").play(&format!("{before} 1X"));
        assert_eq!(play.starts("dash"), [play.frames.len()], "after {before}");
    }
}

#[test]
fn o2_o3_a_dash_goes_the_way_held_or_else_the_way_faced() {
    assert!(floor("acrobat").play("5R 10 1LX 12").state.position().x < -2.0);
    assert!(floor("acrobat").play("1L 10 1X 12").state.position().x < -2.0);
    assert!(floor("acrobat").play("1UX 12").state.position().x > 2.0);
}

#[test]
fn o4_o5_o6_from_40_to_41_percent_the_stick_turns_without_drifting() {
    for (push, turns, drifts) in
        [(0.39, false, false), (0.4, true, false), (0.405, true, false), (0.41, true, true)]
    {
        let mut play = air().play(&format!("10F270,{push}"));
        assert_eq!(play.state.position().x < 0.0, drifts, "at {push}");
        assert_eq!(play.play("1X 10").state.velocity.x < 0.0, turns, "at {push}");
        let walked = floor("acrobat").play(&format!("10F270,{push}"));
        assert_eq!(walked.state.position().x < 0.0, turns, "at {push}");
    }
}

#[test]
fn o7_o11_an_air_dash_is_level_and_the_same_from_any_velocity() {
    for velocity in [[0.0, 0.0], [30.0, -25.0], [-20.0, 15.0]] {
        let mut play = air().start();
        play.state.velocity = Vec3::new(velocity[0], velocity[1], 0.0);
        assert_eq!(dash_reach(play.play("1X 30")), dash_reach(&air().play("1X 30")));
        assert_eq!(dash_reach(&play).y, 0.0);
    }
}

#[test]
fn o8_o9_o10_an_air_dash_pauses_peaks_quickly_and_eases_to_running_speed() {
    let play = air().play("1X 30");
    let speeds = dash_speeds(&play);
    let still = play.frames.iter().take_while(|state| state.position().x.abs() < 1e-4).count();
    assert!((1..=5).contains(&still), "paused for {still} ticks");
    let (rise, fall) = rise_and_fall(&speeds);
    assert!(rise <= 4 && fall > 2 * rise, "{speeds:?}");
    assert_near(*speeds.last().unwrap(), RUN, 1e-3);
}

#[test]
fn o12_o13_a_ground_dash_builds_on_earlier_speed_with_no_pause() {
    let (standing, running) = (floor("acrobat").play("1RX"), floor("acrobat").play("20R 1RX"));
    assert!(standing.state.position().x > 0.0);
    assert!(running.state.velocity.x > standing.state.velocity.x + 5.0);
    assert!(rise_and_fall(&dash_speeds(&floor("acrobat").play("1X 30"))).0 <= 4);
}

#[test]
fn o14_o15_a_ground_dash_slows_sooner_and_is_shorter() {
    let (rolled, flown) = (floor("acrobat").play("1X 30"), air().play("1X 30"));
    let fall = |play: &Play| rise_and_fall(&dash_speeds(play)).1 as f32;
    assert!(fall(&rolled) < 0.6 * fall(&flown));
    assert!(dash_reach(&rolled).x < 0.75 * dash_reach(&flown).x);
}

#[test]
fn o16_a_ground_dash_follows_a_slope_and_covers_less_of_the_level() {
    let flat = f64::from(dash_reach(&floor("acrobat").play("1X 30")).x);
    for degrees in [30.0, -30.0] {
        let mut play =
            air().with(slope(-10.0, degrees)).at([0.0, degrees / 5.0 + 1.0, 0.0]).start();
        let start = play.hold_until("", |play| play.state.is_grounded()).state.position();
        let moved = dash_reach(play.play("1X 30")) - start;
        assert_near(moved.x, flat * 0.866, 0.02);
        assert_near(moved.y, flat * 0.5 * f64::from(degrees / 30.0), 0.02);
        assert!(play.frames_of(|event| *event == Event::LeftGround).is_empty());
    }
}

#[test]
fn o17_steering_back_turns_a_ground_dash_round_once_it_is_on_the_ground() {
    let (full, cut) = (floor("acrobat").play("1X 30"), floor("acrobat").play("1X 3 5L"));
    assert_eq!((full.cues("roll").len(), full.cues("turnaround").len()), (1, 0));
    assert_eq!((cut.cues("roll").len(), cut.cues("turnaround")), (0, vec![5]));
    assert!(dash_reach(&cut).x < 0.6 * dash_reach(&full).x);

    let over_a_gap = air().with(ground(-5.0, 0.1)).with(ground(2.6, 20.0)).play("1X 3 20L");
    let turn = over_a_gap.cues("turnaround")[0];
    assert!(turn > 5 && over_a_gap.frame(turn).position().x > 2.2);
}

#[test]
fn o18_a_ground_dash_flies_off_a_steep_walkable_slope() {
    let hill = |degrees: f32| air().with(ground(-5.0, 0.5)).with(slope(0.5, -degrees));
    let leaves = |play: Play| !play.frames_of(|event| *event == Event::LeftGround).is_empty();
    assert!(!leaves(hill(50.0).play("30R")), "it is walkable");
    assert!(leaves(hill(50.0).play("1X 10")));
    assert!(!leaves(hill(30.0).play("1X 10")));
}

#[test]
fn o19_an_air_dash_is_lifted_over_a_wall_that_it_only_clips() {
    let past =
        |top: f32| air().with(block([2.0, 3.0], [-50.0, top])).play("1X 20").state.position();
    assert!(past(0.1).x > 5.0 && past(0.3).x > 5.0);
    assert!(past(0.7).x < 1.7);
}

#[test]
fn o20_o21_there_is_one_air_dash_and_one_air_jump_until_a_surface_is_touched() {
    let mut play = floor("acrobat").at([0.0, 100.0, 0.0]).play("1X 40 1X 10 1J 20 1J 10");
    assert_eq!((play.starts("dash").len(), air_jumps(&play)), (1, 1));
    play.hold_until("", |play| play.state.is_grounded()).play("20J 1X 25 1J");
    assert_eq!((play.starts("dash").len(), air_jumps(&play)), (2, 2));

    let wall = air().with(block([7.0, 9.0], [-500.0, 100.0]));
    let play = wall.play("1J 5 1X 40R 20L 1J 5L 1LX");
    assert_eq!((play.starts("dash").len(), air_jumps(&play)), (2, 2));
}

#[test]
fn o22_ground_dashes_follow_each_other_quickly() {
    assert_eq!(floor("acrobat").play("1X 12 1X 12 1X 12 1X").starts("dash"), [1, 14, 27, 40]);
}

#[test]
fn o23_o24_a_dash_off_a_wall_or_a_corner_keeps_the_air_dash() {
    let off_wall = air().with(block([-2.0, -0.36], [-100.0, 100.0])).play("5L 1RX 20 1RX 30 1RX");
    assert_eq!(off_wall.starts("dash").len(), 2);
    let mut off_corner = air().with(ground(-5.0, 0.5)).start();
    off_corner.hold_until("R", |play| !play.state.is_grounded()).play("2R 1RX 20 1RX 30 1RX");
    assert_eq!(off_corner.starts("dash").len(), 2);
}

#[test]
fn o25_o26_a_ceiling_restores_the_air_dash_but_not_the_air_jump() {
    let roofed =
        |height: f32| air().with(block([-50.0, 50.0], [height, 9.0])).play("1X 21 15J 5 1J 5 1X");
    assert_eq!((roofed(2.0).starts("dash").len(), air_jumps(&roofed(2.0))), (2, 1));
    assert_eq!(roofed(8.0).starts("dash").len(), 1);
}

#[test]
fn o27_o28_o29_o31_a_press_opens_a_long_window_that_holding_does_not_extend() {
    let bashes_after = |line: &str| {
        let mut play = floor("acrobat").play(line);
        play.scene.add(target(2.0, 1.0));
        !play.play("1B").starts("bash").is_empty()
    };
    assert!(bashes_after("29B"));
    assert!(!bashes_after("30B"));
    assert!(u16::from(air().moveset.settings().input.buffer.0) * 3 < 30);
}

#[test]
fn o30_a_dash_into_range_during_the_window_is_interrupted_by_the_bash() {
    let play = air().object(target(7.0, 0.6)).play("2B 1BX 20B");
    assert_eq!(play.starts("bash"), play.ends("dash"));
    assert_eq!(play.mode(), "bash");
}

#[test]
fn o32_a_bash_needs_a_target_in_range_and_in_sight() {
    assert!(air().play("10B").starts("bash").is_empty());
    assert!(floor("acrobat").object(target(4.2, 0.6)).play("10B").starts("bash").is_empty());
    assert!(lantern().with(block([1.0, 1.1], [-9.0, 9.0])).play("10B").starts("bash").is_empty());
    assert_eq!(lantern().play("10B").starts("bash"), [1]);
}

#[test]
fn the_highest_priority_is_bashed_and_then_the_nearest() {
    let bashed = |stage: Stage| {
        let log = stage.play("5B 1R").log;
        log.into_iter().find_map(|(_, event)| match event {
            Event::Bashed { target, direction } => Some((target.0, direction)),
            _ => None,
        })
    };
    assert_eq!(bashed(lantern().object(target(-1.0, 0.6))), Some((1, Vec3::NEG_X)));
    let urgent = Object::Target { point: Vec3::new(3.5, 0.6, 0.0), priority: 1 };
    assert_eq!(bashed(lantern().object(urgent)), Some((1, Vec3::NEG_X)));
}

#[test]
fn o33_o34_a_bash_draws_the_character_in_a_little_and_slows_it_to_a_stop() {
    assert_near(lantern().play("30B").state.position().x, 0.5, 0.01);
    let mut play = lantern().start();
    play.state.velocity = Vec3::new(-10.0, -10.0, 0.0);
    play.play("30B");
    assert!((1.0..14.0).contains(&play.frame(2).velocity.length()));
    assert_eq!(
        (play.state.velocity, play.state.position()),
        (Vec3::ZERO, play.frame(10).position())
    );
}

#[test]
fn o35_o36_o45_o46_o47_letting_go_or_running_out_of_time_fires() {
    for (stage, button, limit) in [(lantern(), "B", 120), (air(), "E", 90)] {
        let released = stage.play(&format!("30{button}F60 1"));
        assert_eq!(released.cues("fire"), [31]);
        assert_near(released.state.velocity.x / released.state.velocity.y, 3_f64.sqrt(), 1e-4);
        assert_eq!(stage.play(&format!("200{button}")).cues("fire"), [limit + 1]);
    }
}

#[test]
fn o37_firing_sets_the_velocity_whatever_it_was() {
    let mut play = lantern().start();
    play.state.velocity = Vec3::new(-30.0, -30.0, 0.0);
    assert_eq!(play.play("1BR 1R").state.velocity, Vec3::X * 42.0);
}

#[test]
fn o38_the_speed_is_kept_briefly_and_then_reduced() {
    let play = lantern().play("10BF45 10");
    assert_eq!(play.frame(13).velocity, play.frame(11).velocity);
    assert!(play.state.velocity.cmplt(play.frame(11).velocity * 0.5 + Vec3::Z).all());
}

#[test]
fn o39_a_fall_speeds_up_without_a_cap() {
    let play = air().play("600");
    assert_near(play.state.velocity.y / play.frame(300).velocity.y, 2.0, 1e-3);
}

#[test]
fn o40_after_a_downward_bash_the_fall_slows_to_a_threshold_and_then_grows() {
    let play = lantern().play("10BD 40");
    let falls: Vec<f32> = play.frames[12..].iter().map(|state| -state.velocity.y).collect();
    let slowest = (0..falls.len()).min_by(|a, b| falls[*a].total_cmp(&falls[*b])).unwrap();
    assert!(falls[..=slowest].is_sorted_by(|a, b| a > b) && falls[slowest..].is_sorted());
    assert!((11.0..14.0).contains(&falls[slowest]) && falls[falls.len() - 1] > 25.0);
}

#[test]
fn o41_with_no_steering_air_speed_soon_dies() {
    assert_eq!(air().play("30R 12").state.velocity.x, 0.0);
}

#[test]
fn o42_o43_o44_after_a_bash_neutral_coasts_farther_than_forward() {
    let (neutral, forward) = (lantern().play("10BR 90"), lantern().play("10BR 90R"));
    assert_eq!(neutral.state.velocity.x, neutral.frame(25).velocity.x);
    assert!(f64::from(neutral.state.velocity.x) > RUN + 5.0);
    assert_near(forward.state.velocity.x, RUN, 1e-3);
    assert!(neutral.state.position().x > forward.state.position().x + 5.0);
}

#[test]
fn o48_o49_o50_o51_a_launch_is_a_bash_that_stops_later_brakes_harder_and_does_not_coast() {
    let [bash, launch] = ["B", "E"].map(|button| {
        let mut play = lantern().start();
        play.state.velocity = Vec3::Y * 5.0;
        play.play(&format!("40{button}R 40")).clone()
    });
    let stop = |play: &Play| play.frames.iter().position(|s| s.velocity == Vec3::ZERO).unwrap();
    assert!(stop(&launch) > 3 * stop(&bash));
    assert_near(launch.frame(41).velocity.x / bash.frame(41).velocity.x, 1.0, 0.1);
    assert!(launch.frame(49).velocity.x < 0.7 * bash.frame(49).velocity.x);
    assert_eq!(launch.state.velocity.x, 0.0);
}

#[test]
fn there_is_one_launch_until_landing_or_a_bash() {
    assert_eq!(air().play("5E 30 5E").starts("launch").len(), 1);
    assert_eq!(lantern().play("2ED 1 5B 5 1E").starts("launch").len(), 2);
}
