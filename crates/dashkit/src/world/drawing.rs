//! Shapes as triangles and lines, for renderers and pictures.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec2, Vec3};

use super::parts::{corners, is_sound, triangulate};
use super::{Collider, Shape, TileGrid};
use crate::math;

/// Faces that meet at less than about 2.5 degrees show no line between them.
const SMOOTH: f32 = 0.999;

impl Shape {
    /// Its surface, anticlockwise seen from outside. A mesh keeps its own winding. Polygons and
    /// tiles lie flat in z = 0 and face +z, and a polyline has only [`Shape::edges`].
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut triangles = match self {
            Self::Box { half_size } => box_faces(half_size.abs()),
            Self::Capsule { radius, height } => capsule_faces(*radius, *height),
            Self::Convex { points } => hull(points),
            Self::Mesh { vertices, triangles } => {
                triangles.iter().filter_map(|&triangle| corners(vertices, triangle)).collect()
            }
            Self::Polygon { points } => {
                let facing = |[a, b, c]: [Vec2; 3]| {
                    if (b - a).perp_dot(c - a) < 0.0 { [a, c, b] } else { [a, b, c] }
                };
                triangulate(points).into_iter().map(|t| facing(t).map(|p| p.extend(0.0))).collect()
            }
            Self::Polyline { .. } => Vec::new(),
            Self::Tiles(grid) => (0..grid.rows())
                .flat_map(|y| {
                    runs(grid.columns(), move |x| grid.is_solid(x, y)).map(move |r| (r, y))
                })
                .flat_map(|((a, b), y)| {
                    quad(
                        [(a, y), (b, y), (b, y + 1), (a, y + 1)]
                            .map(|(x, y)| tile_corner(grid, x, y)),
                    )
                })
                .collect(),
        };
        triangles.retain(|&[a, b, c]| {
            [a, b, c].into_iter().all(is_sound) && (b - a).cross(c - a) != Vec3::ZERO
        });
        triangles
    }

    /// Its outline and creases, as line segments.
    pub fn edges(&self) -> Vec<[Vec3; 2]> {
        let mut edges = match self {
            Self::Polyline { points } => {
                points.windows(2).map(|p| [p[0].extend(0.0), p[1].extend(0.0)]).collect()
            }
            Self::Tiles(grid) => tile_outline(grid),
            _ => creases(&self.triangles()),
        };
        edges.retain(|edge| edge.iter().copied().all(is_sound));
        edges
    }
}

impl Collider {
    /// [`Shape::triangles`], in world coordinates.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        self.shape.triangles().into_iter().map(|t| t.map(|p| self.pose.to_world(p))).collect()
    }

    /// [`Shape::edges`], in world coordinates.
    pub fn edges(&self) -> Vec<[Vec3; 2]> {
        self.shape.edges().into_iter().map(|e| e.map(|p| self.pose.to_world(p))).collect()
    }
}

