//! Levels to search, and ways to run a search to its end.

use dashkit::{Game, Input, Moveset, Outcome};
use dashkit_formats::level::Level;
use dashkit_solve::{Options, Solution, Solver};

/// A pit of spikes that a jump clears.
pub const PIT: &str = "
    #..............#
    #..............#
    #..............#
    #..............#
    #.S..........G.#
    ######^^^#######
    ################";

/// A pit that takes a dash, or a great deal of skill.
pub const WIDE_PIT: &str = "
    ..................
    ..................
    ..................
    ..................
    ..S.............G.
    #####^^^^^^^^^^###
    ##################";

pub fn game_in(level: &Level, moveset: Moveset) -> Game {
    level.stage(&moveset).unwrap().game(moveset).unwrap()
}

pub fn room_for(moveset: Moveset, grid: &str) -> Game {
    game_in(&Level::from_toml(&format!("tile = 8\ngrid = '''{grid}'''")).unwrap(), moveset)
}

pub fn room(grid: &str) -> Game {
    room_for(Moveset::preset("precision").unwrap(), grid)
}

/// The game with only some abilities unlocked.
pub fn only(mut game: Game, names: &[&str]) -> Game {
    for (id, name) in game.moveset.clone().abilities() {
        game.state.set_locked(id, !names.contains(&name));
    }
    game
}

pub fn budget(ticks: u64) -> Options {
    Options { ticks: Some(ticks), threads: 1, ..Options::default() }
}

/// Stops at any route.
pub fn first(ticks: u64) -> Options {
    Options { good_enough: u32::MAX, ..budget(ticks) }
}

pub fn solve(game: &Game, options: Options) -> Solution {
    let mut solver = Solver::new(game, options).unwrap();
    while solver.advance(u64::MAX) {}
    solver.finish()
}

/// The clock frames in which some inputs reach the goal, if they do.
pub fn clock(game: &Game, inputs: &[Input]) -> Option<u32> {
    let (mut game, mut clock) = (game.clone(), 0);
    let outcome = inputs.iter().find_map(|input| {
        game.step(input);
        clock += u32::from(!game.state.was_frozen());
        game.state.outcome()
    });
    (outcome == Some(Outcome::Goal)).then_some(clock)
}

/// Checks that a search finds a route, and that it plays as it is said to.
#[track_caller]
pub fn assert_solved(game: &Game, options: Options) -> dashkit_solve::Route {
    let solution = solve(game, options);
    let route = solution.route.unwrap_or_else(|| panic!("{:?}", solution.verdict));
    assert_eq!(clock(game, &route.inputs), Some(route.clock_frames));
    route
}
