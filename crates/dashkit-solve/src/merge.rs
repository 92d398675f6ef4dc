//! Keys under which a search takes two states for one.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use dashkit::ability::Trigger;
use dashkit::{AbilityId, Game, Keys, Moveset, State, Vec3};

use crate::controls::{Pad, keys_of};

pub(crate) type KeyMap<V> = HashMap<u64, V, BuildHasherDefault<Prehashed>>;
pub(crate) type KeySet = HashSet<u64, BuildHasherDefault<Prehashed>>;

/// Keys come from [`mix`], and need no more hashing.
#[derive(Default)]
pub(crate) struct Prehashed(u64);

impl Hasher for Prehashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, byte| mix(key, u64::from(*byte)));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[inline]
pub(crate) fn mix(key: u64, word: u64) -> u64 {
    let spread = (key.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ spread >> 32
}

/// Adds to a key the cell that `v` is in, on a grid with `per_unit` cells to the unit.
#[inline]
pub(crate) fn mix_cell(key: u64, v: Vec3, per_unit: f32) -> u64 {
    // Adding 1.5 * 2^23 leaves the nearest whole number in the low bits.
    let [x, y, z] = (v * per_unit + 12_582_912.0).to_array().map(|n| u64::from(n.to_bits()));
    mix(key, x ^ y << 21 ^ z << 42)
}

pub(crate) fn mix_words(key: u64, words: &[u32]) -> u64 {
    words.iter().fold(key, |key, word| mix(key, u64::from(*word)))
}

/// One bit for each fact.
#[inline]
pub(crate) fn bits<const N: usize>(facts: [bool; N]) -> u64 {
    facts.into_iter().fold(0, |all, fact| all << 1 | u64::from(fact))
}

type Words = [u64; size_of::<State>() / 8];

/// Knows which parts of a state tell its future apart.
#[derive(Clone)]
pub(crate) struct Merger {
    /// All but the record of keys and buffered presses. A press that has done nothing yet can
    /// as well be made later.
    mask: Words,
    /// The keys whose being down matters even so.
    lasting: Keys,
    /// The unlocked abilities that have charges or a cooldown.
    limited: Vec<AbilityId>,
    moveset: Moveset,
}

impl Merger {
    pub fn new(game: &Game, pad: &Pad) -> Self {
        // A paused tick records the input and does nothing else, which shows where that record is.
        let paused = |keys: Keys| {
            let mut game = game.clone();
            game.state.set_paused(true);
            game.step(keys);
            game.state
        };
        let (down, up) = (paused(Keys::BUTTONS), paused(Keys::empty()));
        let mut mask = Words::default();
        let pairs = bytemuck::bytes_of(&down).iter().zip(bytemuck::bytes_of(&up));
        for (byte, (down, up)) in bytemuck::bytes_of_mut(&mut mask).iter_mut().zip(pairs) {
            *byte = if down == up { 0xff } else { 0 };
        }
        let moveset = game.moveset.clone();
        let usable =
            || moveset.abilities().map(|(id, _)| id).filter(|id| !game.state.is_locked(*id));
        let is_limited = |id: &AbilityId| {
            moveset.gate(*id).is_some_and(|gate| gate.charges > 0 || gate.cooldown.0 > 0)
        };
        let on_release = pad.buttons.iter().filter(|(_, trigger)| *trigger == Trigger::Release);
        let lasting = on_release.map(|(button, _)| keys_of(*button)).collect();
        Self { mask, lasting, limited: usable().filter(is_limited).collect(), moveset }
    }

    /// Everything but the motion.
    #[inline]
    pub fn situation(&self, state: &State) -> u64 {
        let words: Words = bytemuck::cast(state.situation());
        let mut lanes = [u64::from((state.keys() & self.lasting).bits()), 1, 2, 3];
        for (words, mask) in words.as_chunks::<4>().0.iter().zip(self.mask.as_chunks::<4>().0) {
            for lane in 0..4 {
                lanes[lane] = (lanes[lane].rotate_left(29) ^ words[lane] & mask[lane])
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            }
        }
        lanes.into_iter().fold(0, mix)
    }

    /// The charges that are left, of all abilities together.
    #[inline]
    pub fn charges(&self, state: &State) -> u32 {
        self.limited.iter().map(|id| u32::from(self.moveset.charges(state, *id))).sum()
    }

    /// What it is doing and what it has left, with no timers.
    #[inline]
    pub fn mode(&self, state: &State) -> u64 {
        let aiming = state.keys().intersects(self.lasting);
        let stance = bits([state.is_grounded(), state.is_crouched(), state.is_carrying(), aiming]);
        let active = state.active().map_or(0, |id| 1 + u64::from(id.0));
        let charges =
            |all: u64, id: &AbilityId| all << 4 ^ u64::from(self.moveset.charges(state, *id));
        mix(stance << 8 | active, self.limited.iter().fold(0, charges))
    }

    /// One bit for each ability whose cooldown lasts beyond the next tick.
    #[inline]
    pub fn cooling(&self, state: &State) -> u64 {
        let cooling = |id: &AbilityId| u64::from(self.moveset.cooldown(state, *id) > 1);
        self.limited.iter().fold(0, |all, id| all << 1 | cooling(id))
    }
}
