//! A long scripted run for each preset, with the hash that every target and binding must get.
//!
//! Each line of `runs/hashes.txt` is a preset, a level, a script and a hash. The files are built
//! in, so that the check runs where there is no file system.

use dashkit::{Error, Game, Moveset};
use dashkit_formats::level::Level;
use dashkit_formats::script::Script;

/// What to say when a hash differs.
pub const HOW_TO_UPDATE: &str = "If the movement was meant to change, rewrite the hashes with \
    `cargo run -p dashkit-determinism -- --update`. If it was not, or if targets disagree, \
    determinism is broken: see docs/determinism.md.";

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../runs/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "hashes.txt",
    "room.toml",
    "hollow.toml",
    "yard.toml",
    "precision.tas",
    "superdash.tas",
    "acrobat.tas",
    "brawler.tas",
    "charger.tas",
    "parkour.tas"
];

fn file(name: &str) -> &'static str {
    let found = FILES.iter().find(|(known, _)| *known == name);
    found.unwrap_or_else(|| panic!("add {name} to FILES")).1
}

/// One lone character, played from its level's spawn to the end of its script.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// The moveset.
    pub preset: &'static str,
    /// The text of the level.
    pub level: &'static str,
    /// The text of the script.
    pub script: &'static str,
    /// The committed hash: [`fold`] from 0 over every frame.
    pub hash: u64,
    /// Its line of `hashes.txt`, without the hash.
    pub heading: &'static str,
}

/// The runs, in the order of `hashes.txt`.
pub fn runs() -> Vec<Run> {
    let parse = |line: &'static str| {
        let (heading, hash) = line.rsplit_once(' ')?;
        let [preset, level, script] = heading.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let hash = u64::from_str_radix(hash, 16).ok()?;
        Some(Run { preset, level: file(level), script: file(script), hash, heading })
    };
    let lines = file("hashes.txt").lines();
    lines.map(|line| parse(line).expect("a preset, a level, a script and a hash")).collect()
}

/// Adds one frame's [`Game::hash`] to a run's, so that a difference on any frame shows at the end.
pub fn fold(so_far: u64, frame: u64) -> u64 {
    (so_far ^ frame).wrapping_mul(0x0100_0000_01b3)
}

impl Run {
    /// Plays it with the preset, and returns the hash.
    ///
    /// # Errors
    /// One of its files does not load.
    pub fn play(&self) -> Result<u64, Error> {
        self.watch(Moveset::preset(self.preset)?, |_| {})
    }

    /// Plays it with any moveset, showing `watcher` the game after each frame.
    ///
    /// # Errors
    /// One of its files does not load.
    pub fn watch(&self, moveset: Moveset, mut watcher: impl FnMut(&Game)) -> Result<u64, Error> {
        let mut game = Level::from_toml(self.level)?.game(moveset)?;
        Ok(Script::parse(self.preset, self.script)?.inputs()?.fold(0, |hash, input| {
            game.step(input);
            watcher(&game);
            fold(hash, game.hash())
        }))
    }
}
