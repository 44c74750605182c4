//! The window, and what the QL writes in it.

use qleap_media::File;

use crate::desktop::Desktop;
use crate::harness::{MINERVA, Sandbox, assert_has};
use crate::programs::*;
use crate::running::{Running, eventually};
use crate::saving::with_tape;

pub fn log(line: &str) -> Vec<u16> {
    write_bytes(0xBF00, format!("{line}\n").as_bytes())
}

/// Logs "waiting" every few frames until a key changes the tape, and then "changed".
fn changer() -> Sandbox {
    let key_is_down = &AWAIT_KEY[..5];
    let change = [change_tape(), log("changed"), STAY.into()].concat();
    let skip_change = [0x6700, 2 * change.len() as u16 + 2];
    let turn = [
        &log("waiting"),
        &delay(0xFFFF),
        key_is_down,
        &skip_change,
        &change,
    ];
    with_tape(&[&forever(&turn.concat())])
}

fn change(desktop: &Desktop, qleap: &mut Running) {
    desktop.xdotool("keydown space");
    qleap.await_line("changed");
    desktop.xdotool("keyup space");
}

#[test]
fn a_rewind_past_a_write_brings_the_image_back_and_keeps_what_it_undid() {
    let (desktop, sandbox) = (Desktop::new(), changer());
    let before = sandbox.read("a.mdv");
    let mut qleap = desktop.open(&sandbox, "--rom rom a.mdv");
    (0..3).for_each(|_| qleap.await_line("waiting"));
    change(&desktop, &mut qleap);
    eventually(|| sandbox.read("a.mdv") != before);
    let changed = sandbox.read("a.mdv");
    // Each press goes back some way, and the log starts again once that is before the change.
    std::thread::scope(|scope| {
        let heard = scope.spawn(|| qleap.await_line("waiting"));
        let presses = (0..60).take_while(|_| !heard.is_finished());
        presses.for_each(|_| drop(desktop.xdotool("keydown F7 sleep 1 keyup F7 sleep 0.4")));
        assert!(heard.is_finished());
    });
    assert!(qleap.end_by("TERM").success());
    assert!(sandbox.read("a.mdv") == before && sandbox.read("a.1.mdv") == changed);
    assert_has(&qleap.said(), &["rewound", "a.1.mdv"]);
}

#[test]
fn a_loaded_state_leaves_both_versions_on_disk() {
    let (desktop, sandbox) = (Desktop::new(), changer());
    let before = sandbox.read("a.mdv");
    let mut qleap = desktop.open(&sandbox, "--rom rom a.mdv");
    qleap.await_line("waiting");
    desktop.xdotool("key F12 s");
    eventually(|| qleap.said().contains("a-1.qlstate"));
    change(&desktop, &mut qleap);
    desktop.xdotool("key F12 l Return");
    eventually(|| qleap.said().contains("resumed"));
    assert!(qleap.end_by("TERM").success());
    assert!(sandbox.read("a.mdv") != before && sandbox.read("a.1.mdv") == before);
    assert_has(&qleap.said(), &["a state was loaded", "a.1.mdv"]);
}

#[test]
fn a_guest_that_never_stops_writing_is_saved_as_it_goes() {
    let turn = [erase(), delay(0xFFFF), log("written")].concat();
    let (desktop, sandbox) = (
        Desktop::new(),
        with_tape(&[&start_drive_1(), &forever(&turn)]),
    );
    let before = sandbox.read("a.mdv");
    let mut qleap = desktop.open(&sandbox, "--rom rom a.mdv");
    // A turn is nine frames, so these are less than 3 s of the QL's time.
    (0..16).for_each(|_| qleap.await_line("written"));
    qleap.end_by("KILL");
    assert!(sandbox.read("a.mdv") != before);
}

#[test]
fn however_the_window_ends_the_writes_are_saved_and_the_outputs_finished() {
    for end in ["windowkill", "windowclose", "QUIT", "HUP", "INT"] {
        let (desktop, sandbox) = (Desktop::new(), changer());
        let before = sandbox.read("a.mdv");
        let outputs = "--wav a.wav --animation a.gif --screenshot a.png --save-state s";
        let mut qleap = desktop.open(&sandbox, &format!("--rom rom a.mdv {outputs}"));
        change(&desktop, &mut qleap);
        match end.starts_with("window") {
            true => drop(desktop.xdotool(&format!("search --name qleap {end}"))),
            false => qleap.signal(end),
        }
        qleap.wait();
        assert!(sandbox.read("a.mdv") != before, "{end}");
        crate::overwriting::assert_outputs_whole(&sandbox);
    }
}

#[test]
fn printing_goes_to_a_dated_file_as_text() {
    let page = [print(b"\0\x1B@\x1BEK\x84nane \x605\r\n"), log("printed")].concat();
    let (desktop, sandbox) = (Desktop::new(), with_tape(&[&page, STAY]));
    let mut qleap = desktop.open(&sandbox, "--rom rom");
    qleap.await_line("printed");
    assert!(qleap.end_by("TERM").success());
    let [name] = &sandbox.list("home/printouts")[..] else {
        panic!("{}", qleap.said())
    };
    assert!(name.contains("ser1_2") && qleap.said().contains(name));
    assert_eq!(sandbox.read(name), "Könane £5\n".as_bytes());
}

