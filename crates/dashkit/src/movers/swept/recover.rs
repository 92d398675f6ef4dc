//! Getting out of overlaps, and back to a skin's distance.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::piece::{Piece, unit};
use super::sweeper::Sweeper;
use crate::world::{Layers, Primitive};

/// The most surfaces that one recovery answers to.
const SURFACES: usize = 12;

/// Ways out of solid rock, in order of preference.
const ESCAPES: [[f64; 3]; 14] = [
    [0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
    [1.0, 1.0, 0.0],
    [-1.0, 1.0, 0.0],
    [0.0, 1.0, 1.0],
    [0.0, 1.0, -1.0],
    [1.0, 0.0, 1.0],
    [1.0, 0.0, -1.0],
    [-1.0, 0.0, 1.0],
    [-1.0, 0.0, -1.0],
    [0.0, -1.0, 0.0],
];

impl Sweeper<'_, '_> {
    /// Frees the body. Where there is no room for the whole skin, this sweeper's is narrowed.
    #[inline]
    pub fn recover(&mut self, center: DVec3, standing: bool) -> DVec3 {
        if self.deepest(center, self.skin - self.slop * 0.5, standing).is_none() {
            return center;
        }
        let (free, skin) = self.way_free(center, standing).unwrap_or((center, 0.0));
        self.skin = skin;
        free
    }

    #[cold]
    fn way_free(&self, center: DVec3, standing: bool) -> Option<(DVec3, f64)> {
        // A body that is being crushed keeps clear of the level, and lets the crusher pass.
        let is_level = |primitive: &Primitive| primitive.layer.intersects(Layers::STATIC);
        let level = Sweeper { filter: Some(&is_level), ..*self };
        self.push_out(center, standing)
            // Wedged with no room to spare, it stays put rather than being pressed into a platform.
            .or_else(|| self.overlap(center).is_none().then_some((center, 0.0)))
            .or_else(|| level.push_out(center, standing))
            .or_else(|| self.search(center, standing))
    }

    /// The nearest place with the widest skin that fits, and that skin.
    pub fn push_out(&self, center: DVec3, standing: bool) -> Option<(DVec3, f64)> {
        [self.skin, self.skin * 0.5, 0.0].into_iter().find_map(|skin| {
            let free = self.clear_by(center, skin, standing)?;
            self.can_reach(center, free).then_some((free, skin))
        })
    }

    /// Answers the deepest contact, again and again, without undoing the earlier answers.
    fn clear_by(&self, start: DVec3, skin: f64, standing: bool) -> Option<DVec3> {
        let mut planes = ArrayVec::<(DVec3, f64), SURFACES>::new();
        let mut offset = DVec3::ZERO;
        while let Some((gap, _)) = self.deepest(start + offset, skin - self.slop * 0.5, standing) {
            let normal = self.held(gap.normal);
            if normal.length_squared() < 0.01 {
                return None;
            }
            planes.try_push((normal, normal.dot(offset) + skin - gap.distance)).ok()?;
            (0..64).find(|_| {
                let mut settled = true;
                for &(normal, needed) in &planes {
                    let short = needed - normal.dot(offset);
                    if short > self.slop * 0.1 {
                        // Pushing straight up from a floor keeps a body from creeping downhill.
                        let way = if self.is_floor(normal) { DVec3::Y } else { normal };
                        offset += way * (short / way.dot(normal));
                        settled = false;
                    }
                }
                settled
            })?;
        }
        Some(start + offset)
    }

    /// Whether the centre gets from one place to another without entering anything new.
    fn can_reach(&self, from: DVec3, to: DVec3) -> bool {
        if from == to {
            return true;
        }
        let point = self.as_point(from);
        let is_outside = |primitive: &Primitive| {
            !primitive.one_way
                && self.filter.is_none_or(|keeps| keeps(primitive))
                && Piece::new(primitive).gap(&point.probe, from).distance > point.skin
        };
        Sweeper { filter: Some(&is_outside), ..point }.cast(from, to - from).is_none()
    }

    /// Looks further and further for a free place, up to about four heights away.
    fn search(&self, center: DVec3, standing: bool) -> Option<(DVec3, f64)> {
        let buried = self.as_point(center).deepest(center, self.slop, false).is_some();
        let distances =
            std::iter::successors(Some(f64::from(self.body.height) / 16.0), |d| Some(d * 1.42));
        let mut places = distances.take(13).flat_map(|distance| {
            let ways = ESCAPES.into_iter().filter(|way| !self.probe.planar || way[2] == 0.0);
            ways.map(move |way| center + unit(way.into()) * distance)
        });
        let place = places
            .find(|&to| self.overlap(to).is_none() && (buried || self.can_reach(center, to)))?;
        Some(self.push_out(place, standing).unwrap_or((place, 0.0)))
    }
}