fn quad([a, b, c, d]: [Vec3; 4]) -> [[Vec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

fn box_faces(half: Vec3) -> Vec<[Vec3; 3]> {
    let face = |axis: usize, side: f32| {
        let [out, u, v] = [0, 1, 2].map(|i| Vec3::AXES[(axis + i) % 3] * half);
        let (out, u) = (out * side, u * side);
        quad([out - u - v, out + u - v, out + u + v, out - u + v])
    };
    (0..3).flat_map(|axis| [face(axis, 1.0), face(axis, -1.0)]).flatten().collect()
}

fn capsule_faces(radius: f32, height: f32) -> Vec<[Vec3; 3]> {
    let rise = math::max(height * 0.5 - radius, 0.0);
    // Rings 0 to 4 are the lower cap and 5 to 9 the upper.
    let point = |ring: i16, slice: i16| {
        let (step, y) = if ring < 5 { (ring - 4, -rise) } else { (ring - 5, rise) };
        let (up, out) = math::sin_cos(f32::from(step) * 22.5);
        let (sin, cos) = math::sin_cos(f32::from(slice % 16) * 22.5);
        Vec3::new(sin * out, up, cos * out) * radius + Vec3::Y * y
    };
    let face = |r, s| quad([point(r, s), point(r, s + 1), point(r + 1, s + 1), point(r + 1, s)]);
    (0..9).flat_map(|ring| (0..16).flat_map(move |slice| face(ring, slice))).collect()
}

/// The faces of a convex hull, grown a point at a time.
fn hull(points: &[Vec3]) -> Vec<[Vec3; 3]> {
    let mut all: Vec<DVec3> =
        points.iter().filter(|p| is_sound(**p)).map(|p| p.as_dvec3()).collect();
    let (count, Some(&first)) = (all.len(), all.first()) else { return Vec::new() };
    let most = |score: &dyn Fn(DVec3) -> f64| {
        (0..count)
            .max_by(|&a, &b| score(all[a] - first).total_cmp(&score(all[b] - first)))
            .unwrap_or(0)
    };
    let b = most(&|p| p.length_squared());
    let along = all[b] - first;
    let c = most(&|p| along.cross(p).length_squared());
    let Some(up) = along.cross(all[c] - first).try_normalize() else { return Vec::new() };
    let (mut d, slack) = (most(&|p| p.dot(up).abs()), along.length() * 1e-6);
    if (all[d] - first).dot(up).abs() <= slack {
        // Flat points get a false apex, whose faces are dropped at the end.
        all.push(first + up * along.length());
        d = count;
    }
    let (b, c) = if (all[d] - first).dot(up) > 0.0 { (c, b) } else { (b, c) };
    let mut faces = vec![[0, b, c], [b, 0, d], [c, b, d], [0, c, d]];
    for next in 0..count {
        let sees = |&mut [a, b, c]: &mut [usize; 3]| {
            let normal = (all[b] - all[a]).cross(all[c] - all[a]);
            normal.dot(all[next] - all[a]) > slack * normal.length()
        };
        let rim: BTreeSet<(usize, usize)> =
            faces.extract_if(.., sees).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        faces.extend(
            rim.iter().filter(|&&(a, b)| !rim.contains(&(b, a))).map(|&(a, b)| [a, b, next]),
        );
    }
    faces.retain(|face| !face.contains(&count));
    faces.into_iter().map(|face| face.map(|i| all[i].as_vec3())).collect()
}

fn creases(triangles: &[[Vec3; 3]]) -> Vec<[Vec3; 2]> {
    let bits = |p: Vec3| (p + 0.0).to_array().map(f32::to_bits);
    // For each edge: the normal of its first face, and whether a second carries straight on.
    let mut edges = BTreeMap::new();
    for &[a, b, c] in triangles {
        let normal = math::unit((b - a).cross(c - a));
        for mut ends in [[a, b], [b, c], [c, a]].map(|ends| ends.map(bits)) {
            ends.sort_unstable();
            let meet =
                |(first, smooth): &mut (Vec3, bool)| *smooth = first.dot(normal).abs() > SMOOTH;
            edges.entry(ends).and_modify(meet).or_insert((normal, false));
        }
    }
    let sharp = edges.into_iter().filter(|(_, (_, smooth))| !smooth);
    sharp.map(|(ends, _)| ends.map(|p| Vec3::from(p.map(f32::from_bits)))).collect()
}

fn tile_corner(grid: &TileGrid, x: u32, y: u32) -> Vec3 {
    Vec3::new(x as f32, y as f32, 0.0) * grid.tile()
}

fn tile_outline(grid: &TileGrid) -> Vec<[Vec3; 2]> {
    let (at, solid) = (|x, y| tile_corner(grid, x, y), |x, y| grid.is_solid(x, y));
    let level = (0..=grid.rows()).flat_map(|y| {
        runs(grid.columns(), move |x| solid(x, y) != solid(x, y.wrapping_sub(1)))
            .map(move |(a, b)| [at(a, y), at(b, y)])
    });
    let upright = (0..=grid.columns()).flat_map(|x| {
        runs(grid.rows(), move |y| solid(x, y) != solid(x.wrapping_sub(1), y))
            .map(move |(a, b)| [at(x, a), at(x, b)])
    });
    level.chain(upright).collect()
}

/// The start and end of each run of numbers below `count` for which `holds`.
fn runs(count: u32, holds: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, u32)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = (next..count).find(|&i| holds(i))?;
        next = (start..count).find(|&i| !holds(i)).unwrap_or(count);
        Some((start, next))
    })
}
