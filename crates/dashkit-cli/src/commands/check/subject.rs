//! One level of a check file, loaded, with what is expected of it.

use std::path::Path;

use dashkit::{AbilityId, Error, Game};
use dashkit_formats::level::{self, Level, Stage};
use dashkit_formats::script::Script;
use dashkit_solve::{Options, Solver};

use super::file::{CheckFile, Entry, listed};
use crate::context::Context;
use crate::options::MovesetOptions;
use crate::output::count;
use crate::search::ability;

pub enum Expectation {
    Beatable,
    Unbeatable,
    Within(u32),
    Forgiving(u32),
    Needs(AbilityId),
    NoFasterThan(u32),
    Finishes(String, Script),
}

pub struct Subject {
    pub name: String,
    pub stage: Stage,
    /// With the abilities of `without` locked.
    pub game: Game,
    pub ticks: u64,
    pub expectations: Vec<Expectation>,
}

impl Subject {
    pub fn load(
        context: &Context,
        file: &CheckFile,
        entry: &Entry,
        moveset: &MovesetOptions,
    ) -> Result<Self, Error> {
        let blame = |error| file.blame(entry.file.span(), error);
        let Entry { room, spawn, goal, .. } = entry;
        let options = level::Options {
            room: room.clone(),
            spawn: spawn.clone(),
            goal: goal.clone(),
            ..Default::default()
        };
        let path = file.resolve_unless_name(entry.file.get_ref());
        let level = Level::read(&context.files, &path, &options).map_err(blame)?;
        let settings = [file.settings(entry), moveset.settings.clone()].concat();
        let moveset =
            MovesetOptions { moveset: moveset.moveset.clone().or(file.moveset(entry)), settings };
        let (stage, mut game) = moveset.start(context, &level).map_err(blame)?;
        let abilities = |key| {
            let known = |(name, span)| {
                ability(&game.moveset, name).map_err(|error| file.blame(span, error))
            };
            listed(key).map(known).collect::<Result<Vec<AbilityId>, Error>>()
        };
        let (without, needs) = (abilities(&entry.without)?, abilities(&entry.needs)?);
        without.into_iter().for_each(|id| game.state.set_locked(id, true));
        let forgiving = entry.forgiving.unwrap_or(0);
        Solver::new(&game, Options { forgiving, threads: 1, ..Options::default() })
            .map_err(blame)?;

        // A level that nothing beats would meet every negative expectation, so this one is implied.
        let mut expectations = vec![if entry.beatable == Some(false) {
            Expectation::Unbeatable
        } else {
            Expectation::Beatable
        }];
        expectations.extend(entry.within.map(Expectation::Within));
        expectations.extend(entry.forgiving.map(Expectation::Forgiving));
        expectations.extend(needs.into_iter().map(Expectation::Needs));
        expectations.extend(entry.no_faster_than.map(Expectation::NoFasterThan));
        for (name, span) in listed(&entry.scripts) {
            let script = Script::open(&context.files, file.resolve(name))
                .map_err(|error| file.blame(span, error))?;
            expectations.push(Expectation::Finishes(name.into(), script));
        }
        let name = entry.name.clone().unwrap_or_else(|| {
            let stem = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
            room.as_ref().map_or(stem.to_string(), |room| format!("{stem} {room}"))
        });
        Ok(Self { name, stage, game, ticks: file.ticks(entry)?, expectations })
    }

    /// An expectation in words.
    pub fn phrase(&self, expectation: &Expectation) -> String {
        let frames = |frames: &u32| count((*frames).into(), "frame");
        match expectation {
            Expectation::Beatable => "beatable".into(),
            Expectation::Unbeatable => "not beatable".into(),
            Expectation::Within(most) => format!("within {}", frames(most)),
            Expectation::Forgiving(slack) => format!("forgives {}", frames(slack)),
            Expectation::Needs(id) => format!("needs {}", self.game.moveset.name_of(*id)),
            Expectation::NoFasterThan(least) => format!("no faster than {}", frames(least)),
            Expectation::Finishes(name, _) => format!("{name} finishes"),
        }
    }
}
