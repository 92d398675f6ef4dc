//! How a written angle becomes a stick reading.

use dashkit::math::{max, min};
use dashkit::{Stick, Vec2};

/// The positions of a 16-bit axis that lie beyond its dead zone of 0.2395.
const PAD_STEPS: f32 = 24918.0;

/// The argument of the `AnalogMode` command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum AnalogMode {
    #[default]
    Ignore,
    Circle,
    Square,
    Precise,
}

impl AnalogMode {
    pub fn named(name: &str) -> Option<Self> {
        let modes = [Self::Ignore, Self::Circle, Self::Square, Self::Precise];
        modes.into_iter().find(|mode| format!("{mode:?}").eq_ignore_ascii_case(name))
    }

    /// What a pad reads when it is pushed as `written`.
    pub fn read(self, written: Stick) -> Stick {
        let (vector, magnitude) = (written.vector(), written.magnitude());
        let longer = max(vector.x.abs(), vector.y.abs());
        let on_pad = |vector: Vec2| (vector * PAD_STEPS).round() / PAD_STEPS;
        let direction = match self {
            Self::Ignore => return written,
            _ if longer == 0.0 => return written,
            Self::Circle => {
                let rounded = on_pad(vector);
                return Stick::new(rounded.x, rounded.y);
            }
            Self::Square => on_pad(vector * (magnitude / longer)),
            Self::Precise => {
                let slope = min(vector.x.abs(), vector.y.abs()) / longer;
                let (rise, run) = nearest_fraction(slope.into(), (PAD_STEPS * magnitude).into());
                let is_steep = vector.y.abs() > vector.x.abs();
                vector.signum() * if is_steep { Vec2::new(rise, run) } else { Vec2::new(run, rise) }
            }
        };
        Stick::polar(Stick::new(direction.x, direction.y).angle(), magnitude)
    }

    /// Whether a pad may read longer than [`AnalogMode::read`] gives. These two modes reach into
    /// the pad's corners, and the engine's stick is round.
    pub fn loses_length(self, written: Stick) -> bool {
        matches!(self, Self::Square | Self::Precise) && written.vector().cmpne(Vec2::ZERO).all()
    }
}

/// The fraction nearest to `value` (0 to 1) whose denominator is at most `limit`.
fn nearest_fraction(value: f64, limit: f64) -> (f32, f32) {
    let limit = max(limit.floor(), 1.0);
    // The last two convergents of the continued fraction.
    let (mut older, mut newer, mut rest) = ((1.0, 0.0), (0.0, 1.0), value);
    while rest > 0.0 {
        let (term, room) = ((1.0 / rest).floor(), ((limit - older.1) / newer.1).floor());
        let next = (older.0 + min(term, room) * newer.0, older.1 + min(term, room) * newer.1);
        if term > room {
            let miss = |(over, under): (f64, f64)| (over / under - value).abs();
            newer = if miss(next) < miss(newer) { next } else { newer };
            break;
        }
        (older, newer, rest) = (newer, next, 1.0 / rest - term);
    }
    (newer.0 as f32, newer.1 as f32)
}

#[cfg(test)]
mod tests {
    use super::nearest_fraction;

    #[test]
    fn no_fraction_within_the_limit_is_nearer() {
        for value in (0..=997).map(|n| f64::from(n) / 997.0) {
            let (over, under) = nearest_fraction(value, 60.0);
            let miss = (f64::from(over) / f64::from(under) - value).abs();
            assert!(under <= 60.0);
            for under in (1..=60).map(f64::from) {
                assert!(miss <= ((value * under).round() / under - value).abs() + 1e-12, "{value}");
            }
        }
    }
}
