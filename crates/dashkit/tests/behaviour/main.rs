//! What each preset does, as a scene, an input line and an expected figure.

mod precision;
mod stage;
