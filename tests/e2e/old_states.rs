//! States that earlier releases saved. Each one's guest is beside it in `states/`.
//!
//! The clocks and instructions expected are those with which that release finishes the same run.

use qleap_media::{Cartridge, Volume};

use crate::accuracy::{assert_within, measure_note};
use crate::harness::Sandbox;

/// Resumes a state until its guest passes, follows the script, and gives the run's statistics.
fn finish(sandbox: &Sandbox, state: &[u8], options: &str, script: &str) -> String {
    sandbox.write("s", state);
    let arguments = format!("s --frames 100 --stats {options}");
    (sandbox.run_script(&arguments, &format!("wait-pass\n{script}"))).succeeds()
}

#[test]
fn a_640k_state_of_version_1_finishes_its_fill_and_keeps_beeping() {
    let (sandbox, state) = (
        Sandbox::new(),
        include_bytes!("states/version-1-640k.qlstate"),
    );
    assert_eq!(
        finish(&sandbox, state, "--wav a.wav", "dump-mem $40000 $80000 ram").trim_end(),
        r#"{"clocks":40584986,"frames":271,"instructions":1227481}"#
    );

    let (mut long, mut extend) = (0x9E37_79B9_u32, 0);
    let filled = (0..0x2_0000).flat_map(|_| {
        (long, extend) = (long << 1 | extend, long >> 31);
        long.to_be_bytes()
    });
    assert!(filled.eq(sandbox.read("ram")));
    assert_within(1.0, measure_note(&sandbox).0, 398.0);
}

#[test]
fn a_state_of_version_1_finishes_the_block_that_it_was_writing() {
    let (sandbox, state) = (
        Sandbox::new(),
        include_bytes!("states/version-1-writing.qlstate"),
    );
    assert_eq!(
        finish(&sandbox, state, "", "save-cartridge mdv1 a.mdv").trim_end(),
        r#"{"clocks":83116814,"frames":555,"instructions":2440415}"#
    );

    let volume = Volume::read(&Cartridge::from_qlay(&sandbox.read("a.mdv")).unwrap()).unwrap();
    assert_eq!(volume.faults().count(), 0);
    // The file's header takes 64 bytes of its first block.
    let note = [b'.'; 448].into_iter().chain(0..=255).chain(0..=255);
    assert_eq!(volume.entries[2].file.contents, Vec::from_iter(note));
}
