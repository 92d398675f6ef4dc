//! The solver's route and the reach map, for the level and the moveset as they are now.

mod job;
mod map;

use std::sync::Arc;
use std::time::Duration;

use dashkit::{Error, Vec3, World};
use dashkit_formats::script;
use dashkit_solve::{Options, Reach, Solution, Solver, Verdict};
use job::{Job, Work};
pub use map::Map;
use map::Mapping;

use crate::host::IS_WEB;
use crate::project::{Project, Subject};

const TICKS_AT_A_TIME: u64 = if IS_WEB { 1000 } else { 20_000 };
const MEMORY: u64 = if IS_WEB { 400_000_000 } else { 1_000_000_000 };
const TITLE: &str = "Solver's route";

impl Work for Solver {
    type News = Solution;

    fn advance(&mut self) -> bool {
        Self::advance(self, TICKS_AT_A_TIME)
    }

    fn news(&self, is_last: bool) -> Solution {
        if is_last {
            return self.finish();
        }
        let route = self.best().cloned();
        let verdict = if route.is_some() { Verdict::Solved } else { Verdict::OutOfBudget };
        Solution { verdict, route, slack: None, nearest: self.nearest(), ticks: self.ticks() }
    }
}

pub struct Search {
    /// How long each search may take.
    pub seconds: f64,
    /// Frames by which any one input of a route may be early or late.
    pub forgiving: u32,
    pub shows_map: bool,
    /// Whether the map's colours are of abilities, rather than of time.
    pub maps_means: bool,
    pub solution: Option<Solution>,
    pub solving: Option<Job<Solver>>,
    pub mapping: Option<Job<Mapping>>,
    map: Option<Map>,
    /// The world and the moveset's fingerprint that all this is for.
    subject: Option<(Arc<World>, u64)>,
    /// The tape as the search last left it. Once the user changes it, routes stop replacing it.
    tape: (u64, usize),
    /// The clock frames of the route that was last played, and whether it was the final one.
    played: Option<(u32, bool)>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            seconds: 10.0,
            forgiving: 0,
            shows_map: false,
            maps_means: true,
            solution: None,
            solving: None,
            mapping: None,
            map: None,
            subject: None,
            tape: (0, 0),
            played: None,
        }
    }
}

fn tape_of(project: &Project) -> (u64, usize) {
    (project.tape_version, project.player.tape().inputs().len())
}

impl Search {
    fn options(&self) -> Options {
        // One core is left for the window.
        let threads =
            std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        Options { threads, forgiving: self.forgiving, memory: MEMORY, ..Options::default() }
    }

    /// Starts to look for a route, which plays as soon as there is one.
    pub fn solve(&mut self, project: &mut Project) -> Result<(), Error> {
        self.forget_what_is_stale(project);
        if !project.level().has_goal() {
            return Err(Error::new(
                "this level has no goal",
                "double-click where the route should end",
            ));
        }
        let solver = Solver::new(&project.starting_game()?, self.options())?;
        self.solving = Some(Job::start(solver, Duration::from_secs_f64(self.seconds)));
        if project.player.is_running() {
            project.player.wait();
        }
        (self.solution, self.played, self.tape) = (None, None, tape_of(project));
        Ok(())
    }

    fn forget_what_is_stale(&mut self, project: &Project) {
        let (world, fingerprint) = (&project.stage().world, project.moveset().fingerprint());
        if !self
            .subject
            .as_ref()
            .is_some_and(|old| Arc::ptr_eq(&old.0, world) && old.1 == fingerprint)
        {
            self.subject = Some((world.clone(), fingerprint));
            (self.solving, self.solution, self.mapping, self.map) = (None, None, None, None);
        }
    }

    /// Call it each frame.
    pub fn advance(&mut self, project: &mut Project) {
        if self.shows_map || self.subject.is_some() {
            self.forget_what_is_stale(project);
        }
        if let Some((solution, is_last)) = self.solving.as_mut().and_then(Job::poll) {
            self.solution = Some(solution);
            self.solving.take_if(|_| is_last);
        }
        let route = self.solution.as_ref().and_then(|solution| solution.route.as_ref());
        if let Some(route) = route.filter(|_| self.tape == tape_of(project)) {
            // A better route waits for the one that is playing to finish.
            let is_new = self.played != Some((route.clock_frames, self.solving.is_none()));
            if self.played.is_none() || is_new && project.player.is_at_end() {
                project.attempt(Subject::Request, |project| self.play(project));
            }
        }

        if !self.shows_map {
            (self.mapping, self.map) = (None, None);
        } else if self.mapping.is_none() && self.map.is_none() {
            let mapping = project
                .starting_game()
                .and_then(|game| Ok(Mapping { reach: Reach::new(&game, self.options())?, game }));
            self.shows_map = mapping.is_ok();
            match mapping {
                Ok(mapping) => {
                    self.mapping = Some(Job::start(mapping, Duration::from_secs_f64(self.seconds)))
                }
                Err(error) => _ = project.errors.insert(Subject::Request, error),
            }
        }
        if let Some((map, is_last)) = self.mapping.as_mut().and_then(Job::poll) {
            self.map = Some(map);
            self.mapping.take_if(|_| is_last);
        }
    }

    /// Plays the best route so far, or else the nearest approach.
    pub fn play(&mut self, project: &mut Project) -> Result<(), Error> {
        let Some(Solution { route, nearest, .. }) = &self.solution else { return Ok(()) };
        let Some(shown) = route.as_ref().or(nearest.as_ref().map(|nearest| &nearest.route)) else {
            return Ok(());
        };
        let is_final = self.solving.is_none();
        let is_first_showing = self
            .played
            .replace((shown.clock_frames, is_final))
            .is_none_or(|(_, was_final)| !was_final);
        let title = if route.is_some() { TITLE } else { "Nearest approach" };
        project.show_route(title, &script::write(shown.inputs.iter().copied()))?;
        // A finished search is work that would take a while to do again.
        project.label.is_unsaved = is_final && is_first_showing && route.is_some();
        self.tape = tape_of(project);
        Ok(())
    }

    pub fn reach_map(&self) -> Option<&Map> {
        self.map.as_ref()
    }

    /// The feet along the best route or the nearest approach, and whether that reaches the goal.
    pub fn path(&self) -> Option<(&[Vec3], bool)> {
        match self.solution.as_ref()? {
            Solution { route: Some(route), .. } => Some((&route.path, true)),
            Solution { nearest, .. } => Some((&nearest.as_ref()?.route.path, false)),
        }
    }

    /// In a browser, work is done only when a frame is drawn.
    pub fn needs_frames(&self) -> bool {
        IS_WEB && (self.solving.is_some() || self.mapping.is_some())
    }
}
