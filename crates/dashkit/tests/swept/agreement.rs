//! The fast mover against the plain slow oracle, and `World` against a plain list.

use dashkit::math::Aabb;
use dashkit::movers::{Body, Footing, Mover, Surroundings, SweptMover, Travel};
use dashkit::scene::Scene;
use dashkit::{Collider, Geometry, Shape, Vec3, World};

use crate::list::List;
use crate::oracle::Oracle;
use crate::random::{BOX, CAPSULE, Dice};
use crate::scenes::shapes::terrain;

/// Checks sweeps and overlaps from places in `region`. Returns how many sweeps hit.
fn compare(
    dice: &mut Dice,
    body: &Body,
    colliders: &[Collider],
    region: Aabb,
    tries: u32,
    reach: f32,
) -> u32 {
    let (world, scene): (World, _) = (colliders.iter().cloned().collect(), Scene::default());
    let (oracle, mut hits) = (Oracle::new(colliders), 0);
    let mover = SweptMover::new(Surroundings { geometry: &world, scene: &scene });
    // The manual's allowance: a twentieth of the skin, and the spacing of f32 values.
    let allowance = body.skin * 0.06 + region.max.abs().max_element() * 5e-7;
    for _ in 0..tries {
        let (feet, delta) = (dice.within(region), dice.spread(reach));
        let (gap, overlap) = (oracle.gap(body, feet, 1.0), mover.overlap(body, feet));
        assert!(gap > -allowance || overlap.is_some(), "missed an overlap of {gap} at {feet}");
        if let Some(id) = overlap {
            // The oracle knows surfaces only, and a body can lie wholly inside a solid.
            let shape = &colliders[id.0 as usize].shape;
            assert!(
                gap < allowance || !matches!(shape, Shape::Mesh { .. }),
                "false overlap at {feet}"
            );
        } else if gap > body.skin + allowance {
            let hit = mover.sweep(body, feet, delta);
            let fraction = hit.map_or(1.0, |hit| hit.fraction);
            let earliest = oracle.sweep(body, feet, delta, body.skin + allowance * 2.0);
            let latest = oracle.sweep(body, feet, delta, body.skin - allowance);
            assert!(
                (earliest - 1e-5..=latest + 1e-5).contains(&fraction),
                "{body:?} from {feet} by {delta}: {hit:?} is not within {earliest}..{latest}"
            );
            hits += u32::from(hit.is_some());
        }
    }
    hits
}

/// About 6,000 triangles lie under a body.
fn dense_ground(dice: &mut Dice) -> Vec<Collider> {
    vec![terrain(140, 2.0, |x, _| x * 0.2 + dice.between(0.0, 0.004))]
}

#[test]
fn sweeps_and_overlaps_match_the_oracle() {
    let mut hits = 0;
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let (mut colliders, room) = dice.level(false);
        colliders.retain(|collider| !collider.one_way);
        let (body, reach) = (dice.body(), dice.pick(&[0.5, 2.0, 6.0]));
        hits += compare(&mut dice, &body, &colliders, room.grown(Vec3::splat(-2.0)), 30, reach);
    }
    assert!(hits > 80, "only {hits} sweeps hit");
}

#[test]
fn a_dense_spot_matches_the_oracle() {
    let mut dice = Dice::new(1);
    let (ground, region) =
        (dense_ground(&mut dice), Aabb::new([-0.1, 0.0, -0.1], [0.1, 0.06, 0.1]));
    let hits = compare(&mut dice, &CAPSULE, &ground, region, 12, 0.1)
        + compare(&mut dice, &BOX, &ground, region.moved(Vec3::Y * 0.09), 6, 0.06);
    assert!(hits >= 2, "only {hits} sweeps hit");
}

/// Wanders through both geometries, and checks that they give the same bits at every tick.
fn wander(dice: &mut Dice, body: &Body, both: [&dyn Geometry; 2], start: Vec3, ticks: u32) {
    let (scene, mut footing, mut velocity) = (Scene::default(), Footing::at(start), Vec3::ZERO);
    for tick in 0..ticks {
        if tick % 20 == 0 {
            velocity = dice.spread(7.0);
        }
        let walking = footing.support != Vec3::ZERO && velocity.y < 4.0;
        velocity.y = if walking { 0.0 } else { velocity.y - 0.4 };
        let [fast, plain] = both.map(|geometry| {
            let (mover, mut footing) =
                (SweptMover::new(Surroundings { geometry, scene: &scene }), footing);
            (
                mover.travel(
                    body,
                    &mut footing,
                    Travel { delta: velocity / 60.0, velocity, walking },
                ),
                footing,
            )
        });
        assert_eq!(fast, plain, "from {footing:?} at {velocity}");
        (velocity.y, footing) = (fast.0.velocity.y, fast.1);
    }
}

#[test]
fn any_geometry_gives_the_same_bits_by_either_path() {
    for seed in 0..16 {
        let mut dice = Dice::new(seed);
        let (mut colliders, room) = dice.level(false);
        // The list rounds a hull's corners in its own way.
        colliders.retain(|collider| !matches!(collider.shape, Shape::Convex { .. }));
        let (world, body): (World, _) = (colliders.iter().cloned().collect(), dice.body());
        let mut list = List::new(colliders);
        list.gives_all = seed % 2 == 0;
        wander(&mut dice, &body, [&world, &list], room.center(), 400);
    }
}

#[test]
fn a_dense_spot_is_walked_alike_in_both_geometries() {
    let mut dice = Dice::new(2);
    let ground = dense_ground(&mut dice);
    let world: World = ground.iter().cloned().collect();
    wander(&mut dice, &CAPSULE, [&world, &List::new(ground)], Vec3::ZERO, 12);
}
