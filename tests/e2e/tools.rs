//! `qleap mdv` and `qleap disasm`.

use std::fs;

use qleap_fuzz::samples;
use qleap_media::{Cartridge, File};
use serde_json::{Value, json};

use crate::harness::Sandbox;

fn listing(sandbox: &Sandbox, image: &str) -> Value {
    serde_json::from_str(
        &sandbox
            .qleap(&format!("mdv list --json {image}"))
            .succeeds(),
    )
    .unwrap()
}

#[test]
fn a_folder_becomes_a_cartridge_that_lists() {
    let sandbox = Sandbox::new();
    sandbox.write("files/boot", "10 EXEC mdv1_game\n");
    sandbox.write("files/game", b"codeXTcc\0\0\x04\0");
    sandbox.write("files/.hidden", "");
    for _ in 0..2 {
        sandbox
            .qleap("mdv create files/my_first_game.mdv files --force")
            .succeeds();
    }

    let listing = listing(&sandbox, "files/my_first_game.mdv");
    assert_eq!(listing["name"], "my_first_g");
    let files = json!([
        {"name": "boot", "size": 18, "type": 0, "dataspace": 0, "damage": []},
        {"name": "game", "size": 4, "type": 1, "dataspace": 1024, "damage": []},
    ]);
    assert_eq!(listing["files"], files);
    assert_eq!(
        sandbox.qleap("mdv list files/my_first_game.mdv").succeeds(),
        "my_first_g: 216 of 220 sectors free\nboot      18\ngame       4  executable, data space 1024\n"
    );
}

#[test]
fn extract_and_create_keep_every_name_type_and_byte() {
    let sandbox = Sandbox::new();
    let files = [
        File::data("../../outside", vec![1; 700]),
        File::data("/Könane␛[2J", vec![]),
        File::executable("job", vec![2; 9000], 300),
        File {
            file_type: 2,
            ..File::data("object", vec![3])
        },
    ];
    sandbox.write_cartridge("a.mdv", &files);
    sandbox.qleap("mdv extract a.mdv deep/out").succeeds();
    assert_eq!(fs::read_dir(sandbox.path("deep/out")).unwrap().count(), 4);
    sandbox
        .qleap("mdv create b.mdv --name test deep/out")
        .succeeds();
    assert!(sandbox.read("a.mdv") == sandbox.read("b.mdv"));
}

#[test]
fn extract_saves_a_damaged_file_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write_cartridge("a.mdv", &[File::data("note", b"fragile".to_vec())]);
    let mut image = sandbox.read("a.mdv");
    let place = image
        .windows(7)
        .position(|bytes| bytes == b"fragile")
        .unwrap();
    image[place] = b'F';
    sandbox.write("a.mdv", image);
    sandbox
        .qleap("mdv extract a.mdv out")
        .fails(1, "note is damaged: sector");
    assert_eq!(sandbox.read("out/note"), b"Fragile");
}

#[test]
fn a_blank_cartridge_is_not_formatted() {
    let sandbox = Sandbox::new();
    sandbox.qleap("mdv create a.mdv --blank").succeeds();
    assert_eq!(
        sandbox.qleap("mdv list a.mdv").succeeds(),
        "not formatted\n"
    );
    assert_eq!(listing(&sandbox, "a.mdv")["files"], json!([]));
}

#[test]
fn a_refused_create_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("big", vec![0; 130_000]);
    sandbox.write("boot", "10 STOP\n");
    sandbox
        .qleap("mdv create a.mdv big")
        .fails(2, "by 2 sectors (1024 bytes)");
    assert!(!sandbox.path("a.mdv").exists());
    sandbox
        .qleap("mdv create boot")
        .fails(2, "boot exists and is not a microdrive image");
    assert_eq!(sandbox.read("boot"), b"10 STOP\n");
}

#[test]
fn a_boot_file_that_a_ql_would_misread_is_pointed_out() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("10 CLS\r\n", "CR LF"),
        ("\u{FEFF}10 CLS\n", "byte order mark"),
        ("10 CLS", "no line feed"),
    ] {
        sandbox.write("BOOT", text);
        let outcome = sandbox.qleap("mdv create a.mdv BOOT --force");
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
        outcome.succeeds();
    }
}

