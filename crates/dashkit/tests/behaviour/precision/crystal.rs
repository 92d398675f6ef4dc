//! Picking up, carrying and throwing the crystal, and how it binds her to its room.

use dashkit::event::Death;
use dashkit::scene::{Loose, ObjectId};
use dashkit::{Event, Vec3};

use super::scenes::*;
use crate::stage::{Play, Stage};

fn crystal(play: &Play) -> Loose {
    *play.scene.crystal(ObjectId(0)).unwrap()
}

fn releases(play: &Play) -> Vec<usize> {
    play.frames_of(|event| matches!(event, Event::Released { .. }))
}

#[test]
fn the_reach_is_sixteen_by_twenty_two() {
    let reaches = |x, y| air().crystal(x, y).play("1G").state.is_carrying();
    assert!(reaches(11.0, 0.0) && !reaches(12.0, 0.0));
    assert!(reaches(0.0, -15.0) && !reaches(0.0, -16.0));
    assert!(reaches(0.0, 16.0) && !reaches(0.0, 17.0));
}

#[test]
fn it_is_taken_before_a_wall_but_not_when_tired_or_crouched() {
    let stage = flat().crystal(0.0, 0.0).wall(0.0);
    assert_eq!(stage.play("1G").mode(), "carry");
    assert!(!stage.play("1D 1DG").state.is_carrying());
    assert!(!air().crystal(0.0, 0.0).start().with_stamina(19.0).play("1G").state.is_carrying());
}

#[test]
fn a_pickup_stops_her_for_twelve_frames_and_forgets_only_a_fall() {
    for (rise, after) in [(80.0, 80.0), (-80.0, 0.0)] {
        let mut play = air().crystal(0.0, 0.0).moving(150.0, rise);
        assert_velocity(&play.play("1G 11LG").state, [0.0, 0.0]);
        assert_eq!(play.state.facing(), Vec3::X);
        assert_velocity(&play.play("1G").state, [150.0, after]);
    }
}

#[test]
fn a_pickup_saves_the_rest_of_a_held_jump() {
    let play = flat().crystal(0.0, 0.0).play("2J 23GJ");
    assert_figure(play.frame(24).velocity.y, 105.0);
    assert_figure(play.frame(25).velocity.y, 90.0);
}

#[test]
fn a_pickup_out_of_an_ultra_keeps_its_speed() {
    let mut play = flat().crystal(40.0, 0.0).moving(300.0, 0.0);
    assert_eq!(play.play("5RDX 17RG").starts("carry"), [10]);
    assert_velocity(play.frame(21), [0.0, 0.0]);
    assert_velocity(play.frame(22), [360.0, 0.0]);
    assert!(!play.state.is_crouched());
}

#[test]
fn a_dash_picks_up_only_once_it_has_a_direction() {
    assert_eq!(flat().crystal(0.0, 0.0).play("1RX 9RG").starts("carry"), [6]);
}

#[test]
fn carrying_slows_her_and_leaves_only_the_wall_jump() {
    let mut play = flat().crystal(0.0, 0.0).play("30RG 1RGX");
    assert_eq!((play.state.velocity.x, play.mode()), (70.0, "normal"));
    assert_eq!(crystal(play.play("1RG")).position, play.state.feet() + Vec3::Y * 12.0);
    let mut walled = air().crystal(0.0, 0.0).wall(0.0).play("20RG");
    assert!(walled.mode() == "normal" && !walled.state.is_wall_sliding());
    assert_eq!(walled.play("1RGJ").jump_kinds(), ["wall_jump"]);
}

#[test]
fn a_throw_waits_for_the_least_hold_and_pushes_her_back() {
    let play = flat().crystal(0.0, 0.0).play("1G 21");
    assert_eq!(releases(&play), [22]);
    assert_eq!(crystal(&play).velocity, Vec3::new(200.0, 80.0, 0.0));
    assert_figure(play.state.velocity.x, -80.0 + 1000.0 * DT);
}

#[test]
fn down_drops_it_with_no_recoil() {
    for (stage, line) in [(air(), "21G 1D"), (flat(), "14G 1DG")] {
        let play = stage.crystal(0.0, 0.0).play(line);
        assert_eq!((releases(&play).len(), play.state.velocity.x), (1, 0.0));
        assert_eq!(crystal(&play).velocity, Vec3::ZERO);
    }
}

