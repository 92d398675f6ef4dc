//! What moving solids do to a body: carry it, push it, or crush it.
//!
//! A solid is only ever seen at its new pose. To find what it swept through, the body is taken
//! along with it and then cast back to where it really is.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};

use super::fly::Journey;
use super::piece::unit;
use super::planes::level;
use super::sweeper::{Contact, Sweeper};
use crate::math::{self, Aabb};
use crate::movers::{Ridden, Rider, Side};
use crate::world::{ColliderId, Layers, Motion, Primitive};

/// How many moving colliders are sorted at a time.
const BATCH: usize = 8;

/// How far a solid's motion takes a point.
pub fn carried(motion: &Motion, point: DVec3) -> DVec3 {
    let (before, now) = (motion.previous, motion.pose);
    let shift = now.position.as_dvec3() - before.position.as_dvec3();
    if before.rotation == now.rotation {
        return shift;
    }
    let local = before.rotation.as_dmat3().inverse() * (point - before.position.as_dvec3());
    let offset = shift + (now.rotation.as_dmat3() - before.rotation.as_dmat3()) * local;
    if offset.is_finite() { offset } else { shift }
}

/// The sine and cosine of a motion's turn about the vertical, if it turned.
fn turn(motion: &Motion) -> Option<(f32, f32)> {
    let change = motion.pose.rotation * motion.previous.rotation.transpose();
    let (sin, cos) = (change.z_axis.x - change.x_axis.z, change.z_axis.z + change.x_axis.x);
    let both = math::unit(Vec3::new(sin, cos, 0.0));
    (motion.pose.rotation != motion.previous.rotation && both.x != 0.0).then_some((both.x, both.y))
}

impl Sweeper<'_, '_> {
    /// Calls `found` with each collider that moved through `region`.
    fn motions(&self, region: Aabb, found: &mut dyn FnMut(Motion)) {
        let surroundings = self.nearby.surroundings;
        let found = &mut |motion: Motion| {
            let sound = motion.pose.position.is_finite() && motion.previous.position.is_finite();
            if sound && motion.pose != motion.previous && motion.collider != self.body.ignore {
                found(motion);
            }
        };
        surroundings.geometry.moved(region, self.body.layers, found);
        for solid in surroundings.scene.solids(region, self.body.layers) {
            found(Motion { collider: solid.id, previous: *solid.previous, pose: *solid.pose });
        }
    }

    /// The first few colliders after `after` that moved through `region`, in id order.
    fn batch(&self, region: Aabb, after: Option<ColliderId>) -> ArrayVec<Motion, BATCH> {
        let mut batch = ArrayVec::<Motion, BATCH>::new();
        self.motions(region, &mut |motion| {
            let at = batch.partition_point(|other| other.collider < motion.collider);
            if Some(motion.collider) > after && at < BATCH {
                batch.truncate(BATCH - 1);
                batch.insert(at, motion);
            }
        });
        batch
    }

    /// Calls `found` with each collider that moved through `region`, in id order. `found` may
    /// query the geometry.
    fn moving(&self, region: Aabb, mut found: impl FnMut(&Motion)) {
        let mut after = None;
        loop {
            let batch = self.batch(region, after);
            batch.iter().for_each(&mut found);
            match batch.last() {
                Some(last) if batch.is_full() => after = Some(last.collider),
                _ => return,
            }
        }
    }

    /// Casts against one collider alone.
    fn cast_at(&self, collider: ColliderId, from: DVec3, delta: DVec3) -> Option<Contact> {
        let only = |primitive: &Primitive| primitive.collider == collider;
        Sweeper { filter: Some(&only), ..*self }.fitted(from).cast(from, delta)
    }

    /// Slides the body among the solids that `blocks` accepts.
    fn shove(&self, center: DVec3, delta: DVec3, blocks: &dyn Fn(&Primitive) -> bool) -> DVec3 {
        let sweeper = Sweeper { filter: Some(blocks), ..*self }.fitted(center);
        let mut journey = Journey::new(center, delta, DVec3::ZERO);
        sweeper.fly(&mut journey);
        if journey.left > 0.0 {
            sweeper.walk(&mut journey, DVec3::Y);
        }
        journey.center
    }

