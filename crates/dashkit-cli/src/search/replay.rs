//! A route as a script, played again in the way that `dashkit run` would play it.

use dashkit::{Error, Game};
use dashkit_formats::level::Stage;
use dashkit_formats::picture::Track;
use dashkit_formats::play::{self, Report};
use dashkit_formats::script::{self, Script};
use dashkit_solve::Route;

pub struct Replayed {
    lines: String,
    pub report: Report,
    pub track: Track,
}

impl Replayed {
    /// `start` is a `console load` line, or empty.
    pub fn new(stage: &Stage, game: &Game, start: &str, route: &Route) -> Result<Self, Error> {
        let lines = format!("{start}{}", script::write(route.inputs.iter().copied()));
        let (mut game, mut track) = (game.clone(), Track::new(game));
        let script = Script::parse("route", &lines)?;
        let report = play::watch(stage, &mut game, &script, |frame| track.record(frame))?;
        if (report.frames, report.clock_frames) != (route.frames.into(), route.clock_frames.into())
        {
            let remedy = "an ability must depend only on its settings, its memory and the tick";
            return Err(Error::new("the route played differently a second time", remedy));
        }
        Ok(Self { lines, report, track })
    }

    /// The script, under a heading that says what it is.
    pub fn script(&self, title: &str) -> String {
        let heading =
            [format!("{title}: {}", self.report)].into_iter().chain(self.report.caveats.clone());
        let comment = |line: String| format!("# {}\n", line.replace(char::is_control, " "));
        String::from_iter(heading.map(comment)) + &self.lines
    }
}
