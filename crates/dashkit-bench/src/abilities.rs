//! Each swept preset on the hills with its abilities in constant use, against Rapier's plain walk.

use dashkit::{Keys, Moveset};

use crate::Outcome;
use crate::grounds::Ground;
use crate::timing::best_of;
use crate::walkers::{MOVES, Ours, Rapier};

/// The keys for a tick.
type Script = fn(u16) -> Keys;

/// `key`, for the ticks of each period that lie in `during`.
fn held(key: Keys, tick: u16, period: u16, during: std::ops::Range<u16>) -> Keys {
    if during.contains(&(tick % period)) { key } else { Keys::empty() }
}

const SCRIPTS: [(&str, Script); 4] = [
    ("acrobat", |t| held(Keys::DASH, t, 12, 0..2) | held(Keys::JUMP, t, 45, 20..30)),
    // The button is held nearly all the time, so that most ticks work out a landing.
    ("brawler", |t| held(Keys::DASH, t, 50, 1..50)),
    ("charger", |t| held(Keys::DASH, t, 60, 0..2) | held(Keys::DASH, t, 60, 5..7)),
    ("parkour", |t| {
        let jumps = held(Keys::JUMP, t, 90, 50..53) | held(Keys::JUMP, t, 90, 60..63);
        held(Keys::DASH, t, 15, 0..2) | held(Keys::CROUCH_DASH, t, 90, 15..48) | jumps
    }),
];

pub fn run() -> Outcome {
    let ground = Ground::hills(256);
    let rapier = Rapier::new(&ground)?;
    println!(
        "| Preset | Mean tick | Rapier move | Ratio | Ticks with an ability active |\n|---|---|---|---|---|"
    );
    for (name, script) in SCRIPTS {
        let ours = Ours::playing(Moveset::preset(name)?, &ground)?;
        let mut active = 0_u32;
        ours.play(script, |state| active += u32::from(state.active().is_some()));
        let times = best_of(2, [&mut || _ = ours.play(script, |_| {}), &mut || _ = rapier.walk()]);
        let [ours, theirs] = times.map(|seconds| seconds * 1e9 / MOVES);
        let (ratio, share) = (theirs / ours, f64::from(active) * 100.0 / MOVES);
        println!("| {name} | {ours:.0} ns | {theirs:.0} ns | {ratio:.1}x | {share:.0}% |");
    }
    Ok(())
}
