//! The gap between a probe's core and any convex shape, from the shape's support function.

use glam::DVec3;

use super::piece::{Gap, Probe, unit};
use crate::math::Aabb;

/// Flat-sided shapes need a handful of steps; this bounds the round ones.
const STEPS: usize = 40;

/// A point of the set of vectors that lead from the shape to the core.
#[derive(Clone, Copy, Default)]
struct Vertex {
    apart: DVec3,
    on_shape: DVec3,
}

/// The Gilbert-Johnson-Keerthi distance. `None` if the two overlap.
pub fn gap(
    support: &impl Fn(DVec3) -> DVec3,
    probe: &Probe,
    center: DVec3,
    bounds: Aabb,
) -> Option<Gap> {
    let vertex = |direction: DVec3| {
        let on_shape = support(direction);
        Vertex { apart: center - probe.furthest(unit(direction)) - on_shape, on_shape }
    };
    let mut nearest = vertex(center - bounds.center().as_dvec3());
    let (mut simplex, mut count) = ([nearest; 3], 1);
    for _ in 0..STEPS {
        let square = nearest.apart.length_squared();
        if square < 1e-20 {
            return None;
        }
        let new = vertex(nearest.apart);
        if square - nearest.apart.dot(new.apart) <= square * 1e-10 {
            break;
        }
        if count == 3 && encloses_origin(new.apart, simplex.map(|vertex| vertex.apart)) {
            return None;
        }
        // The next simplex always keeps the new vertex, so try it with each few of the others.
        let (old, old_count) = (simplex, count);
        let mut offer = |point: Option<Vertex>, kept: [Vertex; 3], kept_count| {
            if let Some(point) = point
                && point.apart.length_squared() < nearest.apart.length_squared()
            {
                (nearest, simplex, count) = (point, kept, kept_count);
            }
        };
        offer(Some(new), [new; 3], 1);
        for i in 0..old_count {
            offer(within_segment(new, old[i]), [new, old[i], new], 2);
            for j in 0..i {
                offer(within_triangle(new, old[i], old[j]), [new, old[i], old[j]], 3);
            }
        }
        if nearest.apart.length_squared() >= square {
            break;
        }
    }
    let distance = nearest.apart.length();
    (distance > 1e-10).then(|| Gap {
        distance,
        normal: nearest.apart / distance,
        point: nearest.on_shape,
    })
}

fn within_segment(a: Vertex, b: Vertex) -> Option<Vertex> {
    let edge = b.apart - a.apart;
    let (along, square) = (-a.apart.dot(edge), edge.length_squared());
    (along > 0.0 && along < square).then(|| {
        let share = along / square;
        Vertex {
            apart: a.apart + edge * share,
            on_shape: a.on_shape + (b.on_shape - a.on_shape) * share,
        }
    })
}

fn within_triangle(a: Vertex, b: Vertex, c: Vertex) -> Option<Vertex> {
    let (ab, ac) = (b.apart - a.apart, c.apart - a.apart);
    let normal = ab.cross(ac);
    let square = normal.length_squared();
    let (to_b, to_c) = (normal.dot(ac.cross(a.apart)), normal.dot(a.apart.cross(ab)));
    let has_area = square > 1e-20 * ab.length_squared() * ac.length_squared();
    (has_area && to_b >= 0.0 && to_c >= 0.0 && to_b + to_c <= square).then(|| Vertex {
        apart: normal * (normal.dot(a.apart) / square),
        on_shape: a.on_shape
            + ((b.on_shape - a.on_shape) * to_b + (c.on_shape - a.on_shape) * to_c) / square,
    })
}

fn encloses_origin(a: DVec3, [b, c, d]: [DVec3; 3]) -> bool {
    let (ab, cd) = (a.cross(b), c.cross(d));
    let volumes = [b.dot(cd), -a.dot(cd), ab.dot(d), -ab.dot(c)];
    let flat = 1e-14 * (b - a).length() * (c - a).length() * (d - a).length();
    volumes.iter().sum::<f64>().abs() > flat
        && (volumes.iter().all(|v| *v >= 0.0) || volumes.iter().all(|v| *v <= 0.0))
}

/// A short way out for a core that overlaps the shape. Going that way by that distance always
/// frees it, though a shorter way may exist.
#[cold]
pub fn way_out(
    support: &impl Fn(DVec3) -> DVec3,
    probe: &Probe,
    center: DVec3,
    hint: Option<DVec3>,
) -> Gap {
    let offer = |best: &mut Gap, direction: DVec3| {
        let normal = unit(if probe.planar { direction.with_z(0.0) } else { direction });
        let height = normal.dot(center - support(normal));
        let distance = height - probe.reach(normal);
        if normal != DVec3::ZERO && distance > best.distance {
            *best = Gap { distance, normal, point: center - normal * height };
        }
    };
    let axes = [DVec3::Y, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y];
    let mut best = Gap { distance: f64::NEG_INFINITY, normal: DVec3::Y, point: center };
    hint.into_iter().chain(axes).for_each(|direction| offer(&mut best, direction));
    for turn in [1.0, 0.5, 0.5, 0.25, 0.25, 0.12, 0.06, 0.03, 0.015, 0.008] {
        for axis in axes {
            let direction = best.normal + axis * turn;
            offer(&mut best, direction);
        }
    }
    best
}
