//! Movesets by name or from a file.

use std::path::Path;

use dashkit::error::suggest;
use dashkit::moveset::PRESETS;
use dashkit::{Error, Moveset, Registry};

use crate::files::Files;
use crate::level::Level;

/// The largest moveset file, in bytes.
pub const MAX_BYTES: u64 = 1_000_000;

/// The preset to play a level with when none is chosen.
pub fn suited_to(level: &Level) -> &str {
    level.preset().unwrap_or(if level.is_planar() { "precision" } else { "parkour" })
}

/// A preset by name, in any letter case, or else one of `files`. Each of `settings` is `key=value`.
///
/// ```
/// use dashkit::Registry;
/// use dashkit_formats::{files::Files, moveset};
///
/// let files = Files::memory().with("mine.toml", "extends = 'superdash'");
/// let mine = moveset::read(&Registry::default(), &files, "mine.toml", &["dash.speed=300"])?;
/// assert!(mine.to_toml().contains("speed = 300"));
/// # Ok::<(), dashkit::Error>(())
/// ```
pub fn read(
    registry: &Registry,
    files: &Files,
    name_or_path: impl AsRef<Path>,
    settings: &[impl AsRef<str>],
) -> Result<Moveset, Error> {
    let path = name_or_path.as_ref();
    let (name, presets) = (path.to_string_lossy(), PRESETS.iter().map(|(name, _)| *name));
    if let Some(preset) = presets.clone().find(|preset| preset.eq_ignore_ascii_case(&name)) {
        return registry.preset(preset, settings);
    }
    if path.extension().is_none() && files.find(path).is_none() {
        let problem = format!("`{name}` is neither a preset nor a file");
        return Err(Error::new(problem, suggest(&name, presets)));
    }
    registry.load(&name, &files.read_text(path, MAX_BYTES)?, settings)
}
