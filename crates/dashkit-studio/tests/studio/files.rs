use dashkit::Registry;
use dashkit::abilities::AirJump;
use dashkit_studio::{Launch, Studio};
use eframe::egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use crate::desk::{Desk, HALL};

const MINE: (&str, &str) = ("mine.toml", "extends = 'precision'\n");

fn run_speed(desk: &mut Desk) -> f32 {
    desk.studio().game().moveset.settings().run.speed
}

#[test]
fn a_moveset_edited_outside_reloads_and_a_broken_one_keeps_the_last_good() {
    let mut desk = Desk::with(&[HALL, MINE]);
    desk.edit_outside(MINE.0, "extends = 'precision'\nrun.speed = 120\n");
    assert_eq!(run_speed(&mut desk), 120.0);
    desk.edit_outside(MINE.0, "extends = 'precision'\nrun.sped = 1\n");
    assert!(desk.shows("mine.toml:2: there is no key `run.sped`"));
    assert_eq!(run_speed(&mut desk), 120.0);
    desk.edit_outside(MINE.0, "extends = 'precision'\nrun.speed = 70\n");
    assert!(run_speed(&mut desk) == 70.0 && !desk.shows("run.sped"));
}

#[test]
fn a_level_or_a_script_edited_outside_replays() {
    let mut desk = Desk::with(&[HALL, ("walk.tas", "60,R")]);
    desk.studio().seek(60);
    desk.edit_outside(HALL.0, &HALL.1.replace("S....", "S..#."));
    assert_eq!(desk.position().x.round(), 36.0);
    desk.edit_outside(HALL.0, "grid = [");
    assert!(desk.shows("hall.toml:1:"));
    desk.edit_outside("walk.tas", "60,L\n");
    assert_eq!(desk.position().x.round(), 12.0);
}

#[test]
fn unsaved_tuning_and_a_changed_file_are_each_asked_about() {
    let mut desk = Desk::with(&[HALL, MINE]);
    desk.studio().tune("run.speed", 50).unwrap();
    let theirs = "extends = 'precision'\nrun.speed = 120\n";
    desk.edit_outside(MINE.0, theirs);
    desk.click("Keep my tuning");
    desk.click("Save moveset");
    assert!(run_speed(&mut desk) == 50.0 && desk.read(MINE.0) == theirs);
    desk.click("Replace");
    assert!(desk.read(MINE.0).contains("speed = 50"));
}

#[test]
fn quitting_asks_about_each_unsaved_thing() {
    let is_held_open = |desk: &mut Desk| {
        let viewport = desk.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        desk.wait(1);
        let output = &desk.window.output().viewport_output[&ViewportId::ROOT];
        output.commands.contains(&ViewportCommand::CancelClose)
    };
    let mut desk = Desk::course("precision");
    assert!(!is_held_open(&mut desk));
    desk.hold(&[Key::ArrowLeft], 6);
    desk.studio().tune("run.speed", 50).unwrap();
    desk.click("brawler");
    assert!(is_held_open(&mut desk));
    desk.wait(2);
    assert!(desk.shows("Tuning of precision") && desk.shows("Run 1 · precision"));
    desk.click("Quit without saving");
    assert!(!is_held_open(&mut desk));
}

#[test]
fn a_mesh_with_no_spawn_opens_standing_on_its_floor() {
    let mut desk = Desk::course("precision");
    let floor = "v 0 2 0\nv 0 2 30\nv 30 2 30\nv 30 2 0\nf 1 2 3 4\n";
    std::fs::write(desk.path("floor.obj"), floor).unwrap();
    desk.click("Open…");
    desk.write_in("File", &desk.path("floor.obj").to_string_lossy());
    desk.click("Open");
    desk.hold(&[Key::W], 20);
    assert!(desk.studio().game().state.is_grounded() && (desk.position().y - 2.0).abs() < 0.05);
}

#[test]
fn a_games_own_abilities_load_and_tune() {
    let desk = Desk::with(&[]);
    let text = "extends = 'parkour'\n[abilities.flap]\nkind = 'flap'\nbutton = 'spare_a'\nheight = 2\nmax_speed = 9";
    std::fs::write(desk.path("bird.toml"), text).unwrap();
    let launch = Launch { files: vec![desk.path("bird.toml")], ..Launch::default() };
    assert!(Studio::new(Registry::default(), launch.clone()).is_err());
    let mut studio = Studio::new(Registry::default().with::<AirJump>("flap"), launch).unwrap();
    studio.tune("abilities.flap.height", 3).unwrap();
    assert_eq!(studio.game().moveset.values()["abilities"]["flap"]["height"], 3);
}
