//! Tests of the formats, through the crate's public API.

mod fuzz_playback;
mod fuzzer;
mod levels;
mod pictures;
mod playback;
mod scripts;
