//! C's pointers as types whose use is safe.
//!
//! Only a C caller makes these values, and it promises what `nvrtc.h` asks of each: a pointer is null or valid.
//! Every method checks for null.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use crate::status::{Failure, Status};

/// `const char *`
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text<'a>(Option<NonNull<c_char>>, PhantomData<&'a CStr>);

impl<'a> Text<'a> {
    pub fn bytes(self) -> Status<&'a [u8]> {
        let start = self.0.ok_or(Failure::InvalidInput)?;
        // SAFETY: the caller passed a C string that outlives the call.
        Ok(unsafe { CStr::from_ptr(start.as_ptr()) }.to_bytes())
    }

    pub fn string(self) -> Status<Cow<'a, str>> {
        self.bytes().map(String::from_utf8_lossy)
    }
}

/// `const char *const *`
#[repr(transparent)]
pub struct Texts<'a>(*const Text<'a>);

impl<'a> Texts<'a> {
    /// `count` is the length that the caller passed with it.
    pub fn bytes(self, count: c_int) -> Status<Vec<&'a [u8]>> {
        let count = usize::try_from(count).or(Err(Failure::InvalidInput))?;
        if count > 0 && self.0.is_null() {
            return Err(Failure::InvalidInput);
        }
        // SAFETY: the array has `count` elements.
        (0..count).map(|index| unsafe { self.0.add(index).read() }.bytes()).collect()
    }
}

/// Where a result goes. What it points to need not be initialised.
#[repr(transparent)]
pub struct Out<T>(Option<NonNull<T>>);

impl<T: Copy> Out<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_none()
    }

    pub fn set(self, value: T) -> Status {
        self.fill(&[&[value]])
    }

    /// Writes `parts`, one after another. Together they must be as long as the matching size query says.
    pub fn fill(self, parts: &[&[T]]) -> Status {
        let mut end = self.0.ok_or(Failure::InvalidInput)?.as_ptr();
        for part in parts {
            // SAFETY: the caller's buffer has the size that it was told, and is no part of our memory.
            unsafe {
                ptr::copy_nonoverlapping(part.as_ptr(), end, part.len());
                end = end.add(part.len());
            }
        }
        Ok(())
    }
}
