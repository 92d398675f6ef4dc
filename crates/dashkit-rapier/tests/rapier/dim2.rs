//! What is particular to 2D.

#[path = "either/mod.rs"]
mod either;

use dashkit::{Keys, Mat3, Moveset, Vec3};
use dashkit_rapier::dim2 as adapter;
use either::field::{Field, assert_near, block};
pub use either::host::host;
use rapier2d::prelude::*;

dashkit_parry::bind!(Shapes, 2d, rapier2d::parry);

fn rotation(matrix: Mat3) -> Rotation {
    Rotation::from_cos_sin_unchecked(matrix.x_axis.x, matrix.x_axis.y)
}

#[test]
fn a_character_lands_on_each_shape() {
    let corners = vec![
        Vec2::new(-3.0, 1.0),
        Vec2::new(3.0, 1.0),
        Vec2::new(1.0, -2.0),
        Vec2::new(-1.0, -2.0),
    ];
    for shape in [
        ColliderBuilder::round_cuboid(3.0, 0.75, 0.25),
        ColliderBuilder::convex_hull(&corners).unwrap(),
        ColliderBuilder::round_convex_hull(&corners, 0.25).unwrap().translation(Vec2::Y * -0.25),
        ColliderBuilder::segment(corners[0], corners[1]),
        ColliderBuilder::polyline(corners.clone(), None),
        ColliderBuilder::heightfield(vec![0.0, 0.5, 0.5, 0.5, 0.0], Vec2::new(12.0, 2.0)),
        ColliderBuilder::voxels(Vec2::ONE, &[IVector::new(-1, 0), IVector::new(0, 0)]),
    ] {
        Field::assert_lands_at_height_1(shape);
    }
}

#[test]
fn the_pixel_mover_is_refused_with_a_remedy_that_works() {
    let mut field = Field::new([block([-400.0, -8.0], [400.0, 0.0])]);
    let precision = Moveset::preset("precision").unwrap();
    let mut spawn = |moveset| {
        field.cast.spawn(&mut field.physics, moveset, Vec2::ZERO, InteractionGroups::all())
    };
    assert_eq!(
        spawn(precision).unwrap_err().remedy,
        "set `mover = \"swept\"` and `body.skin = 0.1`"
    );
    spawn(Moveset::from_toml("extends = 'precision'\nmover = 'swept'\nbody.skin = 0.1").unwrap())
        .unwrap();
    field.hold(10, Keys::empty());
    field.hold(8, Keys::RIGHT | Keys::DASH);
    assert_near(field.state().velocity.distance(Vec3::X * 240.0), 0.0, 1e-3);
}
