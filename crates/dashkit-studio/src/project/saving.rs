//! Writing movesets and runs.

use std::path::{Path, PathBuf};

use dashkit::Error;
use dashkit_formats::files::same_file;
use dashkit_formats::script;

use super::{Draft, Origin, Project, Setup, short_name};
use crate::host::IS_WEB;

/// Something that can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Document {
    /// By its place among the drafts.
    Moveset(usize),
    /// The run under the playhead.
    Run,
    /// By its place on the shelf.
    Take(usize),
}

impl Project {
    /// All that quitting would lose, with the newest runs first.
    pub fn unsaved(&self) -> Vec<Document> {
        let drafts = (0..self.drafts.len()).filter(|at| self.drafts[*at].is_unsaved());
        let takes = (0..self.shelf.len()).rev().filter(|at| self.shelf[*at].label.is_unsaved);
        let run = self.label.is_unsaved.then_some(Document::Run);
        drafts.map(Document::Moveset).chain(run).chain(takes.map(Document::Take)).collect()
    }

    pub fn describe(&self, document: Document) -> String {
        let (title, setup, tape) = match document {
            Document::Moveset(at) => {
                return format!("Tuning of {}", short_name(&self.drafts[at].name));
            }
            Document::Run => ("This run", &self.setup, self.player.tape()),
            Document::Take(at) => {
                let take = &self.shelf[at];
                (take.label.title.as_str(), &take.setup, &take.tape)
            }
        };
        let step = self.drafts[setup.draft].current.moveset.real_step();
        let seconds = tape.inputs().len() as f32 * step;
        format!("{title} · {} · {seconds:.1} s", short_name(&setup.level))
    }

    fn origin_of(&self, document: Document) -> Option<&Origin> {
        match document {
            Document::Moveset(at) => self.drafts[at].origin.as_ref(),
            Document::Run => self.label.origin.as_ref(),
            Document::Take(at) => self.shelf[at].label.origin.as_ref(),
        }
    }

    pub fn path_of(&self, document: Document) -> Option<&Path> {
        Some(&self.origin_of(document)?.path)
    }

    /// Its own file, or else a name that no file has yet.
    pub fn suggested_path(&self, document: Document) -> PathBuf {
        let beside = |setup: &Setup| setup.level.with_extension("").display().to_string();
        let (stem, extension) = match document {
            Document::Moveset(at) => (format!("my-{}", short_name(&self.drafts[at].name)), "toml"),
            Document::Run => (beside(&self.setup), "tas"),
            Document::Take(at) => (beside(&self.shelf[at].setup), "tas"),
        };
        let files = self.store.files();
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let names = std::iter::once(stem.clone()).chain(numbered);
        let mut paths = names.map(|name| PathBuf::from(format!("{name}.{extension}")));
        let own = self.path_of(document).map(Path::to_owned);
        own.or_else(|| paths.find(|path| files.find(path).is_none())).unwrap_or_default()
    }

    /// Whether saving here would lose something that the studio did not read or write itself.
    pub fn would_overwrite(&self, document: Document, path: &Path) -> bool {
        let is_as_left = |origin: &Origin| {
            let text = self.store.files().read_text(path, script::MAX_BYTES);
            same_file(&origin.path, path) && text.is_ok_and(|text| text == origin.text)
        };
        !IS_WEB && path.exists() && !self.origin_of(document).is_some_and(is_as_left)
    }

    pub fn save(&mut self, document: Document, path: &Path) -> Result<(), Error> {
        let text = match document {
            Document::Moveset(at) => self.drafts[at].current.text.clone(),
            Document::Run => self.player.tape().text(),
            Document::Take(at) => self.shelf[at].tape.text(),
        };
        self.store.write(path, &text)?;
        self.notice = Some(format!("Saved {}", path.display()));
        let (label, tape) = match document {
            Document::Moveset(at) => {
                return self.note_saved_moveset(at, self.origin(path, text, []));
            }
            Document::Run => (&self.label, self.player.tape()),
            Document::Take(at) => (&self.shelf[at].label, &self.shelf[at].tape),
        };
        let includes = tape.script().paths().skip(1).map(Path::to_owned);
        let mut label = label.clone();
        label.origin = Some(self.origin(path, text, includes));
        (label.title, label.is_unsaved) = (short_name(path), false);
        match document {
            Document::Take(at) => self.shelf[at].label = label,
            _ => self.label = label,
        }
        Ok(())
    }

    fn note_saved_moveset(&mut self, mut at: usize, origin: Origin) -> Result<(), Error> {
        if self.drafts[at].origin.is_none() {
            // The changes move to a draft of their own, and the preset is itself again.
            let preset = Draft::of_preset(&self.registry, &short_name(&self.drafts[at].name))?;
            let tuned = std::mem::replace(&mut self.drafts[at], preset);
            let moved = self.drafts.len();
            self.drafts.push(tuned);
            let setups = self.shelf.iter_mut().map(|take| &mut take.setup).chain([&mut self.setup]);
            setups.filter(|setup| setup.draft == at).for_each(|setup| setup.draft = moved);
            at = moved;
        }
        let draft = &mut self.drafts[at];
        (draft.name, draft.saved) = (origin.path.clone(), draft.current.clone());
        draft.origin = Some(origin);
        self.errors.remove(&super::Subject::Moveset);
        Ok(())
    }

    /// The `dashkit` command that plays this run, once it and the tuning are saved.
    pub fn command(&self) -> String {
        let quoted = |text: &str| {
            let is_plain = text.chars().all(|c| c.is_alphanumeric() || "._-/,".contains(c));
            if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
        };
        let draft = self.draft();
        let moveset = match draft.is_unsaved() {
            true => self.suggested_path(Document::Moveset(self.setup.draft)),
            false => draft.name.clone(),
        };
        let [level, script, moveset] =
            [&self.setup.level, &self.suggested_path(Document::Run), &moveset]
                .map(|path| quoted(&path.to_string_lossy()));
        let mut command = format!("dashkit run {level} {script} -m {moveset}");
        let point =
            |numbers: &Vec<f64>| Vec::from_iter(numbers.iter().map(f64::to_string)).join(",");
        let options = &self.setup.options;
        for (name, value) in [
            ("room", options.room.clone()),
            ("spawn", options.spawn.as_ref().map(point)),
            ("goal", options.goal.as_ref().map(point)),
        ] {
            command.extend(value.map(|value| format!(" --{name} {}", quoted(&value))));
        }
        command
    }
}
