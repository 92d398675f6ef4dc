//! What is the same in 2D and 3D. The parent module supplies `adapter`, `Shapes` and `rotation`.

mod cast;
pub mod field;
pub mod host;

use super::{Shapes, adapter, rotation};
