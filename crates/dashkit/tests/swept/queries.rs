//! Rays, sweeps, layers, overlaps and awkward ground, asked of the mover directly.

use dashkit::movers::{Body, Footing, Mover, Side, Surroundings, SweptMover, Travel, Travelled};
use dashkit::scene::{ObjectId, Solid};
use dashkit::world::{ColliderId, Layers, Tag, TileGrid};
use dashkit::{Collider, Layout, Scene, Shape, Vec2, Vec3, World};

use crate::random::{BOX, CAPSULE};
use crate::scenes::shapes::{floor, mesh, moved, quad, ramp, stairs, swung, terrain};
use crate::scenes::stage::assert_near;

struct Level {
    world: World,
    scene: Scene,
}

impl Level {
    fn new(colliders: impl IntoIterator<Item = Collider>) -> Self {
        Self { world: colliders.into_iter().collect(), scene: Scene::default() }
    }

    fn planar(self) -> Self {
        Self { scene: Layout::planar().into(), ..self }
    }

    fn mover(&self) -> SweptMover<'_> {
        SweptMover::new(Surroundings { geometry: &self.world, scene: &self.scene })
    }

    /// A tick at 60 Hz: walking if there is ground, and otherwise falling at 5 m/s.
    fn tick(&self, body: &Body, footing: &mut Footing, level: Vec3) -> Travelled {
        let walking = footing.ground != ColliderId::NONE;
        let velocity = if walking { level } else { level.with_y(-5.0) };
        self.mover().travel(body, footing, Travel { delta: velocity / 60.0, velocity, walking })
    }

    /// Drops, and then walks. Gives where it ends, and for how many ticks it was in the air.
    fn walk(&self, body: &Body, feet: impl Into<Vec3>, velocity: Vec3, ticks: u32) -> (Vec3, u32) {
        let mut footing = Footing::at(feet.into());
        (0..60).for_each(|_| _ = self.tick(body, &mut footing, Vec3::ZERO));
        let mut in_air = 0;
        for _ in 0..ticks {
            self.tick(body, &mut footing, velocity);
            in_air += u32::from(footing.ground == ColliderId::NONE);
        }
        (footing.position, in_air)
    }
}

fn wall_at(x: f32) -> Collider {
    Collider::cuboid([x, 0.0, -5.0], [x + 1.0, 3.0, 5.0])
}

#[test]
fn a_ray_finds_each_kind_of_shape() {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let cube = Shape::Box { half_size: Vec3::ONE };
    let shapes = [
        Shape::Convex { points: cube.triangles().concat().into() },
        mesh(cube.triangles()).shape,
        cube,
        Shape::Capsule { radius: 1.0, height: 4.0 },
        Shape::Polygon { points: corners.into() },
        Shape::Polyline { points: [corners[0], corners[3]].into() },
    ];
    let tiles =
        Collider::new(Shape::Tiles(TileGrid::from_text("#\n#", 1.0).into())).at([299.0, -1.0, 0.0]);
    for collider in
        shapes.map(|shape| Collider::new(shape).at([300.0, 0.0, 0.0])).into_iter().chain([tiles])
    {
        let level = Level::new([collider.tagged("ice")]);
        let hit = level.mover().ray(&CAPSULE, Vec3::ZERO, Vec3::X * 1000.0).unwrap();
        assert_near(hit.fraction, 0.299, 1e-6);
        assert_near(hit.point.distance(Vec3::X * 299.0) + hit.normal.distance(-Vec3::X), 0.0, 1e-4);
        assert_eq!((hit.side, hit.tag, hit.collider), (Side::Wall, Tag::new("Ice"), ColliderId(0)));
        assert_eq!(level.mover().ray(&CAPSULE, Vec3::ZERO, Vec3::X * 298.0), None);
    }
}

#[test]
fn a_ray_never_slips_between_triangles() {
    let level = Level::new([terrain(8, 8.0, |x, z| (x * z * 0.37) % 0.3)]);
    for place in
        (0..169_u8).map(|i| Vec3::new(f32::from(i / 13), 0.0, f32::from(i % 13)) * 0.5 - 3.0)
    {
        assert!(level.mover().ray(&CAPSULE, place.with_y(5.0), Vec3::Y * -10.0).is_some());
    }
}

