use dashkit::Keys;
use dashkit::moveset::PRESETS;
use dashkit_formats::script::Script;
use eframe::egui::{Key, pos2};

use crate::desk::{Desk, HALL, hash_of_run};

#[test]
fn it_opens_on_a_course_and_the_first_key_plays() {
    let mut desk = Desk::with(&[]);
    assert!(desk.shows("Level: Move to start"));
    let start = desk.position();
    desk.hold(&[Key::ArrowRight, Key::X], 8);
    assert_eq!(desk.studio().game().mode(), "dash");
    assert!(desk.position().x > start.x + 8.0);
}

#[test]
fn a_saved_run_of_each_preset_has_the_same_hash_when_replayed() {
    let mut desk = Desk::with(&[]).cleared();
    for (preset, _) in PRESETS {
        desk.click(preset);
        desk.hold(&[Key::D], 4);
        // Dragging turns a 3D camera, and so what the keys mean.
        desk.press_mouse(pos2(500.0, 200.0), true);
        desk.press_mouse(pos2(560.0, 220.0), false);
        desk.hold(&[Key::W, Key::Space], 5);
        desk.hold(&[Key::X], 6);
        desk.tap(Key::P);
        desk.save_as("Save run", preset);
        let script = desk.read(&format!("{preset}.tas"));
        assert!(script.contains(",X"), "{script}");
        assert_eq!(script.contains("Camera"), !desk.studio().game().moveset.is_planar());
        assert_eq!(desk.hash(), hash_of_run(preset, preset, &script), "{preset}");
    }
}

#[test]
fn no_press_is_lost_or_doubled_at_any_frame_rate() {
    for frame_rate in [5.0, 24.0, 60.0, 144.0, 240.0] {
        let mut desk = Desk::new(&[HALL], None, frame_rate).cleared();
        // Each of these presses is over before a frame is drawn.
        for taps in [1, 2, 1] {
            (0..taps).for_each(|_| desk.hold(&[Key::Space], 0));
            desk.wait((frame_rate * 0.1).ceil() as usize);
        }
        let script = Script::parse("run", &desk.studio().script()).unwrap();
        let mut held = vec![false];
        held.extend(script.inputs().unwrap().map(|input| input.keys.contains(Keys::JUMP)));
        let presses = held.windows(2).filter(|pair| pair == &[false, true]).count();
        assert_eq!(presses, 4, "at {frame_rate} Hz");
    }
}

#[test]
fn half_a_second_is_thirty_ticks_at_any_frame_rate() {
    for frame_rate in [10.0, 144.0] {
        let mut desk = Desk::new(&[HALL], None, frame_rate).cleared();
        desk.hold(&[Key::ArrowRight], frame_rate as usize / 2);
        assert!((29..=30).contains(&desk.studio().frame()), "at {frame_rate} Hz");
    }
}

#[test]
fn standing_still_is_not_recorded() {
    let mut desk = Desk::with(&[HALL]).cleared();
    desk.hold(&[Key::ArrowRight], 3);
    desk.wait(30);
    let frames = desk.studio().frame();
    desk.wait(10);
    assert_eq!(desk.studio().frame(), frames);
}

#[test]
fn every_demo_reaches_its_goal_with_every_layer_shown() {
    let mut desk = Desk::new(&[], None, 4.0).cleared();
    desk.click("Speed");
    desk.click("2×");
    desk.tap(Key::Escape);
    desk.click("Show");
    for layer in ["Hitboxes", "Contacts", "Probes", "Timers"] {
        desk.click(layer);
    }
    desk.tap(Key::Escape);
    for (preset, _) in PRESETS {
        desk.click(preset);
        desk.click("Watch demo");
        desk.wait_for("Level: Goal in");
    }
}
