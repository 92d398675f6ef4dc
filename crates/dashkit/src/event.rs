//! What happened during a tick, for animation, sound, cameras and the scene.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::scene::ObjectId;
use crate::world::{ColliderId, Tag};

/// An ability's place in its moveset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AbilityId(pub u8);

impl AbilityId {
    /// The most abilities that a moveset can list. The ids above are the parts of locomotion.
    pub const LIMIT: usize = 12;
    /// The jump from the ground.
    pub const JUMP: Self = Self(12);
    /// Crouching.
    pub const CROUCH: Self = Self(13);
    /// The wall slide.
    pub const WALL_SLIDE: Self = Self(14);
    /// The wall jump.
    pub const WALL_JUMP: Self = Self(15);

    #[inline]
    pub(crate) fn bit(self) -> u16 {
        1_u16.checked_shl(self.0.into()).unwrap_or(0)
    }
}

/// Why an ability ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It ran its course.
    Finished,
    /// The player cut it short.
    Cancelled,
    /// It ran into something.
    Blocked,
    /// Another ability, a spring, a room change, death or the host took over.
    Interrupted,
}

/// What killed a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// Spikes or a deadly surface.
    Hazard,
    /// It left the level.
    Fell,
    /// A solid left it no room.
    Crushed,
    /// The crystal was lost.
    LostCrystal,
}

/// One thing that happened to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Event {
    /// A jump. Built-in kinds: `jump`, `wall_jump`, `air_jump`, `climb_jump`, `super`, `hyper`
    /// and `wallbounce`.
    Jumped { kind: &'static str },
    /// The feet met the ground, falling at `speed`.
    Landed { speed: f32, tag: Tag },
    /// The feet left the ground.
    LeftGround,
    /// A wall or ceiling took `speed` away.
    Bumped { normal: Vec3, speed: f32, collider: ColliderId },
    /// The body was moved at once by a step, a snap or a correction. A camera smooths this out.
    Shifted { by: Vec3 },
    /// The body got lower.
    Crouched,
    /// The body regained its height.
    Stood,
    /// An ability became active.
    Started { ability: AbilityId },
    /// An ability stopped being active.
    Ended { ability: AbilityId, why: Ending },
    /// A named moment of an ability, such as `ultra` or `turnaround`, with a direction or place.
    Cue { ability: AbilityId, name: &'static str, vector: Vec3 },
    /// An ability's button is held, and letting go now would end at `landing`.
    Aiming { ability: AbilityId, landing: Vec3 },
    /// An ability got charges back.
    Recharged { ability: AbilityId },
    /// A spring launched the character.
    Sprung { spring: ObjectId },
    /// A refill was taken.
    Took { refill: ObjectId },
    /// A breakable solid was broken.
    Broke { solid: ObjectId },
    /// The crystal was picked up.
    PickedUp { crystal: ObjectId },
    /// The crystal was thrown or dropped.
    Released { crystal: ObjectId, velocity: Vec3 },
    /// A bash target was thrown the opposite way.
    Bashed { target: ObjectId, direction: Vec3 },
    /// The body pressed on a movable collider. The host applies the push, if it wants one.
    Pushed { collider: ColliderId, point: Vec3, velocity: Vec3 },
    /// The body came into a trigger.
    Entered { trigger: ObjectId },
    /// The body left a trigger.
    Exited { trigger: ObjectId },
    /// The body crossed into another room, by its index in the layout.
    ChangedRoom { room: u16 },
    /// The goal was reached. Sent once.
    ReachedGoal,
    /// The character died, and stands still from now on. Sent once.
    Died { cause: Death },
}

impl Event {
    /// Whether the scene or the game's rules act on this event, rather than presentation alone.
    fn has_effect(&self) -> bool {
        use Event::{Broke, Died, PickedUp, ReachedGoal, Released, Took};
        matches!(
            self,
            Took { .. }
                | Broke { .. }
                | PickedUp { .. }
                | Released { .. }
                | ReachedGoal
                | Died { .. }
        )
    }
}

/// One tick's events, in order. Reads as a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events(ArrayVec<Event, { Self::CAPACITY }>);

impl Events {
    /// The most that one tick reports. Past it, presentation events make way for the others.
    pub const CAPACITY: usize = 24;

    /// Adds an event.
    #[inline]
    pub fn push(&mut self, event: Event) {
        if self.0.try_push(event).is_err() && event.has_effect() {
            self.push_when_full(event);
        }
    }

    #[cold]
    fn push_when_full(&mut self, event: Event) {
        let spare = self.0.iter().rposition(|e| !e.has_effect());
        self.0.remove(spare.unwrap_or(Self::CAPACITY - 1));
        self.0.push(event);
    }

    /// Empties the list.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl std::ops::Deref for Events {
    type Target = [Event];

    #[inline]
    fn deref(&self) -> &[Event] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = &'a Event;
    type IntoIter = std::slice::Iter<'a, Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
