//! The `precision` and `superdash` presets. Figures are in pixels and seconds, y up.

mod climbing;
mod controls;
mod crystal;
mod dash;
mod dream;
mod impacts;
mod jumps;
mod lifts;
mod mover;
mod objects;
mod properties;
mod rooms;
mod running;
mod scenes;
mod superdash;
mod time;
