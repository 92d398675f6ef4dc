//! Snapshots as bytes.

use dashkit::scene::{ObjectId, Path, Solid};
use dashkit::{Collider, Game, Keys, Layout, Moveset, Snapshot, Vec3, World};
use dashkit_determinism::runs;
use dashkit_formats::level::Level;
use dashkit_formats::script::Script;

const STORED_MOVESET: &str = include_str!("snapshot-v1/moveset.toml");

fn on_a_platform(moveset: &str) -> Game {
    let path = Path::Shuttle { offsets: vec![Vec3::X * 9.0], speed: 2.0, wait: 0.0, eased: false };
    let deck = Solid::new(Collider::cuboid([-2.0, 0.0, -2.0], [2.0, 1.0, 2.0])).moving(path);
    let world = World::from_iter([Collider::cuboid([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])]);
    let layout = Layout::default().with([deck.into()]);
    Game::new(Moveset::from_toml(moveset).unwrap(), world, layout, [0.0, 1.01, 0.0]).unwrap()
}

/// It has ridden the platform and jumped off, and is three ticks into a dash.
fn in_mid_dash() -> Game {
    let mut game = on_a_platform(STORED_MOVESET);
    for (ticks, keys) in [(30, Keys::empty()), (10, Keys::JUMP), (3, Keys::UP | Keys::DASH)] {
        (0..ticks).for_each(|_| _ = game.step(keys));
    }
    game
}

fn saved(game: &Game) -> Vec<u8> {
    game.snapshot().to_bytes([&game.moveset])
}

fn problem(bytes: &[u8], moveset: &Moveset) -> String {
    Snapshot::from_bytes(bytes, [moveset]).unwrap_err().problem
}

/// Changes one word, and writes the checksum that docs/determinism.md describes.
fn rewritten(bytes: &[u8], index: usize, word: u32) -> Vec<u8> {
    let mut body = bytes[..bytes.len() - 8].to_vec();
    body[index * 4..][..4].copy_from_slice(&word.to_le_bytes());
    let words = body.as_chunks().0.iter().map(|word| u64::from(u32::from_le_bytes(*word)));
    let sum = words.fold(0xcbf2_9ce4_8422_2325, dashkit_determinism::fold);
    [body, sum.to_le_bytes().into()].concat()
}

#[test]
fn a_stored_snapshot_of_version_1_still_opens_and_plays_on() {
    const ADVICE: &str = "Users' snapshots must keep opening: raise Snapshot::VERSION, and convert \
        version 1 in Snapshot::from_bytes.";
    let (mut old, mut new) = (on_a_platform(STORED_MOVESET), in_mid_dash());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/determinism/snapshot-v1/mid-dash.dksn");
    let Ok(bytes) = &std::fs::read(path) else {
        std::fs::write(path, saved(&new)).unwrap();
        panic!("{path} was missing, and has been written by this build");
    };
    assert!(old.restore(&Snapshot::from_bytes(bytes, [&old.moveset]).expect(ADVICE)), "{ADVICE}");
    assert_eq!(old.mode(), "dash", "{ADVICE}");
    let places = |game: &Game| [game.state.position(), game.scene.bounds(ObjectId(0)).unwrap().min];
    for _ in 0..90 {
        for (old, new) in places(&old).into_iter().zip(places(&new)) {
            assert!(old.distance(new) < 0.01, "{old} is not {new}. {ADVICE}");
        }
        assert_eq!(
            (old.mode(), old.moveset.dashes(&old.state)),
            (new.mode(), new.moveset.dashes(&new.state))
        );
        assert_eq!(old.step(Keys::UP).len(), new.step(Keys::UP).len(), "{ADVICE}");
    }
    assert!(old.state.is_grounded());
}

#[test]
fn every_preset_plays_on_exactly_from_its_bytes() {
    for run in runs() {
        let start = Level::from_toml(run.level).unwrap().game(Moveset::preset(run.preset).unwrap());
        let (start, script) = (start.unwrap(), Script::parse(run.preset, run.script).unwrap());
        let (mut straight, mut resumed) = (start.clone(), start.clone());
        for (frame, input) in script.inputs().unwrap().take(1500).enumerate() {
            if frame % 7 == 0 {
                let snapshot = Snapshot::from_bytes(&saved(&resumed), [&start.moveset]).unwrap();
                resumed = start.clone();
                assert!(resumed.restore(&snapshot));
            }
            assert_eq!(straight.step(input), resumed.step(input));
            assert_eq!(straight.snapshot(), resumed.snapshot());
        }
    }
}

#[test]
fn any_flipped_bit_and_any_other_length_is_refused() {
    let game = in_mid_dash();
    let (bytes, damaged) = (saved(&game), "this is not a whole dashkit snapshot");
    for bit in 0..bytes.len() * 8 {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(problem(&bytes, &game.moveset), damaged);
    }
    for length in (0..bytes.len() + 9).filter(|length| *length != bytes.len()) {
        let mut bytes = bytes.clone();
        bytes.resize(length, 0);
        assert_eq!(problem(&bytes, &game.moveset), damaged);
    }
    assert_eq!(problem(&rewritten(&bytes, 4, u32::MAX), &game.moveset), damaged);
}

#[test]
fn a_later_version_is_named() {
    let game = in_mid_dash();
    let later = rewritten(&saved(&game), 1, Snapshot::VERSION + 1);
    assert_eq!(problem(&later, &game.moveset), "this snapshot is of version 2, not 1");
}

#[test]
fn another_moveset_is_refused_but_another_description_is_not() {
    let game = in_mid_dash();
    let tuned = |setting| game.moveset.tuned(&[setting]).unwrap();
    assert_eq!(
        problem(&saved(&game), &tuned("run.speed=7")),
        "this snapshot is of another moveset"
    );
    assert!(Snapshot::from_bytes(&saved(&game), [&tuned("description='mine'")]).is_ok());

    for count in [2, 64, 128] {
        let bytes = Snapshot { states: vec![game.state; count], scene: Vec::new() }
            .to_bytes(std::iter::repeat_n(&game.moveset, count));
        let other = tuned("run.speed=7");
        assert!(Snapshot::from_bytes(&bytes, std::iter::repeat_n(&game.moveset, count)).is_ok());
        assert!(Snapshot::from_bytes(&bytes, std::iter::repeat_n(&other, count)).is_err());
    }
}

/// A peer can send any words at all under a right checksum.
#[test]
fn nonsense_with_a_right_checksum_never_panics() {
    let mut random = fastrand::Rng::with_seed(8);
    for run in runs() {
        let start = Level::from_toml(run.level).unwrap().game(Moveset::preset(run.preset).unwrap());
        let (mut start, script) = (start.unwrap(), Script::parse(run.preset, run.script).unwrap());
        let inputs: Vec<_> = script.inputs().unwrap().take(600).collect();
        for next in inputs.windows(8) {
            start.step(next[0]);
            let mut bytes = saved(&start);
            for _ in 0..random.usize(1..6) {
                let odd = [f32::NAN, f32::INFINITY, -f32::MAX, 1e9].map(f32::to_bits);
                let word = if random.bool() { random.u32(..) } else { odd[random.usize(..4)] };
                bytes = rewritten(&bytes, random.usize(5..bytes.len() / 4 - 2), word);
            }
            let mut game = start.clone();
            assert!(game.restore(&Snapshot::from_bytes(&bytes, [&game.moveset]).unwrap()));
            next.iter().for_each(|input| _ = game.step(input));
        }
    }
}
