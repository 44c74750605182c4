//! What entrants in C and assembly use: `qleap convert`, `qleap header`, and listings and maps as symbols.

use std::process::Command;

use qleap_media::File;

use crate::guests::folder;
use crate::harness::{Sandbox, assert_has};

fn cross(sandbox: &Sandbox, line: &str) {
    let (tool, arguments) = line.split_once(' ').unwrap();
    let prefix = std::env::var("QLEAP_CROSS").unwrap_or("m68k-linux-gnu-".into());
    let output = Command::new(prefix + tool)
        .args(arguments.split(' '))
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
}

fn with_art() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "2 Shot.PNG",
        std::fs::read(folder("shooter/art/shot.png")).unwrap(),
    );
    sandbox.write("shot.png", sandbox.read("2 Shot.PNG"));
    sandbox
}

#[test]
fn art_is_the_same_bytes_in_binary_c_and_assembly() {
    let sandbox = with_art();
    let words: [u16; 12] = [
        0x0F0F, 0xA0F0, 0x0F0F, 0xA0F0, 0x0F0F, 0xA0A0, 0x0F0F, 0xA0A0, 0x0F0F, 0xA0A0, 0x0F0F,
        0x00A0,
    ];
    let bytes = words.map(u16::to_be_bytes).concat();
    for out in ["a.bin", "a.bin", "a.c", "a.s", "a.s", "a.asm"] {
        sandbox
            .qleap(&format!("convert shot.png --mode 8 --frames 2 -o {out}"))
            .succeeds();
    }
    assert_eq!(sandbox.read("a.bin"), bytes);
    for source in ["a.c", "a.s"] {
        cross(&sandbox, &format!("gcc -c {source} -o a.o"));
        cross(&sandbox, "objcopy -O binary -j .text -j .rodata a.o got");
        assert_eq!(sandbox.read("got"), bytes, "{source}");
    }
    let text = String::from_utf8(sandbox.read("a.asm")).unwrap();
    assert_has(
        &text,
        &[
            "SHOT_WIDTH\tequ\t4\n",
            "SHOT_HEIGHT\tequ\t3\n",
            "SHOT_MASKED\tequ\t1\n",
            "shot:\n\tdc.b\t$0f,$0f,$a0,$f0,",
        ],
    );

    assert!(
        sandbox
            .command("convert --mode 8 -o odd.h")
            .arg("2 Shot.PNG")
            .status()
            .unwrap()
            .success()
    );
    assert_has(
        &String::from_utf8(sandbox.read("odd.h")).unwrap(),
        &["static const unsigned char asset_2_shot[]"],
    );
}

#[test]
fn a_tune_converts_however_it_was_saved_and_bad_input_replaces_nothing() {
    let sandbox = with_art();
    sandbox.write("plain.txt", "C4 | -/8\n");
    sandbox.write("windows.txt", "\u{FEFF}c4 |\r\n\r\n-/8\r\n");
    for name in ["plain", "windows"] {
        sandbox
            .qleap(&format!("convert {name}.txt -o {name}.bin"))
            .succeeds();
        assert_eq!(
            sandbox.read(&format!("{name}.bin")),
            [34, 25, 0x23, 0x02, 0, 13, 0, 0]
        );
    }
    sandbox.write("mine.c", "int main;\n");
    sandbox.write("bad.txt", "C4 H9");
    sandbox.write("cut.png", &sandbox.read("shot.png")[..40]);
    for (arguments, cause) in [
        ("plain.txt -o mine.c", "source code that qleap made"),
        ("plain.txt -o plain.doc", "end its name in"),
        ("bad.txt -o new.c", "bad.txt: \"H9\" is not a note"),
        ("cut.png -o new.c", "cut.png: is damaged"),
        ("shot.png -o new.c", "is #ffff00ff"),
        ("shot.png --mode 8 --name 9x -o new.c", "cannot be a label"),
    ] {
        sandbox
            .qleap(&format!("convert {arguments}"))
            .fails(2, cause);
    }
    assert!(sandbox.read("mine.c") == b"int main;\n" && !sandbox.path("new.c").exists());
}

