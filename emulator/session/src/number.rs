//! Numbers as users write them, in options, scripts and debuggers.

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a 32-bit number written as 42, 0x2a or $2a")]
pub struct NumberError(String);

/// A number in decimal, or in hexadecimal after `0x` or `$`.
pub fn parse_number(text: &str) -> Result<u32, NumberError> {
    let digits = ["0x", "0X", "$"]
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix));
    let parsed = digits.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
    parsed.map_err(|_| NumberError(text.into()))
}
