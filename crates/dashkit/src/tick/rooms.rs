//! The edges of rooms, and crossing between them. Margins are in grains.

use glam::Vec3;

use crate::ability::{Tick, Traits};
use crate::event::{Death, Event};
use crate::math::{self, Aabb};
use crate::movers::{Body, Travel};
use crate::scene::{Edges, Material, Room, Scene};
use crate::state::Flags;
use crate::world::Layers;

/// How far from the body's middle a neighbour is sought: to the side, and above or below.
const SEEK_BESIDE: f32 = 8.0;
const SEEK_OVER: f32 = 12.0;
/// How far above a closed top the head may go.
const HEADROOM: f32 = 24.0;
/// How far below a closed bottom the head is at death, and how near a floor forbids the drop.
const DEPTH: f32 = 4.0;
/// How far into the next room the feet end up, by the edge that was crossed.
const ENTRY_LEFT: f32 = 5.0;
const ENTRY_RIGHT: f32 = 4.0;
const ENTRY_TOP: f32 = 5.0;
const ENTRY_BOTTOM: f32 = 12.0;

impl Scene {
    /// The index of the first room that holds a point.
    pub(super) fn room_at(&self, point: Vec3) -> Option<u16> {
        let holds = |Room { bounds: Aabb { min, max }, .. }: &Room| {
            (min.x..max.x).contains(&point.x) && point.y > min.y && point.y <= max.y
        };
        u16::try_from(self.layout().rooms.iter().position(holds)?).ok()
    }
}

