//! An ability's place in a moveset and in the state; starting it, calling it and ending it.

use std::any::Any;

use bytemuck::Zeroable;

use super::gate::Latch;
use super::{Ability, Ending, Gate, Reply, Rules, Stage, Stages, Tick, Traits};
use crate::error::Error;
use crate::event::{AbilityId, Event};
use crate::settings::Settings;
use crate::state::{Flags, MEMORY, State};

/// One ability of a moveset.
pub(crate) struct Slot {
    pub id: AbilityId,
    pub name: String,
    pub gate: Gate,
    pub traits: Traits,
    pub ability: Box<dyn Erased>,
    /// Byte offsets into the state's memory.
    pub latch_at: Option<usize>,
    kept_at: usize,
    kept: usize,
    shared_at: usize,
}

/// An [`Ability`] without its memory's type.
pub(crate) trait Erased: Any + Send + Sync {
    /// Its stages, traits, and the bytes that it keeps and shares.
    fn shape(&self) -> (Stages, Traits, usize, usize);
    fn prepare(&mut self, settings: &Settings) -> Result<(), Error>;
    fn try_start(&self, slot: &Slot, tick: &mut Tick) -> Option<Reply>;
    fn aim(&self, slot: &Slot, tick: &mut Tick) -> Option<glam::Vec3>;
    fn tick(&self, slot: &Slot, tick: &mut Tick) -> Reply;
    fn react(&self, slot: &Slot, stage: Stage, tick: &mut Tick) -> Reply;
    fn end(&self, slot: &Slot, why: Ending, tick: &mut Tick);
}

impl<A: Ability> Erased for A {
    fn shape(&self) -> (Stages, Traits, usize, usize) {
        let kept = kept_bytes::<A>();
        (A::STAGES, A::TRAITS, kept, size_of::<A::Memory>() - kept)
    }

    fn prepare(&mut self, settings: &Settings) -> Result<(), Error> {
        Ability::prepare(self, settings)
    }

    fn try_start(&self, slot: &Slot, tick: &mut Tick) -> Option<Reply> {
        let mut memory = tick.acting(slot, |tick| self.start(tick, &slot.load::<A>(tick.state)))?;
        tick.switch_to(slot);
        let reply = tick.acting(slot, |tick| self.begin(tick, &mut memory));
        tick.consume_buttons(slot.gate.buttons);
        slot.store::<A>(tick.state, &memory);
        Some(reply)
    }

    fn aim(&self, slot: &Slot, tick: &mut Tick) -> Option<glam::Vec3> {
        let plan = tick.acting(slot, |tick| self.start(tick, &slot.load::<A>(tick.state)));
        tick.acting(slot, |tick| tick.linger(plan.is_some()));
        slot.store::<A>(tick.state, &plan.unwrap_or_else(Zeroable::zeroed));
        self.landing(&plan?)
    }

    fn tick(&self, slot: &Slot, tick: &mut Tick) -> Reply {
        slot.call::<A, _>(tick, |tick, memory| Ability::tick(self, tick, memory))
    }

    fn react(&self, slot: &Slot, stage: Stage, tick: &mut Tick) -> Reply {
        slot.call::<A, _>(tick, |tick, memory| Ability::react(self, stage, tick, memory))
    }

    fn end(&self, slot: &Slot, why: Ending, tick: &mut Tick) {
        slot.call::<A, _>(tick, |tick, memory| Ability::end(self, why, tick, memory));
    }
}

const fn kept_bytes<A: Ability>() -> usize {
    if A::KEPT < size_of::<A::Memory>() { A::KEPT } else { size_of::<A::Memory>() }
}

impl Slot {
    pub fn new(id: AbilityId, name: String, gate: Gate, ability: Box<dyn Erased>) -> Self {
        let (_, traits, kept, _) = ability.shape();
        Self { id, name, gate, traits, ability, latch_at: None, kept_at: 0, kept, shared_at: 0 }
    }

