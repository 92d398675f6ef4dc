//! The run as a script, to read and to edit.

use dashkit::Error;
use eframe::egui::{self, RichText, ScrollArea, TextEdit, Ui};

use crate::project::{Mode, Project, Tape};
use crate::theme;

/// Laying out more text than this on each frame would make play stutter.
const MOST_LIVE_BYTES: usize = 20_000;

#[derive(Default)]
pub struct Inputs {
    text: String,
    /// The tape's version and length when the text was last the same as it.
    source: Option<(u64, usize)>,
    /// Why the text is not in use. Until it is mended or discarded, nothing replaces it.
    fault: Option<Error>,
}

fn version(project: &Project) -> Option<(u64, usize)> {
    Some((project.tape_version, project.player.tape().inputs().len()))
}

impl Inputs {
    /// Whether something was typed that is not part of the run.
    pub fn has_stray_edit(&self) -> bool {
        self.fault.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, project: &mut Project) {
        let help = "Each line is a number of frames and what is held: L R U D, J jump, X dash, \
                    Z crouch dash or slide, G grab, B bash, E launch. The run follows as you type.";
        ui.label(RichText::new(help).weak().small());
        ui.horizontal(|ui| {
            let hash = project.player.run().game_at(project.player.tape(), usize::MAX).hash();
            ui.label(RichText::new(format!("hash {hash:016x}")).monospace()).on_hover_text(
                "Of the last frame. `dashkit run --json` gives the same for the saved run.",
            );
            if ui
                .button("Copy command")
                .on_hover_ui(|ui| _ = ui.monospace(project.command()))
                .clicked()
            {
                ui.ctx().copy_text(project.command());
            }
        });
        ui.vertical(|ui| self.messages(ui, project));

        let is_live = project.player.mode == Mode::Live;
        if self.fault.is_none() && self.source != version(project) {
            if is_live && self.text.len() > MOST_LIVE_BYTES {
                ui.label("This run is long. Pause to see its text.");
                return;
            }
            (self.text, self.source) = (project.player.tape().text(), version(project));
        }
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(is_live).show(ui, |ui| {
            let editor = TextEdit::multiline(&mut self.text)
                .code_editor()
                .hint_text("  30,R\n  12,R,J\n  15,R,X");
            let output = editor.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
            egui::Response::clone(&output.response).accessible_name("Script");
            if output.response.changed() {
                self.fault = project.edit_script(&self.text).err();
                self.source = version(project);
            }
            // The playhead goes to the end of the line that is typed in or clicked.
            if (output.response.changed() || output.response.clicked())
                && self.fault.is_none()
                && let Some(cursor) = output.cursor_range
            {
                let breaks = self
                    .text
                    .chars()
                    .take(cursor.primary.index.into())
                    .filter(|c| *c == '\n')
                    .count();
                let head: String = self.text.split_inclusive('\n').take(breaks + 1).collect();
                let played =
                    Tape::parse(&project.store.files(), project.player.tape().name(), &head);
                project
                    .player
                    .seek(played.map_or(project.player.frame(), |tape| tape.inputs().len()));
            }
        });
    }

    fn messages(&mut self, ui: &mut Ui, project: &Project) {
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::RED, fault.to_string());
            if ui.button("Discard this edit").clicked() {
                (self.fault, self.source) = (None, None);
            }
        }
        let strays = project.player.tape().script().warnings().map(Error::to_string);
        for warning in strays.chain(project.player.run().caveats.iter().cloned()).take(3) {
            ui.label(RichText::new(warning).color(theme::YELLOW).small());
        }
    }
}
