//! What a tick costs through Bevy: `cargo run --release --no-default-features --bin measure`.
//!
//! Times are the process's CPU time with one compute thread. Contenders take turns, and each
//! figure is the best of its rounds.

mod crowd;
mod walk;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use cpu_time::ProcessTime;

const ROUNDS: usize = 5;

fn main() -> Result {
    let only = std::env::args().nth(1);
    if only.as_deref() != Some("walk") {
        crowd::compare()?;
    }
    if only.as_deref() != Some("crowd") {
        walk::compare()?;
    }
    Ok(())
}

/// An app with no window, whose every update is one fixed tick.
fn headless<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    let task_pool_options = TaskPoolOptions::with_num_threads(1);
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin)).add_plugins(plugins);
    app.insert_resource(Time::<Fixed>::from_hz(60.0));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // The first update only starts the clock.
    app.update();
    app
}

fn timed(ticks: u32, mut tick: impl FnMut()) -> Duration {
    let start = ProcessTime::now();
    (0..ticks).for_each(|_| tick());
    start.elapsed()
}

/// 256 by 256 one-metre quads around the origin, of height `rise * sin(0.3x) * cos(0.23z)`.
fn terrain(rise: f32) -> dashkit::Shape {
    const SIDE: u32 = 256;
    let corner = |n: u32| {
        let (x, z) = ((n % (SIDE + 1)) as f32 - 128.0, (n / (SIDE + 1)) as f32 - 128.0);
        dashkit::Vec3::new(x, rise * ops::sin(0.3 * x) * ops::cos(0.23 * z), z)
    };
    let quad = |n: u32| {
        let near = n + n / SIDE;
        let far = near + SIDE + 1;
        [[near, far, near + 1], [near + 1, far, far + 1]]
    };
    let vertices: Arc<[_]> = (0..(SIDE + 1) * (SIDE + 1)).map(corner).collect();
    dashkit::Shape::Mesh { vertices, triangles: (0..SIDE * SIDE).flat_map(quad).collect() }
}

/// The `n`th of some numbers that spread evenly from 0 to 1, for an irrational `step`.
fn spread(n: usize, step: f64) -> f32 {
    (n as f64 * step).fract() as f32
}
