//! `qleap diff`, on captures made here as emulators make them, and on real ones.

use qleap_machine::Mode;
use qleap_media::File;
use serde_json::{Value, json};

use crate::harness::{MINERVA, Sandbox};
use crate::pictures::{Image, Rgb};

/// Every pixel is a surprise, which is the hardest case for a filter.
fn noise() -> [u8; 32768] {
    let mut state = 1984_u32;
    std::array::from_fn(|_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    })
}

fn muted(pixel: Rgb) -> Rgb {
    pixel.map(|level| level & 0xB0)
}

fn grey([r, g, b]: Rgb) -> Rgb {
    match (r & 0x36) + (g & 0xB6) + (b & 0x12) {
        0xEC => [0xEC, 0xEC, 0],
        0xFE => [0xFF; 3],
        level => [level; 3],
    }
}

pub fn diff(sandbox: &Sandbox, arguments: &str) -> Value {
    let outcome = sandbox.qleap(&format!("diff --json {arguments}"));
    let report: Value = serde_json::from_str(&outcome.stdout)
        .unwrap_or_else(|_| panic!("{arguments}: {outcome:?}"));
    assert_eq!(outcome.status, Some(i32::from(report["pass"] != true)));
    report
}

fn against(screen: &[u8; 32768], capture: &Image, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("a.scr", screen);
    sandbox.write("b.png", capture.png());
    diff(&sandbox, &format!("a.scr b.png {options}"))
}

pub fn rect(x: usize, y: usize, width: usize, height: usize) -> Value {
    json!({"x": x, "y": y, "width": width, "height": height})
}

#[test]
fn every_scale_filter_and_palette_is_recovered() {
    let screen = noise();
    let [four, eight] = [Mode::Four, Mode::Eight].map(|mode| Image::of(&screen, mode, false));
    for frame in [four, eight.recoloured(muted), eight.recoloured(grey)] {
        for (width, height, filtered) in [
            (512, 347, false),
            (512, 384, true),
            (640, 434, true),
            (1024, 512, false),
        ] {
            let report = against(&screen, &frame.scaled(width, height, filtered), "");
            assert_eq!(report["count"], 0, "{report}");
            assert_eq!(report["b"]["filtered"], filtered);
        }
    }
}

#[test]
fn grey_green_is_not_taken_for_muted_white() {
    let green = std::array::from_fn(|at| [0xF0, 0][at % 2]);
    for (screen, palette) in [(green, grey as fn(Rgb) -> Rgb), ([0xF0; 32768], muted)] {
        let capture = Image::of(&screen, Mode::Four, false).recoloured(palette);
        assert_eq!(against(&screen, &capture, "")["count"], 0);
    }
}

#[test]
fn bars_are_told_from_black_edges_of_the_picture() {
    let mut screen = noise();
    for (at, byte) in screen.iter_mut().enumerate() {
        *byte *= u8::from((20..90).contains(&(at % 128)) && (70..150).contains(&(at / 128)));
    }
    for (width, height, filtered, room) in [
        (512, 256, false, (512, 384)),
        (700, 474, true, (700, 700)),
        (640, 480, false, (853, 480)),
        (512, 347, true, (640, 480)),
        (512, 256, false, (800, 600)),
    ] {
        let picture = Image::of(&screen, Mode::Four, false).scaled(width, height, filtered);
        let report = against(&screen, &picture.barred(room.0, room.1), "");
        assert_eq!(report["count"], 0, "{report}");
        let area = rect((room.0 - width) / 2, (room.1 - height) / 2, width, height);
        assert_eq!(report["b"]["area"], area);
    }
}

#[test]
fn one_dot_on_black_is_found_wherever_the_bars_are() {
    let mut screen = [0; 32768];
    screen[128 * 100 + 60] = 0x80;
    for (width, height) in [(512, 256), (512, 347), (640, 320), (640, 480)] {
        let capture = Image::of(&screen, Mode::Four, false)
            .scaled(width, height, false)
            .barred(640, 480);
        assert_eq!(
            against(&screen, &capture, "")["count"],
            0,
            "{width}×{height}"
        );
        assert_eq!(against(&[0; 32768], &capture, "")["pass"], false);
    }
}

