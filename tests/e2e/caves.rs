//! Caves on the QL, against its rules on the host.

use qleap_bdcff::{CaveSet, Replay};
use qleap_caves_rules::{Cave, LEVELS};

use crate::guests::sandbox_with;
use crate::harness::{JS, MINERVA, Sandbox, assert_has};

const OWN_CAVES: &[u8] = include_bytes!("../../guest/caves/caves.bd");
const EVERY_COMMAND: &[u8] = qleap_bdcff::EVERY_COMMAND.as_bytes();
const FRAMES_A_TICK: u16 = 6;

/// Script lines from the title to the first cave's announcement.
fn choose(cave: usize, level: usize) -> String {
    let keys = "press RIGHT\n".repeat(cave) + &"press UP\n".repeat(level);
    format!("wait-log title\n{keys}press SPACE\n")
}

/// Script lines that play a recorded game. Keys change in the middle of a tick.
fn play(replay: &Replay) -> String {
    let mut script = String::from("wait-log \"cave \"\npress SPACE\nwait-log go\n");
    let mut early = FRAMES_A_TICK / 2;
    for &(input, ticks) in &replay.inputs {
        script.extend(input.direction.map(|way| format!("hold {way:?}\n")));
        script += &format!(
            "wait {}\nrelease\n",
            ticks * FRAMES_A_TICK - std::mem::take(&mut early)
        );
    }
    script + "wait-log \"escaped, \" timeout 200\n"
}

/// A script that plays these caves of a level, and the score that it must make.
fn games(caves: std::ops::Range<usize>, level: usize) -> (String, u32) {
    let set = CaveSet::read(OWN_CAVES).unwrap();
    let replays = set.entries[caves.clone()]
        .iter()
        .map(|entry| &entry.replays[level]);
    let script = choose(caves.start, level) + &String::from_iter(replays.clone().map(play));
    (script, replays.map(|replay| replay.score).sum())
}

/// A script keeps step only while no tick is late.
#[test]
fn the_last_level_is_won_from_end_to_end_with_the_hosts_score() {
    let (script, score) = games(0..8, LEVELS - 1);
    let script =
        script + "wait-log DAYLIGHT timeout 100\npress SPACE\nwait-log title\npress ESC\nwait 50\n";
    let sandbox = Sandbox::new();
    sandbox.write("script", script);
    let log = sandbox
        .qleap("caves --headless --script script --frames 20000")
        .succeeds();
    assert_has(&log, &[&format!("YOU REACHED DAYLIGHT, score {score}\n")]);
}

#[test]
fn the_best_score_is_on_the_title_of_the_next_run() {
    let (sandbox, (script, score)) = (sandbox_with("caves"), games(0..1, LEVELS - 1));
    let title = "wait-log title\nscreenshot first.png\n";
    let leave = "wait-log \"cave 2\"\npress ESC\nwait-log OVER\npress SPACE\nwait-log title\n";
    let options = "a.mdv --write --frames 5000";
    sandbox.run_script(options, title).succeeds();
    let script = format!("{script}{leave}screenshot after.png\nwait 300\n");
    sandbox.run_script(options, &script).succeeds();
    sandbox.qleap("mdv extract a.mdv files").succeeds();
    assert_eq!(sandbox.read("files/best"), score.to_be_bytes());
    sandbox
        .run_script(options, "wait-log title\nscreenshot next.png\n")
        .succeeds();
    let beside_the_score = "--mask 0,0,512,150 --mask 0,160,512,96";
    sandbox
        .qleap(&format!("diff after.png next.png {beside_the_score}"))
        .succeeds();
    sandbox
        .qleap(&format!("diff first.png next.png {beside_the_score}"))
        .fails(1, "differ");
}

#[test]
fn a_large_set_of_caves_gets_640k_and_its_last_cave_plays() {
    let sandbox = Sandbox::new();
    let points = String::from_iter(
        (1..39).flat_map(|x| [5, 7, 9].map(|y| format!("Point={x} {y} DIAMOND\n"))),
    );
    let cave = format!("[cave]\n[objects]\nPoint=1 1 INBOX\n{points}[/objects]\n[/cave]\n");
    sandbox.write("a.bd", cave.repeat(20));
    let script = choose(19, 0) + "wait-log \"cave 20\"\npress SPACE\nwait-log go\n";
    let outcome = sandbox.run_script("a.bd --frames 3000", &script);
    assert_has(&outcome.stderr, &["640K"]);
    outcome.succeeds();
}

