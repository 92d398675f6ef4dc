//! Plays levels with dashkit's own tick: the fastest route, skips, and where a character can get.
//!
//! ```
//! use dashkit::scene::Object;
//! use dashkit::{Collider, Game, Layout, Moveset, Outcome, World};
//! use dashkit_solve::{Options, Solver};
//!
//! let world = World::from_iter([Collider::rect([0.0, -8.0], [200.0, 0.0])]);
//! let layout = Layout::planar().with([Object::GoalPoint { point: [180.0, 20.0, 0.0].into() }]);
//! let mut game = Game::new(Moveset::preset("precision")?, world, layout, [20.0, 0.0, 0.0])?;
//!
//! let mut solver = Solver::new(&game, Options { ticks: Some(500_000), ..Options::default() })?;
//! while solver.advance(20_000) {
//!     // Draw `solver.best()`, or look at a clock.
//! }
//! for input in solver.finish().route.unwrap().inputs {
//!     game.step(input);
//! }
//! assert_eq!(game.state.outcome(), Some(Outcome::Goal));
//! # Ok::<(), dashkit::Error>(())
//! ```
//!
//! Nothing here reads a clock: work is counted in ticks and done in slices. A result depends on
//! the [`Options`] and on how many ticks were spent, and not on the threads or the slices.
#![forbid(unsafe_code)]

mod controls;
mod field;
mod improve;
mod merge;
mod options;
mod problem;
mod reach;
mod route;
mod seek;
mod solver;
mod store;
mod workers;

pub use options::Options;
pub use reach::{AbilitySet, Means, Place, Reach, Requirements};
pub use route::{Route, Slack};
pub use seek::Resolution;
pub use solver::{Approach, Solution, Solver, Verdict};
