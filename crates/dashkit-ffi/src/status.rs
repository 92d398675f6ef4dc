//! Errors as codes with messages, and the guard that no panic gets past.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What came of a call. After any code but `Ok`, `dk_last_error` has the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DkStatus {
    /// It worked.
    Ok = 0,
    /// A null pointer, text that is not UTF-8, or an index, name or number out of range.
    InvalidArgument = 1,
    /// The moveset cannot be read or used.
    BadMoveset = 2,
    /// The level cannot be read or used.
    BadLevel = 3,
    /// The script cannot be read or used.
    BadScript = 4,
    /// The character cannot start there.
    BadSpawn = 5,
    /// The snapshot is damaged, or is of another version, moveset or game.
    BadSnapshot = 6,
    /// The buffer is too small. The count that it needs has been written.
    BufferTooSmall = 7,
    /// A fault in dashkit. The game can still be freed, but its state may be half updated.
    Internal = 8,
}

pub(crate) struct Failure {
    status: DkStatus,
    message: String,
}

pub(crate) type Attempt<T = ()> = Result<T, Failure>;

impl Failure {
    /// Names the element of an array that holds the fault.
    pub fn within(self, array: &str, index: usize) -> Self {
        self.status.because(format!("{array}[{index}]: {}", self.message))
    }
}

impl DkStatus {
    #[cold]
    pub(crate) fn because(self, reason: impl Display) -> Failure {
        Failure { status: self, message: reason.to_string() }
    }
}

#[cold]
pub(crate) fn invalid(reason: impl Display) -> Failure {
    DkStatus::InvalidArgument.because(reason)
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Attempt) -> DkStatus {
    let Failure { status, message } = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return DkStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let reason = formatted.or(panic.downcast_ref::<&str>().copied());
            DkStatus::Internal
                .because(format!("a fault in dashkit: {}", reason.unwrap_or("unknown")))
        }
    };
    // This fails only while the thread is ending, when nobody can read the message.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&message)));
    status
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// The message of this thread's last failed call, or "". It lasts until the next call that fails.
#[unsafe(no_mangle)]
pub extern "C" fn dk_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_with_its_message() {
        let number = std::hint::black_box(7);
        assert_eq!(guard(|| panic!("lost\0{number}")), DkStatus::Internal);
        // SAFETY: the message is a C string until the next failure.
        let message = unsafe { std::ffi::CStr::from_ptr(dk_last_error()) };
        assert_eq!(message, c"a fault in dashkit: lost 7");
    }
}
