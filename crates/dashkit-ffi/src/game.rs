//! Making a game and stepping it.

use std::ffi::c_char;
use std::sync::Arc;

use dashkit::{Character, Layout, Moveset, Scene, Vec3, World};
use dashkit_formats::files::Files;
use dashkit_formats::level::{Level, Options};

use crate::input::DkInput;
use crate::level::DkLevel;
use crate::moveset::DkMoveset;
use crate::names::Names;
use crate::pointer::{array, create, free, optional_text, output, shared, text, unique};
use crate::status::{Attempt, DkStatus, guard, invalid};

/// A level and its characters, which are numbered from 0. One thread at a time may use it.
pub struct DkGame {
    pub(crate) world: Arc<World>,
    pub(crate) scene: Scene,
    pub(crate) characters: Vec<Character>,
    /// Objects from this one on were added later, so the host may move and remove any of them.
    pub(crate) first_added: usize,
    pub(crate) names: Names,
    level_units: f32,
}

/// Facts about a game.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkGameInfo {
    /// How many characters there are.
    pub character_count: usize,
    /// How many objects there have been. Their ids are below this.
    pub object_count: usize,
    /// A level file's units in one of the game's. A 2D file also has y down.
    pub level_units: f32,
    /// Whether it is 2D.
    pub planar: bool,
}

impl DkGame {
    fn new(world: Arc<World>, layout: Layout, level_units: f32) -> Self {
        let (first_added, scene) = (layout.objects.len(), Scene::new(layout));
        Self {
            world,
            scene,
            characters: Vec::new(),
            first_added,
            names: Names::default(),
            level_units,
        }
    }

    unsafe fn read(
        files: &Files,
        name: &str,
        room: *const c_char,
        moveset: *const DkMoveset,
    ) -> Attempt<Self> {
        let (room, DkMoveset(moveset)) =
            unsafe { (optional_text(room, "room")?, shared(moveset, "moveset")?) };
        let options = Options { room: room.map(String::from), ..Options::default() };
        let stage = Level::read(files, name, &options).and_then(|level| level.stage(moveset));
        let stage = stage.map_err(|error| DkStatus::BadLevel.because(error))?;
        let mut game = Self::new(stage.world, stage.layout, stage.units.per_engine_unit as f32);
        stage.spawn.map(|spawn| game.spawn(moveset, spawn)).transpose()?;
        Ok(game)
    }

    pub(crate) fn spawn(&mut self, moveset: &Moveset, feet: Vec3) -> Attempt<usize> {
        let character = Character::new(moveset.clone(), &*self.world, &self.scene, feet);
        self.characters.push(character.map_err(|error| DkStatus::BadSpawn.because(error))?);
        Ok(self.characters.len() - 1)
    }

    /// An index that names a character.
    #[inline]
    pub(crate) fn index(&self, character: usize) -> Attempt<usize> {
        let count = self.characters.len();
        let reason = || invalid(format!("there is no character {character}: the game has {count}"));
        (character < count).then_some(character).ok_or_else(reason)
    }
}

/// Makes a game with no characters from arrays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_new(level: *const DkLevel, game: *mut *mut DkGame) -> DkStatus {
    guard(|| unsafe {
        create(game, "game", || {
            let (world, layout) = shared(level, "level")?.build()?;
            Ok(DkGame::new(world.into(), layout, 1.0))
        })
    })
}

/// Makes a game from a built-in course or a level file of any format, at a moveset's scale. If the
/// level has a spawn, character 0 starts there. `room` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_open(
    name: *const c_char,
    room: *const c_char,
    moveset: *const DkMoveset,
    game: *mut *mut DkGame,
) -> DkStatus {
    guard(|| unsafe {
        create(game, "game", || DkGame::read(&Files::disk(), text(name, "name")?, room, moveset))
    })
}

/// As `dk_game_open`, for the bytes of a file that refers to no other. The extension of `name`
/// gives the format.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_load(
    name: *const c_char,
    bytes: *const u8,
    size: usize,
    room: *const c_char,
    moveset: *const DkMoveset,
    game: *mut *mut DkGame,
) -> DkStatus {
    guard(|| unsafe {
        create(game, "game", || {
            let name = text(name, "name")?;
            DkGame::read(
                &Files::memory().with(name, array(bytes, size, "bytes")?),
                name,
                room,
                moveset,
            )
        })
    })
}

/// Frees a game. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_free(game: *mut DkGame) {
    guard(|| {
        unsafe { free(game) };
        Ok(())
    });
}

/// Describes a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_info(game: *const DkGame, info: *mut DkGameInfo) -> DkStatus {
    guard(|| {
        let (game, info) = unsafe { (shared(game, "game")?, output(info, "info")?) };
        info.write(DkGameInfo {
            character_count: game.characters.len(),
            object_count: game.scene.layout().objects.len(),
            level_units: game.level_units,
            planar: game.scene.layout().planar,
        });
        Ok(())
    })
}

/// Plays one tick, with one input for each character. While a lone character is frozen, as at the
/// start of some dashes, the level stands still too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_step(
    game: *mut DkGame,
    inputs: *const DkInput,
    count: usize,
) -> DkStatus {
    guard(|| {
        let (game, inputs) = unsafe { (unique(game, "game")?, array(inputs, count, "inputs")?) };
        let (world, scene) = (&*game.world, &mut game.scene);
        match (&mut game.characters[..], inputs) {
            ([Character { moveset, state, events }], [input]) => {
                dashkit::step_alone(moveset, world, scene, state, &input.into(), events);
            }
            (characters, _) if characters.len() == count => {
                for (character, input) in characters.iter_mut().zip(inputs) {
                    character.step(world, scene, &input.into());
                }
                dashkit::advance(world, scene, characters);
            }
            (characters, _) => {
                let reason =
                    format!("there are {count} inputs for {} characters", characters.len());
                return Err(invalid(reason));
            }
        }
        Ok(())
    })
}

/// Plays one character's part of a tick, for a host that updates characters one by one. Call
/// `dk_game_advance` once all have had their turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_step_character(
    game: *mut DkGame,
    character: usize,
    input: *const DkInput,
) -> DkStatus {
    guard(|| {
        let (game, input) = unsafe { (unique(game, "game")?, shared(input, "input")?) };
        let index = game.index(character)?;
        game.characters[index].step(&*game.world, &game.scene, &input.into());
        Ok(())
    })
}

/// Ends a tick of `dk_game_step_character` calls: pickups and breakage take effect, and platforms
/// move with their riders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_advance(game: *mut DkGame) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        dashkit::advance(&*game.world, &mut game.scene, &mut game.characters);
        Ok(())
    })
}
