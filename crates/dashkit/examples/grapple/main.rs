//! Adds an ability from outside the engine, and swings over a chasm with it.

mod hook;

use dashkit::{Collider, Error, Game, Keys, Layout, Registry, World};

fn main() -> Result<(), Error> {
    let registry = Registry::default().with::<hook::Grapple>("grapple");
    let moveset =
        registry.load("moveset.toml", include_str!("moveset.toml"), &["hook.swing=10"])?;
    let world = World::from_iter([
        Collider::cuboid([-5.0, -1.0, -5.0], [2.0, 0.0, 5.0]),
        Collider::cuboid([12.0, -1.0, -5.0], [40.0, 0.0, 5.0]),
        Collider::cuboid([-5.0, 8.0, -5.0], [40.0, 9.0, 5.0]),
    ]);
    let mut game = Game::new(moveset, world, Layout::default(), [0.0; 3])?;
    for (ticks, keys) in [(15, Keys::RIGHT), (70, Keys::RIGHT | Keys::SPARE_A), (90, Keys::RIGHT)] {
        for _ in 0..ticks {
            game.step(keys);
        }
        println!("{:>6} at {:.1}", game.mode(), game.state.position());
    }
    Ok(())
}
