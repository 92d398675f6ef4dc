//! How far a body is from one primitive. Lengths are `f64`, so large and thin shapes stay exact.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::gjk;
use crate::math::{self, Aabb};
use crate::world::{Form, Primitive};

/// A box with rounded corners. A capsule's core is a line, and a ray's is a point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    /// Half the size of the core.
    pub half: DVec3,
    /// How far the surface lies outside the core.
    pub radius: f64,
    /// Whether it can only move in x and y.
    pub planar: bool,
}

impl Probe {
    /// How far the core reaches along a unit vector.
    #[inline]
    pub fn reach(&self, direction: DVec3) -> f64 {
        direction.abs().dot(self.half)
    }

    /// The middle of the part of the core that lies furthest along `direction`.
    #[inline]
    pub fn furthest(&self, direction: DVec3) -> DVec3 {
        let side =
            |along: f64, half: f64| if along.abs() > 1e-9 { half.copysign(along) } else { 0.0 };
        let (d, half) = (direction, self.half);
        DVec3::new(side(d.x, half.x), side(d.y, half.y), side(d.z, half.z))
    }
}

/// The space between a probe and a primitive.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Negative when they overlap.
    pub distance: f64,
    /// The unit vector toward the probe.
    pub normal: DVec3,
    /// The nearest point of the primitive.
    pub point: DVec3,
}

/// The plane of the face that is turned most toward a probe. The primitive lies behind it.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub distance: f64,
    pub normal: DVec3,
    /// Which axis of a box, or which side of a prism.
    index: usize,
}

/// A primitive, with what every query needs to know about it.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub primitive: Primitive<'a>,
    pub bounds: Aabb,
    /// A triangle's unit normal; zero if it has no area.
    normal: DVec3,
}

#[inline]
fn widen([a, b, c]: &[Vec3; 3]) -> [DVec3; 3] {
    [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()]
}

/// The unit vector along `v`, or zero.
#[inline]
pub fn unit(v: DVec3) -> DVec3 {
    let square = v.length_squared();
    if square > 1e-40 { v * (1.0 / square.sqrt()) } else { DVec3::ZERO }
}

#[inline]
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    math::min(math::max(x, low), high)
}

impl<'a> Piece<'a> {
    pub fn new(primitive: &Primitive<'a>) -> Self {
        let mut piece = Self::unmeasured(primitive);
        piece.measure();
        piece
    }

    /// A piece that needs [`Piece::measure`]. Measuring many in one loop overlaps their roots.
    #[inline(always)]
    pub fn unmeasured(primitive: &Primitive<'a>) -> Self {
        Self { primitive: *primitive, bounds: Aabb::default(), normal: DVec3::ZERO }
    }

    #[inline(always)]
    pub fn measure(&mut self) {
        self.bounds = self.primitive.form.bounds();
        if let Form::Triangle(corners) = &self.primitive.form {
            let [a, b, c] = widen(corners);
            self.normal = unit((b - a).cross(c - a));
        }
    }

    /// Orders pieces that are otherwise tied.
    #[inline]
    pub fn rank(&self) -> u64 {
        u64::from(self.primitive.collider.0) << 32 | u64::from(self.primitive.part)
    }

    /// The face toward a probe at `center`. Its distance is never more than the true gap.
    #[inline(always)]
    pub fn face(&self, probe: &Probe, center: DVec3) -> Option<Face> {
        match &self.primitive.form {
            Form::Triangle([a, ..]) => {
                let height = self.normal.dot(center - a.as_dvec3());
                let distance = height.abs() - probe.reach(self.normal) - probe.radius;
                let normal = if height < 0.0 { -self.normal } else { self.normal };
                (normal != DVec3::ZERO).then_some(Face { distance, normal, index: 0 })
            }
            Form::Box(bounds) => Some(box_face(bounds, probe, center)),
            _ => {
                // Taken apart, so that the common arms' results stay in registers.
                let Face { distance, normal: DVec3 { x, y, z }, index } =
                    self.turned_face(probe, center)?;
                Some(Face { distance, normal: DVec3::new(x, y, z), index })
            }
        }
    }

    #[inline(never)]
    fn turned_face(&self, probe: &Probe, center: DVec3) -> Option<Face> {
        let mut best: Option<Face> = None;
        let mut offer = |index, normal: DVec3, on_face: DVec3| {
            let distance = normal.dot(center - on_face) - probe.reach(normal) - probe.radius;
            if normal != DVec3::ZERO && best.is_none_or(|best| distance > best.distance) {
                best = Some(Face { distance, normal, index });
            }
        };
        match &self.primitive.form {
            Form::TurnedBox { center: middle, half_axes } => {
                let (middle, axes) = (middle.as_dvec3(), widen(half_axes));
                for i in 0..3 {
                    let normal = unit(axes[(i + 1) % 3].cross(axes[(i + 2) % 3]));
                    let normal = normal * 1.0_f64.copysign(normal.dot(center - middle));
                    offer(i, normal, middle + axes[i] * 1.0_f64.copysign(axes[i].dot(normal)));
                }
            }
            Form::Prism { corners, depth } => {
                let corners = widen(corners);
                for i in 0..3 {
                    let [a, b, c] = [0, 1, 2].map(|k| corners[(i + k) % 3]);
                    let normal = unit((b - a).cross(depth.as_dvec3()));
                    // A segment's two sides are its two edges that have a length.
                    let inward = c != a && c != b && normal.dot(c - a) > 0.0;
                    offer(i, if inward { -normal } else { normal }, a);
                }
            }
            _ => {}
        }
        best
    }

