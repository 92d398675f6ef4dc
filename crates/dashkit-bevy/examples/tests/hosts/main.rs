//! The plugin with all its features and Bevy's threads on, in apps with no window.

mod avian;
mod hashes;
mod meshes;
#[path = "../../../tests/bevy/main.rs"]
mod plugin;
