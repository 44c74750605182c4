//! `qleap new`, `build` and `doctor`, and programs from other toolchains.

use std::process::Command;

use qleap_media::File;

use crate::guests::sandbox_with;
use crate::harness::{Outcome, Sandbox, assert_has};

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    assert!(text.contains(old), "{text}");
    sandbox.write(file, text.replace(old, new));
}

#[test]
fn a_new_shooter_passes_its_test_and_its_files_are_checked() {
    let sandbox = Sandbox::new();
    sandbox.qleap("new sky --template shooter").succeeds();
    assert_has(&sandbox.qleap("test sky/tests").succeeds(), &["1 passed"]);
    sandbox.write("sky/more/Read.me", "text");
    sandbox.write("sky/more/.hidden", "");
    edit(
        &sandbox,
        "sky/Cargo.toml",
        "files = [",
        "files = [\"more\", ",
    );
    sandbox.qleap("build sky").succeeds();
    for ending in ["mdv", "img", "zip"] {
        let list = sandbox
            .qleap(&format!("mdv list sky/target/ql/sky.{ending}"))
            .succeeds();
        assert_has(&list, &["boot", "sky", "executable"]);
        assert!(
            list.contains("level2_tmx")
                && list.contains("more_Read_me")
                && !list.contains("hidden"),
            "{list}"
        );
    }
    edit(&sandbox, "sky/Cargo.toml", "\"more\"", "\"gone\"");
    sandbox
        .qleap("build sky")
        .fails(2, "gone, which is among the `files` in Cargo.toml");
}

#[test]
fn a_new_game_builds_passes_its_test_and_is_held_to_a_qls_memory() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.qleap("new Star-Catcher").succeeds(),
        &["star-catcher"],
    );
    sandbox
        .qleap("new Star-Catcher")
        .fails(2, "already has files in it");
    let build = || sandbox.qleap("build Star-Catcher");
    assert_has(
        &build().succeeds(),
        &[
            "code and assets",
            "4096  stack",
            "free on a 128K QL",
            "star-catcher.mdv",
        ],
    );
    let built = |name: &str| sandbox.read(&format!("Star-Catcher/target/ql/{name}"));
    assert!(built("star-catcher").starts_with(b"]!QDOS File Header"));
    assert_eq!(
        File::from_host("", &built("star-catcher"))
            .unwrap()
            .file_type,
        File::EXECUTABLE
    );
    assert_has(
        &sandbox.qleap("test Star-Catcher/tests --lint").succeeds(),
        &["1 passed"],
    );
    for ending in ["", ".mdv", ".elf"] {
        let arguments = format!("Star-Catcher/target/ql/star-catcher{ending} --frames 1000");
        sandbox
            .run_script(&arguments, "wait-log ready\n")
            .succeeds();
    }

    edit(&sandbox, "Star-Catcher/build.rs", "G3/16 C4 E4", "A5");
    let table =
        "static TABLE: [u8; 100_000] = [1; _]; core::hint::black_box(&TABLE); ql.set_pace(2);";
    edit(
        &sandbox,
        "Star-Catcher/src/lib.rs",
        "ql.set_pace(2);",
        table,
    );
    let outcome = build();
    assert_has(
        &outcome.stderr,
        &["tune CATCH: the QL plays A5", "cents out"],
    );
    outcome.fails(2, "bytes too large for a 128K QL");
    edit(
        &sandbox,
        "Star-Catcher/Cargo.toml",
        "stack = 4096",
        "ram = 640",
    );
    let outcome = sandbox.run_script("Star-Catcher --frames 3000", "wait-log ready\n");
    assert_has(&outcome.stderr, &["a real tape may hold no more than 210"]);
    outcome.succeeds();
}