#[test]
fn create_warns_of_what_a_real_tape_may_not_hold() {
    let sandbox = Sandbox::new();
    for (sectors, warns) in [(210, false), (211, true)] {
        sandbox.write("big", vec![0; (sectors - 2) * 512 - 64]);
        let outcome = sandbox.qleap("mdv create a.mdv big --force");
        assert_eq!(outcome.stderr.contains("a real tape"), warns);
        outcome.succeeds();
    }
}

#[test]
fn add_and_remove_change_all_or_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_cartridge(
        "a.mdv",
        &[File::data("one", vec![1]), File::data("two", vec![2])],
    );
    sandbox.write("ONE", b"codeXTcc\0\0\x04\0");
    sandbox.write("big", vec![0; 130_000]);
    let before = sandbox.read("a.mdv");
    sandbox
        .qleap("mdv add a.mdv ONE big")
        .fails(2, "do not fit on a cartridge by 4 sectors");
    sandbox
        .qleap("mdv remove a.mdv one three")
        .fails(2, "no file named \"three\"");
    assert!(sandbox.read("a.mdv") == before);

    sandbox.qleap("mdv add a.mdv ONE").succeeds();
    sandbox.qleap("mdv remove a.mdv Two").succeeds();
    assert_eq!(
        sandbox.qleap("mdv list a.mdv").succeeds(),
        "test: 217 of 220 sectors free\nONE       4  executable, data space 1024\n"
    );
}

#[test]
fn only_convert_makes_qlay_of_other_formats() {
    let sandbox = Sandbox::new();
    let cartridge = Cartridge::from_files("a", &[File::data("f", vec![1; 900])]).unwrap();
    sandbox.write("dump", samples::mdump(&cartridge));
    sandbox
        .qleap("mdv remove dump f")
        .fails(2, "qleap mdv convert");
    sandbox
        .qleap("mdv convert dump dump")
        .fails(2, "dump exists already");
    sandbox.qleap("mdv convert dump a.mdv").succeeds();
    assert!(sandbox.read("a.mdv") == cartridge.to_qlay());
}

#[test]
fn check_names_sectors_and_files_and_repair_writes_a_sound_copy() {
    let sandbox = Sandbox::new();
    let files = [
        File::data("torn", vec![1; 900]),
        File::data("stale", vec![2]),
    ];
    let mut sectors = Cartridge::from_files("a", &files)
        .unwrap()
        .sectors()
        .to_vec();
    sectors.retain(|sector| sector.block_header[..2] != [1, 1]);
    for sector in sectors.iter_mut().filter(|it| it.block_header[0] == 2) {
        sector.data[512] ^= 1;
    }
    let damaged = Cartridge::from_sectors(sectors).to_qlay();
    sandbox.write("a.mdv", &damaged);
    let outcome = sandbox.qleap("mdv check a.mdv");
    assert_eq!(
        outcome.stdout,
        "sector 190 is missing, in the file torn\nsector 177 has a bad checksum, in the file stale\n"
    );
    outcome.fails(1, "qleap mdv repair a.mdv");

    sandbox
        .qleap("mdv repair a.mdv a.mdv")
        .fails(2, "exists already");
    sandbox.qleap("mdv repair a.mdv b.mdv").succeeds();
    assert_eq!(
        sandbox.qleap("mdv check b.mdv").succeeds(),
        "every file is sound\n"
    );
    assert!(sandbox.read("a.mdv") == damaged);
}

#[test]
fn extract_goes_on_past_a_file_it_cannot_save_and_keeps_a_zip_inside_its_folder() {
    let sandbox = Sandbox::new();
    let names = ["../../up", "/root", "taken", "z"];
    sandbox.write(
        "a.zip",
        samples::zip(&names.map(|name| File::data(name, vec![1]))),
    );
    sandbox.write("out/taken/file", "");
    sandbox
        .qleap("mdv extract a.zip out")
        .fails(2, "saved only 3 of 4 files");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 4);
}

#[test]
fn disasm_shows_addresses_words_and_instructions() {
    let sandbox = Sandbox::new();
    sandbox.write("code", [0x30, 0x3C, 0x12, 0x34, 0x4E, 0x75, 0xFF]);
    let listing = sandbox.qleap("disasm code --address $30000").succeeds();
    let lines: Vec<Vec<&str>> = listing
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(lines[0], ["030000", "303c", "1234", "move.w", "#$1234,d0"]);
    assert_eq!(lines[1], ["030004", "4e75", "rts"]);
    assert_eq!(lines[2], ["030006", "ff", "dc.b", "$ff"]);
}
