use dashkit::math::Aabb;
use dashkit::scene::{Edges, Material, Object, Path, Solid};
use dashkit::world::{Layers, Tag};
use dashkit::{Moveset, Outcome, Vec3};
use dashkit_formats::files::Files;
use dashkit_formats::level::{self, Level, Options, Stage};
use dashkit_formats::script::Script;
use serde_json::Value;

use super::probe::*;

fn solids(stage: &Stage) -> Vec<&Solid> {
    stage
        .layout
        .objects
        .iter()
        .filter_map(|o| if let Object::Solid(s) = o { Some(s) } else { None })
        .collect()
}

#[test]
fn a_grid_becomes_tiles_and_merged_strips() {
    let level = Level::from_toml(ROOMS).unwrap();
    assert!(
        is_solid(&level, 4.0, 4.0) && is_solid(&level, 36.0, 36.0) && !is_solid(&level, 12.0, 4.0)
    );
    assert!(is_solid(&level, 55.0, 31.0) && !is_solid(&level, 49.0, 25.0), "the slope");
    assert_eq!(one_ways(&level), [[16.0, 16.0, 24.0, 5.0]]);
    assert_eq!(spikes(&level), [([24.0, 29.0, 16.0, 3.0], Vec3::Y)]);
    let stage = level.drawing();
    let dream = solids(&stage)[0];
    assert_eq!(
        (dream.material, rect(dream.collider.bounds())),
        (Material::Dream, [40.0, 8.0, 16.0, 16.0])
    );
    assert!(stage.world.colliders().any(|(_, collider)| collider.tag == Tag::new("ice")));
    assert!(matches!(
        stage.layout.objects[0],
        Object::Refill { charges: Some(2), returns_after: None, .. }
    ));
}

#[test]
fn a_room_measures_from_its_own_corner() {
    assert_eq!(Level::from_toml(ROOMS).unwrap().spawn(), Some([12.0, 32.0, 0.0]));
    let level = read_with("a.toml", ROOMS, &in_room("B")).unwrap();
    assert_eq!(level.spawn(), Some([76.0, 32.0, 0.0]));
    assert!(is_solid(&level, 127.0, 36.0));
    assert_eq!(level.drawing().layout.rooms[1].exits, Edges::TOP | Edges::RIGHT);
    assert_refused(read_with("a.toml", ROOMS, &in_room("entree")), None, "did you mean `entrée`");
    let elsewhere = Options { spawn: Some(vec![12.0, 32.0]), ..in_room("b") };
    assert_refused(read_with("a.toml", ROOMS, &elsewhere), None, "x 64 to 128");
}

#[test]
fn the_pixel_mover_gets_pixels_and_the_swept_one_metres() {
    let level = Level::from_toml(ROOMS).unwrap();
    let (pixels, metres) = (level.stage_for(true), level.stage_for(false));
    assert_eq!((pixels.spawn, pixels.layout.floor), (Some(Vec3::new(12.0, -32.0, 0.0)), -44.0));
    assert_eq!(metres.spawn, Some(Vec3::new(1.5, -4.0, 0.0)));
    assert_eq!(metres.bounds, Aabb::new([0.0, -5.0, 0.0], [16.0, 0.0, 0.0]));
    let offsets = vec![Vec3::new(2.0, 0.0, 0.0), Vec3::new(2.0, 1.0, 0.0)];
    assert_eq!(
        solids(&metres)[1].path,
        Path::Shuttle { offsets, speed: 3.0, wait: 0.5, eased: false }
    );
    assert_eq!(
        pixels.units.to_level([0.1, 0.0, 0.0]).map(f64::to_bits),
        [0.1, 0.0, 0.0].map(f64::to_bits)
    );
    assert_eq!(metres.units.to_level([1.5, -4.0, 0.0]), [12.0, 32.0, 0.0]);

    let scaled =
        Level::from_toml(&format!("pixel_scale = 0.5\npixels_per_metre = 4\n{ROOMS}")).unwrap();
    assert_eq!(scaled.stage_for(true).spawn, Some(Vec3::new(6.0, -16.0, 0.0)));
    assert_eq!(scaled.stage_for(false).spawn, Some(Vec3::new(3.0, -8.0, 0.0)));
}

