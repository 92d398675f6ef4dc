//! Input edges, buffers and steering.

use glam::{Vec2, Vec3};

use crate::ability::{Reading, Rules, Tick, Traits};
use crate::input::{Button, Input, Keys};
use crate::math;
use crate::state::{Flags, State};

/// Finds this frame's presses and runs the buffers. This happens on frozen frames too.
#[inline]
pub(super) fn read(rules: &Rules, state: &mut State, input: &Input) -> Reading {
    let keys = (input.keys & Keys::BUTTONS).bits() as u16;
    let buttons = |keys: u16| (keys | keys >> Button::COUNT) & ((1 << Button::COUNT) - 1);
    let (held, fresh) = (buttons(keys), buttons(keys & !state.keys));
    let released = buttons(state.keys) & !held;
    state.keys = keys;

    let controls = &rules.settings.input;
    let mut running = state.buffered | fresh & rules.buffered_buttons;
    state.buffered = 0;
    while let Some(buffer) = state.buffers.get_mut(running.trailing_zeros() as usize) {
        let bit = running & running.wrapping_neg();
        *buffer = if fresh & bit != 0 {
            controls.buffer.0.max(1)
        } else if held & bit == 0 && controls.buffer_needs_hold && bit != PAUSE {
            0
        } else {
            buffer.saturating_sub(1)
        };
        state.buffered |= if *buffer > 0 { bit } else { 0 };
        running ^= bit;
    }

    let directions = newer_of_opposites(state, (input.keys.bits() >> 16 & 0xf) as u8);
    let only_move = (input.keys & Keys::MOVES).bits() >> Keys::MOVE_LEFT.bits().ilog2();
    let axes = input.axes(directions | only_move as u8);
    Reading { held, pressed: state.buffered | fresh, released, directions, axes }
}

const PAUSE: u16 = 1 << Button::Pause as u16;

/// Of two opposite directions the newer counts; pressed together, neither does.
#[inline]
fn newer_of_opposites(state: &mut State, down: u8) -> u8 {
    let mut counted = down;
    if down & down >> 1 & 0b0101 != 0 {
        let (was_down, was_counted) = (state.directions & 0xf, state.directions >> 4);
        for pair in [0b0011, 0b1100].into_iter().filter(|pair| down & pair == *pair) {
            let winner = match was_down & pair {
                0 => 0,
                both if both == pair => was_counted & pair,
                older => pair ^ older,
            };
            counted = counted & !pair | winner;
        }
    }
    state.directions = down | counted << 4;
    counted
}

/// Whether the character is frozen, paused or dead, so that nothing else happens.
#[inline]
pub(super) fn sit_out(state: &mut State) -> bool {
    let paused = state.has(Flags::PAUSED);
    let frozen = state.freeze > 0 || paused;
    state.flags.set(Flags::FROZEN, frozen);
    if paused {
        // Two ticks, as the tick that resumes counts one off before it looks.
        state.buffers[Button::Pause as usize] = 2;
        state.buffered |= PAUSE;
    } else {
        state.freeze = state.freeze.saturating_sub(1);
    }
    frozen || state.has(Flags::DEAD)
}

impl Tick<'_> {
    /// Works out where the player steers, and turns the character that way.
    #[inline]
    pub(super) fn read_steering(&mut self) {
        let turn = if self.state.timers.steer_lock > 0 {
            self.state.timers.steer_lock -= 1;
            self.steer = self.last_steer();
            self.steer
        } else {
            let (way, push) = self.stick_in_world();
            let controls = &self.settings.input;
            let threshold =
                if self.grounded { controls.steer_threshold } else { controls.air_steer_threshold };
            if push >= threshold {
                self.steer = if controls.analog { way * math::min(push, 1.0) } else { way };
            }
            self.state.steer = Vec2::new(self.steer.x, self.steer.z) + 0.0;
            if push >= controls.steer_threshold { way } else { Vec3::ZERO }
        };
        if turn != Vec3::ZERO && !self.traits.contains(Traits::KEEPS_FACING) {
            self.state.facing = Vec2::new(turn.x, turn.z) + 0.0;
        }
    }

    /// The level unit direction of the stick, and how far it is pushed that way.
    #[inline]
    fn stick_in_world(&self) -> (Vec3, f32) {
        let (axes, camera) = (self.reading.axes, &self.input.camera);
        if self.planar {
            (Vec3::X * math::sign(axes.x), axes.x.abs())
        } else {
            (math::unit(camera.right() * axes.x + camera.forward() * axes.y), axes.length())
        }
    }
}
