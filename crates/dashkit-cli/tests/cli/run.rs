//! `run`, `demo` and `moveset`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::desk::{Desk, ROOM};

fn frames_in_dash(desk: &Desk, arguments: &str) -> usize {
    let trace = desk.trace(&format!("run room.toml {arguments}"));
    (1..=trace.frames()).filter(|frame| trace.cell(*frame, "mode") == "dash").count()
}

#[test]
fn a_run_ends_with_its_script_the_goal_or_death() {
    let spikes =
        format!("{ROOM}[[object]]\nkind = 'spikes'\nfacing = 'up'\nrect = [40, 37, 16, 3]");
    let desk = Desk::new().with("spikes.toml", spikes);
    let ended = desk.json("run room.toml --inputs '15RX'");
    assert_eq!(
        [&ended["outcome"], &ended["frames"], &ended["clock_frames"]],
        [&json!("ended"), &json!(15), &json!(12)]
    );
    assert!((ended["position"][0].as_f64().unwrap() - 62.667).abs() < 1e-3);
    assert_eq!((&ended["position"][1], &ended["exact"]), (&json!(40.0), &json!(true)));
    for (arguments, outcome) in [("room.toml --goal 100,35", "goal"), ("spikes.toml", "died")] {
        let report = desk.json(&format!("run {arguments} --inputs 600R"));
        assert_eq!(report["outcome"], outcome);
        assert!(report["frames"].as_u64().unwrap() < 60);
    }
}

#[test]
fn a_trace_has_the_state_after_each_frame() {
    let desk = Desk::new();
    let trace = desk.trace("run room.toml --inputs '5RX 1RJ 1F22.5,0.5'");
    assert_eq!(
        trace.0[0][..12].join(","),
        "frame,inputs,x,y,z,vx,vy,vz,mode,grounded,dashes,events"
    );
    assert_eq!(trace.0[2][..11].join(","), "2,RX,20,40,0,0,0,0,dash,1,0");
    assert_eq!(
        [trace.cell(2, "frozen"), trace.cell(5, "frozen"), trace.cell(7, "inputs")],
        ["1", "0", "F22.5 0.5"]
    );
    assert_eq!([trace.number(6, "vx"), trace.number(6, "vy")], [260.0, -105.0]);
    assert!(
        trace.cell(1, "events").contains("started:dash")
            && trace.cell(6, "events").contains("jumped:super")
    );
    let report = desk.json("run room.toml --inputs '5RX 1RJ 1F22.5,0.5' --trace out.csv");
    assert_eq!(report["position"], json!([trace.number(7, "x"), trace.number(7, "y")]));
    assert_eq!(desk.read("out.csv").lines().count(), 8);
}

#[test]
fn a_file_and_inline_inputs_give_one_hash() {
    let desk = Desk::new().with("a.tas", "Repeat,2\n   5,R,J\nEndRepeat\n");
    let hash = |arguments: &str| desk.json(&format!("run room.toml {arguments}"))["hash"].clone();
    assert_eq!(hash("a.tas"), hash("--inputs 10rj"));
    assert_ne!(hash("a.tas"), hash("--inputs 11rj"));
}

#[test]
fn set_superdashing_retunes_the_running_moveset() {
    let desk = Desk::new();
    assert_eq!(frames_in_dash(&desk, "--inputs 40RX"), 14);
    assert_eq!(frames_in_dash(&desk, "--inputs '3R Set,Superdashing,true 40RX'"), 23);
    assert_eq!(frames_in_dash(&desk, "-m superdash --inputs 'Set,Superdashing,false 40RX'"), 14);
    let end = |arguments: &str| {
        desk.json(&format!("run room.toml --set dash.speed=300 {arguments}"))["position"].clone()
    };
    let moves = "10RX 10RU 4RUC 30";
    assert_eq!(
        end(&format!("--inputs '9R Set,Superdashing,true {moves}'")),
        end(&format!("-m superdash --inputs '9R {moves}'"))
    );
}

#[test]
fn set_changes_game_speed_and_velocity() {
    let desk = Desk::new();
    let step = |inputs: &str| {
        let trace = desk.trace(&format!("run room.toml --inputs '{inputs}'"));
        trace.number(trace.frames(), "x") - trace.number(trace.frames() - 1, "x")
    };
    assert!((step("20R Set,GameSpeed,5 2R") - 0.75).abs() < 1e-4);
    assert!((step("20R Set,Engine.TimeRate,0.2 2R") - 0.3).abs() < 1e-4);
    assert!((step("1 Set,Player.Speed,600,0 1R") - (600.0 - 400.0 / 60.0) / 60.0).abs() < 1e-3);
}

