//! An object's kind and settings.

use dashkit::Vec3;
use dashkit::scene::Path;
use dashkit::world::{Layers, Tag};

use super::document::{Degrees, Direction, Layer, Thing};
use super::fault::{Fault, keys, positive, refuse};
use crate::level::plan::flat;
use crate::level::role::{self, Kind, Role};

/// A point or an offset, y up.
pub fn vector(key: &'static str, numbers: &[f32], planar: bool) -> Result<Vec3, Fault> {
    let wrong =
        |remedy| Err(Fault::new(key, format!("`{key}` has {} numbers", numbers.len()), remedy));
    match (numbers, planar) {
        (&[x, y], true) => Ok(flat(x, y)),
        (&[x, y, z], false) => Ok(Vec3::new(x, y, z)),
        (_, true) => wrong("this level is 2D: write [x, y]"),
        (_, false) => wrong("this level is 3D: write [x, y, z]"),
    }
}

impl Direction {
    pub fn vector(self) -> Vec3 {
        match self {
            Self::Up => Vec3::Y,
            Self::Down => Vec3::NEG_Y,
            Self::Left => Vec3::NEG_X,
            Self::Right => Vec3::X,
            Self::Forward => Vec3::NEG_Z,
            Self::Back => Vec3::Z,
        }
    }
}

impl Degrees {
    /// Right-handed degrees about each of the engine's axes.
    pub fn about_axes(self, key: &'static str, planar: bool) -> Result<Vec3, Fault> {
        match (self, planar) {
            (Self::Plain(degrees), true) => Ok(Vec3::new(0.0, 0.0, 0.0 - degrees)),
            (Self::Plain(degrees), false) => Ok(Vec3::new(0.0, degrees, 0.0)),
            (Self::About(degrees), false) => Ok(degrees.into()),
            (Self::About(_), true) => {
                Err(Fault::new(key, "this level is 2D", "give one number: degrees clockwise"))
            }
        }
    }
}

impl Thing {
    pub fn role(&self, planar: bool) -> Result<Role, Fault> {
        self.refuse_idle_keys()?;
        let mut role = Role::from(self.kind);
        role.facing = self.facing.map_or(role.facing, Direction::vector);
        if (planar && role.facing.z != 0.0) || (self.kind == Kind::Spring && role.facing.y < 0.0) {
            let problem = format!("`{}` cannot face that way here", self.kind.name());
            return Err(Fault::new("facing", problem, "use up, left or right"));
        }
        role.tag = self.tag.as_deref().map_or(role.tag, |name| Tag::new(name.trim()));
        role.layer = self.layer.map(|layer| match layer {
            Layer::Static => Layers::STATIC,
            Layer::Movable => Layers::MOVABLE,
            Layer::Character => Layers::CHARACTER,
        });
        role.path = self.travel(planar)?;
        role.spin = self.spin.map_or(Ok(Vec3::ZERO), |spin| spin.about_axes("spin", planar))?;
        role.charges = self.charges;
        role.returns_after = match (self.once, self.returns_after) {
            (Some(true), _) => None,
            (_, Some(seconds)) => Some(positive("returns_after", seconds)?),
            _ => role.returns_after,
        };
        role.priority = self.priority.unwrap_or(0);
        Ok(role)
    }

    /// A key that would do nothing is a mistake, not something to pass over.
    fn refuse_idle_keys(&self) -> Result<(), Fault> {
        let kind = self.kind;
        let unless = |applies: bool, keys: &[_], because: &str| {
            if applies { Ok(()) } else { refuse(keys, because) }
        };
        let other = &format!("does not apply to `{}`", kind.name());
        unless(kind.blocks(), &keys!(self, tag, layer, path, zip, host, spin), other)?;
        unless(kind.blocks() || kind == Kind::Deadly, &keys!(self, turn), other)?;
        unless(matches!(kind, Kind::Spikes | Kind::Spring), &keys!(self, facing), other)?;
        unless(kind == Kind::Refill, &keys!(self, charges, returns_after, once), other)?;
        unless(kind == Kind::Target, &keys!(self, priority), other)?;
        let (path, zip) = (self.path.is_some(), self.zip.is_some());
        unless(path, &keys!(self, speed, eased), "needs a `path`")?;
        unless(zip, &keys!(self, delay, out, back), "needs a `zip`")?;
        unless(path || zip, &keys!(self, wait), "needs a `path` or a `zip`")?;
        unless(!path, &keys!(self, zip, host), "cannot go with a `path`")?;
        unless(!zip, &keys!(self, host), "cannot go with a `zip`")?;
        unless(self.host != Some(true), &keys!(self, spin), "cannot go with `host`")?;
        unless(self.once != Some(true), &keys!(self, returns_after), "cannot go with `once`")
    }

    fn travel(&self, planar: bool) -> Result<Path, Fault> {
        let pause = |key: &'static str, given: Option<f32>, default: f32| match given {
            Some(..0.0) => Err(Fault::new(key, format!("`{key}` is below 0"), "give seconds")),
            _ => Ok(given.unwrap_or(default)),
        };
        if let Some(stops) = &self.path {
            let no_speed = || Fault::new("path", "a `path` needs a `speed`", "add `speed = ...`");
            return Ok(Path::Shuttle {
                offsets: stops
                    .iter()
                    .map(|s| vector("path", s, planar))
                    .collect::<Result<_, _>>()?,
                speed: positive("speed", self.speed.ok_or_else(no_speed)?)?,
                wait: pause("wait", self.wait, 0.0)?,
                eased: self.eased.unwrap_or(false),
            });
        }
        let mut path = match &self.zip {
            Some(offset) => role::zip(vector("zip", offset, planar)?),
            None if self.host == Some(true) => Path::Host,
            None => Path::Still,
        };
        if let Path::Zip { delay, out, wait, back, .. } = &mut path {
            *delay = pause("delay", self.delay, *delay)?;
            *wait = pause("wait", self.wait, *wait)?;
            *out = positive("out", self.out.unwrap_or(*out))?;
            *back = positive("back", self.back.unwrap_or(*back))?;
        }
        Ok(path)
    }
}
