//! What the user may type for a place: a number, a register, a name, or a file and a line.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use qleap_session::number::{NumberError, parse_number};

use super::history::Scene;
use super::register::Register;
use super::stops::Trigger;
use crate::probe::Probe;
use crate::symbols::{Line, Symbol};

type Result<T> = std::result::Result<T, PlaceError>;

#[derive(Debug, thiserror::Error)]
pub enum PlaceError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("there are no names: give the program's ELF file, listing or map with --symbols")]
    NoSymbols,
    #[error("names have no addresses until the program has started")]
    NotStarted,
    #[error("{0} could be {1}")]
    Ambiguous(String, String),
    #[error("nothing is called {0}; it may have been optimised away")]
    NoName(String),
    #[error("no code comes from a file called {0}")]
    NoFile(String),
    #[error("{0} has no code from line {1} on")]
    NoLine(String, u32),
}

/// An address, and the size of what it names, or 0. `+N` may follow.
pub fn address(text: &str, scene: &Scene) -> Result<(u32, u32)> {
    if let Some((place, offset)) = text.split_once('+') {
        let sum = address(place, scene)?.0.wrapping_add(parse_number(offset)?);
        return Ok((sum, 0));
    }
    if let Some(register) = Register::named(text) {
        return Ok((register.get(&scene.machine), 0));
    }
    if text.starts_with(|first: char| first == '$' || first.is_ascii_digit()) && !text.contains(':')
    {
        return Ok((parse_number(text)?, 0));
    }
    let probe = &scene.probe;
    Ok(match symbols(text, probe)?.first() {
        Some(symbol) => (probe.loaded(symbol.address), symbol.size),
        None => (code_of(first_line(text, probe)?, probe)[0].start, 0),
    })
}

/// A function that exists only inlined in others stops at its first line.
pub fn breakpoint(text: &str, scene: &Scene) -> Result<(Trigger, u32)> {
    let (first, probe) = (address(text, scene)?.0, &scene.probe);
    let starts = symbols(text, probe).unwrap_or_default().into_iter();
    let starts: Vec<_> = starts.map(|it| probe.loaded(it.address)).collect();
    let trigger = match first_line(text, probe) {
        _ if !starts.is_empty() => Trigger::Addresses(starts),
        Ok(line) => Trigger::Line(code_of(line, probe)),
        Err(_) => Trigger::Addresses(vec![first]),
    };
    Ok((trigger, first))
}

/// All the code of a line of source, wherever the compilers have put it.
pub fn code_of(line: &Line, probe: &Probe) -> Vec<Range<u32>> {
    let runs = probe.symbols.lines.iter();
    runs.filter(|run| run.number == line.number && run.file.path == line.file.path)
        .map(|run| probe.loaded(run.addresses.start)..probe.loaded(run.addresses.end))
        .collect()
}

/// The full name that `text` is, or is the end of. The program's own come before the libraries'.
fn full_name<'a>(text: &str, probe: &'a Probe) -> Result<Option<&'a str>> {
    if probe.symbols.is_empty() {
        return Err(PlaceError::NoSymbols);
    }
    if !probe.has_started {
        return Err(PlaceError::NotStarted);
    }
    let symbols = probe.symbols.all.iter().map(|symbol| &symbol.name);
    let inlined = probe.symbols.lines.iter().flat_map(|line| &line.function);
    let ending = format!("::{text}");
    let mut names: BTreeSet<_> = (symbols.chain(inlined).map(String::as_str))
        .filter(|name| *name == text || name.ends_with(&ending))
        .collect();
    let is_own = |name: &&str| !name.starts_with("core::") && !name.starts_with("ql_sdk::");
    if names.iter().any(is_own) {
        names.retain(is_own);
    }
    match names.len() {
        2.. if !names.contains(text) => Err(PlaceError::Ambiguous(
            text.into(),
            Vec::from_iter(names).join(" or "),
        )),
        _ => Ok(names.take(text).or(names.pop_first())),
    }
}

fn symbols<'a>(text: &str, probe: &'a Probe) -> Result<Vec<&'a Symbol>> {
    let name = full_name(text, probe)?;
    let all = probe.symbols.all.iter();
    Ok(all
        .filter(|symbol| Some(&symbol.name[..]) == name)
        .collect())
}

/// The first line with code in a function, or at or after `FILE:LINE`.
fn first_line<'a>(text: &str, probe: &'a Probe) -> Result<&'a Line> {
    let lines = probe.symbols.lines.iter();
    let numbered = text
        .rsplit_once(':')
        .and_then(|(file, line)| Some((file, line.parse::<u32>().ok()?)));
    let Some((file, number)) = numbered else {
        let name = full_name(text, probe)?;
        let own = lines.filter(|line| name.is_some() && line.function.as_deref() == name);
        return (own.min_by_key(|line| line.number)).ok_or_else(|| PlaceError::NoName(text.into()));
    };
    let in_file = lines.filter(|line| line.file.path.ends_with(Path::new(file)));
    // Every crate has a lib.rs, and the project's own has the shortest name.
    let nearest = in_file
        .clone()
        .map(|line| &line.file)
        .min_by_key(|it| it.name.len());
    let nearest = nearest.ok_or_else(|| PlaceError::NoFile(file.into()))?;
    in_file
        .filter(|line| line.file.path == nearest.path && line.number >= number)
        .min_by_key(|line| line.number)
        .ok_or_else(|| PlaceError::NoLine(nearest.name.clone(), number))
}