#[test]
fn writes_to_a_scripts_media_are_kept_aside_and_an_unfinished_script_is_no_pass() {
    let (desktop, sandbox) = (
        Desktop::new(),
        with_tape(&[&change_tape(), &log("changed"), STAY]),
    );
    let before = sandbox.read("a.mdv");
    sandbox.write("script", "setup a.mdv --rom rom\nwait-pass");
    let mut qleap = desktop.open(&sandbox, "--script script");
    qleap.await_line("changed");
    assert_eq!(qleap.end_by("TERM").code(), Some(1));
    assert!(sandbox.read("a.mdv") == before && sandbox.list("home/changed").len() == 1);
}

#[test]
#[ignore = "needs Minerva"]
fn every_file_that_superbasic_closes_reaches_the_image_while_it_goes_on_writing() {
    let boot = "10 FOR i=1 TO 150\n20 OPEN_NEW #3,'mdv1_f'&i:PRINT #3,i:CLOSE #3\n\
                30 IF i=20:POKE 48896,33:POKE 48896,10\n40 PAUSE 40\n50 END FOR i\n";
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    sandbox.import(MINERVA, "rom");
    sandbox.write_cartridge("a.mdv", &[File::data("boot", boot.into())]);
    let mut qleap = desktop.open(&sandbox, "--rom rom a.mdv");
    qleap.await_line("!");
    eventually(|| sandbox.files_on("a.mdv").contains(&"f20".into()));
    qleap.end_by("KILL");
    assert!(sandbox.files_on("a.mdv").len() < 151);
    sandbox.qleap("mdv check a.mdv").succeeds();
}

#[test]
fn a_save_lands_in_the_folder_and_a_rewind_undoes_it_but_not_the_hosts_edit() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let boot = "1 REPeat r:POKE 48896,10:IF INKEY$(10)=' ':EXIT r\n2 SAVE mdv1_saved\n3 REPeat r:IF FTEST(mdv1_edit)=0:POKE 48896,33:POKE 48896,10:STOP\n";
    sandbox.write("f/boot", boot);
    let mut qleap = desktop.open(&sandbox, "f");
    (0..3).for_each(|_| qleap.await_line(""));
    desktop.xdotool("key space");
    eventually(|| sandbox.path("f/saved").exists());
    assert_eq!(sandbox.read("f/saved"), boot.as_bytes());
    sandbox.write("f/edit", "the host's");
    qleap.await_line("!");
    let presses = (0..20).take_while(|_| sandbox.path("f/saved").exists());
    presses.for_each(|_| drop(desktop.xdotool("keydown F7 sleep 2 keyup F7 sleep 1.2")));
    assert!(qleap.end_by("TERM").success());
    assert_eq!(
        (crate::folders::kept(&sandbox), sandbox.read("f/edit")),
        (vec![boot.into()], b"the host's".into())
    );
}

#[test]
fn the_hosts_pointer_moves_the_mouse_and_presses_its_buttons() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let log = |code: u8| format!("POKE 48896,{code}:POKE 48896,10");
    let lines = format!(
        "1 b=PEEK(114588):{}\n2 IF (PEEK(114620)&&20)<>20:b=PEEK(114622):GO TO 2\n3 {}\n4 IF PEEK(114588)&&32:GO TO 4\n5 {}\n",
        log(b'a'),
        log(b'b'),
        log(b'c')
    );
    sandbox.write("a.bas", lines);
    let mut qleap = desktop.open(&sandbox, "a.bas");
    desktop.xdotool("search --name qleap mousemove --window %1 50 50");
    qleap.await_line("a");
    desktop.xdotool("mousemove_relative 300 0");
    qleap.await_line("b");
    desktop.xdotool("mousedown 1");
    qleap.await_line("c");
    qleap.end_by("TERM");
}

#[test]
fn watch_restarts_with_whatever_a_build_has_made() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let make = |letter: u8| {
        sandbox.write_cartridge(
            "a.mdv",
            &[File::data(
                "boot",
                format!("1 SAVE mdv1_x:POKE 48896,{letter}:POKE 48896,10\n").into(),
            )],
        )
    };
    make(b'A');
    let mut qleap = desktop.open(&sandbox, "a.mdv --watch");
    qleap.await_line("A");
    sandbox.write("a.mdv", "half made");
    eventually(|| qleap.said().contains("not a QLAY"));
    make(b'B');
    qleap.await_line("B");
    qleap.end_by("TERM");
    assert_eq!(sandbox.files_on("a.mdv"), ["boot"]);
}

#[test]
fn konane_keeps_its_unlock_for_the_next_window() {
    let (desktop, sandbox) = (Desktop::new(), Sandbox::new());
    let (kept, shot) = (
        "home/saves/konane-builtin_konane.mdv",
        "--frames 450 --save-state",
    );
    // The cartridge of an earlier release, on which it was unlocked.
    sandbox.write_cartridge(
        kept,
        &[
            File::data("konane", vec![1]),
            File::data("pele", Vec::new()),
        ],
    );
    desktop
        .open(&sandbox, &format!("{shot} window.qlstate"))
        .wait();
    sandbox
        .qleap(&format!("--headless {shot} headless.qlstate"))
        .succeeds();
    for (state, level) in [("window", 6), ("headless", 2)] {
        let keys = ["SPACE", "6", "SPACE", "ESC"]
            .map(|it| format!("press {it}\nwait 100\n"))
            .concat();
        assert_has(
            &sandbox
                .run_script(&format!("{state}.qlstate"), &keys)
                .succeeds(),
            &[&format!("level {level},")],
        );
    }
}
