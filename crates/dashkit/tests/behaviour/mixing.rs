//! Abilities from different presets, and from outside the engine, in one moveset.

#[path = "../../examples/grapple/hook.rs"]
mod hook;

use dashkit::ability::{Ability, Reply, Stages, Tick};
use dashkit::math::Aabb;
use dashkit::moveset::PRESETS;
use dashkit::scene::{Material, Object, Path, Solid};
use dashkit::{Camera, Event, Input, Keys, Layout, MoverKind, Moveset, Registry, Stick, Vec3};
use proptest::prelude::*;

use crate::scenery::{block, enemy, ground, heading};
use crate::seeded;
use crate::stage::{Stage, assert_near};

macro_rules! example {
    ($file:literal) => {
        Stage::of(
            Moveset::from_toml(include_str!(concat!("../../examples/movesets/", $file))).unwrap(),
        )
        .with(ground(-400.0, 400.0))
    };
}

#[test]
fn precision_with_bash_and_launch() {
    let stage = example!("precision-bash.toml");
    let lantern = Object::Target { point: Vec3::new(60.0, 20.0, 0.0), priority: 0 };
    let bashed = stage.clone().object(lantern).play("5BRX 20BU 40");
    assert_eq!((bashed.starts("bash").len(), bashed.starts("bash")), (1, bashed.ends("dash")));
    assert!(bashed.peak() > 50.0);
    assert!(stage.play("20EU 40").peak() > 35.0);
    let plain = Stage::new("precision").with(ground(-400.0, 400.0)).play("5RZ 1RDJ 8R 1RJ");
    assert_eq!(stage.play("5RZ 1RDJ 8R 1RJ").state.velocity, plain.state.velocity);
}

#[test]
fn parkour_with_the_curving_superdash_in_3d() {
    let stage = example!("parkour-superdash.toml");
    let curved = stage.play("5RX 10U");
    assert_near(heading(&curved.state), 40.0, 0.01);
    assert_near(curved.state.velocity.length(), 240.0 * 1.8 / 11.0, 0.01);
    assert_eq!(stage.play("6RX 1RJ").jumps(), [(7, "super")]);
    let mut upward = stage.start();
    upward.camera = Camera::new(0.0, 45.0);
    assert!(upward.play("20UX").state.position().y > 5.0);
}

#[test]
fn acrobat_with_slide() {
    let stage = example!("acrobat-slide.toml").with(block([8.0, 12.0], [0.9, 5.0]));
    assert!(stage.play("90R").state.position().x < 8.0);
    let slid = stage.play("30R 60RZ 5R");
    assert!(slid.state.position().x > 12.5 && !slid.state.is_crouched());
}

#[test]
fn charger_with_the_previewed_dash() {
    let mut play = example!("charger-blink.toml").object(enemy(2.0)).play("1RZ 13");
    let marker = play.log.iter().find_map(|(_, event)| match event {
        Event::Aiming { landing, .. } => Some(*landing),
        _ => None,
    });
    assert_eq!(marker, Some(play.state.position()));
    assert_near(play.state.position().x, 4.0 * 2.0 / 1.8, 0.1);
    assert_eq!(play.play("1X 1 1X 30").state.velocity.x, 12.5);
}

fn hooked(settings: &[&str]) -> Stage {
    let registry = Registry::default().with::<hook::Grapple>("grapple");
    let moveset =
        registry.load("hook", include_str!("../../examples/grapple/moveset.toml"), settings);
    let chasm = Stage::of(moveset.unwrap()).with(ground(-5.0, 2.0)).with(ground(12.0, 40.0));
    chasm.with(block([-5.0, 40.0], [8.0, 9.0]))
}

#[test]
fn a_games_own_ability_works_is_tuned_from_toml_and_rolls_back() {
    let crosses = |settings: &[&str]| hooked(settings).play("15R 70RPa 90R").state.is_grounded();
    assert!(crosses(&[]) && !crosses(&["hook.range=5"]));

    let mut play = hooked(&[]).play("15R 30RPa");
    let (snapshot, mut fresh) = (play.snapshot(), hooked(&[]).start());
    assert!(fresh.restore(&snapshot) && fresh.mode() == "hook");
    assert_eq!(fresh.play("40RPa 20R").hash(), play.play("40RPa 20R").hash());
    assert!(include_str!("../../examples/grapple/hook.rs").lines().count() <= 60);
}

/// The most that a game's own ability is promised: 32 bytes, kept, behind a cooldown.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Greedy {}

impl Ability for Greedy {
    type Memory = [u32; 8];
    const STAGES: Stages = Stages::all();

    fn start(&self, _: &Tick, _: &[u32; 8]) -> Option<[u32; 8]> {
        Some([u32::MAX; 8])
    }

    fn tick(&self, _: &mut Tick, _: &mut [u32; 8]) -> Reply {
        Reply::HandOver
    }
}

#[test]
fn every_preset_has_room_for_bash_launch_and_32_bytes_and_leaves_no_stale_memory() {
    for (preset, _) in PRESETS {
        let text = format!(
            "extends = '{preset}'\n[abilities]\nbash.from = 'acrobat'\nlaunch.from = 'acrobat'\n\
             mine = {{ kind = 'greedy', button = 'spare_a', cooldown = 0.1 }}"
        );
        let moveset = Registry::default().with::<Greedy>("greedy").load("full", &text, &[""; 0]);
        let stage = Stage::of(moveset.unwrap()).with(ground(-99.0, 99.0));
        let used = stage.play("5 1Pa 30");
        assert_eq!(
            (used.starts("mine"), used.state),
            (vec![6], stage.play("36").state),
            "{preset}"
        );
    }
}

