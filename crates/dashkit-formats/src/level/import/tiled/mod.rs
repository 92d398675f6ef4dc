//! Tiled's `.tmx` maps.

mod data;
mod resources;
mod screen;
mod shapes;

use ::tiled::{
    Layer, LayerType, Map, Object, ObjectShape, Orientation, Properties, PropertyValue,
    TileRenderSize,
};
use dashkit::Error;
use dashkit::scene::Edges;
use glam::{DAffine2, DVec2};
use screen::{LayerData, Screened};
use shapes::{Stamp, wide};

use super::conventions::Weight;
use super::mapping::{Mapping, Reading, Things, decide};
use super::request::{Import, damaged};
use crate::level::cells::{Cells, Filling};
use crate::level::plan::{Form, Plan, Room, Source, slab};
use crate::level::role::{Kind, Role};

/// The bits of a tile's id that say how it is flipped, or turned on a hexagonal map.
const FLAGS: u32 = 0xf000_0000;

pub fn read(import: &Import, mapping: &mut Mapping) -> Result<Plan, Error> {
    let text = import.text()?;
    let mut screened = screen::screen(&text)?;
    let mut budget = Plan::spatial("");
    for layer in &screened.layers {
        let size = layer.extent().1;
        budget
            .reserve_grid(size.x as u64, size.y as u64)
            .map_err(|error| error.at_line(layer.line))?;
    }
    let map = resources::load(import, std::mem::take(&mut screened.xml))?;
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(damaged("the map's tiles have no size"));
    }
    let empty = Plan::planar("Tiled", map.tile_width as f32);
    if map.orientation != Orientation::Orthogonal {
        let mut plan = empty;
        let reason = format!("the map is {}, and only orthogonal maps are read", map.orientation);
        plan.notes.passed_over("layers", &reason, map.layers().len() as u64);
        plan.notes.warn(reason);
        return Ok(plan);
    }
    mapping.with_ground(|mapping| {
        let (plan, source, data) = (empty.clone(), import.source(), screened.layers.iter());
        let mut reader =
            Reader { map: &map, text: &text, screened: &screened, data, mapping, plan, source };
        for layer in map.layers() {
            reader.layer(layer, Setting { above: &[], offset: DVec2::ZERO, visible: true })?;
        }
        if !map.infinite() {
            let size = wide(map.width as f32, map.height as f32) * reader.cell();
            let rect = [0.0, 0.0, size.x as f32, size.y as f32];
            reader.plan.add_room(Room {
                name: String::new(),
                rect,
                exits: Edges::empty(),
                sealed_below: false,
            })?;
        }
        Ok(reader.plan)
    })
}

/// Custom properties, which screening has made text, in an order that does not vary.
fn listed(properties: &Properties) -> Vec<(String, String)> {
    let text = |value: &PropertyValue| match value {
        PropertyValue::StringValue(text) => Some(text.clone()),
        _ => None,
    };
    let mut list: Vec<_> =
        properties.iter().filter_map(|(key, value)| Some((key.clone(), text(value)?))).collect();
    list.sort();
    list
}

/// What a layer takes from itself and the groups around it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    above: &'a [&'a Reading],
    offset: DVec2,
    visible: bool,
}

impl Setting<'_> {
    fn layer_name(&self) -> Option<&str> {
        self.above.first()?.name.as_deref()
    }
}

struct Reader<'a, 'b> {
    map: &'a Map,
    text: &'a str,
    screened: &'a Screened,
    /// The data of the tile layers still to come.
    data: std::slice::Iter<'a, LayerData>,
    mapping: &'a mut Mapping<'b>,
    plan: Plan,
    source: Source,
}

