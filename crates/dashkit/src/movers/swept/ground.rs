//! What a body stands on: a floor, the edge of a step, or a crease between steep faces.

use glam::DVec3;

use super::piece::unit;
use super::planes::{Planes, level, over_crease};
use super::sweeper::{Contact, Sweeper};
use crate::math;

/// A contact whose normal has less y than this is beside the body and cannot bear it.
const LEAST_SUPPORT: f64 = 0.03;

/// Where a body comes to stand.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub center: DVec3,
    /// Its normal and its height are those of the surface, even where the body rests on an edge.
    pub contact: Contact,
}

impl Sweeper<'_, '_> {
    /// Lowers the body by up to `reach` onto ground. `heading` is the way it is walking.
    #[inline(always)]
    pub fn settle(&self, center: DVec3, reach: f64, heading: DVec3) -> Option<Ground> {
        let contact = self.cast(center, DVec3::NEG_Y * reach)?;
        let center = center.with_y(center.y - reach * contact.fraction);
        if contact.on_face && self.is_floor(contact.normal) {
            return Some(Ground { center, contact });
        }
        self.settle_on_edge(center, reach * (1.0 - contact.fraction), contact, heading)
    }

    #[inline(never)]
    fn settle_on_edge(
        &self,
        center: DVec3,
        reach: f64,
        contact: Contact,
        heading: DVec3,
    ) -> Option<Ground> {
        match self.bearing(&contact, heading) {
            Some(contact) => Some(Ground { center, contact }),
            None => self.slip(center, reach, contact),
        }
    }

    /// Ground that the body is touching.
    pub fn ground(&self, center: DVec3) -> Option<Contact> {
        Some(self.settle(center, self.slop * 4.0, DVec3::ZERO)?.contact)
    }

    /// The ground at a contact, if the contact can bear the body.
    ///
    /// A round foot meets an edge at a slant, so the surface just behind the edge decides. A steep
    /// contact bears only a body that is climbing onto it, or that has a step's drop below: it
    /// never hangs from a cliff.
    pub fn bearing(&self, contact: &Contact, heading: DVec3) -> Option<Contact> {
        let Contact { normal, point, .. } = *contact;
        let (out, near) = (unit(level(normal)), math::max(self.skin, self.slop * 4.0));
        if normal.y < LEAST_SUPPORT {
            return None;
        }
        let is_floor = self.is_floor(normal);
        if is_floor && (contact.on_face || out == DVec3::ZERO) {
            return Some(*contact);
        }
        let floor = |found: &Contact| self.is_floor(found.normal);
        let rises = |found: &Contact| !floor(found) && unit(level(found.normal)).dot(out) > -0.5;
        let down = |from: DVec3, depth: f64| self.ray(from, DVec3::NEG_Y * depth);
        let above = near + near * level(normal).length() / normal.y;
        let behind = down(point - out * near + DVec3::Y * above, above + near * 2.0);
        let top = behind.filter(floor).map(|top| Contact { normal: top.normal, ..*contact });
        if is_floor || top.is_some() && heading.dot(out) < 0.0 {
            return top.or(Some(*contact));
        }

        let (step, radius) = (f64::from(self.body.step_height), f64::from(self.body.radius));
        let drop = math::max(step, f64::from(self.body.snap_distance)) + self.slop;
        let base = [near, radius * 0.5, radius]
            .into_iter()
            .find_map(|by| down(point + out * by, drop).filter(floor))?;
        if behind.as_ref().is_some_and(rises) {
            // A steep face is a bevel or a bump if it stops rising within a step of its base.
            let over = point.with_y(base.point.y + step + self.slop);
            let inward = out * -step;
            let clear = self.ray(over, inward).map_or(1.0, |wall| wall.fraction);
            let ends = |share: f64| {
                !down(over + inward * (clear * share), step).as_ref().is_some_and(rises)
            };
            if over.y <= point.y || !(ends(0.5) || ends(0.98)) {
                return None;
            }
        }
        top.or(Some(Contact { normal: DVec3::Y, ..*contact }))
    }

    /// Slides a short way down from a steep contact, to a floor or to where the body is wedged.
    fn slip(&self, start: DVec3, mut reach: f64, mut contact: Contact) -> Option<Ground> {
        // Slipping round an edge would throw the body forward; it should fall from there.
        let room =
            if contact.on_face { f64::from(self.body.radius) * 0.25 } else { self.skin * 2.0 };
        let (mut center, mut planes) = (start, Planes::default());
        for _ in 0..4 {
            planes.add(contact.normal);
            let way = planes.clip(DVec3::NEG_Y, |_| false);
            let normal = over_crease(unit(way));
            if planes.normals().len() > 1 && self.is_floor(normal) {
                return Some(Ground { center, contact: Contact { normal, ..contact } });
            }
            let delta = way * (reach / math::max(-way.y, 0.01));
            contact = self.cast(center, delta)?;
            center += delta * contact.fraction;
            reach = math::max(reach * (1.0 - contact.fraction), self.slop);
            if level(center - start).length() > room {
                return None;
            }
            if let Some(contact) = self.bearing(&contact, DVec3::ZERO) {
                return Some(Ground { center, contact });
            }
        }
        None
    }
}
