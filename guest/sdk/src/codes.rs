//! Strings and bytes as the QL's character codes.

use core::any::type_name;

use ql_hardware::charset;

/// The code of each character of a text.
///
/// A string is Unicode, and bytes are the QL's codes. UTF-8 among bytes is understood too, as
/// from `as_bytes`: its characters start with bytes from $C0 up, for which the QL has no glyphs.
#[derive(Clone, Copy)]
pub(crate) struct Codes<'a> {
    bytes: &'a [u8],
    is_string: bool,
}

impl<'a> Codes<'a> {
    #[inline(always)]
    pub fn of<T: AsRef<[u8]>>(text: &'a T) -> Self {
        Self {
            bytes: text.as_ref(),
            // Only the type tells a backquote from the byte for £. A trait of our own would
            // shut out callers that are generic over `AsRef<[u8]>`.
            is_string: matches!(
                type_name::<T>().as_bytes(),
                [.., b'&' | b' ', b's', b't', b'r']
            ),
        }
    }

    /// Takes the bytes at the front that are their own codes, and that every font has.
    pub fn take_plain(&mut self) -> &'a [u8] {
        let is_special = |&byte: &u8| byte >= 0x7F || byte == b'`';
        let length = self.bytes.iter().position(is_special);
        let (plain, rest) = self.bytes.split_at(length.unwrap_or(self.bytes.len()));
        self.bytes = rest;
        plain
    }
}

impl Iterator for Codes<'_> {
    type Item = u8;

    #[inline(never)]
    fn next(&mut self) -> Option<u8> {
        let first = *self.bytes.split_off_first()?;
        let mut scalar = u32::from(first);
        if first >= 0xC0 {
            // This leaves a bit too many of a character of four bytes, which the QL lacks anyway.
            scalar &= 0x1F;
            while let [follower @ 0x80..0xC0, rest @ ..] = self.bytes {
                (scalar, self.bytes) = (scalar << 6 | u32::from(follower & 0x3F), rest);
            }
        } else if !self.is_string {
            return Some(first);
        }
        Some(charset::code(scalar))
    }
}
