//! Everything about one character, as a small plain value.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use crate::event::AbilityId;
use crate::input::{Button, Keys};
use crate::movers::Footing;
use crate::scene::ObjectId;
use crate::world::ColliderId;

/// Bytes of a state that abilities share out at load.
pub(crate) const MEMORY: usize = 108;

/// One character. Copy it to save it; two states are equal when their bytes are.
///
/// Make one with [`spawn`](crate::spawn). The public fields may be changed between ticks.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct State {
    pub(crate) footing: Footing,
    /// Length a second. On a platform it is relative to the platform.
    pub velocity: Vec3,
    /// The level direction it faces, as x and z.
    pub(crate) facing: Vec2,
    /// The last tick's steering, or what a steering lock holds it to.
    pub(crate) steer: Vec2,
    /// The unit direction of the latest dash. It outlasts the dash.
    pub dash_direction: Vec3,
    /// The velocity of the last platform ridden, while `lift_left` runs.
    pub(crate) lift: Vec3,
    /// What is left for climbing.
    pub stamina: f32,
    /// Seconds of wall slide left.
    pub(crate) grip: f32,
    pub(crate) fall_cap: f32,
    /// The upward speed that a held jump keeps.
    pub(crate) launch_speed: f32,
    /// Speed lost to a wall, while `stored_left` runs.
    pub(crate) stored_speed: f32,
    /// The obstacle that stands for this character in the scene.
    pub(crate) obstacle: ColliderId,
    /// Ticks left on each rule that runs out.
    pub timers: Timers,
    pub(crate) transition: u16,
    pub(crate) flags: Flags,
    /// The button keys of the last tick.
    pub(crate) keys: u16,
    /// One bit for each button whose entry in `buffers` runs.
    pub(crate) buffered: u16,
    pub(crate) locked: u16,
    pub(crate) lingering: u16,
    pub(crate) room: u16,
    pub(crate) buffers: [u8; Button::COUNT],
    /// The direction keys of the last tick, and above them those that counted.
    pub(crate) directions: u8,
    /// The active ability's id plus one.
    pub(crate) active: u8,
    /// The carried crystal's place among the scene's crystals, plus one.
    pub(crate) carrying: u8,
    /// The edge being crossed during a transition.
    pub(crate) crossing: u8,
    pub(crate) freeze: u8,
    pub(crate) stored_left: u8,
    pub(crate) lift_left: u8,
    pub(crate) memory: [u32; MEMORY / 4],
}

const _: () = assert!(size_of::<State>() == 256);

/// Ticks left on each rule that runs out. They count down and stop at zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Timers {
    /// A jump still works as if from the ground.
    pub coyote: u16,
    /// Holding jump keeps the take-off speed.
    pub jump_hold: u16,
    /// Steering is held to one direction.
    pub steer_lock: u16,
    /// A dash can still enter dream blocks, bounce off walls and break things.
    pub attack: u16,
    /// Hazards do no harm.
    pub invulnerable: u16,
    /// A climb jump's stamina can still be given back.
    pub refund: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Flags(u16);