#[test]
fn a_body_exactly_on_the_floor_is_grounded_and_free_to_move() {
    let level = Level::new([terrain(20, 10.0, |_, _| 0.0), wall_at(3.0)]);
    for body in [CAPSULE, BOX] {
        let (mover, mut footing) = (level.mover(), Footing::at(Vec3::ZERO));
        assert_eq!(mover.overlap(&body, Vec3::ZERO), None);
        assert_eq!(mover.overlap(&body, Vec3::Y * -0.002), Some(ColliderId(0)));
        assert_eq!(mover.find_ground(&body, &mut footing).unwrap().normal, Vec3::Y);
        assert_eq!(mover.sweep(&body, Vec3::ZERO, Vec3::X * 5.0).unwrap().collider, ColliderId(1));
        assert!(mover.shift(&body, &mut footing, Vec3::X * 2.0));
        assert!(!mover.shift(&body, &mut footing, Vec3::X * 2.0));
    }
}

#[test]
fn the_nearest_wall_is_found_all_round_and_floor_seams_are_not_walls() {
    let level = Level::new([terrain(40, 10.0, |_, _| 0.0), wall_at(1.0), wall_at(-1.9)]);
    for body in [CAPSULE, BOX] {
        let wall = |toward, reach| {
            level.mover().wall(&body, Vec3::Y * 0.01, toward, reach).map(|hit| hit.normal)
        };
        assert_eq!(wall(Vec3::ZERO, 0.45), None);
        assert_eq!(wall(Vec3::ZERO, 0.7), Some(Vec3::X));
        assert_eq!(wall(Vec3::X, 0.7), Some(-Vec3::X));
        assert_eq!(wall(Vec3::Z, 0.7), None);
    }
    let level = level.planar();
    assert_eq!(level.mover().wall(&BOX, Vec3::Y, Vec3::ZERO, 0.7).unwrap().normal, -Vec3::X);
}

#[test]
fn layers_and_the_ignored_obstacle_choose_what_blocks() {
    let other = Collider::new(Shape::Capsule { radius: 0.4, height: 1.8 }).at([2.0, 0.9, 0.0]);
    let objects =
        [Solid::character(other), Solid::new(mesh(wall_at(4.0).triangles()))].map(Into::into);
    let level =
        Level { scene: Layout::default().with(objects).into(), ..Level::new([wall_at(6.0)]) };
    let mover = level.mover();
    let stop = |body: Body| mover.sweep(&body, Vec3::ZERO, Vec3::X * 10.0).unwrap().fraction * 10.0;
    assert_near(stop(CAPSULE), 1.19, 1e-4);
    assert_near(stop(Body { ignore: ObjectId(0).collider(), ..CAPSULE }), 3.59, 1e-4);
    assert_near(stop(Body { layers: Layers::STATIC, ..CAPSULE }), 5.59, 1e-4);
}

#[test]
fn a_one_way_collider_blocks_only_from_above() {
    let level = Level::new([Collider::cuboid([-1.0, 2.0, -1.0], [1.0, 2.25, 1.0]).one_way()]);
    let mover = level.mover();
    assert_eq!(mover.sweep(&CAPSULE, Vec3::ZERO, Vec3::Y * 5.0), None);
    assert_eq!(mover.sweep(&CAPSULE, Vec3::new(-3.0, 1.0, 0.0), Vec3::X * 6.0), None);
    assert_eq!(mover.sweep(&CAPSULE, Vec3::Y * 2.1, -Vec3::Y), None);
    assert_near(mover.sweep(&CAPSULE, Vec3::Y * 3.0, -Vec3::Y).unwrap().fraction, 0.74, 1e-5);
    assert_eq!(mover.overlap(&CAPSULE, Vec3::Y), None);
    assert_eq!([0.0, 1.0].map(|y| mover.inside_one_way(&CAPSULE, Vec3::Y * y)), [None, Some(2.25)]);
}

