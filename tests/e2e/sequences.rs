//! `--match` and `wait-screen`, on a run whose picture keeps changing.

use crate::harness::{Sandbox, assert_has};

const RUN: &str = "a.bas --headless --frames 600";

/// A QL that counts to 4 and then clears its screen, and a picture of each number.
fn counter() -> Sandbox {
    let sandbox = Sandbox::new();
    let listing =
        "10 FOR i=1 TO 4:PRINT i:POKE 48896,10:PAUSE 20\n20 WINDOW 512,256,0,0:CLS:PAUSE\n";
    sandbox.write("a.bas", listing);
    let shot = |number| format!("wait-log \"\"\nwait 5\nscreenshot {number}.png\n");
    let script = String::from_iter((1..=4).map(shot));
    sandbox.run_script("a.bas --frames 600", &script).succeeds();
    sandbox
}

/// As MAME writes one, with each frame a PNG less its signature.
fn film(sandbox: &Sandbox, numbers: &[u32]) -> Vec<u8> {
    let frames = numbers
        .iter()
        .flat_map(|it| sandbox.read(&format!("{it}.png")).split_off(8));
    b"\x8AMNG\r\n\x1A\n".iter().copied().chain(frames).collect()
}

#[test]
fn numbered_captures_are_matched_in_order_however_long_each_lasts() {
    let sandbox = counter();
    for (number, picture) in [(8, 1), (9, 1), (10, 2), (100, 4)] {
        sandbox.write(
            &format!("peer/shot {number}.PNG"),
            sandbox.read(&format!("{picture}.png")),
        );
    }
    let found = sandbox.qleap(&format!("{RUN} --match peer")).succeeds();
    assert_has(
        &found,
        &[
            "shot 8", "0 pixels", "shot 10.", "0 pixels", "shot 100", "0 pixels",
        ],
    );
    assert_eq!(found.matches("0 pixels differ").count(), 3);

    sandbox.write("peer/shot 101.png", sandbox.read("3.png"));
    let reason = "no frame matches peer/shot 101.png, after 3 of 4 pictures matched in order: see peer.diff.png";
    sandbox
        .qleap(&format!("{RUN} --match peer"))
        .fails(1, reason);
    assert!(sandbox.path("peer.diff.png").exists());
    sandbox.write("peer/notes.png", "");
    sandbox
        .qleap(&format!("{RUN} --match peer"))
        .fails(2, "notes.png has no number");
}

#[test]
fn a_film_is_matched_in_order_with_or_without_its_passing_frames() {
    let sandbox = counter();
    sandbox.write("a.mng", film(&sandbox, &[1, 1, 4, 2, 2, 2, 3, 3]));
    let run = |options| sandbox.qleap(&format!("{RUN} --match a.mng {options}"));
    run("").fails(1, "no frame matches capture 4 of a.mng");
    assert_eq!(
        run("--match-held 2")
            .succeeds()
            .matches("0 pixels differ")
            .count(),
        3
    );
    assert_eq!(
        run("--match-range 4-")
            .succeeds()
            .matches("0 pixels differ")
            .count(),
        2
    );
    sandbox.write("a.mng", &film(&sandbox, &[1])[..50]);
    run("").fails(2, "it has no whole frame");
}

#[test]
fn a_wait_or_a_match_that_fails_tells_of_the_closest_frame_and_draws_it() {
    let sandbox = counter();
    sandbox
        .run_script(
            "a.bas",
            "wait-screen 2.png\npoke $27000 $80 0\nwait 2\nscreenshot dot.png",
        )
        .succeeds();
    let waited = sandbox.run_script("a.bas", "wait-screen dot.png timeout 600");
    assert_has(&waited.stderr, &["the closest frame", "1 pixel differs"]);
    assert_eq!(sandbox.read("dot.actual.png"), sandbox.read("2.png"));
    std::fs::remove_file(sandbox.path("dot.diff.png")).unwrap();
    sandbox
        .qleap(&format!("{RUN} --match dot.png"))
        .fails(1, "see dot.diff.png");
    assert!(sandbox.path("dot.diff.png").exists());
}
