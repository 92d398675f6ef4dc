use dashkit::{Keys, Moveset};
use dashkit_formats::level::Level;
use dashkit_solve::{Options, Solver, Verdict};

use crate::scenes::*;

const SEALED: &str = "#########\n#...#...#\n#.S.#.G.#\n#########";

#[test]
fn a_sealed_goal_is_proved_out_of_reach_on_both_movers() {
    for preset in ["precision", "acrobat"] {
        let solution = solve(&room_for(Moveset::preset(preset).unwrap(), SEALED), budget(200_000));
        assert_eq!((solution.verdict, solution.route), (Verdict::WalledOff, None), "{preset}");
    }
    // The wall stops the middle of the feet at 28, and the body meets the goal from 44 on.
    let nearest = solve(&room(SEALED), budget(200_000)).nearest.unwrap();
    assert!((15.0..=16.5).contains(&nearest.distance), "{}", nearest.distance);
}

#[test]
fn a_closed_box_in_3d_is_sealed_and_one_with_no_lid_is_not() {
    let walls = "{ kind = 'solid', box = [-3, -1, -3, 9, 1, 6] },
        { kind = 'solid', box = [-1.1, 0, -1, 0.1, 9, 2] }, { kind = 'solid', box = [1, 0, -1, 0.1, 9, 2] },
        { kind = 'solid', box = [-1, 0, -1.1, 2, 9, 0.1] }, { kind = 'solid', box = [-1, 0, 1, 2, 9, 0.1] }";
    for (lid, sealed) in [("{ kind = 'solid', box = [-1, 9, -1, 2, 0.01, 2] }", true), ("", false)]
    {
        let level = format!("spawn = [0, 0, 0]\ngoal = [5, 0, 0]\nobject = [{walls}, {lid}]");
        let game = game_in(&Level::from_toml(&level).unwrap(), Moveset::preset("brawler").unwrap());
        assert_eq!(solve(&game, budget(40_000)).verdict == Verdict::WalledOff, sealed);
    }
}

#[test]
fn a_wall_that_some_move_passes_proves_nothing() {
    for kind in ["breakable", "dream_block", "one_way"] {
        let level = format!(
            "tile = 8\nlegend = {{ D = '{kind}' }}\ngrid = '''{}'''",
            SEALED.replace(".#.", ".D.")
        );
        let game =
            game_in(&Level::from_toml(&level).unwrap(), Moveset::preset("precision").unwrap());
        assert_solved(&game, first(500_000));
        assert_ne!(solve(&only(game, &[]), budget(100_000)).verdict, Verdict::WalledOff, "{kind}");
    }
}

#[test]
fn a_ledge_that_is_too_high_is_exhausted_at_a_stated_resolution() {
    let game =
        only(room("#....G#\n#..####\n#..####\n#..####\n#..####\n#S.####\n#######"), &["jump"]);
    let solution = solve(&game, budget(1_500_000));
    let Verdict::Exhausted(resolution) = solution.verdict else { panic!("{:?}", solution.verdict) };
    assert!(resolution.position <= 2.75 && resolution.velocity <= 45.0 && resolution.states > 100);
    // A full jump rises 26.75 from the floor at -48.
    let highest = solution.nearest.unwrap().route.path.last().unwrap().y;
    assert!((-24.0..-21.0).contains(&highest), "{highest}");
}

#[test]
fn a_small_budget_establishes_nothing() {
    let solution = solve(&only(room(WIDE_PIT), &["jump"]), budget(20_000));
    assert_eq!((solution.verdict, solution.route), (Verdict::OutOfBudget, None));
    assert!(solution.nearest.unwrap().distance > 0.0);
}

#[test]
fn a_planted_skip_is_found() {
    // The ledge is 40 up, and a jump rises 26.75.
    let ledge = "#.....G#\n#...####\n#...####\n#...####\n#...####\n#S..####\n########";
    let game = |grid: &str| only(room(grid), &["jump", "dash"]);
    let without_dash = |game: &dashkit::Game| {
        let without = vec![game.moveset.ability("dash").unwrap()];
        solve(game, Options { without, ..first(600_000) }).route
    };
    assert_solved(&game(ledge), first(600_000));
    assert!(without_dash(&game(ledge)).is_none());
    let with_a_step = game(&ledge.replace("#...####\n#S", "#..#####\n#S"));
    let skip = without_dash(&with_a_step).unwrap();
    let dashes = Keys::DASH | Keys::DASH_2 | Keys::CROUCH_DASH | Keys::CROUCH_DASH_2;
    assert!(skip.inputs.iter().all(|input| !input.keys.intersects(dashes)));
    assert!(clock(&with_a_step, &skip.inputs).is_some());
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let refusal = |game, options| Solver::new(game, options).err().unwrap().problem;
    let (pit, goalless, mut paused) = (room(PIT), room(&PIT.replace('G', ".")), room(PIT));
    paused.state.set_paused(true);
    assert!(refusal(&goalless, budget(1)).contains("no goal"));
    assert!(refusal(&paused, budget(1)).contains("paused"));
    assert!(refusal(&pit, Options { forgiving: 31, ..budget(1) }).contains("forgiving"));
    assert!(refusal(&pit, Options { memory: 1000, ..budget(1) }).contains("memory"));
}

#[test]
fn a_start_at_the_goal_takes_one_frame() {
    let level = Level::from_toml(&format!(
        "tile = 8\ngoal = [20, 36]\ngrid = '''{}'''",
        PIT.replace('G', ".")
    ))
    .unwrap();
    let game = game_in(&level, Moveset::preset("precision").unwrap());
    assert_eq!(assert_solved(&game, Options::default()).frames, 1);
}
