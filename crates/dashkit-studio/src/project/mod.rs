//! All that is open: movesets, a level, the run under the playhead and the runs put aside.
//!
//! Nothing here is ever thrown away. A moveset keeps its changes when another is chosen, and a
//! run that is replaced goes on the shelf, so only quitting and overwriting need a question.

mod draft;
mod opening;
mod player;
mod run;
mod saving;
mod setup;
mod tape;
mod transport;
mod tuning;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dashkit::moveset::PRESETS;
use dashkit::{Error, Moveset, Registry};
use dashkit_formats::level::{COURSES, Level, Stage};
pub use draft::Draft;
pub use player::{Mode, Player};
pub use run::{Run, Sample};
pub use saving::Document;
pub use setup::Setup;
use setup::Site;
pub use tape::Tape;

use crate::host::{Store, Watch};

/// The file that a document came from or was saved to.
#[derive(Clone)]
pub struct Origin {
    pub path: PathBuf,
    /// What the file held then.
    text: String,
    watch: Watch,
}

/// What is known of a run besides its inputs.
#[derive(Clone, Default)]
pub struct Label {
    pub title: String,
    pub origin: Option<Origin>,
    pub is_unsaved: bool,
}

/// A run that was put aside, with all that it takes to see it again.
pub struct Take {
    pub label: Label,
    pub setup: Setup,
    pub tape: Tape,
}

/// What an error is about. Each has one at most, which goes when the next attempt works.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Request,
    Level,
    Moveset,
    Script,
}

pub struct Project {
    pub store: Store,
    pub player: Player,
    /// The presets, and then the user's files.
    pub drafts: Vec<Draft>,
    /// The courses, and then the user's files.
    pub levels: Vec<PathBuf>,
    pub label: Label,
    pub shelf: Vec<Take>,
    /// The run as it was before the last change of tuning.
    pub ghost: Option<Run>,
    pub errors: BTreeMap<Subject, Error>,
    /// News for the user, to be taken and shown for a moment.
    pub notice: Option<String>,
    /// The moveset's file has changed under tuning that is not saved.
    pub has_conflict: bool,
    /// Counts the changes to the tape, other than frames recorded at its end.
    pub tape_version: u64,
    registry: Registry,
    setup: Setup,
    site: Site,
    /// The key that a drag is changing, so that the whole drag is one step to undo.
    gesture: Option<Vec<String>>,
    /// Files that could not be opened, perhaps for want of another that is yet to be dropped.
    unopened: Vec<PathBuf>,
    runs_named: usize,
    /// Seconds since the run under the playhead ended.
    ended_for: f64,
    /// Frames that a held rewind has yet to go back.
    rewind: Option<f64>,
}

