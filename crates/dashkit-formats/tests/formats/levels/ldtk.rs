use dashkit::Vec3;

use super::probe::*;

#[test]
fn the_levels_of_a_world_are_rooms() {
    let level = read("keep.ldtk", KEEP).unwrap();
    assert_eq!(
        level.spawns().collect::<Vec<_>>(),
        [[4.0, 16.0, 0.0]],
        "an enemy's spawn is not ours"
    );
    assert_eq!(
        (level.rooms()[1].name.as_str(), level.rooms()[1].rect),
        ("Yard", [32.0, -8.0, 16.0, 32.0])
    );
    assert!(is_solid(&level, 4.0, 20.0) && is_solid(&level, 44.0, 20.0));
    assert!(!is_solid(&level, 20.0, 12.0), "the ladder");
    assert_eq!(one_ways(&level), [[24.0, 0.0, 8.0, 5.0]]);
    assert_eq!(spikes(&level), [([40.0, 8.0, 8.0, 8.0], Vec3::ZERO)]);
    assert_eq!(read_with("keep.ldtk", KEEP, &in_room("yard")).unwrap().spawn(), None);
}

#[test]
fn levels_in_a_row_are_read_one_at_a_time() {
    let level =
        read_with("a.ldtk", KEEP.replace("GridVania", "LinearHorizontal"), &in_room("Yard"))
            .unwrap();
    assert_eq!(
        level.rooms().iter().map(|room| room.rect).collect::<Vec<_>>(),
        [[0.0, 0.0, 16.0, 32.0]]
    );
    assert!(level.report().passed_over.iter().any(|found| found.what == "level `Gate`"));
}

#[test]
fn a_nameless_value_is_solid_with_a_warning_until_it_is_mapped() {
    let nameless = KEEP.replace("\"ladder\"", "null");
    let level = read("a.ldtk", nameless.clone()).unwrap();
    assert!(
        is_solid(&level, 20.0, 12.0) && level.report().warnings[0].contains("took `Collisions:2`")
    );
    let mapped =
        import("a.ldtk", nameless, "[mapping]\n'Collisions:2' = 'ignore'\n'rank = 2' = 'goal'")
            .unwrap();
    assert!(!is_solid(&mapped, 20.0, 12.0) && mapped.has_goal());
    assert_eq!(mapped.report().warnings, [""; 0]);
}

#[test]
fn damage_is_refused() {
    assert_refused(
        read("a.ldtk", KEEP.replace("\"pxWid\": 16", "\"pxWid\": x")),
        Some(21),
        "expected value",
    );
    assert_refused(read("a.ldtk", KEEP.replace("0,0,2,3,", "0,")), None, "does not have 12");
}
