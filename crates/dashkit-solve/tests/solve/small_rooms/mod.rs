mod oracle;

use dashkit_solve::Options;

use crate::scenes::{assert_solved, budget};

#[test]
fn fifty_rooms_are_solved_no_slower_than_by_an_exhaustive_search() {
    let mut solvable = 0;
    for seed in 0..50 {
        let game = oracle::generate(seed);
        let Some(fastest) = oracle::fastest(&game, 6, 6000) else { continue };
        let route = assert_solved(&game, Options { good_enough: fastest, ..budget(4_000_000) });
        assert!(route.clock_frames <= fastest, "room {seed}: {} > {fastest}", route.clock_frames);
        solvable += 1;
    }
    println!("{solvable} rooms");
    assert!(solvable >= 20, "{solvable}");
}
