use std::path::PathBuf;

use dashkit::Moveset;
use dashkit_formats::level::{self, Level};

use crate::scenes::{assert_solved, first, game_in};

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn other_peoples_levels_get_a_first_route() {
    let corpus =
        PathBuf::from(std::env::var_os("DASHKIT_CORPUS").expect("DASHKIT_CORPUS is not set"));
    let ldtk = "levels/ldtk/Typical_2D_platformer_example.ldtk";
    for (file, preset, spawn, goal) in [
        ("recordings/room.toml", "precision", None, None),
        ("levels/tiled-sticker-knight/sandbox.tmx", "acrobat", None, None),
        (ldtk, "acrobat", None, Some(vec![800.0, 100.0])),
        (
            "levels/recast/nav_test.obj",
            "parkour",
            Some(vec![-20.0, 0.0, -20.0]),
            Some(vec![50.0, 0.0, 10.0]),
        ),
    ] {
        let level =
            Level::open(corpus.join(file), &level::Options { spawn, goal, ..Default::default() });
        assert_solved(
            &game_in(&level.unwrap(), Moveset::preset(preset).unwrap()),
            first(1_000_000),
        );
    }
}
