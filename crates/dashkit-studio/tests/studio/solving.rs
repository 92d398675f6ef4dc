use dashkit::Outcome;
use eframe::egui::vec2;

use crate::desk::{Desk, HALL, hash_of_run};

#[test]
fn a_route_to_the_goal_appears_and_plays() {
    let mut desk = Desk::new(&[HALL], None, 10.0);
    desk.click("Solve");
    desk.click("Find a route");
    desk.wait_for("Fastest route");
    desk.wait_for("Level: Goal in");
    let script = desk.studio().script();
    desk.studio().seek(usize::MAX);
    assert_eq!(desk.hash(), hash_of_run(desk.path(HALL.0), "precision", &script));
}

#[test]
fn a_route_goes_to_the_point_that_is_clicked() {
    let mut desk = Desk::new(&[HALL], None, 10.0);
    desk.click("Solve");
    desk.click("Place the goal");
    let middle = desk.find("Level: Move to start").rect().center() + vec2(0.0, 20.0);
    desk.press_mouse(middle, true);
    desk.press_mouse(middle, false);
    desk.wait_for("Level: Goal in");
    desk.studio().seek(usize::MAX);
    assert_eq!(desk.studio().game().state.outcome(), Some(Outcome::Goal));
    assert!((100.0..130.0).contains(&desk.position().x), "{}", desk.position());
}

#[test]
fn the_reach_map_says_what_the_goal_needs() {
    let mut desk = Desk::with(&[HALL]);
    desk.click("Solve");
    desk.click("Map where the character can get to");
    desk.wait_for("places reached");
    desk.wait_for("The goal can be reached with");
}
