//! `dashkit measure` and `dashkit schema`.

use serde_json::Value;

use crate::desk::Desk;

fn reach<'a>(report: &'a Value, with: &str) -> &'a Value {
    report["reach"].as_array().unwrap().iter().find(|row| row["with"] == with).unwrap()
}

#[test]
fn the_jump_and_dash_are_the_known_ones_and_a_reported_gap_is_really_cleared() {
    let desk = Desk::new();
    let report = desk.json("measure -m precision --set climb.locked=true --set carry.locked=true");
    let near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-3;
    assert!(near(&report["jump"]["height"], 26.75) && near(&report["jump"]["tap_height"], 7.0));
    assert!(near(&report["dash"]["distance"], 42.667) && report["dash"]["frames"] == 15);
    assert!(near(&report["run"]["speed"], 90.0) && report["run"]["frames"] == 6);

    let (jump, dash) = (reach(&report, "jump"), reach(&report, "dash"));
    assert_eq!(jump["highest_ledge"], 27.0);
    let gap = dash["widest_gap"].as_f64().unwrap();
    assert!(gap > 1.5 * jump["widest_gap"].as_f64().unwrap());
    let lands = |gap: f64| {
        let solid = |x: f64| format!("[[object]]\nkind = 'solid'\nrect = [{x}, 200, 200, 50]\n");
        let level =
            format!("size = [900, 300]\nspawn = [106, 200]\n{}{}", solid(0.0), solid(200.0 + gap));
        std::fs::write(desk.path("gap.toml"), level).unwrap();
        let trace = desk
            .trace(&format!("run gap.toml --inputs '{}'", dash["gap_inputs"].as_str().unwrap()));
        trace.cell(trace.frames(), "grounded") == "1"
    };
    assert!(lands(gap) && !lands(gap + 8.0));
}

#[test]
fn a_dash_that_needs_a_landing_is_measured_too() {
    let report = Desk::new().json("measure -m brawler");
    assert!(report["jump"].is_null() && report["dash"]["distance"] == 4.0);
    // It can start a little after running off the edge.
    assert!((4.0..6.5).contains(&reach(&report, "dash")["widest_gap"].as_f64().unwrap()));
}

#[test]
fn the_schemas_describe_their_files() {
    let desk = Desk::new();
    assert!(desk.json("schema moveset")["properties"]["extends"]["description"].is_string());
    assert!(desk.json("schema level")["properties"]["spawn"]["description"].is_string());
}
