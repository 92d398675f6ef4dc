//! Groups, sensors, platforms and dynamic bodies.

use dashkit::event::Death;
use dashkit::world::Tag;
use dashkit::{Event, Keys, Moveset, Vec3};
use dashkit_rapier::Surface;

use super::adapter::rapier::prelude::*;
use super::adapter::{Crossing, collider_handle};
use super::field::{Field, assert_near, at, block, floor};

const IDLE: Keys = Keys::empty();

fn groups(own: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::all().with_memberships(own).with_filter(meets)
}

/// A one-metre crate whose base is at this place.
fn add_crate(field: &mut Field, x: f32, y: f32, mass: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(at(x, y + 0.5)).lock_rotations();
    field.physics.insert(body, block([-0.5; 2], [0.5; 2]).mass(mass)).0
}

#[test]
fn a_character_lands_on_each_shape_and_on_each_inside_a_compound() {
    let wedge = [at(-3.0, 1.0), at(3.0, 1.0), at(0.0, -1.0)];
    for shape in [
        SharedShape::ball(1.0),
        SharedShape::capsule_x(3.0, 1.0),
        block([-3.0, -1.0], [3.0, 1.0]).shape,
        SharedShape::triangle(wedge[0], wedge[1], wedge[2]),
        SharedShape::round_triangle(at(-3.0, 0.5), at(3.0, 0.5), wedge[2], 0.5),
    ] {
        Field::assert_lands_at_height_1(ColliderBuilder::new(shape.clone()));
        let parts = [(at(20.0, 0.0), SharedShape::ball(1.0)), (at(-7.0, 5.0), shape)];
        let parts = parts.map(|(place, shape)| (Pose::from_translation(place), shape));
        Field::assert_lands_at_height_1(
            ColliderBuilder::compound(parts.into()).translation(at(7.0, -5.0)),
        );
    }
}

#[test]
fn a_half_space_is_ground_without_end_level_or_tilted() {
    for normal in [at(0.0, 1.0), at(-0.28, 0.96)] {
        let mut field = Field::new([ColliderBuilder::new(SharedShape::halfspace(normal))]);
        field.spawn(0.0, 0.5);
        field.hold(30, IDLE);
        let end = field.hold(1200, Keys::RIGHT);
        assert_near(end.x, 119.7, 0.3);
        assert_near(at(end.x, end.y + 0.4).dot(normal), 0.41, 0.006);
        assert!(!field.events.contains(&Event::LeftGround));
    }
}

#[test]
fn a_spawn_sees_colliders_that_physics_has_not_stepped_yet() {
    let mut field = Field::new([floor(), block([5.0, 0.0], [9.0, 4.0])]);
    let (parkour, all) = (Moveset::preset("parkour").unwrap(), InteractionGroups::all());
    let error = field.cast.spawn(&mut field.physics, parkour, at(7.0, 1.0), all).unwrap_err();
    assert_eq!(error.problem, "the spawn is inside a wall");
    let falling = add_crate(&mut field, -5.0, 0.0, 10.0);
    field.spawn(0.0, 0.0);
    assert!(field.state().is_grounded());
    field.hold(60, IDLE);
    assert_near(field.physics.bodies[falling].translation().y, 0.5, 0.02);
}

#[test]
fn collision_groups_choose_what_blocks() {
    let wall = |x: f32, groups| block([x, 0.0], [x + 1.0, 4.0]).collision_groups(groups);
    let mut field = Field::new([
        floor(),
        wall(2.0, groups(Group::GROUP_2, Group::ALL)),
        wall(4.0, groups(Group::GROUP_3, Group::GROUP_2)),
        wall(6.0, InteractionGroups::all()).enabled(false),
        wall(8.0, groups(Group::GROUP_3, Group::GROUP_1)),
    ]);
    field.spawn_in(groups(Group::GROUP_1, !Group::GROUP_2), 0.0, 0.0);
    assert_near(field.hold(120, Keys::RIGHT).x, 7.59, 0.005);
    let own = field.cast.actors()[0].collider();
    field.physics.colliders[own].set_collision_groups(groups(Group::GROUP_1, Group::ALL));
    assert_near(field.hold(120, Keys::LEFT).x, 3.41, 0.005);
}

#[test]
fn sensors_do_not_block_and_are_reported_once_even_at_speed() {
    let mut field = Field::new([floor()]);
    let wide = field.add(block([2.0, 0.0], [5.0, 3.0]).sensor(true));
    field.add(
        block([2.0, 0.0], [5.0, 3.0]).sensor(true).collision_groups(InteractionGroups::none()),
    );
    let thin = field.add(block([14.0, 0.0], [14.01, 3.0]).sensor(true));
    field.spawn(0.0, 0.0);
    field.hold(35, Keys::RIGHT);
    assert_eq!(field.cast.actors()[0].sensors(), [wide]);
    assert!(field.hold(60, Keys::RIGHT).x > 9.0);
    assert_eq!(field.crossings, [Crossing::Entered(wide), Crossing::Exited(wide)]);
    field.state().impulse([600.0, 0.0, 0.0]);
    field.hold(3, IDLE);
    assert_eq!(field.crossings[2..], [Crossing::Entered(thin), Crossing::Exited(thin)]);
    field.state().teleport([-5.0, 0.0, 0.0]);
    field.hold(3, IDLE);
    assert_eq!(field.crossings.len(), 4, "a teleport passes through nothing");
}

