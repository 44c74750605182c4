//! Guest programs that check the SDK on the QL, and its examples.

use qleap_media::{File, Volume, charset};

use crate::guests::sandbox_with;
use crate::harness::{JS, MINERVA, Sandbox, assert_has};

#[test]
fn drawing_agrees_with_a_pixel_model_wherever_it_is_clipped() {
    let sandbox = sandbox_with("sdk/tests/drawing");
    let log = sandbox.qleap("--headless --frames 20000 a.mdv").succeeds();
    assert_eq!(log, "every case agrees\n");
}

#[allow(dead_code)]
#[path = "../../guest/hardware/src/font.rs"]
mod font;

/// Asserts that a line of the screen has just this text, with each pixel `scale` wide.
#[track_caller]
fn assert_shows(pixels: &[[u8; 3]], top: usize, scale: usize, text: &str) {
    let codes = charset::encode(text).unwrap();
    for (row, line) in pixels.chunks(512).skip(top).take(font::HEIGHT).enumerate() {
        for (x, &pixel) in line.iter().enumerate() {
            let (cell, column) = (x / scale / font::WIDTH, x / scale % font::WIDTH);
            let code = codes.get(cell).unwrap_or(&b' ');
            let is_ink = font::GLYPHS[usize::from(code - font::FIRST)][row] << column & 0x80 != 0;
            assert_eq!(pixel != [0; 3], is_ink, "cell {cell} of {text:?} at {top}");
        }
    }
}

#[test]
fn every_character_is_logged_drawn_and_measured_as_itself() {
    let sandbox = sandbox_with("sdk/tests/text");
    let script = "wait-log [84\nwait 3\nscreenshot text.png\npress SPACE\nwait 100\n";
    let outcome = sandbox.run_script("a.mdv --frames 1500 --screenshot panic.png", script);

    let codes = Vec::from_iter(0x20..0xC0);
    let lines = Vec::from_iter(codes.chunks(40).map(charset::decode));
    let mixed = "Café £5 `????.";
    let log = format!("{}\n{mixed}   é`\n[84, 84] 14\n", lines.join("\n"));
    assert_has(&outcome.stdout, &[&log, ": `Café` costs £5\n"]);
    outcome.fails(1, "failure 101");

    let pixels = sandbox.read_screenshot("text.png");
    for (number, line) in lines.iter().enumerate() {
        for (top, scale) in [(0, 1), (40, 1), (80, 2)] {
            assert_shows(&pixels, top + 10 * number, scale, line);
        }
    }
    let others = [mixed, "£©é`", "Café £5", &"é".repeat(85), "ñ!"];
    for (top, line) in (120..).step_by(10).zip(others) {
        assert_shows(&pixels, top, 1, line);
    }
    let bits = |cell: &[[u8; 3]]| cell.iter().fold(0, |bits, it| bits << 1 | it[0] & 1);
    let small = Vec::from_iter(pixels[170 * 512..][..32].chunks(8).map(bits));
    assert_eq!(small, b"\x60\x60?\x7F");

    let pixels = sandbox.read_screenshot("panic.png");
    assert_shows(&pixels, 122, 1, " `Café` costs £5");
}

/// The alignment test's program, on a cartridge with this BOOT.
fn aligned_program(boot: &str) -> Sandbox {
    let sandbox = sandbox_with("sdk/tests/alignment");
    let files = [File::data("boot", boot.into()), program_of(&sandbox)];
    sandbox.write_cartridge("a.mdv", &files);
    sandbox
}

fn program_of(sandbox: &Sandbox) -> File {
    let volume = Volume::read(&qleap_media::Cartridge::from_qlay(&sandbox.read("a.mdv")).unwrap());
    volume.unwrap().entries.pop().unwrap().file
}

fn call_twice(offset: u32) -> String {
    format!("1 a=RESPR(20000)+{offset}:LBYTES mdv1_alignment,a:CALL a:CALL a\n")
}

#[test]
fn alignments_hold_however_a_program_is_started() {
    let jobs = "1 EXEC_W mdv1_alignment:EXEC mdv1_alignment:PAUSE -1\n".to_owned();
    for boot in [jobs, call_twice(0), call_twice(2), call_twice(130)] {
        let log = aligned_program(&boot)
            .run_script("a.mdv --frames 1500", "wait-log (\nwait-log (\n")
            .succeeds();
        assert_eq!(log, "(2, 2, 2, 255)\n".repeat(2), "{boot}");
    }
}

