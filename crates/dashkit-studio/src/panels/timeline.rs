//! The transport: playing, stepping, taking over and the runs put aside.

use dashkit::Input;
use eframe::egui::{Align, Button, ComboBox, Layout, RichText, ScrollArea, Ui};

use super::dialogs::Dialogs;
use crate::project::{Document, Mode, Project, Subject};

/// What a transport button, or its key, does.
#[derive(Clone, Copy)]
pub enum Command {
    Restart,
    Back,
    /// Past the end of the run, the frame is recorded with this input.
    Forward(Input),
    PlayOrPause,
    TakeOver,
}

pub fn obey(project: &mut Project, command: Command) {
    let player = &mut project.player;
    match command {
        Command::Restart => project.attempt(Subject::Request, Project::restart),
        Command::Forward(held) => project.attempt(Subject::Request, |project| project.step(held)),
        Command::Back => player.seek(player.frame().saturating_sub(1)),
        Command::PlayOrPause if player.is_running() => player.seek(player.frame()),
        Command::PlayOrPause if player.run().frames() > 0 => player.replay(),
        Command::PlayOrPause | Command::TakeOver => player.wait(),
    }
}

pub fn show(ui: &mut Ui, project: &mut Project, dialogs: &mut Dialogs, held: Input) {
    let is_wide = ui.available_width() > 940.0;
    ui.horizontal(|ui| {
        let player = &project.player;
        let play = if player.is_running() { "Pause" } else { "Play" };
        let can_take_over = matches!(player.mode, Mode::Paused | Mode::Replay)
            && player.now().state.outcome().is_none();
        for (name, help, is_possible, command) in [
            (
                "Restart",
                "Start a new run (R). This one is kept under Runs.",
                true,
                Command::Restart,
            ),
            ("◀", "A frame back (,)", true, Command::Back),
            (play, "Replay the run, or pause (P)", true, Command::PlayOrPause),
            (
                "▶",
                "A frame on (.). At the end, it is recorded with the keys that you hold.",
                true,
                Command::Forward(held),
            ),
            (
                "Take over",
                "Play on from this frame (Enter). The rest is kept under Runs.",
                can_take_over,
                Command::TakeOver,
            ),
        ] {
            let width = if name == play { 58.0 } else { 0.0 };
            let button =
                ui.add_enabled(is_possible, Button::new(name).min_size([width, 0.0].into()));
            if button.on_hover_text(help).clicked() {
                obey(project, command);
            }
        }
        let player = &mut project.player;
        let speeds = ComboBox::from_id_salt("speed")
            .width(60.0)
            .selected_text(format!("{}× speed", player.speed))
            .show_ui(ui, |ui| {
                for speed in [0.1, 0.25, 0.5, 1.0, 2.0, 4.0] {
                    ui.selectable_value(&mut player.speed, speed, format!("{speed}×"));
                }
            });
        speeds.response.accessible_name("Speed");
        ui.label(
            RichText::new(format!("frame {} of {}", player.frame(), player.run().frames()))
                .monospace(),
        );

        if is_wide {
            runs(ui, project, dialogs);
        }
    });
    if !is_wide {
        ui.horizontal(|ui| runs(ui, project, dialogs));
    }
}

fn runs(ui: &mut Ui, project: &mut Project, dialogs: &mut Dialogs) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        dialogs.save_buttons(ui, project, Document::Run, "Save run", project.label.is_unsaved);
        shelf(ui, project);
        if let Some(course) =
            project.course().filter(|_| project.setup().options == Default::default())
            && ui.button("Watch demo").on_hover_text("A run that finishes this course").clicked()
        {
            project.attempt(Subject::Request, |project| project.show_route("Demo", course.script));
        }
        if project.ghost.is_some() && ui.button("Hide ghost").clicked() {
            project.ghost = None;
        }
        ui.add(eframe::egui::Label::new(RichText::new(&project.label.title).weak()).truncate());
    });
}

fn shelf(ui: &mut Ui, project: &mut Project) {
    ui.add_enabled_ui(!project.shelf.is_empty(), |ui| {
        let menu = ui.menu_button(format!("Runs ({})", project.shelf.len()), |ui| {
            ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                let mut places = (0..project.shelf.len()).rev();
                if let Some(chosen) =
                    places.find(|at| ui.button(project.describe(Document::Take(*at))).clicked())
                {
                    project.attempt(Subject::Request, |project| project.restore(chosen));
                }
            });
        });
        menu.response.on_hover_text("Earlier runs, from before a restart or a take-over");
    });
}
