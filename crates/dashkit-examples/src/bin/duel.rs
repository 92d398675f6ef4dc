//! Two players with rollback.
//!
//! - `duel`: both at one keyboard, as two peers with about 80 ms of delay and 10% loss between them.
//!   The window shows what the first peer believes.
//! - `duel PLAYER PORT OTHER`: player 0 or 1 over UDP, as in `duel 0 7000 192.168.1.5:7000`.

use std::error::Error;
use std::time::Instant;

use dashkit::{Event, Keys, Pacer, Vec3};
use dashkit_examples::duel::{Duel, Netcode, WIDTH, session};
use dashkit_examples::link::{Link, PEER};
use dashkit_examples::screen::Screen;
use ggrs::{GgrsError, GgrsEvent, P2PSession, SessionState, UdpNonBlockingSocket};
use minifb::Key;

const TITLE: &str = "Move, jump, dash, hook. Orange: A D, W, F, G. Blue: Left Right, Up, K, L";
const ACTIONS: [Keys; 5] = [Keys::LEFT, Keys::RIGHT, Keys::JUMP, Keys::DASH, Keys::SPARE_A];
const KEYS: [[Key; 5]; 2] =
    [[Key::A, Key::D, Key::W, Key::F, Key::G], [Key::Left, Key::Right, Key::Up, Key::K, Key::L]];

struct Peer {
    player: usize,
    session: P2PSession<Netcode>,
    duel: Duel,
    pacer: Pacer,
    /// Ticks to sit out, so that the other peer catches up.
    waiting: u32,
}

impl Peer {
    fn new(player: usize, session: P2PSession<Netcode>) -> Result<Self, dashkit::Error> {
        let duel = Duel::new()?;
        let pacer = Pacer::new(duel.players[0].moveset.real_step());
        Ok(Self { player, session, duel, pacer, waiting: 0 })
    }

    /// Plays the ticks that are due. Returns how many there were.
    fn frame(&mut self, seconds: f64, screen: &Screen) -> Result<u32, Box<dyn Error>> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.waiting = skip_frames,
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the peers differ on frame {frame}").into());
                }
                GgrsEvent::Disconnected { .. } => return Err("the other player has gone".into()),
                _ => {}
            }
        }
        let bindings: Vec<_> = KEYS[self.player].into_iter().zip(ACTIONS).collect();
        self.pacer.frame(seconds, screen.held(&bindings));
        let mut ticks = 0;
        while let Some(input) = self.pacer.next_tick(Vec3::ZERO) {
            ticks += 1;
            if self.waiting > 0 || self.session.current_state() != SessionState::Running {
                self.waiting = self.waiting.saturating_sub(1);
                continue;
            }
            self.session.add_local_input(self.player, input)?;
            match self.session.advance_frame() {
                Err(GgrsError::PredictionThreshold) => {}
                requests => requests?.into_iter().for_each(|request| self.duel.serve(request)),
            }
        }
        Ok(ticks)
    }
}

fn draw(screen: &mut Screen, duel: &Duel) {
    screen.draw_level(&duel.world, &duel.scene);
    for (player, colour) in duel.players.iter().zip([0xff8a5c, 0x5cb8ff]) {
        let body = player.moveset.body_of(&player.state).bounds(player.state.position());
        screen.fill(body, colour);
        for event in &player.events {
            if let Event::Cue { name: "rope", vector: hook, .. } = event {
                screen.dots(body.center(), *hook, colour);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [link, far_end] = Link::pair(4..=6, 0.1);
    let mut peers = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => vec![
            Peer::new(0, session(0, PEER, link.clone())?)?,
            Peer::new(1, session(1, PEER, far_end)?)?,
        ],
        [player, port, other] => {
            let (player, socket) =
                (player.parse()?, UdpNonBlockingSocket::bind_to_port(port.parse()?)?);
            vec![Peer::new(player, session(player, other.parse()?, socket)?)?]
        }
        _ => return Err("usage: duel [PLAYER PORT OTHER_ADDRESS:PORT]".into()),
    };
    let (mut screen, mut last_frame) = (Screen::open(TITLE, WIDTH)?, Instant::now());
    while screen.is_open() {
        let now = Instant::now();
        let (seconds, mut ticks) = ((now - last_frame).as_secs_f64(), 0);
        last_frame = now;
        for peer in &mut peers {
            ticks = peer.frame(seconds, &screen)?;
        }
        (0..ticks).for_each(|_| link.tick());
        draw(&mut screen, &peers[0].duel);
        screen.show()?;
    }
    Ok(())
}