    /// Whether a point in the plane of `face` lies within it.
    #[inline(always)]
    pub fn covers(&self, face: &Face, point: DVec3) -> bool {
        let within = |axis: DVec3, offset: DVec3| axis.dot(offset).abs() < axis.length_squared();
        match &self.primitive.form {
            // The point is in the plane, so for most ground the view from above decides.
            Form::Triangle(corners) if self.normal.y.abs() > 0.5 => {
                let from_above = |i: usize| (corners[i].as_dvec3() - point).xz();
                let (a, b, c, up) = (from_above(0), from_above(1), from_above(2), -self.normal.y);
                math::min(math::min(a.perp_dot(b) * up, b.perp_dot(c) * up), c.perp_dot(a) * up)
                    >= 0.0
            }
            Form::Triangle(corners) => over_triangle(widen(corners), self.normal, point),
            Form::Box(bounds) => {
                let inside =
                    bounds.min.as_dvec3().cmple(point) & point.cmple(bounds.max.as_dvec3());
                inside.bitmask() | 1 << face.index == 7
            }
            Form::TurnedBox { center, half_axes } => [1, 2]
                .map(|k| half_axes[(face.index + k) % 3].as_dvec3())
                .into_iter()
                .all(|axis| within(axis, point - center.as_dvec3())),
            Form::Prism { corners, depth } => {
                let [a, b] = [0, 1].map(|k| corners[(face.index + k) % 3].as_dvec3());
                let offset = point - (a + b) * 0.5;
                within((b - a) * 0.5, offset) && within(depth.as_dvec3(), offset)
            }
            _ => false,
        }
    }

    /// The gap to a probe at `center`.
    #[inline(always)]
    pub fn gap(&self, probe: &Probe, center: DVec3) -> Gap {
        let core = match &self.primitive.form {
            Form::Box(bounds) => box_gap(bounds, probe, center),
            Form::Triangle(corners) if probe.half.x == 0.0 => {
                triangle_gap(widen(corners), self.normal, probe.half.y, center)
            }
            _ => {
                let Gap { distance, normal, point } = self.convex_gap(probe, center);
                let copy = |v: DVec3| DVec3::new(v.x, v.y, v.z);
                Gap { distance, normal: copy(normal), point: copy(point) }
            }
        };
        Gap { distance: core.distance - probe.radius, ..core }
    }

    #[inline(never)]
    fn convex_gap(&self, probe: &Probe, center: DVec3) -> Gap {
        let support = |direction| self.furthest(direction);
        let core = gjk::gap(&support, probe, center, self.bounds).unwrap_or_else(|| {
            let hint = self.face(probe, center).map(|face| face.normal);
            gjk::way_out(&support, probe, center, hint)
        });
        let Form::Capsule { radius, .. } = self.primitive.form else { return core };
        let radius = f64::from(radius);
        Gap { distance: core.distance - radius, point: core.point + core.normal * radius, ..core }
    }

    /// Whether a move surely keeps a gap of `clearance` from a triangle, by a test that needs no
    /// root: the plane through the edge that the probe is furthest outside.
    #[inline(always)]
    pub fn is_passed(
        &self,
        face: &Face,
        probe: &Probe,
        from: DVec3,
        delta: DVec3,
        clearance: f64,
    ) -> bool {
        let Form::Triangle(corners) = &self.primitive.form else { return false };
        let nearest = from + delta - probe.furthest(face.normal);
        let [a, b, c] = widen(corners);
        let (a, b, c) = (a - nearest, b - nearest, c - nearest);
        let (across_a, across_b) = (self.normal.cross(a), self.normal.cross(b));
        let (ab, bc, ca) = (across_a.dot(b), across_b.dot(c), -across_a.dot(c));
        let (start, end) = if ab < bc && ab < ca {
            (a, b)
        } else if bc < ca {
            (b, c)
        } else {
            (c, a)
        };
        let edge = end - start;
        let square = edge.length_squared();
        let away = edge * -clamp(-start.dot(edge), 0.0, square) - start * square;
        let top = math::max(math::max(away.dot(a), away.dot(b)), away.dot(c));
        let middle = away.dot(probe.furthest(face.normal)) - math::max(away.dot(delta), 0.0);
        let (room, needed) = (middle - probe.reach(away) - top, probe.radius + clearance);
        room > 0.0 && room * room > needed * needed * away.length_squared()
    }

