//! Triggers, cooldowns and charges: when an ability may be asked to start.

use bytemuck::{Pod, Zeroable};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Reply, Slot, Tick};
use crate::event::{AbilityId, Event};
use crate::input::Button;
use crate::state::State;
use crate::units::Ticks;

/// The keys that every ability's table has besides its own.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Gate {
    /// The button that starts it, or a list of them.
    #[serde(default)]
    pub button: Vec<Button>,
    /// What the button must do.
    #[serde(default)]
    pub trigger: Trigger,
    /// How long a `window` trigger stays open, or how soon a second tap must follow the first.
    #[serde(default)]
    pub window: Ticks,
    /// A first tap that is held this long is no tap.
    #[serde(default)]
    pub tap_time: Ticks,
    /// The least time between two starts.
    #[serde(default)]
    pub cooldown: Ticks,
    /// Uses before a refill. At 0 there is no limit.
    #[serde(default)]
    #[schemars(range(max = 100))]
    pub charges: u8,
    /// What gives the charges back.
    #[serde(default)]
    pub refill_on: Vec<Refill>,
    /// How long after a use nothing gives them back.
    #[serde(default)]
    pub refill_delay: Ticks,
    /// It can interrupt an ability whose priority is lower.
    #[serde(default)]
    pub priority: u8,
    /// Whether it can interrupt itself.
    #[serde(default)]
    pub chain: bool,
    /// Whether it starts out locked.
    #[serde(default)]
    pub locked: bool,
    /// `button` and `refill_on` as bits.
    #[serde(skip)]
    pub(crate) buttons: u16,
    #[serde(skip)]
    refills: u8,
}

/// What a button must do to start an ability.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// A press, which waits for `input.buffer`.
    #[default]
    Press,
    /// Being held.
    Hold,
    /// Being let go. While it is held, the landing is shown.
    Release,
    /// Two taps, the first on the ground.
    DoubleTap,
    /// A press, which waits for `window` whatever else happens.
    Window,
    /// No button: the ability starts itself.
    None,
}

/// What gives an ability's charges back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Refill {
    /// Standing on ground with no spikes.
    Ground,
    /// Touching a wall.
    Wall,
    /// Touching a ceiling.
    Ceiling,
    /// The end of `refill_delay`.
    Time,
}

/// A gate's part of the state. All zero when the ability is ready and nothing is pending.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Latch {
    cooldown: u16,
    refill_delay: u16,
    window: u16,
    /// Charges below the maximum. A generous refill makes it negative.
    spent: i8,
    taps: u8,
}

const FIRST_TAP_DOWN: u8 = 1;
const FIRST_TAP_UP: u8 = 2;
const SECOND_TAP: u8 = 3;

impl Gate {
    pub(crate) fn prepare(&mut self) {
        self.buttons = self.button.iter().fold(0, |all, button| all | 1 << *button as u16);
        self.refills = self.refill_on.iter().fold(0, |all, refill| all | 1 << *refill as u8);
    }

    pub(super) fn needs_latch(&self) -> bool {
        self.charges > 0 || self.cooldown.0 > 0 || self.watches_presses()
    }

    pub(crate) fn watches_presses(&self) -> bool {
        matches!(self.trigger, Trigger::DoubleTap | Trigger::Window)
    }

    fn refills_on(&self, refill: Refill) -> bool {
        self.refills >> refill as u8 & 1 != 0
    }
}

impl Slot {
    #[inline]
    fn latch(&self, state: &State) -> Latch {
        let words = self.latch_at.and_then(|at| state.memory.get(at / 4..)?.first_chunk::<2>());
        words.map_or_else(Latch::default, |words| bytemuck::cast(*words))
    }

    #[inline]
    fn set_latch(&self, state: &mut State, latch: Latch) {
        let words = self.latch_at.and_then(|at| state.memory.get_mut(at / 4..)?.first_chunk_mut());
        if let Some(words) = words {
            *words = bytemuck::cast::<_, [u32; 2]>(latch);
        }
    }

    /// Uses left. Zero for an ability with no limit.
    #[inline]
    pub(crate) fn charges(&self, state: &State) -> u8 {
        self.gate.charges.saturating_add_signed(self.latch(state).spent.saturating_neg())
    }

    pub(crate) fn set_charges(&self, state: &mut State, charges: u8) {
        if self.gate.charges > 0 {
            let spent = self.gate.charges as i8 - charges.min(100) as i8;
            self.set_latch(state, Latch { spent, ..self.latch(state) });
        }
    }