#[test]
fn one_wrong_pixel_in_a_filtered_grab_is_caught() {
    let screen = noise();
    let mut wrong = screen;
    wrong[128 * 77 + 50] ^= 0x80;
    let capture = Image::of(&wrong, Mode::Four, false).scaled(600, 407, true);
    let report = against(&screen, &capture, "");
    assert_eq!(
        (&report["count"], &report["bounds"]),
        (&json!(1), &rect(200, 77, 1, 1))
    );
    for (options, passes) in [
        ("--tolerance 1", true),
        ("--mask 0,0,9,9 --mask 200,77,1,1", true),
        ("--mask 0,0,200,256", false),
    ] {
        assert_eq!(
            against(&screen, &capture, options)["pass"],
            passes,
            "{options}"
        );
    }

    // A pixel of the grab itself, away from any QL pixel's centre.
    let mut capture = Image::of(&screen, Mode::Four, false).scaled(1024, 512, true);
    capture.pixels[1024 * 20 + 40][1] ^= 0x80;
    assert_eq!(against(&screen, &capture, "")["bounds"], rect(20, 10, 1, 1));
}

#[test]
fn a_dump_matches_either_flash_phase_on_request() {
    let screen = noise();
    let flashed = Image::of(&screen, Mode::Eight, true);
    assert_eq!(against(&screen, &flashed, "")["pass"], false);
    assert_eq!(against(&screen, &flashed, "--either-flash")["count"], 0);
    assert_eq!(
        against(&screen, &flashed, "--either-flash --mode 4")["pass"],
        false
    );
}

#[test]
fn every_format_pairs_with_every_other_and_dumps_differ_in_every_bit() {
    let (sandbox, mut screen) = (Sandbox::new(), noise());
    screen[..2].copy_from_slice(b"BM");
    let picture = Image::of(&screen, Mode::Four, false);
    sandbox.write("a.scr", screen);
    sandbox.write("a.png", picture.png());
    sandbox.write("a.bmp", picture.scaled(601, 300, false).bmp());
    for pair in ["a.png a.bmp", "a.bmp a.scr", "a.scr a.png", "a.scr a.scr"] {
        assert_eq!(
            sandbox.qleap(&format!("diff {pair}")).succeeds(),
            "0 pixels differ\n"
        );
    }
    screen[0] ^= 0x40;
    sandbox.write("flash.scr", screen);
    assert_eq!(diff(&sandbox, "a.scr flash.scr --out out.png")["count"], 1);

    let mut reader = png::Decoder::new(std::io::Cursor::new(sandbox.read("out.png")))
        .read_info()
        .unwrap();
    let mut drawn = vec![[0; 3]; 1552 * 256];
    reader.next_frame(drawn.as_flattened_mut()).unwrap();
    assert_eq!(drawn[..512], picture.pixels[..512]);
    assert_eq!(
        drawn.iter().position(|&pixel| pixel == [255, 144, 0]),
        Some(1041)
    );
    sandbox
        .qleap("diff a.scr a.png --out a.png")
        .fails(2, "a.png is read by this command");
}

