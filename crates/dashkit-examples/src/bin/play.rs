//! One room with the `precision` preset. Frames come at any rate, and `Pacer` makes the ticks.

use std::time::Instant;

use dashkit::math::Aabb;
use dashkit::scene::{Object, Path, Solid};
use dashkit::{Collider, Game, Keys, Layout, Moveset, Outcome, Pacer, Vec3, World};
use dashkit_examples::screen::Screen;
use minifb::Key;

const BINDINGS: [(Key, Keys); 7] = [
    (Key::Left, Keys::LEFT),
    (Key::Right, Keys::RIGHT),
    (Key::Up, Keys::UP),
    (Key::Down, Keys::DOWN),
    (Key::C, Keys::JUMP),
    (Key::X, Keys::DASH),
    (Key::Z, Keys::GRAB),
];

fn room() -> Result<Game, dashkit::Error> {
    let world = World::from_iter([
        Collider::rect([0.0, 0.0], [320.0, 8.0]),
        Collider::rect([0.0, 0.0], [8.0, 400.0]),
        Collider::rect([312.0, 0.0], [320.0, 400.0]),
        Collider::rect([8.0, 8.0], [72.0, 24.0]),
        Collider::rect([152.0, 8.0], [208.0, 32.0]),
        Collider::rect([272.0, 8.0], [312.0, 96.0]),
        Collider::rect([8.0, 120.0], [48.0, 128.0]),
    ]);
    let area = |x, y, width, height| Aabb::new([x, y, -1.0], [x + width, y + height, 1.0]);
    let path =
        Path::Shuttle { offsets: vec![Vec3::X * -72.0], speed: 40.0, wait: 0.5, eased: true };
    let layout = Layout::planar().with([
        Object::Spikes { area: area(72.0, 8.0, 80.0, 3.0), facing: Vec3::Y },
        Object::Spikes { area: area(208.0, 8.0, 64.0, 3.0), facing: Vec3::Y },
        Solid::new(Collider::rect([216.0, 104.0], [248.0, 112.0])).moving(path).into(),
        Object::Refill {
            area: area(88.0, 132.0, 10.0, 10.0),
            charges: None,
            returns_after: Some(2.5),
        },
        Object::Goal { area: area(16.0, 128.0, 8.0, 16.0) },
    ]);
    Game::new(Moveset::preset("precision")?, world, layout, [24.0, 24.0, 0.0])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = room()?;
    let start = game.snapshot();
    let mut screen =
        Screen::open("Reach the yellow flag. Arrows move, C jumps, X dashes, Z climbs", 320.0)?;
    let mut pacer = Pacer::new(game.moveset.real_step());
    let (mut last_frame, mut ticks) = (Instant::now(), 0);
    while screen.is_open() {
        let now = Instant::now();
        pacer.frame((now - last_frame).as_secs_f64(), screen.held(&BINDINGS));
        last_frame = now;
        while let Some(input) = pacer.next_tick(game.state.position()) {
            game.step(input);
            ticks += 1;
            if let Some(outcome) = game.state.outcome() {
                println!(
                    "{} after {ticks} ticks",
                    if outcome == Outcome::Goal { "Won" } else { "Died" }
                );
                game.restore(&start);
                pacer.cut();
                ticks = 0;
            }
        }
        screen.draw_level(&game.world, &game.scene);
        let body = game.moveset.body_of(&game.state).bounds(pacer.blend(game.state.position()));
        screen.fill(body, if game.moveset.dashes(&game.state) > 0 { 0xff8a5c } else { 0x5cb8ff });
        screen.show()?;
    }
    Ok(())
}
