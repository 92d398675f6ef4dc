//! Characters in Rapier's worlds, and the engine's fault scenes on Rapier's colliders.
#![allow(clippy::duplicate_mod, reason = "`either` is compiled once for each dimension")]

mod dim2;
mod dim3;
#[allow(dead_code, reason = "the engine's own tests use the rest")]
#[path = "../../../dashkit/tests/swept/oracle.rs"]
mod oracle;
#[allow(dead_code, reason = "the engine's own tests use the rest")]
#[path = "../../../dashkit/tests/swept/scenes/mod.rs"]
mod scenes;

use scenes::{HostKind, Platforms};

const HOSTS: &[HostKind] = &[HostKind {
    name: "Rapier",
    build: |colliders, planar| if planar { dim2::host(colliders) } else { dim3::host(colliders) },
    platforms: Platforms::InGeometry,
}];
