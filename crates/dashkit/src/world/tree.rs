//! A tree of boxes that tests eight at a time.

use glam::Vec3;
use wide::f32x8;

use crate::math::Aabb;

const WIDTH: usize = 8;
/// Marks a child that is an item and not a node.
const ITEM: u32 = 1 << 31;
/// Enough for 2^31 items: eleven levels, each leaving seven nodes to come back to.
const STACK: usize = 80;

/// Finds which of many fixed boxes touch a region. Every node but the last of a level is full,
/// so it takes 32 bytes an item.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    min: [f32x8; 3],
    max: [f32x8; 3],
    children: [u32; WIDTH],
}

#[derive(Clone, Copy)]
struct Entry {
    center: Vec3,
    item: u32,
}

impl Tree {
    /// Indexes the items for which `bounds` gives a finite box.
    pub fn new(items: impl Iterator<Item = u32>, bounds: impl Fn(u32) -> Option<Aabb>) -> Self {
        let entry = |item| Some(Entry { center: bounds(item)?.center(), item });
        let mut entries: Vec<Entry> =
            items.filter_map(entry).filter(|e| e.center.is_finite() && e.item < ITEM).collect();
        let mut tree = Self { nodes: Vec::with_capacity(entries.len() / (WIDTH - 1) + 12) };
        if !entries.is_empty() {
            tree.add_node(&mut entries, &|item| bounds(item).unwrap_or(Aabb::EMPTY));
        }
        tree
    }

    fn add_node(&mut self, entries: &mut [Entry], bounds: &impl Fn(u32) -> Aabb) -> (u32, Aabb) {
        let mut share = 1;
        while share < entries.len().div_ceil(WIDTH) {
            share *= WIDTH;
        }
        if share > 1 {
            partition(entries, share);
        }
        let at = self.nodes.len();
        // Nothing compares true with NaN, so unused places never match.
        let unused = [f32x8::splat(f32::NAN); 3];
        let mut node = Node { min: unused, max: unused, children: [0; WIDTH] };
        self.nodes.push(node);
        let mut all = Aabb::EMPTY;
        for (lane, group) in entries.chunks_mut(share).enumerate() {
            let (child, around) = match group {
                [entry] => (entry.item | ITEM, bounds(entry.item)),
                _ => self.add_node(group, bounds),
            };
            node.children[lane] = child;
            for axis in 0..3 {
                node.min[axis].as_mut_array()[lane] = around.min[axis];
                node.max[axis].as_mut_array()[lane] = around.max[axis];
            }
            all = all.union(around);
        }
        self.nodes[at] = node;
        (at as u32, all)
    }

    /// Calls `found` with each item whose box touches `region`.
    #[inline]
    pub fn near(&self, region: Aabb, mut found: impl FnMut(u32)) {
        let low = region.min.to_array().map(f32x8::splat);
        let high = region.max.to_array().map(f32x8::splat);
        let (mut stack, mut waiting, mut next) = ([0; STACK], 0, 0);
        while let Some(node) = self.nodes.get(next) {
            let along = |i: usize| node.min[i].simd_le(high[i]) & low[i].simd_le(node.max[i]);
            let mut lanes = (along(0) & along(1) & along(2)).to_bitmask();
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % WIDTH];
                lanes &= lanes - 1;
                if child >= ITEM {
                    found(child - ITEM);
                } else {
                    stack[waiting] = child;
                    waiting += 1;
                }
            }
            if waiting == 0 {
                return;
            }
            waiting -= 1;
            next = stack[waiting] as usize;
        }
    }
}

/// Orders entries so that each run of `share` lies close together.
fn partition(entries: &mut [Entry], share: usize) {
    if entries.len() <= share {
        return;
    }
    let axis = Aabb::of(entries.iter().map(|entry| entry.center)).size().max_position();
    let middle = entries.len().div_ceil(share) / 2 * share;
    entries.select_nth_unstable_by(middle, |a, b| {
        a.center[axis].total_cmp(&b.center[axis]).then(a.item.cmp(&b.item))
    });
    let (low, high) = entries.split_at_mut(middle);
    partition(low, share);
    partition(high, share);
}