bitflags::bitflags! {
    impl Flags: u16 {
        const CROUCHED = 1;
        /// Acts as a held jump button.
        const AUTO_HOLD = 1 << 1;
        /// On the ground when the last tick began.
        const BEGAN_GROUNDED = 1 << 2;
        /// On the ground when the last tick ended.
        const GROUNDED = 1 << 3;
        const WALL_SLID = 1 << 4;
        /// Rising from a jump that letting go cuts short.
        const JUMPING = 1 << 5;
        const WALL_JUMPED = 1 << 6;
        const FROZEN = 1 << 7;
        const PAUSED = 1 << 8;
        const DEAD = 1 << 9;
        const AT_GOAL = 1 << 10;
        /// The footing's support is a remainder.
        const PIXEL = 1 << 11;
        const WANTS_INTERRUPT = 1 << 12;
        const WANTS_REFILL = 1 << 13;
        const TELEPORTED = 1 << 14;
        /// The host locked something, which may be the active ability.
        const NEWLY_LOCKED = 1 << 15;
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal was reached.
    Goal,
    /// The character died.
    Died,
}

impl State {
    /// The middle of the feet.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.footing.position + self.remainder()
    }

    /// The position without rounding: on the pixel mover, whole pixels plus remainder.
    #[inline]
    pub fn exact_position(&self) -> [f64; 3] {
        let (whole, part) = (self.footing.position, self.remainder());
        [0, 1, 2].map(|axis| f64::from(whole[axis]) + f64::from(part[axis]))
    }

    /// Where the body collides: the position, in whole pixels on the pixel mover.
    #[inline]
    pub fn feet(&self) -> Vec3 {
        self.footing.position
    }

    #[inline]
    fn remainder(&self) -> Vec3 {
        if self.has(Flags::PIXEL) { self.footing.support } else { Vec3::ZERO }
    }

    /// The level unit vector that it faces.
    #[inline]
    pub fn facing(&self) -> Vec3 {
        crate::math::from_xz(self.facing)
    }

    /// Turns it to face along `direction`, unless that has no level part.
    #[inline]
    pub fn face(&mut self, direction: Vec3) {
        let level = crate::math::unit(direction.with_y(0.0));
        if level != Vec3::ZERO && level.is_finite() {
            self.facing = Vec2::new(level.x, level.z) + 0.0;
        }
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.has(Flags::GROUNDED)
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<ColliderId> {
        self.is_grounded().then_some(self.footing.ground)
    }

    /// The unit normal of its ground, or straight up in the air.
    #[inline]
    pub fn ground_normal(&self) -> Vec3 {
        let sloped = !self.has(Flags::PIXEL) && self.footing.support.y > 0.0;
        if sloped { self.footing.support } else { Vec3::Y }
    }

    /// Whether the body is at its lower height.
    #[inline]
    pub fn is_crouched(&self) -> bool {
        self.has(Flags::CROUCHED)
    }

    /// Whether it slid down a wall in the last tick.
    pub fn is_wall_sliding(&self) -> bool {
        self.has(Flags::WALL_SLID)
    }

    /// Whether it holds a crystal.
    #[inline]
    pub fn is_carrying(&self) -> bool {
        self.carrying != 0
    }

    /// Whether the last frame was frozen or paused, and so did not count on the clock.
    #[inline]
    pub fn was_frozen(&self) -> bool {
        self.has(Flags::FROZEN)
    }

    /// How many of the coming frames only read buttons: a freeze, or a change of room.
    #[inline]
    pub fn frames_without_control(&self) -> u32 {
        u32::from(self.freeze) + u32::from(self.transition)
    }

    /// The goal or death, once either has happened.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.has(Flags::AT_GOAL) {
            Some(Outcome::Goal)
        } else {
            self.has(Flags::DEAD).then_some(Outcome::Died)
        }
    }

    /// The active ability.
    #[inline]
    pub fn active(&self) -> Option<AbilityId> {
        self.active.checked_sub(1).map(AbilityId)
    }

    /// The index of the room that it is in.
    pub fn room(&self) -> Option<u16> {
        (self.room != u16::MAX).then_some(self.room)
    }

    /// The button keys that were down in the last tick.
    #[inline]
    pub fn keys(&self) -> Keys {
        Keys::from_bits_retain(self.keys.into())
    }

    /// Whether an ability cannot be used for now.
    #[inline]
    pub fn is_locked(&self, ability: AbilityId) -> bool {
        self.locked & ability.bit() != 0
    }

    /// Locks or unlocks an ability. If it is active, the next tick interrupts it.
    pub fn set_locked(&mut self, ability: AbilityId, locked: bool) {
        self.locked = self.locked & !ability.bit() | if locked { ability.bit() } else { 0 };
        if self.locked & self.lingering != 0 || locked && self.active() == Some(ability) {
            self.flags.insert(Flags::NEWLY_LOCKED);
        }
    }

    /// Knocks it: adds to its velocity, and interrupts an ability that would overwrite that.
    pub fn impulse(&mut self, velocity: impl Into<Vec3>) {
        self.velocity += velocity.into();
        self.timers.jump_hold = 0;
        self.flags.remove(Flags::JUMPING);
        self.interrupt();
    }

    /// Puts it somewhere else, alive and at rest, with any ability interrupted.
    pub fn teleport(&mut self, position: impl Into<Vec3>) {
        self.place(position.into().to_array().map(f64::from));
        self.velocity = Vec3::ZERO;
        self.timers = Timers::default();
        (self.stored_left, self.lift_left, self.transition, self.crossing) = (0, 0, 0, 0);
        self.flags.remove(Flags::DEAD | Flags::AT_GOAL | Flags::JUMPING | Flags::BEGAN_GROUNDED);
        self.interrupt();
    }

    /// Sets the position and nothing else. On the pixel mover, fractions become the remainder.
    /// A position that is not finite is ignored.
    pub fn place(&mut self, position: [f64; 3]) {
        if position.iter().all(|x| x.abs() <= f64::from(crate::movers::EXTENT)) {
            self.footing = Footing::at(position.map(|x| x as f32).into());
            if self.has(Flags::PIXEL) {
                self.footing.position = position.map(|x| x.round_ties_even() as f32 + 0.0).into();
                self.footing.support = position.map(|x| (x - x.round_ties_even()) as f32).into();
            }
            self.notice_changes();
        }
    }

    /// Has the next tick begin by finding its ground and room afresh. Call it after adding or
    /// removing colliders.
    pub fn notice_changes(&mut self) {
        self.flags.insert(Flags::TELEPORTED);
    }

    /// Has the next tick restore every charge, and stamina.
    pub fn refill(&mut self) {
        self.flags.insert(Flags::WANTS_REFILL);
    }

    /// Has the next tick begin by ending the active ability.
    pub fn interrupt(&mut self) {
        self.flags.insert(Flags::WANTS_INTERRUPT);
    }

    /// While paused, ticks are frozen. Abilities that end on the pause button see it on resuming.
    pub fn set_paused(&mut self, paused: bool) {
        self.flags.set(Flags::PAUSED, paused);
    }

    /// Names the obstacle that stands for this character in the scene, so that it is not blocked
    /// by itself.
    pub fn set_obstacle(&mut self, obstacle: Option<ObjectId>) {
        self.obstacle = obstacle.map_or(ColliderId::NONE, ObjectId::collider);
    }

    /// A hash of the whole state, the same on every target.
    pub fn hash(&self) -> u64 {
        hash_words(0, bytemuck::cast_slice(std::slice::from_ref(self)))
    }

    /// This state without its position, velocity, stamina and the directions last held. A search
    /// merges states whose situations are equal and whose motion is close.
    #[inline]
    #[must_use]
    pub fn situation(&self) -> Self {
        let locked_steer = self.timers.steer_lock > 0 || self.timers.refund > 0;
        Self {
            footing: Footing::zeroed(),
            velocity: Vec3::ZERO,
            stamina: 0.0,
            steer: if locked_steer { self.steer } else { Vec2::ZERO },
            launch_speed: if self.timers.jump_hold > 0 { self.launch_speed } else { 0.0 },
            stored_speed: if self.stored_left > 0 { self.stored_speed } else { 0.0 },
            lift: if self.lift_left > 0 { self.lift } else { Vec3::ZERO },
            directions: 0,
            ..*self
        }
    }

    #[inline]
    pub(crate) fn has(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl Eq for State {}

/// Folds words into a hash. A word that reads as negative zero counts as zero.
pub(crate) fn hash_words(seed: u64, words: &[u32]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let spread = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        spread ^ spread >> 29
    };
    let plain = |word: u32| if word == (-0.0_f32).to_bits() { 0 } else { u64::from(word) };
    let start = mix(seed, words.len() as u64 + 1);
    let pair = |pair: &[u32]| pair.iter().fold(0, |both, word| both << 32 | plain(*word));
    mix(words.chunks(2).fold(start, |hash, words| mix(hash, pair(words))), 0)
}
