//! A 2D game from a level file and a moveset file, both reloaded as they are saved.
//!
//! Arrows run, Space jumps, X dashes, B bashes off a lantern or a shot, and E launches.
//! Tab shows what the engine sees.

use bevy::camera::ScalingMode;
use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use dashkit::scene::Object;
use dashkit_bevy::convert::to_bevy;
use dashkit_bevy::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DashkitPlugin::default(), DashkitGizmosPlugin))
        .insert_resource(ClearColor(tailwind::SLATE_900.into()))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (fire, fly, react))
        .add_systems(Update, (dress_level, toggle_gizmos))
        .run();
}

#[derive(Component)]
struct Coin;

#[derive(Component)]
struct Shot {
    velocity: Vec3,
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 34.0, min_height: 17.0 };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::from(projection), Transform::from_xyz(17.0, -8.5, 0.0)));

    commands.insert_resource(CurrentLevel::from(assets.load("cave.level.toml")));
    commands.spawn((
        Character::from(assets.load("hero.moveset.toml")),
        AtSpawn,
        Bindings::default(),
        Sprite::from_color(tailwind::SKY_300, Vec2::new(0.7, 1.2)),
        Anchor::BOTTOM_CENTER,
        Transform::from_xyz(0.0, 0.0, 1.0),
    ));
    for (x, y) in [(6.0, -15.3), (6.0, -8.2), (11.0, -12.2), (31.5, -11.0)] {
        let sprite = Sprite::from_color(tailwind::AMBER_300, Vec2::splat(0.5));
        commands.spawn((Coin, Zone::rect(0.5, 0.5), sprite, Transform::from_xyz(x, y, 0.0)));
    }
}

fn dress_level(
    parts: Query<(Entity, &LevelPart), Added<LevelPart>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    for (entity, part) in &parts {
        let colour = match part.object {
            None => tailwind::SLATE_600,
            Some(Object::Spikes { .. }) => tailwind::RED_500,
            Some(Object::Goal { .. }) => tailwind::GREEN_400,
            Some(Object::Target { .. }) => tailwind::ORANGE_300,
            Some(_) => tailwind::SLATE_400,
        };
        let mesh = meshes.add(part.mesh().unwrap_or_else(|| Circle::new(0.3).into()));
        commands
            .entity(entity)
            .insert((Mesh2d(mesh), MeshMaterial2d(materials.add(Color::from(colour)))));
    }
}

fn fire(mut ticks: Local<u32>, mut commands: Commands) {
    if ticks.is_multiple_of(180) {
        commands.spawn((
            Shot { velocity: Vec3::NEG_X * 4.0 },
            BashTarget { priority: 1 },
            Interpolated::default(),
            Sprite::from_color(tailwind::FUCHSIA_400, Vec2::splat(0.4)),
            Transform::from_xyz(32.5, -10.0, 0.0),
        ));
    }
    *ticks += 1;
}

fn fly(time: Res<Time>, mut shots: Query<(Entity, &Shot, &mut Transform)>, mut commands: Commands) {
    for (entity, shot, mut transform) in &mut shots {
        transform.translation += shot.velocity * time.delta_secs();
        if !Rect::new(1.0, -16.0, 33.0, -1.0).contains(transform.translation.xy()) {
            commands.entity(entity).despawn();
        }
    }
}

fn react(
    mut events: MessageReader<MovementEvent>,
    mut shots: Query<&mut Shot>,
    coins: Query<(), With<Coin>>,
    mut commands: Commands,
) {
    for &MovementEvent { character, event, other } in events.read() {
        info!("{event:?}");
        match (event, other) {
            (Happening::Entered { .. }, Some(coin)) if coins.contains(coin) => {
                commands.entity(coin).despawn();
            }
            (Happening::Bashed { direction, .. }, Some(target)) => {
                if let Ok(mut shot) = shots.get_mut(target) {
                    shot.velocity = to_bevy(direction) * 16.0;
                }
            }
            (Happening::Died { .. } | Happening::ReachedGoal, _) => {
                commands.entity(character).insert(Respawn);
            }
            _ => {}
        }
    }
}

fn toggle_gizmos(
    keys: Res<ButtonInput<KeyCode>>,
    mut store: ResMut<GizmoConfigStore>,
    mut shown: Local<bool>,
) {
    *shown ^= keys.just_pressed(KeyCode::Tab);
    store.config_mut::<DashkitGizmos>().0.enabled = *shown;
}
