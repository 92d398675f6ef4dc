//! The command against recordings of Celeste and the community's scripts.

use std::fs;

use dashkit_formats::files::Files;
use dashkit_formats::script::Script;

use crate::desk::{Desk, corpus};

fn recording(name: &str) -> String {
    fs::read_to_string(corpus("recordings").join(name)).unwrap()
}

fn recorded_room() -> Desk {
    Desk::new().with("room.toml", recording("room.toml"))
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn every_recorded_frame_matches_to_the_last_digit() {
    let (desk, mut frames) = (recorded_room(), 0);
    for name in ["1A_room1_tas", "dash_right_into_wall", "dash_up_right", "run_jump_wallslide"] {
        let text = recording(&format!("{name}.tsv"));
        let rows: Vec<Vec<&str>> =
            text.lines().skip(1).map(|row| row.split('\t').collect()).collect();
        let inputs: String =
            rows.iter().map(|row| format!("1{} ", row[0].replace('-', ""))).collect();
        let trace = desk.trace(&format!("run room.toml --inputs '{inputs}'"));
        assert_eq!(trace.frames(), rows.len(), "{name}");
        for (frame, row) in (1..).zip(&rows) {
            let ours = ["x", "y", "vx", "vy"].map(|column| trace.number(frame, column));
            let theirs = [1, 2, 3, 4].map(|column| row[column].parse::<f64>().unwrap());
            // A number that ends in a 5 after the twelfth decimal may be printed either way.
            let agree = |(a, b): (&f64, f64)| (a - b).abs() <= 0.5e-12 + f64::EPSILON * a.abs();
            assert!(
                ours.iter().zip(theirs).all(agree),
                "{name} frame {frame}: {ours:?}, recorded {theirs:?}"
            );
            assert_eq!(trace.cell(frame, "mode"), row[5].to_lowercase(), "{name} frame {frame}");
            frames += 1;
        }
        if name == "1A_room1_tas" {
            let report = desk.json(&format!("run room.toml --inputs '{inputs}'"));
            assert_eq!((&report["outcome"], &report["clock_frames"]), (&"goal".into(), &80.into()));
        }
    }
    assert_eq!(frames, 207);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn routes_played_in_the_game_pass_their_checkpoints() {
    let (desk, text) = (recorded_room(), recording("checkpoints.txt"));
    let (mut command, mut checkpoints, mut endings) = (String::new(), 0, Vec::new());
    for line in text.lines() {
        match Vec::from_iter(line.split(' ')).as_slice() {
            ["route", _, inputs @ ..] => {
                command = format!(
                    "run room.toml --inputs '{}'",
                    inputs.join(" ").replace([':', '-'], "")
                );
            }
            ["at", _, frame, expected @ ..] => {
                let (trace, frame) = (desk.trace(&command), frame.parse().unwrap());
                for (column, expected) in ["x", "y", "dashes"].into_iter().zip(expected) {
                    let (ours, theirs) =
                        (trace.number(frame, column), expected.parse::<f64>().unwrap());
                    assert!((ours - theirs).abs() <= 0.5, "{line}: {column} is {ours}");
                }
                checkpoints += 1;
            }
            ["event", ..] => {
                let report = desk.json(&command);
                endings.push(format!(
                    "{} {}",
                    report["outcome"].as_str().unwrap(),
                    report["frames"]
                ));
            }
            _ => {}
        }
    }
    assert_eq!(checkpoints, 19);
    assert_eq!(endings, ["goal 285", "died 74"]);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn the_games_own_dump_matches() {
    let desk = recorded_room().with("dump.txt", recording("export-sample.txt"));
    assert_eq!(desk.json("compare room.toml dump.txt")["matched_frames"], 7);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn real_scripts_pass_check_and_keep_their_meaning_through_fmt() {
    let (mut desk, mut names) = (Desk::new(), Vec::new());
    for folder in ["", "202/"] {
        for entry in fs::read_dir(corpus("scripts").join(folder)).unwrap().flatten() {
            let name = format!("{folder}{}", entry.file_name().display());
            if let Ok(text) = fs::read_to_string(entry.path()) {
                // Real files are tidy already, so `fmt` is given them in the loose form.
                let loosen = |line: &str| match line
                    .trim_start()
                    .starts_with(|c: char| c.is_ascii_digit())
                {
                    true => line.trim().replace(',', " ").to_lowercase() + "\r\n",
                    false => format!(" {line}\r\n"),
                };
                desk = desk.with(&name, String::from_iter(text.lines().map(loosen)));
                names.push(name);
            }
        }
    }
    assert_eq!(names.len(), 122);
    let in_corpus: String =
        names.iter().map(|name| format!(" '{}'", corpus("scripts").join(name).display())).collect();
    desk.stdout(&format!("script check {in_corpus}"));
    desk.stdout(&format!("script fmt --write '{}'", names.join("' '")));
    for name in names {
        let paths = [corpus("scripts").join(&name), desk.path(&name)];
        let [before, after] =
            paths.each_ref().map(|path| Script::open(&Files::disk(), path).unwrap());
        assert!(before.steps().eq(after.steps()), "{name}");
        let [before, after] = paths.map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(before.lines().count(), after.lines().count(), "{name}");
        for (old, new) in before.lines().zip(after.lines()) {
            assert!(
                old.trim() == new || old.trim().starts_with(|c: char| c.is_ascii_digit()),
                "{name}: {old}"
            );
        }
    }
}
