//! The SDK's stage, files, clock and music, and the shooter that uses them.

use qleap_media::{Cartridge, File};

use crate::guests::{folder, sandbox_with};
use crate::harness::{Sandbox, assert_has};

on_every_rom!(
    files_are_saved_and_loaded_on_any_medium_with_one_screen_or_two,
    the_shooter_keeps_its_pace_and_its_score
);

#[test]
fn a_stage_shows_what_drawing_afresh_would() {
    let log = sandbox_with("sdk/tests/stage")
        .qleap("--headless --ram 640 --frames 60000 a.mdv")
        .succeeds();
    assert_eq!(log, "every case agrees\n");
}

#[test]
fn sixteen_sprites_move_at_25_pictures_a_second_with_keys_and_music() {
    let sandbox = sandbox_with("../tools/bench/workloads/sprites");
    let log = sandbox
        .run_script(
            "a.mdv --lint --frames 3000",
            "wait-log ready\npress SPACE\nwait 2000",
        )
        .succeeds();
    assert_has(
        &log,
        &[
            "\n2 16\n",
            "a mean of 25.0 a second. Frames missed: 0.",
            "No faults",
        ],
    );
}

fn services(rom: &str) -> Sandbox {
    let sandbox = Sandbox::with_system(rom);
    sandbox.write("a.mdv", sandbox_with("sdk/tests/services").read("a.mdv"));
    sandbox
}

fn files_are_saved_and_loaded_on_any_medium_with_one_screen_or_two(rom: &str) {
    let sandbox = services(rom);
    sandbox.qleap("mdv convert a.mdv b.img").succeeds();
    sandbox.write("c.mdv", sandbox.read("a.mdv"));
    sandbox.write_cartridge(
        "first.mdv",
        &[File::data("boot", b"1 EXEC_W mdv2_services\n".into())],
    );
    for (media, image, keys) in [
        ("a.mdv", "a.mdv", "F"),
        ("b.img", "b.img", "T\nwait 20\npress F"),
        ("first.mdv c.mdv", "c.mdv", "T\nwait 20\npress F"),
    ] {
        let arguments = format!("{media} --rom rom --write --frames 20000 --screenshot end.png");
        let log = sandbox
            .run_script(
                &arguments,
                &format!("wait-log ready\npress {keys}\nwait-log done\nwait 3"),
            )
            .succeeds();
        assert_eq!(
            log,
            "ready, run 1\nOk(()) Ok(()) Err(BadName)\nOk(true) Err(TooLong) Err(NotFound)\nfiles done\n",
            "{media}"
        );
        assert!(
            sandbox
                .read_screenshot("end.png")
                .iter()
                .all(|&it| it == [0, 255, 0]),
            "{media}"
        );
        assert_has(
            &sandbox.qleap(&format!("mdv list {image}")).succeeds(),
            &["Long_bin", "20001"],
        );
        sandbox
            .run_script(&arguments, "wait-log \"run 2\"")
            .succeeds();
    }
}

/// The counts that the program logs, and the frames that passed from its first to its last.
fn timed(key: char) -> (Vec<i64>, i64) {
    let sandbox = sandbox_with("sdk/tests/services");
    let frames = |last: &str| {
        let script = format!("wait-log ready\nwait 200\nhold {key}\nwait-log {last}");
        let log = sandbox
            .run_script("a.mdv --frames 3000 --hashes hashes", &script)
            .succeeds();
        let counts = log
            .lines()
            .skip(1)
            .map(|it| it.split(' ').nth(1).unwrap().parse().unwrap());
        (
            counts.collect(),
            sandbox.read("hashes").split(|&it| it == b'\n').count() as i64,
        )
    };
    let ((_, start), (counts, end)): ((Vec<i64>, _), _) = (frames("start"), frames("end"));
    (counts, end - start)
}

#[test]
fn frames_and_music_follow_real_time_in_a_slow_game() {
    // Drawing looks at the frame flag. Work that does not is made up once a second.
    for (key, lag) in [('D', 1), ('W', 50)] {
        let (counts, passed) = timed(key);
        let [start, silent, end] = counts[..] else {
            panic!("{counts:?}")
        };
        assert!(
            passed > 400 && (-1..=lag).contains(&(passed - (end - start))),
            "{key}: {counts:?} in {passed}"
        );
        assert!(
            (100..=110 + lag).contains(&(silent - start)),
            "{key}: {counts:?}"
        );
    }
}

