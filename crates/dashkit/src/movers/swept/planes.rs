//! Turns a motion along the surfaces that a body is pressed against.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::piece::unit;
use crate::math;

/// `v` without its vertical part.
#[inline]
pub fn level(v: DVec3) -> DVec3 {
    v.with_y(0.0)
}

/// The motion along a floor that has the same level part as `v`.
#[inline]
pub fn along_floor(v: DVec3, floor: DVec3) -> DVec3 {
    v.with_y(-(v.x * floor.x + v.z * floor.z) / floor.y)
}

/// The normals of the surfaces touched at one place, the latest first.
#[derive(Debug, Default)]
pub struct Planes {
    normals: ArrayVec<DVec3, 3>,
}

impl Planes {
    pub fn normals(&self) -> &[DVec3] {
        &self.normals
    }

    pub fn clear(&mut self) {
        self.normals.clear();
    }

    /// Adds a surface. One that is parallel but for rounding is replaced, as two such would make
    /// a crease in a random direction.
    pub fn add(&mut self, normal: DVec3) {
        self.normals.retain(|old| old.dot(normal) < 0.9999);
        self.normals.truncate(2);
        self.normals.insert(0, normal);
    }

    /// What the walls and ceilings leave of a velocity. Rising along a floor adds nothing to it.
    #[inline]
    pub fn clip_but_for_floors(mut self, v: DVec3, is_floor: impl Fn(DVec3) -> bool) -> DVec3 {
        self.normals.retain(|normal| !is_floor(*normal));
        if self.normals.is_empty() { v } else { self.clip(v, is_floor) }
    }

    /// What is left of `v`. A push against a slope that `is_floor` refuses never climbs it.
    pub fn clip(&self, v: DVec3, is_floor: impl Fn(DVec3) -> bool) -> DVec3 {
        let slack = -1e-7 * v.abs().max_element();
        let allowed = |v: &DVec3| self.normals().iter().all(|normal| normal.dot(*v) >= slack);
        if allowed(&v) {
            return v;
        }
        let faces = self.normals().iter().filter(|normal| normal.dot(v) < 0.0);
        let faces = faces.map(|&normal| along_face(v, normal, is_floor(normal)));
        let creases =
            [(0, 1), (0, 2), (1, 2)].into_iter().filter(|pair| pair.1 < self.normals.len());
        let creases = creases.filter_map(|(i, j)| {
            let (a, b) = (self.normals[i], self.normals[j]);
            let (crease, cosine) = (unit(a.cross(b)), a.dot(b));
            let steep = !is_floor(over_crease(crease)) && math::max(a.y, b.y) > 0.0;
            let climbs = steep && level(v).dot(crease) * crease.y > 0.0;
            // The crease holds the body only if neither surface would have to pull on it.
            let held = a.dot(v) <= cosine * b.dot(v) || b.dot(v) <= cosine * a.dot(v);
            held.then(|| crease * if climbs { v.y * crease.y } else { v.dot(crease) })
        });
        // A push into a steep corner must not hold up a fall.
        let fall =
            || (v.y < 0.0 && level(v) != DVec3::ZERO).then(|| self.clip_fall(v.y, &is_floor));
        faces.chain(creases).find(allowed).or_else(fall).unwrap_or(DVec3::ZERO)
    }

    #[cold]
    fn clip_fall(&self, y: f64, is_floor: &dyn Fn(DVec3) -> bool) -> DVec3 {
        self.clip(DVec3::Y * y, is_floor)
    }
}

/// The normal of the least steep plane through a crease.
pub fn over_crease(crease: DVec3) -> DVec3 {
    unit(DVec3::Y - crease * crease.y)
}

fn along_face(mut v: DVec3, normal: DVec3, is_floor: bool) -> DVec3 {
    if is_floor {
        return along_floor(v, normal);
    }
    if normal.y > 0.0 {
        let out = level(normal);
        let inward = math::max(v.dot(out), v.dot(normal));
        v -= out * (math::min(inward, 0.0) / out.length_squared());
    }
    v - normal * math::min(v.dot(normal), 0.0)
}
