//! The widest gap and the highest ledge: tries a family of timings, growing the obstacle each time
//! one of them clears it.

use dashkit::world::ColliderId;
use dashkit::{AbilityId, Error, Game, Input, Keys, MoverKind, Moveset, Vec3, World};
use dashkit_formats::script;

use super::moves::{self, Usage, slab, ticks};

/// What lies from x = 0 on, after a second's run-up.
#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Gap,
    Ledge,
}

/// The largest obstacle that was cleared, and the inputs that did it.
#[derive(Clone, Default)]
pub struct Best {
    pub size: f64,
    steps: u32,
    inputs: Vec<Keys>,
}

impl Best {
    pub fn script(&self) -> String {
        let text = script::write(self.inputs.iter().map(|keys| Input::from(*keys)));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// When to jump and when to use the ability, in ticks from the start, and how.
#[derive(Clone, Copy)]
struct Attempt {
    jump: Option<i32>,
    used: i32,
    hold: i32,
    aim: Keys,
}

struct Trial<'a> {
    moveset: &'a Moveset,
    obstacle: Obstacle,
    ability: Option<(AbilityId, Usage)>,
    /// Sizes are whole numbers of this.
    resolution: f32,
    best: Best,
    /// The level that is one step larger than the best.
    next: Game,
}

const FAR_SIDE: ColliderId = ColliderId(1);

/// The most that one use of an ability clears. It is no less than `known`.
pub fn best(
    moveset: &Moveset,
    obstacle: Obstacle,
    ability: Option<AbilityId>,
    known: Best,
) -> Result<Best, Error> {
    let resolution = if moveset.mover() == MoverKind::Pixel { 1.0 } else { 0.05 };
    let ability = ability.and_then(|id| Some((id, moves::usage(moveset, id)?)));
    let next = level(moveset, obstacle, ability, resolution * (known.steps + 1) as f32)?;
    let mut trial = Trial { moveset, obstacle, ability, resolution, best: known, next };

    let (edge, coarse) = (ticks(moveset, 1.0), ticks(moveset, 0.05));
    let around = |at: i32, before: f32, after: f32| {
        (at - ticks(moveset, before)..=at + ticks(moveset, after)).step_by(coarse as usize)
    };
    let aims = [Keys::empty(), Keys::UP, Keys::DOWN].into_iter().take(if moveset.is_planar() {
        3
    } else {
        1
    });
    let aims: Vec<Keys> =
        aims.map(|aim| aim | Keys::RIGHT).chain(moveset.is_planar().then_some(Keys::UP)).collect();
    let holds = [1, ticks(moveset, 0.4), ticks(moveset, 4.0)];
    let mut winner = None;
    for jump in around(edge, 0.5, 0.35).map(Some).chain([None]) {
        let times = around(jump.unwrap_or(edge), 0.4, 1.0).take(if ability.is_some() {
            usize::MAX
        } else {
            1
        });
        for (used, aim) in times.flat_map(|used| aims.iter().map(move |aim| (used, *aim))) {
            for attempt in holds.map(|hold| Attempt { jump, used, hold, aim }) {
                winner = trial.grow(attempt)?.then_some(attempt).or(winner);
            }
        }
    }
    // Then every tick near the best timing, for as long as that gains.
    while let Some(base) = winner.take() {
        let nudges = (-coarse..=coarse).step_by((coarse as usize).div_ceil(3));
        for (early, late) in
            nudges.clone().flat_map(|early| nudges.clone().map(move |late| (early, late)))
        {
            let attempt =
                Attempt { jump: base.jump.map(|at| at + early), used: base.used + late, ..base };
            winner = trial.grow(attempt)?.then_some(attempt).or(winner);
        }
    }
    Ok(trial.best)
}

/// An obstacle of some size, with every other ability locked.
fn level(
    moveset: &Moveset,
    obstacle: Obstacle,
    ability: Option<(AbilityId, Usage)>,
    size: f32,
) -> Result<Game, Error> {
    let (body, run_up) = (moveset.body(), moveset.settings().run.speed.ceil());
    let length = 2.0 * run_up + 200.0 * body.height;
    let far_side = match obstacle {
        Obstacle::Gap => slab(moveset, [size, size + length], 0.0),
        Obstacle::Ledge => slab(moveset, [0.0, length], size),
    };
    let world = World::from_iter([slab(moveset, [-length, 0.0], 0.0), far_side]);
    let mut game = moves::start(moveset, world, Vec3::NEG_X * (run_up + body.radius.ceil()))?;
    for (id, _) in moveset.abilities() {
        if ![AbilityId::JUMP, AbilityId::CROUCH].contains(&id)
            && ability.is_none_or(|(own, _)| own != id)
        {
            game.state.set_locked(id, true);
        }
    }
    Ok(game)
}

impl Trial<'_> {
    /// Grows the obstacle to the most that an attempt clears. Returns whether it grew.
    fn grow(&mut self, attempt: Attempt) -> Result<bool, Error> {
        let (before, mut stride) = (self.best.steps, 1);
        let most = (100.0 * self.moveset.body().height / self.resolution) as u32;
        let mut game = self.next.clone();
        let level_of = |steps: u32| {
            level(self.moveset, self.obstacle, self.ability, self.resolution * steps as f32)
        };
        let mut best = None;
        let mut steps = before;
        while stride > 0 && steps + stride <= most {
            if let Some(inputs) =
                self.play(game, attempt, (steps + stride) as f32 * self.resolution)
            {
                steps += stride;
                best =
                    Some(Best { size: moves::tidy(steps as f32 * self.resolution), steps, inputs });
                stride *= 2;
            } else if best.is_none() {
                return Ok(false);
            } else {
                stride /= 2;
            }
            game = level_of(steps + stride.max(1))?;
        }
        self.next = level_of(steps + 1)?;
        self.best = best.unwrap_or(std::mem::take(&mut self.best));
        Ok(steps > before)
    }

    /// The inputs of an attempt, if it ends standing on the far side.
    fn play(&self, mut game: Game, attempt: Attempt, size: f32) -> Option<Vec<Keys>> {
        let (height, mut inputs) = (self.moveset.body().height, Vec::new());
        let last_press = attempt.jump.unwrap_or(0).max(attempt.used).max(ticks(self.moveset, 1.0));
        let top = if self.obstacle == Obstacle::Ledge { size } else { 0.0 };
        for tick in 0..last_press + ticks(self.moveset, 6.0) {
            let mut keys = Keys::RIGHT;
            if let Some((_, usage)) = self.ability {
                // The aim is held a little past the button, for abilities that read it late.
                let aiming =
                    (0..attempt.hold + ticks(self.moveset, 0.1)).contains(&(tick - attempt.used));
                keys = usage.keys(tick - attempt.used, attempt.hold)
                    | if aiming { attempt.aim } else { keys };
            }
            keys.set(Keys::JUMP, attempt.jump.is_some_and(|at| tick >= at));
            inputs.push(keys);
            game.step(keys);
            let (state, position) = (&game.state, game.state.position());
            if state.ground() == Some(FAR_SIDE)
                && position.x >= size - top
                && position.y > top - 0.1 * height
            {
                return Some(inputs);
            }
            let spent =
                tick > last_press + 3 && state.active().is_none() && state.velocity.y <= 0.0;
            if spent && (position.y < -height || state.is_grounded() && state.velocity.x <= 0.0) {
                break;
            }
        }
        None
    }
}
