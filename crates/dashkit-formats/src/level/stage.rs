//! A level in the engine's terms.

use std::sync::Arc;

use dashkit::math::Aabb;
use dashkit::scene::{self, Layout, Object};
use dashkit::{Collider, Error, Game, MoverKind, Moveset, Vec3, World};

use super::plan::{Plan, Source, Spawn, Unmodelled, slab};
use super::units::Units;

/// A level ready to play or to draw: the engine's coordinates, y up.
#[derive(Clone, Debug)]
pub struct Stage {
    /// What stands still.
    pub world: Arc<World>,
    /// What acts or changes, and the rooms.
    pub layout: Layout,
    /// Where the character starts, if the level or the options say.
    pub spawn: Option<Vec3>,
    /// The way back to the level's own coordinates.
    pub units: Units,
    /// The box around everything. In 2D it has no depth.
    pub bounds: Aabb,
    /// The spawn to more digits than `spawn` holds.
    exact_spawn: [f64; 3],
    unmodelled: Vec<(Unmodelled, Aabb)>,
    /// Where the spawn is written, or else the level's file.
    source: Source,
}

impl Stage {
    /// `drop` is how far below everything a character has fallen out, unless the level says.
    pub(super) fn new(plan: &Plan, spawn: Result<&Spawn, Source>, units: Units, drop: f32) -> Self {
        let colliders: Vec<Collider> = plan.colliders.iter().map(|c| units.collider(c)).collect();
        let objects: Vec<Object> = plan.objects.iter().map(|o| units.object(o)).collect();
        let rooms = plan.rooms.iter().map(|room| scene::Room {
            bounds: units.area(slab(room.rect)),
            exits: room.exits,
            sealed_below: room.sealed_below,
        });
        let rooms: Vec<scene::Room> = rooms.collect();
        let exact_spawn = units.to_engine(spawn.as_ref().map_or([0.0; 3], |spawn| spawn.position));
        let (spawn, source) = match spawn {
            Ok(spawn) => (Some(Vec3::from(exact_spawn.map(|n| n as f32))), spawn.source.clone()),
            Err(file) => (None, file),
        };

        let union = |all: Aabb, one: Aabb| all.union(one);
        let of_rooms = rooms.iter().map(|room| room.bounds).fold(Aabb::EMPTY, union);
        let mut bounds =
            (colliders.iter().map(Collider::bounds).chain(objects.iter().map(Object::extent)))
                .fold(of_rooms.union(Aabb::of(spawn)), union);
        if bounds == Aabb::EMPTY {
            bounds = Aabb::default();
        }
        if plan.planar {
            (bounds.min.z, bounds.max.z) = (0.0, 0.0);
        }
        let lowest = if rooms.is_empty() { bounds.min.y } else { of_rooms.min.y };
        let floor = plan.floor.map_or(lowest - drop, |floor| units.length(floor));

        let unmodelled = plan.unmodelled.iter().map(|u| (u.clone(), units.area(slab(u.area))));
        Self {
            world: Arc::new(colliders.into_iter().collect()),
            layout: Layout { planar: plan.planar, objects, rooms, floor },
            spawn,
            units,
            bounds,
            exact_spawn,
            unmodelled: unmodelled.collect(),
            source,
        }
    }

    /// Everything that is not modelled, with the box in which it could act.
    pub fn unmodelled(&self) -> impl Iterator<Item = (&Unmodelled, Aabb)> {
        self.unmodelled.iter().map(|(thing, area)| (thing, *area))
    }

    /// What is not modelled and could act on a body in `region`. A run that meets any is not exact.
    #[inline]
    pub fn unmodelled_in(&self, region: Aabb) -> impl Iterator<Item = &Unmodelled> {
        self.unmodelled().filter(move |(_, area)| area.overlaps(region)).map(|(thing, _)| thing)
    }

    /// A game at its start. `moveset` is the one that this stage was built for, or a tuning of it.
    pub fn game(&self, moveset: Moveset) -> Result<Game, Error> {
        let (spawn, pixel_mover) = (self.start()?, moveset.mover() == MoverKind::Pixel);
        let game = Game::sharing(moveset, self.world.clone(), self.layout.clone(), spawn);
        let mut game = game.map_err(|error| self.source.blame(error))?;
        // The pixel mover keeps a remainder apart, and so can start more finely than an `f32` says.
        let rounded = spawn.to_array().map(f64::from);
        if pixel_mover
            && rounded != self.exact_spawn
            && rounded == self.exact_spawn.map(|n| f64::from(n as f32))
        {
            game.state.place(self.exact_spawn);
        }
        Ok(game)
    }

    /// Where the character starts, or what to do about there being no such place.
    pub fn start(&self) -> Result<Vec3, Error> {
        let place = if self.units.planar { "x,y" } else { "x,y,z" };
        let remedy = format!("give `--spawn {place}`, or mark a spawn in the level");
        self.spawn.ok_or_else(|| self.source.blame(Error::new("there is no spawn", remedy)))
    }
}
