//! The swept mover and the world.

mod agreement;
mod list;
mod oracle;
mod queries;
mod random;
mod scenes;
mod soundness;
mod world;

use dashkit::World;
use list::List;
use scenes::{HostKind, Platforms};

/// The geometries that each scene is played in.
const HOSTS: &[HostKind] = &[
    HostKind {
        name: "World",
        build: |colliders, _planar| Box::new(World::from_iter(colliders)),
        platforms: Platforms::InScene,
    },
    HostKind {
        name: "List",
        build: |colliders, _planar| Box::new(List::new(colliders)),
        platforms: Platforms::InGeometry,
    },
];
