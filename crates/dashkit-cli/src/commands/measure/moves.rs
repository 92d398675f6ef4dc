//! The run, the jump and the dash on open ground, and how to press any ability's button.

use dashkit::ability::Trigger;
use dashkit::math::max;
use dashkit::{
    AbilityId, Button, Collider, Error, Event, Game, Keys, Layout, Moveset, Vec3, World,
};
use serde_json::{Value, json};

/// The key that uses an ability, and whether it must be tapped twice.
#[derive(Clone, Copy)]
pub struct Usage {
    key: Keys,
    twice: bool,
}

impl Usage {
    /// The key that is down `age` ticks into a use that is held for `hold` ticks.
    pub fn keys(self, age: i32, hold: i32) -> Keys {
        let down = if self.twice { age == 0 || age == 2 } else { (0..hold).contains(&age) };
        if down { self.key } else { Keys::empty() }
    }
}

/// How to use an ability, if a button starts it and it is not locked.
pub fn usage(moveset: &Moveset, ability: AbilityId) -> Option<Usage> {
    if ability == AbilityId::WALL_JUMP {
        return Some(Usage { key: Keys::JUMP_2, twice: false });
    }
    let gate = moveset.gate(ability).filter(|gate| !gate.locked)?;
    // The second key presses jump again while the first is held.
    let key = gate
        .button
        .first()
        .map(|button| if *button == Button::Jump { Keys::JUMP_2 } else { button.key() })?;
    Some(Usage { key, twice: gate.trigger == Trigger::DoubleTap })
}

pub fn ticks(moveset: &Moveset, seconds: f32) -> i32 {
    ((seconds / moveset.dt()).round() as i32).max(1)
}

/// Ground that reaches from one x to another, at a height.
pub fn slab(moveset: &Moveset, [from, to]: [f32; 2], top: f32) -> Collider {
    let size = 100.0 * moveset.body().height;
    Collider::cuboid([from, -size, -size], [to, top, size])
}

/// A character at `spawn` that faces +x.
pub fn start(moveset: &Moveset, world: World, spawn: Vec3) -> Result<Game, Error> {
    let layout = Layout {
        planar: moveset.is_planar() || moveset.mover() == dashkit::MoverKind::Pixel,
        ..Layout::default()
    };
    let mut game = Game::new(moveset.clone(), world, layout, spawn)?;
    game.state.face(Vec3::X);
    Ok(game)
}

fn on_open_ground(moveset: &Moveset, height: f32) -> Result<Game, Error> {
    let far = 1000.0 * moveset.body().height;
    start(moveset, World::from_iter([slab(moveset, [-far, far], 0.0)]), Vec3::Y * height)
}

pub fn run(moveset: &Moveset) -> Result<Value, Error> {
    let mut game = on_open_ground(moveset, 0.0)?;
    let (mut speed, mut frames) = (0.0, 0);
    while frames < ticks(moveset, 10.0) {
        game.step(Keys::RIGHT);
        if game.state.velocity.x <= speed {
            break;
        }
        (speed, frames) = (game.state.velocity.x, frames + 1);
    }
    Ok(json!({ "speed": tidy(speed), "frames": frames }))
}

pub fn jump(moveset: &Moveset) -> Result<Value, Error> {
    let peak = |hold: i32| -> Result<(f32, i32), Error> {
        let mut game = on_open_ground(moveset, 0.0)?;
        game.step(Keys::empty());
        let (ground, mut peak) = (game.state.position().y, (0.0, 0));
        for frame in 1..ticks(moveset, 30.0) {
            game.step(if frame <= hold { Keys::JUMP } else { Keys::empty() });
            match game.state.position().y - ground {
                height if height > peak.0 => peak = (height, frame),
                _ => break,
            }
        }
        Ok(peak)
    };
    let ((height, frames), (tap_height, _)) = (peak(i32::MAX)?, peak(1)?);
    let figures =
        json!({ "height": tidy(height), "tap_height": tidy(tap_height), "frames": frames });
    Ok(if frames > 0 { figures } else { Value::Null })
}

/// A level dash from rest. It has no distance or frames if it goes on until it is stopped.
pub fn dash(moveset: &Moveset, in_air: bool) -> Result<Value, Error> {
    let Some((dash, usage)) =
        moveset.ability("dash").and_then(|id| Some((id, usage(moveset, id)?)))
    else {
        return Ok(Value::Null);
    };
    let mut game = on_open_ground(moveset, f32::from(in_air) * moveset.body().height)?;
    let (mut began, mut speed) = (None, 0.0);
    for frame in 0..ticks(moveset, 5.0) {
        let before = game.state.position().x;
        let steer = if frame == 0 || began.is_some() { Keys::RIGHT } else { Keys::empty() };
        game.step(steer | usage.keys(frame, 1));
        if game.events().contains(&Event::Started { ability: dash }) {
            began = Some((frame, before));
        }
        let Some((first, from)) = began else { continue };
        speed = max(speed, game.state.velocity.x);
        if game.state.active() != Some(dash) {
            let (distance, frames) = (tidy(game.state.position().x - from), frame - first + 1);
            return Ok(json!({ "distance": distance, "frames": frames, "speed": tidy(speed) }));
        }
    }
    Ok(began
        .map_or(Value::Null, |_| json!({ "distance": null, "frames": null, "speed": tidy(speed) })))
}

/// To four decimals, which hides the noise of `f32`.
pub fn tidy(x: f32) -> f64 {
    (f64::from(x) * 1e4).round() / 1e4
}
