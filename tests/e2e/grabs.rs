//! `qleap diff`, on captures as people make them: in frames, on desktops, resized and compressed.

use qleap_machine::Mode;

use crate::diff::{diff, rect};
use crate::harness::Sandbox;
use crate::pictures::{Image, Rgb};

type Capture = fn(&Image) -> Vec<u8>;

const BLUE_BAR: Rgb = [0x3B, 0x6E, 0xA5];

/// SuperBASIC's windows with a number in them, which is also kept as `NUMBER.png`.
fn prompt(sandbox: &Sandbox, number: u32) -> Image {
    sandbox.write(
        "a.bas",
        format!("10 PRINT 'The total is {number}':CIRCLE 40,40,30:LIST"),
    );
    let outputs = format!("--screen-dump {number}.scr --screenshot {number}.png");
    sandbox
        .qleap(&format!("a.bas --headless --frames 300 {outputs}"))
        .succeeds();
    let screen = sandbox.read(&format!("{number}.scr"));
    Image::of(&screen.try_into().unwrap(), Mode::Four, false)
}

fn plain(width: usize, height: usize, colour: Rgb) -> Image {
    Image::new(width, height, |_, _| colour)
}

/// With a title bar of 24 rows, and a border of 1.
fn framed(picture: &Image, bar: Rgb) -> Image {
    let (width, height) = (picture.width, picture.height);
    let frame = plain(width + 2, height + 26, [0x58; 3]);
    frame
        .under(&plain(width, 24, bar), (1, 1))
        .under(picture, (1, 25))
}

fn wallpaper(width: usize, height: usize) -> Image {
    Image::new(width, height, |x, y| {
        [(x / 9) as u8, 90, 40 + (y / 11) as u8]
    })
}

fn part(image: &Image, top: usize, height: usize) -> Image {
    Image::new(image.width, height, |x, y| image.at(x, top + y))
}

/// The right screen passes, in a way that is exact or not, and one with another digit fails.
fn check(ways: &[(&str, bool, Capture)]) {
    let sandbox = Sandbox::new();
    let screens = [1984, 1934].map(|number| prompt(&sandbox, number));
    for (way, is_exact, capture) in ways {
        let [right, wrong] = screens.each_ref().map(|screen| {
            sandbox.write("capture", capture(screen));
            diff(&sandbox, "1984.png capture")
        });
        assert_eq!(right["count"], 0, "{way}: {right}");
        assert_eq!(right["b"]["approximate"], !is_exact, "{way}");
        let count = wrong["count"].as_u64().unwrap();
        assert!((1..30).contains(&count), "{way}: {wrong}");
    }
}

#[test]
fn the_picture_is_found_in_its_frame_and_on_a_desktop() {
    fn window(screen: &Image, bar: Rgb) -> Image {
        framed(&screen.scaled(768, 521, true), bar)
    }
    check(&[
        ("a title bar", true, |it| framed(it, BLUE_BAR).png()),
        ("a desktop", true, |it| {
            wallpaper(1280, 800)
                .under(&window(it, BLUE_BAR), (333, 111))
                .png()
        }),
        ("a black desktop", true, |it| {
            window(it, [0x20; 3]).barred(1280, 800).png()
        }),
        ("a light bar, with no border", true, |it| {
            plain(1024, 549, [0xF6; 3])
                .under(&it.scaled(1024, 512, false), (0, 37))
                .png()
        }),
        ("a Mac's colours", true, |it| {
            let in_p3 = |colour: Rgb| match colour {
                [255, 0, 0] => [234, 51, 35],
                [0, 255, 0] => [117, 251, 76],
                grey => grey,
            };
            framed(&it.recoloured(in_p3), BLUE_BAR).png()
        }),
    ]);
}

#[test]
fn what_was_resized_again_or_cut_a_row_off_is_read_approximately() {
    fn mames(screen: &Image) -> Image {
        screen.scaled(512, 384, false)
    }
    check(&[
        ("HiDPI", false, |it| {
            mames(it).scaled(1024, 768, false).png()
        }),
        ("125%", false, |it| mames(it).scaled(640, 480, true).png()),
        ("150%", false, |it| mames(it).scaled(768, 576, true).png()),
        ("150% with a frame", false, |it| {
            framed(&mames(it), BLUE_BAR).scaled(771, 615, true).png()
        }),
        ("a row short", false, |it| part(it, 1, 255).png()),
        ("a row too high", false, |it| {
            plain(512, 256, BLUE_BAR).under(it, (0, 1)).png()
        }),
    ]);
}