/// Makes `rustup` the home of a rustup whose default is a Rust 1.99, and which has the tested
/// release too, at the path that is returned. The 1.99 is the real compiler under another name,
/// and leaves the file `used` when it builds anything.
#[cfg(unix)]
fn rustup_with_a_newer_default(sandbox: &Sandbox) -> std::path::PathBuf {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let print = |what| {
        let answer = Outcome::of(Command::new("rustc").args(["--print", what]), "");
        answer.succeeds().trim().to_owned()
    };
    let (real, host) = (print("sysroot"), print("host-tuple"));
    let used = sandbox.path("used").display().to_string();
    let rustc = "[ \"$1\" != --version ] || exec echo rustc 1.99.0".to_owned();
    for (tool, first) in [("rustc", rustc), ("cargo", format!("touch '{used}'"))] {
        let file = format!("rustup/toolchains/stable-{host}/bin/{tool}");
        let script = format!("#!/bin/sh\n{first}\nexec '{real}/bin/{tool}' \"$@\"\n");
        sandbox.write(&file, script);
        std::fs::set_permissions(sandbox.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let settings = format!("version = '12'\ndefault_toolchain = 'stable-{host}'\n");
    sandbox.write("rustup/settings.toml", settings);
    let tested = sandbox.path(&format!("rustup/toolchains/1.95.0-{host}"));
    symlink(real, &tested).unwrap();
    tested
}

#[cfg(unix)]
#[test]
fn the_tested_rust_builds_a_project_unless_it_pins_another_or_that_cannot_be_had() {
    let sandbox = Sandbox::new();
    let tested = rustup_with_a_newer_default(&sandbox);
    let uses_the_newer = |arguments| {
        let mut qleap = sandbox.command(arguments);
        qleap
            .env("RUSTUP_HOME", sandbox.path("rustup"))
            .env("RUSTUP_AUTO_INSTALL", "0")
            .env_remove("RUSTUP_TOOLCHAIN");
        let Outcome { stdout, stderr, .. } = Outcome::of(&mut qleap, "");
        let is_used = std::fs::remove_file(sandbox.path("used")).is_ok();
        let text = stdout + &stderr;
        assert_eq!(text.contains("1.99.0 is untested"), is_used, "{text}");
        assert!(
            is_used || text.contains("pinned.mdv") || text.contains("ok      rustc"),
            "{text}"
        );
        is_used
    };
    sandbox.qleap("new pinned").succeeds();
    let pin = "pinned/rust-toolchain.toml";
    assert!(sandbox.read(pin).ends_with(b"channel = \"1.95.0\"\n"));
    assert!(!uses_the_newer("build pinned"));
    assert!(!uses_the_newer("doctor"));

    edit(&sandbox, pin, "1.95.0", "stable");
    assert!(uses_the_newer("build pinned"));

    // As earlier releases made it.
    std::fs::remove_file(sandbox.path(pin)).unwrap();
    assert!(!uses_the_newer("build pinned"));

    std::fs::remove_file(tested).unwrap();
    assert!(uses_the_newer("build pinned"));
}

#[test]
fn a_folder_that_is_no_project_is_refused() {
    Sandbox::new().qleap("build").fails(2, "has no Cargo.toml");
}

#[test]
fn the_doctor_gives_the_command_for_what_is_missing() {
    let sandbox = Sandbox::new();
    assert_has(
        &sandbox.qleap("doctor").succeeds(),
        &["ok      cargo", "ok      rust-src", "ok      m68k GCC"],
    );
    let outcome = Outcome::of(sandbox.command("doctor").env("QLEAP_CROSS", "absent-"), "");
    assert_has(
        &outcome.stdout,
        &["MISSING m68k GCC", "sudo apt install gcc-m68k-linux-gnu"],
    );
    outcome.fails(1, "cannot be built");
}

/// Logs an `A` and passes, wherever it is loaded.
const PLAIN_PROGRAM: &str = "
    .globl _start
    greet:  move.b letter(%pc),0xBF00
            move.b #10,0xBF00
            rts
    _start: bsr greet
            sf 0xBF02
            bra .
    letter: .byte 'A";

#[test]
fn an_elf_file_from_plain_binutils_runs_and_has_names() {
    let sandbox = Sandbox::new();
    sandbox.write("a.s", format!("{PLAIN_PROGRAM}\n"));
    let prefix = std::env::var("QLEAP_CROSS").unwrap_or("m68k-linux-gnu-".into());
    let run = |tool: &str, arguments: &str| {
        let mut command = Command::new(format!("{prefix}{tool}"));
        let status = command
            .args(arguments.split(' '))
            .current_dir(sandbox.path(""))
            .status();
        assert!(status.unwrap().success());
    };
    run("as", "-m68000 -g a.s -o a.o");
    sandbox
        .qleap("a.o --headless --frames 1")
        .fails(2, "not a linked program");
    for address in ["0", "0x30000", "0x80000"] {
        run("ld", &format!("-Ttext={address} a.o -o a.elf"));
        let outcome = sandbox.qleap_with_input(
            "a.elf --headless --frames 1000 --debug",
            "b greet\nc\nbt\nc\n",
        );
        assert_has(
            &outcome.succeeds(),
            &[
                "Breakpoint 1",
                "in greet, a.s:3",
                "#1",
                "in _start, a.s:6",
                "\nA\n",
            ],
        );
    }
    run("ld", "-Ttext=0x1000000 a.o -o a.elf");
    sandbox
        .qleap("a.elf --headless --frames 1")
        .fails(2, "-Ttext=0x30000");
}

#[test]
fn an_elf_file_is_disassembled_with_its_names() {
    let listing = sandbox_with("examples").qleap("disasm a.elf").succeeds();
    assert_has(&listing, &["_start:\n000046  bra.w", "; ql_unzx0"]);
}
