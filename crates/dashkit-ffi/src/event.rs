//! Events as one flat struct.

use std::ffi::c_char;

use dashkit::event::{Death, Ending};
use dashkit::scene::ObjectId;
use dashkit::world::{ColliderId, Tag};
use dashkit::{Event, Moveset, Vec3};

use crate::character::DK_NONE;
use crate::game::DkGame;
use crate::names::Names;
use crate::pointer::{fill, output, shared, text};
use crate::status::{DkStatus, guard};
use crate::vector::DkVec3;

/// What happened, and the fields of `DkEvent` that tell of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum DkEventKind {
    /// A jump. `name` is its kind, such as "jump", "wall_jump" or "air_jump".
    #[default]
    Jumped = 0,
    /// The feet met ground with this `tag`, falling at `speed`.
    Landed = 1,
    /// The feet left the ground.
    LeftGround = 2,
    /// A wall or ceiling took `speed` away. `vector` is its normal. It has one of the two ids.
    Bumped = 3,
    /// A step, a snap or a correction moved the body at once by `vector`. A camera smooths this out.
    Shifted = 4,
    /// The body got lower.
    Crouched = 5,
    /// The body regained its height.
    Stood = 6,
    /// `ability` became active.
    Started = 7,
    /// `ability` ended. `name` is "finished", "cancelled", "blocked" or "interrupted".
    Ended = 8,
    /// A moment of `ability` with a `name`, and a direction or place in `vector`.
    Cue = 9,
    /// The button of `ability` is held, and letting go now would end at `point`.
    Aiming = 10,
    /// `ability` got charges back.
    Recharged = 11,
    /// The spring `object_id` launched the character.
    Sprung = 12,
    /// The refill `object_id` was taken.
    Took = 13,
    /// The solid `object_id` was broken.
    Broke = 14,
    /// The crystal `object_id` was picked up.
    PickedUp = 15,
    /// The crystal `object_id` was let go at the velocity `vector`.
    Released = 16,
    /// The target `object_id` was thrown along `vector`.
    Bashed = 17,
    /// The body pressed on the solid `object_id` at `point`, at the velocity `vector`.
    Pushed = 18,
    /// The body came into the trigger `object_id`.
    Entered = 19,
    /// The body left the trigger `object_id`.
    Exited = 20,
    /// The body crossed into `room`.
    ChangedRoom = 21,
    /// The goal was reached.
    ReachedGoal = 22,
    /// The character died. `name` is "hazard", "fell", "crushed" or "lost_crystal".
    Died = 23,
}

/// One thing that happened to a character. A field that its kind does not use is zero, "" or
/// `DK_NONE`. Its text lasts as long as the game.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkEvent {
    /// The character's number.
    pub character: usize,
    /// The ability's name in the moveset.
    pub ability: *const c_char,
    /// A kind, a reason or a cue.
    pub name: *const c_char,
    /// What happened.
    pub kind: DkEventKind,
    /// The object that it happened with.
    pub object_id: u32,
    /// The collider that it happened with.
    pub collider_id: u32,
    /// A surface, to compare with `dk_tag`'s result.
    pub tag: u32,
    /// A room, by its index in the level.
    pub room: u32,
    /// Length a second.
    pub speed: f32,
    /// A place.
    pub point: DkVec3,
    /// A direction, an offset or a velocity.
    pub vector: DkVec3,
}

fn ending_name(ending: Ending) -> &'static str {
    match ending {
        Ending::Finished => "finished",
        Ending::Cancelled => "cancelled",
        Ending::Blocked => "blocked",
        Ending::Interrupted => "interrupted",
    }
}

fn death_name(death: Death) -> &'static str {
    match death {
        Death::Hazard => "hazard",
        Death::Fell => "fell",
        Death::Crushed => "crushed",
        Death::LostCrystal => "lost_crystal",
    }
}

