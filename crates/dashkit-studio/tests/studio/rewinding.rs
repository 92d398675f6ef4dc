use eframe::egui::Key;

use crate::desk::{Desk, HALL, hash_of_run};

#[test]
fn stepping_back_finds_each_frame_as_it_was_played() {
    let mut desk = Desk::course("acrobat").cleared();
    let mut played = Vec::new();
    desk.key(Key::ArrowRight, true);
    for frame in 0..70 {
        desk.key(Key::Space, frame % 20 < 9);
        desk.wait(1);
        played.push((desk.studio().frame(), desk.hash()));
    }
    for (frame, hash) in played.into_iter().rev() {
        while desk.studio().frame() > frame {
            desk.tap(Key::Comma);
        }
        assert_eq!(desk.hash(), hash, "frame {frame}");
    }
}

#[test]
fn dragging_the_timeline_scrubs_and_taking_over_keeps_the_old_run() {
    let mut desk = Desk::with(&[HALL, ("walk.tas", "# Off we go\n40,R\n# And back\n60,L\n")]);
    let timeline = desk.find("Timeline").rect();
    desk.press_mouse(timeline.center(), true);
    desk.press_mouse(timeline.lerp_inside([0.25, 0.5]), true);
    desk.press_mouse(timeline.lerp_inside([0.25, 0.5]), false);
    assert!((58..=62).contains(&desk.studio().frame()));

    desk.studio().seek(50);
    desk.click("Take over");
    desk.hold(&[Key::Space], 5);
    desk.tap(Key::P);
    let script = desk.studio().script();
    assert!(script.starts_with("# Off we go\n40,R\n# And back\n  10,L\n   "), "{script}");
    assert!(script.ends_with(",J\n"), "{script}");
    assert_eq!(desk.hash(), hash_of_run(desk.path(HALL.0), "precision", &script));

    desk.click("Runs (1)");
    desk.click("walk.tas · hall.toml · 1.7 s");
    assert_eq!(desk.studio().script(), desk.read("walk.tas"));
    assert!(desk.shows("Runs (1)") && desk.studio().has_unsaved_work());
}

#[test]
fn scrubbing_and_taking_over_respect_a_scripts_commands() {
    let script =
        "5,R\nSet,Player.Speed,200,-100\nAnalogMode,Circle\nRepeat 9\n3,R\n2,J\nEndRepeat\n";
    let mut desk = Desk::with(&[HALL, ("odd.tas", script)]);
    desk.studio().seek(12);
    let head = "5,R\nSet,Player.Speed,200,-100\n3,R\n2,J\n2,R";
    assert_eq!(desk.hash(), hash_of_run(desk.path(HALL.0), "precision", head));
    desk.tap(Key::Enter);
    desk.hold(&[Key::X], 4);
    desk.tap(Key::P);
    let script = desk.studio().script();
    assert!(script.contains("Set,Player.Speed") && script.contains(",X"), "{script}");
    assert_eq!(desk.hash(), hash_of_run(desk.path(HALL.0), "precision", &script));
}

#[test]
fn holding_rewind_undoes_a_death() {
    let mut desk = Desk::new(&[], Some("precision"), 15.0).cleared();
    desk.key(Key::ArrowRight, true);
    desk.wait_for("Level: Died");
    desk.key(Key::ArrowRight, false);
    let died_at = desk.studio().frame();
    desk.hold(&[Key::Q], 5);
    desk.wait(2);
    assert!(desk.shows("Level: Your turn"));
    assert!((29..=32).contains(&(died_at - desk.studio().frame())));
}

#[test]
fn slow_motion_plays_fewer_ticks() {
    let mut desk = Desk::with(&[HALL]);
    desk.click("Speed");
    desk.click("0.25×");
    desk.tap(Key::Escape);
    desk.hold(&[Key::ArrowRight], 21);
    assert_eq!(desk.studio().frame(), 5);
}

#[test]
fn the_run_follows_its_text_and_survives_a_typo() {
    let mut desk = Desk::with(&[HALL]);
    desk.click("Inputs");
    desk.write_in("Script", "20,R");
    let expected = hash_of_run(desk.path(HALL.0), "precision", "20,R");
    assert_eq!(desk.hash(), expected);
    desk.write_in("Script", "20,R,?");
    assert!(desk.shows("run.tas:1:"));
    assert_eq!(desk.hash(), expected);
}
