//! Small scenes, drawn before and after some ticks.

use qleap_caves_rules::recipe::{POINT, RANDOM_FILL, Recipe};
use qleap_caves_rules::{Cave, Cell, Dice, Direction, Fate, Input, Setting, WIDTH};

const LETTERS: [(char, Cell); 15] = [
    (' ', Cell::SPACE),
    ('.', Cell::DIRT),
    ('#', Cell::STEEL),
    ('w', Cell::WALL),
    ('M', Cell::MAGIC_WALL),
    ('r', Cell::BOULDER),
    ('R', Cell::FALLING_BOULDER),
    ('d', Cell::DIAMOND),
    ('D', Cell::FALLING_DIAMOND),
    ('@', Cell::PLAYER),
    ('X', Cell::EXIT),
    ('O', Cell::OPEN_EXIT),
    ('a', Cell::AMOEBA),
    ('Q', Cell::FIREFLY),
    ('C', Cell::BUTTERFLY),
];

/// Every push succeeds, and the amoeba always grows to the left.
struct Loaded;

impl Dice for Loaded {
    fn wins(&mut self, _: u16) -> bool {
        true
    }

    fn direction(&mut self) -> Direction {
        Direction::Left
    }
}

/// Plays keys in a scene whose rows are parted by `/`, with steel around it.
fn play(scene: &str, settings: &[(Setting, u8)], keys: &str) -> Cave {
    let mut recipe = vec![
        0,
        Setting::ArrivalMilliseconds as u8,
        0,
        RANDOM_FILL,
        Cell::STEEL.0,
        Cell::STEEL.0,
        0,
    ];
    recipe.extend(
        settings
            .iter()
            .flat_map(|&(setting, value)| [setting as u8, value]),
    );
    for (y, row) in (1..).zip(scene.split('/')) {
        for (x, letter) in (6..).zip(row.chars()) {
            recipe.extend([
                POINT,
                x,
                y,
                LETTERS.iter().find(|it| it.0 == letter).unwrap().1.0,
            ]);
        }
    }
    let mut cave = Cave::new(Recipe(&recipe), 0);
    for key in keys.chars() {
        let input = Input {
            direction: "lurd"
                .find(key.to_ascii_lowercase())
                .map(|way| Direction::ALL[way]),
            stays: key.is_ascii_uppercase(),
        };
        cave.scan(input, &mut Loaded, &mut || ());
        cave.pass(500);
    }
    cave
}

#[track_caller]
fn becomes_with(settings: &[(Setting, u8)], scene: &str, keys: &str, expected: &str) {
    let cave = play(scene, settings, keys);
    let letter = |cell: &Cell| match *cell {
        cell if (Cell::FIREFLY..Cell::BUTTERFLY).contains(&cell) => 'Q',
        cell if (Cell::BUTTERFLY..Cell::BIRTH).contains(&cell) => 'C',
        cell => LETTERS
            .iter()
            .find(|it| it.1 == cell)
            .map_or('*', |it| it.0),
    };
    let rows = scene.split('/').zip(cave.cells().chunks(WIDTH).skip(1));
    let rows: Vec<String> = rows
        .map(|(row, cells)| cells[6..][..row.len()].iter().map(letter).collect())
        .collect();
    assert_eq!(rows.join("/"), expected);
}

#[track_caller]
fn becomes(scene: &str, keys: &str, expected: &str) {
    becomes_with(&[], scene, keys, expected);
}

#[test]
fn rocks_fall_a_place_a_tick_and_roll_left_for_choice() {
    becomes("r/ / ", ".", " /R/ ");
    becomes("d/ / ", "...", " / /d");
    becomes(" r / w ", ".", "R  / w ");
    becomes(" r /.d ", ".", "  R/.d ");
    becomes(" r / . ", "..", " r / . ");
}

#[test]
fn a_boulder_that_has_long_been_still_wakes_when_its_prop_goes() {
    becomes("  r./.@w.", "....l.", " R ./@ w.");
    becomes(".r/@.", "....R.", ". /@R");
}

#[test]
fn the_player_digs_reaches_out_and_pushes_only_sideways() {
    becomes("@..", "r", " @.");
    becomes("@d.", "R", "@ .");
    becomes("@r  ", "rr", "  @r");
    becomes("@rr ", "r", "@rr ");
    becomes("@/r", "d", "@/r");
}

#[test]
fn only_a_falling_rock_kills_and_a_blast_spares_steel() {
    becomes("r/@", "...", "r/@");
    becomes(".r./. ./w@#/...", "..", ". ./***/**#/***");
    assert_eq!(play("r/ /@", &[], &".".repeat(20)).fate, Some(Fate::Killed));
}

#[test]
fn creatures_follow_walls_in_opposite_ways_and_a_butterfly_leaves_diamonds() {
    becomes("   / Q /   ", ".", "   /   / Q ");
    becomes("   / C /   ", ".", " C /   /   ");
    becomes(".R./.C./...", ".....", "ddd/ddd/ddd");
    becomes(".R./.Q./...", ".....", "   /   /   ");
    becomes("Q@.", ".", "**.");
}

#[test]
fn the_magic_wall_changes_rocks_until_its_time_is_up() {
    becomes("R/M/ ", ".", " /M/D");
    becomes("D/M/.", ".", " /M/.");
    becomes_with(
        &[(Setting::MagicWallTime, 1)],
        "#r/# /# /R /MM/  ",
        "....",
        "# /# /# /  /MM/d ",
    );
}

#[test]
fn the_amoeba_grows_and_ends_as_diamonds_or_as_boulders() {
    becomes(". a", ".", ".aa");
    becomes(". a", "....", "ddd");
    becomes_with(&[(Setting::AmoebaLimit, 2)], "....a", "...", "..rrr");
    becomes(".a/Q#", ".", "aa/Q#");
    becomes(".a/Q#", "..", "**/*#");
}

#[test]
fn the_quota_opens_the_exit_and_raises_the_value() {
    let settings = [
        (Setting::Quota, 2),
        (Setting::DiamondValue, 10),
        (Setting::ExtraDiamondValue, 25),
    ];
    becomes_with(&settings, "@dXd", "rr", " @Xd");
    let cave = play("@dddX", &settings, "rrrr");
    assert_eq!((cave.fate, cave.score), (Some(Fate::Escaped), 45));
    assert_eq!(
        play("@", &[(Setting::Time, 1)], "...").fate,
        Some(Fate::OutOfTime)
    );
}
