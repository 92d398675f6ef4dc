//! The `charger` preset. Test names begin with the behaviours that they cover.

use dashkit::abilities::{Charge, ChargeLook};
use dashkit::ability::Ending;
use dashkit::math::Aabb;
use dashkit::scene::{Material, Object, Solid};
use dashkit::{Camera, Event, Vec3};

use crate::scenery::{block, floor, ground, heading, speed};
use crate::stage::{Play, Stage, assert_near};

/// Just before the first tick of a charge toward +x.
fn charging(stage: &Stage) -> Play {
    let mut play = stage.start();
    play.state.face(Vec3::X);
    play.play("1X 1 1X 1").hold_until("", |play| play.state.is_grounded());
    play
}

fn open() -> Play {
    charging(&floor("charger"))
}

fn look(play: &Play) -> ChargeLook {
    let (charge, memory) = play.moveset.engaged::<Charge>(&play.state).unwrap();
    charge.look(&memory, &play.state, play.camera).unwrap()
}

fn ending(play: &Play) -> Option<Ending> {
    play.log.iter().find_map(|(_, event)| match event {
        Event::Ended { why, .. } => Some(*why),
        _ => None,
    })
}

fn rock(x: f32) -> Solid {
    Solid::new(block([x, x + 0.3], [0.0, 5.0])).made_of(Material::Breakable)
}

/// One tick before a charge meets something.
fn about_to_hit(stage: &Stage, what: impl Fn(&Event) -> bool) -> Play {
    let mut play = charging(stage);
    while !play.clone().play("1").events().iter().any(&what) {
        assert!(play.play("1").frames.len() < 200);
    }
    play
}

fn bump(event: &Event) -> bool {
    matches!(event, Event::Bumped { .. })
}

#[test]
fn it_walks_and_jumps_as_its_model_does() {
    assert_eq!(speed(&floor("charger").play("20R").state), 6.5);
    assert_near(floor("charger").play("1J 40").peak(), 1.25, 0.015);
}

#[test]
fn b1_b3_only_a_double_tap_on_the_ground_starts_it() {
    let starts = |line: &str| !floor("charger").play(line).starts("dash").is_empty();
    assert!(starts("1X 1 1X") && starts("19X 15 1X") && starts("3X 3 1C"));
    assert!(!starts("1X 60") && !starts("60X") && !starts("20X 1 1X") && !starts("1X 16 1X"));
    assert!(!starts("3J 1X 1 1X"));
    assert!(floor("charger").play("30R").moveset.engaged::<Charge>(&open().frames[0]).is_none());
    assert!(
        floor("charger").tuned(&["dash.locked=true"]).play("1X 1 1X").starts("dash").is_empty()
    );
}

#[test]
fn it_winds_up_with_a_hop_on_the_spot() {
    let play = open();
    assert_near(play.peak(), 0.3125, 0.015);
    assert_near(play.frames.len() as f32 - 2.0, 15.0, 1.0);
    assert_eq!(play.state.position().x, 0.0);
}

#[test]
fn b2_nothing_else_acts_while_it_runs() {
    let moveset = "extends = 'charger'\n[abilities.launch]\nfrom = 'acrobat'";
    let stage = Stage::of(dashkit::Moveset::from_toml(moveset).unwrap()).with(ground(-99.0, 99.0));
    let mut play = charging(&stage);
    play.play("5 5E 1J 20");
    assert!(play.jumps().is_empty() && play.starts("launch").is_empty());
}

#[test]
fn b4_b5_b40_with_the_stick_let_go_it_holds_its_course_for_ever() {
    let mut play = open();
    play.play("1U 1500");
    assert_near(heading(&play.state), 45.0, 1e-3);
    assert_near(speed(&play.state), 12.5, 1e-4);
    let mut off_a_ledge = charging(&Stage::new("charger").with(ground(-5.0, 5.0)));
    assert_eq!(off_a_ledge.play("3000").mode(), "dash");
    assert_eq!(off_a_ledge.state.velocity, Vec3::new(12.5, -20.0, 0.0));
}

#[test]
fn b6_b18_b19_a_held_direction_turns_it_slowly_at_full_speed() {
    for (frames, degrees) in [(1, 1.02), (10, 14.97), (30, 47.33), (60, 73.72), (120, 87.0)] {
        let mut play = open();
        play.play(&format!("{frames}U"));
        assert_near(heading(&play.state), degrees, 0.02);
        assert_near(speed(&play.state), 12.5, 1e-4);
    }
}

