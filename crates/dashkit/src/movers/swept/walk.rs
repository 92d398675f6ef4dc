//! A move along the ground: slopes keep the level speed, low walls are stepped, drops are snapped.

use glam::DVec3;

use super::fly::{Journey, TURNS};
use super::ground::Ground;
use super::piece::{clamp, unit};
use super::planes::{Planes, along_floor, level};
use super::sweeper::{Contact, Sweeper};
use crate::math;

/// A move is cut into strides, each ending on the ground. One longer than this many takes longer
/// strides.
const STRIDES: usize = 1024;

/// A level move that follows floors and slides along everything else.
struct Slide {
    end: DVec3,
    /// Level normals of the walls that it ended against.
    walls: Planes,
    /// The first and the last wall that it met.
    met: [Option<Contact>; 2],
    /// The first wall that may be a step, and where the body was.
    low_wall: Option<(DVec3, Contact)>,
    /// The highest floor that it met.
    summit: f64,
}

impl Slide {
    #[inline(always)]
    fn new(end: DVec3) -> Self {
        let (walls, summit) = (Planes::default(), f64::NEG_INFINITY);
        Self { end, walls, met: [None, None], low_wall: None, summit }
    }
}

/// A step that can be taken.
struct Step {
    slide: Slide,
    ground: Ground,
}

impl Sweeper<'_, '_> {
    /// Walks the rest of a journey, starting on a floor with this normal.
    #[inline(always)]
    pub fn walk(&self, journey: &mut Journey, mut floor: DVec3) {
        let (radius, snap) = (f64::from(self.body.radius), f64::from(self.body.snap_distance));
        let stride = clamp(snap, radius * 0.5, radius);
        let (mut snap, mut afoot) = (math::max(snap, self.slop * 4.0), true);
        for _ in 0..STRIDES * 4 {
            let (start, mut share) = (journey.center, journey.left);
            if (journey.delta * share).length_squared() > stride * stride {
                share = clamp(stride / journey.delta.length(), 1.0 / STRIDES as f64, share);
            }
            let delta = journey.delta * share;
            let mut slide = Slide::new(start);
            self.slide(&mut slide, delta, floor);
            let mut ground = None;
            if let Some((foot, wall)) = slide.low_wall.filter(|_| afoot) {
                // A short step cannot reach past the next tread.
                let rest = 1.0 - wall.fraction;
                let part = math::min(rest, radius * 0.25 / delta.length());
                let to_beat = (slide.end - foot).dot(delta) * (part / rest);
                if let Some(step) = self.step(foot, delta * part, &wall, to_beat * part) {
                    journey.stepped += step.ground.center.y - foot.y;
                    let met = slide.met[0].filter(|first| first.fraction < wall.fraction);
                    let late = |c: Contact| Contact { fraction: 1.0, ..c };
                    let met = [met.or(step.slide.met[0].map(late)), step.slide.met[1].map(late)];
                    (slide, ground) = (Slide { met, ..step.slide }, Some(step.ground));
                    if part < rest {
                        share *= wall.fraction + part;
                    }
                }
            }
            if ground.is_none() {
                let climbed = math::max(slide.end.y - start.y, 0.0);
                ground = self.settle(slide.end, snap + climbed, DVec3::ZERO);
                if let Some(ground) = &ground
                    && slide.end.y - climbed - ground.center.y > self.skin
                {
                    journey.stepped += ground.center.y - (slide.end.y - climbed);
                }
            }
            journey.center = ground.map_or(slide.end, |ground| ground.center);
            journey.ground = ground.map(|ground| ground.contact);
            if slide.met[0].is_some() {
                for wall in slide.met.iter().flatten() {
                    let fraction = 1.0 - journey.left + share * wall.fraction;
                    journey.report(self.hit(&Contact { fraction, ..*wall }));
                }
                journey.delta = slide.walls.clip(journey.delta, |_| false);
                journey.velocity = slide.walls.clip(journey.velocity, |_| false);
            }
            journey.left -= share;
            if journey.left <= 1e-12 || journey.delta == DVec3::ZERO {
                return;
            }
            floor = journey.ground.map_or(DVec3::Y, |ground| ground.normal);
            if journey.ground.is_none() {
                (afoot, snap) = (false, self.slop * 4.0);
            }
        }
    }