fn flatten(event: &Event, character: usize, moveset: &Moveset, names: &Names) -> DkEvent {
    use DkEventKind as Kind;
    let plain = |kind| {
        let (ability, name) = (names.of(""), names.of(""));
        let (object_id, collider_id, room) = (DK_NONE, DK_NONE, DK_NONE);
        DkEvent {
            character,
            ability,
            name,
            kind,
            object_id,
            collider_id,
            room,
            ..DkEvent::default()
        }
    };
    let of = |kind, ability| DkEvent { ability: names.of(moveset.name_of(ability)), ..plain(kind) };
    let with = |kind, object: ObjectId| DkEvent { object_id: object.0, ..plain(kind) };
    let against = |kind, collider: ColliderId| match ObjectId::of(collider) {
        Some(object) => with(kind, object),
        None => DkEvent { collider_id: collider.0, ..plain(kind) },
    };
    let named = |event, name| DkEvent { name: names.of(name), ..event };
    let along = |event, vector: Vec3| DkEvent { vector: vector.into(), ..event };
    let at = |event, point: Vec3| DkEvent { point: point.into(), ..event };
    match *event {
        Event::Jumped { kind } => named(plain(Kind::Jumped), kind),
        Event::Landed { speed, tag } => DkEvent { speed, tag: tag.0, ..plain(Kind::Landed) },
        Event::LeftGround => plain(Kind::LeftGround),
        Event::Bumped { normal, speed, collider } => {
            DkEvent { speed, ..along(against(Kind::Bumped, collider), normal) }
        }
        Event::Shifted { by } => along(plain(Kind::Shifted), by),
        Event::Crouched => plain(Kind::Crouched),
        Event::Stood => plain(Kind::Stood),
        Event::Started { ability } => of(Kind::Started, ability),
        Event::Ended { ability, why } => named(of(Kind::Ended, ability), ending_name(why)),
        Event::Cue { ability, name, vector } => along(named(of(Kind::Cue, ability), name), vector),
        Event::Aiming { ability, landing } => at(of(Kind::Aiming, ability), landing),
        Event::Recharged { ability } => of(Kind::Recharged, ability),
        Event::Sprung { spring } => with(Kind::Sprung, spring),
        Event::Took { refill } => with(Kind::Took, refill),
        Event::Broke { solid } => with(Kind::Broke, solid),
        Event::PickedUp { crystal } => with(Kind::PickedUp, crystal),
        Event::Released { crystal, velocity } => along(with(Kind::Released, crystal), velocity),
        Event::Bashed { target, direction } => along(with(Kind::Bashed, target), direction),
        Event::Pushed { collider, point, velocity } => {
            along(at(against(Kind::Pushed, collider), point), velocity)
        }
        Event::Entered { trigger } => with(Kind::Entered, trigger),
        Event::Exited { trigger } => with(Kind::Exited, trigger),
        Event::ChangedRoom { room } => DkEvent { room: room.into(), ..plain(Kind::ChangedRoom) },
        Event::ReachedGoal => plain(Kind::ReachedGoal),
        Event::Died { cause } => named(plain(Kind::Died), death_name(cause)),
    }
}

/// The most events that one character has in one tick.
pub const DK_EVENTS_PER_CHARACTER: u32 = 24;

const _: () = assert!(DK_EVENTS_PER_CHARACTER as usize == dashkit::Events::CAPACITY);

/// Reads the last tick's events, character by character and in the order that they happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_events(
    game: *const DkGame,
    buffer: *mut DkEvent,
    capacity: usize,
    count: *mut usize,
) -> DkStatus {
    guard(|| {
        let DkGame { characters, names, .. } = unsafe { shared(game, "game") }?;
        let needed = characters.iter().map(|character| character.events.len()).sum();
        let events = characters.iter().enumerate().flat_map(|(index, character)| {
            character
                .events
                .iter()
                .map(move |event| flatten(event, index, &character.moveset, names))
        });
        unsafe { fill((buffer, capacity, count), needed, events) }
    })
}

/// The number that stands for a surface's name in events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_tag(name: *const c_char, tag: *mut u32) -> DkStatus {
    guard(|| unsafe {
        output(tag, "tag")?.write(Tag::new(text(name, "name")?).0);
        Ok(())
    })
}
