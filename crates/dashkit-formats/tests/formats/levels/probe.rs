//! Our sample levels, and ways to look into a level.

use dashkit::math::Aabb;
use dashkit::scene::Object;
use dashkit::{Error, Moveset, Outcome, Shape, Vec3};
use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Options};
use dashkit_formats::play::play;
use dashkit_formats::script::Script;

pub const ROOMS: &str = include_str!("samples/rooms.toml");
pub const YARD: &str = include_str!("samples/yard.toml");
pub const CAVE: &str = include_str!("samples/cave.tmx");
pub const KEEP: &str = include_str!("samples/keep.ldtk");
pub const HALL: &str = include_str!("samples/hall.obj");
pub const WING: &str = include_str!("samples/wing.gltf");

pub fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Level, Error> {
    read_with(name, bytes, &Options::default())
}

pub fn read_with(name: &str, bytes: impl Into<Vec<u8>>, options: &Options) -> Result<Level, Error> {
    Level::read(&Files::memory().with(name, bytes), name, options)
}

/// Reads a file through a native level that imports it and goes on with `more`.
pub fn import(name: &str, bytes: impl Into<Vec<u8>>, more: &str) -> Result<Level, Error> {
    let files =
        Files::memory().with(name, bytes).with("a.toml", format!("import = '{name}'\n{more}"));
    Level::read(&files, "a.toml", &Options::default())
}

pub fn outcome(level: &Level, moveset: Moveset, script: &Script) -> Option<Outcome> {
    let stage = level.stage(&moveset).unwrap();
    let mut game = stage.game(moveset).unwrap();
    play(&stage, &mut game, script).unwrap();
    game.state.outcome()
}

pub fn in_room(name: &str) -> Options {
    Options { room: Some(name.into()), ..Options::default() }
}

/// Whether static ground that blocks from all sides covers a point of a 2D level.
pub fn is_solid(level: &Level, x: f32, y: f32) -> bool {
    let point = Vec3::new(x, -y, 0.0);
    level.drawing().world.colliders().filter(|(_, c)| !c.one_way).any(|(_, collider)| {
        let local = collider.pose.to_local(point);
        collider.shape.bounds().contains(Aabb::of([local]))
            && match &collider.shape {
                Shape::Tiles(grid) => {
                    grid.is_solid((local.x / grid.tile()) as u32, (local.y / grid.tile()) as u32)
                }
                Shape::Polygon { .. } => collider.triangles().iter().any(|&[a, b, c]| {
                    let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).cross(point - p).z);
                    sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0)
                }),
                _ => true,
            }
    })
}

/// x, y, width and height, y down.
pub fn rect(area: Aabb) -> [f32; 4] {
    [area.min.x, -area.max.y, area.size().x, area.size().y]
}

pub fn one_ways(level: &Level) -> Vec<[f32; 4]> {
    let stage = level.drawing();
    stage.world.colliders().filter(|(_, c)| c.one_way).map(|(_, c)| rect(c.bounds())).collect()
}

pub fn spikes(level: &Level) -> Vec<([f32; 4], Vec3)> {
    let spikes = |object| match object {
        Object::Spikes { area, facing } => Some((rect(area), facing)),
        _ => None,
    };
    level.drawing().layout.objects.into_iter().filter_map(spikes).collect()
}

/// Checks that an error is on `line` and that its message has `words`.
#[track_caller]
pub fn assert_refused<T>(result: Result<T, Error>, line: Option<usize>, words: &str) {
    let Err(error) = result else { panic!("accepted, but expected `{words}`") };
    assert!(
        error.file.is_some() && error.line == line && error.to_string().contains(words),
        "{error}"
    );
}
