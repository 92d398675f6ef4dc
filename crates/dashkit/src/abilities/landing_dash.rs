//! A dash to a landing that is worked out, and can be shown, beforehand.
//!
//! The way is split into as many legs as there are probes. Planning walks the body along them with
//! the mover, and the dash walks the same legs again, so it arrives exactly where the plan did.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Error;
use crate::ability::{Ability, Ending, Reply, Tick, Traits};
use crate::math::{self, level};
use crate::movers::{Body, Footing, Side, Travel};
use crate::settings::{MoverKind, Settings};
use crate::units::{FewTicks, Length, Share, Ticks};
use crate::world::{ColliderId, Layers, Tag};

const MOST_PROBES: usize = 16;

/// Dashes over stairs, gaps and other characters to the farthest safe ground in range, and ends
/// at rest. With no safe ground it does not start.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct LandingDash {
    /// Its full length, measured level.
    #[schemars(with = "Length")]
    distance: f32,
    /// How long it takes.
    duration: FewTicks,
    /// How much it slows toward the end. At 0 its speed is even.
    #[schemars(with = "Share")]
    ease_out: f32,
    /// How many landings are tried, evenly spaced, from the farthest to the nearest.
    #[schemars(range(min = 1, max = 16))]
    probes: u8,
    /// How much higher the landing may be.
    #[schemars(with = "Length")]
    max_rise: f32,
    /// How much lower the landing may be. Anything deeper is a pit.
    #[schemars(with = "Length")]
    max_drop: f32,
    /// The tallest ledge that it hops onto. Anything taller is a wall.
    #[schemars(with = "Length")]
    ledge_height: f32,
    /// The surface tags that can be landed on. Only static ground counts.
    ground_tags: Vec<String>,
    /// How long hazards do no harm, from its start.
    invulnerability: Ticks,
    #[serde(skip)]
    tags: Vec<Tag>,
}

/// The memory of a [`LandingDash`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Plan {
    /// The direction and the number of legs are kept while the marker is shown.
    way: Vec2,
    legs: u8,
    legs_done: u8,
    age: u8,
    /// Whether the last whole leg ended on the ground.
    afoot: u8,
    landing: Vec3,
    /// Where the last whole leg ended.
    checkpoint: Vec3,
}

impl Plan {
    fn way(&self) -> Vec3 {
        math::from_xz(self.way)
    }
}

impl Ability for LandingDash {
    type Memory = Plan;
    const KEPT: usize = std::mem::offset_of!(Plan, landing);
    const TRAITS: Traits = Traits::KEEPS_FACING.union(Traits::SLIPS_PAST_CHARACTERS);

    fn prepare(&mut self, _: &Settings) -> Result<(), Error> {
        self.tags = self.ground_tags.iter().map(|name| Tag::new(name.trim())).collect();
        if self.tags.is_empty() {
            return Err(Error::new(
                "this dash has nowhere to land",
                "set `ground_tags = [\"ground\"]`",
            ));
        }
        Ok(())
    }

    fn start(&self, tick: &Tick, shown: &Plan) -> Option<Plan> {
        // Letting go keeps the marker that was last shown, even if the stick is let go with it.
        let (way, legs) = if shown.legs > 0 && !tick.own_button_held() {
            (shown.way(), shown.legs)
        } else {
            (tick.state.facing(), self.probes)
        };
        let (checkpoint, mut ends) = (tick.state.feet(), ArrayVec::<Footing, MOST_PROBES>::new());
        while ends.len() < usize::from(legs).min(MOST_PROBES) {
            let from = ends.last().map_or((checkpoint, tick.is_grounded()), leg_start);
            match self.walk(tick, from, way, 1.0) {
                (end, true) => ends.push(end),
                (_, false) => break,
            }
        }
        ends.iter().enumerate().rev().find_map(|(leg, end)| {
            let (landing, way) = (self.land(tick, end)?, Vec2::new(way.x, way.z));
            let (legs, afoot) = (leg as u8 + 1, tick.is_grounded().into());
            Some(Plan { landing, way, legs, legs_done: 0, age: 0, afoot, checkpoint })
        })
    }

    fn begin(&self, tick: &mut Tick, plan: &mut Plan) -> Reply {
        tick.state.dash_direction = plan.way();
        tick.state.face(tick.state.dash_direction);
        tick.state.timers.invulnerable = tick.state.timers.invulnerable.max(self.invulnerability.0);
        tick.state.timers.jump_hold = 0;
        self.tick(tick, plan)
    }

