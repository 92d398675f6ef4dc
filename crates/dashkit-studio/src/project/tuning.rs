//! Changing the moveset under a run.

use dashkit::Error;
use serde_json::Value;

use super::Project;
use super::draft::Revision;

impl Project {
    /// Sets one key and replays the run. Until [`Project::end_gesture`], more changes to the same
    /// key are the same step to undo, and are compared with the same ghost.
    pub fn tune(&mut self, path: &[String], value: &Value) -> Result<(), Error> {
        let revision = self.draft().with(path, value)?;
        if self.gesture.as_deref() == Some(path) {
            self.redo(self.setup.clone(), revision.moveset.clone(), None)?;
            self.drafts[self.setup.draft].current = revision;
        } else {
            self.revise(revision)?;
            self.gesture = Some(path.into());
        }
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn revise(&mut self, revision: Revision) -> Result<(), Error> {
        self.try_on(&revision)?;
        self.drafts[self.setup.draft].push(revision);
        Ok(())
    }

    fn try_on(&mut self, revision: &Revision) -> Result<(), Error> {
        self.redo_with_ghost(self.setup.clone(), revision.moveset.clone())
    }

    /// Undoes a change of tuning, or with `forward` makes it again.
    pub fn undo(&mut self, forward: bool) -> Result<(), Error> {
        let source = if forward { &self.draft().redo } else { &self.draft().undo };
        let Some(revision) = source.last().cloned() else { return Ok(()) };
        self.try_on(&revision)?;
        let draft = &mut self.drafts[self.setup.draft];
        let (from, to) = if forward {
            (&mut draft.redo, &mut draft.undo)
        } else {
            (&mut draft.undo, &mut draft.redo)
        };
        from.pop();
        to.push(std::mem::replace(&mut draft.current, revision));
        Ok(())
    }

    /// Goes back to the moveset as it was opened or last saved, as a step that can be undone.
    pub fn revert(&mut self) -> Result<(), Error> {
        self.revise(self.draft().saved.clone())
    }
}