#[test]
fn console_load_places_the_character_unless_an_option_does() {
    let desk = Desk::new()
        .with("at.tas", "console load 1 100.123456 20 90 0\n1,R")
        .with("room.tas", "console load 1 lvl_6\n1");
    let trace = desk.trace("run room.toml at.tas");
    assert!((trace.number(1, "x") - 101.623459).abs() < 1e-6 && trace.number(1, "vx") == 90.0);
    assert!(desk.trace("run room.toml at.tas --spawn 50,40").number(1, "x") < 51.0);
    assert_eq!(desk.json("run room.toml room.tas")["position"], json!([20.0, 40.0]));
    let desk = desk.with("wall.tas", "\nconsole load 1 4 44\n1");
    desk.assert_refused("run room.toml wall.tas", "wall.tas:2: ");
}

#[test]
fn an_unmodelled_command_passes_check_and_stops_run() {
    let desk =
        Desk::new().with("a.tas", "5,R\nStunPause\n5,R\nEndStunPause").with("old.csv", "kept");
    assert!(desk.stdout("script check a.tas").contains("a.tas:2: `StunPause`"));
    desk.assert_refused("run room.toml a.tas --trace old.csv", "a.tas:2: `StunPause`");
    assert_eq!(desk.read("old.csv"), "kept");
}

#[test]
fn an_approximated_stick_is_not_exact() {
    let desk = Desk::new();
    assert_eq!(desk.json("run room.toml --inputs 'AnalogMode,Square 1F90'")["exact"], true);
    assert_eq!(desk.json("run room.toml --inputs 'AnalogMode,Square 1F50'")["exact"], false);
}

#[test]
fn negative_coordinates_work_as_typed() {
    let level = "[[object]]\nkind = 'solid'\nbox = [-20, -6, -20, 20, 1, 20]";
    let report = Desk::new()
        .with("flat.toml", level)
        .json("run flat.toml --spawn -3,-5,-2 --goal -3,-4.5,-9 --inputs 200U");
    assert_eq!(report["outcome"], "goal");
    assert_eq!(report["position"][0], -3.0);
}

#[test]
fn a_reader_may_leave_early() {
    let desk = Desk::new();
    let mut command = desk.command("run room.toml --inputs 900000000 --trace -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let header = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(header.starts_with("frame,") && output.status.success() && output.stderr.is_empty());
}

#[test]
fn pictures_take_the_format_of_their_name() {
    let desk = Desk::new();
    desk.stdout("run room.toml --inputs 20RJ --picture a.svg");
    desk.stdout("run room.toml --inputs 20RJ --picture a.PNG");
    assert!(desk.read("a.svg").contains("ended on frame 20"));
    assert!(std::fs::read(desk.path("a.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn demo_finishes_a_course_for_each_preset() {
    let desk = Desk::new();
    let (demo, list) = (desk.json("demo"), desk.json("moveset list"));
    for preset in list["presets"].as_array().unwrap() {
        let course =
            demo["courses"].as_array().unwrap().iter().find(|c| c["moveset"] == preset["name"]);
        let course = course.unwrap_or_else(|| panic!("no course for {}", preset["name"]));
        assert_eq!(course["outcome"], "goal");
        assert!(desk.path(course["pictures"][0].as_str().unwrap()).exists());
    }
}

#[test]
fn a_shown_moveset_plays_as_the_original_does() {
    let desk = Desk::new();
    let shown = desk.stdout("moveset show superdash --set dash.speed=300");
    assert_eq!(
        desk.json("moveset show SuperDash")["abilities"]["dash"]["speed"].as_f64(),
        Some(240.0)
    );
    let desk = desk.with("mine.toml", format!("\u{feff}{}", shown.replace('\n', "\r\n")));
    let run = |moveset: &str| desk.json(&format!("run room.toml --inputs '9RX 20RU' -m {moveset}"));
    assert_eq!(run("mine.toml"), run("superdash --set dash.speed=300"));
    assert_ne!(run("mine.toml"), run("superdash"));
}
