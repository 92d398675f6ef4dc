//! Solids from meshes, and meshes from a level's parts.

use bevy_asset::{AssetEvent, AssetId, Assets, RenderAssetUsages};
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh2d, Mesh3d, PrimitiveTopology};
use dashkit::{Collider, Error, Shape, Vec3};

use crate::assets::modified;
use crate::level::LevelPart;
use crate::solid::{Solid, extruded};

/// Makes this entity and each of its descendants a [`Solid`] in the shape of its `Mesh3d` or
/// `Mesh2d`, once that has loaded and again when it changes. Put it on a scene's root to make the
/// whole scene solid. An entity that has a `Solid` of its own keeps that one's surface and material.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct SolidMesh;

/// The mesh that an entity's solid was made from.
#[derive(Component)]
pub(crate) struct MadeFrom(AssetId<Mesh>);

impl Solid {
    /// The triangles of a 3D mesh.
    ///
    /// # Errors
    /// The mesh is not made of triangles, or its vertices are only on the graphics card.
    pub fn from_mesh(mesh: &Mesh) -> Result<Self, Error> {
        let unfit = || {
            let remedy = "use triangles, and keep `RenderAssetUsages::MAIN_WORLD`";
            Error::new("this mesh has no triangles that can be read", remedy)
        };
        let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(|_| unfit())?;
        let vertices = positions.as_float3().ok_or_else(unfit)?;
        let order: Vec<u32> = match mesh.try_indices_option().map_err(|_| unfit())? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        let triangles = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => order.as_chunks().0.into(),
            PrimitiveTopology::TriangleStrip => order.array_windows().copied().collect(),
            _ => return Err(unfit()),
        };
        Ok(Shape::Mesh { vertices: vertices.iter().copied().map(Vec3::from).collect(), triangles }
            .into())
    }
}

type Drawn<'a> = (AnyOf<(&'a Mesh3d, &'a Mesh2d)>, Option<&'a MadeFrom>, Option<&'a Solid>);

pub(crate) fn make_solids(
    meshes: Option<Res<Assets<Mesh>>>,
    events: Option<MessageReader<AssetEvent<Mesh>>>,
    roots: Query<Entity, With<SolidMesh>>,
    children: Query<&Children>,
    drawn: Query<Drawn>,
    mut commands: Commands,
) {
    let (Some(meshes), Some(mut events)) = (meshes, events) else { return };
    let reloaded = modified(&mut events);
    for entity in roots.iter().flat_map(|root| children.iter_descendants(root).chain([root])) {
        let Ok(((deep, flat), made, old)) = drawn.get(entity) else { continue };
        let id = deep.map(|mesh| mesh.id()).or(flat.map(|mesh| mesh.id()));
        let stale = id.filter(|id| made.is_none_or(|made| made.0 != *id || reloaded.contains(id)));
        let Some((id, mesh)) = stale.and_then(|id| Some((id, meshes.get(id)?))) else { continue };
        commands.entity(entity).try_insert(MadeFrom(id));
        let mut shape = match Solid::from_mesh(mesh) {
            Ok(solid) => solid.collider.shape,
            Err(error) => {
                log::error!("entity {entity} cannot be solid: {error}");
                continue;
            }
        };
        if deep.is_none() {
            shape = extruded(&Collider::new(shape), Vec3::ONE);
        }
        let mut solid = old.cloned().unwrap_or_else(|| shape.clone().into());
        solid.collider = Collider { shape, pose: Default::default(), ..solid.collider };
        commands.entity(entity).try_insert(solid);
    }
}

impl LevelPart {
    /// Its faces, to draw at the part's transform. In 2D they lie flat. A point or a line has none.
    pub fn mesh(&self) -> Option<Mesh> {
        let mut faces = self.collider.shape.triangles();
        if self.planar {
            faces.retain(|&[a, b, c]| (b - a).cross(c - a).z > 0.0);
            faces.as_flattened_mut().iter_mut().for_each(|corner| corner.z = 0.0);
        }
        let corners: Vec<[f32; 3]> = faces.as_flattened().iter().map(Vec3::to_array).collect();
        (!corners.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
                .with_computed_flat_normals()
        })
    }
}
