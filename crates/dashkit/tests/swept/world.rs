//! The world as a container, and shapes as triangles.

use dashkit::math::{Aabb, Pose};
use dashkit::movers::{Body, Footing, Mover, Rider, Surroundings, SweptMover, Travel};
use dashkit::scene::Solid;
use dashkit::world::{ColliderId, Layers, TileGrid};
use dashkit::{Collider, Geometry, Layout, Mat3, Scene, Shape, Vec2, Vec3, World};

use crate::random::{BOX, Dice};
use crate::scenes::shapes::{floor, mesh};
use crate::scenes::stage::assert_near;

fn ids_near(world: &(impl Geometry + Send + Sync), region: Aabb) -> Vec<ColliderId> {
    let mut ids = Vec::new();
    world.near(region, Layers::all(), &mut |primitive| ids.push(primitive.collider));
    ids.sort();
    ids
}

#[test]
fn queries_follow_additions_and_removals() {
    let (mut dice, mut world, mut added) = (Dice::new(0), World::default(), 1);
    for _ in 0..3000 {
        if dice.one_in(3) {
            world.remove(ColliderId(dice.0.u32(..added)));
        } else {
            let corner = dice.spread(20.0);
            added = world.add(Collider::cuboid(corner, corner + dice.spread(3.0))).0 + 1;
        }
        let region = Aabb::around(dice.spread(20.0), Vec3::splat(4.0));
        let expected = world.colliders().filter(|(_, collider)| collider.bounds().overlaps(region));
        assert_eq!(ids_near(&world, region), expected.map(|(id, _)| id).collect::<Vec<_>>());
    }
}

#[test]
fn a_long_move_crosses_a_large_tile_map() {
    let mut grid = TileGrid::new(2000, 2000, 1.0);
    (0..2000).for_each(|column| grid.set(column, 0, true));
    (0..2000).for_each(|row| grid.set(1999, row, true));
    let (world, scene) =
        (World::from_iter([Collider::new(Shape::Tiles(grid.into()))]), Layout::planar().into());
    let mover = SweptMover::new(Surroundings { geometry: &world, scene: &scene });
    for delta in [Vec3::X * 3000.0, Vec3::new(3000.0, 2900.0, 0.0)] {
        let hit = mover.sweep(&BOX, Vec3::new(1.0, 1.01, 0.0), delta).unwrap();
        assert_eq!((hit.normal, hit.point.x), (-Vec3::X, 1999.0));
    }
}

#[test]
fn a_bad_triangle_does_not_spoil_its_mesh() {
    let bad = [[Vec3::NAN; 3], [Vec3::ZERO, Vec3::INFINITY, Vec3::X], [Vec3::ZERO; 3]];
    let world = World::from_iter([mesh(floor().triangles().into_iter().chain(bad))]);
    let scene = Scene::default();
    let mover = SweptMover::new(Surroundings { geometry: &world, scene: &scene });
    assert_near(mover.ray(&BOX, Vec3::Y, Vec3::Y * -2.0).unwrap().fraction, 0.5, 1e-5);
}

#[test]
fn no_number_causes_a_panic_or_a_lost_position() {
    fn odd(dice: &mut Dice) -> f32 {
        let extreme = dice.pick(&[f32::NAN, f32::INFINITY, -f32::MAX, 1e30, 1e11, 1e-30]);
        if dice.one_in(10) { extreme } else { dice.pick(&[0.0, 0.0, 1.0, -1.0, 0.4]) }
    }
    let point = |dice: &mut Dice| Vec3::new(odd(dice), odd(dice), odd(dice));
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let points: Vec<Vec3> = (0..dice.0.usize(..7)).map(|_| point(dice)).collect();
        let flat = points.iter().map(|p| p.truncate()).collect();
        let shape = match seed % 7 {
            0 => Shape::Box { half_size: point(dice) },
            1 => Shape::Capsule { radius: odd(dice), height: odd(dice) },
            2 => Shape::Convex { points: points.into() },
            3 => Shape::Mesh {
                vertices: points.into(),
                triangles: [[0, 1, 2], [3, 3, 4], [2, 5, 99]].into(),
            },
            4 => Shape::Polygon { points: flat },
            5 => Shape::Polyline { points: flat },
            _ => Shape::Tiles(TileGrid::from_text("#.\n##", odd(dice)).into()),
        };
        let skewed = Mat3::from_cols(point(dice), point(dice), point(dice));
        let pose = Pose {
            position: point(dice),
            rotation: dice.pick(&[Mat3::IDENTITY, Mat3::IDENTITY, skewed]),
        };
        let collider = Collider { pose, ..Collider::new(shape) };
        assert!(
            collider
                .shape
                .triangles()
                .concat()
                .iter()
                .chain(&collider.shape.edges().concat())
                .all(|p| p.is_finite())
        );

        let scene = Layout { planar: dice.one_in(2), ..Layout::default() }
            .with([Solid::new(collider.clone()).into()])
            .into();
        let world = World::from_iter([collider, floor()]);
        let mover = SweptMover::new(Surroundings { geometry: &world, scene: &scene });
        let odd_body = Body {
            radius: odd(dice),
            height: odd(dice),
            skin: odd(dice),
            snap_distance: odd(dice),
            step_height: odd(dice),
            ..dice.body()
        };
        let body = if dice.one_in(4) { odd_body } else { dice.body() };
        let (mut footing, delta) = (Footing::at(dice.spread(1.0)), point(dice));
        mover.overlap(&body, point(dice));
        mover.ray(&body, point(dice), delta);
        mover.sweep(&body, point(dice), delta);
        mover.wall(&body, footing.position, Vec3::ZERO, odd(dice));
        mover.shift(&body, &mut footing, point(dice));
        mover.ride(&body, &mut footing, Rider::default());
        let travelled = mover.travel(
            &body,
            &mut footing,
            Travel { delta, velocity: delta, walking: dice.one_in(2) },
        );
        assert!(
            footing.position.is_finite()
                && footing.support.is_finite()
                && travelled.velocity.is_finite(),
            "seed {seed}"
        );
    }
}

#[test]
fn shapes_give_outward_triangles_and_their_edges() {
    let volume =
        |shape: &Shape| shape.triangles().iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    let area = |shape: &Shape| {
        shape.triangles().iter().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum()
    };
    let cube = Shape::Box { half_size: Vec3::ONE };
    let points = cube.triangles().concat().into_iter().chain([Vec3::ZERO]).collect();
    for shape in [Shape::Convex { points }, cube] {
        assert_near(volume(&shape), 8.0, 1e-5);
        assert_eq!(shape.edges().len(), 12);
    }
    assert_near(volume(&Shape::Capsule { radius: 1.0, height: 4.0 }), 10.47, 0.5);
    let clockwise_ell = [[0.0, 0.0], [0.0, 2.0], [1.0, 2.0], [1.0, 1.0], [2.0, 1.0], [2.0, 0.0]];
    let tiles = Shape::Tiles(TileGrid::from_text("#.\n##", 1.0).into());
    for shape in [Shape::Polygon { points: clockwise_ell.map(Vec2::from).into() }, tiles] {
        assert_near(area(&shape), 3.0, 1e-6);
        assert_eq!(shape.edges().len(), 6);
    }
    let square = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
    assert_eq!(Shape::Convex { points: square.into() }.edges().len(), 4);
}
