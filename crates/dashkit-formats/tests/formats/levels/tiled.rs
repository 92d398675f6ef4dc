use std::io::Write;

use base64::Engine;
use dashkit::Vec3;
use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Options};

use super::probe::*;

/// A map of 2 by 2 tiles of 16 px.
pub fn map(attributes: &str, layers: &str) -> String {
    format!(
        "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16' {attributes}>\n\
         <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'/>\n{layers}</map>"
    )
}

pub fn layer(name: &str, data: &str) -> String {
    format!("<layer id='1' name='{name}' width='2' height='2'>{data}</layer>")
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let bytes = match compression {
        "zlib" => zlib.write_all(bytes).and_then(|()| zlib.finish()).unwrap(),
        "gzip" => gzip.write_all(bytes).and_then(|()| gzip.finish()).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.into(),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
}

pub const DIAGONAL: [u8; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0];

pub fn infinite() -> String {
    let chunk = |x: i32| format!("<chunk x='{x}' y='-1' width='2' height='1'>0,1</chunk>");
    map(
        "infinite='1'",
        &layer("Ground", &format!("<data encoding='csv'>{}{}</data>", chunk(-4), chunk(2))),
    )
}

#[test]
fn names_classes_and_properties_say_what_things_are() {
    let level = read("cave.tmx", CAVE).unwrap();
    assert_eq!((level.spawn(), level.has_goal()), (Some([8.0, 48.0, 0.0]), true));
    assert!(is_solid(&level, 8.0, 56.0));
    assert!(!is_solid(&level, 15.0, 15.0) && !is_solid(&level, 24.0, 8.0), "the background");
    assert!(!is_solid(&level, 104.0, 40.0), "the ladder");
    assert_eq!(one_ways(&level), [[16.0, 16.0, 32.0, 10.0]]);
    assert!(level.report().warnings[0].contains("passed over `Ladder`, `Énigme`"));
}

#[test]
fn flips_turns_and_offsets_move_shapes() {
    let level = read("cave.tmx", CAVE).unwrap();
    let slopes = [50.0, 62.0, 66.0, 78.0].map(|x| is_solid(&level, x, 38.0));
    assert_eq!(slopes, [false, true, true, false]);
    assert_eq!(spikes(&level), [([112.0, 0.0, 16.0, 6.0], Vec3::NEG_Y)]);
    assert!(is_solid(&level, 78.0, 14.0) && !is_solid(&level, 90.0, 2.0), "the turned platform");

    // Across the diagonal and then left to right is a quarter turn clockwise.
    let turned =
        read("cave.tmx", CAVE.replace("2147483650", &0xa000_0002_u32.to_string())).unwrap();
    assert!(is_solid(&turned, 66.0, 46.0) && !is_solid(&turned, 78.0, 34.0));
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let plain = [
        "<data encoding='csv'>1,0,\n0,1</data>",
        "<data><tile gid='1'/><tile/><tile/><tile gid='1'/></data>",
    ];
    let compressed = ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &DIAGONAL));
    for data in plain.map(String::from).into_iter().chain(compressed) {
        let level = read("a.tmx", map("", &layer("Collision", &data))).unwrap();
        let cells = [(8.0, 8.0), (24.0, 8.0), (8.0, 24.0), (24.0, 24.0)]
            .map(|(x, y)| is_solid(&level, x, y));
        assert_eq!(cells, [true, false, false, true], "{data}");
    }
    let short = map("", &layer("Collision", "<data encoding='csv'>1,0,0</data>"));
    assert_refused(read("a.tmx", short), Some(3), "not 4 tile ids");
}

#[test]
fn an_infinite_map_keeps_its_coordinates() {
    let level = read("a.tmx", infinite()).unwrap();
    assert_eq!(
        [-56.0, -40.0, 40.0, 56.0].map(|x| is_solid(&level, x, -8.0)),
        [false, true, false, true]
    );
    assert!(level.rooms().is_empty());
}

