//! How to write an ability. The built-in ones use nothing that is not public here.
//!
//! An ability is its settings, a small memory, a pure "may I start, and how", a tick, and
//! optional reactions. The engine owns its trigger, cooldown, charges and interruption.

mod context;
mod gate;
mod queries;
mod slot;

use bytemuck::Pod;
pub use context::{Modifiers, Tick};
pub(crate) use context::{Reading, Rules};
pub use gate::{Gate, Refill, Trigger};
use glam::Vec3;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
pub(crate) use slot::{Erased, Slot};

pub use crate::event::Ending;
use crate::movers::Hit;
use crate::settings::Settings;

/// A move that takes over from walking and jumping for a while. `Self` is its TOML table.
#[allow(unused_variables)]
pub trait Ability: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// What it remembers. This lives in the [`State`](crate::State), so it rolls back.
    type Memory: Pod;

    /// The stages at which [`Ability::react`] is called.
    const STAGES: Stages = Stages::empty();

    /// How many leading bytes of the memory are kept while it lingers. The rest exist only while
    /// it is active, in space that all abilities share, and otherwise read as zero.
    const KEPT: usize = if Self::STAGES.is_empty() { 0 } else { size_of::<Self::Memory>() };

    /// How the tick treats the character while this ability is active.
    const TRAITS: Traits = Traits::empty();

    /// Runs once at load, to work values out in advance.
    ///
    /// # Errors
    /// The reason why it cannot work in this moveset, and what to change.
    fn prepare(&mut self, settings: &Settings) -> Result<(), crate::Error> {
        Ok(())
    }

    /// May it start now, and with what memory? Asked once its trigger, cooldown and charges allow.
    fn start(&self, tick: &Tick, kept: &Self::Memory) -> Option<Self::Memory>;

    /// Acts on the tick on which it starts.
    fn begin(&self, tick: &mut Tick, memory: &mut Self::Memory) -> Reply {
        self.tick(tick, memory)
    }

    /// Acts on each later tick, in place of locomotion. It sets the velocity; the mover moves.
    fn tick(&self, tick: &mut Tick, memory: &mut Self::Memory) -> Reply;

    /// Reacts at one of [`Ability::STAGES`].
    fn react(&self, stage: Stage, tick: &mut Tick, memory: &mut Self::Memory) -> Reply {
        Reply::Continue
    }

    /// Acts as it ends, for whatever reason. When interrupted, leave the velocity alone.
    fn end(&self, why: Ending, tick: &mut Tick, memory: &mut Self::Memory) {}

    /// Where a start with this memory will end, for a landing marker.
    fn landing(&self, memory: &Self::Memory) -> Option<Vec3> {
        None
    }
}

/// What an ability tells the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Carry on as usual.
    Continue,
    /// It dealt with this stage: no other ability is asked, and the usual outcome is skipped.
    Handled,
    /// It wants to become the active ability now, whatever its trigger.
    TakeOver,
    /// It ends. Locomotion resumes on the next tick.
    End(Ending),
    /// It ends, and locomotion acts on this same tick.
    Yield(Ending),
    /// It is finished, and an ability whose button is held may start at once.
    HandOver,
}

/// A point in the tick. The active ability hears of each. The others hear of `WallJump`, `Impact`
/// and `Stop` always, and of the rest while they [linger](Tick::linger).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage<'a> {
    /// The ground is known. Timers have not run, and steering is still the last tick's.
    Begin,
    /// Steering is known, and no ability has been chosen. `Handled` lets none start.
    Choose,
    /// A jump off this wall is about to happen. `Handled` replaces it.
    WallJump(&'a Hit),
    /// The velocity is settled and the body is about to move.
    BeforeMove,
    /// The move hit this surface. `Handled` keeps the velocity as the ability leaves it.
    Impact(&'a Hit),
    /// Nothing handled that impact, and it is about to take speed away.
    Stop(&'a Hit),
    /// The body has moved.
    AfterMove,
}

bitflags::bitflags! {
    /// A set of [`Stage`]s.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Stages: u8 {
        /// [`Stage::Begin`].
        const BEGIN = 1;
        /// [`Stage::Choose`].
        const CHOOSE = 1 << 1;
        /// [`Stage::WallJump`].
        const WALL_JUMP = 1 << 2;
        /// [`Stage::BeforeMove`].
        const BEFORE_MOVE = 1 << 3;
        /// [`Stage::Impact`].
        const IMPACT = 1 << 4;
        /// [`Stage::Stop`].
        const STOP = 1 << 5;
        /// [`Stage::AfterMove`].
        const AFTER_MOVE = 1 << 6;
    }

    /// How the tick treats a character while an ability is active. These are read afresh each
    /// tick, so an interruption cannot leave one behind.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// Steering does not turn the character.
        const KEEPS_FACING = 1;
        /// It holds the wall that it faces, and rides it. The ground gives no rest.
        const CLINGS = 1 << 1;
        /// It passes through everything by [`Tick::pass`]: no ground, move, springs or room edges.
        const PHASES = 1 << 2;
        /// Other characters do not block it.
        const SLIPS_PAST_CHARACTERS = 1 << 3;
        /// The body stays low in the air too.
        const STAYS_LOW = 1 << 4;
        /// It starts itself when a dash hits a dream block.
        const ENTERS_DREAM_BLOCKS = 1 << 5;
        /// A spring launches the character without ending it.
        const OUTLASTS_SPRINGS = 1 << 6;
        /// It holds the crystal, which is dropped if the ability is locked.
        const CARRIES = 1 << 7;
    }
}

impl Stage<'_> {
    const COUNT: usize = 7;

    /// Its bit's place in [`Stages`], and whether idle abilities hear of it.
    #[inline]
    fn audience(self) -> (usize, bool) {
        match self {
            Self::Begin => (0, false),
            Self::Choose => (1, false),
            Self::WallJump(_) => (2, true),
            Self::BeforeMove => (3, false),
            Self::Impact(_) => (4, true),
            Self::Stop(_) => (5, true),
            Self::AfterMove => (6, false),
        }
    }
}