impl<'a> Reader<'a, '_> {
    fn cell(&self) -> DVec2 {
        DVec2::new(self.map.tile_width.into(), self.map.tile_height.into())
    }

    fn layer(&mut self, layer: Layer<'a>, outer: Setting) -> Result<(), Error> {
        let mut own =
            self.mapping.read(&[&layer.name, &layer.user_type], &listed(&layer.properties));
        if layer.parallax_x != 1.0 || layer.parallax_y != 1.0 {
            own.hint(Weight::Scenery, Kind::Ignore, "parallax");
        }
        let setting = Setting {
            above: &[&[&own], outer.above].concat(),
            offset: outer.offset + wide(layer.offset_x, layer.offset_y),
            visible: outer.visible && layer.visible,
        };
        match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().try_for_each(|layer| self.layer(layer, setting))
            }
            LayerType::Objects(objects) => {
                objects.objects().try_for_each(|o| self.object(&o, setting))
            }
            LayerType::Tiles(_) => {
                let data = self.data.next().ok_or_else(|| damaged("a layer is out of place"))?;
                self.source.line = Some(data.line);
                self.tiles(data, setting).map_err(|error| self.source.blame(error))
            }
            LayerType::Image(_) => {
                self.plan.notes.passed_over(&format!("image layer `{}`", layer.name), "scenery", 1);
                Ok(())
            }
        }
    }

    fn tiles(&mut self, data: &LayerData, setting: Setting) -> Result<(), Error> {
        let (corner, size) = data.extent();
        let origin = (setting.offset + corner.as_dvec2() * self.cell()).as_vec2();
        let (cells, sorts) =
            Cells::of_codes(data.ids(self.text)?, size.x as u32, origin, self.cell().as_vec2())?;
        let fillings = sorts.into_iter().map(|(code, count)| self.filling(code, count, setting));
        let fillings: Vec<Filling> = [Filling::default()].into_iter().chain(fillings).collect();
        cells.place(&fillings, &mut self.plan, &self.source)
    }

    fn stamp(&self, code: u32) -> Option<Stamp<'a>> {
        let sets = self.screened.first_ids.iter().zip(self.map.tilesets());
        let (first, tileset) =
            sets.filter(|(first, _)| **first <= code & !FLAGS).max_by_key(|(first, _)| **first)?;
        let flips = [29, 31, 30].map(|bit| code >> bit & 1 == 1);
        Some(Stamp { tileset, id: (code & !FLAGS) - first, flips })
    }

    /// What `count` cells with one tile hold.
    fn filling(&mut self, code: u32, count: u64, setting: Setting) -> Filling {
        let mut things = Things::geometry("tiles in layer", setting.layer_name(), count);
        things.could_be_ground = setting.visible;
        let Some(stamp) = self.stamp(code) else {
            let role = self.mapping.settle(&mut self.plan, things, decide(setting.above));
            return role.map_or_else(Filling::default, Filling::from);
        };
        let mut own = self.read_tile(&stamp);
        // The same tiles are drawn on collision layers and behind them.
        if setting
            .above
            .iter()
            .find(|layer| !layer.is_blank())
            .is_some_and(|layer| layer.is_scenery())
            && own.mapped().is_none()
        {
            own = Reading::default();
        }
        let chain = [&[&own], setting.above].concat();
        let Some(role) = self.mapping.settle(&mut self.plan, things, decide(&chain)) else {
            return Filling::default();
        };
        let cell = self.cell();
        let size = if stamp.tileset.tile_render_size == TileRenderSize::Grid {
            cell
        } else {
            stamp.drawn()
        };
        let transform = stamp.fitted(DVec2::new(0.0, cell.y - size.y), size);
        let mut parts = self.parts(&stamp, role, transform, &chain);
        let whole = slab([0.0, 0.0, cell.x as f32, cell.y as f32]);
        let fills = |(_, form): &(Role, Form)| form.is_plain_box() && form.bounds() == whole;
        Filling { whole: parts.iter().position(fills).map(|at| parts.remove(at).0), parts }
    }

    fn read_tile(&mut self, stamp: &Stamp) -> Reading {
        let (tileset, tile) = (stamp.tileset, stamp.tileset.get_tile(stamp.id));
        let class = tile.as_ref().map_or("", |tile| &tile.user_type);
        let properties = tile.as_ref().map(|tile| listed(&tile.properties)).unwrap_or_default();
        let mut reading = self.mapping.read(&[class], &properties);
        if tile.is_some_and(|tile| {
            tile.collision.as_ref().is_some_and(|c| !c.object_data().is_empty())
        }) {
            reading.hint(Weight::Shaped, Kind::Solid, "collision shapes");
        }
        reading.add_mapping(self.mapping.read_id(&format!("{}:{}", tileset.name, stamp.id)));
        reading
    }

    /// A tile's collision shapes, or else its whole image, under `transform`.
    fn parts(
        &mut self,
        stamp: &Stamp,
        role: Role,
        transform: DAffine2,
        chain: &[&Reading],
    ) -> Vec<(Role, Form)> {
        let tile = stamp.tileset.get_tile(stamp.id);
        let drawn = tile.as_ref().and_then(|tile| tile.collision.as_ref()).map(|c| c.object_data());
        let mut parts = Vec::new();
        for shape in drawn.filter(|_| role.kind != Kind::Spawn).unwrap_or_default() {
            let own =
                self.mapping.read(&[&shape.user_type, &shape.name], &listed(&shape.properties));
            let role = decide(&[&[&own], chain].concat()).map_or(role.clone(), |clue| clue.role);
            let form = shapes::form(&shape.shape, transform * shapes::placement(shape));
            parts.extend(
                form.filter(|form| !matches!(form, Form::Point(_))).map(|form| (role, form)),
            );
        }
        if parts.is_empty() {
            parts.push((role, shapes::rect(stamp.image(), transform)));
        }
        parts.retain(|(role, _)| role.kind != Kind::Ignore);
        for (role, _) in
            parts.iter_mut().filter(|(role, _)| matches!(role.kind, Kind::Spikes | Kind::Spring))
        {
            role.facing = shapes::turned(role.facing, transform);
        }
        parts
    }

    fn object(&mut self, object: &Object<'a>, setting: Setting) -> Result<(), Error> {
        self.source.line = self.screened.object_lines.get(&object.id()).copied();
        let stamp = object.get_tile().map(|tile| Stamp {
            tileset: tile.get_tileset(),
            id: tile.id(),
            flips: [tile.flip_d, tile.flip_h, tile.flip_v],
        });
        let mut own =
            self.mapping.read(&[&object.user_type, &object.name], &listed(&object.properties));
        own.add_mapping(self.mapping.read_id(&format!("#{}", object.id())));
        let of_tile = stamp.as_ref().map(|stamp| self.read_tile(stamp)).unwrap_or_default();
        let chain = [&[&own, &of_tile], setting.above].concat();
        let transform = DAffine2::from_translation(setting.offset) * shapes::placement(object);
        let form = shapes::form(&object.shape, transform);

        // A layer's name makes ground of its plain shapes, but not of its art, points or text.
        let is_shape = stamp.is_none() && matches!(form, Some(Form::Shape(..)));
        let is_mapped = chain.iter().any(|reading| reading.mapped().is_some());
        let is_own = !own.is_blank() || !of_tile.is_blank();
        let clue = decide(&chain).filter(|clue| match (stamp.is_some(), &form) {
            (_, None) => false,
            (true, _) => clue.role.kind != Kind::Solid || is_own || is_mapped,
            (false, _) => is_shape || !clue.role.kind.blocks() || clue.role.kind == Kind::Character,
        });
        let things = match own.name.as_deref() {
            Some(name) => Things::item("objects", Some(name), true),
            None if is_shape => Things::geometry("shapes in layer", setting.layer_name(), 1),
            None if stamp.is_some() => {
                Things::item("tile objects in layer", setting.layer_name(), false)
            }
            None => Things::item("points and text in layer", setting.layer_name(), false),
        };
        let Some(mut role) = self.mapping.settle(&mut self.plan, things, clue) else {
            return Ok(());
        };
        let parts = match (stamp, &object.shape) {
            (Some(stamp), &ObjectShape::Rect { width, height }) => {
                let size =
                    if width == 0.0 && height == 0.0 { stamp.drawn() } else { wide(width, height) };
                self.parts(
                    &stamp,
                    role,
                    transform * stamp.fitted(-stamp.anchor() * size, size),
                    &chain,
                )
            }
            _ => {
                role.facing = shapes::turned(role.facing, transform);
                Vec::from_iter(form.map(|form| (role, form)))
            }
        };
        parts.into_iter().try_for_each(|(role, form)| self.plan.place(&role, form, &self.source))
    }
}
