//! What a QL sends to its printer, as plain text.
//!
//! QL programs take the printer for an Epson, whose commands begin with ESC.

use qleap_media::charset;

const ESC: u8 = 0x1B;
const FORM_FEED: u8 = 0x0C;
/// The national character set in which `#` prints as a pound sign.
const BRITISH: u8 = 3;

/// Turns a stream of bytes into text, a piece at a time.
#[derive(Default)]
pub struct Printer {
    /// The command so far, from its ESC.
    command: Vec<u8>,
    nation: u8,
    /// The last line ended in a carriage return, to which a line feed adds nothing.
    has_returned: bool,
}

impl Printer {
    /// The text that these bytes add. It has no control codes but tabs and line feeds.
    pub fn print(&mut self, bytes: impl IntoIterator<Item = u8>) -> String {
        bytes
            .into_iter()
            .filter_map(|byte| self.take(byte))
            .collect()
    }

    fn take(&mut self, byte: u8) -> Option<char> {
        if byte == ESC || !self.command.is_empty() {
            self.command.push(byte);
            if let [ESC, b'R', nation] = self.command[..] {
                self.nation = nation;
            }
            if is_complete(&self.command) {
                self.command.clear();
            }
            return None;
        }
        match (
            std::mem::replace(&mut self.has_returned, byte == b'\r'),
            byte,
        ) {
            (true, b'\n' | b'\r') => None,
            (_, b'\n' | b'\r' | FORM_FEED) => Some('\n'),
            (_, b'\t') => Some('\t'),
            (_, b'#') if self.nation == BRITISH => Some('£'),
            (_, b' '..0xC0) => charset::decode(&[byte]).pop(),
            _ => None,
        }
    }
}

fn is_complete(command: &[u8]) -> bool {
    match command[1..] {
        [] => false,
        // Graphics, after their length.
        [b'K' | b'L' | b'Y' | b'Z', low, high, ref dots @ ..]
        | [b'*', _, low, high, ref dots @ ..] => {
            dots.len() == usize::from(u16::from_le_bytes([low, high]))
        }
        [b'K' | b'L' | b'Y' | b'Z' | b'*', ..] => false,
        // Tab stops, up to a zero.
        [b'B' | b'D', ..] => command.ends_with(&[0]),
        [b'C', 0] => false,
        [letter] => !b"!-/3ACIJNQRSUWaijklmprstx".contains(&letter),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_and_graphics_leave_only_the_text() {
        let bytes = b"\0\x1B@\x1BE\x84l\x1B-\x01 \x1BR\x03#\x1BR\x005 #1\r\n\x1BL\x02\0ABend\r\x0C";
        assert_eq!(Printer::default().print(*bytes), "öl £5 #1\nend\n\n");
    }
}
