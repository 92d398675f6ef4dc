//! Builds a scene and plays input lines in it. Everything is y up, in the moveset's units.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use dashkit::math::Aabb;
use dashkit::scene::{Object, Room};
use dashkit::world::{PLANE_DEPTH, TileGrid};
use dashkit::{
    Camera, Collider, Event, Game, Input, Keys, Layout, Moveset, Shape, State, Stick, Vec3, World,
};

/// A moveset and a level that is being put together.
#[derive(Clone)]
pub struct Stage {
    pub moveset: Moveset,
    pub layout: Layout,
    colliders: Vec<Collider>,
    spawn: Vec3,
}

impl Stage {
    /// An empty level for a preset: 2D if the preset is designed for that, and otherwise 3D.
    pub fn new(preset: &str) -> Self {
        Self::of(Moveset::preset(preset).unwrap())
    }

    pub fn of(moveset: Moveset) -> Self {
        let layout = Layout { planar: moveset.is_planar(), ..Layout::default() };
        Self { moveset, layout, colliders: Vec::new(), spawn: Vec3::ZERO }
    }

    /// Changes settings, each written as `key=value`.
    pub fn tuned(self, settings: &[&str]) -> Self {
        Self { moveset: self.moveset.tuned(settings).unwrap(), ..self }
    }

    /// Adds tiles, top row first, with the lower left corner at the origin. `#` is solid, and the
    /// character starts at the middle of the bottom of `P`.
    pub fn grid(mut self, tile: f32, picture: &str) -> Self {
        let rows = picture.lines().map(str::trim).filter(|row| !row.is_empty());
        for (y, row) in rows.rev().enumerate() {
            if let Some(x) = row.find('P') {
                self.spawn = Vec3::new(x as f32 + 0.5, y as f32, 0.0) * tile;
            }
        }
        self.with(Collider::new(Shape::Tiles(Arc::new(TileGrid::from_text(picture, tile)))))
    }

    /// Adds a static collider.
    pub fn with(mut self, collider: Collider) -> Self {
        self.colliders.push(collider);
        self
    }

    /// Adds a static 2D rectangle between two corners.
    pub fn rect(self, a: [f32; 2], b: [f32; 2]) -> Self {
        self.with(Collider::rect(a, b))
    }

    /// Adds an object. Their ids count up from 0.
    pub fn object(mut self, object: impl Into<Object>) -> Self {
        self.layout.objects.push(object.into());
        self
    }

    /// Adds a room between two corners.
    pub fn room(mut self, a: [f32; 2], b: [f32; 2]) -> Self {
        self.layout.rooms.push(Room { bounds: area(a, b), ..Room::default() });
        self
    }

    /// Where the feet start, in place of the origin.
    pub fn at(self, spawn: impl Into<Vec3>) -> Self {
        Self { spawn: spawn.into(), ..self }
    }

    /// A game that has played nothing yet.
    pub fn start(&self) -> Play {
        let world = World::from_iter(self.colliders.iter().cloned());
        let game = Game::new(self.moveset.clone(), world, self.layout.clone(), self.spawn).unwrap();
        Play { game, camera: Camera::default(), frames: Vec::new(), log: Vec::new() }
    }

    /// A game that has played one input line.
    pub fn play(&self, line: &str) -> Play {
        let mut play = self.start();
        play.play(line);
        play
    }
}

/// A [`Game`] with a record of all that it has played. Frames count from 1.
#[derive(Clone)]
pub struct Play {
    game: Game,
    /// The view that later lines are played with.
    pub camera: Camera,
    /// The state after each frame.
    pub frames: Vec<State>,
    /// Each event, with its frame.
    pub log: Vec<(usize, Event)>,
}

impl Play {
    /// Plays an input line, as [`inputs`] reads it.
    pub fn play(&mut self, line: &str) -> &mut Self {
        for input in inputs(line) {
            let frame = self.frames.len() + 1;
            let events = self.game.step(Input { camera: self.camera, ..input });
            self.log.extend(events.iter().map(|event| (frame, *event)));
            self.frames.push(self.game.state);
        }
        self
    }

