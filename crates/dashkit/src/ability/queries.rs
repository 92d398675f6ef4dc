//! What an ability can ask of the level, and the small moves that it can ask of the mover.

use glam::{Vec2, Vec3};

use super::{Slot, Tick, Traits};
use crate::event::Event;
use crate::input::Keys;
use crate::math::{self, Aabb};
use crate::movers::{Body, Footing, Hit, Mover, Travel};
use crate::scene::{Material, Object, ObjectId, Room};
use crate::settings::MoverKind;
use crate::world::{ColliderId, Layers};

impl Tick<'_> {
    /// The mover, for queries with another body or from another place.
    #[inline]
    pub fn mover(&self) -> &dyn Mover {
        self.mover
    }

    /// The unit direction that the player aims in, if any. In 3D the camera's pitch tilts it.
    #[inline]
    pub fn aim(&self) -> Option<Vec3> {
        let only_aim = (self.input.keys & Keys::AIMS).bits() >> Keys::AIM_LEFT.bits().ilog2();
        let axes = self.input.axes(self.reading.directions | only_aim as u8);
        let threshold = self.settings.input.aim_threshold;
        (axes != Vec2::ZERO && axes.length_squared() >= threshold * threshold).then(|| {
            let camera = self.input.camera;
            let level = || camera.right() * axes.x + camera.forward() * axes.y;
            math::unit(if self.planar { axes.extend(0.0) } else { camera.tilt(level()) })
        })
    }

    /// Whether the body would be free of solids if moved by `offset`.
    #[inline]
    pub fn fits(&self, offset: Vec3) -> bool {
        self.mover.overlap(&self.body, self.state.feet() + offset).is_none()
    }

    /// The same, for the body at another height.
    pub fn fits_at_height(&self, offset: Vec3, height: f32) -> bool {
        self.mover.overlap(&Body { height, ..self.body }, self.state.feet() + offset).is_none()
    }

    /// Whether the character stands, or could.
    #[inline]
    pub fn has_room_to_stand(&self) -> bool {
        !self.state.is_crouched() || self.fits_at_height(Vec3::ZERO, self.settings.body.height)
    }

    /// The first surface that the body would meet on a straight move.
    #[inline]
    pub fn sweep(&self, delta: Vec3) -> Option<Hit> {
        self.mover.sweep(&self.body, self.state.feet(), delta)
    }

    /// The first surface on a line.
    #[inline]
    pub fn ray(&self, from: Vec3, delta: Vec3) -> Option<Hit> {
        self.mover.ray(&self.body, from, delta)
    }

    /// A wall of this room within `reach` along a level direction, or all round if that is zero.
    #[inline]
    pub fn wall(&self, toward: Vec3, reach: f32) -> Option<Hit> {
        self.wall_from(Vec3::ZERO, toward, reach)
    }

    /// The same, for the body moved by `offset`.
    #[inline]
    pub fn wall_from(&self, offset: Vec3, toward: Vec3, reach: f32) -> Option<Hit> {
        self.mover.wall(&self.body, self.state.feet() + offset, toward, reach).filter(|hit| {
            let shifted = self.bounds().moved(hit.normal * (-2.0 * self.grain()));
            self.room().is_none_or(|Room { bounds, .. }| {
                shifted.min.x >= bounds.min.x && shifted.max.x < bounds.max.x
            })
        })
    }

    /// The room that the character is in.
    #[inline]
    pub fn room(&self) -> Option<&Room> {
        self.scene.layout().rooms.get(usize::from(self.state.room))
    }

    /// The box around the body.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.body.bounds(self.state.feet())
    }

    /// The part of that box which spikes, springs and refills act on.
    #[inline]
    pub fn hurt_box(&self) -> Aabb {
        let bounds = self.bounds();
        Aabb { min: bounds.min + Vec3::Y * self.settings.body.hurt_inset, ..bounds }
    }

    /// The directions in which the spikes inside a box point.
    pub fn spikes_in(&self, region: Aabb) -> impl Iterator<Item = Vec3> {
        self.scene.touching(region).filter_map(|(_, object, _)| match object {
            Object::Spikes { facing, .. } => Some(*facing),
            _ => None,
        })
    }

    #[inline(never)]
    pub(super) fn is_among_spikes(&self) -> bool {
        self.spikes_in(self.bounds()).next().is_some()
    }

    /// How far a collider moved when the scene last advanced, in whole pixels on the pixel mover.
    pub fn motion_of(&self, collider: ColliderId) -> Vec3 {
        self.scene.solid(collider).map_or(Vec3::ZERO, |solid| {
            self.mover.rounded(solid.pose.position) - self.mover.rounded(solid.previous.position)
        })
    }

    /// A collider's velocity at the character's feet.
    pub fn velocity_of(&self, collider: ColliderId) -> Vec3 {
        let hosted = || self.mover.carried_by(&self.body, self.state.feet(), collider) / self.dt;
        self.scene.solid(collider).map_or_else(hosted, |solid| {
            let (now, before, feet) = (solid.pose, solid.previous, self.state.feet());
            let turned = now.rotation != before.rotation;
            let swing = || now.to_world(before.to_local(feet)) - feet;
            (if turned { swing() } else { now.position - before.position }) / self.dt
        })
    }

    /// The dream block that the body would overlap if moved by `offset`.
    pub fn dream_block_at(&self, offset: Vec3) -> Option<ColliderId> {
        let body = self.bounds().moved(offset);
        let mut solids = self.scene.solids(body.grown(Vec3::splat(self.grain())), Layers::all());
        let block = solids.find(|placed| {
            let travelled = placed.pose.position - placed.solid.collider.pose.position;
            let bounds = placed.bounds().moved(self.mover.rounded(travelled) - travelled);
            placed.solid.material == Material::Dream && bounds.overlaps(body)
        });
        block.map(|placed| placed.id)
    }

    /// Whether a dream block lies just ahead along `way`, and some ability can enter it.
    pub fn can_enter_dream_block(&self, way: Vec3) -> bool {
        let enters =
            |slot: &Slot| slot.traits.contains(Traits::ENTERS_DREAM_BLOCKS) && self.may(slot.id);
        self.dream_block_at(way * self.grain()).is_some() && self.rules.slots.iter().any(enters)
    }

    /// Breaks what was hit, if it is breakable. It is gone from the next tick.
    pub fn try_break(&mut self, hit: &Hit) -> bool {
        let solid = ObjectId::of(hit.collider);
        let solid = solid.filter(|_| self.scene.material(hit.collider) == Material::Breakable);
        if let Some(solid) = solid {
            self.emit(Event::Broke { solid });
        }
        solid.is_some()
    }

    /// Moves the body straight, stopping at the first surface. Returns whether it got all the way.
    pub fn shift(&mut self, delta: Vec3) -> bool {
        let (before, delta) = (self.state.feet(), self.flat(delta));
        let arrived = self.mover.shift(&self.body, &mut self.state.footing, delta);
        self.report_shift(before);
        arrived
    }

    /// Puts the body a short way off if it fits there, as a corner correction does.
    pub fn relocate(&mut self, offset: Vec3) -> bool {
        let (before, offset) = (self.state.feet(), self.mover.rounded(self.flat(offset)));
        // A swept body must not hop a surface that neither end overlaps.
        let in_sight = || self.is_pixel() || self.ray(self.center(), offset).is_none();
        let fits = self.fits(offset) && in_sight();
        if fits {
            self.state.footing.position += offset;
            self.report_shift(before);
        }
        fits
    }

    /// Moves the body a little on top of its velocity, sliding on surfaces with no impact.
    pub fn nudge(&mut self, delta: Vec3) {
        let travel = Travel { delta: self.flat(delta), velocity: Vec3::ZERO, walking: false };
        self.mover.travel(&self.body, &mut self.state.footing, travel);
        self.unsettled = true;
    }

    /// Moves the body through everything. The ability must leave it somewhere free.
    pub fn pass(&mut self, delta: Vec3) {
        let delta = self.flat(delta);
        self.mover.pass(&mut self.state.footing, delta);
        self.unsettled = true;
    }

    /// Takes a footing that the [mover](Tick::mover) has moved as this tick's whole move. The velocity then only
    /// describes the motion.
    pub fn adopt(&mut self, footing: Footing) {
        self.state.footing = footing;
        (self.adopted, self.unsettled) = (true, true);
    }

    fn report_shift(&mut self, before: Vec3) {
        self.unsettled = true;
        if self.state.feet() != before {
            self.emit(Event::Shifted { by: self.state.feet() - before });
        }
    }

    /// The level directions to try when slipping round a corner, in order. Those against the
    /// velocity are left out.
    pub fn sidesteps(&self) -> impl Iterator<Item = Vec3> + use<> {
        const SLACK: f32 = 0.01;
        let (velocity, count) = (self.state.velocity, if self.planar { 2 } else { 4 });
        let all = [Vec3::NEG_X, Vec3::X, Vec3::NEG_Z, Vec3::Z].into_iter().take(count);
        all.filter(move |side| side.dot(velocity) >= -SLACK)
    }

    #[inline]
    pub(crate) fn is_pixel(&self) -> bool {
        self.settings.mover == MoverKind::Pixel
    }

    /// A move that is safe to hand to the mover.
    #[inline]
    pub(crate) fn flat(&self, delta: Vec3) -> Vec3 {
        let delta = if delta.is_finite() { delta } else { Vec3::ZERO };
        if self.planar { delta.with_z(0.0) } else { delta }
    }
}
