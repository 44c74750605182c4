//! `--debug`, and `--gdb` with the real gdb.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::guests::{fault, line_of_fault, sandbox_with};
use crate::harness::{Sandbox, assert_has};

/// All that the debugger prints for these commands, in the program that commits faults.
fn debug(key: char, commands: &str) -> String {
    let outcome =
        fault(key).qleap_with_input("--headless --script script --frames 1000 --debug", commands);
    outcome.stdout + &outcome.stderr
}

#[test]
fn it_stops_at_a_function_and_shows_the_way_there() {
    let text = debug(
        'N',
        "break count\ncontinue\nbacktrace\nregisters\ndisassemble\nbeam\nfinish\nmemory COUNT\n",
    );
    let call = format!("lib.rs:{}", line_of_fault("Key::N"));
    let wanted = [
        "in _start",
        "Breakpoint 1.",
        "fn count() {",
        "#0 $",
        "in faults::count",
        "#1 $",
        &call,
        "d0 ",
        "a7 ",
        "faults::count:",
        "; faults::COUNT",
        "Frame ",
        ", line ",
        "count 1",
        "in faults::main",
        "00 01",
    ];
    assert_has(&text, &wanted);
}

#[test]
fn it_stops_at_a_line_and_steps_over_calls() {
    let line = line_of_fault("COUNT.store");
    let text = debug(
        'N',
        &format!("b lib.rs:{line}\nc\nline\nb\ndelete 1\nfinish\nnext\n\nc\n"),
    );
    let (here, next) = (format!("lib.rs:{line}"), format!("lib.rs:{}", line + 1));
    assert_has(
        &text,
        &[
            "Breakpoint 1.",
            &here,
            "COUNT.store",
            &next,
            "count 1",
            "count 3",
            "The run has ended.",
        ],
    );
}

#[test]
fn a_watchpoint_is_found_again_backwards_and_only_the_present_can_be_changed() {
    let commands = "b count\nc\ndelete\nwatch COUNT\nc\nc\nreverse\nreverse\nm COUNT\npoke COUNT 0 9\n\
        c\nc\npoke COUNT 0 9\ndelete\nc\n";
    let wanted = [
        "Watchpoint 2: $00 is written to $",
        "in faults::count",
        "count 1",
        "Watchpoint 2",
        "1 back from the present",
        "back from the present",
        " 00 00 ",
        "count 10",
        "the past cannot be changed",
    ];
    assert_has(&debug('N', commands), &wanted);
}

#[test]
fn going_back_and_forwards_over_frames_comes_to_the_same_place() {
    let text = debug(
        'T',
        "b paint\nc\ndelete\nframe 3\nr\nbeam\nback 40000\nbeam\nstep 40000\nr\nbeam\nback 99999999\n",
    );
    let views: Vec<_> = text
        .lines()
        .filter(|line| line.starts_with("d0 ") || line.starts_with("Frame "))
        .collect();
    assert_eq!(views[..2], views[3..], "{text}");
    assert_ne!(views[1], views[2]);
    assert_has(&text, &["The history goes back no further."]);
}

#[test]
fn a_crash_and_a_panic_stop_it() {
    assert_has(
        &debug('A', "c\nback\n"),
        &[
            "An address error",
            "in read_odd_word",
            "> $",
            "move.w $20001.l,d0",
        ],
    );
    let place = format!("lib.rs:{}", line_of_fault("panic!"));
    assert_has(
        &debug('Q', "c\nbt\n"),
        &[
            "panicked at",
            "no fault for Q",
            "failure 101",
            "in faults::main",
            &place,
        ],
    );
}

#[test]
fn mistakes_are_explained_and_the_session_goes_on() {
    let text = debug(
        'N',
        "b nowhere\nb nowhere.rs:3\nset d9 1\nfly\nm $ffffffff 40\nset d3 $2a\nr\n",
    );
    assert_has(
        &text,
        &[
            "unrecognized subcommand 'fly'",
            "d3 0000002a",
            "nothing is called nowhere",
            "nowhere.rs",
            "d0-d7",
        ],
    );
    let plain = Sandbox::new().qleap_with_input("--headless --debug", "b main\nstep\n");
    assert_has(&plain.stderr, &["--symbols"]);
    assert_has(&plain.succeeds(), &["in the ROM"]);
}

