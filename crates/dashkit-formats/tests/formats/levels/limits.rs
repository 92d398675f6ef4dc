use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Options, limits};
use serde_json::json;

use super::celeste::encode;
use super::probe::*;
use super::tiled::{layer, map, packed};

#[test]
fn a_grid_is_refused_by_its_stated_size() {
    let words = "more cells in one grid than the limit of 16777216";
    let tmx = map("", &layer("a", "<data encoding='csv'>1</data>").replace("'2'", "'4000000000'"));
    assert_refused(read("a.tmx", tmx), Some(3), words);
    assert_refused(
        read("a.ldtk", KEEP.replace("\"__cWid\": 4", "\"__cWid\": 9999999")),
        None,
        words,
    );
    let room = json!(["Map", {}, ["levels", {}, ["level", {"width": "1e9", "height": "1e9"}]]]);
    assert_refused(read("a.bin", encode(&room)), None, words);
    let ragged = format!("grid = '''\n{}{}'''", "#".repeat(5000), "\n#".repeat(5000));
    assert_refused(Level::from_toml(&ragged), Some(2), words);
}

#[test]
fn compressed_tiles_inflate_only_to_the_layers_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = map("", &layer("a", &packed(compression, &[0; 1 << 18])));
        assert_refused(read("a.tmx", bomb), Some(3), "not 4 tile ids");
    }
}

#[test]
fn triangles_are_refused_by_their_stated_count() {
    let gltf = WING
        .replace("\"count\": 3, \"type\": \"SCALAR\"", "\"count\": 9000000, \"type\": \"SCALAR\"");
    assert_refused(read("a.gltf", gltf), None, "more triangles");
    assert_refused(
        read("a.obj", format!("v 0 0 0\nf{}", " 1".repeat(10_001))),
        Some(2),
        "more corners",
    );
}

#[test]
fn nesting_is_refused() {
    let groups = |depth| map("", &("<group name='g'>".repeat(depth) + &"</group>".repeat(depth)));
    assert!(read("a.tmx", groups(limits::NESTING as usize)).is_ok());
    assert_refused(read("a.tmx", groups(10_000)), Some(3), "groups within groups");
    let nodes: Vec<_> = (1..10_000).map(|next| json!({"children": [next]})).collect();
    assert_refused(
        read("a.gltf", json!({"asset": {"version": "2.0"}, "nodes": nodes}).to_string()),
        None,
        "nodes within",
    );
    let elements = (0..100).fold(json!(["a", {}]), |inner, _| json!(["a", {}, inner]));
    assert_refused(read("a.bin", encode(&elements)), None, "elements within");
    assert_refused(
        Level::from_toml(&format!("spawn = {}", "[".repeat(100_000))),
        Some(1),
        "brackets within",
    );
}

#[test]
fn loops_are_refused() {
    let object = "<object template='b.tx'/>";
    let files = Files::memory()
        .with("a.toml", "import = 'b.toml'")
        .with("b.toml", "import = './a.toml'")
        .with("a.tmx", map("", &format!("<objectgroup>{object}</objectgroup>")))
        .with("b.tx", format!("<template>{object}</template>"));
    assert_refused(Level::read(&files, "a.toml", &Options::default()), Some(1), "loop");
    assert_refused(Level::read(&files, "a.tmx", &Options::default()), None, "loop");
}

#[test]
fn a_large_file_is_refused_unread() {
    let file = tempfile::Builder::new().suffix(".obj").tempfile().unwrap();
    file.as_file().set_len(limits::IMPORT_BYTES + 1).unwrap();
    assert_refused(Level::open(file.path(), &Options::default()), None, "over the limit of 160 MB");
}
