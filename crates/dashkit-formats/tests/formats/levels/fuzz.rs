//! No level file, however damaged, makes a reader panic or hang.

use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Options};

use super::probe::*;
use super::{celeste, meshes, tiled};
use crate::fuzzer::fuzz;

fn fuzz_format(extension: &str, seeds: &[&[u8]], words: &[&str]) {
    let name = &format!("a.{extension}");
    fuzz(extension, seeds, words, |bytes| {
        let files = Files::memory().with(name, bytes).with("cave.tmx", CAVE).with("hall.obj", HALL);
        let Ok(level) = Level::read(&files, name, &Options::default()) else { return false };
        for stage in [level.stage_for(true), level.stage_for(false)] {
            assert!(stage.bounds.size().is_finite());
        }
        true
    });
}

#[test]
fn fuzz_native_levels() {
    let tiled =
        b"import = 'cave.tmx'\nexits = ['top']\npixel_scale = 0.5\n[mapping]\n'wal*' = 'deadly'\n";
    let mesh = b"import = 'hall.obj'\nup = 'z'\nscale = 2\n[[object]]\nkind = 'solid'\nmesh = 'hall.obj'\n";
    let words =
        ["turn = [1, 2, 3]\n", "steps = 3\n", "[[room]]\n", "[]", "'''", "import = 'a.toml'\n"];
    fuzz_format("toml", &[ROOMS.as_bytes(), YARD.as_bytes(), tiled, mesh], &words);
}

#[test]
fn fuzz_tiled() {
    let packed = ["zlib", "zstd"]
        .map(|c| tiled::map("", &tiled::layer("a", &tiled::packed(c, &tiled::DIAGONAL))));
    let words = [
        "<ellipse/>",
        "<capsule/>",
        "<text>a</text>",
        "<group>",
        "<polyline points='0,0 1,1'/>",
        " gid='2' ",
        " template='a.tmx' ",
        " tintcolor='#é12345' ",
        "<property name='a' type='color' value='#ff00ff00'/>",
        "<tileoffset x='1' y='2'/>",
        "<imagelayer/>",
        "<![CDATA[",
    ];
    fuzz_format(
        "tmx",
        &[CAVE, &tiled::infinite(), &packed[0], &packed[1]].map(str::as_bytes),
        &words,
    );
}

#[test]
fn fuzz_ldtk() {
    fuzz_format("ldtk", &[KEEP.as_bytes()], &["null", "[]", "\"externalRelPath\": \"a.ldtk\","]);
}

#[test]
fn fuzz_obj() {
    fuzz_format(
        "obj",
        &[HALL.as_bytes()],
        &["g Goal\n", "o Player\n", " \\\n", " -1", " 3", "l 1 2\n"],
    );
}

#[test]
fn fuzz_gltf() {
    let sparse = r#""sparse": {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}},"#;
    let with_sparse =
        WING.replace("\"componentType\": 5126,", &format!("\"componentType\": 5126, {sparse}"));
    let strided = WING
        .replace("\"indices\": 1", "\"mode\": 5")
        .replace("\"buffer\": 0,", "\"buffer\": 0, \"byteStride\": 12,");
    fuzz_format(
        "gltf",
        &[WING, &with_sparse, &strided].map(str::as_bytes),
        &["\"normalized\": true,", "5120", "5125"],
    );
}

#[test]
fn fuzz_glb() {
    fuzz_format("glb", &[&meshes::glb()], &[]);
}

#[test]
fn fuzz_celeste() {
    fuzz_format("bin", &[&celeste::sample()], &["\u{7f}\u{7f}", "\0\0"]);
}
