//! glTF and GLB. Only positions and indices are read, so no image is needed.

mod buffers;

use std::collections::BTreeSet;
use std::sync::Arc;

use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{Extras, Index, Node, Root};
use buffers::{Buffers, get};
use dashkit::math::Pose;
use dashkit::{Error, Shape, Vec3};
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::mapping::{Mapping, Reading, Things, decide};
use super::request::{Import, damaged, damaged_json};
use crate::level::limits;
use crate::level::plan::{Form, Plan};
use crate::level::role::{Kind, Role};

/// Extensions that put geometry where we would not find it.
const UNREADABLE: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub fn read(import: &Import, mapping: &mut Mapping) -> Result<Plan, Error> {
    let (text, bytes);
    let (json, chunk) = if import.path.extension().is_some_and(|e| e.eq_ignore_ascii_case("glb")) {
        bytes = import.files.read(import.path, limits::BUFFER_BYTES)?;
        buffers::split_glb(&bytes)?
    } else {
        text = import.text()?;
        (text.as_bytes(), None)
    };
    limits::check(json.len() as u64, limits::IMPORT_BYTES, "bytes of JSON")?;
    let root: Root = serde_json::from_slice(json).map_err(|error| damaged_json(&error))?;
    if let Some(name) = root.extensions_required.iter().find(|e| UNREADABLE.contains(&e.as_str())) {
        let problem = format!("its meshes are compressed with {name}");
        return Err(Error::new(problem, "export it again without mesh compression"));
    }
    let mut walk = Walk {
        root: &root,
        mapping,
        buffers: Buffers::new(import, &root, chunk),
        plan: Plan::spatial("glTF"),
        visited: vec![false; root.nodes.len()],
        found: Vec::new(),
        triangles: 0,
    };
    let start = DAffine3::from_mat3(import.transform.as_dmat3());
    for node in top_nodes(&root, &mut walk.plan)? {
        walk.visit(node, start, &[])?;
    }
    let Walk { mut plan, found, mut buffers, .. } = walk;
    for (role, primitive, place) in found {
        let form = match primitive {
            Some(primitive) => Form::Shape(shape(primitive, place, &mut buffers)?, Pose::default()),
            None => Form::Point(place.translation.as_vec3()),
        };
        plan.place(&role, form, &import.source())?;
    }
    Ok(plan)
}

