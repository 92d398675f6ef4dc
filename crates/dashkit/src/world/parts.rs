//! Breaks a collider into the primitives near a place.

use glam::{Mat3, Vec2, Vec3};

use super::tree::Tree;
use super::{Collider, ColliderId, ConvexShapes, Form, PLANE_DEPTH, Primitive, Shape, TileGrid};
use crate::math::{self, Aabb, Pose};

/// No part of a collider may lie further out than this, which keeps products of lengths finite.
const FAR: f32 = 1e12;

/// What is worked out once about a shape so that its parts can be found quickly.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    /// The box around the sound parts, in the shape's coordinates. `None` if there are none.
    bounds: Option<Aabb>,
    index: Option<Box<Index>>,
}

#[derive(Clone, Debug)]
struct Index {
    tree: Tree,
    /// The triangles of a polygon, or the segments of a polyline.
    flat: Vec<[Vec2; 3]>,
}

fn sound(bounds: Aabb) -> Option<Aabb> {
    (is_sound(bounds.min) && is_sound(bounds.max)).then(|| Aabb::new(bounds.min, bounds.max))
}

pub(super) fn is_sound(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(FAR)).all()
}

/// A mesh's triangle, unless it names a missing vertex.
#[inline]
pub(super) fn corners(vertices: &[Vec3], [a, b, c]: [u32; 3]) -> Option<[Vec3; 3]> {
    Some([*vertices.get(a as usize)?, *vertices.get(b as usize)?, *vertices.get(c as usize)?])
}

/// A polygon as triangles.
pub(super) fn triangulate(points: &[Vec2]) -> Vec<[Vec2; 3]> {
    let points: Vec<Vec2> = points.iter().copied().filter(|p| is_sound(p.extend(0.0))).collect();
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(points.iter().map(|p| p.as_dvec2().to_array()), &[], &mut indices);
    indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|i| points[i as usize])).collect()
}

impl Parts {
    pub fn new(shape: &Shape) -> Self {
        let around =
            |corners: [Vec3; 3]| corners.into_iter().all(is_sound).then(|| Aabb::of(corners));
        let flat = |flat: Vec<[Vec2; 3]>| {
            let (bounds, tree) = index(flat.len(), |part| {
                Some(around(flat[part].map(|p| p.extend(0.0)))?.grown(Vec3::Z * PLANE_DEPTH))
            });
            Self { bounds, index: Some(Box::new(Index { tree, flat })) }
        };
        match shape {
            Shape::Mesh { vertices, triangles } => {
                let (bounds, tree) =
                    index(triangles.len(), |part| around(corners(vertices, triangles[part])?));
                Self { bounds, index: Some(Box::new(Index { tree, flat: Vec::new() })) }
            }
            Shape::Polygon { points } => flat(triangulate(points)),
            Shape::Polyline { points } => {
                flat(points.windows(2).map(|ends| [ends[0], ends[1], ends[1]]).collect())
            }
            Shape::Convex { points } if !points.iter().copied().all(is_sound) => Self::default(),
            Shape::Capsule { radius, .. } if *radius < 0.0 => Self::default(),
            Shape::Capsule { radius, height } => {
                let half = Vec3::new(*radius, math::max(*radius, height * 0.5), *radius);
                Self { bounds: sound(Aabb::around(Vec3::ZERO, half)), index: None }
            }
            Shape::Tiles(grid) if grid.tile() <= 0.0 => Self::default(),
            _ => Self { bounds: sound(shape.bounds()), index: None },
        }
    }

    /// The box around the shape at a pose. `None` if nothing of it can be collided with.
    #[inline]
    pub fn bounds(&self, pose: &Pose) -> Option<Aabb> {
        sound(pose.bounds(self.bounds?))
    }

