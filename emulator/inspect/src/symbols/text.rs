//! Names from vasm's listings, which have lines too, and from the maps of GNU ld and vlink.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use qleap_media::text;

use super::{Line, SourceFile, Symbol, Symbols};

/// A listing's code is as it will be loaded only if nothing is left to a linker.
const UNLINKED_BYTES: usize = 2;
const LINKED_BYTES: usize = 32;

fn hexadecimal(text: &str) -> Option<u32> {
    u32::from_str_radix(text.trim_start_matches("0x").trim_end_matches(','), 16).ok()
}

/// Only the first section's place is known from a listing.
fn listed(text: &str) -> Option<u32> {
    hexadecimal(
        text.strip_prefix("00:")
            .or(text.strip_prefix("A:"))
            .filter(|it| it.len() >= 8)?,
    )
}

fn label<'a>(words: &[&'a str]) -> Option<(&'a str, u32)> {
    let (name, address) = match *words {
        // vasm
        [name, place, ..] if listed(place).is_some() => (name, listed(place)?),
        // vlink, and its earlier releases
        [address, name, _, "reloc,", ..] if address.starts_with("0x") => {
            (name.strip_suffix(':')?, hexadecimal(address)?)
        }
        [name, _, "reloc,", "value", address, ..] => {
            (name.strip_suffix(':')?, hexadecimal(address)?)
        }
        // GNU ld
        [address, name] if address.starts_with("0x") => (name, hexadecimal(address)?),
        _ => return None,
    };
    name.starts_with(|it: char| it.is_alphabetic() || it == '_')
        .then_some((name, address))
}

/// What a map says that a section takes up.
fn section(words: &[&str]) -> Option<Range<u32>> {
    match *words {
        [".text" | ".rodata" | ".data" | ".bss", start, size, ..] => {
            Some(hexadecimal(start)?..hexadecimal(start)?.checked_add(hexadecimal(size)?)?)
        }
        [start, "-", end, ..] => Some(hexadecimal(start)?..hexadecimal(end)?),
        _ => None,
    }
}

impl Symbols {
    /// The program is taken to start at its lowest address.
    pub(super) fn from_text(bytes: &[u8], folder: &Path) -> Option<Self> {
        // A listing has the source's comments, in whatever encoding.
        let text = text::read(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes).into());
        let (mut symbols, mut spans, mut file) = (Self::default(), Vec::<Range<u32>>::new(), None);
        for line in text.lines() {
            let words = Vec::from_iter(line.split_whitespace());
            if let Some(name) = line
                .strip_prefix("Source: ")
                .map(|it| it.trim().trim_matches('"'))
            {
                file = Some(Rc::new(SourceFile {
                    path: folder.join(name),
                    name: name.into(),
                }));
            } else if let (Some(file), Some((span, code))) = (&file, code(&words)) {
                if spans
                    .first()
                    .is_none_or(|it| span.start.wrapping_sub(it.start) == symbols.code.len() as u32)
                {
                    symbols.code.extend(code);
                }
                symbols.add_line(
                    file,
                    span.clone(),
                    words
                        .get(2)
                        .and_then(|it| it.split(':').next()?.parse().ok()),
                );
                spans.push(span);
            } else if let Some((name, address)) = label(&words) {
                symbols.all.push(Symbol {
                    name: name.into(),
                    address,
                    size: 0,
                });
            } else {
                spans.extend(section(&words).filter(|it| !it.is_empty()));
            }
        }
        symbols.code.truncate(if text.contains("\"org0001") {
            LINKED_BYTES
        } else {
            UNLINKED_BYTES
        });
        symbols.extent =
            spans.iter().map(|it| it.start).min()?..spans.iter().map(|it| it.end).max()?;
        symbols.entry = symbols.extent.start;
        symbols.all.sort_by_key(|it| it.address);
        symbols.lines.sort_by_key(|it| it.addresses.start);
        symbols.routines.clone_from(&symbols.all);
        Some(symbols).filter(|it| !it.all.is_empty() || !it.lines.is_empty())
    }

    /// Code with no number goes on from the line before.
    fn add_line(&mut self, file: &Rc<SourceFile>, addresses: Range<u32>, number: Option<u32>) {
        match (number, self.lines.last_mut()) {
            (Some(number @ 1..), _) => self.lines.push(Line {
                addresses,
                file: file.clone(),
                number,
                function: None,
            }),
            (_, Some(last)) if last.addresses.end == addresses.start => {
                last.addresses.end = addresses.end
            }
            _ => {}
        }
    }
}

fn code(words: &[&str]) -> Option<(Range<u32>, Vec<u8>)> {
    let (start, digits) = (listed(words.first()?)?, words.get(1)?.as_bytes().chunks(2));
    let bytes = digits
        .map(|it| u8::from_str_radix(str::from_utf8(it).ok()?, 16).ok())
        .collect::<Option<Vec<_>>>()?;
    Some((start..start.checked_add(bytes.len() as u32)?, bytes))
}