impl Project {
    /// The first course, ready to play.
    pub fn new(registry: Registry) -> Result<Self, Error> {
        let drafts = PRESETS.iter().map(|(name, _)| Draft::of_preset(&registry, name));
        let drafts = drafts.collect::<Result<Vec<_>, _>>()?;
        let (store, tape) = (Store::default(), Tape::blank());
        let mut setup = Setup::new(COURSES[0].name, 0);
        let moveset = drafts[0].current.moveset.clone();
        let site = Site::open(&store, &mut setup, &moveset, &tape)?;
        let run = Run::play(&site.stage, moveset, &tape)?;
        Ok(Self {
            store,
            player: Player::new(tape, run),
            drafts,
            levels: COURSES.iter().map(|course| course.name.into()).collect(),
            label: Label::default(),
            shelf: Vec::new(),
            ghost: None,
            errors: BTreeMap::new(),
            notice: None,
            has_conflict: false,
            tape_version: 0,
            registry,
            setup,
            site,
            gesture: None,
            unopened: Vec::new(),
            runs_named: 0,
            ended_for: 0.0,
            rewind: None,
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn level(&self) -> &Level {
        &self.site.level
    }

    pub fn stage(&self) -> &Stage {
        &self.site.stage
    }

    pub fn draft(&self) -> &Draft {
        &self.drafts[self.setup.draft]
    }

    pub fn moveset(&self) -> &Moveset {
        &self.draft().current.moveset
    }

    /// Does something that may fail, and shows or clears the error for its subject.
    pub fn attempt(&mut self, subject: Subject, act: impl FnOnce(&mut Self) -> Result<(), Error>) {
        match act(self) {
            Ok(()) => self.errors.remove(&subject),
            Err(error) => self.errors.insert(subject, error),
        };
    }

    /// Plays another tape from its start, and shelves the one that was playing.
    pub fn begin(&mut self, mut setup: Setup, tape: Tape, label: Label) -> Result<(), Error> {
        let moveset = self.drafts[setup.draft].current.moveset.clone();
        let site = self.site_for(&mut setup, &moveset, &tape)?;
        let run = Run::play(&site.as_ref().unwrap_or(&self.site).stage, moveset, &tape)?;
        self.shelve();
        self.settle(setup, site);
        let speed = self.player.speed;
        self.player = Player::new(tape, run);
        (self.player.speed, self.label, self.ghost) = (speed, label, None);
        self.errors.remove(&Subject::Script);
        self.tape_version += 1;
        Ok(())
    }

    /// Plays the run again after a change, leaving the playhead be. Returns the run as it was.
    fn redo(
        &mut self,
        mut setup: Setup,
        moveset: Moveset,
        tape: Option<Tape>,
    ) -> Result<Run, Error> {
        let played = tape.as_ref().unwrap_or(self.player.tape());
        let site = self.site_for(&mut setup, &moveset, played)?;
        let run = Run::play(&site.as_ref().unwrap_or(&self.site).stage, moveset, played)?;
        self.settle(setup, site);
        self.tape_version += u64::from(tape.is_some());
        Ok(self.player.swap(tape, run))
    }

    /// Plays the run again, and keeps it as it was for a ghost.
    fn redo_with_ghost(&mut self, setup: Setup, moveset: Moveset) -> Result<(), Error> {
        let same_units = moveset.mover() == self.player.now().moveset.mover();
        let old = self.redo(setup, moveset, None)?;
        self.ghost = Some(old).filter(|old| same_units && old.frames() > 0);
        Ok(())
    }

    /// The level read afresh, unless the one that is open will do.
    fn site_for(
        &self,
        setup: &mut Setup,
        moveset: &Moveset,
        tape: &Tape,
    ) -> Result<Option<Site>, Error> {
        if self.site.serves(setup, moveset, tape) {
            return Ok(None);
        }
        Site::open(&self.store, setup, moveset, tape).map(Some)
    }

    fn settle(&mut self, setup: Setup, site: Option<Site>) {
        if let Some(site) = site {
            self.site = site;
            self.errors.remove(&Subject::Level);
        }
        if setup.draft != self.setup.draft {
            self.errors.remove(&Subject::Moveset);
        }
        if !self.levels.contains(&setup.level) {
            self.levels.push(setup.level.clone());
        }
        self.setup = setup;
    }

    /// Keeps a copy of the run, unless it is empty or can simply be made or opened again.
    fn shelve(&mut self) {
        let mut label = self.label.clone();
        if label.is_unsaved || label.origin.is_some() {
            if label.title.is_empty() {
                self.runs_named += 1;
                label.title = format!("Run {}", self.runs_named);
            }
            let (setup, tape) = (self.setup.clone(), self.player.tape().clone());
            self.shelf.push(Take { label, setup, tape });
        }
    }

    /// Brings a run back from the shelf.
    pub fn restore(&mut self, index: usize) -> Result<(), Error> {
        let Take { label, setup, tape } = &self.shelf[index];
        self.begin(setup.clone(), tape.clone(), label.clone())?;
        self.shelf.remove(index);
        Ok(())
    }

    /// Replaces the inputs with a script's text.
    pub fn edit_script(&mut self, text: &str) -> Result<(), Error> {
        let tape = Tape::parse(&self.store.files(), self.player.tape().name(), text)?;
        self.redo(self.setup.clone(), self.moveset().clone(), Some(tape))?;
        (self.label.is_unsaved, self.ghost) = (true, None);
        Ok(())
    }
}

/// A path as menus show it.
pub fn short_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
