//! The edges of a room, and the forty frames between two.

use dashkit::event::Death;
use dashkit::scene::{Material, Solid};
use dashkit::{Collider, Vec3};

use super::scenes::*;
use crate::stage::{Play, Stage};

fn alone(stage: Stage) -> Stage {
    stage.room([-40.0, -40.0], [40.0, 40.0])
}

/// The same room, with another on every side.
fn surrounded(stage: Stage) -> Stage {
    let beside =
        alone(stage).room([-200.0, -40.0], [-40.0, 40.0]).room([40.0, -40.0], [200.0, 40.0]);
    beside.room([-40.0, 40.0], [40.0, 200.0]).room([-40.0, -200.0], [40.0, -40.0])
}

fn has_crossed(play: &Play) -> bool {
    play.state.room() != Some(0)
}

#[test]
fn a_closed_side_puts_her_back_and_takes_her_speed() {
    for (line, x) in [("14RX", 36.0), ("14LX", -36.0)] {
        let play = alone(air()).play(line);
        assert_eq!((play.feet(), play.state.velocity.x), ([x, 0.0], 0.0));
    }
}

#[test]
fn a_closed_top_stops_her_head_twenty_four_pixels_above() {
    let play = alone(air()).at([0.0, 30.0, 0.0]).play("12UX");
    assert_eq!((play.feet(), play.state.velocity.y), ([0.0, 53.0], 0.0));
}

#[test]
fn she_dies_with_her_head_over_four_pixels_below_a_closed_bottom() {
    let mut sealed = surrounded(air());
    sealed.layout.rooms[0].sealed_below = true;
    for stage in [alone(air()), sealed] {
        let death = |from| stage.clone().at([0.0, from, 0.0]).play("14DX").death();
        assert_eq!((death(-15.0), death(-16.0)), (None, Some(Death::Fell)));
    }
}

#[test]
fn going_sideways_she_glides_in_for_forty_frames_at_the_same_speed() {
    for (letters, x, speed) in [("R", 44.0, 90.0), ("L", -45.0, -90.0)] {
        let mut play = surrounded(flat()).start();
        let crossed = play.hold_until(letters, has_crossed).state;
        assert_eq!((crossed.frames_without_control(), crossed.velocity.x), (40, speed));
        assert_figure((play.play("1").state.position().x - crossed.position().x).abs(), 1.0);
        assert_eq!(play.play("39").state.position(), Vec3::X * x);
        assert_eq!(play.state.velocity.x, speed);
        assert_figure(play.play("1").state.velocity.x.abs(), 90.0 - 1000.0 * DT);
    }
}

#[test]
fn a_dash_carries_on_afterwards_with_rounded_speeds_and_a_refill() {
    let mut play = surrounded(air()).at([30.0, -20.0, 0.0]).start();
    let timers = play.with_stamina(5.0).hold_until("RUX", has_crossed).state.timers;
    assert_velocity(&play.play("40").state, [170.0, 170.0]);
    assert_eq!((play.state.timers, play.dashes(), play.state.stamina), (timers, 1, 110.0));
    assert_eq!(play.play("20").ends("dash"), [15 + 40]);
}

#[test]
fn buffers_work_between_rooms_and_coyote_time_is_lost() {
    let mut play = surrounded(flat()).start();
    play.hold_until("R", has_crossed);
    assert_eq!(play.clone().play("36 5J").jump_kinds(), ["jump"]);
    assert_eq!(play.clone().play("35 6J").jumps(), []);
    assert_eq!(play.play("40").state.timers.coyote, 0);
}

#[test]
fn a_side_is_closed_unless_she_is_wholly_within_the_rooms_height() {
    let crosses = |y| has_crossed(&surrounded(air()).at([30.0, y, 0.0]).play("9RX"));
    assert!(crosses(29.0) && !crosses(30.0));
}

#[test]
fn going_up_is_a_held_jump_with_the_dash_cooling_down() {
    let stage = surrounded(air());
    assert!(!has_crossed(&stage.clone().at([0.0, 30.0, 0.0]).play("5UX")));
    let mut play = stage.at([0.0, 32.0, 0.0]).play("5RUX");
    assert_eq!((play.state.room(), play.mode()), (Some(3), "normal"));
    assert_velocity(&play.state, [0.0, 105.0]);
    assert_eq!(play.play("40").feet()[1], 45.0);
    assert_eq!(play.clone().play("10 5X").starts("dash"), [1, 45 + 12]);
    assert_figure(play.play("11").state.velocity.y, 105.0);
    assert_figure(play.play("1").state.velocity.y, 90.0);
}

#[test]
fn going_down_ends_a_dash_and_keeps_the_fall() {
    let mut play = surrounded(air()).at([0.0, -30.0, 0.0]).start();
    assert_eq!(play.hold_until("DX", has_crossed).mode(), "normal");
    assert_eq!((play.play("40").feet(), play.state.velocity.y), ([0.0, -52.0], -240.0));
}

#[test]
fn a_floor_just_below_the_edge_keeps_her_in_the_room() {
    let stage = surrounded(air()).rect([-40.0, -60.0], [40.0, -43.0]);
    assert!(!has_crossed(&stage.play("60")));
}

#[test]
fn leaving_a_room_with_a_breakable_block_adds_a_freeze() {
    let block = Solid::new(Collider::rect([-30.0, 0.0], [-20.0, 8.0])).made_of(Material::Breakable);
    let mut play = surrounded(flat()).object(block).start();
    assert_eq!(play.hold_until("R", has_crossed).state.frames_without_control(), 43);
}

#[test]
fn a_solid_still_pushes_her_on_the_frame_that_she_crosses() {
    let stage =
        surrounded(flat()).at([36.0, 0.0, 0.0]).lift([0.0, 0.0], [32.0, 20.0], [300.0, 0.0]);
    assert_eq!(stage.moving(90.0, 0.0).play("1R").feet(), [41.0, 0.0]);
}

#[test]
fn she_is_not_put_back_into_the_solid_that_pushed_her_out() {
    let stage = alone(flat()).at([36.0, 0.0, 0.0]).lift([0.0, 0.0], [32.0, 20.0], [60.0, 0.0]);
    assert_eq!(stage.play("5").feet(), [41.0, 0.0]);
}
