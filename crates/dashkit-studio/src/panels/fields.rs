//! Widgets for the values of a moveset that are not numbers. Each gives the new value, if any.

use eframe::egui::{self, ComboBox, Response, TextEdit, Ui};
use serde_json::{Value, json};

use crate::theme;

/// The words that a schema allows, with the help of each.
pub fn choices(schema: &Value) -> Vec<(&str, Option<&str>)> {
    let list = |key: &str| schema[key].as_array().into_iter().flatten();
    let own = list("enum").chain(schema.get("const")).filter_map(Value::as_str);
    own.map(|word| (word, schema["description"].as_str()))
        .chain(list("oneOf").flat_map(choices))
        .collect()
}

fn choose(
    ui: &mut Ui,
    name: &str,
    shown: String,
    choices: &[(&str, Option<&str>)],
    is_chosen: impl Fn(&str) -> bool,
) -> Option<String> {
    let combo = ComboBox::from_id_salt("choice").width(ui.available_width() - 10.0).truncate();
    let shown = if shown.is_empty() { "not set".into() } else { theme::words(&shown) };
    let clicked = combo.selected_text(shown).show_ui(ui, |ui| {
        let mut clicked = None;
        for (word, help) in choices {
            let item = ui.selectable_label(is_chosen(word), theme::words(word));
            if help.iter().fold(item, |item, help| item.on_hover_text(*help)).clicked() {
                clicked = Some((*word).to_owned());
            }
        }
        clicked
    });
    clicked.response.accessible_name(name);
    clicked.inner.flatten()
}

pub fn one_of(
    ui: &mut Ui,
    name: &str,
    choices: &[(&str, Option<&str>)],
    value: &Value,
) -> Option<Value> {
    if choices.is_empty() {
        return as_written(ui, name, value);
    }
    choose(ui, name, value.as_str().unwrap_or_default().into(), choices, |word| value == word)
        .map(Value::from)
}

pub fn several(
    ui: &mut Ui,
    name: &str,
    choices: &[(&str, Option<&str>)],
    value: &Value,
) -> Option<Value> {
    if choices.is_empty() {
        return as_written(ui, name, value);
    }
    let mut words: Vec<&str> =
        value.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let clicked = choose(ui, name, words.join(", "), choices, |word| words.contains(&word))?;
    match words.iter().position(|word| *word == clicked) {
        Some(place) => _ = words.remove(place),
        None => words.push(&clicked),
    }
    Some(json!(words))
}

/// A value that has no widget of its own, such as a list of names. It is set on leaving the field.
fn as_written(ui: &mut Ui, name: &str, value: &Value) -> Option<Value> {
    let (id, shown) =
        (ui.scope_id(), if value.is_null() { String::new() } else { value.to_string() });
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| shown.clone());
    let field = TextEdit::singleline(&mut text).desired_width(ui.available_width() - 10.0);
    let field = ui.add(field.hint_text("not set")).accessible_name(name);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != shown)
        .then(|| serde_json::from_str(&text).unwrap_or(text.into()))
}

pub fn switch(ui: &mut Ui, is_on: bool, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::vec2(30.0, 16.0), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, is_on, name));
    let slid = ui.ctx().animate_bool_responsive(response.id, is_on);
    ui.painter().rect_filled(
        rect,
        8,
        theme::WIDGET.lerp_to_gamma(ui.visuals().selection.bg_fill, slid),
    );
    let knob =
        egui::pos2(egui::lerp(rect.left() + 8.0..=rect.right() - 8.0, slid), rect.center().y);
    ui.painter().circle_filled(knob, 6.0, if is_on { theme::BRIGHT } else { theme::QUIET });
    response.on_hover_text(name)
}
