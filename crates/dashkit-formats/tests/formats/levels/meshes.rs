use dashkit::math::Aabb;
use dashkit::world::Tag;
use dashkit::{Collider, Vec3};
use dashkit_formats::level::Level;

use super::probe::*;

fn colliders(level: &Level) -> Vec<Collider> {
    level.drawing().world.colliders().map(|(_, collider)| collider.clone()).collect()
}

fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// The sample as a GLB file.
pub fn glb() -> Vec<u8> {
    let mut json: serde_json::Value = serde_json::from_str(WING).unwrap();
    let uri = json["buffers"][0].as_object_mut().unwrap().remove("uri").unwrap();
    let encoded = uri.as_str().unwrap().split_once(',').unwrap().1;
    let bin = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, encoded).unwrap();
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: json.to_string().into_bytes().into(), bin: Some(bin.into()) }
        .to_vec()
        .unwrap()
}

#[test]
fn a_face_that_is_not_convex_keeps_its_notch() {
    let floor = colliders(&read("hall.obj", HALL).unwrap())[0].triangles();
    assert_eq!(floor.iter().map(|triangle| normal(*triangle).length() / 2.0).sum::<f32>(), 3.0);
    let continued = HALL.replace(" 4/1 ", " \\\n 4/1 ").replace("v 0 0 0", "V\t0 0 0 1 0 0 # red");
    assert_eq!(colliders(&read("hall.obj", continued).unwrap())[0].triangles(), floor);
}

#[test]
fn a_mesh_is_ground_unless_plainly_named() {
    let tags = |level| colliders(&level).iter().map(|collider| collider.tag).collect::<Vec<_>>();
    assert_eq!(tags(read("hall.obj", HALL).unwrap()), [Tag::GROUND, Tag::DEADLY, Tag::GROUND]);
    for name in ["Start", "GoalPlatform", "WaterTower", "SkyBridge", "Spring_Island", "EnemySpawn"]
    {
        assert_eq!(
            tags(read("hall.obj", HALL.replace("LavaRock", name)).unwrap())[2],
            Tag::GROUND,
            "{name}"
        );
    }
    assert_eq!(tags(read("hall.obj", HALL.replace("Stone", "Finish")).unwrap())[2], Tag::GROUND);
    let mapped = import(
        "hall.obj",
        HALL,
        "[mapping]\n'*' = 'ignore'\nstone = { kind = 'solid', tag = 'ice' }",
    );
    assert_eq!(tags(mapped.unwrap()), [Tag::new("ice")]);
}

#[test]
fn an_import_sets_scale_and_up() {
    let level =
        import("a.obj", "v 0 0 0\nv 100 0 0\nv 0 200 300\nf 1 2 3", "scale = 0.5\nup = 'Z'")
            .unwrap();
    assert_eq!(level.drawing().bounds, Aabb::new([0.0, 0.0, -100.0], [50.0, 150.0, 0.0]));
}

#[test]
fn a_bad_obj_names_its_line() {
    assert_refused(read("a.obj", "v 0 0 0\nv 1,5 0 0"), Some(2), "three finite numbers");
    assert_refused(read("a.obj", "v 0 0 nan"), Some(1), "three finite numbers");
    assert_refused(read("a.obj", "v 0 0 0\n\nf 1 1 2"), Some(3), "vertex `2`");
    assert_refused(read("a.obj", "<html>"), None, "no vertices");
}

#[test]
fn nodes_place_mirror_and_repeat_their_meshes() {
    for level in [read("wing.gltf", WING).unwrap(), read("wing.glb", glb()).unwrap()] {
        assert_eq!((level.spawn(), level.has_goal()), (Some([1.0, 2.0, 3.0]), true));
        let [slab, mirrored] = &colliders(&level)[..] else { panic!("the fern does not collide") };
        assert!(slab.bounds().min.abs_diff_eq(Vec3::new(10.0, 0.0, -2.0), 1e-5));
        assert!(mirrored.bounds().max.abs_diff_eq(Vec3::new(11.0, 0.0, 1.0), 1e-5));
        assert!(normal(slab.triangles()[0]).y > 0.0 && normal(mirrored.triangles()[0]).y > 0.0);
    }
    let instanced =
        r#""extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}"#;
    let level =
        read("a.gltf", WING.replace(r#""extras": {"collision": false}"#, instanced)).unwrap();
    assert_eq!(
        (level.triangles(), colliders(&level)[4].bounds().max),
        (5, Vec3::new(1.0, 0.0, 2.0))
    );
}

#[test]
fn a_bad_gltf_is_refused() {
    for (from, to, words) in [
        ("[1, 2]", "[1, 0]", "holds itself"),
        ("\"byteOffset\": 36", "\"byteOffset\": 40", "shorter"),
        ("\"indices\": 1", "\"indices\": 9", "no accessor 9"),
        (
            "\"scene\": 0",
            "\"extensionsRequired\": [\"KHR_draco_mesh_compression\"]",
            "without mesh compression",
        ),
    ] {
        assert_refused(read("a.gltf", WING.replace(from, to)), None, words);
    }
}
