//! The choice of room, spawn and goal.

use dashkit::error::suggest;
use dashkit::scene::{Edges, Object};
use dashkit::{Error, Vec3};
use glam::DVec3;

use super::limits;
use super::plan::{Plan, Room, Source, Spawn, flat};
use super::report::some_of;

/// Where to start and finish, in place of what a level says. Points are in the level's
/// coordinates: two numbers in 2D and three in 3D.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// The room to start in. Letter case and Celeste's `lvl_` prefix do not matter.
    pub room: Option<String>,
    /// Which of the spawns in that room, or in the level, to start at, counting from 0.
    pub spawn_index: Option<usize>,
    /// Where to start, by the middle of the feet.
    pub spawn: Option<Vec<f64>>,
    /// The file and line that `spawn` came from, for messages. By default it is `--spawn`.
    pub spawn_source: Option<(String, usize)>,
    /// A point to come within half the body's height of. It replaces every goal and exit.
    pub goal: Option<Vec<f64>>,
}

impl Options {
    /// Sets the goal, and returns the spawn.
    pub(super) fn apply(&self, plan: &mut Plan) -> Result<Option<Spawn>, Error> {
        if let Some(goal) = &self.goal {
            let [x, y, z] = point(goal, plan.planar)
                .map_err(|error| error.in_file("--goal"))?
                .map(|n| n as f32);
            plan.objects.retain(|o| !matches!(o, Object::Goal { .. } | Object::GoalPoint { .. }));
            plan.rooms.iter_mut().for_each(|room| room.exits = Edges::empty());
            let point = if plan.planar { flat(x, y) } else { Vec3::new(x, y, z) };
            plan.objects.push(Object::GoalPoint { point });
        }
        let names = plan.rooms.iter().map(|room| room.name.as_str());
        let room = plan.room.as_deref().map(|name| find_room(name, names)).transpose()?;
        let spawn = match &self.spawn {
            Some(numbers) => {
                let source = match &self.spawn_source {
                    Some((file, line)) => Source { file: file.as_str().into(), line: Some(*line) },
                    None => Source { file: "--spawn".into(), line: None },
                };
                let position = point(numbers, plan.planar).map_err(|error| source.blame(error))?;
                Some(Spawn { position, room: None, source })
            }
            None => self.choose_spawn(plan, room)?,
        };
        if let (Some(spawn), Some(room)) = (&spawn, room.map(|index| &plan.rooms[index]))
            && spawn.room.is_none()
            && !holds(room, spawn.position)
        {
            let [x, y, width, height] = room.rect;
            let remedy = format!("it spans x {x} to {} and y {y} to {}", x + width, y + height);
            let problem = format!("the spawn is outside room `{}`", room.name);
            return Err(spawn.source.blame(Error::new(problem, remedy)));
        }
        Ok(spawn)
    }

    fn choose_spawn(&self, plan: &mut Plan, room: Option<usize>) -> Result<Option<Spawn>, Error> {
        let in_room = |spawn: &&Spawn| match (room, spawn.room) {
            (None, _) => true,
            (Some(wanted), Some(listed)) => wanted == listed,
            (Some(wanted), None) => holds(&plan.rooms[wanted], spawn.position),
        };
        let spawns: Vec<&Spawn> = plan.spawns.iter().filter(in_room).collect();
        if let Some(index) = self.spawn_index {
            let remedy = format!("there are {}, counted from 0", spawns.len());
            let missing = Error::new(format!("there is no spawn number {index}"), remedy);
            return spawns.get(index).map(|spawn| Some((*spawn).clone())).ok_or(missing);
        }
        let Some(mut chosen) = spawns.first().copied() else { return Ok(None) };
        if let Some(home) = chosen.room.filter(|_| plan.starts_bottom_left) {
            let [x, y, _, height] = plan.rooms[home].rect;
            let corner = DVec3::new(x.into(), (y + height).into(), 0.0);
            let distance = |spawn: &Spawn| corner.distance_squared(spawn.position.into());
            let at_home = spawns.iter().filter(|spawn| spawn.room == Some(home));
            chosen = at_home.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&chosen);
        }
        // In a native level the first is the author's choice, and in a Celeste room the game's.
        let is_settled = chosen.source.file.to_lowercase().ends_with(".toml")
            || plan.format == "dashkit"
            || (plan.starts_bottom_left && spawns.iter().all(|spawn| spawn.room == chosen.room));
        if spawns.len() > 1 && !is_settled {
            let (at, count) = (&chosen.position[..if plan.planar { 2 } else { 3 }], spawns.len());
            let warning =
                format!("starting at {at:?}, one of {count} spawns; choose with --room or --spawn");
            plan.notes.warn(warning);
        }
        Ok(Some(chosen.clone()))
    }
}

/// Feet on a room's floor are in it; feet on its roof are not.
fn holds(room: &Room, [px, py, _]: [f64; 3]) -> bool {
    let [x, y, width, height] = room.rect.map(f64::from);
    x <= px && px < x + width && y < py && py <= y + height
}

fn point(numbers: &[f64], planar: bool) -> Result<[f64; 3], Error> {
    Err(match *numbers {
        _ if !numbers.iter().all(|n| n.abs() <= limits::MAGNITUDE.into()) => {
            Error::new("a coordinate is too large, or is not a number", limits::within_magnitude())
        }
        [x, y] | [x, y, 0.0] if planar => return Ok([x, y, 0.0]),
        [x, y, z] if !planar => return Ok([x, y, z]),
        _ if planar => Error::new("this level is 2D", "give x,y in pixels, with y down"),
        _ => Error::new("this level is 3D", "give x,y,z in metres, with y up"),
    })
}

/// The index of the room that `wanted` names.
pub(super) fn find_room<'a>(
    wanted: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    let plain = |name: &str| name.trim().to_lowercase().trim_start_matches("lvl_").to_owned();
    let exact = names.clone().position(|name| name == wanted);
    exact.or_else(|| names.clone().position(|name| plain(name) == plain(wanted))).ok_or_else(|| {
        let named: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        let remedy = match suggest(wanted, named.iter().copied()) {
            _ if named.is_empty() => "this level has no named rooms; leave the room out".into(),
            near if near.ends_with('?') => near,
            _ => format!("use one of {}", some_of(named)),
        };
        Error::new(format!("there is no room `{wanted}`"), remedy)
    })
}
