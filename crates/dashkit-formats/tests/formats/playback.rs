//! Playing scripts in a Celeste map.

use dashkit::{Error, Moveset};
use dashkit_formats::files::Files;
use dashkit_formats::level::Options;
use dashkit_formats::play::{self, Report};
use dashkit_formats::script::Script;
use serde_json::json;

use crate::levels::celeste::encode;

/// Two rooms with floors at y = 24. The first has a bumper far from its spawn.
fn run(script: &str) -> Result<Report, Error> {
    let floor = json!(["solids", {"innerText": format!("\n\n\n{}", "1".repeat(120))}]);
    let map = json!(["Map", {}, ["levels", {},
        ["level", {"name": "lvl_a", "x": 0, "y": 0, "width": 960, "height": 184}, floor,
            ["entities", {}, ["player", {"x": 16, "y": 24}], ["bigSpinner", {"x": 500, "y": 16}]]],
        ["level", {"name": "lvl_2", "x": 960, "y": 0, "width": 960, "height": 184}, floor,
            ["entities", {}, ["player", {"x": 16, "y": 24}], ["player", {"x": 80, "y": 24}]]]]]);
    let (files, script) =
        (Files::memory().with("map.bin", encode(&map)), Script::parse("a.tas", script)?);
    let moveset = Moveset::preset("precision")?;
    let stage =
        play::open_level(&files, "map.bin", &Options::default(), &script)?.stage(&moveset)?;
    play::play(&stage, &mut stage.game(moveset)?, &script)
}

#[test]
fn a_run_within_reach_of_an_unmodelled_entity_is_not_exact() {
    assert!(run("console load 1 a\n200,R").unwrap().is_exact());
    let past = run("console load 1 a\n500,R").unwrap();
    assert!(past.position[0] > 700.0 && past.to_string().ends_with("not exact"));
    assert!(matches!(&past.caveats[..], [only] if only.starts_with("`bigSpinner` in room `a`")));
}

#[test]
fn passing_an_entity_within_one_frame_counts() {
    let report = run("console load 1 100 24 48000 0\n1,R").unwrap();
    assert!(report.position[0] > 800.0 && !report.is_exact());
}

#[test]
fn console_load_chooses_a_room_and_a_spawn() {
    assert_eq!(run("console load 1 lvl_2 1\n1").unwrap().position, [1040.0, 24.0]);
    assert_eq!(run("console load 1 1200.25 24\n1").unwrap().position, [1200.25, 24.0]);
    let error = run("#Start\nconsole load 1 lvl_9\n1").unwrap_err().to_string();
    assert!(error.starts_with("a.tas:2: there is no room `lvl_9`"), "{error}");
}
