use dashkit::ability::{Ability, Ending, Reply, Tick};
use dashkit::{Game, Input, Keys, Moveset, Registry, Vec3};
use dashkit_formats::level::{COURSES, Level};
use dashkit_solve::{Options, Solver};

use crate::scenes::*;

#[test]
fn every_course_gets_a_first_route() {
    for course in COURSES {
        let level = Level::from_toml(course.level).unwrap();
        assert_solved(&game_in(&level, Moveset::preset(course.preset).unwrap()), first(1_000_000));
    }
}

#[test]
fn more_ticks_give_a_faster_route_in_2d_and_3d() {
    let yard = "spawn = [0, 0, 0]\ngoal = [12, 1, -9]
        object = [{ kind = 'solid', box = [-2, -1, -12, 16, 1, 14] }]";
    let yard = game_in(&Level::from_toml(yard).unwrap(), Moveset::preset("parkour").unwrap());
    // Running straight takes 56 frames in the room, and 138 in the yard.
    for (game, fast) in [(room(PIT), 24), (yard, 100)] {
        let route = assert_solved(&game, Options { good_enough: fast, ..budget(2_000_000) });
        assert!(route.clock_frames <= fast, "{}", route.clock_frames);
    }
}

#[test]
fn the_result_does_not_depend_on_threads_or_slices() {
    let (solvable, too_wide) = (room(WIDE_PIT), only(room(WIDE_PIT), &["jump"]));
    for game in [&solvable, &too_wide] {
        let options = |threads| Options { threads, seed: 7, ..budget(500_000) };
        let mut sliced = Solver::new(game, options(1)).unwrap();
        while sliced.advance(1) {
            sliced.best();
        }
        assert_eq!(solve(game, options(3)), sliced.finish());
    }
}

#[test]
fn a_slice_is_short() {
    let mut solver = Solver::new(&room(PIT), budget(500_000)).unwrap();
    let mut before = 0;
    while solver.advance(1000) {
        assert!(solver.ticks() - before < 50_000);
        before = solver.ticks();
    }
}

#[test]
fn a_suggested_route_is_never_made_slower() {
    let game = room(PIT);
    let stick = Input { stick: dashkit::Stick::polar(88.25, 0.9), ..Input::default() };
    let jump = Input { keys: Keys::JUMP, ..stick };
    let given = [vec![stick; 18], vec![jump; 14], vec![stick; 60]].concat();
    let mut solver = Solver::new(&game, budget(300_000)).unwrap();
    assert!(!solver.suggest(vec![stick; 100]) && solver.best().is_none());
    assert!(solver.suggest(given.clone()));
    assert_eq!(clock(&game, &solver.finish().route.unwrap().inputs), clock(&game, &given));
    while solver.advance(u64::MAX) {}
    assert!(
        clock(&game, &solver.finish().route.unwrap().inputs).unwrap()
            < clock(&game, &given).unwrap()
    );
}

/// Whether the goal is still reached with each input change `by` frames early, and late.
fn forgives(game: &Game, inputs: &[Input], by: usize) -> bool {
    (1..inputs.len()).filter(|&at| inputs[at] != inputs[at - 1]).all(|at| {
        let (mut early, mut late) = (inputs.to_vec(), inputs.to_vec());
        early[at.saturating_sub(by)..at].fill(inputs[at]);
        late.iter_mut().skip(at).take(by).for_each(|input| *input = inputs[at - 1]);
        clock(game, &early).is_some() && clock(game, &late).is_some()
    })
}

#[test]
fn a_forgiving_route_survives_every_mistimed_change() {
    for (grid, forgiving) in [(PIT, 4), (WIDE_PIT, 2)] {
        let game = room(grid);
        let route = assert_solved(&game, Options { forgiving, ..budget(1_000_000) });
        assert!((1..=forgiving as usize).all(|by| forgives(&game, &route.inputs, by)));
    }
}

#[test]
fn slack_is_the_most_that_every_change_forgives() {
    let game = room(PIT);
    let [fastest, forgiving] = [0, 4].map(|forgiving| {
        let solution = solve(&game, Options { forgiving, ..budget(1_000_000) });
        let mut inputs = solution.route.unwrap().inputs;
        inputs.extend([inputs[inputs.len() - 1]; 60]);
        let measured = (1..=6).take_while(|by| forgives(&game, &inputs, *by)).count();
        assert_eq!(solution.slack.unwrap().frames as usize, measured);
        measured
    });
    assert!(fastest < 4 && forgiving >= 4, "{fastest} and {forgiving}");
}

#[test]
fn a_route_that_avoids_an_ability_plays_the_same_with_it_unlocked() {
    let shaft =
        room("#....G#\n#..####\n#..####\n#..####\n#..####\n#..####\n#..####\n#S.####\n#######");
    for name in ["dash", "wall_jump", "wall_slide", "jump"] {
        let ability = shaft.moveset.ability(name).unwrap();
        let route = assert_solved(&shaft, Options { without: vec![ability], ..budget(300_000) });
        let mut locked = shaft.clone();
        locked.state.set_locked(ability, true);
        assert_eq!(clock(&locked, &route.inputs), Some(route.clock_frames), "{name}");
    }
}

/// Moves the body three heights ahead, through anything.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Blink {}

impl Ability for Blink {
    type Memory = ();

    fn start(&self, tick: &Tick, (): &()) -> Option<()> {
        tick.fits(reach(tick)).then_some(())
    }

    fn tick(&self, tick: &mut Tick, (): &mut ()) -> Reply {
        tick.pass(reach(tick));
        Reply::End(Ending::Finished)
    }
}

fn reach(tick: &Tick) -> Vec3 {
    tick.state.facing() * tick.body().height * 3.0
}

#[test]
fn a_users_ability_is_found_whatever_its_trigger() {
    for trigger in ["press", "hold", "release", "double_tap", "window"] {
        let text = format!(
            "extends = 'precision'\n[abilities.blink]\nkind = 'blink'\nbutton = 'spare_c'
             trigger = '{trigger}'\nwindow = 0.2\ntap_time = 0.2\ncooldown = 1"
        );
        let moveset =
            Registry::default().with::<Blink>("blink").load("m", &text, &[""; 0]).unwrap();
        let game = room_for(moveset, "###########\n#....#....#\n#S...#...G#\n###########");
        let route = assert_solved(&game, budget(400_000));
        assert!(route.inputs.iter().any(|input| input.keys.contains(Keys::SPARE_C)), "{trigger}");
    }
}

#[test]
fn it_waits_for_a_lift() {
    let level = "spawn = [0, 0, 0]\ngoal = [0, 1, -22]
        object = [
            { kind = 'solid', box = [-2, -1, -2, 4, 1, 4] },
            { kind = 'solid', box = [-2, -1, -24, 4, 1, 4] },
            { kind = 'solid', box = [-1, -1, -20, 2, 1, 3], path = [[0, 0, 15]], speed = 5, wait = 0.5 },
        ]";
    let game = game_in(&Level::from_toml(level).unwrap(), Moveset::preset("parkour").unwrap());
    assert!(assert_solved(&only(game, &[]), first(2_000_000)).frames > 360);
}

#[test]
fn the_way_may_lead_away_from_the_goal() {
    let maze = room(
        "##############################
         #............................#
         #G...........................#
         ##########################...#
         #............................#
         #............................#
         #...##########################
         #............................#
         #............................#
         ##########################...#
         #............................#
         #S...........................#
         ##############################",
    );
    assert_solved(&maze, first(2_000_000));
}