    /// The point of the primitive (of a capsule, its core) that lies furthest along `direction`.
    fn furthest(&self, direction: DVec3) -> DVec3 {
        let further = |a: DVec3, b: DVec3| if direction.dot(b - a) > 0.0 { b } else { a };
        let corner = |[a, b, c]: [DVec3; 3]| further(further(a, b), c);
        let end = |axis: DVec3| further(-axis, axis);
        match &self.primitive.form {
            Form::Triangle(corners) => corner(widen(corners)),
            Form::Box(bounds) => {
                DVec3::select(direction.cmpgt(DVec3::ZERO), bounds.max.into(), bounds.min.into())
            }
            Form::TurnedBox { center, half_axes } => {
                let [x, y, z] = widen(half_axes);
                center.as_dvec3() + end(x) + end(y) + end(z)
            }
            Form::Prism { corners, depth } => corner(widen(corners)) + end(depth.as_dvec3()),
            Form::Capsule { ends: [a, b], .. } => further(a.as_dvec3(), b.as_dvec3()),
            Form::Convex { shapes, .. } => {
                let Primitive { collider, part, .. } = self.primitive;
                shapes.furthest(collider, part, unit(direction).as_vec3()).as_dvec3()
            }
        }
    }
}

#[inline(always)]
fn box_face(bounds: &Aabb, probe: &Probe, center: DVec3) -> Face {
    let (below, above) = (bounds.min.as_dvec3() - center, center - bounds.max.as_dvec3());
    let apart = below.max(above) - probe.half - probe.radius;
    let side = |above: f64, below: f64| if above >= below { 1.0 } else { -1.0 };
    let mut face = Face { distance: apart.y, normal: DVec3::Y * side(above.y, below.y), index: 1 };
    if apart.x > face.distance {
        face = Face { distance: apart.x, normal: DVec3::X * side(above.x, below.x), index: 0 };
    }
    // A planar body that is inside cannot leave by the front or the back.
    if apart.z > face.distance && (!probe.planar || apart.z > -probe.radius) {
        face = Face { distance: apart.z, normal: DVec3::Z * side(above.z, below.z), index: 2 };
    }
    face
}

#[inline(always)]
fn box_gap(bounds: &Aabb, probe: &Probe, center: DVec3) -> Gap {
    let point = center.max(bounds.min.as_dvec3()).min(bounds.max.as_dvec3());
    let offset = center - point;
    let apart = offset - offset.max(-probe.half).min(probe.half);
    let distance = apart.length();
    if distance > 1e-12 {
        return Gap { distance, normal: apart / distance, point };
    }
    let face = box_face(bounds, probe, center);
    Gap { distance: face.distance + probe.radius, normal: face.normal, point }
}

#[inline(always)]
fn over_triangle([a, b, c]: [DVec3; 3], normal: DVec3, point: DVec3) -> bool {
    let (a, b, c) = (a - point, b - point, c - point);
    let (across_a, across_b) = (normal.cross(a), normal.cross(b));
    (across_a.dot(b) >= 0.0) & (across_b.dot(c) >= 0.0) & (across_a.dot(c) <= 0.0)
}

/// The gap from a triangle to an upright segment that reaches `half` above and below `center`.
#[inline(always)]
fn triangle_gap(corners: [DVec3; 3], normal: DVec3, half: f64, center: DVec3) -> Gap {
    let [a, b, c] = corners.map(|corner| corner - center);
    let height = -normal.dot(a);
    let toward = if height < 0.0 { -normal } else { normal };
    let rise = if normal.y.abs() > 1e-9 { clamp(-height / normal.y, -half, half) } else { 0.0 };
    let nearest = DVec3::Y * rise;
    let face = Gap {
        distance: height.abs() - normal.y.abs() * half,
        normal: if normal == DVec3::ZERO { DVec3::Y } else { toward },
        point: center + nearest - normal * (height + normal.y * rise),
    };
    if normal != DVec3::ZERO && over_triangle([a, b, c], normal, nearest) {
        return face;
    }
    let (mut square, mut point, mut apart) = (f64::INFINITY, a, a);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let edge = to - from;
        // The nearest point seen from above gives the height on the segment to measure from.
        let level = edge.x * edge.x + edge.z * edge.z;
        let share = clamp(-(from.x * edge.x + from.z * edge.z) / (level + 1e-40), 0.0, 1.0);
        let on_axis = DVec3::Y * clamp(from.y + edge.y * share, -half, half);
        let share = clamp((on_axis - from).dot(edge) / (edge.length_squared() + 1e-40), 0.0, 1.0);
        let on_edge = from + edge * share;
        let between = DVec3::Y * clamp(on_edge.y, -half, half) - on_edge;
        if between.length_squared() < square {
            (square, point, apart) = (between.length_squared(), on_edge, between);
        }
    }
    let distance = square.sqrt();
    if distance > 1e-12 {
        Gap { distance, normal: apart / distance, point: center + point }
    } else {
        face
    }
}
