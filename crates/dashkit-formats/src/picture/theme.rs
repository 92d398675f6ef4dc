//! The colours and symbols of pictures.

use dashkit::scene::{Material, Path, Solid};
use dashkit::world::{Layers, Tag};
use dashkit::{Collider, Vec2, Vec3, math};

use super::canvas::{Colour, Lines, Style};

pub(super) const PAGE: Colour = Colour::hex(0x0f121a);
pub(super) const AIR: Colour = Colour::hex(0x171c29);
pub(super) const GRID: Colour = Colour::hex(0x212838);
pub(super) const BRIGHT: Colour = Colour::hex(0xf2f5fa);
pub(super) const TEXT: Colour = Colour::hex(0xb9c2d6);
pub(super) const QUIET: Colour = Colour::hex(0x7d88a3);
pub(super) const RED: Colour = Colour::hex(0xff5d6c);
pub(super) const ORANGE: Colour = Colour::hex(0xff9f43);
pub(super) const YELLOW: Colour = Colour::hex(0xffe066);
pub(super) const GREEN: Colour = Colour::hex(0x5ee08f);
pub(super) const TEAL: Colour = Colour::hex(0x2ee6d0);
pub(super) const BLUE: Colour = Colour::hex(0x5cb8ff);
pub(super) const VIOLET: Colour = Colour::hex(0xb693ff);
pub(super) const PINK: Colour = Colour::hex(0xff7ad0);
const LIME: Colour = Colour::hex(0xbdf05a);

/// Colours for whatever has none of its own, in the order in which they are given out.
const SERIES: [Colour; 8] = [BLUE, ORANGE, PINK, YELLOW, TEAL, VIOLET, LIME, RED];

/// The colour of one of `count` regions. Ordered ones go from light to dark.
pub(super) fn region_colour(index: usize, count: usize, is_ordered: bool) -> Colour {
    const RAMP: [Colour; 4] = [YELLOW, GREEN, Colour::hex(0x3d8bff), Colour::hex(0x7a3fd1)];
    if !is_ordered {
        return SERIES[index % SERIES.len()];
    }
    let place = 3.0 * index as f32 / (count.max(2) - 1) as f32;
    let stop = (place as usize).min(2);
    RAMP[stop].toward(RAMP[stop + 1], place - stop as f32)
}

/// A colour for each mode. The commonest look the same in every picture.
pub(super) fn mode_colours(modes: &[String]) -> Vec<Colour> {
    let mut spare = SERIES[2..].iter().cycle().copied();
    let colour = |mode: &String| match mode.as_str() {
        "normal" => BLUE,
        "dash" => ORANGE,
        _ => spare.next().unwrap_or(BRIGHT),
    };
    modes.iter().map(colour).collect()
}

/// The kinds of solid that look different.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    #[default]
    Ground,
    OneWay,
    Deadly,
    Movable,
    Character,
    Moving,
    Breakable,
    Dream,
}

impl Surface {
    pub fn of(collider: &Collider) -> Self {
        match (collider.tag, collider.one_way) {
            (Tag::DEADLY, _) => Self::Deadly,
            (_, true) => Self::OneWay,
            _ => Self::Ground,
        }
    }

    pub fn of_solid(solid: &Solid) -> Self {
        match (solid.material, Self::of(&solid.collider)) {
            (Material::Breakable, _) => Self::Breakable,
            (Material::Dream, _) => Self::Dream,
            (_, Self::Deadly) => Self::Deadly,
            _ if solid.collider.layer == Layers::CHARACTER => Self::Character,
            _ if solid.path != Path::Still || solid.spin != Vec3::ZERO => Self::Moving,
            (_, Self::Ground) => Self::Movable,
            (_, plain) => plain,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ground => "solid",
            Self::OneWay => "one-way",
            Self::Deadly => "deadly",
            Self::Movable => "movable",
            Self::Character => "character",
            Self::Moving => "moving",
            Self::Breakable => "breakable",
            Self::Dream => "dream block",
        }
    }

    /// The colour of its edge.
    pub fn colour(self) -> Colour {
        match self {
            Self::Ground => Colour::hex(0x7483a8),
            Self::OneWay => Colour::hex(0xc9a877),
            Self::Deadly => RED,
            Self::Movable => Colour::hex(0x9fb87a),
            Self::Character => Colour::hex(0xd98fb8),
            Self::Moving => Colour::hex(0x58c2b8),
            Self::Breakable => Colour::hex(0xd98f62),
            Self::Dream => VIOLET,
        }
    }

    pub fn style(self) -> Style {
        Style::fill(AIR.toward(self.colour(), 0.36)).edged(self.colour(), 2.0)
    }
}

/// A small mark for a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Dot,
    Triangle,
    Diamond,
    Square,
    Star,
    Cross,
}

impl Symbol {
    pub fn outline(self, at: Vec2, radius: f32) -> Lines {
        // Corners all round, with each of these shares of the radius in turn.
        let (corners, first_angle, reach): (u8, f32, &[f32]) = match self {
            Self::Dot => (16, 0.0, &[0.85]),
            Self::Triangle => (3, 0.0, &[1.15]),
            Self::Diamond => (4, 0.0, &[1.1]),
            Self::Square => (4, 45.0, &[1.05]),
            Self::Star => (10, 0.0, &[1.5, 0.65]),
            Self::Cross => (12, 0.0, &[0.45, 1.35, 1.35]),
        };
        Lines::of_ring((0..corners).zip(reach.iter().cycle()).map(|(corner, reach)| {
            let (sin, cos) =
                math::sin_cos(first_angle + 360.0 * f32::from(corner) / f32::from(corners));
            at + Vec2::new(sin, -cos) * radius * *reach
        }))
    }

    pub fn style(colour: Colour) -> Style {
        Style::fill(colour).edged(PAGE, 2.5)
    }
}
