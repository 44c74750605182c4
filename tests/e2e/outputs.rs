//! What a run leaves behind: hashes, frames, animations, searches, recordings and serial output.

use sha2::{Digest, Sha256};

use crate::harness::Sandbox;
use crate::headless::with_rom;
use crate::programs::{DRAW_LATE, STAY, write_bytes};

#[test]
fn ten_runs_of_one_script_give_the_same_hashes_and_the_same_wav() {
    let sandbox = Sandbox::new();
    let script = "wait 500\npress ENTER\nwait 20\npress DOWN\nwait 30";
    let run = || {
        let options = "--frames 2000 --range 490- --hashes - --wav a.wav";
        (
            sandbox.run_script(options, script).succeeds(),
            sandbox.read("a.wav"),
        )
    };
    let first = run();
    let hash = |line: Option<&str>| line.unwrap().split_once(' ').unwrap().1.to_owned();
    assert_ne!(hash(first.0.lines().next()), hash(first.0.lines().last()));
    assert!(first.1[44..].iter().any(|&byte| byte != 0), "silence");
    assert!((1..10).all(|_| run() == first));
}

#[test]
fn a_frame_has_one_number_in_pictures_hashes_and_searches() {
    let sandbox = with_rom(&[DRAW_LATE]);
    let run = |options: &str| sandbox.qleap(&format!("--rom rom --headless {options}"));
    let hashes = run("--frames 20 --range 3-15 --frame-dir out --hashes -").succeeds();
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 13);
    let picture = |frame: u32| sandbox.read_screenshot(&format!("out/{frame:06}.png"));
    let lines = (3..=15).map(|frame| {
        let digest = Sha256::digest(picture(frame).as_flattened());
        let hex: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{frame} {hex}\n")
    });
    assert_eq!(hashes, lines.collect::<String>());

    let drawn = (3..=15)
        .find(|&frame| picture(frame) != picture(3))
        .unwrap();
    run(&format!("--frames {drawn} --screenshot a.png")).succeeds();
    assert!(sandbox.read_screenshot("a.png") == picture(drawn));
    let found = run("--frames 20 --match a.png").succeeds();
    assert_eq!(found, format!("frame {drawn}: 0 pixels differ\n"));
    let nearest = run("--frames 4 --match a.png");
    assert!(nearest.stdout.starts_with("frame 1: 16 pixels differ"));
    nearest.fails(1, "no frame matches");
    run("--frames 4 --match a.png --mask 0,0,16,1").succeeds();
    run("--frames 4 --range 5- --hashes -").fails(2, "before any frame in --range");
}

#[test]
fn an_animation_holds_only_the_changes_and_lasts_as_long_as_the_run() {
    for (option, size, patch) in [("", (512, 256), 1), ("--true-shape", (1024, 693), 3)] {
        let sandbox = with_rom(&[DRAW_LATE]);
        let options = format!("--rom rom --frames 700 --animation a.gif {option}");
        sandbox.run_script(&options, "wait 700").succeeds();
        let file = sandbox.read("a.gif");
        let decoder = gif::Decoder::new(&file[..]).unwrap();
        let palette = decoder.global_palette().unwrap().to_vec();
        let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
        let [whole, change] = &frames[..] else {
            panic!("{} frames", frames.len())
        };
        assert_eq!(((whole.width, whole.height), change.height), (size, patch));
        assert_eq!(whole.delay + change.delay, 1398);
        assert_eq!(
            palette.as_chunks().0[usize::from(change.buffer[0])],
            [0, 255, 0]
        );
    }
}

#[test]
fn a_recording_replays_with_nothing_else_given() {
    let sandbox = Sandbox::new();
    sandbox.write_cartridge(
        "a.mdv",
        &[qleap_media::File::data("boot", b"PRINT RESPR(0)\n".into())],
    );
    let views = "--headless --range 350- --hashes -";
    let setup = "a.mdv --ram 640 --boot-key f2 --frames 360";
    let recorded = sandbox
        .qleap(&format!("{views} {setup} --record a.script"))
        .succeeds();
    sandbox.write("a.mdv", "gone");
    assert!(sandbox.read("a.script.builtin.rom") == qleap_roms::BUILTIN_ROM);
    assert_eq!(
        sandbox
            .qleap(&format!("{views} --script a.script"))
            .succeeds(),
        recorded
    );
}

#[test]
fn each_serial_port_goes_to_its_own_file() {
    let pause: &[u16] = &[0x303C, 0x4000, 0x51C8, 0xFFFE]; // count 16,384
    let send = |control, byte| {
        [
            &write_bytes(0x18002, &[control]),
            &write_bytes(0x18022, &[byte]),
            pause,
        ]
        .concat()
    };
    let sandbox = with_rom(&[&send(0, b'a'), &send(8, b'b'), &send(0, 0x1B), STAY]);
    let run = |options| sandbox.qleap(&format!("--rom rom --headless --frames 20 {options}"));
    assert_eq!(run("--ser1 one --ser2 -").succeeds(), "b");
    assert_eq!(sandbox.read("one"), b"a\x1B");
    run("--ser1 both --ser2 both").succeeds();
    assert_eq!(sandbox.read("both"), b"ab\x1B");
}