/// What gdb prints for these commands, and what the program logs meanwhile.
fn gdb(sandbox: &Sandbox, arguments: &str, commands: &str) -> (String, String) {
    let mut command = sandbox.command(&format!("--headless --frames 1000 --gdb 0 {arguments}"));
    let mut qleap = command
        .stderr(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let invitation = BufReader::new(qleap.stderr.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let (_, connect) = invitation.split_once("type: ").unwrap();
    assert!(connect.starts_with("target remote 127.0.0.1:"));

    let gdb = Command::new("gdb-multiarch")
        .args(["-nx", "-batch"])
        .arg(sandbox.path("a.elf"))
        .args(
            [connect]
                .into_iter()
                .chain(commands.split(';'))
                .flat_map(|command| ["-ex", command]),
        )
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[gdb.stdout, gdb.stderr].concat()).into_owned();
    let output = qleap.wait_with_output().unwrap();
    assert!(output.status.success(), "{text}");
    (text, String::from_utf8_lossy(&output.stdout).into())
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gdb-multiarch")]
fn gdb_breaks_at_a_line_of_rust_watches_and_steps_back() {
    let line = line_of_fault("log!(\"count");
    let commands = format!(
        "break faults/src/lib.rs:{line};continue;backtrace;delete;watch *(short *) &'faults::COUNT';continue;\
         delete;reverse-stepi;print *(short *) &'faults::COUNT';stepi;set var *(short *) &'faults::COUNT' = 40;\
         monitor beam;break faults::count;continue;delete;continue"
    );
    let (text, log) = gdb(&fault('N'), "--script script", &commands);
    let wanted = [
        "Breakpoint 1.1, faults::count ()",
        &format!("lib.rs:{line}"),
        "log!(\"count",
        "faults::main (ql=",
        "Old value = 1",
        "New value = 2",
        "$1 = 1",
        "Breakpoint 3, faults::count ()",
        "exited normally",
    ];
    assert_has(&text, &wanted);
    assert!(text.contains("Frame ") && !text.contains("?? ()"), "{text}");
    assert_has(&log, &["count 1", "count 41"]);
}

/// The line of the program that has variables at which all of them are alive.
const IN_FLIGHT: &str = "variables/src/lib.rs:31";

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gdb-multiarch")]
fn gdb_prints_fields_locals_arguments_and_statics_by_name() {
    let commands = format!(
        "break {IN_FLIGHT} if step == 3;continue;print self.area.x;print reach;print variables::LAPS;ptype self.area;\
         up;print lap;print ship.speed;set language rust;print ship.name;print ship.key;print ship.holds[1];delete;continue"
    );
    let (text, _) = gdb(&sandbox_with("sdk/tests/variables"), "a.mdv", &commands);
    let ship = ["= \"Heron\"", "Some(Space)", "Ore{tons: 7}"];
    assert_has(
        &text,
        &[
            "variables::Ship::fly (self=0x",
            "step=3)",
            "$1 = 13",
            "$2 = 13",
            "value = 2",
            "i16 height;",
            "$4 = 3",
            "$5 = 1.5",
        ],
    );
    assert_has(&text, &ship);
}

#[test]
fn print_shows_variables_and_a_breakpoint_may_have_a_condition() {
    let commands = format!(
        "break {IN_FLIGHT} if self.area.x > 0 && LAPS >= 2 && self.key == Some\ncontinue\nprint\nprint *self\nprint self.holds[1].tons\n\
         print self.holds[2]\nprint self.aera\nprint nothing\nbreak main if\nbreak main if 3\ndelete\nbreak {IN_FLIGHT} if absent == 1\ncontinue\n"
    );
    let outcome = sandbox_with("sdk/tests/variables")
        .qleap_with_input("--headless a.mdv --frames 1000 --debug", &commands);
    let ship = "Ship = Ship { name: \"Heron\", area: Rect { x: 13, y: 6, width: 32, height: 16 }, speed: 1.5, key: Some(Space), holds: [Empty, Ore { tons: 7 }] }";
    assert_has(
        &outcome.stdout,
        &[
            "step: i16 = 3\n",
            "reach: i16 = 13\n",
            ship,
            "self.holds[1].tons: u8 = 7",
            "cannot be judged here",
        ],
    );
    assert_has(
        &outcome.stderr,
        &[
            "[Cargo; 2] has no element 2",
            "has no field aera",
            "no variable here is called nothing",
            "a condition compares",
        ],
    );
}