    /// Ticks until its cooldown is over.
    #[inline]
    pub(crate) fn cooldown(&self, state: &State) -> u16 {
        self.latch(state).cooldown
    }

    pub(crate) fn set_cooldown(&self, state: &mut State, cooldown: u16) {
        self.set_latch(state, Latch { cooldown, ..self.latch(state) });
    }

    pub(super) fn spend(&self, state: &mut State) {
        let spent = self.latch(state).spent.saturating_add((self.gate.charges > 0).into());
        let (cooldown, refill_delay) = (self.gate.cooldown.0, self.gate.refill_delay.0);
        self.set_latch(state, Latch { cooldown, refill_delay, window: 0, spent, taps: 0 });
    }

    #[inline]
    fn is_ready(&self, state: &State) -> bool {
        self.latch(state).cooldown == 0
            && (self.gate.charges == 0 || self.charges(state) > 0)
            && !state.is_locked(self.id)
    }
}

impl Tick<'_> {
    /// Runs the cooldowns, refills and trigger windows.
    #[inline]
    pub(crate) fn run_gates(&mut self) {
        for slot in self.rules.among(self.rules.latched) {
            let latch = slot.latch(self.state);
            let watching = slot.gate.watches_presses() && self.reading.pressed != 0;
            if watching || bytemuck::cast::<_, u64>(latch) != 0 {
                self.run_gate(slot, latch);
            }
        }
    }

    fn run_gate(&mut self, slot: &Slot, mut latch: Latch) {
        let gate = &slot.gate;
        latch.cooldown = latch.cooldown.saturating_sub(1);
        if latch.refill_delay > 0 {
            latch.refill_delay -= 1;
        } else if latch.spent > 0
            && (gate.refills_on(Refill::Time)
                || self.grounded && gate.refills_on(Refill::Ground) && !self.is_among_spikes())
        {
            latch.spent = 0;
            self.emit(Event::Recharged { ability: slot.id });
        }
        if gate.watches_presses() {
            self.watch_presses(slot, &mut latch);
        }
        slot.set_latch(self.state, latch);
    }

    #[inline(never)]
    fn watch_presses(&mut self, slot: &Slot, latch: &mut Latch) {
        let gate = &slot.gate;
        latch.window = latch.window.saturating_sub(1);
        if latch.window == 0 {
            latch.taps = 0;
        }
        // While it is active, the button is the ability's own to read.
        if self.state.active() == Some(slot.id) || self.state.is_locked(slot.id) {
            return;
        }
        let pressed = self.reading.pressed & gate.buttons != 0;
        if pressed {
            self.consume_buttons(gate.buttons);
        }
        (latch.taps, latch.window) = match (gate.trigger, latch.taps) {
            (Trigger::Window, _) if pressed => (0, gate.window.0.max(1)),
            (Trigger::DoubleTap, FIRST_TAP_DOWN | FIRST_TAP_UP) if pressed => (SECOND_TAP, 1),
            (Trigger::DoubleTap, FIRST_TAP_DOWN) if self.reading.held & gate.buttons == 0 => {
                (FIRST_TAP_UP, gate.window.0.saturating_add(1))
            }
            (Trigger::DoubleTap, 0) if pressed && self.grounded => {
                (FIRST_TAP_DOWN, gate.tap_time.0)
            }
            _ => return,
        };
    }

    /// Starts the first ability that is triggered, ready, allowed to interrupt and willing.
    #[inline]
    pub(crate) fn choose_ability(&mut self) -> Option<Reply> {
        let reading = &self.reading;
        let touched = reading.pressed | reading.held | reading.released;
        if touched & self.rules.bound_buttons == 0 && self.rules.windowed == 0 {
            return None;
        }
        let active = self.rules.active(self.state);
        let again = active.filter(|slot| slot.gate.chain).and_then(|slot| self.try_trigger(slot));
        again.or_else(|| {
            let may_start = |slot: &&Slot| {
                (touched & slot.gate.buttons != 0 || slot.gate.watches_presses())
                    && active.is_none_or(|a| slot.gate.priority > a.gate.priority)
            };
            self.rules.slots.iter().filter(may_start).find_map(|slot| self.try_trigger(slot))
        })
    }

    #[inline]
    fn try_trigger(&mut self, slot: &Slot) -> Option<Reply> {
        let triggered = match slot.gate.trigger {
            Trigger::Press => self.reading.pressed & slot.gate.buttons != 0,
            Trigger::Hold => self.reading.held & slot.gate.buttons != 0,
            Trigger::Release => self.reading.released & slot.gate.buttons != 0,
            Trigger::DoubleTap => slot.latch(self.state).taps == SECOND_TAP,
            Trigger::Window => slot.latch(self.state).window > 0,
            Trigger::None => false,
        };
        if triggered && slot.is_ready(self.state) { self.try_start(slot) } else { None }
    }

    pub(super) fn start_held(&mut self) {
        let mut held = self.rules.slots.iter().filter(|slot| slot.gate.trigger == Trigger::Hold);
        held.find_map(|slot| self.try_trigger(slot));
    }

    /// For each ability that starts on release, shows where letting go now would end.
    #[inline]
    pub(crate) fn show_landings(&mut self) {
        for slot in self.rules.among(self.rules.aimed) {
            let held = self.reading.held & slot.gate.buttons != 0;
            if self.state.active() == Some(slot.id) {
                continue;
            }
            if held && slot.is_ready(self.state) {
                if let Some(landing) = slot.ability.aim(slot, self) {
                    self.emit(Event::Aiming { ability: slot.id, landing });
                }
            } else if (held || self.reading.released & slot.gate.buttons != 0)
                && self.state.lingering & slot.id.bit() != 0
            {
                slot.forget(self.state);
            }
        }
    }

    /// Gives back the charges of the abilities that this kind of surface refills.
    pub(crate) fn refill_from(&mut self, surface: Refill) {
        for slot in self.rules.among(self.rules.latched) {
            if slot.gate.refills_on(surface) && slot.latch(self.state).refill_delay == 0 {
                self.raise_charges(slot, slot.gate.charges);
            }
        }
    }

    /// Restores stamina and every ability's charges.
    pub fn refill(&mut self) {
        self.state.stamina = self.settings.stamina.max;
        for slot in self.rules.among(self.rules.latched) {
            self.raise_charges(slot, slot.gate.charges);
        }
    }

    /// What a refill object does: charges become exactly its grant, which for the dash is `dashes`
    /// if that is given.
    pub(crate) fn refill_to(&mut self, dashes: Option<u8>) {
        self.refill();
        for slot in self.rules.among(self.rules.latched) {
            slot.set_charges(self.state, self.grant(slot, dashes));
        }
    }

    /// Whether [`Tick::refill_to`] would give any charge.
    pub(crate) fn lacks_charges(&self, dashes: Option<u8>) -> bool {
        let lacks = |slot: &Slot| slot.charges(self.state) < self.grant(slot, dashes);
        self.rules.among(self.rules.latched & !self.state.locked).any(lacks)
    }

    fn grant(&self, slot: &Slot, dashes: Option<u8>) -> u8 {
        let raised = dashes.filter(|_| self.rules.dash == Some(slot.id) && slot.gate.charges > 0);
        raised.unwrap_or(slot.gate.charges)
    }

    fn raise_charges(&mut self, slot: &Slot, charges: u8) {
        if slot.charges(self.state) < charges {
            slot.set_charges(self.state, charges);
            self.emit(Event::Recharged { ability: slot.id });
        }
    }

    /// Gives the calling ability back the charge that it has just spent.
    pub fn refund_charge(&mut self) {
        if let Some(slot) = self.calling_slot() {
            slot.set_charges(self.state, slot.charges(self.state).saturating_add(1));
        }
    }

    /// Starts the calling ability's cooldown afresh.
    pub fn restart_cooldown(&mut self) {
        if let Some(slot) = self.calling_slot() {
            slot.set_cooldown(self.state, slot.gate.cooldown.0);
        }
    }

    /// Whether one of the calling ability's buttons is down.
    pub fn own_button_held(&self) -> bool {
        self.calling_slot().is_some_and(|slot| self.reading.held & slot.gate.buttons != 0)
    }

    /// Takes a waiting press of one of the calling ability's buttons, if there is one.
    pub fn take_own_press(&mut self) -> bool {
        let buttons = self.calling_slot().map_or(0, |slot| slot.gate.buttons);
        let pressed = self.reading.pressed & buttons != 0;
        self.consume_buttons(buttons);
        pressed
    }

    /// Whether an ability or a part of locomotion is unlocked.
    #[inline]
    pub fn may(&self, ability: AbilityId) -> bool {
        !self.state.is_locked(ability)
    }
}