#[test]
fn what_is_no_ql_frame_is_refused_with_the_reason() {
    let frame = Image::of(&noise(), Mode::Four, false);
    let photo = Image::new(640, 480, |x, y| [x as u8, y as u8, (x + y) as u8]);
    let smeared = frame.scaled(300, 200, true).scaled(512, 384, true);
    let tinted = frame.recoloured(|[r, g, b]| [r, g / 2, b]);
    let cropped = frame.scaled(1024, 512, false);
    let cropped = Image::new(900, 500, |x, y| cropped.at(x, y));
    let mut short = frame.bmp();
    short[2..6].copy_from_slice(&500_000_u32.to_le_bytes());
    let mut huge = frame.bmp();
    huge[18..22].copy_from_slice(&9000_u32.to_le_bytes());
    for (bytes, reason) in [
        (photo.png(), "is no QL colour"),
        (smeared.png(), "is no QL colour"),
        (tinted.png(), "is no QL colour"),
        (cropped.png(), "fit no grid"),
        (frame.scaled(510, 256, false).png(), "pixels are lost"),
        (Image::new(6000, 1, |_, _| [0; 3]).png(), "the limit is"),
        (huge, "the limit is"),
        (short, "cut short"),
        (frame.png()[..32768].to_vec(), "cannot read it as a PNG"),
        (frame.bmp()[..5000].to_vec(), "cannot read it as a BMP"),
        (vec![0xFF, 0xD8, 0xFF], "JPEG"),
        (vec![0; 32767], "32767 bytes"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("bad", bytes);
        sandbox.qleap("diff bad bad").fails(2, reason);
    }
    Sandbox::new()
        .qleap("diff a b --mask 500,0,13,1")
        .fails(2, "within the 512×256");
}

#[test]
fn folders_are_paired_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a/same.scr", noise());
    sandbox.write("b/same.PNG", Image::of(&noise(), Mode::Four, false).png());
    sandbox.write("b/notes.txt", "");
    sandbox.write("b/film.gif", "");
    sandbox.qleap("diff a b").fails(0, "left out b/film.gif");
    assert_eq!(diff(&sandbox, "a b")["pass"], true);

    sandbox.write("a/other.scr", [0; 32768]);
    sandbox.write("b/other.scr", [255; 32768]);
    sandbox.write("a/single.scr", noise());
    let pairs = &diff(&sandbox, "a b --out out")["pairs"];
    assert_eq!(pairs[0]["count"], 512 * 256);
    assert_eq!(pairs[2]["missing_from"], "b");
    assert!(sandbox.path("out/other.png").exists() && !sandbox.path("out/same.png").exists());

    sandbox.write("b/single.png", "broken");
    sandbox
        .qleap("diff a b")
        .fails(2, "1 of 3 pairs could not be compared");
    sandbox
        .qleap("diff a b/same.PNG")
        .fails(2, "two files or two folders");
}

fn equals_capture(sandbox: &Sandbox, ours: &str, capture: &str, options: &str) {
    sandbox.import(&format!("captures/{capture}.png"), "capture.png");
    let report = diff(sandbox, &format!("{ours} capture.png {options}"));
    assert_eq!(report["count"], 0, "{capture}: {report}");
}

#[test]
#[ignore = "needs Minerva and captures from sQLux and MAME"]
fn listings_on_minerva_look_as_they_do_in_sqlux_and_mame() {
    for listing in ["mode4", "mode8", "flash"] {
        let sandbox = Sandbox::new();
        sandbox.import(MINERVA, "rom");
        sandbox.import(&format!("captures/{listing}.bas"), "boot");
        sandbox.write_cartridge("a.mdv", &[File::data("boot", sandbox.read("boot"))]);
        sandbox
            .qleap(
                "a.mdv --rom rom --headless --frames 2000 --screenshot a.png --screen-dump a.scr",
            )
            .succeeds();
        for peer in ["sqlux", "mame"] {
            if listing == "flash" {
                for phase in 0..2 {
                    equals_capture(
                        &sandbox,
                        "a.scr",
                        &format!("{peer}_flash_{phase}"),
                        "--either-flash",
                    );
                }
            } else {
                equals_capture(&sandbox, "a.png", &format!("{peer}_{listing}"), "");
            }
        }
    }
}

#[test]
#[ignore = "needs captures from sQLux and MAME"]
fn every_sqlux_window_equals_mames_snapshot() {
    let sandbox = Sandbox::new();
    sandbox.import("captures/mame_mode8.png", "mame.png");
    for variant in [
        "1x_aspect1_filter0",
        "1x_aspect2_filter0",
        "2x_aspect0_filter0",
        "2x_aspect1_filter1",
        "palette1",
    ] {
        equals_capture(&sandbox, "mame.png", &format!("sqlux_mode8_{variant}"), "");
    }
}
