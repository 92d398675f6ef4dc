//! The panels around the view.

pub mod dialogs;
mod fields;
pub mod inputs;
pub mod menu;
pub mod plots;
pub mod solver;
pub mod timeline;
pub mod tuning;
