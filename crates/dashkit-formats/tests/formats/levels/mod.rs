//! Levels of every format.

pub mod celeste;
mod corpus;
mod courses;
mod files;
mod fuzz;
mod ldtk;
mod limits;
mod meshes;
mod native;
mod probe;
mod tiled;
