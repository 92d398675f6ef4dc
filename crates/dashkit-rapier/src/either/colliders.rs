//! The host's colliders as a dashkit geometry.

use dashkit::math::Aabb;
use dashkit::world::{ColliderId, ConvexShapes, Layers, Motion, Primitive};
use dashkit::{Geometry, Vec3};
use dashkit_parry::Parry;

use super::Shapes;
use super::ledger::{Ledger, collider_handle};
use super::rapier::prelude::{Aabb as HostAabb, Collider, ColliderHandle, QueryPipeline};
use crate::Surface;

/// The colliders that pass a query filter, as a [`Geometry`]. Sensors never block.
///
/// It copies nothing, so make one whenever it is needed.
#[derive(Clone, Copy)]
pub struct Colliders<'a> {
    queries: QueryPipeline<'a>,
    ledger: &'a Ledger,
    ground: Option<ColliderId>,
}

impl<'a> Colliders<'a> {
    /// The colliders of a query pipeline, as of the last physics step.
    #[inline]
    pub fn new(queries: QueryPipeline<'a>, ledger: &'a Ledger) -> Self {
        Self { queries, ledger, ground: None }
    }

    /// Names what the character stands on ([`State::ground`](dashkit::State::ground)), which then
    /// carries it even if it is a dynamic body or another character.
    #[inline]
    #[must_use]
    pub fn standing_on(self, ground: Option<ColliderId>) -> Self {
        Self { ground, ..self }
    }

    /// The surface and layer of a collider, if it blocks a body on these layers.
    #[inline]
    fn blocking(
        &self,
        handle: ColliderHandle,
        collider: &Collider,
        layers: Layers,
    ) -> Option<(Surface, Layers)> {
        let QueryPipeline { bodies, filter, .. } = &self.queries;
        if collider.is_sensor() || !collider.is_enabled() || !filter.test(bodies, handle, collider)
        {
            return None;
        }
        let surface = self.ledger.surface(handle);
        let layer = surface.layer.unwrap_or_else(|| {
            let body = collider.parent().and_then(|parent| bodies.get(parent));
            if body.is_none_or(|body| body.is_fixed()) { Layers::STATIC } else { Layers::MOVABLE }
        });
        layer.intersects(layers).then_some((surface, layer))
    }
}

impl Geometry for Colliders<'_> {
    fn near<'a>(&'a self, region: Aabb, layers: Layers, found: &mut dyn FnMut(&Primitive<'a>)) {
        let bounds = HostAabb::new(Shapes::to_host(region.min), Shapes::to_host(region.max));
        for index in self.queries.bvh.intersect_aabb(&bounds) {
            if let Some((host, handle)) = self.queries.colliders.get_unknown_gen(index)
                && let Some((Surface { tag, one_way, .. }, layer)) =
                    self.blocking(handle, host, layers)
            {
                let (pose, collider) = (Shapes::pose(host.position()), ColliderId(index));
                Shapes::forms(host.shape(), &pose, region, self, &mut |part, form| {
                    found(&Primitive { form, collider, part, tag, layer, one_way });
                });
            }
        }
    }

    fn has_moving_colliders(&self) -> bool {
        self.ledger.any_moved()
    }

    fn moved(&self, region: Aabb, layers: Layers, found: &mut dyn FnMut(Motion)) {
        let colliders = self.queries.colliders;
        let ground = self.ground.and_then(|ground| collider_handle(colliders, ground));
        let others = self.ledger.pushers(region).filter(|handle| Some(*handle) != ground);
        for handle in ground.into_iter().chain(others) {
            if let Some(motion) = self.ledger.motion(handle)
                && colliders.get(handle).is_some_and(|c| self.blocking(handle, c, layers).is_some())
            {
                found(motion);
            }
        }
    }
}

impl ConvexShapes for Colliders<'_> {
    fn furthest(&self, collider: ColliderId, part: u32, direction: Vec3) -> Vec3 {
        self.queries.colliders.get_unknown_gen(collider.0).map_or(Vec3::ZERO, |(host, _)| {
            Shapes::furthest(host.shape(), &Shapes::pose(host.position()), part, direction)
        })
    }
}