#[test]
fn a_goal_option_replaces_every_goal_and_exit() {
    let options = Options { goal: Some(vec![20.0, 8.0]), ..Options::default() };
    let layout =
        read_with("a.toml", "exits = ['top']\ngrid = 'S.G'", &options).unwrap().drawing().layout;
    assert_eq!(layout.objects, [Object::GoalPoint { point: Vec3::new(20.0, -8.0, 0.0) }]);
    assert!(layout.rooms[0].exits.is_empty());
    assert_refused(read_with("a.toml", YARD, &options), None, "this level is 3D");
}

#[test]
fn solid_shapes_fill_their_boxes() {
    let stage = Level::from_toml(YARD).unwrap().drawing();
    let colliders: Vec<_> = stage.world.colliders().map(|(_, collider)| collider).collect();
    // Ten steps fill 55 of their box's 100 blocks.
    let volume: f32 =
        colliders[1].triangles().iter().map(|[a, b, c]| a.cross(*b).dot(*c) / 6.0).sum();
    assert!((volume.abs() - 16.0 * 0.55).abs() < 1e-3, "{volume}");
    let tops = |index: usize, y: f32| {
        Aabb::of(colliders[index].triangles().concat().into_iter().filter(|p| p.y == y))
    };
    assert_eq!((tops(1, 2.0).min.z, tops(3, 1.0).min.x), (-6.0, 6.0), "which end is high");
    assert_eq!(colliders[4].bounds(), Aabb::new([-7.0, 0.0, -1.0], [-5.0, 1.0, 3.0]));
    assert_eq!(colliders[5].tag, Tag::DEADLY);
    let [hosted, other] = solids(&stage)[..] else { panic!() };
    assert_eq!((&hosted.path, other.collider.layer), (&Path::Host, Layers::CHARACTER));
    assert_eq!(other.collider.bounds(), Aabb::new([-0.5, 0.0, 4.5], [0.5, 2.0, 5.5]));
}

#[test]
fn mistakes_name_their_line_and_remedy() {
    assert_refused(Level::from_toml("# nothing"), None, "the level is empty");
    let object = "tile = 8\n[[object]]\nkind = 'solid'\n";
    for (text, line, words) in [
        ("tile = 8\nspwan = [1, 2]".into(), 2, "did you mean `spawn`?"),
        ("\nspawn = [nan, 2]".into(), 2, "`spawn` holds `nan`"),
        ("\ntile = 0".into(), 2, "above 0"),
        ("\ntile = '8'".into(), 2, "expected a number"),
        ("tile = 8\nTILE = 8".into(), 2, "twice"),
        ("grid = '#'\nspawn = [1, 2, 3]".into(), 2, "write [x, y]"),
        ("exits = ['tpo']".into(), 1, "did you mean `top`?"),
        ("grid = '''\n##\n\n#?\n'''".into(), 4, "[legend]"),
        ("grid = '''\n###\n##\n'''".into(), 3, "2 cells and the first has 3"),
        ("grid = '''\n# #\n'''".into(), 2, "write `.`"),
        ("[legend]\nx = 'solid'\ny = 'soild'".into(), 3, "did you mean `solid`?"),
        ("\nimport = 'gone.tmx'".into(), 2, "no file `gone.tmx`"),
        ("\nscale = 2".into(), 2, "needs an `import`"),
        (object.into(), 2, "no shape"),
        (format!("{object}rect = [0, 0, -1, 1]"), 4, "above 0"),
        (format!("{object}rect = [0, 0, 1]"), 4, "length"),
        (format!("{object}rect = [0, 0, 1, 1, 1]"), 4, "5 numbers"),
        (format!("{object}rect = [0, 0, 1, 1]\nfacing = 'up'"), 5, "does not apply to `solid`"),
        (format!("{object}rect = [0, 0, 1, 1]\npath = [[1, 0]]"), 5, "needs a `speed`"),
        (format!("{object}rect = [0, 0, 1, 1]\nat = [0, 0]"), 5, "cannot go with `rect`"),
        (format!("{object}at = [0, 0]"), 2, "give it a shape"),
        (format!("grid = '#'\n{object}box = [0, 0, 0, 1, 1, 1]"), 5, "this level is 2D"),
    ] as [(String, _, _); _]
    {
        assert_refused(Level::from_toml(&text), Some(line), words);
    }
}