/// Each ability of each preset, as `PRESET.NAME`.
fn lenders() -> Vec<String> {
    let abilities = |(preset, _): (&str, &str)| {
        let moveset = Moveset::preset(preset).unwrap();
        let names = moveset.values()["abilities"].as_object().unwrap().keys();
        names.map(|name| format!("{preset}.{name}")).collect::<Vec<_>>()
    };
    PRESETS.into_iter().flat_map(abilities).collect()
}

/// A closed yard with one of everything, sized by the body's height.
fn yard(moveset: Moveset, planar: bool) -> Stage {
    let unit = if moveset.mover() == MoverKind::Pixel { 8.0 } else { moveset.body().height / 1.5 };
    let slab = |x: [f32; 2], y: [f32; 2]| block(x.map(|x| x * unit), y.map(|y| y * unit));
    let at = |x: f32, y: f32| Vec3::new(x, y, 0.0) * unit;
    let around = |x: f32, y: f32| Aabb::around(at(x, y), Vec3::new(0.5, 0.5, 400.0) * unit);
    let shuttle =
        Path::Shuttle { offsets: vec![at(0.0, 3.0)], speed: 2.0 * unit, wait: 0.2, eased: true };
    let mut stage = Stage::of(moveset);
    stage.layout = Layout { planar, floor: -5.0 * unit, ..Layout::default() };
    let walls = [
        ([-14.0, 14.0], [-2.0, 0.0]),
        ([-14.0, 14.0], [12.0, 14.0]),
        ([-14.0, -12.0], [0.0, 12.0]),
        ([12.0, 14.0], [0.0, 12.0]),
    ];
    let ledges = [([-4.0, -3.0], [0.0, 3.0]), ([2.0, 4.0], [1.0, 2.0])];
    (walls.into_iter().chain(ledges).fold(stage, |stage, (x, y)| stage.with(slab(x, y))))
        .with(slab([-2.0, 1.0], [3.5, 4.0]).one_way())
        .object(Solid::new(slab([5.0, 7.0], [0.0, 6.0])).made_of(Material::Dream))
        .object(Solid::new(slab([-2.0, -1.0], [0.0, 2.0])).made_of(Material::Breakable))
        .object(Solid::new(slab([-9.0, -6.0], [2.5, 3.0])).moving(shuttle))
        .object(Object::Target { point: at(1.0, 2.5), priority: 0 })
        .object(Object::Spring { area: around(9.0, 0.0), facing: Vec3::Y })
        .object(Object::Refill {
            area: around(0.0, 5.0),
            charges: Some(2),
            returns_after: Some(1.0),
        })
        .object(Object::Crystal { position: at(1.0, 0.0) })
}

fn held_inputs() -> impl Strategy<Value = Vec<(Input, u8)>> {
    let input = (any::<[u16; 2]>(), 0..16_u32, 0.0..720_f32, -60.0..60_f32).prop_map(
        |(b, way, angle, pitch)| {
            let keys = Keys::from_bits_truncate(u32::from(b[0] & b[1]) | way << 16) - Keys::PAUSE;
            let stick = Stick::polar(angle, if angle < 360.0 { 0.8 } else { 0.0 });
            Input { keys, stick, camera: Camera::new(0.0, pitch) }
        },
    );
    prop::collection::vec((input, 1..10_u8), 150)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    #[test]
    fn every_ability_joins_every_preset_and_runs_soundly(inputs in held_inputs()) {
        for ((preset, _), lender) in PRESETS.into_iter().flat_map(|p| lenders().into_iter().map(move |l| (p, l))) {
            let moveset = Moveset::from_toml(&format!("extends = '{preset}'\nabilities.extra.from = '{lender}'"));
            let moveset = moveset.map_err(|error| TestCaseError::fail(format!("{preset} + {lender}: {error}")))?;
            let rebound = moveset.tuned(&["extra.button=['spare_a', 'spare_b']"]).unwrap();
            for planar in [true, moveset.mover() == MoverKind::Pixel] {
                let mut game = yard(if planar { rebound.clone() } else { moveset.clone() }, planar).start();
                let (start, what) = (game.snapshot(), format!("{preset} + {lender}, planar {planar}"));
                for input in inputs.iter().flat_map(|(input, ticks)| std::iter::repeat_n(input, (*ticks).into())) {
                    let before = game.snapshot();
                    game.step(input);
                    let (state, hash) = (game.state, game.hash());
                    prop_assert!(state.position().is_finite() && state.velocity.is_finite(), "{}", what);
                    prop_assert!(!planar || state.position().z == 0.0, "{} left the plane", what);
                    let height = game.moveset.body().height;
                    let escaped = state.position().x.abs() > 9.0 * height || state.position().y > 9.0 * height;
                    prop_assert!(!escaped || state.position().z.abs() > 399.0, "{} escaped", what);
                    if state.outcome().is_some() {
                        game.restore(&start);
                        continue;
                    }
                    let body = game.moveset.body_of(&state);
                    let walls = dashkit::movers::Body { layers: dashkit::world::Layers::STATIC, ..body };
                    let stuck = dashkit::with_mover(&game.moveset, &*game.world, &game.scene, |mover| mover.overlap(&walls, state.feet()));
                    let dreaming = game.moveset.engaged::<dashkit::abilities::DreamDash>(&state).is_some();
                    prop_assert!(stuck.is_none() || dreaming, "{} is in a wall at {} in {}", what, state.position(), game.mode());
                    game.restore(&before);
                    game.step(input);
                    prop_assert_eq!(game.hash(), hash, "{} has hidden state", what);
                }
            }
        }
    }
}
