//! The tuning panel, made from the moveset's schema.

use dashkit::Moveset;
use dashkit::moveset::PRESETS;
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{
    self, Align, Button, DragValue, Layout, RichText, ScrollArea, Slider, TextEdit, Ui,
};
use serde_json::{Value, json};

use super::dialogs::Dialogs;
use super::fields::{choices, one_of, several, switch};
use crate::project::{Document, Project, Subject};
use crate::theme;

/// Keys that say when an ability starts. They come after those that say what it does.
const GATE: [&str; 10] = [
    "charges",
    "cooldown",
    "refill_on",
    "refill_delay",
    "button",
    "trigger",
    "window",
    "tap_time",
    "priority",
    "chain",
];
/// What a designer reaches for first, after the abilities.
const FIRST: [&str; 3] = ["run", "jump", "fall"];

#[derive(Default)]
pub struct Tuning {
    filter: String,
    /// With the fingerprint of the moveset that it is for.
    schema: Option<(u64, Value)>,
}

type Change = (Vec<String>, Value);

/// One table of the moveset.
#[derive(Clone)]
struct Section<'a> {
    path: Vec<String>,
    /// What its keys' names begin with, if it is a table within an ability's.
    prefix: String,
    schema: &'a Value,
    values: &'a Value,
    /// As it was opened or last saved.
    saved: &'a Value,
    length: &'static str,
}

impl Tuning {
    pub fn show(&mut self, ui: &mut Ui, project: &mut Project, dialogs: &mut Dialogs) {
        toolbar(ui, project, dialogs);
        let (moveset, saved) = (project.moveset().clone(), project.draft().saved.moveset.clone());
        let mut change = None;
        ui.horizontal(|ui| {
            change = borrowing(ui, project);
            let filter = TextEdit::singleline(&mut self.filter)
                .hint_text("Find a setting")
                .desired_width(f32::INFINITY);
            ui.add(filter).accessible_name("Find a setting");
        });
        ui.separator();
        self.schema.take_if(|(fingerprint, _)| *fingerprint != moveset.fingerprint());
        let (_, schema) =
            self.schema.get_or_insert_with(|| (moveset.fingerprint(), moveset.schema()));
        let filter = self.filter.trim().to_lowercase();
        ScrollArea::vertical().auto_shrink(false).id_salt(&project.draft().name).show(ui, |ui| {
            for section in sections(&moveset, &saved, schema) {
                ui.push_id(&section.path, |ui| section.show(ui, &filter, &mut change));
            }
        });
        if let Some((path, value)) = change {
            project.attempt(Subject::Request, |project| project.tune(&path, &value));
        }
        if !ui.input(|input| input.pointer.any_down()) {
            project.end_gesture();
        }
    }
}

fn toolbar(ui: &mut Ui, project: &mut Project, dialogs: &mut Dialogs) {
    ui.label(RichText::new(&project.moveset().settings().description).weak().small());
    ui.horizontal(|ui| {
        let document = Document::Moveset(project.setup().draft);
        let draft = project.draft();
        let (can_undo, can_redo, is_unsaved) =
            (!draft.undo.is_empty(), !draft.redo.is_empty(), draft.is_unsaved());
        for (name, is_possible, forward) in [("Undo", can_undo, false), ("Redo", can_redo, true)] {
            if ui.add_enabled(is_possible, Button::new(name)).clicked() {
                project.attempt(Subject::Request, |project| project.undo(forward));
            }
        }
        let revert = ui.add_enabled(is_unsaved, Button::new("Revert"));
        if revert.on_hover_text("Back to the moveset as it was opened or saved").clicked() {
            project.attempt(Subject::Request, Project::revert);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            dialogs.save_buttons(ui, project, document, "Save moveset", is_unsaved);
        });
    });
}

