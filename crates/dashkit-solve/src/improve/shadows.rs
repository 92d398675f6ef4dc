//! The mistimed runs of a route, played along with it as it grows.

use dashkit::{Outcome, math};

use crate::controls::Control;
use crate::merge::{KeySet, mix_words};
use crate::problem::Player;
use crate::store::{Run, Store};

/// One run for each input change so far and each way of mistiming it, less those that coincide.
#[derive(Clone, Default)]
pub(super) struct Shadows {
    states: Store,
    /// The route's own state, as many frames ago as are forgiven, and what it has held since.
    earlier: Store,
    held: Option<Control>,
    /// How far the furthest is from the route, in body heights.
    pub spread: f32,
}

impl Shadows {
    pub fn at_start(player: &Player) -> Self {
        Self { earlier: Store::of(player), ..Self::default() }
    }

    pub fn have_finished(&self) -> bool {
        self.states.len() == 0
    }

    /// The shadows after a run of at least `forgiving` frames, unless one of them dies.
    pub fn after(&self, player: &mut Player, run: Run, forgiving: u32) -> Option<Self> {
        let Run { control, frames } = run;
        let mut next = Self { held: Some(control), ..Self::default() };
        let lead = if self.held.is_some() { forgiving } else { 0 };
        let before = self.held.unwrap_or(control);
        // From the earlier state, changes the input after `wait` frames and plays to `end`.
        let change = |player: &mut Player, wait: u32, end: u32| {
            self.earlier.load(0, player);
            player.repeat(before, wait).or_else(|| player.repeat(control, end - wait))
        };
        let outcome = change(player, lead, lead + frames.checked_sub(forgiving)?);
        next.earlier.push(player);
        let outcome = outcome.or_else(|| player.repeat(control, forgiving));
        let (feet, mut seen) = (player.state.position(), KeySet::default());
        if outcome.is_none() {
            seen.insert(key(player));
        }
        let mut keep = |player: &Player, outcome: Option<Outcome>| {
            if outcome.is_none() && seen.insert(key(player)) {
                next.states.push(player);
                let apart = player.state.position().distance(feet) / player.problem.height;
                next.spread = math::max(next.spread, apart);
            }
            (outcome != Some(Outcome::Died)).then_some(())
        };
        for wait in (0..=lead * 2).filter(|wait| *wait != lead && before != control) {
            let outcome = change(player, wait, lead + frames);
            keep(player, outcome)?;
        }
        for index in (0..self.states.len()).rev() {
            self.states.load(index, player);
            let outcome = player.repeat(control, frames);
            keep(player, outcome)?;
        }
        Some(next)
    }
}

fn key(Player { problem, state, scene, .. }: &Player) -> u64 {
    mix_words(problem.fine_key(problem.merger.situation(state), state), scene.words())
}
