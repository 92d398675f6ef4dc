//! Small generated rooms, and a plain exhaustive search of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use dashkit::{Game, Input, Keys, Moveset, Outcome};
use dashkit_formats::level::Level;
use fastrand::Rng;

/// The longest route that is looked for, in clock frames.
const HORIZON: u32 = 90;

/// A room of 10 by 7 tiles with blocks and spikes. In every other one only jumps are unlocked, so
/// that the solver has no move that the exhaustive search lacks.
pub fn generate(seed: u64) -> Game {
    let mut rng = Rng::with_seed(seed);
    let mut rows = [['#'; 10]; 7];
    for cell in rows[1..6].iter_mut().flat_map(|row| &mut row[1..9]) {
        *cell = if rng.u32(..7) == 0 { '#' } else { '.' };
    }
    for _ in 0..rng.u32(..3) {
        rows[5][rng.u32(3..8) as usize] = '^';
    }
    (rows[4][1], rows[5][1]) = ('.', 'S');
    rows[rng.u32(1..6) as usize][rng.u32(6..9) as usize] = 'G';
    let grid = rows.map(String::from_iter).join("\n");
    let moveset = Moveset::preset("precision").unwrap();
    let stage = Level::from_toml(&format!("tile = 8\ngrid = '''\n{grid}'''"))
        .unwrap()
        .stage(&moveset)
        .unwrap();
    let mut game = stage.game(moveset.clone()).unwrap();
    for (id, name) in moveset.abilities().filter(|_| seed.is_multiple_of(2)) {
        game.state.set_locked(id, !matches!(name, "jump" | "wall_jump" | "wall_slide"));
    }
    game
}

/// The least clock frames with a few inputs, each held for `hold` frames. States are merged only
/// if they agree to the pixel, to 10 px/s and in everything else. It gives up past `most_states`.
pub fn fastest(start: &Game, hold: u32, most_states: usize) -> Option<u32> {
    let (left, right, up, jump, dash) = (Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::JUMP, Keys::DASH);
    let mut inputs = vec![right, left, right | jump, left | jump];
    if start.moveset.ability("dash").is_some_and(|id| !start.state.is_locked(id)) {
        inputs.extend([right | dash, right | up | dash, up | dash]);
    }
    let (mut game, mut states, mut seen) = (start.clone(), vec![start.state], HashSet::new());
    let (mut queue, mut best) = (BinaryHeap::from([Reverse((0, 0))]), HORIZON + 1);
    while let Some(Reverse((began, index))) =
        queue.pop().filter(|Reverse((clock, _))| *clock < best)
    {
        let state = states[index];
        let motion = [state.feet(), (state.velocity / 10.0).round()].map(|v| v.as_ivec3());
        if !seen.insert((motion, state.situation().hash())) {
            continue;
        }
        if seen.len() > most_states {
            return None;
        }
        for keys in &inputs {
            game.state = state;
            let mut clock = began;
            let outcome = (0..hold).find_map(|_| {
                game.step(Input::from(*keys));
                clock += u32::from(!game.state.was_frozen());
                game.state.outcome()
            });
            match outcome {
                Some(Outcome::Goal) => best = best.min(clock),
                Some(Outcome::Died) => {}
                None => {
                    queue.push(Reverse((clock, states.len())));
                    states.push(game.state);
                }
            }
        }
    }
    (best <= HORIZON).then_some(best)
}