/// A menu of the presets' abilities that this moveset lacks.
fn borrowing(ui: &mut Ui, project: &Project) -> Option<Change> {
    let mut change = None;
    ui.menu_button("Add ability", |ui| {
        let own = &project.moveset().values()["abilities"];
        let mut offered = Vec::new();
        for ((preset, _), draft) in PRESETS.iter().zip(&project.drafts) {
            for (name, table) in
                draft.saved.moveset.values()["abilities"].as_object().into_iter().flatten()
            {
                if own[name] == *table || offered.contains(&table) {
                    continue;
                }
                offered.push(table);
                let instead = if own.get(name).is_some() { ", in place of this one" } else { "" };
                if ui.button(format!("{} from {preset}{instead}", theme::words(name))).clicked() {
                    change = Some((
                        vec!["abilities".into(), name.clone(), "from".into()],
                        json!(preset),
                    ));
                }
            }
        }
    });
    change
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn sections<'a>(moveset: &'a Moveset, saved: &'a Moveset, schema: &'a Value) -> Vec<Section<'a>> {
    let section = |path: Vec<String>, schema| {
        let within = |root: &'a Value| path.iter().fold(root, |table, key| &table[key]);
        let (values, saved) = (within(moveset.values()), within(saved.values()));
        Section {
            path,
            prefix: String::new(),
            schema,
            values,
            saved,
            length: theme::length_unit(moveset),
        }
    };
    let abilities = properties(&schema["properties"]["abilities"]);
    let abilities =
        abilities.map(|(name, schema)| section(vec!["abilities".into(), name.clone()], schema));
    let tables = properties(schema).filter(|(name, _)| *name != "abilities");
    let mut all: Vec<Section> =
        abilities.chain(tables.map(|(name, schema)| section(vec![name.clone()], schema))).collect();
    all.retain(|section| section.values.is_object());
    all.sort_by_key(|section| match section.path.as_slice() {
        [name] => 2 + FIRST.iter().position(|first| first == name).unwrap_or(FIRST.len()),
        path => usize::from(path[1] != "dash"),
    });
    all
}

impl<'a> Section<'a> {
    fn name(&self) -> String {
        theme::words(&self.path[usize::from(self.path[0] == "abilities")])
    }

    fn label(&self, key: &str) -> String {
        theme::words(&format!("{}{key}", self.prefix))
    }

    fn at(&self, key: &str, value: Value) -> Option<Change> {
        Some((self.path.iter().cloned().chain([key.into()]).collect(), value))
    }

    /// Each key with its table and its schema, those of inner tables among them.
    fn keys(&self) -> Vec<(Self, &'a str, &'a Value)> {
        let mut keys = Vec::new();
        for (key, schema) in properties(self.schema) {
            if self.values[key].is_object() {
                let mut inner = Self { schema, prefix: self.label(key) + " ", ..self.clone() };
                (inner.values, inner.saved) = (&self.values[key], &self.saved[key]);
                inner.path.push(key.clone());
                keys.extend(inner.keys());
            } else if schema["type"] != "object" && key != "kind" && key != "locked" {
                keys.push((self.clone(), key.as_str(), schema));
            }
        }
        keys.sort_by_key(|(_, key, _)| GATE.iter().position(|gate| gate == key));
        keys
    }

