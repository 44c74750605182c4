//! The results in docs/compatibility.md, and things that every QL program counts on.

use qleap_machine::CLOCKS_PER_SECOND;
use qleap_media::File;

use crate::accuracy::{assert_within, measure_beep, measure_note};
use crate::harness::{JS, MINERVA, Sandbox};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rom {
    BuiltIn,
    Minerva,
    Js,
}
use Rom::{BuiltIn, Js, Minerva};

const ALL: &[Rom] = &[BuiltIn, Minerva, Js];
const FULL: &[Rom] = &[Minerva, Js];

impl Rom {
    /// Puts it in the sandbox with these extension ROMs after it, and returns the option for it.
    fn install(self, sandbox: &Sandbox, extensions: &[&str]) -> &'static str {
        let system = match self {
            BuiltIn => return "",
            Minerva => MINERVA,
            Js => JS,
        };
        let images = [&[system], extensions].concat().into_iter().map(|name| {
            sandbox.import(name, "rom");
            sandbox.read("rom")
        });
        sandbox.write("rom", images.collect::<Vec<_>>().concat());
        "--rom rom"
    }
}

/// A cartridge, the ROMs that run it, the mean colour of its first screen, and a key that it answers.
/// The mean tells that screen from an error's, and allows for other fonts and for what moves.
type Title = (&'static str, &'static [Rom], [usize; 3], &'static str);

#[rustfmt::skip]
const ON_A_STOCK_QL: [Title; 17] = [
    ("Bugziacs (2021) (PD).mdv",          ALL,            [77, 15, 77],    "B"),
    ("GamesCart.mdv",                     ALL,            [142, 218, 127], "DOWN"),
    ("Josiah Oobadiah (1986) (PD).mdv",   FULL,           [12, 16, 15],    "SPACE"),
    ("Metropolis (PD).mdv",               ALL,            [49, 53, 50],    "SPACE"),
    ("Psion ABACUS v2.35 (Sinclair).mdv", ALL,            [7, 24, 5],      "1"),
    ("Psion ARCHIVE v2.38 (Sinclair).mdv", ALL,           [8, 7, 4],       "A"),
    ("Psion EASEL v2.35 (Sinclair).mdv",  ALL,            [17, 13, 10],    "5"),
    ("Psion QUILL v2.35 (Sinclair).mdv",  ALL,            [7, 9, 5],       "A"),
    ("QL Cavern (1984) (Sinclair).mdv",   &[BuiltIn],     [5, 12, 42],     "SPACE"),
    ("QL Chess (1984) (Sinclair).mdv",    ALL,            [32, 37, 27],    "E"),
    ("QL Games Cartridge (1984) (Sinclair).mdv", ALL,     [142, 218, 127], "DOWN"),
    ("QLix.mdv",                          &[BuiltIn, Js], [17, 17, 19],    "SPACE"),
    ("Rockfall (PD).mdv",                 FULL,           [19, 36, 42],    "SPACE"),
    ("Space Invaders (PD).mdv",           ALL,            [4, 5, 5],       "SPACE"),
    ("Spacepods (1987) (PD).mdv",         ALL,            [22, 9, 9],      "SPACE"),
    ("Spook (1985)(Eidersoft).mdv",       ALL,            [29, 31, 64],    "SPACE"),
    ("Starburst (PD).mdv",                ALL,            [57, 32, 24],    "SPACE"),
];

#[rustfmt::skip]
const WITH_TOOLKIT_2_AND_640K: [Title; 2] = [
    ("QL Cavern (1984) (Sinclair).mdv",   ALL,            [5, 12, 42],     "SPACE"),
    ("crazy.mdv",                         ALL,            [158, 151, 111], "LEFT"),
];

/// The screen is judged after the first number of frames, and the key is pressed after the second.
fn check_titles(titles: &[Title], extensions: &[&str], ram: u32, [frames, more]: [u32; 2]) {
    for &(name, roms, mean, key) in titles {
        for rom in roms {
            let sandbox = Sandbox::new();
            sandbox.import(name, "a.mdv");
            let rom_option = rom.install(&sandbox, extensions);
            let options = format!("a.mdv --frames 12000 --ram {ram} {rom_option}");
            // Both runs end in the same frame, since some titles move with no key.
            let [next, keyless] = [format!("hold {key}"), String::new()].map(|hold| {
                let script = format!(
                    "wait {frames}\nscreenshot 1.png\nwait {more}\n{hold}\nwait 10\nrelease\nwait 150\nscreenshot 2.png"
                );
                sandbox.run_script(&options, &script).succeeds();
                sandbox.read_screenshot("2.png")
            });
            let first = sandbox.read_screenshot("1.png");
            for (channel, wanted) in mean.into_iter().enumerate() {
                let sum: usize = first.iter().map(|pixel| usize::from(pixel[channel])).sum();
                let found = sum / first.len();
                assert!(
                    found.abs_diff(wanted) <= 3,
                    "{name} on {rom:?}: channel {channel} averages {found}"
                );
            }
            assert!(next != keyless, "{name} on {rom:?} ignores {key}");
        }
    }
}

#[test]
#[ignore = "needs third-party ROMs and cartridges"]
fn titles_start_on_a_stock_ql() {
    check_titles(&ON_A_STOCK_QL, &[], 128, [4000, 0]);
    let soon_over = ("Gunner (PD).mdv", ALL, [10, 29, 250], "SPACE");
    check_titles(&[soon_over], &[], 128, [2000, 0]);
    // Its title stays until it has loaded, which is sooner on our ROM.
    let title = (
        "Josiah Oobadiah (1986) (PD).mdv",
        &[BuiltIn][..],
        [12, 16, 15],
        "S",
    );
    check_titles(&[title], &[], 128, [3000, 1000]);
    // Its foot has a rolling text, which is at another line by frame 4000.
    let title = ("Rockfall (PD).mdv", &[BuiltIn][..], [19, 36, 42], "SPACE");
    check_titles(&[title], &[], 128, [3900, 0]);
    let slow_to_load = ("Football Manager (PD).mdv", ALL, [43, 248, 41], "N");
    check_titles(&[slow_to_load], &[], 128, [9000, 0]);
}

#[test]
#[ignore = "needs third-party ROMs and cartridges"]
fn titles_start_with_toolkit_2_and_640k() {
    check_titles(&WITH_TOOLKIT_2_AND_640K, &["TK232.rom"], 640, [4000, 0]);
    let slow_to_ask = ("invaders.mdv", ALL, [29, 28, 2], "C");
    check_titles(&[slow_to_ask], &["TK232.rom"], 640, [4000, 3000]);
}

fn with_boot(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_cartridge("a.mdv", &[File::data("boot", text.into())]);
    sandbox
}

fn check_note(rom: Rom) {
    let sandbox = with_boot("1 BEEP 20000,50:PAUSE\n");
    let rom_option = rom.install(&sandbox, &[]);
    let arguments = format!("a.mdv --headless --frames 900 --wav a.wav {rom_option}");
    sandbox.qleap(&arguments).succeeds();
    let (by_trap, by_link) = (measure_note(&sandbox), measure_beep(50, 20_000));
    assert_within(0.1, by_trap.0, by_link.0);
    assert_within(0.1, by_trap.1, by_link.1);
}

fn check_pause(rom: Rom) {
    let sandbox = with_boot("1 PAUSE 400:POKE 131072,1:PAUSE 500:POKE 131072,2:PAUSE\n");
    let rom_option = rom.install(&sandbox, &[]);
    let options = format!("a.mdv --frames 2000 --stats {rom_option}");
    let [start, end] = ["", "wait-mem 131072 2"].map(|rest| {
        let script = format!("wait 400\nwait-mem 131072 1\n{rest}");
        let stats = sandbox.run_script(&options, &script).succeeds();
        let stats: serde_json::Value = serde_json::from_str(&stats).unwrap();
        stats["clocks"].as_f64().unwrap()
    });
    assert_within(0.5, (end - start) / CLOCKS_PER_SECOND as f64, 10.0);
}

#[test]
fn a_note_sounds_the_same_through_the_trap_and_through_the_link() {
    check_note(BuiltIn);
}

#[test]
fn pause_500_is_ten_seconds() {
    check_pause(BuiltIn);
}

#[test]
#[ignore = "needs third-party ROMs"]
fn superbasic_has_the_same_note_and_pause() {
    for &rom in FULL {
        check_note(rom);
        check_pause(rom);
    }
}

#[test]
fn a_circle_is_round_at_the_windows_shape() {
    check_circle(&[BuiltIn]);
}

#[test]
#[ignore = "needs third-party ROMs"]
fn minervas_and_js_circles_are_round_too() {
    check_circle(FULL);
}

fn check_circle(roms: &[Rom]) {
    for rom in roms {
        let sandbox = with_boot("1 WINDOW 512,256,0,0:PAPER 0:INK 7:CLS:CIRCLE 70,50,48:PAUSE\n");
        let rom_option = rom.install(&sandbox, &[]);
        let arguments = format!("a.mdv --headless --frames 900 --screenshot a.png {rom_option}");
        sandbox.qleap(&arguments).succeeds();
        let pixels = sandbox.read_screenshot("a.png");
        let span = |coordinate: fn(usize) -> usize| {
            let white = (0..pixels.len()).filter(|&at| pixels[at] == [255; 3]);
            let places: Vec<_> = white.map(coordinate).collect();
            (places.iter().max().unwrap() - places.iter().min().unwrap()) as f64
        };
        let (width, height) = (span(|at| at % 512), span(|at| at / 512));
        assert_within(1.0, height, 0.96 * 255.0);
        assert_within(1.0, width * 96.0 / 512.0, height * 65.0 / 256.0);
    }
}