#[test]
fn files_as_people_save_them_give_the_same_level() {
    let built = |name: &str, bytes: Vec<u8>| {
        let stage = read(name, bytes).unwrap().drawing();
        (
            stage.world.colliders().map(|(_, c)| c.clone()).collect::<Vec<_>>(),
            stage.layout,
            stage.spawn,
        )
    };
    let samples = [
        ("a.toml", ROOMS),
        ("a.toml", YARD),
        ("a.tmx", CAVE),
        ("a.ldtk", KEEP),
        ("a.obj", HALL),
        ("a.gltf", WING),
    ];
    for (name, text) in samples {
        let marked = format!("\u{feff}{text}");
        for variant in [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\n\n").into(),
            text.replace('\n', " \t\n  ").into(),
            text.trim_end().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.clone().into(),
        ] {
            assert!(built(&name.to_uppercase(), variant) == built(name, text.into()), "{name}");
        }
    }
    assert!(
        built("a.toml", YARD.to_uppercase().replace("TRUE", "true").into())
            == built("a.toml", YARD.into())
    );
}

#[test]
fn a_level_builds_on_another_and_places_meshes() {
    let text = "import = '..\\Yard.toml'\nspawn = [1, 0, 1]\n\
        [[object]]\nkind = 'solid'\nmesh = 'hall.obj'\nat = [0, 5, 0]\nscale = 2";
    let files = Files::memory()
        .with("x/yard.toml", YARD)
        .with("x/y/a.toml", text)
        .with("x/y/hall.obj", HALL);
    let level = Level::read(&files, "x/y/a.toml", &Options::default()).unwrap();
    assert_eq!(level.spawn(), Some([1.0, 0.0, 1.0]));
    let placed = level.drawing().world.colliders().last().unwrap().1.bounds();
    assert_eq!(placed, Aabb::new([0.0, 5.0, 0.0], [16.0, 5.0, 4.0]));
}

#[test]
fn the_schema_describes_every_key() {
    let schema = level::schema();
    for table in [&schema, &schema["$defs"]["Object"], &schema["$defs"]["Room"]] {
        assert_eq!(table["additionalProperties"], Value::Bool(false));
        for (key, property) in table["properties"].as_object().unwrap() {
            assert!(property["description"].is_string(), "{key}");
        }
    }
}

#[test]
fn a_bad_spawn_names_where_it_is_written() {
    let game =
        |text: &str, preset| Level::from_toml(text).unwrap().game(Moveset::preset(preset).unwrap());
    assert_refused(game("grid = '###'\nspawn = [12, 8]", "precision"), Some(2), "inside a wall");
    assert_refused(game("grid = '''\n###\n#S#\n###'''", "precision"), Some(3), "inside a wall");
    assert_refused(game("grid = '...'", "acrobat"), None, "--spawn x,y");
    assert_refused(game(YARD, "precision"), None, "-m parkour");
}

#[test]
fn falling_out_of_any_level_is_death() {
    let ledge = "spawn = [4, 0]\nobject = [{ kind = 'solid', rect = [0, 0, 8, 8] }]";
    for (text, preset) in
        [("grid = '''\n...\nS..\n#..'''", "precision"), (ledge, "acrobat"), (YARD, "charger")]
    {
        let (level, moveset) = (Level::from_toml(text).unwrap(), Moveset::preset(preset).unwrap());
        assert_eq!(
            outcome(&level, moveset, &Script::inline("400R").unwrap()),
            Some(Outcome::Died),
            "{preset}"
        );
    }
}

#[test]
fn the_manuals_levels_load() {
    let page = |name| {
        std::fs::read_to_string(format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR")))
    };
    let pages = page("levels").unwrap() + &page("importing").unwrap();
    let examples: Vec<&str> =
        pages.split("```").filter_map(|block| block.strip_prefix("toml")).collect();
    assert!(examples.len() > 5);
    for text in &examples {
        let files =
            Files::memory().with("a.toml", *text).with("cave.tmx", CAVE).with("hall.obj", HALL);
        let level = Level::read(&files, "a.toml", &Options::default()).unwrap();
        level
            .game(Moveset::preset(if level.is_planar() { "precision" } else { "parkour" }).unwrap())
            .unwrap();
    }
    let inputs = pages.split("--inputs \"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let (first, moveset) =
        (Level::from_toml(examples[0]).unwrap(), Moveset::preset("precision").unwrap());
    assert_eq!(outcome(&first, moveset, &Script::inline(inputs).unwrap()), Some(Outcome::Goal));
}