    fn show(&self, ui: &mut Ui, filter: &str, change: &mut Option<Change>) {
        let name = self.name();
        let found = || {
            self.keys().into_iter().filter(|(table, key, _)| {
                let full = format!("{name} {}", table.label(key));
                filter.split([' ', '.', '_']).all(|word| full.contains(word))
            })
        };
        if !filter.is_empty() && found().next().is_none() {
            return;
        }
        // Each search has its own folds, which start open.
        let id = ui.scope_id().with(filter);
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            id,
            name == "dash" || !filter.is_empty(),
        );
        ui.horizontal(|ui| {
            let colour = if self.values == self.saved { theme::BRIGHT } else { theme::YELLOW };
            let arrow = if state.is_open() { "▾" } else { "▸" };
            let header =
                Button::new(RichText::new(format!("{arrow} {name}")).size(15.0).color(colour))
                    .frame(false);
            if ui.add(header).on_hover_text(help(self.schema)).clicked() {
                state.toggle(ui);
            }
            if self.schema["properties"].get("locked").is_some() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(10.0);
                    let is_on = self.values["locked"] != true;
                    if switch(ui, is_on, &format!("Use {name}")).clicked() {
                        *change = self.at("locked", is_on.into());
                    }
                });
            }
        });
        state.show_body_unindented(ui, |ui| {
            for (table, key, schema) in found() {
                if let Some(value) =
                    ui.push_id(table.label(key), |ui| table.row(ui, key, schema)).inner
                {
                    *change = table.at(key, value);
                }
            }
            ui.add_space(4.0);
        });
    }

    /// One setting. Returns its new value, if the user changed it.
    fn row(&self, ui: &mut Ui, key: &str, schema: &Value) -> Option<Value> {
        let [value, saved] =
            [self.values, self.saved].map(|table| table.get(key).unwrap_or(&schema["default"]));
        let is_same = value == saved || value.is_number() && value.as_f64() == saved.as_f64();
        let colour = match self.values.get(key) {
            _ if !is_same && !self.saved.is_null() => theme::YELLOW,
            Some(_) => theme::TEXT,
            None => theme::QUIET,
        };
        let row = ui.horizontal(|ui| {
            ui.add_space(14.0);
            let size = egui::vec2(ui.available_width() * 0.4, ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                let label =
                    egui::Label::new(RichText::new(self.label(key)).color(colour)).truncate();
                ui.add(label.show_tooltip_when_elided(false)).on_hover_ui(|ui| {
                    ui.label(help(schema));
                    let was = if is_same || saved.is_null() {
                        String::new()
                    } else {
                        format!(", was {saved}")
                    };
                    ui.label(
                        RichText::new(format!("{}.{key}{was}", self.path.join(".")))
                            .monospace()
                            .weak(),
                    );
                });
            });
            let name = format!("{} {}", self.name(), self.label(key));
            match schema["type"].as_str() {
                Some("number" | "integer") => self.number(ui, &name, schema, value, saved),
                Some("boolean") => {
                    switch(ui, *value == true, &name).clicked().then(|| (*value != true).into())
                }
                Some("array") => several(ui, &name, &choices(&schema["items"]), value),
                _ => one_of(ui, &name, &choices(schema), value),
            }
        });
        row.inner
    }

    fn number(
        &self,
        ui: &mut Ui,
        name: &str,
        schema: &Value,
        value: &Value,
        saved: &Value,
    ) -> Option<Value> {
        let is_whole = schema["type"] == "integer";
        let (low, high) = (
            schema["minimum"].as_f64().unwrap_or(f64::MIN),
            schema["maximum"].as_f64().unwrap_or(f64::MAX),
        );
        let unit = schema["unit"].as_str().unwrap_or_default().replace("length", self.length);
        let old = value.as_f64().unwrap_or(low.max(0.0));
        // The schema's range is all that is possible. The slider covers what is likely, and
        // keeps that range while it is dragged.
        let usual = match (saved.as_f64().filter(|saved| *saved != 0.0), unit.as_str()) {
            (Some(saved), _) => saved.abs(),
            (None, "px/s" | "px/s²" | "°/s" | "°") => 100.0,
            (None, "px" | "m/s" | "m/s²") => 8.0,
            (None, _) if is_whole => 2.0,
            (None, _) => 0.4,
        };
        let mut new = old;
        ui.spacing_mut().slider_width = (ui.available_width() - 102.0).max(30.0);
        let range =
            low.max(-usual * 2.5)..=high.min((usual * 2.5).max(if is_whole { 4.0 } else { 0.0 }));
        let slider =
            Slider::new(&mut new, range).show_value(false).clamping(egui::SliderClamping::Never);
        let slider = ui.add(slider).on_hover_text(help(schema)).accessible_name(name);
        let digits = if is_whole { 0 } else { (2 - usual.log10().floor() as i32).clamp(0, 6) };
        if slider.changed() {
            new = (new * 10_f64.powi(digits)).round() / 10_f64.powi(digits);
        }
        let shown = |number: f64, _| {
            if value.is_null() && number == old {
                "not set".into()
            } else {
                format!("{}", number as f32)
            }
        };
        let field = DragValue::new(&mut new)
            .speed(usual * 0.01)
            .max_decimals(digits as usize)
            .custom_formatter(shown);
        let field = field
            .suffix(if value.is_null() { String::new() } else { format!(" {unit}") })
            .update_while_editing(false);
        let field =
            ui.add_sized([86.0, ui.spacing().interact_size.y], field).on_hover_text(help(schema));
        let field = field.accessible_name(format!("{name} value"));
        let new = new.clamp(low, high);
        let is_changed =
            (slider.changed() || field.changed()) && new as f32 != old as f32 && new.is_finite();
        is_changed.then(|| {
            if is_whole || new.fract() == 0.0 { json!(new.round() as i64) } else { json!(new) }
        })
    }
}

fn help(schema: &Value) -> &str {
    schema["description"].as_str().unwrap_or("No description.")
}
