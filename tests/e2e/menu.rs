//! The window's menu, by its real keys and mouse.

use qleap_media::File;

use crate::desktop::{Desktop, SETTINGS};
use crate::harness::{Sandbox, assert_has};
use crate::programs::{self, STAY};
use crate::running::eventually;
use crate::window::log;

/// A procedure that writes a line to the debug port.
const SAY: &str = "\n900 DEFine PROCedure say(a$):LOCal i,t$:t$=a$&CHR$(10)\n\
                   910 FOR i=1 TO LEN(t$):POKE 48896,CODE(t$(i))\n920 END DEFine\n";
/// Whether the QL has more than 128K.
const IS_EXPANDED: &str = "PEEK_L(163872)>262144";

fn with_listings(listings: &[(&str, &str)]) -> (Desktop, Sandbox) {
    let sandbox = Sandbox::new();
    for (name, lines) in listings {
        sandbox.write(name, format!("{lines}{SAY}"));
    }
    (Desktop::new(), sandbox)
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn a_file_is_opened_the_rom_changed_and_a_state_loaded_and_the_next_window_remembers() {
    let (desktop, sandbox) =
        with_listings(&[("games/tick.bas", "10 REPeat r:say 'tick':PAUSE 10")]);
    sandbox.write(
        "games/other.rom",
        programs::rom(&[&log("other ROM")[..], STAY].concat()),
    );
    let mut qleap = desktop.open(&sandbox, "");
    desktop.xdotool("key F12 o g Return t Return");
    qleap.await_line("tick");
    desktop.xdotool("search --sync --name ^tick.bas");
    desktop.xdotool("key F12 s");
    desktop.xdotool("key F12 a o f Return o Return Return");
    qleap.await_line("other ROM");
    desktop.xdotool("key F12 l Return");
    qleap.await_line("tick");
    desktop.xdotool("key F12 q Return");
    assert!(qleap.wait().success());
    assert_has(&qleap.said(), &["saved", "resumed", "tick-1.qlstate"]);
    assert_has(&text(&sandbox, SETTINGS), &["rom = \"other\""]);

    let mut qleap = desktop.open(&sandbox, "");
    qleap.await_line("other ROM");
    desktop.xdotool("key F12 a o Return Return F12 e Return");
    qleap.await_line("tick");
}

#[test]
fn the_mouse_alone_opens_a_file_however_quick_its_clicks() {
    let (desktop, sandbox) =
        with_listings(&[("a.bas", "10 say 'first'"), ("b.bas", "10 say 'second'")]);
    let mut qleap = desktop.open(&sandbox, "a.bas");
    qleap.await_line("first");
    // The status line, the first item, and the row after this folder, ../, home/ and a.bas.
    for y in [357, 44, 98] {
        desktop.xdotool(&format!(
            "search --name qleap mousemove --window %1 60 {y} click 1"
        ));
    }
    qleap.await_line("second");
}

#[test]
fn what_the_ql_wrote_is_saved_before_another_file_runs_and_new_media_outlast_a_new_machine() {
    let second = format!("10 IF {IS_EXPANDED}:say 'has '&FTEST(mdv2_saved):ELSE say 'small'");
    let (desktop, sandbox) = with_listings(&[("second.bas", &second)]);
    let boot = format!("10 SAVE mdv1_saved:say 'written'{SAY}");
    sandbox.write_cartridge("a.mdv", &[File::data("boot", boot.into())]);
    let mut qleap = desktop.open(&sandbox, "a.mdv");
    qleap.await_line("written");
    desktop.xdotool("key F12 o s Return");
    qleap.await_line("small");
    assert_eq!(sandbox.files_on("a.mdv"), ["boot", "saved"]);
    desktop.xdotool("key F12 2 a Return F12 a a 6 Return Return");
    qleap.await_line("has 0");
    desktop.xdotool("key F12 d 2 x");
    eventually(|| qleap.said().contains("mdv2 is empty"));
    assert_has(&text(&sandbox, SETTINGS), &["ram = 640"]);
}

#[test]
fn a_crash_is_told_once_with_a_remedy_that_is_not_remembered() {
    let crash = format!("10 IF {IS_EXPANDED}:say 'fine':STOP\n20 a=RESPR(2):POKE_W a,19196:CALL a");
    let (desktop, sandbox) = with_listings(&[("a.bas", &crash)]);
    let mut qleap = desktop.open(&sandbox, "a.bas");
    eventually(|| qleap.said().contains("crashed"));
    desktop.xdotool("sleep 1 key Down Down Return");
    qleap.await_line("fine");
    let said = qleap.said();
    assert!(
        said.matches("crashed").count() == 1 && !said.contains("At line"),
        "{said}"
    );
    assert!(!text(&sandbox, SETTINGS).contains("ram"));
}

#[test]
fn a_file_that_cannot_be_opened_gets_a_window_and_is_bad_input_unless_the_user_goes_on() {
    let (desktop, sandbox) = with_listings(&[("good.bas", "10 say 'good'")]);
    sandbox.write("bad.mdv", [7; 999]);
    let mut qleap = desktop.open(&sandbox, "bad.mdv");
    desktop.xdotool("key F12 q Return");
    assert_eq!(qleap.wait().code(), Some(2));
    assert_eq!(qleap.said().matches("bad.mdv: not a QLAY").count(), 1);

    for (arguments, remedy) in [
        ("missing.mdv", "End Return g Return"),
        ("good.bas --ram 896", "Down Return"),
    ] {
        let mut qleap = desktop.open(&sandbox, arguments);
        desktop.xdotool(&format!("key {remedy}"));
        qleap.await_line("good");
        assert!(qleap.end_by("TERM").success());
    }
    for batch in ["--frames 9", "--screenshot a.png"] {
        let status = desktop.start(&sandbox, &format!("bad.mdv {batch}")).wait();
        assert_eq!(status.code(), Some(2));
    }
    sandbox.qleap("bad.mdv").fails(2, "not a QLAY");
}

#[test]
fn the_screens_text_is_copied_and_the_keypad_has_arrows() {
    let listing =
        "10 PRINT 'Könane 1984':PAUSE 2:say 'shown':INPUT #0,a$:say a$\n20 say CODE(INKEY$(-1))";
    let (desktop, sandbox) = with_listings(&[("a.bas", listing)]);
    let mut qleap = desktop.open(&sandbox, "a.bas");
    qleap.await_line("shown");
    desktop.xdotool("key F12 c F11");
    assert_eq!(qleap.line_with("1984"), "Könane 1984");
    desktop.xdotool("sleep 1 key KP_Left");
    assert_eq!(qleap.line_with(""), "192");
}

#[test]
fn the_looks_are_remembered_beside_what_the_user_wrote_in_the_settings() {
    let (desktop, sandbox) = with_listings(&[]);
    sandbox.write(
        SETTINGS,
        "\u{FEFF}# Mine\r\nwidth = 512\r\nspeed = 50 # slow\r\nmute = true\r\n",
    );
    let has_size = |size| {
        desktop
            .xdotool("search --name qleap getwindowgeometry")
            .contains(size)
    };
    let mut qleap = desktop.open(&sandbox, "");
    desktop.xdotool("key F12 t F12 p 2 0 Return F12 f");
    eventually(|| has_size("600x450"));
    qleap.end_by("TERM");
    assert_eq!(
        text(&sandbox, SETTINGS),
        "# Mine\nwidth = 512\nspeed = 200 # slow\nmute = true\nsoft-picture = true\nfull-screen = true\n"
    );
    let _qleap = desktop.open(&sandbox, "");
    eventually(|| has_size("600x450"));
    desktop.xdotool("key F12 f");
    eventually(|| has_size("512x365"));
}

#[test]
fn another_programs_state_leaves_nothing_beside_this_ones_image() {
    let (desktop, sandbox) = with_listings(&[("tick.bas", "10 REPeat r:say 'tick':PAUSE 10")]);
    sandbox.write("home/states/.keep", "");
    let save = "tick.bas --headless --frames 300 --save-state home/states/tick-1.qlstate";
    sandbox.qleap(save).succeeds();
    sandbox.write_cartridge("mine/a.mdv", &[]);
    let mut qleap = desktop.open(&sandbox, "mine/a.mdv");
    desktop.xdotool("key F12 l Return");
    qleap.await_line("tick");
    qleap.end_by("TERM");
    assert_eq!(sandbox.list("mine"), ["mine/a.mdv"]);
}
