//! The part of a scene that is worked out at load and shared between copies.

use glam::Vec3;

use super::layout::{Layout, Object, ObjectId, Path, Solid};
use super::motion::{Loose, Placement};
use crate::math::Aabb;
use crate::world::{BoxIndex, Parts};

#[derive(Clone, Debug, Default)]
pub(super) struct Fixed {
    pub layout: Layout,
    pub records: Vec<Record>,
    pub solids: Finder,
    pub others: Finder,
    /// Objects that have words.
    pub changing: Vec<ObjectId>,
    pub crystals: Vec<ObjectId>,
    /// Each solid's shape, indexed for the swept mover.
    pub parts: Vec<Parts>,
    pub has_moving_solids: bool,
    pub has_goal_points: bool,
}

/// What is worked out about an object at load.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    /// Its first word is 0 while it is present, and otherwise the ticks until it returns.
    /// A [`Placement`] or a [`Loose`] follows.
    pub first_word: Option<u32>,
    /// Its box: a solid's in its own coordinates, any other's in the world's.
    pub bounds: Aabb,
    pub moves: bool,
    pub period: f64,
}

/// Objects that stay within known bounds are indexed; those that the host moves are listed.
#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    pub indexed: BoxIndex,
    pub listed: Vec<u32>,
}

impl Finder {
    #[inline(always)]
    pub fn may_find(&self, region: Aabb) -> bool {
        !self.listed.is_empty() || self.indexed.any_near(region)
    }

    #[inline]
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = ObjectId> {
        self.indexed.near(region).chain(self.listed.iter().copied()).map(ObjectId)
    }
}

impl Fixed {
    /// Gives an object its id and words. Also returns the box it stays within, if that is known.
    pub fn register(
        &mut self,
        object: Object,
        words: &mut Vec<u32>,
        added: bool,
    ) -> (ObjectId, Option<Aabb>) {
        let id = ObjectId(self.records.len() as u32);
        let bounds = match &object {
            Object::Solid(solid) => solid.collider.shape.bounds(),
            other => other.extent(),
        };
        let (mut motion, mut reach, mut period) = (Vec::<u32>::new(), Some(bounds), 0.0);
        match &object {
            Object::Solid(solid) => {
                (reach, period) = (solid.reach(bounds), solid.path.period());
                if solid.path != Path::Still || solid.spin != Vec3::ZERO {
                    let pose = solid.collider.pose;
                    let start =
                        Placement { pose, previous: pose, wanted: pose, clock: 0, turned: 0.0 };
                    motion.extend(bytemuck::cast_slice::<_, u32>(&[start]));
                    self.has_moving_solids = true;
                }
            }
            Object::Crystal { position } => {
                let start = Loose { position: *position, ..Loose::default() };
                motion.extend(bytemuck::cast_slice::<_, u32>(&[start]));
                self.crystals.push(id);
                reach = None;
            }
            _ if added => motion.extend([0; 3]),
            _ => {}
        }
        let changes = added
            || matches!(object, Object::Solid(_) | Object::Refill { .. } | Object::Crystal { .. });
        let first_word = changes.then_some(words.len() as u32);
        self.records.push(Record { first_word, bounds, moves: !motion.is_empty(), period });
        if changes {
            self.changing.push(id);
            words.push(0);
            words.append(&mut motion);
        }
        self.has_goal_points |= matches!(object, Object::GoalPoint { .. });
        self.parts.push(match &object {
            Object::Solid(solid) => Parts::new(&solid.collider.shape),
            _ => Parts::default(),
        });
        self.layout.objects.push(object);
        (id, reach)
    }
}

impl Object {
    /// The box around it at the start, and for a solid along all its path. Spin is left out.
    pub fn extent(&self) -> Aabb {
        match self {
            Self::Goal { area }
            | Self::Spikes { area, .. }
            | Self::Spring { area, .. }
            | Self::Refill { area, .. }
            | Self::Trigger { area } => *area,
            Self::GoalPoint { point }
            | Self::Target { point, .. }
            | Self::Crystal { position: point } => Aabb::of([*point]),
            Self::Solid(solid) => solid.path.sweep(solid.collider.bounds()),
        }
    }
}

impl Solid {
    fn reach(&self, local: Aabb) -> Option<Aabb> {
        let pose = self.collider.pose;
        let resting = if self.spin == Vec3::ZERO {
            pose.bounds(local)
        } else {
            Aabb::around(pose.position, Vec3::splat(local.min.abs().max(local.max.abs()).length()))
        };
        // One more unit covers the pixel mover's rounding.
        let reach = self.path.sweep(resting).grown(Vec3::ONE);
        (self.path != Path::Host).then_some(reach)
    }
}
