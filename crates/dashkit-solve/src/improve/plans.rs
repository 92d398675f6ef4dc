//! Draws the settings of each beam search. No one setting suits every level or every part of one.

use fastrand::Rng;

use super::beam::Plan;
use super::guide::Taste;
use crate::problem::Problem;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    /// A faster version of a route of this many clock frames.
    Shorten(u32),
    /// A route that owes nothing to the known one, of about this many.
    Afresh(u32),
    /// The goal, from around the end of a way of this many that falls short.
    Extend(u32),
    /// A forgiving route along an unforgiving one, which is this long.
    Soften(u32),
}

pub(super) struct Limits {
    /// About how many ticks to spend.
    pub ticks: u64,
    pub memory: u64,
    pub fields: usize,
    pub forgiving: u32,
}

/// A number between two others, with each doubling as likely as the next.
fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    let (mut low, mut high) = (low, high);
    for _ in 0..6 {
        *(if rng.bool() { &mut low } else { &mut high }) = (low * high).sqrt();
    }
    low
}

pub(super) fn draw(rng: &mut Rng, problem: &Problem, aim: Aim, limits: &Limits) -> Plan {
    let forgiving = limits.forgiving;
    let mut taste = Taste {
        field: rng.u32(..limits.fields as u32) as usize,
        loyalty: 0.0,
        straying: between(rng, 3.0, 10.0),
        unlikeness: between(rng, 0.2, 2.0),
        foresight: between(rng, 1.0, 10.0),
        momentum: between(rng, 0.2, 3.0),
        charge: between(rng, 1.0, 8.0),
    };
    let (from, rejoin, until) = match aim {
        Aim::Afresh(clock) => (0, u32::MAX, clock + clock / 4),
        Aim::Extend(clock) => (clock.saturating_sub(rng.u32(..90)), u32::MAX, clock + 120),
        Aim::Soften(clock) => {
            taste.loyalty = [0.0, 0.5, 0.9][rng.u32(..3) as usize];
            (0, u32::MAX, clock * 3 + 120)
        }
        Aim::Shorten(clock) => {
            taste.loyalty = if rng.f32() < 0.6 { rng.f32() * 1.0 } else { 0.01 };
            let window = between(rng, 40.0, (clock as f32 + 20.0) * 2.0) as u32;
            let from = rng
                .u32(..clock + window / 2)
                .saturating_sub(window * 3 / 4)
                .min(clock.saturating_sub(8));
            let rejoin = if from + window + 20 > clock { u32::MAX } else { from + window };
            (from, rejoin, clock)
        }
    };
    let moves = if problem.pad.planar { 14 } else { 30 };
    let shadows = if forgiving > 0 { u64::from(forgiving * (until / 8 + 4)) } else { 0 };
    let affordable = |frames: u32| limits.ticks / (u64::from(frames.max(1)) * (moves + shadows));
    let most = limits.memory
        / ((shadows + 1) * problem.state_bytes() * 6 + moves * 128 + u64::from(until - from) * 48);
    let width = affordable(rejoin.min(until) - from).min(most).max(4);
    let rejoin_width = (affordable(until - from) / 2).clamp(3, width);
    // A narrow beam sees further by holding its inputs.
    let longest = match width {
        _ if forgiving > 0 => forgiving + 5,
        0..30 => 6,
        30..100 => 3,
        _ if problem.pad.planar => 1,
        _ => 3,
    };
    Plan {
        from,
        rejoin,
        until,
        stride: rng.u32(forgiving + 1..=longest),
        width: width as usize,
        rejoin_width: rejoin_width as usize,
        taste,
        fineness: between(rng, 6.0, 30.0),
        niche: (between(rng, 1.0, 4.0), between(rng, 1.0, 3.0)),
        crowding: (between(rng, 0.3, 3.0), between(rng, 0.02, 0.3)),
        forgiving,
    }
}
