//! What every full ROM does. Minerva, JS and commercial cartridges come from the folder in `QLEAP_EXTERNAL`.

use qleap_media::{Cartridge, File, Volume, charset};

use crate::harness::{BUILTIN, JS, MINERVA, Sandbox};

/// Free memory on either ROM, where BASIC leaves its results. The first byte says that it is done.
const DONE: u32 = 200_000;

/// Script lines that wait for BASIC to say that it is done, and save `length` bytes of results.
fn results(length: usize) -> String {
    format!(
        "wait-mem {DONE} 77\ndump-mem {} {length} results\n",
        DONE + 2
    )
}

fn superbasic_runs_a_typed_line(rom: &str) {
    for options in ["--boot-key f1", "--boot-key f2 --ram 640", "empty.mdv"] {
        let sandbox = Sandbox::with_system(rom);
        sandbox.write_cartridge("empty.mdv", &[]);
        let script = format!(
            "type \"POKE_W {DONE}+2,6*7:POKE {DONE},77\\n\"\n{}",
            results(2)
        );
        sandbox
            .run_script(&format!("--rom rom --frames 1500 {options}"), &script)
            .succeeds();
        assert_eq!(sandbox.read("results"), [0, 42], "{rom} {options}");
    }
}

fn every_character_arrives_though_typed_ahead_of_a_busy_program(rom: &str) {
    let codes: Vec<u8> = (0x20..0xC0).collect();
    let text = charset::decode(&codes)
        .replace('\\', "\\\\")
        .replace('"', "\\\"");
    let boot = format!(
        "10 a$=INKEY$(#0):t=DATE:REPeat busy:IF DATE>t+30:EXIT busy\n\
         20 FOR i=2 TO 161:POKE {DONE}+i,CODE(INKEY$(#0,-1))\n\
         30 POKE {DONE},77\n"
    );
    let sandbox = Sandbox::with_system(rom);
    sandbox.write_cartridge("a.mdv", &[File::data("boot", boot.clone().into())]);
    let script = format!("type \"{text}\"\n{}", results(160));
    sandbox
        .run_script("--rom rom a.mdv --frames 4000", &script)
        .succeeds();
    assert_eq!(sandbox.read("results"), codes, "{rom}");
}

fn what_mdv_create_wrote_boots_and_loads_in_few_laps(rom: &str) {
    let data: Vec<u8> = (0..30_000_u32).map(|index| (index % 251) as u8).collect();
    // move.b #77,DONE; then MT.FRJOB.
    let job = b"\x13\xFC\x00\x4D\x00\x03\x0D\x40\x72\xFF\x76\x00\x70\x05\x4E\x41XTcc\0\0\x01\0";
    let script = format!("wait-mem {DONE} 77\ndump-mem 131072 30000 results");
    let sandbox = Sandbox::with_system(rom);
    sandbox.write(
        "files/boot",
        "10 LBYTES mdv1_data,131072\n20 EXEC_W mdv1_job\n",
    );
    sandbox.write("files/data", &data);
    sandbox.write("files/job", job);
    sandbox.qleap("mdv create a.mdv files").succeeds();
    // The prompt comes at about frame 200, and a lap is 375 frames.
    sandbox
        .run_script("--rom rom a.mdv --frames 900", &script)
        .succeeds();
    assert!(sandbox.read("results") == data, "{rom}");
}

