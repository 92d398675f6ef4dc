//! The pixel mover against a plain one that tests every pixel.

use std::sync::Arc;

use dashkit::movers::{Body, Footing, Mover, Travel};
use dashkit::scene::Solid;
use dashkit::world::TileGrid;
use dashkit::{Collider, Layout, Scene, Shape, Vec2, Vec3, World, with_mover};
use fastrand::Rng;
use glam::IVec2;

use super::scenes::*;

/// Everything random lies within this many pixels of the origin.
const FIELD: i32 = 128;

/// Which pixels are solid, and where the jump-throughs are.
struct Oracle {
    solid: Vec<bool>,
    one_way: Vec<[IVec2; 2]>,
}

fn pixels([min, max]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
}

fn corners(body: &Body, feet: IVec2) -> [IVec2; 2] {
    let (radius, height) = (body.radius as i32, body.height as i32);
    [feet - IVec2::new(radius, 0), feet + IVec2::new(radius, height)]
}

impl Oracle {
    fn paint(&mut self, is_inside: impl Fn(IVec2) -> bool) {
        let field = pixels([IVec2::splat(-FIELD), IVec2::splat(FIELD)]);
        self.solid.iter_mut().zip(field).for_each(|(solid, pixel)| *solid |= is_inside(pixel));
    }

    fn overlaps(&self, body: &Body, feet: IVec2) -> bool {
        pixels(corners(body, feet)).map(|pixel| pixel + FIELD).any(|IVec2 { x, y }| {
            let side = 0..2 * FIELD;
            side.contains(&x) && side.contains(&y) && self.solid[(y * side.end + x) as usize]
        })
    }

    /// Where the body stops, and whether it was blocked.
    fn walk(&self, body: &Body, mut feet: IVec2, step: IVec2, count: i32) -> (IVec2, bool) {
        for _ in 0..count {
            let is_in = |[min, max]: &[IVec2; 2], feet| {
                let [low, high] = corners(body, feet);
                low.cmplt(*max).all() && min.cmplt(high).all()
            };
            let lands =
                |one_way| step.y < 0 && !is_in(one_way, feet) && is_in(one_way, feet + step);
            if self.overlaps(body, feet + step) || self.one_way.iter().any(lands) {
                return (feet, true);
            }
            feet += step;
        }
        (feet, false)
    }
}

fn point(random: &mut Rng, reach: i32) -> IVec2 {
    IVec2::new(random.i32(-reach..reach), random.i32(-reach..reach))
}

fn random_tiles(random: &mut Rng, oracle: &mut Oracle) -> Collider {
    let (tile, origin) = (random.i32(1..=9), point(random, 20) - 100);
    let count = (200 / tile) as u32;
    let mut grid = TileGrid::new(count, count, tile as f32);
    (0..30).for_each(|_| grid.set(random.u32(..count), random.u32(..count), true));
    oracle.paint(|pixel| {
        let cell = (pixel - origin).div_euclid(IVec2::splat(tile));
        cell.min_element() >= 0 && grid.is_solid(cell.x as u32, cell.y as u32)
    });
    Collider::new(Shape::Tiles(Arc::new(grid))).at(origin.as_vec2().extend(0.0))
}

/// A star-shaped outline, which is seldom convex.
fn random_polygon(random: &mut Rng, oracle: &mut Oracle) -> Collider {
    let middle = point(random, 80).as_vec2();
    let corner = |sixth: u8| {
        let way = Vec2::from(dashkit::math::sin_cos(f32::from(sixth) * 60.0 + random.f32() * 50.0));
        middle + way * (3.0 + random.f32() * 30.0)
    };
    let points: Vec<Vec2> = (0..6).map(corner).collect();
    oracle.paint(|pixel| {
        let at = pixel.as_dvec2() + 0.5;
        let edges = (0..6).map(|i| (points[i].as_dvec2(), points[(i + 1) % 6].as_dvec2()));
        let crossed = edges.filter(|(a, b)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
        });
        crossed.count() % 2 == 1
    });
    Collider::new(Shape::Polygon { points: points.into() })
}

fn random_block(random: &mut Rng, oracle: &mut Oracle) -> Collider {
    let min = point(random, 90);
    let max = min + IVec2::new(random.i32(1..30), random.i32(1..12));
    let block = Collider::rect(min.as_vec2(), max.as_vec2());
    if random.bool() {
        oracle.one_way.push([min, max]);
        return block.one_way();
    }
    oracle.paint(|pixel| pixel.cmpge(min).all() && pixel.cmplt(max).all());
    block
}

