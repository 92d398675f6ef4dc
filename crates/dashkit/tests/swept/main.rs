//! The swept mover and the world.

mod agreement;
mod list;
mod oracle;
mod random;
mod soundness;
