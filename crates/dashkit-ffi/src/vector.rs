//! Points and turns.

use dashkit::math::Pose;
use dashkit::movers::EXTENT;
use dashkit::{Mat3, Vec3};

use crate::status::{Attempt, invalid};

/// A point or a direction: right-handed, y up, in the moveset's units. In 2D, z is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct DkVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A turn, as a quaternion of any length. All zeros is no turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct DkQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl From<Vec3> for DkVec3 {
    #[inline]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl DkVec3 {
    pub(crate) fn checked(self, name: &str) -> Attempt<Vec3> {
        [self.x, self.y, self.z].into_iter().try_for_each(|n| in_range(n, name).map(drop))?;
        Ok(Vec3::new(self.x, self.y, self.z))
    }
}

pub(crate) fn in_range(number: f32, name: &str) -> Attempt<f32> {
    let reason = || invalid(format!("`{name}` has {number}; use numbers within {EXTENT} of 0"));
    (number.abs() <= EXTENT).then_some(number).ok_or_else(reason)
}

pub(crate) fn positive(number: f32, name: &str) -> Attempt<f32> {
    let reason = || invalid(format!("`{name}` is {number}; it must be above 0"));
    (in_range(number, name)? > 0.0).then_some(number).ok_or_else(reason)
}

pub(crate) fn pose(position: DkVec3, DkQuat { x, y, z, w }: DkQuat) -> Attempt<Pose> {
    // glam's quaternion would add these up in an order that depends on the target.
    let length = in_range((x * x + y * y + z * z + w * w).sqrt(), "rotation")?;
    let unit = || glam::Quat::from_array([x, y, z, w].map(|part| part / length));
    let rotation = if length == 0.0 { Mat3::IDENTITY } else { Mat3::from_quat(unit()) };
    Ok(Pose { position: position.checked("position")?, rotation })
}
