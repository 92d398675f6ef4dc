//! What a game can do to a character between ticks, and what it hears back.

use dashkit::ability::Ending;
use dashkit::math::{Aabb, Pose};
use dashkit::scene::{Material, Object, ObjectId, Solid};
use dashkit::world::Tag;
use dashkit::{
    Character, Event, Keys, Layout, Moveset, Outcome, Pacer, Scene, Vec3, World, advance,
};

use crate::scenery::{block, enemy, floor, ground};
use crate::stage::assert_near;

#[test]
fn abilities_and_parts_of_locomotion_lock_and_unlock_during_play() {
    let mut play = floor("parkour").start();
    let [dash, jump] = ["dash", "jump"].map(|name| play.moveset.ability(name).unwrap());
    for ability in [dash, jump] {
        play.state.set_locked(ability, true);
    }
    assert_eq!(play.play("1XJ 20").state.position().z, 0.0);
    assert!(play.jumps().is_empty());
    play.state.set_locked(dash, false);
    assert_eq!(play.play("1X 2").mode(), "dash");
    play.state.set_locked(dash, true);
    assert_eq!(
        play.play("1").events()[0],
        Event::Ended { ability: dash, why: Ending::Interrupted }
    );
}

#[test]
fn an_impulse_knocks_a_character_out_of_its_dash_and_off_the_ground() {
    let mut play = floor("parkour").play("1RX 2");
    play.state.impulse([-22.0, 10.0, 0.0]);
    assert_eq!(play.play("60").ends("dash"), [4]);
    assert_near(play.peak(), 2.0, 0.03);
    assert_eq!(play.state.position().x, play.frame(3).position().x);
}

#[test]
fn a_teleport_revives_and_finds_the_new_ground() {
    for preset in ["precision", "acrobat"] {
        let mut stage = floor(preset).with(block([50.0, 90.0], [0.0, 20.0]));
        stage.layout.floor = -100.0;
        let mut play = stage.at([420.0, 0.0, 0.0]).play("300");
        assert_eq!(play.state.outcome(), Some(Outcome::Died));
        play.state.teleport([70.0, 20.0, 0.0]);
        assert_eq!(play.play("1J").jumps(), [(301, "jump")]);
        assert_eq!(play.state.outcome(), None);
    }
}

#[test]
fn a_refill_gives_every_charge_back() {
    let mut play = floor("acrobat").at([0.0, 200.0, 0.0]).play("1J 1X 30");
    play.state.refill();
    play.play("1J 1X");
    assert_eq!((play.starts("dash").len(), play.jumps().len()), (2, 2));
}

#[test]
fn a_pause_changes_nothing_that_follows() {
    let mut paused = floor("acrobat").play("5J 1X 5");
    paused.state.set_paused(true);
    assert!(paused.play("100").state.was_frozen());
    paused.state.set_paused(false);
    assert_eq!(paused.play("30").state, floor("acrobat").play("5J 1X 35").state);
}

#[test]
fn numbers_that_are_not_finite_do_no_harm() {
    for preset in dashkit::moveset::PRESETS.map(|(name, _)| name) {
        for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
            let mut play = floor(preset).start();
            play.state.impulse([bad, -bad, bad]);
            play.play("3RX").state.teleport([bad; 3]);
            let state = play.play("3RJ").state;
            assert!(state.position().is_finite() && state.velocity.is_finite(), "{preset} {bad}");
        }
    }
}

#[test]
fn events_tell_of_landings_steps_and_triggers() {
    let area = Aabb::new([1.0, 0.0, -1.0], [1.1, 3.0, 1.0]);
    let stage = floor("parkour").with(block([3.0, 90.0], [0.0, 0.3]).tagged("wood"));
    let play = stage.object(Object::Trigger { area }).play("60R 1J 60");
    let trigger = ObjectId(0);
    let [entered, exited] = [Event::Entered { trigger }, Event::Exited { trigger }]
        .map(|wanted| play.frames_of(|event| *event == wanted));
    assert!(entered.len() == 1 && exited.len() == 1 && entered < exited);
    assert!(
        !play.frames_of(|event| matches!(event, Event::Shifted { by } if by.y > 0.0)).is_empty()
    );
    let on_wood = |event: &Event| matches!(event, Event::Landed { speed, tag } if *speed > 7.0 && *tag == Tag::new("wood"));
    assert_eq!(play.frames_of(on_wood).len(), 1);
}

#[test]
fn no_dash_is_too_fast_for_a_thin_goal() {
    let area = Aabb::new([9.0, 0.0, -1.0], [9.01, 3.0, 1.0]);
    let stage = floor("parkour").tuned(&["dash.air.speed=2000"]).object(Object::Goal { area });
    assert_eq!(stage.play("1RX").state.outcome(), Some(Outcome::Goal));
}

#[test]
fn characters_share_a_scene_and_block_each_other_but_not_themselves() {
    let world = World::from_iter([ground(-99.0, 99.0)]);
    let rock = Solid::new(block([6.0, 7.0], [0.0, 5.0])).made_of(Material::Breakable);
    let mut scene =
        Scene::new(Layout::default().with([enemy(0.0), enemy(12.0), rock].map(Object::from)));
    let mut cast = [("charger", 0.0), ("parkour", 12.0)].map(|(preset, x)| {
        Character::new(Moveset::preset(preset).unwrap(), &world, &scene, [x, 0.0, 0.0]).unwrap()
    });
    (0..)
        .zip(&mut cast)
        .for_each(|(id, character)| character.state.set_obstacle(Some(ObjectId(id))));
    for tick in 0..200 {
        let taps = if tick == 1 || tick == 3 { Keys::DASH } else { Keys::empty() };
        cast[0].step(&world, &scene, &(Keys::RIGHT | taps).into());
        cast[1].step(&world, &scene, &Keys::empty().into());
        for (id, character) in (0..).zip(&cast) {
            scene.move_to(ObjectId(id), Pose::at(character.state.position() + Vec3::Y * 0.9));
        }
        advance(&world, &mut scene, &mut cast);
    }
    assert!(!scene.is_present(ObjectId(2)));
    assert_near(cast[1].state.position().x - cast[0].state.position().x, 0.9, 0.05);
}

#[test]
fn the_pacer_plays_the_same_ticks_at_any_frame_rate_and_draws_smoothly() {
    for fps in [10_u16, 60, 144, 360] {
        let mut play = floor("parkour").play("30R");
        let mut pacer = Pacer::new(play.moveset.real_step());
        let drawn: Vec<f32> = (0..2 * fps)
            .map(|_| {
                pacer.frame(1.0 / f64::from(fps) + 1e-7, Keys::RIGHT);
                while let Some(input) = pacer.next_tick(play.state.position()) {
                    play.step(input);
                }
                pacer.blend(play.state.position()).x
            })
            .collect();
        assert_eq!(play.state, floor("parkour").play("150R").state);
        for pair in drawn[10..].windows(2) {
            assert_near(pair[1] - pair[0], 6.0 / f64::from(fps), 1e-3);
        }
    }
}
