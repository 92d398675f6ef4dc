//! Our own level format, which can also build on a file of any other.

mod document;
mod fault;
mod grid;
mod settings;
mod shapes;
mod text;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dashkit::scene::Edges;
use dashkit::{Error, Mat3, Shape, Vec2, Vec3};
use document::{Axis, Document, Edge, Screen, Thing};
use fault::{Fault, keys, positive, refuse};
use grid::Legend;
use text::Text;
use toml::Spanned;

use super::cells::Filling;
use super::import::{self, Import, Rule};
use super::limits;
use super::plan::{Form, Plan, Room, Source, Spawn, flat};
use super::role::{Kind, Role};
use super::start::find_room;
use crate::files::{Files, beside};

/// The JSON Schema of level files, with which an editor completes and explains each key.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(Document).to_value()
}

/// Reads a level file of any format, to start in `room`.
pub fn read_any(files: &Files, path: &Path, room: Option<&str>) -> Result<Plan, Error> {
    read_nested(&Import { files, path, room, rules: &[], transform: Mat3::IDENTITY }, 0)
}

/// Reads the text of a native level.
pub fn parse(files: &Files, path: &Path, text: &str, room: Option<&str>) -> Result<Plan, Error> {
    Reader::new(files, path, text, 0).read(room)
}

fn is_native(path: &Path) -> bool {
    path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn read_nested(import: &Import, depth: u64) -> Result<Plan, Error> {
    let Import { files, path, room, .. } = *import;
    if !is_native(path) {
        return import::read(import);
    }
    let text = files.read_text(path, limits::NATIVE_BYTES)?;
    Reader::new(files, path, &text, depth).read(room)
}

struct Reader<'a> {
    files: &'a Files,
    path: &'a Path,
    text: Text<'a>,
    /// How many levels import this one, in a chain.
    depth: u64,
    /// Mesh files already read, since one is often placed many times.
    meshes: RefCell<BTreeMap<PathBuf, Shape>>,
}

impl<'a> Reader<'a> {
    fn new(files: &'a Files, path: &'a Path, text: &'a str, depth: u64) -> Self {
        let text = Text::new(&path.to_string_lossy(), text);
        Self { files, path, text, depth, meshes: RefCell::default() }
    }

    /// Puts a fault at its key's line, in the table that starts at `offset`.
    fn at<T>(&self, offset: usize, result: Result<T, Fault>) -> Result<T, Error> {
        result.map_err(|fault| self.text.key(offset, fault.key).blame(fault.error))
    }

