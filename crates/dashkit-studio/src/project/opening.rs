//! Choosing presets, levels and files, and following files that are edited outside.

use std::path::{Path, PathBuf};

use dashkit::{Error, MoverKind, Vec3};
use dashkit_formats::files::{Files, same_file};
use dashkit_formats::level::{COURSES, Course, EXTENSIONS, Level, Options};
use dashkit_formats::{moveset, script};

use super::draft::{self, Revision};
use super::setup::level_point;
use super::{Draft, Label, Origin, Project, Setup, Subject, Tape, short_name};
use crate::host::Watch;
use crate::launch::Launch;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Level,
    Moveset,
    Script,
    /// Perhaps something that a level refers to.
    Other,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn kind_of(files: &Files, path: &Path) -> Kind {
    match extension(path).as_str() {
        "tas" => Kind::Script,
        "toml"
            if files.read_text(path, moveset::MAX_BYTES).is_ok_and(|t| draft::is_moveset(&t)) =>
        {
            Kind::Moveset
        }
        other if other.is_empty() || EXTENSIONS.contains(&other) => Kind::Level,
        _ => Kind::Other,
    }
}

impl Project {
    /// Opens files that were dropped or named. Those that a level refers to may come later.
    pub fn open_files(&mut self, mut files: Vec<PathBuf>) {
        let store = self.store.files();
        if files.iter().all(|path| kind_of(&store, path) == Kind::Other || extension(path) == "bin")
        {
            files.append(&mut self.unopened);
        }
        self.unopened.clone_from(&files);
        self.attempt(Subject::Request, |project| {
            project.open(Launch { files, ..Launch::default() })?;
            project.unopened.clear();
            Ok(())
        });
    }

    pub fn open(&mut self, mut launch: Launch) -> Result<(), Error> {
        let files = self.store.files();
        // Beside a glTF file, a `.bin` is its buffer and no Celeste map.
        launch.files.sort_by_key(|path| extension(path) == "bin");
        let first = |kind| launch.files.iter().find(|path| kind_of(&files, path) == kind);
        let (level, script) = (first(Kind::Level), first(Kind::Script));
        let moveset = launch.moveset.as_ref().or(first(Kind::Moveset));
        if let (None, None, None, Some(path)) = (level, script, moveset, launch.files.first()) {
            let remedy = format!("open a .tas script or a .{} file", EXTENSIONS.join(", ."));
            let problem = "this is not a level, a moveset or a script";
            return Err(Error::new(problem, remedy).in_file(path.display()));
        }

        let draft = moveset.map(|name| self.open_moveset(name)).transpose()?;
        let mut setup = match (level, draft) {
            (Some(level), Some(draft)) => Setup::new(level, draft),
            (Some(level), None) => Setup::new(level, self.draft_for(level, &launch.options)?),
            (None, Some(draft)) if self.course().is_some() => self.home_of(draft),
            (None, Some(draft)) => self.setup_with(draft),
            (None, None) => self.setup.clone(),
        };
        if launch.options != Options::default() {
            setup.options = launch.options;
        }
        // A level that is named again may have changed since it was last read.
        let key = self.site.key.take_if(|_| level.is_some());
        let opened = match script {
            Some(path) => {
                self.read_script(path).and_then(|(tape, label)| self.begin(setup, tape, label))
            }
            None if level.is_none() && setup.level == self.setup.level => self.compare(setup),
            None => self.begin(setup, Tape::blank(), Label::default()),
        };
        self.site.key = self.site.key.take().or(key);
        opened
    }

    fn open_moveset(&mut self, name: &Path) -> Result<usize, Error> {
        let known = self.drafts.iter().position(|draft| match &draft.origin {
            Some(origin) => origin.path == name || same_file(&origin.path, name),
            None => draft.name.as_os_str().eq_ignore_ascii_case(name),
        });
        if let Some(known) = known.filter(|known| self.drafts[*known].origin.is_none()) {
            return Ok(known);
        }
        let files = self.store.files();
        moveset::read(&self.registry, &files, name, &[""; 0])?;
        let origin = self.origin(name, files.read_text(name, moveset::MAX_BYTES)?, []);
        let mut draft = Draft::new(&self.registry, name, origin.text.clone())?;
        draft.origin = Some(origin);
        match known {
            Some(known) if self.drafts[known].is_unsaved() => self.has_conflict = true,
            Some(known) => self.drafts[known] = draft,
            None => self.drafts.push(draft),
        }
        Ok(known.unwrap_or(self.drafts.len() - 1))
    }

    fn read_script(&self, path: &Path) -> Result<(Tape, Label), Error> {
        let files = self.store.files();
        let text = files.read_text(path, script::MAX_BYTES)?;
        let tape = Tape::parse(&files, path, &text)?;
        let origin = Some(self.origin(path, text, files.requested()));
        Ok((tape, Label { title: short_name(path), origin, is_unsaved: false }))
    }

    pub(super) fn origin(
        &self,
        path: &Path,
        text: String,
        includes: impl IntoIterator<Item = PathBuf>,
    ) -> Origin {
        let watch = Watch::new(&self.store, includes.into_iter().chain([path.into()]));
        Origin { path: path.into(), text, watch }
    }

