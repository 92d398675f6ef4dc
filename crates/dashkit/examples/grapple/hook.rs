//! A grappling hook: hold its button to swing from what is ahead and above, and let go to fly.

use dashkit::ability::{Ability, Ending, Reply, Tick};
use dashkit::units::{Acceleration, Length, Speed};
use dashkit::{Vec3, math};

/// A rope that reels in while its button is held.
#[derive(serde::Deserialize, schemars::JsonSchema)]
pub struct Grapple {
    /// How far the hook flies.
    #[schemars(with = "Length")]
    range: f32,
    /// How fast the rope shortens.
    #[schemars(with = "Speed")]
    reel_speed: f32,
    /// How hard steering pumps the swing.
    #[schemars(with = "Acceleration")]
    swing: f32,
}

impl Ability for Grapple {
    /// Where the hook is.
    type Memory = Vec3;

    fn start(&self, tick: &Tick, _: &Vec3) -> Option<Vec3> {
        let aim = math::unit(tick.state.facing() + Vec3::Y);
        Some(tick.ray(tick.center(), aim * self.range)?.point)
    }

    fn tick(&self, tick: &mut Tick, hook: &mut Vec3) -> Reply {
        let rope = *hook - tick.center();
        if !tick.own_button_held() || rope.length() < tick.body().height {
            return Reply::Yield(Ending::Finished);
        }
        tick.state.velocity += tick.steer() * tick.per_tick(self.swing);
        tick.apply_gravity();
        // The rope only pulls: it tops the speed toward the hook up to the reel's.
        let inward = math::unit(rope);
        let slack = self.reel_speed - tick.state.velocity.dot(inward);
        tick.state.velocity += inward * math::max(slack, 0.0);
        tick.cue("rope", *hook);
        Reply::Continue
    }
}
