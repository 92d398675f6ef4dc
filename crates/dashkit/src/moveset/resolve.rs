//! From a whole document to the rules that the tick runs, refusing what cannot work.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{Document, join};
use super::registry::{Registry, is_gate_key};
use super::schema;
use crate::ability::{Gate, Rules, Slot, Trigger};
use crate::error::{Error, suggest};
use crate::event::AbilityId;
use crate::locomotion::take_off_speed;
use crate::movers::BodyShape;
use crate::settings::{MoverKind, Settings, Time};

/// Names that an ability may not take, as modes and locks would be ambiguous.
const RESERVED: [&str; 5] = ["normal", "jump", "crouch", "wall_slide", "wall_jump"];

pub(super) fn rules(registry: &Registry, document: &mut Document) -> Result<Rules, Error> {
    check_kinds(registry, document)?;
    let schema = registry.schema_of(&document.root);
    let checked = schema::check(&mut document.root, &schema, "");
    let document = &*document;
    let locate = |(path, error): schema::Fault| document.locate(&path, error);
    checked.map_err(locate)?;

    let time: Time = typed(document, "time", document.root["time"].clone())?;
    let mut values = document.root.clone();
    schema::count_ticks(&mut values, &schema, &time).map_err(locate)?;
    let abilities = values.as_object_mut().and_then(|root| root.shift_remove("abilities"));
    let mut settings: Settings = typed(document, "", values)?;
    check_body(&settings, document)?;
    work_out_jump(&mut settings, document)?;

    let tables = abilities.iter().filter_map(Value::as_object).flatten();
    let slots = (0..).zip(tables).map(|(id, (name, table))| {
        slot(registry, document, &settings, (AbilityId(id), name), table)
    });
    let slots = slots.collect::<Result<_, _>>()?;
    Rules::new(settings, slots).map_err(|error| document.locate("abilities", error))
}

fn typed<T: DeserializeOwned>(document: &Document, path: &str, value: Value) -> Result<T, Error> {
    serde_json::from_value(value).map_err(|error| misfit(document, path, &error))
}

fn misfit(document: &Document, path: &str, error: &serde_json::Error) -> Error {
    document.fault(path, error.to_string(), "compare it with what `dashkit moveset show` prints")
}

fn check_kinds(registry: &Registry, document: &Document) -> Result<(), Error> {
    let tables = document.root["abilities"].as_object().into_iter().flatten();
    for (place, (name, table)) in tables.filter(|(_, table)| table.is_object()).enumerate() {
        let path = join("abilities", name);
        if place >= AbilityId::LIMIT {
            let problem = format!("a moveset can have {} abilities", AbilityId::LIMIT);
            return Err(document.fault(&path, problem, "remove one with `abilities.NAME = false`"));
        }
        let well_spelt = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if RESERVED.contains(&name.as_str()) || !well_spelt {
            let remedy =
                format!("use letters, digits and `_`, and none of: {}", RESERVED.join(", "));
            return Err(document.fault(
                &path,
                format!("an ability cannot be named `{name}`"),
                remedy,
            ));
        }
        if registry.kind_of(table).is_none() {
            return Err(match table["kind"].as_str() {
                Some(kind) => {
                    let problem = format!("there is no kind of ability `{kind}`");
                    document.fault(&join(&path, "kind"), problem, suggest(kind, registry.kinds()))
                }
                None => {
                    let problem =
                        format!("the ability `{name}` is not inherited, and has no `kind`");
                    document.fault(&path, problem, "add `from = \"PRESET\"` or `kind = \"NAME\"`")
                }
            });
        }
    }
    Ok(())
}