fn a_blank_cartridge_formats_saves_and_loads(rom: &str) {
    let program = format!("10 POKE {DONE},77\n");
    let sandbox = Sandbox::with_system(rom);
    sandbox.qleap("mdv create blank.mdv --blank").succeeds();
    let script = format!(
        "type {program:?}\n\
             type \"FORMAT mdv1_fresh:SAVE mdv1_prog:POKE {DONE},1\\n\"\n\
             wait-mem {DONE} 1\nwait 1500\nsave-cartridge 1 saved.mdv"
    );
    sandbox
        .run_script("--rom rom blank.mdv --frames 7000", &script)
        .succeeds();
    assert!(
        sandbox.read("blank.mdv") == Cartridge::default().to_qlay(),
        "a headless run changed its input"
    );

    let volume = Volume::read(&Cartridge::from_qlay(&sandbox.read("saved.mdv")).unwrap()).unwrap();
    assert_eq!(
        (&volume.name[..], &volume.damage[..]),
        ("fresh", &[][..]),
        "{rom}"
    );
    assert_eq!(
        volume.entries[0].file,
        File::data("prog", program.clone().into()),
        "{rom}"
    );

    // After a restart nothing is left in the ROM's cache, so the program must come from the tape.
    let script = format!("type \"LOAD mdv1_prog\\nRUN\\n\"\nwait-mem {DONE} 77");
    sandbox
        .run_script("--rom rom saved.mdv --frames 3000", &script)
        .succeeds();
}

#[test]
#[ignore = "needs Minerva and Psion Quill"]
fn quill_takes_a_document_and_saves_it() {
    check_quill(BUILTIN);
    check_quill(MINERVA);
}

fn check_quill(rom: &str) {
    let sandbox = Sandbox::with_system(rom);
    sandbox.import("Psion QUILL v2.35 (Sinclair).mdv", "quill.mdv");
    sandbox.write_cartridge("work.mdv", &[]);
    let script = "wait 1500\ntype \"Dear Sir Clive\"\npress F3\ntype \"sletter\\n\"\nwait 3000\nsave-cartridge 2 saved.mdv";
    sandbox
        .run_script("--rom rom quill.mdv work.mdv --frames 6000", script)
        .succeeds();
    sandbox.qleap("mdv extract saved.mdv out").succeeds();
    assert!(charset::decode(&sandbox.read("out/letter_doc")).contains("Dear Sir Clive"));
}

#[test]
#[ignore = "needs Minerva and the Games Cartridge"]
fn the_games_cartridge_shows_its_menu_and_starts_pirate() {
    let sandbox = Sandbox::with_system(MINERVA);
    sandbox.import("GamesCart.mdv", "games.mdv");
    let script = "wait 1000\nscreenshot menu.png\npress SPACE\nwait 3000\nscreenshot beach.png";
    sandbox
        .run_script("--rom rom games.mdv --frames 5000", script)
        .succeeds();
    let column = |name| {
        let pixels = sandbox.read_screenshot(name);
        [10, 80, 240].map(|y| pixels[512 * y + 10])
    };
    assert_eq!(column("menu.png"), [[0, 255, 0]; 3]);
    assert_eq!(
        column("beach.png"),
        [[0, 255, 255], [0, 0, 255], [255, 255, 0]],
        "sky, sea and sand"
    );
}

fn a_listing_typed_at_full_speed_comes_back_whole_from_the_serial_ports(rom: &str) {
    let listing: String = (1..=40)
        .map(|line| {
            format!("{line} REMark aaa AAbB  {line}{line} the quick brown fox: (x+Y)*[z]\n")
        })
        .collect();
    let text = listing.clone() + "SAVE ser1\nOPEN #3,ser2:PRINT #3,6*7:CLOSE #3\n";
    let script = format!("type \"{}\"\nwait 1000", text.replace('\n', "\\n"));
    // JS writes a zero to the transmitter as it starts.
    let first = if rom == JS { "\0" } else { "" };
    let sandbox = Sandbox::with_system(rom);
    let options = "--rom rom --boot-key f1 --frames 6000 --ser1 - --ser2 two";
    assert_eq!(
        sandbox.run_script(options, &script).succeeds(),
        format!("{first}{listing}"),
        "{rom}"
    );
    assert_eq!(sandbox.read("two"), b"42\n", "{rom}");
}

on_every_rom!(
    superbasic_runs_a_typed_line,
    every_character_arrives_though_typed_ahead_of_a_busy_program,
    what_mdv_create_wrote_boots_and_loads_in_few_laps,
    a_blank_cartridge_formats_saves_and_loads,
    a_listing_typed_at_full_speed_comes_back_whole_from_the_serial_ports
);
