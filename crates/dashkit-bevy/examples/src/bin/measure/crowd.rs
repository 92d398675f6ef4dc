//! 10,000 characters through a whole Bevy frame, against the same ticks of the library.

use std::time::Duration;

use bevy::prelude::*;
use dashkit::world::TileGrid;
use dashkit::{Collider, Input, Layout, Shape, Stick};
use dashkit_bevy::prelude::*;

use crate::{ROUNDS, headless, spread, terrain, timed};

const CHARACTERS: usize = 10_000;
const TICKS: u32 = 120;

/// What a character plays: it runs, turns, jumps and dashes, out of step with the others.
#[derive(Component, Clone, Copy)]
struct Routine {
    frame: u32,
    sticks: [Stick; 2],
}

impl Routine {
    fn new(n: usize, planar: bool) -> Self {
        let heading = if planar { 90.0 } else { spread(n, 0.618_034) * 180.0 };
        Self { frame: n as u32, sticks: [heading, heading + 180.0].map(|a| Stick::polar(a, 1.0)) }
    }

    fn next(&mut self) -> Input {
        self.frame += 1;
        let mut keys = Keys::empty();
        keys.set(Keys::JUMP, self.frame % 70 < 12);
        keys.set(Keys::DASH, self.frame % 110 < 2);
        Input { keys, stick: self.sticks[self.frame as usize / 90 % 2], ..default() }
    }
}

fn steer(mut characters: Query<(&mut Routine, &mut Controls)>) {
    characters.iter_mut().for_each(|(mut routine, mut controls)| controls.hold(routine.next()));
}

/// A long floor with pillars.
fn hall() -> Shape {
    let mut grid = TileGrid::new(512, 8, 8.0);
    for column in 0..512 {
        (0..if column % 16 == 0 { 4 } else { 1 }).for_each(|row| grid.set(column, row, true));
    }
    Shape::Tiles(grid.into())
}

pub fn compare() -> Result {
    println!("{CHARACTERS} characters, ns for each in a tick");
    println!("{:<22}{:>9}{:>9}{:>7}", "", "library", "Bevy", "ratio");
    let in_hall = |n| Vec3::new(400.0 + spread(n, 0.754_878) * 3200.0, 40.0, 0.0);
    let on_hills = |n| {
        Vec3::new(spread(n, 0.754_878) * 160.0 - 80.0, 1.5, spread(n, 0.569_840) * 160.0 - 80.0)
    };
    measure("precision", "tiles", hall(), in_hall)?;
    measure("parkour", "hills", terrain(1.0), on_hills)?;
    measure("parkour", "one box", Solid::cuboid(256.0, 1.0, 256.0).collider.shape, on_hills)
}

fn measure(preset: &str, scene: &str, ground: Shape, start: impl Fn(usize) -> Vec3) -> Result {
    let moveset = Moveset::preset(preset)?;
    let planar = moveset.is_planar();
    let world = dashkit::World::from_iter([Collider::new(ground.clone())]);
    let (mut library, mut bevy) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        let mut app = headless(DashkitPlugin::default());
        app.add_systems(FixedUpdate, steer).world_mut().spawn(Solid::from(ground.clone()));
        let mut scene = dashkit::Scene::new(Layout { planar, ..default() });
        let (mut entities, mut characters, mut routines) = (Vec::new(), Vec::new(), Vec::new());
        for n in 0..CHARACTERS {
            let (at, routine) = (start(n), Routine::new(n, planar));
            let bundle =
                (Character::from(moveset.clone()), Transform::from_translation(at), routine);
            entities.push(app.world_mut().spawn(bundle).id());
            characters.push(dashkit::Character::new(
                moveset.clone(),
                &world,
                &scene,
                at.to_array(),
            )?);
            routines.push(routine);
        }
        let mut tick = || {
            for (character, routine) in characters.iter_mut().zip(&mut routines) {
                character.step(&world, &scene, &routine.next());
            }
            dashkit::advance(&world, &mut scene, &mut characters);
        };
        // The first tick also spawns.
        tick();
        app.update();
        let mut spent = [Duration::ZERO; 2];
        for _ in 0..TICKS / 10 {
            spent[0] += timed(10, &mut tick);
            spent[1] += timed(10, || app.update());
        }
        (library, bevy) = (library.min(spent[0]), bevy.min(spent[1]));
        for (entity, character) in entities.iter().zip(&characters) {
            let state = app.world().get::<Movement>(*entity).map(|movement| movement.state);
            assert_eq!(state, Some(character.state), "both must have played the same game");
        }
    }
    let each = |total: Duration| total.as_secs_f64() * 1e9 / f64::from(TICKS) / CHARACTERS as f64;
    let (name, ratio) = (format!("{preset}, {scene}"), bevy.div_duration_f64(library));
    println!("{name:<22}{:>9.1}{:>9.1}{ratio:>7.2}", each(library), each(bevy));
    Ok(())
}
