//! What a script's `Set` commands do to the moveset.

use dashkit::{Error, Moveset};

use crate::script::Setting;

/// How many tuned movesets are remembered, so that a `Set` in a loop is cheap.
const REMEMBERED: usize = 256;

#[derive(Clone, Copy, Default, PartialEq)]
struct Choices {
    superdashing: Option<bool>,
    game_speed: Option<f32>,
    slow_motion: Option<f32>,
}

#[derive(Default)]
pub(super) struct Tuning {
    choices: Choices,
    known: Vec<(Choices, Moveset)>,
}

impl Tuning {
    /// `moveset` with one more setting changed.
    pub fn change(&mut self, moveset: &Moveset, setting: Setting) -> Result<Moveset, Error> {
        match setting {
            Setting::Superdashing(on) => self.choices.superdashing = Some(on),
            Setting::GameSpeed(factor) => self.choices.game_speed = Some(factor),
            Setting::SlowMotion(factor) => self.choices.slow_motion = Some(factor),
            Setting::Speed(_) => {}
        }
        if let Some((_, known)) = self.known.iter().find(|(choices, _)| *choices == self.choices) {
            return Ok(known.clone());
        }
        let keys = match setting {
            Setting::Superdashing(true) => dash_changes("precision", "superdash")?,
            Setting::Superdashing(false) => dash_changes("superdash", "precision")?,
            Setting::GameSpeed(factor) => vec![format!("time.game_speed={factor:?}")],
            Setting::SlowMotion(factor) => vec![format!("time.slow_motion={factor:?}")],
            Setting::Speed(_) => Vec::new(),
        };
        let tuned = moveset.tuned(&keys)?;
        self.known.truncate(REMEMBERED);
        self.known.insert(0, (self.choices, tuned.clone()));
        Ok(tuned)
    }
}

/// The settings that turn one preset's dash into another's.
fn dash_changes(from: &str, to: &str) -> Result<Vec<String>, Error> {
    let (from, to) = (Moveset::preset(from)?, Moveset::preset(to)?);
    let [old, new] = [&from, &to].map(|moveset| &moveset.values()["abilities"]["dash"]);
    let changed = new.as_object().into_iter().flatten().filter(|(key, value)| old[key] != **value);
    Ok(changed.map(|(key, value)| format!("dash.{key}={value}")).collect())
}
