//! The swept mover: a capsule or a box against real geometry, in 3D or held to a plane.
//!
//! Each file builds on those before it: `piece` and `gjk` measure one primitive, `nearby` fetches
//! them, `sweeper` and `cast` answer queries, and `ground`, `fly`, `walk`, `recover` and `ride`
//! move the body.

mod cast;
mod fly;
mod gjk;
mod ground;
mod nearby;
mod piece;
mod planes;
mod recover;
mod ride;
mod sweeper;
mod walk;

use arrayvec::ArrayVec;
use fly::Journey;
use glam::{DVec3, Vec3};
use nearby::Nearby;
use piece::unit;
use planes::level;
use sweeper::{Contact, Sweeper};

use super::{
    Body, EXTENT, Footing, Hit, Mover, Ridden, Rider, Side, Surroundings, Travel, Travelled,
};
use crate::math;
use crate::world::ColliderId;

/// A longer move, or one that is not finite, is refused.
const LONGEST: f32 = 1e12;

/// Moves capsules and boxes through a geometry and a scene.
///
/// It keeps the primitives near its last query, so make a new one after either has changed.
/// Making one costs nothing, and it never allocates.
pub struct SweptMover<'a> {
    nearby: Nearby<'a>,
}

impl<'a> SweptMover<'a> {
    /// A mover for these surroundings as they are now.
    #[inline(always)]
    pub fn new(surroundings: Surroundings<'a>) -> Self {
        Self { nearby: Nearby::new(surroundings) }
    }

    /// Calls `found` with the nearest point of each primitive within `reach` of the body's skin,
    /// for debug drawing. `fraction` is the share of `reach` that is free.
    pub fn contacts(&self, body: &Body, feet: Vec3, reach: f32, mut found: impl FnMut(Hit)) {
        // Its own buffer lets `found` query this mover.
        let nearby = Nearby::new(self.nearby.surroundings);
        let (sweeper, center) = Sweeper::new(&nearby, body, feet);
        let reach = f64::from(reach) + sweeper.slop;
        sweeper.within(center, sweeper.skin + reach, |piece, gap| {
            let crate::world::Primitive { collider, tag, layer, .. } = piece.primitive;
            let fraction = math::max(gap.distance - sweeper.skin, 0.0) / reach;
            let (normal, point) = (gap.normal, gap.point);
            found(sweeper.hit(&Contact {
                fraction,
                normal,
                point,
                on_face: false,
                collider,
                tag,
                layer,
            }));
        });
    }
}

#[inline]
fn sound(delta: Vec3) -> DVec3 {
    if delta.abs().cmplt(Vec3::splat(LONGEST)).all() { delta.as_dvec3() } else { DVec3::ZERO }
}

/// A move that would end outside the world is not made.
#[inline]
fn place(footing: &mut Footing, feet: Vec3) {
    if feet.abs().cmple(Vec3::splat(EXTENT)).all() {
        footing.position = feet;
    }
}

#[inline]
fn stand(footing: &mut Footing, ground: Option<&Contact>) {
    footing.support = ground.map_or(Vec3::ZERO, |ground| ground.normal.as_vec3() + 0.0);
    footing.ground = ground.map_or(ColliderId::NONE, |ground| ground.collider);
}

