use serde_json::Value;

use crate::desk::Desk;

/// A ledge 24 pixels up.
const LEDGE: &str = "tile = 8
grid = '''
#......#
#.....G#
#...####
#...####
#S..####
########
'''
";
const JUMPER: &str = "budget = '300k ticks'
[[level]]
file = 'ledge.toml'
without = ['dash', 'climb', 'wall_jump']
";

fn desk(expectations: &str) -> Desk {
    Desk::new().with("ledge.toml", LEDGE).with("dashkit-check.toml", expectations)
}

/// The exit status, and each result's status and ticks.
fn check(desk: &Desk, options: &str) -> (i32, Vec<String>, u64) {
    let output = desk.run(&format!("check --json {options}"));
    let json: Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    let results = json["results"].as_array().unwrap();
    assert_eq!(json["ok"], output.status == 0);
    let statuses = results.iter().map(|result| result["status"].as_str().unwrap().into());
    (output.status, statuses.collect(), results.iter().map(|r| r["ticks"].as_u64().unwrap()).sum())
}

#[test]
fn lowering_the_jump_makes_the_check_fail() {
    let desk = desk(JUMPER);
    let fails = |speed: &u32| check(&desk, &format!("--set jump.speed={speed}")).0 == 1;
    // The jump rises 26.75 at 105, 25 at 100 and about 21 at 85.
    assert_eq!([105, 100, 85, 70].into_iter().find(fails), Some(85));
}

#[test]
fn saved_routes_are_tried_first_and_left_alone() {
    let desk = desk(&format!("{JUMPER}within = 60\nforgiving = 2"));
    let (status, statuses, ticks) = check(&desk, "");
    assert!(status == 0 && statuses == ["passed"; 3] && ticks > 0, "{statuses:?}");
    let saved = desk.read("dashkit-check.routes/ledge.route.tas");
    assert_eq!(check(&desk, "--seed 9"), (0, statuses, 0));
    assert_eq!(desk.read("dashkit-check.routes/ledge.route.tas"), saved);
}

#[test]
fn a_negative_expectation_is_held_proved_or_failed() {
    let held = desk(&format!("{JUMPER}needs = 'jump'\nno_faster_than = 10"));
    assert_eq!(check(&held, "").1, ["passed", "held", "held"]);
    assert_eq!((check(&held, "").0, check(&held, "--strict").0), (0, 1));

    let sealed = "tile = 8\ngrid = '''\n#######\n#..#..#\n#S.#.G#\n#######\n'''";
    let proved = desk(&format!("{JUMPER}beatable = false")).with("ledge.toml", sealed);
    let (status, statuses, _) = check(&proved, "--strict");
    assert_eq!((status, statuses), (0, vec!["proved".into()]));

    let skipped = desk("[[level]]\nfile = 'ledge.toml'\nneeds = ['dash']\nno_faster_than = 500");
    let (status, statuses, _) = check(&skipped, "");
    assert!(status == 1 && statuses == ["passed", "failed", "failed"], "{statuses:?}");
    let skip = skipped.trace("run ledge.toml dashkit-check.routes/ledge.without-dash.tas");
    assert!((1..=skip.frames()).all(|frame| skip.cell(frame, "mode") != "dash"));
    assert!(skip.cell(skip.frames(), "events").contains("goal"));
}

#[test]
fn scripts_must_still_finish_and_paths_are_beside_the_file() {
    let expectations =
        "\u{feff}[[level]]\r\nfile = '..\\ledge.toml'\r\nscripts = ['up.tas', 'short.tas']\r\n";
    let desk = desk("")
        .with("ci/levels.toml", expectations)
        .with("ci/up.tas", "90,R,J")
        .with("ci/short.tas", "5,R");
    assert_eq!(check(&desk, "ci/levels.toml").1, ["passed", "passed", "failed"]);
    assert!(desk.path("ci/levels.routes/ledge.route.tas").exists());
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    for (expectations, place) in [
        ("", "nothing to check"),
        ("[[level]]\nfile = 'ledge.toml'\nbeatabel = true", "dashkit-check.toml:3"),
        ("[[level]]\nfile = 'ledge.toml'\n\nneeds = ['dahs']", "dashkit-check.toml:4"),
        ("[[level]]\nfile = 'ledge.toml'\nbudget = '10s'", "dashkit-check.toml:3"),
        ("[[level]]\nfile = 'ledge.toml'\nwithin = -1", "dashkit-check.toml:3"),
        ("[[level]]\nfile = 'gone.toml'", "dashkit-check.toml:2"),
        ("[[level]]\nfile = 'room.toml'", "no goal"),
    ] {
        desk(expectations).assert_refused("check", place);
    }
}

#[test]
fn the_manuals_example_passes() {
    let manual = include_str!("../../../../docs/check.md");
    let example = manual.split("```toml").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(check(&desk(example), "--budget 100kticks").0, 0);
}