fn check_body(settings: &Settings, document: &Document) -> Result<(), Error> {
    let (body, pixel) = (&settings.body, settings.mover == MoverKind::Pixel);
    let whole = [body.radius, body.height, body.crouch_height].iter().all(|x| x.fract() == 0.0);
    let lowest = if body.shape == BodyShape::Capsule { 2.0 * body.radius } else { 0.0 };
    let faults = [
        (body.radius <= 0.0, "radius", "a body needs a width", "use a radius above 0"),
        (
            body.crouch_height <= 0.0,
            "crouch_height",
            "a body needs a height",
            "use a height above 0",
        ),
        (
            body.crouch_height > body.height,
            "height",
            "the body is taller crouched than standing",
            "lower `body.crouch_height`",
        ),
        (
            body.crouch_height < lowest,
            "radius",
            "a capsule is at least as tall as it is wide",
            "lower `body.radius`, or raise `body.crouch_height`",
        ),
        (
            body.hurt_inset >= body.crouch_height,
            "hurt_inset",
            "nothing of the body can be hurt",
            "keep it under `body.crouch_height`",
        ),
        (
            body.slope_limit >= 89.0,
            "slope_limit",
            "walls would count as ground",
            "use less than 89 degrees",
        ),
        (
            pixel && body.shape != BodyShape::Box,
            "shape",
            "the pixel mover needs a box",
            "set `body.shape = \"box\"`, or `mover = \"swept\"`",
        ),
        (
            pixel && !whole,
            "height",
            "the pixel mover needs a body of whole pixels",
            "use whole numbers for the radius and both heights",
        ),
        (pixel && body.skin != 0.0, "skin", "the pixel mover keeps no gap", "set `body.skin = 0`"),
        (
            !pixel && (body.skin <= 0.0 || body.skin >= body.radius),
            "skin",
            "the swept mover needs a thin gap",
            "set `body.skin` to about a fortieth of the radius",
        ),
    ];
    match faults.into_iter().find(|(faulty, ..)| *faulty) {
        Some((_, key, problem, remedy)) => Err(document.fault(&join("body", key), problem, remedy)),
        None => Ok(()),
    }
}

/// Turns a designer's height and time into the speed and gravity that the tick uses.
fn work_out_jump(settings: &mut Settings, document: &Document) -> Result<(), Error> {
    let jump = settings.jump;
    if let Some(time) = jump.time_to_apex {
        settings.fall.gravity = jump.height.map_or(jump.speed / time, |h| 2.0 * h / (time * time));
    }
    if !(settings.fall.gravity > 0.0 && settings.fall.gravity <= 1e9) {
        let key = if jump.time_to_apex.is_some() { "jump.time_to_apex" } else { "fall.gravity" };
        let remedy = "give `fall.gravity`, or `jump.height` and `jump.time_to_apex`, above 0";
        return Err(document.fault(key, "there is no usable gravity", remedy));
    }
    if let Some(height) = jump.height {
        settings.jump.speed = take_off_speed(settings, height);
    }
    Ok(())
}

fn slot(
    registry: &Registry,
    document: &Document,
    settings: &Settings,
    (id, name): (AbilityId, &String),
    table: &Value,
) -> Result<Slot, Error> {
    let path = join("abilities", name);
    let entries = table.as_object().into_iter().flatten().map(|(k, v)| (k.clone(), v.clone()));
    let (shared, own) = entries.partition(|(key, _)| is_gate_key(key));
    let mut gate: Gate = typed(document, &path, Value::Object(shared))?;
    gate.prepare();
    if gate.button.is_empty() && gate.trigger != Trigger::None {
        let remedy = "add `button = \"spare_a\"`, or `trigger = \"none\"` if it starts itself";
        return Err(document.fault(&path, format!("the ability `{name}` has no button"), remedy));
    }
    if gate.trigger == Trigger::DoubleTap && gate.window.0.min(gate.tap_time.0) == 0 {
        let remedy = "set `tap_time` and `window` to about 0.25";
        return Err(document.fault(&path, "a double tap has no time to happen in", remedy));
    }
    let kind =
        registry.kind_of(table).ok_or_else(|| document.fault(&path, "no kind", "add `kind`"))?;
    let mut ability =
        (kind.build)(Value::Object(own)).map_err(|error| misfit(document, &path, &error))?;
    ability.prepare(settings).map_err(|error| document.locate(&path, error))?;
    Ok(Slot::new(id, name.clone(), gate, ability))
}
