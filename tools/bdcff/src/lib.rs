//! Reads BDCFF, the text format for caves of the Boulder Dash kind, and packs the caves as recipes
//! for the game Caves. A cave that the game cannot play as its author meant is refused, with the
//! reason; the others are kept.

mod cave;
mod colours;
mod elements;
mod objects;
mod properties;
mod replay;
mod sections;
mod timing;

use std::fmt;

use encoding_rs::UTF_8;
use qleap_caves_rules::recipe::{BOOK_BYTES, MARK};

pub use cave::Cave;
pub use elements::letter;
pub use replay::Replay;
use sections::{File, Line};

/// A file that uses every command, for tests here and in other crates.
pub const EVERY_COMMAND: &str = include_str!("every-command.bd");

/// Ten times the largest set that is known.
const MOST_BYTES: usize = 2 << 20;
/// As many as the game can number.
const MOST_CAVES: usize = 99;

/// Why a file gives no caves at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("it has no [cave] section; a cave file is BDCFF text, saved as UTF-8")]
    NoCaves,
    #[error("it is over the limit of {} MB for a cave file", MOST_BYTES >> 20)]
    TooLarge,
}

/// Something in a file that the game lacks or cannot read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Problem {}

/// One `[cave]` section.
#[non_exhaustive]
pub struct Entry {
    /// Its own name, or `Cave N`.
    pub name: String,
    /// The cave, if the game can play it.
    pub cave: Result<Cave, Problem>,
    /// The games that were recorded in it.
    pub replays: Vec<Replay>,
    line: usize,
}

/// What a file holds.
#[non_exhaustive]
pub struct CaveSet {
    /// The set's name, which may be empty.
    pub name: String,
    /// Its caves in order.
    pub entries: Vec<Entry>,
    /// Lines that were passed over because they mean nothing to this reader.
    pub warnings: Vec<Problem>,
}

/// Whether any line opens a `[cave]` section.
pub fn is_bdcff(bytes: &[u8]) -> bool {
    sections::lines(&UTF_8.decode(bytes).0).any(|line| line.tag().as_deref() == Some("cave"))
}

impl CaveSet {
    /// Reads a whole file.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::TooLarge);
        }
        let (text, ..) = UTF_8.decode(bytes);
        let mut warnings = Vec::new();
        let file = File::split(&text, &mut warnings);
        if file.caves.is_empty() {
            return Err(Error::NoCaves);
        }
        let name = |lines: &[Line]| Some(sections::find(lines, "name")?.whole_value().to_owned());
        let shared = cave::Shared::read(&file, &mut warnings);
        let entries = (1..).zip(&file.caves).map(|(number, section)| {
            let name = name(&section.properties).unwrap_or(format!("Cave {number}"));
            let replays = section.replays.iter().map(|lines| Replay::read(lines));
            Entry {
                replays: replays.collect(),
                cave: Cave::read(&name, &shared, section, &mut warnings),
                name,
                line: section.start.number,
            }
        });
        Ok(Self {
            name: name(&file.game).unwrap_or_default(),
            entries: entries.collect(),
            warnings,
        })
    }

    /// The playable caves, as the bytes that the game has room for. Any that do not fit are refused.
    pub fn pack(&mut self) -> Vec<u8> {
        let mut book = [MARK, &packed_name(&self.name)].concat();
        let mut count = 0;
        for entry in &mut self.entries {
            let Ok(recipe) = entry.cave.as_ref().map(|cave| cave.recipe().0) else {
                continue;
            };
            if count < MOST_CAVES && book.len() + 2 + recipe.len() + 2 <= BOOK_BYTES {
                book.extend((recipe.len() as u16).to_be_bytes().iter().chain(recipe));
                count += 1;
            } else {
                entry.cave = Err(Problem {
                    line: entry.line,
                    cause: format!(
                        "there is no room for it among {MOST_CAVES} caves in {BOOK_BYTES} bytes; move it to another file"
                    ),
                });
            }
        }
        book.extend([0, 0]);
        book
    }
}

/// As much as fits on a line of the screen, in the characters that the game's font has.
fn packed_name(name: &str) -> Vec<u8> {
    const LONGEST: usize = 30;
    let code = |it: char| ql_hardware::charset::code(it.max(' ').into());
    let text: Vec<u8> = name.chars().take(LONGEST).map(code).collect();
    [&[text.len() as u8], &text[..]].concat()
}
