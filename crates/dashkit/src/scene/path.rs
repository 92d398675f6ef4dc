//! Where a solid is along its path.

use glam::Vec3;

use super::layout::Path;
use crate::math::{self, Aabb};

impl Path {
    /// Seconds until it is back where it began.
    pub(super) fn period(&self) -> f64 {
        match self {
            Self::Still | Self::Host => 0.0,
            Self::Shuttle { offsets, speed, wait, .. } => {
                legs(offsets).map(|(a, b)| leg_time(a, b, *speed) + f64::from(*wait)).sum()
            }
            Self::Zip { delay, out, wait, back, .. } => f64::from(delay + out + wait + back + wait),
        }
    }

    /// The offset from the start, `time` seconds into a period.
    pub(super) fn offset(&self, mut time: f64) -> Vec3 {
        match self {
            Self::Still | Self::Host => Vec3::ZERO,
            Self::Shuttle { offsets, speed, wait, eased } => {
                for (a, b) in legs(offsets) {
                    let span = leg_time(a, b, *speed);
                    if time < span + f64::from(*wait) {
                        let share = progress(time, span);
                        let gentle = || (1.0 - math::sin_cos(share * 180.0).1) * 0.5;
                        return a + (b - a) * if *eased { gentle() } else { share };
                    }
                    time -= span + f64::from(*wait);
                }
                Vec3::ZERO
            }
            Self::Zip { offset, delay, out, wait, back } => {
                let ramp = |start: f32, span: f32| {
                    1.0 - math::sin_cos(progress(time - f64::from(start), span.into()) * 90.0).1
                };
                *offset * (ramp(*delay, *out) - ramp(delay + out + wait, *back))
            }
        }
    }

    /// The box that holds `resting` at every offset.
    pub(super) fn sweep(&self, resting: Aabb) -> Aabb {
        let stops = match self {
            Self::Still | Self::Host => &[],
            Self::Shuttle { offsets, .. } => offsets.as_slice(),
            Self::Zip { offset, .. } => std::slice::from_ref(offset),
        };
        stops.iter().fold(resting, |all, offset| all.union(resting.moved(*offset)))
    }
}

fn legs(offsets: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    let stop = move |i: usize| i.checked_sub(1).map_or(Vec3::ZERO, |i| offsets[i]);
    let out = (0..offsets.len()).map(move |i| (stop(i), stop(i + 1)));
    out.clone().chain(out.rev().map(|(a, b)| (b, a)))
}

fn leg_time(a: Vec3, b: Vec3, speed: f32) -> f64 {
    f64::from(a.distance(b)) / f64::from(math::max(speed, 1e-6))
}

fn progress(time: f64, span: f64) -> f32 {
    if time >= span { 1.0 } else { math::max(time / span, 0.0) as f32 }
}
