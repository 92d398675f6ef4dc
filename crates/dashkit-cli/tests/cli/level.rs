use serde_json::{Value, json};

use crate::desk::Desk;

const MODEL: &str = "o Floor\nv 0 0 0\nv 4 0 0\nv 0 0 -2.5\nf 1 2 3\no Water\nf 1 2 3\n";

#[test]
fn info_prints_and_draws_a_level_with_no_spawn() {
    let desk = Desk::new().with("pond.obj", MODEL);
    let output = desk.run("level info pond.obj --picture pond.svg");
    assert_eq!(output.status, 0);
    assert!(output.stdout.contains("x 0 to 4, y 0 to 0, z -2.5 to 0"), "{output:?}");
    assert!(
        output.stdout.contains("give --spawn x,y,z")
            && output.stderr.contains("passed over `Water`")
    );
    assert!(desk.read("pond.svg").contains("<svg"));

    let info: Value = serde_json::from_str(&desk.run("level info pond.obj --json").stdout).unwrap();
    assert_eq!(info["understood"], json!([{ "what": "meshes", "count": 1, "meaning": "solid" }]));
    assert_eq!(info["passed_over"][0]["what"], "meshes `Water`");
}

#[test]
fn a_shown_course_plays_as_the_course_does() {
    let desk = Desk::new();
    let [level, script] =
        ["", "--script"].map(|more| desk.run(&format!("level show acrobat {more}")).stdout);
    let desk = desk.with("a.toml", level).with("a.tas", script);
    let played = desk.run("run a.toml a.tas").stdout;
    assert!(played.contains("reached the goal") && played == desk.run("run acrobat a.tas").stdout);
}