#[test]
fn it_floats_out_of_reach_for_six_frames() {
    let mut play = air().crystal(0.0, 0.0).tuned(&["carry.reach_below=60"]).play("21G 1D");
    assert_eq!(crystal(play.play("5G")).velocity.y, 0.0);
    assert_eq!(play.play("1G").starts("carry"), [1, 28]);
}

#[test]
fn it_falls_at_half_gravity_up_to_thirty_and_no_faster_than_200() {
    let fall = |line| crystal(&flat().crystal(50.0, 900.0).play(line)).velocity.y;
    assert_figure(fall("5"), -5.0 * 400.0 * DT);
    assert_figure(fall("6"), -7.0 * 400.0 * DT);
    assert_figure(fall("60"), -200.0);
}

#[test]
fn air_drag_is_halved_while_it_rises() {
    let mut play = air().crystal(0.0, 0.0).play("1G 26");
    assert_figure(crystal(play.play("1")).velocity.x, 200.0 - 175.0 * DT);
    let apex = crystal(play.hold_until("", |play| crystal(play).velocity.y <= 0.0)).velocity.x;
    assert_figure(crystal(play.play("1")).velocity.x, f64::from(apex) - 350.0 * DT);
}

#[test]
fn it_bounces_off_walls_and_off_floors_when_fast() {
    let bounce = |height| {
        let mut play = flat().crystal(50.0, height).play("1");
        crystal(play.hold_until("", |play| crystal(play).velocity.y >= 0.0)).velocity.y
    };
    assert_figure(bounce(100.0), 120.0);
    assert_figure(bounce(5.0), 0.0);
    let thrown = flat().crystal(0.0, 0.0).wall(5.0).play("1G 22");
    assert_figure(crystal(&thrown).velocity.x, -80.0);
}

#[test]
fn the_ground_slows_it_and_spikes_do_nothing() {
    let stage = flat().crystal(0.0, 0.0).spikes(Vec3::Y, [20.0, 0.0], [900.0, 3.0]);
    let mut play = stage.tuned(&["crystal.air_drag=0"]).play("1G 22");
    play.hold_until("", |play| crystal(play).velocity.x < 200.0);
    assert_figure(crystal(&play).velocity.x, 200.0 - 800.0 * DT);
    assert_eq!(play.play("60").death(), None);
}

#[test]
fn a_pit_or_a_crush_kills_it_and_her() {
    let pit = air().rect([-9.0, -8.0], [9.0, 0.0]).room([-99.0, -8.0], [99.0, 99.0]);
    assert_eq!(pit.crystal(50.0, 0.0).play("60").death(), Some(Death::LostCrystal));
    let press = flat().crystal(50.0, 0.0).lift([30.0, 20.0], [70.0, 30.0], [0.0, -60.0]);
    assert_eq!(press.play("60").death(), Some(Death::LostCrystal));
}

fn two_rooms(crystal_at: f32) -> Stage {
    let rooms = flat().room([-40.0, -8.0], [40.0, 99.0]).room([40.0, -8.0], [400.0, 99.0]);
    rooms.crystal(crystal_at, 0.0)
}

#[test]
fn she_cannot_leave_it_behind_and_keeps_her_speed_trying() {
    let play = two_rooms(-20.0).play("60R");
    assert_eq!((play.feet(), play.state.velocity.x), ([35.0, 0.0], 90.0));
    assert_eq!(two_rooms(0.0).play("60RG").state.room(), Some(1));
}

#[test]
fn it_stops_counting_once_wholly_past_the_right_edge() {
    assert_eq!(two_rooms(43.0).play("60R").state.room(), Some(0));
    assert_eq!(two_rooms(44.0).play("60R").state.room(), Some(1));
}

#[test]
fn throwing_it_at_the_left_edge_does_not_free_her() {
    let play = two_rooms(0.0).play("1LG 60 90R");
    assert!(crystal(&play).position.x > -40.0);
    assert_eq!(play.state.room(), Some(0));
}

#[test]
fn locking_the_ability_drops_it_even_while_a_dash_lingers() {
    let mut play = flat().crystal(0.0, 0.0).play("1RX 6RG");
    let carry = play.moveset.ability("carry").unwrap();
    play.state.set_locked(carry, true);
    assert_eq!(releases(play.play("1G")), [8]);
}
