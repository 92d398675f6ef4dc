//! Lists what a tick asked of its mover, for debug drawing.

use std::cell::RefCell;

use glam::Vec3;

use super::{Body, Footing, Hit, Mover, Ridden, Rider, Travel, Travelled};
use crate::world::ColliderId;

/// What a [`Probe`] was for. Each is the [`Mover`] method of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ProbeKind {
    Overlap,
    Sweep,
    Ray,
    Wall,
    Ground,
    Travel,
    Shift,
    Ride,
}

/// One query or move.
#[derive(Clone, Debug, PartialEq)]
pub struct Probe {
    /// What it was for.
    pub kind: ProbeKind,
    /// The body that it was made for. A ray is only a line.
    pub body: Body,
    /// Where the feet, or the ray, began.
    pub from: Vec3,
    /// Where they were meant to end.
    pub to: Vec3,
    /// Whether anything was in the way.
    pub blocked: bool,
    /// The surfaces that were met, where the mover reports them.
    pub hits: Vec<Hit>,
}

/// Wraps either mover and notes each call. Unlike a plain tick, it allocates.
///
/// ```
/// # use dashkit::movers::{ProbeKind, Recorder};
/// # use dashkit::{Collider, Game, Keys, Layout, Moveset, World};
/// # let world = World::from_iter([Collider::cuboid([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]);
/// # let game = Game::new(Moveset::preset("parkour")?, world, Layout::default(), [0.0; 3])?;
/// // Plays the next tick on a copy of the state.
/// let (mut state, input) = (game.state, Keys::RIGHT.into());
/// let probes = dashkit::with_mover(&game.moveset, &*game.world, &game.scene, |mover| {
///     let recorder = Recorder::new(mover);
///     dashkit::step_with(&game.moveset, &recorder, &game.scene, &mut state, &input);
///     recorder.into_probes()
/// });
/// assert!(probes.iter().any(|probe| probe.kind == ProbeKind::Travel && probe.to.x > 0.0));
/// # Ok::<(), dashkit::Error>(())
/// ```
pub struct Recorder<'a> {
    mover: &'a dyn Mover,
    probes: RefCell<Vec<Probe>>,
}

impl<'a> Recorder<'a> {
    /// Starts with no probes.
    pub fn new(mover: &'a dyn Mover) -> Self {
        Self { mover, probes: RefCell::default() }
    }

    /// The calls so far, in order.
    pub fn into_probes(self) -> Vec<Probe> {
        self.probes.into_inner()
    }

    fn note(
        &self,
        kind: ProbeKind,
        body: &Body,
        [from, to]: [Vec3; 2],
        blocked: bool,
        hits: &[Hit],
    ) {
        self.probes.borrow_mut().push(Probe {
            kind,
            body: *body,
            from,
            to,
            blocked,
            hits: hits.to_vec(),
        });
    }

    fn cast(
        &self,
        kind: ProbeKind,
        body: &Body,
        from: Vec3,
        delta: Vec3,
        hit: Option<Hit>,
    ) -> Option<Hit> {
        self.note(kind, body, [from, from + delta], hit.is_some(), hit.as_slice());
        hit
    }
}

impl Mover for Recorder<'_> {
    fn overlap(&self, body: &Body, feet: Vec3) -> Option<ColliderId> {
        let solid = self.mover.overlap(body, feet);
        self.note(ProbeKind::Overlap, body, [feet; 2], solid.is_some(), &[]);
        solid
    }

    fn sweep(&self, body: &Body, feet: Vec3, delta: Vec3) -> Option<Hit> {
        self.cast(ProbeKind::Sweep, body, feet, delta, self.mover.sweep(body, feet, delta))
    }

    fn ray(&self, body: &Body, from: Vec3, delta: Vec3) -> Option<Hit> {
        self.cast(ProbeKind::Ray, body, from, delta, self.mover.ray(body, from, delta))
    }

    fn wall(&self, body: &Body, feet: Vec3, toward: Vec3, reach: f32) -> Option<Hit> {
        self.cast(
            ProbeKind::Wall,
            body,
            feet,
            toward * reach,
            self.mover.wall(body, feet, toward, reach),
        )
    }

    fn inside_one_way(&self, body: &Body, feet: Vec3) -> Option<f32> {
        self.mover.inside_one_way(body, feet)
    }

    fn find_ground(&self, body: &Body, footing: &mut Footing) -> Option<Hit> {
        self.cast(
            ProbeKind::Ground,
            body,
            footing.position,
            Vec3::ZERO,
            self.mover.find_ground(body, footing),
        )
    }

    fn travel(&self, body: &Body, footing: &mut Footing, travel: Travel) -> Travelled {
        let (from, travelled) = (footing.position, self.mover.travel(body, footing, travel));
        let hits = &travelled.impacts;
        self.note(ProbeKind::Travel, body, [from, from + travel.delta], !hits.is_empty(), hits);
        travelled
    }

    fn shift(&self, body: &Body, footing: &mut Footing, delta: Vec3) -> bool {
        let (from, arrived) = (footing.position, self.mover.shift(body, footing, delta));
        self.note(ProbeKind::Shift, body, [from, from + delta], !arrived, &[]);
        arrived
    }

    fn ride(&self, body: &Body, footing: &mut Footing, rider: Rider) -> Ridden {
        let (from, ridden) = (footing.position, self.mover.ride(body, footing, rider));
        self.note(ProbeKind::Ride, body, [from, footing.position], ridden.crushed, &[]);
        ridden
    }

    fn carried_by(&self, body: &Body, feet: Vec3, collider: ColliderId) -> Vec3 {
        self.mover.carried_by(body, feet, collider)
    }

    fn pass(&self, footing: &mut Footing, delta: Vec3) {
        self.mover.pass(footing, delta);
    }

    fn rounded(&self, offset: Vec3) -> Vec3 {
        self.mover.rounded(offset)
    }
}
