//! What is particular to 3D.

#[path = "either/mod.rs"]
mod either;

use dashkit::Mat3;
use dashkit_rapier::dim3 as adapter;
use either::field::Field;
pub use either::host::host;
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

dashkit_parry::bind!(Shapes, 3d, rapier3d::parry);

fn rotation(matrix: Mat3) -> Rotation {
    Rotation::from_mat3(&matrix)
}

#[test]
fn a_character_lands_on_each_shape() {
    let heights = Array2::new(3, 3, vec![0.5; 9]);
    let cells = [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|[x, z]| IVector::new(x, 0, z));
    for shape in [
        ColliderBuilder::round_cuboid(3.0, 0.75, 3.0, 0.25),
        ColliderBuilder::cylinder(1.0, 3.0),
        ColliderBuilder::round_cylinder(0.75, 3.0, 0.25),
        ColliderBuilder::cone(1.0, 3.0).rotation(Vec3::X * std::f32::consts::PI),
        ColliderBuilder::segment(Vec3::new(-3.0, 1.0, 0.0), Vec3::new(3.0, 1.0, 0.0)),
        ColliderBuilder::heightfield(heights, Vec3::new(12.0, 2.0, 12.0)),
        ColliderBuilder::voxels(Vec3::ONE, &cells),
    ] {
        Field::assert_lands_at_height_1(shape);
    }
}
