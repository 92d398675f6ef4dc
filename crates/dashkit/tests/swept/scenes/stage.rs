//! Plays a scene in every variation: in each geometry, mirrored, with the colliders reversed, in
//! 3D as solids and as meshes, and in 2D on both movers.

use dashkit::math::{self, Pose};
use dashkit::movers::Body;
use dashkit::scene::{ObjectId, Path, Solid};
use dashkit::world::Layers;
use dashkit::{
    Character, Collider, Event, Geometry, Input, Keys, Layout, Mat3, MoverKind, Moveset, Registry,
    Scene, Shape, Stick, Vec3, World,
};

use super::shapes::mesh;
use crate::oracle::Oracle;

/// A geometry that the scenes can be played in.
pub trait Host: Geometry {
    /// Moves the collider at this place in the list that it was built from. Called once a tick
    /// for each platform, if they are [`Platforms::InGeometry`].
    fn move_collider(&mut self, _index: usize, _pose: Pose) {}
}

impl Host for World {}

pub struct HostKind {
    pub name: &'static str,
    /// Builds it from colliders, for a planar level or not. Platforms are on the movable layer.
    pub build: fn(Vec<Collider>, bool) -> Box<dyn Host>,
    pub platforms: Platforms,
}

/// Who owns the moving platforms.
#[derive(Clone, Copy, PartialEq)]
pub enum Platforms {
    InScene,
    InGeometry,
}

/// A platform's pose after a number of ticks.
type Route = std::rc::Rc<dyn Fn(f32) -> Pose>;

pub struct Stage {
    movesets: Vec<Moveset>,
    colliders: Vec<Collider>,
    platform: Option<(Collider, Route)>,
    solids: Vec<Solid>,
    planar: bool,
}

/// One variation, in play. It takes and gives everything as the scene wrote it, unmirrored.
pub struct Run {
    pub character: Character,
    pub scene: Scene,
    /// Every event so far.
    pub events: Vec<Event>,
    pub ticks: u32,
    host: Box<dyn Host>,
    /// The platform, its route, and its place in the geometry if it is there.
    platform: Option<(Collider, Route, Option<usize>)>,
    mirror: Vec3,
    oracle: Oracle,
}

impl Stage {
    /// A 3D scene for the standard capsule, with some settings changed.
    pub fn c3(settings: &[&str], colliders: impl IntoIterator<Item = Collider>) -> Self {
        Self::new(include_str!("c3.toml"), settings, colliders, false)
    }

    /// A 2D scene for the standard box.
    pub fn c2(settings: &[&str], colliders: impl IntoIterator<Item = Collider>) -> Self {
        let mut stage = Self::new(include_str!("c2.toml"), settings, colliders, true);
        let pixel = ["mover=pixel", "body.skin=0", "body.snap_distance=0"];
        stage.movesets.push(stage.movesets[0].tuned(&pixel).unwrap());
        stage
    }

    fn new(
        text: &str,
        settings: &[&str],
        colliders: impl IntoIterator<Item = Collider>,
        planar: bool,
    ) -> Self {
        let moveset = Registry::default().load("scene.toml", text, settings);
        let movesets = vec![moveset.unwrap_or_else(|error| panic!("{error}"))];
        Self {
            movesets,
            colliders: colliders.into_iter().collect(),
            platform: None,
            solids: Vec::new(),
            planar,
        }
    }

    /// Adds a platform that the host moves.
    pub fn with_platform(self, shape: Collider, route: impl Fn(f32) -> Pose + 'static) -> Self {
        let collider = Collider { pose: route(0.0), ..shape }.on_layer(Layers::MOVABLE);
        Self { platform: Some((collider, std::rc::Rc::new(route))), ..self }
    }

    /// Adds a solid that the scene moves, and so rewinds.
    pub fn with_solid(mut self, solid: Solid) -> Self {
        self.solids.push(solid);
        self
    }

    /// Each variation, with the character's feet at `feet`.
    pub fn runs(&self, feet: impl Into<Vec3>) -> impl Iterator<Item = Run> {
        let feet = feet.into();
        let kinds =
            crate::HOSTS.iter().flat_map(|host| self.movesets.iter().map(move |m| (host, m)));
        let variations = if self.planar { 0..4 } else { 0..8 };
        kinds.flat_map(move |(host, moveset)| {
            variations.clone().filter_map(move |bits| {
                self.run(host, moveset, [1, 2, 4].map(|bit| bits & bit != 0), feet)
            })
        })
    }

