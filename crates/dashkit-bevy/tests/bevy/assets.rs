//! Movesets and levels as files.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, LoadState};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use dashkit::ability::{Ability, Ending, Reply, Tick};
use dashkit_bevy::prelude::*;
use dashkit_bevy::{LevelAsset, MovesetAsset};
use dashkit_formats::level::{Level, Options};
use tempfile::TempDir;

use super::rig::{Rig, assert_near};

const ROOM: &str = "grid = '''\n#......#\n#.S....#\n########\n'''\n";

fn rig_in(folder: &Path, plugin: DashkitPlugin) -> (Rig, AssetServer) {
    let file_path = folder.to_str().unwrap().into();
    let rig = Rig::with((AssetPlugin { file_path, ..AssetPlugin::default() }, plugin));
    let server = rig.0.world().resource::<AssetServer>().clone();
    (rig, server)
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Ticks until files have loaded.
#[track_caller]
fn until(rig: &mut Rig, done: impl Fn(&Rig) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !done(rig) {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(1));
        rig.wait(1);
    }
}

fn in_play(rig: &mut Rig, character: Entity) {
    until(rig, |rig| rig.get::<Movement>(character).is_some());
}

#[test]
fn a_reloaded_moveset_takes_effect_and_a_faulty_one_changes_nothing() {
    let text = |speed| format!("extends = 'parkour'\nrun.speed = {speed}");
    let folder = folder(&[("hero.toml", &text("2"))]);
    let (mut rig, server) = rig_in(folder.path(), DashkitPlugin::default());
    rig.spawn(Solid::cuboid(1e5, 2.0, 10.0), [0.0, -1.0, 0.0]);
    let player = rig.spawn(Character::from(server.load("hero.toml")), [0.0; 3]);
    in_play(&mut rig, player);
    rig.play(player, "30R");
    assert_near(rig.movement(player).velocity().x, 2.0, 1e-4);

    fs::write(folder.path().join("hero.toml"), text("3")).unwrap();
    server.reload("hero.toml");
    until(&mut rig, |rig| rig.movement(player).velocity().x > 2.999);
    assert!(rig.movement(player).position().x > 0.9);

    fs::write(folder.path().join("hero.toml"), text("'fast'")).unwrap();
    server.reload("hero.toml");
    let failure = |rig: &Rig| {
        let failures = rig.0.world().resource::<Messages<AssetLoadFailedEvent<MovesetAsset>>>();
        failures.get_cursor().read(failures).next().map(|failure| failure.error.to_string())
    };
    until(&mut rig, |rig| failure(rig).is_some());
    assert!(failure(&rig).unwrap().contains("hero.toml:2:"));
    assert_near(rig.movement(player).velocity().x, 3.0, 1e-4);
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Rocket {
    speed: f32,
}

impl Ability for Rocket {
    type Memory = ();

    fn start(&self, _: &Tick, (): &()) -> Option<()> {
        Some(())
    }

    fn tick(&self, tick: &mut Tick, (): &mut ()) -> Reply {
        tick.state.velocity.y = self.speed;
        if tick.own_button_held() { Reply::Continue } else { Reply::End(Ending::Finished) }
    }
}

#[test]
fn a_moveset_file_can_name_the_games_own_ability() {
    let text =
        "extends = 'parkour'\nabilities.rocket = { kind = 'rocket', button = 'bash', speed = 6 }";
    let folder = folder(&[("hero.toml", text)]);
    let registry = Registry::default().with::<Rocket>("rocket");
    let (mut rig, server) =
        rig_in(folder.path(), DashkitPlugin::default().with_abilities(registry));
    rig.floor();
    let player = rig.spawn(Character::from(server.load("hero.toml")), [0.0; 3]);
    in_play(&mut rig, player);
    rig.play(player, "60B");
    assert_eq!(rig.movement(player).mode(), "rocket");
    assert_near(rig.movement(player).position().y, 6.0, 0.15);
}

#[test]
fn a_reloaded_level_keeps_the_character_and_another_level_moves_it() {
    let folder = folder(&[
        ("levels/one.toml", "import = '../rooms/room.toml'"),
        ("rooms/room.toml", ROOM),
        ("two.obj", "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3\n"),
        ("two.toml", "import = 'two.obj'\nspawn = [1, 0, 2]"),
    ]);
    let (mut rig, server) = rig_in(folder.path(), DashkitPlugin::default());
    rig.0.insert_resource(CurrentLevel::from(server.load("levels/one.toml")));
    let player = rig.character("acrobat", [0.0; 3]);
    rig.entity(player).insert(AtSpawn);
    in_play(&mut rig, player);
    assert_near(rig.movement(player).position().x, 2.5, 1e-4);
    rig.play(player, "60R 10");
    let at_wall = rig.movement(player).position().x;

    let with_goal = ROOM.replace("#.S.", "#GS.");
    fs::write(folder.path().join("rooms/room.toml"), with_goal).unwrap();
    server.reload("levels/one.toml");
    until(&mut rig, |rig| !rig.arena().scene().layout().objects.is_empty());
    assert_near(rig.movement(player).position().x, at_wall, 1e-4);
    assert_eq!(rig.0.world_mut().query::<&LevelPart>().iter(rig.0.world()).count(), 2);

    rig.0.insert_resource(CurrentLevel::from(server.load("two.toml")));
    until(&mut rig, |rig| !rig.arena().is_planar());
    rig.wait(2);
    assert_eq!(rig.get::<Transform>(player).unwrap().translation.z, 2.0);
}

#[test]
fn a_levels_platform_is_an_entity_that_moves() {
    let platform =
        "[[object]]\nkind = 'solid'\nrect = [0, 0, 16, 4]\npath = [[120, 0]]\nspeed = 60";
    let mut rig = Rig::new();
    rig.0.insert_resource(CurrentLevel::from(
        Level::from_toml(&format!("{ROOM}{platform}")).unwrap(),
    ));
    let player = rig.character("precision", [0.0; 3]);
    rig.entity(player).insert(AtSpawn);
    rig.wait(31);
    let mut parts = rig.0.world_mut().query::<(&LevelPart, &Transform)>();
    let (_, drawn) = parts.iter(rig.0.world()).find(|(part, _)| part.object.is_some()).unwrap();
    assert_near(drawn.translation.x, 8.0 + 30.0, 0.01);
}

fn outcome(rig: &mut Rig, server: &AssetServer, path: &str) -> Result<Level, String> {
    let handle: Handle<LevelAsset> = server.load(path.to_owned());
    until(rig, |_| server.is_loaded(&handle) || server.load_state(&handle).is_failed());
    match server.load_state(&handle) {
        LoadState::Failed(error) => Err(error.to_string()),
        _ => Ok(rig.0.world().resource::<Assets<LevelAsset>>().get(&handle).unwrap().0.clone()),
    }
}

#[test]
fn a_level_cannot_import_what_is_missing_or_outside_the_assets() {
    let folder = folder(&[
        ("assets/lost.toml", "tile = 8\nimport = 'gone.tmx'"),
        ("assets/outside.toml", "import = '../room.toml'"),
        ("room.toml", ROOM),
    ]);
    let (mut rig, server) = rig_in(&folder.path().join("assets"), DashkitPlugin::default());
    let error = outcome(&mut rig, &server, "lost.toml").unwrap_err();
    assert!(error.contains("lost.toml:2: there is no file `gone.tmx`"), "{error}");
    assert!(outcome(&mut rig, &server, "outside.toml").is_err());
}

#[test]
#[ignore = "needs DASHKIT_CORPUS"]
fn every_format_loads_as_it_does_from_disk() {
    let corpus = Path::new(&std::env::var_os("DASHKIT_CORPUS").unwrap()).join("levels");
    let (mut rig, server) = rig_in(&corpus, DashkitPlugin::default());
    for path in [
        "ldtk/Typical_2D_platformer_example.ldtk",
        "ldtk/SeparateLevelFiles.ldtk",
        "tiled-sticker-knight/sandbox.tmx",
        "celeste/Playground.bin",
        "avian/character_controller_demo.glb",
        "box3d/stairs.obj",
    ] {
        let from_disk = Level::open(corpus.join(path), &Options::default()).unwrap().drawing();
        let asset = outcome(&mut rig, &server, path).unwrap().drawing();
        assert!(asset.world.colliders().eq(from_disk.world.colliders()), "{path}");
        assert_eq!((asset.layout, asset.spawn), (from_disk.layout, from_disk.spawn), "{path}");
    }
}
