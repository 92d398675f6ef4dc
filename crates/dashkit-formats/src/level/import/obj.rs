//! Wavefront OBJ. Materials are known by name alone, so no `.mtl` file is read.

use std::collections::BTreeMap;

use dashkit::math::Pose;
use dashkit::{Error, Shape, Vec3};
use earcut::Earcut;

use super::mapping::{Mapping, Things, decide};
use super::request::{Import, damaged};
use crate::level::limits;
use crate::level::plan::{Form, Plan, Source};

/// The faces that share an object, a group and a material.
struct Part<'a> {
    labels: Labels<'a>,
    line: usize,
    triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Labels<'a> {
    object: &'a str,
    group: &'a str,
    material: &'a str,
}

#[derive(Default)]
struct Model<'a> {
    vertices: Vec<Vec3>,
    parts: Vec<Part<'a>>,
    /// Lines, points, curves and surfaces.
    others: u64,
}

pub fn read(import: &Import, mapping: &mut Mapping) -> Result<Plan, Error> {
    let text = import.text()?;
    check_size(&text)?;
    let model = parse(&text)?;
    let mut plan = Plan::spatial("OBJ");
    plan.notes.passed_over("lines, points and curves", "not faces", model.others);
    let mut renumbered = vec![(usize::MAX, 0); model.vertices.len()];
    for (index, mut part) in model.parts.into_iter().enumerate() {
        let Labels { object, group, material } = part.labels;
        let [group, object] = [group, object].map(|name| mapping.read_mesh(&[name], &[]));
        let material = mapping.read_material(material, &[]);
        let things =
            Things::geometry("meshes", object.name.as_deref().or(group.name.as_deref()), 1);
        let clue = decide(&[&group, &object, &material]);
        let Some(role) = mapping.settle(&mut plan, things, clue) else { continue };
        let mut vertices = Vec::new();
        for corner in part.triangles.as_flattened_mut() {
            let (owner, number) = &mut renumbered[*corner as usize];
            if *owner != index {
                (*owner, *number) = (index, vertices.len() as u32);
                vertices.push(import.transform * model.vertices[*corner as usize]);
            }
            *corner = *number;
        }
        if !vertices.is_empty() {
            let shape = Shape::Mesh { vertices: vertices.into(), triangles: part.triangles.into() };
            let source = Source { line: Some(part.line), ..import.source() };
            plan.place(&role, Form::Shape(shape, Pose::default()), &source)?;
        }
    }
    Ok(plan)
}

/// Each statement's line number, keyword and arguments. A `\` carries one on to the next line.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let end_of_line = if text.contains('\n') { '\n' } else { '\r' };
    let (mut lines, mut at) = (text.split_inclusive(end_of_line).zip(1..), 0);
    std::iter::from_fn(move || {
        let (start, (mut line, number)) = (at, lines.next()?);
        at += line.len();
        let goes_on = |line: &str| line.trim_ascii_end().ends_with('\\') && !line.contains('#');
        while goes_on(line) {
            let Some((next, _)) = lines.next() else { break };
            (line, at) = (next, at + next.len());
        }
        let statement = text[start..at].trim_ascii();
        let end =
            statement.bytes().position(|b| b.is_ascii_whitespace()).unwrap_or(statement.len());
        Some((number, &statement[..end], statement[end..].trim_ascii_start()))
    })
}

fn fields(arguments: &str) -> impl Iterator<Item = &str> {
    let fields = arguments.split_ascii_whitespace().take_while(|field| !field.starts_with('#'));
    fields.map(|field| field.strip_suffix('\\').unwrap_or(field)).filter(|field| !field.is_empty())
}

/// Refuses a model that is too large before any of it is stored.
fn check_size(text: &str) -> Result<(), Error> {
    let (mut triangles, mut vertices) = (0, 0);
    // A triangle takes at least two bytes.
    if text.len() as u64 <= 2 * limits::TRIANGLES {
        return Ok(());
    }
    for (line, keyword, arguments) in statements(text) {
        match keyword {
            "f" | "F" => triangles += (fields(arguments).count() as u64).saturating_sub(2),
            "v" | "V" => vertices += 1,
            _ => continue,
        }
        limits::check(triangles, limits::TRIANGLES, "triangles")
            .and(limits::check(vertices, 3 * limits::TRIANGLES, "vertices"))
            .map_err(|error| error.at_line(line))?;
    }
    Ok(())
}