#[test]
fn contacts_list_what_is_within_reach() {
    let (level, mut normals) = (Level::new([floor(), wall_at(0.5), wall_at(-3.0)]), Vec::new());
    level.mover().contacts(&CAPSULE, Vec3::ZERO, 0.1, |hit| normals.push(hit.normal));
    assert_eq!(normals, [Vec3::Y, -Vec3::X]);
}

#[test]
fn a_buried_body_gets_out() {
    let cubes =
        (0..75_u8).map(|i| Vec3::new(f32::from(i % 5), f32::from(i / 25), f32::from(i / 5 % 5)));
    let heap = Level::new(cubes.map(|corner| Collider::cuboid(corner, corner + 1.0)));
    let sheet = Level::new([terrain(60, 6.0, |_, _| 1.0)]);
    for body in [CAPSULE, BOX] {
        for (level, feet, top) in
            [(&heap, Vec3::new(2.4, 1.0, 2.3), 3.01), (&sheet, Vec3::Y * 0.5, 1.01)]
        {
            assert_near(level.walk(&body, feet, Vec3::ZERO, 0).0.y, top, 1e-3);
        }
    }
}

#[test]
fn a_corridor_of_tiles_exactly_as_wide_as_the_body_does_not_catch() {
    let block = |x: f32, z: f32| Collider::cuboid([x, 0.0, z * 0.4], [x + 1.0, 3.0, z]);
    let sides = (0..12_u8).flat_map(|x| [1.0, -1.0].map(|z| block(f32::from(x), z)));
    let level = Level::new(sides.chain([floor()]));
    for body in [CAPSULE, BOX] {
        assert_near(level.walk(&body, Vec3::X, Vec3::X * 5.0, 120).0.x, 11.0, 1e-3);
    }
}

#[test]
fn hills_keep_the_level_speed_and_the_ground() {
    let wave = |x: f32| dashkit::math::sin_cos(x * 30.0).0;
    let level = Level::new([terrain(80, 80.0, |x, z| wave(x) * wave(z * 0.7) * 1.5)]);
    for (body, speed) in [(CAPSULE, 6.0), (BOX, 6.0), (CAPSULE, 120.0), (CAPSULE, 3600.0)] {
        let ticks = (3600.0 / speed) as u32;
        let (end, in_air) =
            level.walk(&body, [-24.0, 2.0, -18.0], Vec3::new(0.8, 0.0, 0.6) * speed, ticks);
        assert_near(end.with_y(0.0).distance(Vec3::new(24.0, 0.0, 18.0)), 0.0, 0.01);
        assert_eq!(in_air, 0);
    }
}

#[test]
fn any_body_takes_stairs_at_a_crawl_and_at_a_dash() {
    let (level, thin) = (Level::new(stairs()), Body { radius: 0.15, ..CAPSULE });
    for (body, speed) in
        [CAPSULE, BOX, thin].into_iter().flat_map(|b| [(b, 0.05), (b, 5.0), (b, 300.0)])
    {
        for (start, end) in [(Vec3::new(-1.0, 0.01, 0.0), Vec3::new(4.0, 2.01, 0.0))]
            .into_iter()
            .flat_map(|(a, b)| [(a, b), (b, a)])
        {
            let (reached, in_air) = level.walk(
                &body,
                start,
                (end - start).with_y(0.0) / 5.0 * speed,
                (300.0 / speed) as u32,
            );
            assert!(
                reached.distance(end) < 0.03 && in_air == 0,
                "{body:?} at {speed}: {reached}, {in_air}"
            );
        }
    }
}

#[test]
fn low_things_of_any_shape_are_stepped_over() {
    let bevel = [[0.0, 0.0], [0.1, 0.3], [1.0, 0.3], [1.1, 0.0]].map(Vec2::from);
    let spike = [[0.0, 0.0], [0.1, 0.25], [0.2, 0.0]].map(Vec2::from);
    let log = Collider::new(Shape::Capsule { radius: 0.15, height: 4.0 });
    let things = [
        Collider::new(Shape::Polygon { points: bevel.into() }),
        Collider::new(Shape::Polygon { points: spike.into() }),
        moved(swung(log, Vec3::X, 90.0), Vec3::Y * 0.15),
        mesh(quad(Vec3::Z * -2.0, Vec3::Z * 4.0, Vec3::Y * 0.3)),
    ];
    for (thing, body) in things.iter().flat_map(|thing| [(thing, CAPSULE), (thing, BOX)]) {
        for speed in [0.5, 5.0] {
            let (end, _) = Level::new([floor(), thing.clone()]).walk(
                &body,
                -Vec3::X,
                Vec3::X * speed,
                (240.0 / speed) as u32,
            );
            assert!(end.x > 2.7, "{:?} at {speed} stopped at {end} by {thing:?}", body.shape);
        }
    }
}

