//! A grid of characters.

use std::collections::BTreeMap;

use dashkit::{Error, Vec2, Vec3};

use crate::level::cells::{Cells, Filling};
use crate::level::plan::{Plan, Source};
use crate::level::report::some_of;
use crate::level::role::{Kind, Role};

/// What each character of a grid stands for.
pub struct Legend {
    fillings: Vec<Filling>,
    kinds: Vec<(char, Kind)>,
    indices: BTreeMap<char, u32>,
}

impl Legend {
    pub fn standard() -> Self {
        let mut legend = Self { fillings: Vec::new(), kinds: Vec::new(), indices: BTreeMap::new() };
        let plain = [
            ('.', Kind::Ignore),
            ('#', Kind::Solid),
            ('-', Kind::OneWay),
            ('S', Kind::Spawn),
            ('G', Kind::Goal),
        ];
        for (symbol, kind) in plain {
            legend.define(symbol, kind, Role::from(kind).into());
        }
        for (symbol, facing) in "^v<>".chars().zip([Vec3::Y, Vec3::NEG_Y, Vec3::NEG_X, Vec3::X]) {
            legend.define(symbol, Kind::Spikes, Role::facing(Kind::Spikes, facing).into());
        }
        legend
    }

    pub fn define(&mut self, symbol: char, kind: Kind, filling: Filling) {
        self.indices.insert(symbol, self.fillings.len() as u32);
        self.fillings.push(filling);
        self.kinds.push((symbol, kind));
    }

    /// Adds the grid `text`, whose first line is at `source`, and returns its size.
    pub fn place(
        &self,
        text: &str,
        origin: Vec2,
        plan: &mut Plan,
        source: &Source,
    ) -> Result<Vec2, Error> {
        let at = |index: usize| Source { line: source.line.map(|l| l + index), ..source.clone() };
        let rows = || text.lines().map(str::trim).enumerate().filter(|(_, row)| !row.is_empty());
        let Some((_, first)) = rows().next() else {
            return Err(
                source.blame(Error::new("the grid is empty", "draw its rows, or remove it"))
            );
        };
        let (columns, height) = (first.chars().count(), rows().count());
        let cells =
            plan.reserve_grid(columns as u64, height as u64).map_err(|e| source.blame(e))?;
        let ascii: Vec<Option<u32>> =
            ('\0'..='\x7f').map(|c| self.indices.get(&c).copied()).collect();
        let mut values = Vec::with_capacity(cells);
        for (index, row) in rows() {
            let start = values.len();
            for symbol in row.chars() {
                let value = ascii.get(symbol as usize).copied();
                let value = value.unwrap_or_else(|| self.indices.get(&symbol).copied());
                values.push(value.ok_or_else(|| at(index).blame(self.unknown(symbol)))?);
            }
            if values.len() - start != columns {
                let problem = format!(
                    "this row has {} cells and the first has {columns}",
                    values.len() - start
                );
                return Err(at(index).blame(Error::new(problem, "fill every row out with `.`")));
            }
        }
        let cells = Cells { columns, values, origin, cell: Vec2::splat(plan.tile) };
        for ((symbol, kind), count) in self.kinds.iter().zip(cells.counts(self.kinds.len())) {
            if *kind != Kind::Ignore {
                plan.notes.understood(&format!("`{symbol}` cells"), kind.name(), count);
            }
        }
        let known_spawns = plan.spawns.len();
        cells.place(&self.fillings, plan, source)?;
        let lines: Vec<usize> = rows().map(|(index, _)| index).collect();
        for spawn in &mut plan.spawns[known_spawns..] {
            let row = ((spawn.position[1] as f32 - origin.y) / plan.tile).ceil() - 1.0;
            spawn.source = at(lines.get(row as usize).copied().unwrap_or(0));
        }
        Ok(Vec2::new(columns as f32, height as f32) * plan.tile)
    }

    fn unknown(&self, symbol: char) -> Error {
        if symbol.is_whitespace() {
            return Error::new("there is a space inside the grid", "write `.` for an empty cell");
        }
        let known = some_of(self.indices.keys().map(char::to_string));
        let remedy =
            format!("define it under [legend], as in `\"{symbol}\" = \"solid\"`, or use {known}");
        Error::new(format!("the grid has an unknown character `{symbol}`"), remedy)
    }
}