#[test]
fn other_formats_are_read() {
    check(&[
        ("JPEG", false, |it| it.jpeg(90)),
        ("JPEG of a window", false, |it| {
            framed(&it.scaled(1024, 694, false), BLUE_BAR).jpeg(80)
        }),
        ("WebP", true, Image::webp),
    ]);
    let sandbox = Sandbox::new();
    let window = prompt(&sandbox, 1984).scaled(1536, 1041, false);
    sandbox.write(
        "4k.bmp",
        wallpaper(3840, 2160).under(&window, (900, 500)).bmp(),
    );
    assert_eq!(
        diff(&sandbox, "1984.png 4k.bmp")["b"]["area"],
        rect(900, 500, 1536, 1041)
    );
    sandbox
        .qleap("a.bas --headless --frames 300 --range 300- --animation a.gif")
        .succeeds();
    assert_eq!(
        sandbox.qleap("diff 1984.png a.gif").succeeds(),
        "0 pixels differ\n"
    );
}

#[test]
fn pixels_that_were_cut_off_are_counted_as_in_doubt() {
    let sandbox = Sandbox::new();
    sandbox.write("short.png", part(&prompt(&sandbox, 1984), 0, 255).png());
    assert_eq!(
        sandbox.qleap("diff 1984.png short.png").succeeds(),
        "0 pixels differ (approximate: 512 in doubt)\n"
    );
}

#[test]
fn of_two_windows_the_user_must_crop_one() {
    let sandbox = Sandbox::new();
    let [ours, theirs] = [1984, 1934].map(|it| framed(&prompt(&sandbox, it), BLUE_BAR));
    let desktop = wallpaper(1280, 800)
        .under(&ours, (20, 20))
        .under(&theirs, (700, 400));
    sandbox.write("two.png", desktop.png());
    sandbox
        .qleap("diff 1984.png two.png")
        .fails(2, "choose one with --crop");
    assert_eq!(
        diff(&sandbox, "1984.png two.png --crop 0,0,600,400")["count"],
        0
    );
    assert_eq!(
        diff(&sandbox, "1984.png two.png --crop 701,425,512,256")["pass"],
        false
    );
    sandbox
        .qleap("diff 1984.png two.png --crop 800,0,512,256")
        .fails(2, "goes outside it");
    let script = "wait-screen two.png --crop 0,0,600,400 timeout 300";
    sandbox.write("a.bas", "10 PRINT 'The total is 1984':CIRCLE 40,40,30:LIST");
    sandbox.run_script("a.bas", script).succeeds();
}

#[test]
fn pictures_of_other_things_are_refused() {
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    let dots = Vec::from_iter((0..700 * 420).map(|_| [0, 255 * u8::from(random.u8(..) < 40), 0]));
    let terminal = Image::new(700, 420, |x, y| dots[y * 700 + x]);
    let shrunk = prompt(&sandbox, 1984)
        .scaled(300, 150, true)
        .scaled(512, 256, true);
    for bytes in [
        wallpaper(1280, 800).jpeg(90),
        wallpaper(1280, 800)
            .under(&framed(&terminal, BLUE_BAR), (50, 50))
            .png(),
        terminal.png(),
        shrunk.png(),
    ] {
        sandbox.write("other", bytes);
        sandbox
            .qleap("diff 1984.png other")
            .fails(2, "is not a QL frame");
    }
}

#[test]
fn two_pictures_may_be_in_either_flash_phase_on_request() {
    let sandbox = Sandbox::new();
    for (name, word, flash) in [("a", "on", 1), ("b", "no", 0)] {
        let listing = format!("10 MODE 8:PRINT 'steady {word}':FLASH {flash}:PRINT 'flash':PAUSE");
        sandbox.write("a.bas", listing);
        sandbox
            .qleap(&format!(
                "a.bas --headless --frames 300 --screen-dump {name}.scr"
            ))
            .succeeds();
    }
    for (name, dump, flash_on) in [
        ("off", "a", false),
        ("on", "a", true),
        ("other", "b", false),
    ] {
        let screen = sandbox.read(&format!("{dump}.scr")).try_into().unwrap();
        sandbox.write(
            &format!("{name}.png"),
            Image::of(&screen, Mode::Eight, flash_on).png(),
        );
    }
    assert_eq!(diff(&sandbox, "off.png on.png")["pass"], false);
    for pair in ["off.png on.png", "on.png off.png"] {
        assert_eq!(
            diff(&sandbox, &format!("{pair} --either-flash"))["count"],
            0
        );
    }
    assert_eq!(
        diff(&sandbox, "on.png other.png --either-flash")["pass"],
        false
    );
}
