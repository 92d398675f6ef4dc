//! Replays a dump's inputs, and looks for the first frame that differs.

use dashkit::{Error, Game, Outcome};

use super::{Dump, Row};
use crate::level::Stage;
use crate::play::{Playback, Report, place};

/// The game writes no more decimals than this.
const MOST_DECIMALS: usize = 12;

/// What replaying a dump showed.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// Frames at the start on which the player had no control. They are not replayed.
    pub skipped: u64,
    /// The frames after those that agree.
    pub matched: u64,
    /// The first frame that does not.
    pub difference: Option<Difference>,
    /// The frames left when the run ended or differed.
    pub unchecked: u64,
    /// The replay, as far as it went.
    pub report: Report,
}

/// A frame on which dashkit and the game disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Its place among the dump's frames, from 1.
    pub frame: u64,
    /// Its line in the file.
    pub line: usize,
    /// What differs: the quantity, the game's value and dashkit's.
    pub values: Vec<(&'static str, String, String)>,
}

impl Dump {
    /// Replays the dump in a game made from `stage`. Numbers must agree to the last digit that the
    /// dump shows.
    pub fn compare(&self, stage: &Stage, game: &mut Game) -> Result<Comparison, Error> {
        if let Some(position) = self.start() {
            place(stage, game, position);
        }
        let mut playback = Playback::new(stage, game, &self.script);
        let (mut matched, mut difference) = (0, None);
        for row in &self.rows {
            if playback.advance(game)?.is_none() {
                break;
            }
            let values = self.differences(row, stage, game);
            if !values.is_empty() {
                difference =
                    Some(Difference { frame: self.skipped + matched + 1, line: row.line, values });
                break;
            }
            matched += 1;
        }
        let report = playback.report(game);
        let unchecked = self.rows.len() as u64 - report.frames;
        Ok(Comparison { skipped: self.skipped, matched, difference, unchecked, report })
    }

    fn differences(
        &self,
        row: &Row,
        stage: &Stage,
        game: &Game,
    ) -> Vec<(&'static str, String, String)> {
        let (mut values, decimals) = (Vec::new(), self.decimals.min(MOST_DECIMALS));
        let is_dead = game.state.outcome() == Some(Outcome::Died);
        // The game shows no player once the death animation has begun.
        let was_dead = row.is_dead || row.motion.is_none();
        if is_dead != was_dead {
            let life = |is_dead: bool| if is_dead { "dead" } else { "alive" }.to_string();
            values.push(("life", life(was_dead), life(is_dead)));
        }
        let ours = [game.state.exact_position(), game.state.velocity.as_dvec3().to_array()];
        let half_digit = 0.5 * libm::exp10(-(decimals as f64));
        for (index, theirs) in row.motion.into_iter().flatten().enumerate() {
            let [x, y, _] = stage.units.to_level(ours[index]);
            let agree = |a: f64, b: f64| (a - b).abs() <= half_digit + 2.0 * f64::EPSILON * a.abs();
            if !agree(x, theirs[0]) || !agree(y, theirs[1]) {
                let shown = |[x, y]: [f64; 2]| format!("{x:.decimals$}, {y:.decimals$}");
                values.push((["position", "speed"][index], shown(theirs), shown([x, y])));
            }
        }
        let mode = game.mode();
        if let Some(state) = row.state.as_deref().filter(|_| !is_dead && !was_dead)
            && mode != mode_of(state)
        {
            values.push(("state", state.into(), mode.into()));
        }
        values
    }
}

/// The mode of the `precision` preset that stands for one of the game's states.
fn mode_of(state: &str) -> &str {
    if state == "dreamdash" { "dream" } else { state }
}
