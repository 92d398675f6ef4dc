//! Turns a game's uneven frames into fixed ticks, losing and doubling no press.

use glam::Vec3;

use crate::input::{Input, Keys};
use crate::math;

/// Holds each press until a tick has seen it.
#[derive(Clone, Debug, Default)]
pub struct PressLatch {
    latest: Input,
    /// The keys that the last tick saw.
    seen: Keys,
    /// For each key, the presses that no tick has seen.
    waiting: [u8; 32],
}

impl PressLatch {
    /// More presses than this between two ticks would play out long after they were made.
    const MOST_WAITING: u8 = 3;

    /// Notes what is held now. Call it each frame, or on each change of a key.
    pub fn feed(&mut self, input: impl Into<Input>) {
        let input = input.into();
        for key in (input.keys - self.latest.keys).iter() {
            let waiting = &mut self.waiting[key.bits().trailing_zeros() as usize];
            *waiting = (*waiting + 1).min(Self::MOST_WAITING);
        }
        self.latest = input;
    }

    /// The input for the next tick. A key that was let go and pressed again since the last tick
    /// is up for this one and down for the next.
    pub fn take(&mut self) -> Input {
        let mut keys = self.latest.keys;
        let any = if self.waiting == [0; 32] { 0 } else { self.waiting.len() };
        for (place, waiting) in self.waiting[..any].iter_mut().enumerate().filter(|(_, n)| **n > 0)
        {
            let key = Keys::from_bits_retain(1 << place);
            let down = !self.seen.contains(key);
            keys.set(key, down);
            *waiting -= u8::from(down);
        }
        self.seen = keys;
        Input { keys, ..self.latest }
    }
}

/// Runs fixed ticks from frames of any length, and says where to draw between them.
///
/// ```
/// # use dashkit::{Game, Keys, Layout, Moveset, Pacer, World};
/// # let mut game = Game::new(Moveset::preset("parkour")?, World::default(), Layout::default(), [0.0; 3])?;
/// let mut pacer = Pacer::new(game.moveset.real_step());
/// // Each frame:
/// pacer.frame(1.0 / 144.0, Keys::RIGHT);
/// while let Some(input) = pacer.next_tick(game.state.position()) {
///     game.step(input);
/// }
/// let drawn_at = pacer.blend(game.state.position());
/// # Ok::<(), dashkit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pacer {
    /// The presses. Feed it key events too, so that a tap within one frame is not missed.
    pub latch: PressLatch,
    step: f64,
    /// Seconds that no tick has covered yet.
    owed: f64,
    previous: Option<Vec3>,
}

impl Pacer {
    /// After a stall, time beyond this many seconds is dropped rather than caught up.
    pub const LONGEST_FRAME: f64 = 0.25;

    /// A pacer for ticks of `step` seconds: [`Moveset::real_step`](crate::Moveset::real_step).
    pub fn new(step: f32) -> Self {
        let step = math::max(f64::from(step), 1e-4);
        Self { latch: PressLatch::default(), step, owed: 0.0, previous: None }
    }

    /// Begins a frame that took `seconds`, with what is held now.
    pub fn frame(&mut self, seconds: f64, input: impl Into<Input>) {
        self.owed += math::min(math::max(seconds, 0.0), Self::LONGEST_FRAME);
        self.latch.feed(input);
    }

    /// The input for the next tick, while one is due. `position` is the character's before it.
    pub fn next_tick(&mut self, position: Vec3) -> Option<Input> {
        (self.owed >= self.step).then(|| {
            self.owed -= self.step;
            self.previous = Some(position);
            self.latch.take()
        })
    }

    /// How far this frame is between the last two ticks, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        math::min(self.owed / self.step, 1.0) as f32
    }

    /// Where to draw a character that the last tick left at `position`.
    pub fn blend(&self, position: Vec3) -> Vec3 {
        self.previous
            .map_or(position, |previous| previous + (position - previous) * self.fraction())
    }

    /// Forgets the last position, so that a teleport is not drawn as a streak.
    pub fn cut(&mut self) {
        self.previous = None;
    }
}
