//! The one proof that a goal cannot be reached: solid geometry walls it off from the start.
//!
//! Whatever the inputs, the body moves without passing through anything, so a smaller body inside
//! it could follow. If even that one, shrunk again by a grid's cell, cannot get from the start to
//! the goal through the grid's points, no route exists.

use dashkit::math::{self, Aabb};
use dashkit::movers::{Body, BodyShape};
use dashkit::scene::{Material, Object, Path};
use dashkit::world::Layers;
use dashkit::{Game, MoverKind, Registry, Scene, Vec3};

use crate::field::Grid;
use crate::problem::Problem;

const MOST_POINTS: u64 = 64_000_000;
/// A flood that gets this large is taken to be in the open.
const MOST_FLOODED: u64 = 3_000_000;

/// A flood from the start, through the points at which the small body fits.
pub(crate) struct Flood {
    grid: Grid,
    probe: Body,
    /// Where the small body may be when the real one reaches a goal.
    goals: Vec<Aabb>,
    wet: Vec<u64>,
    front: Vec<u32>,
    flooded: u64,
}

impl Flood {
    /// `None` where the argument does not hold, or the level is too large.
    pub fn new(problem: &Problem, memory: u64) -> Option<Self> {
        let Problem { game, height, .. } = problem;
        let (body, settings) = (game.moveset.body(), game.moveset.settings());
        let low = math::min(settings.body.crouch_height, *height);
        let low = if low > 0.0 { low } else { *height };
        let (cell, probe, lift) = if game.moveset.mover() == MoverKind::Pixel {
            // A corner correction jumps, but to a box that still overlaps the one it left.
            let jump =
                math::max(settings.jump.corner_correction, settings.jump.dash_corner_correction);
            (body.radius * 2.0 - jump >= 2.0 && low >= 2.0).then_some(())?;
            (1.0, Body { radius: 1.0, height: 1.0, ..body }, 0.0)
        } else {
            let ball = math::min(body.radius, low * 0.5);
            let radius = ball * 0.4;
            (
                ball * 0.6,
                Body { shape: BodyShape::Capsule, radius, height: radius * 2.0, ..body },
                ball - radius,
            )
        };
        // The grid's rim is in the open, so a way round the outside is a way along the rim.
        let flat = if problem.pad.planar { Vec3::new(1.0, 1.0, 0.0) } else { Vec3::ONE };
        let grid = Grid::over(problem.bounds.grown(flat * (height + body.radius) * 2.0), cell);
        if !cannot_pass_walls(game) || grid.len() as u64 > MOST_POINTS.min(memory) {
            return None;
        }
        let margin = Vec3::new(body.radius, *height, body.radius) + cell;
        let goals = problem.goals.iter().map(|goal| goal.bounds().grown(margin)).collect();
        let start = Aabb::around(game.state.feet() + Vec3::Y * lift, Vec3::splat(cell * 0.501));
        let front = grid.within(start).map(|point| grid.index(point) as u32).collect();
        let probe = Body { layers: Layers::STATIC, skin: 0.0, ..probe };
        Some(Self { grid, probe, goals, wet: vec![0; grid.len().div_ceil(64)], front, flooded: 0 })
    }

    /// Floods up to `points` more. Once that is known, says whether the goal is walled off.
    pub fn advance(&mut self, game: &Game, points: u64) -> Option<bool> {
        let bare = Scene::new(dashkit::Layout {
            planar: game.scene.layout().planar,
            ..Default::default()
        });
        dashkit::with_mover(&game.moveset, &*game.world, &bare, |mover| {
            for _ in 0..points {
                let Some(index) = self.front.pop() else { return Some(self.flooded > 0) };
                let point = self.grid.point(index as usize);
                let feet = self.grid.position(point);
                if mover.overlap(&self.probe, feet).is_some() {
                    continue;
                }
                self.flooded += 1;
                if self.flooded > MOST_FLOODED
                    || self.goals.iter().any(|goal| goal.contains(Aabb::of([feet])))
                {
                    return Some(false);
                }
                for next in self.grid.neighbours(point).map(|next| self.grid.index(next)) {
                    if self.wet[next / 64] >> (next % 64) & 1 == 0 {
                        self.wet[next / 64] |= 1 << (next % 64);
                        self.front.push(next as u32);
                    }
                }
            }
            None
        })
    }
}

/// Whether nothing could put the body on the far side of a wall: a game's own ability, a dream
/// block, a crush, a bash target or a change of room.
fn cannot_pass_walls(game: &Game) -> bool {
    let built_in = Registry::default();
    let is_built_in = |name: &str| {
        let kind = game.moveset.values()["abilities"][name]["kind"].as_str();
        built_in.kinds().any(|known| Some(known) == kind)
    };
    let mut gated = game.moveset.abilities().filter(|(id, _)| game.moveset.gate(*id).is_some());
    let is_harmless = |object: &Object| match object {
        Object::Solid(solid) => {
            solid.material != Material::Dream
                && solid.path == Path::Still
                && solid.spin == Vec3::ZERO
        }
        Object::Target { .. } => false,
        _ => true,
    };
    gated.all(|(id, name)| game.state.is_locked(id) || is_built_in(name))
        && game.scene.layout().objects.iter().all(is_harmless)
        && game.scene.layout().rooms.len() <= 1
}