    /// Holds some letters, such as `RJ`, until a condition is met after a frame.
    #[track_caller]
    pub fn hold_until(&mut self, letters: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        let line = format!("1{letters}");
        assert!((0..10_000).any(|_| done(self.play(&line))), "holding `{letters}` never got there");
        self
    }

    /// The state after a frame.
    #[track_caller]
    pub fn frame(&self, frame: usize) -> &State {
        &self.frames[frame - 1]
    }

    /// The frames on which some kind of event happened.
    pub fn frames_of(&self, is: impl Fn(&Event) -> bool) -> Vec<usize> {
        self.log.iter().filter(|(_, event)| is(event)).map(|(frame, _)| *frame).collect()
    }

    /// The frames on which the ability of this name started.
    pub fn starts(&self, name: &str) -> Vec<usize> {
        let ability = self.moveset.ability(name).unwrap();
        self.frames_of(|event| *event == Event::Started { ability })
    }

    /// The frames on which it ended.
    pub fn ends(&self, name: &str) -> Vec<usize> {
        let wanted = self.moveset.ability(name).unwrap();
        self.frames_of(|event| matches!(event, Event::Ended { ability, .. } if *ability == wanted))
    }

    /// The frames on which there was a cue of this name.
    pub fn cues(&self, wanted: &str) -> Vec<usize> {
        self.frames_of(|event| matches!(event, Event::Cue { name, .. } if *name == wanted))
    }

    /// Each jump's frame and kind.
    pub fn jumps(&self) -> Vec<(usize, &'static str)> {
        let jump = |(frame, event): &(usize, Event)| match event {
            Event::Jumped { kind } => Some((*frame, *kind)),
            _ => None,
        };
        self.log.iter().filter_map(jump).collect()
    }

    /// The greatest height that the feet have had after a frame.
    pub fn peak(&self) -> f32 {
        self.frames.iter().map(|state| state.position().y).fold(f32::MIN, dashkit::math::max)
    }

    /// The charges left of the ability named `dash`.
    pub fn dashes(&self) -> u8 {
        self.moveset.dashes(&self.state)
    }
}

impl Deref for Play {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Play {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

/// An object's 2D area, between two corners.
pub fn area(a: [f32; 2], b: [f32; 2]) -> Aabb {
    Aabb::new([a[0], a[1], -PLANE_DEPTH], [b[0], b[1], PLANE_DEPTH])
}

/// One input for each frame of a line such as `5RZ 1RDJ 8 1JF160 2F90,0.5 1PaALMU`: a count, then
/// the script letters held. `F` comes last, with the stick's angle and perhaps its push.
pub fn inputs(line: &str) -> impl Iterator<Item = Input> {
    line.split_whitespace().flat_map(|word| {
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = word[..word.len() - letters.len()].parse().expect("a count of frames");
        let (letters, stick) = letters.split_once('F').unwrap_or((letters, "0,0"));
        let (angle, push) = stick.split_once(',').unwrap_or((stick, "1"));
        let stick = Stick::polar(angle.parse().unwrap(), push.parse().unwrap());
        std::iter::repeat_n(Input { keys: keys(letters), stick, ..Input::default() }, count)
    })
}

fn keys(mut letters: &str) -> Keys {
    // In the order of the bits of `Keys`.
    const NAMES: &str = "J X Z G B E S Pa Pb Pc Pd K C V H _ L R U D AL AR AU AD ML MR MU MD";
    let mut keys = Keys::empty();
    while !letters.is_empty() {
        let mut names = NAMES.split(' ').enumerate();
        let (bit, name) = names.find(|(_, name)| letters.starts_with(name)).expect("a letter");
        keys |= Keys::from_bits(1 << bit).expect("a key");
        letters = &letters[name.len()..];
    }
    keys
}

/// Checks a figure, allowing it to be off by `within`.
#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "found {found}, not {expected} ± {within}");
}