fn parse(text: &str) -> Result<Model<'_>, Error> {
    let mut model = Model::default();
    let (mut labels, mut parts, mut current) = (Labels::default(), BTreeMap::new(), None);
    let (mut corners, mut cutter) = (Vec::new(), Cutter::default());
    for (line, keyword, arguments) in statements(text) {
        let at_line = |error: Error| error.at_line(line);
        match keyword {
            "v" | "V" => model.vertices.push(vertex(arguments).map_err(at_line)?),
            "f" | "F" => {
                face(arguments, model.vertices.len(), &mut corners).map_err(at_line)?;
                let index = *current.get_or_insert_with(|| {
                    *parts.entry(labels).or_insert_with(|| {
                        model.parts.push(Part { labels, line, triangles: Vec::new() });
                        model.parts.len() - 1
                    })
                });
                limits::check(parts.len() as u64, limits::PIECES, "groups").map_err(at_line)?;
                cutter.cut(&corners, &model.vertices, &mut model.parts[index].triangles);
            }
            "o" | "O" => {
                (labels, current) = (Labels { object: arguments, group: "", ..labels }, None)
            }
            "g" | "G" => (labels.group, current) = (arguments, None),
            "l" | "p" | "curv" | "surf" => model.others += 1,
            _ if keyword.eq_ignore_ascii_case("usemtl") => {
                (labels.material, current) = (arguments, None)
            }
            _ => {}
        }
    }
    if model.vertices.is_empty() {
        return Err(damaged("there are no vertices in it"));
    }
    Ok(model)
}

fn vertex(arguments: &str) -> Result<Vec3, Error> {
    let mut numbers = fields(arguments).map(|field| field.parse::<f32>().ok());
    let mut next = || numbers.next().flatten().filter(|number| number.is_finite());
    match (next(), next(), next()) {
        (Some(x), Some(y), Some(z)) => Ok(Vec3::new(x, y, z)),
        _ => Err(Error::new("a vertex needs three finite numbers", "write it as in `v 1.5 0 -2`")),
    }
}

fn face(arguments: &str, vertices: usize, corners: &mut Vec<u32>) -> Result<(), Error> {
    corners.clear();
    for field in fields(arguments) {
        let number = &field[..field.bytes().position(|b| b == b'/').unwrap_or(field.len())];
        let index = match number.parse::<i32>() {
            Ok(back @ ..=-1) => vertices.checked_sub(back.unsigned_abs() as usize),
            Ok(from_one @ 1..) => Some(from_one as usize - 1).filter(|index| *index < vertices),
            _ => None,
        };
        let Some(index) = index else {
            let number: String = number.chars().take(20).collect();
            let remedy = format!("{vertices} vertices come before it, counted from 1");
            return Err(Error::new(format!("the face names vertex `{number}`"), remedy));
        };
        corners.push(index as u32);
        limits::check(corners.len() as u64, limits::CORNERS, "corners in one face")?;
    }
    if corners.len() < 3 {
        return Err(Error::new("the face has under three corners", "add corners, or remove it"));
    }
    Ok(())
}

/// Cuts faces, convex or not, into triangles.
#[derive(Default)]
struct Cutter {
    earcut: Earcut<f64>,
    cut: Vec<u32>,
}

impl Cutter {
    fn cut(&mut self, corners: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
        if let &[a, b, c] = corners {
            return triangles.push([a, b, c]);
        }
        let point = |i: usize| vertices[corners[i % corners.len()] as usize].as_dvec3();
        let all = 0..corners.len();
        let fan = |i: usize| (point(i) - point(0)).cross(point(i + 1) - point(0));
        let normal: glam::DVec3 = all.clone().map(fan).sum();
        if (1..corners.len() - 1).all(|i| fan(i).dot(normal) >= 0.0) {
            return triangles
                .extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
        }
        let axis = normal.abs().max_position();
        let flattened = all.map(point).map(|p| [p[(axis + 1) % 3], p[(axis + 2) % 3]]);
        self.earcut.earcut(flattened, &[], &mut self.cut);
        for cut in self.cut.as_chunks::<3>().0 {
            let [a, b, c] = cut.map(|i| point(i as usize));
            let [i, j, k] = cut.map(|i| corners[i as usize]);
            triangles.push(if (b - a).cross(c - a).dot(normal) < 0.0 {
                [i, k, j]
            } else {
                [i, j, k]
            });
        }
    }
}
