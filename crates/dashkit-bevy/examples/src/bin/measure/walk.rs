//! 200 capsules walk for 300 ticks at 6 m/s under a gravity of 30: by Avian's move-and-slide, by
//! dashkit on the same Avian colliders, and by dashkit on its own. Each figure is a whole frame
//! less the same frame with no characters.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use dashkit::{Input, Shape, Stick};
use dashkit_bevy::avian::AvianSettings;
use dashkit_bevy::convert::to_bevy;
use dashkit_bevy::prelude::*;

use crate::{ROUNDS, headless, spread, terrain, timed};

const WALKERS: usize = 200;
const TICKS: u32 = 300;
const SPEED: f32 = 6.0;
const GRAVITY: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
enum Contender {
    MoveAndSlide,
    OnAvian,
    OnSolid,
}

#[derive(Component)]
struct Start(Vec3);

/// A capsule for move-and-slide. It has no collider in the world, so none blocks another.
#[derive(Component)]
struct Slider {
    shape: Collider,
    heading: Vec3,
    fall: f32,
}

fn slide(mover: MoveAndSlide, time: Res<Time>, mut sliders: Query<(&mut Slider, &mut Transform)>) {
    let (config, filter) = (MoveAndSlideConfig::default(), SpatialQueryFilter::default());
    for (mut slider, mut transform) in &mut sliders {
        slider.fall -= GRAVITY * time.delta_secs();
        let (from, velocity) =
            (transform.translation, (slider.heading * SPEED).with_y(slider.fall));
        let mut landed = false;
        let on_hit = |hit: MoveAndSlideHitData| {
            landed |= hit.normal.y > 0.7;
            MoveAndSlideHitResponse::Accept
        };
        let (shape, upright, delta) = (&slider.shape, Quat::IDENTITY, time.delta());
        let moved =
            mover.move_and_slide(shape, from, upright, velocity, delta, &config, &filter, on_hit);
        transform.translation = moved.position;
        if landed {
            slider.fall = 0.0;
        }
    }
}

fn collider(ground: &Shape) -> Collider {
    match ground {
        Shape::Mesh { vertices, triangles } => {
            Collider::trimesh(vertices.iter().copied().map(to_bevy).collect(), triangles.to_vec())
        }
        other => {
            let size = other.bounds().size();
            Collider::cuboid(size.x, size.y, size.z)
        }
    }
}

/// The time that the walk takes, and the mean level distance covered.
fn walk(contender: Contender, ground: &Shape, walkers: usize) -> Result<(Duration, f32)> {
    let physics = (TransformPlugin, PhysicsPlugins::default());
    let mut app = match contender {
        Contender::MoveAndSlide => headless((physics, |app: &mut App| {
            app.add_systems(FixedUpdate, slide);
        })),
        Contender::OnAvian => {
            headless((physics, DashkitPlugin::default().with_avian3d(AvianSettings::default())))
        }
        Contender::OnSolid => headless((TransformPlugin, DashkitPlugin::default())),
    };
    match contender {
        Contender::OnSolid => app.world_mut().spawn(Solid::from(ground.clone())),
        _ => app.world_mut().spawn((RigidBody::Static, collider(ground))),
    };
    let moveset = Moveset::preset("parkour")?.tuned(&[format!("fall.gravity={GRAVITY}")])?;
    for n in 0..walkers {
        let at = Vec3::new(spread(n, 0.754_878) * 40.0 - 20.0, 2.5, spread(n, 0.569_840) * 30.0);
        let stick = Stick::polar(spread(n, 0.618_034) * 360.0, 1.0);
        let mut walker = app.world_mut().spawn((Start(at), Transform::from_translation(at)));
        if contender == Contender::MoveAndSlide {
            let shape = Collider::capsule_endpoints(0.4, Vec3::Y * 0.4, Vec3::Y * 1.4);
            let heading = Vec3::new(stick.vector().x, 0.0, -stick.vector().y);
            walker.insert(Slider { shape, heading, fall: 0.0 });
        } else {
            let controls = Controls::from(Input { stick, ..default() });
            walker.insert((Character::from(moveset.clone()), controls));
        }
    }
    // This tick builds the trees.
    app.update();
    let time = timed(TICKS, || app.update());
    let mut ends = app.world_mut().query::<(&Start, &Transform)>();
    let covered =
        ends.iter(app.world()).map(|(start, end)| (end.translation - start.0).xz().length());
    Ok((time, covered.sum::<f32>() / WALKERS as f32))
}

pub fn compare() -> Result {
    use Contender::{MoveAndSlide, OnAvian, OnSolid};
    println!("{WALKERS} walkers, µs for each in a tick (and mean metres walked, of 30)");
    println!("{:<10}{:>20}{:>20}{:>20}", "", "move-and-slide", "dashkit on Avian", "dashkit alone");
    let one_box = Solid::cuboid(256.0, 1.0, 256.0).collider.shape;
    for (name, ground) in [("flat", terrain(0.0)), ("hills", terrain(1.0)), ("one box", one_box)] {
        let mut best = [(Duration::MAX, Duration::MAX, 0.0); 3];
        for _ in 0..ROUNDS {
            for (contender, best) in [MoveAndSlide, OnAvian, OnSolid].into_iter().zip(&mut best) {
                let ((full, covered), (idle, _)) =
                    (walk(contender, &ground, WALKERS)?, walk(contender, &ground, 0)?);
                *best = (best.0.min(full), best.1.min(idle), covered);
            }
        }
        let [a, b, c] = best.map(|(full, idle, covered)| {
            let each = full.saturating_sub(idle).as_secs_f64() / f64::from(TICKS) / WALKERS as f64;
            format!("{:.2} ({covered:.1})", each * 1e6)
        });
        println!("{name:<10}{a:>20}{b:>20}{c:>20}");
    }
    Ok(())
}
