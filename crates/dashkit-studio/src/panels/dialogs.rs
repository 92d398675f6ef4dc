//! Questions that must be answered before going on, and the help.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Button, Context, Grid, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use crate::host::{IS_WEB, Store};
use crate::project::{Document, Project, Subject, short_name};
use crate::theme;

enum Question {
    Open { path: String },
    SaveAs { document: Document, path: String },
    Replace { document: Document, path: PathBuf },
    Help,
}

#[derive(Default)]
pub struct Dialogs {
    question: Option<Question>,
    /// The window was asked to close while something was unsaved.
    is_quitting: bool,
    may_quit: bool,
}

const KEYS: [(&str, &str); 14] = [
    ("Arrows or WASD", "Move and aim. The strip in the view has this moveset's buttons."),
    ("Drag, wheel", "Pan or look around, and zoom"),
    ("Right mouse", "Bash or dash toward the pointer"),
    ("R", "Start a new run"),
    ("Q, held", "Rewind"),
    ("P", "Replay or pause"),
    (", and .", "A frame back or on"),
    ("Enter", "Take over from this frame"),
    ("M", "The whole level, or the character"),
    ("Click the goal", "Solve the level"),
    ("Double-click", "Solve to that point"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo and redo tuning"),
    ("Ctrl+S", "Save the moveset if it is tuned, or else the run"),
    ("Ctrl+O, or drop files", "Open a level, a moveset or a script"),
];

impl Dialogs {
    pub fn is_open(&self, project: &Project) -> bool {
        self.question.is_some() || self.is_quitting || project.has_conflict
    }

    pub fn ask_to_open(&mut self) {
        self.question = Some(Question::Open { path: String::new() });
    }

    pub fn show_help(&mut self) {
        self.question = Some(Question::Help);
    }

    /// For a layout that runs from right to left.
    pub fn save_buttons(
        &mut self,
        ui: &mut Ui,
        project: &mut Project,
        document: Document,
        name: &str,
        is_unsaved: bool,
    ) {
        if project.path_of(document).is_some()
            && ui.button("as…").on_hover_text("Save under another name").clicked()
        {
            self.ask_where(project, document);
        }
        if ui.add(Button::new(name).selected(is_unsaved)).clicked() {
            self.save(project, document);
        }
    }

    /// Saves to the document's own file, or else asks where.
    pub fn save(&mut self, project: &mut Project, document: Document) {
        match project.path_of(document).map(Path::to_owned) {
            Some(path) => self.save_to(project, document, path),
            None => self.ask_where(project, document),
        }
    }

    fn ask_where(&mut self, project: &Project, document: Document) {
        let path = project.suggested_path(document).display().to_string();
        self.question = Some(Question::SaveAs { document, path });
    }

    fn save_to(&mut self, project: &mut Project, document: Document, path: PathBuf) {
        if project.would_overwrite(document, &path) {
            self.question = Some(Question::Replace { document, path });
        } else {
            project.attempt(Subject::Request, |project| project.save(document, &path));
        }
    }

    /// `has_stray_edit` is whether the script's editor holds text that is not part of the run.
    pub fn show(&mut self, ctx: &Context, project: &mut Project, has_stray_edit: bool) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if is_closing && !self.may_quit && (has_stray_edit || !project.unsaved().is_empty()) {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            self.is_quitting = true;
        }
        if !self.is_open(project) {
            return;
        }
        if project.player.is_running() {
            project.player.wait();
        }
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
        let modal = Modal::new(egui::Id::unique("question")).frame(frame).show(ctx, |ui| {
            ui.set_width(480.0);
            match self.question.take() {
                Some(question) => self.ask(ui, project, question),
                None if project.has_conflict => conflict(ui, project),
                None => self.quit(ui, project, has_stray_edit),
            }
        });
        if modal.should_close() && self.question.take().is_none() {
            self.is_quitting = false;
        }
    }

    /// Shows a question, and puts it back unless it was answered.
    fn ask(&mut self, ui: &mut Ui, project: &mut Project, mut question: Question) {
        match &mut question {
            Question::Open { .. } if IS_WEB => {
                ui.heading("Open");
                ui.label("Drop a level, a moveset or a .tas script on this page, with any files that it refers to.");
                if ui.button("Close").clicked() {
                    return;
                }
            }
            Question::Open { path } => {
                ui.heading("Open a level, a moveset or a script");
                match choose_path(ui, path, "Open", None) {
                    Some(Some(path)) => return project.open_files(vec![path]),
                    Some(None) => return,
                    None => {}
                }
            }
            Question::SaveAs { document, path } => {
                let is_moveset = matches!(document, Document::Moveset(_));
                ui.heading(if is_moveset {
                    "Save the moveset"
                } else {
                    "Save the run as a script"
                });
                let name = PathBuf::from(&path);
                match choose_path(ui, path, "Save", Some(&name)) {
                    Some(Some(mut path)) => {
                        if path.extension().is_none() {
                            path.set_extension(if is_moveset { "toml" } else { "tas" });
                        }
                        return self.save_to(project, *document, path);
                    }
                    Some(None) => return,
                    None => {}
                }
            }
            Question::Replace { document, path } => {
                ui.heading(format!("Replace {}?", short_name(path)));
                ui.label(
                    "This file holds something else, or was changed since the studio read it.",
                );
                match buttons(ui, ["Replace", "Choose another name"]) {
                    Some(0) => {
                        return project
                            .attempt(Subject::Request, |project| project.save(*document, path));
                    }
                    Some(_) => return self.ask_where(project, *document),
                    None => {}
                }
            }
            Question::Help => {
                ui.heading("Keys");
                Grid::new("keys").spacing([16.0, 2.0]).show(ui, |ui| {
                    for (keys, action) in KEYS {
                        ui.label(RichText::new(keys).color(theme::ORANGE));
                        ui.label(action);
                        ui.end_row();
                    }
                });
                ui.weak("A gamepad plays as soon as it is plugged in.");
                if ui.button("Close").clicked() {
                    return;
                }
            }
        }
        self.question = Some(question);
    }

    fn quit(&mut self, ui: &mut Ui, project: &mut Project, has_stray_edit: bool) {
        let unsaved = project.unsaved();
        let is_all_saved = unsaved.is_empty() && !has_stray_edit;
        ui.heading("Save before quitting?");
        if has_stray_edit {
            ui.label("The text under Inputs has a fault, and cannot be saved until it is mended.");
        }
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for document in unsaved {
                ui.horizontal(|ui| {
                    if ui.button("Save…").clicked() {
                        self.save(project, document);
                    }
                    ui.label(project.describe(document));
                });
            }
        });
        let answer = buttons(ui, ["Quit without saving", "Cancel"]);
        self.is_quitting = answer.is_none();
        if answer == Some(0) || is_all_saved {
            self.may_quit = true;
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

fn conflict(ui: &mut Ui, project: &mut Project) {
    ui.heading(format!("{} was changed outside", short_name(&project.draft().name)));
    ui.label("You have tuning here that is not saved.");
    let Some(answer) = buttons(ui, ["Load the file", "Keep my tuning"]) else { return };
    project.has_conflict = false;
    if answer == 0 {
        project.attempt(Subject::Moveset, |project| project.reload_moveset(true));
    }
}

/// The place of the button that was clicked.
fn buttons<const N: usize>(ui: &mut Ui, names: [&str; N]) -> Option<usize> {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        names.map(|name| ui.button(name).clicked()).iter().position(|clicked| *clicked)
    })
    .inner
}

/// The answer once there is one: a path, or none if the user cancelled.
fn choose_path(
    ui: &mut Ui,
    path: &mut String,
    verb: &str,
    save_as: Option<&Path>,
) -> Option<Option<PathBuf>> {
    let field = ui.add(TextEdit::singleline(path).hint_text("File").desired_width(f32::INFINITY));
    let field = field.accessible_name("File");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let answer = if IS_WEB {
        buttons(ui, [verb, "Cancel"])
    } else {
        if let Ok(folder) = std::env::current_dir() {
            ui.label(
                RichText::new(format!("A bare name is in {}", folder.display())).weak().small(),
            );
        }
        buttons(ui, [verb, "Cancel", "Browse…"])
    };
    match answer {
        Some(1) => Some(None),
        Some(2) => Store::browse(save_as).map(Some),
        _ if answer.is_none() && !is_entered => None,
        _ => Some(path.trim().trim_matches('"'))
            .filter(|path| !path.is_empty())
            .map(|path| Some(path.into())),
    }
}
