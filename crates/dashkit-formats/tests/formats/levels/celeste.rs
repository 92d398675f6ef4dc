use dashkit::Vec3;
use dashkit::math::Aabb;
use dashkit::scene::{Object, Path};
use dashkit_formats::level::Options;
use serde_json::{Value, json};

use super::probe::*;

/// A map file from elements written as `[name, {attributes}, children...]`.
pub fn encode(root: &Value) -> Vec<u8> {
    fn string(text: &str) -> Vec<u8> {
        [&[text.len() as u8], text.as_bytes()].concat()
    }
    fn listed(name: &str, table: &mut Vec<String>) -> [u8; 2] {
        let index = table.iter().position(|known| known == name).unwrap_or(table.len());
        table.extend((index == table.len()).then(|| name.into()));
        (index as u16).to_le_bytes()
    }
    fn element(value: &Value, table: &mut Vec<String>, out: &mut Vec<u8>) {
        let (parts, attributes) = (value.as_array().unwrap(), value[1].as_object().unwrap());
        out.extend(listed(value[0].as_str().unwrap(), table));
        out.push(attributes.len() as u8);
        for (key, value) in attributes {
            out.extend(listed(key, table));
            out.extend(match value {
                Value::Bool(flag) => vec![0, u8::from(*flag)],
                Value::String(text) if key == "innerText" => {
                    let runs = text
                        .as_bytes()
                        .chunk_by(PartialEq::eq)
                        .flat_map(|run| [run.len() as u8, run[0]]);
                    let runs: Vec<u8> = runs.collect();
                    [&[7, runs.len() as u8, 0], &runs[..]].concat()
                }
                Value::String(text) => [vec![6], string(text)].concat(),
                _ if key == "x" => {
                    [&[3], &(value.as_i64().unwrap() as i32).to_le_bytes()[..]].concat()
                }
                _ if key == "y" => {
                    [&[4], &(value.as_f64().unwrap() as f32).to_le_bytes()[..]].concat()
                }
                _ => [&[2], &(value.as_i64().unwrap() as i16).to_le_bytes()[..]].concat(),
            });
        }
        out.extend((parts.len() as u16 - 2).to_le_bytes());
        parts[2..].iter().for_each(|child| element(child, table, out));
    }
    let (mut table, mut body) = (Vec::new(), Vec::new());
    element(root, &mut table, &mut body);
    let head = [string("CELESTE MAP"), string("test"), (table.len() as u16).to_le_bytes().into()];
    head.into_iter().chain(table.iter().map(|name| string(name))).chain([body]).flatten().collect()
}

pub fn sample() -> Vec<u8> {
    encode(&json!(["Map", {},
        ["Filler", {}, ["rect", {"x": -2, "y": 0, "w": 2, "h": 1}]],
        ["levels", {},
            ["level", {"name": "lvl_1", "x": 0, "y": 0, "width": 320, "height": 184},
                ["solids", {"innerText": "\r\n003\r\n1111"}],
                ["entities", {},
                    ["player", {"x": 200, "y": 16}],
                    ["player", {"x": 8, "y": 16}],
                    ["strawberry", {"x": 8, "y": 8}],
                    ["spinner", {"x": 200, "y": 100}],
                    ["spikesLeft", {"x": 16, "y": 8, "height": 8}],
                    ["jumpThru", {"x": 32, "y": 16, "width": 24}]]],
            ["level", {"name": "lvl_2", "x": 320, "y": -8, "width": 320, "height": 184, "windPattern": "Left",
                "disableDownTransition": true},
                ["entities", {},
                    ["player", {"x": 8, "y": 16}],
                    ["wallSpringRight", {"x": 100, "y": 100}],
                    ["refill", {"x": 50, "y": 50, "twoDash": true, "oneUse": true}],
                    ["zipMover", {"x": 0, "y": 40, "width": 16, "height": 16}, ["node", {"x": 32, "y": 24}]]]],
            ["level", {"name": "lvl_filler", "x": 640, "y": 0, "width": 8, "height": 8},
                ["solids", {"innerText": "1"}]]]]))
}

#[test]
fn rooms_tiles_and_entities_have_the_games_boxes() {
    let level = read("a.bin", sample()).unwrap();
    let rooms: Vec<_> =
        level.rooms().iter().map(|r| (r.name.as_str(), r.rect, r.sealed_below)).collect();
    assert_eq!(
        rooms,
        [("1", [0.0, 0.0, 320.0, 180.0], false), ("2", [320.0, -8.0, 320.0, 180.0], true)]
    );
    let solid = [(20.0, 12.0), (28.0, 12.0), (4.0, 20.0), (-4.0, 4.0), (644.0, 4.0)]
        .map(|(x, y)| is_solid(&level, x, y));
    assert_eq!(solid, [true, false, true, true, true]);
    assert_eq!(spikes(&level), [([13.0, 8.0, 3.0, 8.0], Vec3::NEG_X)]);
    assert_eq!(one_ways(&level), [[32.0, 16.0, 24.0, 5.0]]);
    let [
        _,
        Object::Spring { area, facing },
        Object::Refill { area: reach, charges, returns_after },
        Object::Solid(zip),
    ] = &level.drawing().layout.objects[..]
    else {
        panic!()
    };
    assert_eq!((rect(*area), *facing), ([414.0, 84.0, 6.0, 16.0], Vec3::NEG_X));
    assert_eq!(
        (rect(*reach), *charges, *returns_after),
        ([362.0, 34.0, 16.0, 16.0], Some(2), None)
    );
    assert!(matches!(zip.path, Path::Zip { offset, .. } if offset == Vec3::new(32.0, 16.0, 0.0)));
}

#[test]
fn a_room_and_an_index_choose_the_spawn() {
    let spawn =
        |room, spawn_index| read_with("a.bin", sample(), &Options { spawn_index, ..in_room(room) });
    assert_eq!(spawn("1", None).unwrap().spawn(), Some([8.0, 16.0, 0.0]));
    assert_eq!(spawn("lvl_1", Some(0)).unwrap().spawn(), Some([200.0, 16.0, 0.0]));
    assert_eq!(spawn("2", None).unwrap().spawn(), Some([328.0, 8.0, 0.0]));
    assert_refused(spawn("2", Some(1)), None, "no spawn number 1");
}

#[test]
fn what_is_not_modelled_has_an_area() {
    let stage = read("a.bin", sample()).unwrap().drawing();
    let near = |x: f32, y: f32| -> Vec<&str> {
        stage
            .unmodelled_in(Aabb::around(Vec3::new(x, -y, 0.0), Vec3::ONE))
            .map(|u| u.kind.as_str())
            .collect()
    };
    assert_eq!(
        [near(8.0, 8.0), near(208.0, 100.0), near(600.0, 150.0)],
        [vec![], vec!["spinner"], vec!["wind"]]
    );
}

#[test]
fn a_map_cut_short_anywhere_is_refused() {
    let bytes = sample();
    assert!((0..bytes.len()).all(|length| read("a.bin", &bytes[..length]).is_err()));
}
