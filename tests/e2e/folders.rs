//! A folder as a live drive.

use std::fs;

use crate::harness::{BUILTIN, Sandbox, assert_has, listing};
use crate::running::{Running, eventually};

/// The contents of all that has been put aside, in order.
pub fn kept(sandbox: &Sandbox) -> Vec<String> {
    let names = sandbox.list("f/.qleap-kept").into_iter();
    let mut kept = Vec::from_iter(names.map(|it| String::from_utf8(sandbox.read(&it)).unwrap()));
    kept.sort();
    kept
}

fn with_boot(lines: &str) -> Sandbox {
    let sandbox = Sandbox::with_system(BUILTIN);
    sandbox.write("f/boot", listing(lines));
    sandbox
}

#[test]
fn what_the_ql_saves_lands_as_ordinary_files_and_what_it_displaces_is_kept() {
    let sandbox = with_boot(
        "DELETE mdv1_gone:DELETE mdv1_a_txt:OPEN_NEW#3,mdv1_a_txt:PRINT#3,'new':CLOSE#3
        OPEN#3,mdv1_sub_b:PRINT#3,'B';:CLOSE#3:RENAME mdv1_moved TO mdv1_sub_here:DELETE mdv1_empty
        MAKE_DIR mdv1_sub_d:POKE_W 200000,20085:SEXEC mdv1_sub_d_job,200000,2,512
        FORMAT mdv1_x",
    );
    for name in ["gone", "a.txt", "sub/b", "moved"] {
        sandbox.write(&format!("f/{name}"), name);
    }
    fs::create_dir(sandbox.path("f/empty")).unwrap();
    let before = sandbox.list("f");
    sandbox.printed("f");
    assert_eq!(sandbox.list("f"), before);

    sandbox.printed("f --write");
    assert_eq!(
        sandbox.list("f"),
        ["f/.qleap-kept", "f/a.txt", "f/boot", "f/sub"]
    );
    assert_eq!(
        ["f/a.txt", "f/sub/b", "f/sub/here"].map(|it| sandbox.read(it)),
        [&b"new\n"[..], b"Bub/b", b"moved"]
    );
    assert_eq!(
        sandbox.read("f/sub/d/job"),
        b"]!QDOS File Header\0\x0F\0\x01\0\0\x02\0\0\0\0\0\x4E\x75"
    );
    assert_eq!(kept(&sandbox), ["a.txt", "gone", "moved", "sub/b"]);
}

#[test]
fn data_that_looks_like_a_listing_comes_back_as_it_was_written() {
    let sandbox =
        with_boot("CLOSE#9:COPY_N mdv1_scores TO ser1:COPY_N mdv1_settings TO ser1:OPEN#9,ser1");
    sandbox.write("f/scores", "100 ANN  \n\n90 BOB   \n");
    sandbox.write("f/settings", "x=1\n");
    assert_eq!(sandbox.printed("f"), "100 ANN  \n\n90 BOB   \nx=1\n");
}

#[cfg(unix)]
#[test]
fn no_name_and_no_link_leads_outside() {
    use std::os::unix::fs::symlink;

    let sandbox = with_boot(
        "PRINT#9,FTEST(mdv1_link),FTEST(mdv1_out_secret),FTEST('mdv1_../out/secret'),FTEST(mdv1_inside)
        DATA '../a','/b','..','','link','out_new','sub_../../c'
        RESTORE:FOR i=1 TO 7:READ n$:OPEN_OVER#3,'mdv1_'&n$:PRINT#3,'ql':CLOSE#3",
    );
    sandbox.write("out/secret", "secret");
    sandbox.write("f/sub/a", "");
    for (target, link) in [
        ("../out/secret", "link"),
        ("../out", "out"),
        ("sub/a", "inside"),
        (".", "loop"),
    ] {
        symlink(target, sandbox.path("f").join(link)).unwrap();
    }
    assert_eq!(sandbox.printed("f --write"), "-7      -7      -7      0\n");
    assert_eq!(
        (sandbox.list("out"), sandbox.read("out/secret")),
        (vec!["out/secret".into()], b"secret".into())
    );
    assert_eq!(sandbox.list(""), ["f", "out", "printed", "rom", "script"]);
    for name in [
        "%2E.%2Fa",
        "%2Fb",
        "%2E%2E",
        "%",
        "link",
        "out_new",
        "sub/%2E.%2F..%2Fc",
    ] {
        assert_eq!(sandbox.read(&format!("f/{name}")), b"ql\n", "{name}");
    }

    fs::remove_dir_all(sandbox.path("f/.qleap-kept")).unwrap();
    symlink("../out", sandbox.path("f/.qleap-kept")).unwrap();
    sandbox.write("f/link", "mine");
    sandbox.printed("f --write");
    assert_eq!(
        (sandbox.list("out").len(), sandbox.read("f/link")),
        (1, b"mine".into())
    );
}