const ASSEMBLY: &str = "
    .include \"qleap.inc\"
    .globl start, greet
start: bsr greet
    jsr from_c
    move.b #0,QLEAP_VERDICT
1:  bra.s 1b
greet: qleap_log \"from assembly\"
    rts
";

#[test]
fn the_headers_reach_the_debug_port_and_a_linkers_map_gives_names() {
    let sandbox = Sandbox::new();
    sandbox.write("qleap.h", sandbox.qleap("header").succeeds());
    sandbox.write("qleap.inc", sandbox.qleap("header gas").succeeds());
    sandbox.write("a.s", ASSEMBLY);
    sandbox.write(
        "b.c",
        "#include \"qleap.h\"\nvoid from_c(void) { qleap_log(\"from C\"); }\n",
    );
    cross(&sandbox, "gcc -m68000 -O -fno-pic -c a.s b.c");
    cross(
        &sandbox,
        "ld -N -Ttext=0x38000 -Map=a.map --oformat=binary -o a.bin a.o b.o",
    );
    let arguments = "--headless --frames 1500 a.bin --load-at 0x38000 --symbols a.map";
    assert_eq!(
        sandbox.qleap(arguments).succeeds(),
        "from assembly\nfrom C\n"
    );
    let log = sandbox
        .qleap_with_input(
            &format!("{arguments} --debug"),
            "break from_c\ncontinue\nbacktrace\n",
        )
        .stdout;
    assert_has(
        &log,
        &[
            "$38000 in start",
            "from assembly",
            "Breakpoint 1",
            "in from_c\n#1 $38004 in start+0x4",
        ],
    );
    sandbox
        .qleap("--headless --frames 1 --symbols b.c")
        .fails(2, "b.c: it is not an ELF file, nor a listing");
}

#[test]
fn a_listing_of_vasms_gives_names_and_lines_and_vlinks_map_names() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game",
        File::executable(
            "game",
            [0x6104_u16, 0x60FC, 0, 0x5240, 0x4E75]
                .map(u16::to_be_bytes)
                .concat(),
            256,
        )
        .to_prefixed(),
    );
    sandbox.write(
        "game.asm",
        "start:\tbsr.s step\n\tbra.s start\n\tdc.w 0\nstep:\taddq.w #1,d0\n\trts\n",
    );
    let listing = "Sections:\r\n00: \"org0001:0\" (0-A)\r\n\r\nSource: \"game.asm\"\r\n\
        00:00000000 6104            \t     1: start:\tbsr.s step\r\n00:00000002 60FC            \t     2: \tbra.s start\r\n\
        00:00000004 0000            \t     3: \tdc.w 0\r\n00:00000006 5240            \t     4: step:\taddq.w #1,d0\r\n\
        00:00000008 4E75            \t     5: \trts\r\n\r\nSymbols by name:\r\nstart        A:00000000\r\nstep         A:00000006\r\n";
    sandbox.write("game.lst", listing);
    sandbox.write("game.map", "  00000000 - 0000000a game.o(code)\n  0x00000000 start: local reloc, size 0\n  0x00000006 step: global reloc, size 0\n");
    let debug = |symbols, commands| {
        sandbox
            .qleap_with_input(
                &format!("--headless --frames 1500 game --debug --symbols {symbols}"),
                commands,
            )
            .stdout
    };
    assert_has(
        &debug(
            "game.lst",
            "break game.asm:5 if d0 == 3\ncontinue\nprint d0\n",
        ),
        &["in step, game.asm:5", "5  rts", "d0 = $00000003 = 3"],
    );
    assert_has(
        &debug("game.map", "break step\ncontinue\nbacktrace\n"),
        &["in step\n#1 ", "in start"],
    );
}