#[test]
fn an_untagged_layer_is_ground_only_if_nothing_else_is_and_never_silently() {
    let plain = layer("Tile Layer 1", "<data encoding='csv'>1,0,0,0</data>");
    let alone = read("a.tmx", map("", &plain)).unwrap();
    assert!(
        is_solid(&alone, 8.0, 8.0)
            && alone.report().warnings[0].contains("took `Tile Layer 1` for solid")
    );
    let both = map("", &(plain + &layer("Ground", "<data encoding='csv'>0,0,0,1</data>")));
    let level = read("a.tmx", both.clone()).unwrap();
    assert!(!is_solid(&level, 8.0, 8.0) && level.report().warnings[0].contains("[mapping]"));
    let mapped = import("a.tmx", both, "mapping = { 'tile layer *' = 'solid' }").unwrap();
    assert!(is_solid(&mapped, 8.0, 8.0) && mapped.report().warnings.is_empty());
}

#[test]
fn a_mapping_overrides_conventions() {
    let level =
        import("cave.tmx", CAVE, "[mapping]\nwalls = 'solid'\n'#3' = 'solid'\n'cave:3' = 'ignore'")
            .unwrap();
    assert!(is_solid(&level, 48.0, 4.0) && one_ways(&level).is_empty());
    assert!(!is_solid(&level, 104.0, 40.0), "a ladder among walls is still a ladder");
    assert!(is_solid(&import("cave.tmx", CAVE, "mapping.ladder = 'solid'").unwrap(), 104.0, 40.0));
    assert_refused(
        import("cave.tmx", CAVE, "[mapping]\nWals = 'solid'"),
        Some(3),
        "did you mean `Walls`?",
    );
}

#[test]
fn a_template_gives_a_tile_object_its_tile_and_properties() {
    let tileset = "<tileset name='s' tilewidth='8' tileheight='8' tilecount='1' columns='0'><tile id='0'>\
        <objectgroup><object x='0' y='0' width='4' height='8'/></objectgroup></tile></tileset>";
    let template = "<template><tileset firstgid='1' source='../s.tsx'/>\
        <object gid='2147483649' width='16' height='16'/></template>";
    let text = map(
        "",
        "<objectgroup name='a'><object id='1' template='t/b.tx' x='8' y='24'/></objectgroup>",
    );
    let files = Files::memory().with("m/a.tmx", text).with("m/t/b.tx", template);
    let missing = Level::read(&files, "m/a.tmx", &Options::default()).unwrap_err();
    assert!(missing.to_string().contains("s.tsx: there is no such file"), "{missing}");
    let level =
        Level::read(&files.with("m/s.tsx", tileset), "m/a.tmx", &Options::default()).unwrap();
    assert_eq!(
        rect(level.drawing().world.colliders().next().unwrap().1.bounds()),
        [16.0, 8.0, 8.0, 16.0]
    );
}

#[test]
fn a_places_name_does_not_silently_unmake_its_walls() {
    let walls = |name| layer(name, "<data encoding='csv'>1,0,0,0</data>");
    for place in ["Water Temple", "Lava Cave", "Sky World", "Start"] {
        let level =
            read("a.tmx", map("", &format!("<group name='{place}'>{}</group>", walls("Walls"))))
                .unwrap();
        assert!(is_solid(&level, 8.0, 8.0), "{place}");
    }
    for name in ["Water Walls", "Lava Walls", "Sky Platforms"] {
        assert!(read("a.tmx", map("", &walls(name))).unwrap().report().warnings[0].contains(name));
    }
}

#[test]
fn an_unset_colour_and_a_missing_image_do_not_matter() {
    let odd = "<properties><property name='tint' type='color' value=''/><property name='note'>a\nb</property>";
    let text = CAVE.replace(" width=\"80\" height=\"16\"", "").replace("<properties>", odd);
    assert_eq!(read("a.tmx", text).unwrap().report(), read("a.tmx", CAVE).unwrap().report());
}