/// Returns whether the mover could take its shortcut.
fn compare_a_move(random: &mut Rng, mover: &dyn Mover, oracle: &Oracle, body: Body) -> bool {
    let body = Body { radius: random.u8(1..9).into(), height: random.u8(1..20).into(), ..body };
    let (feet, reach) = (point(random, FIELD), [3, 12, 300][random.usize(..3)]);
    let (start, delta) = (feet.as_vec2().extend(0.0), point(random, reach));
    assert_eq!(mover.overlap(&body, start).is_some(), oracle.overlaps(&body, feet));

    let (across, stopped_x) = oracle.walk(&body, feet, delta.signum() * IVec2::X, delta.x.abs());
    let (end, stopped_y) = oracle.walk(&body, across, delta.signum() * IVec2::Y, delta.y.abs());
    let remainder = Vec3::new(0.25, -0.25, 0.0);
    let mut footing = Footing { support: remainder, ..Footing::at(start) };
    let travel = Travel { delta: delta.as_vec2().extend(0.0), velocity: Vec3::ONE, walking: false };
    let travelled = mover.travel(&body, &mut footing, travel);
    let kept = Vec3::new(f32::from(!stopped_x), f32::from(!stopped_y), 1.0);
    assert_eq!(footing.position.truncate().as_ivec2(), end, "{feet} by {delta}");
    assert_eq!((travelled.velocity, footing.support), (kept, remainder * kept));

    let stands = oracle.walk(&body, end, IVec2::NEG_Y, 1).1;
    assert_eq!(mover.find_ground(&body, &mut footing).is_some(), stands);

    let wall = mover.wall(&body, start, Vec3::X * delta.x.signum() as f32, delta.x.abs() as f32);
    assert_eq!(wall.is_some(), stopped_x);
    let before = Footing { support: remainder, ..Footing::at(start) };
    let mut coasting = before;
    let coasted = mover.coast(&body, &mut coasting, travel.delta.x, travel.delta.y);
    assert_eq!(coasting, if coasted { footing } else { before });
    coasted
}

#[test]
fn it_agrees_with_a_pixel_by_pixel_mover_on_random_levels() {
    let moveset = air().moveset;
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let solid = vec![false; (4 * FIELD * FIELD) as usize];
        let oracle = &mut Oracle { solid, one_way: Vec::new() };
        let (mut world, mut layout) = (World::default(), Layout::planar());
        // A third of the levels have tiles alone, and half have one grid: each has its own path.
        for _ in 0..=seed % 2 {
            world.add(random_tiles(random, oracle));
        }
        for _ in 0..seed % 3 * 2 {
            world.add(random_polygon(random, oracle));
            world.add(random_block(random, oracle));
            layout.objects.push(Solid::new(random_block(random, oracle)).into());
        }
        with_mover(&moveset, &world, &Scene::new(layout), |mover| {
            let coasts = (0..500).filter(|_| compare_a_move(random, mover, oracle, moveset.body()));
            assert!(coasts.count() > 10);
        });
    }
}

#[test]
fn half_pixels_round_to_even() {
    let game = air().start();
    for (distance, pixels) in [(0.5, 0.0), (1.5, 2.0), (2.5, 2.0), (-1.5, -2.0), (0.51, 1.0)] {
        let mut footing = Footing::at(Vec3::ZERO);
        let travel = Travel { delta: Vec3::X * distance, velocity: Vec3::ZERO, walking: false };
        with_mover(&game.moveset, &*game.world, &game.scene, |mover| {
            mover.travel(&game.moveset.body(), &mut footing, travel)
        });
        assert_eq!((footing.position.x, footing.support.x), (pixels, distance - pixels));
    }
}

#[test]
fn a_million_pixels_a_second_stops_at_a_wall_one_pixel_thick() {
    let far = 9000.0;
    let walls = [
        ([1.0, 0.0], [far, -50.0], [far + 1.0, 50.0], [far - 4.0, 0.0]),
        ([-1.0, 0.0], [-far - 1.0, -50.0], [-far, 50.0], [4.0 - far, 0.0]),
        ([0.0, 1.0], [-50.0, far], [50.0, far + 1.0], [0.0, far - 11.0]),
        ([0.0, -1.0], [-50.0, -far - 1.0], [50.0, -far], [0.0, -far]),
    ];
    for ([x, y], a, b, stop) in walls {
        let size = (Vec2::from(b) - Vec2::from(a)).as_uvec2();
        let mut tiles = TileGrid::new(size.x, size.y, 1.0);
        (0..100).for_each(|i| tiles.set(i % size.x, i % size.y, true));
        let tiles = Collider::new(Shape::Tiles(Arc::new(tiles))).at([a[0], a[1], 0.0]);
        let block = Solid::new(Collider::rect(a, b));
        for stage in [air().rect(a, b), air().with(tiles), air().object(block)] {
            assert_eq!(stage.moving(x * 1e6, y * 1e6).play("1").feet(), stop);
        }
    }
}

/// A loop over pixels would take 10^11 steps here, and never finish.
#[test]
fn the_work_of_a_move_does_not_grow_with_its_length() {
    let mut game = flat().grid(8.0, "....#\nP...#").at([0.0, 50.0, 0.0]).start();
    for way in [1.0, -1.0].into_iter().cycle().take(60_000) {
        game.state.velocity = Vec3::new(way * 99e6, 15.0, 0.0);
        game.step(dashkit::Keys::empty());
        assert_eq!(game.feet()[0] > 1.6e6, way > 0.0);
    }
}
