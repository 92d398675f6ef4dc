//! The files that dashkit reads and writes: levels, input scripts, traces and pictures.

pub mod files;
pub mod level;
pub mod script;
