use eframe::egui::Key;

use crate::desk::{Desk, HALL, hash_of_run};

const DASH: (&str, &str) = ("dash.tas", "14,R,X\n");

fn after_a_dash(moveset: &str) -> Desk {
    let mut desk = Desk::with(&[HALL, DASH, ("mine.toml", moveset)]);
    desk.studio().seek(14);
    desk
}

#[test]
fn a_change_replays_the_run_at_once_and_can_be_undone() {
    let mut desk = after_a_dash("extends = 'precision'");
    let before = desk.position();
    desk.set("dash speed", "480");
    let after = desk.position();
    assert!(after.x > before.x + 30.0 && desk.shows("Hide ghost"));
    desk.click("Undo");
    assert_eq!(desk.position(), before);
    desk.click("Redo");
    assert_eq!(desk.position(), after);
}

#[test]
fn a_whole_drag_is_one_step_to_undo() {
    let mut desk = after_a_dash("extends = 'precision'");
    let (before, slider) = (desk.position(), desk.find("dash speed").rect());
    for (share, pressed) in [(0.5, true), (0.7, true), (0.9, true), (0.9, false)] {
        desk.press_mouse(slider.lerp_inside([share, 0.5]), pressed);
    }
    assert!(desk.position().x > before.x + 30.0);
    desk.click("Undo");
    assert_eq!(desk.position(), before);
    assert!(!desk.studio().has_unsaved_work());
    // The keyboard is still the game's.
    desk.tap(Key::R);
    assert_eq!(desk.studio().frame(), 0);
}

#[test]
fn an_ability_can_be_switched_off_or_borrowed() {
    let mut desk = after_a_dash("extends = 'precision'");
    desk.click("Use dash");
    desk.studio().seek(6);
    assert_eq!(desk.studio().game().mode(), "normal");
    desk.click("Add ability");
    desk.click("double jump from acrobat");
    assert!(desk.studio().game().moveset.ability("double_jump").is_some());
}

#[test]
fn saving_changes_only_the_value() {
    let written = "# Mine\r\nextends = 'precision'\r\n\r\n[Abilities.Dash] # quick\r\n# Too slow?\r\nSpeed   = 250 # was 240\r\n";
    let mut desk = after_a_dash(written);
    desk.set("dash speed", "300.5");
    desk.click("Save moveset");
    assert_eq!(desk.read("mine.toml"), written.replace("250", "300.5"));
    assert_eq!(desk.hash(), hash_of_run(desk.path(HALL.0), desk.path("mine.toml"), DASH.1));
}

#[test]
fn a_tuned_preset_is_saved_as_what_differs() {
    let mut desk = Desk::course("parkour");
    desk.studio().tune("run.speed", 9).unwrap();
    desk.click("acrobat");
    desk.click("parkour");
    desk.save_as("Save moveset", "fast");
    assert_eq!(desk.read("fast.toml"), "extends = \"parkour\"\n\n[run]\nspeed = 9\n");
    assert!(!desk.studio().has_unsaved_work());
    desk.click("parkour");
    assert_eq!(desk.studio().game().moveset.settings().run.speed, 6.0);
}

#[test]
fn a_key_takes_the_place_of_its_alternative_however_the_table_is_written() {
    for jump in ["[jump]\nspeed = 90", "jump.speed = 90", "jump = { speed = 90 }"] {
        let mut desk = after_a_dash(&format!("extends = 'precision'\n{jump}\n"));
        desk.studio().tune("jump.height", 30).unwrap();
        desk.click("Save moveset");
        let saved = desk.read("mine.toml");
        assert!(saved.contains("height = 30") && !saved.contains("90"), "{saved}");
    }
}

#[test]
fn a_value_that_cannot_work_is_refused() {
    let mut desk = after_a_dash("extends = 'precision'");
    let before = desk.hash();
    desk.set("dash freeze", "50");
    assert!(desk.shows("this timer holds 255"));
    assert!(desk.hash() == before && !desk.studio().has_unsaved_work());
}
