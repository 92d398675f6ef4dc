//! The caller's pointers as Rust values. Each function relies on the crate's one contract, and
//! `name` is the parameter's, for the message.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use bytemuck::CheckedBitPattern;

use crate::status::{Attempt, DkStatus, Failure, invalid};

#[cold]
fn null(name: &str) -> Failure {
    invalid(format!("`{name}` is null"))
}

#[inline]
pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Attempt<&'a T> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

#[inline]
pub unsafe fn unique<'a, T>(pointer: *mut T, name: &str) -> Attempt<&'a mut T> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// A place for a result, which the caller need not have set.
#[inline]
pub unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Attempt<&'a mut MaybeUninit<T>> {
    unsafe { unique(pointer.cast(), name) }
}

/// Writes a result that the caller may not want.
pub unsafe fn offer<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        unsafe { pointer.write(value) };
    }
}

/// Makes a handle. The caller's is null if that fails.
pub unsafe fn create<T>(
    pointer: *mut *mut T,
    name: &str,
    make: impl FnOnce() -> Attempt<T>,
) -> Attempt {
    let handle = unsafe { output(pointer, name) }?.write(std::ptr::null_mut());
    *handle = Box::into_raw(Box::new(make()?));
    Ok(())
}

pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Attempt {
    if pointer.is_null() {
        Err(null(name))
    } else if !pointer.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(invalid(format!("`{name}` cannot be an array of {count}")))
    } else {
        Ok(())
    }
}

/// An array. An empty one may be null.
#[inline]
pub unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Attempt<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Writes a run of results into a buffer, and their number into `count` whether they fit or not.
/// A null buffer of no capacity only asks for that number.
#[inline]
pub unsafe fn fill<T>(
    (buffer, capacity, count): (*mut T, usize, *mut usize),
    needed: usize,
    values: impl IntoIterator<Item = T>,
) -> Attempt {
    unsafe { offer(count, needed) };
    if needed == 0 || buffer.is_null() && capacity == 0 && !count.is_null() {
        return Ok(());
    }
    if capacity < needed {
        let reason = format!("the buffer holds {capacity}, and {needed} are needed");
        return Err(DkStatus::BufferTooSmall.because(reason));
    }
    check_array(buffer, capacity, "buffer")?;
    for (index, value) in (0..needed).zip(values) {
        unsafe { buffer.add(index).write(value) };
    }
    Ok(())
}

pub unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Attempt<&'a str> {
    unsafe { optional_text(pointer, name) }?.ok_or_else(|| null(name))
}

pub unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Attempt<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| invalid(format!("`{name}` is not UTF-8")))
}

/// One of an enum's values. C can pass any number, so structs hold a plain one.
pub fn variant<T: CheckedBitPattern>(number: u32, name: &str) -> Attempt<T> {
    bytemuck::checked::try_cast(number).map_err(|_| invalid(format!("{number} is not a {name}")))
}
