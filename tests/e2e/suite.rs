//! `qleap test`, on the project's own scripts and on folders that go wrong.

use std::fs;

use crate::harness::{Sandbox, assert_has};
use crate::headless::with_rom;
use crate::programs::{DRAW_LATE, STAY, write_bytes};

#[test]
fn the_projects_scripts_pass() {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/scripts")).unwrap()
    {
        let entry = entry.unwrap();
        fs::copy(entry.path(), sandbox.path("").join(entry.file_name())).unwrap();
    }
    sandbox.qleap("test .").succeeds();
}

#[test]
fn only_update_writes_a_reference() {
    let sandbox = with_rom(&[DRAW_LATE]);
    let script = |frames| format!("setup --rom ../rom\nwait {frames}\nexpect-screen a.png");
    sandbox.write("t/a.script", script(2));
    sandbox.qleap("test t").fails(1, "not every script passed");
    assert!(!sandbox.path("t/a.png").exists());
    for (frames, colour) in [(2, [0; 3]), (20, [0, 255, 0])] {
        sandbox.write("t/a.script", script(frames));
        sandbox.qleap("test t").fails(1, "not every script passed");
        sandbox.qleap("test t --update").succeeds();
        sandbox.qleap("test t").succeeds();
        assert_eq!(sandbox.read_screenshot("t/a.png")[0], colour);
    }
}

#[test]
fn the_shards_hold_every_script_once() {
    let sandbox = with_rom(&[&write_bytes(0xBF02, &[0]), STAY]);
    for name in [
        "t/a.script",
        "t/b/c.SCRIPT",
        "t/d.script",
        "t/.e.script",
        "t/f.txt",
    ] {
        sandbox.write(name, "wait-pass");
    }
    let shard = |shard| sandbox.qleap(&format!("test t --rom rom --jobs 1 --shard {shard}"));
    assert_eq!(
        shard("1/2").succeeds(),
        "[1/2] ok    a.script\n[2/2] ok    d.script\n2 passed, 0 failed\n"
    );
    assert!(
        shard("2/2")
            .succeeds()
            .ends_with("c.SCRIPT\n1 passed, 0 failed\n")
    );
    assert_eq!(shard("4/4").succeeds(), "0 passed, 0 failed\n");
    shard("0/2").fails(2, "I from 1 to N");
}

#[test]
fn every_fault_is_reported_as_text_and_none_stops_the_rest() {
    let sandbox = with_rom(&[&write_bytes(0xBF00, b"<b>\n"), DRAW_LATE]);
    sandbox.qleap("test .").fails(2, "no files named .script");
    sandbox.write(
        "a&b.script",
        "wait 1\nscreenshot a.png\nwait 20\nexpect-screen a.png",
    );
    sandbox.write("endless.script", "wait-mem $30000 9");
    sandbox.write("empty.script", "");
    sandbox.write("wrong.script", "<i>\x1B");
    sandbox.write("right.script", "wait 1");
    let outcome = sandbox.qleap("test . --rom rom --frames 50 --junit a.xml --html a.html");
    assert!(
        outcome.stdout.ends_with("1 passed, 4 failed\n"),
        "{outcome:?}"
    );
    outcome.fails(2, "not every script could be run");
    let [xml, html] =
        ["a.xml", "a.html"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(
        xml.contains(r#"tests="5" failures="2" errors="2""#),
        "{xml}"
    );
    // A failed comparison and its zoom, and the last frames of two others.
    assert_eq!(html.matches("data:image/png").count(), 4);
    for report in [xml, html] {
        for text in [
            "a&amp;b.script",
            "&lt;b&gt;",
            "&lt;i&gt;",
            "still waiting at --frames 50",
        ] {
            assert!(report.contains(text), "{text}");
        }
        assert!(
            ["<b>", "<i>", "\x1B"]
                .iter()
                .all(|markup| !report.contains(markup))
        );
    }
}

#[test]
fn the_page_has_an_index_the_passes_and_a_file_that_was_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.script", "wait 7");
    sandbox.write("b.script", "expect-screen photo.png");
    let photo = crate::pictures::Image::new(640, 480, |x, y| [x as u8, y as u8, 99]);
    sandbox.write("photo.png", photo.png());
    sandbox
        .qleap("test . --html a.html")
        .fails(2, "not every script could be run");
    let index = [
        "qleap 0.",
        "href=\"#script-1\">b.script",
        "passed",
        "a.script</a><td>the built-in ROM<td>7<",
    ];
    let sections = [
        "id=\"script-1\"",
        "data:image/png",
        "refused: ./photo.png",
        "id=\"script-2\"",
    ];
    assert_has(
        &String::from_utf8(sandbox.read("a.html")).unwrap(),
        &[index, sections].concat(),
    );
}

#[test]
fn a_script_that_outlasts_the_time_limit_fails() {
    let sandbox = with_rom(&[STAY]);
    sandbox.write("a.script", "wait-pass");
    let outcome = sandbox.qleap("test . --rom rom --frames 4000000000 --time-limit 1");
    assert_has(&outcome.stdout, &["still running at --time-limit 1"]);
    outcome.fails(1, "not every script passed");
}