impl Tick<'_> {
    #[inline]
    pub(super) fn keep_to_rooms(&mut self) {
        let body = self.bounds();
        if body.max.y < self.scene.layout().floor {
            self.die(Death::Fell);
        }
        let Some(room) = self.scene.layout().rooms.get(usize::from(self.state.room)) else {
            self.state.room = self.room_at(self.center()).unwrap_or(u16::MAX);
            return;
        };
        let Aabb { min, max } = room.bounds;
        let well_inside = body.min.x >= min.x
            && body.max.x <= max.x - self.grain()
            && body.min.y >= min.y
            && body.max.y <= max.y;
        if !well_inside && !self.traits.contains(Traits::PHASES) && !self.state.has(Flags::DEAD) {
            self.meet_edges(room);
        }
    }

    #[inline(never)]
    fn meet_edges(&mut self, room: &Room) {
        let (Aabb { min, max }, body, grain) = (room.bounds, self.bounds(), self.grain());
        if self.crystal_bars_the_way(room) && body.max.x > max.x - grain {
            // Not an impact: the speed is kept, and can be built up on the spot.
            self.put_back(Vec3::X * (max.x - grain - body.max.x));
        } else if body.min.x < min.x || body.max.x > max.x {
            let (edge, over) = if body.min.x < min.x {
                (Edges::LEFT, body.min.x - min.x)
            } else {
                (Edges::RIGHT, body.max.x - max.x)
            };
            if self.is_open(room, edge) {
                return self.cross(room, edge);
            }
            self.put_back(Vec3::X * -over);
            self.state.velocity.x = 0.0;
        }
        if self.center().y > max.y {
            if self.is_open(room, Edges::TOP) {
                self.cross(room, Edges::TOP);
            } else if body.max.y > max.y + HEADROOM * grain {
                self.put_back(Vec3::Y * (max.y + HEADROOM * grain - body.max.y));
                self.state.velocity.y = 0.0;
            }
        } else if body.min.y < min.y {
            if self.is_open(room, Edges::BOTTOM) {
                if self.fits(Vec3::NEG_Y * (DEPTH * grain)) {
                    self.cross(room, Edges::BOTTOM);
                }
            } else if body.max.y < min.y - DEPTH * grain {
                self.die(Death::Fell);
            }
        }
    }

    /// A level move, cut short at a closed side. A swept body is stopped before it goes over,
    /// since putting it back afterwards could leave it in the floor.
    #[inline]
    pub(super) fn within_room(&mut self, x: f32) -> f32 {
        let Some(room) = self.room() else { return x };
        let body = self.bounds();
        let (edge, space) = if x < 0.0 {
            (Edges::LEFT, room.bounds.min.x - body.min.x)
        } else {
            (Edges::RIGHT, room.bounds.max.x - body.max.x)
        };
        // A hair over the edge, so that `meet_edges` sees it and takes the speed.
        let most = math::max(space * math::sign(x), 0.0) + self.body.skin * 0.25;
        if x.abs() <= most || self.is_open(room, edge) { x } else { most * math::sign(x) }
    }

    /// Only the scene's solids can prevent this, as one of them may be what pushed the body out.
    fn put_back(&mut self, offset: Vec3) {
        let body = Body { layers: Layers::MOVABLE, ..self.body };
        self.mover.shift(&body, &mut self.state.footing, offset);
        self.unsettled = true;
    }

    fn is_open(&self, room: &Room, edge: Edges) -> bool {
        room.exits.contains(edge) && !self.state.has(Flags::AT_GOAL)
            || self.neighbour(room, edge).is_some()
    }

    fn neighbour(&self, room: &Room, edge: Edges) -> Option<u16> {
        let (body, grain) = (self.bounds(), self.grain());
        let within_height = body.min.y > room.bounds.min.y && body.max.y <= room.bounds.max.y;
        let beside = math::max(SEEK_BESIDE * grain, self.body.radius + grain);
        let offset = match edge {
            Edges::LEFT if within_height => Vec3::NEG_X * beside,
            Edges::RIGHT if within_height => Vec3::X * beside,
            Edges::TOP => Vec3::Y * (SEEK_OVER * grain),
            Edges::BOTTOM if !room.sealed_below => Vec3::NEG_Y * (SEEK_OVER * grain),
            _ => return None,
        };
        self.room_at(self.center() + offset).filter(|next| *next != self.state.room)
    }

    pub(super) fn room_at(&self, point: Vec3) -> Option<u16> {
        self.scene.room_at(point)
    }

    fn cross(&mut self, room: &Room, edge: Edges) {
        let transition = self.settings.transition.as_ref();
        if let Some(transition) = transition {
            self.prepare_to_cross(edge, transition.cooldown.0);
        }
        if room.exits.contains(edge) && !self.state.has(Flags::AT_GOAL) {
            return self.reach_goal();
        }
        let Some(next) = self.neighbour(room, edge) else { return };
        if let Some(transition) = transition {
            (self.state.transition, self.state.crossing) = (transition.time.0, edge.bits());
            let area = room.bounds.grown(Vec3::Z);
            let mut solids = self.scene.solids(area, Layers::all());
            if solids.any(|placed| placed.solid.material == Material::Breakable) {
                self.freeze(transition.breakable_freeze);
            }
        } else if self.room_at(self.center()) != Some(next) {
            // With no pause, the room changes only as the body's middle goes over.
            return;
        }
        self.state.room = next;
        self.emit(Event::ChangedRoom { room: next });
    }

    fn prepare_to_cross(&mut self, edge: Edges, cooldown: u16) {
        if edge == Edges::TOP {
            self.interrupt();
            let jump = &self.settings.jump;
            (self.state.velocity, self.state.launch_speed) = (Vec3::Y * jump.speed, jump.speed);
            self.state.timers.jump_hold = jump.hold_time.0;
            self.set_auto_hold(true);
            for slot in self.rules.slots.iter().filter(|slot| slot.gate.charges > 0) {
                slot.set_cooldown(self.state, cooldown);
            }
        } else if edge == Edges::BOTTOM {
            self.interrupt();
            self.state.velocity.y = math::min(self.state.velocity.y, 0.0);
            self.state.timers.jump_hold = 0;
            self.set_auto_hold(false);
        }
    }

    /// One frame of the pause between rooms.
    #[cold]
    pub(super) fn glide_into_room(&mut self) {
        self.state.transition -= 1;
        let (feet, grain) = (self.state.feet(), self.grain());
        let Aabb { min, max } = self.room().map_or(Aabb::ALL, |room| room.bounds);
        let beside = |margin: f32| math::max(margin * grain, self.body.radius);
        let gap = match Edges::from_bits_retain(self.state.crossing) {
            Edges::LEFT => Vec3::X * math::min(max.x - beside(ENTRY_LEFT) - feet.x, 0.0),
            Edges::RIGHT => Vec3::X * math::max(min.x + beside(ENTRY_RIGHT) - feet.x, 0.0),
            Edges::TOP => Vec3::Y * math::max(min.y + ENTRY_TOP * grain - feet.y, 0.0),
            Edges::BOTTOM => Vec3::Y * math::min(max.y - ENTRY_BOTTOM * grain - feet.y, 0.0),
            _ => Vec3::ZERO,
        };
        if gap != Vec3::ZERO {
            let speed = self.settings.transition.as_ref().map_or(0.0, |t| t.glide_speed);
            let delta = self.flat(math::move_toward(Vec3::ZERO, gap, speed * self.dt));
            let travel = Travel { delta, velocity: Vec3::ZERO, walking: false };
            self.mover.travel(&self.body, &mut self.state.footing, travel);
        }
        if self.is_pixel() && (self.state.feet() == feet + gap || self.state.transition == 0) {
            self.state.footing.support = Vec3::ZERO;
            self.state.velocity = self.mover.rounded(self.state.velocity);
        }
        if self.state.transition == 0 {
            self.state.crossing = 0;
            (self.state.timers.coyote, self.state.timers.steer_lock) = (0, 0);
            self.refill();
            self.reset_grip();
        }
        self.mover.find_ground(&self.body, &mut self.state.footing);
        self.state.flags.set(Flags::GROUNDED, self.stands());
    }
}