#[test]
fn a_steep_thing_higher_than_a_step_is_not_climbed() {
    for (run, top) in [(0.02, 0.0), (0.15, 0.0), (0.35, 0.0), (0.05, 2.0), (0.15, 2.0), (0.35, 2.0)]
    {
        let outline = [[0.0, 0.0], [run, 0.38], [run + top, 0.38], [run * 2.0 + top, 0.0]];
        let level = Level::new([
            floor(),
            Collider::new(Shape::Polygon { points: outline.map(Vec2::from).into() }),
        ]);
        for (body, speed) in [CAPSULE, BOX].into_iter().flat_map(|body| [(body, 0.5), (body, 8.0)])
        {
            let (end, _) = level.walk(&body, -Vec3::X, Vec3::X * speed, 200);
            assert!(end.x < 0.0 && end.y < 0.02, "{:?} climbed {outline:?} to {end}", body.shape);
        }
    }
}

#[test]
fn a_step_under_a_low_lintel_is_taken() {
    let (sill, lintel) =
        (Collider::cuboid([0.0, 0.0, -2.0], [5.0, 0.15, 2.0]), moved(wall_at(0.0), Vec3::Y * 2.0));
    for body in [CAPSULE, BOX] {
        let level = Level::new([floor(), sill.clone(), lintel.clone()]);
        assert_near(level.walk(&body, -Vec3::X, Vec3::X * 3.0, 60).0.x, 2.0, 0.01);
    }
}

#[test]
fn a_body_does_not_hang_from_a_cliff_or_climb_a_steep_ridge() {
    let cliff = Level::new([floor(), Collider::cuboid([-5.0, 0.0, -5.0], [0.0, 1.0, 5.0])]);
    let mut footing = Footing::at(Vec3::new(-0.5, 1.0, 0.0));
    while footing.position.y > 0.1 {
        cliff.tick(&CAPSULE, &mut footing, Vec3::X * 0.5);
        assert!(footing.ground != ColliderId(1) || footing.position.y > 0.88);
    }
    let peak =
        [[0.0, 0.0, 0.0], [3.0, 0.0, 3.0], [3.0, 0.0, -3.0], [3.0, 4.0, 0.0]].map(Vec3::from);
    let hull = Collider::new(Shape::Convex { points: peak.into() });
    for (ridge, body) in
        [mesh(hull.triangles()), hull].iter().flat_map(|r| [(r, CAPSULE), (r, BOX)])
    {
        assert!(
            Level::new([floor(), ridge.clone()]).walk(&body, -Vec3::X, Vec3::X * 5.0, 120).0.y
                < 0.37
        );
    }
}

#[test]
fn a_body_wedged_between_steep_faces_is_grounded_and_walks_along_them() {
    let gully = Level::new([ramp(60.0, 4.0), swung(ramp(70.0, 4.0), Vec3::Y, 180.0)]);
    for body in [CAPSULE, BOX] {
        let (end, in_air) = gully.walk(&body, Vec3::Y * 2.0, Vec3::new(1.0, 0.0, 3.0), 60);
        assert_near(end.z, 3.0, 0.01);
        assert_eq!(in_air, 0);
    }
}

#[test]
fn a_planar_body_stays_in_its_plane() {
    let level = Level::new([floor(), swung(wall_at(2.0), Vec3::Y, 30.0)]).planar();
    let (end, _) = level.walk(&CAPSULE, Vec3::ZERO, Vec3::new(5.0, 0.0, 5.0), 60);
    assert_near(end.x, 1.59 / 0.866, 1e-3);
    assert_eq!(end.z, 0.0);
}
