//! Two characters with grappling hooks among moving platforms, and how they roll back.

use std::net::SocketAddr;

use dashkit::math::Pose;
use dashkit::scene::{ObjectId, Path, Solid};
use dashkit::{
    Character, Collider, Error, Input, Layout, Registry, Scene, Shape, Snapshot, Vec3, World,
};
use ggrs::{GgrsError, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder};

use crate::hook::Grapple;

/// The level's width in metres.
pub const WIDTH: f32 = 32.0;
const SPAWNS: [Vec3; 2] = [Vec3::new(4.0, 1.0, 0.0), Vec3::new(28.0, 1.0, 0.0)];
const MOVESET: &str = r#"
extends = "acrobat"

[abilities.hook]
kind = "grapple"
button = "spare_a"
cooldown = 0.3
range = 22
reel_speed = 7
swing = 10
"#;

/// The types that `ggrs` handles for this game.
#[derive(Debug)]
pub struct Netcode;

impl ggrs::Config for Netcode {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = SocketAddr;
}

/// The session of the peer that controls `player`, 0 or 1.
///
/// # Errors
/// There is no such player.
pub fn session(
    player: usize,
    other: SocketAddr,
    socket: impl NonBlockingSocket<SocketAddr> + 'static,
) -> Result<P2PSession<Netcode>, GgrsError> {
    SessionBuilder::new()
        .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(std::time::Duration::from_secs(20))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), player ^ 1)?
        .start_p2p_session(socket)
}

/// The whole game. Only the scene and the characters' states change, so a [`Snapshot`] holds it.
#[derive(Clone, Debug)]
pub struct Duel {
    /// The ground, the walls and the roof.
    pub world: World,
    /// The platforms. Objects 0 and 1 stand for the players, so that each blocks the other.
    pub scene: Scene,
    /// The players.
    pub players: [Character; 2],
}

impl Duel {
    /// The game at its start.
    ///
    /// # Errors
    /// The moveset does not load.
    pub fn new() -> Result<Self, Error> {
        let moveset =
            Registry::default().with::<Grapple>("grapple").load("duel", MOVESET, &[""; 0])?;
        let world = World::from_iter([
            Collider::rect([0.0, 0.0], [13.0, 1.0]),
            Collider::rect([19.0, 0.0], [WIDTH, 1.0]),
            Collider::rect([0.0, 17.0], [WIDTH, 18.0]),
            Collider::rect([0.0, 0.0], [1.0, 18.0]),
            Collider::rect([WIDTH - 1.0, 0.0], [WIDTH, 18.0]),
        ]);
        let (radius, height) = (moveset.body().radius, moveset.body().height);
        let body = |feet| {
            Collider::new(Shape::Capsule { radius, height }).at(feet + Vec3::Y * height / 2.0)
        };
        let shuttle = |deck, offset, speed| {
            Solid::new(deck).moving(Path::Shuttle {
                offsets: vec![offset],
                speed,
                wait: 0.4,
                eased: true,
            })
        };
        let solids = [
            Solid::character(body(SPAWNS[0])),
            Solid::character(body(SPAWNS[1])),
            shuttle(Collider::rect([7.0, 3.0], [12.0, 3.5]), Vec3::X * 13.0, 4.0),
            shuttle(Collider::rect([1.0, 2.5], [4.0, 2.8]).one_way(), Vec3::Y * 9.0, 3.0),
            shuttle(Collider::rect([28.0, 11.5], [31.0, 11.8]).one_way(), Vec3::Y * -9.0, 3.0),
        ];
        let scene =
            Scene::new(Layout { floor: -2.0, ..Layout::planar() }.with(solids.map(Into::into)));
        let spawn = |player: u32| {
            let mut character =
                Character::new(moveset.clone(), &world, &scene, SPAWNS[player as usize])?;
            character.state.set_obstacle(Some(ObjectId(player)));
            Ok::<_, Error>(character)
        };
        Ok(Self { players: [spawn(0)?, spawn(1)?], world, scene })
    }

    /// Plays one frame.
    pub fn step(&mut self, inputs: [Input; 2]) {
        for (index, (player, input)) in self.players.iter_mut().zip(&inputs).enumerate() {
            if player.state.outcome().is_some() {
                player.state.teleport(SPAWNS[index]);
            }
            player.step(&self.world, &self.scene, input);
            let middle = player.state.position() + Vec3::Y * player.moveset.body().height / 2.0;
            self.scene.move_to(ObjectId(index as u32), Pose::at(middle));
        }
        dashkit::advance(&self.world, &mut self.scene, &mut self.players);
    }

    /// A hash of all that changes.
    pub fn hash(&self) -> u64 {
        dashkit::hash(self.players.iter().map(|player| &player.state), &self.scene)
    }

    /// Does what a `ggrs` session asks.
    pub fn serve(&mut self, request: GgrsRequest<Netcode>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot =
                    Snapshot::of(self.players.iter().map(|player| &player.state), &self.scene);
                cell.save(frame, Some(snapshot), Some(self.hash().into()));
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                let states = self.players.iter_mut().map(|player| &mut player.state);
                let restored =
                    cell.data().is_some_and(|saved| saved.restore(states, &mut self.scene));
                assert!(restored, "ggrs loads only what this game saved");
            }
            GgrsRequest::AdvanceFrame { inputs } => self.step([inputs[0].0, inputs[1].0]),
        }
    }
}
