//! What a caller can choose about a search.

use dashkit::AbilityId;

/// How to search.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Another seed gives another search.
    pub seed: u64,
    /// The ticks to spend. Without a limit, the caller decides when to stop.
    pub ticks: Option<u64>,
    /// Stop at a route of at most this many clock frames. `u32::MAX` stops at any route.
    pub good_enough: u32,
    /// A route must still work when any one input change is this many frames early or late.
    pub forgiving: u32,
    /// Abilities that a route must avoid. It then plays the same whether or not they are locked.
    /// To take an ability away altogether, lock it in the game's state instead.
    pub without: Vec<AbilityId>,
    /// Threads to use, or 0 for every core. In a browser there is one.
    pub threads: usize,
    /// Searches for a faster route that run side by side. Threads beyond this number are idle.
    /// Unlike `threads`, it changes the result.
    pub lanes: usize,
    /// Bytes that the search may hold.
    pub memory: u64,
}

impl Options {
    /// The greatest [`Options::forgiving`].
    pub const MOST_FORGIVING: u32 = 30;
    /// The least [`Options::memory`].
    pub const LEAST_MEMORY: u64 = 32_000_000;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 0,
            ticks: None,
            good_enough: 0,
            forgiving: 0,
            without: Vec::new(),
            threads: 0,
            lanes: 8,
            memory: 2_000_000_000,
        }
    }
}
