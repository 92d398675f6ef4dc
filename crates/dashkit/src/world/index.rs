//! Finds the boxes near a place, among boxes that never move.

use wide::f32x4;

use crate::math::Aabb;

const LEAF: usize = 8;

/// A tree of boxes, laid out so that a search is one forward pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxIndex {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Aabb,
    /// The box as seen along z, with the far sides negated, so that one comparison tests it.
    sides: f32x4,
    /// How many of the following nodes lie under this one. An item has none.
    below: u32,
    item: u32,
}

impl Node {
    fn new(bounds: Aabb, item: u32) -> Self {
        let sides = f32x4::from_array([bounds.min.x, bounds.min.y, -bounds.max.x, -bounds.max.y]);
        Self { bounds, sides, below: 0, item }
    }
}

impl BoxIndex {
    pub fn new(boxes: impl IntoIterator<Item = (u32, Aabb)>) -> Self {
        let mut items: Vec<Node> =
            boxes.into_iter().map(|(item, bounds)| Node::new(bounds, item)).collect();
        let mut index = Self::default();
        index.add(&mut items);
        index
    }

    fn add(&mut self, items: &mut [Node]) {
        if items.len() <= LEAF {
            items.sort_by_key(|node| node.item);
            return self.nodes.extend_from_slice(items);
        }
        let axis = Aabb::of(items.iter().map(|node| node.bounds.center())).size().max_position();
        let key = |node: &Node| node.bounds.center()[axis];
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| {
            key(a).total_cmp(&key(b)).then(a.item.cmp(&b.item))
        });
        for half in <[_; 2]>::from(items.split_at_mut(middle)) {
            let at = self.nodes.len();
            let bounds = half.iter().fold(Aabb::EMPTY, |all, node| all.union(node.bounds));
            self.nodes.push(Node::new(bounds, 0));
            self.add(half);
            self.nodes[at].below = (self.nodes.len() - at - 1) as u32;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The items whose boxes overlap `region`, in an order that depends on the boxes alone.
    #[inline]
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = u32> {
        let mut next = 0;
        std::iter::from_fn(move || self.next_near(region, &mut next))
    }

    #[inline(always)]
    pub fn any_near(&self, region: Aabb) -> bool {
        self.next_near(region, &mut 0).is_some()
    }

    #[inline(always)]
    fn next_near(&self, Aabb { min, max }: Aabb, next: &mut usize) -> Option<u32> {
        let limits = f32x4::from_array([max.x, max.y, -min.x, -min.y]);
        while let Some(node) = self.nodes.get(*next) {
            *next += 1;
            let meets = node.sides.simd_lt(limits).all()
                && node.bounds.min.z < max.z
                && min.z < node.bounds.max.z;
            if !meets {
                *next += node.below as usize;
            } else if node.below == 0 {
                return Some(node.item);
            }
        }
        None
    }
}