#[test]
fn the_debugger_and_the_lint_follow_a_program_that_moves_into_alignment() {
    let sandbox = aligned_program(&call_twice(2));
    sandbox.write("script", "wait-log (\n");
    let outcome = sandbox.qleap_with_input(
        "a.mdv --headless --script script --frames 1500 --debug --lint",
        "break main\ncontinue\nmemory TABLE\ncontinue\n",
    );
    assert!(!outcome.stderr.contains("another build"), "{outcome:?}");
    let wanted = [
        "in alignment::main",
        "00  00 01 02 03",
        "(2, 2, 2, 255)",
        "No faults",
    ];
    assert_has(&outcome.succeeds(), &wanted);
}

/// Script lines that run an example from the menu, and go back there.
fn visit(key: char, meanwhile: &str) -> String {
    format!("press {key}\nwait 70\n{meanwhile}\npress ESC\nwait-log menu timeout 100\n")
}

#[test]
fn every_example_runs_and_has_no_faults() {
    let visits = ('A'..='L').map(|key| match key {
        'E' => visit(key, "hold LEFT+SPACE+F2\nwait 10\nrelease"),
        'J' => visit(key, "wait-pass timeout 100"),
        _ => visit(key, &format!("screenshot {key}.png")),
    });
    let script = format!("wait-log menu\n{}", String::from_iter(visits));
    let sandbox = sandbox_with("examples");
    let log = sandbox
        .run_script("a.mdv --frames 4000 --lint", &script)
        .succeeds();
    let sticks = "[Stick { x: -1, y: 0, fire: true }, Stick { x: 0, y: 1, fire: false }]";
    assert_has(
        &log,
        &[
            sticks,
            "56781234 and 8",
            "600 throws",
            "pictures, the busiest",
            "No faults",
        ],
    );

    let colours = |key| {
        let pixels = sandbox.read_screenshot(&format!("{key}.png"));
        std::collections::BTreeSet::from_iter(pixels).len()
    };
    // Mode 4's frames, mode 8's bars, a ball on blue, and hills under the sky.
    assert_eq!(['A', 'B', 'K', 'L'].map(colours), [3, 8, 5, 5]);
}

#[test]
fn a_panic_fails_the_run_and_shows_its_place() {
    let sandbox = sandbox_with("examples");
    let script = format!("wait-log menu\n{}press M\nwait 200\n", visit('K', ""));
    let outcome = sandbox.run_script("a.mdv --frames 2000 --screenshot end.png", &script);
    assert_has(
        &outcome.stdout,
        &["panicked at examples/src/panic.rs:", "index out of bounds"],
    );
    outcome.fails(1, "failure 101");
    let pixels = sandbox.read_screenshot("end.png");
    assert_eq!(pixels[80 * 512], [255, 0, 0]);
    assert!(pixels[108 * 512..118 * 512].contains(&[0, 255, 0]));
}

/// After both screens have been used, the ROM must still load a file that it had in its cache.
fn returns_from_both_screens(sandbox: &Sandbox, rom: &str) {
    const PLACE: u32 = 0x2_0000;
    let program = program_of(sandbox);
    let bytes: Vec<_> = (0..3000_u32).map(|at| (at % 251) as u8).collect();
    let load = format!("LBYTES mdv1_data,{PLACE}");
    let boot =
        format!("10 {load}\n20 EXEC_W mdv1_examples\n30 {load}\n40 POKE 163839,77:PAUSE -1\n");
    let files = [
        File::data("boot", boot.into()),
        program,
        File::data("data", bytes.clone()),
    ];
    sandbox.write_cartridge("b.mdv", &files);
    let script = format!(
        "wait-log menu\n{}press ESC\nwait-mem 163839 77\ndump-mem {PLACE} 3000 loaded\n",
        visit('L', "")
    );
    sandbox
        .run_script(&format!("b.mdv --frames 5000 --rom {rom}"), &script)
        .succeeds();
    assert!(sandbox.read("loaded") == bytes, "{rom}");
}

#[test]
fn double_buffering_gives_the_built_in_rom_its_memory_back() {
    returns_from_both_screens(&sandbox_with("examples"), "builtin");
}

#[test]
#[ignore = "needs third-party ROMs"]
fn double_buffering_gives_minerva_and_js_their_memory_back() {
    for rom in [MINERVA, JS] {
        let sandbox = sandbox_with("examples");
        sandbox.import(rom, "rom");
        returns_from_both_screens(&sandbox, "rom");
        returns_from_both_screens(&sandbox, "rom --ram 640");
    }
}
