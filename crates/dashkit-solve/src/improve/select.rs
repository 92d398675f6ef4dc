//! Chooses a beam's states: the best rated, but not all of one kind.

use dashkit::{Vec3, math};

use crate::merge::{mix, mix_cell};

/// Spots to a body height: about a pixel.
const SPOTS: f32 = 12.0;

/// How a beam is kept varied. States are grouped by area, then into niches by mode and velocity,
/// and then by spot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Variety {
    /// Areas to a body height.
    pub place: f32,
    /// Niches to a running speed.
    pub speed: f32,
    /// The frames that a state loses each time that the number ahead of it doubles: of states on
    /// its spot, of states in its niche, and of niches in its area.
    pub crowding: [f32; 3],
    /// How much of its distance behind the leader each mode's best state is let off.
    pub fairness: f32,
}

/// A state's rating, and the groups that it is in.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub rating: f32,
    pub mode: u8,
    groups: [u16; 3],
}

impl Variety {
    /// `feet` is where the body collides, in body heights. `velocity` is in running speeds.
    #[inline]
    pub fn standing(&self, rating: f32, mode: u64, feet: Vec3, velocity: Vec3) -> Standing {
        let area = mix_cell(0, feet, self.place);
        let niche = mix_cell(mix(area, mode), velocity, self.speed);
        let spot = mix_cell(mix_cell(niche, feet, SPOTS), velocity, SPOTS * 0.5);
        Standing { rating, mode: mode as u8, groups: [spot, niche, area].map(|key| key as u16) }
    }
}

/// The logarithm to base 2, in straight lines between whole numbers.
#[inline]
fn doublings(x: f32) -> f32 {
    (x.to_bits() - 1.0_f32.to_bits()) as f32 / (1 << 23) as f32
}

/// The places in `standings` of the best `count`, the best last.
pub(super) fn select(standings: &[Standing], variety: &Variety, count: usize) -> Vec<u32> {
    let least = standings.iter().map(|standing| standing.rating).fold(f32::MAX, math::min);
    // Numbers that are not negative sort as their bits do.
    let entry = |behind: f32, index: u32| u64::from(behind.to_bits()) << 32 | u64::from(index);
    let mut order = Vec::from_iter((0..).zip(standings).map(|(i, s)| entry(s.rating - least, i)));
    order.sort_unstable();
    let mask = (order.len() * 4).next_power_of_two().min(1 << 16) - 1;
    let (mut ahead, mut leaders) = (vec![[0_u16; 3]; mask + 1], [None; 256]);
    for place in &mut order {
        let Standing { rating, mode, groups } = standings[*place as u32 as usize];
        let leader = *leaders[usize::from(mode)].get_or_insert(rating - least);
        let (mut behind, mut is_first) = (rating - least - leader * variety.fairness, true);
        for level in 0..3 {
            let others = &mut ahead[usize::from(groups[level]) & mask][level];
            behind += doublings(f32::from(*others) + 1.0) * variety.crowding[level];
            let counts = level < 2 || is_first;
            is_first = *others == 0;
            *others = others.saturating_add(counts.into());
        }
        *place = entry(behind, *place as u32);
    }
    if order.len() > count {
        order.select_nth_unstable(count);
        order.truncate(count);
    }
    order.sort_unstable_by(|a, b| b.cmp(a));
    order.into_iter().map(|entry| entry as u32).collect()
}
