//! The committed hashes, and snapshots as bytes.

mod hashes;
mod snapshots;
