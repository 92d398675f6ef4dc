//! Pieces of level for the swept presets. Each lies across the x axis, and suits 2D and 3D.

use dashkit::scene::Solid;
use dashkit::{Collider, Shape, State, Vec3, math};

use crate::stage::Stage;

/// A block between two x and two heights.
pub fn block(x: [f32; 2], y: [f32; 2]) -> Collider {
    Collider::cuboid([x[0], y[0], -400.0], [x[1], y[1], 400.0])
}

/// Ground at height 0 between two x.
pub fn ground(from: f32, to: f32) -> Collider {
    block([from, to], [-5.0, 0.0])
}

/// A preset on a wide floor.
pub fn floor(preset: &str) -> Stage {
    Stage::new(preset).with(ground(-400.0, 400.0))
}

/// A slope that starts at `x` at height 0, and rises by `degrees` (or falls) toward +x.
pub fn slope(x: f32, degrees: f32) -> Collider {
    let (sin, cos) = math::sin_cos(degrees);
    let outline = [[x, 0.0], [x + 50.0 * cos, 50.0 * sin], [x + 50.0 * cos, -60.0], [x, -60.0]];
    let points = outline.into_iter().flat_map(|[x, y]| [-50.0, 50.0].map(|z| Vec3::new(x, y, z)));
    Collider::new(Shape::Convex { points: points.collect() })
}

/// Thirty steps that start at `x` at height 0, each `rise` higher (or lower).
pub fn stairs(stage: Stage, x: f32, rise: f32, tread: f32) -> Stage {
    (0..30_u8).map(f32::from).fold(stage, |stage, step| {
        let x = x + step * tread;
        stage.with(block([x, x + tread], [-20.0, (step + 1.0) * rise]))
    })
}

/// Another character, standing at `x`.
pub fn enemy(x: f32) -> Solid {
    Solid::character(Collider::new(Shape::Capsule { radius: 0.4, height: 1.8 }).at([x, 0.9, 0.0]))
}

/// Speed seen from above.
pub fn speed(state: &State) -> f32 {
    math::level(state.velocity).length()
}

/// The way it moves, in degrees from +x toward -z.
pub fn heading(state: &State) -> f32 {
    (math::angle(-state.velocity.z, state.velocity.x) + 180.0) % 360.0 - 180.0
}
