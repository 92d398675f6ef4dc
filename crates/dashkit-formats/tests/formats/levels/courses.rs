use dashkit::moveset::PRESETS;
use dashkit::{Moveset, Outcome};
use dashkit_formats::level::{COURSES, Course, Level, Options};
use dashkit_formats::script::Script;

use super::probe::*;

fn finishes(course: &Course, settings: &[&str]) -> bool {
    let level = Level::open(course.name, &Options::default()).unwrap();
    assert_eq!((level.preset(), level.report().warnings.len()), (Some(course.preset), 0));
    let moveset = Moveset::preset(course.preset).unwrap().tuned(settings).unwrap();
    outcome(&level, moveset, &Script::parse(course.name, course.script).unwrap())
        == Some(Outcome::Goal)
}

#[test]
fn every_preset_has_a_course_that_its_script_finishes() {
    for (preset, _) in PRESETS {
        assert!(finishes(Course::named(preset).unwrap(), &[]), "{preset}");
    }
    assert_eq!(COURSES.len(), PRESETS.len());
}

#[test]
fn no_script_finishes_without_one_of_its_abilities() {
    for (name, abilities) in [
        ("precision", &["dash", "climb", "dream"][..]),
        ("superdash", &["dash"]),
        ("acrobat", &["dash", "double_jump", "bash", "launch"]),
        ("brawler", &["dash"]),
        ("charger", &["dash"]),
        ("parkour", &["dash", "double_jump"]),
    ] {
        for ability in abilities {
            let locked = format!("abilities.{ability}.locked=true");
            assert!(
                !finishes(Course::named(name).unwrap(), &[&locked]),
                "{name} without {ability}"
            );
        }
    }
    for (name, settings) in [
        ("superdash", &["dash.turn_rate=0"][..]),
        ("charger", &["dash.upgraded=false"]),
        ("parkour", &["slide.locked=true", "crouch.locked=true"]),
    ] {
        assert!(!finishes(Course::named(name).unwrap(), settings), "{name} with {settings:?}");
    }
}
