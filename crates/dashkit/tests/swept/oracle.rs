//! The plain slow way: every collider as triangles, measured one pair of features at a time.

use dashkit::math::{Aabb, max, min};
use dashkit::movers::{Body, BodyShape};
use dashkit::{Collider, Shape, Vec3};
use glam::DVec3;

/// A triangle, and how far the surface lies outside it. A capsule is a triangle with no area.
#[derive(Clone, Copy)]
pub struct Facet {
    corners: [DVec3; 3],
    rounding: f64,
    bounds: Aabb,
}

#[derive(Clone, Default)]
pub struct Oracle {
    pub facets: Vec<Facet>,
}

impl Oracle {
    /// The surfaces of the colliders that are not one-way.
    pub fn new(colliders: &[Collider]) -> Self {
        let mut facets = Vec::new();
        for collider in colliders.iter().filter(|collider| !collider.one_way) {
            let wall = |[a, b]: [Vec3; 2]| {
                let depth = Vec3::Z * 8.0;
                [a - depth, b - depth, b + depth, a - depth, b + depth, a + depth]
            };
            let (corners, rounding): (Vec<Vec3>, f32) = match collider.shape {
                Shape::Capsule { radius, height } => {
                    let end =
                        |y: f32| collider.pose.to_world(Vec3::Y * y * (height * 0.5 - radius));
                    (vec![end(-1.0), end(1.0), end(1.0)], radius)
                }
                Shape::Polygon { .. } | Shape::Polyline { .. } | Shape::Tiles(_) => {
                    (collider.edges().into_iter().flat_map(wall).collect(), 0.0)
                }
                _ => (collider.triangles().concat(), 0.0),
            };
            facets.extend(corners.as_chunks::<3>().0.iter().map(|corners| Facet {
                corners: corners.map(DVec3::from),
                rounding: rounding.into(),
                bounds: Aabb::of(*corners).grown(Vec3::splat(rounding + 1e-3)),
            }));
        }
        Self { facets }
    }

    pub fn near(&self, region: Aabb) -> impl Iterator<Item = &Facet> {
        self.facets.iter().filter(move |facet| facet.bounds.overlaps(region))
    }

    /// The gap between the body and the nearest surface, up to `limit`.
    pub fn gap(&self, body: &Body, feet: Vec3, limit: f32) -> f32 {
        let near = self.near(body.bounds(feet).grown(Vec3::splat(limit)));
        near.map(|facet| facet.gap(body, feet.into()) as f32).fold(limit, min)
    }

    /// The share of a move after which the body's gap first falls to `gap`; 1 if it never does.
    pub fn sweep(&self, body: &Body, feet: Vec3, delta: Vec3, gap: f32) -> f32 {
        let path = body.bounds(feet).union(body.bounds(feet + delta)).grown(Vec3::splat(gap));
        let mut first = 1.0;
        for facet in self.near(path) {
            let room = |time: f64| {
                facet.gap(body, feet.as_dvec3() + delta.as_dvec3() * time) - f64::from(gap)
            };
            if room(0.0) > first * f64::from(delta.length()) {
                continue;
            }
            // The gap is convex in time: find its lowest point, and then the crossing before it.
            let (mut low, mut high) = (0.0, first);
            while high - low > 1e-6 && room(high) > 0.0 {
                let third = (high - low) / 3.0;
                if room(low + third) <= room(high - third) { high -= third } else { low += third }
            }
            if room(high) <= 0.0 {
                low = 0.0;
                while high - low > 1e-8 {
                    let middle = (low + high) / 2.0;
                    if room(middle) <= 0.0 { high = middle } else { low = middle }
                }
                first = high;
            }
        }
        first as f32
    }

    /// Whether a line passes through a surface.
    pub fn crosses(&self, from: Vec3, to: Vec3) -> bool {
        self.near(Aabb::new(from, to)).any(|facet| pierces([from.into(), to.into()], facet.corners))
    }
}

impl Facet {
    /// Whether it is a triangle, flatter than the body's slope limit, and whose plane passes under the body.
    pub fn is_floor_below(&self, body: &Body, feet: Vec3) -> bool {
        let [a, b, c] = self.corners;
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let (up, radius) = (normal * normal.y.signum(), f64::from(body.radius));
        let below_feet = match body.shape {
            BodyShape::Capsule => radius * (1.0 - up.y),
            BodyShape::Box => radius * (up.x.abs() + up.z.abs()),
        };
        up.y > f64::from(body.floor_normal_y) + 0.01
            && up.dot(feet.as_dvec3() - a) > below_feet + f64::from(body.skin) * 0.9
    }

    /// The gap to a body. A box is taken as rounded by its skin, as the manual says.
    pub fn gap(&self, body: &Body, feet: DVec3) -> f64 {
        let (radius, height) = (f64::from(body.radius), f64::from(body.height));
        if body.shape == BodyShape::Capsule {
            let axis = [feet + DVec3::Y * radius, feet + DVec3::Y * (height - radius)];
            return segment_to_triangle(axis, self.corners) - radius - self.rounding;
        }
        let round = f64::from(body.skin);
        let (center, half) =
            (feet + DVec3::Y * height / 2.0, DVec3::new(radius, height / 2.0, radius) - round);
        let corners = self.corners.map(|corner| corner - center);
        let mut gap = f64::INFINITY;
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(i, j)| (corners[i], corners[j])) {
            let core = Aabb::around(Vec3::ZERO, half.as_vec3());
            let enters = core.entry(from.as_vec3(), (to - from).as_vec3()).is_some();
            gap = min(gap, if enters { 0.0 } else { from.distance(from.clamp(-half, half)) });
        }
        for axis in 0..3 {
            let [along, u, v] = [0, 1, 2].map(|i| DVec3::AXES[(axis + i) % 3] * half);
            for middle in [u + v, u - v, v - u, -u - v] {
                gap = min(gap, segment_to_triangle([middle - along, middle + along], corners));
            }
        }
        gap - round - self.rounding
    }
}

fn volume(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> f64 {
    (b - a).cross(c - a).dot(d - a)
}

fn pierces([p, q]: [DVec3; 2], [a, b, c]: [DVec3; 3]) -> bool {
    let turns = || [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
    volume(a, b, c, p) * volume(a, b, c, q) < 0.0
        && (turns().iter().all(|v| *v >= 0.0) || turns().iter().all(|v| *v <= 0.0))
}

fn point_to_segment(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let share = (point - a).dot(b - a) / max(a.distance_squared(b), 1e-30);
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}

fn segment_to_triangle(segment @ [p, q]: [DVec3; 2], triangle @ [a, b, c]: [DVec3; 3]) -> f64 {
    if pierces(segment, triangle) {
        return 0.0;
    }
    let (normal, edges) = ((b - a).cross(c - a), [[a, b], [b, c], [c, a]]);
    let mut gap = f64::INFINITY;
    for end in segment {
        if edges.iter().all(|&[from, to]| (to - from).cross(end - from).dot(normal) > 0.0) {
            gap = min(gap, normal.dot(end - a).abs() / normal.length());
        }
    }
    for edge @ [from, to] in edges {
        let ends =
            [point_to_segment(p, edge), point_to_segment(q, edge), point_to_segment(from, segment)];
        gap = ends.into_iter().fold(gap, min);
        let across = (q - p).cross(to - from);
        let share = (from - p).cross(to - from).dot(across) / across.length_squared();
        if (0.0..=1.0).contains(&share) {
            gap = min(gap, point_to_segment(p.lerp(q, share), edge));
        }
    }
    gap
}