    fn run(
        &self,
        kind: &HostKind,
        moveset: &Moveset,
        [mirrored, reversed, meshed]: [bool; 3],
        feet: Vec3,
    ) -> Option<Run> {
        let mirror = if mirrored { Vec3::new(-1.0, 1.0, 1.0) } else { Vec3::ONE };
        let vary = |collider: &Collider| {
            let shape = match &collider.shape {
                Shape::Convex { points } if !meshed => {
                    Shape::Convex { points: points.iter().map(|p| p * mirror).collect() }
                }
                Shape::Box { .. } if !meshed => collider.shape.clone(),
                shape => mesh(shape.triangles().iter().map(|t| t.map(|p| p * mirror))).shape,
            };
            Collider { shape, pose: reflected(collider.pose, mirror), ..*collider }
        };
        let mut colliders: Vec<Collider> = self.colliders.iter().map(vary).collect();
        if reversed {
            colliders.reverse();
        }
        let (oracle, mut layout) =
            (Oracle::new(&colliders), Layout { planar: self.planar, ..Layout::default() });
        let platform = self.platform.as_ref().map(|(collider, route)| {
            let index = (kind.platforms == Platforms::InGeometry).then_some(colliders.len());
            match index {
                Some(_) => colliders.push(vary(collider)),
                None => layout.objects.push(Solid::new(vary(collider)).moving(Path::Host).into()),
            }
            (vary(collider), route.clone(), index)
        });
        for mut solid in self.solids.iter().cloned() {
            (solid.collider, solid.spin) = (vary(&solid.collider), solid.spin * mirror * mirror.x);
            if let Path::Shuttle { offsets, .. } = &mut solid.path {
                offsets.iter_mut().for_each(|offset| *offset *= mirror);
            }
            layout.objects.push(solid.into());
        }
        let (host, scene, mover) =
            ((kind.build)(colliders, self.planar), Scene::new(layout), moveset.mover());
        if mover == MoverKind::Pixel && host.pixels().is_none() {
            return None;
        }
        println!(
            "{} {mover:?}: mirrored {mirrored}, reversed {reversed}, meshed {meshed}, from {feet}",
            kind.name
        );
        let character = Character::new(moveset.clone(), &*host, &scene, feet * mirror).unwrap();
        Some(Run { character, scene, events: Vec::new(), ticks: 0, host, platform, mirror, oracle })
    }
}

fn reflected(pose: Pose, mirror: Vec3) -> Pose {
    let flip = Mat3::from_diagonal(mirror);
    Pose { position: pose.position * mirror, rotation: flip * pose.rotation * flip }
}

impl Run {
    /// Plays a tick with these keys held and the stick pushed along `way`. Returns the movement.
    /// No tick may leave a NaN, or an overlap deeper than the skin.
    pub fn step(&mut self, way: Vec3, keys: Keys) -> Vec3 {
        let (before, way) = (self.at(), way * self.mirror);
        let input = Input { keys, stick: Stick::new(way.x, -way.z), ..Input::default() };
        self.character.step(&*self.host, &self.scene, &input);
        self.ticks += 1;
        if let Some((collider, route, index)) = &mut self.platform {
            collider.pose = reflected(route(self.ticks as f32), self.mirror);
            match index {
                Some(index) => self.host.move_collider(*index, collider.pose),
                None => self.scene.move_to(ObjectId(0), collider.pose),
            }
        }
        dashkit::advance(&*self.host, &mut self.scene, std::slice::from_mut(&mut self.character));
        self.events.extend(&self.character.events);

        let state = &self.character.state;
        assert!(state.position().is_finite() && state.velocity.is_finite());
        let (body, skin) = (self.character.moveset.body_of(state), 0.01);
        let core = Body {
            radius: body.radius - skin,
            height: body.height - 2.0 * skin,
            skin: 0.0,
            ..body
        };
        let is_clear =
            |oracle: &Oracle| oracle.gap(&core, state.feet() + Vec3::Y * skin, 1e-3) > 0.0;
        assert!(is_clear(&self.oracle), "overlap at {} on tick {}", self.at(), self.ticks);
        if let Some((platform, ..)) =
            self.platform.as_ref().filter(|_| !self.is_pixel() && state.outcome().is_none())
        {
            let platform = Oracle::new(std::slice::from_ref(platform));
            assert!(is_clear(&platform), "in the platform at {} on tick {}", self.at(), self.ticks);
        }
        self.at() - before
    }

    pub fn walk(&mut self, way: Vec3) -> Vec3 {
        self.step(way, Keys::empty())
    }

    pub fn idle(&mut self) -> Vec3 {
        self.walk(Vec3::ZERO)
    }

    pub fn hold(&mut self, ticks: u32, way: Vec3) {
        (0..ticks).for_each(|_| _ = self.walk(way));
    }

    /// Holds jump until it lands. Returns the height gained at each tick.
    pub fn jump(&mut self, way: Vec3) -> Vec<f32> {
        let (start, mut heights) = (self.at().y, Vec::new());
        while heights.is_empty() || !self.is_grounded() {
            self.step(way, Keys::JUMP);
            heights.push(self.at().y - start);
            assert!(heights.len() < 2000, "never landed");
        }
        heights
    }

    pub fn at(&self) -> Vec3 {
        Vec3::from(self.character.state.exact_position().map(|x| x as f32)) * self.mirror
    }

    /// Where the feet are on the platform.
    pub fn on_platform(&self) -> Vec3 {
        self.platform.as_ref().unwrap().1(self.ticks as f32).to_local(self.at())
    }

    pub fn velocity(&self) -> Vec3 {
        self.character.state.velocity * self.mirror
    }

    pub fn set_velocity(&mut self, velocity: impl Into<Vec3>) {
        self.character.state.velocity = velocity.into() * self.mirror;
    }

    pub fn facing(&self) -> Vec3 {
        self.character.state.facing() * self.mirror
    }

    pub fn is_grounded(&self) -> bool {
        self.character.state.is_grounded()
    }

    pub fn is_pixel(&self) -> bool {
        self.character.moveset.mover() == MoverKind::Pixel
    }

    /// How near to a surface a resting body is: a skin, or the pixel mover's remainder.
    pub fn slack(&self) -> f32 {
        if self.is_pixel() { 0.51 } else { 0.011 }
    }

    pub fn count(&self, is: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is(event)).count()
    }

    #[track_caller]
    pub fn assert_never_left_ground(&self) {
        let changes = self.count(|event| matches!(event, Event::LeftGround | Event::Landed { .. }));
        assert!(changes == 0 && self.is_grounded(), "left the ground; now at {}", self.at());
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

pub fn highest(heights: &[f32]) -> f32 {
    heights.iter().copied().fold(f32::NEG_INFINITY, math::max)
}