    /// Shares out the state's memory. Returns where the shared part begins.
    pub fn lay_out(slots: &mut [Self]) -> Result<usize, Error> {
        let mut next = 0;
        let mut take = |bytes: usize| {
            next += bytes.next_multiple_of(4);
            next - bytes.next_multiple_of(4)
        };
        for slot in slots.iter_mut() {
            slot.latch_at = slot.gate.needs_latch().then(|| take(size_of::<Latch>()));
            slot.kept_at = take(slot.kept);
        }
        let shared_at = take(slots.iter().map(|s| s.ability.shape().3).max().unwrap_or(0));
        slots.iter_mut().for_each(|slot| slot.shared_at = shared_at);
        if next > MEMORY {
            let problem = format!("these abilities need {next} bytes of state, of {MEMORY}");
            return Err(Error::new(problem, "remove one with `abilities.NAME = false`"));
        }
        Ok(shared_at)
    }

    /// Whether it is of the same kind, with its memory in the same places.
    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        let layout = |slot: &Self| {
            ((&*slot.ability as &dyn Any).type_id(), slot.latch_at, slot.kept_at, slot.shared_at)
        };
        layout(self) == layout(other)
    }

    /// For each stage, one bit for each ability that reacts to it.
    pub fn listeners(slots: &[Self]) -> [u16; Stage::COUNT] {
        std::array::from_fn(|stage| {
            let listening = slots.iter().filter(|s| s.ability.shape().0.bits() >> stage & 1 != 0);
            listening.fold(0, |all, slot| all | slot.id.bit())
        })
    }

    #[inline]
    pub fn load<A: Ability>(&self, state: &State) -> A::Memory {
        let mut memory = A::Memory::zeroed();
        let (kept, shared) = bytemuck::bytes_of_mut(&mut memory).split_at_mut(kept_bytes::<A>());
        let bytes: &[u8] = bytemuck::cast_slice(&state.memory);
        kept.copy_from_slice(&bytes[self.kept_at..][..kept.len()]);
        if state.active() == Some(self.id) {
            shared.copy_from_slice(&bytes[self.shared_at..][..shared.len()]);
        }
        memory
    }

    #[inline]
    fn store<A: Ability>(&self, state: &mut State, memory: &A::Memory) {
        let (kept, shared) = bytemuck::bytes_of(memory).split_at(kept_bytes::<A>());
        let active = state.active() == Some(self.id);
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut state.memory);
        if active {
            bytes[self.shared_at..][..shared.len()].copy_from_slice(shared);
        }
        let place = &mut bytes[self.kept_at..][..kept.len()];
        if active || state.lingering & self.id.bit() != 0 {
            place.copy_from_slice(kept);
        } else {
            place.fill(0);
        }
    }

    #[inline]
    fn call<A: Ability, R>(
        &self,
        tick: &mut Tick,
        hook: impl FnOnce(&mut Tick, &mut A::Memory) -> R,
    ) -> R {
        let mut memory = self.load::<A>(tick.state);
        let result = tick.acting(self, |tick| hook(tick, &mut memory));
        self.store::<A>(tick.state, &memory);
        result
    }

    /// Stops it lingering, and clears what it kept.
    pub fn forget(&self, state: &mut State) {
        state.lingering &= !self.id.bit();
        bytemuck::cast_slice_mut::<_, u8>(&mut state.memory)[self.kept_at..][..self.kept].fill(0);
    }
}

impl Rules {
    #[inline]
    pub fn slot(&self, id: AbilityId) -> Option<&Slot> {
        self.slots.get(usize::from(id.0))
    }

    #[inline]
    pub fn active(&self, state: &State) -> Option<&Slot> {
        self.slots.get(usize::from(state.active).wrapping_sub(1))
    }
}

