//! Bad input exits 2 with file, line and remedy, and nothing is lost.

use crate::desk::{Desk, ROOM};

#[test]
fn bad_levels() {
    for (from, to, place) in [
        ("tile", "tiel", "bad.toml:1: "),
        ("tile = 8", "tile = nan", "bad.toml:1: "),
        ("[20, 40]", "[4, 44]", "bad.toml:2: "),
        ("[20, 40]", "[20, 40", "bad.toml:"),
    ] {
        Desk::new()
            .with("bad.toml", ROOM.replace(from, to))
            .assert_refused("run bad.toml --inputs 1", place);
    }
    Desk::new().assert_refused("run missing.toml --inputs 1", "missing.toml: ");
    Desk::new().assert_refused("run room.toml --inputs 1 --spawn 4,44", "--spawn: ");
}

#[test]
fn bad_scripts() {
    let desk = Desk::new().with("bad.tas", "5,R\n5,W\n");
    for command in ["run room.toml", "script check", "script fmt", "script fmt --write"] {
        desk.assert_refused(&format!("{command} bad.tas"), "bad.tas:2: unknown action `W`");
        desk.assert_refused(&format!("{command} missing.tas"), "missing.tas: ");
    }
    desk.assert_refused("run room.toml --inputs '5R 5W'", "inputs:2: ");
    desk.assert_refused("run room.toml", "--inputs");
}

#[test]
fn bad_movesets() {
    for (setting, place) in [
        ("sped = 1", "did you mean `speed`?"),
        ("sped = 1", "bad.toml:3: "),
        ("speed = nan", "bad.toml:3: "),
        ("speed = 'fast'", "bad.toml:3: "),
    ] {
        let desk = Desk::new()
            .with("bad.toml", format!("extends = 'precision'\n[abilities.dash]\n{setting}\n"));
        desk.assert_refused("run room.toml --inputs 1 -m bad.toml", place);
        desk.assert_refused("moveset show bad.toml", place);
    }
    Desk::new().assert_refused("moveset show precison", "did you mean `precision`?");
    Desk::new().assert_refused("run room.toml --inputs 1 --set dash.sped=1", "--set");
}

#[test]
fn no_output_replaces_an_input() {
    let inputs = [
        ("a.tas", "Read,part"),
        ("part.tas", "5,R"),
        ("mine.toml", "extends = 'precision'"),
        ("room.toml", ROOM),
    ];
    let desk = inputs.iter().fold(Desk::new(), |desk, (name, text)| desk.with(name, text));
    for (name, text) in inputs {
        desk.assert_refused(
            &format!("run room.toml a.tas -m mine.toml --trace ./{name}"),
            "is an input",
        );
        assert_eq!(desk.read(name), text);
    }
    desk.assert_refused("run room.toml a.tas --trace a.svg --picture ./a.svg", "two outputs");
}

#[test]
fn bad_outputs() {
    let desk = Desk::new();
    desk.assert_refused("run room.toml --inputs 1 --trace - --picture a.jpg", "a.jpg: ");
    desk.assert_refused("run room.toml --inputs 1 --trace nowhere/a.csv", "a.csv: ");
}
