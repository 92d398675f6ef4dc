//! LDtk projects. The levels that lie together in one world are the rooms of one level.

mod project;

use std::collections::BTreeMap;

use dashkit::scene::Edges;
use dashkit::{Error, Vec2};
use project::{Definitions, Layer, Level, Named, Project};
use serde_json::Value;

use super::mapping::{Mapping, Reading, Things, decide};
use super::request::{Import, damaged, damaged_json};
use crate::files::beside;
use crate::level::cells::{Cells, Filling};
use crate::level::limits;
use crate::level::plan::{Form, Plan, Room, Source};
use crate::level::role::Kind;
use crate::level::start::find_room;

pub fn read(import: &Import, mapping: &mut Mapping) -> Result<Plan, Error> {
    let text = import.text()?;
    let project: Project = serde_json::from_str(&text).map_err(|error| damaged_json(&error))?;
    let worlds = project.worlds.iter().map(|world| (&world.world_layout, &world.levels));
    let worlds = [(&project.world_layout, &project.levels)].into_iter().chain(worlds).enumerate();
    let is_map =
        |layout: &Option<String>| !layout.as_ref().is_some_and(|l| l.starts_with("Linear"));
    let levels: Vec<(usize, bool, &Level)> = worlds
        .flat_map(|(world, (layout, levels))| {
            levels.iter().map(move |l| (world, is_map(layout), l))
        })
        .collect();
    let names = levels.iter().map(|(.., level)| level.identifier.as_str());
    let start = import.room.map_or(Ok(0), |room| find_room(room, names))?;
    let &(start_world, is_map, start) =
        levels.get(start).ok_or_else(|| damaged("it has no levels"))?;
    let (together, apart): (Vec<_>, Vec<_>) = levels.into_iter().partition(|&(world, _, level)| {
        let adjoins = is_map && world == start_world && level.world_depth == start.world_depth;
        adjoins || std::ptr::eq(level, start)
    });
    // A host that fetches files learns of all of them from one failed read.
    for file in together.iter().filter_map(|(.., level)| level.external_rel_path.as_ref()) {
        import.files.announce(&beside(import.path, file));
    }
    // A rule may be meant for a level that is not being read.
    for entity in &project.defs.entities {
        mapping.read(&[entity.identifier.as_deref().unwrap_or("")], &[]);
    }
    mapping.with_ground(|mapping| {
        let plan =
            Plan::planar("LDtk", project.default_grid_size.filter(|n| *n >= 1.0).unwrap_or(16.0));
        let mut reader =
            Reader { definitions: &project.defs, mapping, plan, source: import.source(), bytes: 0 };
        for (.., level) in &together {
            let origin = if is_map { Vec2::new(level.world_x, level.world_y) } else { Vec2::ZERO };
            reader.level(import, level, origin)?;
        }
        for (.., level) in &apart {
            let what = format!("level `{}`", level.identifier);
            reader.plan.notes.passed_over(&what, "a level apart; choose it with --room", 1);
        }
        Ok(reader.plan)
    })
}

struct Reader<'a, 'b> {
    definitions: &'a Definitions,
    mapping: &'a mut Mapping<'b>,
    plan: Plan,
    source: Source,
    /// Bytes read from separate level files.
    bytes: u64,
}

