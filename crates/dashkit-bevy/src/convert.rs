//! Between Bevy's vectors and the engine's, which come from different versions of glam.

use bevy_math::{Mat3, Quat, Vec3};
use bevy_transform::components::Transform;
use dashkit::math::Pose;

/// One of the engine's vectors as Bevy's.
#[inline]
pub fn to_bevy(vector: dashkit::Vec3) -> Vec3 {
    vector.to_array().into()
}

/// One of Bevy's vectors as the engine's.
#[inline]
pub fn to_engine(vector: Vec3) -> dashkit::Vec3 {
    vector.to_array().into()
}

/// A transform's place and turn, without its scale.
pub fn pose_of(transform: &Transform) -> Pose {
    let columns = Mat3::from_quat(transform.rotation).to_cols_array();
    let rotation = dashkit::Mat3::from_cols_array(&columns);
    Pose { position: to_engine(transform.translation), rotation }
}

/// A pose as a transform.
pub fn transform_of(pose: &Pose) -> Transform {
    let rotation = Quat::from_mat3(&Mat3::from_cols_array(&pose.rotation.to_cols_array()));
    Transform::from_translation(to_bevy(pose.position)).with_rotation(rotation)
}