    #[inline(always)]
    fn slide(&self, slide: &mut Slide, delta: DVec3, mut floor: DVec3) {
        let (mut way, mut left, mut levelled) = (delta, 1.0, false);
        for _ in 0..TURNS {
            if way == DVec3::ZERO {
                break;
            }
            let path = along_floor(way * left, floor);
            let Some(contact) = self.cast(slide.end, path) else {
                slide.end += path;
                break;
            };
            slide.end += path * contact.fraction;
            left *= 1.0 - contact.fraction;
            let normal = contact.normal;
            if self.is_floor(normal) {
                (floor, slide.summit) = (normal, math::max(slide.summit, contact.point.y));
                continue;
            }
            if normal.y < 0.0 && path.y > 0.0 && !levelled {
                // The slope may have ended, and then the ceiling is no obstacle.
                (floor, levelled) = (DVec3::Y, true);
                continue;
            }
            let wall = Contact { fraction: 1.0 - left, ..contact };
            let reach = f64::from(self.body.step_height + self.body.radius);
            if slide.low_wall.is_none()
                && self.body.step_height > 0.0
                && wall.point.y < self.feet_y(slide.end) + reach
            {
                slide.low_wall = Some((slide.end, wall));
            }
            slide.met[usize::from(slide.met[0].is_some())] = Some(wall);
            if path.length() * contact.fraction > self.skin * 2.0 {
                slide.walls.clear();
            }
            // Seen from above, the line where this surface meets the floor.
            slide.walls.add(unit(level(normal - floor * (normal.y / floor.y))));
            way = slide.walls.clip(delta, |_| false);
        }
    }

    /// Tries up, forward and down from `foot`. It must gain more than `to_beat` along `delta`.
    ///
    /// Heights run from the ground that bears the body to the ground that will, so a round foot
    /// adds nothing to the step.
    #[inline(never)]
    fn step(&self, foot: DVec3, delta: DVec3, wall: &Contact, to_beat: f64) -> Option<Step> {
        let (step_height, snap) =
            (f64::from(self.body.step_height), f64::from(self.body.snap_distance));
        let below = self.settle(foot, snap + step_height, delta);
        let feet = self.feet_y(foot) - self.skin;
        let highest = below.map_or(feet, |ground| ground.contact.point.y) + step_height + self.slop;
        if wall.point.y > highest {
            return None;
        }
        // A slow body must get far enough over an upright edge to come down on it.
        let out = unit(level(wall.normal));
        let short = math::max(self.slop * 3.0 + delta.dot(out), 0.0);
        let forward = if wall.normal.y < 0.1 { delta - out * short } else { delta };
        let (mut best, mut to_beat) = (None, to_beat + delta.length_squared() * 1e-4);
        // Under a lintel, only a lift that just clears the edge will do.
        for lift in [highest - feet, wall.point.y + self.slop - feet] {
            if lift <= self.slop * 2.0 {
                continue;
            }
            let lift = lift * self.cast(foot, DVec3::Y * lift).map_or(1.0, |roof| roof.fraction);
            let mut slide = Slide::new(foot + DVec3::Y * lift);
            self.slide(&mut slide, forward, DVec3::Y);
            let (is_free, drop) = (slide.met[0].is_none(), slide.end.y - foot.y + snap);
            if let Some(ground) = self.settle(slide.end, drop + self.slop, delta)
                && math::max(ground.contact.point.y, slide.summit) <= highest
                && (ground.center - foot).dot(delta) > to_beat
            {
                to_beat = (ground.center - foot).dot(delta) + delta.length_squared() * 1e-4;
                best = Some(Step { slide, ground });
            }
            if is_free {
                break;
            }
        }
        best
    }
}
