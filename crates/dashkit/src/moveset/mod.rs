//! Movesets: TOML in, and out comes everything that the tick needs, checked and converted.

mod document;
mod presets;
mod registry;
mod resolve;
mod schema;
mod show;

use std::fmt;
use std::sync::{Arc, OnceLock};

use document::Document;
pub use presets::PRESETS;
pub use registry::Registry;
use serde_json::Value;

use crate::ability::{Ability, Gate, Rules};
use crate::error::Error;
use crate::event::AbilityId;
use crate::movers::Body;
pub use crate::settings::MoverKind;
use crate::settings::{Settings, View};
use crate::state::State;

/// How one kind of character moves. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Moveset(Arc<Loaded>);

struct Loaded {
    rules: Rules,
    document: Document,
    registry: Registry,
    fingerprint: OnceLock<u64>,
}

impl Moveset {
    /// One of the [`PRESETS`].
    ///
    /// # Errors
    /// There is no preset of that name.
    pub fn preset(name: &str) -> Result<Self, Error> {
        Registry::default().preset(name, &[""; 0])
    }

    /// A moveset of built-in abilities. For a game's own, use a [`Registry`].
    ///
    /// # Errors
    /// The text is not a sound moveset. The error has the line and a remedy.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Registry::default().load("moveset", text, &[""; 0])
    }

    /// This moveset with some `key=value` settings changed, such as `dash.speed=300`.
    ///
    /// # Errors
    /// A setting is unknown or out of range.
    pub fn tuned(&self, settings: &[impl AsRef<str>]) -> Result<Self, Error> {
        self.0.registry.finish(self.0.document.clone(), settings)
    }

    /// Whether a character of `other` can carry on under this moveset, as it can when only
    /// numbers were tuned. If not, spawn it again.
    pub fn shares_states_with(&self, other: &Self) -> bool {
        let (mine, theirs) = (&self.rules().slots, &other.rules().slots);
        self.mover() == other.mover()
            && mine.len() == theirs.len()
            && mine.iter().zip(theirs).all(|(a, b)| a.is_laid_out_like(b))
    }

    /// Every setting as commented TOML, which loads as this same moveset.
    pub fn to_toml(&self) -> String {
        show::commented_toml(self.values(), &self.schema())
    }

    /// The settings as they were written, with `extends` and `from` worked in.
    pub fn values(&self) -> &Value {
        &self.0.document.root
    }

    /// The JSON Schema of [`Moveset::values`], with each ability's own keys. A number's schema
    /// has its `unit`.
    pub fn schema(&self) -> Value {
        self.0.registry.schema_of(self.values())
    }

    /// A hash of every setting that affects play.
    pub fn fingerprint(&self) -> u64 {
        *self.0.fingerprint.get_or_init(|| self.0.document.fingerprint())
    }

    /// The abilities that it could have been loaded with.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// The settings of locomotion, with the jump's speed and gravity worked out.
    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.rules().settings
    }

    /// Which mover it uses, and so whether its lengths are pixels or metres.
    #[inline]
    pub fn mover(&self) -> MoverKind {
        self.settings().mover
    }

    /// Whether it is designed for 2D. A swept moveset plays levels of both kinds.
    pub fn is_planar(&self) -> bool {
        self.settings().view == View::Side
    }

    /// The standing body.
    pub fn body(&self) -> Body {
        self.rules().body
    }

    /// The body that a character has now.
    #[inline]
    pub fn body_of(&self, state: &State) -> Body {
        self.rules().body_of(state)
    }

    /// Game seconds in a tick.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.rules().dt
    }

    /// Real seconds between ticks. It differs from [`Moveset::dt`] when the game speed does.
    pub fn real_step(&self) -> f32 {
        self.settings().time.real_step()
    }

    /// Everything that can be locked, by name: the abilities, then the parts of locomotion.
    pub fn abilities(&self) -> impl Iterator<Item = (AbilityId, &str)> {
        let settings = self.settings();
        let parts = [
            (AbilityId::JUMP, "jump", true),
            (AbilityId::CROUCH, "crouch", settings.crouch.is_some()),
            (AbilityId::WALL_SLIDE, "wall_slide", settings.wall_slide.is_some()),
            (AbilityId::WALL_JUMP, "wall_jump", settings.wall_jump.is_some()),
        ];
        let parts =
            parts.into_iter().filter_map(|(id, name, present)| present.then_some((id, name)));
        self.rules().slots.iter().map(|slot| (slot.id, slot.name.as_str())).chain(parts)
    }

    /// The ability or part of locomotion with this name.
    pub fn ability(&self, name: &str) -> Option<AbilityId> {
        self.abilities().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    /// An ability's name, or `""` if there is no such ability.
    pub fn name_of(&self, ability: AbilityId) -> &str {
        self.abilities().find(|(id, _)| *id == ability).map_or("", |(_, name)| name)
    }

    /// An ability's buttons, trigger, cooldown and charges. The parts of locomotion have none.
    pub fn gate(&self, ability: AbilityId) -> Option<&Gate> {
        self.rules().slot(ability).map(|slot| &slot.gate)
    }

    /// The active ability's name, or `normal`.
    #[inline]
    pub fn mode(&self, state: &State) -> &str {
        self.rules().active(state).map_or("normal", |slot| &slot.name)
    }

    /// The uses that an ability has left. Zero if it has no limit.
    #[inline]
    pub fn charges(&self, state: &State, ability: AbilityId) -> u8 {
        self.rules().slot(ability).map_or(0, |slot| slot.charges(state))
    }

    /// Sets the uses that an ability has left, if it has a limit.
    pub fn set_charges(&self, state: &mut State, ability: AbilityId, charges: u8) {
        self.rules().slot(ability).inspect(|slot| slot.set_charges(state, charges));
    }

    /// The charges of the ability named `dash`.
    #[inline]
    pub fn dashes(&self, state: &State) -> u8 {
        self.rules().dash.map_or(0, |dash| self.charges(state, dash))
    }

    /// Ticks until an ability's cooldown is over.
    #[inline]
    pub fn cooldown(&self, state: &State, ability: AbilityId) -> u16 {
        self.rules().slot(ability).map_or(0, |slot| slot.cooldown(state))
    }

    /// The settings and memory of an ability of type `A` that is active or lingering, for
    /// drawing what it is doing.
    pub fn engaged<A: Ability>(&self, state: &State) -> Option<(&A, A::Memory)> {
        let engaged = state.lingering | state.active().map_or(0, AbilityId::bit);
        self.rules().among(engaged).find_map(|slot| {
            let ability: &dyn std::any::Any = &*slot.ability;
            Some((ability.downcast_ref::<A>()?, slot.load::<A>(state)))
        })
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.0.rules
    }
}

impl fmt::Debug for Moveset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moveset({})", self.values())
    }
}