#[test]
fn b18_held_straight_back_it_runs_on_and_then_reverses_on_frame_28() {
    let mut play = open();
    assert_eq!(play.play("27L").state.velocity.x, 12.5);
    assert_eq!(play.play("1L").state.velocity.x, -12.5);
}

#[test]
fn its_steering_has_the_same_half_life_at_any_tick_rate() {
    let mut play = charging(&floor("charger").tuned(&["time.tick_rate=120"]));
    assert_near(heading(&play.play("120U").state), 73.72, 0.5);
}

#[test]
fn b7_b8_b9_left_beats_right_up_beats_down_and_both_pairs_count() {
    let after = |line: &str| open().play("30U").play(line).state.velocity;
    assert_eq!(after("1L 20LR"), after("21L"));
    assert_eq!(after("1U 20UD"), after("21U"));
    assert_near(heading(&open().play("600LU").state), 135.0, 0.01);
}

#[test]
fn b10_b11_b12_b13_directions_are_relative_to_the_camera() {
    for (key, expected) in [("R", 30.0), ("U", 120.0), ("L", -150.0), ("D", -60.0)] {
        let mut play = open();
        play.camera = Camera::new(30.0, -40.0);
        assert_near(heading(&play.play(&format!("600{key}")).state), expected, 0.01);
    }
}

#[test]
fn b14_b15_left_and_right_flip_the_sprite_and_nothing_else_does() {
    let mut play = open();
    for (line, flipped) in [("1L", false), ("5U 5D 5", false), ("1R", true), ("5U 5D 5", true)] {
        assert_eq!(look(play.play(line)).flipped, flipped, "after {line}");
    }
}

#[test]
fn b16_a_stick_pulls_by_how_far_it_is_pushed() {
    assert_eq!(open().play("10F0").state.velocity, open().play("10U").state.velocity);
    // The target turns by atan(0.5), and the heading follows a fortieth of the way.
    assert_near(heading(&open().play("1F0,0.5").state), 0.642, 0.005);
    assert_eq!(open().play("300F270,0.5").state.velocity.x, 12.5);
}

#[test]
fn b17_time_spent_moving_grows_with_or_without_input() {
    assert_eq!(look(open().play("10 10U")).ticks_moving, 20);
}

#[test]
fn b20_b21_the_animation_is_the_upgraded_or_plain_one_whichever_way_it_goes() {
    assert_eq!(look(open().play("120U")).animation, 117);
    let mut plain = charging(&floor("charger").tuned(&["dash.upgraded=false"]));
    assert_eq!(look(plain.play("120U")).animation, 116);
}

#[test]
fn b22_walls_are_met_along_the_heading_not_the_stick() {
    let stage = floor("charger").with(block([-0.7, -0.6], [0.0, 5.0]));
    assert_eq!(charging(&stage).play("20L").mode(), "dash");
}

#[test]
fn b23_the_sprite_is_turned_a_right_angle_from_the_heading() {
    assert_eq!(look(open().play("1")).sprite_yaw, 180.0);
    assert_near(look(open().play("30U")).sprite_yaw, 180.0 - 47.33, 0.02);
    assert_eq!(look(open().play("600U")).sprite_yaw, 75.0);
}

#[test]
fn b24_b25_b26_b27_b28_the_sprite_is_never_edge_on() {
    let moved = [(80.1, 75.0), (90.0, 75.0), (91.0, 75.0), (91.1, 105.0), (99.9, 105.0)];
    for (yaw, shown) in moved.into_iter().chain([0.0, 80.0, 100.0, 170.0].map(|yaw| (yaw, yaw))) {
        assert_eq!(Charge::readable_yaw(yaw), shown);
        assert_eq!(Charge::readable_yaw(yaw + 180.0), shown + 180.0);
    }
}

#[test]
fn b29_the_attack_box_turns_with_the_heading_and_may_be_left_out() {
    let mut play = open();
    let (pose, half_size) = look(play.play("30U")).attack_box.unwrap();
    let ahead = play.state.velocity / 12.5;
    assert!((pose.rotation * Vec3::Z).distance(ahead) < 1e-5);
    assert!(pose.position.distance(play.state.position() + ahead + Vec3::Y * 1.5) < 1e-4);
    assert_eq!(half_size, Vec3::new(0.5, 0.75, 0.5));
    let mut boxless = charging(&floor("charger").tuned(&["dash.attack_box=false"]));
    assert_eq!(look(boxless.play("1")).attack_box, None);
}

#[test]
fn b30_it_switches_forced_steering_off() {
    let mut play = open();
    play.state.timers.steer_lock = 100;
    assert_eq!(play.play("1").state.timers.steer_lock, 0);
}

