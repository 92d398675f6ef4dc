//! Learns which moves matter and pay in which kind of state, so that the rest are seldom tried.

use dashkit::math::{self, Aabb};
use dashkit::{Button, Keys, Vec3};

use crate::controls::{Control, Steer, keys_of};
use crate::merge::{KeyMap, bits, mix};
use crate::problem::Player;

/// After the first few visits, one in this many tries every move.
const AUDIT_EVERY: u32 = 256;

/// A move that has led somewhere that no plainer move did.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    pub choice: u16,
    /// The share of its recent tries whose state the beam kept.
    success: f32,
    /// It is tried each time that this reaches 1.
    credit: f32,
}

impl Habit {
    /// Whether to try it this time. A move whose states are seldom kept is seldom tried.
    #[inline]
    pub fn is_due(&mut self, eagerness: f32) -> bool {
        self.credit += math::min(self.success * eagerness + 0.03, 1.0);
        let is_due = self.credit >= 1.0;
        if is_due {
            self.credit -= 1.0;
            self.success *= 1.0 - LEARNING;
        }
        is_due
    }
}

/// The weight of the latest try in a habit's success.
const LEARNING: f32 = 0.01;

/// What is known of one kind of state.
#[derive(Default)]
pub(super) struct Kind {
    visits: u32,
    /// The plainest first.
    pub habits: Vec<Habit>,
}

impl Kind {
    /// Counts a visit, and says whether to try every move.
    pub fn visit(&mut self) -> bool {
        self.visits += 1;
        matches!(self.visits, 1 | 4 | 16 | 64) || self.visits.is_multiple_of(AUDIT_EVERY)
    }

    pub fn learn(&mut self, choice: u16) {
        if let Err(place) = self.habits.binary_search_by_key(&choice, |habit| habit.choice) {
            self.habits.insert(place, Habit { choice, success: 0.15, credit: 0.5 });
        }
    }

    /// Notes that the beam kept a state that this move led to.
    pub fn reward(&mut self, choice: u16, share: f32) {
        if let Ok(place) = self.habits.binary_search_by_key(&choice, |habit| habit.choice) {
            self.habits[place].success += LEARNING * share;
        }
    }
}

#[derive(Default)]
pub(super) struct Branching {
    pub kinds: Vec<Kind>,
    by_key: KeyMap<u32>,
}

impl Branching {
    /// The kind of the player's state. It need not hold all that decides which moves matter:
    /// what it misses only makes the list longer, or later.
    pub fn kind(&mut self, player: &Player, last: Control, is_held: bool) -> u32 {
        let Player { problem, state, scene, .. } = player;
        let (moveset, timers, rise) = (&problem.game.moveset, &state.timers, state.velocity.y);
        let (settings, body, feet) = (moveset.settings(), moveset.body_of(state), state.feet());
        let wall_jump =
            settings.wall_jump.map_or(0.0, |jump| math::max(jump.reach, jump.dash_reach));
        let reach = math::max(wall_jump, body.radius * 0.5);
        let [right, left] = dashkit::with_mover(moveset, &*problem.game.world, scene, |mover| {
            let wall = |toward: Vec3| mover.wall(&body, feet, toward, reach).is_some();
            if problem.pad.planar {
                [wall(Vec3::X), wall(Vec3::NEG_X)]
            } else {
                [wall(Vec3::ZERO); 2]
            }
        });
        let near = Aabb::around(feet, Vec3::splat(problem.height * 2.0));
        let mut crystals = scene.crystals().iter().filter_map(|id| scene.bounds(*id));
        let facts = bits([
            is_held,
            right,
            left,
            crystals.any(|crystal| near.contains(crystal)),
            timers.coyote > 1,
            timers.jump_hold > 1,
            timers.steer_lock > 0,
            state.frames_without_control() > 0,
            state.velocity == Vec3::ZERO,
            problem.pad.planar && state.velocity.x < 0.0,
            rise > 0.0,
            rise.abs() < settings.fall.apex_speed,
            -rise >= settings.fall.max_speed,
            last.keys.intersects(keys_of(Button::Jump)),
            last.keys.intersects(Keys::BUTTONS - keys_of(Button::Jump)),
        ]);
        let key = mix(problem.merger.mode(state), facts << 16 | problem.merger.cooling(state));
        *self.by_key.entry(key).or_insert_with(|| {
            self.kinds.push(Kind::default());
            self.kinds.len() as u32 - 1
        })
    }
}

/// In 2D the stick's finer angles are only for aiming an ability.
pub(super) fn is_worth_trying(steer: Steer, player: &Player) -> bool {
    !(player.problem.pad.planar
        && matches!(steer, Steer::Turn(_))
        && player.state.active().is_none())
}
