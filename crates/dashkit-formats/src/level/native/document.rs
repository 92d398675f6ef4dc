//! The keys of a level file. Their descriptions here are the JSON Schema's.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::level::role::Kind;

/// A dashkit level. 2D levels are in pixels with y down; 3D levels are in metres with y up.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "dashkit level")]
pub struct Document {
    /// The preset to play it with when no moveset is given.
    pub preset: Option<String>,
    /// Where the character starts, by the middle of its feet: [x, y] or [x, y, z].
    pub spawn: Option<Vec<f64>>,
    /// A point to come within half the body's height of: [x, y] or [x, y, z].
    pub goal: Option<Vec<f32>>,
    /// A character whose head passes this y has fallen out. By default it is just below the level.
    pub floor: Option<f32>,
    /// 2D: the width of a grid cell, in pixels. The default is 8.
    pub tile: Option<f32>,
    /// 2D: the room's width and height. The default is the grid's size.
    pub size: Option<[f32; 2]>,
    /// 2D: leaving the room by one of these sides reaches the goal.
    pub exits: Option<Vec<Edge>>,
    /// 2D: a line for each row of cells. `#` solid, `.` empty, `-` one-way, `^ v < >` spikes,
    /// `S` spawn, `G` goal; `legend` defines more.
    pub grid: Option<String>,
    /// 2D: what each further character of a grid stands for: a kind, or an object. A shape is
    /// measured from the cell's top left corner; without one the object fills the cell.
    #[serde(default)]
    #[schemars(with = "Option<BTreeMap<String, KindOrThing>>")]
    pub legend: BTreeMap<String, Spanned<Thing>>,
    /// 2D: the level's pixels in a metre, for swept movesets. The default is one tile.
    pub pixels_per_metre: Option<f64>,
    /// 2D: the pixel mover's pixels in one of the level's. The default is 1; 0.5 suits 16 px tiles.
    pub pixel_scale: Option<f64>,
    /// 2D: screens that the character moves between, in place of a single `grid`.
    #[serde(default)]
    #[schemars(with = "Option<Vec<Screen>>")]
    pub room: Vec<Spanned<Screen>>,
    /// The name of the room, or the LDtk level, to start in.
    pub start_room: Option<String>,
    /// Solids, hazards, goals and everything else that is not in a grid.
    #[serde(default)]
    #[schemars(with = "Option<Vec<Thing>>")]
    pub object: Vec<Spanned<Thing>>,
    /// Another level to build on, relative to this file: .tmx, .ldtk, .bin, .gltf, .glb, .obj or .toml.
    pub import: Option<String>,
    /// What things in the imported file are, by name, class, layer, material or `property=value`.
    /// `*` matches any text. The value is a kind, or an object without a shape.
    #[serde(default)]
    #[schemars(with = "Option<BTreeMap<String, KindOrThing>>")]
    pub mapping: BTreeMap<String, Spanned<Thing>>,
    /// 3D: the metres in one unit of the imported file. The default is 1.
    pub scale: Option<f32>,
    /// 3D: the axis that points up in the imported file. The default is y.
    pub up: Option<Axis>,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "a kind becomes a table before it is read; this is for the schema")]
enum KindOrThing {
    Kind(Kind),
    Thing(Box<Thing>),
}

/// One screen of a 2D level. Its spawn, grid and objects are measured from its top left corner.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Room")]
pub struct Screen {
    /// What `--room` calls it.
    #[serde(default)]
    pub name: String,
    /// Where its top left corner is in the level.
    #[serde(default)]
    pub at: [f32; 2],
    /// Its width and height. The default is the grid's size.
    pub size: Option<[f32; 2]>,
    /// Where a character that starts in this room stands.
    pub spawn: Option<[f64; 2]>,
    /// Leaving by one of these sides reaches the goal.
    pub exits: Option<Vec<Edge>>,
    /// Whether falling out kills even when a room lies below.
    #[serde(default)]
    pub sealed_below: bool,
    /// Its cells, as for the level's `grid`.
    pub grid: Option<String>,
    /// Its objects.
    #[serde(default)]
    #[schemars(with = "Option<Vec<Thing>>")]
    pub object: Vec<Spanned<Thing>>,
}

/// A side of a room.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

/// An axis of an imported file.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    X,
    Y,
    Z,
}

