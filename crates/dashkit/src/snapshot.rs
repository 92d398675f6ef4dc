//! Saved moments of a game, and their bytes.

use crate::error::Error;
use crate::moveset::Moveset;
use crate::scene::Scene;
use crate::state::{State, hash_words};

const MAGIC: u32 = u32::from_le_bytes(*b"DKSN");
const FNV_PRIME: u64 = 0x0100_0000_01b3;
const STATE_WORDS: usize = size_of::<State>() / 4;

/// A hash of some characters, in order, and their scene. It is the same on every target, and for
/// one character it is [`Game::hash`](crate::Game::hash).
pub fn hash<'a>(states: impl IntoIterator<Item = &'a State>, scene: &Scene) -> u64 {
    hash_words(states.into_iter().map(State::hash).fold(0, combine), scene.words())
}

/// Some characters and their scene at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// The characters.
    pub states: Vec<State>,
    /// The scene's [`words`](crate::scene::Scene::words).
    pub scene: Vec<u32>,
}

impl Snapshot {
    /// The version of the bytes that this release writes.
    pub const VERSION: u32 = 1;

    /// Some characters and their scene as they are now.
    pub fn of<'a>(states: impl IntoIterator<Item = &'a State>, scene: &Scene) -> Self {
        Self { states: states.into_iter().copied().collect(), scene: scene.words().to_vec() }
    }

    /// Takes the same characters and scene back to this moment. Returns false, and changes
    /// nothing, if the snapshot is of a different scene or cast.
    pub fn restore<'a>(
        &self,
        states: impl ExactSizeIterator<Item = &'a mut State>,
        scene: &mut Scene,
    ) -> bool {
        let fits = states.len() == self.states.len() && scene.set_words(&self.scene);
        if fits {
            states.zip(&self.states).for_each(|(state, saved)| *state = *saved);
        }
        fits
    }

    /// The snapshot as little-endian 32-bit words: `DKSN`, the version, the movesets' fingerprint
    /// (two words), the number of states, the states, the scene, and a checksum (two words).
    pub fn to_bytes<'a>(&self, movesets: impl IntoIterator<Item = &'a Moveset>) -> Vec<u8> {
        let [low, high] = halves(fingerprint(movesets));
        let mut words = vec![MAGIC, Self::VERSION, low, high, self.states.len() as u32];
        words.extend_from_slice(bytemuck::cast_slice(&self.states));
        words.extend_from_slice(&self.scene);
        words.extend(halves(checksum(&words)));
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    /// Reads what [`Snapshot::to_bytes`] wrote with the same movesets.
    ///
    /// # Errors
    /// The bytes are damaged, from a later release, or of other movesets.
    pub fn from_bytes<'a>(
        bytes: &[u8],
        movesets: impl IntoIterator<Item = &'a Moveset>,
    ) -> Result<Self, Error> {
        let damaged =
            || Error::new("this is not a whole dashkit snapshot", "save or send it again");
        let (words, []) = bytes.as_chunks::<4>() else { return Err(damaged()) };
        let words: Vec<u32> = words.iter().map(|word| u32::from_le_bytes(*word)).collect();
        let Some((body @ [MAGIC, version, low, high, count, rest @ ..], sum)) =
            words.split_last_chunk()
        else {
            return Err(damaged());
        };
        if *sum != halves(checksum(body)) {
            return Err(damaged());
        }
        if *version != Self::VERSION {
            let problem = format!("this snapshot is of version {version}, not {}", Self::VERSION);
            return Err(Error::new(
                problem,
                "open it with the release that wrote it, or a later one",
            ));
        }
        if [*low, *high] != halves(fingerprint(movesets)) {
            return Err(Error::new(
                "this snapshot is of another moveset",
                "load the moveset that it was saved with",
            ));
        }
        let length = (*count as usize).checked_mul(STATE_WORDS);
        let (states, scene) =
            length.and_then(|length| rest.split_at_checked(length)).ok_or_else(damaged)?;
        Ok(Self { states: bytemuck::cast_slice(states).to_vec(), scene: scene.to_vec() })
    }
}

fn fingerprint<'a>(movesets: impl IntoIterator<Item = &'a Moveset>) -> u64 {
    movesets.into_iter().map(Moveset::fingerprint).fold(0, combine)
}

/// Joins hashes in order. Equal ones do not cancel out, however many there are.
fn combine(all: u64, next: u64) -> u64 {
    all.wrapping_mul(FNV_PRIME).wrapping_add(next)
}

/// FNV-1a over whole words. Unlike a state's hash, it tells the two zeros apart.
fn checksum(words: &[u32]) -> u64 {
    let fold = |sum: u64, word: &u32| (sum ^ u64::from(*word)).wrapping_mul(FNV_PRIME);
    words.iter().fold(0xcbf2_9ce4_8422_2325, fold)
}

fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}
