//! The crystal: how it moves when loose, and how it binds a character to its room.

use glam::Vec3;

use crate::ability::{Rules, Tick};
use crate::event::Death;
use crate::math::{self, Aabb, approach, level};
use crate::movers::{Body, BodyShape, Footing, Mover, Rider, Side, Travel};
use crate::scene::{Fate, Loose, Room, Scene};
use crate::world::Layers;

fn body(rules: &Rules) -> Body {
    let crystal = &rules.settings.crystal;
    let (radius, height) = (crystal.radius, crystal.height);
    let layers = Layers::STATIC | Layers::MOVABLE;
    Body { shape: BodyShape::Box, radius, height, step_height: 0.0, layers, ..rules.body }
}

/// Where a crystal that was riding overhead is once let go: as high as there is room for.
pub(super) fn set_down(rules: &Rules, mover: &dyn Mover, carried_at: Vec3) -> Vec3 {
    let up = Vec3::Y * rules.settings.crystal.carry_height;
    let mut footing = Footing::at(mover.rounded(carried_at - up));
    mover.shift(&body(rules), &mut footing, up);
    footing.position
}

/// A loose crystal one tick later.
pub(super) fn tumble(rules: &Rules, mover: &dyn Mover, scene: &Scene, mut loose: Loose) -> Loose {
    let (crystal, body, dt) = (&rules.settings.crystal, body(rules), rules.dt);
    let mut footing = Footing { support: loose.support, ..Footing::at(loose.position) };
    mover.find_ground(&body, &mut footing);
    if scene.has_moving_solids() && mover.ride(&body, &mut footing, Rider::default()).crushed {
        loose.fate = Fate::LOST;
    }
    let mut velocity = loose.velocity;
    let resting = velocity.y <= 0.0 && mover.find_ground(&body, &mut footing).is_some();
    let slow = |v: Vec3, rate: f32| math::move_toward(level(v), Vec3::ZERO, rate * dt).with_y(v.y);
    if resting {
        velocity = slow(velocity, crystal.friction);
    } else if loose.released == 0 {
        let half = |halved: bool| if halved { 0.5 } else { 1.0 };
        let pull = crystal.gravity * half(velocity.y.abs() <= crystal.apex_speed);
        velocity = slow(velocity, crystal.air_drag * half(velocity.y > 0.0));
        velocity.y = approach(velocity.y, -crystal.max_fall, pull * dt);
    }
    loose.released = loose.released.saturating_sub(1);

    // It can leave a room by the right, but the left side turns it back.
    let bounds = body.bounds(footing.position);
    let room = scene.room_at(bounds.center()).map(|room| scene.layout().rooms[usize::from(room)]);
    if velocity.x < 0.0 && room.is_some_and(|r| bounds.min.x + velocity.x * dt < r.bounds.min.x) {
        velocity.x *= -crystal.wall_bounce;
    }
    let travel = Travel { delta: velocity * dt, velocity, walking: resting && velocity.y == 0.0 };
    let travelled = mover.travel(&body, &mut footing, travel);
    loose.velocity = travelled.impacts.iter().fold(travelled.velocity, |after, hit| {
        let speed = -velocity.dot(hit.normal);
        let bounce = match hit.side {
            Side::Wall => crystal.wall_bounce,
            Side::Floor if speed > crystal.bounce_speed => crystal.floor_bounce,
            Side::Floor | Side::Ceiling => 0.0,
        };
        after + hit.normal * (speed * bounce)
    }) + 0.0;
    // A lost crystal stops, so that the scene's states stay finite.
    if footing.position.y + crystal.height < scene.layout().floor {
        loose.fate = Fate::LOST;
    }
    Loose { position: footing.position, support: footing.support, ..loose }
}

impl Tick<'_> {
    /// The boxes and fates of the loose crystals in an area, or over or under it and in no room.
    fn crystals_of(&self, area: Aabb) -> impl Iterator<Item = (Aabb, Fate)> {
        let present = self.scene.crystals().iter().filter(|id| self.scene.is_present(**id));
        let others = present.filter(|id| Some(**id) != self.carried());
        let loose = others.filter_map(|id| self.scene.crystal(*id));
        let boxes = loose.map(|loose| (body(self.rules).bounds(loose.position), loose.fate));
        boxes.filter(move |(bounds, fate)| {
            let spans =
                |axis| bounds.max[axis] > area.min[axis] && bounds.min[axis] < area.max[axis];
            let astray = || self.room_at(bounds.center()).is_none();
            *fate != Fate::HELD && spans(0) && (spans(1) || astray())
        })
    }

    pub(super) fn crystal_bars_the_way(&self, room: &Room) -> bool {
        self.crystals_of(room.bounds).next().is_some()
    }

    /// The character dies with a crystal of its room that is crushed or falls out.
    #[inline(never)]
    pub(super) fn mourn_crystals(&mut self) {
        let area = self.room().map_or(Aabb::ALL, |room| room.bounds);
        let is_lost =
            |(bounds, fate): (Aabb, Fate)| fate == Fate::LOST || bounds.max.y < area.min.y;
        if self.crystals_of(area).any(is_lost) {
            self.die(Death::LostCrystal);
        }
    }
}
