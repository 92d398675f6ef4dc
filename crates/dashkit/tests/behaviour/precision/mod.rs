//! The `precision` and `superdash` presets.

mod first;
