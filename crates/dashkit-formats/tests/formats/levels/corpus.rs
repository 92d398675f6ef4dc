//! Levels that other people made.

use std::path::{Path, PathBuf};

use dashkit::{Moveset, Outcome};
use dashkit_formats::level::{EXTENSIONS, Level, Options};
use dashkit_formats::script::Script;

use super::probe::*;

fn folder() -> PathBuf {
    Path::new(&std::env::var_os("DASHKIT_CORPUS").unwrap()).join("levels")
}

fn open(name: &str) -> Level {
    Level::open(folder().join(name), &Options::default()).unwrap()
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn every_level_imports() {
    let files =
        folder().read_dir().unwrap().flat_map(|source| source.unwrap().path().read_dir().unwrap());
    let is_level = |path: &PathBuf| {
        path.extension().is_some_and(|found| EXTENSIONS.iter().any(|e| found == *e))
    };
    let levels: Vec<PathBuf> = files.map(|file| file.unwrap().path()).filter(is_level).collect();
    assert!(levels.len() >= 19);
    for path in levels {
        let level = Level::open(&path, &Options::default()).unwrap();
        assert!(
            level.drawing().world.colliders().count() > 0 || path.ends_with("empty.bin"),
            "{path:?}"
        );
    }
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn the_same_map_in_four_encodings_is_the_same_level() {
    let tiles = |encoding: &str| {
        let stage = open(&format!("rs-tiled/tiled_{encoding}.tmx")).drawing();
        stage.world.colliders().next().unwrap().1.clone()
    };
    assert!(
        ["base64_gzip", "base64_zlib", "base64_zstandard"].iter().all(|e| tiles(e) == tiles("csv"))
    );
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn ldtk_ladders_are_not_walls() {
    let level = open("ldtk/Typical_2D_platformer_example.ldtk");
    assert_eq!((level.rooms().len(), level.spawn()), (4, Some([184.0, 208.0, 0.0])));
    assert_eq!([392.0, 408.0, 424.0].map(|x| is_solid(&level, x, 184.0)), [true, false, true]);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn sticker_knight_has_bodies_a_hero_and_an_exit() {
    let level = open("tiled-sticker-knight/sandbox.tmx");
    assert_eq!((level.spawn(), level.has_goal()), (Some([109.0, 979.5, 0.0]), true));
    assert!(
        is_solid(&level, 109.0, 1000.0)
            && !is_solid(&level, 2000.0, 900.0)
            && !is_solid(&level, 148.0, 1150.0)
    );
    assert_eq!(level.drawing().world.colliders().count(), 20);
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn real_levels_are_played_to_a_goal_with_two_lines_of_mapping() {
    let knight =
        ("tiled-sticker-knight/sandbox.tmx", "pixels_per_metre = 128\npixel_scale = 0.125");
    let cave = ("ldtk/Typical_2D_platformer_example.ldtk", "pixel_scale = 0.5\ngoal = [504, 280]");
    let playground = ("ahoy/playground.glb", "spawn = [15, 7.8, -15]\ngoal = [15, 11, -7]");
    for ((file, mapping), preset, inputs) in [
        (knight, "precision", "1R 14RJ 16UX 30R 15RJ 1RX 60R 15RJ 120R"),
        (knight, "acrobat", "11R 22RJ 20RK 90R 8RJ 120R"),
        (cave, "precision", "23R 4RJ 100R"),
        (cave, "acrobat", "24R 4RJ 100R"),
        (playground, "parkour", "90D"),
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("mapped.toml");
        std::fs::write(&path, format!("import = {:?}\n{mapping}", folder().join(file))).unwrap();
        let level = Level::open(path, &Options::default()).unwrap();
        let ending =
            outcome(&level, Moveset::preset(preset).unwrap(), &Script::inline(inputs).unwrap());
        assert_eq!(ending, Some(Outcome::Goal), "{file} with {preset}");
    }
}
