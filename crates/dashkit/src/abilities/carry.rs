//! Picking up, carrying and throwing the crystal.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::ability::{Ability, Ending, Reply, Stage, Stages, Tick, Traits};
use crate::math::{self, Aabb};
use crate::scene::ObjectId;
use crate::units::{Length, Speed, Ticks};

/// Picks up a crystal in reach, and throws it when the button is let go. While it is carried, no
/// other ability starts.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Carry {
    /// How far to each side of the crystal it can be reached.
    #[schemars(with = "Length")]
    reach: f32,
    /// How far above its base.
    #[schemars(with = "Length")]
    reach_above: f32,
    /// How far below its base.
    #[schemars(with = "Length")]
    reach_below: f32,
    /// How long picking up stops the character, who then carries on at the speed it had.
    pickup_time: Ticks,
    /// The least time before a throw.
    min_hold: Ticks,
    /// Top running speed while carrying.
    #[schemars(with = "Speed")]
    run_speed: f32,
    /// Forward speed of a throw.
    #[schemars(with = "Speed")]
    throw_speed: f32,
    /// Upward speed of a throw.
    #[schemars(with = "Speed")]
    throw_rise: f32,
    /// Speed that a throw gives the character, backward.
    #[schemars(with = "Speed")]
    recoil: f32,
}

/// The memory of a [`Carry`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Carrying {
    /// Ticks since the pickup began, until they no longer matter. Kept while carrying.
    age: u16,
    saved_jump_hold: u16,
    saved_velocity: Vec3,
}

impl Ability for Carry {
    type Memory = Carrying;
    const KEPT: usize = 4;
    const STAGES: Stages = Stages::CHOOSE;
    const TRAITS: Traits = Traits::KEEPS_FACING.union(Traits::CARRIES);

    fn start(&self, tick: &Tick, _: &Carrying) -> Option<Carrying> {
        self.crystal_in_reach(tick)?;
        let able = match tick.state.active() {
            None => !tick.state.is_crouched() && !tick.is_hand_over(),
            Some(_) if tick.traits().contains(Traits::CLINGS) => false,
            Some(_) => tick.state.dash_direction != Vec3::ZERO && tick.has_room_to_stand(),
        };
        (able && !tick.is_tired() && !tick.state.is_carrying()).then_some(Carrying {
            age: 0,
            saved_jump_hold: tick.state.timers.jump_hold,
            saved_velocity: tick.state.velocity,
        })
    }

    fn begin(&self, tick: &mut Tick, _: &mut Carrying) -> Reply {
        if let Some(crystal) = self.crystal_in_reach(tick) {
            tick.pick_up(crystal);
        }
        tick.set_crouched(false);
        tick.state.velocity = Vec3::ZERO;
        tick.linger(true);
        Reply::Continue
    }

    fn tick(&self, tick: &mut Tick, carry: &mut Carrying) -> Reply {
        if carry.age < self.pickup_time.0 {
            return Reply::Continue;
        }
        let velocity = carry.saved_velocity;
        tick.state.velocity = velocity.with_y(math::max(velocity.y, 0.0));
        tick.state.timers.jump_hold = std::mem::take(&mut carry.saved_jump_hold);
        Reply::End(Ending::Finished)
    }

    fn react(&self, _: Stage, tick: &mut Tick, carry: &mut Carrying) -> Reply {
        carry.age = carry.age.saturating_add(1).min(self.min_hold.0.max(self.pickup_time.0));
        if tick.state.active().is_none() {
            let down = tick.vertical() < 0.0;
            let lets_go = !tick.own_button_held() && carry.age >= self.min_hold.0;
            if down && (lets_go || tick.is_grounded()) {
                tick.release(Vec3::ZERO);
            } else if lets_go {
                let facing = tick.state.facing();
                tick.release((facing * self.throw_speed).with_y(self.throw_rise));
                tick.state.velocity -= facing * self.recoil;
            } else {
                tick.modifiers.top_speed = self.run_speed;
            }
            tick.linger(tick.state.is_carrying());
        }
        Reply::Handled
    }
}

impl Carry {
    #[inline]
    fn crystal_in_reach(&self, tick: &Tick) -> Option<ObjectId> {
        tick.scene.crystals().iter().copied().find(|id| {
            let free =
                tick.scene.crystal(*id).filter(|c| c.is_free() && tick.scene.is_present(*id));
            free.is_some_and(|crystal| {
                let around = |rise: f32, side: f32| crystal.position + Vec3::new(side, rise, side);
                let (low, high) =
                    (around(-self.reach_below, -self.reach), around(self.reach_above, self.reach));
                Aabb { min: low, max: high }.overlaps(tick.bounds())
            })
        })
    }
}
