//! Celeste's `.bin` maps, in the map's own coordinates.

mod elements;
mod entities;

use std::collections::BTreeSet;

use dashkit::scene::Edges;
use dashkit::{Error, Vec2, Vec3};
use elements::Element;
use entities::{Entity, SENSED};

use super::mapping::Mapping;
use super::request::{Import, damaged};
use crate::level::cells::{Cells, Filling};
use crate::level::limits;
use crate::level::plan::{Form, Plan, Room, Source, Unmodelled};
use crate::level::report::some_of;
use crate::level::role::{Kind, Role};
use crate::level::start::find_room;

const TILE: f32 = 8.0;

pub fn read(import: &Import, mapping: &mut Mapping) -> Result<Plan, Error> {
    let bytes = import.files.read(import.path, limits::CELESTE_BYTES)?;
    let map = Element::root(&bytes)?;
    let levels =
        &map.child("levels").ok_or_else(|| damaged("the map has no list of rooms"))?.children;
    let name =
        |level: &Element| level.text("name").trim_start_matches("lvl_").chars().take(200).collect();
    let names: Vec<String> = levels.iter().map(name).collect();
    let start =
        import.room.map(|room| find_room(room, names.iter().map(String::as_str))).transpose()?;
    let has_spawn = |level: &Element| level.within("entities").iter().any(|e| e.name == "player");
    let none_has_spawn = !levels.iter().any(has_spawn);

    let mut plan = Plan::planar("Celeste", TILE);
    (plan.preset, plan.starts_bottom_left) = (Some("precision".into()), true);
    let mut reader = Reader { plan, mapping, source: import.source() };
    for (index, (level, name)) in levels.iter().zip(names).enumerate() {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| level.number(key).unwrap_or(0.0));
        // The game plays a room of the usual height as 180 px, not its 23 whole tiles.
        let rect = [x, y, width, if height == 184.0 { 180.0 } else { height }];
        let room = Room {
            name,
            rect,
            exits: Edges::empty(),
            sealed_below: level.flag("disableDownTransition"),
        };
        reader.solids(level, Vec2::new(x, y), Vec2::new(width, height))?;
        if has_spawn(level) || none_has_spawn || start == Some(index) {
            reader.room(level, room)?;
        } else {
            let what = format!("room `{}`", room.name);
            reader.plan.notes.passed_over(&what, "with no spawn it cannot be entered", 1);
        }
    }
    let Reader { mut plan, source, .. } = reader;
    for filler in map.within("Filler") {
        let rect = ["x", "y", "w", "h"].map(|key| filler.number(key).unwrap_or(0.0) * TILE);
        plan.notes.understood("filler", "solid", 1);
        plan.place(&Kind::Solid.into(), Form::rect(rect), &source)?;
    }
    let kinds: BTreeSet<&str> = plan.unmodelled.iter().map(|thing| thing.kind.as_str()).collect();
    if !kinds.is_empty() {
        let warning =
            format!("not modelled: {}; a run that they could affect is not exact", some_of(kinds));
        plan.notes.warn(warning);
    }
    Ok(plan)
}

struct Reader<'a, 'b> {
    plan: Plan,
    mapping: &'a mut Mapping<'b>,
    source: Source,
}

impl Reader<'_, '_> {
    fn solids(&mut self, level: &Element, origin: Vec2, size: Vec2) -> Result<(), Error> {
        let [columns, rows] = (size / TILE).ceil().to_array().map(|count| count as u64);
        let mut values = vec![0; self.plan.reserve_grid(columns, rows)?];
        let text = level.child("solids").map(|solids| solids.text("innerText")).unwrap_or_default();
        // Text beyond the room is dropped, but was still expanded, so it counts.
        self.plan.reserve_grid(text.len().saturating_sub(values.len()) as u64, 1)?;
        let mut count = 0;
        for (row, line) in values.chunks_mut(columns.max(1) as usize).zip(text.lines()) {
            for (value, _) in row.iter_mut().zip(line.chars()).filter(|(_, tile)| *tile != '0') {
                (*value, count) = (1, count + 1);
            }
        }
        self.plan.notes.understood("tiles", "solid", count);
        let cells = Cells { columns: columns as usize, values, origin, cell: Vec2::splat(TILE) };
        cells.place(
            &[Filling::default(), Role::from(Kind::Solid).into()],
            &mut self.plan,
            &self.source,
        )
    }

