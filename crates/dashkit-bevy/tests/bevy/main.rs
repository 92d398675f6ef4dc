//! The plugin in apps with no window.

mod assets;
mod characters;
mod frames;
mod props;
pub(crate) mod rig;
