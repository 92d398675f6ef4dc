//! The scenes that these tests share. Her feet start at the origin, so her sides are at -4 and 4,
//! and the top of her head is at 11.

use dashkit::event::Death;
use dashkit::scene::{Material, Object, Path, Solid};
use dashkit::{Collider, Event, Moveset, State, Vec2, Vec3};

use crate::stage::{Play, Stage, area, assert_near};

pub const DT: f64 = 0.016_666_7;
/// Each part of a diagonal dash's velocity.
pub const DIAGONAL: f64 = 169.705_627_441;
/// Speed lost in a frame in the air: above top speed and steering with it, and otherwise.
pub const COAST: f64 = 260.0 * DT;
pub const DRAG: f64 = 650.0 * DT;

pub fn air() -> Stage {
    Stage::new("precision")
}

pub fn flat() -> Stage {
    air().rect([-9000.0, -8.0], [9000.0, 0.0])
}

impl Stage {
    pub(super) fn superdash(mut self) -> Self {
        self.moveset = Moveset::preset("superdash").unwrap();
        self
    }

    /// Adds a tall wall, `gap` from her right side.
    pub(super) fn wall(self, gap: f32) -> Self {
        self.rect([4.0 + gap, -1000.0], [100.0, 1000.0])
    }

    /// Adds a wall against her right side, which ends at `top`.
    pub(super) fn ledge(self, top: f32) -> Self {
        self.rect([4.0, -1000.0], [100.0, top])
    }

    /// Adds a jump-through across the origin.
    pub(super) fn jump_through(self, top: f32) -> Self {
        self.with(Collider::rect([-100.0, top - 5.0], [100.0, top]).one_way())
    }

    pub(super) fn spikes(self, facing: Vec3, a: [f32; 2], b: [f32; 2]) -> Self {
        self.object(Object::Spikes { area: area(a, b), facing })
    }

    pub(super) fn dream_block(self, a: [f32; 2], b: [f32; 2]) -> Self {
        self.object(Solid::new(Collider::rect(a, b)).made_of(Material::Dream))
    }

    pub(super) fn crystal(self, x: f32, y: f32) -> Self {
        self.object(Object::Crystal { position: Vec3::new(x, y, 0.0) })
    }

    /// Adds a solid that moves at `velocity` for the first two seconds, and then rests for five.
    pub(super) fn lift(self, a: [f32; 2], b: [f32; 2], velocity: [f32; 2]) -> Self {
        let velocity = Vec2::from(velocity).extend(0.0);
        let (offsets, speed) = (vec![velocity * 2.0], velocity.length());
        let path = Path::Shuttle { offsets, speed, wait: 5.0, eased: false };
        self.object(Solid::new(Collider::rect(a, b)).moving(path))
    }

    /// A game that starts with some velocity.
    pub(super) fn moving(&self, x: f32, y: f32) -> Play {
        let mut play = self.start();
        play.state.velocity = Vec3::new(x, y, 0.0);
        play
    }
}

impl Play {
    pub(super) fn with_dashes(&mut self, dashes: u8) -> &mut Self {
        let moveset = self.moveset.clone();
        moveset.set_charges(&mut self.state, moveset.ability("dash").unwrap(), dashes);
        self
    }

    pub(super) fn with_stamina(&mut self, stamina: f32) -> &mut Self {
        self.state.stamina = stamina;
        self
    }

    pub(super) fn put_at(&mut self, x: f64, y: f64) -> &mut Self {
        self.state.place([x, y, 0.0]);
        self
    }

    /// Where the body is, in whole pixels.
    pub(super) fn feet(&self) -> [f32; 2] {
        self.state.feet().truncate().into()
    }

    pub(super) fn jump_kinds(&self) -> Vec<&'static str> {
        self.jumps().into_iter().map(|(_, kind)| kind).collect()
    }

    pub(super) fn death(&self) -> Option<Death> {
        self.log.iter().find_map(|(_, event)| match event {
            Event::Died { cause } => Some(*cause),
            _ => None,
        })
    }
}

/// Checks a figure to three decimals.
#[track_caller]
pub fn assert_figure(found: impl Into<f64>, expected: f64) {
    assert_near(found, expected, 0.001);
}

#[track_caller]
pub fn assert_velocity(state: &State, [x, y]: [f64; 2]) {
    assert_figure(state.velocity.x, x);
    assert_figure(state.velocity.y, y);
}

/// The velocity of this speed, so many degrees above the level and to the right.
pub fn heading(speed: f64, degrees: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [speed * cos, speed * sin]
}
