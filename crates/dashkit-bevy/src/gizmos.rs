//! Outlines of what the engine sees.

use bevy_app::prelude::*;
use bevy_color::Srgba;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::primitives::{Capsule2d, Capsule3d};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use dashkit::math::Aabb;
use dashkit::movers::BodyShape;
use dashkit::scene::{Material, Object, ObjectId};
use dashkit::world::Tag;
use dashkit::{Collider, Event, Vec3};

use crate::arena::Arena;
use crate::character::Movement;
use crate::convert::{to_bevy, to_engine};

/// Draws the arena's colliders, objects and rooms, and each character's body, velocity and aim.
#[derive(Default)]
pub struct DashkitGizmosPlugin;

/// The group of the plugin's gizmos, by which Bevy's `GizmoConfigStore` hides or restyles them.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct DashkitGizmos;

impl Plugin for DashkitGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<DashkitGizmos>();
        app.add_systems(
            PostUpdate,
            (draw_arena, draw_characters).before(bevy_gizmos::GizmoMeshSystems),
        );
    }
}

type Edge = [Vec3; 2];

struct Pen<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's, DashkitGizmos>,
    planar: bool,
}

impl Pen<'_, '_, '_> {
    fn lines(&mut self, edges: impl IntoIterator<Item = Edge>, colour: Srgba) {
        for edge in edges {
            let [a, b] = edge.map(|end| to_bevy(if self.planar { end.with_z(0.0) } else { end }));
            self.gizmos.line(a, b, colour);
        }
    }

    fn area(&mut self, area: Aabb, colour: Srgba) {
        let corner = |bits: u8| {
            Vec3::select([bits & 1 != 0, bits & 2 != 0, bits & 4 != 0].into(), area.max, area.min)
        };
        let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis]));
        self.lines(pairs.filter(|[from, to]| from != to).map(|pair| pair.map(corner)), colour);
    }

    fn point(&mut self, point: Vec3, radius: f32, colour: Srgba) {
        self.lines(Vec3::AXES.map(|axis| [point - axis * radius, point + axis * radius]), colour);
    }
}

/// Edges take long to find, so they are kept: the static ones in world coordinates, and each
/// object's in its own.
#[derive(Default)]
struct Outlines {
    edits: u64,
    fixed: Vec<(Vec<Edge>, Srgba)>,
    objects: Vec<Vec<Edge>>,
}

fn surface_colour(collider: &Collider) -> Srgba {
    match collider {
        Collider { tag: Tag::DEADLY, .. } => css::RED,
        Collider { one_way: true, .. } => css::TAN,
        _ => css::WHITE,
    }
}

fn object_colour(object: &Object) -> Srgba {
    match object {
        Object::Goal { .. } | Object::GoalPoint { .. } => css::GOLD,
        Object::Spikes { .. } => css::RED,
        Object::Spring { .. } | Object::Refill { .. } => css::LIME,
        Object::Trigger { .. } => css::DEEP_SKY_BLUE,
        Object::Target { .. } | Object::Crystal { .. } => css::MAGENTA,
        Object::Solid(solid) => match solid.material {
            Material::Plain => surface_colour(&solid.collider),
            Material::Breakable => css::ORANGE,
            Material::Dream => css::MEDIUM_PURPLE,
        },
    }
}

fn draw_arena(arena: Res<Arena>, mut kept: Local<Outlines>, mut gizmos: Gizmos<DashkitGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    if kept.edits != arena.edits {
        let fixed = arena.world.colliders().map(|(_, c)| (c.edges(), surface_colour(c))).collect();
        *kept = Outlines { edits: arena.edits, fixed, objects: Vec::new() };
    }
    let (scene, known) = (&arena.scene, kept.objects.len());
    kept.objects.extend(scene.layout().objects.iter().skip(known).map(|object| match object {
        Object::Solid(solid) => solid.collider.shape.edges(),
        _ => Vec::new(),
    }));

    let mut pen = Pen { gizmos: &mut gizmos, planar: arena.is_planar() };
    kept.fixed.iter().for_each(|(edges, colour)| pen.lines(edges.iter().copied(), *colour));
    scene.layout().rooms.iter().for_each(|room| pen.area(room.bounds, css::DIM_GRAY));
    let mark = arena.pace.as_ref().map_or(0.4, |(_, moveset)| moveset.body().radius);
    for ((id, object), edges) in (0..).map(ObjectId).zip(&scene.layout().objects).zip(&kept.objects)
    {
        let in_play = scene.is_present(id) && arena.owners.contains_key(&id.collider());
        let Some(area) = scene.bounds(id).filter(|_| in_play) else { continue };
        let colour = object_colour(object);
        match scene.solid(id.collider()) {
            Some(solid) => {
                pen.lines(edges.iter().map(|e| e.map(|p| solid.pose.to_world(p))), colour)
            }
            None if area.min == area.max => pen.point(area.min, mark, colour),
            None => pen.area(area, colour),
        }
    }
}

fn draw_characters(
    arena: Res<Arena>,
    characters: Query<(&Movement, &Transform)>,
    mut gizmos: Gizmos<DashkitGizmos>,
) {
    /// The velocity's line reaches as far as the body goes in this many seconds.
    const AHEAD: f32 = 0.15;
    let mut pen = Pen { gizmos: &mut gizmos, planar: arena.is_planar() };
    for (movement, transform) in &characters {
        let (state, feet) = (&movement.state, to_engine(transform.translation));
        let body = movement.moveset.body_of(state);
        let middle = feet + Vec3::Y * body.height * 0.5;
        let colour = match state.active() {
            Some(_) => css::ORANGE,
            None if state.is_grounded() => css::LIME,
            None => css::AQUA,
        };
        let (radius, length) = (body.radius, body.height - 2.0 * body.radius);
        let at = to_bevy(middle);
        match body.shape {
            BodyShape::Box => pen.area(body.bounds(feet), colour),
            BodyShape::Capsule if pen.planar => {
                pen.gizmos.primitive_2d(&Capsule2d::new(radius, length), at.truncate(), colour);
            }
            BodyShape::Capsule => {
                pen.gizmos.primitive_3d(&Capsule3d::new(radius, length), at, colour);
            }
        }
        pen.lines([[middle, middle + state.velocity * AHEAD]], css::YELLOW);
        for event in &movement.events {
            if let Event::Aiming { landing, .. } = event {
                pen.point(*landing, radius, css::YELLOW);
            }
        }
    }
}
