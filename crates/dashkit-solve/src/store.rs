//! Saved states, and the inputs that led to them.

use dashkit::State;

use crate::controls::Control;
use crate::problem::Player;

/// States of one game, each with its scene.
#[derive(Clone, Default)]
pub(crate) struct Store {
    pub states: Vec<State>,
    words: Vec<u32>,
}

impl Store {
    pub fn of(player: &Player) -> Self {
        let mut store = Self::default();
        store.push(player);
        store
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn truncate(&mut self, len: usize) {
        self.words.truncate(len * self.words.len() / self.len().max(1));
        self.states.truncate(len);
    }

    #[inline]
    pub fn push(&mut self, player: &Player) {
        self.states.push(player.state);
        self.words.extend_from_slice(player.scene.words());
    }

    pub fn set(&mut self, index: usize, player: &Player) {
        let words = player.scene.words();
        self.states[index] = player.state;
        self.words[index * words.len()..][..words.len()].copy_from_slice(words);
    }

    #[inline]
    pub fn load(&self, index: usize, player: &mut Player) {
        player.state = self.states[index];
        let count = player.scene.words().len();
        player.scene.set_words(&self.words[index * count..][..count]);
    }

    /// Whether the player is exactly in a saved state.
    pub fn is(&self, index: usize, player: &Player) -> bool {
        let words = player.scene.words();
        self.states[index] == player.state && self.words[index * words.len()..].starts_with(words)
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.states) + size_of_val(&*self.words)) as u64
    }
}

/// A control held for some frames.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    pub control: Control,
    pub frames: u32,
}

/// The end of a way through [`Trails`]. The default is the empty way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Trail(u32);

/// A tree of runs, in which ways share their beginnings.
#[derive(Clone, Default)]
pub(crate) struct Trails(Vec<(Trail, Run)>);

impl Trails {
    #[inline]
    pub fn extend(&mut self, trail: Trail, run: Run) -> Trail {
        self.0.push((trail, run));
        Trail(self.0.len() as u32)
    }

    fn link(&self, trail: Trail) -> Option<&(Trail, Run)> {
        self.0.get((trail.0 as usize).checked_sub(1)?)
    }

    /// What is held at the end of a way.
    #[inline]
    pub fn last(&self, trail: Trail) -> Control {
        self.link(trail).map_or_else(Control::default, |(_, run)| run.control)
    }

    /// A way's control on each frame.
    pub fn controls(&self, trail: Trail) -> Vec<Control> {
        let links = std::iter::successors(self.link(trail), |(before, _)| self.link(*before));
        let frames =
            links.flat_map(|(_, run)| std::iter::repeat_n(run.control, run.frames as usize));
        let mut controls: Vec<Control> = frames.collect();
        controls.reverse();
        controls
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.0) as u64
    }
}
