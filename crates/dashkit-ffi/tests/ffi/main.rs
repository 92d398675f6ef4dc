//! What can be tested without a C compiler. `tests/c` and `tests/csharp` use the built library.

mod generated;
mod keys;
