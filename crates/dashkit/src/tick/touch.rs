//! Spikes, springs, refills, triggers and goals.

use glam::Vec3;

use crate::ability::{Tick, Traits};
use crate::event::{Death, Event};
use crate::math::{self, Aabb};
use crate::movers::{Body, Travel};
use crate::scene::{Object, ObjectId};
use crate::state::Flags;

impl Tick<'_> {
    /// Acts on what the body touched on its way here from `start`. The pixel mover tests only
    /// where it ends, so a fast body can skip a thin strip; the swept mover tests the whole way.
    #[inline]
    pub(super) fn touch(&mut self, start: Vec3) {
        let (feet, scene, Body { radius, height, .. }) = (self.state.feet(), self.scene, self.body);
        // A goal point acts from half the body's height away.
        let margin = if scene.has_goal_points() { self.settings.body.height * 0.5 } else { 0.0 };
        let side = radius + margin;
        let path = Aabb {
            min: feet.min(start) - Vec3::new(side, margin, side),
            max: feet.max(start) + Vec3::new(side, height + margin, side),
        };
        if scene.may_touch(path) {
            self.touch_objects(path, start - feet);
        }
        if !scene.crystals().is_empty() {
            self.mourn_crystals();
        }
    }

    #[inline(never)]
    fn touch_objects(&mut self, path: Aabb, back: Vec3) {
        for (id, object, area) in self.scene.touching(path) {
            self.touch_object(id, object, area, back);
        }
    }

    fn touch_object(&mut self, id: ObjectId, object: &Object, area: Aabb, back: Vec3) {
        let way = if self.is_pixel() { Vec3::ZERO } else { back };
        let meets = |part: Aabb| {
            part.overlaps(area) || area.grown(part.size() * 0.5).entry(part.center(), way).is_some()
        };
        let (body, hurt) = (self.bounds(), self.hurt_box());
        match *object {
            Object::Goal { .. } if meets(body) => self.reach_goal(),
            Object::GoalPoint { .. } if self.is_near(area.min, way) => self.reach_goal(),
            Object::Trigger { .. } => self.cross_trigger(id, area, back, meets(body)),
            Object::Spikes { facing, .. } if meets(hurt) => {
                let leaving = self.state.velocity.dot(facing) > 0.0;
                let from_below =
                    facing == Vec3::Y && hurt.min.y + math::max(way.y, 0.0) < area.min.y;
                if !leaving && !from_below && self.state.timers.invulnerable == 0 {
                    self.die(Death::Hazard);
                }
            }
            Object::Spring { facing, .. } if meets(hurt) => self.spring(id, area, facing),
            Object::Refill { charges, .. } if meets(hurt) => self.take_refill(id, charges),
            _ => {}
        }
    }

    fn take_refill(&mut self, refill: ObjectId, charges: Option<u8>) {
        if self.lacks_charges(charges) || self.state.stamina < self.settings.stamina.tired {
            self.refill_to(charges);
            self.freeze(self.settings.spring.refill_freeze);
            self.emit(Event::Took { refill });
        }
    }

    /// Whether the body came within half its height of a point, anywhere along `way` from here.
    fn is_near(&self, point: Vec3, way: Vec3) -> bool {
        let along = (point - self.center()).dot(way) / math::max(way.length_squared(), 1e-12);
        [Vec3::ZERO, way * math::min(math::max(along, 0.0), 1.0)].into_iter().any(|offset| {
            let gap = self.body.distance(self.state.feet() + offset, self.flat(point));
            gap <= self.settings.body.height * 0.5
        })
    }

    pub(super) fn cross_trigger(&mut self, trigger: ObjectId, area: Aabb, back: Vec3, met: bool) {
        // The standing box is used so that crouching does not pass for leaving.
        let body =
            Body { height: self.settings.body.height, ..self.body }.bounds(self.state.feet());
        let (was_inside, inside) = (body.moved(back).overlaps(area), body.overlaps(area));
        if !was_inside && (inside || met) {
            self.emit(Event::Entered { trigger });
        }
        if !inside && (was_inside || met) {
            self.emit(Event::Exited { trigger });
        }
    }

    pub(super) fn reach_goal(&mut self) {
        if !self.state.has(Flags::AT_GOAL | Flags::DEAD) {
            self.state.flags.insert(Flags::AT_GOAL);
            self.emit(Event::ReachedGoal);
        }
    }

    fn spring(&mut self, id: ObjectId, area: Aabb, facing: Vec3) {
        let (spring, feet) = (&self.settings.spring, self.state.feet());
        let (outward, sideways) = (math::unit(math::level(facing)), facing.y <= 0.0);
        let approaching = if sideways {
            self.state.velocity.dot(outward) <= spring.side_speed
        } else {
            self.state.velocity.y <= 0.0
        };
        if !approaching || self.traits.contains(Traits::PHASES) || self.state.has(Flags::DEAD) {
            return;
        }
        if !self.traits.contains(Traits::OUTLASTS_SPRINGS) {
            self.interrupt();
        }
        let velocity = if sideways {
            let most = 4.0 * self.grain();
            self.align(Vec3::Y * math::min(math::max(area.center().y - feet.y, -most), most));
            let face = (area.center() - feet).dot(outward) + area.size().dot(outward.abs()) * 0.5;
            self.align(outward * (face + self.body.radius));
            self.lock_steering(outward, spring.steer_lock);
            (outward * spring.side_speed).with_y(spring.side_rise)
        } else {
            self.align(Vec3::Y * (area.max.y - feet.y));
            Vec3::Y * spring.speed
        };
        self.refill();
        self.launch(velocity, spring.hold_time);
        self.set_auto_hold(true);
        self.emit(Event::Sprung { spring: id });
    }

    /// Lines the body up with a spring. On the pixel mover, the standing box is what may be blocked.
    fn align(&mut self, delta: Vec3) {
        let height = if self.is_pixel() { self.settings.body.height } else { self.body.height };
        let travel = Travel { delta: self.flat(delta), velocity: Vec3::ZERO, walking: false };
        self.mover.travel(&Body { height, ..self.body }, &mut self.state.footing, travel);
        self.unsettled = true;
    }
}
