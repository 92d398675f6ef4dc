//! Tests of the solver, by replaying what it reports.

mod reach;
mod real_levels;
mod routes;
mod scenes;
mod small_rooms;
mod verdicts;
