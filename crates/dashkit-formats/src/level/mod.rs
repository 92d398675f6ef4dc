//! Levels: our own TOML format, and the files of other editors.
//!
//! ```
//! use dashkit_formats::level::Level;
//!
//! let level = Level::from_toml(
//!     "spawn = [12, 16]
//!      grid = '''
//!      |......|
//!      |.....G|
//!      |======|'''
//!      legend = { '|' = 'solid', '=' = 'one_way' }",
//! )?;
//! assert!(level.is_planar() && level.has_goal());
//! # Ok::<(), dashkit::Error>(())
//! ```

mod cells;
mod courses;
mod import;
pub mod limits;
mod lines;
mod native;
mod plan;
mod report;
mod role;
mod stage;
mod start;
mod units;

use std::path::Path;

pub use courses::{COURSES, Course};
use dashkit::error::suggest;
use dashkit::scene::{Edges, Object};
use dashkit::{Error, Game, MoverKind, Moveset};
pub use import::EXTENSIONS;
pub use native::schema;
use plan::{Plan, Source, Spawn};
pub use plan::{Room, Unmodelled};
pub use report::{Finding, Report};
pub use stage::Stage;
pub use start::Options;
pub use units::Units;

use crate::files::Files;

/// A level, in its own coordinates: pixels with y down in 2D, and metres with y up in 3D.
#[derive(Clone, Debug)]
pub struct Level {
    name: String,
    plan: Plan,
    spawn: Option<Spawn>,
    report: Report,
}

impl Level {
    /// A built-in course by name, or else a file on disk.
    pub fn open(name_or_path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::read(&Files::disk(), name_or_path, options)
    }

    /// A built-in course by name, or else one of `files`. Its extension tells its format.
    pub fn read(
        files: &Files,
        name_or_path: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Self, Error> {
        let path = name_or_path.as_ref();
        let (name, room) = (path.to_string_lossy(), options.room.as_deref());
        let mut plan = match Course::named(&name) {
            Some(course) => native::parse(files, path, course.level, room)?,
            None if path.extension().is_none() && files.find(path).is_none() => {
                let remedy = suggest(&name, COURSES.iter().map(|course| course.name));
                return Err(Error::new(format!("`{name}` is neither a course nor a file"), remedy));
            }
            None => native::read_any(files, path, room)?,
        };
        let spawn = options.apply(&mut plan).map_err(|error| error.in_file(&name))?;
        Ok(Self { name: name.into(), report: plan.notes.report(), plan, spawn })
    }

    /// A native level that refers to no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        const NAME: &str = "level.toml";
        Self::read(&Files::memory().with(NAME, text), NAME, &Options::default())
    }

    /// The course's name, or the file's path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the format that its geometry came in, such as `Tiled`.
    pub fn format(&self) -> &'static str {
        self.plan.format
    }

    /// Whether it is 2D.
    pub fn is_planar(&self) -> bool {
        self.plan.planar
    }

    /// The width of a 2D level's tiles, in pixels.
    pub fn tile(&self) -> Option<f32> {
        self.plan.planar.then_some(self.plan.tile)
    }

    /// How many triangles its meshes have.
    pub fn triangles(&self) -> u64 {
        self.plan.triangles
    }

    /// The preset that it is made for, if it says.
    pub fn preset(&self) -> Option<&str> {
        self.plan.preset.as_deref()
    }

    /// Where the character starts, by the middle of its feet.
    pub fn spawn(&self) -> Option<[f64; 3]> {
        self.spawn.as_ref().map(|spawn| spawn.position)
    }

    /// Every spawn that the level marks.
    pub fn spawns(&self) -> impl Iterator<Item = [f64; 3]> {
        self.plan.spawns.iter().map(|spawn| spawn.position)
    }

    /// Whether there is a goal or an exit.
    pub fn has_goal(&self) -> bool {
        self.plan
            .objects
            .iter()
            .any(|o| matches!(o, Object::Goal { .. } | Object::GoalPoint { .. }))
            || self.plan.rooms.iter().any(|room| room.exits != Edges::empty())
    }

    /// Its rooms, in the order of [`Layout::rooms`](dashkit::scene::Layout::rooms).
    pub fn rooms(&self) -> &[Room] {
        &self.plan.rooms
    }

    /// What would act on the character in the level's own game, and here does not.
    pub fn unmodelled(&self) -> &[Unmodelled] {
        &self.plan.unmodelled
    }

    /// What was understood and what was passed over.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The level at its own scale, for drawing when there is no moveset.
    pub fn drawing(&self) -> Stage {
        self.build(1.0, 4.0)
    }

    /// The level as a moveset plays it.
    pub fn stage(&self, moveset: &Moveset) -> Result<Stage, Error> {
        let pixel_mover = moveset.mover() == MoverKind::Pixel;
        if pixel_mover && !self.plan.planar {
            let problem = "this level is 3D, and the moveset's pixel mover plays only 2D";
            let remedy = "use a swept moveset, such as `-m parkour`";
            return Err(Error::new(problem, remedy).in_file(&self.name));
        }
        Ok(self.stage_for(pixel_mover))
    }

    /// A game at its start: [`Level::stage`] and then [`Stage::game`].
    pub fn game(&self, moveset: Moveset) -> Result<Game, Error> {
        self.stage(&moveset)?.game(moveset)
    }

    /// The level for the pixel mover, or for the swept one.
    pub fn stage_for(&self, pixel_mover: bool) -> Stage {
        match (self.plan.planar, pixel_mover) {
            (false, _) => self.build(1.0, 4.0),
            (true, true) => self.build(1.0 / self.plan.pixel_scale, 4.0),
            (true, false) => {
                self.build(self.plan.pixels_per_metre.unwrap_or(self.plan.tile.into()), 0.5)
            }
        }
    }

    fn build(&self, per_engine_unit: f64, drop: f32) -> Stage {
        let units = Units { planar: self.plan.planar, per_engine_unit };
        let file = || Source { file: self.name.as_str().into(), line: None };
        Stage::new(&self.plan, self.spawn.as_ref().ok_or_else(file), units, drop)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/levels.md")]
struct Manual;
