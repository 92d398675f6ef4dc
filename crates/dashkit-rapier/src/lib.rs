//! dashkit's characters in a host's [Rapier](https://rapier.rs) world.
//!
//! `dim2` and `dim3` have the same items, behind the features `2d` and `3d`. Start with their
//! `Cast`.
#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "`either` is compiled once for each dimension")]

#[cfg(feature = "2d")]
pub mod dim2;
#[cfg(feature = "3d")]
pub mod dim3;
mod surface;

pub use surface::Surface;

#[cfg(all(doctest, feature = "3d"))]
#[doc = include_str!("../../../docs/rapier.md")]
struct Manual;
