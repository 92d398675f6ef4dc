//! A first character. Arrows run, Space jumps, X dashes and G climbs.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use dashkit_bevy::prelude::*;

fn main() {
    let plugins = (DefaultPlugins, DashkitPlugin::default());
    App::new().add_plugins(plugins).add_systems(Startup, setup).run();
}

fn setup(mut commands: Commands) -> Result {
    commands.spawn((Camera2d, Transform::from_xyz(0.0, 60.0, 0.0).with_scale(Vec3::splat(0.25))));
    for (x, y, width, height) in [(0.0, -8.0, 960.0, 16.0), (64.0, 24.0, 32.0, 48.0)] {
        let sprite = Sprite::from_color(Color::WHITE, Vec2::new(width, height));
        commands.spawn((Solid::rect(width, height), sprite, Transform::from_xyz(x, y, 0.0)));
    }
    commands.spawn((
        Character::from(Moveset::preset("precision")?),
        Bindings::default(),
        Sprite::from_color(Color::srgb(1.0, 0.3, 0.3), Vec2::new(8.0, 11.0)),
        Anchor::BOTTOM_CENTER,
    ));
    Ok(())
}