impl Tick<'_> {
    #[inline]
    fn acting<R>(&mut self, slot: &Slot, act: impl FnOnce(&mut Self) -> R) -> R {
        let caller = self.caller.replace(slot.id);
        let result = act(self);
        self.caller = caller;
        result
    }

    /// Offers a stage to the active ability, and then to the others in their order.
    #[inline(always)]
    pub(crate) fn offer(&mut self, stage: Stage) -> Reply {
        let (index, wakes_idle) = stage.audience();
        // `active` is an id plus one, so this is its bit, or nothing.
        let active = (1_u32.wrapping_shl(self.state.active.into()) >> 1) as u16;
        let awake = if wakes_idle { u16::MAX } else { self.state.lingering | active };
        if self.rules.listeners[index] & awake == 0 {
            Reply::Continue
        } else {
            self.offer_to_all(stage)
        }
    }

    #[inline(never)]
    fn offer_to_all(&mut self, stage: Stage) -> Reply {
        match self.offer_to_active(stage) {
            Reply::Continue => self.offer_to_others(stage),
            reply => reply,
        }
    }

    #[inline(always)]
    pub(crate) fn offer_to_active(&mut self, stage: Stage) -> Reply {
        match self.rules.active(self.state) {
            Some(slot)
                if self.rules.listeners[stage.audience().0] & slot.id.bit() != 0
                    && self.caller != Some(slot.id) =>
            {
                let reply = slot.ability.react(slot, stage, self);
                self.obey(slot, reply)
            }
            _ => Reply::Continue,
        }
    }

    #[inline(always)]
    pub(crate) fn offer_to_others(&mut self, stage: Stage) -> Reply {
        let (index, wakes_idle) = stage.audience();
        let awake = if wakes_idle { !self.state.locked } else { self.state.lingering };
        let audience =
            self.rules.listeners[index] & awake & !self.state.active().map_or(0, AbilityId::bit);
        if audience == 0 { Reply::Continue } else { self.offer_to(audience, stage) }
    }

    #[inline(never)]
    fn offer_to(&mut self, mut audience: u16, stage: Stage) -> Reply {
        while let Some(slot) = self.rules.slots.get(audience.trailing_zeros() as usize) {
            audience &= audience - 1;
            match slot.ability.react(slot, stage, self) {
                Reply::TakeOver if self.try_start(slot).is_some() => return Reply::Handled,
                Reply::Handled => return Reply::Handled,
                _ => {}
            }
        }
        Reply::Continue
    }

    /// Starts an ability if it agrees. Returns what it replied on beginning.
    pub(crate) fn try_start(&mut self, slot: &Slot) -> Option<Reply> {
        let reply = slot.ability.try_start(slot, self)?;
        Some(self.obey(slot, reply))
    }

    /// Gives the active ability its turn.
    #[inline]
    pub(crate) fn run(&mut self, slot: &Slot) -> Reply {
        let reply = slot.ability.tick(slot, self);
        self.obey(slot, reply)
    }

    #[inline]
    fn obey(&mut self, slot: &Slot, reply: Reply) -> Reply {
        match reply {
            Reply::End(why) | Reply::Yield(why) => self.end(slot, why),
            Reply::HandOver => {
                self.end(slot, Ending::Finished);
                // One hand-over a tick, or two abilities could pass to each other for ever.
                if !std::mem::replace(&mut self.handed_over, true) {
                    self.start_held();
                }
            }
            Reply::Continue | Reply::Handled | Reply::TakeOver => {}
        }
        reply
    }

    /// Ends the active ability, if there is one.
    pub(crate) fn interrupt(&mut self) {
        if let Some(slot) = self.rules.active(self.state) {
            self.end(slot, Ending::Interrupted);
        }
    }

    #[inline(never)]
    fn end(&mut self, slot: &Slot, why: Ending) {
        slot.ability.end(slot, why, self);
        if self.state.lingering & slot.id.bit() == 0 {
            slot.forget(self.state);
        }
        if slot.traits.contains(Traits::CLINGS) {
            self.state.stored_left = 0;
        }
        self.state.memory[self.rules.shared_at / 4..].fill(0);
        self.state.active = 0;
        self.state.fall_cap = self.settings.fall.max_speed;
        self.wear(Traits::empty());
        self.emit(Event::Ended { ability: slot.id, why });
    }

    fn switch_to(&mut self, slot: &Slot) {
        self.restarted = self.state.active() == Some(slot.id);
        if self.state.active == 0 {
            (self.state.stored_left, self.state.timers.refund) = (0, 0);
        }
        self.interrupt();
        self.state.active = slot.id.0 + 1;
        // An ability that starts on release has lingered only to keep the landing that it showed.
        self.state.lingering &= !(self.rules.aimed & slot.id.bit());
        self.state.flags.remove(Flags::JUMPING);
        self.wear(slot.traits);
        slot.spend(self.state);
        self.emit(Event::Started { ability: slot.id });
    }
}
