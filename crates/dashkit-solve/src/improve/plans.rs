//! Draws the settings of each beam search. No one setting suits every level or every part of one.

use fastrand::Rng;

use super::guide::Taste;
use super::pool::LENIENCE;
use super::select::Variety;
use crate::problem::Problem;

/// One search. Times are clock frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// When it first branches off the route.
    pub from: u32,
    /// From here on it only tries to get back on the route and keep its lead.
    pub rejoin: u32,
    /// When it gives up.
    pub until: u32,
    /// How long each input is held.
    pub stride: u32,
    /// Before `rejoin`, and after.
    pub styles: [Style; 2],
    /// The share of the beam that tries other inputs. The rest only hold theirs, which costs
    /// little and carries a poor-looking state on to where it pays.
    pub branching: f32,
    /// A move is always tried if the beam keeps at least one in this many of its states.
    pub eagerness: f32,
    /// What a new input costs on average, in frames.
    pub change_cost: f32,
    /// States merge in cells of this many to a body height and to a running speed.
    pub fineness: f32,
    /// Whether states that have landed a different number of times count as in different modes.
    pub families: bool,
    /// Whether only states that have not landed as often as the route may rejoin it.
    pub detours: bool,
    /// Whether the route's own state joins the beam on every frame.
    pub pinned: bool,
    pub salt: u64,
    pub forgiving: u32,
}

/// Which states a beam keeps, and how many.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub taste: Taste,
    pub variety: Variety,
    pub width: usize,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aim {
    /// A faster version of a route of this many clock frames.
    Shorten(u32),
    /// A route of another family, nearly as fast as one of this many.
    Detour(u32),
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

/// `careful` is for getting back on a route, where small differences decide.
fn style(rng: &mut Rng, limits: &Limits, loyalty: f32, careful: bool, width: u64) -> Style {
    let taste = Taste {
        field: rng.u32(..limits.fields as u32) as usize,
        loyalty,
        straying: between(rng, 3.0, 8.0),
        unlikeness: between(rng, if careful { 3.0 } else { 1.0 }, 8.0),
        foresight: between(rng, 1.0, 10.0),
        momentum: between(rng, 0.2, 3.0),
        charge: between(rng, 1.0, 6.0),
    };
    let spread = if careful {
        0.4
    } else if loyalty == 0.0 {
        2.0
    } else {
        1.0
    };
    let variety = Variety {
        place: between(rng, 1.0, 3.0),
        speed: between(rng, 1.0, 2.5),
        crowding: [
            between(rng, 0.1, 1.0) * spread,
            between(rng, 0.3, 2.0) * spread,
            between(rng, 0.1, 0.8) * spread,
        ],
        fairness: 0.3 + rng.f32() * 0.6,
    };
    Style { taste, variety, width: width as usize }
}

pub(super) fn draw(rng: &mut Rng, problem: &Problem, aim: Aim, limits: &Limits) -> Plan {
    let forgiving = limits.forgiving;
    let mut detours = matches!(aim, Aim::Detour(_));
    let (from, rejoin, until, loyalty) = match aim {
        Aim::Afresh(clock) => (0, u32::MAX, clock + clock / 4, 0.0),
        Aim::Extend(clock) => {
            (clock.saturating_sub(between(rng, 10.0, 160.0) as u32), u32::MAX, clock + 120, 0.0)
        }
        Aim::Soften(clock) => {
            (0, u32::MAX, clock * 3 + 120, [0.0, 0.0, 0.3, 0.8][rng.u32(..4) as usize])
        }
        Aim::Shorten(clock) | Aim::Detour(clock) => {
            let loyalty = if rng.f32() < 0.75 { 0.01 + rng.f32() * 0.85 } else { 0.01 };
            let window = between(rng, 20.0, (clock as f32 + 30.0) * 0.8) as u32;
            let end = rng.u32(..clock + window / 2) + window / 2;
            let from = end.saturating_sub(window).min(clock.saturating_sub(window * 3 / 4));
            detours &= end + 10 <= clock;
            (
                from,
                if end + 10 > clock { u32::MAX } else { end },
                clock + u32::from(detours) * LENIENCE,
                loyalty,
            )
        }
    };
    let branching = if forgiving > 0 { 1.0 } else { between(rng, 0.15, 0.8) };
    let moves = 1 + (branching * if problem.pad.planar { 5.0 } else { 12.0 }).ceil() as u64;
    let shadows = if forgiving > 0 { u64::from(forgiving * (until / 8 + 4)) } else { 0 };
    let affordable = |frames: u32| limits.ticks / (u64::from(frames.max(1)) * (moves + shadows));
    let node_bytes =
        (shadows + moves + 1) * (problem.state_bytes() + 80) * 6 + u64::from(until - from) * 48;
    let width = affordable(rejoin.saturating_add(12).min(until) - from).max(if forgiving > 0 {
        12
    } else {
        4
    });
    let width = width.min(limits.memory / node_bytes).max(4);
    let rejoin_width = (affordable(until.saturating_sub(rejoin)) * 2).clamp(4, width);
    // A narrow beam sees further by holding its inputs.
    let longest = match (width as f32 * branching) as u32 {
        _ if forgiving > 0 => forgiving + 5,
        0..15 => 6,
        15..40 => 3,
        _ if problem.pad.planar => 1,
        _ => 3,
    };
    Plan {
        from,
        rejoin,
        until,
        stride: rng.u32(forgiving + 1..=longest),
        styles: [
            style(rng, limits, loyalty, false, width),
            style(rng, limits, 1.0, true, rejoin_width),
        ],
        branching,
        eagerness: between(rng, 1.5, 8.0),
        change_cost: between(rng, 0.03, 0.6),
        fineness: between(rng, 30.0, 200.0),
        pinned: forgiving == 0 && matches!(aim, Aim::Shorten(_) | Aim::Detour(_)),
        families: detours || rng.f32() < 0.6,
        detours,
        salt: rng.u64(..),
        forgiving,
    }
}
