//! Snapshots and hashes.

use dashkit::{Moveset, Snapshot};

use crate::game::DkGame;
use crate::pointer::{array, fill, output, shared, unique};
use crate::status::{DkStatus, guard};

impl DkGame {
    fn movesets(&self) -> impl Iterator<Item = &Moveset> {
        self.characters.iter().map(|character| &character.moveset)
    }
}

/// Saves every character and object. The size changes only when one is added or despawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_save(
    game: *const DkGame,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> DkStatus {
    guard(|| {
        let game = unsafe { shared(game, "game") }?;
        let states = game.characters.iter().map(|character| &character.state);
        let bytes = Snapshot::of(states, &game.scene).to_bytes(game.movesets());
        unsafe { fill((buffer, capacity, count), bytes.len(), bytes) }
    })
}

/// Goes back to what `dk_game_save` wrote, in a game with the same level, objects and characters.
/// If it fails, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_restore(
    game: *mut DkGame,
    bytes: *const u8,
    size: usize,
) -> DkStatus {
    guard(|| {
        let (game, bytes) = unsafe { (unique(game, "game")?, array(bytes, size, "bytes")?) };
        let snapshot = Snapshot::from_bytes(bytes, game.movesets())
            .map_err(|error| DkStatus::BadSnapshot.because(error))?;
        if !snapshot.restore(game.characters.iter_mut().map(|c| &mut c.state), &mut game.scene) {
            return Err(
                DkStatus::BadSnapshot.because("this snapshot is of other characters or objects")
            );
        }
        game.characters.iter_mut().for_each(|character| character.events.clear());
        Ok(())
    })
}

/// A hash of every character and object, the same on every target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_hash(game: *const DkGame, hash: *mut u64) -> DkStatus {
    guard(|| {
        let (game, hash) = unsafe { (shared(game, "game")?, output(hash, "hash")?) };
        hash.write(dashkit::hash(game.characters.iter().map(|c| &c.state), &game.scene));
        Ok(())
    })
}
