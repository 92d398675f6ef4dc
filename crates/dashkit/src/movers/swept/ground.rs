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
        let surface = |outward: f64, above: f64, below: f64| {
            self.ray(point + out * outward + DVec3::Y * above, DVec3::NEG_Y * (above + below))
        };
        let floor = |found: &Contact| self.is_floor(found.normal);
        let behind = surface(-near, near + near * level(normal).length() / normal.y, near * 2.0);
        if is_floor {
            return Some(Contact {
                normal: behind.filter(floor).map_or(normal, |top| top.normal),
                ..*contact
            });
        }
        let (step, far) = (f64::from(self.body.step_height), f64::from(self.body.radius) * 0.5);
        let drop = math::max(step, f64::from(self.body.snap_distance)) + self.slop;
        let has_floor_below =
            || [near, far].iter().any(|&by| surface(by, 0.0, drop).as_ref().is_some_and(floor));
        let top = match behind {
            Some(top) if floor(&top) => Contact { normal: top.normal, ..*contact },
            // A bevel, if it soon ends in a floor.
            Some(rising) if unit(level(rising.normal)).dot(out) > -0.5 => {
                let top = surface(-far, step, near).filter(floor)?;
                Contact { normal: top.normal, point: top.point, ..*contact }
            }
            // The crest of something thin.
            _ => return has_floor_below().then_some(Contact { normal: DVec3::Y, ..*contact }),
        };
        (heading.dot(out) < 0.0 || has_floor_below()).then_some(top)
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
