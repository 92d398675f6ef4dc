//! Jump-throughs, spikes, springs, refills and triggers.

use dashkit::event::Death;
use dashkit::scene::{Object, ObjectId};
use dashkit::{Event, Vec3};

use super::scenes::*;
use crate::stage::{Play, Stage, area};

#[test]
fn a_jump_through_blocks_only_from_above() {
    assert_eq!(flat().jump_through(20.0).play("60J").feet(), [0.0, 20.0]);
    assert!(air().jump_through(1.0).play("20").feet()[1] < -20.0);
}

#[test]
fn a_jump_through_helps_her_up_unless_spikes_wait() {
    let rise = |stage: Stage| stage.moving(0.0, 100.0).play("1").state.position().y;
    assert_figure(rise(air().jump_through(10.0)), (85.0 + 40.0) * DT);
    let spiked = air().jump_through(12.0).spikes(Vec3::Y, [-8.0, 12.0], [8.0, 15.0]);
    assert_figure(rise(spiked), 85.0 * DT);
}

#[test]
fn on_a_wall_it_helps_only_while_she_climbs() {
    let stage = air().wall(0.0).jump_through(10.0);
    assert_eq!(stage.play("9G").state.position().y, 0.0);
    assert_figure(stage.play("7UG").state.position().y, (15.0 + 40.0) * DT);
}

#[test]
fn spikes_kill_unless_she_moves_the_way_they_point() {
    for facing in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y] {
        let stage = air().spikes(facing, [-2.0, 1.0], [1.0, 4.0]);
        let death = |way: Vec3| stage.moving(way.x * 30.0, way.y * 30.0).play("1").death();
        assert_eq!((death(facing), death(-facing)), (None, Some(Death::Hazard)));
    }
}

#[test]
fn walking_into_floor_spikes_kills_and_stops_her() {
    let play = flat().spikes(Vec3::Y, [20.0, 0.0], [60.0, 3.0]).play("30R");
    assert_eq!((play.death(), play.state.velocity), (Some(Death::Hazard), Vec3::ZERO));
    assert!(play.feet()[0] <= 18.0);
}

#[test]
fn the_hurt_box_leaves_out_her_feet_and_shrinks_as_she_crouches() {
    let dies = |facing, bottom: f32, line| {
        flat().spikes(facing, [-8.0, bottom], [8.0, bottom + 3.0]).play(line).death().is_some()
    };
    assert!(!dies(Vec3::X, -1.0, "1") && dies(Vec3::X, 0.0, "1"));
    assert!(!dies(Vec3::X, 11.0, "1") && dies(Vec3::X, 10.0, "1"));
    assert!(!dies(Vec3::X, 6.0, "1D") && dies(Vec3::X, 5.0, "1D"));
    // Upward spikes spare her from below.
    assert!(!dies(Vec3::Y, 3.0, "1") && dies(Vec3::Y, 2.0, "1"));
}

#[test]
fn fast_motion_skips_a_strip_of_spikes() {
    let stage = air().spikes(Vec3::NEG_X, [15.0, -50.0], [18.0, 50.0]);
    assert_eq!(stage.moving(2000.0, 0.0).play("2R").death(), None);
    assert_eq!(stage.moving(500.0, 0.0).play("2R").death(), Some(Death::Hazard));
}

fn has_sprung(play: &Play) -> bool {
    play.events().iter().any(|event| matches!(event, Event::Sprung { .. }))
}

fn floor_spring(top: f32) -> Object {
    Object::Spring { area: area([-8.0, top - 6.0], [8.0, top]), facing: Vec3::Y }
}

#[test]
fn a_floor_spring_launches_and_refills_her() {
    let mut play = air().object(floor_spring(-10.0)).start();
    play.with_stamina(5.0).hold_until("DX", has_sprung);
    assert_velocity(&play.state, [0.0, 185.0]);
    assert_eq!((play.feet(), play.mode()), ([0.0, -10.0], "normal"));
    assert_eq!((play.dashes(), play.state.stamina, play.state.timers.attack), (1, 110.0, 0));
    assert_eq!(play.state.dash_direction, Vec3::NEG_Y);
    assert_eq!(play.clone().play("3 5X").starts("dash"), [1, 16]);
    assert_figure(play.play("11").state.velocity.y, 185.0);
    assert_figure(play.play("1").state.velocity.y, 170.0);
}

#[test]
fn a_floor_spring_ignores_her_while_she_rises() {
    assert!(!has_sprung(air().object(floor_spring(6.0)).moving(0.0, 50.0).play("1")));
}

#[test]
fn a_wall_spring_lines_her_up_and_locks_steering_for_eighteen_frames() {
    let spring = Object::Spring { area: area([14.0, -2.0], [20.0, 14.0]), facing: Vec3::NEG_X };
    let stage = air().object(spring);
    let mut play = stage.play("7RX");
    assert_eq!(play.feet(), [10.0, 4.0]);
    assert_velocity(&play.state, [-240.0, 140.0]);
    assert_figure(play.play("18R").state.velocity.x, -240.0 + 18.0 * COAST);
    assert_figure(play.play("1R").state.velocity.x, -240.0 + 18.0 * COAST + DRAG);
    let springs = |speed| has_sprung(stage.moving(speed, 0.0).put_at(20.0, 0.0).play("1L"));
    assert!(springs(-240.0) && !springs(-250.0));
}

#[test]
fn a_spring_ignores_her_in_a_dream_block() {
    let stage = air().dream_block([-20.0, -60.0], [20.0, -4.0]).object(floor_spring(-20.0));
    assert_velocity(&stage.play("16DX").state, [0.0, -240.0]);
}

fn refill(charges: Option<u8>, returns_after: Option<f32>) -> Object {
    Object::Refill { area: area([-8.0, -8.0], [8.0, 8.0]), charges, returns_after }
}

#[test]
fn a_refill_is_taken_only_for_a_dash_or_when_tired() {
    for (grant, (dashes, stamina), after) in [
        (None, (1, 20.0), (1, 20.0, 0)),
        (None, (1, 19.0), (1, 110.0, 3)),
        (None, (0, 50.0), (1, 110.0, 3)),
        (None, (2, 19.0), (1, 110.0, 3)),
        (Some(2), (1, 50.0), (2, 110.0, 3)),
        (Some(2), (2, 50.0), (2, 50.0, 0)),
    ] {
        let mut play = air().object(refill(grant, None)).start();
        let state = play.with_dashes(dashes).with_stamina(stamina).play("1").state;
        assert_eq!((play.dashes(), state.stamina, state.frames_without_control()), after);
    }
}

#[test]
fn a_refill_returns_after_150_ticks_unless_it_is_single_use() {
    let is_back = |returns_after, line| {
        flat().object(refill(Some(2), returns_after)).play(line).scene.is_present(ObjectId(0))
    };
    assert!(!is_back(Some(2.5), "1 3 149") && is_back(Some(2.5), "1 3 150"));
    assert!(!is_back(None, "500"));
}

#[test]
fn a_trigger_tests_the_body_and_not_the_hurt_box() {
    let play = flat().object(Object::Trigger { area: area([20.0, 0.0], [30.0, 1.0]) }).play("14RX");
    assert_eq!(play.frames_of(|event| matches!(event, Event::Entered { .. })), [9]);
}
