//! Starting where a script's `console load` says.

use std::path::Path;

use dashkit::{Error, Game, Vec3};

use crate::files::Files;
use crate::level::{Level, Options, Stage};
use crate::script::{Script, Start};

/// Reads a level to play `script` in. Unless `options` choose a room or a spawn, the script's
/// `console load` does. A room's name is passed over if the level has no named rooms.
pub fn open_level(
    files: &Files,
    name_or_path: impl AsRef<Path>,
    options: &Options,
    script: &Script,
) -> Result<Level, Error> {
    let read = |options: &Options| Level::read(files, name_or_path.as_ref(), options);
    let mut loaded = Options { spawn_source: script.start_source(), ..options.clone() };
    match script.start() {
        _ if options.room.is_some() || options.spawn.is_some() => return read(options),
        None | Some(Start::Level) => return read(options),
        Some(Start::Room { name, spawn }) => {
            (loaded.room, loaded.spawn_index) = (Some(name.clone()), *spawn)
        }
        Some(Start::At { position, .. }) => loaded.spawn = Some(position.into()),
    }
    read(&loaded).or_else(|Error { problem, remedy, .. }| {
        let level = read(options)?;
        let has_names = level.rooms().iter().any(|room| !room.name.is_empty());
        if has_names || loaded.room.is_none() {
            let (file, line) = script.start_source().unzip();
            return Err(Error { problem, remedy, file, line });
        }
        Ok(level)
    })
}

pub(super) fn apply(stage: &Stage, game: &mut Game, script: &Script) {
    if let Some(&Start::At { position, speed }) = script.start()
        && place(stage, game, position)
    {
        set_speed(stage, game, speed);
    }
}

/// Gives the character the digits of `position` that the stage's spawn lost, if that is where it
/// spawns.
pub(crate) fn place(stage: &Stage, game: &mut Game, [x, y]: [f64; 2]) -> bool {
    let exact = stage.units.to_engine([x, y, 0.0]);
    let is_spawn = stage.spawn == Some(Vec3::from(exact.map(|coordinate| coordinate as f32)));
    if is_spawn {
        game.state.place(exact);
    }
    is_spawn
}

pub(super) fn set_speed(stage: &Stage, game: &mut Game, [x, y]: [f32; 2]) {
    let engine = stage.units.to_engine([x.into(), y.into(), 0.0]);
    game.state.velocity = engine.map(|speed| speed as f32).into();
}