    fn read(&self, room: Option<&str>) -> Result<Plan, Error> {
        let document = self.text.document()?;
        let room = room.or(document.start_room.as_deref());
        let mut plan = self.base(&document, room)?;
        plan.room = room.map(String::from).or(plan.room);
        self.at(0, settings(&document, &mut plan))?;

        // This file's spawns come before those of the file that it builds on.
        let imported_spawns = std::mem::take(&mut plan.spawns);
        if let Some(numbers) = &document.spawn {
            self.at(0, settings::vector("spawn", &vec![0.0; numbers.len()], plan.planar))?;
            let position = std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0));
            plan.spawns.push(Spawn { position, room: None, source: self.text.key(0, "spawn") });
        }
        if let Some(goal) = &document.goal {
            let point = Form::Point(self.at(0, settings::vector("goal", goal, plan.planar))?);
            plan.place(&Kind::Goal.into(), point, &self.text.key(0, "goal"))?;
        }
        let legend = self.legend(&document)?;
        self.sole_room(&document, &legend, &mut plan)?;
        for screen in &document.room {
            self.room(screen, &legend, &mut plan)?;
        }
        self.objects(&document.object, Vec3::ZERO, &mut plan)?;
        plan.spawns.extend(imported_spawns);
        Ok(plan)
    }

    /// The imported level, or an empty one.
    fn base(&self, document: &Document, room: Option<&str>) -> Result<Plan, Error> {
        let [scale, up] = keys!(document, scale, up);
        let overrides = [scale, up, ("mapping", !document.mapping.is_empty())];
        let Some(file) = &document.import else {
            self.at(0, refuse(&overrides, "needs an `import`"))?;
            let planar = is_planar(document);
            return Ok(if planar {
                Plan::planar("dashkit", 8.0)
            } else {
                Plan::spatial("dashkit")
            });
        };
        let path = &beside(self.path, file);
        let source = self.text.key(0, "import");
        if self.depth >= limits::IMPORT_DEPTH {
            let problem =
                format!("imports form a loop, or a chain of over {}", limits::IMPORT_DEPTH);
            return Err(source.blame(Error::new(problem, "import the file that has the geometry")));
        }
        let planar = !import::is_spatial(path);
        if is_native(path) {
            self.at(0, refuse(&overrides, "does not apply to an imported .toml level"))?;
        } else if planar {
            let because = "is for 3D files (2D has `pixel_scale` and `pixels_per_metre`)";
            self.at(0, refuse(&[scale, up], because))?;
        }
        let mut rules = Vec::new();
        for (pattern, thing) in &document.mapping {
            let offset = thing.span().start;
            if thing.get_ref().is_planar().is_some() {
                let error = Error::new("a mapping cannot have a shape", "remove the shape");
                return Err(self.text.source(offset).blame(error));
            }
            let role = self.at(offset, thing.get_ref().role(planar))?;
            rules.push(Rule::new(pattern, role, self.text.source(offset)));
        }
        let upright = match document.up {
            Some(Axis::X) => Mat3::from_cols(Vec3::Y, Vec3::NEG_X, Vec3::Z),
            Some(Axis::Z) => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
            Some(Axis::Y) | None => Mat3::IDENTITY,
        };
        let transform = upright * self.at(0, positive("scale", document.scale.unwrap_or(1.0)))?;
        let import = Import { files: self.files, path, room, rules: &rules, transform };
        read_nested(&import, self.depth + 1)
            .map_err(|error| self.unless_missing(path, error, &source))
    }

    /// A file that is not there is the fault of the line that names it.
    fn unless_missing(&self, path: &Path, error: Error, source: &Source) -> Error {
        if self.files.find(path).is_some() {
            return error;
        }
        let problem = format!("there is no file `{}`", path.display());
        source.blame(Error::new(problem, "give its path relative to this file"))
    }

    fn legend(&self, document: &Document) -> Result<Legend, Error> {
        let mut legend = Legend::standard();
        for (key, thing) in &document.legend {
            let offset = thing.span().start;
            let Some(symbol) = key.parse::<char>().ok().filter(|c| !c.is_whitespace()) else {
                let problem = format!("`{key}` is not one visible character");
                let error = Error::new(problem, "write it as in `\"o\" = \"refill\"`");
                return Err(self.text.source(offset).blame(error));
            };
            let filling = match self.thing(thing, true)? {
                (role, Some(form)) => Filling { whole: None, parts: vec![(role, form)] },
                (role, None) => role.into(),
            };
            legend.define(symbol, thing.get_ref().kind, filling);
        }
        Ok(legend)
    }

    /// The room that the top-level `grid`, `size` and `exits` describe.
    fn sole_room(
        &self,
        document: &Document,
        legend: &Legend,
        plan: &mut Plan,
    ) -> Result<(), Error> {
        if !document.room.is_empty() {
            return self
                .at(0, refuse(&keys!(document, grid, size, exits), "belongs in a [[room]]"));
        }
        let source = self.text.first_line_of(0, "grid");
        let place = |grid| legend.place(grid, Vec2::ZERO, plan, &source);
        let drawn = document.grid.as_deref().map(place).transpose()?;
        if !plan.rooms.is_empty() {
            self.at(0, refuse(&keys!(document, size), "is given by the imported file"))?;
        } else if let Some(size) = self.at(0, extent(document.size, drawn))? {
            let rect = [0.0, 0.0, size.x, size.y];
            let room =
                Room { name: String::new(), rect, exits: Edges::empty(), sealed_below: false };
            plan.add_room(room).map_err(|error| source.blame(error))?;
        }
        if let Some(exits) = &document.exits {
            let index = match (&plan.room, plan.rooms.len()) {
                (_, 0) => Err(Error::new("`exits` needs a room", "add a `grid` or a `size`")),
                (_, 1) => Ok(0),
                (Some(name), _) => {
                    find_room(name, plan.rooms.iter().map(|room| room.name.as_str()))
                }
                (None, _) => Err(Error::new("`exits` needs one room", "name it with `start_room`")),
            };
            let index = index.map_err(|error| self.text.key(0, "exits").blame(error))?;
            plan.rooms[index].exits = edges(exits);
        }
        Ok(())
    }

    fn room(
        &self,
        screen: &Spanned<Screen>,
        legend: &Legend,
        plan: &mut Plan,
    ) -> Result<(), Error> {
        let (offset, screen) = (screen.span().start, screen.get_ref());
        let blame = |error| self.text.source(offset).blame(error);
        let (origin, known_spawns) = (Vec2::from(screen.at), plan.spawns.len());
        if let Some([x, y]) = screen.spawn {
            let position = [x + f64::from(origin.x), y + f64::from(origin.y), 0.0];
            plan.spawns.push(Spawn {
                position,
                room: None,
                source: self.text.key(offset, "spawn"),
            });
        }
        let place =
            |grid| legend.place(grid, origin, plan, &self.text.first_line_of(offset, "grid"));
        let drawn = screen.grid.as_deref().map(place).transpose()?;
        let Some(size) = self.at(offset, extent(screen.size, drawn))? else {
            return Err(blame(Error::new("the room has no extent", "add a `grid` or a `size`")));
        };
        self.objects(&screen.object, flat(origin.x, origin.y), plan)?;
        let index = Some(plan.rooms.len());
        plan.spawns[known_spawns..].iter_mut().for_each(|spawn| spawn.room = index);
        let room = Room {
            name: screen.name.trim().into(),
            rect: [origin.x, origin.y, size.x, size.y],
            exits: edges(screen.exits.as_deref().unwrap_or(&[])),
            sealed_below: screen.sealed_below,
        };
        if !room.name.is_empty() && plan.rooms.iter().any(|other| other.name == room.name) {
            return Err(blame(Error::new(
                format!("two rooms are named `{}`", room.name),
                "rename one",
            )));
        }
        plan.add_room(room).map_err(blame)
    }

    fn thing(&self, thing: &Spanned<Thing>, planar: bool) -> Result<(Role, Option<Form>), Error> {
        let (offset, thing) = (thing.span().start, thing.get_ref());
        let load = |file: &str| {
            let (path, mut meshes) = (beside(self.path, file), self.meshes.borrow_mut());
            if let Some(shape) = meshes.get(&path) {
                return Ok(shape.clone());
            }
            let shape = import::mesh(self.files, &path).map_err(|error| {
                self.unless_missing(&path, error, &self.text.key(offset, "mesh"))
            })?;
            Ok(meshes.entry(path).or_insert(shape).clone())
        };
        Ok((self.at(offset, thing.role(planar))?, self.at(offset, thing.form(planar, load))?))
    }

    fn objects(
        &self,
        things: &[Spanned<Thing>],
        origin: Vec3,
        plan: &mut Plan,
    ) -> Result<(), Error> {
        for thing in things {
            let source = self.text.source(thing.span().start);
            let (role, Some(form)) = self.thing(thing, plan.planar)? else {
                let remedy = match plan.planar {
                    true => "add `rect`, `polygon`, `polyline` or `at`",
                    false => "add `box`, `ramp`, `stairs`, `convex`, `mesh` or `at`",
                };
                return Err(source.blame(Error::new("the object has no shape", remedy)));
            };
            let name = thing.get_ref().name.as_ref();
            let what = name.map_or("objects".into(), |name| format!("`{name}`"));
            plan.notes.understood(&what, role.kind.name(), 1);
            plan.place(&role, form.moved(origin), &source)?;
        }
        Ok(())
    }
}

