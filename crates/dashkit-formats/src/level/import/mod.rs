//! The files of other editors.

mod celeste;
mod conventions;
mod gltf;
mod ldtk;
mod mapping;
mod obj;
mod request;
mod tiled;

use std::path::Path;

use dashkit::error::suggest;
use dashkit::{Error, Mat3, Shape};
use mapping::Mapping;
pub use mapping::Rule;
pub use request::Import;

use super::plan::{Plan, Source};
use super::role::Kind;
use crate::files::Files;

/// The file extensions that a level can have.
pub const EXTENSIONS: [&str; 7] = ["toml", "tmx", "ldtk", "bin", "gltf", "glb", "obj"];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_spatial(path: &Path) -> bool {
    matches!(extension(path).as_str(), "gltf" | "glb" | "obj")
}

/// Reads a file of the format that its extension names.
pub fn read(import: &Import) -> Result<Plan, Error> {
    let mut mapping = Mapping::new(import.rules, is_spatial(import.path));
    let plan = match extension(import.path).as_str() {
        "tmx" => tiled::read(import, &mut mapping),
        "ldtk" => ldtk::read(import, &mut mapping),
        "bin" => celeste::read(import, &mut mapping),
        "gltf" | "glb" => gltf::read(import, &mut mapping),
        "obj" => obj::read(import, &mut mapping),
        other => Err(unknown_format(other)),
    };
    let plan = plan.and_then(|plan| mapping.conclude(plan));
    let mut plan = plan.map_err(|error| error.in_file(import.path.display()))?;
    plan.room = import.room.map(String::from);
    Ok(plan)
}

fn unknown_format(extension: &str) -> Error {
    let remedy = match extension {
        "tmj" | "json" => "save a Tiled map as .tmx, or name an LDtk project's .ldtk file".into(),
        "ldtkl" => "name the project's .ldtk file, and choose this level with --room".into(),
        "tas" => "the level comes first, and then the script".into(),
        "blend" | "fbx" | "dae" | "stl" => "export it as .glb".into(),
        _ => suggest(extension, EXTENSIONS),
    };
    Error::new(format!("`.{extension}` is not a level format"), remedy)
}

/// Every face of a 3D file as one shape, whatever its parts are called.
pub fn mesh(files: &Files, path: &Path) -> Result<Shape, Error> {
    let blame = |problem| Error::new(problem, "name an .obj, .gltf or .glb file that has faces");
    if !is_spatial(path) {
        return Err(blame("this is not a 3D file").in_file(path.display()));
    }
    let rules = &[Rule::for_every_mesh(Kind::Solid.into(), Source::default())];
    let plan = read(&Import { files, path, room: None, rules, transform: Mat3::IDENTITY })?;
    let (mut all_vertices, mut all_triangles) = (Vec::new(), Vec::new());
    for collider in &plan.colliders {
        if let Shape::Mesh { vertices, triangles } = &collider.shape {
            let first = all_vertices.len() as u32;
            all_triangles.extend(triangles.iter().map(|triangle| triangle.map(|i| i + first)));
            all_vertices.extend_from_slice(vertices);
        }
    }
    if all_triangles.is_empty() {
        return Err(blame("there are no faces in it").in_file(path.display()));
    }
    Ok(Shape::Mesh { vertices: all_vertices.into(), triangles: all_triangles.into() })
}
