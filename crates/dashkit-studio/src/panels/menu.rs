//! The top bar: presets, levels, movesets and what the view shows.

use dashkit_formats::level::COURSES;
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{self, Align, Button, ComboBox, Layout, PopupCloseBehavior, RichText, Ui};

use super::dialogs::Dialogs;
use crate::launch::Launch;
use crate::project::{Label, Project, Subject, Tape, short_name};
use crate::theme;
use crate::view::Viewport;

pub fn show(ui: &mut Ui, project: &mut Project, viewport: &mut Viewport, dialogs: &mut Dialogs) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Help").clicked() {
                dialogs.show_help();
            }
            let stays_open =
                MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            MenuButton::new("Show").config(stays_open).ui(ui, |ui| layers(ui, viewport));
            let help = "A level, a moveset or a script. Dropping files works too.";
            if ui.button("Open…").on_hover_text(help).clicked() {
                dialogs.ask_to_open();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new("dashkit").size(20.0).color(theme::ORANGE));
                ui.add_space(6.0);
                presets(ui, project);
                ui.separator();
                movesets(ui, project);
                levels(ui, project);
            });
        });
    });
}

fn presets(ui: &mut Ui, project: &mut Project) {
    for draft in 0..dashkit::moveset::PRESETS.len() {
        let (home, preset) = (project.home_of(draft), &project.drafts[draft]);
        let is_chosen = project.setup().draft == draft && project.setup().level == home.level;
        let button = ui.add(Button::selectable(is_chosen, short_name(&preset.name)));
        if button.on_hover_text(&preset.current.moveset.settings().description).clicked() {
            project.attempt(Subject::Request, |project| {
                project.begin(home, Tape::blank(), Label::default())
            });
        }
    }
}

/// A menu that takes at most `share` of what is left of the bar.
fn chooser(ui: &mut Ui, name: &str, current: &str, share: f32, items: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width() * share);
        let combo = ComboBox::from_id_salt(name).selected_text(format!("{name}: {current}"));
        combo.width(0.0).height(500.0).truncate().show_ui(ui, items).response.accessible_name(name);
    });
}

fn levels(ui: &mut Ui, project: &mut Project) {
    let current = project.setup().level.clone();
    chooser(
        ui,
        "Level",
        &short_name(&current),
        if project.level().rooms().len() > 1 { 0.55 } else { 1.0 },
        |ui| {
            for (place, level) in project.levels.clone().into_iter().enumerate() {
                let name = short_name(&level) + if place < COURSES.len() { " course" } else { "" };
                if ui.selectable_label(level == current, name).clicked() {
                    let launch = Launch { files: vec![level], ..Launch::default() };
                    project.attempt(Subject::Request, |project| project.open(launch));
                }
            }
        },
    );
    let rooms = project.level().rooms();
    let Some(room) =
        project.player.now().state.room().and_then(|room| rooms.get(usize::from(room)))
    else {
        return;
    };
    if rooms.len() > 1 && !room.name.is_empty() {
        let (current, mut chosen) = (&room.name, None);
        chooser(ui, "Room", current, 1.0, |ui| {
            for room in rooms.iter().filter(|room| !room.name.is_empty()) {
                if ui.selectable_label(room.name == *current, &room.name).clicked() {
                    chosen = Some(room.name.clone());
                }
            }
        });
        if chosen.is_some() {
            project.attempt(Subject::Request, |project| {
                project.choose_options(|options| (options.room, options.spawn) = (chosen, None))
            });
        }
    }
}

fn movesets(ui: &mut Ui, project: &mut Project) {
    chooser(ui, "Moveset", &short_name(&project.draft().name), 0.48, |ui| {
        for place in 0..project.drafts.len() {
            let draft = &project.drafts[place];
            let kind = if draft.origin.is_none() { " preset" } else { "" };
            let name =
                short_name(&draft.name) + kind + if draft.is_unsaved() { " (tuned)" } else { "" };
            if ui.selectable_label(place == project.setup().draft, name).clicked() {
                project.attempt(Subject::Request, |project| project.choose_moveset(place));
            }
        }
    });
}

fn layers(ui: &mut Ui, viewport: &mut Viewport) {
    let layers = &mut viewport.layers;
    for (is_shown, name, help) in [
        (&mut layers.trail, "Trail", "The path, in the colour of the active ability"),
        (&mut layers.controls, "Controls", "The keys, lit as they are held"),
        (
            &mut layers.hitboxes,
            "Hitboxes",
            "The body, the part that gets hurt, and each object's box",
        ),
        (
            &mut layers.contacts,
            "Contacts",
            "Surfaces met in this tick: floors green, walls yellow, ceilings pink",
        ),
        (
            &mut layers.probes,
            "Probes",
            "Each test of the level in this tick: red if it was blocked",
        ),
        (&mut layers.timers, "Timers", "Position, velocity, and the ticks left on each rule"),
    ] {
        ui.checkbox(is_shown, name).on_hover_text(help);
    }
    ui.separator();
    if ui.add(egui::Checkbox::new(&mut { viewport.rig.overview }, "Whole level (M)")).changed() {
        viewport.rig.toggle_overview();
    }
}
