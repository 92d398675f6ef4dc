//! Tests of the `dashkit` command, run as users run it.

mod bad_input;
mod check;
mod compare;
mod corpus;
mod desk;
mod level;
mod measure;
mod run;
mod scripts;
mod solve;
