//! Figures measured on a real QL, and on its IPC's firmware.

use qleap_media::File;

use crate::harness::{JS, Sandbox};
use crate::programs::{self, STAY};

/// T0 to T8 on a PAL QL with JS and expansion RAM, from github.com/jegayon/QL_MiSTer.
const LOOP_COUNTS: [u32; 9] = [1076, 354, 530, 510, 555, 314, 539, 367, 248];
/// The one loop that runs with the ROM's interrupts on.
const UNDER_QDOS: usize = 5;

/// BEEP's pitch; the endless tone in Hz; and the tone and milliseconds for a duration of 20000.
const BEEPS: [(u8, f64, f64, f64); 9] = [
    (0, 1303.3, 1089.7, 1319.0),
    (1, 1170.2, 995.3, 1259.0),
    (5, 831.1, 738.9, 1129.0),
    (10, 609.7, 558.6, 1054.0),
    (20, 398.0, 375.5, 987.0),
    (50, 194.9, 189.4, 927.0),
    (100, 105.3, 103.7, 902.0),
    (200, 54.9, 54.4, 891.0),
    (255, 43.5, 43.2, 891.0),
];

#[track_caller]
pub fn assert_within(percent: f64, actual: f64, expected: f64) {
    println!("{actual:.1} for {expected}");
    assert!(
        (actual / expected - 1.0).abs() * 100.0 <= percent,
        "{actual} is not within {percent}% of {expected}"
    );
}

/// Runs a BOOT that leaves `count` longs at 200000, and gives them.
fn longs_from(
    sandbox: &Sandbox,
    options: &str,
    boot: &str,
    others: &[File],
    count: usize,
) -> Vec<u32> {
    let boot = File::data("boot", format!("{boot}\n990 POKE 199999,77\n").into());
    sandbox.write_cartridge("a.mdv", &[&[boot], others].concat());
    let script = format!(
        "wait 1000\nwait-mem 199999 77\ndump-mem 200000 {} longs",
        4 * count
    );
    sandbox
        .run_script(&format!("a.mdv --frames 9000 {options}"), &script)
        .succeeds();
    sandbox
        .read("longs")
        .as_chunks()
        .0
        .iter()
        .map(|&long| u32::from_be_bytes(long))
        .collect()
}

fn loop_counts(sandbox: &Sandbox, rom: &str) -> Vec<u32> {
    let timing = File::data("timing", qleap_bench::assemble("timing.s").unwrap());
    // The pause lets the drive stop, so that its interrupts are not counted.
    let mut boot = "10 a=RESPR(18000):LBYTES mdv1_timing,a:PAUSE 200:CALL a".to_owned();
    boot.extend(
        (0..9).map(|n| format!("\n2{n} POKE_L {},PEEK_L(a+{})", 200_000 + 4 * n, 4 + 4 * n)),
    );
    let counts = longs_from(
        sandbox,
        &format!("--ram 640 --rom {rom}"),
        &boot,
        &[timing],
        9,
    );
    for test in (0..9).filter(|&test| test != UNDER_QDOS) {
        assert_eq!(counts[test], LOOP_COUNTS[test], "T{test} in {counts:?}");
    }
    counts
}

#[test]
fn the_eight_loops_that_need_no_qdos_count_as_on_a_real_ql() {
    println!("{:?}", loop_counts(&Sandbox::new(), "builtin"));
}

#[test]
#[ignore = "needs a third-party ROM"]
fn the_ninth_loop_counts_316_under_js_where_a_real_ql_counts_314() {
    let sandbox = Sandbox::new();
    sandbox.import(JS, "js");
    let count = loop_counts(&sandbox, "js")[UNDER_QDOS];
    assert_within(1.5, count.into(), LOOP_COUNTS[UNDER_QDOS].into());
    assert_eq!(count, 316);
}

#[test]
#[ignore = "needs a third-party ROM and listing"]
fn superbasic_computes_within_5_percent_of_a_real_ql_and_prints_slower() {
    let sandbox = Sandbox::new();
    sandbox.import(JS, "js");
    sandbox.import("QSBB_BAS", "listing");
    let listing = String::from_utf8(sandbox.read("listing")).unwrap();
    // A loop lasts 20 to 21 seconds, by where in a second it starts, so five starts are averaged.
    let runs = [200, 210, 220, 230, 240].map(|frames| {
        let scores = "295 POKE_L 200000,p\n405 POKE_L 200004,p\n535 POKE_L 200008,p";
        let boot = format!("10 PAUSE {frames}\n{}\n{scores}", listing.trim_end());
        longs_from(&sandbox, "--rom js", &boot, &[], 3)
    });
    let means = [0, 1, 2].map(|test| runs.iter().map(|scores| scores[test]).sum::<u32>() / 5);
    let [printing, functions, strings] = means.map(f64::from);
    // This bound was chosen to admit the result, so the exact figures are held as well.
    assert_within(8.0, printing, 980.0);
    assert_within(5.0, functions, 840.0);
    assert_within(5.0, strings, 1100.0);
    assert_eq!(means, [916, 848, 1112]);
}

/// The hertz and milliseconds of a note that is sent straight down the IPC link.
pub fn measure_beep(pitch: u8, duration: u16) -> (f64, f64) {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rom",
        programs::rom(&[&programs::beep(pitch, duration), STAY].concat()),
    );
    sandbox
        .qleap("--headless --rom rom --frames 100 --wav a.wav")
        .succeeds();
    measure_note(&sandbox)
}

/// The hertz and milliseconds of the note in `a.wav`, from the edges of its square wave.
pub fn measure_note(sandbox: &Sandbox) -> (f64, f64) {
    let wav = hound::WavReader::open(sandbox.path("a.wav")).unwrap();
    let rate = f64::from(wav.spec().sample_rate);
    let samples: Vec<i32> = wav.into_samples().map(Result::unwrap).collect();
    let is_steep = |at: usize| (samples[at + 1] - samples[at - 1]).abs() > 6000;
    let edges: Vec<usize> = (2..samples.len() - 1)
        .filter(|&at| is_steep(at) && !is_steep(at - 1))
        .collect();
    // The first half period is short, since no step is taken in it, and the last may be cut.
    let whole = &edges[1..edges.len() - 1];
    let half_period = (whole[whole.len() - 1] - whole[0]) as f64 / (whole.len() - 1) as f64 / rate;
    (
        0.5 / half_period,
        (edges[edges.len() - 1] - edges[0]) as f64 / rate * 1000.0,
    )
}

#[test]
fn beep_has_the_firmwares_pitch_and_length() {
    for (pitch, endless_hertz, timed_hertz, milliseconds) in BEEPS {
        assert_within(1.0, measure_beep(pitch, 0).0, endless_hertz);
        let timed = measure_beep(pitch, 20_000);
        assert_within(1.0, timed.0, timed_hertz);
        assert_within(3.0, timed.1, milliseconds);
    }
}
