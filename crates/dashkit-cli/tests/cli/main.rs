//! Tests of the `dashkit` command, run as users run it.

mod bad_input;
mod compare;
mod corpus;
mod desk;
mod measure;
mod level;
mod run;
mod scripts;