    /// The built-in course that is open, if it is one.
    pub fn course(&self) -> Option<&'static Course> {
        Course::named(self.setup.level.to_str()?)
    }

    /// The user's own moveset if it is in use and made for this kind of level, or else a preset.
    fn draft_for(&self, level: &Path, options: &Options) -> Result<usize, Error> {
        let level = Level::read(&self.store.files(), level, options)?;
        if self.draft().origin.is_some() && self.moveset().is_planar() == level.is_planar() {
            return Ok(self.setup.draft);
        }
        let preset = moveset::suited_to(&level);
        Ok(self.drafts.iter().position(|draft| draft.name == Path::new(preset)).unwrap_or(0))
    }

    /// A moveset in the course of the preset that it extends, or is most like.
    pub fn home_of(&self, draft: usize) -> Setup {
        let kind =
            |draft: &Draft| (draft.current.moveset.mover(), draft.current.moveset.settings().view);
        let alike = self.drafts.iter().find(|preset| kind(preset) == kind(&self.drafts[draft]));
        let base = self.drafts[draft].base().or_else(|| alike?.base());
        let course = COURSES.iter().find(|course| Some(course.preset) == base.as_deref());
        Setup::new(course.unwrap_or(&COURSES[0]).name, draft)
    }

    /// Another moveset in this level, if it can play it.
    fn setup_with(&self, draft: usize) -> Setup {
        let pixel_mover = self.drafts[draft].current.moveset.mover() == MoverKind::Pixel;
        if pixel_mover && !self.level().is_planar() {
            return self.home_of(draft);
        }
        Setup { draft, ..self.setup.clone() }
    }

    pub fn choose_moveset(&mut self, draft: usize) -> Result<(), Error> {
        match self.setup_with(draft) {
            setup if setup.level == self.setup.level => self.compare(setup),
            setup => self.begin(setup, Tape::blank(), Label::default()),
        }
    }

    /// Plays the same run under another moveset, with the old one as its ghost.
    fn compare(&mut self, setup: Setup) -> Result<(), Error> {
        let moveset = self.drafts[setup.draft].current.moveset.clone();
        self.redo_with_ghost(setup, moveset)
    }

    /// Starts a new run in this level, with another room, spawn or goal.
    pub fn choose_options(&mut self, change: impl FnOnce(&mut Options)) -> Result<(), Error> {
        let mut setup = self.setup.clone();
        change(&mut setup.options);
        self.begin(setup, Tape::blank(), Label::default())
    }

    pub fn move_spawn(&mut self, feet: Vec3) -> Result<(), Error> {
        let spawn = Some(level_point(self.stage(), feet));
        self.choose_options(|options| (options.spawn, options.room) = (spawn, None))
    }

    /// Puts the goal at a point, or back where the level has it.
    pub fn move_goal(&mut self, point: Option<Vec3>) -> Result<(), Error> {
        let mut setup = self.setup.clone();
        setup.options.goal = point.map(|point| level_point(self.stage(), point));
        if setup == self.setup {
            return Ok(());
        }
        self.begin(setup, self.opening_lines()?, Label::default())
    }

    /// Plays a script that no file holds, from where the run starts.
    pub fn show_route(&mut self, title: &str, script: &str) -> Result<(), Error> {
        let opening = self.opening_lines()?;
        let tape = Tape::parse(&self.store.files(), opening.name(), &(opening.text() + script))?;
        self.begin(self.setup.clone(), tape, Label { title: title.into(), ..Label::default() })
    }

    /// Reloads whatever was edited outside. A broken file leaves its last good state in use.
    pub fn follow_files(&mut self) {
        if self.site.watch.changed(&self.store) {
            self.attempt(Subject::Level, Self::reload_level);
        }
        let origin = self.drafts[self.setup.draft].origin.as_mut();
        if origin.is_some_and(|origin| origin.watch.changed(&self.store)) {
            self.attempt(Subject::Moveset, |project| project.reload_moveset(false));
        }
        if self.label.origin.as_mut().is_some_and(|origin| origin.watch.changed(&self.store)) {
            self.attempt(Subject::Script, Self::reload_script);
        }
    }

    fn reload_level(&mut self) -> Result<(), Error> {
        let key = self.site.key.take();
        let redone = self.redo_with_ghost(self.setup.clone(), self.moveset().clone());
        redone.inspect_err(|_| self.site.key = key)?;
        self.notice = Some(format!("Reloaded {}", short_name(&self.setup.level)));
        Ok(())
    }

    /// Takes the moveset from its file. Unless `agreed`, unsaved tuning is asked about first.
    pub fn reload_moveset(&mut self, agreed: bool) -> Result<(), Error> {
        let Some(Origin { path, text: known, .. }) = self.draft().origin.clone() else {
            return Ok(());
        };
        let text = self.store.files().read_text(&path, moveset::MAX_BYTES)?;
        if text == known && !agreed {
            return Ok(());
        }
        let revision = Revision::load(&self.registry, &path, text.clone())?;
        if self.draft().is_unsaved() && !agreed {
            self.has_conflict = true;
            return Ok(());
        }
        self.revise(revision.clone())?;
        let origin = Some(self.origin(&path, text, []));
        let draft = &mut self.drafts[self.setup.draft];
        (draft.saved, draft.origin) = (revision, origin);
        self.notice = Some(format!("Reloaded {}", short_name(&path)));
        Ok(())
    }

    fn reload_script(&mut self) -> Result<(), Error> {
        let Some(path) = self.label.origin.as_ref().map(|o| o.path.clone()) else { return Ok(()) };
        let (tape, label) = self.read_script(&path)?;
        self.notice = Some(format!("Reloaded {}", short_name(&path)));
        if self.label.is_unsaved {
            self.label = Label { is_unsaved: true, ..Label::default() };
            self.shelve();
            self.notice =
                Some(format!("Reloaded {}; your changes are under Runs", short_name(&path)));
        }
        self.redo(self.setup.clone(), self.moveset().clone(), Some(tape))?;
        (self.label, self.ghost) = (label, None);
        Ok(())
    }
}
