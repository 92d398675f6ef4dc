//! Solids from meshes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use dashkit_bevy::prelude::*;

use crate::plugin::rig::{Rig, assert_near};

fn rig_with(mesh: impl Into<Mesh>) -> (Rig, Handle<Mesh>) {
    let mut rig = Rig::with((AssetPlugin::default(), DashkitPlugin::default()));
    let handle = rig.0.init_asset::<Mesh>().world_mut().add_asset(mesh);
    (rig, handle)
}

#[test]
fn a_scenes_meshes_are_solid_and_follow_their_assets() {
    let (mut rig, mesh) = rig_with(Cuboid::new(4.0, 2.0, 4.0));
    let root = rig.0.world_mut().spawn((SolidMesh, Transform::from_scale(Vec3::splat(2.0)))).id();
    rig.spawn((Mesh3d(mesh.clone()), ChildOf(root)), [0.0, 1.0, 0.0]);
    let player = rig.character("parkour", [0.0, 5.0, 0.0]);
    rig.wait(40);
    assert_near(rig.movement(player).position().y, 4.0, 0.02);
    let lower = Cuboid::new(4.0, 1.0, 4.0).into();
    rig.0.world_mut().resource_mut::<Assets<Mesh>>().insert(&mesh, lower).unwrap();
    rig.wait(40);
    assert_near(rig.movement(player).position().y, 3.0, 0.02);
}

#[test]
fn a_2d_mesh_is_solid_for_both_movers() {
    for preset in ["acrobat", "precision"] {
        let (mut rig, mesh) = rig_with(Rectangle::new(40.0, 16.0));
        rig.spawn((SolidMesh, Mesh2d(mesh)), [0.0; 3]);
        let player = rig.character(preset, [0.0, 12.0, 0.0]);
        rig.wait(60);
        assert_near(rig.movement(player).state.feet().y, 8.0, 0.02);
    }
}

#[test]
fn a_mesh_of_lines_is_refused() {
    let lines = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0_f32; 3]; 6]);
    assert!(Solid::from_mesh(&lines).is_err());
}
