//! Adding, reading and steering characters between ticks.

use std::ffi::c_char;

use dashkit::error::suggest;
use dashkit::scene::{Object, ObjectId};
use dashkit::{AbilityId, Character, Event, Outcome};

use crate::game::DkGame;
use crate::moveset::DkMoveset;
use crate::pointer::{fill, offer, output, shared, text, unique};
use crate::status::{Attempt, DkStatus, guard, invalid};
use crate::vector::DkVec3;

/// Stands in for an id where there is none.
pub const DK_NONE: u32 = 0xffff_ffff;

/// A character after the last tick.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkCharacter {
    /// The active ability's name, or "normal". The text lasts as long as the game.
    pub mode: *const c_char,
    /// The middle of the feet.
    pub position: DkVec3,
    /// Length a second. On a platform it is relative to the platform.
    pub velocity: DkVec3,
    /// The level unit vector that it faces.
    pub facing: DkVec3,
    /// The unit normal of its ground, or straight up in the air.
    pub ground_normal: DkVec3,
    /// With `has_preview`: where the ability whose button is held would land if let go now.
    pub preview: DkVec3,
    /// The body's height now.
    pub height: f32,
    /// What is left for climbing.
    pub stamina: f32,
    /// The charges of the ability named "dash".
    pub dashes: u8,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether the body is at its lower height.
    pub crouched: bool,
    /// Whether it is sliding down a wall.
    pub wall_sliding: bool,
    /// Whether it holds a crystal.
    pub carrying: bool,
    /// Whether the last tick was frozen or paused.
    pub frozen: bool,
    /// Whether it has died. `dk_character_teleport` revives it.
    pub dead: bool,
    /// Whether it has reached the goal.
    pub at_goal: bool,
    /// Whether there is a `preview`.
    pub has_preview: bool,
}

/// One of a character's abilities.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkAbility {
    /// Ticks until its cooldown is over.
    pub cooldown: u16,
    /// The uses that it has left, or 0 if it has no limit.
    pub charges: u8,
    /// Whether it is locked.
    pub locked: bool,
}

fn find_ability(Character { moveset, .. }: &Character, name: &str) -> Attempt<AbilityId> {
    moveset.ability(name).ok_or_else(|| {
        let remedy = suggest(name, moveset.abilities().map(|(_, known)| known));
        invalid(format!("there is no ability `{name}`; {remedy}"))
    })
}

unsafe fn change(
    game: *mut DkGame,
    character: usize,
    act: impl FnOnce(&mut Character) -> Attempt,
) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        let index = game.index(character)?;
        act(&mut game.characters[index])
    })
}

/// Adds a character with the middle of its feet at `position`. Its number goes to `character`,
/// which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_spawn(
    game: *mut DkGame,
    moveset: *const DkMoveset,
    position: DkVec3,
    character: *mut usize,
) -> DkStatus {
    guard(|| unsafe {
        let (game, moveset) = (unique(game, "game")?, shared(moveset, "moveset")?);
        offer(character, game.spawn(&moveset.0, position.checked("position")?)?);
        Ok(())
    })
}

/// Takes a character out. The last character takes its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_despawn(game: *mut DkGame, character: usize) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        game.characters.swap_remove(game.index(character)?);
        Ok(())
    })
}

/// Reads the middle of every character's feet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_positions(
    game: *const DkGame,
    buffer: *mut DkVec3,
    capacity: usize,
    count: *mut usize,
) -> DkStatus {
    guard(|| unsafe {
        let characters = &shared(game, "game")?.characters;
        let positions = characters.iter().map(|character| character.state.position().into());
        fill((buffer, capacity, count), characters.len(), positions)
    })
}

/// Reads one character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_read(
    game: *const DkGame,
    character: usize,
    view: *mut DkCharacter,
) -> DkStatus {
    guard(|| {
        let (game, view) = unsafe { (shared(game, "game")?, output(view, "view")?) };
        let Character { moveset, state, events } = &game.characters[game.index(character)?];
        let preview = events.iter().find_map(|event| match event {
            Event::Aiming { landing, .. } => Some(*landing),
            _ => None,
        });
        view.write(DkCharacter {
            mode: game.names.of(moveset.mode(state)),
            position: state.position().into(),
            velocity: state.velocity.into(),
            facing: state.facing().into(),
            ground_normal: state.ground_normal().into(),
            preview: preview.unwrap_or_default().into(),
            height: moveset.body_of(state).height,
            stamina: state.stamina,
            dashes: moveset.dashes(state),
            grounded: state.is_grounded(),
            crouched: state.is_crouched(),
            wall_sliding: state.is_wall_sliding(),
            carrying: state.is_carrying(),
            frozen: state.was_frozen(),
            dead: state.outcome() == Some(Outcome::Died),
            at_goal: state.outcome() == Some(Outcome::Goal),
            has_preview: preview.is_some(),
        });
        Ok(())
    })
}

/// Reads one of a character's abilities, by its name in the moveset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_ability(
    game: *const DkGame,
    character: usize,
    name: *const c_char,
    ability: *mut DkAbility,
) -> DkStatus {
    guard(|| {
        let (game, name) = unsafe { (shared(game, "game")?, text(name, "name")?) };
        let character @ Character { moveset, state, .. } =
            &game.characters[game.index(character)?];
        let id = find_ability(character, name)?;
        let (cooldown, charges) = (moveset.cooldown(state, id), moveset.charges(state, id));
        let locked = state.is_locked(id);
        unsafe { output(ability, "ability") }?.write(DkAbility { cooldown, charges, locked });
        Ok(())
    })
}

/// Locks or unlocks an ability, or "jump", "crouch", "wall_slide" or "wall_jump".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_lock(
    game: *mut DkGame,
    character: usize,
    name: *const c_char,
    locked: bool,
) -> DkStatus {
    unsafe {
        change(game, character, |character| {
            let ability = find_ability(character, text(name, "name")?)?;
            character.state.set_locked(ability, locked);
            Ok(())
        })
    }
}

/// Puts a character somewhere else, alive and at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_teleport(
    game: *mut DkGame,
    character: usize,
    position: DkVec3,
) -> DkStatus {
    unsafe {
        change(game, character, |c| position.checked("position").map(|to| c.state.teleport(to)))
    }
}

/// Knocks a character: adds to its velocity and interrupts its ability.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_impulse(
    game: *mut DkGame,
    character: usize,
    velocity: DkVec3,
) -> DkStatus {
    unsafe {
        change(game, character, |c| velocity.checked("velocity").map(|by| c.state.impulse(by)))
    }
}

/// Turns a character to face along a direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_face(
    game: *mut DkGame,
    character: usize,
    direction: DkVec3,
) -> DkStatus {
    unsafe {
        change(game, character, |c| direction.checked("direction").map(|way| c.state.face(way)))
    }
}

/// Has the next tick restore a character's charges and stamina.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_refill(game: *mut DkGame, character: usize) -> DkStatus {
    unsafe {
        change(game, character, |character| {
            character.state.refill();
            Ok(())
        })
    }
}

/// Names the character object that stands for this character, so that it blocks only the others.
/// `DK_NONE` names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_character_set_obstacle(
    game: *mut DkGame,
    character: usize,
    id: u32,
) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        let (index, obstacle) = (game.index(character)?, (id != DK_NONE).then_some(ObjectId(id)));
        if obstacle.is_some_and(|id| !matches!(game.scene.object(id), Some(Object::Solid(_)))) {
            return Err(invalid(format!("object {id} is not a solid")));
        }
        game.characters[index].state.set_obstacle(obstacle);
        Ok(())
    })
}