impl Reader<'_, '_> {
    fn level(&mut self, import: &Import, level: &Level, origin: Vec2) -> Result<(), Error> {
        let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) else {
            self.source = import.source();
            return self.room(level, origin);
        };
        let path = beside(import.path, file);
        let text = import.files.read_text(&path, limits::IMPORT_BYTES)?;
        self.bytes += text.len() as u64;
        limits::check(self.bytes, limits::BUFFER_BYTES, "bytes in all level files")?;
        self.source = Source { file: path.to_string_lossy().into(), line: None };
        let level = serde_json::from_str(&text).map_err(|error| damaged_json(&error));
        level.and_then(|level| self.room(&level, origin)).map_err(|e| e.in_file(path.display()))
    }

    fn room(&mut self, level: &Level, origin: Vec2) -> Result<(), Error> {
        let known_spawns = self.plan.spawns.len();
        for layer in level.layer_instances.iter().flatten() {
            let origin = origin + Vec2::new(layer.offset_x, layer.offset_y);
            let reading = self.mapping.read(&[&layer.name], &[]);
            match layer.kind.as_str() {
                "IntGrid" => self.int_grid(layer, origin, &reading)?,
                "Tiles" => self.tiles(layer, origin, &reading)?,
                "Entities" => self.entities(layer, origin, &reading)?,
                _ => self.plan.notes.passed_over(
                    &format!("auto-layer `{}`", layer.name),
                    "scenery",
                    1,
                ),
            }
        }
        let index = Some(self.plan.rooms.len());
        self.plan.spawns[known_spawns..].iter_mut().for_each(|spawn| spawn.room = index);
        let (name, rect) =
            (level.identifier.clone(), [origin.x, origin.y, level.px_wid, level.px_hei]);
        self.plan.add_room(Room { name, rect, exits: Edges::empty(), sealed_below: false })
    }

    fn int_grid(&mut self, layer: &Layer, origin: Vec2, of_layer: &Reading) -> Result<(), Error> {
        let size = self.plan.reserve_grid(layer.columns.into(), layer.rows.into())?;
        let unfit =
            || damaged(format!("layer `{}` does not have {size} whole numbers", layer.name));
        let csv = layer.int_grid_csv.ok_or_else(unfit)?.get();
        if csv.bytes().filter(|byte| *byte == b',').count() + 1 != size {
            return Err(unfit());
        }
        let values: Vec<u32> = serde_json::from_str(csv).map_err(|_| unfit())?;
        let (cells, sorts) =
            Cells::of_codes(values, layer.columns, origin, Vec2::splat(layer.cell.into()))?;
        let definition = self.definitions.layers.iter().find(|d| d.uid == layer.layer_def_uid);
        let (defined, groups) = definition
            .map_or((&[][..], &[][..]), |d| (&d.int_grid_values, &d.int_grid_values_groups));
        let mut read = |code: u32| {
            let value = defined.iter().find(|value| value.value == code);
            let group = value.and_then(|value| groups.iter().find(|g| g.uid == value.group_uid));
            let name = |named: Option<&Named>| {
                named.and_then(|n| n.identifier.clone()).unwrap_or_default()
            };
            let mut own = self.mapping.read(&[&name(value)], &[]);
            own.add_alias(self.mapping.read_id(&format!("{}:{code}", layer.name)));
            (own, self.mapping.read(&[&name(group)], &[]))
        };
        defined.iter().for_each(|value| drop(read(value.value)));
        let readings: Vec<_> = sorts.iter().map(|(code, count)| (read(*code), *count)).collect();
        let mut fillings = vec![Filling::default()];
        for ((own, group), count) in &readings {
            let clue =
                if of_layer.is_scenery() && own.mapped().is_none() && group.mapped().is_none() {
                    decide(&[of_layer])
                } else {
                    decide(&[own, group, of_layer])
                };
            let name = own.name.as_deref();
            let is_solid = clue.as_ref().is_some_and(|clue| clue.role.kind == Kind::Solid);
            if is_solid
                && defined.len() > 1
                && own.is_blank()
                && group.is_blank()
                && of_layer.mapped().is_none()
            {
                self.mapping.doubt(name.unwrap_or(""));
            }
            let role = self.mapping.settle(
                &mut self.plan,
                Things::geometry("IntGrid cells", name, *count),
                clue,
            );
            fillings.push(role.map_or_else(Filling::default, Filling::from));
        }
        cells.place(&fillings, &mut self.plan, &self.source)
    }

    fn tiles(&mut self, layer: &Layer, origin: Vec2, of_layer: &Reading) -> Result<(), Error> {
        let size = self.plan.reserve_grid(layer.columns.into(), layer.rows.into())?;
        let mut tags: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        let tileset = self.definitions.tilesets.iter().find(|set| Some(set.uid) == layer.tileset);
        for tag in tileset.iter().flat_map(|set| &set.enum_tags).filter(|_| !of_layer.is_scenery())
        {
            tag.tile_ids
                .iter()
                .for_each(|id| tags.entry(*id).or_default().push(&tag.enum_value_id));
        }
        let mut codes = vec![0; size];
        for tile in &layer.grid_tiles {
            let [column, row] = tile.px.map(|px| px / u32::from(layer.cell.max(1)));
            if column < layer.columns && row < layer.rows {
                // Of stacked tiles, one with tags is the one that matters.
                let code = &mut codes[row as usize * layer.columns as usize + column as usize];
                *code = if tags.contains_key(&tile.t) {
                    tile.t.saturating_add(2)
                } else {
                    1.max(*code)
                };
            }
        }
        let cell = Vec2::splat(layer.cell.into());
        let (cells, sorts) = Cells::of_codes(codes, layer.columns, origin, cell)?;
        let mut fillings = vec![Filling::default()];
        for (code, count) in sorts {
            let names = code.checked_sub(2).and_then(|id| tags.get(&id));
            let own = self.mapping.read(names.map_or(&[], Vec::as_slice), &[]);
            let things =
                Things::geometry("tiles", own.name.as_deref().or(Some(&layer.name)), count);
            let role = self.mapping.settle(&mut self.plan, things, decide(&[&own, of_layer]));
            fillings.push(role.map_or_else(Filling::default, Filling::from));
        }
        cells.place(&fillings, &mut self.plan, &self.source)
    }

    fn entities(&mut self, layer: &Layer, origin: Vec2, of_layer: &Reading) -> Result<(), Error> {
        for entity in &layer.entity_instances {
            let names: Vec<&str> =
                [&entity.name].into_iter().chain(&entity.tags).map(|n| &**n).collect();
            let fields = entity.field_instances.iter().filter_map(|field| match &field.value {
                Value::String(text) => Some((field.name.clone(), text.clone())),
                Value::Bool(_) | Value::Number(_) => {
                    Some((field.name.clone(), field.value.to_string()))
                }
                _ => None,
            });
            let own = self.mapping.read(&names, &fields.collect::<Vec<_>>());
            let things = Things::item("entities", Some(&entity.name), true);
            if let Some(role) =
                self.mapping.settle(&mut self.plan, things, decide(&[&own, of_layer]))
            {
                let size = Vec2::new(entity.width, entity.height);
                let corner = origin + Vec2::from(entity.px) - Vec2::from(entity.pivot) * size;
                self.plan.place(
                    &role,
                    Form::rect([corner.x, corner.y, size.x, size.y]),
                    &self.source,
                )?;
            }
        }
        Ok(())
    }
}