    fn room(&mut self, level: &Element, room: Room) -> Result<(), Error> {
        let origin = Vec2::new(room.rect[0], room.rect[1]);
        let wind = level.text("windPattern");
        let conditions = [
            ("wind", !wind.is_empty() && wind != "None"),
            ("space", level.flag("space")),
            ("underwater", level.flag("underwater")),
        ];
        for (kind, _) in conditions.into_iter().filter(|(_, holds)| *holds) {
            self.unmodelled(kind, &room, room.rect)?;
        }
        let elements = level.within("entities").iter().chain(level.within("triggers"));
        let entities: Vec<Entity> = elements.map(|element| Entity::new(element, origin)).collect();
        let known_spawns = self.plan.spawns.len();
        for entity in &entities {
            self.entity(entity, &room)?;
        }
        self.passengers(&entities, &room)?;
        let index = Some(self.plan.rooms.len());
        self.plan.spawns[known_spawns..].iter_mut().for_each(|spawn| spawn.room = index);
        self.plan.add_room(room)
    }

    fn entity(&mut self, entity: &Entity, room: &Room) -> Result<(), Error> {
        let name: String = entity.element.name.chars().take(200).collect();
        let what = format!("`{name}`");
        let mapped = self.mapping.read_id(&name).mapped().map(|clue| clue.role.clone());
        let modelled = entity.modelled();
        let (role, form) = match (mapped, modelled) {
            (Some(role), _) if role.kind == Kind::Ignore => {
                self.plan.notes.passed_over(&what, "marked to be left out", 1);
                return Ok(());
            }
            (None, _) if entity.is_harmless() => {
                self.plan.notes.passed_over(&what, "no effect on movement", 1);
                return Ok(());
            }
            (None, None) => {
                return self.unmodelled(&name, room, entity.local_area().unwrap_or(room.rect));
            }
            (None, Some(modelled)) => modelled,
            (Some(role), modelled) => {
                // A stand-in is still not the game's own entity.
                if role.kind != Kind::Goal || !entity.is_harmless() {
                    self.unmodelled(&name, room, entity.local_area().unwrap_or(room.rect))?;
                }
                (role, modelled.map_or_else(|| entity.form(), |(_, form)| form))
            }
        };
        if let Some(kind) = entity.shortfall() {
            self.unmodelled(kind, room, entity.span(SENSED))?;
        }
        self.plan.notes.understood(&what, role.kind.name(), 1);
        self.plan.place(&role, form, &self.source)
    }

    /// Spikes and springs on a moving solid ride it in the game, and here stay behind.
    fn passengers(&mut self, entities: &[Entity], room: &Room) -> Result<(), Error> {
        let fixtures = entities.iter().filter_map(Entity::modelled);
        let fixtures =
            fixtures.filter(|(role, _)| matches!(role.kind, Kind::Spikes | Kind::Spring));
        let fixtures: Vec<_> = fixtures.map(|(_, form)| form.bounds().grown(Vec3::ONE)).collect();
        for carrier in entities.iter().filter(|entity| entity.travels()) {
            let resting = carrier.form().bounds();
            if fixtures.iter().any(|fixture| fixture.overlaps(resting)) {
                self.unmodelled(
                    "spikes or spring on a moving solid",
                    room,
                    carrier.span(2.0 * SENSED),
                )?;
            }
        }
        Ok(())
    }

    fn unmodelled(&mut self, kind: &str, room: &Room, area: [f32; 4]) -> Result<(), Error> {
        let area = if area.iter().all(|number| number.abs() <= limits::MAGNITUDE) {
            area
        } else {
            room.rect
        };
        self.plan.notes.passed_over(&format!("`{kind}`"), "not modelled", 1);
        self.plan.unmodelled.push(Unmodelled { kind: kind.into(), room: room.name.clone(), area });
        limits::check(self.plan.unmodelled.len() as u64, limits::PIECES, "entities")
    }
}
