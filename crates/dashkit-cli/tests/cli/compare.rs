//! `compare`, on dumps written from our own traces.

use serde_json::json;

use crate::desk::Desk;

/// A dump of a jump and a dash from `spawn`, after two frames of intro.
fn dump(spawn: &str, decimals: usize) -> String {
    let trace = Desk::new().trace(&format!("run room.toml --spawn {spawn} --inputs '1 8RJ 15RX'"));
    let mut text = "Line\tInputs\tFrames\tTime\tPosition\tSpeed\tState\tStatuses\tRoom\tEntities\n\
                    1\t1/   1\t1\t\t\t\t\t\t\t\n\
                    2\t1/   1\t2\t\t0.0, 0.0\t0.0, 0.0\tStIntroRespawn\tNoControl(1)\t[1]\t\n"
        .to_string();
    for frame in 1..=trace.frames() {
        let [x, y, vx, vy] = ["x", "y", "vx", "vy"]
            .map(|column| format!("{:.decimals$}", trace.number(frame, column)));
        let state = if trace.cell(frame, "mode") == "dash" { "StDash" } else { "StNormal" };
        let inputs = trace.cell(frame, "inputs");
        text += &format!(
            "3\t1/   9,{inputs}\t{frame}\t\t{x}, {y}\t{vx}, {vy}\t{state}\tCanDash\t[1]\t\n"
        );
    }
    text
}

#[test]
fn a_faithful_dump_matches_from_where_it_starts() {
    let clean = dump("100.25,40", 12);
    for text in [
        clean.replace('\n', "\r\n\r\n"),
        clean.replace('.', ","),
        clean.to_uppercase(),
        dump("20,40", 2),
        clean,
    ] {
        let result = Desk::new().with("dump.txt", text).json("compare room.toml dump.txt");
        assert_eq!(
            [&result["matches"], &result["matched_frames"], &result["skipped_frames"]],
            [&json!(true), &json!(24), &json!(2)]
        );
    }
}

#[test]
fn the_first_difference_is_named() {
    for (from, to, frame, quantity) in [
        ("240.000000000000", "240.000000000001", 16, "speed"),
        ("StDash", "StClimb", 12, "state"),
        ("StDash\tCanDash", "StDash\tDead", 12, "life"),
    ] {
        let desk = Desk::new().with("dump.txt", dump("20,40", 12).replace(from, to));
        let output = desk.run("compare room.toml dump.txt");
        let start =
            format!("frame {frame} differs (line {} of the dump)\n  {quantity} ", frame + 1);
        assert!(output.status == 1 && output.stdout.starts_with(&start), "{output:?}");
    }
}

#[test]
fn a_bad_dump_is_refused() {
    let desk = Desk::new()
        .with("cut.txt", dump("20,40", 2).replace("240.00, 0.00", "240.00"))
        .with("empty.txt", "");
    desk.assert_refused("compare room.toml cut.txt", "cut.txt:17: cannot read the speed");
    desk.assert_refused("compare room.toml empty.txt", "empty.txt: ");
}
