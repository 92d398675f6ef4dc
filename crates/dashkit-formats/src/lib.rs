//! The files that dashkit reads and writes: levels, input scripts, traces and pictures.

pub mod dump;
pub mod files;
pub mod level;
pub mod moveset;
pub mod picture;
pub mod play;
pub mod script;
pub mod trace;