/// Logs the first line of `watched` whenever that changes. The file may go while it is open.
const WATCHER: &str = r"WHEN ERRor
    a$=old$:CONTINUE
    END WHEN
    old$='?':REPeat look
    a$='none':c=FOP_IN(mdv1_sub_watched_bas):IF c>=0:INPUT#c,a$:CLOSE#c
    IF a$<>old$:old$=a$:FOR i=1 TO LEN(a$):POKE 48896,CODE(a$(i)):END FOR i:POKE 48896,10
    PAUSE 5:END REPeat look";

#[test]
fn files_that_the_host_makes_edits_and_removes_come_in_and_end_a_recording() {
    let sandbox = with_boot(WATCHER);
    let mut qleap = Running::start(
        &mut sandbox.command("f --headless --frames 4000000000 --record f/r --ram 128"),
    );
    qleap.await_line("none");
    sandbox.write("f/sub/watched.bas", "1 REMark first\r\n");
    qleap.await_line("1 REMark first");
    sandbox.write("f/sub/watched.bas", "REMark ö");
    qleap.await_line("10 REMark ö");
    fs::remove_dir_all(sandbox.path("f/sub")).unwrap();
    qleap.await_line("none");
    qleap.end_by("TERM");
    assert_has(
        &qleap.said(),
        &["--record has stopped", "a file changed in a folder"],
    );
}

#[test]
fn when_both_sides_change_a_file_neither_version_is_lost() {
    let sandbox = with_boot(
        "OPEN#3,mdv1_a:POKE 48896,10:n=0:REPeat r:PAUSE 1:n=(n+1) MOD 10000:IF FLEN(#3)=10:EXIT r:ELSE PUT#3\\0:PRINT#3,'ql';10000+n;\nPOKE 48896,33:POKE 48896,10:PAUSE -1",
    );
    sandbox.write("f/a", "old");
    let mut qleap =
        Running::start(&mut sandbox.command("f --headless --frames 4000000000 --write"));
    qleap.await_line("");
    eventually(|| sandbox.read("f/a").starts_with(b"ql"));
    sandbox.write("f/.new", "the host's");
    fs::rename(sandbox.path("f/.new"), sandbox.path("f/a")).unwrap();
    qleap.await_line("!");
    qleap.end_by("TERM");
    assert_has(
        &qleap.said(),
        &["it has changed on the host too, so the QL's version is kept"],
    );
    let versions = [
        kept(&sandbox),
        vec![String::from_utf8(sandbox.read("f/a")).unwrap()],
    ]
    .concat();
    let has = |test: fn(&String) -> bool| versions.iter().any(test);
    assert!(
        has(|it| it == "old")
            && has(|it| it == "the host's")
            && has(|it| it.len() == 7 && it.starts_with("ql")),
        "{versions:?}"
    );
}

#[test]
fn a_folder_of_ten_thousand_files_and_odd_names_works() {
    let sandbox = with_boot(
        "PRINT#9,FLEN(\\mdv1_7_9997),FLEN(\\'mdv1_'&FILL$('x',36)),FLEN(\\'mdv1_'&FILL$('x',34)&'~1'),FLEN(\\'mdv1___')",
    );
    for number in 0..10_000 {
        sandbox.write(&format!("f/{}/{number}", number % 10), "four");
    }
    for (name, text) in [
        ("x".repeat(40), "1"),
        ("x".repeat(41), "12"),
        ("日本".into(), "123"),
    ] {
        sandbox.write(&format!("f/{name}"), text);
    }
    assert_eq!(sandbox.printed("f"), "4       1       2       3\n");
}

#[test]
fn an_image_in_a_folder_is_saved_in_place() {
    let sandbox = Sandbox::with_system(BUILTIN);
    sandbox.write("f/notes.txt", "Words.");
    crate::disks::make(&sandbox, "f/a.img", "SAVE flp1_copy");
    sandbox.printed("f --write");
    assert_has(&sandbox.qleap("disk list f/a.img").succeeds(), &["copy"]);
}
