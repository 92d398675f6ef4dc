//! A body among the nearby primitives: its tolerances, and what it is touching.

use glam::{DVec3, Vec3};

use super::nearby::Nearby;
use super::piece::{Gap, Piece, Probe, unit};
use crate::math::{self, Aabb};
use crate::movers::{Body, BodyShape, Hit, Side};
use crate::world::{ColliderId, Layers, Primitive, Tag};

/// A normal whose y is below minus this belongs to a ceiling.
const OVERHANG: f64 = 0.5;

/// Where a body meets a surface.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// The share of the move that was free.
    pub fraction: f64,
    pub normal: DVec3,
    pub point: DVec3,
    /// Whether it is known to lie on a face, and not on an edge or a corner.
    pub on_face: bool,
    pub collider: ColliderId,
    pub tag: Tag,
    pub layer: Layers,
}

/// Positions given to a sweeper are of the body's centre.
#[derive(Clone, Copy)]
pub struct Sweeper<'m, 'a> {
    pub nearby: &'m Nearby<'a>,
    pub body: &'m Body,
    pub probe: Probe,
    /// The gap at which a move stops.
    pub skin: f64,
    /// A surface blocks only a path that would cut this far into the skin. That is what lets a
    /// body cross the seam between flush surfaces without meeting the edge of the next one.
    pub slop: f64,
    /// Leaves out the primitives for which it is false.
    pub filter: Option<&'m dyn Fn(&Primitive<'_>) -> bool>,
}

/// At least the spacing of `f32` values around `position`.
#[inline]
fn rounding(position: DVec3, body: &Body) -> f64 {
    (position.abs().max_element() + f64::from(body.height)) * f64::from(f32::EPSILON)
}

impl<'m, 'a> Sweeper<'m, 'a> {
    /// A sweeper for a body, and the body's centre.
    #[inline(always)]
    pub fn new(nearby: &'m Nearby<'a>, body: &'m Body, feet: Vec3) -> (Self, DVec3) {
        let (radius, half_height) = (f64::from(body.radius), f64::from(body.height) * 0.5);
        let wanted = math::max(f64::from(body.skin), radius * 1e-3);
        let slop = math::max(wanted * 0.05, rounding(feet.as_dvec3(), body) * 2.0);
        let planar = nearby.surroundings.scene.layout().planar;
        let probe = match body.shape {
            BodyShape::Capsule => {
                let radius = math::min(radius, half_height);
                Probe { half: DVec3::Y * (half_height - radius), radius, planar }
            }
            // Rounding the corners within the skin gives a box a normal even when it touches.
            BodyShape::Box => {
                let round = math::min(wanted, math::min(radius, half_height) * 0.25);
                Probe {
                    half: DVec3::new(radius, half_height, radius) - round,
                    radius: round,
                    planar,
                }
            }
        };
        let skin = math::max(wanted, slop * 4.0);
        let center = feet.as_dvec3() + DVec3::Y * half_height;
        (Self { nearby, body, probe, skin, slop, filter: None }, center)
    }

    /// The same surroundings, for a point near `position`.
    pub fn as_point(&self, position: DVec3) -> Self {
        let slop = rounding(position, self.body) * 2.0;
        let probe = Probe { planar: self.probe.planar, ..Probe::default() };
        Self { probe, skin: slop * 2.0, slop, ..*self }
    }

    /// Narrows the skin to the gap that the body has, so that a move along what it touches is free.
    pub fn fitted(self, center: DVec3) -> Self {
        let tightest = self.deepest(center, self.skin - self.slop * 0.5, false);
        tightest.map_or(self, |(gap, _)| Self { skin: math::max(gap.distance, 0.0), ..self })
    }

    #[inline]
    pub fn feet_y(&self, center: DVec3) -> f64 {
        center.y - f64::from(self.body.height) * 0.5
    }

    #[inline]
    pub fn feet(&self, center: DVec3) -> Vec3 {
        center.with_y(self.feet_y(center)).as_vec3() + 0.0
    }

    /// The part of `v` that the body can follow.
    #[inline]
    pub fn held(&self, v: DVec3) -> DVec3 {
        if self.probe.planar { v.with_z(0.0) } else { v }
    }

    /// A normal as the body feels it.
    #[inline]
    pub fn felt(&self, normal: DVec3) -> DVec3 {
        if self.probe.planar && normal.z != 0.0 { unit(normal.with_z(0.0)) } else { normal }
    }

