//! Avian's colliders and the arena's, as one geometry.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParamItem;
use dashkit::math::Aabb;
use dashkit::world::{ColliderId, ConvexShapes, Layers, Motion, Primitive};
use dashkit::{Geometry, Scene, Vec3};
use dashkit_parry::Parry;

use super::Shapes;
use super::avian::collider_tree::{ColliderTreeProxy, ColliderTrees};
use super::avian::prelude::ColliderAabb;
use super::ledger::{Ledger, id_of};
use crate::arena::Arena;
use crate::avian::{AvianSettings, Surface};
use crate::host::{Host, Shared, SharedGeometry};

pub struct Avian;

impl Host for Avian {
    type Param = (Res<'static, Ledger>, Res<'static, ColliderTrees>, Res<'static, AvianSettings>);

    const MOVES: bool = true;

    fn with<R>(
        (ledger, trees, settings): &SystemParamItem<Self::Param>,
        world: &dashkit::World,
        act: impl FnOnce(Shared) -> R,
    ) -> R {
        act(&Colliders { world, ledger, trees, blocked_by: settings.blocked_by, ground: None })
    }

    fn entity_of(
        (ledger, ..): &SystemParamItem<Self::Param>,
        arena: &Arena,
        id: ColliderId,
    ) -> Option<Entity> {
        ledger.get(id).map(|entry| entry.entity).or_else(|| arena.entity_of(id))
    }
}

#[derive(Clone, Copy)]
struct Colliders<'a> {
    world: &'a dashkit::World,
    ledger: &'a Ledger,
    trees: &'a ColliderTrees,
    blocked_by: u32,
    /// What the rider stands on. A dynamic body carries its riders, and crushes nobody.
    ground: Option<ColliderId>,
}

impl Colliders<'_> {
    fn blocks(&self, proxy: &ColliderTreeProxy) -> bool {
        !proxy.is_sensor() && proxy.layers.memberships.0 & self.blocked_by != 0
    }
}

impl Geometry for Colliders<'_> {
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>)) {
        self.world.near(region, layers, found);
        let (min, max) = (Shapes::to_host(region.min), Shapes::to_host(region.max));
        for tree in self.trees.iter_trees() {
            tree.aabb_traverse(ColliderAabb { min, max }.into(), |proxy| {
                let proxy = tree.get_proxy(proxy).filter(|proxy| self.blocks(proxy));
                if let Some(collider) = proxy.map(|proxy| id_of(proxy.collider))
                    && let Some(entry) = self.ledger.get(collider)
                    && entry.layer.intersects(layers)
                {
                    let (Surface { tag, one_way }, layer) = (entry.surface, entry.layer);
                    Shapes::forms(&*entry.shape.0, &entry.pose, region, self, &mut |part, form| {
                        found(&Primitive { form, collider, part, tag, layer, one_way });
                    });
                }
                true
            });
        }
    }

    fn has_moving_colliders(&self) -> bool {
        self.ledger.any_moved()
    }

    fn moved(&self, region: Aabb, layers: Layers, found: &mut dyn FnMut(Motion)) {
        let near = self.ledger.pushers.iter().filter(|(_, swept)| swept.overlaps(region));
        let others = near.map(|(id, _)| *id).filter(|id| Some(*id) != self.ground);
        for id in self.ground.into_iter().chain(others) {
            if self.ledger.get(id).is_some_and(|entry| entry.layer.intersects(layers)) {
                self.ledger.motion(id).map(&mut *found);
            }
        }
    }
}

impl ConvexShapes for Colliders<'_> {
    fn furthest(&self, collider: ColliderId, part: u32, direction: Vec3) -> Vec3 {
        self.ledger.get(collider).map_or(Vec3::ZERO, |entry| {
            Shapes::furthest(&*entry.shape.0, &entry.pose, part, direction)
        })
    }
}

impl SharedGeometry for Colliders<'_> {
    fn carry(&self, character: &mut dashkit::Character, scene: &Scene) {
        character.ride(&Self { ground: character.state.ground(), ..*self }, scene);
    }
}
