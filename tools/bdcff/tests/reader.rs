//! The reader, by the caves that its recipes give.

use qleap_bdcff::{CaveSet, Error, letter};
use qleap_caves_rules::recipe::Book;
use qleap_caves_rules::{Cave, Setting, WIDTH};

const SAMPLE: &str = qleap_bdcff::EVERY_COMMAND;

fn build(text: &str, cave: usize, level: u8) -> Cave {
    let set = CaveSet::read(text.as_bytes()).unwrap();
    assert_eq!(set.warnings, []);
    Cave::new(set.entries[cave].cave.as_ref().unwrap().recipe(), level)
}

fn rows(cave: &Cave) -> Vec<String> {
    let rows = cave.cells().chunks(WIDTH);
    rows.map(|row| row.iter().map(|&cell| letter(cell)).collect())
        .collect()
}

/// The top left of a cave of space with these objects.
#[track_caller]
fn draws(objects: &str, expected: [&str; 4]) {
    let text = format!("[cave]\nInitialFill=SPACE\n[objects]\nPoint=30 20 INBOX\n{objects}");
    let rows = rows(&build(&text, 0, 0));
    assert_eq!([1, 2, 3, 4].map(|y| &rows[y][1..8]), expected);
}

#[test]
fn objects_are_drawn_in_order_with_both_ends() {
    draws(
        "FillRect=5 4 1 1 WALL DIRT\nPoint=2 2 DIAMOND",
        ["wwwww  ", "wd..w  ", "w...w  ", "wwwww  "],
    );
    draws(
        "Rectangle=1 1 3 3 WALL\nLine=7 4 4 1 BOULDER",
        ["wwwr   ", "w w r  ", "www  r ", "      r"],
    );
    draws(
        "Line=1 1 7 3 WALL",
        ["ww     ", "  www  ", "     ww", "       "],
    );
    draws(
        "Raster=1 1 2 2 4 2 FIREFLYl\nAdd=1 1 FIREFLYl DIAMOND",
        ["Q   Q  ", " d   d ", "Q   Q  ", " d   d "],
    );
    draws(
        "Point=-3 1 WALL\n[Level=2]\nPoint=1 1 WALL\n[/Level]\nPoint=1 2 DIRT",
        ["       ", ".      ", "       ", "       "],
    );
}

#[test]
fn each_level_has_its_own_numbers_and_the_last_given_serves_the_rest() {
    use Setting::{Colours, DiamondValue, ExtraDiamondValue, Quota, Seed, Time};
    let numbers = |level| {
        [Time, Quota, Seed, DiamondValue, ExtraDiamondValue, Colours]
            .map(|it| build(SAMPLE, 0, level).settings[it])
    };
    assert_eq!(numbers(1), [80, 6, 50, 7, 11, 0x436]);
    assert_eq!(numbers(4), [70, 300, 255, 7, 11, 0x436]);
    assert_eq!(
        [0, 1].map(|level| &rows(&build(SAMPLE, 0, level))[10][5..6] == "a"),
        [false, true]
    );
}

#[test]
fn a_literal_map_comes_back_as_it_was_written() {
    let written = SAMPLE
        .lines()
        .skip_while(|line| *line != "[map]")
        .skip(1)
        .take(22);
    let mut written: Vec<_> = written.map(|row| row.replace('#', "w")).collect();
    written[1].replace_range(1..2, "P");
    assert_eq!(rows(&build(SAMPLE, 1, 0)), written);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let pack = |text: &str| CaveSet::read(text.as_bytes()).unwrap().pack();
    let outside_map = |change: fn(&str) -> String| {
        let is_kept = |line: &str| line.starts_with(['W', '#']) || line.starts_with("Name");
        let lines = SAMPLE.lines().map(|line| {
            if is_kept(line) {
                line.into()
            } else {
                change(line)
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    for variant in [
        format!("\u{FEFF}{}", SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \n\n; a note\n  "),
        outside_map(str::to_lowercase),
        outside_map(str::to_uppercase),
        outside_map(|line| line.replace('=', " =\t") + " ; a note"),
    ] {
        assert!(pack(&variant) == pack(SAMPLE), "{variant}");
    }
}

#[test]
fn what_the_game_lacks_is_refused_by_line_and_the_next_cave_is_kept() {
    for (lines, cause) in [
        ("Size=20 12", "line 2: the game has no size 20×12"),
        ("RandomFill=SLIME 9", "line 2: the game has no SLIME"),
        (
            "CaveTime=soon",
            "line 2: CaveTime needs a number from 0 to 9999, not soon",
        ),
        (
            "Gravitation=up",
            "line 2: the game has no rule Gravitation=up",
        ),
        (
            "InitialFill=AMOEBA\nEffect=AMOEBADIAMONDeffect BOMB",
            "line 3: the game has no rule",
        ),
        (
            "RandSeed=-1\nRandomFill=DIAMOND 9",
            "line 2: the game has no seed of -1",
        ),
        (
            "InitialBorder=DIRT",
            "line 1: at level 1 its two sides join",
        ),
        (
            "[objects]\nMaze=1 1 9 9",
            "line 3: the game has no object Maze",
        ),
        ("[objects]\nPoint=1 WALL", "line 3: Point needs X Y ELEMENT"),
        ("[map]\nWWW", "line 3: this row of the map has 3 letters"),
    ] {
        let inbox = "[objects]\nPoint=5 5 INBOX\n[/cave]";
        let mut set =
            CaveSet::read(format!("[cave]\n{lines}\n{inbox}\n[cave]\n{inbox}").as_bytes()).unwrap();
        let problem = set.entries[0].cave.as_ref().err().expect(lines).to_string();
        assert!(problem.starts_with(cause), "{problem}");
        let book = set.pack();
        assert_eq!(
            Vec::from_iter(Book::new(&book).recipes().map(|it| it.name())),
            [b"Cave 2"]
        );
    }
}

#[test]
fn a_misspelt_key_is_told_of() {
    let set = CaveSet::read(b"[cave]\nAuthor=me\nCaveTmie=5\n").unwrap();
    assert_eq!(Vec::from_iter(set.warnings.iter().map(|it| it.line)), [3]);
}

#[test]
fn limits_are_kept() {
    let mut set = CaveSet::read(SAMPLE.repeat(30).as_bytes()).unwrap();
    let book = set.pack();
    let kept = set
        .entries
        .iter()
        .filter(|entry| entry.cave.is_ok())
        .count();
    assert!(kept < 60 && kept == Book::new(&book).recipes().count());
    assert_eq!(CaveSet::read(&[b' '; 3 << 20]).err(), Some(Error::TooLarge));
}
