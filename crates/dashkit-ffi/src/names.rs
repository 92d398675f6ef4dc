//! Names as C text.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};

use crate::status::c_text;

/// Keeps each name that a game has given out, so that its pointer lasts as long as the game.
#[derive(Default)]
pub struct Names(RefCell<BTreeMap<Box<str>, CString>>);

impl Names {
    pub fn of(&self, name: &str) -> *const c_char {
        if name.is_empty() {
            return c"".as_ptr();
        }
        let mut known = self.0.borrow_mut();
        match known.get(name) {
            Some(text) => text.as_ptr(),
            None => known.entry(name.into()).or_insert(c_text(name)).as_ptr(),
        }
    }
}