/// Whether a level that imports nothing is 2D, by the first key that tells.
fn is_planar(document: &Document) -> bool {
    let of_objects = || document.object.iter().find_map(|thing| thing.get_ref().is_planar());
    let of_spawn = document.spawn.as_ref().map(|spawn| spawn.len() < 3);
    document.grid.is_some()
        || !document.room.is_empty()
        || of_objects().or(of_spawn).unwrap_or(true)
}

fn settings(document: &Document, plan: &mut Plan) -> Result<(), Fault> {
    if !plan.planar {
        let because = "is for 2D levels, and this one is 3D";
        refuse(&keys!(document, tile, size, exits, grid, pixels_per_metre, pixel_scale), because)?;
        let tables = [("legend", !document.legend.is_empty()), ("room", !document.room.is_empty())];
        refuse(&tables, because)?;
    }
    plan.tile = positive("tile", document.tile.unwrap_or(plan.tile))?;
    plan.pixel_scale = positive("pixel_scale", document.pixel_scale.unwrap_or(plan.pixel_scale))?;
    if let Some(pixels) = document.pixels_per_metre {
        plan.pixels_per_metre = Some(positive("pixels_per_metre", pixels)?);
    }
    plan.floor = document.floor.map(|y| if plan.planar { 0.0 - y } else { y }).or(plan.floor);
    plan.preset = document.preset.clone().or(plan.preset.take());
    Ok(())
}

fn extent(size: Option<[f32; 2]>, drawn: Option<Vec2>) -> Result<Option<Vec2>, Fault> {
    match size {
        Some([width, height]) => {
            Ok(Some(Vec2::new(positive("size", width)?, positive("size", height)?)))
        }
        None => Ok(drawn),
    }
}

fn edges(exits: &[Edge]) -> Edges {
    let edge = |edge: &Edge| match edge {
        Edge::Left => Edges::LEFT,
        Edge::Right => Edges::RIGHT,
        Edge::Top => Edges::TOP,
        Edge::Bottom => Edges::BOTTOM,
    };
    exits.iter().map(edge).collect()
}
