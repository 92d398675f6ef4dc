//! What pictures hold, and that their size is bounded.

use dashkit::Moveset;
use dashkit::math::Aabb;
use dashkit_formats::level::{Level, Stage};
use dashkit_formats::picture::{Picture, Track};
use dashkit_formats::play;
use dashkit_formats::script::Script;

const ROOM: &str = "spawn = [20, 40]\ngrid = '''\n#..............#\n#..............#\n#..............#\n\
                    #..............#\n#..............#\n################'''";

fn run(inputs: &str) -> (Stage, Track) {
    let moveset = Moveset::preset("precision").unwrap();
    let stage = Level::from_toml(ROOM).unwrap().stage(&moveset).unwrap();
    let mut game = stage.game(moveset).unwrap();
    let mut track = Track::new(&game);
    play::watch(&stage, &mut game, &Script::inline(inputs).unwrap(), |frame| track.record(frame))
        .unwrap();
    (stage, track)
}

fn has_text(svg: &str, text: &str) -> bool {
    svg.contains(&format!(">{text}</text>"))
}

#[test]
fn the_legend_lists_what_was_drawn_and_nothing_else() {
    let (stage, track) = run("6RX 10RJ 20");
    let svg = Picture::new(&stage).track(&track).svg();
    for text in ["normal", "dash", "ability starts", "jump", "super", "start", "solid"] {
        assert!(has_text(&svg, text), "{text}");
    }
    assert!(!has_text(&svg, "climb") && !has_text(&svg, "spikes"));
    let alone = Picture::new(&stage).svg();
    assert!(has_text(&alone, "spawn") && !has_text(&alone, "normal"));
}

#[test]
fn regions_and_other_tracks_are_named() {
    let (stage, track) = run("20R");
    let cell = Aabb::new([8.0, -40.0, 0.0], [16.0, -32.0, 0.0]);
    let svg = Picture::new(&stage).region("on foot", [cell]).other_track("before", &track).svg();
    assert!(has_text(&svg, "on foot") && has_text(&svg, "before"));
}

#[test]
fn ordered_regions_run_from_one_end_of_the_scale_to_the_other() {
    let (stage, _) = run("1");
    let svg = Picture::new(&stage).region("soon", []).region("late", []).ordered().svg();
    assert!(svg.contains("#ffe066") && svg.contains("#7a3fd1"));
}

#[test]
fn users_text_stays_text() {
    let svg = Picture::new(&run("1").0).title("<script>&\0").svg();
    assert!(has_text(&svg, "&lt;script&gt;&amp; "));
}

#[test]
fn a_long_run_gives_a_small_file() {
    let (stage, track) = run("Repeat,2000 13RJ 7RUX 9L 17LJ 5LX 11R EndRepeat");
    let svg = Picture::new(&stage).track(&track).svg();
    assert!(svg.len() < 500_000, "{}", svg.len());
    assert!(svg.contains("only the first events are marked"));
}

#[test]
fn a_3d_level_is_shown_from_two_sides() {
    let level = Level::from_toml(
        "spawn = [0, 0, 0]\n[[object]]\nkind = 'solid'\nbox = [-5, -1, -5, 10, 1, 10]",
    )
    .unwrap();
    let svg = Picture::new(&level.drawing()).svg();
    assert!(has_text(&svg, "from above (x, z)") && has_text(&svg, "from the side (x, y)"));
}
