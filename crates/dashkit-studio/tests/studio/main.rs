//! The studio as a user meets it, with no display.

mod desk;
mod files;
mod playing;
mod rewinding;
mod solving;
mod tuning;