    #[inline]
    pub fn is_floor(&self, normal: DVec3) -> bool {
        // The margin keeps a slope of exactly the limit walkable on every one of its triangles.
        normal.y >= math::max(f64::from(self.body.floor_normal_y) - 1e-4, 0.01)
    }

    #[inline]
    pub fn side(&self, normal: DVec3) -> Side {
        match normal.y {
            _ if self.is_floor(normal) => Side::Floor,
            y if y < -OVERHANG => Side::Ceiling,
            _ => Side::Wall,
        }
    }

    pub fn hit(&self, contact: &Contact) -> Hit {
        let Contact { collider, tag, layer, .. } = *contact;
        let (point, normal) = (contact.point.as_vec3() + 0.0, contact.normal.as_vec3() + 0.0);
        let (fraction, side) = (contact.fraction as f32 + 0.0, self.side(contact.normal));
        Hit { fraction, point, normal, side, collider, tag, layer }
    }

    /// The box that reaches `margin` beyond the body on a move.
    #[inline]
    pub fn region(&self, center: DVec3, delta: DVec3, margin: f64) -> Aabb {
        let reach = self.probe.half + (self.probe.radius + margin);
        let (low, high) = (delta.min(DVec3::ZERO), delta.max(DVec3::ZERO));
        Aabb { min: (center - reach + low).as_vec3(), max: (center + reach + high).as_vec3() }
    }

    /// Whether a piece takes part in a query of `region`.
    #[inline(always)]
    pub fn heeds(&self, piece: &Piece, region: &Aabb) -> bool {
        let (a, b) = (&piece.bounds, region);
        (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
            && self.filter.is_none_or(|keeps| keeps(&piece.primitive))
    }

    /// Calls `found` with each piece that touches `region`, straight from the geometry.
    pub fn stream(&self, region: Aabb, found: &mut dyn FnMut(&Piece<'a>)) {
        self.nearby.stream(self.body, region, &mut |primitive| {
            let piece = Piece::new(primitive);
            if self.heeds(&piece, &region) {
                found(&piece);
            }
        });
    }

    /// Calls `found` with each piece that is nearer than `limit`.
    #[inline(always)]
    pub fn within(&self, center: DVec3, limit: f64, mut found: impl FnMut(&Piece<'a>, Gap)) {
        let region = self.region(center, DVec3::ZERO, math::max(limit, 0.0));
        let mut measure = |piece: &Piece<'a>| {
            let gap = piece.gap(&self.probe, center);
            if gap.distance < limit {
                found(piece, gap);
            }
        };
        let may_be_near = |piece: &Piece| match piece.face(&self.probe, center) {
            Some(face) if face.distance >= limit => false,
            Some(face) => !piece.is_passed(
                &face,
                &self.probe,
                center,
                DVec3::ZERO,
                math::max(limit, self.skin),
            ),
            None => true,
        };
        match self.nearby.around(self.body, region) {
            Some(pieces) => {
                for piece in pieces.iter() {
                    if self.heeds(piece, &region) && may_be_near(piece) {
                        measure(piece);
                    }
                }
            }
            None => self.stream(region, &mut |piece| {
                if may_be_near(piece) {
                    measure(piece);
                }
            }),
        }
    }

    /// The nearest solid, if it is nearer than `limit`. A one-way collider counts only for a body
    /// that is `standing` on top of it.
    pub fn deepest(&self, center: DVec3, limit: f64, standing: bool) -> Option<(Gap, ColliderId)> {
        let mut deepest: Option<(Gap, u64)> = None;
        self.within(center, limit, |piece, gap| {
            let supports = || standing && gap.distance > -self.slop && self.is_floor(gap.normal);
            if (!piece.primitive.one_way || supports())
                && deepest
                    .is_none_or(|(best, rank)| (gap.distance, piece.rank()) < (best.distance, rank))
            {
                deepest = Some((gap, piece.rank()));
            }
        });
        deepest.map(|(gap, rank)| (gap, ColliderId((rank >> 32) as u32)))
    }

    /// The solid that the body overlaps most.
    pub fn overlap(&self, center: DVec3) -> Option<ColliderId> {
        self.deepest(center, -self.slop, false).map(|(_, collider)| collider)
    }
}
