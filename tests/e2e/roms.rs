//! The ROM store, extension ROMs, `qleap basic` and the settings file.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::harness::{Outcome, Sandbox};
use crate::programs::{self, STAY};

const EXTENSION: &[u8] = b"\x4A\xFB\0\x01\0\0\0\0\0\x09Demo ROM\n";

/// A ROM of ours that ends as Sinclair's do.
fn with_version(version: &[u8; 2]) -> Vec<u8> {
    let mut rom = programs::rom(STAY);
    rom.resize(0xC000 - 10, 0);
    [&rom, &b"1.10\0\x02"[..], version, b"  "].concat()
}

fn memory(sandbox: &Sandbox, options: &str, address: u32) -> Vec<u8> {
    let script = format!("dump-mem {address} 4 memory\n");
    sandbox.run_script(options, &script).succeeds();
    sandbox.read("memory")
}

/// Runs `rom get` against a server on the loopback interface that answers once.
fn download(sandbox: &Sandbox, status: &'static str, body: Vec<u8>) -> Outcome {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/rom", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream)
            .lines()
            .find(|line| line.as_ref().unwrap().is_empty());
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        let _ = stream.write_all(&[head.as_bytes(), &body].concat());
    });
    sandbox.qleap(&format!("rom get minerva --url {url}"))
}

#[test]
fn roms_are_recognised_kept_once_and_used_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a", with_version(b"XY"));
    sandbox.write("b", [with_version(b"XY"), vec![0; 0x4000]].concat());
    sandbox.write("c", EXTENSION);
    sandbox.write("My_Own.BIN", programs::rom(STAY));
    sandbox.qleap("rom add a a b c My_Own.BIN").succeeds();
    let list = sandbox.qleap("rom list").succeeds();
    let names: Vec<_> = list.lines().filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(names, ["builtin", "demo", "my-own", "xy", "xy-2"]);
    assert!(list.contains("Sinclair XY (QDOS 1.10)") && list.contains("extension: Demo ROM"));
    assert_eq!(memory(&sandbox, "--rom XY", 0xBFFC), b"XY  ");

    sandbox.write("notes", "this is not a ROM");
    sandbox.qleap("rom add notes").fails(2, "not a QL ROM");
    (sandbox.qleap("--headless --frames 1 --rom js")).fails(2, "qleap rom list");
}

#[test]
fn an_extension_goes_in_the_slot_after_a_rom_of_any_length() {
    let sandbox = Sandbox::new();
    sandbox.write("extension", EXTENSION);
    let short = programs::write_bytes(0x2_0000, &[1]);
    let short = [&[3, 0, 0, 8], &short[..], STAY].concat();
    let short: Vec<u8> = short.iter().flat_map(|word| word.to_be_bytes()).collect();
    let padded = [with_version(b"XY"), vec![0xFF; 0x4000]].concat();
    for rom in [short, with_version(b"XY"), padded] {
        sandbox.write("rom", rom);
        let slot = memory(&sandbox, "--rom rom --extension-rom extension", 0xC000);
        assert_eq!(slot, EXTENSION[..4]);
    }
    sandbox.write("full", [&with_version(b"XY"), EXTENSION].concat());
    for (options, cause) in [
        ("--rom full --extension-rom extension", "no room"),
        ("--rom rom --extension-rom rom", "not an extension"),
        ("--rom extension", "--extension-rom"),
        ("--ram 896", "use --ram 640"),
    ] {
        (sandbox.qleap(&format!("--headless --frames 1 {options}"))).fails(2, cause);
    }
}

#[test]
fn what_is_saved_in_basic_is_there_the_next_time() {
    let sandbox = Sandbox::new();
    for script in [
        "type \"10 POKE 131072,77\\nSAVE mdv1_p:POKE 131072,1\\n\"\nwait-mem 131072 1",
        "type \"LRUN mdv1_p\\n\"\nwait-mem 131072 77",
    ] {
        sandbox.write("s", script);
        sandbox
            .qleap("basic --headless --frames 3000 --script s")
            .succeeds();
    }
}

#[test]
fn basic_takes_a_kept_rom() {
    let sandbox = Sandbox::new();
    sandbox.write("a", with_version(b"XY"));
    sandbox.qleap("rom add a").succeeds();
    sandbox.write("s", "dump-mem 0xBFFC 2 memory\n");
    sandbox.qleap("basic --headless --script s").succeeds();
    assert_eq!(sandbox.read("memory"), b"XY");
}

#[test]
fn a_wrong_or_failed_download_keeps_nothing() {
    let sandbox = Sandbox::new();
    download(&sandbox, "200 OK", with_version(b"XY")).fails(2, "SHA-256");
    download(&sandbox, "404 Not Found", Vec::new()).fails(2, "qleap rom add");
    download(&sandbox, "200 OK", vec![0; 100_000]).fails(2, "download failed");
    assert_eq!(sandbox.qleap("rom list").succeeds().lines().count(), 1);
}

#[test]
#[ignore = "needs QLEAP_EXTERNAL"]
fn minerva_is_downloaded_and_runs_superbasic_with_toolkit_2() {
    let sandbox = Sandbox::new();
    for name in ["1.98a1.bin", "TK232.rom", "JSrom.bin"] {
        sandbox.import(name, name);
    }
    let said = download(&sandbox, "200 OK", sandbox.read("1.98a1.bin")).succeeds();
    assert!(said.contains("Minerva 1.98") && said.contains("General Public License"));
    let said = sandbox.qleap("rom add TK232.rom JSrom.bin").succeeds();
    assert!(said.contains("--extension-rom tk2") && said.contains("--rom js"));
    sandbox.write(
        "s",
        "type \"TK2_EXT\\nPOKE 131072,HEX('4D')\\n\"\nwait-mem 131072 77\n",
    );
    (sandbox.qleap("basic --extension-rom tk2 --headless --frames 3000 --script s")).succeeds();
}

#[test]
fn settings_are_read_checked_and_ignored_when_headless() {
    let sandbox = Sandbox::new();
    let with = |text: &str| {
        sandbox.write("home/settings.toml", text);
        sandbox.qleap("settings")
    };
    let shown = with("\u{FEFF}# mine\r\nmute = true\r\n\r\nram=640").succeeds();
    assert!(shown.contains("mute = true\n") && shown.contains("ram = 640\n"));
    assert_eq!(with(&shown).succeeds(), shown);
    with("mute = true\nwidht = 600").fails(0, "`widht` is not a setting");
    with("width = 5").fails(2, "width: write a number from 512");
    with("mute = true\nrom = js").fails(2, "line 2");
    sandbox.qleap("--headless --frames 1").succeeds();
}
