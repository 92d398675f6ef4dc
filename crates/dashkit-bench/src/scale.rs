//! How the tick and the world grow with the level.

use dashkit::math::Aabb;
use dashkit::world::{ColliderId, Layers};
use dashkit::{Geometry, Vec3, World};

use crate::Outcome;
use crate::grounds::Ground;
use crate::timing::{best_of, timed};
use crate::walkers::{MOVES, Ours};

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

pub fn run() -> Outcome {
    let build = |quads| {
        let before = ALLOCATOR.allocated();
        let ground = Ground::hills(quads);
        let (seconds, walkers) = timed(|| Ours::new(&ground));
        // This counts the mesh's own vertices and indices too.
        let bytes = (ALLOCATOR.allocated() - before) as f64 / ground.triangles() as f64;
        walkers.map(|walkers| (walkers, ground.triangles(), seconds, bytes))
    };
    let worlds = [build(256)?, build(810)?];
    let walk = |i: usize| _ = std::hint::black_box(worlds[i].0.walk());
    let times = best_of(15, [&mut || walk(0), &mut || walk(1)]);
    println!(
        "| Triangles of hills | Tick | Against the smaller | Build | Bytes a triangle |\n|---|---|---|---|---|"
    );
    for ((_, triangles, build, bytes), time) in worlds.iter().zip(times) {
        let (tick, ratio) = (time * 1e9 / MOVES, time / times[0]);
        println!("| {triangles} | {tick:.0} ns | {ratio:.2}x | {build:.2} s | {bytes:.0} |");
    }

    let mut world: World = Ground::flush_boxes().colliders.into_iter().collect();
    let changes = 4000;
    let (seconds, ()) = timed(|| {
        for id in (0..changes).map(ColliderId) {
            world.remove(id).map(|collider| world.add(collider));
            world.near(Aabb::around(Vec3::ZERO, Vec3::ONE), Layers::all(), &mut |_| {});
        }
    });
    let each = seconds * 1e6 / f64::from(changes);
    println!(
        "\nRemoving one of 16,384 boxes, adding one and then querying takes {each:.0} µs on average."
    );
    Ok(())
}
