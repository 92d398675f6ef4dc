//! The movesets that come with the engine.

macro_rules! presets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../presets/", $name, ".toml")))),*]
    };
}

/// Each preset's name and TOML text.
pub const PRESETS: [(&str, &str); 6] =
    presets!["precision", "superdash", "acrobat", "brawler", "charger", "parkour"];