/// The sound that follows a key, as the strength of a frequency in each half second.
fn heard(key: char, options: &str) -> impl Fn(f64) -> Vec<f64> + use<> {
    let sandbox = sandbox_with("sdk/tests/services");
    sandbox
        .run_script(
            &format!("a.mdv --frames 2000 --wav a.wav {options}"),
            &format!("wait-log ready\nwait 200\npress {key}\nwait 300"),
        )
        .succeeds();
    let mut wav = hound::WavReader::open(sandbox.path("a.wav")).unwrap();
    let (rate, samples) = (
        f64::from(wav.spec().sample_rate),
        Vec::from_iter(wav.samples::<i16>().map(|it| f64::from(it.unwrap()))),
    );
    let samples = samples[samples.len() - 6 * rate as usize..].to_vec();
    move |hertz| {
        // In short stretches, since the QL's pitches are not exact.
        let strength = |part: &[f64]| {
            let sum = |wave: fn(f64) -> f64| {
                (0..)
                    .zip(part)
                    .map(|(at, it)| it * wave(std::f64::consts::TAU * hertz * f64::from(at) / rate))
                    .sum::<f64>()
            };
            sum(f64::sin).hypot(sum(f64::cos)) / part.len() as f64
        };
        samples
            .chunks(rate as usize / 2)
            .map(|half| half.chunks(rate as usize / 20).map(strength).sum::<f64>() / 10.0)
            .collect()
    }
}

#[test]
fn a_note_may_be_long_and_a_song_has_three_voices_only_on_qsound() {
    let long = heard('L', "")(220.0);
    assert!(
        long[..9].iter().all(|&it| it > long[1] * 0.7) && long[11] < long[1] / 50.0,
        "{long:?}"
    );
    let voices = |options| {
        let sound = heard('S', options);
        [220.0, 329.6, 880.0].map(|it| sound(it)[1] > sound(220.0)[1] / 3.0 && sound(it)[1] > 100.0)
    };
    assert_eq!(
        [voices(""), voices("--card qsound")],
        [[true, false, false], [true; 3]]
    );
}

#[test]
fn a_game_has_floats_and_a_heap_of_the_size_that_it_states() {
    let outcome = sandbox_with("sdk/tests/ordinary").qleap("--headless a.mdv --frames 2000");
    assert_has(
        &outcome.stdout,
        &[
            &format!("[\"1.00\", \"0.50\", \"0.33\"] {}", u128::MAX / 3),
            "memory allocation of 3000 bytes failed",
        ],
    );
}

fn the_shooter_keeps_its_pace_and_its_score(rom: &str) {
    let sandbox = Sandbox::with_system(rom);
    let built = sandbox
        .command("build")
        .arg(folder("shooter"))
        .output()
        .unwrap();
    assert!(built.status.success(), "{built:?}");
    for name in [
        "my-shooter.mdv",
        "my-shooter.img",
        "my-shooter.zip",
        "my-shooter.elf",
    ] {
        sandbox.write(
            name,
            std::fs::read(folder("shooter/target/ql").join(name)).unwrap(),
        );
    }
    // With no raiders in the first level, the second is sure to be reached.
    let cartridge = Cartridge::from_qlay(&sandbox.read("my-shooter.mdv")).unwrap();
    let empty = File::data("level1_tmx", [&[0, 16, 0, 15][..], &[1; 240]].concat());
    sandbox.write(
        "my-shooter.mdv",
        cartridge.with_files(&[empty]).unwrap().to_qlay(),
    );
    let sweeps = "hold SPACE+LEFT\nwait 120\nhold SPACE+RIGHT\nwait 120\n".repeat(6);
    let script = format!(
        "wait-log \"best 0\"\npress SPACE\nwait-log \"level 1\"\n{sweeps}press ESC\nwait 1500"
    );
    let arguments = |medium| format!("my-shooter.{medium} --rom rom --write --frames 20000");
    let log = sandbox
        .run_script(&format!("{} --lint", arguments("mdv")), &script)
        .succeeds();
    assert_has(
        &log,
        &[
            "level 2",
            "a mean of 25.0 a second. Frames missed: 0.",
            "No faults",
        ],
    );
    let score = log
        .lines()
        .find_map(|it| it.strip_prefix("saved "))
        .unwrap();
    sandbox
        .run_script(&arguments("mdv"), &format!("wait-log \"best {score}\""))
        .succeeds();
    for medium in ["img", "zip"] {
        assert_has(
            &sandbox.run_script(&arguments(medium), &script).succeeds(),
            &["saved"],
        );
    }
}