#[test]
fn b31_its_sound_is_cued_only_when_it_is_not_playing() {
    let mut play = open();
    let first = play.frames.len() + 1;
    assert_eq!(play.play("70").cues("sound"), [first, first + 30, first + 60]);
}

#[test]
fn b32_b33_a_stray_rise_is_cancelled_only_when_long_airborne_and_faster_than_a_jump() {
    let rise_after = |airborne: usize, rise: f32| {
        let mut play = charging(&Stage::new("charger").with(ground(-5.0, 2.0)));
        play.hold_until("", |play| !play.state.is_grounded()).play(&format!("{}", airborne - 1));
        play.state.velocity.y = rise;
        f64::from(play.play("1").state.velocity.y) + 40.0 / 60.0
    };
    assert_near(rise_after(21, 10.5), 0.0, 1e-4);
    assert_near(rise_after(20, 10.5), 10.5, 1e-4);
    assert_near(rise_after(21, 10.0), 10.0, 1e-4);
    assert_near(rise_after(21, -12.0), -12.0, 1e-4);
}

#[test]
fn a_spring_throws_a_charge_without_ending_it() {
    let area = Aabb::new([5.0, 0.0, -1.0], [6.0, 0.3, 1.0]);
    let mut play = charging(&floor("charger").object(Object::Spring { area, facing: Vec3::Y }));
    assert_eq!(play.play("60").mode(), "dash");
    assert!(play.peak() > 2.0);
}

#[test]
fn b34_pause_stops_it_as_a_wall_stop_only_at_a_wall() {
    assert_eq!(ending(open().play("5 1S")), Some(Ending::Cancelled));
    let stage = floor("charger").object(rock(5.0)).with(block([5.4, 9.0], [0.0, 5.0]));
    assert_eq!(ending(about_to_hit(&stage, bump).play("1S")), Some(Ending::Blocked));

    let mut play = open();
    play.play("5").state.set_paused(true);
    let held = play.state.position();
    assert_eq!(play.play("30").state.position(), held);
    play.state.set_paused(false);
    assert_eq!(ending(play.play("1")), Some(Ending::Cancelled));
}

#[test]
fn b35_a_wall_stops_it_but_a_glancing_one_does_not() {
    let stage = floor("charger").with(block([9.0, 10.0], [0.0, 5.0]));
    let mut play = charging(&stage);
    assert_eq!(ending(play.play("60")), Some(Ending::Blocked));
    assert_near(play.state.position().x, 8.5, 0.02);
    assert_eq!((play.cues("bonk").len(), play.state.velocity), (1, Vec3::ZERO));

    let mut glancing = stage.at([8.0, 0.0, 0.0]).start();
    glancing.state.face(Vec3::new(1.0, 0.0, -4.0));
    assert_eq!(glancing.play("1X 1 1X 90").mode(), "dash");
}

#[test]
fn b36_after_breaking_a_rock_no_wall_stops_it_for_five_frames() {
    let stage = floor("charger").object(rock(5.0)).with(block([5.4, 9.0], [0.0, 5.0]));
    let mut play = charging(&stage);
    let broke = play.play("60").frames_of(|event| matches!(event, Event::Broke { .. }));
    assert!(play.frames_of(bump)[0] < broke[0] + 4);
    assert_eq!(play.ends("dash"), [broke[0] + 5]);
}

#[test]
fn only_the_upgrade_breaks_rocks() {
    let stage = floor("charger").object(rock(5.0));
    assert!(charging(&stage).play("60").state.position().x > 10.0);
    let mut plain = charging(&stage.tuned(&["dash.upgraded=false"]));
    assert_eq!(ending(plain.play("60")), Some(Ending::Blocked));
    assert_eq!(plain.cues("shake_rock").len(), 1);
}

#[test]
fn b37_b38_jump_or_its_own_button_stops_it_after_that_frames_move() {
    for button in ["1J", "1X"] {
        let mut play = open();
        let before = play.play("10").state.position().x;
        assert_eq!(ending(play.play(button)), Some(Ending::Cancelled));
        assert_near(play.play("10").state.position().x - before, 12.5 / 60.0, 1e-4);
    }
}

#[test]
fn b39_a_wall_outranks_a_button_unless_a_rock_has_just_broken() {
    let wall = floor("charger").with(block([5.4, 9.0], [0.0, 5.0]));
    assert_eq!(ending(about_to_hit(&wall, bump).play("1J")), Some(Ending::Blocked));
    assert_eq!(
        ending(about_to_hit(&wall.object(rock(5.0)), bump).play("1J")),
        Some(Ending::Cancelled)
    );
}