    fn tick(&self, tick: &mut Tick, plan: &mut Plan) -> Reply {
        plan.age = plan.age.saturating_add(1);
        let time = math::min(f32::from(plan.age) / f32::from(self.duration.0.max(1)), 1.0);
        let share = time + self.ease_out * time * (1.0 - time);
        let (way, legs) = (plan.way(), share * f32::from(plan.legs));
        let (mut now, mut open, arrived) = (Footing::at(plan.checkpoint), true, time == 1.0);
        while open && f32::from(plan.legs_done) + 1.0 <= legs && plan.legs_done < plan.legs {
            (now, open) = self.walk(tick, (plan.checkpoint, plan.afoot != 0), way, 1.0);
            plan.afoot = leg_start(&now).1.into();
            (plan.checkpoint, plan.legs_done) = (now.position, plan.legs_done + 1);
        }
        if open && !arrived {
            let from = (plan.checkpoint, plan.afoot != 0);
            now = self.walk(tick, from, way, legs - f32::from(plan.legs_done)).0;
        }
        if open && (arrived || now.ground == ColliderId::NONE) {
            // Sink toward a lower landing on the way, and settle on it at the end.
            let sink = math::min(plan.landing.y - now.position.y, 0.0) * share * share;
            let free =
                sink == 0.0 || tick.mover().shift(&travelling(tick), &mut now, Vec3::Y * sink);
            let near = now.position.distance(plan.landing) < tick.grain();
            if arrived
                && near
                && (free || tick.mover().overlap(&travelling(tick), plan.landing).is_none())
            {
                now.position = plan.landing;
            }
        }
        let velocity = (now.position - tick.state.feet()) / tick.dt;
        tick.adopt(now);
        tick.state.velocity = if open && !arrived { level(velocity) } else { Vec3::ZERO };
        match (open, arrived) {
            (true, false) => Reply::Continue,
            (true, true) => Reply::End(Ending::Finished),
            (false, _) => Reply::End(Ending::Blocked),
        }
    }

    fn landing(&self, plan: &Plan) -> Option<Vec3> {
        Some(plan.landing)
    }
}

impl LandingDash {
    /// Walks a share of one leg, gliding level where there is no ground. Also returns whether the
    /// way was open.
    fn walk(
        &self,
        tick: &Tick,
        (from, afoot): (Vec3, bool),
        way: Vec3,
        share: f32,
    ) -> (Footing, bool) {
        let (mover, body) = (tick.mover(), travelling(tick));
        let from = Footing::at(from);
        let delta = mover.rounded(way * (self.distance / f32::from(self.probes) * share));
        let go = |mut footing: Footing, walking: bool| {
            mover.travel(&body, &mut footing, Travel { delta, velocity: Vec3::ZERO, walking });
            if tick.settings.mover == MoverKind::Pixel {
                mover.find_ground(&body, &mut footing);
            }
            let miss = level(footing.position - from.position - delta).length();
            (footing, miss < 0.25 * tick.grain())
        };
        let (walked, open) = go(from, afoot);
        if open {
            return (walked, true);
        }
        let mut raised = from;
        mover.shift(&body, &mut raised, Vec3::Y * self.ledge_height);
        let (mut hopped, open) = go(raised, false);
        mover.shift(&body, &mut hopped, Vec3::NEG_Y * (raised.position.y - from.position.y));
        let on_ledge = open && mover.find_ground(&body, &mut hopped).is_some();
        if on_ledge { (hopped, true) } else { (walked, false) }
    }

    /// The safe place under the end of a leg, if there is one.
    fn land(&self, tick: &Tick, end: &Footing) -> Option<Vec3> {
        let (mover, body, start) = (tick.mover(), travelling(tick), tick.state.feet());
        // The probe starts inside the body, so a roof or a bridge overhead is never in its way.
        let (from, slack) = (end.position + Vec3::Y * body.radius, 2.0 * body.skin + 1e-3);
        let depth = from.y - (start.y - self.max_drop) + tick.grain();
        let probe = Body { layers: Layers::STATIC, ..body };
        let ground = mover.ray(&probe, from, Vec3::NEG_Y * math::max(depth, 0.0))?;
        let mut landed = *end;
        if end.ground == ColliderId::NONE || end.position.y - ground.point.y > body.radius {
            mover.shift(&body, &mut landed, Vec3::NEG_Y * depth);
            mover.find_ground(&body, &mut landed)?;
        }
        let rise = landed.position.y - start.y;
        let safe = ground.side == Side::Floor
            && self.tags.contains(&ground.tag)
            // Held up by a rim or a platform, the body is not on the ground that was probed.
            && landed.position.y - ground.point.y <= body.radius + body.step_height
            && tick.scene.solid(landed.ground).is_none()
            && (-self.max_drop - slack..=self.max_rise + slack).contains(&rise)
            && is_vacant(tick, landed.position);
        safe.then_some(landed.position)
    }
}

/// All that a leg takes from the one before it, so that the dash can repeat the plan exactly.
fn leg_start(end: &Footing) -> (Vec3, bool) {
    (end.position, end.ground != ColliderId::NONE)
}

/// The body on its way, which other characters do not block.
fn travelling(tick: &Tick) -> Body {
    Body { layers: Layers::all() - Layers::CHARACTER, ..tick.body() }
}

/// Whether a landing is free of other characters and of spikes.
fn is_vacant(tick: &Tick, landing: Vec3) -> bool {
    let body = Body { layers: Layers::CHARACTER | Layers::MOVABLE, ..tick.body() };
    tick.mover().overlap(&body, landing).is_none()
        && tick.spikes_in(body.bounds(landing)).next().is_none()
}
