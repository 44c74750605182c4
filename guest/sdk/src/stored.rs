//! Words as they lie in the program's file. `zx0.s` unpacks them.

unsafe extern "C" {
    fn ql_unzx0(source: *const u8, target: *mut u16);
}

/// For `qleap-assets`.
#[doc(hidden)]
pub struct Stored {
    words: usize,
    data: &'static [u8],
}

impl Stored {
    /// # Safety
    /// `data` is so many words, or else is shorter and is their ZX0.
    pub const unsafe fn new(words: usize, data: &'static [u8]) -> Self {
        Self { words, data }
    }

    pub(crate) const fn words(&self) -> usize {
        self.words
    }

    /// Gives the part of the buffer that it has filled. Panics if the buffer is too short.
    pub(crate) fn unpack<'a>(&self, buffer: &'a mut [u16]) -> &'a mut [u16] {
        let (words, data) = (&mut buffer[..self.words], self.data);
        // SAFETY: `new` was promised that the data fills exactly these words.
        unsafe {
            match data.len() < size_of_val(words) {
                true => ql_unzx0(data.as_ptr(), words.as_mut_ptr()),
                false => data
                    .as_ptr()
                    .copy_to_nonoverlapping(words.as_mut_ptr().cast(), data.len()),
            }
        }
        words
    }
}
