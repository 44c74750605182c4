//! A file, cut into its sections.

use std::str::FromStr;

use crate::Problem;

#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines();
    let lines = (1..).zip(lines.flat_map(|line| line.split('\r')));
    lines.map(|(number, text)| Line { number, text })
}

/// The last line with this key, which is in lower case.
pub fn find<'a>(lines: &[Line<'a>], key: &str) -> Option<Line<'a>> {
    lines.iter().rfind(|line| line.key() == key).copied()
}

impl<'a> Line<'a> {
    fn without_comment(self) -> &'a str {
        self.text.split(';').next().unwrap_or_default().trim()
    }

    /// What is between the brackets, in lower case and without spaces.
    pub fn tag(self) -> Option<String> {
        let inside = self
            .without_comment()
            .strip_prefix('[')?
            .strip_suffix(']')?;
        Some(inside.replace(char::is_whitespace, "").to_ascii_lowercase())
    }

    pub fn written_key(self) -> &'a str {
        self.text.split('=').next().unwrap_or_default().trim()
    }

    pub fn key(self) -> String {
        self.written_key().to_ascii_lowercase()
    }

    /// For names, in which a semicolon is a semicolon.
    pub fn whole_value(self) -> &'a str {
        self.text.split_once('=').unwrap_or_default().1.trim()
    }

    pub fn words(self) -> Vec<&'a str> {
        let value = self.whole_value().split(';').next().unwrap_or_default();
        value.split_whitespace().collect()
    }

    pub fn problem(self, cause: impl Into<String>) -> Problem {
        Problem {
            line: self.number,
            cause: cause.into(),
        }
    }

    pub fn needs(self, what: &str) -> Problem {
        self.problem(format!("{} needs {what}", self.written_key()))
    }

    pub fn number<T>(self, word: &str, lowest: T, highest: T) -> Result<T, Problem>
    where
        T: FromStr + PartialOrd + std::fmt::Display,
    {
        let number = word
            .parse()
            .ok()
            .filter(|it| *it >= lowest && *it <= highest);
        number
            .ok_or_else(|| self.needs(&format!("a number from {lowest} to {highest}, not {word}")))
    }

    pub fn boolean(self) -> Result<bool, Problem> {
        match &self.words().concat().to_ascii_lowercase()[..] {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.needs("true or false")),
        }
    }
}

#[derive(Default)]
pub struct CaveSection<'a> {
    pub start: Line<'a>,
    pub properties: Vec<Line<'a>>,
    /// With the `[Level=]` tags among them.
    pub objects: Vec<Line<'a>>,
    pub map: Vec<Line<'a>>,
    pub replays: Vec<Vec<Line<'a>>>,
}

#[derive(Default)]
pub struct File<'a> {
    /// What holds for every cave that does not say otherwise.
    pub game: Vec<Line<'a>>,
    pub map_codes: Vec<Line<'a>>,
    pub caves: Vec<CaveSection<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Game,
    MapCodes,
    Cave,
    Objects,
    Map,
    Replay,
    Other,
}

impl<'a> File<'a> {
    pub fn split(text: &'a str, warnings: &mut Vec<Problem>) -> Self {
        let mut file = Self::default();
        let (mut outer, mut within) = (Within::Game, Within::Game);
        for line in lines(text) {
            let tag = line.tag();
            let is_level = |tag: &str| tag.starts_with("level=") || tag == "/level";
            match tag.as_deref().filter(|&tag| !is_level(tag)) {
                Some("cave") => {
                    (outer, within) = (Within::Cave, Within::Cave);
                    file.caves.push(CaveSection {
                        start: line,
                        ..CaveSection::default()
                    });
                }
                Some("bdcff" | "game" | "/cave") => (outer, within) = (Within::Game, Within::Game),
                Some("mapcodes") => within = Within::MapCodes,
                Some("objects") => within = Within::Objects,
                Some("map") => within = Within::Map,
                Some("replay") => {
                    within = Within::Replay;
                    file.caves
                        .last_mut()
                        .into_iter()
                        .for_each(|cave| cave.replays.push(Vec::new()));
                }
                Some("highscore" | "demo") => within = Within::Other,
                Some(tag) if tag.starts_with('/') => within = outer,
                Some(tag) => {
                    within = Within::Other;
                    warnings.push(line.problem(format!("the section [{tag}] is not known")));
                }
                None => file.add(line, within),
            }
        }
        file
    }

    fn add(&mut self, line: Line<'a>, within: Within) {
        let is_blank = line.without_comment().is_empty();
        let is_row_of_space = line.text == " ".repeat(qleap_caves_rules::WIDTH);
        match (within, self.caves.last_mut()) {
            (Within::Map, Some(cave)) if is_row_of_space => cave.map.push(line),
            _ if is_blank => {}
            (Within::Game, _) => self.game.push(line),
            (Within::MapCodes, _) => self.map_codes.push(line),
            (Within::Cave, Some(cave)) => cave.properties.push(line),
            (Within::Objects, Some(cave)) => cave.objects.push(line),
            (Within::Map, Some(cave)) => cave.map.push(line),
            (Within::Replay, Some(cave)) => cave
                .replays
                .last_mut()
                .into_iter()
                .for_each(|it| it.push(line)),
            _ => {}
        }
    }
}
