//! The first surface on a straight move.
//!
//! The gap to a convex piece is a convex function of the distance moved, so the tangent at any
//! place gives a time before which there can be no contact. A face needs one such step. Edges and
//! corners take Newton steps, which never overshoot.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::nearby::CAPACITY;
use super::piece::{Face, Piece};
use super::sweeper::{Contact, Sweeper};
use crate::math::{self, Aabb};

/// Newton steps at most halve a grazing distance, so this covers any `f32` length.
const STEPS: usize = 32;
/// How far into the slop an edge must be before it wins over a face.
const EDGE_DELAY: f64 = 0.05;
/// How far into the slop a wall must be before it wins over a floor.
const WALL_DELAY: f64 = 0.3;

struct Cast<'s, 'm, 'a> {
    sweeper: &'s Sweeper<'m, 'a>,
    from: DVec3,
    delta: DVec3,
    /// A move that closes a gap by less than this runs along the surface.
    graze: f64,
    /// The time of the best contact so far, with its delay. No later contact can matter.
    time: f64,
    rank: u64,
    best: Option<Contact>,
}

impl Sweeper<'_, '_> {
    /// The first contact on a move. The result does not depend on the order of the pieces.
    #[inline(always)]
    pub fn cast(&self, from: DVec3, delta: DVec3) -> Option<Contact> {
        self.cast_by_parts(from.x, from.y, from.z, delta.x, delta.y, delta.z)
    }

    /// Six numbers arrive in registers. Two vectors go through memory, which costs a tenth more.
    fn cast_by_parts(&self, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64) -> Option<Contact> {
        let (from, delta) = (DVec3::new(x, y, z), DVec3::new(dx, dy, dz));
        let graze = self.slop * (1.0 / 64.0);
        let mut cast =
            Cast { sweeper: self, from, delta, graze, time: f64::INFINITY, rank: 0, best: None };
        let span = f64::from(self.body.radius + self.body.height) * 2.0;
        if delta.length_squared() > span * span {
            cast.march(span);
            return cast.best;
        }
        let region = cast.region(0.0, 1.0);
        let Some(pieces) = self.nearby.around(self.body, region) else {
            self.stream(region, &mut |piece| cast.meet(piece));
            return cast.best;
        };
        // Faces go first, because the time of one rules out most edges unseen.
        let mut edges = ArrayVec::<(&Piece, f64), CAPACITY>::new();
        for piece in pieces.iter() {
            if self.heeds(piece, &region)
                && let Some(earliest) = cast.meet_face(piece)
            {
                edges.push((piece, earliest));
            }
        }
        for &(piece, earliest) in &edges {
            if earliest <= cast.time {
                cast.meet_edge(piece);
            }
        }
        cast.best
    }

    /// The first contact on a line.
    pub fn ray(&self, from: DVec3, delta: DVec3) -> Option<Contact> {
        self.as_point(from).cast(from, delta)
    }
}

impl Cast<'_, '_, '_> {
    /// The box that any piece met between two times must touch.
    #[inline(always)]
    fn region(&self, start: f64, end: f64) -> Aabb {
        let Sweeper { skin, slop, .. } = *self.sweeper;
        let ahead = |d: f64| if d.abs() > self.graze { slop.copysign(d) } else { 0.0 };
        let beyond = DVec3::new(ahead(self.delta.x), ahead(self.delta.y), ahead(self.delta.z));
        let delta = self.delta * (end - start) + beyond;
        self.sweeper.region(
            self.from + self.delta * start,
            delta,
            math::max(skin - slop * 0.75, -slop),
        )
    }

    /// Takes a long move a stretch at a time, so that it looks only at what lies along it.
    #[cold]
    fn march(&mut self, span: f64) {
        let shortest = math::max(span / self.delta.length(), 1e-12);
        let mut start = 0.0;
        while start < math::min(self.time, 1.0) {
            let end = math::min(start + math::max(shortest, start * 0.125), 1.0);
            let sweeper = self.sweeper;
            sweeper.stream(self.region(start, end), &mut |piece| self.meet(piece));
            start = end;
        }
    }

    fn meet(&mut self, piece: &Piece) {
        if self.meet_face(piece).is_some_and(|time| time <= self.time) {
            self.meet_edge(piece);
        }
    }

    /// Settles a piece if its face can. Otherwise gives a time before which it cannot win.
    #[inline(always)]
    fn meet_face(&mut self, piece: &Piece) -> Option<f64> {
        let Sweeper { probe, skin, slop, .. } = self.sweeper;
        let Some(face @ Face { distance, normal, .. }) = piece.face(probe, self.from) else {
            return Some(0.0);
        };
        let (room, closing) = (distance - skin, -normal.dot(self.delta));
        if closing <= self.graze {
            return (room <= -0.75 * slop).then_some(0.0);
        }
        if room >= closing * math::min(self.time + 1e-9, 1.0) {
            return None;
        }
        let per_length = 1.0 / closing;
        let fraction = math::max(room, 0.0) * per_length;
        let corner = self.from + self.delta * fraction - probe.furthest(normal);
        let point = corner - normal * (probe.radius + math::min(distance, *skin));
        if distance > -probe.radius - slop && piece.covers(&face, point) {
            self.offer(piece, distance, per_length, (fraction, normal, point), true);
            return None;
        }
        Some(fraction + EDGE_DELAY * 0.9 * slop * per_length * f64::from(room > -0.5 * slop))
    }

    #[inline(never)]
    fn meet_edge(&mut self, piece: &Piece) {
        let Sweeper { probe, skin, slop, .. } = self.sweeper;
        let reach = self.delta * math::min(self.time, 1.0);
        let is_passed = |face: Face| piece.is_passed(&face, probe, self.from, reach, skin + slop);
        if piece.face(probe, self.from).is_some_and(is_passed) {
            return;
        }
        let (mut time, mut fraction, mut at_start) = (0.0, 0.0, 0.0);
        for step in 0..=STEPS {
            let gap = piece.gap(probe, self.from + self.delta * time);
            let (room, closing) = (gap.distance - skin, -gap.normal.dot(self.delta));
            if closing <= self.graze {
                return;
            }
            let per_length = 1.0 / closing;
            fraction = math::max(time + room * per_length, fraction);
            if fraction >= 1.0 || fraction > self.time {
                return;
            }
            if step == 0 {
                at_start = gap.distance;
            }
            if room <= -0.75 * slop || step == STEPS {
                return self.offer(
                    piece,
                    at_start,
                    per_length,
                    (fraction, gap.normal, gap.point),
                    false,
                );
            }
            time += (room + slop) * per_length;
        }
    }

    #[inline(always)]
    fn offer(
        &mut self,
        piece: &Piece,
        gap_at_start: f64,
        per_length: f64,
        (fraction, normal, point): (f64, DVec3, DVec3),
        on_face: bool,
    ) {
        let (sweeper, primitive) = (self.sweeper, &piece.primitive);
        let normal = sweeper.felt(normal);
        let is_floor = sweeper.is_floor(normal);
        if primitive.one_way && !(is_floor && gap_at_start > -sweeper.slop) {
            return;
        }
        let delay =
            if on_face { 0.0 } else { EDGE_DELAY } + if is_floor { 0.0 } else { WALL_DELAY };
        let time = fraction + delay * sweeper.slop * per_length;
        if (time, piece.rank()) < (self.time, self.rank) {
            let (collider, tag, layer) = (primitive.collider, primitive.tag, primitive.layer);
            (self.time, self.rank) = (time, piece.rank());
            self.best = Some(Contact { fraction, normal, point, on_face, collider, tag, layer });
        }
    }
}