/// The nodes of the file's own scene, or of its first, or else all that have no parent.
fn top_nodes(root: &Root, plan: &mut Plan) -> Result<Vec<Index<Node>>, Error> {
    if !root.scenes.is_empty() {
        plan.notes.passed_over(
            "other scenes",
            "not the default scene",
            root.scenes.len() as u64 - 1,
        );
        return Ok(get(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: BTreeSet<usize> = children.map(Index::value).collect();
    let top = (0..root.nodes.len()).filter(|index| !children.contains(index));
    Ok(top.map(|index| Index::new(index as u32)).collect())
}

struct Walk<'a, 'b> {
    root: &'a Root,
    mapping: &'a mut Mapping<'b>,
    buffers: Buffers<'a>,
    plan: Plan,
    visited: Vec<bool>,
    /// What to place, once all of it is known to be within the limits. A point has no primitive.
    found: Vec<(Role, Option<&'a Primitive>, DAffine3)>,
    triangles: u64,
}

impl Walk<'_, '_> {
    fn visit(
        &mut self,
        index: Index<Node>,
        parent: DAffine3,
        above: &[&Reading],
    ) -> Result<(), Error> {
        let node = get(&self.root.nodes, index, "node")?;
        if std::mem::replace(&mut self.visited[index.value()], true) {
            return Err(damaged(format!("node {index} has two parents, or holds itself")));
        }
        limits::check(above.len() as u64, limits::NESTING, "nodes within nodes")?;
        let place = parent * local_transform(node);
        let (name, properties) = (node.name.as_deref().unwrap_or(""), properties(&node.extras));
        let children = node.children.as_deref().unwrap_or(&[]);
        let mut own = self.mapping.read_mesh(&[name], &properties);
        if node.mesh.is_none() && children.is_empty() && own.is_blank() {
            let marker = self.mapping.read(&[name], &properties);
            let marks = |kind| matches!(kind, Kind::Spawn | Kind::Goal);
            own = if decide(&[&marker]).is_some_and(|clue| marks(clue.role.kind)) {
                marker
            } else {
                own
            };
        }
        let chain: Vec<&Reading> = [&own].into_iter().chain(above.iter().copied()).collect();
        let clue = decide(&chain);
        let kind = clue.as_ref().map(|clue| clue.role.kind);
        let is_point = |kind: Kind| match kind {
            Kind::Spawn => true,
            _ => children.is_empty() && (kind == Kind::Character || !kind.blocks()),
        };
        if node.mesh.is_some() {
            self.visit_mesh(node, place, &chain)?;
        } else if kind.is_some_and(is_point) {
            let things = Things::item("empties", own.name.as_deref(), false);
            let role = self.mapping.settle(&mut self.plan, things, clue);
            self.found.extend(role.map(|role| (role, None, place)));
        } else if children.is_empty() {
            self.plan.notes.passed_over("empties, cameras and lights", "no faces", 1);
        }
        // A player's model, with all its parts, is one spawn.
        if kind == Some(Kind::Spawn) {
            return Ok(());
        }
        children.iter().try_for_each(|child| self.visit(*child, place, &chain))
    }

    fn visit_mesh(
        &mut self,
        node: &Node,
        place: DAffine3,
        above: &[&Reading],
    ) -> Result<(), Error> {
        let root = self.root;
        let Some(mesh) = node.mesh else { return Ok(()) };
        let mesh = get(&root.meshes, mesh, "mesh")?;
        let of_mesh = self
            .mapping
            .read_mesh(&[mesh.name.as_deref().unwrap_or("")], &properties(&mesh.extras));
        let instances = self.buffers.instances(node)?;
        for primitive in &mesh.primitives {
            let Some(triangles) = self.buffers.count_triangles(primitive)? else {
                self.plan.notes.passed_over("lines and points", "not faces", 1);
                continue;
            };
            let material = primitive.material.and_then(|index| root.materials.get(index.value()));
            let of_material = material.map_or_else(Reading::default, |material| {
                let name = material.name.as_deref().unwrap_or("");
                self.mapping.read_material(name, &properties(&material.extras))
            });
            let chain = [&above[..1], &[&of_mesh, &of_material], &above[1..]].concat();
            let things = Things::geometry("meshes", node.name.as_deref(), instances.len() as u64);
            let Some(role) = self.mapping.settle(&mut self.plan, things, decide(&chain)) else {
                continue;
            };
            self.triangles =
                self.triangles.saturating_add(triangles.saturating_mul(instances.len() as u64));
            limits::check(self.triangles, limits::TRIANGLES, "triangles")?;
            limits::check((self.found.len() + instances.len()) as u64, limits::PIECES, "meshes")?;
            self.found
                .extend(instances.iter().map(|own| (role.clone(), Some(primitive), place * *own)));
        }
        if node.skin.is_some() {
            self.plan.notes.passed_over("skins", "the mesh is taken unposed", 1);
        }
        Ok(())
    }
}

/// The wide types, unlike `Quat` and `Mat4`, compute the same bits on every target.
fn local_transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
    }
    let wide = |v: [f32; 3]| DVec3::from(v.map(f64::from));
    buffers::transform(
        node.scale.map_or(DVec3::ONE, wide),
        node.rotation.map_or(DQuat::IDENTITY, |q| DQuat::from_array(q.0.map(f64::from))),
        node.translation.map_or(DVec3::ZERO, wide),
    )
}

/// Custom properties, as Blender and Godot export them.
fn properties(extras: &Extras) -> Vec<(String, String)> {
    let object = extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok());
    let object: serde_json::Map<String, serde_json::Value> = object.unwrap_or_default();
    let text =
        |value: serde_json::Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    object.into_iter().map(|(key, value)| (key, text(value))).collect()
}

/// A primitive's triangles in the level's coordinates, with only the vertices that they use.
fn shape(primitive: &Primitive, place: DAffine3, buffers: &mut Buffers) -> Result<Shape, Error> {
    let positions = primitive.attributes.get(&Valid(Semantic::Positions));
    let positions =
        buffers.elements(*positions.ok_or_else(|| damaged("a mesh has no positions"))?, 3)?;
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => buffers.elements(indices, 1)?.iter().map(|index| *index as u32).collect(),
        None => (0..positions.len() as u32 / 3).collect(),
    };
    let mut triangles: Vec<[u32; 3]> = match primitive.mode {
        Valid(Mode::TriangleStrip) => {
            let wound = |(i, w): (usize, &[u32])| [w[0], w[1 + i % 2], w[2 - i % 2]];
            indices.windows(3).enumerate().map(wound).collect()
        }
        Valid(Mode::TriangleFan) => indices.windows(3).map(|w| [indices[0], w[1], w[2]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    if place.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    let points = positions.as_chunks::<3>().0;
    let mut used = indices;
    used.sort_unstable();
    used.dedup();
    if used.last().is_some_and(|last| *last as usize >= points.len()) {
        return Err(damaged("a triangle names a vertex that is not there"));
    }
    if used.len() < points.len() {
        let renumber = |corner: &mut u32| *corner = used.partition_point(|i| *i < *corner) as u32;
        triangles.as_flattened_mut().iter_mut().for_each(renumber);
    }
    let placed = |index: &u32| place.transform_point3(points[*index as usize].into()).as_vec3();
    let vertices: Arc<[Vec3]> = used.iter().map(placed).collect();
    Ok(Shape::Mesh { vertices, triangles: triangles.into() })
}
