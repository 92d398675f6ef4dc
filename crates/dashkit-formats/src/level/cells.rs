//! Turns a grid of cells into as few colliders and objects as will do.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashkit::math::Pose;
use dashkit::world::TileGrid;
use dashkit::{Error, Shape, Vec2, Vec3};

use super::limits;
use super::plan::{Form, Plan, Source, flat};
use super::role::{Kind, Role};

/// What one sort of cell holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Filling {
    /// What takes up the cell as a whole.
    pub whole: Option<Role>,
    /// Things with shapes of their own, measured from the cell's top left corner.
    pub parts: Vec<(Role, Form)>,
}

impl Filling {
    pub fn is_empty(&self) -> bool {
        self.whole.is_none() && self.parts.is_empty()
    }
}

impl From<Role> for Filling {
    fn from(role: Role) -> Self {
        Self { whole: Some(role).filter(|role| role.kind != Kind::Ignore), parts: Vec::new() }
    }
}

/// A grid, top row first, of indices into a list of fillings. Index 0 is empty.
pub(super) struct Cells {
    pub columns: usize,
    pub values: Vec<u32>,
    /// The top left corner, y down.
    pub origin: Vec2,
    pub cell: Vec2,
}

impl Cells {
    /// A grid from a file's own codes, of which 0 is empty. Also returns the code and the number
    /// of cells for each index from 1.
    pub fn of_codes(
        mut values: Vec<u32>,
        columns: u32,
        origin: Vec2,
        cell: Vec2,
    ) -> Result<(Self, Vec<(u32, u64)>), Error> {
        /// Codes below this, which are nearly all, are looked up in a table.
        const SMALL: usize = 4096;
        let (mut small, mut large) = (vec![0; SMALL], BTreeMap::new());
        let mut sorts = Vec::new();
        for value in values.iter_mut().filter(|value| **value != 0) {
            let index =
                small.get_mut(*value as usize).unwrap_or_else(|| large.entry(*value).or_insert(0));
            if *index == 0 {
                sorts.push((*value, 0));
                limits::check(
                    sorts.len() as u64,
                    limits::TILE_SORTS,
                    "different tiles in one layer",
                )?;
                *index = sorts.len() as u32;
            }
            sorts[*index as usize - 1].1 += 1;
            *value = *index;
        }
        Ok((Self { columns: columns as usize, values, origin, cell }, sorts))
    }

    /// How many cells hold each of `sorts` fillings.
    pub fn counts(&self, sorts: usize) -> Vec<u64> {
        let mut counts = vec![0; sorts];
        self.values.iter().for_each(|value| counts[*value as usize] += 1);
        counts
    }

    pub fn place(
        mut self,
        fillings: &[Filling],
        plan: &mut Plan,
        source: &Source,
    ) -> Result<(), Error> {
        if self.values.is_empty() || fillings.iter().all(Filling::is_empty) {
            return Ok(());
        }
        if !self.cell.cmpge(Vec2::splat(1e-4)).all() {
            return Err(source.blame(Error::new("the cells have no size", "give them one above 0")));
        }
        // Different tiles with one role merge, so each takes the index of the first.
        let mut first = BTreeMap::new();
        let merged = (0..).zip(fillings).map(|(index, filling)| match &filling.whole {
            Some(role) => *first.entry(format!("{role:?}")).or_insert(index),
            None => 0,
        });
        let merged: Vec<u32> = merged.collect();
        for at in 0..self.values.len() {
            let value = self.values[at] as usize;
            for (role, form) in &fillings[value].parts {
                let corner = self.corner(at);
                plan.place(role, form.clone().moved(flat(corner.x, corner.y)), source)?;
            }
            self.values[at] = merged[value];
        }
        self.place_tiles(fillings, plan, source)?;
        for at in 0..self.values.len() {
            if let Some(role) = &fillings[self.values[at] as usize].whole {
                let size = self.take_block(at, role);
                plan.place(role, acting_part(role, self.corner(at), size, self.cell), source)?;
            }
        }
        Ok(())
    }

    fn corner(&self, at: usize) -> Vec2 {
        self.origin + Vec2::new((at % self.columns) as f32, (at / self.columns) as f32) * self.cell
    }

    /// Takes the static solid cells out, as rows of bits.
    fn place_tiles(
        &mut self,
        fillings: &[Filling],
        plan: &mut Plan,
        source: &Source,
    ) -> Result<(), Error> {
        /// Further surfaces become rectangles, so that memory does not grow with their number.
        const MOST_GRIDS: usize = 16;
        if self.cell.x != self.cell.y {
            return Ok(());
        }
        let rows = (self.values.len() / self.columns) as u32;
        let counts = self.counts(fillings.len());
        let roles = (0..).zip(fillings).filter_map(|(i, f)| Some((i, f.whole.as_ref()?)));
        let solid = roles.filter(|(i, r)| r.kind == Kind::Solid && r.is_static() && counts[*i] > 0);
        for (index, role) in solid.take(MOST_GRIDS) {
            let mut grid = TileGrid::new(self.columns as u32, rows, self.cell.x);
            for (row, values) in (0..rows).rev().zip(self.values.chunks_mut(self.columns)) {
                for (column, value) in (0..).zip(values).filter(|(_, v)| **v as usize == index) {
                    grid.set(column, row, true);
                    *value = 0;
                }
            }
            let pose = Pose::at(flat(self.origin.x, self.origin.y + grid.size().y));
            plan.place(role, Form::Shape(Shape::Tiles(Arc::new(grid)), pose), source)?;
        }
        Ok(())
    }

    /// Takes out the block of like cells whose first is `at`, and returns its size.
    fn take_block(&mut self, at: usize, role: &Role) -> Vec2 {
        let (across, down) = match role.kind {
            Kind::Solid | Kind::DreamBlock | Kind::Deadly | Kind::Goal | Kind::Trigger => {
                (true, true)
            }
            Kind::OneWay => (true, false),
            Kind::Spikes | Kind::Spring => (role.facing.y != 0.0, role.facing.y == 0.0),
            _ => (false, false),
        };
        let value = self.values[at];
        let room = if across { self.columns - at % self.columns } else { 1 };
        let width = self.values[at..at + room].iter().take_while(|v| **v == value).count();
        let mut height = 0;
        for row in self.values[at..].chunks_mut(self.columns) {
            if (height > 0 && !down) || row[..width].iter().any(|v| *v != value) {
                break;
            }
            row[..width].fill(0);
            height += 1;
        }
        Vec2::new(width as f32, height as f32) * self.cell
    }
}

/// The part of a block of cells that acts. Depths are Celeste's, as shares of its 8 px tile.
fn acting_part(role: &Role, corner: Vec2, size: Vec2, cell: Vec2) -> Form {
    let (base, eighths) = match role.kind {
        Kind::OneWay => (Vec3::Y, 5.0),
        Kind::Spikes => (-role.facing, 3.0),
        Kind::Spring => (-role.facing, 6.0),
        _ => (Vec3::ZERO, 8.0),
    };
    let depth = cell * eighths / 8.0;
    let (x, y, width, height) = (corner.x, corner.y, size.x, size.y);
    Form::rect(match base {
        Vec3::Y => [x, y, width, depth.y],
        Vec3::NEG_Y => [x, y + height - depth.y, width, depth.y],
        Vec3::NEG_X => [x, y, depth.x, height],
        Vec3::X => [x + width - depth.x, y, depth.x, height],
        _ => [x, y, width, height],
    })
}
