//! Arithmetic that gives the same bits on every target.
//!
//! glam's `Vec2`, `Vec3` and `Mat3` arithmetic is safe to use. Its trigonometry and its SIMD
//! types (`Quat`, `Vec3A`, `Vec4`) are not.

use glam::{Mat3, Vec2, Vec3};

/// The smaller of two numbers.
#[inline]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The larger of two numbers.
#[inline]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// -1, 0 or 1. Unlike `signum`, zero gives zero.
#[inline]
pub fn sign(x: f32) -> f32 {
    f32::from(i8::from(x > 0.0) - i8::from(x < 0.0))
}

/// Moves `value` by `step` toward `target`, and stops on it.
#[inline]
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    if value > target { max(value - step, target) } else { min(value + step, target) }
}

/// Moves `value` by `step` toward `target` in a straight line, and stops on it.
#[inline]
pub fn move_toward(value: Vec3, target: Vec3, step: f32) -> Vec3 {
    let gap = target - value;
    if gap.y == 0.0 && gap.z == 0.0 {
        return target.with_x(approach(value.x, target.x, step));
    }
    let distance = gap.length();
    if distance <= step { target } else { value + gap * (step / distance) }
}

/// `v` without its vertical part.
#[inline]
pub fn level(v: Vec3) -> Vec3 {
    v.with_y(0.0)
}

/// The level vector whose x and z were stored as a pair, to save a state's bytes.
#[inline]
pub fn from_xz(pair: Vec2) -> Vec3 {
    Vec3::new(pair.x, 0.0, pair.y)
}

/// The unit vector along `v`, or zero. A vector along an axis gives exactly that axis.
#[inline]
pub fn unit(v: Vec3) -> Vec3 {
    let length = v.length();
    if length > 1e-12 { v / length } else { Vec3::ZERO }
}

/// Sine and cosine of an angle in degrees. Multiples of 90 are exact.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    let quarters = libm::round(f64::from(degrees) / 90.0);
    let (sin, cos) = libm::sincos((f64::from(degrees) - quarters * 90.0).to_radians());
    let (sin, cos) = match (quarters as i64).rem_euclid(4) {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    };
    (sin as f32 + 0.0, cos as f32 + 0.0)
}

/// The angle in degrees, from 0 up to 360, whose sine and cosine are in this ratio.
pub fn angle(sin: f32, cos: f32) -> f32 {
    let degrees = libm::atan2(f64::from(sin), f64::from(cos)).to_degrees();
    let degrees = if degrees < 0.0 { degrees + 360.0 } else { degrees } as f32;
    if degrees < 360.0 { degrees + 0.0 } else { 0.0 }
}

/// A right-handed rotation by `degrees` about the unit vector `axis`.
pub fn rotation(axis: Vec3, degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    let column = |v: Vec3| {
        let along = axis * axis.dot(v);
        along + (v - along) * cos + axis.cross(v) * sin
    };
    Mat3::from_cols(column(Vec3::X), column(Vec3::Y), column(Vec3::Z))
}

/// Turns `v` toward the unit vector `goal` by the angle with this sine and cosine, keeping its
/// length. It stops on `goal`, and does not turn when exactly opposed.
pub fn turn_toward(v: Vec3, goal: Vec3, (sin, cos): (f32, f32)) -> Vec3 {
    let (length, along) = (v.length(), unit(v));
    if along.dot(goal) >= cos {
        return goal * length;
    }
    let across = unit(goal - along * along.dot(goal));
    if across == Vec3::ZERO { v } else { v * cos + across * (length * sin) }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing; the start of a union.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    /// Holds everything.
    pub const ALL: Self = Self { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

    /// The box between two opposite corners.
    #[inline]
    pub fn new(a: impl Into<Vec3>, b: impl Into<Vec3>) -> Self {
        let (a, b) = (a.into(), b.into());
        Self { min: a.min(b), max: a.max(b) }
    }

    /// The box that reaches `half_size` to each side of `center`.
    #[inline]
    pub fn around(center: Vec3, half_size: Vec3) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    /// The smallest box that holds `points`.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, p| all.union(Self { min: p, max: p }))
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Width, height and depth.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This box with `margin` added on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// This box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn moved(self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether the insides meet. Touching faces do not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
            && self.min.z < other.max.z
            && other.min.z < self.max.z
    }

    /// Whether `other` lies wholly within this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// The point of this box nearest to `point`.
    #[inline]
    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    /// The share of `delta` after which a point from `from` is inside this box, if it gets there.
    pub fn entry(self, from: Vec3, delta: Vec3) -> Option<f32> {
        let (mut enter, mut leave) = (0.0, 1.0);
        for axis in 0..3 {
            let (low, high) = (self.min[axis] - from[axis], self.max[axis] - from[axis]);
            if delta[axis] != 0.0 {
                let (a, b) = (low / delta[axis], high / delta[axis]);
                (enter, leave) = (max(enter, min(a, b)), min(leave, max(a, b)));
            } else if low >= 0.0 || high <= 0.0 {
                return None;
            }
        }
        (enter < leave).then_some(enter)
    }
}

/// Where something is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Pose {
    /// The place of its origin.
    pub position: Vec3,
    /// Its turn about that origin. Build one with [`rotation`].
    pub rotation: Mat3,
}

impl Pose {
    /// An unturned pose.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), rotation: Mat3::IDENTITY }
    }

    /// A local point in world coordinates.
    #[inline]
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    /// A world point in local coordinates.
    #[inline]
    pub fn to_local(&self, world: Vec3) -> Vec3 {
        self.rotation.transpose() * (world - self.position)
    }

    /// The world box around a local box.
    pub fn bounds(&self, local: Aabb) -> Aabb {
        Aabb::around(self.to_world(local.center()), self.rotation.abs() * (local.size() * 0.5))
    }
}
