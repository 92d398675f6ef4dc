//! The duel under `ggrs`. `DASHKIT_SYNC_FRAMES` lengthens the sync test.

use std::collections::BTreeMap;
use std::time::Duration;

use dashkit::scene::ObjectId;
use dashkit::{Event, Input, Keys, Stick};
use dashkit_examples::duel::{Duel, Netcode, session};
use dashkit_examples::link::{Link, PEER};
use ggrs::{GgrsError, GgrsEvent, GgrsRequest, SessionBuilder, SessionState};

/// What a player holds on a frame: something new five times a second.
fn mash(player: usize, frame: i32) -> Input {
    let mut random =
        fastrand::Rng::with_seed((frame as u64 + player as u64 * 5) / 12 * 2 + player as u64);
    let odds = [(Keys::JUMP, 0.35), (Keys::DASH, 0.1), (Keys::SPARE_A, 0.2), (Keys::LAUNCH, 0.02)];
    let keys =
        odds.into_iter().filter(|(_, odds)| random.f32() < *odds).map(|(key, _)| key).collect();
    Input {
        keys,
        stick: Stick::polar(random.f32() * 360.0, random.f32() * 1.5),
        ..Input::default()
    }
}

/// Rolls back 8 frames on every frame. `after_frame` sees each frame once.
fn sync_test(
    frames: i32,
    mut serve: impl FnMut(&mut Duel, GgrsRequest<Netcode>),
    mut after_frame: impl FnMut(&Duel),
) -> Result<(), GgrsError> {
    let builder =
        SessionBuilder::<Netcode>::new().with_max_prediction_window(9).with_check_distance(8);
    let (mut session, mut duel) = (builder.start_synctest_session()?, Duel::new().unwrap());
    for frame in 0..frames {
        (0..2).try_for_each(|player| session.add_local_input(player, mash(player, frame)))?;
        session.advance_frame()?.into_iter().for_each(|request| serve(&mut duel, request));
        after_frame(&duel);
    }
    Ok(())
}

#[test]
fn the_sync_test_passes_with_platforms_and_a_custom_ability() {
    let frames = std::env::var("DASHKIT_SYNC_FRAMES").map_or(3000, |text| text.parse().unwrap());
    let (mut straight, mut frame) = (Duel::new().unwrap(), 0);
    let (mut swinging, mut riding, mut deaths) = (0, 0, 0);
    let watch = |duel: &Duel| {
        straight.step([0, 1].map(|player| mash(player, frame)));
        assert_eq!(duel.hash(), straight.hash(), "frame {frame}");
        frame += 1;
        for player in &duel.players {
            swinging += i32::from(player.moveset.mode(&player.state) == "hook");
            riding += i32::from(player.state.ground().and_then(ObjectId::of) >= Some(ObjectId(2)));
            deaths += player.events.iter().filter(|e| matches!(e, Event::Died { .. })).count();
        }
    };
    sync_test(frames, Duel::serve, watch).unwrap();
    println!("{frames} frames: {swinging} swinging, {riding} on platforms, {deaths} deaths");
    assert!(swinging > frames / 50 && riding > frames / 50);
}

#[test]
fn the_sync_test_fails_if_platforms_are_left_out_of_the_snapshot() {
    let forgetful = |duel: &mut Duel, request| {
        let scene =
            matches!(request, GgrsRequest::LoadGameState { .. }).then(|| duel.scene.clone());
        duel.serve(request);
        scene.into_iter().for_each(|scene| duel.scene = scene);
    };
    assert!(matches!(sync_test(60, forgetful, |_| {}), Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_peers_with_delay_and_loss_end_in_the_same_state() {
    const FRAMES: i32 = 1200;
    let links = Link::pair(2..=6, 0.2);
    let mut peers = [0, 1].map(|player| {
        let session = session(player, PEER, links[player].clone()).unwrap();
        (session, Duel::new().unwrap(), BTreeMap::new())
    });
    let mut corrections = 0;
    // Past the last frame, every wrong guess up to it has been put right.
    while peers.iter().any(|(session, ..)| session.current_frame() < FRAMES + 20) {
        links[0].tick();
        let mut stalled = true;
        for (player, (session, duel, hashes)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            for event in session.events() {
                assert!(
                    !matches!(
                        event,
                        GgrsEvent::DesyncDetected { .. } | GgrsEvent::Disconnected { .. }
                    ),
                    "{event:?}"
                );
            }
            if session.current_state() != SessionState::Running {
                continue;
            }
            let before = session.current_frame();
            session.add_local_input(player, mash(player, before)).unwrap();
            for request in session.advance_frame().unwrap() {
                if let GgrsRequest::SaveGameState { frame, .. } = request {
                    let guess = hashes.insert(frame, duel.hash());
                    corrections += u32::from(guess.is_some_and(|guess| guess != duel.hash()));
                }
                duel.serve(request);
            }
            stalled &= session.current_frame() == before;
        }
        if stalled {
            // ggrs sends a lost message again by the clock.
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let mut straight = Duel::new().unwrap();
    for frame in 0..=FRAMES {
        assert_eq!(
            peers.each_ref().map(|(.., hashes)| hashes[&frame]),
            [straight.hash(); 2],
            "frame {frame}"
        );
        straight.step([0, 1].map(|player| mash(player, frame)));
    }
    assert!(corrections > 200, "only {corrections} frames were guessed wrongly");
}
