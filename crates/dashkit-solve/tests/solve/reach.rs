use dashkit::Game;
use dashkit_solve::{Means, Options, Reach};

use crate::scenes::*;

fn explore(game: &Game, options: Options) -> Reach {
    let mut reach = Reach::new(game, options).unwrap();
    while reach.advance(100_000) {}
    reach
}

#[test]
fn each_ability_adds_what_only_it_reaches() {
    let game = only(
        room(&format!("{}{}", "............\n".repeat(14), ".....S......\n############")),
        &["jump", "dash", "carry"],
    );
    let reach = explore(&game, budget(600_000));
    let (places, floor) = (reach.places(), game.state.position().y);
    let highest = |means: Means| {
        let heights = places
            .iter()
            .filter(|place| place.means == means)
            .map(|place| place.position.y - floor);
        heights.max_by(f32::total_cmp)
    };
    let with = |name| Means::AnyOf(vec![game.moveset.ability(name).unwrap()]);
    // A jump rises 26.75, and a dash from its top 49.5 more.
    assert!((highest(Means::Plain).unwrap() - 26.75).abs() < reach.cell());
    assert!((highest(with("dash")).unwrap() - 76.25).abs() < reach.cell() * 1.5);
    assert_eq!((highest(with("carry")), reach.requirements()), (None, None));
    for place in &places {
        let far = (place.position - game.state.position()).abs().max_element() - reach.cell();
        assert!(far <= place.clock_frames as f32 * 8.0, "{place:?}");
    }
}

#[test]
fn the_smallest_sets_are_the_ways_up_a_shaft() {
    let shaft = room("#....G#\n#..####\n#..####\n#..####\n#..####\n#..####\n#S.####\n#######");
    let game = only(shaft, &["jump", "dash", "climb", "wall_jump"]);
    let found = explore(&game, budget(2_500_000)).requirements().unwrap();
    let names = |set: &dashkit_solve::AbilitySet| {
        Vec::from_iter(set.abilities.iter().map(|id| game.moveset.name_of(*id)))
    };
    assert_eq!(
        Vec::from_iter(found.smallest.iter().map(names)),
        [vec!["climb"], vec!["dash"], vec!["jump", "wall_jump"]]
    );
    assert!(found.ticks_each > 0);
    for set in &found.smallest {
        assert!(clock(&only(game.clone(), &names(set)), &set.route.inputs).is_some());
    }
}

#[test]
fn the_map_does_not_depend_on_threads() {
    let [one, three] =
        [1, 3].map(|threads| explore(&room(PIT), Options { threads, ..budget(200_000) }));
    assert_eq!((one.places(), one.requirements()), (three.places(), three.requirements()));
}