    /// Carries and pushes the body. Returns its new centre and whether it may now have ground,
    /// or `None` if nothing moved near it.
    pub fn ride(
        &self,
        start: DVec3,
        ground: ColliderId,
        rider: Rider,
    ) -> Option<(DVec3, bool, Ridden)> {
        let reach = self.skin * 2.0;
        let around = self.region(start, DVec3::ZERO, self.skin + reach);

        let feet = start.with_y(self.feet_y(start));
        let carry = |motion: &Motion| self.held(carried(motion, feet));
        let toward_wall = self.held(rider.clinging.as_dvec3()) * reach;
        let clings = |motion: &Motion| {
            let wall = self.cast_at(motion.collider, start + carry(motion), toward_wall);
            wall.is_some_and(|wall| self.side(wall.normal) == Side::Wall)
        };
        let (mut carrier, mut count) = (None, 0);
        self.moving(around, |motion| {
            count += 1;
            if motion.collider == ground
                || carrier.is_none() && toward_wall != DVec3::ZERO && clings(motion)
            {
                carrier = Some(*motion);
            }
        });
        if count == 0 {
            return None;
        }

        let (mut center, mut ridden) = (start, Ridden::default());
        if let Some(motion) = &carrier {
            let lift = carry(motion);
            (ridden.lift, ridden.turn) = (Some(lift.as_vec3() + 0.0), turn(motion));
            // What else has moved is met below, by relative motion.
            let region = around.union(around.moved(lift.as_vec3()));
            let is_still = |primitive: &Primitive| {
                let mut still = primitive.collider != motion.collider;
                if still && primitive.layer != Layers::STATIC {
                    self.motions(region, &mut |other| {
                        still &= other.collider != primitive.collider
                    });
                }
                still
            };
            center = self.shove(
                start,
                if rider.just_landed { DVec3::Y * lift.y } else { lift },
                &is_still,
            );
        }

        let (mut standing, mut pushed, mut deep) = (ground != ColliderId::NONE, DVec3::ZERO, false);
        self.moving(around.union(self.region(center, DVec3::ZERO, self.skin)), |motion| {
            let from = start + carry(motion);
            if from.distance_squared(center) < self.slop * self.slop * 1e-6 {
                return;
            }
            let Some(contact) = self.cast_at(motion.collider, from, center - from) else { return };
            let (normal, is_floor) = (contact.normal, self.is_floor(contact.normal));
            let depth = normal.dot(from - center) * (1.0 - contact.fraction);
            let push = if is_floor { DVec3::Y * (depth / normal.y) } else { normal * depth };
            let target = center + push;
            center = self.shove(center, push, &|primitive| primitive.collider != motion.collider);
            ridden.lift = ridden.lift.or(Some(carry(motion).as_vec3() + 0.0));
            standing |= is_floor;
            // A one-way platform leaves a blocked body behind.
            if normal.dot(target - center) > self.skin
                && self.is_solid(motion.collider, from, center)
            {
                pushed = normal;
                deep |= normal.dot(target - center) > f64::from(self.body.radius);
            }
        });

        let near = |(free, _): &(DVec3, f64)| free.distance(center) <= f64::from(self.body.radius);
        // A fast solid can pass right over a body that it could not move.
        let overrun = pushed != DVec3::ZERO && self.overlap(center).is_none();
        let free = self.push_out(center, standing).filter(near).map(|(free, _)| free);
        match free.or_else(|| self.escape(center, pushed, rider.escape.into())) {
            Some(free) => (center, ridden.crushed) = (free, overrun && deep),
            None => ridden.crushed = true,
        }
        Some((center, standing, ridden))
    }

    /// Whether a collider blocks a move with anything but one-way parts.
    fn is_solid(&self, collider: ColliderId, from: DVec3, to: DVec3) -> bool {
        let solid = |primitive: &Primitive| primitive.collider == collider && !primitive.one_way;
        Sweeper { filter: Some(&solid), ..*self }.cast(from, to - from).is_some()
    }

    /// The nearest free place across the push, within `limit`.
    fn escape(&self, center: DVec3, push: DVec3, limit: f64) -> Option<DVec3> {
        let across = if push.y.abs() < 0.7 && push != DVec3::ZERO {
            [DVec3::Y, unit(level(push).cross(DVec3::Y))]
        } else {
            [DVec3::X, DVec3::Z]
        };
        let pusher = self.overlap(center)?;
        let others = |primitive: &Primitive| primitive.collider != pusher;
        let sweeper = Sweeper { filter: Some(&others), ..*self }.fitted(center);
        let distances =
            (1..=8).map(|eighths| limit * f64::from(eighths) / 8.0).filter(|d| *d > 0.0);
        let mut offsets = distances.flat_map(|d| across.map(|way| [way * d, way * -d])).flatten();
        let is_free = |offset: &DVec3| {
            self.held(*offset) == *offset
                && self.overlap(center + *offset).is_none()
                && sweeper.cast(center, *offset).is_none()
        };
        let free = center + offsets.find(is_free)?;
        Some(self.push_out(free, false).map_or(free, |(free, _)| free))
    }
}