#[test]
fn surfaces_are_named_one_way_or_deadly() {
    let mut field = Field::new([floor()]);
    let ledge = field.add(block([-2.0, 0.9], [2.0, 1.0]));
    let lava = field.add(block([2.0, 0.0], [9.0, 0.5]));
    field.cast.ledger.set_surface(ledge, Surface { one_way: true, ..Surface::tagged("wood") });
    field.cast.ledger.set_surface(lava, Surface::tagged("deadly"));
    field.spawn(0.0, 0.0);
    assert_near(field.hold(60, Keys::JUMP).y, 1.01, 0.005);
    assert!(
        field
            .events
            .iter()
            .any(|e| matches!(e, Event::Landed { tag, .. } if *tag == Tag::new("wood")))
    );
    let ground = field.state().ground().unwrap();
    assert_eq!(collider_handle(&field.physics.colliders, ground), Some(ledge));
    field.hold(60, Keys::RIGHT);
    assert!(field.events.contains(&Event::Died { cause: Death::Hazard }));

    field.physics.remove_collider(lava);
    let successor = field.add(floor());
    assert_eq!(field.cast.ledger.surface(successor), Surface::default());
}

#[test]
fn kinematic_platforms_carry_from_their_first_step_and_can_crush() {
    let mut field = Field::new([block([-50.0, 9.0], [50.0, 10.0])]);
    let lift = RigidBodyBuilder::kinematic_velocity_based().linvel(at(3.0, 2.0));
    field.physics.insert(lift, block([-2.0, -1.0], [2.0, 0.0]));
    field.spawn(0.5, 0.01);
    assert_near(field.hold(120, IDLE).distance(Vec3::new(6.5, 4.01, 0.0)), 0.0, 1e-3);
    assert_eq!(field.events, []);
    field.hold(150, IDLE);
    assert!(field.events.contains(&Event::Died { cause: Death::Crushed }));
}

#[test]
fn the_floor_can_be_taken_away() {
    let mut field = Field::new([block([-9.0, -6.0], [9.0, -5.0])]);
    let trapdoor = field.add(floor());
    field.spawn(0.0, 0.0);
    field.hold(5, IDLE);
    field.physics.remove_collider(trapdoor);
    assert_near(field.hold(60, IDLE).y, -4.99, 0.005);
}

#[test]
fn a_light_crate_is_walked_along_and_a_heavy_one_stops_the_character() {
    let push = |crate_mass, own_mass| {
        let mut field = Field::new([floor()]);
        let body = add_crate(&mut field, 2.0, 0.0, crate_mass);
        field.spawn(0.0, 0.0);
        field.cast.actors_mut()[0].mass = own_mass;
        for _ in 0..180 {
            let feet = field.hold(1, Keys::RIGHT);
            let body = &field.physics.bodies[body];
            assert!(body.linvel().length() < 6.1 && body.translation().x - feet.x > 0.89);
        }
        field.physics.bodies[body].translation().x - 2.0
    };
    let [light, middling, heavy] = [5.0, 300.0, 10_000.0].map(|mass| push(mass, 70.0));
    assert!(
        light > 15.5 && (3.0..light - 1.0).contains(&middling) && heavy < 0.05,
        "{light} {middling} {heavy}"
    );
    assert_near(push(5.0, 0.0), 0.0, 1e-3);
}

#[test]
fn a_falling_crate_rests_on_the_character_and_follows_its_crouch() {
    let mut field = Field::new([floor()]);
    let body = add_crate(&mut field, 0.0, 5.0, 500.0);
    field.spawn(0.0, 0.0);
    assert_near(field.hold(90, IDLE).distance(Vec3::ZERO), 0.0, 0.03);
    assert_eq!(field.state().outcome(), None);
    assert_near(field.physics.bodies[body].translation().y, 2.3, 0.05);
    field.hold(60, Keys::CROUCH_DASH);
    assert_near(field.physics.bodies[body].translation().y, 1.5, 0.05);
}

#[test]
fn a_sliding_crate_carries_whoever_stands_on_it() {
    let mut field =
        Field::new([floor().friction(0.0).friction_combine_rule(CoefficientCombineRule::Min)]);
    let body = add_crate(&mut field, 0.0, 0.0, 50.0);
    field.physics.bodies[body].set_linvel(at(2.0, 0.0), true);
    field.spawn(0.0, 1.01);
    assert_near(field.hold(120, IDLE).x, 4.0, 0.02);
}

#[test]
fn characters_block_each_other_until_one_is_removed() {
    let mut field = Field::new([floor()]);
    field.spawn(0.0, 0.01);
    let other = field.spawn(3.0, 0.01);
    assert_near(field.hold(60, Keys::RIGHT).x, 2.19, 0.005);
    let removed = field.cast.remove(&mut field.physics, other).unwrap();
    assert_near(removed.state.position().x, 3.0, 1e-3);
    assert!(field.hold(60, Keys::RIGHT).x > 7.0 && field.physics.bodies.len() == 1);
    assert!(field.cast.remove(&mut field.physics, other).is_none());
}
