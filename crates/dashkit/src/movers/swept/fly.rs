//! A move through the air, and the record that every move keeps.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::planes::{Planes, level};
use super::sweeper::{Contact, Sweeper};

use crate::movers::Hit;

/// The most surfaces that one slide turns along.
pub const TURNS: usize = 32;

/// A move in progress.
pub struct Journey {
    pub center: DVec3,
    /// The whole move, as turned so far.
    pub delta: DVec3,
    pub velocity: DVec3,
    /// The share of the move still to make.
    pub left: f64,
    pub ground: Option<Contact>,
    pub impacts: ArrayVec<Hit, 4>,
    pub stepped: f64,
}

impl Journey {
    #[inline]
    pub fn new(center: DVec3, delta: DVec3, velocity: DVec3) -> Self {
        Self {
            center,
            delta,
            velocity,
            left: 1.0,
            ground: None,
            impacts: ArrayVec::new(),
            stepped: 0.0,
        }
    }

    /// Notes an impact, unless it repeats one. The latest always has a place.
    pub fn report(&mut self, hit: Hit) {
        let repeats =
            |old: &Hit| old.collider == hit.collider && old.normal.dot(hit.normal) > 0.999;
        if !self.impacts.iter().any(repeats) {
            self.impacts.truncate(self.impacts.capacity() - 1);
            self.impacts.push(hit);
        }
    }
}

impl Sweeper<'_, '_> {
    /// Flies until the move is spent, or until it comes down on ground; then `left` is not zero
    /// and `ground` is set.
    pub fn fly(&self, journey: &mut Journey) {
        let is_floor = |normal| self.is_floor(normal);
        let (mut planes, mut way) = (Planes::default(), journey.delta);
        for _ in 0..TURNS {
            let delta = way * journey.left;
            let Some(contact) = self.cast(journey.center, delta) else {
                journey.center += delta;
                break;
            };
            journey.center += delta * contact.fraction;
            journey.left *= 1.0 - contact.fraction;
            let falling = way.y <= 0.0 || journey.delta.y <= 0.0;
            let may_bear = falling && (is_floor(contact.normal) || way.y < 0.0 && !contact.on_face);
            let ground = if may_bear { self.bearing(&contact, DVec3::ZERO) } else { None };
            if ground.is_some() || !is_floor(contact.normal) {
                let fraction = 1.0 - journey.left;
                journey.report(self.hit(&Contact { fraction, ..ground.unwrap_or(contact) }));
            }
            if ground.is_some() {
                (journey.delta, journey.ground) = (level(way), ground);
                journey.velocity = level(planes.clip_but_for_floors(journey.velocity, is_floor));
                return;
            }
            if delta.length() * contact.fraction > self.skin * 2.0 {
                planes.clear();
            }
            planes.add(contact.normal);
            way = planes.clip(journey.delta, is_floor);
        }
        journey.left = 0.0;
        journey.velocity = planes.clip_but_for_floors(journey.velocity, is_floor);
    }

    /// Ends a flight on the ground, if the body is not rising and has ground at its feet.
    pub fn touch_down(&self, journey: &mut Journey) {
        if journey.delta.y <= 0.0
            && let Some(ground) = self.settle(journey.center, self.slop * 4.0, DVec3::ZERO)
        {
            if journey.delta.y < 0.0 {
                journey.report(self.hit(&Contact { fraction: 1.0, ..ground.contact }));
            }
            (journey.center, journey.ground) = (ground.center, Some(ground.contact));
            journey.velocity = level(journey.velocity);
        }
    }
}