    /// Calls `found` with each primitive of a collider that may touch `region`. The pose must be
    /// one for which [`Parts::bounds`] gives a box.
    #[inline]
    pub fn near<'a>(
        &self,
        (id, collider, pose): (ColliderId, &Collider, &Pose),
        shapes: &'a dyn ConvexShapes,
        region: Aabb,
        found: &mut dyn FnMut(&Primitive<'a>),
    ) {
        let Collider { tag, layer, one_way, .. } = *collider;
        let mut give =
            |part, form| found(&Primitive { form, collider: id, part, tag, layer, one_way });
        match (&collider.shape, &self.index) {
            (Shape::Box { half_size }, _) => give(0, Form::cuboid(pose, *half_size)),
            (Shape::Capsule { radius, height }, _) => {
                let up = pose.rotation.y_axis * math::max(height * 0.5 - radius, 0.0);
                let ends = [pose.position - up, pose.position + up];
                give(0, Form::Capsule { ends, radius: *radius });
            }
            (Shape::Convex { .. }, _) => {
                give(0, Form::Convex { bounds: self.bounds(pose).unwrap_or_default(), shapes });
            }
            (Shape::Mesh { vertices, triangles }, Some(index)) => {
                let placed = *pose != Pose::default();
                index.tree.near(if placed { local(pose, region) } else { region }, |part| {
                    if let Some(own) = corners(vertices, triangles[part as usize]) {
                        let corners = if placed { own.map(|p| pose.to_world(p)) } else { own };
                        give(part, Form::Triangle(corners));
                    }
                });
            }
            (Shape::Tiles(grid), _) => tiles_near(grid, local(pose, region), |part, tile| {
                if pose.rotation == Mat3::IDENTITY {
                    give(part, Form::Box(tile.moved(pose.position)));
                } else {
                    let middle = Pose { position: pose.to_world(tile.center()), ..*pose };
                    give(part, Form::cuboid(&middle, tile.size() * 0.5));
                }
            }),
            (_, Some(index)) => index.tree.near(local(pose, region), |part| {
                let corners = index.flat[part as usize].map(|p| pose.to_world(p.extend(0.0)));
                give(part, Form::Prism { corners, depth: pose.rotation.z_axis * PLANE_DEPTH });
            }),
            (_, None) => {}
        }
    }
}

fn index(count: usize, bounds: impl Fn(usize) -> Option<Aabb>) -> (Option<Aabb>, Tree) {
    let all = (0..count).filter_map(&bounds).reduce(Aabb::union);
    (all, Tree::new(0..count as u32, |part| bounds(part as usize)))
}

/// The box around a world region, in a pose's coordinates.
fn local(pose: &Pose, region: Aabb) -> Aabb {
    let region =
        Aabb { min: region.min.max(Vec3::splat(-FAR)), max: region.max.min(Vec3::splat(FAR)) };
    let half = pose.rotation.transpose().abs() * (region.size() * 0.5);
    let rounding = (region.center().abs() + pose.position.abs() + half).max_element() * 1e-6;
    Aabb::around(pose.to_local(region.center()), half + rounding)
}

fn tiles_near(grid: &TileGrid, region: Aabb, mut found: impl FnMut(u32, Aabb)) {
    let size = grid.tile();
    let span = |low: f32, high: f32, count: u32| {
        (low / size) as u32..((high / size + 1.0) as u32).min(count)
    };
    let columns = span(region.min.x, region.max.x, grid.columns());
    for row in span(region.min.y, region.max.y, grid.rows()) {
        for first in columns.clone().step_by(TileGrid::WINDOW as usize) {
            let mut solid = grid.window(first, row, columns.end - first);
            while solid != 0 {
                let column = first + solid.trailing_zeros();
                solid &= solid - 1;
                let corner = |x: u32, y: u32, z| Vec3::new(x as f32 * size, y as f32 * size, z);
                let (min, max) =
                    (corner(column, row, -PLANE_DEPTH), corner(column + 1, row + 1, PLANE_DEPTH));
                found(row.wrapping_mul(grid.columns()).wrapping_add(column), Aabb { min, max });
            }
        }
    }
}

/// The point of a [`Shape::Convex`] at a pose that lies furthest along `direction`.
pub(crate) fn furthest(shape: &Shape, pose: &Pose, direction: Vec3) -> Vec3 {
    let Shape::Convex { points } = shape else { return pose.position };
    let direction = (pose.rotation.transpose() * direction).as_dvec3();
    let mut best = (f64::NEG_INFINITY, Vec3::ZERO);
    for &point in points.iter() {
        let along = point.as_dvec3().dot(direction);
        if along > best.0 {
            best = (along, point);
        }
    }
    pose.to_world(best.1)
}