/// A direction. In 3D, right is +x and forward is -z.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    #[serde(alias = "-x")]
    Left,
    #[serde(alias = "+x")]
    Right,
    #[serde(alias = "-z")]
    Forward,
    #[serde(alias = "+z")]
    Back,
}

/// A collision layer.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Static,
    Movable,
    Character,
}

/// Degrees: one number, or in 3D three.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected degrees: one number, or three as [x, y, z]")]
pub enum Degrees {
    /// Clockwise in 2D. In 3D, about the vertical, anticlockwise seen from above.
    Plain(f32),
    /// About x, y and z, each right-handed.
    About([f32; 3]),
}

/// A thing in a level: a kind, one shape, and the settings of that kind.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Object")]
pub struct Thing {
    /// What it is.
    pub kind: Kind,
    /// What `level info` calls it.
    pub name: Option<String>,

    /// A point: [x, y] or [x, y, z]. With `mesh`, where the file's origin goes.
    pub at: Option<Vec<f32>>,
    /// 2D: x, y, width and height.
    pub rect: Option<[f32; 4]>,
    /// 2D: the corners of a filled outline, convex or not.
    pub polygon: Option<Vec<[f32; 2]>>,
    /// 2D: the points of an open chain of lines.
    pub polyline: Option<Vec<[f32; 2]>>,
    /// 3D: the corner with the least x, y and z, then the size along each.
    #[serde(rename = "box")]
    pub cuboid: Option<[f32; 6]>,
    /// 3D: a wedge that fills this box and `rises` one way.
    pub ramp: Option<[f32; 6]>,
    /// 3D: a flight that fills this box and `rises` one way.
    pub stairs: Option<[f32; 6]>,
    /// 3D: points whose convex hull is the shape.
    pub convex: Option<Vec<[f32; 3]>>,
    /// 3D: the corners of a mesh, with `triangles`.
    pub vertices: Option<Vec<[f32; 3]>>,
    /// 3D: three indices into `vertices` for each triangle, counted from 0.
    pub triangles: Option<Vec<[u32; 3]>>,
    /// 3D: an .obj, .gltf or .glb file, relative to this one, all of whose faces are the shape.
    pub mesh: Option<String>,
    /// The radius and height of an upright capsule that stands `at` a point.
    pub capsule: Option<[f32; 2]>,
    /// The way that a ramp or stairs go up. The default is forward, which is -z.
    pub rises: Option<Direction>,
    /// How many steps the stairs have. By default none is over 0.2 m high.
    pub steps: Option<u32>,
    /// What a `mesh` is multiplied by.
    pub scale: Option<f32>,
    /// How a solid is turned about its middle, or a `mesh` about its origin. Three angles apply in
    /// the order x, y, z.
    pub turn: Option<Degrees>,

    /// The way that spikes or a spring point. The default is up.
    pub facing: Option<Direction>,
    /// The name of a solid's surface, such as `grass`. `deadly` kills on contact.
    pub tag: Option<String>,
    /// A solid's collision layer. The default follows from its kind and whether it moves.
    pub layer: Option<Layer>,
    /// Offsets from its start that a solid visits and comes back along, for ever. Needs `speed`.
    pub path: Option<Vec<Vec<f32>>>,
    /// The mean speed along a `path`, in the level's units a second.
    pub speed: Option<f32>,
    /// Whether each leg of a `path` starts and ends gently.
    pub eased: Option<bool>,
    /// The offset that a solid shoots to when it is ridden.
    pub zip: Option<Vec<f32>>,
    /// Seconds before a `zip` starts. The default is 0.1.
    pub delay: Option<f32>,
    /// Seconds that a `zip` takes to go out. The default is 0.5.
    pub out: Option<f32>,
    /// Seconds that a `zip` takes to come back. The default is 2.
    pub back: Option<f32>,
    /// Seconds spent at each stop. The default is 0 for a `path` and 0.5 for a `zip`.
    pub wait: Option<f32>,
    /// Whether the game moves this solid from its own code.
    pub host: Option<bool>,
    /// How fast a solid turns about its middle, in degrees a second.
    pub spin: Option<Degrees>,
    /// The dashes that a refill grants, if more than the moveset's maximum.
    pub charges: Option<u8>,
    /// Seconds until a refill comes back. The default is 2.5.
    pub returns_after: Option<f32>,
    /// Whether a refill never comes back.
    pub once: Option<bool>,
    /// Of the bash targets in range, the one with the highest priority wins.
    pub priority: Option<i32>,
}
