//! A 3D playground: ground from meshes, a platform that the game moves, and Avian's crates.
//!
//! WASD runs, Space jumps twice, Shift dashes and Ctrl slides. Drag the mouse to turn the camera.

use avian3d::prelude::*;
use bevy::color::palettes::tailwind;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use dashkit_bevy::avian::AvianSettings;
use dashkit_bevy::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default()))
        .add_plugins(DashkitPlugin::default().with_avian3d(AvianSettings::default()))
        .add_plugins(DashkitGizmosPlugin)
        .insert_resource(ClearColor(tailwind::SKY_200.into()))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (move_lift, react))
        .add_systems(Update, follow)
        .run();
}

#[derive(Component)]
struct Lift;

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    let mut looks = |mesh: Mesh, colour: Srgba| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::from(colour))))
    };
    let at = Transform::from_xyz;
    commands
        .spawn((DirectionalLight::default(), at(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));

    // Avian's colliders block crates and characters alike.
    let floor = looks(Cuboid::new(40.0, 1.0, 40.0).into(), tailwind::STONE_500);
    commands.spawn((
        RigidBody::Static,
        Collider::cuboid(40.0, 1.0, 40.0),
        floor,
        at(0.0, -0.5, 0.0),
    ));
    for (x, y) in [(0.0, 0.5), (1.2, 0.5), (0.6, 1.5)] {
        let body = (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0), TransformInterpolation);
        commands.spawn((
            body,
            looks(Cuboid::default().into(), tailwind::AMBER_600),
            at(x, y, -4.0),
        ));
    }

    // These need no physics plugin, and block only characters.
    let ramp = looks(Cuboid::new(4.0, 0.4, 10.0).into(), tailwind::SLATE_400);
    commands.spawn((
        SolidMesh,
        ramp,
        at(-6.0, 1.4, -7.0).with_rotation(Quat::from_rotation_x(0.35)),
    ));
    let mound = looks(Sphere::new(5.0).mesh().uv(24, 16), tailwind::GREEN_600);
    commands.spawn((SolidMesh, mound, at(7.0, -3.6, -7.0)));
    let lift = looks(Cuboid::new(4.0, 0.4, 4.0).into(), tailwind::BLUE_500);
    commands.spawn((
        Lift,
        Solid::cuboid(4.0, 0.4, 4.0),
        Interpolated::default(),
        lift,
        at(0.0, 3.0, -14.0),
    ));
    commands.spawn((Zone::cuboid(1.5, 0.3, 1.5).spring(Vec3::Y), at(4.0, 0.15, -1.0)));
    commands.spawn((Zone::cuboid(400.0, 10.0, 400.0).spikes(Vec3::ZERO), at(0.0, -20.0, 0.0)));

    let view = Transform::from_rotation(Quat::from_rotation_x(-0.35));
    let camera = commands.spawn((Camera3d::default(), view)).id();
    let capsule = Mesh::from(Capsule3d::new(0.4, 1.0)).translated_by(Vec3::Y * 0.9);
    commands.spawn((
        Character::from(Moveset::preset("parkour")?),
        Bindings::default().seen_from(camera),
        looks(capsule, tailwind::ROSE_500),
    ));
    Ok(())
}

fn move_lift(time: Res<Time>, mut lift: Single<&mut Transform, With<Lift>>) {
    lift.translation.x = 6.0 * ops::sin(0.5 * time.elapsed_secs());
}

fn react(mut events: MessageReader<MovementEvent>, mut commands: Commands) {
    for MovementEvent { character, event, .. } in events.read() {
        info!("{event:?}");
        if let Happening::Died { .. } = event {
            commands.entity(*character).insert(Respawn);
        }
    }
}

fn follow(
    buttons: Res<ButtonInput<MouseButton>>,
    mouse: Res<AccumulatedMouseMotion>,
    player: Single<(&mut Transform, &Movement)>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Movement>)>,
) {
    let (mut body, movement) = player.into_inner();
    body.scale.y = movement.size().y / movement.moveset.body().height;
    if buttons.pressed(MouseButton::Left) {
        camera.rotate_y(-0.005 * mouse.delta.x);
    }
    camera.translation = body.translation + Vec3::Y * 1.5 + camera.back() * 8.0;
}