#[test]
fn the_busiest_cave_has_no_faults() {
    let outcome = sandbox_with("caves").run_script("a.mdv --frames 3000 --lint", &games(3..4, 2).0);
    assert_has(&outcome.succeeds(), &["pictures, the busiest", "No faults"]);
}

#[test]
fn the_ql_builds_the_hosts_bytes_at_every_level() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.bd", EVERY_COMMAND);
    let set = CaveSet::read(EVERY_COMMAND).unwrap();
    let mut script = String::new();
    for (cave, level) in (0..2).flat_map(|cave| (0..LEVELS).map(move |level| (cave, level))) {
        // The title remembers the last choice.
        let keys = match (cave, level) {
            (0, 0) => "",
            (_, 0) => "press RIGHT\npress DOWN\npress DOWN\npress DOWN\npress DOWN\n",
            _ => "press UP\n",
        };
        script += &format!(
            "wait-log title\n{keys}press SPACE\nwait-log \"cave {}, level {}\"\ndump-mem 0x30000 0x10000 {cave}-{level}\n\
             press ESC\nwait-log \"GAME OVER\"\npress SPACE\n",
            cave + 1,
            level + 1
        );
    }
    sandbox
        .run_script("mine.bd --frames 10000", &script)
        .succeeds();
    for (cave, entry) in set.entries.iter().enumerate() {
        for level in 0..LEVELS as u8 {
            let cells = Cave::new(entry.cave.as_ref().unwrap().recipe(), level)
                .cells()
                .map(|cell| cell.0);
            let memory = sandbox.read(&format!("{cave}-{level}"));
            assert!(
                memory.windows(cells.len()).any(|bytes| bytes == cells),
                "{cave}-{level}"
            );
        }
    }
}

#[test]
fn lives_run_out_and_a_pause_stops_the_clock() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.bd",
        "[cave]\nCaveTime=2\n[objects]\nPoint=1 1 INBOX\n",
    );
    let attempt = "wait-log \"cave 1\"\npress SPACE\nwait-log go\n";
    let script = choose(0, 0)
        + attempt
        + "press P\nwait 400\npress P\nwait 200\npress ESC\nwait-log \"given up\" timeout 150\n"
        + &format!("{attempt}wait-log \"out of time\" timeout 400\n").repeat(2)
        + "wait-log \"GAME OVER\" timeout 100\n";
    sandbox
        .run_script("mine.bd --frames 4000", &script)
        .succeeds();
}

#[test]
fn a_cave_that_the_game_lacks_is_named_and_the_others_play() {
    let sandbox = Sandbox::new();
    let slimy = "[cave]\nName=Ooze\u{1b}[2J\n[objects]\nPoint=2 2 SLIME\n[/objects]\n[/cave]\n";
    sandbox.write(
        "a.bd",
        format!("{slimy}[cave]\n[objects]\nPoint=1 1 INBOX\n"),
    );
    let outcome = sandbox.run_script(
        "a.bd --frames 1500",
        &(choose(0, 0) + "wait-log \"cave 1\"\n"),
    );
    assert_has(
        &outcome.stderr,
        &["a.bd, line 4: the game has no SLIME; cave 1 (Ooze\u{FFFD}[2J) is left out"],
    );
    outcome.succeeds();
    for (text, cause) in [
        (slimy, "no cave that the game can play"),
        ("Name=x", "no [cave] section"),
    ] {
        sandbox.write("b.bd", text);
        sandbox.qleap("b.bd --headless --frames 1").fails(2, cause);
    }
}

#[test]
#[ignore = "needs third-party ROMs"]
fn a_cave_is_won_on_minerva_and_js_and_basic_comes_back() {
    for rom in [MINERVA, JS] {
        let sandbox = Sandbox::new();
        sandbox.import(rom, "rom");
        let leave = "wait-log \"cave 2\"\npress ESC\nwait-log OVER\npress SPACE\nwait-log title\npress ESC\nwait 100\n\
            type \"POKE 163839,77\\n\"\nwait-mem 163839 77\n";
        sandbox.write("script", games(0..1, 0).0 + leave);
        sandbox
            .qleap("caves --rom rom --headless --script script --frames 5000")
            .succeeds();
    }
}
