//! The units of tunable numbers.
//!
//! Mark an `f32` setting with `#[schemars(with = "Speed")]`, or give it the type [`Ticks`]. The
//! loader then checks its range, converts it when it is borrowed with `from`, and tells editors
//! its unit.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

macro_rules! unit {
    ($type:ident, $unit:literal, $low:literal ..= $high:literal $(, $key:literal: $value:literal)?) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({
                    "type": "number", "minimum": $low, "maximum": $high, "unit": $unit
                    $(, $key: $value)?
                })
            }
        }
    };
}

/// A distance: pixels on the pixel mover, metres on the swept one.
pub enum Length {}
unit!(Length, "length", 0..=100_000);

/// Length a second.
pub enum Speed {}
unit!(Speed, "length/s", 0..=10_000_000);

/// Length a second, each second.
pub enum Acceleration {}
unit!(Acceleration, "length/s²", 0..=1_000_000_000);

/// A time that stays in seconds. For a timer, use [`Ticks`].
pub enum Seconds {}
unit!(Seconds, "s", 0..=3600);

/// An angle.
pub enum Degrees {}
unit!(Degrees, "°", 0..=180);

/// Degrees a second.
pub enum TurnRate {}
unit!(TurnRate, "°/s", 0..=100_000);

/// A multiplier or another plain amount.
pub enum Factor {}
unit!(Factor, "", 0..=1000);

/// A part of a whole, from 0 to 1.
pub enum Share {}
unit!(Share, "", 0..=1);

/// A time that is written in seconds and loaded as the ticks it takes to run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Ticks(pub u16);
unit!(Ticks, "s", 0..=3600, "clock": "game");

/// Like [`Ticks`], but at most 255 of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct FewTicks(pub u8);
unit!(FewTicks, "s", 0..=60, "clock": "short");

/// The length of a freeze, which game speed does not change. At most 255 ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(transparent)]
pub struct Freeze(pub u8);
unit!(Freeze, "s", 0..=60, "clock": "real");

/// How many steps of `dt` it takes for a timer of `seconds` to run out.
pub fn ticks(seconds: f64, dt: f32) -> f64 {
    // Without the allowance, rounding in `dt` would add a tick to 0.1 s at exactly 60 Hz.
    libm::ceil(seconds / f64::from(dt) * (1.0 - 1e-6))
}
