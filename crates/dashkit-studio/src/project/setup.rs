//! Which level is played, from where to where, and with which moveset.

use std::path::PathBuf;

use dashkit::{Error, MoverKind, Moveset, Scene, Vec3};
use dashkit_formats::level::{Level, Options, Stage};
use dashkit_formats::play;
use dashkit_formats::script::Start;

use super::tape::Tape;
use crate::host::{Store, Watch};

#[derive(Clone, PartialEq)]
pub struct Setup {
    /// A course's name, or a file.
    pub level: PathBuf,
    pub options: Options,
    /// The moveset's place among the drafts.
    pub draft: usize,
}

impl Setup {
    pub fn new(level: impl Into<PathBuf>, draft: usize) -> Self {
        Self { level: level.into(), options: Options::default(), draft }
    }
}

/// A level as it was read and built for one kind of mover.
pub(super) struct Site {
    pub level: Level,
    pub stage: Stage,
    pub watch: Watch,
    /// What it was read for, until its files change.
    pub key: Option<(PathBuf, Options, MoverKind, Option<Start>)>,
}

impl Site {
    /// Reads a level. If it has no spawn, one is found and written into `setup`.
    pub fn open(
        store: &Store,
        setup: &mut Setup,
        moveset: &Moveset,
        tape: &Tape,
    ) -> Result<Self, Error> {
        let files = store.files();
        let level = play::open_level(&files, &setup.level, &setup.options, tape.script())?;
        let stage = level.stage(moveset)?;
        if stage.spawn.is_none()
            && let Some(spawn) = roomy_ground(&stage, moveset)
        {
            setup.options.spawn = Some(spawn);
            return Self::open(store, setup, moveset, tape);
        }
        let watch = Watch::new(store, files.requested());
        Ok(Self { level, stage, watch, key: Some(key(setup, moveset, tape)) })
    }

    pub fn serves(&self, setup: &Setup, moveset: &Moveset, tape: &Tape) -> bool {
        self.key == Some(key(setup, moveset, tape))
    }
}

fn key(
    setup: &Setup,
    moveset: &Moveset,
    tape: &Tape,
) -> (PathBuf, Options, MoverKind, Option<Start>) {
    (setup.level.clone(), setup.options.clone(), moveset.mover(), tape.script().start().cloned())
}

/// A point of the engine's as the options write it, to a hundredth.
pub(super) fn level_point(stage: &Stage, point: Vec3) -> Vec<f64> {
    let numbers = stage.units.to_level(point.as_dvec3().to_array());
    let count = if stage.layout.planar { 2 } else { 3 };
    numbers[..count].iter().map(|number| (number * 100.0).round() / 100.0 + 0.0).collect()
}

/// A place just above the largest level surface that has room for the body.
fn roomy_ground(stage: &Stage, moveset: &Moveset) -> Option<Vec<f64>> {
    let mut places: Vec<(f32, Vec3)> = Vec::new();
    for (_, collider) in stage.world.colliders() {
        if stage.layout.planar {
            let place = |[a, b]: [Vec3; 2]| ((b - a).x.abs(), a.midpoint(b).with_z(0.0));
            places.extend(collider.edges().into_iter().map(place));
        } else {
            let place = |[a, b, c]: [Vec3; 3]| ((b - a).cross(c - a).y, (a + b + c) / 3.0);
            places.extend(collider.triangles().into_iter().map(place));
        }
    }
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (scene, body) = (Scene::new(stage.layout.clone()), moveset.body());
    dashkit::with_mover(moveset, &*stage.world, &scene, |mover| {
        let mut raised = places.iter().map(|(_, place)| *place + Vec3::Y * body.radius);
        raised
            .find(|feet| mover.overlap(&body, *feet).is_none())
            .map(|feet| level_point(stage, feet))
    })
}