impl Mover for SweptMover<'_> {
    fn overlap(&self, body: &Body, feet: Vec3) -> Option<ColliderId> {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, feet);
        sweeper.overlap(center)
    }

    fn sweep(&self, body: &Body, feet: Vec3, delta: Vec3) -> Option<Hit> {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, feet);
        Some(sweeper.hit(&sweeper.fitted(center).cast(center, sweeper.held(sound(delta)))?))
    }

    fn ray(&self, body: &Body, from: Vec3, delta: Vec3) -> Option<Hit> {
        let (sweeper, _) = Sweeper::new(&self.nearby, body, from);
        Some(sweeper.hit(&sweeper.ray(from.as_dvec3(), sweeper.held(sound(delta)))?))
    }

    fn wall(&self, body: &Body, feet: Vec3, toward: Vec3, reach: f32) -> Option<Hit> {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, feet);
        let (sweeper, reach) = (sweeper.fitted(center), sound(Vec3::splat(reach)).x + sweeper.slop);
        let look = |way: DVec3| {
            sweeper.cast(center, way * reach).filter(|wall| sweeper.side(wall.normal) == Side::Wall)
        };
        let wall = if toward != Vec3::ZERO {
            look(sweeper.held(sound(toward)))
        } else if sweeper.probe.planar {
            look(DVec3::X).or_else(|| look(DVec3::NEG_X))
        } else {
            // The nearest edges may be seams in the floor, so each is confirmed by a cast.
            let mut nearest = ArrayVec::<((f64, u64), DVec3), 8>::new();
            sweeper.within(center, sweeper.skin + reach, |piece, gap| {
                if sweeper.side(gap.normal) == Side::Wall && gap.point.y > sweeper.feet_y(center) {
                    let order = (gap.distance, piece.rank());
                    let at = nearest.partition_point(|(other, _)| *other < order);
                    if at < nearest.capacity() {
                        nearest.truncate(nearest.capacity() - 1);
                        nearest.insert(at, (order, -unit(level(gap.normal))));
                    }
                }
            });
            nearest.into_iter().find_map(|(_, way)| look(way))
        };
        Some(sweeper.hit(&wall?))
    }

    fn inside_one_way(&self, body: &Body, feet: Vec3) -> Option<f32> {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, feet);
        let mut top = None;
        sweeper.within(center, -sweeper.slop, |piece, _| {
            if piece.primitive.one_way {
                top = math::max(top, Some(piece.bounds.max.y + 0.0));
            }
        });
        top
    }

    fn find_ground(&self, body: &Body, footing: &mut Footing) -> Option<Hit> {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, footing.position);
        let ground = sweeper.ground(center);
        stand(footing, ground.as_ref());
        Some(sweeper.hit(&ground?))
    }

    fn travel(&self, body: &Body, footing: &mut Footing, travel: Travel) -> Travelled {
        let (mut sweeper, center) = Sweeper::new(&self.nearby, body, footing.position);
        let (delta, velocity) =
            (sweeper.held(sound(travel.delta)), sweeper.held(sound(travel.velocity)));
        if delta.abs().max_element() < f64::from(body.radius) * 2.5 {
            self.nearby.around(body, sweeper.region(center, delta, sweeper.skin));
        }
        let free = sweeper.recover(center, footing.ground != ColliderId::NONE);
        let mut journey = Journey::new(free, delta, velocity);
        let floor = if travel.walking {
            (journey.delta, journey.velocity) = (level(delta), level(velocity));
            Some(footing.support.as_dvec3())
        } else {
            sweeper.fly(&mut journey);
            journey.ground.map(|ground| ground.normal)
        };
        match floor {
            Some(floor) => {
                sweeper.walk(&mut journey, if sweeper.is_floor(floor) { floor } else { DVec3::Y })
            }
            None => sweeper.touch_down(&mut journey),
        }
        // Rounding would otherwise shake a body that rests against several surfaces.
        let rests = delta == DVec3::ZERO && journey.center.distance(center) < sweeper.slop * 4.0;
        if !rests {
            place(footing, sweeper.feet(journey.center));
        }
        stand(footing, journey.ground.as_ref());
        let Journey { velocity, impacts, stepped, .. } = journey;
        Travelled { velocity: velocity.as_vec3() + 0.0, impacts, stepped: stepped as f32 + 0.0 }
    }

    fn shift(&self, body: &Body, footing: &mut Footing, delta: Vec3) -> bool {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, footing.position);
        let delta = sweeper.held(sound(delta));
        let blocked = sweeper.fitted(center).cast(center, delta);
        place(footing, sweeper.feet(center + delta * blocked.map_or(1.0, |at| at.fraction)));
        blocked.is_none()
    }

    fn carried_by(&self, body: &Body, feet: Vec3, collider: ColliderId) -> Vec3 {
        let (mut lift, geometry) = (Vec3::ZERO, self.nearby.surroundings.geometry);
        geometry.moved(
            body.bounds(feet).grown(Vec3::splat(body.radius)),
            body.layers,
            &mut |motion| {
                if motion.collider == collider {
                    lift = ride::carried(&motion, feet.as_dvec3()).as_vec3() + 0.0;
                }
            },
        );
        lift
    }

    fn ride(&self, body: &Body, footing: &mut Footing, rider: Rider) -> Ridden {
        let (sweeper, center) = Sweeper::new(&self.nearby, body, footing.position);
        let Some((mut center, standing, ridden)) = sweeper.ride(center, footing.ground, rider)
        else {
            return Ridden::default();
        };
        if standing {
            // A deck that tilts leaves a small gap under a body that it carries by the feet.
            let ground = sweeper.fitted(center).settle(center, sweeper.skin * 2.0, DVec3::ZERO);
            center = ground.map_or(center, |ground| ground.center);
            stand(footing, ground.as_ref().map(|ground| &ground.contact));
        }
        place(footing, sweeper.feet(center));
        ridden
    }
}
