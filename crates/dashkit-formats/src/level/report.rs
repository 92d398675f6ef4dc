//! What was made of a level's files.

use std::collections::BTreeMap;

use serde::Serialize;

/// What was understood and what was passed over.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// What plays a part, with the kind that it was taken for.
    pub understood: Vec<Finding>,
    /// What plays no part, with the reason.
    pub passed_over: Vec<Finding>,
    /// Assumptions and omissions that could change a result. Show these whenever the level is used.
    pub warnings: Vec<String>,
}

/// Things of one sort in a level's files.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// What they are called in the file.
    pub what: String,
    /// How many cells, objects or meshes there are.
    pub count: u64,
    /// The kind that they were taken for, or why they were not.
    pub meaning: String,
}

/// A [`Report`] in the making.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    understood: Tally,
    passed_over: Tally,
    warnings: Vec<String>,
}

type Tally = BTreeMap<(String, String), u64>;

impl Notes {
    pub fn understood(&mut self, what: &str, meaning: &str, count: u64) {
        *self.understood.entry((meaning.into(), what.into())).or_default() += count;
    }

    pub fn passed_over(&mut self, what: &str, reason: &str, count: u64) {
        *self.passed_over.entry((reason.into(), what.into())).or_default() += count;
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    pub fn report(&self) -> Report {
        let list = |tally: &Tally| {
            let found = tally.iter().filter(|(_, count)| **count > 0);
            let finding = |((meaning, what), count): (&(String, String), &u64)| Finding {
                what: what.clone(),
                count: *count,
                meaning: meaning.clone(),
            };
            found.map(finding).collect()
        };
        let warnings = self.warnings.clone();
        Report {
            understood: list(&self.understood),
            passed_over: list(&self.passed_over),
            warnings,
        }
    }
}

/// The first few of `names`, for a message.
pub(super) fn some_of<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown = names.by_ref().take(SHOWN).map(|name| format!("`{}`", name.as_ref()));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
